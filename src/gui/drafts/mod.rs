//! Typed text that is not in the campaign yet, kept on disk so that it outlasts a closed dialog, a locked file or a kill.
//!
//! After every message the root takes a [`Survey`], in which the screen names the fields that it has on view. Those that
//! hold typing make a [`Draft`], which stays when they go, and is put back when they return. It ends when its fields no
//! longer hold typing, when its form is sent, or when the GM discards it.

mod draft;
mod fields;
mod file;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::path::PathBuf;

use super::screen::Place;
pub use draft::Draft;
use draft::Kind;
pub use fields::Fields;
use file::DraftFile;

/// Names one group of fields and what they are about, the same from run to run: "event 12".
pub type Key = String;

pub struct Drafts {
    file: DraftFile,
    kept: BTreeMap<Key, Draft>,
    /// As the last survey found them.
    on_view: HashMap<Key, Fields>,
    /// To be cleared from their fields, which a screen may still hold.
    discarded: HashMap<Key, Draft>,
    /// Why the file could not be written at the last try.
    pub failure: Option<io::Error>,
}

/// Where a screen names the fields that it has on view.
pub struct Survey<'a> {
    drafts: &'a mut Drafts,
    /// Where the fields are found, unless they say better.
    place: Option<Place>,
    found: Vec<(Key, Fields)>,
}

/// What a survey came upon.
#[derive(Default)]
pub struct Findings {
    /// A draft was put in its fields, or cleared from them.
    pub filled: bool,
    /// A field that saves itself has other text than before.
    pub edited: bool,
    /// A form was closed with typing in it.
    pub form_closed: bool,
    /// Some text did not go back, because what it was typed over has changed.
    pub set_aside: bool,
}

impl Survey<'_> {
    /// Fields on the screen itself. The title heads their draft in the list. It must also tell their subject from another
    /// that is given the same id after an undo: a draft goes back only under the same key and title.
    pub fn fields(&mut self, key: impl Into<Key>, title: impl Into<String>) -> &mut Fields {
        let key = key.into();
        let draft = Draft::new(title.into(), self.place.as_ref());
        let mut fields = match self.drafts.on_view.remove(&key) {
            Some(before) => Fields::following(draft, before),
            None => Fields::appearing(draft, self.drafts.kept.get(&key).cloned()),
        };
        fields.clear(self.drafts.discarded.remove(&key));
        let at = self.found.len();
        self.found.push((key, fields));
        &mut self.found[at].1
    }

    /// The same, for a form: if it goes away in answer to its command or to `Action::sent`, so does its draft.
    pub fn form(&mut self, key: impl Into<Key>, title: impl Into<String>) -> &mut Fields {
        let fields = self.fields(key, title);
        fields.is_form = true;
        fields
    }
}

impl Drafts {
    pub fn open(path: PathBuf) -> Self {
        let (file, kept) = DraftFile::open(path);
        Self { file, kept, on_view: HashMap::new(), discarded: HashMap::new(), failure: None }
    }

    /// Carries on in another file, for a copy of the campaign.
    pub fn move_to(&mut self, path: PathBuf) {
        let (file, theirs) = DraftFile::open(path);
        if file.path != self.file.path {
            self.file = file;
            self.kept = theirs.into_iter().chain(std::mem::take(&mut self.kept)).collect();
        }
    }

    pub fn survey(&mut self, place: Option<Place>, name_fields: impl FnOnce(&mut Survey)) -> Findings {
        let mut survey = Survey { drafts: self, place, found: Vec::new() };
        name_fields(&mut survey);
        let found = survey.found;
        let mut findings = Findings::default();
        for (key, gone) in std::mem::take(&mut self.on_view) {
            if gone.is_form && gone.is_sent {
                self.kept.remove(&key);
            }
            findings.form_closed |= gone.is_form && self.kept.get(&key).is_some_and(|draft| draft.has(Kind::Words));
        }
        for (key, mut fields) in found {
            findings.filled |= fields.filled;
            findings.edited |= fields.edited;
            if let Some(homeless) = fields.take_homeless() {
                findings.set_aside = true;
                self.kept.insert(format!("{key}, set aside {:x}", crate::chance::fresh_seed()), homeless);
            }
            let typed = fields.draft.typed();
            fields.is_restored &= typed.is_some();
            self.keep(&key, typed);
            self.on_view.insert(key, fields);
        }
        findings
    }

    fn keep(&mut self, key: &str, draft: Option<Draft>) {
        match draft {
            Some(draft) => self.kept.insert(key.into(), draft),
            None => self.kept.remove(key),
        };
    }

    /// The forms that are gone by the next survey have done their work.
    pub fn mark_sent(&mut self) {
        self.on_view.values_mut().for_each(|fields| fields.is_sent = true);
    }

    /// What these groups' self-saving fields held is now in the campaign.
    pub fn mark_saved(&mut self, keys: &[Key]) {
        for key in keys {
            let rest = self.kept.remove(key).and_then(|mut draft| {
                draft.mark_saved();
                draft.typed()
            });
            self.keep(key, rest);
            self.on_view.get_mut(key).into_iter().for_each(|fields| fields.draft.mark_saved());
        }
    }

    pub fn discard(&mut self, key: &str) {
        self.discarded.extend(self.kept.remove_entry(key));
    }

    pub fn is_on_view(&self, key: &str) -> bool {
        self.on_view.contains_key(key)
    }

    /// The groups on view with a self-saving field whose text is not the campaign's.
    pub fn unsaved(&self) -> impl Iterator<Item = &Key> {
        self.on_view.iter().filter(|(_, fields)| fields.draft.has(Kind::SelfSaving)).map(|(key, _)| key)
    }

    /// A group on view that was given its draft back, and waits for the GM to send it.
    pub fn restored(&self) -> Option<&Key> {
        let waiting = self.on_view.iter().filter(|(_, fields)| fields.is_restored && fields.draft.has(Kind::Words));
        // A dialog lies over the screen's own fields.
        waiting.max_by_key(|(key, fields)| (fields.is_form, *key)).map(|(key, _)| key)
    }

    /// All but the text on view that saves itself.
    pub fn listed(&self) -> impl Iterator<Item = (&Key, &Draft)> {
        self.kept.iter().filter(|(key, draft)| draft.has(Kind::Words) || !self.is_on_view(key))
    }

    pub fn is_on_disk(&self) -> bool {
        self.file.holds(&self.kept)
    }

    pub fn write(&mut self) {
        self.failure = self.file.write(&self.kept).err();
    }
}
