//! A war as a story: its name, why it began, and what it came to.

use super::naming::treaty_name;
use super::narrator::Narrator;
use super::numbers;
use super::prose::quotable;
use super::voice::Cues;
use crate::chronicle::sift::grounds::GroundsKind;
use crate::chronicle::sift::reckoning::{GREAT, Reckoning};
use crate::chronicle::sift::record::At;
use crate::chronicle::sift::setting::Setting;
use crate::chronicle::sift::wars::{Namesake, War};
use crate::words::Words;
use crate::world::{Event, EventKind, Side, Treaty};

/// The clauses that go with the one that tells of a war's outbreak.
#[derive(Default)]
pub struct Outbreak {
    pub before: Option<String>,
    pub after: Vec<String>,
}

impl<'a> Narrator<'a> {
    /// None without a record, and for anything but a war between societies.
    pub fn war_of(&self, treaty: &Treaty) -> Option<&'a War<'a>> {
        self.at.past()?.record.stories.wars.of_treaty(treaty)
    }

    pub(super) fn war_opened_by(&self, event: &Event) -> Option<&'a War<'a>> {
        let at = self.at.past()?;
        at.record.stories.wars.opened_by(&at, event)
    }

    pub(super) fn wars_closed_by(&self, event: &Event) -> Vec<&'a War<'a>> {
        self.at.past().map_or_else(Vec::new, |at| at.record.stories.wars.closed_by(&at, event))
    }

    /// The GM's name for it, or else ours.
    pub fn war_name(&mut self, treaty: &Treaty) -> String {
        let cues = self.at.cues(Some(treaty.society), treaty.other, None);
        (treaty_name(treaty).or_else(|| self.coined_name(self.war_of(treaty)?)))
            .unwrap_or_else(|| self.first_of(&["war.name", "war.name.civil"], &cues))
    }

    /// The words for a war that goes on. They leave out its parties if its name has them.
    pub(super) fn of_open_war(&mut self, war: &Treaty) -> Cues {
        let at = self.at;
        let name = self.war_name(war);
        let [society, other] = Side::BOTH.map(|side| at.as_told(war).side(side).first().copied());
        let is_in_name = [society, other].into_iter().flatten().all(|party| name.contains(&at.called(party)));
        let is_reworded = ["war.continues", "war.smoulders"].iter().any(|key| self.voice.is_changed(key));
        let cues = if is_in_name && !is_reworded { Cues::default() } else { at.parties(society, other) };
        at.looking_back(cues, war.first_round).with("war", name)
    }

    /// In the names of the time at which it began, and in the same words in every chapter.
    fn coined_name(&mut self, war: &War) -> Option<String> {
        let then = self.at.past()?.in_round(war.first_round());
        let then: &dyn Setting = &then;
        let cues = Cues::default().with("society", then.called(war.attacker)).with("target", then.called(war.defender));
        let cues = cues.maybe("ordinal", (war.ordinal > 1).then(|| numbers::ordinal(war.ordinal as i32)));
        let (key, turn, cues) = match war.namesake {
            Namesake::Stake(province) => ("stake", 0, cues.maybe("place", then.place_called(province))),
            Namesake::Grounds(kind, name) => (kind.key(), name, cues),
            Namesake::Ruler(person) => ("ruler", 0, cues.with("person", then.styled(person, false))),
            Namesake::Parties(_) => ("parties", 0, cues),
        };
        let mut voice = self.voice.apart(0);
        let section = format!("war.called.{key}");
        let name = (0..=turn).filter_map(|_| voice.attempt(&[&section, "war.called.parties"], &cues)).last();
        let name = match war.namesake {
            Namesake::Grounds(..) => voice.attempt(&["war.called"], &cues.maybe("name", name)),
            _ => name,
        };
        self.voice.adopt(voice);
        name
    }

    /// Why a war began, and what was remarkable in that. Nothing for an event that begins none.
    pub(super) fn around_outbreak(&mut self, event: &Event) -> Outbreak {
        let Some(war) = self.war_opened_by(event) else { return Outbreak::default() };
        let is_told = |kind| {
            matches!(kind, GroundsKind::Crisis | GroundsKind::Raid | GroundsKind::Blockade | GroundsKind::Breach)
        };
        let (before, after) = match war.grounds {
            _ if !war.treaty.grounds.is_empty() => (None, None),
            // The passage has just told of it, and need only point back.
            Some(grounds) if is_told(grounds.kind) && grounds.since == Some(event.round) => {
                (None, self.with_cause_in_short("war.because", war))
            }
            Some(_) => (self.grounds(war), None),
            // A title may give a reason that we cannot read, and the GM who declares a war knows it.
            None if !event.title.is_empty() || event.kind() == EventKind::Milestone => (None, None),
            None => (None, self.grounds(war)),
        };
        let remarks = self.remarks_among(event, |remark| remark.kind.is_of_outbreak());
        Outbreak { before, after: after.into_iter().chain(remarks).collect() }
    }

    /// What a war came of, as a noun: "the raiding of Elm".
    pub(super) fn cause_in_short(&mut self, war: &War) -> Option<String> {
        let cues = self.of_grounds(war)?;
        match Some(quotable(&war.treaty.grounds)).filter(|it| !it.is_empty()) {
            Some(given) => self.voice.attempt(&["war.over.given"], &cues.with("aim", given)),
            None => self.voice.attempt(&[&format!("war.over.{}", war.grounds?.kind.key())], &cues),
        }
    }

