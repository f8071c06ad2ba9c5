//! A table of relations: a list of pairs, or a square matrix such as Azgaar's Fantasy Map Generator exports.

use std::collections::BTreeMap;

use super::cell::{self, has_value};
use super::grid::Line;
use super::reader::EntryReader;
use super::table::Column;
use super::{Cause, Field, Meaning, Notes, Place, Rows};
use crate::fudge::{Ladder, Level, signed};
use crate::world::reading::{self, bare};
use crate::world::{Pair, Refusal, SocietyId, TreatyKind, text};

#[derive(Clone, Debug, PartialEq)]
pub struct RelationRow {
    pub society: SocietyId,
    pub other: SocietyId,
    pub level: Option<Level>,
    /// Each with the party that the treaty names first: the vassal, or who lays sanctions.
    pub treaties: Vec<(TreatyKind, SocietyId)>,
    pub secret: bool,
}

/// What a word says of the first society towards the second.
#[derive(Clone, Copy)]
pub struct Stance {
    pub level: Option<Level>,
    pub treaty: Option<TreatyKind>,
    /// The treaty runs from the second to the first.
    reversed: bool,
}

/// With what goes into the notes of societies, since a relation has none.
pub fn read(reader: &mut EntryReader) -> Rows {
    let mut found = Found::default();
    if reader.table.matrix {
        matrix(reader, &mut found)
    } else {
        list(reader, &mut found)
    }
    Rows::Relations(found.rows.into_values().map(|(row, _)| row).collect(), found.notes)
}

fn list(reader: &mut EntryReader, found: &mut Found) {
    let names: BTreeMap<_, _> = reader.world.societies.iter().map(|society| (society.id, &society.name)).collect();
    for entry in reader.entries() {
        let pair = [Field::Society, Field::Other]
            .map(|field| reader.need(entry, field).and_then(|name| reader.society(entry, field, name)));
        let stances = [Field::Level, Field::Treaty].map(|field| reader.all(entry, field, stances).concat()).concat();
        let secret = reader.secret(entry).unwrap_or(false);
        let mut notes = reader.notes(entry);
        let [Some(society), Some(other)] = pair else { continue };
        for (heading, _) in &mut notes.extras {
            *heading = format!("{heading} (relations with {})", names[&other]);
        }
        if society == other {
            let refusal = Refusal::new("A society has no relations with itself.", "Name another.");
            reader.refuse(Cause::Unreadable(Field::Other), entry, Field::Other, refusal);
        } else {
            let row = RelationRow { society, other, level: None, treaties: Vec::new(), secret };
            found.notes.push((society, notes));
            found.add(reader, entry, None, row, &stances);
        }
    }
}

/// What a column of a matrix is headed by.
#[derive(Clone, Copy, PartialEq)]
enum Head {
    Society(SocietyId),
    /// A name that no society has.
    Unknown,
    /// Words over a column of remarks.
    Remarks,
    /// The column of names, or one that the GM has left out.
    Nothing,
}

fn head(reader: &mut EntryReader, at: usize, column: &Column) -> Head {
    if column.meaning != Meaning::Extra {
        return Head::Nothing;
    }
    let name = cell::value(&column.heading, &Meaning::Field(Field::Society));
    let mut written = reader.table.values(at);
    written.retain(|cell| *cell != "x");
    if reader.societies.bearers(name).is_empty() && !written.is_empty() && written.iter().all(|it| stances(it).is_err())
    {
        return Head::Remarks;
    }
    let found = reader.look_up_society(name, None);
    found
        .map_err(|why| reader.fault(Cause::UnknownSociety, None, Some(column), why))
        .map_or(Head::Unknown, Head::Society)
}

fn matrix(reader: &mut EntryReader, found: &mut Found) {
    let table = reader.table;
    let heads: Vec<_> = table.columns.iter().enumerate().map(|(at, column)| head(reader, at, column)).collect();
    let headed = |wanted| table.columns.iter().zip(&heads).filter(move |(_, head)| **head == wanted).map(|(it, _)| it);
    let remarks: Vec<_> = headed(Head::Remarks).map(|column| text::quoted(&table.label(column))).collect();
    if !remarks.is_empty() {
        reader.warn_of_table(format!("Kept in the notes, as naming no society: {}.", text::first_of(remarks, 10)));
    }
    for entry in reader.entries() {
        let Some(name) = reader.need(entry, Field::Society) else { continue };
        // An unknown society is reported once, at the head of its column.
        if headed(Head::Unknown).any(|column| column.heading == name) {
            continue;
        }
        let Some(society) = reader.society(entry, Field::Society, name) else { continue };
        let mut notes = Notes::default();
        for ((column, cell), head) in table.columns.iter().zip(&entry.cells).zip(&heads) {
            match *head {
                Head::Remarks if !cell.is_empty() => {
                    notes.extras.push((format!("{} (relations)", table.label(column)), cell.clone()));
                }
                Head::Society(other) if other != society && has_value(cell) => {
                    let row = RelationRow { society, other, level: None, treaties: Vec::new(), secret: false };
                    match stances(cell::value(cell, &Meaning::Field(Field::Level))) {
                        Ok(stances) => found.add(reader, entry, Some(column), row, &stances),
                        Err(refusal) => {
                            reader.fault(Cause::Unreadable(Field::Level), Some(entry), Some(column), refusal)
                        }
                    }
                }
                _ => {}
            }
        }
        found.notes.push((society, notes));
    }
}

