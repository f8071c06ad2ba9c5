//! Years as people write them: signed, with an era, roughly, or within a full date.

use super::{amount, bare, plain, without_footnotes};
use crate::world::{Calendar, Refusal, Year, text};

/// In bytes.
const LONGEST_DATE: usize = 1000;
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
/// Words that say nothing of which year is meant.
const PADDING: [&str; 19] = [
    "c", "ca", "circa", "about", "around", "approx", "in", "the", "year", "of", "b", "d", "born", "died", "spring",
    "summer", "autumn", "fall", "winter",
];

/// These follow a day or a year. Elsewhere they may follow a century or an age: "14th c." is no year.
const ORDINALS: [&str; 4] = ["st", "nd", "rd", "th"];
const OUR_ERAS: [(&str, Era); 4] = [("bce", Era::Before), ("bc", Era::Before), ("ad", Era::After), ("ce", Era::After)];

/// The years before year 1, or those from it on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Era {
    Before,
    After,
}

/// Who wrote a year.
#[derive(Clone, Copy, PartialEq)]
enum Hand {
    /// For this campaign, and so in its calendar.
    Gm,
    /// Perhaps for another world, and perhaps through a spreadsheet that shortens years.
    Stranger,
}

/// Reads "421", "-63", "63 BC", "AD 14", "c. 378", "1066-10-14" or "23 September 63 BC", and the calendar's own eras.
/// A signed number is the calendar's own; "63 BC" is the 63rd year before year 1, with or without a year zero.
pub fn year(typed: &str, calendar: &Calendar) -> Result<Year, Refusal> {
    read(typed, Hand::Gm, None, calendar)
}

/// As [`year`], but warier, for a cell of a table. `usual` is the era that its heading gives to years that name none.
pub fn year_in_table(cell: &str, usual: Option<Era>, calendar: &Calendar) -> Result<Year, Refusal> {
    read(cell, Hand::Stranger, usual, calendar)
}

fn read(typed: &str, hand: Hand, usual: Option<Era>, calendar: &Calendar) -> Result<Year, Refusal> {
    let refuse = |cause: &str, hint: &str| Refusal::new(format!("{} {cause}.", text::quoted(typed)), hint);
    let no_year = || refuse("is not a year", "Write it as 421, -63, 63 BC or 1066-10-14.");
    if typed.len() > LONGEST_DATE {
        return Err(no_year());
    }
    let plain = plain(typed);
    let (date, era) = split_era(without_time(without_age(&plain)), hand, calendar);
    let era = era.or(usual);
    let words = date.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let has_ordinals = match hand {
        _ if words.clone().any(|word| is_month(word) || word == "year") => true,
        Hand::Gm => words.clone().next_back() != Some("c"),
        Hand::Stranger => false,
    };
    let words: Vec<_> =
        words.filter(|word| !(PADDING.contains(word) || has_ordinals && ORDINALS.contains(word))).collect();
    let numbers: Vec<_> = date.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).collect();
    let alone = date.trim_matches(|c: char| c.is_alphabetic() || " .,~?≈()".contains(c));
    let number = match (words.as_slice(), amount(alone)) {
        // An open range, such as "1066–", is no negative year.
        ([], Some(_)) if alone.ends_with('-') => return Err(no_year()),
        ([], Some(number)) if number.fract() == 0.0 => number,
        ([], None) if matches!(numbers.len(), 2 | 3) => {
            let digits = within_figures(&numbers, hand, era.is_some()).ok_or_else(|| {
                refuse("does not show which year is meant", "Give the year alone, or with four digits.")
            })?;
            signed(&date, digits).ok_or_else(no_year)?
        }
        ([month], _) if is_month(month) => {
            let digits = beside_month(&numbers, era.is_some()).ok_or_else(no_year)?;
            // Spreadsheets shorten 1966 in this way.
            let is_short = hand == Hand::Stranger && digits.len() == 2 && era.is_none();
            if is_short && date.contains(&format!("{month}-{digits}")) {
                return Err(refuse("does not show which year is meant", "Give the year alone, or with four digits."));
            }
            signed(&date, digits).ok_or_else(no_year)?
        }
        _ => return Err(no_year()),
    };
    if number.abs() > Year::LIMIT.into() {
        return Err(refuse("is too far off", &format!("Stay within ±{}.", Year::LIMIT)));
    }
    match (era, number as i32) {
        (Some(_), ..=0) => Err(refuse("is not a year of that era", "An era counts from 1, without a minus sign.")),
        (Some(Era::Before), number) => Ok(calendar.add(Year(1), -number)),
        (_, number) => calendar.check_year(Year(number)),
    }
}

