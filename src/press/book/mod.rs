//! A document's parts set one after another, each on a new page or under the last, with its contents and index.

mod binding;
mod sharing;

use sharing::Piece;

use super::compose::{Allowance, Compositor, Plates};
use super::galley::{Mark, Row};
use super::page::{Pages, Rect};
use super::paper::{Geometry, Paper};
use super::register::{self, Listing, Register};
use super::text::{Fonts, Shaper};
use crate::chronicle::document::{Chapter, Document, Part};
use crate::progress::{Cancelled, Progress};
use crate::world::Round;

/// The sizes at which a one-page sheet is tried, as shares of the usual.
const SHEET_SCALES: [f32; 6] = [1.0, 0.94, 0.88, 0.82, 0.76, 0.7];

/// The contents are set smaller while they spill less than a share of a page onto their last.
const CONTENTS_SCALES: [f32; 4] = [1.0, 0.96, 0.92, 0.88];
const SPILL: f32 = 0.1;

/// A part of a book begins on the last page of the part before while less than a share of that is full. The shares are
/// for a quiet chapter, for any other, and for all else, which does so only to save a nearly empty page.
const QUIET_FOLLOWS: f32 = 0.9;
const CHAPTER_FOLLOWS: f32 = 0.6;
const REST_FOLLOWS: f32 = 0.4;
/// The opening of an age is too short to have a page to itself, even before a chapter with a plate.
const PLATE_FOLLOWS_AGE: f32 = 0.7;

/// A part as a run of pages.
struct Section {
    kind: Kind,
    /// How far down the last page of the part before it begins, if it does. Its leaves are the pages after that.
    follows_at: Option<f32>,
    /// Those on the page that it shares.
    first_headings: Vec<(Rect, Mark)>,
    leaves: Vec<Row>,
}

impl Section {
    fn new(kind: Kind, leaves: Vec<Row>) -> Self {
        Self { kind, follows_at: None, first_headings: Vec::new(), leaves }
    }

    /// From the number of pages that the parts before it fill.
    fn first_page(&self, before: usize) -> usize {
        before.saturating_sub(usize::from(self.follows_at.is_some()))
    }
}

enum Kind {
    TitlePage,
    Contents(String),
    Age(String),
    Chapter { title: String, years: String, round: Option<Round>, in_age: bool },
    Index(String),
}

impl Kind {
    fn listing(&self, page: usize) -> Option<Listing<'_>> {
        let listing = |title| Listing { title, years: "", page, age: false, in_age: false };
        match self {
            Self::TitlePage => None,
            Self::Contents(title) | Self::Index(title) => Some(listing(title)),
            Self::Age(title) => Some(Listing { age: true, ..listing(title) }),
            Self::Chapter { title, years, in_age, .. } => Some(Listing { years, in_age: *in_age, ..listing(title) }),
        }
    }
}

struct Book<'a> {
    /// Without its parts, which are handed over piece by piece.
    document: &'a Document,
    geometry: Geometry,
    shaper: Shaper,
    plates: Plates,
    sections: Vec<Section>,
}

pub fn set(mut document: Document, paper: Paper, fonts: Fonts, progress: &Progress) -> Result<Pages, Cancelled> {
    let geometry = match document.title_page {
        _ if document.landscape => paper.landscape(),
        Some(_) => paper.book(),
        None => paper.handout(),
    };
    let parts = std::mem::take(&mut document.parts);
    let mut book = sharing::set_text(&document, parts, geometry, fonts, progress)?;
    if !book.names_anybody() {
        book.sections.retain(|section| !matches!(section.kind, Kind::Index(_)));
    }
    if book.sections.is_empty() {
        let empty = Chapter { title: document.title.clone(), ..Chapter::default() };
        book.add(Kind::TitlePage, |compositor| compositor.chapter_head(&empty, true));
    }
    // The length of the contents moves the pages that they and the index list, but does not depend on the numbers.
    book.set_contents();
    book.set_index();
    book.set_contents();
    Ok(book.bind())
}

