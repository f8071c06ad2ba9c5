//! The search for a place, a size and a gentle curve at which a spaced-out name lies wholly within some country.

use unicode_segmentation::UnicodeSegmentation;

use super::Ruler;
use crate::atlas::{Bounds, Curve, Ink, Label, Lettering};
use crate::geography::{Point, distance};

/// Directions in radians, each with its cost. All costs are on one scale, on which a size smaller is [`SMALLER`].
const ANGLES: [(f32, f32); 11] = [
    (0.0, 0.0),
    (-0.17, 0.1),
    (0.17, 0.12),
    (-0.38, 0.4),
    (0.38, 0.42),
    (-0.65, 0.9),
    (0.65, 0.92),
    (-0.95, 1.5),
    (0.95, 1.52),
    (-1.3, 2.1),
    (1.3, 2.12),
];
/// How far a name turns from end to end, with the cost.
const BENDS: [(f32, f32); 3] = [(0.3, 0.0), (-0.3, 0.06), (0.0, 0.3)];
const SMALLER: f32 = 0.42;
/// The search passes over places that could be better by no more than this.
const GOOD_ENOUGH: f32 = 0.1;

/// One way to set a name. Lengths are in ems.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Title {
    rows: Vec<Row>,
    ink: Ink,
    cost: f32,
    may_bend: bool,
}

#[derive(Clone, Debug, PartialEq)]
struct Row {
    text: String,
    lettering: Lettering,
    size: f32,
    length: f32,
    /// Of its middle, below the middle of the whole title.
    drop: f32,
}

impl Title {
    /// Spaced widely or closely, on one line or two, and with or without a note under it.
    pub fn ways(name: &str, note: Option<&str>, lettering: Lettering, ink: Ink, ruler: Ruler) -> Vec<Self> {
        // Letters that join, as in Arabic and the scripts of India, cannot be moved apart.
        let may_bend =
            name.chars().all(|it| !('\u{590}'..'\u{1e00}').contains(&it) && !('\u{fb1d}'..'\u{ff00}').contains(&it));
        let halves = name.match_indices(' ').map(|(at, _)| at).min_by_key(|at| at.abs_diff(name.len() / 2));
        let halves = halves.filter(|at| *at > 3).map(|at| (vec![&name[..at], &name[at + 1..]], 0.45));
        let mut ways = Vec::new();
        for (lines, divided) in [(vec![name], 0.0)].into_iter().chain(halves) {
            let wide = if lettering == Lettering::SmallCaps { 0.3 } else { 0.14 };
            for (spacing, crowded) in [(wide, 0.0), (0.05, 0.6)].into_iter().take(if may_bend { 2 } else { 1 }) {
                let mut row = |text: &str, lettering, size: f32, spacing: f32| {
                    let gaps = if may_bend { text.graphemes(true).count().saturating_sub(1) as f32 } else { 0.0 };
                    let length = size * (ruler(text, lettering) + spacing * gaps);
                    Row { text: text.into(), lettering, size, length, drop: 0.0 }
                };
                let rows: Vec<_> = lines.iter().map(|text| row(text, lettering, 1.0, spacing)).collect();
                let cost = divided + crowded;
                if let Some(note) = note {
                    let rows = [&rows[..], &[row(note, Lettering::Italic, 0.62, 0.0)]].concat();
                    ways.push(Self::stacked(rows, ink, cost, may_bend && note.is_ascii()));
                }
                ways.push(Self::stacked(rows, ink, cost + if note.is_some() { 1.6 } else { 0.0 }, may_bend));
            }
        }
        ways
    }

    fn stacked(mut rows: Vec<Row>, ink: Ink, cost: f32, may_bend: bool) -> Self {
        let mut top = -rows.iter().map(|row| row.size).sum::<f32>() / 2.0;
        for row in &mut rows {
            row.drop = top + row.size / 2.0;
            top += row.size;
        }
        Self { rows, ink, cost, may_bend }
    }

