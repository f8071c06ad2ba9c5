//! What is on one page, in the PDF's drawing operators.

use std::collections::BTreeSet;

use super::Resources;
use super::fonts::{Subsets, Used};
use crate::press::page::{Colour, Item, Page, Pages, Paint, Path, Rect, Run};
use crate::press::text::{Glyph, Word};
use crate::world::Arms;

/// Arms are drawn in a square of this side, and scaled into place.
const ARMS_SIDE: f32 = 100.0;

#[derive(Default)]
pub(super) struct Content {
    pub bytes: Vec<u8>,
    /// The PDF measures upwards from the foot.
    pub height: f32,
    /// Those that it has asked for, in per cent.
    pub opacities: BTreeSet<u8>,
    fill: Option<Colour>,
    font: Option<(usize, f32)>,
    rise: f32,
    /// Whether a string of glyphs is open.
    showing: bool,
}

/// A word as it is shown wherever it stands. Nearly all have one font, lie on the baseline and read as they look.
pub(super) struct Spelt {
    face: usize,
    /// Its glyphs, with the jumps between them.
    bytes: Vec<u8>,
    /// How far a reader moves on over it, in thousandths of an em.
    width: f32,
}

impl Spelt {
    /// None for any other word.
    pub fn of(word: &Word, subsets: &Subsets) -> Option<Self> {
        let face = word.glyphs.first().filter(|_| word.reads_as.is_none())?.face;
        let mut content = Content::default();
        let (mut at, mut width) = (0.0, 0.0);
        for cluster in word.glyphs.chunk_by(|a, b| a.cluster == b.cluster) {
            let glyph = cluster.first().filter(|it| it.face == face && it.offset.1 == 0.0)?;
            let used = reads_as_it_looks(word, cluster, subsets).then(|| subsets.used(glyph))?;
            let jump = ((at + glyph.offset.0) * 1000.0 - width).round();
            content.jump(jump);
            content.code(used);
            width += jump + used.width;
            at += glyph.advance;
        }
        Some(Self { face, bytes: content.bytes, width })
    }
}

fn reads_as_it_looks(word: &Word, cluster: &[Glyph], subsets: &Subsets) -> bool {
    matches!(cluster, [glyph] if subsets.used(glyph).text == Some(word.letters_of(glyph)))
}

impl Content {
    pub fn page(page: &Page, pages: &Pages, resources: &Resources) -> Self {
        let mut content = Self { height: pages.size.1, bytes: Vec::with_capacity(16_000), ..Self::default() };
        content.put("1 j\n");
        for item in &page.items {
            match item {
                Item::Text(run) => content.run(run, pages, resources),
                Item::Path(path) => content.path(path),
                Item::Arms(arms, area) => {
                    let number = resources.arms[arms];
                    let (across, up) = (area.width / ARMS_SIDE, area.height / ARMS_SIDE);
                    content.put(&format!("q {across:.4} 0 0 {up:.4} "));
                    content.operate(&[area.x, content.height - area.y - area.height], &format!("cm /A{number} Do Q"));
                }
                Item::Image(image, Rect { x, y, width, height }) => {
                    let number = resources.album.number(image);
                    content.put("q ");
                    let place = [*width, 0.0, 0.0, *height, *x, content.height - y - height];
                    content.operate(&place, &format!("cm /I{number} Do Q"));
                }
                Item::Sketch(sketch, (x, y)) => content.sketch(sketch, [*x, *y], pages, resources),
            }
        }
        content
    }

    pub fn arms(arms: &Arms) -> Vec<u8> {
        let mut content = Self { height: ARMS_SIDE, ..Self::default() };
        for path in Path::of_arms(arms, Rect { x: 0.0, y: 0.0, width: ARMS_SIDE, height: ARMS_SIDE }) {
            content.path(&path);
        }
        content.bytes
    }

    fn path(&mut self, path: &Path) {
        let paint = match path.paint {
            Paint::Fill(colour) => {
                self.fill_with(colour);
                "f\n"
            }
            Paint::Line(pen) => {
                self.colour(pen.colour, "RG");
                self.operate(&[pen.width], "w [");
                self.operate(pen.dashes, "] 0 d");
                "S\n"
            }
        };
        for (index, &(x, y)) in path.points.iter().enumerate() {
            self.operate(&[x, self.height - y], if index == 0 { "m" } else { "l" });
        }
        self.put(paint);
    }

