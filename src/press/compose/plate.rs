//! A plate: a map in a ruled frame, with its key and its caption.

use std::sync::Arc;

use super::Compositor;
use crate::atlas::{
    Bounds, Curve, Drawing, Hatching, Ink, KeyedRealm, Label, Lettering, Medium, Placings, Scenery, Shape, Stroke,
    Subject, Symbol, Viewport,
};
use crate::chronicle::document::{Chapter, Plate, Sign, Style};
use crate::press::galley::Row;
use crate::press::page::{Colour, Item, Pen, Rect};
use crate::press::sketch::{Backdrop, Phrases, Sketch};
use crate::press::text::Flush;
use crate::world::text;

/// From the map to the outer of its two rules.
const FRAME: f32 = 3.0;
/// The least share of a page in which a plate is worth drawing: of a part of the world, and of all of it.
const LEAST_ROOM: [f32; 2] = [0.4, 0.55];
/// The share of a page that a plate may take from the text.
const AMPLE_ROOM: f32 = 0.72;
/// A page with less than this share to spare is as good as full.
const SCANT_ROOM: f32 = 0.12;
/// How many times a book may enlarge a part of the world.
const ZOOM: f32 = 3.6;
/// A part that would be enlarged less than this is shown within the whole.
const LEAST_ZOOM: f32 = 1.3;

/// What the plates of one document share. They are all of one map.
#[derive(Default)]
pub struct Plates {
    scenery: Option<Arc<Scenery>>,
    phrases: Phrases,
    viewports: Vec<Viewport>,
}

impl Plates {
    pub fn adopt(&mut self, other: Self) {
        self.scenery = self.scenery.take().or(other.scenery);
        self.viewports.extend(other.viewports);
    }

    pub fn forget_phrases(&mut self) {
        self.phrases = Phrases::default();
    }

    fn scenery(&mut self, plate: &Plate) -> Arc<Scenery> {
        self.scenery.get_or_insert_with(|| Scenery::of(&plate.view)).clone()
    }

    pub fn backdrop(&self) -> Option<Backdrop> {
        Backdrop::new(self.scenery.as_ref()?, &self.viewports)
    }
}

/// The room that a plate may take.
#[derive(Clone, Copy)]
pub struct Allowance {
    /// With its key and caption.
    pub height: f32,
    /// How far a map of the whole world may reach into each margin.
    pub bleed: f32,
    /// How many times a part may be enlarged. Plates that share their terrain must not differ too much.
    pub zoom: f32,
    /// Of a part, as a share of its width.
    pub tallest: f32,
}

