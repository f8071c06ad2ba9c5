//! What a GM would decide of the land: how much a war wins, and when an empire comes apart.

use super::fate::DECISIVE;
use super::round::Run;
use crate::campaign::Result;
use crate::campaign::faith::pass_followers;
use crate::campaign::forces::pass_forces;
use crate::campaign::turns_of_land::pass_land;
use crate::chance::{Chance, pick};
use crate::rules::land;
use crate::world::{Change, Detail, Event, Milestone, Reason, Secrecy, SocietyId, Treaty, TreatyKind};

/// A decisive victory over a realm of no more than this share of the winner's provinces may swallow it whole.
const SWALLOWS_ONE_IN: usize = 3;

impl Run<'_> {
    /// Whether the map decides what a war between two societies comes to.
    pub fn is_over_land(&self, event: &Event, sides: [SocietyId; 2]) -> bool {
        self.world.holders_in(event).is_some_and(|holders| sides.iter().all(|side| holders.capital(*side).is_some()))
    }

    /// Gives the merger that follows, if the loser is swallowed.
    pub fn weigh_conquest(
        &self,
        event: &mut Event,
        [winner, loser]: [SocietyId; 2],
        margin: i32,
        chance: &mut impl Chance,
    ) -> Option<Event> {
        let world = &self.world;
        let holders = world.holders_in(event)?;
        let [fall, vassalage] = land::last_province_lost(winner, loser);
        let is_ruined = event.changes().any(|change| [&fall, &vassalage].contains(&change));
        let (theirs, ours) = (holders.held_by(loser).len(), holders.held_by(winner).len());
        let is_sated = land::is_overgrown(&world.rules, &holders, winner);
        let is_crushed = margin >= DECISIVE && theirs * SWALLOWS_ONE_IN <= ours && !is_sated;
        if margin < DECISIVE && !land::shares_a_border(&holders, winner, loser) {
            // Only a great victory holds a shore across the sea.
            event
                .consequences
                .retain(|it| !matches!(it.change, Change::Land { .. }) && ![&fall, &vassalage].contains(&&it.change));
            return None;
        }
        if !is_ruined && !is_crushed {
            // A rout costs more than the two provinces that the table gives, where there is more to lose.
            let count = if margin > DECISIVE && !is_sated { theirs / 3 } else { 0 };
            for change in event.consequences.iter_mut().map(|it| &mut it.change).filter(|_| count > 2) {
                if let Change::Land { provinces, .. } = change {
                    let stake = event.place.and_then(|place| holders.region(place));
                    *provinces = holders.ids(&land::spoils(&holders, winner, loser, stake, count));
                }
            }
            return None;
        }
        let falls = self.falls(loser, chance);
        event.consequences.retain(|it| ![&fall, &vassalage].contains(&&it.change));
        if falls || is_ruined {
            event.consequences.retain(|it| !matches!(it.change, Change::Land { .. }));
        }
        if !falls {
            // It keeps its last land, and bends the knee.
            let is_bound =
                |it: &Treaty| it.kind == TreatyKind::Vassalage && (it.involves(loser) || it.society == winner);
            event.add_changes((!world.open_treaties().any(is_bound)).then_some(vassalage));
            return None;
        }
        Some(self.conquered(event, loser, winner))
    }

    /// Now and then an overgrown realm divides: its chance is the square of its share of the land.
    pub fn break_empires(&mut self) -> Result<()> {
        let chance = &mut self.chance("empires", 0);
        let Some(holders) = self.world.holders_for(&Secrecy::PUBLIC) else { return Ok(()) };
        let largest = self.world.living().map(|society| (holders.held_by(society.id).len(), society.id)).max();
        let Some((held, society)) = largest.filter(|(_, it)| land::is_overgrown(&self.world.rules, &holders, *it))
        else {
            return Ok(());
        };
        let held = held as u32;
        let all = holders.land.provinces.len() as u32;
        let provinces = holders.ids(&land::breakaway(&self.world.rules, &holders, society));
        if !chance.happens(held * held, all * all) || provinces.is_empty() {
            return Ok(());
        }
        let name = self.name_for_part(society, true, chance).unwrap_or_default();
        let split = self.milestone(
            Milestone::Split,
            Some(society),
            vec![Change::Split { society, name: name.clone(), provinces, colony: false }],
        );
        let split = self.commit(split)?;
        let target = self.world.societies.iter().find(|part| part.name == name).map(|part| part.id);
        self.tx.save(&Event { target, ..split })
    }

    /// Land that is cut off from the rest of its realm passes, sooner or later, to the neighbour that surrounds most of it.
    pub fn lose_outposts(&mut self) -> Result<()> {
        let chance = &mut self.chance("outposts", 0);
        let Some(holders) = self.world.holders_for(&Secrecy::PUBLIC) else { return Ok(()) };
        let Some(society) = pick(chance, &Vec::from_iter(self.world.living().map(|it| it.id))).copied() else {
            return Ok(());
        };
        let Some((outpost, heir)) = land::outpost(&holders, society) else { return Ok(()) };
        let provinces = holders.ids(&outpost);
        let place = provinces.first().copied();
        let cession = self.milestone(
            Milestone::Cession,
            Some(heir),
            vec![Change::Land { provinces, holder: Some(heir), claims: false }],
        );
        let mut cession = Event { target: Some(society), place, reason: Some(Reason::CutOff), ..cession };
        self.tx.offer_scope(&self.world, &mut cession)?;
        self.commit(cession).map(drop)
    }

    /// To a conqueror that nobody has heard of, a society just falls.
    pub fn conquered(&self, war: &Event, loser: SocietyId, winner: SocietyId) -> Event {
        let is_known = self.world.society(winner).is_some_and(|winner| winner.record.secrecy == Secrecy::PUBLIC);
        let mut end =
            self.milestone(if is_known { Milestone::Merger } else { Milestone::Fall }, Some(loser), Vec::new());
        end.target = is_known.then_some(winner);
        end.secrecy = war.secrecy.clone();
        pass_land(&self.world, &mut end, loser, Some(winner));
        pass_forces(&self.world, &mut end, loser, winner);
        pass_followers(&self.world, &mut end, loser, winner);
        end.add_changes([Change::Detail { subject: loser.into(), detail: Detail::Fallen(true) }]);
        end
    }
}
