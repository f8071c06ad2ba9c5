//! The heart of an event in a clause or two: what was done or suffered, and how it went.

use super::narrator::Narrator;
use super::voice::Cues;
use crate::chronicle::sift::story_kind::{Grade, StoryKind};
use crate::words::Words;
use crate::world::text::running;
use crate::world::{Change, Detail, Event, EventKind, Pair, ProjectPart, Status, TreatyKind};

impl Narrator<'_> {
    pub(super) fn main_clause(&mut self, event: &Event, story: StoryKind, cues: &Cues) -> (String, Option<String>) {
        let (clause, result) = self.work(event, story, cues).unwrap_or_else(|| self.own_clause(event, story, cues));
        let is_withheld = event.hides_result() && event.project.is_none_or(ProjectPart::is_last);
        (clause, result.or_else(|| is_withheld.then(|| self.voice.say("result.unknown", cues))))
    }

    fn own_clause(&mut self, event: &Event, story: StoryKind, cues: &Cues) -> (String, Option<String>) {
        let topic = story.key(event);
        let grade = Grade::of(event);
        let (deed, family) = match story {
            StoryKind::War if event.kind() == EventKind::Happening => (self.outbreak(event, cues), None),
            StoryKind::Raid if event.kind() == EventKind::Happening => (self.voice.say("brief.raid.won", cues), None),
            StoryKind::War | StoryKind::Raid | StoryKind::Deed => {
                if let Some(said) = self.in_own_words(event, story, cues) {
                    return said;
                }
                let deed = self.deed(event, story, cues);
                return (deed, grade.and_then(|grade| self.result(topic, grade, cues)));
            }
            StoryKind::CivilWar => {
                let key =
                    if self.goes_on(event, TreatyKind::CivilWar) { "deed.civil-war.again" } else { "deed.civil-war" };
                let deed = self.voice.say(key, cues);
                let result = rulers_fared(event).and_then(|grade| self.result(topic, grade, cues));
                return (self.titled(event, deed), result);
            }
            StoryKind::Disaster => (self.disaster(event, cues), Some("toll")),
            StoryKind::Crisis => match event.society.zip(event.target) {
                Some((a, b)) if !self.crises.insert(Pair::new(a, b)) && grade.is_some() => {
                    return (String::new(), None);
                }
                Some((a, b)) => self.crisis(event, Pair::new(a, b), cues),
                None => {
                    let cause = format!("crisis.{}", event.topic.key());
                    (self.first_of(&[&cause, "crisis.other"], cues), Some("result.crisis"))
                }
            },
            StoryKind::Revolution => {
                let agency =
                    details(event).find_map(|detail| if let Detail::Agency(it) = detail { Some(it) } else { None });
                let cues = cues.clone().naming("agency", &running(agency.map_or("", String::as_str)));
                (self.first_of(&["happening.revolution", "happening.revolution.bare"], &cues), None)
            }
            StoryKind::Orientation => {
                let new =
                    details(event).find_map(|it| if let Detail::Orientation(it) = it { Some(it.key()) } else { None });
                (self.first_of(&[&format!("orientation.{}", new.unwrap_or_default()), "happening.other"], cues), None)
            }
            StoryKind::Happening => (self.first_of(&[&format!("happening.{topic}"), "happening.other"], cues), None),
            StoryKind::Drift => (self.drift(event, cues), None),
            StoryKind::Faith(_) => (self.turn_of_faith(event, cues), None),
            StoryKind::Milestone(milestone) => (self.milestone(event, milestone, cues), None),
            StoryKind::Tale => {
                let keys = if event.kind() == EventKind::Duel {
                    ["tale.duel", "tale.bare"]
                } else {
                    ["tale.scene", "tale.bare"]
                };
                return (self.first_of(&keys, &cues.clone().maybe("title", self.title_of(event))), None);
            }
            StoryKind::Note => return (super::prose::escaped(&event.title), None),
        };
        (self.titled(event, deed), family.and_then(|family| self.graded(family, grade, cues)))
    }

    /// One clause if possible. A second follows only where the first leaves the outcome in doubt.
    pub(super) fn brief(&mut self, event: &Event, story: StoryKind, cues: &Cues) -> (String, Option<String>) {
        let grade = if story == StoryKind::CivilWar { rulers_fared(event) } else { Grade::of(event) };
        let is_plain = event.kind() == EventKind::Action && event.title.is_empty() && event.person.is_none();
        if let Some(grade) = grade.filter(|_| is_plain && event.project.is_none()) {
            let topic = story.key(event);
            let abroad = format!("brief.{topic}.abroad");
            let families = [abroad.as_str(), &format!("brief.{topic}")].map(str::to_owned);
            let said = families
                .iter()
                .skip(usize::from(event.target.is_none()))
                .find_map(|family| self.graded(family, Some(grade), cues));
            if let Some(said) = said.filter(|_| story != StoryKind::CivilWar || grade != Grade::Narrow) {
                return (said, None);
            }
        }
        let (deed, result) = self.main_clause(event, story, cues);
        (deed, result.filter(|_| story != StoryKind::Disaster || grade == Some(Grade::Ruin)))
    }

    pub(super) fn first_of(&mut self, keys: &[&str], cues: &Cues) -> String {
        self.voice.attempt(keys, cues).unwrap_or_default()
    }

    /// From the section for the very grade, or else from the one for success or failure.
    pub(super) fn graded(&mut self, family: &str, grade: Option<Grade>, cues: &Cues) -> Option<String> {
        let [exact, side] = [grade?.key(), grade?.side()].map(|grade| format!("{family}.{grade}"));
        self.voice.attempt(&[&exact, &side], cues)
    }

    pub(super) fn result(&mut self, topic: &str, grade: Grade, cues: &Cues) -> Option<String> {
        let (own, general) = (format!("result.{topic}"), format!("result.{}", grade.key()));
        // A near thing is much the same in any business but fighting, and but for an offer, which is taken or not.
        let is_near = matches!(grade, Grade::Narrow | Grade::Short)
            && !["war", "civil-war", "raid", "block", "alliance", "peace"].contains(&topic);
        let own = if is_near {
            self.voice.attempt(&[&format!("{own}.{}", grade.key())], cues)
        } else {
            self.graded(&own, Some(grade), cues)
        };
        own.or_else(|| self.voice.attempt(&[&general], cues))
    }

    fn deed(&mut self, event: &Event, story: StoryKind, cues: &Cues) -> String {
        let topic = story.key(event);
        let gain = event.changes().find_map(|change| match change {
            Change::Effect { attribute, by: 1.., .. } => attribute.to_string().split('.').next().map(str::to_owned),
            _ => None,
        });
        let shade = match event.target {
            Some(_) if story == StoryKind::War && self.goes_on(event, TreatyKind::War) => "again".into(),
            Some(_) => "abroad".into(),
            None => gain.unwrap_or_default(),
        };
        let deed = self.first_of(&[&format!("deed.{topic}.{shade}"), &format!("deed.{topic}"), "deed.custom"], cues);
        let deed = self.titled(event, deed);
        match event.target {
            Some(target) if !deed.contains(&self.at.called(target)) => {
                self.voice.frame(if story == StoryKind::Deed { "deed.concerning" } else { "deed.against" }, cues, deed)
            }
            _ => deed,
        }
    }

    /// Whether the fighting had begun before this event.
    fn goes_on(&self, event: &Event, kind: TreatyKind) -> bool {
        let other = event.target.filter(|_| kind == TreatyKind::War);
        let begins = |change: &Change| matches!(change, Change::Begin { kind: begun, .. } if *begun == kind);
        let war = event.society.and_then(|society| self.at.treaty(kind, society, other));
        war.is_some_and(|war| war.first_round < event.round || !war.cause.is(event.id) && !event.changes().any(begins))
    }

    fn outbreak(&mut self, event: &Event, cues: &Cues) -> String {
        let clause = self.voice.say("war.outbreak", cues);
        let war = event.society.and_then(|society| self.at.treaty(TreatyKind::War, society, event.target));
        self.named(war, clause)
    }

    fn disaster(&mut self, event: &Event, cues: &Cues) -> String {
        // Locusts are not a frost, so the wording follows from the event alone, and is the same wherever it is told.
        let name = event.society.map_or("", |society| self.at.name(society.into()));
        let mut voice =
            self.voice.apart(name.bytes().map(usize::from).sum::<usize>() + event.round.0.unsigned_abs() as usize);
        let clause =
            voice.attempt(&[&format!("disaster.{}", event.topic.key()), "disaster.other"], cues).unwrap_or_default();
        self.voice.adopt(voice);
        let earlier = event.society.map_or_else(Vec::new, |society| self.at.earlier(society));
        let is_same = |past: &&Event| past.topic == event.topic && past.round + 2 >= event.round;
        match earlier.into_iter().find(is_same).filter(|_| !clause.contains(',')) {
            Some(past) => {
                self.voice.frame("disaster.again", &self.at.looking_back(Cues::default(), past.round), clause)
            }
            None => clause,
        }
    }

    fn drift(&mut self, event: &Event, cues: &Cues) -> String {
        let said = event.changes().find_map(|change| match change {
            Change::Relation { by, .. } => {
                self.voice.attempt(&[if *by > 0 { "drift.warmer" } else { "drift.cooler" }], cues)
            }
            Change::Effect { subject, attribute, by, .. } => {
                let effect = self.effect(*subject, attribute, *by)?;
                self.voice.attempt(&["drift.step"], &cues.clone().with("effect", effect))
            }
            _ => None,
        });
        said.unwrap_or_else(|| self.voice.say("happening.quiet", cues))
    }
}

pub fn details(event: &Event) -> impl Iterator<Item = &Detail> {
    event.changes().filter_map(|change| if let Change::Detail { detail, .. } = change { Some(detail) } else { None })
}

/// How a civil war went for the government. The changes say, since the roll may have been a rebel's.
fn rulers_fared(event: &Event) -> Option<Grade> {
    event.verdict.as_ref().filter(|_| event.status != Status::Declared)?;
    let is_split = event.changes().any(|change| matches!(change, Change::Split { .. }));
    let is_over = event.changes().any(|change| matches!(change, Change::End { .. }));
    Some(match (details(event).any(|detail| matches!(detail, Detail::Agency(_))), is_split, is_over) {
        (true, ..) => Grade::Ruin,
        (_, true, _) => Grade::Lost,
        (.., true) => Grade::Won,
        _ => Grade::Narrow,
    })
}
