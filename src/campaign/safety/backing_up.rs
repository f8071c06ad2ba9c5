//! When a backup is due, and the taking of one, for both faces.

use super::{Backup, Backups, Occasion};
use crate::campaign::{Campaign, Error};
use crate::store::{self, Store};

/// A backup that is yet to be taken. It may be sent to another thread.
#[must_use]
pub struct PendingBackup {
    backups: Backups,
    pub occasion: Occasion,
}

#[derive(Debug, thiserror::Error)]
#[error("No backup was taken. {0}")]
pub struct NoBackup(pub(super) store::Error);

impl Campaign {
    pub fn backup(&self, occasion: Occasion) -> PendingBackup {
        PendingBackup { backups: self.backups(), occasion }
    }

    /// Due if play has reached a later round since this was last asked, or since the campaign was opened.
    pub fn backup_after_round(&self) -> Option<PendingBackup> {
        let round = self.header().ok()?.round;
        let earlier = self.last_round_seen.replace(Some(round))?;
        (earlier < round).then(|| self.backup(Occasion::Round))
    }
}

impl PendingBackup {
    /// Refuses a campaign that is damaged. An automatic backup is left out if the last one holds the same.
    pub fn take(self) -> Result<Backup, NoBackup> {
        match self.backups.up_to_date().filter(|_| self.occasion.is_automatic()) {
            Some(last) => Ok(last),
            None => self.backups.take_checked(self.occasion, check).map_err(NoBackup),
        }
    }
}

/// Unlike [`Campaign::damage`], it never holds the whole history in memory, since it runs while the GM plays.
fn check(copy: Store) -> store::Result<()> {
    match Campaign::of(copy).damage_met_by(Campaign::read_present) {
        Ok(found) if found.is_empty() => Ok(()),
        Ok(found) => Err(store::Error::Damaged(found.join("; "))),
        Err(Error::Failed(cause)) => Err(cause),
        Err(other) => Err(store::Error::Damaged(other.to_string())),
    }
}
