//! Why a war began, as far as the public record shows it.

use std::collections::HashMap;

use super::record::{At, grouped};
use super::setting::Setting;
use super::stories::is_common_knowledge;
use super::story_kind::{Grade, StoryKind};
use super::wars::War;
use crate::edition::THREAT;
use crate::words::words;
use crate::world::{Change, Event, Milestone, Pair, ProvinceId, Reason, Round, Treaty, TreatyKind};

/// For how many rounds an injury is a cause of war, and for how many a defeat or a breaking away is.
const FRESH: i32 = 3;
const REMEMBERED: i32 = 10;

words! {
    /// The key is that of its templates.
    pub enum GroundsKind {
        /// The attacker was the defender's vassal.
        Revolt = "revolt", "Revolt";
        /// The attacker once held the stake.
        Loss = "loss", "Lost land";
        Claim = "claim", "Claim";
        Crisis = "crisis", "Crisis";
        Raid = "raid", "Raid";
        Blockade = "blockade", "Blockade";
        /// A treaty of the two had just been ended.
        Breach = "breach", "Broken treaty";
        /// One had broken away from the other.
        Secession = "secession", "Secession";
        /// The attacker lost their last war.
        Defeat = "defeat", "Defeat";
        Sanctions = "sanctions", "Sanctions";
        Threat = "threat", "Threat";
        /// The attacker wanted a province to which it had no claim.
        Stake = "stake", "Stake";
        /// They had fought not long before.
        Feud = "feud", "Feud";
        Enmity = "enmity", "Enmity";
        Fear = "fear", "Fear";
        Temper = "temper", "Temper";
        Border = "border", "Border";
    }
}

impl GroundsKind {
    pub fn gives_a_name(self) -> bool {
        !matches!(self, Self::Loss | Self::Claim | Self::Stake)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grounds {
    pub kind: GroundsKind,
    /// When it arose, if at any one time.
    pub since: Option<Round>,
}

/// What has passed between each two societies, oldest first.
pub struct Grudges<'h> {
    events: HashMap<Pair, Vec<&'h Event>>,
    treaties: HashMap<Pair, Vec<&'h Treaty>>,
}

impl<'h> Grudges<'h> {
    pub fn of(treaties: &'h [Treaty], events: &[&'h Event]) -> Self {
        let events = events.iter().copied().filter(|event| is_common_knowledge(event));
        let bonds = treaties.iter().filter(|treaty| treaty.kind != TreatyKind::War);
        Self {
            events: grouped(events.filter_map(|it| Some((Pair::new(it.society?, it.target?), it)))),
            treaties: grouped(bonds.filter_map(|it| Some((Pair::new(it.society, it.other?), it)))),
        }
    }