    fn with_cause_in_short(&mut self, section: &str, war: &War) -> Option<String> {
        let cues = Cues::default().with("topic", self.cause_in_short(war)?);
        self.voice.attempt(&[section], &cues)
    }

    /// A clause that names both parties, and can stand before or after the outbreak.
    pub fn grounds(&mut self, war: &War) -> Option<String> {
        let cues = Cues::default().maybe("aim", Some(quotable(&war.treaty.grounds)).filter(|it| !it.is_empty()));
        if let Some(given) = self.voice.attempt(&["war.grounds.given"], &cues) {
            return Some(given);
        }
        let cues = self.of_grounds(war)?;
        self.voice.attempt(&[&format!("war.grounds.{}", war.grounds.map_or("none", |it| it.kind.key()))], &cues)
    }

    /// Its parties and its stake in the names of the time, when its cause arose, and the last war of the same two.
    fn of_grounds(&mut self, war: &War) -> Option<Cues> {
        let at = self.at.past()?.in_round(war.first_round());
        let then: &dyn Setting = &at;
        let last = at.record.stories.wars.before(war).map(|last| self.war_name(last.treaty));
        let cues = then.parties(Some(war.attacker), Some(war.defender)).maybe("war", last);
        let cues = cues.maybe("place", war.stake.and_then(|stake| then.place_called(stake)));
        Some(match war.grounds.and_then(|it| it.since).filter(|since| *since < war.first_round()) {
            Some(since) => then.looking_back(cues, since),
            None => cues,
        })
    }

    /// What the wars that an event ends came to, beyond what the event itself tells.
    pub(super) fn summings_up(&mut self, event: &Event) -> Vec<String> {
        let (Some(at), mut clauses) = (self.at.past(), Vec::new()) else { return Vec::new() };
        for war in self.wars_closed_by(event) {
            let sum = war.reckon(&at);
            let is_old = war.first_round() < at.round;
            let family = if is_old || sum.was_cut_short { "war.verdict" } else { "war.verdict.brief" };
            clauses.extend(self.verdict(family, &at, war, &sum));
            if is_old && sum.weight >= GREAT && !sum.was_cut_short {
                clauses.extend(self.with_cause_in_short("war.recalled", war));
            }
            // What was taken in this round has just been told.
            if sum.gains.is_empty() || sum.gains.iter().any(|gain| gain.round < at.round) {
                clauses.extend(self.gains(&at, war, &sum));
            }
            clauses.extend(self.stake_kept(&at, war, &sum));
        }
        clauses
    }

    /// Who won, and how long it took, from a family of sections. `at` is the round in which it ended, if it has.
    pub fn verdict(&mut self, family: &str, at: &At, war: &War, sum: &Reckoning) -> Option<String> {
        let then: &dyn Setting = at;
        let cues = then.parties(Some(war.attacker), Some(war.defender)).with("war", self.war_name(war.treaty));
        let cues = if war.first_round() < at.round { then.looking_back(cues, war.first_round()) } else { cues };
        let cues = cues.maybe("number", (sum.battles > 1).then(|| numbers::cardinal(sum.battles as i32)));
        let cues = cues.maybe("victor", sum.leading_victor().map(|victor| then.called(victor)));
        let cues = cues.maybe("former", sum.conquered.or(sum.vassal).map(|loser| then.called(loser)));
        let how = match sum.victor {
            _ if sum.last_round.is_none() => ".open",
            _ if sum.was_cut_short => ".cut-short",
            _ if sum.conquered.is_some() => ".conquest",
            _ if sum.vassal.is_some() => ".homage",
            Some(_) => "",
            None if sum.battles == 0 => ".bloodless",
            None => ".even",
        };
        self.voice.attempt(&[&format!("{family}{how}")], &cues)
    }

    /// The land that each side kept. A conquest says it all.
    pub fn gains(&mut self, at: &At, war: &War, sum: &Reckoning) -> Vec<String> {
        let then: &dyn Setting = at;
        if sum.gains.is_empty() && sum.conquered.is_none() {
            let is_barren = sum.vassal.is_none() && war.stake.is_none() && !sum.was_cut_short;
            let key = if sum.ground == 0 { "war.gains.none" } else { "war.gains.ground" };
            let Some(side) = sum.victor.filter(|_| sum.ground != 0 || is_barren) else { return Vec::new() };
            let cues = then.parties(sum.leader(side), sum.leader(side.opposite()));
            return Vec::from_iter(self.voice.attempt(&[key], &cues));
        }
        let of_side = |side| {
            let lands = self.lands(&sum.gains_of(side))?;
            let cues = then.parties(sum.leader(side), sum.leader(side.opposite())).with("place", lands);
            let is_league = sum.treaty.ever_on(side).len() > 1;
            self.voice.attempt(&[if is_league { "war.gains.league" } else { "war.gains" }], &cues)
        };
        Side::BOTH.into_iter().filter(|_| sum.conquered.is_none()).filter_map(of_side).collect()
    }

    /// The attacker did not get what it fought for.
    pub fn stake_kept(&mut self, at: &At, war: &War, sum: &Reckoning) -> Option<String> {
        let then: &dyn Setting = at;
        let stake = war.stake.filter(|_| sum.conquered.is_none())?;
        at.record.stories.realms.tenure(stake, at.round).filter(|it| it.holder == Some(war.defender))?;
        let cues = then.parties(Some(war.defender), Some(war.attacker)).with("place", then.place_called(stake)?);
        self.voice.attempt(&["war.stake.kept"], &cues)
    }
}