pub fn set_map(document: &Document, fonts: Fonts) -> Pages {
    let mut book = Book::new(document, Geometry::MAP, Shaper::new(fonts));
    let mut plates = Plates::default();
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
    fn new(document: &'a Document, geometry: Geometry, shaper: Shaper) -> Self {
        Self { document, geometry, shaper, plates: Plates::default(), sections: Vec::new() }
    }

    fn compositor(&mut self) -> Compositor<'_> {
        Compositor::new(&mut self.shaper, self.geometry.width, self.geometry.em)
    }

    fn add(&mut self, kind: Kind, fill: impl FnOnce(&mut Compositor)) {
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
    fn add_following(&mut self, kind: Kind, share: f32, fill: impl FnOnce(&mut Compositor)) {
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

    /// The contents and the index are left blank, since they wait for page numbers.
    fn set_piece(&mut self, piece: &Piece) {
        let document = self.document;
        let height = self.geometry.height;
        match piece {
            Piece::TitlePage => self.add(Kind::TitlePage, |compositor| {
                document.title_page.iter().for_each(|page| compositor.title_page(document, page, height));
            }),
            Piece::Part(Part::Contents { title }) => {
                self.sections.push(Section::new(Kind::Contents(title.clone()), vec![]))
            }
            Piece::Part(Part::Index { title }) => {
                self.sections.push(Section::new(Kind::Index(title.clone()), vec![Row::default()]));
            }
            Piece::Part(Part::Chapter(chapter)) => self.chapter(chapter, false),
            Piece::Part(Part::Age { kicker, title, blocks, .. }) => {
                self.add_following(Kind::Age(title.clone()), REST_FOLLOWS, |compositor| {
                    compositor.age_head(kicker, title, height);
                    compositor.blocks(blocks);
                });
            }
            Piece::InAge(chapter) => self.chapter(chapter, true),
        }
    }

    fn names_anybody(&self) -> bool {
        let mut marks = self.sections.iter().flat_map(|section| &section.leaves).flat_map(|leaf| &leaf.marks);
        marks.any(|(_, mark)| matches!(mark, Mark::Mention(_) | Mark::Entry(_) | Mark::Article(_)))
    }

    fn chapter(&mut self, chapter: &Chapter, in_age: bool) {
        let sunk = self.document.title_page.is_some();
        let height = self.geometry.height;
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
        let (title, years) = (chapter.title.clone(), chapter.years.clone());
        self.add_following(Kind::Chapter { title, years, round: chapter.round, in_age }, share, |compositor| {
            fill(compositor, scale.unwrap_or(1.0))
        });
        self.plates = plates;
    }

    fn set_contents(&mut self) {
        let is_contents = |section: &Section| matches!(section.kind, Kind::Contents(_));
        let Some(at) = self.sections.iter().position(is_contents) else { return };
        let mut sections = std::mem::take(&mut self.sections);
        let mut listings = Vec::new();
        let mut page = 0;
        for section in &sections {
            listings.extend(section.kind.listing(section.first_page(page)).filter(|_| !is_contents(section)));
            page += section.leaves.len();
        }
        if let Kind::Contents(title) = &sections[at].kind {
            for scale in CONTENTS_SCALES {
                self.add(Kind::Contents(title.clone()), |compositor| {
                    compositor.body = compositor.body.scaled(scale);
                    register::contents(compositor, title, &listings);
                });
                let leaves = self.sections.last().map_or(&[][..], |it| &it.leaves);
                if !matches!(leaves, [_, .., last] if last.height < SPILL * self.geometry.height) {
                    break;
                }
            }
        }
        sections.splice(at..=at, self.sections.pop());
        self.sections = sections;
    }

    /// A short index goes under the matter before it, if that leaves room.
    fn set_index(&mut self) {
        let index = self.sections.iter().enumerate().find_map(|(at, section)| match &section.kind {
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
        let is_after_lists =
            matches!(self.sections[..at], [.., Section { kind: Kind::Chapter { round: None, .. }, .. }]);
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
}
