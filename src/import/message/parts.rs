//! The lines of one order, sorted into labelled fields and free words.

use super::label::{Field, label_like};
use super::lexicon::words;
use super::line::Line;
use super::marker::without_bullet;
use super::modifiers;
use super::vocabulary::Vocabulary;
use crate::world::{Label, Phrase};

/// More than this are not asked about.
const MOST_UNKNOWN_LABELS: usize = 6;

#[derive(Default)]
pub struct Parts {
    pub number: Option<u32>,
    /// In the order of the lines. Lines that were wrapped are joined again.
    pub fields: Vec<Field>,
    /// Lines whose label means nothing to Annals.
    pub unknown: Vec<String>,
    pub unknown_labels: Vec<String>,
    /// The first line, if it has a lesser label, with the place of its field.
    doubtful: Option<(usize, String)>,
    /// What the words before "action 2" say.
    headed: Vec<Field>,
}

impl Parts {
    pub fn of(lines: &[Line], vocabulary: &Vocabulary) -> Self {
        // The GM may make an order of what was set aside.
        let reads_all = lines.first().is_some_and(|line| line.aside.is_some());
        let mut parts = Self::default();
        let mut before = None::<&Line>;
        let mut has_begun = false;
        let mut has_gap = false;
        for line in lines {
            if line.is_blank() || line.aside.is_some() && !reads_all {
                has_gap = true;
                continue;
            }
            let marker = vocabulary.marker(&line.plain).filter(|_| !has_begun);
            if let Some(marker) = &marker {
                parts.number = marker.number;
                let slots = marker.number.zip(marker.through).filter(|(first, last)| last > first);
                parts.fields.extend(slots.map(|(first, last)| field(Label::Slots, (last - first + 1).to_string())));
            }
            let words = marker.as_ref().map_or(line.plain.as_str(), |marker| marker.rest);
            let is_wrapped = !has_gap && before.is_some_and(|before| before.wraps_into(line));
            parts.take(words, !has_begun, has_gap, is_wrapped, vocabulary);
            if let Some(marker) = marker {
                parts.take_heading(marker.before, vocabulary);
            }
            before = Some(line);
            has_begun = true;
            has_gap = false;
        }
        parts.free_first_line();
        parts.fields.append(&mut parts.headed);
        parts
    }

    fn take(&mut self, line: &str, is_first: bool, has_gap: bool, is_wrapped: bool, vocabulary: &Vocabulary) {
        let open = self
            .fields
            .last()
            .filter(|last| !has_gap || last.label == Some(Label::Description) || last.value.is_empty());
        let (open, is_empty) = (open.map(|it| it.label), open.is_some_and(|it| it.value.is_empty()));
        let mut fields = vocabulary.fields(line);
        let is_modifier = open == Some(Some(Label::Modifiers)) && modifiers::has_size(line);
        if fields[0].label.is_some() && !(is_modifier && line.starts_with(['+', '-']) && !line.contains(':')) {
            if is_first
                && !matches!(fields[0].label, Some(Label::Title | Label::Type | Label::Actor | Label::Description))
            {
                // "Secret: raid Varn" may be all that there is.
                let whole = fields[0].value.len() + line.find(fields[0].value.as_str()).unwrap_or(0);
                self.doubtful = line.get(..whole).map(|words| (self.fields.len(), words.into()));
            }
            return self.fields.extend(fields);
        }
        if let Some(label) = vocabulary.label(line, false).filter(|_| !is_empty && !is_wrapped && !line.contains('(')) {
            let is_a_tag = matches!(label, Label::Secrecy | Label::Openness);
            if !is_a_tag && line.starts_with(char::is_uppercase) && !line.ends_with('.') && !is_first {
                return self.fields.push(field(label, String::new()));
            }
        }
        let is_named = |name: &&str| {
            let words = words(name);
            let is_tag = vocabulary.presets.whole(&words).is_some() || vocabulary.is(Phrase::Secret, &words);
            !is_tag && vocabulary.names.mentions(&words, |_| true).is_empty()
        };
        let has_words = self.fields.iter().any(|it| !it.value.is_empty());
        let may_be_label = !(is_first || is_modifier || is_wrapped && line.starts_with(char::is_lowercase));
        if let Some(name) = label_like(line).filter(|_| may_be_label && (has_words || line.len() < 30)).filter(is_named)
        {
            if self.unknown_labels.len() < MOST_UNKNOWN_LABELS && !self.unknown_labels.iter().any(|it| it == name) {
                self.unknown_labels.push(name.into());
            }
            self.unknown.push(line.into());
            return self.fields.push(field(Label::Remark, line.into()));
        }
        let first = fields.remove(0).value;
        let is_item = without_bullet(line).is_some();
        let joint = match open {
            Some(Some(Label::Modifiers)) if is_modifier || is_item || is_empty => Some("\n"),
            _ if modifiers::stands_alone(line) => {
                return self.fields.push(field(Label::Modifiers, line.into()));
            }
            Some(Some(Label::Description)) => Some(if is_wrapped { " " } else { "\n" }),
            Some(Some(_)) if is_empty && !has_gap => Some(""),
            Some(_) if is_wrapped && !is_item => Some(" "),
            _ => None,
        };
        match joint.zip(self.fields.last_mut()) {
            Some((joint, last)) => last.value.extend([joint, &first]),
            None if first.is_empty() => {}
            None => self.fields.push(Field { label: None, value: first }),
        }
        self.fields.extend(fields);
    }

    fn take_heading(&mut self, heading: &str, vocabulary: &Vocabulary) {
        let words = words(heading);
        if vocabulary.speaks_of_secrecy(&words) {
            self.headed.push(field(Label::Secrecy, "yes".into()));
        }
        if !vocabulary.names.mentions(&words, |_| true).is_empty() {
            self.headed.push(field(Label::Actor, heading.into()));
        }
    }

    /// A first line with a lesser label is the order's own words, if nothing else says what is attempted.
    fn free_first_line(&mut self) {
        let says_what =
            |it: &Field| matches!(it.label, None | Some(Label::Title | Label::Type)) && !it.value.is_empty();
        let Some((at, value)) = self.doubtful.take() else { return };
        let is_said = self.fields.iter().any(says_what) || self.given(Label::Description).is_some();
        if let Some(first) = self.fields.get_mut(at).filter(|it| !is_said && !it.value.is_empty()) {
            *first = Field { label: None, value };
        }
    }

    /// The first answer to a label that is not empty.
    pub fn given(&self, label: Label) -> Option<&str> {
        self.all(Some(label)).next()
    }

    /// With None, the free words.
    pub fn all(&self, label: Option<Label>) -> impl Iterator<Item = &str> {
        let answers = self.fields.iter().filter(move |it| it.label == label).map(|it| it.value.trim());
        answers.filter(|value| value.contains(|c: char| !" .…_-–—?".contains(c)))
    }
}

pub fn field(label: Label, value: String) -> Field {
    Field { label: Some(label), value }
}
