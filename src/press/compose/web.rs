//! The web of relations: societies in a ring, with lines between them. What would crowd it is listed underneath.

use std::collections::BTreeMap;
use std::f32::consts::{FRAC_PI_2, PI, TAU};

use super::Compositor;
use super::display::shield;
use crate::chronicle::document::{Bond, Span, Style, Tie, Web};
use crate::press::galley::Row;
use crate::press::page::{Colour, Item, Pen, Point, Rect};
use crate::press::text::{Flush, Measure};
use crate::world::Arms;

/// A larger ring has numbers in place of names.
const MOST_NAMED: usize = 20;
/// A larger ring has smaller names and curved lines.
const MOST_STRAIGHT: usize = 8;
/// With more lines than this, labels among them could be taken for another's.
const MOST_LABELLED: usize = 10;

fn pen(bond: Bond) -> Pen {
    match bond {
        Bond::War => Pen { colour: Colour::RED, width: 1.7, dashes: &[5.0, 2.4] },
        Bond::Hostile => Pen { colour: Colour::INK, width: 0.7, dashes: &[1.2, 2.0] },
        Bond::Friendly => Pen::solid(Colour::INK, 0.6),
        Bond::Allied => Pen::solid(Colour::INK, 1.8),
        Bond::Vassal => Pen::solid(Colour::BLUE, 1.0),
    }
}

#[derive(Default)]
struct Ring {
    row: Row,
    centre: Point,
    places: Vec<Point>,
    shield: f32,
    /// Where a label may not go.
    taken: Vec<Rect>,
    /// The societies shown by number.
    numbered: Vec<usize>,
}

