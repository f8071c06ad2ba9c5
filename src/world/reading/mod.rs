//! Forgiving readers for what users type into fields, flags and tables. What could mean two things is refused.

mod people;
#[cfg(test)]
mod tests;
mod year;

pub use people::{decimal_mark, multiple, population};
pub use year::{Era, era, is_month, year, year_in_table};

use super::{Refusal, Rgb, text};
use crate::fudge::{Ladder, Level, signed};
use crate::words::Words;

/// Comparing two words costs the product of their lengths, and nobody types a longer one.
const LONGEST_SLIP: usize = 80;
/// Everyday words for steps of the ladders.
const OTHER_LEVELS: [(&str, i32); 6] =
    [("abysmal", -4), ("average", 0), ("large", 1), ("verylarge", 2), ("excellent", 3), ("empire", 4)];

/// A word of any ladder, a number from −4 to +4, or both, as in "Good (+1)". `ladder` gives the words for the hint.
pub fn level(typed: &str, ladder: Ladder) -> Result<Level, Refusal> {
    let plain = plain(typed);
    if let Some(number) = decimal(&plain) {
        return step(typed, number);
    }
    if plain.starts_with('(') && plain.ends_with(')') && decimal(plain.trim_matches(['(', ')'])).is_some() {
        let cause = format!("{} could be above or below Fair.", text::quoted(typed));
        return Err(Refusal::new(cause, "Write it with its sign and no brackets."));
    }
    let letters: String = plain.chars().filter(|c| c.is_alphabetic()).collect();
    let named = |ladder| Level::all().find(|level| bare(level.word(ladder)) == letters);
    let other = || OTHER_LEVELS.iter().find(|(word, _)| *word == letters).map(|&(_, value)| Level::clamped(value));
    let unknown = || unknown("a level", typed, ladder.words());
    let level = [Ladder::Level, Ladder::Task, Ladder::Scope].into_iter().find_map(named).or_else(other);
    let level = level.ok_or_else(unknown)?;
    let Some(digit) = plain.find(|c: char| c.is_ascii_digit()) else {
        // "Good+" is a step of its own at some tables, which we must not drop.
        return if plain.contains('+') || plain.ends_with('-') { Err(unknown()) } else { Ok(level) };
    };
    let end = plain.rfind(|c: char| c.is_ascii_digit()).unwrap_or(digit);
    let sign = if plain[..digit].ends_with('-') { -1.0 } else { 1.0 };
    if decimal(&plain[digit..=end]).map(|number| sign * number) == Some(level.value().into()) {
        return Ok(level);
    }
    let cause = format!("{} gives two levels: the word means {}.", text::quoted(typed), signed(level.value()));
    Err(Refusal::new(cause, "Keep the word or the number."))
}

fn step(typed: &str, number: f64) -> Result<Level, Refusal> {
    let refuse =
        |cause| Refusal::new(format!("{} {cause}.", text::quoted(typed)), "Give a whole number from −4 to +4.");
    match Level::new(number as i32) {
        None => Err(refuse("is off the ladder")),
        Some(_) if number.fract() != 0.0 => Err(refuse("lies between two steps of the ladder")),
        Some(level) => Ok(level),
    }
}

/// A whole number, with any kind of minus sign: "+2", "−1", "3.0", "1,200". `what` is "a modifier" and so on.
pub fn integer(what: &str, typed: &str) -> Result<i32, Refusal> {
    let whole = amount(&plain(typed)).filter(|number| number.fract() == 0.0 && number.abs() <= i32::MAX.into());
    let refusal = || Refusal::new(format!("{} is not {what}.", text::quoted(typed)), "Give a whole number.");
    whole.map(|number| number as i32).ok_or_else(refusal)
}

pub fn yes_or_no(typed: &str) -> Result<bool, Refusal> {
    match plain(typed).as_str() {
        "yes" | "y" | "true" | "on" | "1" | "1.0" | "x" | "✓" | "✔" | "✅" | "☑" => Ok(true),
        "no" | "n" | "false" | "off" | "0" | "0.0" | "☐" => Ok(false),
        _ => Err(Refusal::new(format!("{} is neither yes nor no.", text::quoted(typed)), "Write one of the two.")),
    }
}

/// A colour as maps and the web give it: "#ffa262" or "#fa6".
pub fn colour(typed: &str) -> Result<Rgb, Refusal> {
    let digits: Option<Vec<u8>> =
        plain(typed).trim_start_matches('#').chars().map(|c| Some(c.to_digit(16)? as u8)).collect();
    match digits.as_deref() {
        Some(&[r, g, b]) => Ok([r * 17, g * 17, b * 17]),
        Some(&[r1, r0, g1, g0, b1, b0] | &[r1, r0, g1, g0, b1, b0, _, _]) => {
            Ok([r1 * 16 + r0, g1 * 16 + g0, b1 * 16 + b0])
        }
        _ => Err(Refusal::new(format!("{} is not a colour.", text::quoted(typed)), "Write it as #a32e28.")),
    }
}

