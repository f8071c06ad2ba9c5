//! Puts a wiki's files in a folder, in place of an earlier wiki's, and touches nothing else there.

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File};
use std::path::Path;

use super::names::{FOLDERS, INDEX, PICTURES};
use crate::files::walk::{Entry, Kind, walk};
use crate::files::{self, Destination, UNFINISHED};
use crate::progress::Progress;
use crate::publish::Result;
use crate::world::wiki::{Seal, is_markdown, picture_mark, unsealed, without_picture_mark};
use crate::world::{Refusal, text};

/// No file of ours is larger.
const LARGEST_MEGABYTES: usize = 250;
const MOST_NAMED: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    /// As it would be written now.
    Current,
    /// As Annals wrote it, or with no word that the new page lacks.
    Ours,
    /// A page of ours that somebody has changed.
    Edited,
    /// A page of ours, or a copy of one, under another name.
    Moved,
    Foreign,
}

pub struct Target<'a> {
    pub root: &'a Path,
    pub is_for_gm: bool,
    /// Pages that have been edited are written over.
    pub overwrites: bool,
}

pub struct Tidying {
    /// Files of the earlier wiki that this one has no use for.
    pub removed: usize,
    pub warning: Option<String>,
}

impl Target<'_> {
    /// Whatever stands in the way is refused before anything is changed.
    pub fn put(&self, wanted: &BTreeMap<String, &[u8]>, progress: &Progress) -> Result<Tidying> {
        let found = self.survey(wanted, &progress.stage(0, 2))?;
        self.check(&found, wanted)?;
        let mut earlier = HashMap::new();
        let mut stale = Vec::new();
        for (entry, standing) in &found {
            match standing {
                Standing::Current => drop(earlier.insert(&entry.name, None)),
                Standing::Ours | Standing::Edited if wanted.contains_key(&entry.name) => {
                    earlier.insert(&entry.name, Some(Destination::replacing(&entry.path)?));
                }
                Standing::Ours | Standing::Edited => stale.push(&entry.path),
                Standing::Moved | Standing::Foreign => {}
            }
        }
        // These go first, since one may differ from a new page's name only in letter case.
        for path in &stale {
            let hint = "Close it if another program has it open, and write the wiki again.";
            fs::remove_file(path)
                .map_err(|error| Refusal::new(format!("Cannot remove {}: {error}.", path.display()), hint))?;
        }
        for (at, (name, bytes)) in wanted.iter().enumerate() {
            // It is too late to cancel.
            let _ = progress.stage(1, 2).report(at, wanted.len());
            let path = self.root.join(name);
            let Some(destination) = earlier.remove(name).unwrap_or_else(|| Some(Destination::unused(&path))) else {
                continue;
            };
            let failed = |cause| files::Error::Failed { path: path.clone(), cause };
            path.parent().map_or(Ok(()), fs::create_dir_all).map_err(failed)?;
            destination.fill(bytes)?.put_in_place()?;
        }
        for folder in FOLDERS {
            // An empty folder would tell that there had been something in it. One that is not empty stays.
            if found.iter().any(|(entry, it)| *it != Standing::Foreign && entry.name.split('/').next() == Some(folder))
            {
                let _ = fs::remove_dir(self.root.join(folder));
            }
        }
        let foreign = found.iter().filter(|(entry, it)| *it == Standing::Foreign && entry.kind != Kind::Folder);
        let foreign = text::first_of(foreign.map(|(entry, _)| &entry.name), MOST_NAMED);
        let warning = (!stale.is_empty() && !self.is_for_gm && !foreign.is_empty()).then(|| {
            format!("The folder also holds files that Annals did not write: {foreign}. Look through them before you hand it on.")
        });
        Ok(Tidying { removed: stale.len(), warning })
    }

    fn survey(&self, wanted: &BTreeMap<String, &[u8]>, progress: &Progress) -> Result<Vec<(Entry, Standing)>> {
        let entries = match walk(self.root, |name| name != ".git") {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound && !self.root.exists() => Vec::new(),
            other => other.map_err(|error| {
                Refusal::new(
                    format!("A wiki cannot be written in {}: {error}.", self.root.display()),
                    "Choose a new folder.",
                )
            })?,
        };
        let mut found = Vec::new();
        let count = entries.len();
        for (at, entry) in entries.into_iter().enumerate() {
            progress.report(at, count)?;
            let standing = standing(&entry, wanted.get(&entry.name).copied())?;
            found.push((entry, standing));
        }
        Ok(found)
    }

    fn check(&self, found: &[(Entry, Standing)], wanted: &BTreeMap<String, &[u8]>) -> std::result::Result<(), Refusal> {
        let needed: HashMap<String, Kind> = (wanted.keys().map(|name| (text::name_key(name), Kind::File)))
            .chain(wanted.keys().filter_map(|name| Some((text::name_key(name.split_once('/')?.0), Kind::Folder))))
            .collect();
        let is_in_the_way = |entry: &Entry| {
            needed
                .get(&text::name_key(&entry.name))
                .is_some_and(|kind| *kind == Kind::File || entry.kind != Kind::Folder)
        };
        let refuse = |is_at_fault: &dyn Fn(&Entry, Standing) -> bool, cause: &str, hint: &str| {
            let names = found.iter().filter(|(entry, it)| is_at_fault(entry, *it)).map(|(entry, _)| &entry.name);
            match text::first_of(names, MOST_NAMED) {
                names if names.is_empty() => Ok(()),
                names => Err(Refusal::new(
                    format!("In {}, {cause}: {names}. Nothing was written.", self.root.display()),
                    hint,
                )),
            }
        };
        refuse(
            &|entry, it| matches!(it, Standing::Foreign | Standing::Moved) && is_in_the_way(entry),
            "files that Annals did not write stand where the wiki's would go",
            "Move them, or choose another folder.",
        )?;
        refuse(
            &|_, it| it == Standing::Moved && !self.is_for_gm,
            "pages of another wiki, or moved or copied ones, may hold secrets",
            "Take them out, or choose another folder.",
        )?;
        refuse(
            &|_, it| it == Standing::Edited && !self.overwrites,
            "pages have been edited since Annals wrote them",
            "Import the folder first if the changes are to be kept, and then say that edited pages may be overwritten.",
        )
    }
}