#[derive(Default)]
struct Found {
    /// One for each pair's open dealings and one for its secret ones, with the place that first gave it.
    rows: BTreeMap<(Pair, bool), (RelationRow, Place)>,
    notes: Vec<(SocietyId, Notes)>,
}

impl Found {
    fn add(
        &mut self,
        reader: &mut EntryReader,
        entry: &Line,
        column: Option<&Column>,
        new: RelationRow,
        stances: &[Stance],
    ) {
        let society = new.society;
        let other = new.other;
        let (row, first) = self
            .rows
            .entry((Pair::new(society, other), new.secret))
            .or_insert((new, reader.table.place(Some(entry), column)));
        for stance in stances {
            if let Some((was, now)) = row.level.zip(stance.level).filter(|(was, now)| was != now) {
                let cause = format!(
                    "This puts the pair at {}. {first} puts it at {}.",
                    signed(now.value()),
                    signed(was.value())
                );
                reader.fault(
                    Cause::Disagreement,
                    Some(entry),
                    column,
                    Refusal::new(cause, "Two societies have one level between them: keep one."),
                );
            }
            row.level = row.level.or(stance.level);
            let Some(kind) = stance.treaty else { continue };
            let from = if stance.reversed { other } else { society };
            let opposed = row.treaties.iter().any(|&(known, by)| known == kind && by != from);
            if opposed && kind == TreatyKind::Vassalage {
                let cause = format!("Each of the two is the other's vassal. {first} has it the other way round.");
                reader.fault(
                    Cause::Disagreement,
                    Some(entry),
                    column,
                    Refusal::new(cause, "Write Suzerain for the overlord."),
                );
            } else if !row.treaties.contains(&(kind, from)) && (!opposed || kind == TreatyKind::Sanctions) {
                row.treaties.push((kind, from));
            }
        }
    }
}

/// A level, one of Azgaar's words, a treaty, or several: "Good, alliance".
pub fn stances(cell: &str) -> Result<Vec<Stance>, Refusal> {
    let cell = &text::line(&cell.replace('\n', ";"))?;
    stance(cell).map(|one| vec![one]).or_else(|_| cell::items(cell).map(stance).collect())
}

fn stance(word: &str) -> Result<Stance, Refusal> {
    use TreatyKind::{Alliance, Pact, Sanctions, Vassalage, War};
    let key = bare(word);
    let (level, treaty) = match key.as_str() {
        "ally" | "allies" | "allied" => (Some(3), Some(Alliance)),
        "friendly" | "friend" => (Some(1), None),
        "neutral" => (Some(0), None),
        "suspicion" | "suspicious" => (Some(-1), None),
        "rival" | "rivals" => (Some(-2), None),
        "enemy" | "enemies" => (Some(-3), Some(War)),
        "vassal" | "suzerain" | "overlord" => (Some(0), Some(Vassalage)),
        "unknown" | "nocontact" => (None, None),
        "alliance" => (None, Some(Alliance)),
        "treaty" | "pact" => (None, Some(Pact)),
        "vassalage" => (None, Some(Vassalage)),
        "sanctions" | "embargo" => (None, Some(Sanctions)),
        "war" | "atwar" => (None, Some(War)),
        _ => match reading::level(word, Ladder::Level) {
            Ok(level) => (Some(level.value()), None),
            Err(refusal) if word.contains(|c: char| c.is_numeric()) => return Err(refusal),
            Err(_) => {
                let known = "Ally Friendly Neutral Suspicion Rival Enemy Unknown Vassal Suzerain Alliance Treaty Vassalage Sanctions War";
                return Err(reading::unknown(
                    "a relation",
                    word,
                    Ladder::Level.words().into_iter().chain(known.split(' ')),
                ));
            }
        },
    };
    Ok(Stance { level: level.map(Level::clamped), treaty, reversed: matches!(key.as_str(), "suzerain" | "overlord") })
}
