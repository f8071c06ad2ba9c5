//! The large turns that a GM would decide: conquest, peace, the lapse of treaties, and societies that fall and return.

use super::round::Run;
use crate::campaign::Result;
use crate::campaign::turns_of_land::pass_land;
use crate::chance::{Chance, pick};
use crate::fudge::Outcome;
use crate::rules;
use crate::world::ruleset::Conflict;
use crate::world::{
    Change, Detail, Duration, Event, EventKind, Milestone, Phase, Role, SocietyId, SocietySheet, Treaty, TreatyKind,
    Troops, World,
};

/// A war is won outright by this margin.
pub const DECISIVE: i32 = 3;
/// A war this old ends in a treaty.
const WEARY_ROUNDS: i32 = 3;
const LAPSES_ONE_IN: u32 = 10;
const SANCTIONS_LAPSE_ONE_IN: u32 = 3;
const REVIVES_ONE_IN: u32 = 12;

/// Keeps the number of societies near the number that the GM made.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    fewest_living: usize,
    most_living: usize,
    most_ever: usize,
}

impl Bounds {
    pub fn of(world: &World) -> Self {
        let made = world.societies.iter().filter(|society| society.record.cause.is_none()).count();
        Self { fewest_living: (made * 2 / 3).max(2), most_living: made + made / 4 + 1, most_ever: made + made / 2 + 1 }
    }
}

