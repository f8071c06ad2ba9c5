//! A message as lines, each with its place in the text and its words without markup.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::pattern;
use crate::words::words;
use crate::world::text;

words! {
    /// Why a line is no part of any order.
    pub enum Aside {
        Header = "header", "Header";
        Quote = "quote", "Quoted";
        Heading = "heading", "Heading";
        Signature = "signature", "Signature";
        /// Somebody else's, in a chat.
        Others = "others", "Somebody else’s";
    }
}

/// A line of the message, or one sentence of it where orders run on within lines.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    /// In bytes of the message.
    pub span: Range<usize>,
    /// A tab follows words that were in bold at its start.
    pub(super) plain: String,
    pub(super) indent: usize,
    /// All in bold, or marked as a heading.
    pub(super) stands_out: bool,
    /// It has the marks of a spoiler.
    pub(super) is_veiled: bool,
    /// Only a stroke across the page.
    pub(super) is_rule: bool,
    /// It is on the same line as the one before.
    pub(super) runs_on: bool,
    /// Whose post in a chat it begins.
    pub(super) speaker: Option<String>,
    pub aside: Option<Aside>,
}

pattern!(
    TAG,
    r"(?i)\[/?(?:b|i|u|s|color|colour|size|font|url|list|ol|ul|li|center|left|right|code|spoiler|hide|indent|quote|h\d|hr)(?:[= ][^\[\]]*)?\]|</?(?:b|i|u|p|em|strong|span|div|br|ol|ul|li|h\d|font|html|body|blockquote)(?:[ /][^<>]*)?>"
);
pattern!(ITEM, r"(?i)^(?:\[list[^\]]*\]|<[ou]l>)?\s*(?:\[\*\]|\[li\]|<li>)\s*");
pattern!(BOLD, r"(?i)\[/?[bu]\]|</?(?:b|u|strong)>|__");
pattern!(LEAD, r"^((?:[-*•]\s+)?)\*+([^*]+)\*+(\s*)");
pattern!(STRUCK, r"(?i)~~[^~]*~~|\[s\][^\[]*\[/s\]|\(edited\)$");
pattern!(COLOUR, r"\x1b\[[0-9;]*m");
pattern!(KEYCAP, "^([0-9])\u{fe0f}?\u{20e3}");
pattern!(HASHES, r"^#{1,6}\s+|^={2,}\s*|\s*={2,}$|\s+#+$|^-{3,}\s*|\s*-{3,}$");

/// The message must have `\n` as its only line ending.
pub fn lines(message: &str) -> Vec<Line> {
    let mut start = 0;
    let line = |raw: &str| {
        let span = start..start + raw.len();
        start = span.end + 1;
        Line::new(message, span)
    };
    message.split('\n').map(line).collect()
}

impl Line {
    pub(super) fn new(message: &str, span: Range<usize>) -> Self {
        let raw = &message[span.clone()];
        let indent = raw.chars().take_while(|c| c.is_whitespace()).map(|c| if c == '\t' { 4 } else { 1 }).sum();
        let even = evened(raw);
        let unquoted = even.trim_start_matches(['>', ' ']).trim();
        let is_quoted = even.trim_start().starts_with('>') && !even.trim_start().starts_with(">>> ");
        let lower = unquoted.to_lowercase();
        let strokes = unquoted.chars().filter(|c| *c != ' ');
        let mut line = Self {
            span,
            indent,
            is_veiled: ["||", "[spoiler", "[hide", "🤫", "🔒"].iter().any(|mark| lower.contains(mark)),
            is_rule: lower == "[hr]"
                || strokes.clone().count() > 2 && strokes.clone().all(|c| "-_=*~—–─━#".contains(c)),
            aside: is_quoted.then_some(Aside::Quote),
            ..Self::default()
        };
        if !line.is_rule {
            line.set_words(unquoted);
        }
        line
    }

    /// Takes the markup off.
    pub(super) fn set_words(&mut self, marked: &str) {
        let marked = STRUCK.replace_all(marked, "");
        let marked = ITEM.replace(&marked, "• ");
        let marked = BOLD.replace_all(&marked, "**");
        let marked = TAG.replace_all(&marked, "").replace("||", "").replace(['`', '\\'], "");
        let bare = HASHES.replace_all(marked.trim(), "");
        let lead = LEAD.captures(&bare).filter(|lead| !lead[2].starts_with(' '));
        self.stands_out = bare.len() < marked.trim().len() || lead.as_ref().is_some_and(|it| it[0].len() == bare.len());
        let bare = match lead.filter(|lead| !lead[3].is_empty()) {
            Some(lead) => format!("{}{}\t{}", &lead[1], &lead[2], &bare[lead[0].len()..]),
            None => bare.to_string(),
        };
        let (bullet, rest) = bare.strip_prefix("* ").map_or(("", bare.as_str()), |rest| ("• ", rest));
        let entities = [("&nbsp;", " "), ("&quot;", "\""), ("&#39;", "'"), ("&amp;", "&")];
        let rest = entities.iter().fold(rest.replace('*', ""), |rest, (entity, letter)| rest.replace(entity, letter));
        // Between letters an underscore is part of a name.
        let words: Vec<_> = rest.split(' ').map(|word| word.trim_matches('_').replace("_:", ":")).collect();
        self.plain = format!("{bullet}{}", words.join(" ").trim()).trim().into();
    }

    pub(super) fn is_blank(&self) -> bool {
        self.plain.is_empty()
    }

    /// Whether it has words that may be an order's.
    pub(super) fn counts(&self) -> bool {
        !self.is_blank() && self.aside.is_none()
    }

    /// Whether `next` is the rest of this line, which a mail program has wrapped.
    pub(super) fn wraps_into(&self, next: &Self) -> bool {
        let least = if next.plain.starts_with(char::is_lowercase) { 30 } else { 60 };
        let is_open = !self.plain.ends_with(['.', '!', '?', ':', ')']) && !self.stands_out && next.speaker.is_none();
        next.runs_on || is_open && (self.runs_on || (least..=100).contains(&self.plain.chars().count()))
    }
}

/// With one kind of space, minus sign, colon and digit.
fn evened(raw: &str) -> String {
    let mut even = String::with_capacity(raw.len());
    for letter in COLOUR.replace_all(raw, "").nfc() {
        match letter {
            // Emoji and some scripts need their joiners.
            '\u{200c}' | '\u{200d}' if even.ends_with(|c: char| !c.is_ascii()) => even.push(letter),
            _ if text::is_invisible(letter) => {}
            '−' | '‐' | '‑' | '‒' | '➖' => even.push('-'),
            '➕' => even.push('+'),
            '\t' => even.push('\t'),
            '①'..='⑳' => even.extend(letter.nfkc().chain(". ".chars())),
            '！'..='～' | 'Ⅰ'..='ⅻ' => even.extend(letter.nfkc()),
            _ if letter.is_whitespace() || letter.is_control() => even.push(' '),
            _ => even.push(letter),
        }
    }
    KEYCAP.replace(even.trim_start(), "$1. ").into()
}
