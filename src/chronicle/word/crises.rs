//! A crisis between two societies: what lay between them, and how it passed.

use super::narrator::Narrator;
use super::voice::Cues;
use crate::chronicle::sift::record::MEMORY;
use crate::chronicle::sift::setting::other_side;
use crate::chronicle::sift::story_kind::{Grade, StoryKind};
use crate::world::{Cause, Event, JunctureCause, Pair, Round, SocietyId, Treaty, TreatyKind};

impl Narrator<'_> {
    /// Its clause, and the family of sections for its result. It has none if war came of it.
    pub(super) fn crisis(&mut self, event: &Event, pair: Pair, cues: &Cues) -> (String, Option<&'static str>) {
        let at = self.at;
        let [a, b] = pair.both();
        let war = at.treaty(TreatyKind::War, a, Some(b));
        let is_past = |turn: Cause| {
            let turn = turn.event.and_then(|id| at.event(id));
            turn.is_some_and(|it| (it.round, it.position) < (event.round, event.position))
        };
        let has_begun = |war: &Treaty| war.first_round < event.round || is_past(war.cause);
        let is_at_war = war.is_some_and(|war| has_begun(war) && !is_past(war.ended_by));
        let clause = if is_at_war {
            self.voice.say("crisis.at-war", cues)
        } else if event.topic.causes().contains(&JunctureCause::Meddling) {
            self.voice.say("crisis.meddling", cues)
        } else {
            let clause = self.voice.say("crisis.abroad", cues);
            match self.sore_point(pair) {
                Some((section, cues)) => self.voice.frame(section, &cues, clause),
                None => clause,
            }
        };
        let family = match other_side(at, event).and_then(Grade::of) {
            _ if war.is_some_and(|war| !has_begun(war)) => return (clause, None),
            _ if is_at_war => "result.crisis.abroad",
            Some(other) if Some(other.side()) == Grade::of(event).map(Grade::side) => "result.crisis.both",
            Some(_) => "result.crisis.split",
            None => "result.crisis.abroad",
        };
        (clause, Some(family))
    }

    /// The latest war or raid between two, or else an embargo that stands.
    fn sore_point(&mut self, pair: Pair) -> Option<(&'static str, Cues)> {
        let at = self.at;
        let past = self.at.past()?;
        let [a, _] = pair.both();
        let is_theirs = |one: Option<SocietyId>, other: Option<SocietyId>| {
            one.zip(other).is_some_and(|(x, y)| Pair::new(x, y) == pair)
        };
        let before = past.in_round(past.round - 1);
        let war = past.record.stories.wars.of_society(before, a).find(|war| war.pair() == pair);
        let war = war.and_then(|war| Some((war, war.closing(&before)?.round)));
        let raid = at
            .earlier(a)
            .into_iter()
            .find(|it| StoryKind::of(&at.world().rules, it) == StoryKind::Raid && is_theirs(it.society, it.target));
        let is_fresh = |end: Round| end + MEMORY >= past.round && raid.is_none_or(|raid| raid.round <= end);
        if let Some((war, end)) = war.filter(|(_, end)| is_fresh(*end)) {
            let cues = Cues::default().with("war", self.war_name(war.treaty));
            return Some(("crisis.after.war", at.looking_back(cues, end)));
        }
        if let Some(raid) = raid {
            let section = if raid.topic.key() == "block" { "crisis.after.blockade" } else { "crisis.after.raid" };
            return Some((section, at.looking_back(at.parties(raid.society, raid.target), raid.round)));
        }
        let stands = |it: &&Treaty| {
            it.kind == TreatyKind::Sanctions && it.first_round < past.round && it.last_round != Some(past.round)
        };
        let ban = at.treaties().into_iter().filter(stands).find(|it| is_theirs(Some(it.society), it.other))?;
        Some(("crisis.after.embargo", at.looking_back(at.parties(Some(ban.society), ban.other), ban.first_round)))
    }
}
