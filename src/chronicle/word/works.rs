//! Projects, each told as one undertaking from its beginning to its end, and aid, told beside what it helped.

use super::narrator::Narrator;
use super::numbers;
use super::voice::Cues;
use crate::chronicle::sift::story_kind::{Grade, StoryKind};
use crate::world::{Event, EventId, ProjectPart, ProjectStage};

impl Narrator<'_> {
    /// The clause and result of a part of a project, or of aid. None for any other deed.
    pub(super) fn work(&mut self, event: &Event, story: StoryKind, cues: &Cues) -> Option<(String, Option<String>)> {
        match (event.supports, event.project) {
            (Some(supported), _) => Some(self.aid(event, supported, cues)),
            // The last push of a long war or raid is told as any other battle is.
            (_, Some(project)) if story == StoryKind::Deed => Some(self.part(event, project, cues)),
            _ => None,
        }
    }

    fn part(&mut self, event: &Event, project: ProjectPart, cues: &Cues) -> (String, Option<String>) {
        let years = self.at.calendar().years_in(event.round) as i32 * project.of as i32;
        let name = self.name_of_work(event, cues);
        let cues = cues.clone().with("title", name).with("length", numbers::years(years));
        let is_thing = self.title_of(event).is_some();
        let grade = Grade::of_roll(event);
        if project.stage == ProjectStage::GivenUp {
            (self.voice.say("project.given-up", &cues), None)
        } else if project.is_last() {
            let is_built = is_thing && grade.is_some_and(Grade::is_success);
            let clause = self.voice.say(if is_built { "project.ends.built" } else { "project.ends" }, &cues);
            (clause, self.graded("project.result", grade, &cues))
        } else if project.part == 1 {
            let keys = [if is_thing { "project.begins.thing" } else { "project.begins" }];
            let is_marked = |grade: &Grade| matches!(grade, Grade::Ruin | Grade::Lost | Grade::Triumph);
            (self.first_of(&keys, &cues), self.graded("project.start", grade.filter(is_marked), &cues))
        } else {
            let clause = self.graded("project.goes-on", grade, &cues);
            (clause.unwrap_or_else(|| self.voice.say("project.goes-on", &cues)), None)
        }
    }

    fn aid(&mut self, event: &Event, supported: EventId, cues: &Cues) -> (String, Option<String>) {
        let at = self.at;
        let helped = at.event(supported);
        let mut cues = cues.clone();
        if let Some(helped) = helped {
            let name = self.name_of_work(helped, &at.cues(helped.society, helped.target, Some(helped)));
            let other = helped.actor().filter(|actor| Some(*actor) != event.actor());
            cues = cues.with("title", name).maybe("name", other.map(|actor| at.called(actor)));
        }
        let is_own = helped.is_some_and(|helped| helped.society == event.society);
        // After an anecdote or somebody's own words, "this" would no longer point to what was helped.
        let is_near = self.follows_what_it_helped(event)
            && helped.is_some_and(|helped| helped.incidentals.is_empty() && helped.prose.is_empty());
        let key = match helped {
            None => "aid.bare",
            Some(_) if is_near && is_own => "aid.beside.own",
            Some(_) if is_near => "aid.beside",
            Some(_) if is_own => "aid.own",
            Some(_) => "aid",
        };
        let clause = self.first_of(&[key, "aid.bare"], &cues);
        let is_in_vain = helped.and_then(Grade::of).is_some_and(|grade| !grade.is_success());
        let result = match Grade::of_roll(event) {
            Some(grade) if grade.is_success() && is_in_vain => Some(self.voice.say("aid.result.vain", &cues)),
            grade => self.graded("aid.result", grade, &cues),
        };
        (clause, result)
    }

    pub(super) fn follows_what_it_helped(&self, aid: &Event) -> bool {
        self.last.is_some_and(|last| aid.supports == Some(last.id))
    }

    /// By its title, or else by its preset, as "the public works". No verb is made to agree with it.
    pub fn name_of_work(&mut self, event: &Event, cues: &Cues) -> String {
        let of_preset = format!("work.{}", event.topic.key());
        // A voice of its own gives a work the same name in every chapter.
        let mut voice = self.voice.apart(0);
        let name = self.name_from_title(event).or_else(|| voice.attempt(&[&of_preset, "work.other"], cues));
        self.voice.adopt(voice);
        name.unwrap_or_default()
    }
}
