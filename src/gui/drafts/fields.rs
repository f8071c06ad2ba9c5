//! One group of fields in a survey. Naming a field both reads it and, when its draft is due, fills it.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::draft::{Draft, Entry, Kind, same};
use crate::gui::screen::Place;
use crate::gui::widget::{Field, Prose};

/// Each field needs a name of its own within the group, which the list of drafts shows.
pub struct Fields {
    /// Every field named so far, typed in or not.
    pub(super) draft: Draft,
    /// The same, at the last survey.
    before: Vec<Entry>,
    /// What is yet to be put back, and what is to be cleared.
    returning: Vec<Entry>,
    discarded: Vec<Entry>,
    /// Typing that has no field to go to.
    homeless: Draft,
    pub(super) is_form: bool,
    pub(super) is_sent: bool,
    pub(super) is_restored: bool,
    /// For this survey's `Findings`.
    pub(super) filled: bool,
    pub(super) edited: bool,
}

fn take(entries: &mut Vec<Entry>, name: &str) -> Option<Entry> {
    let at = entries.iter().position(|entry| entry.name == name)?;
    Some(entries.remove(at))
}

impl Fields {
    pub(super) fn appearing(draft: Draft, kept: Option<Draft>) -> Self {
        let mut homeless = Draft::new(draft.title.clone(), None);
        let mut returning = Vec::new();
        match kept {
            Some(kept) if kept.title == draft.title => returning = kept.entries,
            Some(of_another) => {
                homeless.title = of_another.title;
                homeless.entries = of_another.entries;
            }
            None => {}
        }
        Self {
            draft,
            before: Vec::new(),
            returning,
            discarded: Vec::new(),
            homeless,
            is_form: false,
            is_sent: false,
            is_restored: false,
            filled: false,
            edited: false,
        }
    }

    pub(super) fn following(draft: Draft, before: Self) -> Self {
        Self { before: before.draft.entries, is_restored: before.is_restored, ..Self::appearing(draft, None) }
    }

    pub(super) fn clear(&mut self, discarded: Option<Draft>) {
        self.discarded = discarded.map(|draft| draft.entries).unwrap_or_default();
    }

    pub(super) fn take_homeless(&mut self) -> Option<Draft> {
        self.homeless.entries.append(&mut self.returning);
        self.homeless.typed()
    }

    /// Where the list of drafts sends the GM, if the screen alone is not enough.
    pub fn at(&mut self, place: Place) -> &mut Self {
        self.draft.set_place(&place);
        self
    }

    /// A line that waits for a button. Whatever it holds when it first appears is not typing.
    pub fn line(&mut self, name: &str, text: &mut String) -> &mut Self {
        if let Some(new) = self.words(name, Kind::Words, text, None) {
            *text = new;
        }
        self
    }

    /// The same, for a line that stays on view while what it stands for changes.
    pub fn line_over(&mut self, name: &str, text: &mut String, stored: &str) -> &mut Self {
        if let Some(new) = self.words(name, Kind::Words, text, Some(stored)) {
            *text = new;
        }
        self
    }

    /// Paragraphs that wait for a button.
    pub fn prose(&mut self, name: &str, prose: &mut Prose) -> &mut Self {
        if let Some(new) = self.words(name, Kind::Words, prose.text(), None) {
            prose.set(&new);
        }
        self
    }

    /// A line that `Screen::drafts` saves.
    pub fn saving_line(&mut self, name: &str, field: &mut Field) -> &mut Self {
        // A line has no room for two versions, so another program's takes the place of the GM's.
        let ousted = |was: &&Entry| !same(&was.base, field.stored()) && !same(&was.text, field.text());
        self.homeless.entries.extend(self.before.iter().find(|was| was.name == name).filter(ousted).cloned());
        if let Some(new) = self.words(name, Kind::SelfSaving, field.text(), Some(field.stored())) {
            field.update(new);
        }
        self
    }

    /// Paragraphs that `Screen::drafts` saves.
    pub fn saving_prose(&mut self, name: &str, prose: &mut Prose) -> &mut Self {
        if let Some(new) = self.words(name, Kind::SelfSaving, prose.text(), Some(prose.stored())) {
            prose.set(&new);
        }
        self
    }

    /// A pick or tick of a new thing. It comes back with the words, so name it after them.
    pub fn choice<T: Serialize + DeserializeOwned>(&mut self, name: &str, value: &mut T) -> &mut Self {
        let words_are_back = self.filled;
        self.value(name, value, |_| words_are_back);
        self
    }

    /// The same, of a thing that exists. Left alone by the GM, it stays as the campaign now has it.
    pub fn change<T: Serialize + DeserializeOwned>(&mut self, name: &str, value: &mut T) -> &mut Self {
        let words_are_back = self.filled;
        self.value(name, value, |kept| words_are_back && kept.is_changed());
        self
    }

    /// What decides which fields there are, such as a scene's cast. Name it before them.
    pub fn rows<T: Serialize + DeserializeOwned>(&mut self, name: &str, value: &mut T) -> &mut Self {
        self.value(name, value, |_| true);
        self
    }

    /// Gives the text that the field must show instead of `shown`, if any.
    fn words(&mut self, name: &str, kind: Kind, shown: &str, stored: Option<&str>) -> Option<String> {
        let before = take(&mut self.before, name);
        let kept = take(&mut self.returning, name);
        let discarded = take(&mut self.discarded, name).filter(|entry| entry.text == shown);
        // The screen may have held on to its typing while another was shown.
        let held = kept.as_ref().filter(|entry| entry.text == shown);
        let earlier = before.as_ref().or(held).or(discarded.as_ref());
        let base = stored.or(earlier.map(|entry| &*entry.base)).unwrap_or(shown).to_owned();
        let new = match kept.filter(|kept| !same(&kept.text, shown)) {
            Some(kept) if same(&kept.base, &base) => {
                self.is_restored = true;
                Some(kept.text)
            }
            Some(outdated) => {
                self.homeless.entries.push(outdated);
                None
            }
            None => discarded.map(|_| base.clone()),
        };
        let text = new.clone().unwrap_or_else(|| shown.into());
        self.filled |= new.is_some();
        self.edited |= kind == Kind::SelfSaving && !same(before.as_ref().map_or(&base, |was| &was.text), &text);
        self.draft.entries.push(Entry { name: name.into(), kind, base, text });
        new
    }

    fn value<T: Serialize + DeserializeOwned>(&mut self, name: &str, value: &mut T, is_due: impl Fn(&Entry) -> bool) {
        let shown = json!(value).to_string();
        let kept = take(&mut self.returning, name);
        let discarded = take(&mut self.discarded, name).filter(|entry| entry.text == shown);
        let held = kept.clone().filter(|entry| entry.text == shown);
        let base = take(&mut self.before, name).or(held).map_or_else(|| shown.clone(), |entry| entry.base);
        let due = kept.filter(is_due).map(|entry| entry.text).or(discarded.map(|entry| entry.base));
        if let Some(new) = due.filter(|due| *due != shown).and_then(|due| serde_json::from_str(&due).ok()) {
            *value = new;
            self.filled = true;
        }
        self.draft.entries.push(Entry { name: name.into(), kind: Kind::Choice, base, text: json!(value).to_string() });
    }
}