/// One of an enum's words, in the singular or the plural. `what` is "an orientation" and so on.
pub fn word<W: Words>(what: &str, typed: &str) -> Result<W, Refusal> {
    let stem = |word: &str| {
        let word = bare(word).replace('z', "s");
        word.strip_suffix("ies").map_or_else(|| word.trim_end_matches('s').into(), |stem| format!("{stem}y"))
    };
    let wanted = stem(typed);
    let alike = || W::ALL.iter().copied().find(|known| [known.key(), known.label()].map(stem).contains(&wanted));
    W::from_word(typed).or_else(alike).ok_or_else(|| unknown(what, typed, W::ALL.iter().map(|known| known.label())))
}

/// Refuses a word, and suggests the nearest known one or else lists them.
pub fn unknown<'a>(what: &str, typed: &str, known: impl IntoIterator<Item = &'a str>) -> Refusal {
    let known: Vec<_> = known.into_iter().collect();
    let hint = match nearest(typed, known.iter().copied()) {
        Some(word) => format!("Did you mean {word}?"),
        None if (1..=24).contains(&known.len()) => format!("Choose from {}.", known.join(", ")),
        None => String::new(),
    };
    Refusal::new(format!("{} is not {what}.", text::quoted(typed)), hint)
}

/// The known word that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let folded = text::fold(typed.trim());
    let length = folded.chars().count();
    if length > LONGEST_SLIP {
        return None;
    }
    let slips = if length < 4 { 1 } else { 2 };
    let near = known.into_iter().filter(|word| word.chars().count().abs_diff(length) <= slips);
    let (distance, word) = near.map(|word| (strsim::osa_distance(&folded, &text::fold(word)), word)).min()?;
    // One letter is a single slip from every other.
    (distance <= slips && distance < length).then_some(word)
}

/// Only the letters and digits, folded: the form in which keywords and headings are compared.
pub fn bare(typed: &str) -> String {
    text::fold(typed).chars().filter(|c| c.is_alphanumeric()).collect()
}

/// Without the marks that an encyclopedia puts straight after a word: "France[a]", "1087[5][note 2]".
pub fn without_footnotes(mut typed: &str) -> &str {
    while let Some((rest, mark)) = typed.strip_suffix(']').and_then(|open| open.rsplit_once('[')) {
        let number = mark.trim_start_matches(['N', 'n']).trim_start_matches("ote").trim_start_matches('b').trim_start();
        let is_number = number.len() <= 3 && number.parse::<u16>().is_ok() && !number.starts_with('0');
        let is_letter = mark.len() <= 2 && !mark.is_empty() && mark.bytes().all(|byte| byte.is_ascii_lowercase());
        // "Legion [2]" is a name, but not so "Maud (1102–1167) [2]".
        let is_name = rest.ends_with(' ') && !rest.ends_with(") ");
        if !(is_number || is_letter || mark == "citation needed") || rest.is_empty() || is_name {
            break;
        }
        typed = rest.trim_end();
    }
    typed
}

/// Folded, with one kind of minus sign, and without a closing full stop.
fn plain(typed: &str) -> String {
    let folded = text::fold(typed).replace(['−', '–', '—', '‐', '‒'], "-").replace(text::is_invisible, "");
    folded.trim().trim_end_matches('.').trim_end().into()
}

/// A number with a decimal point or comma, and its sign before or after.
fn decimal(plain: &str) -> Option<f64> {
    let (sign, digits) = match plain.strip_prefix('-').or_else(|| plain.strip_suffix('-')) {
        Some(digits) => (-1.0, digits.trim()),
        None => (1.0, plain.trim_start_matches(['+', '±']).trim()),
    };
    let number: f64 = digits.replace(',', ".").parse().ok()?;
    (digits.starts_with(|c: char| c.is_ascii_digit()) && number.is_finite()).then_some(sign * number)
}

/// A count, in which a mark before exactly three digits parts thousands.
fn amount(plain: &str) -> Option<f64> {
    let ungrouped = [',', '.', ' ', '\'', '_'].into_iter().find_map(|mark| {
        let (first, rest) = plain.split_once(mark)?;
        let is_group = |group: &str| group.split([',', '.']).next().is_some_and(|digits| digits.len() == 3);
        let leads = (1..=3).contains(&first.trim_start_matches(['+', '-', '0']).len());
        (leads && !plain.contains('e') && rest.split(mark).all(is_group)).then(|| plain.replace(mark, ""))
    });
    decimal(ungrouped.as_deref().unwrap_or(plain))
}
