//! Forgiving readers for what users type into fields, flags and tables.

use super::{Calendar, Refusal, Year, text};
use crate::fudge::{Ladder, Level};
use crate::words::Words;

/// A word of any ladder, or a number from −4 to +4. `ladder` gives the words for the hint.
pub fn level(typed: &str, ladder: Ladder) -> Result<Level, Refusal> {
    let word = text::fold(typed.trim()).replace('−', "-");
    if let Ok(number) = word.parse::<i32>() {
        return Level::try_from(number).map_err(|cause| Refusal::because(format!("{cause}.")));
    }
    let named = |ladder| Level::all().find(|level| level.word(ladder).eq_ignore_ascii_case(&word));
    [ladder, Ladder::Level, Ladder::Task, Ladder::Scope]
        .into_iter()
        .find_map(named)
        .ok_or_else(|| unknown("a level", typed, ladder.words()))
}

pub fn year(typed: &str, calendar: &Calendar) -> Result<Year, Refusal> {
    let number = typed.trim().replace('−', "-").parse();
    let number = number.map_err(|_| Refusal::new(format!("“{typed}” is not a year."), "Write it as 421 or -63."))?;
    calendar.check_year(Year(number))
}

/// One of an enum's words. `what` is "an orientation" and so on.
pub fn word<W: Words>(what: &str, typed: &str) -> Result<W, Refusal> {
    W::from_word(typed).ok_or_else(|| unknown(what, typed, W::ALL.iter().map(|known| known.label())))
}

/// Refuses a word, and suggests the nearest known one or else lists them.
pub fn unknown<'a>(what: &str, typed: &str, known: impl IntoIterator<Item = &'a str>) -> Refusal {
    let known: Vec<_> = known.into_iter().collect();
    let folded = text::fold(typed.trim());
    let nearest = known.iter().map(|word| (strsim::damerau_levenshtein(&folded, &text::fold(word)), word)).min();
    let hint = match nearest {
        Some((distance, word)) if distance <= 2 => format!("Did you mean {word}?"),
        _ if (1..=24).contains(&known.len()) => format!("Choose from {}.", known.join(", ")),
        _ => String::new(),
    };
    Refusal::new(format!("“{typed}” is not {what}."), hint)
}
