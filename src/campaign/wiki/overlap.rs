//! What a note has in common with texts that the campaign has already.

use std::collections::{HashMap, HashSet};

use crate::campaign::Result;
use crate::edition::Edition;
use crate::edition::article::Directory;
use crate::world::text;

/// In bytes. A shorter line may be a heading or a phrase that any text has.
const SHORTEST_LINE: usize = 25;

/// The lines of secret articles, each with its article's title. A renamed note brings them in again.
pub struct SecretLines(HashMap<String, String>);

impl SecretLines {
    pub fn of(edition: &Edition, directory: &Directory) -> Result<Self> {
        let mut lines = HashMap::new();
        for head in directory.written().into_iter().filter(|head| head.secrecy.is_secret(edition.today())) {
            for part in edition.page(directory, head.id)?.into_iter().flat_map(|page| page.parts) {
                let long = part.text.lines().map(str::trim).filter(|line| line.len() >= SHORTEST_LINE);
                lines.extend(long.map(|line| (line.into(), head.title.clone())));
            }
        }
        Ok(Self(lines))
    }

    /// The title of an article that it has a line of.
    pub fn repeated_in(&self, text: &str) -> Option<String> {
        text.lines().find_map(|line| self.0.get(line.trim())).cloned()
    }
}

/// Whether a new text is another text, rather than a correction of the old.
pub fn loses_most(old: &str, new: &str) -> bool {
    let [old, new] = [old, new].map(|it| text::words(it).collect::<HashSet<_>>());
    old.difference(&new).count() > old.len() / 2 + 1
}
