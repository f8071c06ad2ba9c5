//! A document's parts set and gathered in order, with their running heads, folios, bookmarks and links.

use std::collections::{BTreeMap, BTreeSet};

use super::compose::{Allowance, Compositor, Plates};
use super::galley::{Mark, Row};
use super::page::{Bookmark, Colour, Page, Pages, Place, Rect};
use super::paper::{Geometry, Paper};
use super::register::{self, Listing, Register};
use super::text::{Flush, Fonts, Shaper};
use crate::chronicle::document::{Chapter, Document, Part, Span};
use crate::progress::{Cancelled, Progress};
use crate::world::Round;

/// The sizes at which a one-page sheet is tried, as shares of the usual.
const SHEET_SCALES: [f32; 6] = [1.0, 0.94, 0.88, 0.82, 0.76, 0.7];

/// A part of a book begins on the last page of the part before while less than a share of that is full. The shares are
/// for a quiet chapter, for any other, and for all else, which does so only to save a nearly empty page.
const QUIET_FOLLOWS: f32 = 0.9;
const CHAPTER_FOLLOWS: f32 = 0.6;
const REST_FOLLOWS: f32 = 0.4;
/// The opening of an age is too short to have a page to itself, even before a chapter with a plate.
const PLATE_FOLLOWS_AGE: f32 = 0.5;

/// A part as a run of pages.
struct Section<'a> {
    kind: Kind<'a>,
    /// How far down the last page of the part before it begins, if it does. Its leaves are the pages after that.
    follows_at: Option<f32>,
    /// Those on the page that it shares.
    first_headings: Vec<(Rect, Mark)>,
    leaves: Vec<Row>,
}

impl<'a> Section<'a> {
    fn new(kind: Kind<'a>, leaves: Vec<Row>) -> Self {
        Self { kind, follows_at: None, first_headings: Vec::new(), leaves }
    }

    /// From the number of pages that the parts before it fill.
    fn first_page(&self, before: usize) -> usize {
        before.saturating_sub(usize::from(self.follows_at.is_some()))
    }
}

