//! Reads the cells of a table's entries by their meaning, and gathers every fault on the way.

use std::collections::{BTreeMap, HashMap};

use super::source::Line;
use super::table::Column;
use super::{Direction, Fault, Faults, Field, Kind, Meaning, Notes, Place, Table};
use crate::fudge::Level;
use crate::world::reading::{self, bare};
use crate::world::{AttrKey, Refusal, SocietyId, World, Year, text};

/// What people write in a cell to say that it holds nothing.
const BLANKS: [&str; 9] = ["", "-", "–", "—", "?", "n/a", "na", "none", "unknown"];
const NO_PLAYER: [&str; 6] = ["npc", "gm", "nonplayer", "nobody", "no", "np"];

pub fn is_blank(cell: &str) -> bool {
    BLANKS.iter().any(|blank| blank.eq_ignore_ascii_case(cell))
}

/// The items of a cell that lists several.
pub fn items(cell: &str) -> impl Iterator<Item = &str> {
    cell.split([',', ';', '/', '&', '\n'])
        .flat_map(|part| part.split(" and "))
        .map(str::trim)
        .filter(|item| !is_blank(item))
}

pub struct Reader<'a> {
    pub table: &'a Table,
    pub world: &'a World,
    pub warnings: Vec<String>,
    faults: Vec<Fault>,
    /// Where each name was first met.
    seen: HashMap<(String, Option<Year>), Place>,
}

impl<'a> Reader<'a> {
    /// Fails if the columns make no sense, since every row would then be at fault too.
    pub fn new(table: &'a Table, world: &'a World) -> Result<Self, Faults> {
        let (warnings, faults) = (table.warnings.clone(), table.faults.clone());
        let mut reader = Self { table, world, warnings, faults, seen: HashMap::new() };
        let stand_in = table.kind == Kind::Orders && table.has(Field::Player);
        let needed = [
            Some(table.key()).filter(|_| !stand_in),
            (table.kind == Kind::Relations && !table.matrix).then_some(Field::Other),
        ];
        if let Some(field) = needed.into_iter().flatten().find(|field| !table.has(*field)) {
            let found = text::list(table.columns.iter().take(12).map(|column| text::quoted(&column.heading)));
            let hint = format!("The headings are {found}. Head the column of names “{field}”.");
            return Err(Faults(vec![Fault::at(
                Place::default(),
                Refusal::new(format!("No column is headed “{field}”."), hint),
            )]));
        }
        if table.entries.is_empty() {
            reader.fault(
                None,
                None,
                Refusal::new("The table has headings and nothing under them.", "Add a row for each entry."),
            );
        }
        for (at, column) in table.columns.iter().enumerate().filter(|(_, column)| !column.meaning.repeats()) {
            if let Some(first) = table.columns[..at].iter().find(|other| other.meaning == column.meaning) {
                let cause = format!("{} gives {} already.", table.place(None, Some(first)), column.meaning);
                reader.fault(None, Some(column), Refusal::new(cause, "Rename or remove one of the two."));
            }
        }
        reader.report_extras();
        Ok(reader)
    }

    fn report_extras(&mut self) {
        let table = self.table;
        let extras: Vec<_> =
            table.columns.iter().filter(|column| !table.matrix && column.meaning == Meaning::Extra).collect();
        let choices: Vec<_> = Meaning::choices(table.kind, &self.world.rules).iter().map(Meaning::to_string).collect();
        let named = extras.iter().map(|column| {
            let label = text::quoted(&self.label(column));
            match reading::nearest(&column.heading, choices.iter().map(String::as_str)) {
                Some(known) if column.heading.len() > 3 => format!("{label} (a slip for {known}?)"),
                _ => label,
            }
        });
        if !extras.is_empty() {
            let noun = if table.direction == Direction::Rows { "column" } else { "row" };
            let warning = format!(
                "{} not understood, and kept in the notes: {}.",
                text::count(extras.len(), noun),
                text::list(named)
            );
            self.warnings.push(warning);
        }
    }

    fn label(&self, column: &Column) -> String {
        if column.heading.is_empty() {
            self.table.place(None, Some(column)).to_string()
        } else {
            column.heading.clone()
        }
    }

