//! The small drawings that are stamped on a map. Each is about one unit wide, around the origin.

use std::f32::consts::{PI, TAU};

use super::{Ink, Line, Shape, Stroke};
use crate::edition::map::MarkKind;
use crate::geography::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Symbol {
    Peak(u8),
    Hill(u8),
    Town { is_secret: bool },
    Capital { is_secret: bool },
    Mark { kind: MarkKind, is_secret: bool },
    Compass,
}

const SLOPE: Ink = Ink::solid([0x66, 0x57, 0x45]);
const SUNLIT: Ink = Ink::solid([0xfb, 0xf6, 0xe8]);
const SHADE: Ink = Ink::solid([0xbe, 0xaf, 0x93]);

/// For each kind of peak: its skyline from left to right, the summit's place in that, and the ridge that runs down.
const PEAKS: [(&[Point], usize, &[Point]); Symbol::VARIANTS as usize] = [
    (
        &[
            [-0.5, 0.2],
            [-0.3, 0.02],
            [-0.19, -0.17],
            [-0.02, -0.44],
            [0.13, -0.2],
            [0.21, -0.14],
            [0.33, 0.06],
            [0.5, 0.2],
        ],
        3,
        &[[-0.05, -0.2], [0.04, -0.08], [-0.02, 0.07], [0.1, 0.24]],
    ),
    (
        &[
            [-0.52, 0.2],
            [-0.36, 0.0],
            [-0.25, -0.17],
            [-0.16, -0.1],
            [0.06, -0.46],
            [0.2, -0.16],
            [0.34, 0.04],
            [0.5, 0.19],
        ],
        4,
        &[[0.06, -0.24], [-0.02, -0.08], [0.08, 0.06], [0.06, 0.24]],
    ),
    (
        &[[-0.5, 0.19], [-0.29, -0.04], [-0.1, -0.42], [0.1, -0.12], [0.2, -0.21], [0.35, 0.04], [0.52, 0.2]],
        2,
        &[[-0.07, -0.2], [-0.13, -0.06], [-0.02, 0.09], [0.0, 0.24]],
    ),
    (
        &[[-0.5, 0.2], [-0.33, 0.06], [-0.14, -0.24], [-0.07, -0.27], [0.02, -0.38], [0.24, -0.04], [0.5, 0.2]],
        4,
        &[[0.0, -0.17], [0.08, -0.03], [0.03, 0.1], [0.14, 0.23]],
    ),
];

impl Symbol {
    /// Of peaks, and of hills.
    pub const VARIANTS: u8 = 4;
    /// No symbol reaches further than this from the origin, either way.
    pub const REACH: f32 = 0.62;

    /// As it would be for something that everybody knows.
    pub fn in_public(self) -> Self {
        match self {
            Self::Town { .. } => Self::Town { is_secret: false },
            Self::Capital { .. } => Self::Capital { is_secret: false },
            Self::Mark { kind, .. } => Self::Mark { kind, is_secret: false },
            Self::Peak(_) | Self::Hill(_) | Self::Compass => self,
        }
    }

    /// Fills and strokes, from back to front.
    pub fn shapes(self) -> Vec<Shape> {
        let ink = |is_secret, usual| if is_secret { Ink::VIOLET } else { usual };
        match self {
            Self::Peak(variant) => peak(variant),
            Self::Hill(variant) => hill(variant),
            Self::Town { is_secret } => vec![disc(0.5, ink(is_secret, Ink::BLACK)), disc(0.3, Ink::PAPER)],
            Self::Capital { is_secret } => vec![
                disc(0.5, ink(is_secret, Ink::BLACK)),
                disc(0.41, Ink::PAPER),
                fill(star(10, &[0.4, 0.17]), ink(is_secret, Ink::RED)),
            ],
            Self::Mark { kind, is_secret } => {
                let badge = [disc(0.56, Ink::PAPER), disc(0.5, ink(is_secret, Ink::BLACK)), disc(0.445, SUNLIT)];
                badge.into_iter().chain(emblem(kind, ink(is_secret, Ink::BLACK), ink(is_secret, Ink::RED))).collect()
            }
            Self::Compass => compass(),
        }
    }
}