/// The era that a label in a table names.
pub fn era(label: &str, calendar: &Calendar) -> Option<Era> {
    let label = bare(label);
    labels(Hand::Stranger, calendar).find(|(known, _)| *known == label).map(|(_, era)| era)
}

/// The calendar's own labels, bare. BC and AD count too, unless a table has them and the calendar is of another world.
fn labels(hand: Hand, calendar: &Calendar) -> impl Iterator<Item = (String, Era)> {
    let own = [(bare(&calendar.before), Era::Before), (bare(&calendar.after), Era::After)];
    let is_ours = own.iter().all(|(label, _)| label.is_empty() || OUR_ERAS.iter().any(|(ours, _)| ours == label));
    let ours =
        OUR_ERAS.into_iter().filter(move |_| is_ours || hand == Hand::Gm).map(|(label, era)| (label.into(), era));
    own.into_iter().filter(|(label, _)| !label.is_empty()).chain(ours)
}

/// A month's name, or its start, in lower case.
pub fn is_month(word: &str) -> bool {
    word.len() >= 3 && MONTHS.iter().any(|month| month.starts_with(word))
}

/// Encyclopedias add "(aged 59)" to a date.
fn without_age(date: &str) -> &str {
    let is_age = |rest: &str| rest.trim_start_matches('d').chars().all(|c| c.is_ascii_digit() || " -/)".contains(c));
    without_footnotes(
        date.rsplit_once("(age").filter(|(_, rest)| is_age(rest)).map_or(date, |(date, _)| date.trim_end()),
    )
}

/// Spreadsheets add midnight to a date.
fn without_time(date: &str) -> &str {
    let Some((before, _)) = date.split_once(':') else { return date };
    before.trim_end_matches(|c: char| c.is_ascii_digit()).strip_suffix(['t', ' ']).unwrap_or(date)
}

/// Takes the era's label off either end. The calendar's own labels come before ours.
fn split_era(date: &str, hand: Hand, calendar: &Calendar) -> (String, Option<Era>) {
    // A label is whole words, however it is dotted, and a date is short.
    let edges = date.char_indices().take(80).filter(|&(at, letter)| {
        letter.is_alphabetic() != date[..at].chars().next_back().is_some_and(char::is_alphabetic)
    });
    let parts: Vec<_> =
        edges.map(|(at, _)| date.split_at(at)).flat_map(|(a, b)| [(bare(a), b), (bare(b), a)]).collect();
    for (label, era) in labels(hand, calendar) {
        let is_label =
            |part: &str| part == label || part.strip_suffix(&label).is_some_and(|rest| PADDING.contains(&rest));
        let rests = parts.iter().filter(|(part, _)| is_label(part)).map(|(_, rest)| *rest);
        if let Some(rest) = rests.max_by_key(|rest| rest.matches('-').count()) {
            return (rest.into(), Some(era));
        }
    }
    (date.into(), None)
}

fn is_day(digits: &str) -> bool {
    digits.len() <= 2 && digits.parse().is_ok_and(|day: u8| (1..=31).contains(&day))
}

/// The year of a date in figures. "1/2/63" may be short for 1963, so two digits need an era.
fn within_figures<'a>(numbers: &[&'a str], hand: Hand, has_era: bool) -> Option<&'a str> {
    let is_year = |digits: &str| digits.len() >= 3 || has_era && !is_day(digits);
    // "1066/7" and "1010–11" run on into later years.
    let runs_on = |year: &str, end: &str| year.get(year.len().saturating_sub(end.len())..).is_some_and(|own| own < end);
    let is_month = |digits: &str| is_day(digits) && digits.parse().is_ok_and(|month: u8| month <= 12);
    match *numbers {
        [year, end] if hand == Hand::Stranger && year.len() == 4 && runs_on(year, end) => None,
        [year, month] | [month, year] if year.len() == 4 && is_month(month) => Some(year),
        [year, a, b] | [a, b, year] if is_year(year) && is_day(a) && is_day(b) && (is_month(a) || is_month(b)) => {
            Some(year)
        }
        _ => None,
    }
}

fn beside_month<'a>(numbers: &[&'a str], has_era: bool) -> Option<&'a str> {
    match *numbers {
        [year] if has_era || !is_day(year) => Some(year),
        [day, year] if is_day(day) && (has_era || !is_day(year)) => Some(year),
        [year, day] if is_day(day) && !is_day(year) => Some(year),
        _ => None,
    }
}

/// The year's number, negative if a minus sign leads it and does not just join it to the month.
fn signed(date: &str, digits: &str) -> Option<f64> {
    let lead = date.split_once(&format!("-{digits}")).map(|(before, _)| before);
    let negative = lead.is_some_and(|before| before.is_empty() || before.ends_with([' ', '/', '.']));
    digits.parse().ok().map(|number: f64| if negative { -number } else { number })
}
