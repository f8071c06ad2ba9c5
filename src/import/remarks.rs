//! A unit that stands outside its heading: in a title, a footnote, or a column of its own.

use super::grid::Line;
use super::unit::{self, Unit};
use super::{Field, Finding, ImportTable, Meaning};
use crate::world::reading::{self, Era, bare};
use crate::world::{Calendar, Refusal, text};

/// Puts it into the headings that name none, with a warning. Where the remarks disagree, there is only the warning.
pub fn take_units(table: &mut ImportTable, titles: &[Line], calendar: &Calendar) {
    let is_footnote = |entry: &&Line| entry.filled().count() == 1 && table.is_left_out(table.place(Some(entry), None));
    let lines = titles.iter().chain(table.entries.iter().filter(is_footnote));
    let mut remarks: Vec<String> = lines.flat_map(Line::filled).map(String::from).collect();
    let of_units = table.columns.iter().position(|it| ["unit", "units"].contains(&bare(&it.heading).as_str()));
    remarks.extend(of_units.iter().flat_map(|at| table.values(*at)).map(String::from));
    let words: Vec<_> = remarks.iter().flat_map(|remark| unit::words(remark)).collect();

    // "m" or "b" in a title is seldom a multiple.
    let multiple = |word: &&String| word.len() > 3 && reading::multiple(word).is_some();
    let mut multiples: Vec<_> = words.iter().filter(multiple).map(|word| word.trim_end_matches('s')).collect();
    multiples.dedup();
    let eras: Vec<_> =
        words.iter().filter_map(|word| Some((word.to_uppercase(), reading::era(word, calendar)?))).collect();
    let early = eras.iter().find(|(_, era)| *era == Era::Before).map(|(label, _)| label.as_str());
    // With a number, as in "Realms of over a million, 300 BC", it may speak of something else.
    let is_plain = !words.iter().any(|word| word.contains(char::is_numeric) && unit::year_in(word).is_none());

    for at in 0..table.columns.len() {
        let column = &table.columns[at];
        let (said, is_certain) = match &column.meaning {
            meaning if unit::of(&column.heading, meaning, calendar) != Unit::Plain => continue,
            Meaning::Field(Field::Population) => {
                let is_told = of_units.is_some() || words.windows(2).any(|two| two[0] == "in" && multiple(&&two[1]));
                (multiples.first().copied(), is_told && multiples.len() == 1)
            }
            meaning if meaning.holds_years() => {
                let is_told = is_plain && words.iter().any(|word| ["all", "dates", "years"].contains(&word.as_str()));
                (early, is_told && eras.iter().all(|(_, era)| *era == Era::Before))
            }
            _ => continue,
        };
        let Some(said) = said else { continue };
        let cause = format!("The table says “{said}”, but not in the heading {}.", text::quoted(&column.heading));
        let hint = if is_certain { "The column was read so." } else { "If it holds for the column, put it there." };
        table.warnings.push(Finding::of_table(Refusal::new(cause, hint)));
        if is_certain {
            table.columns[at].heading += &format!(" ({said})");
        }
    }
}
