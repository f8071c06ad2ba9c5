//! The years of a person's birth and death. One that is not certain goes into the notes, and never becomes a number.

use super::Field;
use super::cell::is_blank;
use super::grid::Line;
use super::reader::EntryReader;
use super::unit::Unit;
use crate::world::reading::{self, Era, bare};
use crate::world::{Calendar, Refusal, Round, World, Year, text};

/// How far a year may lie before the campaign's start, and after the round in play. A campaign of long rounds reaches
/// a hundred of them either way.
const FARTHEST_BACK: i32 = 5000;
const FARTHEST_AHEAD: i32 = 3000;
/// Beyond it, a death with no era is likelier to lie in that of the birth.
const LONGEST_LIFE: i32 = 120;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Life {
    pub born: Option<Year>,
    pub died: Option<Year>,
}

/// Reads lives as a table's headings say that they are written.
pub struct LifeReader<'a> {
    /// Those of Born, Died and Lifespan.
    eras: [Option<Era>; 3],
    /// Under "Name (Birth–Death)". Under any other heading, years after a name may be a reign.
    follows_name: bool,
    calendar: &'a Calendar,
}

impl<'a> LifeReader<'a> {
    pub fn new(reader: &EntryReader<'a>) -> Self {
        let era = |field| if let Unit::Era(era) = reader.unit(field) { Some(era) } else { None };
        let heading = reader.table.position(Field::Name).map(|at| bare(&reader.table.columns[at].heading));
        Self {
            eras: [Field::Born, Field::Died, Field::Lifespan].map(era),
            follows_name: heading
                .is_some_and(|it| ["birthdeath", "borndied", "lifespan"].iter().any(|end| it.ends_with(end))),
            calendar: &reader.world.calendar,
        }
    }

    /// "Maud (1102–1167)" as a name and a life. Years that cannot be read stay in the name.
    pub fn split_name(&self, name: String) -> (String, Life) {
        let parts = name.rsplit_once(" (").filter(|_| self.follows_name);
        let split = parts.and_then(|(name, years)| Some((name.to_owned(), span(years, None, self.calendar).ok()?)));
        split.filter(|(_, life)| life.died.is_none() || life.born <= life.died).unwrap_or((name, Life::default()))
    }

    /// `is_known` says whether the campaign has this person with these years already, which puts them beyond doubt.
    pub fn read(
        &self,
        reader: &mut EntryReader<'a>,
        entry: &'a Line,
        beside_name: Life,
        is_known: impl Fn(Life) -> bool,
    ) -> Life {
        let world = reader.world;
        let calendar = self.calendar;
        let [of_birth, of_death, of_span] = self.eras;
        let born = reader.get_or_keep(entry, Field::Born, |cell| year(cell, of_birth, &["d", "died"], calendar));
        let died = match is_alive(reader.raw(entry, Field::Died)) {
            true => None,
            false => reader.get_or_keep(entry, Field::Died, |cell| year(cell, of_death, &["b", "born"], calendar)),
        };
        let span =
            reader.get_or_keep(entry, Field::Lifespan, |cell| span(cell, of_span, calendar)).unwrap_or(beside_name);
        let mut life = Life { born: born.or(span.born), died: died.or(span.died) };
        if is_known(life) {
            return life;
        }
        let spanned = if span == beside_name { Field::Name } else { Field::Lifespan };
        let source = |own: Option<Year>, field| if own.is_some() { field } else { spanned };
        let fields = [source(born, Field::Born), source(died, Field::Died)];
        for (year, field) in [&mut life.born, &mut life.died].into_iter().zip(fields) {
            let cell = reader.value(entry, field).unwrap_or_default();
            if let Some(why) = year.and_then(|year| too_far(year, cell, world)) {
                reader.keep(entry, field, why);
                *year = None;
            }
        }
        if let Some((born, died)) = life.born.zip(life.died).filter(|(born, died)| died < born) {
            let cause =
                format!("The death in {} comes before the birth in {}.", calendar.year(died), calendar.year(born));
            for field in fields {
                reader.keep(entry, field, Refusal::new(&cause, "Write an early year as -63 or 63 BC."));
            }
            return Life::default();
        }
        let is_bare = of_death.is_none() && reader.raw(entry, Field::Died).bytes().all(|it| it.is_ascii_digit());
        if let Some((Year(born), Year(died))) =
            life.born.zip(life.died).filter(|_| is_bare && born.is_some() && died.is_some())
            && died <= -born
            && died - born > LONGEST_LIFE
        {
            let cause = format!("{died} names no era, and would make a life of {} years.", died - born - 1);
            reader.keep(entry, Field::Died, Refusal::new(cause, "Write the era with it."));
            life.died = None;
        }
        life
    }
}

