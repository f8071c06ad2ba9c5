//! Faiths as every screen shows them: pick lists, and the colours of a map.

use std::collections::HashMap;

use crate::atlas::PIGMENTS;
use crate::edition::marks::{fact_words, with_words};
use crate::fudge::{Level, signed};
use crate::gui::widget::{Pick, pick};
use crate::world::{Faith, FaithId, Followers, Rgb, SocietyId, World, following_word};

/// Those founded by the round in view, each marked if it is a secret.
pub fn faith_options(world: &World) -> Vec<(FaithId, String)> {
    world.faiths_founded().map(|it| (it.id, with_words(&it.name, fact_words(it, world)))).collect()
}

pub fn faith_picker<'a, M: 'a>(
    world: &World,
    chosen: Option<FaithId>,
    on_pick: impl Fn(FaithId) -> M + 'a,
) -> Pick<'a, M> {
    pick(faith_options(world), chosen, on_pick).placeholder("Choose a faith")
}

/// From the top of the ladder down to none.
pub fn following_options() -> impl Iterator<Item = (Option<Level>, String)> {
    let level = |it: Level| (Some(it), format!("{} {}", following_word(Some(it)), signed(it.value())));
    Level::all().rev().map(level).chain([(None, following_word(None).into())])
}

/// The largest following of each society.
pub fn leading_faiths(world: &World) -> HashMap<SocietyId, Followers<'_>> {
    world.followers().into_iter().rev().map(|it| (it.society, it)).collect()
}

/// For the faiths that lead somewhere, oldest first. Each keeps its colour from round to round, unless an older one
/// on the same map has it.
pub fn faith_colours(world: &World) -> Vec<(&Faith, Rgb)> {
    let leading = leading_faiths(world);
    let mut faiths: Vec<_> = world.faiths.iter().collect();
    faiths.sort_by_key(|faith| faith.first_round);
    let mut colours: Vec<(&Faith, Rgb)> = Vec::new();
    for (at, faith) in faiths.into_iter().enumerate().filter(|(_, faith)| leading.values().any(|it| it.faith == *faith))
    {
        let mut choices = (at..at + PIGMENTS.len()).map(|at| PIGMENTS[at % PIGMENTS.len()]);
        let free = choices.find(|colour| colours.iter().all(|(_, taken)| taken != colour));
        colours.push((faith, free.unwrap_or(PIGMENTS[at % PIGMENTS.len()])));
    }
    colours
}

/// From a pale gold for the least following to a deep red for the greatest.
pub fn following_colour(level: Level) -> Rgb {
    const RAMP: [Rgb; 9] = [
        [0xf0, 0xe2, 0x9a],
        [0xf0, 0xd2, 0x68],
        [0xee, 0xbe, 0x3c],
        [0xe8, 0xa0, 0x28],
        [0xe0, 0x7e, 0x22],
        [0xd0, 0x58, 0x22],
        [0xb4, 0x32, 0x24],
        [0x8c, 0x16, 0x22],
        [0x58, 0x08, 0x1a],
    ];
    RAMP[(level.value() + 4) as usize]
}
