//! Reads the cells of a table's entries by their meaning, and gathers every finding on the way.

use std::collections::{BTreeMap, BTreeSet};

use super::cell::{self, NO_VALUE, has_value, is_blank, is_error};
use super::finding::UnknownSociety;
use super::grid::Line;
use super::names::{self, NameIndex};
use super::table::Column;
use super::unit::{self, Unit};
use super::{Cause, Field, FieldColumn, Finding, Findings, ImportTable, Kind, Meaning, Notes, Place, columns};
use crate::fudge::Level;
use crate::world::reading::{self, bare};
use crate::world::{AttrKey, Refusal, SocietyId, World, text};

pub struct EntryReader<'a> {
    pub table: &'a ImportTable,
    pub world: &'a World,
    pub societies: NameIndex<'a, SocietyId>,
    pub findings: Findings,
    /// The cells that could not be read, and go into their entry's notes.
    kept: BTreeSet<Place>,
}

impl<'a> EntryReader<'a> {
    pub fn new(table: &'a ImportTable, world: &'a World) -> Self {
        let is_read = |fault: &&Finding| !table.is_left_out(fault.place);
        let mut findings = Findings {
            faults: table.faults.iter().filter(is_read).cloned().collect(),
            warnings: table.warnings.iter().chain(table.left_out.values().flatten()).cloned().collect(),
            ..Findings::default()
        };
        columns::check(table, world, &mut findings);
        Self { table, world, societies: names::societies(world), findings, kept: BTreeSet::new() }
    }