pub fn is_alive(cell: &str) -> bool {
    ["alive", "living", "no", "present"].contains(&bare(cell).as_str())
}

/// `other_end` has the words by which a cell says that it gives the other end of the life, as "d. 1087" does under Born.
fn year(cell: &str, era: Option<Era>, other_end: &[&str], calendar: &Calendar) -> Result<Year, Refusal> {
    if other_end.contains(&first_word(cell).as_str()) && reading::era(&first_word(cell), calendar).is_none() {
        return Err(Refusal::new(format!("{} is not what its heading says.", text::quoted(cell)), "Move it."));
    }
    reading::year_in_table(cell.trim_end_matches('!'), era, calendar)
}

fn first_word(cell: &str) -> String {
    bare(cell.trim_start_matches('(').split([' ', '.']).next().unwrap_or_default())
}

/// "1028–1087", "63 BC – AD 14", "100–44 BC", "1950–", "b. 1950" or "d. 1087".
pub fn span(cell: &str, era: Option<Era>, calendar: &Calendar) -> Result<Life, Refusal> {
    let inner = cell.trim_matches(['(', ')', '!']);
    let read = |part: &str, era| match part.trim() {
        part if is_blank(part) || is_alive(part) => Ok(None),
        part => reading::year_in_table(part, era, calendar).map(Some),
    };
    let parts = [" to ", "–", "—", " - ", "-"].into_iter().find_map(|mark| inner.split_once(mark));
    match (parts, first_word(inner).as_str()) {
        (None, "b" | "born") => Ok(Life { born: read(inner, era)?, died: None }),
        (None, "d" | "died") => Ok(Life { born: None, died: read(inner, era)? }),
        // With nothing before it, the dash could be a minus sign.
        (Some((first, last)), _) if !first.is_empty() => {
            let is_early = reading::era(last.rsplit(' ').next().unwrap_or_default(), calendar) == Some(Era::Before);
            Ok(Life { born: read(first, is_early.then_some(Era::Before).or(era))?, died: read(last, era)? })
        }
        _ => Err(Refusal::new(format!("{} is not a span of years.", text::quoted(cell)), "Write it as 1028–1087.")),
    }
}

/// A date that has lost its format in a spreadsheet is a count of days since 1900, which must not pass for a year.
fn too_far(year: Year, cell: &str, world: &World) -> Option<Refusal> {
    let calendar = &world.calendar;
    let rounds = 100 * calendar.years_in(world.round) as i32;
    let back = calendar.between(year, calendar.first_year(Round::FIRST));
    let ahead = calendar.between(calendar.last_year(world.round), year);
    let is_far = back > FARTHEST_BACK.max(rounds) || ahead > FARTHEST_AHEAD.max(rounds);
    let is_meant = cell.ends_with('!') || cell.starts_with('+');
    let cause = match cell.len() == 5 && cell.bytes().all(|byte| byte.is_ascii_digit()) {
        true => format!("{cell} lies far outside the campaign, and looks like a spreadsheet's number for a date."),
        false => format!("{} lies far outside the campaign.", text::quoted(cell)),
    };
    (is_far && !is_meant).then(|| Refusal::new(cause, "If the year is meant, put ! after it."))
}