impl Compositor<'_> {
    /// The plate goes above the text, in the room that the chapter's last page has to spare. Where that is too little
    /// and the text would spill a scrap on to a new page, the plate takes that page instead. It also comes last in
    /// a chapter that begins too far down its page.
    pub fn blocks_with_plate(&mut self, chapter: &Chapter, plate: &Plate, plates: &mut Plates, page: f32, bleed: f32) {
        let place = self.galley.rows.len();
        let line = self.body.line_height();
        self.galley.push(Row::default());
        let under_head = page - self.galley.height();
        self.blocks(&chapter.blocks);
        let spare = self.galley.spare(page) - if chapter.blocks.is_empty() { 0.0 } else { 2.0 * line };
        let fits = spare >= LEAST_ROOM[usize::from(plate.focus.is_empty())] * page;
        let may_follow = !fits && chapter.round.is_some();
        let is_cramped = chapter.round.is_some() && under_head < LEAST_ROOM[0] * page;
        let (height, tallest) = match may_follow && spare > SCANT_ROOM * page {
            true => (page, 1.15),
            false if is_cramped => (if fits { spare } else { AMPLE_ROOM * page }, 0.8),
            false => (if fits { spare } else { AMPLE_ROOM * page }.min(under_head), 0.8),
        };
        let row = self.plate(plate, plates, Allowance { height, bleed, zoom: ZOOM, tallest });
        if is_cramped || may_follow && (spare > SCANT_ROOM * page || row.height - spare < page / 2.0) {
            self.galley.rows[place].keep = true;
            return self.galley.push(Row { before: line, ..row });
        }
        self.galley.rows[place].overlay(row, 0.0, 0.0);
        self.galley.rows.get_mut(place + 1).into_iter().for_each(|first| first.before = line);
    }

    pub fn plate(&mut self, plate: &Plate, plates: &mut Plates, room: Allowance) -> Row {
        let em = self.body.size;
        let look = self.plain().styled(Style::ITALIC).scaled(0.88).tight().flush(Flush::Centre);
        let caption = Row::stack(self.rows(&plate.caption, look, self.measure.inset(em, em)));
        let caption_room = if plate.caption.is_empty() { 0.0 } else { caption.height + 0.45 * em };
        let left = room.height - caption_room - 2.0 * FRAME - 0.6 * em;
        // The key is as long as the map has realms in view, and the map as tall as the key leaves room for.
        let (mut drawing, mut key) = self.names_and_key(plate, plates, room, left - 3.1 * em);
        if drawing.viewport.size[1] + key.height > left {
            (drawing, key) = self.names_and_key(plate, plates, room, left - key.height);
        }

        let Drawing { viewport, shapes: signs, labels, .. } = drawing;
        let mut shapes = plates.scenery(plate).washes(subject(plate, viewport), Bounds::of_size(viewport.size));
        shapes.extend(signs);
        let [width, height] = viewport.size;
        let x = self.measure.left + (self.measure.width - width) / 2.0;
        let rule = |out: f32, weight| {
            let mut points =
                Rect { x: x - out, y: FRAME - out, width: width + 2.0 * out, height: height + 2.0 * out }.corners();
            points.extend_from_within(..2);
            Item::line(points, Pen::solid(Colour::INK, weight))
        };
        let labels = plates.phrases.set(self.shaper, labels);
        let sketch = Sketch { size: viewport.size, viewport: Some(viewport), shapes, labels };
        let items = vec![Item::Sketch(Arc::new(sketch), (x, FRAME)), rule(0.0, 0.4), rule(FRAME - 0.5, 1.0)];
        plates.viewports.push(viewport);
        let mut row = Row { items, ..Row::blank(height + 2.0 * FRAME) };
        row.overlay(key, 0.0, row.height + 0.6 * em);
        if !plate.caption.is_empty() {
            row.overlay(caption, 0.0, row.height + 0.45 * em);
        }
        row
    }

    fn names_and_key(&mut self, plate: &Plate, plates: &mut Plates, room: Allowance, height: f32) -> (Drawing, Row) {
        let view = &plate.view;
        let width = self.measure.width - 2.0 * FRAME;
        let height = height.max(0.3 * width);
        let widest = [width + 2.0 * room.bleed, height];
        let world = if view.picture.is_some() {
            Viewport::whole(&view.ground, widest)
        } else {
            Viewport::of_land(&view.ground, widest)
        };
        let part = Viewport::around(&view.ground, &plate.focus, [width, height.min(room.tallest * width)]);
        let viewport = match !plate.focus.is_empty() && part.scale >= LEAST_ZOOM * world.scale {
            true => Viewport { scale: part.scale.min(room.zoom * world.scale), ..part }.trimmed(&view.ground),
            false => world.trimmed(&view.ground),
        };
        let scenery = plates.scenery(plate);
        let phrases = &mut plates.phrases;
        let mut ruler = |text: &str, lettering| phrases.get(self.shaper, text, lettering).width;
        let drawing = scenery.names(subject(plate, viewport), &mut Placings::default(), &mut ruler);
        let key = self.map_key(plate, &drawing, phrases);
        (drawing, key)
    }

    /// The realms, and then those of the signs that the map shows, in centred lines.
    fn map_key(&mut self, plate: &Plate, drawing: &Drawing, phrases: &mut Phrases) -> Row {
        let size = 0.7 * self.body.size;
        let swatch = Bounds { min: [0.4, 0.2 * size], max: [1.75 * size, 1.25 * size] };
        let mut entry = |shapes, number: Option<usize>, words: &str, lettering, ink| {
            let mut label = |text: String, lettering, size: f32, middle: &dyn Fn(f32) -> f32| {
                let length = phrases.get(self.shaper, &text, lettering).width * size;
                let baseline = Curve::level([middle(length), swatch.centre()[1] + 0.3 * size], length);
                Label { text, lettering, size, ink, baseline }
            };
            let name = label(text::shortened(words, 60), lettering, size, &|length| 2.1 * size + length / 2.0);
            let number = number.map(|it| label(it.to_string(), Lettering::Bold, 0.85 * size, &|_| swatch.centre()[0]));
            let size = [name.baseline.length + 2.4 * size, 1.45 * size];
            Sketch {
                size,
                viewport: None,
                shapes,
                labels: phrases.set(self.shaper, number.into_iter().chain([name]).collect()),
            }
        };
        let mut entries = Vec::new();
        for KeyedRealm { name, livery, number, is_secret } in &drawing.realms {
            let wash = livery.map(|livery| livery.shape(vec![swatch.ring()], &[swatch.ring()], 0.3 * size));
            let ink = if *is_secret { Ink::VIOLET } else { Ink::BLACK };
            entries.push(entry(boxed(swatch, wash), *number, name, Lettering::Upright, ink));
        }
        for (sign, words) in &plate.legend {
            entries.extend(
                sample(*sign, drawing, swatch).map(|shapes| entry(shapes, None, words, Lettering::Italic, Ink::BLACK)),
            );
        }
        self.centred_lines(entries, 0.8 * size)
    }

    /// As few lines as will do, and those about equally long.
    fn centred_lines(&self, entries: Vec<Sketch>, gap: f32) -> Row {
        let measure = self.measure;
        let widths = entries.iter().map(|it| it.size[0] + gap).collect::<Vec<_>>();
        let lines_within = |room: f32| {
            let mut lines: Vec<(usize, f32)> = Vec::new();
            for width in &widths {
                match lines.last_mut().filter(|(_, used)| used + width <= room + gap) {
                    Some(line) => *line = (line.0 + 1, line.1 + width),
                    None => lines.push((1, *width)),
                }
            }
            lines
        };
        let fewest = lines_within(measure.width).len();
        let narrower = (10..=20_u8).map(|twentieths| lines_within(measure.width * f32::from(twentieths) / 20.0));
        let mut key = Row::default();
        let mut entries = entries.into_iter();
        for (count, used) in narrower.into_iter().find(|lines| lines.len() <= fewest).unwrap_or_default() {
            let mut x = measure.left + (measure.width + gap - used) / 2.0;
            let y = key.height;
            for entry in entries.by_ref().take(count) {
                let [width, height] = entry.size;
                key.overlay(Row { items: vec![Item::Sketch(Arc::new(entry), (0.0, 0.0))], ..Row::blank(height) }, x, y);
                x += width + gap;
            }
        }
        key
    }
}

