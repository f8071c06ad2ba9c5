//! Playing a round: its events, junctures and actions, from the draft to the history.

mod amend;
mod declare;
mod drafts;
mod follow_up;
mod link;
#[cfg(test)]
mod order_tests;
mod phases;
mod project;
#[cfg(test)]
mod project_tests;
mod resolve;
#[cfg(test)]
mod tests;

pub use declare::Declaration;
pub(super) use declare::blank_action;
pub use drafts::Blow;
pub(super) use follow_up::Changed;
pub use project::Steering;
pub use resolve::Settlement;

use super::{Result, Tx};
use crate::fudge::{Dice, Outcome};
use crate::world::{Check, Condition, Consequence, Event, EventId, Phase, ProjectId, ProvinceId, SocietyId, Status};

#[derive(Clone, Debug)]
pub enum Command {
    /// Rolls the round's disasters, non-player events and drift into drafts.
    Draft,
    AcceptDrafts,
    /// Something that the GM sends on a society, as a draft.
    Strike(SocietyId, Blow),
    /// The same, settled at once.
    StrikeAndSettle(SocietyId, Blow, Settlement),
    /// A juncture that is due. Both sides of an external one get a roll.
    TakeUp(Event),
    Dismiss(Event),
    Declare(Declaration),
    /// Changes what is rolled. Dice that have fallen stand, and are read anew.
    Amend {
        id: EventId,
        check: Check,
        slots: u32,
        target: Option<SocietyId>,
    },
    /// Makes an action one of another preset, with that preset's terms. Its words, dice and the GM's modifiers stand.
    SetKind(EventId, String),
    /// Changes what an action supports, and its condition.
    Link {
        id: EventId,
        supports: Option<EventId>,
        condition: Option<Condition>,
    },
    /// Says that an action's condition did not come.
    Lapse(EventId),
    /// How many rounds an action takes. More than one makes it a project.
    SetRounds(EventId, u32),
    Steer(ProjectId, Steering),
    /// Says where any event happens.
    Locate(EventId, Option<ProvinceId>),
    /// With real dice, or the app's.
    Roll(EventId, Option<Dice>),
    /// New dice, or another draft in place of this one.
    Reroll(EventId),
    Override(EventId, Outcome),
    /// Those that the event has keep their ids. Any other counts as added by the GM.
    SetChanges(EventId, Vec<Consequence>),
    /// Adds an incidental or reaction from the tables, or puts another in place of one.
    Suggest(EventId, Option<usize>),
    Accept(EventId),
    /// Rolls, unless that is done, and accepts.
    Settle(EventId, Settlement),
    /// Takes an event out of history again, or back from the void, to wait for the GM.
    Reopen(EventId),
    /// Vetoes a draft or voids anything else. It stays in the GM's list.
    Void(EventId),
    /// The order of play for these events, among the places that they hold.
    Reorder(Vec<EventId>),
    GoTo(Phase),
    CloseRound,
    /// Goes back to the resolution phase of the round before.
    ReopenRound,
}

impl Command {
    pub(super) fn run(self, tx: &mut Tx) -> Result<()> {
        match self {
            Self::Draft => tx.draft(),
            Self::AcceptDrafts => tx.accept_drafts(),
            Self::Strike(society, blow) => tx.strike(society, blow).map(drop),
            Self::StrikeAndSettle(society, blow, settlement) => {
                for id in tx.strike(society, blow)? {
                    tx.settle(id, settlement)?;
                }
                Ok(())
            }
            Self::TakeUp(juncture) => tx.take_up(juncture, Status::Declared).map(drop),
            Self::Dismiss(juncture) => tx.take_up(juncture, Status::Void).map(drop),
            Self::Declare(declaration) => tx.declare(declaration).map(drop),
            Self::Amend { id, check, slots, target } => tx.amend(id, check, slots, target),
            Self::SetKind(id, preset) => tx.set_kind(id, &preset),
            Self::Link { id, supports, condition } => tx.link(id, supports, condition),
            Self::Lapse(id) => tx.lapse(id),
            Self::SetRounds(id, rounds) => tx.set_rounds(id, rounds),
            Self::Steer(project, steering) => tx.steer(project, steering),
            Self::Locate(id, place) => tx.locate(id, place),
            Self::Roll(id, dice) => tx.roll(id, dice),
            Self::Reroll(id) => tx.reroll(id),
            Self::Override(id, outcome) => tx.overrule(id, outcome),
            Self::SetChanges(id, changes) => tx.set_changes(id, changes),
            Self::Suggest(id, instead) => tx.suggest(id, instead),
            Self::Accept(id) => tx.approve(id),
            Self::Settle(id, settlement) => tx.settle(id, settlement),
            Self::Reopen(id) => tx.reopen(id),
            Self::Void(id) => tx.void(id),
            Self::Reorder(ids) => tx.reorder(&ids),
            Self::GoTo(phase) => tx.go_to(phase),
            Self::CloseRound => tx.close_round(),
            Self::ReopenRound => tx.reopen_round(),
        }
    }
}
