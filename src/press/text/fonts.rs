//! The book's own typeface, and the search of the system's fonts for whatever it lacks.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use cosmic_text::fontdb::{Database, FaceInfo, ID, Source, Stretch, Style, Weight};
use cosmic_text::skrifa::{FontRef, MetadataProvider, Tag};
use cosmic_text::{Font, FontSystem};

const OWN_FACES: usize = 4;

/// Regular, italic, bold and bold italic.
const LIBERTINUS: [&[u8]; OWN_FACES] = [
    include_bytes!(concat!(env!("OUT_DIR"), "/LibertinusSerif-Regular.otf")),
    include_bytes!(concat!(env!("OUT_DIR"), "/LibertinusSerif-Italic.otf")),
    include_bytes!(concat!(env!("OUT_DIR"), "/LibertinusSerif-Semibold.otf")),
    include_bytes!(concat!(env!("OUT_DIR"), "/LibertinusSerif-SemiboldItalic.otf")),
];

/// The starts of the names of families that sit well beside Libertinus, best first. Any other font comes after them.
const PREFERRED: [&str; 12] = [
    "Noto Naskh Arabic",
    "Noto Serif CJK SC",
    "Noto Serif",
    "Source Han Serif",
    "Times New Roman",
    "Songti",
    "SimSun",
    "Geeza Pro",
    "DejaVu Serif",
    "Noto Sans",
    "Segoe UI",
    "DejaVu Sans",
];

/// Which fonts a book may draw on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fonts {
    OwnOnly,
    WithSystem,
}

#[derive(Clone, Debug)]
pub struct Face {
    pub font: Arc<Font>,
    /// Its position in a collection file.
    pub index: u32,
    pub name: String,
}

impl Face {
    pub fn tables(&self) -> Option<FontRef<'_>> {
        FontRef::from_index(self.font.data(), self.index).ok()
    }

    pub fn units_per_em(&self) -> f32 {
        f32::from(self.font.metrics().units_per_em)
    }

    pub(super) fn has(&self, letters: &str) -> bool {
        self.tables().is_some_and(|tables| covers(&tables, letters))
    }

    fn load(system: &mut FontSystem, id: ID) -> Option<Self> {
        let info = system.db().face(id)?;
        let index = info.index;
        let name = info.post_script_name.clone();
        let weight = info.weight;
        Some(Self { font: system.get_font(id, weight)?, index, name })
    }
}

pub(super) fn own() -> Vec<Face> {
    static FACES: LazyLock<Vec<Face>> = LazyLock::new(|| {
        let mut database = Database::new();
        let ids: Vec<_> = LIBERTINUS
            .into_iter()
            .flat_map(|bytes| database.load_font_source(Source::Binary(Arc::new(bytes))))
            .collect();
        let mut system = FontSystem::new_with_locale_and_db("en".into(), database);
        ids.into_iter().filter_map(|id| Face::load(&mut system, id)).collect()
    });
    FACES.clone()
}

/// The best installed font that has these letters. Most books never ask, and so never wait for the system's list.
pub(super) fn installed(letters: &str) -> Option<Face> {
    static SYSTEM: LazyLock<Mutex<(FontSystem, Vec<ID>)>> = LazyLock::new(|| {
        let mut database = Database::new();
        database.load_system_fonts();
        let mut faces: Vec<_> = database.faces().collect();
        faces.sort_by_cached_key(|face| (rank(face), face.post_script_name.clone()));
        let ids = faces.iter().map(|face| face.id).collect();
        Mutex::new((FontSystem::new_with_locale_and_db("en".into(), database), ids))
    });
    let (system, ids) = &mut *SYSTEM.lock().unwrap_or_else(PoisonError::into_inner);
    let suits = |data: &[u8], index| {
        FontRef::from_index(data, index).is_ok_and(|tables| embeddable(&tables) && covers(&tables, letters))
    };
    let id = ids.iter().copied().find(|&id| system.db().with_face_data(id, suits) == Some(true))?;
    Face::load(system, id)
}

fn rank(face: &FaceInfo) -> (bool, u16, usize) {
    let unusual = face.style != Style::Normal || face.stretch != Stretch::Normal || face.monospaced;
    let family = |start: &&str| face.families.iter().any(|(name, _)| name.starts_with(start));
    (unusual, face.weight.0.abs_diff(Weight::NORMAL.0), PREFERRED.iter().position(family).unwrap_or(PREFERRED.len()))
}

/// Colour fonts keep their pictures outside their outlines, and a last-resort font has only boxes.
fn embeddable(tables: &FontRef) -> bool {
    let has = |tag: &[u8; 4]| tables.table_data(Tag::new(tag)).is_some();
    let last_resort = tables.charmap().map('\u{10FFFD}').is_some();
    (has(b"glyf") || has(b"CFF ")) && ![b"CBDT", b"sbix", b"COLR"].into_iter().any(has) && !last_resort
}

fn covers(tables: &FontRef, letters: &str) -> bool {
    let invisible = |c| matches!(c, '\u{200B}'..='\u{200F}' | '\u{2060}'..='\u{2069}' | '\u{FE00}'..='\u{FE0F}');
    let map = tables.charmap();
    letters.chars().all(|c| invisible(c) || map.map(c).is_some_and(|glyph| glyph.to_u32() != 0))
}
