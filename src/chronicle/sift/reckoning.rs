//! What a war has come to by some round: who won its battles, what land moved, and how much it mattered.

use super::record::At;
use super::setting::Setting;
use super::story_kind::StoryKind;
use super::wars::{War, fallen_in};
use crate::world::{
    Change, Duration, Event, ProvinceId, Reason, Role, Round, Ruleset, Side, SocietyId, Treaty, TreatyKind,
};

/// The weight from which a war is a great one.
pub const GREAT: i32 = 50;

pub struct Reckoning {
    /// With the sides that may be spoken of.
    pub treaty: Treaty,
    pub battles: usize,
    /// What is in other hands than before the war, in the order of its taking.
    pub gains: Vec<Gain>,
    /// Where no province is named: the steps of Scope that it moved for good, in the attackers' favour.
    pub ground: i32,
    /// One of the parties that the war put an end to.
    pub conquered: Option<SocietyId>,
    pub vassal: Option<SocietyId>,
    /// Or who is ahead, while it goes on.
    pub victor: Option<Side>,
    /// It ended because a party fell to somebody else, or by itself.
    pub was_cut_short: bool,
    /// None while it goes on.
    pub last_round: Option<Round>,
    pub weight: i32,
}

#[derive(Clone, Copy)]
pub struct Gain {
    pub province: ProvinceId,
    pub side: Side,
    pub round: Round,
    /// It did not merely fall away from a realm that could no longer reach it.
    is_won: bool,
}

impl Reckoning {
    /// The side that a society is on, or was last on.
    pub fn side_of(&self, society: SocietyId) -> Option<Side> {
        let former = || Side::BOTH.into_iter().find(|side| self.treaty.ever_on(*side).contains(&society));
        self.treaty.side_of(society).or_else(former)
    }

    pub fn leader(&self, side: Side) -> Option<SocietyId> {
        self.treaty.side(side).first().or(self.treaty.ever_on(side).first()).copied()
    }

    pub fn leading_victor(&self) -> Option<SocietyId> {
        self.leader(self.victor?)
    }

    pub fn gains_of(&self, side: Side) -> Vec<ProvinceId> {
        self.gains.iter().filter(|gain| gain.side == side).map(|gain| gain.province).collect()
    }
}

/// Whether a change is a lasting step of Scope that stands for land which has no name.
fn moves_the_border(rules: &Ruleset, event: &Event, change: &Change) -> bool {
    matches!(change, Change::Effect { attribute, duration, .. }
        if rules.key_of(Role::Scope) == Some(attribute) && !matches!(duration, Duration::Rounds(_)))
        && event.changes().all(|it| it.provinces().is_empty())
}

impl War<'_> {
    pub fn reckon(&self, at: &At) -> Reckoning {
        let runs_out = self.treaty.last_round.filter(|last| *last < at.round && self.treaty.ended_by.is_none());
        let mut sum = Reckoning {
            treaty: (at as &dyn Setting).as_told(self.treaty),
            battles: 0,
            gains: Vec::new(),
            ground: 0,
            conquered: None,
            vassal: None,
            victor: None,
            was_cut_short: false,
            last_round: self.closing(at).map(|event| event.round).or(runs_out),
            weight: 0,
        };
        let (mut lead, mut moved) = (0, 0);
        let towards = |side| if side == Side::Attackers { 1 } else { -1 };
        for event in self.events(at) {
            let [own, other] = [event.society, event.target].map(|party| sum.side_of(party?));
            let is_between = own.is_some() && other == own.map(Side::opposite);
            if let (StoryKind::War, Some(verdict), Some(side)) =
                (StoryKind::of(&at.world().rules, event), &event.verdict, own.filter(|_| is_between))
            {
                sum.battles += 1;
                lead += verdict.outcome.value() * towards(side);
            }
            if !is_between {
                sum.was_cut_short |= self.treaty.ended_by.is(event.id) && fallen_in(event).is_some();
                continue;
            }
            sum.conquered = fallen_in(event).or(sum.conquered);
            for change in event.changes() {
                match change {
                    Change::Begin { kind: TreatyKind::Vassalage, society, .. } => sum.vassal = Some(*society),
                    Change::Effect { subject, by, .. } if moves_the_border(&at.world().rules, event, change) => {
                        sum.ground += subject.society().and_then(|it| sum.side_of(it)).map_or(0, towards) * by;
                    }
                    Change::Land { provinces, holder: Some(holder), .. } => {
                        let Some(side) = sum.side_of(*holder) else { continue };
                        let is_won = event.reason != Some(Reason::CutOff);
                        moved += provinces.len();
                        for &province in provinces {
                            match sum.gains.iter().position(|gain| gain.province == province) {
                                Some(taken) if sum.gains[taken].side != side => drop(sum.gains.remove(taken)),
                                Some(_) => {}
                                None => sum.gains.push(Gain { province, side, round: event.round, is_won }),
                            }
                        }
                    }
                    _ => {}
                }
            }
        }
        let land: i32 = sum.gains.iter().filter(|gain| gain.is_won).map(|gain| towards(gain.side)).sum();
        let ahead = [land, sum.ground, lead].into_iter().find(|by| *by != 0);
        let beaten = sum.conquered.or(sum.vassal).and_then(|loser| sum.side_of(loser));
        sum.victor =
            (beaten.map(Side::opposite)).or(ahead.map(|by| if by > 0 { Side::Attackers } else { Side::Defenders }));
        let parties: usize = Side::BOTH.iter().map(|side| sum.treaty.ever_on(*side).len()).sum();
        let rounds = (sum.last_round.unwrap_or(at.round).0 - self.first_round().0).min(5);
        sum.weight = 16 * sum.battles as i32
            + 8 * moved as i32
            + 8 * sum.ground.abs()
            + 4 * rounds
            + 12 * (parties as i32 - 2)
            + 45 * i32::from(sum.conquered.is_some())
            + 30 * i32::from(sum.vassal.is_some());
        sum
    }
}
