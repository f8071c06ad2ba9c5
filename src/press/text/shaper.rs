//! Words turned into glyphs. A book repeats few words many times, so each is shaped once and then known by number.

use std::ops::{Index, Range};

use cosmic_text::harfrust::{Direction, Feature, Script, ShapePlan, Tag, UnicodeBuffer};
use foldhash::{HashMap, HashMapExt};
use unicode_segmentation::UnicodeSegmentation;

use super::fonts::{self, Face, Fonts};
use crate::chronicle::document::Style;

/// Small capitals read better a little apart. In ems.
const TRACKING: f32 = 0.03;

/// Everything besides its letters that decides a word's glyphs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cut {
    pub style: Style,
    /// Figures of one height and width, for tables, in place of old-style ones.
    pub lining: bool,
    pub right_to_left: bool,
}

impl Cut {
    const COUNT: usize = 32;

    fn number(self) -> usize {
        let Style { italic, bold, small_caps } = self.style;
        [self.right_to_left, self.lining, small_caps, bold, italic].iter().fold(0, |n, &bit| n * 2 + usize::from(bit))
    }

    fn own_face(self) -> usize {
        self.number() % 4
    }

    fn features(self) -> Vec<Feature> {
        let set = |tag, on: bool| Feature::new(Tag::new(tag), u32::from(on), ..);
        let small_caps = self.style.small_caps;
        vec![
            set(b"smcp", small_caps),
            set(b"liga", !small_caps),
            set(b"onum", !self.lining),
            set(b"pnum", !self.lining),
        ]
    }
}

/// The number of the shaper that made it, and below that its place among that one's words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WordId(u32);

impl WordId {
    const PLACE_BITS: u32 = 28;
}

/// All that some shapers have made, by their numbers.
#[derive(Debug)]
pub struct Lexicon<T = Word>(Vec<Vec<T>>);

impl Lexicon {
    pub fn iter(&self) -> impl Iterator<Item = &Word> {
        self.0.iter().flatten()
    }

    /// Something for each word, to be found by the word's id.
    pub fn map<T>(&self, make: impl Fn(&Word) -> T) -> Lexicon<T> {
        Lexicon(self.0.iter().map(|words| words.iter().map(&make).collect()).collect())
    }
}

impl<T> Index<WordId> for Lexicon<T> {
    type Output = T;

    fn index(&self, WordId(id): WordId) -> &T {
        &self.0[(id >> WordId::PLACE_BITS) as usize][(id % (1 << WordId::PLACE_BITS)) as usize]
    }
}

/// Lengths are in ems.
#[derive(Clone, Debug)]
pub struct Word {
    pub text: Box<str>,
    /// From left to right.
    pub glyphs: Vec<Glyph>,
    pub width: f32,
    /// Where it may be hyphenated, and its width so far.
    pub hyphens: Vec<(usize, f32)>,
    /// What a search should find here, when that is not what is printed.
    pub reads_as: Option<Box<str>>,
}

#[derive(Clone, Debug)]
pub struct Glyph {
    pub face: usize,
    pub id: u16,
    pub advance: f32,
    /// Rightwards and upwards.
    pub offset: (f32, f32),
    /// Where [`Word::letters_of`] finds its text.
    pub cluster: Range<u32>,
}

impl Word {
    /// What one of its glyphs draws, perhaps with its neighbours.
    pub fn letters_of(&self, glyph: &Glyph) -> &str {
        &self.text[glyph.cluster.start as usize..glyph.cluster.end as usize]
    }

    pub fn width_before(&self, offset: usize) -> f32 {
        let share = |cluster: &Range<u32>| {
            (offset.saturating_sub(cluster.start as usize) as f32 / cluster.len().max(1) as f32).min(1.0)
        };
        self.glyphs.iter().map(|glyph| glyph.advance * share(&glyph.cluster)).sum()
    }
}

pub struct Shaper {
    number: usize,
    pub words: Lexicon,
    pub faces: Vec<Face>,
    fonts: Fonts,
    known: Vec<HashMap<Box<str>, WordId>>,
    stand_ins: HashMap<Box<str>, Option<usize>>,
    plans: HashMap<(usize, Cut, Script), ShapePlan>,
    /// The places of its own words that have a letter which no font has.
    unprintable: Vec<usize>,
}

impl Shaper {
    /// How many can work on one document.
    pub const MOST: usize = 1 << (u32::BITS - WordId::PLACE_BITS);

    pub fn new(fonts: Fonts) -> Self {
        Self::numbered(0, fonts)
    }

    pub fn numbered(number: usize, fonts: Fonts) -> Self {
        let words = Lexicon(vec![Vec::new(); Self::MOST]);
        let known = vec![HashMap::new(); Cut::COUNT];
        let (stand_ins, plans, unprintable) = Default::default();
        Self { number, words, faces: fonts::own(), fonts, known, stand_ins, plans, unprintable }
    }

    /// Takes over the words of one with another number, which has only our own fonts. If this one has met no word yet,
    /// it goes on with those.
    pub fn adopt(&mut self, mut other: Self) {
        self.words.0[other.number] = other.words.0.swap_remove(other.number);
        if self.known.iter().all(HashMap::is_empty) {
            self.known = other.known;
        }
    }

