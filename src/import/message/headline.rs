//! An order's title, and the tags around it: "raid Varn (secret, double), 2/4".

use super::draft::Reader;
use super::label::Field;
use super::lexicon::{Word, words};
use super::parts::field;
use super::sentence::sentences;
use super::{links, modifiers, pattern, project, terms};
use crate::world::{Label, Phrase, text};

/// In characters.
const LONGEST_TITLE: usize = 120;
const LONGEST_TAG: usize = 300;

pattern!(BRACKET, r"\s*(?:\(((?:[^()]|\([+–-]?\d\))*)\)|\[([^\[\]]*)\]|\{([^{}]*)\})");
pattern!(BREAK, r"\s*(?:[,;|–—]|:\s|\s-+\s|\s/+\s|\t)\s*");
pattern!(
    CHAT,
    r"(?i)^(?:(?:and also|also|finally|lastly|oh and|ok|okay|please|pls),?\s+)*(?:((?:can|could) (?:we|i))\s+(?:also\s+|please\s+)?)?"
);
pattern!(SIZE_ALONE, r"^\s*[+-]?\s?\d*[+-]*\s*$");

/// Where a clause stands, which decides how readily it is taken for a tag.
#[derive(Clone, Copy, PartialEq)]
enum Stand {
    Bracketed,
    /// Before a colon or a dash.
    Heading,
    Leading,
    /// After a colon or a dash.
    Dashed,
    Trailing,
}

