//! The kinds of step in `steps.txt`, and the seeded filling of their blanks.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use crate::chance::{Chance, Seeded, pick, shuffle};

/// In every word that the players who are in on a secret may read, and in nothing public.
pub const SECRET_MARK: &str = "qz";
/// In every word that no player may read.
pub const PRIVATE_MARK: &str = "qx";

/// A step with blanks in it.
#[derive(Clone)]
pub struct Kind {
    pub section: String,
    pub name: String,
    /// Each starts with a space for both twins, `+` for the one that gets the secret, or `-` for the other.
    lines: Vec<String>,
}

/// Command lines that go through together or not at all.
#[derive(Clone)]
pub struct Step {
    pub name: String,
    /// Each with whether the first twin runs it, and whether the second does.
    pub lines: Vec<([bool; 2], String)>,
}

impl fmt::Display for Step {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "# {}", self.name)?;
        self.lines.iter().try_for_each(|(twins, line)| match twins {
            [true, true] => writeln!(out, "both  {line}"),
            [true, false] => writeln!(out, "A     {line}"),
            _ => writeln!(out, "B     {line}"),
        })
    }
}

/// The words that can fill each blank.
pub type Pools = BTreeMap<String, Vec<String>>;

pub struct Dealer {
    kinds: Vec<Kind>,
    chance: Seeded,
    /// Each twin's. They differ in the pools of secrets.
    pub pools: [Pools; 2],
    words_made: u32,
}

impl Dealer {
    pub fn new(seed: u64) -> Self {
        // Read as the test runs, so that a new kind of step can be tried without a build.
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/tests/twins/steps.txt");
        let mut kinds: Vec<Kind> = Vec::new();
        let mut pools = Pools::from([("seed".into(), vec![seed.to_string()])]);
        for line in std::fs::read_to_string(file).unwrap().lines() {
            if line.is_empty() || line.starts_with('#') {
                continue;
            } else if line.starts_with([' ', '+', '-']) {
                kinds.last_mut().unwrap().lines.push(line.into());
            } else if let Some((pool, words)) = line.split_once(" = ") {
                pools.insert(pool.into(), words.split(" | ").map(String::from).collect());
            } else {
                let (section, name) = line.split_once(": ").unwrap_or_else(|| panic!("steps.txt: {line}"));
                kinds.push(Kind { section: section.into(), name: name.into(), lines: Vec::new() });
            }
        }
        Self { kinds, chance: Seeded::new(seed), pools: [pools.clone(), pools], words_made: 0 }
    }

    /// The kinds of some sections, as the file orders them.
    pub fn kinds(&self, sections: &[&str]) -> Vec<Kind> {
        self.kinds.iter().filter(|kind| sections.contains(&kind.section.as_str())).cloned().collect()
    }

    pub fn shuffle(&mut self, kinds: &mut [Kind]) {
        shuffle(&mut self.chance, kinds);
    }

    pub fn any_twin(&mut self) -> usize {
        self.chance.below(2) as usize
    }

    /// A step whose secret goes to `keeper`, and the pools as they will be if it goes through.
    /// None if it needs something that no earlier step has made.
    pub fn deal(&mut self, kind: &Kind, keeper: usize) -> Option<(Step, [Pools; 2])> {
        let mut pools = self.pools.clone();
        let mut filled: BTreeMap<&str, String> = BTreeMap::new();
        let mut lines = Vec::new();
        for line in &kind.lines {
            let mut pieces = line[1..].trim().split('{');
            let mut text = pieces.next()?.to_owned();
            for piece in pieces {
                let (blank, rest) = piece.split_once('}').unwrap();
                if !filled.contains_key(blank) {
                    let pool = blank.trim_end_matches(|letter: char| letter.is_ascii_digit());
                    let word = match pool.strip_prefix('+') {
                        Some(pool) => self.make_word(pool, keeper, &mut pools),
                        None => self.pick_word(pool, keeper, &filled)?,
                    };
                    filled.insert(blank, word);
                }
                text = text + &filled[blank] + rest;
            }
            let runs = |twin| line.starts_with(' ') || line.starts_with('+') == (twin == keeper);
            lines.push(([runs(0), runs(1)], text));
        }
        Some((Step { name: kind.name.clone(), lines }, pools))
    }

    /// One that this step has not taken from the same pool yet.
    fn pick_word(&mut self, pool: &str, keeper: usize, filled: &BTreeMap<&str, String>) -> Option<String> {
        let is_taken = |word: &String| filled.iter().any(|(blank, taken)| blank.starts_with(pool) && taken == word);
        let free: Vec<_> = self.pools[keeper].get(pool)?.iter().filter(|word| !is_taken(word)).cloned().collect();
        pick(&mut self.chance, &free).cloned()
    }

    fn make_word(&mut self, pool: &str, keeper: usize, pools: &mut [Pools; 2]) -> String {
        let mark = match pool.split('-').next() {
            Some("secret") => Some(SECRET_MARK),
            Some("private") => Some(PRIVATE_MARK),
            _ => None,
        };
        self.words_made += 1;
        // From both ends of the alphabet, so that secrets come first and last in sorted lists.
        let initial = pick(&mut self.chance, &["A", "M", "Z"]).unwrap();
        let word = format!("{initial}{}{:03}", mark.unwrap_or("or"), self.words_made);
        for twin in (0..2).filter(|twin| mark.is_none() || *twin == keeper) {
            pools[twin].entry(pool.into()).or_default().push(word.clone());
        }
        word
    }
}

/// The words of a command line, where single quotes hold several together.
pub fn words(line: &str) -> Vec<String> {
    let split = |(at, piece): (usize, &str)| -> Vec<String> {
        if at % 2 == 1 { vec![piece.into()] } else { piece.split_whitespace().map(String::from).collect() }
    };
    line.split('\'').enumerate().flat_map(split).collect()
}