impl Run<'_> {
    /// Adds to a rolled event what the rules leave to the GM, and gives the event that follows from it, if any.
    pub fn weigh(&self, event: &mut Event, chance: &mut impl Chance) -> Option<Event> {
        let society = event.society?;
        let total = event.verdict.as_ref()?.outcome.value();
        match (rules::conflict_of(&self.world, event), event.target) {
            (Some(Conflict::War), Some(target)) => self.weigh_war(event, society, target, total, chance),
            (Some(Conflict::CivilWar), _) => self.weigh_civil_war(event, society, total, chance),
            _ => {
                let kind = TreatyKind::CivilWar;
                let uprising = event.kind() == EventKind::Juncture && event.target.is_none() && total <= -DECISIVE;
                if uprising && self.world.treaty(kind, society, None).is_none() {
                    event.add_changes([Change::Begin { kind, society, other: None }]);
                }
                let reforms = self.world.rules.preset_of(&event.topic).is_some_and(|preset| preset.reforms);
                // A player's orientation is theirs to choose.
                if reforms && total >= Outcome::Success.value() && !self.world.is_played(society) {
                    let detail = Detail::Troops(*pick(chance, <Troops as crate::words::Words>::ALL)?);
                    event.add_changes([Change::Detail { subject: society.into(), detail }]);
                }
                None
            }
        }
    }

    fn weigh_war(
        &self,
        event: &mut Event,
        attacker: SocietyId,
        defender: SocietyId,
        total: i32,
        chance: &mut impl Chance,
    ) -> Option<Event> {
        let world = &self.world;
        let under_way = world.treaty(TreatyKind::War, attacker, Some(defender)).is_some();
        if total.abs() >= DECISIVE - i32::from(under_way) {
            rules::end_war(event, rules::peace(world, attacker, defender));
        }
        let (winner, loser) = if total > 0 { (attacker, defender) } else { (defender, attacker) };
        if self.is_over_land(event, [winner, loser]) {
            return self.weigh_conquest(event, [winner, loser], total.abs(), chance);
        }
        if total.abs() < DECISIVE {
            return None;
        }
        let scope = |society| world.level(society, Role::Scope).value();
        let step = |society: SocietyId, by| {
            let key = world.rules.key_of(Role::Scope).filter(|key| rules::has_room(world, society.into(), key, by))?;
            Some(Change::effect(society, key.clone(), by, Duration::Permanent))
        };
        // The larger a realm, the less a province adds to it.
        let gain = step(winner, 1).filter(|_| chance.happens(1, 1 + 2 * scope(winner).max(0).unsigned_abs()));
        let free = !world
            .open_treaties()
            .any(|it| it.kind == TreatyKind::Vassalage && (it.involves(loser) || it.society == winner));
        if scope(winner) >= scope(loser) + 2 && self.falls(loser, chance) {
            event.add_changes(gain);
            return Some(self.conquered(event, loser, winner));
        } else if scope(winner) > scope(loser) && free && chance.happens(1, 2) {
            event.add_changes([Change::Begin { kind: TreatyKind::Vassalage, society: loser, other: Some(winner) }]);
        } else {
            event.add_changes(gain);
            event.add_changes(step(loser, -1).filter(|_| chance.happens(1, 1 + scope(loser).min(0).unsigned_abs())));
        }
        None
    }

    fn weigh_civil_war(
        &self,
        event: &mut Event,
        society: SocietyId,
        total: i32,
        chance: &mut impl Chance,
    ) -> Option<Event> {
        let world = &self.world;
        let small = world.level(society, Role::Scope).value() < 0;
        if let Some(at) = event.consequences.iter().position(|it| matches!(it.change, Change::Split { .. })) {
            let provinces = event.consequences.remove(at).change.provinces().to_vec();
            let is_overgrown =
                world.holders_in(event).is_some_and(|it| rules::land::is_overgrown(&world.rules, &it, society));
            // A single province cannot be divided.
            let name = (!provinces.is_empty() || !self.is_over_land(event, [society; 2]))
                .then(|| self.name_for_part(society, is_overgrown, chance))
                .flatten();
            event.add_changes(
                match name.filter(|_| is_overgrown || !small && world.living().count() < self.bounds.most_living) {
                    Some(name) => Some(Change::Split { society, name, provinces, colony: false }),
                    None => rules::new_agency(world, society, chance),
                },
            );
        }
        (total <= -DECISIVE && small && event.person.is_none() && self.falls(society, chance)).then(|| {
            event.consequences.retain(|it| !matches!(it.change, Change::Detail { .. } | Change::Split { .. }));
            let mut fall =
                Event { secrecy: event.secrecy.clone(), ..self.milestone(Milestone::Fall, Some(society), Vec::new()) };
            pass_land(world, &mut fall, society, None);
            fall.add_changes([Change::Detail { subject: society.into(), detail: Detail::Fallen(true) }]);
            fall
        })
    }

    /// A new name while there is room for one, and then that of a fallen society. If there is neither, a new one if it `must`.
    pub fn name_for_part(&self, whole: SocietyId, must: bool, chance: &mut impl Chance) -> Option<String> {
        let old = pick(chance, &self.revivable()).map(|old| old.name.clone());
        let has_room = self.world.societies.len() < self.bounds.most_ever || must && old.is_none();
        if has_room { Some(rules::new_name(&self.world, whole, chance)) } else { old }
    }

    /// The likelier the more crowded the world. A player's society may be humbled, but it is there when they come back.
    pub fn falls(&self, society: SocietyId, chance: &mut impl Chance) -> bool {
        let beyond_fewest = |count: usize| count.saturating_sub(self.bounds.fewest_living) as u32;
        !self.world.is_played(society)
            && chance.happens(beyond_fewest(self.world.living().count()), beyond_fewest(self.bounds.most_living))
    }

    /// Those known to have fallen, but not in this very round.
    fn revivable(&self) -> Vec<&SocietySheet> {
        let in_the_news = |id| self.world.events.iter().any(|event| event.society == Some(id));
        self.world
            .societies
            .iter()
            .filter(|society| {
                society.fallen && !in_the_news(society.id) && self.world.society_in_public(society).fallen
            })
            .collect()
    }

    /// Ends what has run its course, and now and then brings a fallen society back.
    pub fn wind_up(&mut self) -> Result<()> {
        let chance = &mut self.chance("wind up", 0);
        let older: Vec<_> =
            self.world.open_treaties().filter(|it| it.first_round < self.world.round).cloned().collect();
        for treaty in older {
            let world = &self.world;
            let (society, other) = treaty.leaders(world.today);
            let Treaty { kind, first_round, last_round, secrecy, .. } = treaty;
            let played = world.is_played(society) || other.is_some_and(|other| world.is_played(other));
            let over = match kind {
                _ if last_round.is_some() || world.treaty(kind, society, other).is_none() => false,
                // The events phase fights out only those that no player has a part in.
                TreatyKind::CivilWar if played => {
                    if let Some(battle) = rules::settlement(world, society, None, chance) {
                        self.settle(Event { phase: Phase::Internal, ..battle })?;
                    }
                    false
                }
                TreatyKind::War | TreatyKind::CivilWar => first_round + WEARY_ROUNDS <= world.round,
                TreatyKind::Sanctions => chance.happens(1, SANCTIONS_LAPSE_ONE_IN),
                TreatyKind::Alliance | TreatyKind::Pact | TreatyKind::Vassalage => chance.happens(1, LAPSES_ONE_IN),
            };
            if over {
                let peace = self.milestone(Milestone::Peace, Some(society), vec![Change::End { kind, society, other }]);
                self.commit(Event { target: other, secrecy, ..peace })?;
            }
        }
        self.break_empires()?;
        self.lose_outposts()?;
        for society in self.revivable().iter().map(|society| society.id).collect::<Vec<_>>() {
            if chance.happens(1, REVIVES_ONE_IN) && self.world.living().count() + 1 < self.bounds.most_living {
                let back = Change::Detail { subject: society.into(), detail: Detail::Fallen(false) };
                let mut revival = self.milestone(Milestone::Revival, Some(society), vec![back]);
                if self.tx.offer_heartland(&self.world, &mut revival, society)? {
                    self.tx.offer_scope(&self.world, &mut revival)?;
                    self.commit(revival)?;
                }
            }
        }
        Ok(())
    }
}