    fn length(&self) -> f32 {
        self.rows.iter().map(|row| row.length).fold(0.0, f32::max)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Placing {
    /// Its place among the ways to set the name.
    title: usize,
    size: f32,
    pub curve: Curve,
}

impl Placing {
    pub fn labels(self, titles: &[Title]) -> impl Iterator<Item = Label> {
        let Title { rows, ink, .. } = &titles[self.title];
        rows.iter().map(move |row| {
            let middle = self.curve.at(0.0, (row.drop + 0.27 * row.size) * self.size);
            let baseline = Curve { middle, length: row.length * self.size, ..self.curve };
            Label { text: row.text.clone(), lettering: row.lettering, size: row.size * self.size, ink: *ink, baseline }
        })
    }

    /// Small squares that between them cover the letters.
    pub fn boxes(self, titles: &[Title]) -> impl Iterator<Item = Bounds> {
        titles[self.title].rows.iter().flat_map(move |row| {
            let side = row.size * self.size;
            let count = (row.length / row.size).ceil().max(2.0);
            (0..count as u16).map(move |number| {
                let along = (f32::from(number) / (count - 1.0) - 0.5) * (row.length * self.size - 0.8 * side);
                Bounds::about(self.curve.at(along, row.drop * self.size), [side; 2])
            })
        })
    }

    /// Whether the top, middle and foot of every line are within the country, at so many steps inwards from its ends.
    fn lies_within(self, title: &Title, is_within: &dyn Fn(Point) -> bool, most_steps: usize) -> bool {
        title.rows.iter().all(|row| {
            let reach = (row.length / 2.0 + 0.35) * self.size;
            let steps = row.length.ceil();
            (0..=steps as u16).rev().take(most_steps).all(|step| {
                let along = reach * f32::from(step) / steps;
                let spots = [(1.0, -0.58), (-1.0, 0.52), (1.0, 0.52), (-1.0, -0.58), (1.0, 0.0), (-1.0, 0.0)];
                spots
                    .iter()
                    .all(|(way, down)| is_within(self.curve.at(way * along, (row.drop + down * row.size) * self.size)))
            })
        })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    pub titles: &'a [Title],
    /// The best first.
    pub sizes: &'a [f32],
    pub centres: &'a [Point],
    /// Where the name would best be, and how far from there it costs 1 to be.
    pub aim: Point,
    pub reach: f32,
    /// The width and height of all that there is to lie within.
    pub room: [f32; 2],
}

impl Search<'_> {
    /// `toll` is the cost of covering a part of the output, or None where the name must not go.
    pub fn best(self, is_within: &dyn Fn(Point) -> bool, toll: &dyn Fn(Bounds) -> Option<f32>) -> Option<Placing> {
        let mut centres: Vec<_> = self.centres.iter().map(|at| (*at, distance(*at, self.aim) / self.reach)).collect();
        centres.sort_by(|a, b| a.1.total_cmp(&b.1));
        let mut best = None;
        let mut least = f32::MAX;
        for (&size, smaller) in self.sizes.iter().zip(0_u8..) {
            for (number, title) in self.titles.iter().enumerate() {
                let length = title.length() * size;
                let cost = title.cost + f32::from(smaller) * SMALLER;
                let has_room = |(angle, _): &(f32, f32)| {
                    length * angle.cos() < self.room[0] && length * angle.sin().abs() < self.room[1]
                };
                let angles: Vec<_> = ANGLES.into_iter().filter(has_room).collect();
                for &(middle, astray) in &centres {
                    for &(angle, tilted) in &angles {
                        let cost = cost + astray + tilted;
                        let level = Curve { middle, length, angle, turn: 0.0 };
                        if cost >= least {
                            break;
                        }
                        let straight = Placing { title: number, size, curve: level };
                        if let Some((placing, further)) = self.bent(straight, least - cost, is_within, toll) {
                            best = Some(placing);
                            least = cost + further - GOOD_ENOUGH;
                        }
                    }
                }
            }
        }
        best
    }

    /// The first bend that fits and costs less than `budget`, with its cost. The quick tests come first.
    fn bent(
        self,
        straight: Placing,
        budget: f32,
        is_within: &dyn Fn(Point) -> bool,
        toll: &dyn Fn(Bounds) -> Option<f32>,
    ) -> Option<(Placing, f32)> {
        let title = &self.titles[straight.title];
        let level = straight.curve;
        // However it bends, it passes close by these points.
        if ![0.45, -0.45].iter().all(|share| is_within(level.at(share * level.length, 0.0))) {
            return None;
        }
        let mut bends = BENDS.into_iter().filter(|(bend, cost)| *cost < budget && (title.may_bend || *bend == 0.0));
        bends.find_map(|(bend, cost)| {
            let placing = Placing { curve: Curve { turn: bend / level.length, ..level }, ..straight };
            let mut boxes = placing.lies_within(title, is_within, 1).then(|| placing.boxes(self.titles))?;
            let cost = boxes.try_fold(cost, |cost, bounds| Some(cost + toll(bounds)?).filter(|cost| *cost < budget))?;
            placing.lies_within(title, is_within, usize::MAX).then_some((placing, cost))
        })
    }
}
