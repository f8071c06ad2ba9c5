//! Aid and conditions: what ties an order to another of its message, or to an action that the sender knows of.

use std::collections::BTreeSet;

use super::draft::Draft;
use super::lexicon::{Word, letter, number, roman, stem, words};
use super::vocabulary::Vocabulary;
use super::{Link, Wait, pattern};
use crate::world::{Event, EventKind, Label, Status, Subject, text};

macro_rules! numbered {
    () => {
        r"(?:(?:my|our|the)\s+)?(?:(?:action|order|no\.?|number|item)\s*#?\s*(\d{1,3}|[a-z]{1,5})\b|[#(]?(\d{1,3})\b\)?|(first|second|third|fourth|fifth)(?:\s+(?:action|order|one))?\b)"
    };
}
macro_rules! outcome {
    () => {
        r"(?:has\s+|is\s+|was\s+)?(?:((?:does\s?n[o'’]t|did\s?n[o'’]t|not)\s+(?:succeed|work|successful|go well)(?: out)?|fail(?:s|ed)?|a failure|unsuccessful|go(?:es)? (?:badly|wrong)|flops)|succe+d(?:s|ed)?|work(?:s|ed)?(?: out)?|successful|a success|go(?:es)? (?:well|through)|comes off|passes)\b"
    };
}

pattern!(NUMBERED, concat!(r"(?i)^", numbered!()));
pattern!(OUTCOME, concat!(r"(?i)\s+", outcome!()));
pattern!(
    ON_RESULT,
    concat!(
        r"(?i)[,\s]*(?:\bbut\s+)?\b((?:only\s+)?(?:if|when|once|should|provided(?: that)?|unless)\s+(?:",
        numbered!(),
        r"|that|the above|the previous(?: one| action| order)?)\s+",
        outcome!(),
        r")[,\s]*(?:then\s+)?"
    )
);
pattern!(ON_WORDS, r"(?i)[,\s]+(?:but\s+)?((?:only if|unless|provided that|as long as|on condition)\s)");
pattern!(
    OPENER,
    r"(?i)^(?:but\s+)?(?:only\s+)?(if|unless|should|provided(?: that)?|as long as|on condition(?: that)?|only when|otherwise|failing that)\b\s*"
);
pattern!(
    AID_BY_NUMBER,
    concat!(
        r"(?i)\b(?:support|aid|assist|help|back)(?:s|ing)?\s+(?:(?:of|to|for|with)\s+)?(",
        numbered!(),
        r")\s*(?:$|[,.;:)]|by\b|with\b|above\b)"
    )
);
pattern!(AID, r"(?i)\b(?:support|aid|assist|help|back|join)(?:s|ing)?\b");

/// In characters.
const LONGEST_CONDITION: usize = 500;

pub fn speaks_of_aid(order: &str) -> bool {
    AID.is_match(order)
}

/// Whether the words before a name ask to help its bearer.
pub fn is_helped(before: &[Word]) -> bool {
    let skipped = before.last().is_some_and(|word| ["of", "for"].contains(&word.folded.as_str()));
    before.iter().rev().nth(skipped.into()).is_some_and(|word| AID.is_match(&word.folded))
}

/// With commas around a condition, which make a clause of it.
pub fn set_off(sentence: &str) -> String {
    let marked = ON_RESULT.replace(sentence, ", $1, ");
    ON_WORDS.replace(&marked, ", $1").trim_end_matches('.').trim_matches([',', ' ']).into()
}

pub fn is_condition(clause: &str) -> bool {
    let is_politeness = ["if possible", "if i can", "if we can", "if i may", "if need be", "if allowed", "if needed"];
    (OPENER.is_match(clause) || ON_RESULT.find(clause).is_some_and(|it| it.start() == 0))
        && !is_politeness.contains(&clause.to_lowercase().as_str())
}

pub fn is_aid_by_number(clause: &str) -> bool {
    let clause = ["in ", "to ", "this "].iter().find_map(|it| clause.strip_prefix(it)).unwrap_or(clause);
    AID_BY_NUMBER.find(clause).is_some_and(|found| found.range() == (0..clause.len()))
}

fn number_in(text: &str) -> Option<u32> {
    let found = NUMBERED.captures(text.trim())?;
    let count = found.iter().skip(1).flatten().next()?.as_str();
    number(count).or_else(|| roman(count)).or_else(|| letter(count))
}

