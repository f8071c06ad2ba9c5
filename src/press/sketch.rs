//! A map or a sign of its key, with its labels set in type; and the terrain that all of a document's maps share.

use std::collections::HashMap;
use std::sync::Arc;

use super::text::{Cut, Flush, Glyph, Lexicon, Measure, Prose, Shaper, WordId};
use crate::atlas::{Bounds, Label, Lettering, Medium, Scenery, Shape, Viewport};
use crate::chronicle::document::{Span, Style};
use crate::geography::Point;
use crate::picture::Picture;

/// Nothing of it shows beyond its size.
#[derive(Debug)]
pub(super) struct Sketch {
    pub size: [f32; 2],
    /// The part of the [`Backdrop`] that lies under it, if any does.
    pub viewport: Option<Viewport>,
    pub shapes: Vec<Shape>,
    pub labels: Vec<(Label, Arc<Phrase>)>,
}

/// A line of text, shaped. Lengths are in ems.
#[derive(Debug, Default)]
pub(super) struct Phrase {
    pub words: Vec<(f32, WordId)>,
    pub width: f32,
}

/// A glyph of a label, in its place.
pub(super) struct Letter<'a> {
    pub glyph: &'a Glyph,
    pub text: &'a str,
    pub at: Point,
    pub angle: f32,
}

impl Phrase {
    /// Whether a label is just a line of type, neither spaced out nor turned.
    pub fn is_plain(&self, label: &Label) -> bool {
        let curve = label.baseline;
        curve.angle == 0.0 && curve.turn == 0.0 && (curve.length / label.size - self.width).abs() < 0.01
    }

    pub fn letters<'a>(&self, label: &Label, words: &'a Lexicon) -> Vec<Letter<'a>> {
        let (curve, size) = (label.baseline, label.size);
        let clusters = self.words.iter().map(|(_, id)| &words[*id]).flat_map(|word| {
            word.glyphs.chunk_by(|a, b| a.cluster == b.cluster).map(|glyphs| (word.letters_of(&glyphs[0]), glyphs))
        });
        let gap = (curve.length - self.width * size) / (clusters.clone().count().max(2) - 1) as f32;
        let mut along = -curve.length / 2.0;
        let mut letters = Vec::new();
        for (text, glyphs) in clusters {
            let width: f32 = glyphs.iter().map(|glyph| glyph.advance * size).sum();
            let angle = curve.angle_at(along + width / 2.0);
            for glyph in glyphs {
                let at = curve.at(along + glyph.offset.0 * size, -glyph.offset.1 * size);
                letters.push(Letter { glyph, text, at, angle });
                along += glyph.advance * size;
            }
            along += gap;
        }
        letters
    }
}

/// The same names come up on map after map, so each is shaped once.
#[derive(Default)]
pub(super) struct Phrases(HashMap<Lettering, HashMap<String, Arc<Phrase>>>);

impl Phrases {
    pub fn get(&mut self, shaper: &mut Shaper, text: &str, lettering: Lettering) -> Arc<Phrase> {
        let known = self.0.entry(lettering).or_default();
        if let Some(phrase) = known.get(text) {
            return phrase.clone();
        }
        let style = match lettering {
            Lettering::Upright => Style::PLAIN,
            Lettering::Italic => Style::ITALIC,
            Lettering::Bold => Style::BOLD,
            Lettering::SmallCaps => Style { bold: true, ..Style::SMALL_CAPS },
        };
        let prose = Prose::new(shaper, &[Span::plain(text)], Cut { style, lining: true, ..Cut::default() }, 1.0);
        let line = prose.lines(shaper, Measure::new(0.0, prose.full_width() + 1.0), Flush::Left).into_iter().next();
        let phrase = Arc::new(line.map_or_else(Phrase::default, |it| Phrase { words: it.words, width: it.width }));
        known.insert(text.into(), phrase.clone());
        phrase
    }

    pub fn set(&mut self, shaper: &mut Shaper, labels: Vec<Label>) -> Vec<(Label, Arc<Phrase>)> {
        let set = |label: Label| {
            let phrase = self.get(shaper, &label.text, label.lettering);
            (label, phrase)
        };
        labels.into_iter().map(set).collect()
    }
}

/// The terrain, drawn once at a middling scale. Each map enlarges or reduces it, but keeps its pens nearly as they are.
#[derive(Debug)]
pub(super) struct Backdrop {
    /// With its frame. It goes under the shapes.
    pub picture: Option<(Arc<Picture>, Bounds)>,
    pub shapes: Vec<Shape>,
    /// What the shapes cover.
    pub area: Bounds,
    scale: f32,
}

/// How the backdrop is put under one map.
#[derive(Clone, Copy)]
pub(super) struct Fitting {
    pub zoom: f32,
    /// Where its origin goes.
    pub offset: Point,
    /// What its pens' widths are multiplied by, besides the zoom.
    pub pens: f32,
}

impl Backdrop {
    /// None for no maps.
    pub fn new(scenery: &Scenery, viewports: &[Viewport]) -> Option<Self> {
        let scales = || viewports.iter().map(|viewport| viewport.scale);
        let (least, greatest) = (scales().reduce(f32::min)?, scales().reduce(f32::max)?);
        let scale = least * (greatest / least).sqrt();
        let own = Viewport { centre: [0.0; 2], scale, size: [0.0; 2] };
        let areas = viewports.iter().map(|it| Bounds::of_size(it.size).map(|at| own.to_output(it.to_map(at))));
        let area = areas.reduce(Bounds::with)?;
        let picture = scenery.picture().map(|picture| (picture.clone(), scenery.frame(own)));
        Some(Self { picture, shapes: scenery.shapes(own, area, Medium::Paper, greatest / scale), area, scale })
    }

    pub fn under(&self, viewport: Viewport) -> Fitting {
        let zoom = viewport.scale / self.scale;
        Fitting { zoom, offset: viewport.to_output([0.0; 2]), pens: zoom.powf(-0.7) }
    }

    /// Washes darken drawn terrain as real ones would, and leave its ink black. They must show on a dark picture too.
    pub fn washes_darken(backdrop: Option<&Self>) -> bool {
        backdrop.is_none_or(|it| it.picture.is_none())
    }
}