fn peak(variant: u8) -> Vec<Shape> {
    let (skyline, summit, ridge) = PEAKS[usize::from(variant)];
    let foot = &ridge[ridge.len() - 1..];
    let shaded = skyline[summit..].iter().chain(ridge.iter().rev()).copied().collect();
    vec![
        fill([skyline, foot].concat(), SUNLIT),
        fill(shaded, SHADE),
        stroke([&skyline[summit..=summit], &ridge[..ridge.len() - 1]].concat(), SLOPE, 0.028),
        stroke(skyline.into(), SLOPE, 0.05),
    ]
}

fn hill(variant: u8) -> Vec<Shape> {
    let (height, lean) = [(0.3, 0.05), (0.24, -0.06), (0.27, -0.02), (0.21, 0.07)][usize::from(variant)];
    let point = |step: u8| {
        let along = f32::from(step) / 10.0;
        let rise = (along * PI).sin().powf(1.4).max(0.0);
        [along - 0.5 + lean * rise, 0.12 - height * rise]
    };
    let skyline: Line = (0..=10).map(point).collect();
    let shaded = [&skyline[5..], &[[0.2, 0.13], [0.16 + lean, 0.12 - 0.5 * height]]].concat();
    vec![fill(shaded, SHADE.mixed(SUNLIT, 0.35)), stroke(skyline, SLOPE.mixed(SHADE, 0.4), 0.055)]
}

fn emblem(kind: MarkKind, dark: Ink, bright: Ink) -> Vec<Shape> {
    match kind {
        MarkKind::War => {
            let sword = |way: f32| {
                let turned = |points: &[Point]| points.iter().map(|[x, y]| [x * way, *y]).collect();
                let blade = [[-0.15, 0.1], [0.19, -0.25], [0.29, -0.29], [0.25, -0.19], [-0.1, 0.15]];
                [
                    fill(turned(&blade), dark),
                    stroke(turned(&[[-0.23, 0.05], [-0.05, 0.23]]), bright, 0.06),
                    stroke(turned(&[[-0.14, 0.14], [-0.25, 0.25]]), bright, 0.07),
                ]
            };
            [sword(1.0), sword(-1.0)].concat()
        }
        MarkKind::Disaster => {
            vec![fill(
                vec![[0.14, -0.37], [-0.21, 0.06], [-0.03, 0.06], [-0.13, 0.38], [0.22, -0.09], [0.03, -0.09]],
                bright,
            )]
        }
        MarkKind::Founding => vec![
            fill(vec![[-0.14, -0.28], [0.29, -0.22], [0.15, -0.11], [0.3, 0.03], [-0.14, 0.04]], bright),
            stroke(vec![[-0.15, -0.29], [-0.15, 0.3]], dark, 0.06),
        ],
    }
}

fn compass() -> Vec<Shape> {
    let ink = Ink::WATER.mixed(Ink::BLACK, 0.45);
    let mut shapes = vec![stroke(star(48, &[0.33]), ink, 0.008), stroke(star(48, &[0.295]), ink, 0.016)];
    for (eighth, reach) in [(1, 0.36), (3, 0.36), (5, 0.36), (7, 0.36), (2, 0.5), (4, 0.5), (6, 0.5), (0, 0.6)] {
        let towards = |eighths: i8, reach: f32| radial(f32::from(eighths) * TAU / 8.0, reach);
        let [left, tip, right] = [towards(eighth - 1, 0.095), towards(eighth, reach), towards(eighth + 1, 0.095)];
        shapes.push(fill(vec![[0.0; 2], left, tip], Ink::PAPER));
        shapes.push(fill(vec![[0.0; 2], tip, right], if eighth == 0 { Ink::RED } else { ink }));
        shapes.push(stroke(vec![left, tip, right], ink, 0.01));
    }
    shapes
}

/// Clockwise from the top.
fn radial(angle: f32, reach: f32) -> Point {
    [reach * angle.sin(), -reach * angle.cos()]
}

/// A ring of corners, at each of the radii in turn.
fn star(corners: u8, radii: &[f32]) -> Line {
    let corner = |(number, radius): (u8, &f32)| radial(f32::from(number) * TAU / f32::from(corners), *radius);
    (0..=corners).zip(radii.iter().cycle()).map(corner).collect()
}

fn disc(radius: f32, ink: Ink) -> Shape {
    fill(star(28, &[radius]), ink)
}

fn fill(ring: Line, ink: Ink) -> Shape {
    Shape::Fill { rings: vec![ring], ink }
}

fn stroke(line: Line, ink: Ink, width: f32) -> Shape {
    Shape::Stroke(Stroke::new(vec![line], ink, width))
}
