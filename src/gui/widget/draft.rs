//! Text that is typed over something stored, and saved a little later.

use std::hash::{DefaultHasher, Hash, Hasher};

use unicode_normalization::UnicodeNormalization;

use super::input::{Input, input};

/// What a field knows of the stored text behind it.
#[derive(Clone, Debug, Default)]
pub(super) struct Stored {
    subject: Option<u64>,
    pub text: String,
}

impl Stored {
    pub fn differs_from(&self, typed: &str) -> bool {
        self.text.trim() != typed.trim()
    }

    /// Takes note of the stored text, and returns what the field must show instead of `typed`, if anything.
    /// When another program changed a text that has unsaved typing, `keep_both` sets ours after theirs.
    pub fn load(&mut self, subject: impl Hash, stored: &str, typed: &str, keep_both: bool) -> Option<String> {
        let subject = Some(fingerprint(subject));
        let old = std::mem::replace(self, Self { subject, text: stored.into() });
        if old.subject != subject {
            Some(stored.into())
        } else if !old.differs_from(stored) {
            None
        } else if old.differs_from(typed) && visible_chars(stored).eq(visible_chars(typed)) {
            // Our own write, perhaps tidied on its way in.
            self.text = typed.into();
            None
        } else if !old.differs_from(typed)
            || !keep_both
            || stored.starts_with(typed.trim_end()) && typed.len() > old.text.len()
        {
            Some(stored.into())
        } else {
            let added = typed.strip_prefix(old.text.trim_end()).unwrap_or(typed);
            Some([stored.trim_end(), added.trim_start()].join("\n\n"))
        }
    }
}

fn visible_chars(text: &str) -> impl Iterator<Item = char> + '_ {
    text.nfc().filter(|c| !c.is_whitespace() && !c.is_control())
}

pub(super) fn fingerprint(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// A line of text that saves itself: [`Self::load`] it in `Screen::load`, and offer its [`Self::draft`] in `Screen::drafts`.
#[derive(Clone, Debug, Default)]
pub struct Field {
    text: String,
    stored: Stored,
}

impl Field {
    /// Shows the stored text of `subject` (an id, say), but keeps unsaved typing while the subject is the same.
    pub fn load(&mut self, subject: impl Hash, stored: &str) {
        if let Some(text) = self.stored.load(subject, stored, &self.text, false) {
            self.text = text;
        }
    }

    pub fn update(&mut self, text: String) {
        self.text = text;
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The campaign's text, as it was last loaded.
    pub fn stored(&self) -> &str {
        &self.stored.text
    }

    /// The text, if it has not been saved.
    pub fn draft(&self) -> Option<String> {
        self.stored.differs_from(&self.text).then(|| self.text.clone())
    }

    pub fn view<'a, M: Clone + 'a>(&self, placeholder: &str, on_input: impl Fn(String) -> M + 'a) -> Input<'a, M> {
        input(placeholder, &self.text, on_input)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(stored: &str, text: &str) -> Field {
        let mut field = Field::default();
        field.load(1, stored);
        field.update(text.into());
        field
    }

    #[test]
    fn a_reload_keeps_typing_until_it_is_saved_and_an_undo_then_shows() {
        let mut field = typed("Salt", "Salt toll ");
        field.load(1, "Salt");
        assert_eq!(field.draft().as_deref(), Some("Salt toll "));
        field.load(1, "Salt toll");
        assert_eq!((field.text(), field.draft()), ("Salt toll ", None));
        field.load(1, "Salt");
        assert_eq!((field.text(), field.draft()), ("Salt", None));
    }

    #[test]
    fn typing_never_moves_to_another_subject() {
        let mut field = typed("Salt", "Salt toll");
        field.load(2, "Salt");
        assert_eq!((field.text(), field.draft()), ("Salt", None));
    }

    #[test]
    fn a_line_is_never_written_over_another_programs() {
        let mut field = typed("Salt", "Salt toll");
        field.load(1, "Salt road");
        assert_eq!((field.text(), field.draft()), ("Salt road", None));
    }
}
