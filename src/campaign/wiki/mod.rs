//! A folder of notes taken in as articles. Each adds one that is new or brings one up to date, so a second reading
//! changes nothing.

mod fields;
mod matching;
mod overlap;
mod pictures;
mod plan;
mod spelling;

use std::sync::Arc;

use plan::{Plan, Planner};

use super::import::Tally;
use super::{Campaign, Result, Tx, article};
use crate::import::wiki::{LeftOut, NoteFolder};
use crate::world::{Audience, Secrecy, text};

#[derive(Clone, Debug)]
pub enum Command {
    /// With who knows a new article whose note does not say. Its warnings are those of the [`Preview`].
    Import(Arc<NoteFolder>, Secrecy),
}

/// What reading a folder would do.
#[derive(Clone, Debug, Default)]
pub struct Preview {
    pub arrivals: Vec<Arrival>,
    pub left_out: Vec<LeftOut>,
    pub warnings: Vec<String>,
}

/// One note, and its article as it would be.
#[derive(Clone, Debug)]
pub struct Arrival {
    pub file: String,
    pub title: String,
    pub kind: String,
    pub effect: Effect,
    pub secrecy: Secrecy,
    pub secret_sections: usize,
    /// Those that it adds or replaces.
    pub pictures: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    Changed,
    New,
    Unchanged,
}

impl Preview {
    pub fn tally(&self) -> Tally {
        let titles =
            |effect| self.arrivals.iter().filter(|it| it.effect == effect).map(|it| it.title.clone()).collect();
        Tally { added: titles(Effect::New), changed: titles(Effect::Changed), unchanged: titles(Effect::Unchanged) }
    }

    /// How many articles it would add or change.
    pub fn changes(&self) -> usize {
        self.arrivals.iter().filter(|it| it.effect != Effect::Unchanged).count()
    }
}

impl Campaign {
    pub fn preview_notes(&self, folder: &NoteFolder, secrecy: &Secrecy) -> Result<Preview> {
        Ok(self.plan_notes(folder, secrecy)?.preview)
    }

    fn plan_notes(&self, folder: &NoteFolder, secrecy: &Secrecy) -> Result<Plan> {
        Planner::new(&self.edition(Audience::Gm)?, self.header()?, self.store.field_names()?, secrecy)?.plan(folder)
    }
}

impl Command {
    pub(super) fn run(self, tx: &mut Tx) -> Result<()> {
        let Self::Import(folder, secrecy) = self;
        let Plan { preview, added, commands, additions } = tx.campaign.plan_notes(&folder, &secrecy)?;
        commands.into_iter().chain([article::Command::Add(added)]).try_for_each(|command| command.run(tx))?;
        let directory = tx.campaign.edition(Audience::Gm)?.directory(tx.today()?)?;
        for it in additions {
            let page = it.page.or_else(|| directory.resolve(&it.title, directory.round));
            let Some(head) = page.and_then(|page| directory.head(page)) else { continue };
            it.pictures.into_iter().try_for_each(|picture| picture.set(head, &it.secrecy, tx))?;
            it.fields.into_iter().try_for_each(|field| field.set(head, &directory, &it.secrecy, tx))?;
        }
        tx.receipt.warnings.clear();
        tx.name(format!("import {}", text::count(preview.changes(), "note")));
        Ok(())
    }
}
