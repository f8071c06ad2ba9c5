//! Coats of arms, as polygons that the window and the press both draw.

use serde::{Deserialize, Serialize};

use super::text;
use crate::chance::{Chance, Seeded, pick};
use crate::picture::Image;
use crate::words::{Words, words};

/// Red, green and blue.
pub type Rgb = [u8; 3];
/// In a unit box, from the top left. Draw the box [`Arms::WIDTH`] as wide as it is high.
pub type Point = [f32; 2];

words! {
    pub enum Tincture {
        Or = "or", "Gold";
        Argent = "argent", "Silver";
        Gules = "gules", "Red";
        Azure = "azure", "Blue";
        Vert = "vert", "Green";
        Purpure = "purpure", "Purple";
        Sable = "sable", "Black";
        Tenne = "tenne", "Tawny";
    }
}

impl Tincture {
    pub fn rgb(self) -> Rgb {
        match self {
            Self::Or => [0xe3, 0xb7, 0x3b],
            Self::Argent => [0xf4, 0xf1, 0xe8],
            Self::Gules => [0xa3, 0x2e, 0x28],
            Self::Azure => [0x27, 0x58, 0x90],
            Self::Vert => [0x2d, 0x6a, 0x45],
            Self::Purpure => [0x63, 0x3c, 0x7d],
            Self::Sable => [0x2b, 0x26, 0x22],
            Self::Tenne => [0xb0, 0x5c, 0x22],
        }
    }
}

