//! Bytes as text, in whatever encoding a spreadsheet or an editor saved them.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use content_inspector::ContentType;
use encoding_rs::UTF_8;

use crate::world::Refusal;

const SAVE_AGAIN: &str = "Save it from a spreadsheet as CSV in UTF-8, or as xlsx.";

/// The text, and the name of its encoding if that had to be guessed.
pub fn text(bytes: &[u8]) -> Result<(String, Option<&'static str>), Refusal> {
    // encoding_rs has no UTF-32, whose units are the characters themselves.
    let units = |read: fn([u8; 4]) -> u32| bytes.as_chunks().0.iter().map(move |unit| char::from_u32(read(*unit)));
    let mut encoding = UTF_8;
    let text = match content_inspector::inspect(bytes) {
        ContentType::BINARY => {
            let cause = "This is not a table: the file is no text, or is UTF-16 without a byte-order mark.";
            return Err(Refusal::new(cause, SAVE_AGAIN));
        }
        ContentType::UTF_32LE => units(u32::from_le_bytes).skip(1).collect(),
        ContentType::UTF_32BE => units(u32::from_be_bytes).skip(1).collect(),
        ContentType::UTF_8 if str::from_utf8(bytes).is_err() => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            encoding = detector.guess(None, Utf8Detection::Deny);
            encoding.decode_without_bom_handling_and_without_replacement(bytes).map(Into::into)
        }
        // A byte-order mark, if there is one, overrides UTF-8.
        _ => Some(UTF_8.decode(bytes)).filter(|(_, _, malformed)| !malformed).map(|(text, ..)| text.into()),
    };
    let damaged = || Refusal::new("The table is damaged: some of its bytes are no text.", SAVE_AGAIN);
    Ok((text.ok_or_else(damaged)?, (encoding != UTF_8).then(|| encoding.name())))
}
