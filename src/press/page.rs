//! Finished pages as lists of things to draw, for the PDF and the window alike.
//!
//! Lengths are in points, from the top left corner.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::sketch::{Backdrop, Sketch};
use super::text::{Face, Lexicon, Word, WordId};
use crate::picture::Image;
use crate::world::{Arms, Round};

pub struct Pages {
    pub(super) title: String,
    pub(super) copy: String,
    pub(super) size: (f32, f32),
    pub(super) pages: Vec<Page>,
    pub(super) bookmarks: Vec<Bookmark>,
    /// The first page of each round's chapter.
    pub(super) rounds: BTreeMap<Round, usize>,
    pub(super) words: Lexicon,
    pub(super) faces: Vec<Face>,
    /// What lies under every map.
    pub(super) backdrop: Option<Backdrop>,
    pub(super) missing: BTreeSet<char>,
}

impl Pages {
    pub fn count(&self) -> usize {
        self.pages.len()
    }

    /// Where a round's chapter starts, from 0.
    #[cfg(any(feature = "gui", test))]
    pub fn page_of(&self, round: Round) -> Option<usize> {
        self.rounds.get(&round).copied()
    }

    /// Names the characters that no font has.
    pub fn warning(&self) -> Option<String> {
        let named: Vec<_> = self.missing.iter().map(|&c| format!("{c} (U+{:04X})", u32::from(c))).collect();
        (!named.is_empty()).then(|| {
            format!(
                "No font on this computer can print {}, so a box stands in for each. Install a font that has them, \
                 such as one of the Noto family, or change the text.",
                named.join(", ")
            )
        })
    }

    pub(super) fn word(&self, id: WordId) -> &Word {
        &self.words[id]
    }
}

impl std::fmt::Debug for Pages {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} pages of {:?}, with {} chapters of rounds", self.count(), self.title, self.rounds.len())
    }
}

#[derive(Debug, Default)]
pub(super) struct Page {
    pub items: Vec<Item>,
    pub links: Vec<(Rect, Place)>,
    /// Links to web pages.
    pub addresses: Vec<(Rect, Arc<str>)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Place {
    /// From 0.
    pub page: usize,
    pub y: f32,
}

impl Place {
    pub fn top_of(page: usize) -> Self {
        Self { page, y: 0.0 }
    }
}

#[derive(Debug)]
pub(super) struct Bookmark {
    pub title: String,
    pub place: Place,
    pub children: Vec<Bookmark>,
}

#[derive(Clone, Debug)]
pub(super) enum Item {
    Text(Run),
    Path(Path),
    Arms(Arms, Rect),
    Image(Image, Rect),
    /// With its top left corner.
    Sketch(Arc<Sketch>, Point),
}

impl Item {
    pub fn shift(&mut self, dx: f32, dy: f32) {
        match self {
            Self::Text(run) => (run.x, run.y) = (run.x + dx, run.y + dy),
            Self::Path(path) => path.points.iter_mut().for_each(|point| *point = (point.0 + dx, point.1 + dy)),
            Self::Arms(_, area) | Self::Image(_, area) => area.shift(dx, dy),
            Self::Sketch(_, at) => *at = (at.0 + dx, at.1 + dy),
        }
    }

    pub fn line(points: Vec<Point>, pen: Pen) -> Self {
        Self::Path(Path { points, paint: Paint::Line(pen) })
    }

    pub fn rule(left: f32, width: f32, y: f32, pen: Pen) -> Self {
        Self::line(vec![(left, y), (left + width, y)], pen)
    }

    pub fn fill(points: Vec<Point>, colour: Colour) -> Self {
        Self::Path(Path { points, paint: Paint::Fill(colour) })
    }
}

/// Words on one baseline, from left to right, each at its distance from `x`.
#[derive(Clone, Debug)]
pub(super) struct Run {
    pub x: f32,
    pub y: f32,
    pub size: f32,
    pub colour: Colour,
    pub words: Vec<(f32, WordId)>,
}

pub(super) type Point = (f32, f32);

#[derive(Clone, Debug)]
pub(super) struct Path {
    pub points: Vec<Point>,
    pub paint: Paint,
}

impl Path {
    pub fn of_arms(arms: &Arms, area: Rect) -> Vec<Self> {
        let place = |points: &[[f32; 2]]| -> Vec<Point> {
            points.iter().map(|[x, y]| (area.x + x * area.width, area.y + y * area.height)).collect()
        };
        let shapes = arms.shapes().into_iter().filter(|shape| !shape.points.is_empty());
        let fills = shapes.map(|shape| Self { points: place(&shape.points), paint: Paint::Fill(Colour(shape.fill)) });
        // Going over the first side again joins the line at the first corner.
        let mut points = place(&Arms::outline());
        points.extend_from_within(..2);
        fills.chain([Self { points, paint: Paint::Line(Pen::solid(Colour::INK, 0.028 * area.height)) }]).collect()
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Paint {
    Fill(Colour),
    Line(Pen),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Pen {
    pub colour: Colour,
    pub width: f32,
    /// Lengths drawn and skipped in turn; none for a solid line.
    pub dashes: &'static [f32],
}

impl Pen {
    pub const fn solid(colour: Colour, width: f32) -> Self {
        Self { colour, width, dashes: &[] }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Colour(pub [u8; 3]);

impl Colour {
    pub const INK: Self = Self([0x1f, 0x1c, 0x1a]);
    pub const RED: Self = Self([0x8a, 0x2b, 0x25]);
    pub const VIOLET: Self = Self([0x52, 0x3c, 0x85]);
    pub const BLUE: Self = Self([0x27, 0x55, 0x8c]);
    pub const GREY: Self = Self([0x6b, 0x62, 0x58]);
    pub const FAINT: Self = Self([0xc9, 0xc2, 0xb6]);
    pub const CREAM: Self = Self([0xfa, 0xf6, 0xec]);
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    pub fn shift(&mut self, dx: f32, dy: f32) {
        (self.x, self.y) = (self.x + dx, self.y + dy);
    }

    pub fn corners(self) -> Vec<Point> {
        let (right, bottom) = (self.x + self.width, self.y + self.height);
        vec![(self.x, self.y), (right, self.y), (right, bottom), (self.x, bottom)]
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.x < other.x + other.width
            && other.x < self.x + self.width
            && self.y < other.y + other.height
            && other.y < self.y + self.height
    }
}
