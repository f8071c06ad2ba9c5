//! Imported tables: each row adds what is new and brings up to date what is there, so a second import changes nothing.

mod dealings;
mod sheets;
#[cfg(test)]
mod tests;

use serde::Serialize;

use super::{Campaign, Receipt, Result, Revision, Tx};
use crate::import::{self, Batch, Kind, Notes, Rows};
use crate::world::*;

#[derive(Clone, Debug)]
pub enum Command {
    Import(Batch),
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
        let Self::Import(batch) = self;
        tx.import(batch).map(drop)
    }
}

impl Campaign {
    /// As executing [`Command::Import`]. On a [`Campaign::copy`] it is a dry run.
    pub fn import(&mut self, batch: Batch) -> Result<(Receipt, Tally)> {
        let mut tally = Tally::default();
        let receipt = self.transact(|tx| tx.import(batch).map(|made| tally = made))?;
        Ok((receipt, tally))
    }

    /// A table as CSV, with all that the GM knows.
    pub fn export(&self, kind: Kind) -> Result<String> {
        let mut world = World::clone(&*self.world()?);
        if kind == Kind::Persons {
            world.persons = self.everybody()?;
        }
        Ok(import::csv(kind, &world))
    }

    /// The dead too, by name.
    fn everybody(&self) -> Result<Vec<PersonSheet>> {
        let (_reading, edition) = (self.store.read()?, self.edition(Audience::Gm)?);
        let mut sheets = Vec::new();
        for person in edition.persons()? {
            sheets.extend(edition.person(person.id, edition.today())?);
        }
        sheets.sort_by_cached_key(|sheet| text::fold(&sheet.name));
        Ok(sheets)
    }
}

impl Tx<'_> {
    fn import(&mut self, Batch { rows, warnings }: Batch) -> Result<Tally> {
        self.receipt.warnings.extend(warnings);
        let (tally, what) = match rows {
            Rows::Societies(rows) => (self.import_societies(rows)?, "societies"),
            Rows::Persons(rows) => (self.import_persons(rows)?, "persons"),
            Rows::Relations(rows, notes) => {
                notes.iter().try_for_each(|(society, notes)| self.add_notes((*society).into(), notes))?;
                (self.import_relations(rows)?, "relations")
            }
            Rows::Orders(rows) => (self.import_orders(rows)?, "orders"),
        };
        self.name(format!("import {what}"));
        Ok(tally)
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
