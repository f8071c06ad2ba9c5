//! The XML parts of a zipped workbook, unpacked within a limit, since a small archive can hold gigabytes.

use std::io::{Cursor, Read};

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use zip::ZipArchive;

use super::damaged;
use crate::import::grid::too_large;
use crate::world::Refusal;

const MOST_UNPACKED: u64 = 100_000_000;

pub struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    unpacked: u64,
}

impl<'a> Archive<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Refusal> {
        Ok(Self { zip: ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?, unpacked: 0 })
    }

    pub fn has(&self, part: &str) -> bool {
        self.zip.index_for_name(part).is_some()
    }

    /// Each part's name and the size that the archive claims for it, the smallest first.
    pub fn parts(&mut self) -> Result<Vec<(String, u64)>, Refusal> {
        let mut parts = Vec::new();
        for at in 0..self.zip.len() {
            let part = self.zip.by_index_raw(at).map_err(damaged)?;
            parts.push((String::from_utf8_lossy(part.name_raw()).into_owned(), part.size()));
        }
        parts.sort_by_key(|(_, size)| *size);
        Ok(parts)
    }

    pub fn unpack(&mut self, part: &str) -> Result<Vec<u8>, Refusal> {
        let part = self.zip.by_name(part).map_err(damaged)?;
        let claimed = part.size();
        if claimed > MOST_UNPACKED - self.unpacked {
            return Err(too_large(format!("{} MB once a workbook is unpacked", MOST_UNPACKED / 1_000_000)));
        }
        self.unpacked += claimed;
        let mut bytes = Vec::new();
        part.take(claimed + 1).read_to_end(&mut bytes).map_err(damaged)?;
        if bytes.len() as u64 > claimed { Err(damaged(())) } else { Ok(bytes) }
    }
}

/// Shows `visit` each event of a part. An empty element starts and ends like any other.
pub fn walk(xml: &[u8], mut visit: impl FnMut(Event) -> Result<(), Refusal>) -> Result<(), Refusal> {
    let mut reader = Reader::from_reader(xml);
    reader.config_mut().expand_empty_elements = true;
    loop {
        match reader.read_event().map_err(damaged)? {
            Event::Eof => return Ok(()),
            event => visit(event)?,
        }
    }
}

/// An attribute's value, whatever the prefix of its name. Of two, the later counts.
pub fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    let mut attributes = element.attributes();
    let found = attributes.with_checks(false).flatten().filter(|it| it.key.local_name().as_ref() == name).last()?;
    found.normalized_value(XmlVersion::Implicit1_0).ok().map(Into::into)
}

pub fn number(element: &BytesStart, name: &str) -> Option<usize> {
    attribute(element, name)?.trim().parse::<u32>().ok().map(|number| number as usize)
}
