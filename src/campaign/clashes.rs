//! Warning of a step that leaves the world at odds with itself, and the command that mends it.

use super::society::When;
use super::{Command, Result, Tx, person, relation};
use crate::rules::{self, Clash, Mend};
use crate::world::{DatedDetail, Office, Stance, Treaty, on_kind};

/// The Desk lists any more.
const MOST_WARNINGS: usize = 3;

/// What would answer a warning.
#[derive(Clone, Debug)]
pub struct Remedy {
    pub warning: String,
    pub label: String,
    pub command: Command,
}

impl From<&Clash> for Remedy {
    fn from(clash: &Clash) -> Self {
        let when = When { secrecy: clash.secrecy.clone(), ..When::NOW };
        let command = match clash.mend {
            Mend::End(_, treaty) => relation::Command::End(treaty, when).into(),
            Mend::Peace(one, other) => relation::Command::Reconcile(one, other, when).into(),
            Mend::Depose(reign) => person::Command::LeaveOffice(reign, when).into(),
        };
        let label = clash.mend.label();
        Self { warning: format!("{} {label}, unless you mean it so.", clash.words), label, command }
    }
}

impl Tx<'_> {
    /// Of those in which something that this step wrote has a part.
    pub(super) fn warn_of_clashes(&mut self) -> Result<()> {
        let store = self.store;
        // Most steps write none of these, and need not wait for the world to be read.
        if !(store.has_written::<Treaty>()
            || store.has_written::<Stance>()
            || store.has_written::<Office>()
            || store.has_written::<DatedDetail>())
        {
            return Ok(());
        }
        let mut new = rules::clashes(&*self.world()?);
        new.retain(|clash| clash.facts.iter().any(|fact| on_kind!(*fact, id => store.is_written(id))));
        for remedy in new.iter().take(MOST_WARNINGS).map(Remedy::from) {
            self.warn(&remedy.warning);
            self.receipt.remedies.push(remedy);
        }
        if new.len() > MOST_WARNINGS {
            self.warn(format!("The Desk lists {} more that are at odds.", new.len() - MOST_WARNINGS));
        }
        Ok(())
    }
}