    /// The entries to read: not those that are blank, too long, or a spreadsheet's closing total.
    pub fn entries(&mut self) -> Vec<&'a Line> {
        let table = self.table;
        let is_long = |entry: &Line| {
            table.faults.binary_search_by_key(&table.place(Some(entry), None), |fault| fault.place).is_ok()
        };
        let mut entries: Vec<_> =
            table.entries.iter().filter(|entry| !entry.filled().all(is_blank) && !is_long(entry)).collect();
        let is_total = |entry: &mut &Line| {
            entry.filled().next().is_some_and(|cell| ["total", "totals", "sum"].contains(&bare(cell).as_str()))
        };
        if entries.len() > 1
            && let Some(total) = entries.pop_if(is_total)
        {
            self.warn(total, "This is a total, and was left out.");
        }
        entries
    }

    pub fn fault(&mut self, entry: Option<&Line>, column: Option<&Column>, refusal: Refusal) {
        let heading = column.map_or(String::new(), |column| column.heading.chars().take(40).collect());
        self.faults.push(Fault { place: self.table.place(entry, column), heading, refusal });
    }

    /// A fault in an entry's field, or in the whole entry if the table lacks that field.
    pub fn refuse(&mut self, entry: &Line, field: Field, refusal: Refusal) {
        self.fault(
            Some(entry),
            self.table.columns.iter().find(|column| column.meaning == Meaning::Field(field)),
            refusal,
        );
    }

    pub fn warn(&mut self, entry: &Line, warning: &str) {
        self.warnings.push(format!("{}: {warning}", self.table.place(Some(entry), None)));
    }

    fn cells(&self, entry: &'a Line) -> impl Iterator<Item = (&'a Column, &'a str)> + use<'a> {
        self.table.columns.iter().zip(entry.cells.iter().map(String::as_str))
    }

    /// A field as it was written. Empty if the table lacks it.
    pub fn raw(&self, entry: &'a Line, field: Field) -> &'a str {
        self.cells(entry).find(|(column, _)| column.meaning == Meaning::Field(field)).map_or("", |(_, cell)| cell)
    }

    /// What every column of a field holds, but for blanks and faults.
    pub fn all<T>(&mut self, entry: &'a Line, field: Field, read: impl Fn(&'a str) -> Result<T, Refusal>) -> Vec<T> {
        let cells =
            self.cells(entry).filter(|(column, cell)| column.meaning == Meaning::Field(field) && !is_blank(cell));
        cells
            .filter_map(|(column, cell)| {
                read(cell).map_err(|refusal| self.fault(Some(entry), Some(column), refusal)).ok()
            })
            .collect()
    }

    pub fn get<T>(&mut self, entry: &'a Line, field: Field, read: impl Fn(&'a str) -> Result<T, Refusal>) -> Option<T> {
        self.all(entry, field, read).pop()
    }

    /// As [`Self::get`], for a field that must be given.
    pub fn need<T>(
        &mut self,
        entry: &'a Line,
        field: Field,
        read: impl Fn(&'a str) -> Result<T, Refusal>,
    ) -> Option<T> {
        let read = match self.raw(entry, field) {
            "" => Err(Refusal::new(
                format!("The {} is missing.", field.to_string().to_lowercase()),
                "Fill it in, or remove the entry.",
            )),
            cell => read(cell),
        };
        read.map_err(|refusal| self.refuse(entry, field, refusal)).ok()
    }

    /// The entry's own name, which no other entry may have, unless born in another year.
    pub fn name(&mut self, entry: &'a Line, what: &str, born: Option<Year>) -> String {
        let name = self.need(entry, Field::Name, |cell| text::name(what, cell)).unwrap_or_default();
        let here = self.table.place(Some(entry), None);
        let first = *self.seen.entry((name.to_uppercase(), born)).or_insert(here);
        if first != here && !name.is_empty() {
            let cause = format!("{first} is about {} already.", text::quoted(&name));
            self.refuse(entry, Field::Name, Refusal::new(cause, "Join the two, or rename one."));
        }
        name
    }

    /// Some(None) where the table says that nobody plays it.
    pub fn player(&mut self, entry: &'a Line) -> Option<Option<String>> {
        let nobody = |cell: &str| NO_PLAYER.contains(&bare(cell).as_str());
        self.get(entry, Field::Player, |cell| (!nobody(cell)).then(|| text::name("A player", cell)).transpose())
    }

    pub fn secret(&mut self, entry: &'a Line) -> Option<bool> {
        self.get(entry, Field::Secret, |cell| match bare(cell).as_str() {
            "secret" | "hidden" | "private" | "gm" => Ok(true),
            "public" | "open" | "all" => Ok(false),
            _ => reading::yes_or_no(cell),
        })
    }

    pub fn levels(&mut self, entry: &'a Line) -> BTreeMap<AttrKey, Level> {
        let mut levels = BTreeMap::new();
        for (column, cell) in self.cells(entry).filter(|(_, cell)| !is_blank(cell)) {
            let Meaning::Attribute { key, .. } = &column.meaning else { continue };
            match reading::level(cell, self.world.rules.ladder_of(key)) {
                Ok(level) => levels.extend([(key.clone(), level)]),
                Err(refusal) => self.fault(Some(entry), Some(column), refusal),
            }
        }
        levels
    }

    /// The notes, with the columns that have no place of their own. A population has none once it has given a Scope.
    pub fn notes(&mut self, entry: &'a Line) -> Notes {
        let is_extra = |column: &Column| matches!(column.meaning, Meaning::Extra | Meaning::Field(Field::Population));
        let mut extras: Vec<(String, String)> = Vec::new();
        for (column, cell) in self.cells(entry).filter(|(column, cell)| is_extra(column) && !cell.is_empty()) {
            let label = self.label(column);
            match extras.iter_mut().find(|(heading, _)| *heading == label) {
                Some((_, value)) => *value = format!("{value}; {cell}"),
                None => extras.push((label, cell.into())),
            }
        }
        let notes = Notes { text: self.all(entry, Field::Notes, Ok).join("\n"), extras };
        if let Err(refusal) = text::prose(&notes.added_to("")) {
            self.refuse(entry, Field::Notes, refusal);
        }
        notes
    }

    pub fn finish(mut self) -> Result<Vec<String>, Faults> {
        self.faults.sort_by_key(|fault| fault.place);
        if self.faults.is_empty() { Ok(self.warnings) } else { Err(Faults(self.faults)) }
    }
}

