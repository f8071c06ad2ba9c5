//! Text as words, and phrases found among them in a time that grows only with the text.

use std::collections::BTreeMap;

use crate::world::text;

/// In words. A longer phrase is known by its start.
const LONGEST_PHRASE: usize = 8;
/// In letters. Comparing two words costs the product of their lengths.
const LONGEST_SLIP: usize = 40;

#[derive(Clone, Debug)]
pub struct Word {
    /// In lower case, without accents or apostrophes.
    pub folded: String,
    pub is_capital: bool,
    pub is_possessive: bool,
}

/// All but the articles.
pub fn words(text: &str) -> Vec<Word> {
    let is_apostrophe = |c: char| matches!(c, '\'' | '’' | 'ʼ' | '`' | '´');
    let word = |typed: &str| {
        let typed = typed.trim_start_matches(is_apostrophe);
        let owner = typed.strip_suffix(['s', 'S']).unwrap_or(typed).strip_suffix(is_apostrophe);
        let is_possessive = owner.is_some();
        let folded = text::fold(&owner.unwrap_or(typed).replace(is_apostrophe, ""));
        let counts = !matches!(folded.as_str(), "" | "a" | "an" | "the");
        counts.then(|| Word { folded, is_capital: typed.starts_with(char::is_uppercase), is_possessive })
    };
    text.split(|c: char| !c.is_alphanumeric() && !is_apostrophe(c)).filter_map(word).collect()
}

/// One form for "raid", "raids", "raided" and "raiding".
pub fn stem(word: &str) -> String {
    let cut = |ending| word.strip_suffix(ending).filter(|rest: &&str| rest.len() >= 3);
    if let Some(rest) = ["ies", "ied"].into_iter().find_map(|it| word.strip_suffix(it).filter(|rest| rest.len() > 1)) {
        return format!("{rest}y");
    }
    let mut stem = cut("ing").or_else(|| cut("ed")).map_or_else(|| singular(word), String::from);
    let mut last = stem.chars().rev();
    let (last, before) = (last.next(), last.next());
    if stem.len() > 3 && (last == Some('e') || last == before) {
        stem.pop();
    }
    stem
}

/// For names and labels, in which other endings matter.
pub fn singular(word: &str) -> String {
    text::singular(word).into()
}

pub fn as_typed(word: &str) -> String {
    word.into()
}

/// Phrases, each with what it means.
pub struct Lexicon<T> {
    entries: BTreeMap<String, Vec<T>>,
    longest: usize,
    form: fn(&str) -> String,
}

/// A phrase found among words.
pub struct Hit<'a, T> {
    pub at: usize,
    pub len: usize,
    /// Never empty.
    pub meanings: &'a [T],
}

impl<T: Clone + PartialEq> Lexicon<T> {
    /// `form` gives the form in which words are compared.
    pub fn of<S: AsRef<str>>(form: fn(&str) -> String, phrases: impl IntoIterator<Item = (S, T)>) -> Self {
        let mut lexicon = Self { entries: BTreeMap::new(), longest: 0, form };
        for (phrase, meaning) in phrases {
            let mut words = words(phrase.as_ref());
            words.truncate(LONGEST_PHRASE);
            lexicon.longest = lexicon.longest.max(words.len());
            let key = lexicon.key(&words);
            let meanings = lexicon.entries.entry(key).or_default();
            if !meanings.contains(&meaning) {
                meanings.push(meaning);
            }
        }
        lexicon.entries.remove("");
        lexicon
    }

    fn key(&self, words: &[Word]) -> String {
        words.iter().map(|word| (self.form)(&word.folded)).collect::<Vec<_>>().join(" ")
    }

    /// What these words mean, taken all together.
    pub fn whole(&self, words: &[Word]) -> Option<&T> {
        self.at(words, 0).filter(|hit| hit.len == words.len()).map(|hit| &hit.meanings[0])
    }

    /// The longest phrase that starts at a word.
    pub fn at(&self, words: &[Word], at: usize) -> Option<Hit<'_, T>> {
        let most = self.longest.min(words.len().saturating_sub(at));
        (1..=most)
            .rev()
            .find_map(|len| Some(Hit { at, len, meanings: self.entries.get(&self.key(&words[at..at + len]))? }))
    }

    /// From left to right, none within another.
    pub fn all(&self, words: &[Word]) -> Vec<Hit<'_, T>> {
        let mut hits = Vec::new();
        let mut at = 0;
        while at < words.len() {
            let hit = self.at(words, at);
            at += hit.as_ref().map_or(1, |hit| hit.len);
            hits.extend(hit);
        }
        hits
    }

    /// Whether a word is one slip away from a long phrase. With two, or a short one, "convert" would be "covert".
    pub fn has_long_one_near(&self, word: &Word) -> bool {
        self.within(&(self.form)(&word.folded), 1).any(|(distance, key, _)| distance == 1 && key.len() >= 8)
    }

    /// What these words mean if they are a slip of the pen. Short words are too like one another to tell.
    pub fn near(&self, words: &[Word]) -> Option<&T> {
        let typed = self.key(words.get(..).filter(|words| words.len() <= LONGEST_PHRASE)?);
        let slips = match typed.chars().count() {
            4..=6 => 1,
            7..=LONGEST_SLIP => 2,
            _ => return None,
        };
        let near = self.within(&typed, slips).filter(|(_, key, _)| key.len() >= 4);
        near.min_by_key(|(distance, ..)| *distance).map(|(.., meaning)| meaning)
    }

    /// The phrases with the same first letter that are at most so many slips away, each with how many.
    fn within<'a>(&'a self, typed: &str, slips: usize) -> impl Iterator<Item = (usize, &'a str, &'a T)> {
        let first: String = typed.chars().take(1).collect();
        let alike = self.entries.range(first.clone()..).take_while(move |(key, _)| key.starts_with(&first));
        let alike = alike.filter(move |(key, _)| key.len().abs_diff(typed.len()) <= slips);
        let measured = alike.map(|(key, meanings)| (strsim::osa_distance(typed, key), key.as_str(), &meanings[0]));
        measured.filter(move |(distance, ..)| *distance <= slips)
    }
}

/// A number as digits, a word or an ordinal: "3", "three", "third", "3rd".
pub fn number(word: &str) -> Option<u32> {
    const CARDINALS: [&str; 12] =
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
    let digits = word.parse().ok().filter(|_| word.starts_with(|c: char| c.is_ascii_digit()));
    digits.or_else(|| place_in(&CARDINALS, word)).or_else(|| ordinal(word))
}

pub fn ordinal(word: &str) -> Option<u32> {
    const ORDINALS: [&str; 10] =
        ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];
    let word = word.to_ascii_lowercase();
    let digits = ["st", "nd", "rd", "th"].into_iter().find_map(|ending| word.strip_suffix(ending)?.parse().ok());
    digits.or_else(|| place_in(&ORDINALS, word.strip_suffix("ly").unwrap_or(&word)))
}

pub fn roman(word: &str) -> Option<u32> {
    place_in(&["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"], word)
}

/// "b" is 2.
pub fn letter(word: &str) -> Option<u32> {
    place_in(&["a", "b", "c", "d", "e", "f", "g", "h"], word)
}

fn place_in(list: &[&str], word: &str) -> Option<u32> {
    list.iter().zip(1..).find(|(known, _)| known.eq_ignore_ascii_case(word)).map(|(_, place)| place)
}
