//! The table and queries of pictures. Their bytes are read only when they are asked for.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex, PoisonError};

use rusqlite::types::Value;

use super::field::{Cells, Field};
use super::record::table;
use super::{Error, Result, Store};
use crate::picture::{Digest, Image, Rendition, Trace};
use crate::world::{Illustration, Pictured, Subject};

/// In bytes: the emblems of a hundred societies, which every world needs.
const MOST_CACHED: usize = 8_000_000;

table!(Illustration, "illustration", [of, name, full, small, caption, credit, first_round, secrecy]);

impl Field for Pictured {
    const COLUMNS: &'static [&'static str] = &["society", "person", "event", "article"];

    fn write(&self, row: &mut Vec<Value>) -> Result<()> {
        self.subject().write(row)?;
        self.event().write(row)?;
        self.article().write(row)
    }

    fn read(cells: &mut Cells<'_, '_>) -> Result<Self> {
        match (cells.take::<Option<Subject>>()?, cells.take()?, cells.take()?) {
            (Some(subject), None, None) => Ok(subject.into()),
            (None, Some(event), None) => Ok(Self::Event(event)),
            (None, None, Some(article)) => Ok(Self::Article(article)),
            _ => Err(Error::Damaged("a picture must be of one thing".into())),
        }
    }
}

/// The small renditions that were read lately. A blob never changes, so none of them goes out of date.
#[derive(Clone, Default)]
pub struct Cache(RefCell<HashMap<Digest, Image>>);

/// The full renditions that have been read from each file, by any connection. A preview is set anew after each edit, while
/// its old pages still hold their pictures.
static IN_USE: LazyLock<Mutex<HashMap<(PathBuf, Digest), Trace>>> = LazyLock::new(Mutex::default);

impl Store {
    /// Oldest first.
    pub fn illustrations_of(&self, of: Pictured) -> Result<Vec<Illustration>> {
        let (column, id) = match of {
            Pictured::Society(id) => ("society", id.number()),
            Pictured::Person(id) => ("person", id.number()),
            Pictured::Event(id) => ("event", id.number()),
            Pictured::Article(id) => ("article", id.number()),
        };
        self.select(&format!("WHERE {column} = ? ORDER BY first_round, id"), [id])
    }

    /// Those of societies, oldest first.
    pub fn emblems(&self) -> Result<Vec<Illustration>> {
        self.select("WHERE society IS NOT NULL ORDER BY +first_round, +id", [])
    }

    pub fn read_image(&self, picture: &Illustration, rendition: Rendition) -> Result<Image> {
        if rendition == Rendition::Full {
            let in_use = || IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
            let key = (self.path.clone(), picture.full.clone());
            let held = in_use().get(&key).and_then(Trace::image);
            let image = held.map_or_else(|| self.image_in(picture, &picture.full), Ok)?;
            in_use().retain(|_, trace| trace.image().is_some());
            in_use().insert(key, Trace::of(&image));
            return Ok(image);
        }
        let mut cached = self.images.0.borrow_mut();
        if let Some(image) = cached.get(&picture.small).filter(|image| *image.name() == picture.full) {
            return Ok(image.clone());
        }
        if cached.values().map(|image| image.bytes().len()).sum::<usize>() > MOST_CACHED {
            cached.clear();
        }
        let image = self.image_in(picture, &picture.small)?;
        cached.insert(picture.small.clone(), image.clone());
        Ok(image)
    }

    fn image_in(&self, picture: &Illustration, blob: &Digest) -> Result<Image> {
        let image = Image::from_kept(picture.full.clone(), self.blob(blob)?);
        image.ok_or_else(|| Error::Damaged(format!("illustration {} is no picture", picture.id)))
    }

    pub(super) fn damaged_pictures(&self) -> Result<Vec<String>> {
        for picture in self.all::<Illustration>()? {
            self.image_in(&picture, &picture.full)?;
            self.image_in(&picture, &picture.small)?;
        }
        Ok(Vec::new())
    }
}
