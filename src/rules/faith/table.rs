//! What befalls faiths in the events phase: they arise, spread among neighbours, split, decline and die out.
//! Only what is known to all moves of itself. A secret faith is left to the GM.

use std::collections::BTreeSet;

use super::Beliefs;
use crate::chance::{Chance, pick};
use crate::fudge::Level;
use crate::rules::{by_weight, land};
use crate::world::{
    Change, Event, Faith, FaithKind, FaithTurn, Followers, Phase, Secrecy, SocietyId, Sway, Topic, World, text,
};

/// Past this many faiths for each society there has been, old ones come back in place of new ones.
const MOST_EVER: usize = 10;

/// How often a reroll tries for something other than a quiet round.
const TRIES: usize = 50;

/// A society's roll for the round. `drafts` are those of the societies before it.
pub(in crate::rules) fn draft(
    world: &World,
    society: SocietyId,
    drafts: &[Event],
    chance: &mut impl Chance,
) -> Option<Event> {
    if !world.faiths_founded().any(|faith| is_public(world, faith)) || !chance.happens(1, world.rules.faiths.one_in) {
        return None;
    }
    roll(&Beliefs::around(world, society), society, drafts, chance)
}

/// Another in place of a draft that the GM rerolls.
pub(in crate::rules) fn again(world: &World, old: &Event, chance: &mut impl Chance) -> Option<Event> {
    let society = old.target.or(old.society)?;
    let beliefs = Beliefs::around(world, society);
    (0..TRIES).find_map(|_| roll(&beliefs, society, &world.events, chance))
}

/// A turn of the GM's choosing, as a draft. None if it cannot happen in this society now.
pub fn turn(world: &World, society: SocietyId, turn: FaithTurn, chance: &mut impl Chance) -> Option<Event> {
    Beliefs::around(world, society).turn(turn, society, &world.events, chance)
}

fn is_public(world: &World, faith: &Faith) -> bool {
    world.is_known_with(faith, &Secrecy::PUBLIC)
}

fn roll(beliefs: &Beliefs, society: SocietyId, drafts: &[Event], chance: &mut impl Chance) -> Option<Event> {
    let rules = &beliefs.world.rules.faiths;
    let living: BTreeSet<_> = beliefs.followers.iter().map(|it| it.faith.id).collect();
    let has_room = living.len() * 100 < (rules.most_percent as usize * beliefs.world.living().count()).max(200);
    let has_none = beliefs.within(society).next().is_none();
    let is_crowded = beliefs.within(society).count() >= rules.crowded_from as usize;
    let is_strained = beliefs.within(society).any(|it| beliefs.is_overgrown(it.faith.id));
    let zeal = |applies: bool| if applies { rules.zeal } else { 1 };
    let table = [
        (FaithTurn::Spread, rules.spread, true),
        (FaithTurn::Decline, rules.decline * zeal(is_crowded), true),
        (FaithTurn::Schism, rules.schism * zeal(is_strained), has_room),
        (FaithTurn::Founding, rules.founding * zeal(has_none), has_room && !is_crowded),
    ];
    let &(turn, _, can_be) = by_weight(&table, |(_, weight, _)| *weight, chance)?;
    let event = can_be.then(|| beliefs.turn(turn, society, drafts, chance))??;
    // So the young rise and the old fade, even where they have no rival.
    let is_young = event.faith.and_then(|id| beliefs.world.faith(id)).is_some_and(|faith| beliefs.is_young(faith));
    let is_unlikely = turn == FaithTurn::Spread && !is_young || turn == FaithTurn::Decline && is_young;
    (!is_unlikely || chance.happens(1, rules.zeal)).then_some(event)
}

/// How readily a faith passes between a society and each of some others: by land and sea, and by goodwill.
pub(super) fn nearness(world: &World, society: SocietyId, others: &[SocietyId]) -> Vec<u32> {
    let holders = world.holders_for(&world.who_knows_of(&Secrecy::PUBLIC, [society.into()]));
    let by_land = holders.map(|holders| land::temptations(&world.rules, &holders, society, others, false));
    let goodwill = |other: &SocietyId| (world.relation(society, *other).value() + 5).unsigned_abs();
    others.iter().zip(0..).map(|(other, at)| goodwill(other) * by_land.as_ref().map_or(1, |it| it[at])).collect()
}

