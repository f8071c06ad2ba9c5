//! What a heading says of the numbers under it: "Population (million)", "Born (BC)", "Power (0–100)".

use super::{Field, Meaning};
use crate::world::reading::{self, Era, bare, is_month, without_footnotes};
use crate::world::{Calendar, text};

/// Words that leave a count of people, a year or a level as it is.
const OF_PEOPLE: &str = "population pop inhabitants people persons souls total est estimate estimated estimates approx \
                         census official historical latest current un in of as at by mid year ad ce bc bce s x";
const OF_YEARS: &str = "year years date approx c ca circa est yyyy mm dd in if known any dead ad ce bc bce or";
const OF_LEVELS: &str = "level rating value word words number or fudge ladder scale political societal current";

#[derive(Clone, Debug, PartialEq)]
pub enum Unit {
    Plain,
    /// How many people each 1 stands for.
    People(f64),
    /// That of the years that name none.
    Era(Era),
    /// The words that are not understood.
    Unknown(String),
}

/// The unit of a column, which depends on what the column is taken to mean.
pub fn of(heading: &str, meaning: &Meaning, calendar: &Calendar) -> Unit {
    let (main, remark) = split_remark(heading);
    match meaning {
        Meaning::Field(Field::Population) => {
            // The GM may say that "Believers (millions)" is a population.
            let has_own_unit = !matches!(of_population(&main), Unit::Unknown(_));
            match of_population(&format!("{} {remark}", if has_own_unit { &main } else { "" })) {
                Unit::Unknown(_) => Unit::Unknown(remark),
                unit => unit,
            }
        }
        _ if meaning.holds_years() => {
            let last_word = main.split([' ', '_']).rfind(|word| !word.is_empty()).unwrap_or_default();
            let era = [remark.as_str(), remark.trim_start_matches("year"), last_word];
            match era.into_iter().find_map(|label| reading::era(label, calendar)) {
                Some(era) => Unit::Era(era),
                None => plain_if_among(OF_YEARS, &remark),
            }
        }
        Meaning::Attribute { name, .. } => {
            let is_our_ladder = ["44", "4to4", "miserabletolegendary"].contains(&bare(&remark).as_str());
            let known = format!("{OF_LEVELS} {}", words(name).join(" "));
            if is_our_ladder { Unit::Plain } else { plain_if_among(&known, &remark) }
        }
        _ => Unit::Plain,
    }
}

fn plain_if_among(known: &str, remark: &str) -> Unit {
    if words(remark).iter().all(|word| is_among(known, word)) { Unit::Plain } else { Unit::Unknown(remark.into()) }
}

fn is_among(known: &str, word: &str) -> bool {
    known.split_whitespace().any(|known| known == word)
}

/// Every word must be a multiple, part of a date, or padding. "1000" alone could be a year or a multiple.
pub fn of_population(remark: &str) -> Unit {
    let words = words(remark);
    let has_era = words.iter().any(|word| is_among("ad ce bc bce", word));
    let is_year = |word: &str| {
        matches!(word.len(), 3 | 4) && word.parse().is_ok_and(|n: u32| n > 0 && (has_era || n != 100 && n != 1000))
    };
    let has_year = words.iter().any(|word| is_year(word));
    let is_multiple = words.iter().any(|word| word == "s" || word == "x");
    let mut unit = Unit::Plain;
    for word in &words {
        let people = match word.as_str() {
            "000" => Some(1e3),
            "1000" if is_multiple => Some(1e3),
            "1000000" => Some(1e6),
            _ => reading::multiple(word),
        };
        let is_day = has_year && word.len() <= 2 && word.parse::<u8>().is_ok();
        match people {
            Some(people) if unit == Unit::Plain => unit = Unit::People(people),
            None if is_year(word) || is_day || is_month(word) || is_among(OF_PEOPLE, word) => {}
            _ => return Unit::Unknown(remark.trim().into()),
        }
    }
    unit
}

/// The year that a heading names, by which the latest of several censuses is chosen.
pub fn year_in(heading: &str) -> Option<u32> {
    words(heading).iter().filter(|word| word.len() == 4).filter_map(|word| word.parse().ok()).max()
}

/// What is outside a heading's brackets, and what is inside them. Footnotes are neither.
pub fn split_remark(heading: &str) -> (String, String) {
    let mut main = String::new();
    let mut remark = String::new();
    for part in heading.split_inclusive([')', ']', '）']).map(without_footnotes) {
        let (outside, inside) = part.split_once(['(', '[', '（']).unwrap_or((part, ""));
        main.extend([outside, " "]);
        remark.extend([inside.trim_end_matches([')', ']', '）']), " "]);
    }
    (main.trim().into(), remark.trim().into())
}

/// Runs of letters and runs of digits, folded: "×1,000s" is "x", "1000" and "s".
pub fn words(heading: &str) -> Vec<String> {
    let folded = text::fold(heading).replace(",000", "000").replace('×', " x ").replace('%', " percent ");
    let letters: Vec<char> = folded.chars().collect();
    let runs = letters.chunk_by(|a, b| a.is_alphabetic() == b.is_alphabetic() && a.is_numeric() == b.is_numeric());
    runs.filter(|run| run[0].is_alphanumeric()).map(|run| run.iter().collect()).collect()
}