#[derive(Clone, Copy)]
enum Kind<'a> {
    TitlePage,
    Contents(&'a str),
    Age(&'a str),
    Chapter { chapter: &'a Chapter, in_age: bool },
    Index(&'a str),
}

impl<'a> Kind<'a> {
    fn listing(self, page: usize) -> Option<Listing<'a>> {
        let listing = |title| Listing { title, years: "", page, age: false, in_age: false };
        match self {
            Self::TitlePage => None,
            Self::Contents(title) | Self::Index(title) => Some(listing(title)),
            Self::Age(title) => Some(Listing { age: true, ..listing(title) }),
            Self::Chapter { chapter, in_age } => {
                Some(Listing { years: &chapter.years, in_age, ..listing(&chapter.title) })
            }
        }
    }
}

struct Book<'a> {
    document: &'a Document,
    geometry: Geometry,
    shaper: Shaper,
    plates: Plates,
    sections: Vec<Section<'a>>,
}

pub fn set(document: &Document, paper: Paper, fonts: Fonts, progress: &Progress) -> Result<Pages, Cancelled> {
    let geometry = match document.title_page {
        _ if document.landscape => paper.landscape(),
        Some(_) => paper.book(),
        None => paper.handout(),
    };
    let mut book = Book::new(document, geometry, fonts);
    book.set_text(progress)?;
    book.set_contents();
    book.set_index();
    book.set_contents();
    Ok(book.bind())
}

pub fn set_map(document: &Document, fonts: Fonts) -> Pages {
    let (mut book, mut plates) = (Book::new(document, Geometry::MAP, fonts), Plates::default());
    let Geometry { height, top, .. } = book.geometry;
    book.add(Kind::TitlePage, |compositor| {
        if let Some(Part::Chapter(chapter @ Chapter { plate: Some(plate), .. })) = document.parts.first() {
            compositor.chapter_head(chapter, false);
            let room = Allowance {
                height: height - compositor.galley.height() - top,
                bleed: 0.0,
                zoom: f32::MAX,
                tallest: 0.75,
            };
            let plate = compositor.plate(plate, &mut plates, room);
            compositor.galley.push(plate);
        }
    });
    book.geometry.size.1 = (book.sections[0].leaves[0].height + 2.0 * top).ceil();
    Book { plates, ..book }.bind()
}

impl<'a> Book<'a> {
    fn new(document: &'a Document, geometry: Geometry, fonts: Fonts) -> Self {
        Self { document, geometry, shaper: Shaper::new(fonts), plates: Plates::default(), sections: Vec::new() }
    }

    fn compositor(&mut self) -> Compositor<'_> {
        Compositor::new(&mut self.shaper, self.geometry.width, self.geometry.em)
    }

    fn add(&mut self, kind: Kind<'a>, fill: impl FnOnce(&mut Compositor)) {
        let Geometry { height, em, .. } = self.geometry;
        let mut compositor = self.compositor();
        fill(&mut compositor);
        let mut leaves = compositor.galley.cut(|_| height, 1.4 * em);
        leaves.resize_with(leaves.len().max(1), Row::default);
        self.sections.push(Section::new(kind, leaves));
    }

    /// The page that the next part might begin on.
    fn open_leaf(&mut self) -> Option<&mut Row> {
        let last = self.sections.iter_mut().rfind(|it| !it.leaves.is_empty() || it.follows_at.is_none())?;
        let is_text = matches!(last.kind, Kind::Age(_) | Kind::Chapter { .. });
        last.leaves.last_mut().filter(|_| is_text && self.document.title_page.is_some())
    }

    /// As [`Self::add`], but on the last page if less than a share of that is full.
    fn add_following(&mut self, kind: Kind<'a>, share: f32, fill: impl FnOnce(&mut Compositor)) {
        let Geometry { height, em, .. } = self.geometry;
        let Some(used) = self.open_leaf().map(|leaf| leaf.height).filter(|used| *used < share * height) else {
            return self.add(kind, fill);
        };
        let start = used + 2.2 * em;
        self.add(kind, |compositor| {
            compositor.galley.push(Row::blank(start));
            fill(compositor);
        });
        let Some(mut section) = self.sections.pop() else { return };
        let mut first = section.leaves.remove(0);
        // It is no more than the blank if the head and the first lines found no room.
        if let Some(leaf) = self.open_leaf().filter(|_| first.height > start + em) {
            let headings = first.marks.extract_if(.., |(_, mark)| matches!(mark, Mark::Heading(_)));
            section.first_headings = headings.collect();
            leaf.overlay(first, 0.0, 0.0);
            section.follows_at = Some(start);
        }
        self.sections.push(section);
    }

    /// Everything but the contents and the index, which wait for page numbers.
    fn set_text(&mut self, progress: &Progress) -> Result<(), Cancelled> {
        let (document, height) = (self.document, self.geometry.height);
        let chapters = |part: &Part| if let Part::Age { chapters, .. } = part { chapters.len() } else { 0 };
        let total = 1 + document.parts.len() + document.parts.iter().map(chapters).sum::<usize>();
        if let Some(page) = &document.title_page {
            self.add(Kind::TitlePage, |compositor| compositor.title_page(document, page, height));
        }
        for part in &document.parts {
            progress.report(self.sections.len(), total)?;
            match part {
                Part::Contents { title } => self.sections.push(Section::new(Kind::Contents(title), vec![])),
                Part::Index { title } if self.names_anybody() => {
                    self.sections.push(Section::new(Kind::Index(title), vec![Row::default()]));
                }
                Part::Index { .. } => {}
                Part::Chapter(chapter) => self.chapter(chapter, false),
                Part::Age { kicker, title, blocks, chapters } => {
                    self.add_following(Kind::Age(title), REST_FOLLOWS, |compositor| {
                        compositor.age_head(kicker, title, height);
                        compositor.blocks(blocks);
                    });
                    for chapter in chapters {
                        progress.report(self.sections.len(), total)?;
                        self.chapter(chapter, true);
                    }
                }
            }
        }
        if self.sections.is_empty() {
            let empty = Chapter { title: document.title.clone(), ..Chapter::default() };
            self.add(Kind::TitlePage, |compositor| compositor.chapter_head(&empty, true));
        }
        Ok(())
    }

    fn names_anybody(&self) -> bool {
        let mut marks = self.sections.iter().flat_map(|section| &section.leaves).flat_map(|leaf| &leaf.marks);
        marks.any(|(_, mark)| matches!(mark, Mark::Mention(_) | Mark::Entry(_) | Mark::Article(_)))
    }

    fn chapter(&mut self, chapter: &'a Chapter, in_age: bool) {
        let (sunk, height) = (self.document.title_page.is_some(), self.geometry.height);
        let bleed = if sunk { 0.42 * self.geometry.left } else { 0.0 };
        let mut plates = std::mem::take(&mut self.plates);
        let mut fill = |compositor: &mut Compositor, scale| {
            compositor.body = compositor.body.scaled(scale);
            compositor.chapter_head(chapter, sunk);
            match &chapter.plate {
                Some(plate) => compositor.blocks_with_plate(chapter, plate, &mut plates, height, bleed),
                None => compositor.blocks(&chapter.blocks),
            }
        };
        let fits = |&scale: &f32| {
            let mut trial = self.compositor();
            fill(&mut trial, scale);
            match chapter.fitted_to {
                Some(pages @ 2..) => trial.galley.cut(|_| height, 0.0).len() <= pages,
                _ => trial.galley.height() <= height,
            }
        };
        let scale = if chapter.fitted_to.is_some() { SHEET_SCALES.into_iter().find(fits) } else { None };
        let share = match chapter.round {
            Some(_) if chapter.plate.is_none() && chapter.is_quiet => QUIET_FOLLOWS,
            Some(_) if chapter.plate.is_none() => CHAPTER_FOLLOWS,
            Some(_) if matches!(self.sections.last(), Some(Section { kind: Kind::Age(_), .. })) => PLATE_FOLLOWS_AGE,
            // Of the matter at the back, only a war bears arms.
            None if chapter.plate.is_none() && !chapter.arms.is_empty() => CHAPTER_FOLLOWS,
            _ => REST_FOLLOWS,
        };
        self.add_following(Kind::Chapter { chapter, in_age }, share, |compositor| {
            fill(compositor, scale.unwrap_or(1.0))
        });
        self.plates = plates;
    }

    /// Sets the contents twice: their own length moves the pages that they list, but does not depend on the numbers.
    fn set_contents(&mut self) {
        let is_contents = |section: &Section| matches!(section.kind, Kind::Contents(_));
        let Some(at) = self.sections.iter().position(is_contents) else { return };
        let Kind::Contents(title) = self.sections[at].kind else { return };
        for _ in 0..2 {
            let (mut listings, mut page) = (Vec::new(), 0);
            for section in &self.sections {
                listings.extend(section.kind.listing(section.first_page(page)).filter(|_| !is_contents(section)));
                page += section.leaves.len();
            }
            self.add(Kind::Contents(title), |compositor| register::contents(compositor, title, &listings));
            self.sections.swap_remove(at);
        }
    }

    /// A short index goes under the matter before it, if that leaves room.
    fn set_index(&mut self) {
        let index = self.sections.iter().enumerate().find_map(|(at, section)| match section.kind {
            Kind::Index(title) => Some((at, title)),
            _ => None,
        });
        let Some((at, title)) = index else { return };
        let mut register = Register::default();
        for (page, leaf) in self.sections[..at].iter().flat_map(|section| &section.leaves).enumerate() {
            leaf.marks.iter().for_each(|(area, mark)| register.note(mark, page, *area));
        }
        let mut leaves = register.index(&mut self.shaper, self.geometry, title);
        let Geometry { height, em, .. } = self.geometry;
        let is_after_lists = matches!(
            self.sections[..at],
            [.., Section { kind: Kind::Chapter { chapter: Chapter { round: None, .. }, .. }, .. }]
        );
        let last = self.sections[..at].iter_mut().rev().find_map(|section| section.leaves.last_mut());
        if let (true, Some(last), [index]) = (is_after_lists, last, &leaves[..])
            && last.height + 2.0 * em + index.height <= height
        {
            let start = last.height + 2.0 * em;
            last.overlay(leaves.remove(0), 0.0, start);
            self.sections[at].follows_at = Some(start);
        }
        self.sections[at].leaves = leaves;
    }

    fn bind(mut self) -> Pages {
        let Geometry { left, top, size, .. } = self.geometry;
        let (mut pages, mut bookmarks): (Vec<Page>, Vec<Bookmark>) = (Vec::new(), Vec::new());
        let (mut register, mut rounds) = (Register::default(), BTreeMap::<Round, usize>::new());
        for section in std::mem::take(&mut self.sections) {
            let first = section.first_page(pages.len());
            let Section { kind, follows_at, first_headings, leaves } = section;
            let (count, mut children) = (leaves.len(), Vec::new());
            for (area, mark) in first_headings {
                if let Mark::Heading(title) = mark {
                    children.push(Bookmark {
                        title,
                        place: Place { page: first, y: top + area.y },
                        children: Vec::new(),
                    });
                }
            }
            for leaf in leaves {
                let (number, mut sheet, mut links, mut addresses) =
                    (pages.len(), Row::default(), Vec::new(), Vec::new());
                sheet.overlay(leaf, left, top);
                for (area, mark) in std::mem::take(&mut sheet.marks) {
                    let place = Place { page: number, y: area.y };
                    match mark {
                        Mark::Heading(title) => children.push(Bookmark { title, place, children: Vec::new() }),
                        Mark::LinkTo(page) => links.push((area, Place::top_of(page))),
                        Mark::Address(address) => addresses.push((area, address)),
                        _ => register.note(&mark, number, area),
                    }
                }
                self.furnish(&mut sheet, kind, number, number - first, count);
                pages.push(Page { items: sheet.items, links, addresses });
            }
            if let Kind::Chapter { chapter: Chapter { round: Some(round), .. }, .. } = kind {
                rounds.entry(*round).or_insert(first);
            }
            if let Some(listing) = kind.listing(first) {
                let place = follows_at.map_or(Place::top_of(first), |y| Place { page: first, y: top + y });
                let bookmark = Bookmark { title: listing.in_full(), place, children };
                match bookmarks.last_mut() {
                    Some(age) if listing.in_age => age.children.push(bookmark),
                    _ => bookmarks.push(bookmark),
                }
            }
        }
        register.link(&mut pages);
        let Shaper { words, faces, .. } = self.shaper;
        let unprintable = words.iter().flat_map(|word| {
            word.glyphs
                .iter()
                .filter(|glyph| glyph.id == 0)
                .flat_map(|glyph| word.text[glyph.cluster.clone()].chars().next())
        });
        let missing: BTreeSet<_> = unprintable.collect();
        let (title, copy) = (self.document.title.clone(), self.document.copy.clone());
        Pages { title, copy, size, pages, bookmarks, rounds, words, faces, backdrop: self.plates.backdrop(), missing }
    }

    /// The running head and the folio. Every sheet of a handout says whose it is, and is numbered within its own part.
    fn furnish(&mut self, sheet: &mut Row, kind: Kind, page: usize, leaf: usize, leaves: usize) {
        let (document, Geometry { left, top, height, em, .. }) = (self.document, self.geometry);
        let book = document.title_page.is_some();
        if matches!(kind, Kind::TitlePage) {
            return;
        }
        let left_hand = book && page % 2 == 1;
        let mut compositor = self.compositor();
        let flush = if left_hand { Flush::Left } else { Flush::Right };
        if leaf > 0 || !book {
            let (words, ending) = match kind.listing(page) {
                Some(listing) if left_hand => (listing.title, listing.years),
                _ => (&*document.title, &*document.copy),
            };
            let head = running_head(&mut compositor, words, ending, flush);
            sheet.overlay(head, left, top - 2.6 * em);
        }
        if book || leaves > 1 {
            let folio = (if book { page } else { leaf } + 1).to_string();
            let folio = compositor.label(&folio, compositor.plain().flush(flush), compositor.measure);
            sheet.overlay(folio, left, top + height + 1.9 * em);
        }
    }
}

/// On one line. The words are shortened if they must be, before their ending is.
fn running_head(compositor: &mut Compositor, words: &str, ending: &str, flush: Flush) -> Row {
    let look = compositor.small_caps(Colour::GREY).scaled(0.88).flush(flush);
    let measure = compositor.measure;
    let mut shorten = |words: &str, room: f32| {
        let (mut kept, mut text) = (words.chars().count(), words.to_owned());
        while kept > 0 && compositor.width(&text, look) > room {
            kept = kept * 9 / 10;
            text = words.chars().take(kept).collect::<String>().trim_end().to_owned() + "…";
        }
        let width = compositor.width(&text, look);
        (text, width)
    };
    let (ending, width) = shorten(ending, measure.width / 2.0);
    let (words, _) = shorten(words, measure.width - width - 1.5 * look.size);
    let head = if ending.is_empty() { words } else { format!("{words} · {ending}") };
    Row::stack(compositor.rows(&[Span::plain(head)], look, measure))
}
