//! Maps in a PDF. The terrain, the picture and each symbol are stored once, however many plates show them.

use std::collections::BTreeSet;

use lopdf::{Dictionary, Document, Object, ObjectId, Stream, dictionary};

use super::content::Content;
use super::{Packer, Resources};
use crate::atlas::{Bounds, Ink, Label, Line, Shape, Stroke, Symbol};
use crate::geography::Point;
use crate::press::Error;
use crate::press::page::{Colour, Pages, Run};
use crate::press::sketch::{Backdrop, Phrase, Sketch};
use crate::press::text::Glyph;

/// Places are written as whole numbers of steps, which pack best. A plate has this many to the point.
const PLATE_STEPS: f32 = 7.0;
const BACKDROP_STEPS: f32 = 24.0;
const SYMBOL_STEPS: f32 = 1000.0;
/// The backdrop draws every line with the pen that it is handed, this many steps wide, and scales its steps to suit.
/// So a plate can enlarge the terrain and keep its lines fine.
const PEN_STEPS: f32 = 10.0;
const ROUND_PEN: &str = "1 j 1 J\n";

/// Adds those that are new, in order of first use.
pub(super) fn note_symbols(shapes: &[Shape], symbols: &mut Vec<Symbol>) {
    for shape in shapes {
        if let Shape::Stamp { symbol, .. } = shape
            && !symbols.contains(symbol)
        {
            symbols.push(*symbol);
        }
    }
}

impl Content {
    pub fn sketch(&mut self, sketch: &Sketch, at: Point, pages: &Pages, resources: &Resources) {
        let backdrop = pages.backdrop.as_ref();
        let [width, height] = sketch.size;
        self.put("q\n");
        self.operate(&[at[0], self.height - at[1] - height, width, height], "re W n q 1 J");
        self.transform([1.0, 0.0, 0.0, -1.0, at[0], self.height - at[1]]);
        if let Some(fitting) = backdrop.zip(sketch.viewport).map(|(backdrop, viewport)| backdrop.under(viewport)) {
            self.put("q ");
            self.transform([fitting.zoom, 0.0, 0.0, fitting.zoom, fitting.offset[0], fitting.offset[1]]);
            self.operate(&[PEN_STEPS * fitting.pens], "w [] 0 d /Terrain Do Q");
        }
        let darkens = Backdrop::washes_darken(backdrop);
        let symbols = &resources.symbols;
        Pencil { content: self, symbols, steps: PLATE_STEPS, darkens, is_backdrop: false }.shapes(&sketch.shapes);
        self.put("Q\n");
        for (label, phrase) in &sketch.labels {
            self.label(label, phrase, at, pages, resources);
        }
        self.restore();
    }

    /// The halo and the letters are one piece of text to a search.
    fn label(&mut self, label: &Label, phrase: &Phrase, at: Point, pages: &Pages, resources: &Resources) {
        self.begin_reading(&label.text);
        self.colour(Colour(Label::HALO.rgb), "RG");
        self.operate(&[label.halo_width()], "w [] 0 d");
        for (opacity, mode) in [(Label::HALO.opacity, 1), (100, 0)] {
            self.opacities.insert(opacity);
            self.put(&format!("/O{opacity} gs {mode} Tr\n"));
            let size = label.size;
            let colour = Colour(label.ink.rgb);
            if phrase.is_plain(label) {
                let [x, y] = label.baseline.at(-label.baseline.length / 2.0, 0.0);
                let words = phrase.words.iter().map(|(along, word)| (along * size, *word)).collect();
                self.run(&Run { x: at[0] + x, y: at[1] + y, size, colour, words }, pages, resources);
                continue;
            }
            self.fill_with(colour);
            self.put("BT\n");
            for letter in phrase.letters(label, &pages.words) {
                let (sin, cos) = letter.angle.sin_cos();
                self.operate(&[cos, -sin, sin, cos, at[0] + letter.at[0], self.height - at[1] - letter.at[1]], "Tm");
                let level = Glyph { offset: (0.0, 0.0), ..letter.glyph.clone() };
                self.glyph(&level, resources.subsets.used(letter.glyph), 0.0, size);
            }
            self.operate(&[], "ET");
        }
        self.operate(&[], "EMC");
    }

    /// More exactly than other numbers, since an error here is multiplied.
    fn transform(&mut self, matrix: [f32; 6]) {
        for number in matrix {
            self.put(format!("{number:.6}").trim_end_matches('0').trim_end_matches('.'));
            self.put(" ");
        }
        self.put("cm\n");
    }
}

/// Writes shapes where `y` runs downwards. Each leaves the state as it found it.
struct Pencil<'a> {
    content: &'a mut Content,
    symbols: &'a [Symbol],
    steps: f32,
    darkens: bool,
    is_backdrop: bool,
}

