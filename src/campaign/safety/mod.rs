//! Keeping a campaign safe: copies, backups and their restoring, checks, and dumps.

mod backing_up;
#[cfg(test)]
mod foreign_tests;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{Campaign, Error, Result};
use crate::edition::HistoryDepth;
use crate::store::{self, Store};
pub use crate::store::{Audit, Backup, Backups, Glance, Occasion, free_name};
use crate::world::{Audience, Refusal, Round};
pub use backing_up::PendingBackup;

/// Where a backup went.
#[derive(Clone, Debug)]
pub enum Restored {
    /// Into the campaign, as one undo step.
    InPlace,
    /// Nowhere, since the campaign is as the backup has it. There is no step to undo.
    Already,
    /// Into a new file, because the campaign's own would not take it.
    Beside(PathBuf),
}

impl Campaign {
    /// A campaign or a backup in memory, to look at. Its file is never changed.
    pub fn peek(path: &Path) -> Result<Self> {
        Ok(Self::of(Store::peek(path)?))
    }

    /// Never over an existing file. It works after the campaign's own file has been removed or replaced.
    pub fn save_copy(&self, path: &Path) -> Result<()> {
        Ok(self.store.save_new(path)?)
    }

    /// Whether another file has taken the place of the one that was opened.
    pub fn was_replaced(&self) -> bool {
        self.store.was_replaced()
    }

    /// How long to wait for another program's lock from now on.
    pub fn set_patience(&self, patience: std::time::Duration) {
        self.store.set_patience(patience);
    }

    pub fn backups(&self) -> Backups {
        self.store.backups()
    }

    /// Goes back to a backup. The present state is kept twice over: as a backup, and as a step that can be undone.
    pub fn restore(&mut self, backup: &Backup) -> Result<Restored> {
        let earlier = read_backup(backup)?;
        let receipt = self.transact(|tx| {
            tx.campaign.backup(Occasion::Restore).take().map_err(|failure| failure.0)?;
            tx.name(format!("restore the backup of {}", backup.when()));
            Ok(tx.store.become_like(&earlier.store)?)
        })?;
        Ok(if receipt.changed { Restored::InPlace } else { Restored::Already })
    }

    /// What is wrong with the campaign, a line each.
    pub fn damage(&self) -> Result<Vec<String>> {
        Ok(self.audit()?.faults)
    }

    /// Looks for damage, and then holds the campaign to the rules that the commands keep.
    pub fn audit(&self) -> Result<Audit> {
        let mut audit = Audit::default();
        // The laws come before the reading, which takes them for granted.
        let damage = self.damage_met_by(|campaign| {
            audit = campaign.store.audit()?;
            if audit.faults.is_empty() {
                campaign.read_through()?;
                campaign.find_namesakes(&mut audit)?;
            }
            Ok(())
        })?;
        audit.faults.extend(damage);
        Ok(audit)
    }

    /// Persons are left out, since a dynasty repeats its names.
    fn find_namesakes(&self, audit: &mut Audit) -> Result<()> {
        let world = self.world()?;
        audit.namesakes("players", world.players.iter().map(|player| &player.name));
        audit.namesakes("societies", world.societies.iter().map(|society| &society.name));
        audit.namesakes("provinces", world.land.iter().flat_map(|land| &land.provinces).map(|it| &it.name));
        Ok(())
    }

    /// Checks every page, key and record, and then what `read` makes of them.
    fn damage_met_by(&self, read: impl FnOnce(&Self) -> Result<()>) -> Result<Vec<String>> {
        let found = self.store.damage()?;
        if !found.is_empty() {
            return Ok(found);
        }
        match read(self) {
            Ok(()) => Ok(found),
            Err(Error::Refused(refusal)) => Ok(vec![refusal.cause.trim_end_matches('.').into()]),
            Err(Error::Failed(store::Error::Damaged(cause))) => Ok(vec![cause]),
            Err(error) => Err(error),
        }
    }

