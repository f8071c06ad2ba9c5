//! The manual's pages as they are built in, cut at their headings, and the links and searches that lead into them.

use std::path::{Component, Path};
use std::sync::LazyLock;

use crate::picture::{Digest, Image};
use crate::world::article::markup::{self, Block};
use crate::world::text::{fold, singular, words};

/// Each file of `docs/` by its path there, but for the contributors' pages.
const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/manual.rs"));
const FRONT: &str = "README.md";
const LICENCES: &str = "licences.md";
/// The words with which a question is put.
const ASKING: [&str; 14] = ["a", "an", "can", "do", "how", "i", "in", "is", "my", "of", "the", "to", "what", "where"];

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
    fn uses(&self, word: &str) -> usize {
        uses(&self.folded, word)
    }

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

    /// The sections that have any of the words typed. A word counts for more the rarer it is, and twice in a heading. The
    /// reference counts for less than the pages by task, and the licences for least. Of equals, the one comes first that
    /// uses the words most for its length.
    pub fn search(typed: &str) -> Vec<Self> {
        let sections = || {
            let pages = PAGES.iter().enumerate();
            pages.flat_map(|(page, it)| (0..).zip(&it.sections).map(move |(section, it)| (Self { page, section }, it)))
        };
        let typed = fold(typed);
        let weigh = |word| {
            let having = sections().filter(|(_, it)| it.uses(word) > 0).count();
            (word, (sections().count() as f32 / having.max(1) as f32).ln())
        };
        let sought: Vec<_> = words(&typed).filter(|word| !ASKING.contains(word)).map(singular).map(weigh).collect();
        let rank = |(spot, section): (Self, &Section)| {
            let (page, heading) = (&PAGES[spot.page], fold(&section.heading));
            let share = if page.path == LICENCES {
                0.2
            } else if page.is_reference() {
                0.6
            } else {
                1.0
            };
            let times = |word| usize::from(section.uses(word) > 0) + uses(&heading, word).min(1);
            let score: f32 = sought.iter().map(|(word, weight)| times(word) as f32 * weight * share).sum();
            let uses: usize = sought.iter().map(|(word, _)| section.uses(word)).sum();
            Some((score, section.folded.len().checked_div(uses)?, spot))
        };
        let mut found: Vec<_> = sections().filter_map(rank).collect();
        found.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        found.into_iter().map(|(.., spot)| spot).collect()
    }
}

/// How many words of a text start with one.
fn uses(folded: &str, word: &str) -> usize {
    folded.match_indices(word).filter(|(at, _)| !folded[..*at].ends_with(char::is_alphanumeric)).count()
}