/// How many telling words a title has in common with others.
pub fn shared_words(others: &[Word], title: &str, vocabulary: &Vocabulary) -> usize {
    const DULL: [&str; 16] = [
        "and", "for", "our", "with", "from", "their", "build", "new", "action", "order", "this", "that", "against",
        "into", "work", "project",
    ];
    let telling = |words: &[Word]| -> BTreeSet<String> {
        let is_name = |word: &Word| {
            !vocabulary.names.mentions(std::slice::from_ref(word), |it| it.society().is_some()).is_empty()
        };
        let stems = words.iter().take(60).filter(|word| !is_name(word)).map(|word| stem(&word.folded));
        stems.filter(|stem| stem.len() > 2 && !DULL.contains(&stem.as_str())).collect()
    };
    telling(others).intersection(&telling(&words(title))).count()
}

/// Another order of the message, as far as it can be referred to.
struct Sibling {
    link: Link,
    number: u32,
    title: String,
    preset: String,
    is_secret: bool,
}

pub fn link(drafts: &mut [Draft]) {
    let sibling = |(draft, place): (&Draft, u32)| {
        let order = &draft.order;
        let rules = &draft.reader.sender.world.rules;
        Sibling {
            link: Link::Order(order.lines.start),
            number: order.number.unwrap_or(place),
            title: order.title.clone(),
            preset: order.preset.clone(),
            is_secret: order.secret.unwrap_or(rules.preset(&order.preset).is_some_and(|it| it.secret)),
        }
    };
    let siblings: Vec<_> = drafts.iter().zip(1..).map(sibling).collect();
    for (at, draft) in drafts.iter_mut().enumerate() {
        draft.read_aid(&siblings, at);
        draft.read_condition(&siblings, at);
    }
}