impl Compositor<'_> {
    pub(super) fn web(&mut self, web: &Web) {
        let count = web.societies.len();
        if count == 0 {
            return;
        }
        let mut ring = self.ring(web);
        let drawable = |tie: &&Tie| tie.between.0 != tie.between.1 && tie.between.0.max(tie.between.1) < count;
        let ties: Vec<_> = web.ties.iter().filter(drawable).collect();
        let curves: Vec<_> = ties.iter().map(|tie| ring.line(tie)).collect();
        // The last stretch of each, which is the whole of a straight one.
        let lines: Vec<_> = curves.iter().map(|curve| (curve[curve.len() - 2], curve[curve.len() - 1])).collect();
        let crowded = count > MOST_STRAIGHT || ties.len() > MOST_LABELLED;
        let mut listed: BTreeMap<(Bond, &str), Vec<String>> = BTreeMap::new();
        for ((tie, curve), &(from, to)) in ties.iter().zip(curves).zip(&lines) {
            ring.row.items.push(Item::line(curve, pen(tie.bond)));
            if tie.bond == Bond::Vassal {
                ring.row.items.push(arrowhead(from, to));
            }
            if crowded || !self.label_tie(&mut ring, &tie.label, (from, to), &lines) {
                let sign = if tie.bond == Bond::Vassal { "→" } else { "–" };
                let pair = format!("{}\u{a0}{sign} {}", web.societies[tie.between.0].0, web.societies[tie.between.1].0);
                listed.entry((tie.bond, &tie.label)).or_default().push(pair);
            }
        }
        self.skip(0.6);
        self.galley.push(ring.row);
        self.skip(0.6);

        let look = self.plain().scaled(0.86);
        let key = ring.numbered.iter().map(|&index| format!("{}\u{a0}{}", index + 1, web.societies[index].0));
        self.paragraph(&[Span::plain(key.collect::<Vec<_>>().join("; "))], look.lining(), self.measure);
        self.skip(0.3);
        for ((bond, label), pairs) in listed {
            let label = if label.is_empty() { String::new() } else { format!("{label}: ") };
            let text = [Span::styled(label, Style::ITALIC), Span::plain(pairs.join("; "))];
            let mut rows = self.rows(&text, look, self.measure.inset(2.8 * look.size, 0.0));
            if let Some(first) = rows.first_mut() {
                first.items.push(Item::rule(self.measure.left, 2.0 * look.size, 0.55 * look.line_height(), pen(bond)));
            }
            self.galley.extend(rows, 2);
        }
        self.skip(0.8);
    }

    fn ring(&mut self, web: &Web) -> Ring {
        let count = web.societies.len();
        let em = self.body.size;
        let measure = self.measure;
        let look = self.plain().tight().flush(Flush::Centre).scaled(if count > MOST_STRAIGHT { 0.8 } else { 0.95 });
        let look = if count > MOST_NAMED { look.scaled(0.75).lining() } else { look };
        let (across, down) = match count {
            ..=2 => (0.3, 0.0),
            3..=4 => (0.4, 0.18),
            5..=MOST_STRAIGHT => (0.31, 0.24),
            _ if count <= MOST_NAMED => (0.3, 0.32),
            _ => (0.44, 0.44),
        };
        let radii = (across * measure.width, down * measure.width);
        let size = (2.2 * em).min(0.55 * TAU * radii.0 / count as f32);
        let centre = (measure.left + measure.width / 2.0, 0.0);
        let mut ring = Ring { centre, shield: size, ..Ring::default() };
        for (index, (name, arms)) in web.societies.iter().enumerate() {
            let (sin, cos) = (-FRAC_PI_2 - PI / count as f32 + TAU * index as f32 / count as f32).sin_cos();
            let x = centre.0 + radii.0 * cos;
            let y = radii.1 * sin;
            let half = size * Arms::WIDTH / 2.0;
            ring.places.push((x, y));
            ring.row.items.push(shield(arms, (x - half, y - size / 2.0), size));
            ring.taken.push(Rect { x: x - half, y: y - size / 2.0, width: 2.0 * half, height: size });

            // The name goes on the outer side: beside the shield on the ring's flanks, and otherwise over or under it.
            let beside = count > 4 && cos.abs() > if count > MOST_NAMED { 0.7 } else { 0.4 };
            let to_edge = measure.width / 2.0 - (x - centre.0).abs();
            let between = 0.95 * 2.0 * radii.0 * (PI / count.max(2) as f32).sin();
            let room = if beside { to_edge - half - 0.3 * em } else { between.min(2.0 * to_edge) };
            let prose = self.prose(&[Span::plain(name)], look);
            let lines = prose.lines(self.shaper, Measure::new(0.0, room), Flush::Centre);
            let named = count <= MOST_NAMED && prose.least_width() <= room && lines.len() <= 2;
            let words = if named { name.clone() } else { (index + 1).to_string() };
            let width = match named {
                true => lines.iter().map(|line| line.width).fold(0.0, f32::max),
                false => self.width(&words, look),
            };
            ring.numbered.extend((!named).then_some(index));
            let label = self.label(&words, look, Measure::new(0.0, width));
            let (left, top) = match (beside, cos < 0.0, sin <= 0.01) {
                (true, true, _) => (x - half - 0.3 * em - width, y - label.height / 2.0),
                (true, false, _) => (x + half + 0.3 * em, y - label.height / 2.0),
                (false, _, true) => (x - width / 2.0, y - size / 2.0 - label.height - 0.15 * em),
                (false, _, false) => (x - width / 2.0, y + size / 2.0 + 0.1 * em),
            };
            ring.taken.push(Rect { x: left, y: top, width, height: label.height });
            ring.row.overlay(label, left, top);
        }
        ring.settle();
        ring
    }

    /// Writes the label beside its line, if there is a clear place for it.
    fn label_tie(
        &mut self,
        ring: &mut Ring,
        words: &str,
        (from, to): (Point, Point),
        lines: &[(Point, Point)],
    ) -> bool {
        let look = self.plain().styled(Style::ITALIC).scaled(0.88).tight();
        let width = self.width(words, look);
        let height = look.line_height();
        let (dx, dy) = direction(from, to);
        let middle = along(from, to, 0.5);
        let outward = if (middle.0 - ring.centre.0) * dy - (middle.1 - ring.centre.1) * dx >= 0.0 { 1.0 } else { -1.0 };
        let reach = (dy.abs() * width + dx.abs() * height) / 2.0 + 2.0;
        let spots = [0.5, 0.36, 0.64, 0.25, 0.75, 0.16, 0.84]
            .into_iter()
            .flat_map(|share| [(share, outward), (share, -outward)]);
        let mut areas = spots.map(|(share, side): (f32, f32)| {
            let (x, y) = along(from, to, share);
            Rect { x: x + side * dy * reach - width / 2.0, y: y - side * dx * reach - height / 2.0, width, height }
        });
        let clear = |area: &Rect| {
            let crosses = |&line: &(Point, Point)| {
                // Any other line must keep well away, or the label could be taken for its own.
                let margin = if line == (from, to) { 0.0 } else { 0.7 * height };
                let area = Rect {
                    x: area.x - margin,
                    y: area.y - margin,
                    width: width + 2.0 * margin,
                    height: height + 2.0 * margin,
                };
                let (from, to) = line;
                let dot = |(x, y)| Rect { x, y, width: 0.0, height: 0.0 };
                (0..=100).any(|step| area.overlaps(dot(along(from, to, step as f32 / 100.0))))
            };
            let inside = area.x >= self.measure.left && area.x + width <= self.measure.right() && area.y >= 0.0;
            inside && !ring.taken.iter().any(|other| other.overlaps(*area)) && !lines.iter().any(crosses)
        };
        let Some(area) = areas.find(clear) else { return false };
        ring.taken.push(area);
        ring.row.overlay(self.label(words, look, Measure::new(0.0, width)), area.x, area.y);
        true
    }
}

