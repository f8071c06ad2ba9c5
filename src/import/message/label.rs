//! Labelled fields: one to a line, several in a line, or in the columns of a table.

use super::lexicon::words;
use super::line::{Aside, Line};
use super::marker::without_bullet;
use super::vocabulary::Vocabulary;
use crate::world::Label;

/// In characters.
const LONGEST_LABEL: usize = 60;
/// In words.
const LONGEST_INNER_LABEL: usize = 3;

/// Words under one label, or under none.
#[derive(Clone, Debug)]
pub struct Field {
    pub label: Option<Label>,
    pub value: String,
}

impl Vocabulary {
    /// The label that a line starts with, and what follows it.
    pub fn labelled<'a>(&self, line: &'a str) -> Option<(Label, &'a str)> {
        let line = without_bullet(line).unwrap_or(line);
        for (at, mark) in line.char_indices().take(LONGEST_LABEL) {
            let name = &line[..at];
            let rest = &line[at + mark.len_utf8()..];
            let parts = match mark {
                ':' | '=' | '?' | '\t' | '–' | '—' | '→' => true,
                '-' => name.ends_with(' ') || rest.starts_with(' ') || rest.is_empty(),
                _ => false,
            };
            if !parts || name.matches('(').count() > name.matches(')').count() {
                continue;
            }
            if let Some(label) = self.label(name, mark == ':') {
                let is_sign = mark == '-' && rest.starts_with(|c: char| c.is_ascii_digit());
                return Some((label, if is_sign { &line[at..] } else { without_second_mark(mark, rest) }));
            }
            if mark == ':' {
                break;
            }
        }
        None
    }

    /// A hint in brackets after it makes no difference.
    pub fn label(&self, name: &str, may_be_a_slip: bool) -> Option<Label> {
        let words = words(name.split('(').next().unwrap_or(name));
        let is_long = words.iter().map(|word| word.folded.len()).sum::<usize>() >= 5
            && !name.contains(|c: char| c.is_ascii_digit());
        let is_a_word = || self.suggests_a_preset(&words) || !self.names.mentions(&words, |_| true).is_empty();
        let slip = || self.labels.near(&words).filter(|_| may_be_a_slip && is_long && !is_a_word());
        self.labels.whole(&words).or_else(slip).copied()
    }

    /// "Raid them (type: raid, target: Sele)" is three fields.
    pub fn fields(&self, line: &str) -> Vec<Field> {
        let mut fields = Vec::new();
        for cell in line.split(" | ") {
            let (mut label, mut rest) = self.labelled(cell).map_or((None, cell), |(label, rest)| (Some(label), rest));
            while let Some((before, next, after)) = self.inner_label(label, rest) {
                fields.push(Field { label, value: tidied(before) });
                label = Some(next);
                rest = after;
            }
            let value = if rest.len() < cell.len() { tidied(rest) } else { rest.trim().into() };
            match fields.last_mut().filter(|last| last.label.is_none() && label.is_none()) {
                Some(last) => last.value += &format!(" | {value}"),
                None => fields.push(Field { label, value }),
            }
        }
        fields
    }

    /// The first label within the value of another, with what lies before and after it.
    fn inner_label<'a>(&self, within: Option<Label>, value: &'a str) -> Option<(&'a str, Label, &'a str)> {
        if matches!(within, Some(Label::Description | Label::Remark)) {
            return None;
        }
        let is_short = !matches!(within, None | Some(Label::Title | Label::Modifiers | Label::Condition));
        let mut from = 0;
        for (colon, _) in value.match_indices([':', '=']) {
            let starts = value[from..colon].trim_end().rmatch_indices([' ', '(', '[', '\t']).take(LONGEST_INNER_LABEL);
            let starts: Vec<_> = starts.map(|(at, _)| from + at + 1).collect();
            for start in starts.into_iter().rev() {
                let (before, name) = (&value[..start], &value[start..colon]);
                let is_apart = before.ends_with("  ")
                    || before.trim_end_matches(' ').ends_with([',', ';', '.', '!', '(', '[', '/', '-', '–', '—', '\t']);
                let is_plain = name.chars().all(|c| c.is_alphabetic() || c == ' ');
                if let Some(label) = self.label(name, false).filter(|_| is_plain && (is_apart || is_short)) {
                    return Some((before, label, value[colon + 1..].trim_start()));
                }
            }
            from = colon + 1;
        }
        None
    }

    /// Rewrites the rows of a table as numbered lines of labelled fields.
    pub fn unfold_tables(&self, lines: &mut [Line]) {
        let mut headings = Vec::<String>::new();
        let mut rows = 0;
        for line in lines.iter_mut().filter(|line| line.aside.is_none()) {
            let mark = if line.plain.contains('|') { '|' } else { '\t' };
            let cells: Vec<String> = line.plain.trim_matches('|').split(mark).map(|cell| cell.trim().into()).collect();
            let is_label = |cell: &&String| self.label(cell, false).is_some();
            // "Secrecy | Public" is a label and its answer.
            let is_wide = cells.len() > 2 || cells.last().and_then(|it| self.label(it, false)) == Some(Label::Type);
            if cells.len() < 2 {
                headings.clear();
            } else if line.plain.chars().all(|c| "|-: +".contains(c)) {
                line.aside = Some(Aside::Heading);
            } else if headings.is_empty() && is_wide && cells.iter().filter(is_label).count() > (cells.len() / 2).max(1)
            {
                headings = cells;
                line.aside = Some(Aside::Heading);
            } else if !headings.is_empty() {
                rows += 1;
                let filled = headings.iter().zip(&cells).filter(|(name, cell)| !cell.is_empty() && !is_number(name));
                let fields: Vec<_> = filled.map(|(name, cell)| format!("{}: {cell}", short(name))).collect();
                line.plain = format!("{rows}. {}", fields.join(" | "));
            } else if let ('|', [name, value]) = (mark, &cells[..])
                && is_label(&name)
            {
                line.plain = format!("{name}: {value}");
            }
        }
    }
}

