//! The historian's remarks on an event, and on a reign that has ended.

use super::narrator::Narrator;
use super::numbers;
use super::voice::Cues;
use crate::chronicle::sift::reigns::Reign;
use crate::chronicle::sift::remarks::{HABIT, Remark, RemarkKind};
use crate::chronicle::sift::setting::Setting;
use crate::chronicle::sift::wars::{Namesake, War};
use crate::words::Words;
use crate::world::{Change, Event, Milestone, Office, Pair, TreatyKind, text};

const MOST_REMARKS: usize = 2;
/// More wars than this are counted, and not named.
const MOST_NAMED: usize = 2;
/// In years: a reign without war that is worth remarking on.
const LONG_PEACE: i32 = 30;

impl<'a> Narrator<'a> {
    /// Those on what came of an event.
    pub(super) fn remarks(&mut self, event: &Event) -> Vec<String> {
        let opened = self.war_opened_by(event);
        let is_following = |change: &Change| matches!(change, Change::Following { .. });
        self.remarks_among(event, |it| match it.kind {
            kind if kind.is_of_outbreak() => opened.is_none(),
            // The grounds of a war have just said when its stake was lost, and a revival has a remark of its own.
            RemarkKind::Regained if it.place == opened.and_then(|war| war.stake) => false,
            RemarkKind::Regained | RemarkKind::Contested => event.milestone() != Some(Milestone::Revival),
            // A merger or a split passes its faiths on without a word.
            _ => it.faith.is_none() || event.milestone().is_none() && event.changes().any(is_following),
        })
    }

    pub(super) fn remarks_among(&mut self, event: &Event, is_wanted: impl Fn(&Remark) -> bool) -> Vec<String> {
        let Some(at) = self.at.past() else { return Vec::new() };
        let mut remarks = at.record.stories.remarks(event).to_vec();
        remarks.retain(is_wanted);
        remarks.dedup_by(|next, last| {
            next.kind == last.kind || [last.kind, next.kind] == [RemarkKind::Victories, RemarkKind::Defeats]
        });
        // That two are on bad terms needs saying once in a chapter, and not at all beside their crisis or their war.
        remarks.retain(|it| {
            let Some(other) = it.other.filter(|_| it.kind == RemarkKind::Enmity) else { return true };
            let pair = Pair::new(it.society, other);
            let war = self.at.treaty(TreatyKind::War, it.society, Some(other));
            war.is_none() && !self.crises.contains(&pair) && self.enemies.insert(pair)
        });
        remarks.iter().take(MOST_REMARKS).filter_map(|remark| self.remark(self.at, remark)).collect()
    }

    /// `at` is the round of the event that it is a remark on.
    pub fn remark(&mut self, at: &dyn Setting, remark: &Remark) -> Option<String> {
        let count = remark.count as i32;
        let cues = at.parties(Some(remark.society), remark.other);
        let cues = cues.with("number", numbers::cardinal(count)).with("ordinal", numbers::ordinal(count));
        let cues = cues.maybe("place", remark.place.and_then(|place| at.place_called(place)));
        let cues =
            cues.naming("faith", &remark.faith.map(|it| text::running(at.world().faith_name(it))).unwrap_or_default());
        let cues = match remark.since.filter(|since| *since < at.round()) {
            Some(since) => at.looking_back(cues, since),
            None => cues,
        };
        self.voice.attempt(&[&format!("remark.{}", remark.kind.key())], &cues)
    }

    /// What a reign is chiefly remembered for among its wars and its land. The cues have the ruler's pronouns.
    pub fn reign_in_short(&mut self, reign: &Reign, years: i32, cues: &Cues) -> Option<String> {
        let [before, after] = reign.land.map(|size| size as i32);
        let is_marked = before > 0 && after > 0 && (after - before).abs() >= 2;
        let land = cues.clone().with("first", numbers::cardinal(before)).with("second", numbers::cardinal(after));
        let land =
            is_marked.then(|| self.voice.attempt(&[if after > before { "reign.grew" } else { "reign.shrank" }], &land));
        let [won, lost] = [&reign.won, &reign.lost].map(|wars| self.wars_listed(reign, wars));
        let is_contrary = won.is_some() != lost.is_some() && won.is_some() != (after > before);
        let wars = match (won, lost) {
            (Some(won), Some(lost)) => {
                self.voice.attempt(&["reign.mixed"], &cues.clone().with("first", won).with("second", lost))
            }
            (Some(won), None) => self.voice.attempt(&["reign.won"], &cues.clone().with("names", won)),
            (None, Some(lost)) => self.voice.attempt(&["reign.lost"], &cues.clone().with("names", lost)),
            (None, None) if reign.was_peaceful && years >= LONG_PEACE => self.voice.attempt(&["reign.peace"], cues),
            (None, None) => None,
        };
        match (wars, land.flatten()) {
            (Some(wars), Some(land)) if is_contrary => {
                self.voice.attempt(&["join.but"], &Cues::default().with("first", wars).with("second", land))
            }
            (Some(wars), Some(land)) => Some(format!("{wars}; {land}")),
            (wars, land) => wars.or(land),
        }
    }

    fn wars_listed(&mut self, reign: &Reign, wars: &[&War]) -> Option<String> {
        // Nobody is said to have lost their own name.
        let name = |war: &&War| match war.namesake == Namesake::Ruler(reign.ruler) && war.treaty.name.is_empty() {
            true => self.first_of(&["memory.war"], &self.at.parties(None, Some(war.defender))),
            false => self.war_name(war.treaty),
        };
        match wars.len() {
            0 => None,
            1..=MOST_NAMED => Some(text::list(wars.iter().map(name))),
            count => {
                self.voice.attempt(&["reign.wars"], &Cues::default().with("number", numbers::cardinal(count as i32)))
            }
        }
    }

    /// That a succession carries on an old line, or ends one.
    pub(super) fn on_the_line(&mut self, reign: &'a Office, before: &'a Office) -> Option<String> {
        let at = self.at.past()?;
        let (new, old) = (at.line(reign), at.line(before));
        let ends = new.len() == 1 && old.len() >= HABIT;
        let line = if ends { old } else { new };
        if !ends && !line.len().is_multiple_of(HABIT + 1) {
            return None;
        }
        let cues = self.at.parties(Some(reign.society), None).with("former", self.at.called(line[0].person));
        let cues =
            cues.with("length", numbers::years(self.at.calendar().between(line[0].first_year, reign.first_year)));
        let count = line.len() as i32;
        let cues = cues.with("number", numbers::cardinal(count)).with("ordinal", numbers::ordinal(count));
        let cues = self.at.speaking_of(cues, reign.person.into()).with("person", self.at.called(reign.person));
        self.voice.attempt(&[if ends { "reign.line.ended" } else { "reign.line" }], &cues)
    }
}