impl Pencil<'_> {
    fn shapes(&mut self, shapes: &[Shape]) {
        for shape in shapes {
            self.content.put("q ");
            match shape {
                Shape::Fill { rings, ink } if !rings.is_empty() => {
                    self.ink(*ink, "rg");
                    self.in_steps(self.steps);
                    self.path(rings, self.steps, "f*");
                }
                Shape::Stroke(stroke) if self.is_backdrop => {
                    self.in_steps(PEN_STEPS / stroke.width);
                    self.ink(stroke.ink, "RG");
                    self.path(&stroke.lines, PEN_STEPS / stroke.width, "S");
                }
                Shape::Stroke(stroke) => {
                    self.in_steps(self.steps);
                    self.stroke(stroke);
                }
                Shape::Wash { rings, ink, strokes } if !rings.is_empty() => {
                    self.content.put(if self.darkens { "/Darken gs " } else { "" });
                    self.ink(*ink, "rg");
                    self.in_steps(self.steps);
                    self.path(rings, self.steps, "W* f*");
                    strokes.iter().for_each(|stroke| self.stroke(stroke));
                }
                Shape::Stamp { symbol, at, size } => {
                    let number = self.symbols.iter().position(|it| it == symbol).unwrap_or_default();
                    self.content.operate(&[*size, 0.0, 0.0, *size, at[0], at[1]], &format!("cm /S{number} Do"));
                }
                Shape::Fill { .. } | Shape::Wash { .. } => {}
            }
            self.content.put("Q\n");
        }
    }

    fn in_steps(&mut self, steps: f32) {
        self.content.transform([1.0 / steps, 0.0, 0.0, 1.0 / steps, 0.0, 0.0]);
    }

    fn stroke(&mut self, stroke: &Stroke) {
        self.ink(stroke.ink, "RG");
        self.content.operate(&[stroke.width * self.steps], "w [");
        let dashes: Vec<_> = stroke.dashes.iter().flatten().map(|length| length * self.steps).collect();
        self.content.operate(&dashes, "] 0 d");
        self.path(&stroke.lines, self.steps, "S");
    }

    fn ink(&mut self, ink: Ink, operator: &str) {
        self.content.opacities.insert(ink.opacity);
        self.content.put(&format!("/O{} gs ", ink.opacity));
        for part in ink.rgb {
            self.content.put(&format!("{:.3} ", f32::from(part) / 255.0));
        }
        self.content.operate(&[], operator);
    }

    fn path(&mut self, lines: &[Line], steps: f32, operator: &str) {
        for (index, at) in lines.iter().flat_map(|line| line.iter().enumerate()) {
            self.content.integer((at[0] * steps).round() as i64);
            self.content.put(" ");
            self.content.integer((at[1] * steps).round() as i64);
            self.content.put(if index == 0 { " m " } else { " l " });
        }
        if !lines.is_empty() {
            self.content.operate(&[], operator);
        }
    }
}

/// The backdrop as it is stored. It takes as long to pack as many pages, so that is done beside them.
pub(super) struct Terrain<'a> {
    backdrop: &'a Backdrop,
    stream: Stream,
    opacities: BTreeSet<u8>,
}

impl<'a> Terrain<'a> {
    pub fn pack(backdrop: &'a Backdrop, symbols: &[Symbol]) -> std::io::Result<Self> {
        let mut content = Content::default();
        if let Some((_, frame)) = &backdrop.picture {
            let [width, height] = frame.size();
            content.put("q ");
            content.operate(&[width, 0.0, 0.0, -height, frame.min[0], frame.max[1]], "cm /Picture Do Q");
        }
        content.put(ROUND_PEN);
        Pencil { content: &mut content, symbols, steps: BACKDROP_STEPS, darkens: false, is_backdrop: true }
            .shapes(&backdrop.shapes);
        let stream = Packer::new().pack(Dictionary::new(), &content.bytes)?;
        Ok(Self { backdrop, stream, opacities: content.opacities })
    }
}

/// Adds what the maps draw on to the table of objects that all pages share, and gives that of their opacities.
pub(super) fn add(
    pdf: &mut Document,
    shared: ObjectId,
    mut terrain: Terrain,
    symbols: &[Symbol],
    mut opacities: BTreeSet<u8>,
    packer: &mut Packer,
) -> Result<ObjectId, Error> {
    let mut objects = Dictionary::new();
    if let Some((picture, _)) = &terrain.backdrop.picture {
        let mut image = dictionary! { "Type" => "XObject", "Subtype" => "Image", "Filter" => "DCTDecode" };
        image.extend(&dictionary! { "Width" => picture.width, "Height" => picture.height });
        image.extend(&dictionary! { "ColorSpace" => "DeviceRGB", "BitsPerComponent" => 8 });
        objects.set("Picture", pdf.add_object(Stream::new(image, picture.jpeg.clone()).with_compression(false)));
    }
    opacities.append(&mut terrain.opacities);

    let states = pdf.new_object_id();
    let form = |bounds: Bounds, objects: Dictionary| {
        let bounds: Vec<Object> = [bounds.min, bounds.max].concat().into_iter().map(Object::Real).collect();
        let resources = dictionary! { "ExtGState" => states, "XObject" => objects };
        dictionary! { "Type" => "XObject", "Subtype" => "Form", "BBox" => bounds, "Resources" => resources }
    };
    for (number, symbol) in symbols.iter().enumerate() {
        let mut content = Content::default();
        content.put(ROUND_PEN);
        Pencil { content: &mut content, symbols, steps: SYMBOL_STEPS, darkens: false, is_backdrop: false }
            .shapes(&symbol.shapes());
        opacities.append(&mut content.opacities);
        let form = form(Bounds::of_size([0.0; 2]).grown(Symbol::REACH), Dictionary::new());
        objects.set(format!("S{number}"), pdf.add_object(packer.pack(form, &content.bytes)?));
    }
    terrain.stream.dict.extend(&form(terrain.backdrop.area.grown(1.0), objects.clone()));
    objects.set("Terrain", pdf.add_object(terrain.stream));

    let mut table = dictionary! { "Darken" => dictionary! { "BM" => "Multiply" } };
    for opacity in opacities {
        let alpha = f32::from(opacity) / 100.0;
        table.set(format!("O{opacity}"), dictionary! { "CA" => alpha, "ca" => alpha });
    }
    pdf.set_object(states, table);
    pdf.get_dictionary_mut(shared)?.extend(&objects);
    Ok(states)
}
