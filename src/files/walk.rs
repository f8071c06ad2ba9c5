//! All that a folder holds. No link is followed, so whatever is listed lies within the folder.

use std::path::{Path, PathBuf};
use std::{fs, io};

pub const MOST_ENTRIES: usize = 200_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
    /// A symbolic link, a pipe or a device.
    Other,
}

#[derive(Clone, Debug)]
pub struct Entry {
    /// From the folder down, with slashes on every system.
    pub name: String,
    pub path: PathBuf,
    pub kind: Kind,
}

/// The shallowest first, and then by name. Whatever `wanted` turns down by its own name is left out with all it holds.
pub fn walk(root: &Path, wanted: impl Fn(&str) -> bool) -> io::Result<Vec<Entry>> {
    let mut entries = Vec::new();
    let mut folders = vec![(String::new(), root.to_owned())];
    while let Some((above, folder)) = folders.pop() {
        let named = |error: io::Error| match above.as_str() {
            "" => error,
            _ => io::Error::new(error.kind(), format!("in {above}, {error}")),
        };
        for found in fs::read_dir(folder).map_err(named)? {
            let found = found.map_err(named)?;
            let own_name = found.file_name().to_string_lossy().into_owned();
            if !wanted(&own_name) {
                continue;
            }
            let kind = match found.file_type().map_err(named)? {
                it if it.is_file() => Kind::File,
                it if it.is_dir() => Kind::Folder,
                _ => Kind::Other,
            };
            if kind == Kind::Folder {
                folders.push((format!("{above}{own_name}/"), found.path()));
            }
            entries.push(Entry { name: format!("{above}{own_name}"), path: found.path(), kind });
            if entries.len() > MOST_ENTRIES {
                return Err(io::Error::other(format!("it holds more than {MOST_ENTRIES} files, which is the limit")));
            }
        }
    }
    entries.sort_by_cached_key(|entry| (entry.name.matches('/').count(), entry.name.clone()));
    Ok(entries)
}
