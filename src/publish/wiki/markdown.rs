//! The small parts of a page: links, pictures, marks of secrecy and front matter.

use std::collections::hash_map::Entry;

use super::{Wiki, names};
use crate::campaign::Result;
use crate::picture::Rendition;
use crate::press::paragraphs;
use crate::world::wiki::inert::{disarm, literal};
use crate::world::wiki::{MADE_PART_BEGINS, MADE_PART_ENDS, references};
use crate::world::{Illustration, PageId};

impl Wiki<'_> {
    /// By its title, or in other words. What has no page is only its words.
    pub(super) fn link(&self, page: PageId, words: Option<&str>) -> String {
        let words = words.or(self.directory.head(page).map(|head| head.title.as_str())).unwrap_or_default();
        self.stems.get(&page).map_or_else(|| literal(words), |stem| link(stem, words, false))
    }

    /// Adds a picture to the wiki, under the first name that it is given, and gives its address from any page but the index.
    pub(super) fn address(&mut self, name: &str, picture: &Illustration) -> Result<String> {
        let (file, _) = match self.pictures.entry(picture.full.clone()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let image = self.edition.image(picture, Rendition::Full)?;
                new.insert((names::picture(name, &image), image))
            }
        };
        Ok(format!("../{file}"))
    }

    /// A picture over its caption and credit.
    pub(super) fn figure(&mut self, name: &str, picture: &Illustration) -> Result<String> {
        let shown = picture_at(&picture.caption, &self.address(name, picture)?);
        let words = [&picture.caption, &picture.credit].into_iter().filter(|it| !it.is_empty());
        let words = words.map(|it| literal(it)).collect::<Vec<_>>().join(" · ");
        let words = if words.is_empty() { words } else { format!("*{words}*") };
        let secret = crate::edition::marks::words_about("picture", &picture.secrecy, self.world);
        Ok(paragraphs([shown, disarm(marked(&words, secret).trim())]))
    }
}

pub fn link(target: &str, words: &str, is_in_table: bool) -> String {
    match words.replace(['[', ']', '|', '\\'], "").replace('\n', " ") {
        words if words == target || words.is_empty() => format!("[[{target}]]"),
        words => format!("[[{target}{}|{words}]]", if is_in_table { "\\" } else { "" }),
    }
}

/// The one thing on a page that is not to be disarmed, so its caption is made harmless here.
pub fn picture_at(caption: &str, address: &str) -> String {
    references::picture(&caption.replace(['<', '%'], " "), address)
}

pub fn marked(text: &str, mark: Option<String>) -> String {
    mark.map_or_else(|| text.into(), |mark| format!("{text} *({})*", literal(&mark)))
}

/// What comes from play, set apart from the article so that it is not read back.
pub fn made_part(parts: impl IntoIterator<Item = String>) -> String {
    match paragraphs(parts) {
        made if made.is_empty() => made,
        made => paragraphs([MADE_PART_BEGINS.into(), made, MADE_PART_ENDS.into()]),
    }
}

/// A YAML string that is harmless too where front matter is shown as Markdown.
pub fn yaml(words: &str) -> String {
    let quoted = serde_json::Value::from(words).to_string();
    let pairs = [("<", "\\u003c"), ("](", "]\\u0028"), ("]:", "]\\u003a"), ("\u{fffe}", ""), ("\u{ffff}", "")];
    pairs.into_iter().fold(quoted, |quoted, (plain, escaped)| quoted.replace(plain, escaped))
}

pub fn yaml_list(key: &str, items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let items: String = items.into_iter().map(|item| format!("  - {}\n", yaml(item.as_ref()))).collect();
    if items.is_empty() { items } else { format!("{key}:\n{items}") }
}
