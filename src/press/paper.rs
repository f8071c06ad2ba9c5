//! Paper sizes, and where the type stands on each.

use crate::words::words;

words! {
    #[derive(Default)]
    pub enum Paper {
        #[default]
        A4 = "a4", "A4";
        Letter = "letter", "Letter";
        A5 = "a5", "A5";
    }
}

/// In points, from the top left corner.
#[derive(Clone, Copy, Debug)]
pub(super) struct Geometry {
    pub size: (f32, f32),
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
    /// The size of the body type.
    pub em: f32,
}

impl Geometry {
    /// For a map that stands alone. The page is cut down to it afterwards.
    pub const MAP: Self = Self { size: (812.0, 1000.0), left: 26.0, top: 18.0, width: 760.0, height: 900.0, em: 13.0 };
}

impl Paper {
    fn size(self) -> (f32, f32) {
        match self {
            Self::A4 => (595.28, 841.89),
            Self::Letter => (612.0, 792.0),
            Self::A5 => (419.53, 595.28),
        }
    }

    /// About 75 letters to the line on every paper.
    pub(super) fn book(self) -> Geometry {
        match self {
            Self::A4 => self.geometry(12.5, 405.0, 88.0, 100.0),
            Self::Letter => self.geometry(12.5, 408.0, 82.0, 92.0),
            Self::A5 => self.geometry(10.6, 334.0, 58.0, 62.0),
        }
    }

    /// Handouts are mostly tables and short lines, so they use more of the sheet.
    pub(super) fn handout(self) -> Geometry {
        match self {
            Self::A4 | Self::Letter => self.geometry(11.5, 456.0, 64.0, 68.0),
            Self::A5 => self.geometry(9.8, 348.0, 48.0, 52.0),
        }
    }

    /// Turned on its side, with narrow margins, for maps.
    pub(super) fn landscape(self) -> Geometry {
        let Geometry { size: (down, across), em, .. } = self.handout();
        let (left, top) = (4.0 * em, 4.4 * em);
        Geometry { size: (across, down), left, top, width: across - 2.0 * left, height: down - top - 3.6 * em, em }
    }

    fn geometry(self, em: f32, width: f32, top: f32, foot: f32) -> Geometry {
        let size = self.size();
        Geometry { size, left: (size.0 - width) / 2.0, top, width, height: size.1 - top - foot, em }
    }
}