fn subject(plate: &Plate, viewport: Viewport) -> Subject<'_> {
    Subject { view: &plate.view, overlay: &plate.overlay, viewport, medium: Medium::Paper }
}

/// What stands for a sign in the key. None if the map does not show it.
fn sample(sign: Sign, drawing: &Drawing, swatch: Bounds) -> Option<Vec<Shape>> {
    let stamp = |symbol: Symbol, share: f32| {
        let mut shown = drawing
            .shapes
            .iter()
            .filter_map(|it| if let Shape::Stamp { symbol, .. } = it { Some(*symbol) } else { None });
        let size = share * swatch.size()[1];
        shown.any(|it| it.in_public() == symbol).then(|| vec![Shape::Stamp { symbol, at: swatch.centre(), size }])
    };
    let hatch = |how: Hatching| {
        let strokes = vec![how.lines(swatch, [0.0; 2], Ink::BROWN.rgb, 0.8 * Medium::Paper.unit())];
        boxed(swatch, Some(Shape::Wash { rings: vec![swatch.ring()], ink: Ink::PAPER.thinned(0), strokes }))
    };
    match sign {
        Sign::Capital => stamp(Symbol::Capital { is_secret: false }, 0.7),
        Sign::Mark(kind) => stamp(Symbol::Mark { kind, is_secret: false }, 1.15),
        Sign::Hatching(how) => drawing.hatchings.contains(&how).then(|| hatch(how)),
    }
}

fn boxed(swatch: Bounds, wash: Option<Shape>) -> Vec<Shape> {
    let paper = Shape::Fill { rings: vec![swatch.ring()], ink: Ink::PAPER };
    let edge = Shape::Stroke(Stroke::new(vec![swatch.ring()], Ink::BLACK, 0.45));
    [paper].into_iter().chain(wash).chain([edge]).collect()
}