impl Reader<'_> {
    /// Takes the tags out of free words, and gives what is left of the first sentence that has any more.
    pub fn headline(&self, free: &str, tags: &mut Vec<Field>) -> String {
        let mut title = String::new();
        for sentence in sentences(free) {
            let rest = self.without_brackets(sentence, tags);
            let rest = if title.is_empty() { links::set_off(&project::set_off(&rest)) } else { rest };
            let mut found = Vec::new();
            let left = self.without_clauses(&rest, &mut found);
            // Further on, a list of nouns is more likely than a tag.
            if title.is_empty() || left.is_empty() {
                tags.append(&mut found);
            }
            if title.is_empty() {
                let is_only_a_name = self.is_only_a_name(&words(left));
                title = tidy_title(&without_chat(if is_only_a_name { &rest } else { left }));
            }
        }
        title
    }

    /// Without the brackets that hold a tag.
    pub fn without_brackets(&self, sentence: &str, tags: &mut Vec<Field>) -> String {
        let untagged = BRACKET.replace_all(sentence, |found: &regex_lite::Captures| {
            let inside = found.iter().skip(1).flatten().next().map_or("", |inside| inside.as_str());
            let count = tags.len();
            if !SIZE_ALONE.is_match(inside) {
                tags.extend(BREAK.split(inside).filter_map(|clause| self.tag(clause, Stand::Bracketed)));
            }
            let is_private = self.vocabulary.speaks_of_secrecy(&words(inside));
            if tags.len() > count || is_private { String::new() } else { found[0].to_owned() }
        });
        untagged.trim().trim_start_matches([':', '-', '–', '—', ',', ' ']).into()
    }

    fn without_clauses<'a>(&self, sentence: &'a str, tags: &mut Vec<Field>) -> &'a str {
        let breaks: Vec<_> = BREAK.find_iter(sentence).collect();
        let start = |clause: usize| clause.checked_sub(1).map_or(0, |before| breaks[before].end());
        let end = |clause: usize| breaks.get(clause).map_or(sentence.len(), |it| it.start());
        let mut first = 0;
        let mut last = breaks.len();
        while first < last {
            let stand = if breaks[first].as_str().contains(',') { Stand::Leading } else { Stand::Heading };
            let Some(tag) = self.tag(&sentence[start(first)..end(first)], stand) else { break };
            tags.push(tag);
            first += 1;
        }
        loop {
            let is_dashed = last > 0 && !breaks[last - 1].as_str().contains([',', ':']);
            let stand = if is_dashed { Stand::Dashed } else { Stand::Trailing };
            let Some(tag) = self.tag(&sentence[start(last)..end(last)], stand) else {
                return &sentence[start(first)..end(last)];
            };
            // "Raid Sele +1" has a title too.
            if last == first && tag.label == Some(Label::Modifiers) && !tag.value.starts_with(['+', '-']) {
                return &sentence[start(first)..end(last)];
            }
            tags.push(tag);
            if last == first {
                return "";
            }
            last -= 1;
        }
    }

    fn tag(&self, clause: &str, stand: Stand) -> Option<Field> {
        let clause = clause.trim().trim_end_matches(['.', '!', ' ']);
        let all = words(clause.get(..).filter(|it| it.len() <= LONGEST_TAG)?);
        let vocabulary = &self.vocabulary;
        let opens_with = |list: &[&str]| all.first().is_some_and(|word| list.contains(&word.folded.as_str()));
        let is_apart = matches!(stand, Stand::Bracketed | Stand::Heading);
        let whole_name = |skip: usize| {
            let mention = vocabulary.names.named(all.get(skip..)?, |_| true)?;
            let has_title = mention.at <= 1 && all[skip].is_capital && mention.subject.person().is_some();
            (skip + mention.at + mention.len == all.len()
                && (mention.at == 0 || has_title && !vocabulary.suggests_a_preset(&all)))
            .then_some(mention.subject)
        };
        let label = if let Some(secret) = self.secrecy_tag(&all) {
            return Some(field(Label::Secrecy, secret.into()));
        } else if all.len() == 1 && opens_with(&["internal", "external"]) {
            Label::Remark
        } else if links::is_condition(clause) {
            Label::Condition
        } else if links::is_aid_by_number(clause) {
            Label::Supports
        } else if project::is_tag(clause) {
            Label::Project
        } else if terms::is_weight(clause) {
            Label::Slots
        } else if self.is_task(&all) {
            Label::Task
        } else if self.is_skill(&all, matches!(stand, Stand::Bracketed | Stand::Dashed)) {
            Label::Skill
        } else if modifiers::has_signed_number(clause) || clause.starts_with("++") {
            Label::Modifiers
        } else if stand != Stand::Leading && self.is_type(clause) {
            Label::Type
        } else if opens_with(&["by", "led"])
            && whole_name(all.len().min(if opens_with(&["led"]) { 2 } else { 1 })).is_some()
        {
            Label::Actor
        } else if let Some(subject) = whole_name(0).filter(|_| is_apart) {
            if self.sender.commands(subject) { Label::Actor } else { Label::Target }
        } else if stand == Stand::Bracketed
            && opens_with(&["against", "vs", "on", "to", "target"])
            && whole_name(1).is_some()
        {
            Label::Target
        } else {
            return None;
        };
        Some(field(label, clause.into()))
    }

    /// "Espionage", "Develop/Invest".
    pub fn is_type(&self, clause: &str) -> bool {
        clause.split('/').all(|part| self.vocabulary.presets.whole(&words(part)).is_some())
    }

    fn secrecy_tag(&self, all: &[Word]) -> Option<&'static str> {
        const FILLERS: [&str; 13] =
            ["keep", "this", "it", "is", "one", "please", "pls", "top", "very", "action", "order", "obviously", "but"];
        let core: Vec<_> = all.iter().filter(|word| !FILLERS.contains(&word.folded.as_str())).cloned().collect();
        let is = |phrase| self.vocabulary.is(phrase, &core) || self.vocabulary.is(phrase, all);
        let is_plea =
            self.vocabulary.phrases(Phrase::Secret).at(all, 0).is_some_and(|it| it.len > 1 && all.len() <= it.len + 2);
        match () {
            () if terms::is_result_only(all) => Some("result"),
            () if is(Phrase::Open) => Some("no"),
            () => (is(Phrase::Secret) || is_plea && !self.vocabulary.suggests_a_preset(all)).then_some("yes"),
        }
    }

    fn is_only_a_name(&self, words: &[Word]) -> bool {
        self.vocabulary.names.mentions(words, |_| true).first().is_some_and(|it| it.len == words.len())
    }
}

/// "Build a wall" of "also, can we build a wall?"
fn without_chat(title: &str) -> String {
    match CHAT.captures(title).filter(|chat| !chat[0].is_empty()) {
        Some(chat) if chat.get(1).is_some() => text::capitalised(title[chat[0].len()..].trim_end_matches(['?', ' '])),
        Some(chat) => text::capitalised(&title[chat[0].len()..]),
        None => title.into(),
    }
}

/// On one line, without quotation marks around it, and short enough for a list.
pub fn tidy_title(title: &str) -> String {
    let title = title.trim().trim_end_matches([',', ';', ':', ' ']);
    let title = title.strip_suffix('.').filter(|rest| !rest.ends_with('.')).unwrap_or(title);
    let title = [", and", ", then", "; and", " and"].iter().find_map(|it| title.strip_suffix(it)).unwrap_or(title);
    let unquoted = title.strip_prefix(['"', '“', '«']).and_then(|rest| rest.strip_suffix(['"', '”', '»']));
    let title = unquoted.filter(|inner| !inner.contains(['"', '“', '”'])).unwrap_or(title);
    let short = match title.char_indices().nth(LONGEST_TITLE) {
        Some((end, _)) => format!("{}…", title[..end].rsplit_once(' ').map_or(&title[..end], |(start, _)| start)),
        None => title.into(),
    };
    text::line(&short).unwrap_or_default()
}
