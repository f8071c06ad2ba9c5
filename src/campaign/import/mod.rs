//! Imported tables: each row adds what is new and brings up to date what is there, so a second import changes nothing.

mod orders;
mod own_fields;
mod relations;
mod sheets;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Campaign, Receipt, Result, Revision, Tx};
use crate::import::{self, Findings, ImportTable, Kind, Notes, Rows};
use crate::words::Words;
use crate::world::{Audience, PageId, Person, PersonSheet, Secrecy, Society, Subject, World, text};

/// How many names a warning lists.
const MOST_NAMED: usize = 5;

#[derive(Clone, Debug)]
pub enum Command {
    /// Its warnings are not repeated, since the GM has seen them in a [`Preview`].
    Import(Box<ImportTable>),
}

/// What importing a table would do.
#[derive(Clone, Debug, Default)]
pub struct Preview {
    /// None if the table has a fault.
    pub tally: Option<Tally>,
    pub findings: Findings,
    /// Of what the rows meet in the campaign.
    pub warnings: Vec<String>,
}

/// The entries of a table, by what an import does with them.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Tally {
    pub added: Vec<String>,
    #[serde(rename = "updated")]
    pub changed: Vec<String>,
    pub unchanged: Vec<String>,
}

impl Command {
    pub(super) fn run(self, tx: &mut Tx) -> Result<()> {
        let Self::Import(table) = self;
        let (tally, findings) = tx.import(&table)?;
        tx.receipt.warnings.clear();
        tally.map(drop).ok_or_else(|| findings.refusal().into())
    }
}

impl Campaign {
    /// One undo step, or a refusal that lists every fault. On a [`Campaign::copy`] it is a dry run.
    pub fn import(&mut self, table: &ImportTable) -> Result<(Receipt, Tally)> {
        let mut made = Tally::default();
        let receipt = self.transact(|tx| {
            let (tally, findings) = tx.import(table)?;
            made = tally.ok_or_else(|| findings.refusal())?;
            tx.receipt.warnings.splice(..0, import::report(&findings.warnings).into_iter().map(|line| line.text));
            Ok(())
        })?;
        Ok((receipt, made))
    }

    /// Uses up a [`Campaign::copy`].
    pub fn preview_import(mut self, table: &ImportTable) -> Result<Preview> {
        let mut preview = Preview::default();
        let receipt = self.transact(|tx| tx.import(table).map(|read| (preview.tally, preview.findings) = read))?;
        Ok(Preview { warnings: receipt.warnings, ..preview })
    }

    /// A table as CSV, with all that the GM knows.
    pub fn export(&self, kind: Kind) -> Result<String> {
        Ok(import::csv(kind, &self.world_of_table(kind)?, &self.fields_of_table(kind)?))
    }

    /// The GM's world of the round in play. A table of persons is about the dead too.
    fn world_of_table(&self, kind: Kind) -> Result<World> {
        let mut world = World::clone(&*self.world()?);
        if kind == Kind::Persons {
            world.persons = self.everybody()?.into();
        }
        Ok(world)
    }

    /// The dead too, by name.
    fn everybody(&self) -> Result<Vec<PersonSheet>> {
        let _reading = self.store.read()?;
        let edition = self.edition(Audience::Gm)?;
        let mut sheets = Vec::new();
        for person in edition.persons()? {
            sheets.extend(edition.person(person.id, edition.today())?);
        }
        sheets.sort_by_cached_key(|sheet| text::sort_key(&sheet.name));
        Ok(sheets)
    }
}

impl Tx<'_> {
    /// There is no tally if the table has a fault, and the transaction must then not be kept.
    fn import(&mut self, table: &ImportTable) -> Result<(Option<Tally>, Findings)> {
        let mut world = self.campaign.world_of_table(table.kind)?;
        let (mut rows, mut findings) = table.read(&world);
        if table.adds_societies && !findings.unknown_societies.is_empty() {
            self.add_unknown_societies(&findings)?;
            world.societies.clone_from(&self.world()?.societies);
            let added = findings.unknown_societies;
            (rows, findings) = table.read(&world);
            findings.unknown_societies = added;
        }
        let tally = match rows {
            None => return Ok((None, findings)),
            Some(Rows::Societies(rows)) => self.import_societies(rows)?,
            Some(Rows::Persons(rows)) => self.import_persons(rows, world)?,
            Some(Rows::Relations(rows, notes)) => {
                self.add_all_notes(notes.into_iter().map(|(society, notes)| (society.into(), notes)))?;
                self.import_relations(rows)?
            }
            Some(Rows::Orders(rows)) => self.import_orders(rows)?,
        };
        self.name(format!("import {}", table.kind.key()));
        Ok((Some(tally), findings))
    }

    fn add_unknown_societies(&mut self, findings: &Findings) -> Result<()> {
        let today = self.today()?;
        let mut names = Vec::new();
        for unknown in findings.unknown_societies.values() {
            let secrecy = self.stamp(if unknown.secret { Secrecy::GM } else { Secrecy::PUBLIC }, today)?;
            let id = self.store.insert(&Society { secrecy, ..Society::new(&unknown.name, today) })?;
            self.adopt_article(PageId::Society(id), &unknown.name)?;
            names.push(format!("{}{}", unknown.name, if unknown.secret { " (secret)" } else { "" }));
        }
        self.warn_of(names, |names| format!("New societies, with a name and nothing else: {names}."));
        Ok(())
    }

    /// One warning for all the entries that it holds for, if there are any.
    fn warn_of(&mut self, names: Vec<String>, warning: impl Fn(String) -> String) {
        if !names.is_empty() {
            self.warn(warning(text::first_of(names, MOST_NAMED)));
        }
    }

    /// Writes each subject's notes once, however many rows add to them.
    fn add_all_notes(&self, notes: impl Iterator<Item = (Subject, Notes)>) -> Result<()> {
        let mut gathered: BTreeMap<Subject, Notes> = BTreeMap::new();
        notes.for_each(|(subject, notes)| gathered.entry(subject).or_default().extras.extend(notes.extras));
        gathered.iter().try_for_each(|(subject, notes)| self.add_notes(*subject, notes))
    }

    fn add_notes(&self, subject: Subject, notes: &Notes) -> Result<()> {
        match subject {
            _ if *notes == Notes::default() => {}
            Subject::Society(id) => {
                let society = self.store.get(id)?;
                self.store.update(&Society { notes: text::prose(&notes.added_to(&society.notes))?, ..society })?;
            }
            Subject::Person(id) => {
                let person = self.store.get(id)?;
                self.store.update(&Person { notes: text::prose(&notes.added_to(&person.notes))?, ..person })?;
            }
        }
        Ok(())
    }
}

impl Tally {
    /// Files an entry by whether it is new, or else by whether anything has been written since `before`.
    fn count(&mut self, name: String, is_new: bool, before: Revision, tx: &Tx) {
        match (is_new, tx.store.revision() == before) {
            (true, _) => self.added.push(name),
            (false, false) => self.changed.push(name),
            (false, true) => self.unchanged.push(name),
        }
    }

    /// "3 new, 1 changed and 2 unchanged".
    pub fn summary(&self) -> String {
        let parts = [(&self.added, "new"), (&self.changed, "changed"), (&self.unchanged, "unchanged")];
        let parts = parts.iter().filter(|(names, _)| !names.is_empty());
        let said = text::list(parts.map(|(names, word)| format!("{} {word}", names.len())));
        if said.is_empty() { "none".into() } else { said }
    }
}