    /// The treaties of two societies that were known to stand as a round began, latest first.
    pub fn bonds<'g>(&'g self, at: &'g At, pair: Pair) -> impl Iterator<Item = &'h Treaty> + 'g {
        let stood = move |it: &&Treaty| {
            it.first_round < at.round && it.last_round.is_none_or(|last| last >= at.round) && at.admits(&it.secrecy)
        };
        self.treaties.get(&pair).into_iter().flatten().rev().copied().filter(stood)
    }

    /// The most particular cause comes first. `previous` is the last war of the same two.
    pub fn behind(&self, at: &At, war: &War, stake: Option<ProvinceId>, previous: Option<&War>) -> Option<Grounds> {
        let attacker = war.attacker;
        let defender = war.defender;
        let round = at.round;
        let outbreak = war.outbreak.filter(|event| event.secrecy.is_public(round));
        let all = self.events.get(&war.pair()).map_or(&[][..], Vec::as_slice);
        let place = (round, outbreak.map_or(i32::MIN, |event| event.position));
        let before = &all[..all.partition_point(|event| (event.round, event.position) <= place)];
        let peace = previous.and_then(|it| it.closing(at)).map(|event| (event.round, event.position));
        // A peace settles whatever came before it.
        let latest = |kind, rounds: i32, counts: &dyn Fn(&Event, StoryKind) -> bool| {
            let is_open = |it: &&&Event| it.round + rounds >= round && Some((it.round, it.position)) > peace;
            let mut recent = before.iter().rev().take_while(is_open);
            let found = recent.find(|event| counts(event, StoryKind::of(&at.world().rules, event)))?;
            Some(Grounds { kind, since: Some(found.round) })
        };
        let bond = |kind, of: TreatyKind, by| {
            let found = self.bonds(at, war.pair()).find(|it| it.kind == of && it.society == by)?;
            Some(Grounds { kind, since: Some(found.first_round) })
        };
        let plain = |kind| Grounds { kind, since: None };
        let is_crisis = |_: &Event, story: StoryKind| story == StoryKind::Crisis;
        let is_injury = |event: &Event, story: StoryKind| {
            story == StoryKind::Raid
                && event.society == Some(defender)
                && Grade::of(event).is_none_or(Grade::is_success)
        };
        let is_breach = |event: &Event, _: StoryKind| {
            let ends = |it: &Change| matches!(it, Change::End { kind: TreatyKind::Alliance | TreatyKind::Pact, .. });
            !war.treaty.cause.is(event.id) && event.changes().any(ends)
        };
        let is_split = |_: &Event, story: StoryKind| story == StoryKind::Milestone(Milestone::Split);
        let last_war = previous.zip(peace).filter(|(_, (end, _))| *end + REMEMBERED >= round);
        let last_war = last_war.map(|(war, (end, _))| (war.reckon(at).leading_victor(), Some(end)));

        bond(GroundsKind::Revolt, TreatyKind::Vassalage, attacker)
            .or_else(|| claim(at, war, stake?))
            .or_else(|| latest(GroundsKind::Crisis, 0, &is_crisis))
            .or_else(|| latest(GroundsKind::Raid, FRESH, &|it, story| is_injury(it, story) && story.key(it) == "raid"))
            .or_else(|| latest(GroundsKind::Blockade, FRESH, &is_injury))
            .or_else(|| latest(GroundsKind::Breach, 1, &is_breach))
            .or_else(|| latest(GroundsKind::Secession, REMEMBERED, &is_split).or_else(|| secession(at, war)))
            .or_else(|| {
                let (_, since) = last_war.filter(|(victor, _)| *victor == Some(defender))?;
                Some(Grounds { kind: GroundsKind::Defeat, since })
            })
            .or_else(|| bond(GroundsKind::Sanctions, TreatyKind::Sanctions, defender))
            .or_else(|| {
                latest(GroundsKind::Threat, FRESH, &|it, _| it.topic.key() == THREAT && it.society == Some(defender))
            })
            .or_else(|| latest(GroundsKind::Crisis, 1, &is_crisis))
            .or(stake.map(|_| plain(GroundsKind::Stake)))
            .or(last_war.map(|(_, since)| Grounds { kind: GroundsKind::Feud, since }))
            .or_else(|| {
                Some(plain(match outbreak?.reason? {
                    Reason::Enmity => GroundsKind::Enmity,
                    Reason::Fear => GroundsKind::Fear,
                    Reason::Temper => GroundsKind::Temper,
                    Reason::Border => GroundsKind::Border,
                    Reason::Claim => GroundsKind::Claim,
                    Reason::Overgrowth | Reason::CutOff => return None,
                }))
            })
    }
}

fn claim(at: &At, war: &War, stake: ProvinceId) -> Option<Grounds> {
    if let Some(lost) = at.lost_in(war.attacker, stake) {
        return Some(Grounds { kind: GroundsKind::Loss, since: Some(lost) });
    }
    let mut claims = at.record.claims(stake).iter().filter(|it| it.society == war.attacker && at.admits(&it.secrecy));
    let claim = claims.find(|it| (it.first_round..=it.last_round).contains(&at.round))?;
    Some(Grounds { kind: GroundsKind::Claim, since: Some(claim.first_round) })
}

/// One that came of a civil war, which names no second party.
fn secession(at: &At, war: &War) -> Option<Grounds> {
    [[war.attacker, war.defender], [war.defender, war.attacker]].into_iter().find_map(|[whole, part]| {
        let split = at.event(at.record.societies.get(&part)?.cause.event?).filter(|it| is_common_knowledge(it))?;
        let parts = |it: &Change| matches!(it, Change::Split { society, colony: false, .. } if *society == whole);
        (split.changes().any(parts) && split.round + REMEMBERED >= at.round)
            .then_some(Grounds { kind: GroundsKind::Secession, since: Some(split.round) })
    })
}
