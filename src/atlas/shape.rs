//! What a map is drawn with, whatever the output. Lengths are in output units, from the top left.

use super::Symbol;
use crate::geography::Point;
use crate::world::Rgb;

/// A ring is a line that ends where it starts.
pub type Line = Vec<Point>;

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// Whatever lies within an odd number of the rings.
    Fill {
        rings: Vec<Line>,
        ink: Ink,
    },
    Stroke(Stroke),
    /// A fill that lets the terrain show through, with strokes that stop at its edge.
    Wash {
        rings: Vec<Line>,
        ink: Ink,
        strokes: Vec<Stroke>,
    },
    Stamp {
        symbol: Symbol,
        at: Point,
        size: f32,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stroke {
    pub lines: Vec<Line>,
    pub ink: Ink,
    pub width: f32,
    /// The lengths drawn and skipped in turn.
    pub dashes: Option<[f32; 2]>,
}

impl Stroke {
    pub fn new(lines: Vec<Line>, ink: Ink, width: f32) -> Self {
        Self { lines, ink, width, dashes: None }
    }

    pub fn dashed(self, drawn: f32, skipped: f32) -> Self {
        Self { dashes: Some([drawn, skipped]), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ink {
    pub rgb: Rgb,
    /// In hundredths.
    pub opacity: u8,
}

impl Ink {
    pub const PAPER: Self = Self::solid([0xfc, 0xf8, 0xec]);
    pub const BLACK: Self = Self::solid([0x2b, 0x24, 0x1d]);
    pub const BROWN: Self = Self::solid([0x66, 0x55, 0x40]);
    pub const WATER: Self = Self::solid([0x3f, 0x73, 0x94]);
    pub const RED: Self = Self::solid([0x9c, 0x2b, 0x22]);
    /// For what not everybody knows.
    pub const VIOLET: Self = Self::solid([0x5b, 0x3f, 0xa0]);

    pub const fn solid(rgb: Rgb) -> Self {
        Self { rgb, opacity: 100 }
    }

    pub const fn thinned(self, opacity: u8) -> Self {
        Self { opacity, ..self }
    }

    /// With a share of another colour stirred in.
    pub fn mixed(self, other: Self, share: f32) -> Self {
        let part = |at: usize| (f32::from(self.rgb[at]) * (1.0 - share) + f32::from(other.rgb[at]) * share) as u8;
        Self { rgb: [0, 1, 2].map(part), ..self }
    }

    pub fn alpha(self) -> f32 {
        f32::from(self.opacity) / 100.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lettering {
    Upright,
    Italic,
    Bold,
    SmallCaps,
}

/// One line of text. Its letters are spread evenly to fill its baseline.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub text: String,
    pub lettering: Lettering,
    pub size: f32,
    pub ink: Ink,
    pub baseline: Curve,
}

impl Label {
    /// Drawn around the letters, so that they can be read over mountains.
    pub const HALO: Ink = Ink::PAPER.thinned(76);

    /// The width of the halo's pen, half of which the letters cover.
    pub fn halo_width(&self) -> f32 {
        0.7 * self.size.sqrt().min(0.36 * self.size)
    }
}

/// A stretch of a circle, or of a straight line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Curve {
    pub middle: Point,
    pub length: f32,
    /// Its direction at the middle, clockwise from rightwards, in radians.
    pub angle: f32,
    /// How far it turns in each unit of length. An arch is positive.
    pub turn: f32,
}

impl Curve {
    pub fn level(middle: Point, length: f32) -> Self {
        Self { middle, length, angle: 0.0, turn: 0.0 }
    }

    pub fn angle_at(self, along: f32) -> f32 {
        self.angle + self.turn * along
    }

    /// The point that is some way along from the middle, and some way below the curve.
    pub fn at(self, along: f32, below: f32) -> Point {
        // The curves are gentle enough to be taken for parabolas.
        let turned = self.turn * along;
        let x = along * (1.0 - turned * turned / 6.0) - below * turned;
        let y = along * turned / 2.0 + below;
        let (sin, cos) = self.angle.sin_cos();
        [self.middle[0] + x * cos - y * sin, self.middle[1] + x * sin + y * cos]
    }
}