    /// The entries to read: not those that are blank, too long or left out. Their error cells are reported here.
    pub fn entries(&mut self) -> Vec<&'a Line> {
        let table = self.table;
        let too_long: BTreeSet<_> = table.faults.iter().map(|fault| fault.place).collect();
        let mut entries = Vec::new();
        for entry in &table.entries {
            let place = table.place(Some(entry), None);
            if table.is_left_out(place) || too_long.contains(&place) {
                continue;
            }
            let is_entry = entry.filled().any(has_value);
            for (column, cell) in
                self.cells(entry).filter(|(it, cell)| it.meaning != Meaning::Skipped && is_error(cell))
            {
                self.report_error(entry, column, cell, is_entry);
            }
            entries.extend(is_entry.then_some(entry));
        }
        if entries.is_empty() && too_long.is_empty() {
            self.warn_of_table("The table has headings and no entries under them.".into());
        }
        entries
    }

    /// An error is read as an empty cell, unless that would lose who is meant, when, or whether it is secret.
    fn report_error(&mut self, entry: &Line, column: &Column, cell: &str, is_entry: bool) {
        let (cause, message) = if cell == NO_VALUE {
            let hint = "Open the file in a spreadsheet and save it again, so that its formulas are worked out.";
            (Cause::NoValue, Refusal::new("This formula has no saved value.", hint))
        } else {
            let cause = format!("{} is a spreadsheet's error, and gives no value.", text::quoted(cell));
            (Cause::ErrorValue, Refusal::new(cause, "Mend the formula."))
        };
        let vital = [self.table.key(), Field::Other, Field::Type, Field::Round, Field::Secret].map(Meaning::Field);
        let mut finding = self.finding(cause, Some(entry), Some(column), message);
        finding.cell.retain(|_| cause != Cause::NoValue);
        match is_entry && vital.contains(&column.meaning) {
            true => self.findings.faults.push(finding),
            false => self.findings.warnings.push(finding),
        }
    }

    fn finding(&self, cause: Cause, entry: Option<&Line>, column: Option<&Column>, message: Refusal) -> Finding {
        let place = self.table.place(entry, column);
        Finding {
            heading: column.map_or(String::new(), |column| text::shortened(&column.heading, 40)),
            ..Finding::new(cause, place, self.table.text_at(place).unwrap_or_default(), message)
        }
    }

    pub fn fault(&mut self, cause: Cause, entry: Option<&Line>, column: Option<&Column>, refusal: Refusal) {
        self.findings.faults.push(self.finding(cause, entry, column, refusal));
    }

    /// A fault in an entry's field, or in the whole entry if the table lacks that field.
    pub fn refuse(&mut self, cause: Cause, entry: &Line, field: Field, refusal: Refusal) {
        self.fault(cause, Some(entry), self.column(field), refusal);
    }

    pub fn warn(&mut self, cause: Cause, entry: &Line, warning: String) {
        self.findings.warnings.push(self.finding(cause, Some(entry), None, Refusal::because(warning)));
    }

    pub fn warn_of_table(&mut self, warning: String) {
        self.findings.warnings.push(Finding::of_table(Refusal::because(warning)));
    }

    /// Sends a field's cell to the entry's notes, with a warning that says why.
    pub fn keep(&mut self, entry: &Line, field: Field, why: Refusal) {
        let message = Refusal::new(format!("{} It is kept in the notes.", why.cause), why.hint);
        let warning = self.finding(Cause::KeptInNotes(field), Some(entry), self.column(field), message);
        self.kept.insert(warning.place);
        self.findings.warnings.push(warning);
    }

    fn column(&self, field: Field) -> Option<&'a Column> {
        self.table.position(field).map(|at| &self.table.columns[at])
    }

    fn cells(&self, entry: &'a Line) -> impl Iterator<Item = (&'a Column, &'a str)> + use<'a> {
        self.table.columns.iter().zip(entry.cells.iter().map(String::as_str))
    }

    /// What the heading of a field's column says of its numbers.
    pub fn unit(&self, field: Field) -> Unit {
        self.column(field).map_or(Unit::Plain, |it| unit::of(&it.heading, &it.meaning, &self.world.calendar))
    }

    /// A field as it was written. Empty if the table lacks it.
    pub fn raw(&self, entry: &'a Line, field: Field) -> &'a str {
        self.table.position(field).map_or("", |at| entry.cell(at))
    }

    /// A field's value, unless it is blank or an error.
    pub fn value(&self, entry: &'a Line, field: Field) -> Option<&'a str> {
        Some(self.raw(entry, field)).filter(|it| has_value(it)).map(|it| cell::value(it, &Meaning::Field(field)))
    }

    /// What every column of a field holds. A cell that cannot be read is a fault.
    pub fn all<T>(&mut self, entry: &'a Line, field: Field, read: impl Fn(&'a str) -> Result<T, Refusal>) -> Vec<T> {
        let cause = if field == Field::Task { Cause::Level } else { Cause::Unreadable(field) };
        let mut values = Vec::new();
        for (column, cell) in
            self.cells(entry).filter(|(it, cell)| it.meaning == Meaning::Field(field) && has_value(cell))
        {
            match read(cell::value(cell, &column.meaning)) {
                Ok(value) => values.push(value),
                Err(refusal) => self.fault(cause, Some(entry), Some(column), refusal),
            }
        }
        values
    }

    pub fn get<T>(&mut self, entry: &'a Line, field: Field, read: impl Fn(&'a str) -> Result<T, Refusal>) -> Option<T> {
        self.all(entry, field, read).pop()
    }

    /// As [`Self::get`], but a cell that cannot be read is kept in the notes.
    pub fn get_or_keep<T>(
        &mut self,
        entry: &'a Line,
        field: Field,
        read: impl Fn(&'a str) -> Result<T, Refusal>,
    ) -> Option<T> {
        read(self.value(entry, field)?).map_err(|why| self.keep(entry, field, why)).ok()
    }

    /// The value of a field that must be given. "Unknown" can be a name, but a dash cannot.
    pub fn need(&mut self, entry: &'a Line, field: Field) -> Option<&'a str> {
        let cell = self.raw(entry, field);
        if is_blank(cell) && (cell.len() < 2 || !cell.chars().all(char::is_alphabetic)) {
            let cause = format!("The {} is missing.", field.to_string().to_lowercase());
            self.refuse(
                Cause::Missing(field),
                entry,
                field,
                Refusal::new(cause, "Fill it in, or leave the entry out."),
            );
            return None;
        }
        (!is_error(cell)).then(|| cell::value(cell, &Meaning::Field(field)))
    }

    /// The entry's own name. `what` is "A society" or "A person".
    pub fn name(&mut self, entry: &'a Line, what: &str) -> Option<String> {
        let given = self.need(entry, Field::Name)?;
        let surname = self.value(entry, Field::Surname).filter(|surname| !given.contains(surname));
        let name = text::name(what, format!("{given} {}", surname.unwrap_or_default()).trim_end());
        name.map_err(|refusal| self.refuse(Cause::Unreadable(Field::Name), entry, Field::Name, refusal)).ok()
    }

    pub fn refuse_double(&mut self, entry: &Line, name: &str, first: &Line) {
        let cause = format!("{} is about {} already.", self.table.place(Some(first), None), text::quoted(name));
        self.refuse(Cause::DoubledName, entry, Field::Name, Refusal::new(cause, "Join the two, or rename one."));
    }

    /// The society that a field names, if it names one. A person's home under a loose heading, such as Culture, may be
    /// something else, and so is no fault.
    pub fn society(&mut self, entry: &'a Line, field: Field, name: &str) -> Option<SocietyId> {
        let refusal = match self.look_up_society(name, Some(entry)) {
            Ok(society) => return Some(society),
            Err(refusal) => refusal,
        };
        if self.table.kind == Kind::Persons && self.column(field).is_some_and(|column| !column.sure) {
            self.keep(entry, field, refusal);
        } else {
            self.refuse(Cause::UnknownSociety, entry, field, refusal);
        }
        None
    }

    /// Remembers a name that no society has, so that the GM can have it added.
    pub fn look_up_society(&mut self, typed: &str, entry: Option<&'a Line>) -> Result<SocietyId, Refusal> {
        let found = self.societies.find(typed);
        let (Err(refusal), [], Ok(name)) = (&found, self.societies.bearers(typed), text::name("A society", typed))
        else {
            return found;
        };
        let secret =
            entry.and_then(|entry| self.value(entry, Field::Secret)).is_some_and(|it| is_secret(it) != Ok(false));
        let unknown = self.findings.unknown_societies.entry(text::name_key(&name));
        unknown.or_insert(UnknownSociety { name, secret }).secret &= secret;
        match refusal.hint.starts_with("Did you mean") {
            true => found,
            false => Err(Refusal::new(&refusal.cause, "Mend the name, or add that society.")),
        }
    }

    /// Some(None) where the table says that nobody plays it.
    pub fn player(&mut self, entry: &'a Line) -> Option<Option<String>> {
        if cell::is_nobody(self.raw(entry, Field::Player)) {
            return Some(None);
        }
        self.get(entry, Field::Player, |cell| text::name("A player", cell).map(Some))
    }

    pub fn secret(&mut self, entry: &'a Line) -> Option<bool> {
        self.get(entry, Field::Secret, is_secret)
    }

    pub fn levels(&mut self, entry: &'a Line) -> BTreeMap<AttrKey, Level> {
        let mut levels = BTreeMap::new();
        for (column, cell) in self.cells(entry).filter(|(_, cell)| has_value(cell)) {
            let Meaning::Attribute { key, .. } = &column.meaning else { continue };
            match reading::level(cell::value(cell, &column.meaning), self.world.rules.ladder_of(key)) {
                Ok(level) => levels.extend([(key.clone(), level)]),
                Err(refusal) => self.fault(Cause::Level, Some(entry), Some(column), refusal),
            }
        }
        levels
    }

    /// A value that is too long for a field is a fault.
    pub fn own_fields(&mut self, entry: &'a Line) -> Vec<(FieldColumn, String)> {
        let mut fields = Vec::new();
        for (column, cell) in self.cells(entry).filter(|(_, cell)| has_value(cell)) {
            let Meaning::Own(field) = &column.meaning else { continue };
            match text::line(cell::value(cell, &column.meaning)) {
                Ok(value) => fields.extend((!value.is_empty()).then(|| (field.clone(), value))),
                Err(refusal) => self.fault(Cause::Unreadable(Field::Notes), Some(entry), Some(column), refusal),
            }
        }
        fields
    }

    /// The notes, with the cells that have no place of their own, so it comes after the other fields are read. A
    /// population has no place once it has given a Scope.
    pub fn notes(&mut self, entry: &'a Line) -> Notes {
        let is_extra = |column: &Column| {
            matches!(column.meaning, Meaning::Extra | Meaning::Field(Field::Population))
                || self.kept.contains(&self.table.place(Some(entry), Some(column)))
        };
        let extras = self.cells(entry).filter(|(column, cell)| !cell.is_empty() && !is_error(cell) && is_extra(column));
        let label = |column| text::shortened(&self.table.label(column), 100);
        let extras = extras.map(|(column, cell)| (label(column), cell::value(cell, &Meaning::Extra).into())).collect();
        let notes = Notes { text: self.all(entry, Field::Notes, Ok).join("\n"), extras };
        if let Err(refusal) = text::prose(&notes.added_to("")) {
            self.refuse(Cause::Unreadable(Field::Notes), entry, Field::Notes, refusal);
        }
        notes
    }
}

pub fn is_secret(cell: &str) -> Result<bool, Refusal> {
    match bare(cell).as_str() {
        "secret" | "hidden" | "private" | "gm" | "gmonly" => Ok(true),
        "public" | "open" | "all" | "visible" => Ok(false),
        _ => reading::yes_or_no(cell),
    }
}