    pub fn run(&mut self, run: &Run, pages: &Pages, resources: &Resources) {
        self.fill_with(run.colour);
        self.put("BT ");
        self.operate(&[run.x, self.height - run.y], "Td");
        // Where the reader's pen is, in thousandths of an em from the run's start.
        let mut pen = 0.0;
        for &(x, id) in &run.words {
            let mut at = x / run.size;
            if let Some(spelt) = &resources.spelt[id] {
                let jump = (at * 1000.0 - pen).round();
                self.show_in(spelt.face, run.size, 0.0);
                self.jump(jump);
                self.bytes.extend_from_slice(&spelt.bytes);
                pen += jump + spelt.width;
                continue;
            }
            let word = pages.word(id);
            if let Some(text) = &word.reads_as {
                self.begin_reading(text);
            }
            for cluster in word.glyphs.chunk_by(|a, b| a.cluster == b.cluster) {
                let text = word.letters_of(&cluster[0]);
                let spelt_out = !reads_as_it_looks(word, cluster, &resources.subsets) && word.reads_as.is_none();
                if spelt_out {
                    self.begin_reading(text);
                }
                for glyph in cluster {
                    let used = resources.subsets.used(glyph);
                    let jump = ((at + glyph.offset.0) * 1000.0 - pen).round();
                    self.glyph(glyph, used, jump, run.size);
                    pen += jump + used.width;
                    at += glyph.advance;
                }
                if spelt_out {
                    self.operate(&[], "EMC");
                }
            }
            if word.reads_as.is_some() {
                self.operate(&[], "EMC");
            }
        }
        self.operate(&[], "ET");
    }

    pub fn glyph(&mut self, glyph: &Glyph, used: Used, jump: f32, size: f32) {
        self.show_in(glyph.face, size, glyph.offset.1 * size);
        self.jump(jump);
        self.code(used);
    }

    /// Opens a string of glyphs, unless one is open in that font and at that height.
    fn show_in(&mut self, face: usize, size: f32, rise: f32) {
        if self.font != Some((face, size)) {
            self.font = Some((face, size));
            self.operate(&[], &format!("/F{face} {size} Tf"));
        }
        if self.rise != rise {
            self.rise = rise;
            self.operate(&[rise], "Ts");
        }
        if !self.showing {
            self.showing = true;
            self.put("[(");
        }
    }

    fn jump(&mut self, by: f32) {
        if by != 0.0 {
            self.put(")");
            self.integer(-by as i64);
            self.put("(");
        }
    }

    fn code(&mut self, used: Used) {
        for byte in used.code.to_be_bytes() {
            match byte {
                b'(' | b')' | b'\\' => self.bytes.extend([b'\\', byte]),
                b'\r' => self.put("\\r"),
                _ => self.bytes.push(byte),
            }
        }
    }

    /// The glyphs up to the next `EMC` are searched and copied as this text.
    pub fn begin_reading(&mut self, text: &str) {
        let units: String = text.encode_utf16().map(|unit| format!("{unit:04X}")).collect();
        self.operate(&[], &format!("/Span <</ActualText <FEFF{units}> >> BDC"));
    }

    /// Goes back to the state at the last `q`, and forgets what has been set since.
    pub fn restore(&mut self) {
        self.put("Q 0 Ts\n");
        self.fill = None;
        self.font = None;
        self.rise = 0.0;
    }

    pub fn fill_with(&mut self, colour: Colour) {
        if self.fill.replace(colour) != Some(colour) {
            self.colour(colour, "rg");
        }
    }

    pub fn colour(&mut self, colour: Colour, operator: &str) {
        self.operate(&colour.0.map(|part| f32::from(part) / 255.0), operator);
    }

    /// Numbers are written to two places.
    pub fn operate(&mut self, numbers: &[f32], operator: &str) {
        if std::mem::take(&mut self.showing) {
            self.put(")]TJ ");
        }
        for number in numbers {
            let hundredths = (number.abs() * 100.0).round() as i64;
            self.put(if *number < 0.0 { "-" } else { "" });
            self.integer(hundredths / 100);
            if hundredths % 100 != 0 {
                self.bytes.extend([b'.', b'0' + (hundredths / 10 % 10) as u8, b'0' + (hundredths % 10) as u8]);
            }
            self.put(" ");
        }
        self.put(operator);
        self.put("\n");
    }

    pub fn integer(&mut self, number: i64) {
        if number < 0 {
            self.put("-");
        }
        if number.abs() >= 10 {
            self.integer(number.abs() / 10);
        }
        self.bytes.push(b'0' + (number.abs() % 10) as u8);
    }

    pub fn put(&mut self, text: &str) {
        self.bytes.extend_from_slice(text.as_bytes());
    }
}
