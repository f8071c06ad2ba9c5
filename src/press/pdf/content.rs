//! What is on one page, in the PDF's drawing operators.

use std::collections::BTreeSet;

use super::Resources;
use super::fonts::Used;
use crate::press::page::{Colour, Item, Page, Pages, Paint, Path, Rect, Run};
use crate::press::text::Glyph;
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
            let word = pages.word(id);
            let mut at = x / run.size;
            if let Some(text) = &word.reads_as {
                self.begin_reading(text);
            }
            for cluster in word.glyphs.chunk_by(|a, b| a.cluster == b.cluster) {
                let text = &word.text[cluster[0].cluster.clone()];
                // Byte by byte, since a call to compare one letter would take longer than all else that is done with it.
                let reading = resources.subsets.used(&cluster[0]).text;
                let plain = cluster.len() == 1 && reading.is_some_and(|it| it.bytes().eq(text.bytes()));
                let spelt_out = !plain && word.reads_as.is_none();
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
        if self.font != Some((glyph.face, size)) {
            self.font = Some((glyph.face, size));
            self.operate(&[], &format!("/F{} {size} Tf", glyph.face));
        }
        if self.rise != glyph.offset.1 * size {
            self.rise = glyph.offset.1 * size;
            self.operate(&[self.rise], "Ts");
        }
        if !self.showing {
            self.showing = true;
            self.put("[(");
        }
        if jump != 0.0 {
            self.put(")");
            self.integer(-jump as i64);
            self.put("(");
        }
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
