//! The words for a faith's founding, spread, schisms, decline and end.

use super::narrator::Narrator;
use super::voice::Cues;
use crate::fudge::Level;
use crate::world::text::running;
use crate::world::{Change, Event, FaithKind, FaithTurn, Sway};

/// From this level a following that the GM sets is told as a large one.
const LARGE: Level = Level::FAIR;

impl Narrator<'_> {
    /// The main clause of an event of a faith, which tells its first change.
    pub(super) fn turn_of_faith(&mut self, event: &Event, cues: &Cues) -> String {
        let told = event.changes().next().and_then(|change| self.change_of_faith(event, change, true));
        told.unwrap_or_else(|| self.first_of(&["faith.other"], cues))
    }

    /// Any other change to a faith. None for the one that the main clause has told.
    pub(super) fn sequel_of_faith(&mut self, event: &Event, change: &Change) -> Option<String> {
        let is_told = event.turn_of_faith().is_some() && event.changes().next() == Some(change);
        // A merger says enough of what passed with it.
        if is_told || event.milestone().is_some() { None } else { self.change_of_faith(event, change, false) }
    }

    fn change_of_faith(&mut self, event: &Event, change: &Change, is_main: bool) -> Option<String> {
        let (at, world) = (self.at, self.at.world());
        let (keys, cues): (&[&str], Cues) = match change {
            Change::Faith { name, kind, society, parent, .. } => {
                let former = parent.and_then(|id| world.faith(id)).map(|it| running(&it.name)).unwrap_or_default();
                let cues = at.cues(Some(*society), None, Some(event)).naming("faith", &running(name));
                let keys: &[&str] = match (kind, former.is_empty()) {
                    (FaithKind::Faith, true) => &["faith.founded"],
                    (FaithKind::Faith, false) => &["faith.split"],
                    (FaithKind::Movement, true) => &["movement.founded"],
                    (FaithKind::Movement, false) => &["movement.split"],
                };
                (keys, cues.naming("former", &former))
            }
            &Change::Following { faith, society, sway } => {
                let is_own = event.faith == Some(faith);
                let faith = world.faith(faith)?;
                let source = event.society.filter(|home| is_main && *home != society);
                let cues = at.cues(Some(society), source, Some(event)).naming("faith", &running(&faith.name));
                let turn = event.turn_of_faith();
                let is_loss =
                    matches!(sway, Sway::To(None) | Sway::By(..0)) || is_main && turn == Some(FaithTurn::Decline);
                let keys: &[&str] = match (sway, turn.filter(|_| is_main)) {
                    (Sway::By(0), _) => return None,
                    (_, Some(FaithTurn::End)) if is_loss => &["faith.ended"],
                    (_, Some(FaithTurn::Founding)) if !is_loss => &["faith.revived"],
                    (Sway::To(None), Some(_)) => &["faith.gone"],
                    (Sway::To(None), None) => &["faith.ousted"],
                    (_, Some(_)) if is_loss => &["faith.declined"],
                    // That the parent of a sect is the smaller for it goes without saying.
                    (_, None) if is_loss && is_own && turn == Some(FaithTurn::Schism) => return None,
                    (_, None) if is_loss && is_own => &["faith.set-back"],
                    (_, None) if is_loss => &["faith.displaced"],
                    (Sway::Arrives(_), Some(_)) => &["faith.carried", "faith.arrived"],
                    (Sway::To(Some(level)), _) if level >= LARGE => &["faith.established"],
                    (Sway::Arrives(_), None) if is_own => &["faith.won.first"],
                    (Sway::Arrives(_) | Sway::To(_), _) => &["faith.arrived"],
                    (_, None) if is_own => &["faith.won.more"],
                    _ => &["faith.nourished", "faith.grew"],
                };
                (keys, cues)
            }
            _ => return None,
        };
        self.voice.attempt(keys, &cues)
    }
}
