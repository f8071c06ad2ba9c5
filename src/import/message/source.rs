//! A file or a stream as the text of a message.

use std::{fs::File, io::Read, path::Path};

use super::LONGEST_MESSAGE;
use crate::import::decode;
use crate::world::Refusal;

/// No encoding takes more than four bytes to a character, nor more than two characters to end a line.
const LARGEST_FILE: usize = 8 * LONGEST_MESSAGE;
const AS_TEXT: &str = "Save the message as plain text, or copy its words and paste them.";

pub fn open(path: &Path) -> Result<String, Refusal> {
    let unread = |error| Refusal::new(format!("{} cannot be read: {error}.", path.display()), "Check the name.");
    read_bytes(File::open(path).map_err(unread)?)
}

pub fn read_bytes(input: impl Read) -> Result<String, Refusal> {
    let mut bytes = Vec::new();
    let read = input.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes);
    read.map_err(|error| Refusal::new(format!("The message cannot be read: {error}."), "Choose a text file."))?;
    if bytes.len() > LARGEST_FILE {
        return Err(too_long());
    }
    let no_text = || Refusal::new("This is not plain text, or is UTF-16 without a byte-order mark.", AS_TEXT);
    let (text, _) = decode::text(&bytes).map_err(|_| no_text())?;
    if text.starts_with("{\\rtf") { Err(no_text()) } else { Ok(text) }
}

pub fn too_long() -> Refusal {
    let cause = format!("A message may have {LONGEST_MESSAGE} characters, and this has more.");
    Refusal::new(cause, "Leave out the mail that it quotes.")
}
