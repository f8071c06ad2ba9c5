//! The pictures that a note brings, and that its page lacks.

use std::collections::HashMap;

use crate::campaign::picture::NewPicture;
use crate::campaign::{Result, Tx};
use crate::edition::Edition;
use crate::edition::article::{ArticlePage, PageHead};
use crate::import::wiki::Note;
use crate::picture::Renditions;
use crate::world::{Illustration, Secrecy, text};

pub struct PlannedPicture {
    name: String,
    image: Renditions,
    replaces: Option<Illustration>,
}

/// With the article's own name for each picture that a page of ours calls by its file.
pub fn lacking<'n>(
    note: &'n Note,
    old: Option<&ArticlePage>,
    edition: &Edition,
) -> Result<(Vec<PlannedPicture>, HashMap<&'n str, String>)> {
    let mut kept = Vec::new();
    let today = edition.today();
    if let Some(old) = old.filter(|_| !note.pictures.is_empty()) {
        kept = edition.text_pictures(old, today)?;
        // Its own of every round, since a note may be older than the latest.
        kept.extend(old.head.pictured().map_or(Ok(Vec::new()), |of| edition.pictures_named(of, ""))?);
    }
    let mut planned = Vec::new();
    let mut renamed = HashMap::new();
    for (name, image) in &note.pictures {
        let is_named = |it: &Illustration| text::same_name(&it.name, name);
        let is_same = |it: &&Illustration| it.full == *image.full.name() && it.name.is_empty() == name.is_empty();
        match kept.iter().filter(is_same).max_by_key(|it| is_named(it)) {
            Some(same) if is_named(same) => {}
            Some(same) if note.seal.is_some() => drop(renamed.insert(name.as_str(), same.name.clone())),
            _ => planned.push(PlannedPicture {
                name: name.clone(),
                image: image.clone(),
                replaces: kept.iter().rfind(|it| is_named(it) && it.first_round <= today).cloned(),
            }),
        }
    }
    Ok((planned, renamed))
}

impl PlannedPicture {
    /// `on_sheet` says who may know it if it goes on a society's or a person's sheet, where no article hides it.
    pub(super) fn set(self, head: &PageHead, on_sheet: &Secrecy, tx: &mut Tx) -> Result<()> {
        let Some(of) = (if self.name.is_empty() { head.pictured() } else { head.text_pictured() }) else {
            return Ok(());
        };
        let mut new = NewPicture { name: self.name, ..NewPicture::new(of, self.image) };
        if let Some(old) = self.replaces {
            new = NewPicture { caption: old.caption, credit: old.credit, secrecy: old.secrecy, ..new };
        }
        if of.subject().is_some() {
            new.secrecy = new.secrecy.narrowed(on_sheet);
        }
        tx.set_picture(new)
    }
}
