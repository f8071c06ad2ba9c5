//! The manual's pages as they are built in, cut at their headings, and the links and searches that lead into them.

use std::cmp::Reverse;
use std::path::{Component, Path};
use std::sync::LazyLock;

use crate::picture::{Digest, Image};
use crate::world::article::markup::{self, Block};
use crate::world::text::fold;

/// Each file of `docs/` by its path there, but for the contributors' pages.
const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/manual.rs"));
const FRONT: &str = "README.md";
const LICENCES: &str = "licences.md";

pub struct Page {
    pub path: &'static str,
    pub blocks: Vec<Block>,
    /// The first is the title's.
    pub sections: Vec<Section>,
}

pub struct Section {
    pub heading: String,
    pub first_block: usize,
    /// With its heading.
    folded: String,
}

/// A section of a page. The default is the top of the front page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spot {
    pub page: usize,
    pub section: usize,
}

/// In the order of the front page's list, and then the licences.
pub static PAGES: LazyLock<Vec<Page>> = LazyLock::new(|| {
    let mut texts: Vec<_> = FILES
        .iter()
        .filter_map(|&(path, bytes)| Some((path, str::from_utf8(bytes).ok().filter(|_| path.ends_with(".md"))?)))
        .collect();
    let front = texts.iter().find(|(path, _)| *path == FRONT).map_or("", |(_, text)| *text);
    texts.sort_by_key(|(path, _)| (path.contains('/'), *path != FRONT, front.rfind(&format!("]({path})"))));
    texts.into_iter().chain([(LICENCES, crate::LICENCES)]).map(Page::of).collect()
});

impl Page {
    fn of((path, text): (&'static str, &str)) -> Self {
        let blocks = markup::read_trusted(text);
        let mut sections = Vec::new();
        let mut first_block = 0;
        for part in blocks.chunk_by(|_, next| !matches!(next, Block::Heading(..))) {
            sections.push(Section {
                heading: markup::plain(&part[..1]),
                first_block,
                folded: fold(&markup::plain(part)),
            });
            first_block += part.len();
        }
        Self { path, blocks, sections }
    }

    pub fn title(&self) -> &str {
        self.sections.first().map_or(self.path, |section| &section.heading)
    }

    pub fn is_reference(&self) -> bool {
        self.path.contains('/') || self.path == LICENCES
    }

    /// Where one of its links leads, unless that is outside the manual.
    pub fn follow(&self, address: &str) -> Option<Spot> {
        let (file, anchor) = address.split_once('#').unwrap_or((address, ""));
        let path = if file.is_empty() { self.path.into() } else { self.beside(file)? };
        let page = PAGES.iter().position(|page| page.path == path)?;
        let section = PAGES[page].sections.iter().position(|it| anchor.is_empty() || it.anchor() == anchor)?;
        Some(Spot { page, section })
    }

    pub fn picture(&self, address: &str) -> Option<Image> {
        let path = self.beside(address)?;
        let (_, bytes) = FILES.iter().find(|(name, _)| *name == path)?;
        Image::from_kept(Digest(path), bytes.to_vec())
    }

    fn beside(&self, address: &str) -> Option<String> {
        let mut parts = Vec::new();
        for part in Path::new(self.path).parent()?.components().chain(Path::new(address).components()) {
            match part {
                Component::ParentDir => drop(parts.pop()?),
                part => parts.push(part.as_os_str().to_str()?),
            }
        }
        Some(parts.join("/"))
    }
}

impl Section {
    /// As GitHub makes them, so that one link serves there and here.
    fn anchor(&self) -> String {
        let kept = |letter: &char| letter.is_alphanumeric() || matches!(letter, '-' | '_');
        self.heading.to_lowercase().replace(' ', "-").chars().filter(kept).collect()
    }
}

impl Spot {
    /// It is asked for with each list of commands, so it reads no page.
    pub fn of_licences() -> Self {
        Self { page: FILES.iter().filter(|(path, _)| path.ends_with(".md")).count(), section: 0 }
    }

    /// The sections that have every word typed. Those with more of the words in their heading come first, and then those
    /// that use them most for their length. The licences come last.
    pub fn search(typed: &str) -> Vec<Self> {
        let typed = fold(typed);
        let has_all = |folded: &str| typed.split_whitespace().all(|word| folded.contains(word));
        let uses = |folded: &str| {
            let words = folded.split(|letter: char| !letter.is_alphanumeric());
            words.filter(|word| typed.split_whitespace().any(|it| it.len() > 2 && word.starts_with(it))).count()
        };
        let mut found = Vec::new();
        for (number, page) in PAGES.iter().enumerate() {
            for (section, it) in page.sections.iter().enumerate().filter(|(_, it)| has_all(&it.folded)) {
                let letters_to_a_use = it.folded.len().checked_div(uses(&it.folded)).unwrap_or(usize::MAX);
                let rank = (page.path == LICENCES, Reverse(uses(&fold(&it.heading))), letters_to_a_use);
                found.push((rank, Self { page: number, section }));
            }
        }
        found.sort_by_key(|(rank, _)| *rank);
        found.into_iter().map(|(_, spot)| spot).collect()
    }
}
