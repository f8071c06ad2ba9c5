//! Who sits at the table, the actions that each has left, and whose turn it is. All of it is counted in the players'
//! own world, where a secret action spends nothing and waits for no roll.

use crate::campaign::advice;
use crate::world::{Event, EventKind, Phase, SocietyId, SocietySheet, Status, Subject, World, text};

pub fn played(world: &World) -> Vec<&SocietySheet> {
    world.living().filter(|society| world.is_played(society.id)).collect()
}

/// The society if somebody plays it, or else those of its people whom somebody plays.
fn actors(world: &World, society: &SocietySheet) -> Vec<Subject> {
    match society.player {
        Some(_) => vec![society.id.into()],
        None => world.members(society.id).filter(|it| it.player.is_some()).map(|it| it.id.into()).collect(),
    }
}

/// Empty if nobody plays it.
pub fn players(world: &World, society: &SocietySheet) -> String {
    let players = actors(world, society).into_iter().filter_map(|actor| world.player(world.player_of(actor)?));
    let mut names: Vec<_> = players.map(|player| &player.name).collect();
    names.sort();
    names.dedup();
    text::first_of(names, 3)
}

#[derive(Default)]
pub struct Actions {
    pub left: u32,
    pub total: u32,
}

pub fn actions(world: &World, society: &SocietySheet) -> Actions {
    let each = actors(world, society).into_iter().map(|actor| advice::allowance(world, actor));
    each.fold(Actions::default(), |sum, it| Actions { left: sum.left + it.left(), total: sum.total + it.total })
}

/// A society's actions that have yet to be settled.
pub fn waiting(world: &World, society: SocietyId) -> impl Iterator<Item = &Event> {
    world
        .events
        .iter()
        .filter(move |it| it.kind() == EventKind::Action && it.is_pending() && it.society == Some(society))
}

/// In declaring, it stays with whoever declared last until their actions are spent. In resolution, it goes down the
/// agenda: the played societies, and then the others.
pub fn whose_turn(world: &World) -> Option<&SocietySheet> {
    let played = played(world);
    match world.phase {
        Phase::Events => None,
        Phase::Internal | Phase::External => {
            let declared =
                world.events.iter().rev().filter(|it| it.kind() == EventKind::Action && it.phase == world.phase);
            let last =
                declared.filter_map(|it| played.iter().position(|society| Some(society.id) == it.society)).next();
            let onward = played.iter().cycle().skip(last.unwrap_or(0)).take(played.len());
            onward.copied().find(|society| actions(world, society).left > 0)
        }
        Phase::Resolution => {
            let rolled =
                world.events.iter().find(|it| it.status == Status::Rolled).and_then(|it| world.society(it.society?));
            rolled
                .or_else(|| played.into_iter().chain(world.living()).find(|it| waiting(world, it.id).next().is_some()))
        }
    }
}

/// The played society after this one, round the table.
pub fn next_after(world: &World, society: Option<SocietyId>) -> Option<SocietyId> {
    let played = played(world);
    let next = played.iter().position(|it| Some(it.id) == society).map_or(0, |at| (at + 1) % played.len());
    played.get(next).map(|society| society.id)
}
