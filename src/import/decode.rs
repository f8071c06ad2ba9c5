//! Bytes as text, in whatever encoding a spreadsheet or an editor saved them.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::world::Refusal;

/// The text, and the name of its encoding if that had to be guessed.
pub fn text(bytes: &[u8]) -> Result<(String, Option<&'static str>), Refusal> {
    let (text, guessed) = if let Some(text) = utf32(bytes) {
        (text, None)
    } else if let Some(encoding) = Encoding::for_bom(bytes).map(|(encoding, _)| encoding).or_else(|| utf16(bytes)) {
        match encoding.decode(bytes) {
            (text, _, false) => (text.into_owned(), None),
            _ => {
                return Err(Refusal::new(
                    format!("The table is damaged: it is not all {}.", encoding.name()),
                    SAVE_AGAIN,
                ));
            }
        }
    } else if let Ok(text) = str::from_utf8(bytes) {
        (text.into(), None)
    } else {
        let (text, encoding) = legacy(bytes);
        (text, Some(encoding.name()))
    };
    let controls = text.chars().take(2000).filter(|c| c.is_control() && !c.is_whitespace()).count();
    if text.starts_with("%PDF")
        || text.starts_with("SQLite format")
        || controls > 20 && controls * 20 > text.len().min(2000)
    {
        return Err(Refusal::new("This is not a table.", SAVE_AGAIN));
    }
    Ok((text, guessed))
}

const SAVE_AGAIN: &str = "Save it from a spreadsheet as CSV in UTF-8, or as xlsx.";

fn utf32(bytes: &[u8]) -> Option<String> {
    let (mark, units) = bytes.as_chunks::<4>().0.split_first()?;
    let read = [u32::from_le_bytes, u32::from_be_bytes].into_iter().find(|read| read(*mark) == 0xfeff)?;
    units.iter().map(|unit| char::from_u32(read(*unit))).collect()
}

/// With no byte-order mark, UTF-16 shows by the zero that goes with each separator, digit and Latin letter.
fn utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let pairs = bytes[..bytes.len().min(2000)].as_chunks::<2>().0;
    let zeros = |at: usize| pairs.iter().filter(|pair| pair[at] == 0 && pair[1 - at] != 0).count();
    [(1, UTF_16LE), (0, UTF_16BE)]
        .into_iter()
        .find(|&(at, _)| zeros(at) * 4 > pairs.len() && zeros(at) > zeros(1 - at) * 4)
        .map(|(_, encoding)| encoding)
}

/// A code page. If most lines with accents are UTF-8, the file was edited in two programs, and those lines stay so.
fn legacy(bytes: &[u8]) -> (String, &'static Encoding) {
    let lines = || bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r'));
    let (sound, others): (Vec<_>, Vec<_>) =
        lines().filter(|line| !line.is_ascii()).partition(|line| str::from_utf8(line).is_ok());
    let mixed = sound.len() >= others.len();
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    for line in others.iter().take(200) {
        detector.feed(&line[..line.len().min(2000)], false);
    }
    let encoding = detector.guess(None, Utf8Detection::Deny);
    let decode = |line| match str::from_utf8(line) {
        Ok(text) if mixed => text.into(),
        _ => encoding.decode_without_bom_handling(line).0,
    };
    (lines().map(decode).collect(), encoding)
}
