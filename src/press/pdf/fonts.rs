//! The glyphs that the pages use, and the subset fonts that hold just those.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use cosmic_text::skrifa::instance::{LocationRef, Size};
use cosmic_text::skrifa::{GlyphId, MetadataProvider};
use printpdf::{Codepoint, FontId, Op, ParsedFont, PdfFont, PdfFontHandle, PdfResources, Pt, TextItem};
use subsetter::GlyphRemapper;

use crate::press::Error;
use crate::press::page::Pages;
use crate::press::text::{Face, Glyph};

pub struct Subsets<'a>(Vec<Subset<'a>>);

struct Subset<'a> {
    face: &'a Face,
    remapper: GlyphRemapper,
    /// By the glyph's id in the whole font.
    used: Vec<Option<Used<'a>>>,
}

#[derive(Clone, Copy, Default)]
pub struct Used<'a> {
    /// Its id in the subset.
    pub code: u16,
    /// How far a reader moves on after it, in thousandths of an em.
    pub width: f32,
    /// What it is copied as. A font has room for one reading of each glyph.
    pub text: Option<&'a str>,
}

impl<'a> Subsets<'a> {
    /// With each glyph of every word that was shaped, in an order that does not depend on theirs.
    pub fn of(pages: &'a Pages) -> Self {
        let mut readings: BTreeMap<(usize, u16), Option<&str>> = BTreeMap::new();
        for word in pages.words.iter() {
            for cluster in word.glyphs.chunk_by(|a, b| a.cluster == b.cluster) {
                let alone = (cluster.len() == 1).then(|| word.letters_of(&cluster[0]));
                for glyph in cluster {
                    let reading = readings.entry((glyph.face, glyph.id)).or_default();
                    *reading = reading.iter().copied().chain(alone).min_by_key(|text| (text.len(), *text));
                }
            }
        }
        let subset = |face| Subset { face, remapper: GlyphRemapper::new(), used: Vec::new() };
        let mut subsets: Vec<_> = pages.faces.iter().map(subset).collect();
        for ((face, id), text) in readings {
            let Subset { face, remapper, used } = &mut subsets[face];
            let advance = face.tables().and_then(|tables| {
                tables.glyph_metrics(Size::unscaled(), LocationRef::default()).advance_width(GlyphId::from(id))
            });
            // Rounded down, as in the table of widths that printpdf writes.
            let width = (advance.unwrap_or(0.0) * 1000.0 / face.units_per_em()).trunc();
            used.resize(id.into(), None);
            used.push(Some(Used { code: remapper.remap(id), width, text }));
        }
        Self(subsets)
    }

    /// For a glyph of the pages' words.
    #[inline]
    pub fn used(&self, glyph: &Glyph) -> Used<'a> {
        self.0[glyph.face].used[usize::from(glyph.id)].unwrap_or_default()
    }

    /// Adds the fonts as `F0`, `F1` and so on. printpdf embeds only what it sees in use, and learns each glyph's text
    /// there, so this returns operations that show every glyph once.
    pub fn embed(&self, resources: &mut PdfResources) -> Result<Vec<Op>, Error> {
        let mut specimen = vec![Op::StartTextSection];
        for (number, subset) in self.0.iter().enumerate().filter(|(_, subset)| !subset.used.is_empty()) {
            let id = FontId(format!("F{number}"));
            resources.fonts.map.insert(id.clone(), PdfFont::new(subset.font()?));
            let glyphs = subset.used.iter().flatten().map(|used| Codepoint {
                gid: used.code,
                offset: 0.0,
                cid: Some(used.text.unwrap_or("\u{FFFD}").into()),
            });
            specimen.push(Op::SetFont { font: PdfFontHandle::External(id), size: Pt(1.0) });
            specimen.push(Op::ShowText { items: vec![TextItem::GlyphIds(glyphs.collect())] });
        }
        specimen.push(Op::EndTextSection);
        Ok(specimen)
    }
}

impl Subset<'_> {
    fn font(&self) -> Result<ParsedFont, Error> {
        let faulty = |cause: String| Error::Font { name: self.face.name.clone(), cause };
        let bytes = subsetter::subset(self.face.font.data(), self.face.index, &self.remapper)
            .map_err(|cause| faulty(cause.to_string()))?;
        let mut font = ParsedFont::from_bytes(&bytes, 0, &mut Vec::new()).ok_or_else(|| faulty("unreadable".into()))?;
        // A subset's name starts with six capitals that tell it from other subsets of the font.
        let mut hasher = DefaultHasher::new();
        bytes.hash(&mut hasher);
        let tag: String = hasher.finish().to_le_bytes()[..6].iter().map(|byte| char::from(b'A' + byte % 26)).collect();
        font.font_name = Some(format!("{tag}+{}", self.face.name));
        Ok(font)
    }
}