fn is_number(heading: &str) -> bool {
    matches!(heading.to_lowercase().trim_end_matches('.'), "" | "#" | "no" | "nr" | "number")
}

fn short(heading: &str) -> String {
    heading.chars().take(LONGEST_LABEL).collect()
}

/// After bold type, a question mark or the shaft of an arrow.
fn without_second_mark(first: char, rest: &str) -> &str {
    let rest = rest.trim_start();
    let seconds: &[&str] = match first {
        '\t' | '?' => &[":", "=", "- ", "– ", "— "],
        '-' | '=' => &[">", "- "],
        _ => &[],
    };
    seconds.iter().find_map(|mark| rest.strip_prefix(mark)).unwrap_or(rest).trim()
}

/// Without the marks that parted it from its neighbours.
fn tidied(value: &str) -> String {
    let value = value.trim().trim_end_matches([',', ';', '(', '[', '/', '–', '—', ' ']);
    let value = value.strip_suffix(" -").unwrap_or(value);
    let is_unopened = |open, close| value.matches(close).count() > value.matches(open).count();
    let unopened = [('(', ')'), ('[', ']')].into_iter().find(|&(open, close)| is_unopened(open, close));
    unopened.and_then(|(_, close)| value.trim_end_matches('.').strip_suffix(close)).unwrap_or(value).into()
}

/// The "Reaction" of "Reaction: Risky", if a line has the look of a labelled field.
pub fn label_like(line: &str) -> Option<&str> {
    let (name, rest) = without_bullet(line).unwrap_or(line).split_once([':', '='])?;
    let name = name.trim();
    let is_plain =
        name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphabetic() || " -'’".contains(c));
    let is_short = name.len() <= 30 && name.split_whitespace().count() <= LONGEST_INNER_LABEL;
    (is_plain && is_short && !rest.trim().is_empty() && !rest.starts_with("//")).then_some(name)
}