    /// Blanks the words that have a letter which no font has, and says whether there were any.
    pub fn forget_unprintable(&mut self) -> bool {
        let had_any = !self.unprintable.is_empty();
        for place in self.unprintable.drain(..) {
            let word = &mut self.words.0[self.number][place];
            word.glyphs.clear();
            for known in &mut self.known {
                known.remove(&word.text);
            }
        }
        had_any
    }

    pub fn word(&self, id: WordId) -> &Word {
        &self.words[id]
    }

    pub fn shape(&mut self, text: &str, cut: Cut) -> WordId {
        if let Some(&id) = self.known[cut.number()].get(text) {
            return id;
        }
        let mut glyphs = self.glyphs(text, 0..text.len(), cut.own_face(), cut);
        if glyphs.iter().any(|glyph| glyph.id == 0) {
            let mut runs = self.runs_by_face(text, cut);
            if cut.right_to_left {
                runs.reverse();
            }
            glyphs = runs.into_iter().flat_map(|(face, part)| self.glyphs(text, part, face, cut)).collect();
        }
        let width = glyphs.iter().map(|glyph| glyph.advance).sum();
        let mut word = Word { text: text.into(), glyphs, width, hyphens: Vec::new(), reads_as: None };
        word.hyphens = syllable_ends(text).into_iter().map(|end| (end, word.width_before(end))).collect();
        let id = self.keep(word);
        self.known[cut.number()].insert(text.into(), id);
        id
    }

    /// The same glyphs, found by a search as other text.
    pub fn reading_as(&mut self, id: WordId, text: &str) -> WordId {
        self.keep(Word { reads_as: Some(text.into()), ..self.word(id).clone() })
    }

    fn keep(&mut self, word: Word) -> WordId {
        let own = &mut self.words.0[self.number];
        self.unprintable.extend(word.glyphs.iter().any(|glyph| glyph.id == 0).then_some(own.len()));
        own.push(word);
        WordId((self.number << WordId::PLACE_BITS | (own.len() - 1)) as u32)
    }

    fn runs_by_face(&mut self, text: &str, cut: Cut) -> Vec<(usize, Range<usize>)> {
        let mut runs: Vec<(usize, Range<usize>)> = Vec::new();
        for (at, letter) in text.grapheme_indices(true) {
            let own = cut.own_face();
            let face = if self.faces[own].has(letter) { own } else { self.stand_in(letter).unwrap_or(own) };
            match runs.last_mut() {
                Some((last, part)) if *last == face => part.end = at + letter.len(),
                _ => runs.push((face, at..at + letter.len())),
            }
        }
        runs
    }

    /// A face already in use is tried first, so that one script is set in one font.
    fn stand_in(&mut self, letter: &str) -> Option<usize> {
        if let Some(&face) = self.stand_ins.get(letter) {
            return face;
        }
        let mut face = self.faces.iter().position(|face| face.has(letter));
        if face.is_none()
            && self.fonts == Fonts::WithSystem
            && let Some(found) = fonts::installed(letter)
        {
            face = Some(self.faces.len());
            self.faces.push(found);
        }
        self.stand_ins.insert(letter.into(), face);
        face
    }

    fn glyphs(&mut self, text: &str, part: Range<usize>, face: usize, cut: Cut) -> Vec<Glyph> {
        let (shaper, em) = (self.faces[face].font.shaper(), self.faces[face].units_per_em());
        let direction = if cut.right_to_left { Direction::RightToLeft } else { Direction::LeftToRight };
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(&text[part.clone()]);
        buffer.set_direction(direction);
        buffer.guess_segment_properties();
        let script = buffer.script();
        let features = cut.features();
        let plan = self
            .plans
            .entry((face, cut, script))
            .or_insert_with(|| ShapePlan::new(shaper, direction, Some(script), None, &features));
        let shaped = shaper.shape_with_plan(plan, buffer, &features);

        let mut starts: Vec<_> = shaped.glyph_infos().iter().map(|info| part.start + info.cluster as usize).collect();
        starts.sort_unstable();
        let spaced = cut.style.small_caps && face == cut.own_face() && !cut.right_to_left;
        let glyphs = shaped.glyph_infos().iter().zip(shaped.glyph_positions()).map(|(info, position)| {
            let start = part.start + info.cluster as usize;
            let end = starts.get(starts.partition_point(|&other| other <= start)).copied().unwrap_or(part.end);
            let tracking = if spaced && position.x_advance != 0 { TRACKING } else { 0.0 };
            Glyph {
                face,
                id: info.glyph_id as u16,
                advance: position.x_advance as f32 / em + tracking,
                offset: (position.x_offset as f32 / em, position.y_offset as f32 / em),
                cluster: start as u32..end as u32,
            }
        });
        glyphs.collect()
    }
}

/// Only plain lower-case words are divided: the patterns are English, and a name should be found whole.
fn syllable_ends(text: &str) -> Vec<usize> {
    let from_first_letter = text.trim_start_matches(|c: char| !c.is_alphanumeric());
    let core = from_first_letter.trim_end_matches(|c: char| !c.is_alphanumeric() && c != '-');
    if core.len() < 6 || !core.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return Vec::new();
    }
    let mut end = text.len() - from_first_letter.len();
    let mut ends = Vec::new();
    for syllable in hypher::hyphenate_bounded(core, hypher::Lang::English, 2, 3) {
        end += syllable.len();
        ends.push(end);
    }
    ends.pop();
    ends
}
