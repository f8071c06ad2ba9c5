//! A Markdown file as the text of an article.

use std::{fs::File, io::Read, path::Path};

use super::decode;
use crate::world::{Refusal, text::LONGEST_TEXT};

/// No encoding takes more than four bytes to a character.
const LARGEST_FILE: usize = 4 * (LONGEST_TEXT + 1);

pub fn open(path: &Path) -> Result<String, Refusal> {
    let name = path.display();
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|error| Refusal::new(format!("{name} cannot be read: {error}."), "Check the name."))?;
    if bytes.len() > LARGEST_FILE {
        let cause = format!("A text may have {LONGEST_TEXT} characters, and {name} has more.");
        return Err(Refusal::new(cause, "Divide it into several articles."));
    }
    let no_text = |_| Refusal::new(format!("{name} is not plain text."), "Save it as Markdown, in UTF-8.");
    Ok(decode::text(&bytes).map_err(no_text)?.0)
}
