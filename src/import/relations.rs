//! A table of relations: a list of pairs, or a square matrix such as Azgaar's Fantasy Map Generator exports.

use std::collections::BTreeMap;

use super::cells::{self, Reader, is_blank};
use super::source::Line;
use super::table::Column;
use super::{Field, Meaning, Notes, Place, Rows};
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
struct Stance {
    level: Option<Level>,
    treaty: Option<TreatyKind>,
    /// The treaty runs from the second to the first.
    reversed: bool,
}

/// With what goes into the notes of societies, since a relation has none.
pub fn read(reader: &mut Reader) -> Rows {
    let mut found = Found::default();
    if reader.table.matrix {
        matrix(reader, &mut found)
    } else {
        list(reader, &mut found)
    }
    Rows::Relations(found.rows.into_values().map(|(row, _)| row).collect(), found.notes)
}

fn list(reader: &mut Reader, found: &mut Found) {
    let world = reader.world;
    for entry in reader.entries() {
        let pair =
            [Field::Society, Field::Other].map(|field| reader.need(entry, field, |cell| cells::society(world, cell)));
        let stances = [Field::Level, Field::Treaty].map(|field| reader.all(entry, field, stances).concat()).concat();
        let (secret, mut notes) = (reader.secret(entry).unwrap_or(false), reader.notes(entry));
        let [Some(society), Some(other)] = pair else { continue };
        for (heading, _) in &mut notes.extras {
            *heading = format!("{heading} (relations with {})", world.name(other));
        }
        if society == other {
            reader.refuse(
                entry,
                Field::Other,
                Refusal::new("A society has no relations with itself.", "Name another."),
            );
        } else {
            let row = RelationRow { society, other, level: None, treaties: Vec::new(), secret };
            found.notes.push((society, notes));
            found.add(reader, entry, None, row, &stances);
        }
    }
}

fn matrix(reader: &mut Reader, found: &mut Found) {
    let (table, world) = (reader.table, reader.world);
    let mut remarks = Vec::new();
    let head = |(at, column): (usize, &Column)| {
        let named = (column.meaning == Meaning::Extra).then(|| cells::society(world, &column.heading))?;
        let mut written =
            table.entries.iter().map(|entry| entry.cell(at)).filter(|cell| !is_blank(cell) && *cell != "x");
        let is_prose = written.clone().next().is_some() && written.all(|cell| stances(cell).is_err());
        match named {
            Err(_) if is_prose => remarks.push((at, &table.columns[at].heading)),
            Err(refusal) => reader.fault(None, Some(column), refusal),
            Ok(society) => return Some(society),
        }
        None
    };
    let others: Vec<_> = table.columns.iter().enumerate().map(head).collect();
    reader.warnings.extend(
        remarks
            .iter()
            .map(|(_, heading)| format!("{} names no society, and is kept in the notes.", text::quoted(heading))),
    );
    for entry in reader.entries() {
        // A stranger is reported once, at the head of its column.
        let name = reader.raw(entry, Field::Society);
        let reported = table
            .columns
            .iter()
            .zip(&others)
            .any(|(column, other)| other.is_none() && !name.is_empty() && column.heading == name);
        let Some(society) =
            (!reported).then(|| reader.need(entry, Field::Society, |cell| cells::society(world, cell))).flatten()
        else {
            continue;
        };
        let said = remarks.iter().filter(|(at, _)| !entry.cell(*at).is_empty());
        let extras = said.map(|(at, heading)| (format!("{heading} (relations)"), entry.cell(*at).into())).collect();
        found.notes.push((society, Notes { text: String::new(), extras }));
        for ((column, cell), other) in table.columns.iter().zip(&entry.cells).zip(&others) {
            let Some(other) = other.filter(|other| *other != society && !is_blank(cell)) else { continue };
            let row = RelationRow { society, other, level: None, treaties: Vec::new(), secret: false };
            match stances(cell) {
                Ok(stances) => found.add(reader, entry, Some(column), row, &stances),
                Err(refusal) => reader.fault(Some(entry), Some(column), refusal),
            }
        }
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
        reader: &mut Reader,
        entry: &Line,
        column: Option<&Column>,
        new: RelationRow,
        stances: &[Stance],
    ) {
        let (society, other) = (new.society, new.other);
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
                reader.fault(Some(entry), column, Refusal::new(cause, "Write Suzerain for the overlord."));
            } else if !row.treaties.contains(&(kind, from)) && (!opposed || kind == TreatyKind::Sanctions) {
                row.treaties.push((kind, from));
            }
        }
    }
}

/// A level, one of Azgaar's words, a treaty, or several: "Good, alliance".
fn stances(cell: &str) -> Result<Vec<Stance>, Refusal> {
    stance(cell).map(|one| vec![one]).or_else(|_| cells::items(cell).map(stance).collect())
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
