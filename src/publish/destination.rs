//! Where an export goes. It is written beside its place and then renamed, so a failure leaves any earlier file whole.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::{Error, Result};
use crate::words::{Words, words};
use crate::world::Refusal;

words! {
    /// The keys are the endings of the files' names.
    #[derive(Default)]
    pub enum Format {
        #[default]
        Pdf = "pdf", "PDF";
        Markdown = "md", "Markdown";
    }
}

impl Format {
    pub fn of(path: &Path) -> std::result::Result<Self, Refusal> {
        path.extension().and_then(|ending| Self::from_word(ending.to_str()?)).ok_or_else(|| {
            Refusal::new(
                format!("{} is not the name of a PDF or Markdown file.", path.display()),
                "End it in .pdf or .md.",
            )
        })
    }
}

/// `book - Mara.pdf` and so on: names that every system takes, and no two alike.
pub fn for_each<'a>(path: &Path, players: impl Iterator<Item = &'a str>) -> Vec<PathBuf> {
    let (stem, ending) = (path.file_stem().unwrap_or_default(), path.extension().unwrap_or_default());
    let mut taken = HashSet::new();
    let named = |player: &str| {
        let plain = file_name(player);
        let numbered = (2..).map(|number| format!("{plain} {number}"));
        let unique = [plain.clone()].into_iter().chain(numbered).find(|name| taken.insert(name.to_lowercase()));
        path.with_file_name(format!("{} - {}.{}", stem.display(), unique.unwrap_or_default(), ending.display()))
    };
    players.map(named).collect()
}

/// Words made fit to be part of a file's name.
pub fn file_name(words: &str) -> String {
    let safe = |c: char| if c.is_control() || r#"/\:*?"<>|"#.contains(c) { '_' } else { c };
    words.chars().take(40).map(safe).collect::<String>().trim().into()
}

pub struct Destination(PathBuf);

pub struct Draft(NamedTempFile, PathBuf);

impl Destination {
    /// Finds out, before the work is done, whether the file may be written.
    pub fn check(path: &Path) -> Result<Self> {
        let refuse = |what: &str, hint| Err(Refusal::new(format!("{} {what}.", path.display()), hint).into());
        // A link stays a link, and what it points to is replaced.
        let real = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        match fs::metadata(&real) {
            Ok(found) if !found.is_file() => refuse("is not a file", "Choose another name."),
            Ok(found) if found.permissions().readonly() => refuse("is read-only", "Choose another name."),
            Ok(_) if is_database(&real).map_err(failed(path))? => {
                refuse("holds a campaign or another database", "Nothing is printed over one. Choose another name.")
            }
            Err(_) if !folder(&real).is_dir() => {
                refuse("is in a folder that does not exist", "Make the folder, or choose another.")
            }
            _ => Ok(Self(real)),
        }
    }

    pub fn draft(self, bytes: &[u8]) -> Result<Draft> {
        let write = || {
            // Not the library's own way of making one, which would leave the book readable by its owner alone.
            let mut file = tempfile::Builder::new().make_in(folder(&self.0), |at| File::create_new(at))?;
            if let Ok(earlier) = fs::metadata(&self.0) {
                // Some file systems have no permissions to keep.
                file.as_file().set_permissions(earlier.permissions()).ok();
            }
            file.as_file_mut().write_all(bytes)?;
            file.as_file().sync_all()?;
            Ok(file)
        };
        Ok(Draft(write().map_err(failed(&self.0))?, self.0))
    }
}

impl Draft {
    pub fn put_in_place(self) -> Result<()> {
        self.0.persist(&self.1).map(drop).map_err(|error| failed(&self.1)(error.error))
    }
}

fn failed(path: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| Error::Write { path: path.into(), cause }
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn is_database(path: &Path) -> io::Result<bool> {
    const SQLITE: &[u8] = b"SQLite format 3\0";
    let mut start = Vec::new();
    File::open(path)?.take(SQLITE.len() as u64).read_to_end(&mut start)?;
    Ok(start == SQLITE)
}
