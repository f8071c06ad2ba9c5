//! The units that an xlsx sheet shows beside its numbers, as `0" BC"` does. calamine gives the bare number.

use std::collections::HashMap;

use quick_xml::events::Event;

use super::archive::{attribute, number, walk};
use crate::world::Refusal;

/// The word that each style of cell adds, by the style's number.
#[derive(Default)]
pub struct Suffixes(HashMap<usize, String>);

impl Suffixes {
    pub fn of_styles(xml: &[u8]) -> Result<Self, Refusal> {
        let mut formats = HashMap::new();
        let mut suffixes = HashMap::new();
        let mut styles_seen = None;
        walk(xml, |event| {
            let Event::Start(element) = event else { return Ok(()) };
            let format = || number(&element, "numFmtId");
            match (element.local_name().as_ref(), &mut styles_seen) {
                ("numFmt", _) => formats.extend(format().zip(attribute(&element, "formatCode").and_then(suffix))),
                ("cellXfs", _) => styles_seen = Some(0),
                ("xf", Some(seen)) => {
                    suffixes.extend(format().and_then(|id| Some((*seen, String::clone(formats.get(&id)?)))));
                    *seen += 1;
                }
                _ => {}
            }
            Ok(())
        })?;
        Ok(Self(suffixes))
    }

    /// By the cell's name, such as "B2".
    pub fn in_sheet(&self, xml: &[u8]) -> Result<HashMap<String, &str>, Refusal> {
        let mut cells = HashMap::new();
        if !self.0.is_empty() {
            walk(xml, |event| {
                if let Event::Start(element) = event
                    && element.local_name().as_ref() == "c"
                    && let Some(suffix) = number(&element, "s").and_then(|style| self.0.get(&style))
                {
                    cells.extend(attribute(&element, "r").map(|name| (name, suffix.as_str())));
                }
                Ok(())
            })?;
        }
        Ok(cells)
    }
}

/// None for a format that scales its number with commas, or has parts for signs, since the number is whole then.
fn suffix(code: String) -> Option<String> {
    let (digits, rest) = code.split_at(code.find(['"', '\\'])?);
    let word = rest.replace(['"', '\\'], "").trim().to_owned();
    let is_plain = digits.trim_end().ends_with(['0', '#']) && word.chars().all(|it| it.is_alphabetic() || it == '.');
    Some(word).filter(|word| is_plain && !word.is_empty())
}