    /// Reads what the window would.
    fn read_present(&self) -> Result<()> {
        let header = self.header()?;
        header.calendar.check()?;
        if header.round > Round::LAST {
            return super::refuse(format!("it stands in round {}, which no campaign reaches", header.round), "");
        }
        self.world_for(Audience::Players, None).map(drop)
    }

    /// Reads what the window and the chronicle would.
    fn read_through(&self) -> Result<()> {
        let _reading = self.store.read()?;
        self.read_present()?;
        self.store.all::<crate::world::Relation>()?;
        self.edition(Audience::Gm)?.history(Round::FIRST..=self.header()?.round, HistoryDepth::Whole)?;
        Ok(())
    }

    /// A name that is too long is no reason to withhold a backup, so this looks only for damage.
    fn sound(self) -> Result<Self> {
        match self.damage_met_by(Self::read_through)?.as_slice() {
            [] => Ok(self),
            found => Err(store::Error::Damaged(found.join("; ")).into()),
        }
    }

    /// Everything but the undo log, as `docs/reference/file.md` describes it.
    pub fn dump(&self) -> Result<Value> {
        Ok(self.store.dump()?)
    }

    /// A new campaign from the text of a dump, with the doubts about it. Nothing is written if it has a fault.
    pub fn from_dump(path: &Path, dump: &str) -> Result<(Self, Vec<String>)> {
        let loaded = Self::of(Store::load(dump).map_err(|error| match error {
            store::Error::Damaged(cause) => store::Error::Dump(cause),
            other => other,
        })?);
        let Audit { faults, doubts } = loaded.audit()?;
        if !faults.is_empty() {
            return Err(store::Error::Dump(faults.join("; ")).into());
        }
        // The end of any write brings the search index up to date.
        loaded.store.write()?.finish()?;
        loaded.save_copy(path)?;
        Ok((Self::open(path)?, doubts))
    }

    #[cfg(test)]
    pub fn load(path: &Path, dump: &Value) -> Result<Self> {
        Ok(Self::from_dump(path, &dump.to_string())?.0)
    }
}

/// Restores a backup whatever has become of the file. One that is damaged or foreign is left as it is.
pub fn recover(file: &Path, backup: &Backup) -> Result<Restored> {
    or_beside(
        Campaign::open(file).and_then(Campaign::sound).and_then(|mut campaign| campaign.restore(backup)),
        file,
        backup,
    )
}

/// Follows a restore that the campaign's own file would not take with one beside it.
pub fn or_beside(in_place: Result<Restored>, file: &Path, backup: &Backup) -> Result<Restored> {
    match in_place {
        Err(error) if error.is_unreadable() || error.file_is_gone() => {
            restore_beside(file, backup).map(Restored::Beside)
        }
        other => other,
    }
}

/// Makes a new campaign of a backup that is sound.
pub fn restore_to(path: &Path, backup: &Backup) -> Result<()> {
    read_backup(backup)?.save_copy(path)
}

/// Damage is a refusal here, since it is not the campaign's own file that is at fault.
fn read_backup(backup: &Backup) -> Result<Campaign> {
    Campaign::peek(&backup.path).and_then(Campaign::sound).map_err(|error| match error {
        Error::Failed(error @ store::Error::Unreadable { .. }) => Refusal::because(error).into(),
        Error::Failed(store::Error::Damaged(cause)) => {
            Refusal::new(format!("The backup of {} is damaged: {cause}.", backup.when()), "Choose another.").into()
        }
        other => other,
    })
}

/// Makes a campaign of a backup: under the file's own name if that is free, and otherwise next to it.
pub fn restore_beside(file: &Path, backup: &Backup) -> Result<PathBuf> {
    let earlier = read_backup(backup)?;
    match earlier.save_copy(file) {
        Err(Error::Failed(store::Error::Exists(_))) => {
            let beside = free_name(file, "restored");
            earlier.save_copy(&beside).map(|()| beside)
        }
        saved => saved.map(|()| file.into()),
    }
}

impl Error {
    /// The file that would not open, if that is the trouble.
    pub fn unopened(&self) -> Option<&Path> {
        if let Self::Failed(store::Error::Unreadable { path, .. }) = self { Some(path) } else { None }
    }
}