impl Draft<'_> {
    fn read_aid(&mut self, siblings: &[Sibling], own: usize) {
        let said = format!("{}.\n{}", self.order.title, self.prose);
        let answer = self.answer(Label::Supports).map(|(typed, _)| typed);
        let by_number = |text: &str| AID_BY_NUMBER.captures(text).map(|found| found[1].to_owned());
        let in_title = || {
            let rest = &self.order.title[AID.find(&self.order.title)?.end()..];
            let first = self.reader.vocabulary.names.mentions(&words(rest), |_| true).into_iter().next()?;
            Some(rest.to_owned()).filter(|_| first.at <= 1 && is_helped(&words(&format!("help {rest}"))[..=first.at]))
        };
        let is_plain = answer.is_some() || by_number(&said).is_some();
        let Some(wanted) = answer.map(|it| by_number(&it).unwrap_or(it)).or_else(|| by_number(&said)).or_else(in_title)
        else {
            return;
        };
        let Some((link, is_sure)) = self.action_called(&wanted, siblings, own, is_plain) else {
            if is_plain || words(&wanted).iter().any(|word| word.is_possessive) || self.order.target.is_some() {
                let wanted = text::quoted(&wanted);
                let player = self.reader.sender.name();
                self.warn(Label::Supports, format!("It supports {wanted}, but {player} knows of no such action yet."));
            }
            return;
        };
        if self.order.over > 1 {
            return self.warn(Label::Supports, "A project cannot be aid, so it supports nothing.".into());
        }
        self.order.supports = Some(link);
        self.order.guesses.extend((!is_sure || !is_plain).then_some(Label::Supports));
        let known = &self.reader.sender.known;
        let is_secret = match link {
            Link::Event(id) => known.event(id).is_some_and(|event| event.secrecy.is_secret(known.today)),
            Link::Order(_) => siblings.iter().any(|it| it.link == link && it.is_secret),
        };
        if is_secret && self.order.secret.is_none() && !siblings[own].is_secret {
            self.keep_secret("It supports a secret");
        }
    }

    fn read_condition(&mut self, siblings: &[Sibling], own: usize) {
        let is_numbered = |found: &regex_lite::Captures| {
            number_in(&OPENER.replace(&found[1], "")).is_some_and(|it| it != siblings[own].number)
        };
        let in_prose = || ON_RESULT.captures_iter(&self.prose).find(is_numbered).map(|found| found[1].to_owned());
        let only_if = || {
            let rest = &self.prose[self.prose.find("only if ").or(self.prose.find("Only if "))?..];
            rest.split(['.', '\n', ')', ';']).next().map(String::from)
        };
        let answer = self.answer(Label::Condition).map(|(typed, _)| typed);
        let is_plain = answer.is_some();
        let Some(typed) = answer.or_else(in_prose).or_else(only_if) else { return };
        let typed = text::shortened(&typed, LONGEST_CONDITION);
        let opener = OPENER.captures(&typed).map(|it| (it[1].to_lowercase(), it[0].len()));
        let (opener, rest) = opener.map_or((String::new(), typed.as_str()), |(word, end)| (word, &typed[end..]));
        let rest = ["once ", "when ", "Once ", "When "].iter().find_map(|it| rest.strip_prefix(it)).unwrap_or(rest);
        let previous = own.checked_sub(1).map(|at| (siblings[at].link, false));
        let outcome =
            OUTCOME.captures(rest).filter(|it| it.get(0).is_some_and(|it| words(&rest[it.end()..]).is_empty()));
        let (found, fails) = match outcome {
            _ if matches!(opener.as_str(), "otherwise" | "failing that") => (previous, true),
            Some(outcome) => {
                let wanted = &rest[..outcome.get(0).map_or(0, |it| it.start())];
                let is_previous = words(wanted)
                    .first()
                    .is_some_and(|it| ["that", "above", "previous", "it"].contains(&it.folded.as_str()));
                let found = if is_previous { previous } else { self.action_called(wanted, siblings, own, false) };
                (found, outcome.get(1).is_some() != (opener == "unless"))
            }
            None => (
                self.sibling_numbered(rest, siblings, own).filter(|_| words(rest).len() <= 2).map(|it| (it, false)),
                false,
            ),
        };
        self.order
            .guesses
            .extend((!is_plain || found.is_some_and(|(_, is_sure)| !is_sure)).then_some(Label::Condition));
        self.order.condition = Some(match found {
            Some((link, _)) if fails => Wait::Fails(link),
            Some((link, _)) => Wait::Succeeds(link),
            None => Wait::Words(if opener == "unless" { &typed } else { rest }.trim_end_matches('.').into()),
        });
    }

    fn sibling_numbered(&self, wanted: &str, siblings: &[Sibling], own: usize) -> Option<Link> {
        let number = number_in(wanted)?;
        // Where the numbers start again under a heading, the nearest is meant.
        let numbered = siblings.iter().enumerate().filter(|(at, it)| *at != own && it.number == number);
        numbered.min_by_key(|(at, _)| (*at > own, at.abs_diff(own))).map(|(_, it)| it.link)
    }

    /// The action that some words name, and whether they name it beyond doubt.
    fn action_called(&self, wanted: &str, siblings: &[Sibling], own: usize, is_meant: bool) -> Option<(Link, bool)> {
        let sender = self.reader.sender;
        let vocabulary = &self.reader.vocabulary;
        let all = words(wanted);
        if number_in(wanted).is_some() {
            return self.sibling_numbered(wanted, siblings, own).map(|link| (link, true));
        }
        let names = vocabulary.names.mentions(&all, |_| true);
        let whose = names.iter().find(|it| {
            it.at <= 1 && (it.at == 0 || !vocabulary.suggests_a_preset(&all[..1]))
                || all[it.at + it.len - 1].is_possessive
        });
        let kinds: Vec<_> = vocabulary.cues.all(&all).into_iter().flat_map(|hit| hit.meanings).collect();
        let score = |title: &str, preset: &str| {
            let is_same = text::same_name(title, wanted.trim());
            100 * usize::from(is_same)
                + 2 * shared_words(&all, title, vocabulary)
                + usize::from(kinds.iter().any(|it| *it == preset))
        };
        let is_theirs = |event: &Event, whose: Subject| {
            event.actor() == Some(whose) || event.society.map(Subject::from) == Some(whose)
        };
        let is_open = |event: &&Event| {
            event.kind() == EventKind::Action
                && event.status != Status::Void
                && !super::same_words(&event.order, &self.order.text)
        };
        let events: Vec<_> = sender
            .known
            .events
            .iter()
            .filter(is_open)
            .filter(|it| whose.is_none_or(|whose| is_theirs(it, whose.subject)))
            .collect();
        let mut scored: Vec<_> =
            events.iter().map(|it| (score(&it.title, it.topic.key()), Link::Event(it.id))).collect();
        if whose.is_none_or(|whose| sender.commands(whose.subject)) {
            let others = siblings.iter().enumerate().filter(|(at, _)| *at != own);
            scored.extend(others.map(|(_, it)| (score(&it.title, &it.preset), it.link)));
        }
        // Of equals the last is taken, which is one of this message.
        let best = scored.iter().filter(|(score, _)| *score > 0).max_by_key(|(score, _)| *score);
        let after_name = whose.map(|whose| &all[whose.at + whose.len..]);
        let counted = after_name
            .and_then(|rest| rest.iter().take(2).find_map(|word| number(&word.folded)).filter(|_| rest.len() <= 2));
        let numbered = |event: &&&Event| {
            counted.is_some() && sender.world.event(event.id).and_then(|it| vocabulary.number_of(&it.order)) == counted
        };
        let only = events
            .first()
            .filter(|_| events.len() == 1 && whose.is_some() && (is_meant || after_name.is_some_and(<[_]>::is_empty)));
        let by_place = events.iter().find(numbered).or(only).map(|event| (Link::Event(event.id), false));
        best.map(|&(score, link)| (link, score >= 100 || whose.is_some() && score >= 4)).or(by_place)
    }
}
