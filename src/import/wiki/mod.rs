//! A folder of Markdown notes, as Obsidian and its like keep them, read into articles with their pictures.

mod front_matter;
mod hidden;
mod linking;
mod note;
#[cfg(test)]
pub mod tests;

use std::collections::HashSet;
use std::path::Path;

use linking::Linker;
pub use note::{Note, Secret};
use serde::Serialize;

use crate::files::walk::{Entry, Kind, walk};
use crate::progress::{Cancelled, Progress};
use crate::world::wiki::is_markdown;
use crate::world::{Refusal, text};

const MOST_NOTES: usize = 50_000;
const MOST_TEXT_MEGABYTES: usize = 200;
const MOST_PICTURES: usize = 5_000;
/// As the campaign would keep them.
const MOST_PICTURE_MEGABYTES: usize = 500;
/// How many names a warning lists.
pub const MOST_NAMED: usize = 5;

#[derive(Debug, Default)]
pub struct NoteFolder {
    pub notes: Vec<Note>,
    pub left_out: Vec<LeftOut>,
    pub warnings: Vec<String>,
}

/// A note that does not come in. The others still do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct LeftOut {
    pub file: String,
    pub cause: String,
}

#[derive(Debug, thiserror::Error)]
pub enum Unread {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl NoteFolder {
    /// Slow, if there are pictures.
    pub fn open(path: &Path, progress: &Progress) -> Result<Self, Unread> {
        let mut folder = Self::default();
        let files = folder.list(path)?;
        let notes: Vec<_> = files.iter().filter(|file| is_note(&file.name)).collect();
        if notes.is_empty() {
            let cause = format!("There are no Markdown notes in {}.", path.display());
            return Err(Refusal::new(cause, "Choose the folder that holds the .md files.").into());
        }
        let mut length = 0;
        for (at, file) in notes.iter().enumerate() {
            progress.stage(0, 2).report(at, notes.len())?;
            let typed = super::note::open(&file.path).inspect(|typed| length += typed.len());
            if notes.len() > MOST_NOTES || length > MOST_TEXT_MEGABYTES * 1_000_000 {
                let cause = format!(
                    "A folder may have {MOST_NOTES} notes, of {MOST_TEXT_MEGABYTES} MB in all, and this has more."
                );
                return Err(Refusal::new(cause, "Read its sub-folders one at a time.").into());
            }
            match typed.and_then(|typed| Note::read(&file.name, &typed)) {
                Ok(note) => folder.notes.push(note),
                Err(refusal) => folder.left_out.push(LeftOut { file: file.name.clone(), cause: refusal.to_string() }),
            }
        }
        folder.part_namesakes();
        let mut linker = Linker::new(&files, &folder.notes);
        let count = folder.notes.len();
        for (at, note) in folder.notes.iter_mut().enumerate() {
            progress.stage(1, 2).report(at, count)?;
            linker.link(note)?;
        }
        folder.warnings.append(&mut linker.warnings);
        folder.warnings.dedup();
        Ok(folder)
    }

    /// The plain files, but for hidden ones such as those in `.obsidian` and `.trash`.
    fn list(&mut self, path: &Path) -> Result<Vec<Entry>, Refusal> {
        let unreadable =
            |error| Refusal::new(format!("The folder {} cannot be read: {error}.", path.display()), "Check its name.");
        let mut entries = walk(path, |name| !name.starts_with('.') && name != "__MACOSX").map_err(unreadable)?;
        let links = entries.iter().filter(|entry| entry.kind == Kind::Other).map(|entry| &entry.name);
        self.warn_of(
            text::first_of(links, MOST_NAMED),
            "Symbolic links, and whatever else is no plain file, are not read",
        );
        entries.retain(|entry| entry.kind == Kind::File);
        let templates: Vec<_> =
            entries.extract_if(.., |entry| is_template(&entry.name)).map(|entry| entry.name).collect();
        self.warn_of(text::first_of(templates, MOST_NAMED), "Templates are not read");
        Ok(entries)
    }

    /// Of the notes with one title, the nearest to the top keeps it, and the others add their folder or a number.
    fn part_namesakes(&mut self) {
        let all: HashSet<_> = self.notes.iter().map(|note| text::name_key(&note.title)).collect();
        let mut taken = HashSet::new();
        // A page of ours says which of several namesakes it is.
        for note in self.notes.iter_mut().filter(|note| note.seal.is_none()) {
            if taken.insert(text::name_key(&note.title)) {
                continue;
            }
            let own = note::stem(&note.file);
            let hints = note.file.rsplit('/').skip(1).chain((!text::same_name(own, &note.title)).then_some(own));
            let hints = hints.map(String::from).chain((2..).map(|number: usize| number.to_string()));
            let is_free = |title: &String| !all.contains(&text::name_key(title)) && taken.insert(text::name_key(title));
            let title = hints.map(|hint| format!("{} ({hint})", note.title)).find(is_free).unwrap_or_default();
            self.warnings.push(format!("Another note is called {}, so {} comes in as {title}.", note.title, note.file));
            note.title = title;
        }
    }

    fn warn_of(&mut self, names: String, warning: &str) {
        self.warnings.extend((!names.is_empty()).then(|| format!("{warning}: {names}.")));
    }
}

fn is_note(file: &str) -> bool {
    is_markdown(file) && !file.ends_with(".excalidraw.md")
}

fn is_template(file: &str) -> bool {
    is_markdown(file)
        && file.rsplit('/').skip(1).any(|folder| folder.trim_start_matches('_').eq_ignore_ascii_case("templates"))
}
