//! Bytes as text, in whatever encoding a spreadsheet or an editor saved them.

use content_inspector::{ContentType, inspect};
use encoding_rs::{Encoding, UTF_8};

use crate::world::Refusal;

const SAVE_AGAIN: &str = "Save it from a spreadsheet as CSV in UTF-8, or as xlsx.";

/// The text, and the name of its encoding if that is a code page, which can only be guessed.
pub fn text(bytes: &[u8]) -> Result<(String, Option<&'static str>), Refusal> {
    // encoding_rs has no UTF-32, whose units are the characters themselves.
    let units = |read: fn([u8; 4]) -> u32| bytes.as_chunks().0.iter().map(move |unit| char::from_u32(read(*unit)));
    let mut encoding = UTF_8;
    let text: Option<String> = match inspect(bytes) {
        ContentType::UTF_32LE => units(u32::from_le_bytes).skip(1).collect(),
        ContentType::UTF_32BE => units(u32::from_be_bytes).skip(1).collect(),
        _ => {
            encoding = Encoding::for_label(disarm::api::detect_encoding(bytes).label.as_bytes()).unwrap_or(UTF_8);
            Some(encoding.decode(bytes)).filter(|(_, _, malformed)| !malformed).map(|(text, ..)| text.into())
        }
    };
    if text.as_deref().map_or_else(|| inspect(bytes).is_binary(), is_no_text) {
        let cause =
            "This is not a table: the file is no text, or is UTF-16 that cannot be told without a byte-order mark.";
        return Err(Refusal::new(cause, SAVE_AGAIN));
    }
    let damaged = || Refusal::new("The table is damaged: some of its bytes are no text.", SAVE_AGAIN);
    Ok((text.ok_or_else(damaged)?, (encoding.output_encoding() != UTF_8).then(|| encoding.name())))
}

/// Any bytes can be read in some code page. A stray zero, or a terminal's colours, may be in a table all the same.
fn is_no_text(text: &str) -> bool {
    let start = &text[..text.floor_char_boundary(2000)];
    let codes = start.chars().filter(|c| c.is_control() && !c.is_whitespace() && *c != '\u{1b}').count();
    start.starts_with("%PDF") || codes > 3 && codes * 20 > start.len()
}
