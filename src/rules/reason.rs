//! What weighed in the choice of a non-player event.

use super::land;
use crate::fudge::Level;
use crate::world::ruleset::{Conflict, Deed};
use crate::world::{Event, EventKind, Reason, Secrecy, Topic, TreatyKind, World};

/// The fight that a drawn event begins or makes. None for a battle in a war that is known to be open.
pub fn quarrel(world: &World, event: &Event) -> Option<Conflict> {
    let conflict = match &event.topic {
        Topic::Happening(key) => match world.rules.non_player.events.iter().find(|row| row.key == *key)?.does {
            Deed::War => Conflict::War,
            Deed::Raid => Conflict::Raid,
            Deed::CivilWar => Conflict::CivilWar,
            _ => return None,
        },
        topic => world.rules.preset_of(topic)?.conflict?,
    };
    let kind = if conflict == Conflict::CivilWar { TreatyKind::CivilWar } else { TreatyKind::War };
    (!world.is_known_open(kind, event.society?, event.target, &Secrecy::PUBLIC)).then_some(conflict)
}

/// From what everybody knows, so that the reason can be told to all. `relation` is the public one of the two parties.
pub fn reason(world: &World, event: &Event, conflict: Conflict, relation: Level) -> Option<Reason> {
    let society = event.society?;
    let holders = world.holders_for(&Secrecy::PUBLIC);
    let is_overgrown = |realm| holders.as_ref().is_some_and(|it| land::is_overgrown(&world.rules, it, realm));
    let Some(target) = event.target else { return is_overgrown(society).then_some(Reason::Overgrowth) };
    let is_war = conflict == Conflict::War;
    let has_claim = || holders.as_ref().is_some_and(|it| it.claims_of(society).any(|at| it.holder(at) == Some(target)));
    // The table of non-player events pays no heed to orientation. Only a society that chooses its own actions does.
    let is_in_character = || {
        let preset = world.rules.preset_of(&event.topic);
        let sheet = world.society(society);
        event.kind() == EventKind::Action
            && preset
                .zip(sheet)
                .is_some_and(|(it, sheet)| it.suits.contains(&world.society_in_public(sheet).orientation))
    };
    if is_war && has_claim() {
        Some(Reason::Claim)
    } else if relation < Level::FAIR {
        Some(Reason::Enmity)
    } else if is_war && is_overgrown(target) {
        Some(Reason::Fear)
    } else if event.slots > 0 && is_in_character() {
        Some(Reason::Temper)
    } else {
        holders.filter(|it| land::shares_a_border(it, society, target)).map(|_| Reason::Border)
    }
}
