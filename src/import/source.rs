//! A file or a pasted text as grids of cells.

use std::{fs::File, io::Read, path::Path};

use super::grid::{Grid, too_large};
use super::{decode, delimited, workbook};
use crate::world::Refusal;

const LARGEST_FILE: usize = 20_000_000;

/// The sheets of a workbook, or the one grid of a text.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    /// Never empty.
    pub grids: Vec<Grid>,
    /// The encoding, if it had to be guessed.
    pub guessed: Option<&'static str>,
}

impl Source {
    pub fn open(path: &Path) -> Result<Self, Refusal> {
        let unread = |error| Refusal::new(format!("{} cannot be read: {error}.", path.display()), "Check the name.");
        Self::read(File::open(path).map_err(unread)?)
    }

    /// Tells a workbook from a text by its first bytes, since endings lie.
    pub fn read(input: impl Read) -> Result<Self, Refusal> {
        let mut bytes = Vec::new();
        let read = input.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes);
        read.map_err(|error| {
            Refusal::new(format!("The table cannot be read: {error}."), "Choose a CSV, TSV or xlsx file.")
        })?;
        if bytes.len() > LARGEST_FILE {
            return Err(too_large(format!("{} MB", LARGEST_FILE / 1_000_000)));
        }
        let (mut grids, guessed) = match workbook::sheets(&bytes) {
            Some(sheets) => (sheets?, None),
            None => {
                let (text, guessed) = decode::text(&bytes)?;
                (vec![delimited::grid(&text)?], guessed)
            }
        };
        grids.retain(|grid| !grid.rows.is_empty() || grid.refusal.is_some());
        if grids.is_empty() {
            return Err(Refusal::new("The table is empty.", "It needs a row of headings, and a row for each entry."));
        }
        Ok(Self { grids, guessed })
    }
}