words! {
    pub enum Division {
        Fess = "fess", "Fess";
        Pale = "pale", "Pale";
        Bend = "bend", "Bend";
        Chevron = "chevron", "Chevron";
        Cross = "cross", "Cross";
        Saltire = "saltire", "Saltire";
        Chief = "chief", "Chief";
        Pile = "pile", "Pile";
        PerPale = "per-pale", "Per pale";
        Quarterly = "quarterly", "Quarterly";
        Barry = "barry", "Barry";
        Lozenge = "lozenge", "Lozenge";
        Roundels = "roundels", "Roundels";
        Star = "star", "Star";
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Arms {
    pub division: Division,
    pub field: Tincture,
    pub charge: Tincture,
    /// A colour of the GM's own, as from a map, in place of the field's tincture.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub colour: Option<Rgb>,
    /// The society's picture, which is shown in place of the drawing. It is a fact of its own, and an edition puts it here.
    #[serde(skip)]
    pub emblem: Option<Image>,
}

/// A filled polygon.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub points: Vec<Point>,
    pub fill: Rgb,
}

impl Arms {
    pub const WIDTH: f32 = 0.84;

    /// From the name alone, so that arms betray no secret society. Metal lies on colour or the reverse,
    /// which keeps them legible in black and white.
    pub fn for_name(name: &str) -> Self {
        let mut chance = Seeded::of_text(&text::fold(name));
        let (metals, colours) = Tincture::ALL.split_at(2);
        let division = *pick(&mut chance, Division::ALL).unwrap_or(&Division::Fess);
        let metal = *pick(&mut chance, metals).unwrap_or(&Tincture::Or);
        let colour = *pick(&mut chance, colours).unwrap_or(&Tincture::Gules);
        let (field, charge) = if chance.happens(1, 4) { (metal, colour) } else { (colour, metal) };
        Self { division, field, charge, colour: None, emblem: None }
    }

    pub fn field_rgb(&self) -> Rgb {
        self.colour.unwrap_or(self.field.rgb())
    }

    /// The shield's edge, clockwise.
    pub fn outline() -> Vec<Point> {
        let flank = |step: i32| {
            let t = step as f32 / 10.0;
            [0.5 * (1.0 - t * t), 0.45 + 0.78 * t - 0.23 * t * t]
        };
        let right = (0..=10).map(flank).map(|[x, y]| [0.5 + x, y]);
        let left = (0..10).rev().map(flank).map(|[x, y]| [0.5 - x, y]);
        [[0.0, 0.0], [1.0, 0.0]].into_iter().chain(right).chain(left).collect()
    }

    /// Back to front, each within the outline, which the caller strokes last.
    pub fn shapes(&self) -> Vec<Shape> {
        let outline = Self::outline();
        let charges = self.division.polygons().into_iter();
        let charges = charges.map(|points| Shape { points: clip(points, &outline), fill: self.charge.rgb() });
        [Shape { points: outline.clone(), fill: self.field_rgb() }].into_iter().chain(charges).collect()
    }
}

impl Division {
    fn polygons(self) -> Vec<Vec<Point>> {
        let block = |x0, y0, x1, y1| vec![[x0, y0], [x1, y0], [x1, y1], [x0, y1]];
        let bend = vec![[0.0, -0.14], [1.0, 0.76], [1.0, 1.04], [0.0, 0.14]];
        // A ring of corners about a centre, from the top, at each radius in turn.
        let ring = |[x, y]: Point, corners: usize, radii: &[f32]| -> Vec<Point> {
            let corner = |(i, radius): (usize, &f32)| {
                let (sin, cos) = (i as f32 * std::f32::consts::TAU / corners as f32).sin_cos();
                [x + radius * sin, y - radius * cos * Arms::WIDTH]
            };
            (0..corners).zip(radii.iter().cycle()).map(corner).collect()
        };
        match self {
            Self::Fess => vec![block(0.0, 0.3, 1.0, 0.57)],
            Self::Pale => vec![block(0.34, 0.0, 0.66, 1.0)],
            Self::Bend => vec![bend],
            Self::Chevron => vec![vec![[0.0, 0.62], [0.5, 0.2], [1.0, 0.62], [1.0, 0.88], [0.5, 0.46], [0.0, 0.88]]],
            Self::Cross => vec![block(0.39, 0.0, 0.61, 1.0), block(0.0, 0.3, 1.0, 0.49)],
            Self::Saltire => vec![bend.iter().map(|[x, y]| [1.0 - x, *y]).collect(), bend],
            Self::Chief => vec![block(0.0, 0.0, 1.0, 0.32)],
            Self::Pile => vec![vec![[0.18, 0.0], [0.82, 0.0], [0.5, 0.82]]],
            Self::PerPale => vec![block(0.5, 0.0, 1.0, 1.0)],
            Self::Quarterly => vec![block(0.5, 0.0, 1.0, 0.45), block(0.0, 0.45, 0.5, 1.0)],
            Self::Barry => [0.15, 0.45, 0.75].map(|y| block(0.0, y, 1.0, y + 0.14)).into(),
            Self::Lozenge => vec![ring([0.5, 0.45], 4, &[0.4, 0.3])],
            Self::Roundels => [[0.28, 0.24], [0.72, 0.24], [0.5, 0.62]].map(|at| ring(at, 20, &[0.15])).into(),
            Self::Star => vec![ring([0.5, 0.45], 10, &[0.38, 0.16])],
        }
    }
}

/// Sutherland–Hodgman: the part of a polygon inside a convex, clockwise one.
fn clip(mut points: Vec<Point>, window: &[Point]) -> Vec<Point> {
    let edges = |ring: &[Point]| ring.iter().copied().zip(ring.iter().copied().cycle().skip(1)).collect::<Vec<_>>();
    for (a, b) in edges(window) {
        let depth = |p: Point| (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0]);
        for (p, q) in edges(&std::mem::take(&mut points)) {
            if depth(p) >= 0.0 {
                points.push(p);
            }
            if (depth(p) >= 0.0) != (depth(q) >= 0.0) {
                let t = depth(p) / (depth(p) - depth(q));
                points.push([p[0] + t * (q[0] - p[0]), p[1] + t * (q[1] - p[1])]);
            }
        }
    }
    points
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_division_stays_on_the_shield() {
        for &division in Division::ALL {
            for shape in (Arms { division, ..Arms::for_name("Varn") }).shapes() {
                assert!(shape.points.len() >= 3, "{division}");
                assert!(shape.points.iter().flatten().all(|c| (-0.001..=1.001).contains(c)), "{division}");
            }
        }
    }
}
