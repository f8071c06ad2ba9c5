//! Commands on assets, armies and fleets. Secrecy and removal are in [`super::society::Command`], as for any fact.

mod army;
mod asset;
mod merger;

pub(super) use merger::pass_forces;

use super::society::When;
use super::{Result, Tx, refuse};
use crate::world::{Asset, Benefit, Detail, Duration, EventId, Id, Round, SocietyId, Strength};

/// The limit of a bonus, of Force and of Size, either way.
const LARGEST: u32 = 100;

#[derive(Clone, Debug)]
pub enum Command {
    AddAsset {
        society: SocietyId,
        benefit: Benefit,
        duration: Duration,
        when: When,
    },
    /// Corrects it in every round.
    EditAsset {
        id: Id<Asset>,
        benefit: Benefit,
        last_round: Option<Round>,
    },
    /// It no longer counts from this round, or from the one in play.
    EndAsset(Id<Asset>, Option<Round>),
    /// Adds an asset of this name to what came of an action, as a long project offers.
    Endow(EventId, String),
    Raise {
        society: SocietyId,
        name: String,
        strength: Strength,
        when: When,
    },
    /// What is left out stays. The name may be that of the main army, which is then set outright.
    SetArmy {
        society: SocietyId,
        name: String,
        force: Option<i32>,
        size: Option<i32>,
        when: When,
    },
    /// The main army's numbers come from the table again.
    UseTable(SocietyId, When),
    Disband(SocietyId, String, When),
    /// As if it had never been raised.
    RemoveArmy(SocietyId, String),
}

impl Command {
    pub(super) fn run(self, tx: &mut Tx) -> Result<()> {
        match self {
            Self::AddAsset { society, benefit, duration, when } => tx.add_asset(society, benefit, duration, &when),
            Self::EditAsset { id, benefit, last_round } => tx.edit_asset(id, benefit, last_round),
            Self::EndAsset(id, round) => tx.end_asset(id, round),
            Self::Endow(event, name) => tx.endow(event, &name),
            Self::Raise { society, name, strength, when } => tx.raise_army(society, &name, strength, &when),
            Self::SetArmy { society, name, force, size, when } => tx.set_army(society, &name, [force, size], &when),
            Self::UseTable(society, when) => tx.describe(society.into(), Detail::Strength(None), &when),
            Self::Disband(society, name, when) => tx.disband(society, &name, &when),
            Self::RemoveArmy(society, name) => tx.remove_army(society, &name),
        }
    }
}

fn check_number(what: &str, number: i32) -> Result<()> {
    if number.unsigned_abs() > LARGEST {
        return refuse(format!("{what} of {number} is too large."), format!("Give {LARGEST} at most, either way."));
    }
    Ok(())
}