impl Beliefs<'_> {
    fn turn(&self, turn: FaithTurn, society: SocietyId, drafts: &[Event], chance: &mut impl Chance) -> Option<Event> {
        match turn {
            FaithTurn::Spread => self.spread(society, chance),
            FaithTurn::Decline | FaithTurn::End => self.decline(society, chance),
            FaithTurn::Schism => self.schism(society, drafts, chance),
            FaithTurn::Founding => self.founding(society, drafts, chance),
        }
    }

    fn event(&self, turn: FaithTurn, society: SocietyId, faith: Option<&Faith>, changes: Vec<Change>) -> Event {
        let mut event = Event::new(Topic::Faith(turn), self.world.round, Phase::Events);
        event.society = Some(society);
        event.faith = faith.map(|faith| faith.id);
        event.add_changes(changes);
        event
    }

    /// From a neighbour that follows it more, or from within.
    fn spread(&self, society: SocietyId, chance: &mut impl Chance) -> Option<Event> {
        let rules = &self.world.rules.faiths;
        let can_spread = |from: &&Followers| {
            let is_ahead = from.level > rules.foothold && self.level(from.faith.id, society) < Some(from.level);
            (from.society == society || is_ahead) && self.has_room(from.faith, society)
        };
        let sources: Vec<_> = self.followers.iter().filter(can_spread).collect();
        let homes: Vec<_> = sources.iter().map(|from| from.society).collect();
        let near = nearness(self.world, society, &homes);
        // Its own people are as near as the nearest neighbour.
        let nearest = homes.iter().zip(&near).filter(|(home, _)| **home != society).map(|(_, near)| *near).max();
        let weight = |(from, near): (&&Followers, &u32)| {
            let near = if from.society == society { nearest.unwrap_or(1).max(1) } else { *near };
            near.saturating_mul(if self.is_young(from.faith) { rules.zeal } else { 1 })
        };
        let from = sources[chance.weighted(&sources.iter().zip(&near).map(weight).collect::<Vec<_>>())?];
        let event = self.event(FaithTurn::Spread, from.society, Some(from.faith), self.gain(from.faith, society));
        Some(Event { target: Some(society).filter(|it| *it != from.society), ..event })
    }

    /// The small and the old are the likeliest.
    fn decline(&self, society: SocietyId, chance: &mut impl Chance) -> Option<Event> {
        let own: Vec<_> = self.within(society).collect();
        let zeal = self.world.rules.faiths.zeal;
        let frailty =
            |it: &&Followers| (5 - it.level.value()).unsigned_abs() * if self.is_young(it.faith) { 1 } else { zeal };
        let faith = by_weight(&own, frailty, chance)?.faith;
        let loss = self.loss(faith.id, society)?;
        let is_end = matches!(loss, Change::Following { sway: Sway::To(None), .. }) && self.extent(faith.id) == 1;
        Some(self.event(if is_end { FaithTurn::End } else { FaithTurn::Decline }, society, Some(faith), vec![loss]))
    }

    /// The sect starts one step below its parent, which loses a step. The wider a faith, the likelier it is to split.
    fn schism(&self, society: SocietyId, drafts: &[Event], chance: &mut impl Chance) -> Option<Event> {
        let large: Vec<_> =
            self.within(society).filter(|it| it.level >= Level::FAIR && !self.has_had_enough()).collect();
        let parent = by_weight(&large, |it| self.extent(it.faith.id) as u32, chance)?;
        let level = Level::clamped(parent.level.value() - 1);
        let sect = self.new_faith(parent.faith.kind, Some(parent.faith), society, level, drafts, chance)?;
        let changes = [sect].into_iter().chain(self.loss(parent.faith.id, society)).collect();
        Some(self.event(FaithTurn::Schism, society, Some(parent.faith), changes))
    }

    /// Of a kind that the world has already, one step above a foothold.
    fn founding(&self, society: SocietyId, drafts: &[Event], chance: &mut impl Chance) -> Option<Event> {
        let world = self.world;
        let level = Level::clamped(world.rules.faiths.foothold.value() + 1);
        let known: Vec<_> = world.faiths_founded().filter(|faith| is_public(world, faith)).collect();
        if self.has_had_enough() {
            let dead: Vec<_> = known.into_iter().filter(|faith| self.extent(faith.id) == 0).collect();
            let faith = *pick(chance, &dead)?;
            let back = Change::Following { faith: faith.id, society, sway: Sway::Arrives(level) };
            return Some(self.event(FaithTurn::Founding, society, Some(faith), vec![back]));
        }
        let kind = pick(chance, &known).map_or(FaithKind::Faith, |faith| faith.kind);
        let new = self.new_faith(kind, None, society, level, drafts, chance)?;
        Some(self.event(FaithTurn::Founding, society, None, vec![new]))
    }

    fn has_had_enough(&self) -> bool {
        self.world.faiths.len() >= (MOST_EVER * self.world.societies.len()).min(Faith::MOST / 2)
    }

    fn new_faith(
        &self,
        kind: FaithKind,
        parent: Option<&Faith>,
        society: SocietyId,
        level: Level,
        drafts: &[Event],
        chance: &mut impl Chance,
    ) -> Option<Change> {
        let is_drafted = |new: &str| {
            let mut changes = drafts.iter().chain(&self.world.events).flat_map(Event::changes);
            changes.any(|change| matches!(change, Change::Faith { name, .. } if text::same_name(name, new)))
        };
        let name = self.world.name_for_faith(kind, parent.is_some(), self.world.society(society)?, is_drafted, chance);
        Some(Change::Faith { name, kind, society, level, parent: parent.map(|parent| parent.id) })
    }
}