impl Ring {
    /// It is drawn about its centre, and then moved down until its top is at 0.
    fn settle(&mut self) {
        let drop = self.taken.iter().map(|area| -area.y).fold(0.0, f32::max);
        self.row.items.iter_mut().for_each(|item| item.shift(0.0, drop));
        self.taken.iter_mut().for_each(|area| area.shift(0.0, drop));
        self.places.iter_mut().chain([&mut self.centre]).for_each(|place| place.1 += drop);
        self.row.height = self.taken.iter().map(|area| area.y + area.height).fold(0.0, f32::max);
    }

    /// From just outside one shield to just outside the other. In a full ring it bows inwards, clear of the shields between.
    fn line(&self, tie: &Tie) -> Vec<Point> {
        const STEPS: usize = 16;
        let (from, to) = (self.places[tie.between.0], self.places[tie.between.1]);
        let middle = along(from, to, 0.5);
        let bow = (0.6 * distance(from, to) / distance(middle, self.centre)).min(0.6);
        let straight = self.places.len() <= MOST_STRAIGHT;
        let control = if straight { middle } else { along(middle, self.centre, bow) };
        let [from, to] =
            [from, to].map(|end| along(end, control, (0.68 * self.shield / distance(end, control)).min(0.9)));
        let point = |share| along(along(from, control, share), along(control, to, share), share);
        if straight { vec![from, to] } else { (0..=STEPS).map(|step| point(step as f32 / STEPS as f32)).collect() }
    }
}

fn distance(from: Point, to: Point) -> f32 {
    (to.0 - from.0).hypot(to.1 - from.1).max(f32::EPSILON)
}

fn along(from: Point, to: Point, share: f32) -> Point {
    (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1))
}

fn direction(from: Point, to: Point) -> Point {
    let length = distance(from, to);
    ((to.0 - from.0) / length, (to.1 - from.1) / length)
}

fn arrowhead(from: Point, to: Point) -> Item {
    let (dx, dy) = direction(from, to);
    let corner = |back: f32, side: f32| (to.0 - back * dx + side * dy, to.1 - back * dy - side * dx);
    Item::fill(vec![corner(-1.5, 0.0), corner(6.0, 2.8), corner(6.0, -2.8)], pen(Bond::Vassal).colour)
}