/// The one of these that a name means: in any letter case, or failing that without accents and punctuation.
pub fn named<'a, T>(what: &str, typed: &str, known: impl Iterator<Item = (&'a str, T)> + Clone) -> Result<T, Refusal> {
    let name = text::line(typed)?;
    let mut found: Vec<_> = known.clone().filter(|(known, _)| text::same_name(known, &name)).collect();
    if found.is_empty() {
        let letters = bare(&name);
        found = known.clone().filter(|(known, _)| !letters.is_empty() && bare(known) == letters).collect();
    }
    match (found.pop(), found.is_empty()) {
        (Some((_, one)), true) => Ok(one),
        (Some(_), false) => {
            Err(Refusal::new(format!("More than one is called {}.", text::quoted(typed)), "Rename one of them."))
        }
        (None, _) => Err(reading::unknown(what, typed, known.map(|(name, _)| name))),
    }
}

/// A society of the campaign, by its name or its full name.
pub fn society(world: &World, typed: &str) -> Result<SocietyId, Refusal> {
    let what = "a society of this campaign";
    let styled = world.societies.iter().filter(|society| !society.style.is_empty());
    named(what, typed, world.societies.iter().map(|society| (society.name.as_str(), society.id)))
        .or_else(|refusal| {
            named(what, typed, styled.map(|society| (society.style.as_str(), society.id))).map_err(|_| refusal)
        })
        .map_err(|refusal| match refusal.hint.split(' ').next() {
            Some("" | "Choose") => Refusal::new(refusal.cause, "Import or add the societies first."),
            _ => refusal,
        })
}
