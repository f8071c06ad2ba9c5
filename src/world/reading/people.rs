//! Numbers of people, as censuses and map generators write them.

use super::{amount, decimal, plain, without_footnotes};
use crate::world::{Refusal, text};

/// How many a word such as "million" or "k" stands for.
pub fn multiple(word: &str) -> Option<f64> {
    match word {
        "k" | "thousand" | "thousands" | "thous" | "tsd" => Some(1e3),
        "m" | "mn" | "mil" | "mill" | "mln" | "mio" | "million" | "millions" => Some(1e6),
        "b" | "bn" | "billion" | "billions" => Some(1e9),
        _ => None,
    }
}

/// "3434962", "3,434,962", "3.4M", "c. 12 thousand" or "5,000 (2020 est.)".
///
/// `each` is how many people 1 stands for, unless the text has a multiple of its own. Counted in thousands or millions,
/// "1,412" could be either of two numbers, and `point` is the decimal mark that decides.
pub fn population(typed: &str, each: f64, point: Option<char>) -> Result<u64, Refusal> {
    let refuse = |cause: &str, hint: &str| Refusal::new(format!("{} {cause}.", text::quoted(typed)), hint);
    let no_count = || refuse("is not a population", "Write it as 250000 or 1.2M.");
    let plain = plain(typed);
    let count = without_census(&plain);
    let count = ["approx", "about", "ca", "c"].iter().find_map(|rough| count.strip_prefix(rough)).unwrap_or(count);
    let count = count.trim_start_matches(['~', '≈', ' ']);
    let count = count.strip_prefix(". ").unwrap_or(count).trim_end_matches("people").trim_end();
    let digits = count.trim_end_matches(char::is_alphabetic);
    let (each, point) = match &count[digits.len()..] {
        "" => (each, point),
        word => (multiple(word).ok_or_else(no_count)?, point.or(Some('.'))),
    };
    let digits = digits.trim_end();
    let number = match (amount(digits), decimal(digits)) {
        (Some(whole), Some(fraction)) if whole != fraction && each > 1.0 => match point {
            Some(point) if digits.contains(point) => fraction,
            Some(_) => whole,
            None => {
                return Err(refuse("could be a fraction or a whole number", "Write it without the mark, or as 1.4M."));
            }
        },
        (number, _) => number.filter(|number| *number >= 0.0).ok_or_else(no_count)?,
    };
    // A few people and a half are surely thousands or millions, under a heading that does not say so.
    if each == 1.0 && number < 1000.0 && number.fract() != 0.0 {
        return Err(refuse("is no whole number of people", "If it counts millions, say so in the heading."));
    }
    Ok((number * each).round() as u64)
}

/// Without a closing remark on when and how the people were counted.
fn without_census(count: &str) -> &str {
    let is_census = |remark: &str| {
        let mut words = remark.split([' ', '.', ',', ')']).filter(|word| !word.is_empty());
        words
            .all(|word| ["est", "estimate", "census"].contains(&word) || word.len() == 4 && word.parse::<u16>().is_ok())
    };
    let count = count.rsplit_once('(').filter(|(_, remark)| is_census(remark)).map_or(count, |(count, _)| count);
    without_footnotes(count.trim_end())
}

/// The decimal mark of a column of numbers, if any of them shows it, as "0,5" and "1,200,000" do.
pub fn decimal_mark<'a>(numbers: impl IntoIterator<Item = &'a str>) -> Option<char> {
    numbers.into_iter().filter(|number| number.chars().all(|c| c.is_ascii_digit() || ",.".contains(c))).find_map(
        |number| {
            let at = number.rfind([',', '.'])?;
            let (mark, other) = if number[at..].starts_with(',') { (',', '.') } else { ('.', ',') };
            if number[..at].contains(mark) {
                Some(other)
            } else {
                (number.len() - at != 4 || number.starts_with('0') || at > 3).then_some(mark)
            }
        },
    )
}
