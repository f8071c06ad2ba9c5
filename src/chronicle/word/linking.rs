//! The words that lead from one event to the next: how a society stood, why it acted, and what had gone before.

use super::narrator::{Narrator, has_lead};
use super::numbers;
use super::prose::sentence;
use super::voice::Cues;
use crate::chronicle::sift::story_kind::{Grade, StoryKind};
use crate::world::{AttrKey, Event, EventKind, Milestone, Role, Round, SocietyId, Subject, TreatyKind};

impl Narrator<'_> {
    /// A sentence on how a society fared, if all its deeds went one way; or on how it stood, if that was new and striking.
    /// Strength leads only into a success and weakness into a failure, lest the `first` deed belie it.
    pub fn introduce(&mut self, society: SocietyId, first: &Event) -> Option<String> {
        let went_well = Grade::of(first).is_some_and(Grade::is_success);
        let (at, round) = (self.at, self.at.round());
        let own = at.meanwhile(society).into_iter().filter(|event| event.society == Some(society));
        let sides: Vec<&str> = own.filter_map(Grade::of).map(Grade::side).collect();
        let tenor = sides.first().filter(|first| sides.len() > 3 && sides.iter().all(|side| side == *first));
        let striking = |key: &&AttrKey| {
            let level = at.level(society, key, round);
            level.abs() >= 2
                && (level > 0) == went_well
                && (1..=3)
                    .all(|ago| round - ago < Round::FIRST || at.level(society, key, round - ago) * level.signum() < 2)
        };
        let keys = at.world().rules.keys().filter(striking);
        let keys = keys.map(|key| (at.level(society, key, round), key));
        let sections =
            keys.map(|(level, key)| (level.abs(), format!("state.{key}.{}", if level > 0 { "high" } else { "low" })));
        let state = sections.filter(|(_, section)| self.voice.knows(section)).max_by_key(|(level, _)| *level);
        let section = tenor.map(|side| format!("tenor.{side}")).or(state.map(|(_, section)| section))?;
        // Two societies cannot both be the one that all roads lead to.
        self.spent.insert(section.clone()).then_some(())?;
        let said = self.voice.attempt(&[&section], &at.cues(Some(society), None, Some(first)))?;
        let ruler = at.ruler(society, Some(first)).map(|reign| Subject::from(reign.person));
        self.subject = ruler.filter(|ruler| said.contains(&at.called(*ruler))).map(|ruler| (ruler, 1));
        self.met.extend(self.subject.map(|(ruler, _)| ruler));
        self.place = Some(society);
        self.has_explained = true;
        Some(sentence(&said))
    }

    /// Ties a clause to what came before it.
    pub(super) fn lead_in(&mut self, event: &Event, story: StoryKind, cues: &Cues, clause: String) -> String {
        if event.year.is_some() || clause.is_empty() {
            return self.dated(event, clause);
        }
        self.year = None;
        // A conquest follows from the battle before it, and not merely after it.
        let is_cession = story == StoryKind::Milestone(Milestone::Cession);
        if is_cession
            || self.follows_what_it_helped(event)
            || !self.wars_closed_by(event).is_empty() && story != StoryKind::War
        {
            return clause;
        }
        let is_deed = event.kind() == EventKind::Action && !story.is_blow();
        let is_fresh = event.supports.is_none() && event.project.is_none_or(|it| it.part == 1);
        let motive = (is_deed && is_fresh).then(|| self.motive(event, story, cues)).flatten();
        if let Some((key, cues)) = motive.filter(|(key, _)| self.spent.insert((*key).into())) {
            self.has_explained = true;
            return self.voice.frame(key, &cues, clause);
        }
        let key = match self.last {
            None if is_deed && self.has_begun && self.place.is_none() => "turn",
            None => return clause,
            Some(_) if has_lead(&clause) => return clause,
            // Or it would be taken for the outcome of the crisis.
            Some(last) if last.kind() == EventKind::Juncture && last.target.is_some() && story != StoryKind::Crisis => {
                "next.later"
            }
            // One side may ask for the peace that it has just refused.
            Some(last) if [last, event].iter().all(|it| it.topic.preset() == Some("peace")) => "next.later",
            Some(last) if last.society != event.society && is_deed && last.target != event.society => "turn",
            Some(last) if last.society != event.society => return clause,
            Some(last) => {
                let before = StoryKind::of(&self.at.world().rules, last);
                let grade = Grade::of(last).filter(|_| !before.is_blow());
                let loud = match (is_deed, before.hurt(last), grade) {
                    _ if event.topic.preset() == Some("peace") => None,
                    (true, true, _) => Some("next.suffered"),
                    (true, _, Some(grade)) if grade >= Grade::Won => Some("next.won"),
                    (true, _, Some(grade)) if grade <= Grade::Lost => Some("next.lost"),
                    (false, true, _) if story.hurt(event) => Some("blow.lost"),
                    (false, _, Some(grade)) if story.hurt(event) && grade >= Grade::Won => Some("blow.won"),
                    _ => None,
                };
                loud.filter(|key| self.spent.insert((*key).into())).unwrap_or("next.plain")
            }
        };
        self.voice.frame(key, cues, clause)
    }

    /// Leads into a list of lesser business, by how the last thing went and how these did.
    pub fn besides(&mut self, (last, next): (Option<&str>, Option<&str>), clauses: String, count: usize) -> String {
        let loud = last.zip(next).map(|(last, next)| format!("besides.{last}.{next}"));
        let is_contrast = loud.is_some() && last != next;
        let key = match loud.filter(|key| self.spent.insert(key.clone())) {
            Some(key) => key,
            None if is_contrast => "besides.but".into(),
            None if has_lead(&clauses) => return clauses,
            None => "besides".into(),
        };
        let number = (count > 1).then(|| numbers::cardinal(count as i32));
        self.voice.frame(&key, &Cues::default().maybe("number", number), clauses)
    }

    /// A reason for a deed, where the record shows one.
    fn motive(&self, event: &Event, story: StoryKind, cues: &Cues) -> Option<(&'static str, Cues)> {
        let at = self.at;
        let society = event.society?;
        let rules = &at.world().rules;
        let is_hostile = |event: &Event| {
            matches!(StoryKind::of(rules, event), StoryKind::War | StoryKind::Raid)
                || ["intimidation", "sanctions"].contains(&event.topic.key())
        };
        let is_injury =
            |other: &Event| is_hostile(other) && other.society == event.target && other.target == event.society;
        if is_hostile(event) && self.last.is_some_and(|last| is_injury(last) && last.position < event.position) {
            return Some(("motive.reply", cues.clone()));
        }
        if self.has_explained {
            return None;
        }
        let earlier = at.earlier(society);
        let recalling = |key, past: &Event| Some((key, at.looking_back(cues.clone(), past.round)));
        let at_war = at.treaty(TreatyKind::War, society, event.target).is_some_and(|war| war.first_round < event.round);
        // A score stands only if the other side struck last, and to some effect.
        let is_own =
            |other: &Event| is_hostile(other) && (other.society, other.target) == (event.society, event.target);
        let is_paid = at.meanwhile(society).iter().any(|other| is_own(other) && other.position < event.position);
        let told =
            |past: &Event| Grade::of(past).map_or(StoryKind::of(rules, past) == StoryKind::Raid, |it| it >= Grade::Won);
        if let Some(injury) = earlier.iter().find(|past| is_injury(past) || is_own(past))
            && is_hostile(event)
            && is_injury(injury)
            && told(injury)
            && injury.round + 2 >= event.round
            && !(at_war || is_paid)
        {
            return recalling("motive.revenge", injury);
        }
        let level = |role| rules.key_of(role).map_or(0, |key| at.level(society, key, event.round));
        let is_one_of = |topics: &[&str]| topics.contains(&story.key(event));
        if level(Role::Economy) <= -2 && is_one_of(&["taxation", "raid", "overtures", "intimidation"]) {
            return Some(("motive.poor", cues.clone()));
        } else if level(Role::Economy) >= 2 && is_one_of(&["develop", "invest"]) {
            return Some(("motive.rich", cues.clone()));
        } else if level(Role::Consent) <= -2 && is_one_of(&["negotiations", "elections", "intrigue", "exile"]) {
            return Some(("motive.unloved", cues.clone()));
        }
        let is_crowned = |last: &Event| last.milestone() == Some(Milestone::Accession) && last.society == event.society;
        if self.last.is_some_and(is_crowned) && self.subject.is_some_and(|(who, _)| who.person().is_some()) {
            return Some(("motive.new", cues.clone()));
        }
        let is_same =
            |past: &&&Event| (past.society, past.target, &past.topic) == (event.society, event.target, &event.topic);
        let precedent = earlier.iter().find(is_same).filter(|_| !at_war && event.title.is_empty());
        match precedent.and_then(|past| Some((*past, Grade::of(past)?))) {
            Some((past, Grade::Ruin | Grade::Lost)) => recalling("motive.retry", past),
            Some((past, Grade::Triumph)) => recalling("motive.habit", past),
            _ => {
                let actor = at.person(self.subject?.0.person()?)?;
                let age = actor.age(at.calendar(), event.round).filter(|age| *age >= 70 && self.last.is_none())?;
                Some(("motive.old", cues.clone().with("age", numbers::cardinal(age / 10 * 10))))
            }
        }
    }
}
