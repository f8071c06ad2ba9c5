//! Invented names of places, in the tongues of `data/places.toml`.

use std::collections::HashSet;
use std::sync::LazyLock;

use serde::Deserialize;

use super::scatter::within;
use super::spread::nearest;
use super::{Point, distance};
use crate::chance::{Chance, Seeded, pick, shuffle};

#[derive(Deserialize)]
struct Lexicon {
    /// No name has one of these in it.
    shunned: String,
    /// Words for a sea, as in "The Bitter Gulf".
    waters: String,
    tongues: Vec<Tongue>,
}

/// Each is a list of parts of names, with spaces between.
#[derive(Deserialize)]
struct Tongue {
    heads: String,
    middles: String,
    lands: String,
    towns: String,
}

static LEXICON: LazyLock<Lexicon> =
    LazyLock::new(|| toml::from_str(include_str!("../../data/places.toml")).expect("data/places.toml is sound"));

#[derive(Clone, Copy)]
pub(super) enum Named {
    Land,
    Town,
}

/// After this many names that were taken, longer ones are tried.
const TRIES_OF_A_LENGTH: usize = 12;

/// A new name that sounds akin to another.
pub fn invent_name(like: &str, taken: impl Fn(&str) -> bool, chance: &mut impl Chance) -> String {
    tongue_of(like).name(Named::Land, taken, chance)
}

fn tongue_of(name: &str) -> &'static Tongue {
    let name = name.to_lowercase();
    LEXICON.tongues.iter().max_by_key(|tongue| tongue.likeness(&name)).unwrap_or(&LEXICON.tongues[0])
}

impl Tongue {
    fn name(&self, named: Named, taken: impl Fn(&str) -> bool, chance: &mut impl Chance) -> String {
        let endings = match named {
            Named::Land => &self.lands,
            Named::Town => &self.towns,
        };
        // Dice of its own never stick on one number, so the search ends.
        let chance = &mut Seeded::new(chance.below(u32::MAX).into());
        let mut tries = 0;
        loop {
            let middles = (tries / TRIES_OF_A_LENGTH).isqrt() + usize::from(tries == 0 && chance.happens(1, 8));
            let lists = [&self.heads].into_iter().chain(std::iter::repeat_n(&self.middles, middles)).chain([endings]);
            let name = lists.map(|list| one_of(list, chance)).fold(String::new(), joined);
            if reads_well(&name) && !taken(&name) {
                return name;
            }
            tries += 1;
        }
    }

    /// Mostly by how a name starts and ends, and a little by the pairs of letters in it.
    fn likeness(&self, name: &str) -> usize {
        let endings = self.lands.split_whitespace().chain(self.towns.split_whitespace());
        let ending = endings.filter(|it| name.ends_with(it)).map(str::len).max();
        let heads = self.heads.to_lowercase();
        let head = heads.split_whitespace().filter(|it| name.starts_with(it)).map(str::len).max();
        let is_ours = |pair: &&[u8]| heads.as_bytes().windows(2).any(|ours| ours == *pair);
        3 * (ending.unwrap_or(0) + head.unwrap_or(0)) + name.as_bytes().windows(2).filter(is_ours).count()
    }
}

fn one_of<'a>(list: &'a str, chance: &mut impl Chance) -> &'a str {
    pick(chance, &list.split_whitespace().collect::<Vec<_>>()).copied().unwrap_or_default()
}

fn is_vowel(letter: char) -> bool {
    "aeiouy".contains(letter.to_ascii_lowercase())
}

/// Where two vowels or two of one letter would meet, the first gives way.
fn joined(mut start: String, part: &str) -> String {
    let meeting = start.chars().last().zip(part.chars().next());
    if meeting.is_some_and(|(last, next)| last == next || is_vowel(last) && is_vowel(next)) {
        start.pop();
    }
    start + part
}

fn reads_well(name: &str) -> bool {
    let name = name.to_lowercase();
    let stutters = |length: usize| name.as_bytes().windows(2 * length).any(|it| it[..length] == it[length..]);
    name.len() > 3
        && name.split(is_vowel).all(|consonants| consonants.len() <= 4)
        && !(2..=4).any(stutters)
        && !LEXICON.shunned.split_whitespace().any(|word| name.contains(word))
}

/// Names all the places of one map, each in the tongue of its part of it, and none twice.
pub(super) struct Namer {
    homelands: Vec<(Point, &'static Tongue)>,
    /// In lower case.
    taken: HashSet<String>,
    chance: Seeded,
}

impl Namer {
    /// The tongues have their homes at some of these places, well apart.
    pub fn new(places: &[Point], mut chance: Seeded) -> Self {
        let mut tongues: Vec<_> = LEXICON.tongues.iter().collect();
        shuffle(&mut chance, &mut tongues);
        let mut homelands: Vec<(Point, &Tongue)> = Vec::new();
        for tongue in tongues.into_iter().take(3 + places.len() / 40) {
            let room = |at: &Point| homelands.iter().map(|(home, _)| distance(*home, *at)).fold(f32::MAX, f32::min);
            let tried = (0..8).filter_map(|_| pick(&mut chance, places).copied());
            let home = tried.max_by(|a, b| room(a).total_cmp(&room(b)));
            homelands.push((home.unwrap_or_default(), tongue));
        }
        Self { homelands, taken: HashSet::new(), chance }
    }

    pub fn name(&mut self, named: Named, at: Point) -> String {
        // Tongues mingle where they meet.
        let blurred =
            self.homelands.iter().map(|(home, _)| [distance(*home, at) * within(&mut self.chance, 1.0, 1.25), 0.0]);
        let (_, tongue) = self.homelands[nearest(blurred, [0.0; 2]).unwrap_or(0)];
        let name = tongue.name(named, |name| self.taken.contains(&name.to_lowercase()), &mut self.chance);
        self.taken.insert(name.to_lowercase());
        name
    }

    /// "The Bitter Gulf" or "Gulf of Orme".
    pub fn name_water(&mut self, kind: &str, at: Point) -> String {
        let word = one_of(&LEXICON.waters, &mut self.chance);
        if (kind == "Ocean" || self.chance.happens(3, 5)) && self.taken.insert(word.to_lowercase()) {
            format!("The {word} {kind}")
        } else {
            format!("{kind} of {}", self.name(Named::Land, at))
        }
    }
}