/// `wanted` is what a file of that very name is to hold.
fn standing(entry: &Entry, wanted: Option<&[u8]>) -> std::result::Result<Standing, Refusal> {
    let (folder, name) = entry.name.rsplit_once('/').unwrap_or(("", &entry.name));
    let is_our_folder = FOLDERS.iter().any(|ours| text::same_name(ours, folder));
    let is_picture = text::same_name(folder, PICTURES) && without_picture_mark(name).is_some();
    match entry.kind {
        Kind::File if is_our_folder && name.starts_with(UNFINISHED) => return Ok(Standing::Ours),
        Kind::File if is_picture || is_markdown(name) || folder.is_empty() && name.starts_with(UNFINISHED) => {}
        _ => return Ok(Standing::Foreign),
    }
    let bytes = match File::open(&entry.path).and_then(|file| files::read_within(file, LARGEST_MEGABYTES)) {
        Ok(bytes) => bytes,
        Err(error) if error.kind() == std::io::ErrorKind::FileTooLarge => return Ok(Standing::Foreign),
        Err(error) => {
            return Err(Refusal::new(
                format!("Cannot read {}: {error}.", entry.path.display()),
                "Choose another folder.",
            ));
        }
    };
    if wanted == Some(&bytes[..]) {
        return Ok(Standing::Current);
    }
    if is_picture {
        return Ok(if name.contains(&picture_mark(&bytes)) { Standing::Ours } else { Standing::Foreign });
    }
    let page = String::from_utf8_lossy(&bytes);
    let is_our_place = is_our_folder || text::same_name(&entry.name, &format!("{INDEX}.md"));
    let says_the_same =
        |new: &[u8]| unsealed(&String::from_utf8_lossy(new)).split_whitespace().eq(unsealed(&page).split_whitespace());
    Ok(match Seal::find(&entry.name, &page) {
        None => Standing::Foreign,
        Some(_) if name.starts_with(UNFINISHED) => Standing::Ours,
        Some(seal) if !seal.is_in_place || !is_our_place => Standing::Moved,
        Some(seal) if seal.is_intact || wanted.is_some_and(says_the_same) => Standing::Ours,
        Some(_) => Standing::Edited,
    })
}
