//! The narrator: tells events one after another, remembering whom it last spoke of and how things stood.

use std::collections::HashSet;

use super::matter::{Grade, Matter};
use super::prose::{self, sentence};
use super::setting::{Setting, running};
use super::voice::{Cues, Voice};
use super::{Templates, numbers};
use crate::world::*;

pub struct Narrator<'a> {
    pub voice: Voice<'a>,
    pub at: &'a dyn Setting,
    /// The society that the paragraph is understood to be about.
    pub(super) place: Option<SocietyId>,
    /// Who was the subject last, and of how many deeds in a row.
    subject: Option<(Subject, usize)>,
    /// The last event of the paragraph.
    last: Option<&'a Event>,
    /// A paragraph gives one motive at most, lest the narrator seem to know everything.
    has_explained: bool,
    has_begun: bool,
    /// Both sides roll in a crisis between two societies, but it is one crisis.
    pub(super) crises: HashSet<Pair>,
}

/// A clause that tells an event in passing, and whole sentences that must follow it.
pub struct Mention {
    pub clause: String,
    pub sequel: Vec<String>,
}

impl<'a> Narrator<'a> {
    pub fn new(templates: &'a Templates, at: &'a dyn Setting, start: usize) -> Self {
        let (voice, crises) = (Voice::new(templates, start), HashSet::new());
        Self { voice, at, place: None, subject: None, last: None, has_explained: false, has_begun: false, crises }
    }

    /// Forgets whom it was speaking of, as at a new paragraph or after somebody else's words.
    pub fn turn_away(&mut self) {
        (self.place, self.subject, self.last, self.has_explained) = (None, None, None, false);
    }

    /// As if nothing had been told before.
    pub fn begin_afresh(&mut self) {
        self.turn_away();
        self.has_begun = false;
    }

    /// An event by itself, without its gains and losses.
    pub fn in_short(&mut self, event: &Event) -> String {
        let matter = Matter::of(&self.at.world().rules, event);
        let cues = self.cues(event, matter);
        let (deed, result) = self.gist(event, matter, &cues);
        let clauses = [self.dated(event, deed)].into_iter().chain(result).chain(self.sequel(event, matter, &cues));
        clauses.map(|clause| sentence(&clause)).collect::<Vec<_>>().join(" ")
    }

    /// An event in a few sentences of markup: what was done, how it went, and what came of it.
    pub fn in_full(&mut self, event: &'a Event) -> String {
        let matter = Matter::of(&self.at.world().rules, event);
        let cues = self.cues(event, matter);
        let (deed, result) = self.gist(event, matter, &cues);
        let deed = self.lead_in(event, matter, &cues, deed);
        let grade = Grade::of(event);
        let mut sentences = match (result, grade) {
            (None, _) => vec![deed],
            (Some(result), Some(grade)) if !matter.is_blow() && grade != Grade::Narrow && self.last.is_none() => {
                self.joined(if grade.is_success() { "join.and" } else { "join.but" }, deed, result)
            }
            (Some(result), _) => vec![deed, result],
        };
        sentences.extend(self.sequel(event, matter, &cues));
        let is_marked = grade.is_none_or(|grade| matches!(grade, Grade::Ruin | Grade::Triumph));
        sentences.extend(self.effects(event, matter, &cues, is_marked || self.last.is_none()));
        let mut sentences: Vec<String> = sentences.iter().map(|clause| sentence(clause)).collect();
        sentences.extend(incidentals(event));
        if !event.incidentals.is_empty() || event.target.is_some() {
            // They may have brought in somebody else, whom a pronoun would now be taken for.
            self.subject = self.subject.map(|(subject, told)| (subject, told + usize::from(told % 3 == 1)));
        }
        (self.place, self.last, self.has_begun) = (event.society, Some(event), true);
        sentences.retain(|sentence| !sentence.is_empty());
        sentences.join(" ")
    }

    pub fn in_passing(&mut self, event: &'a Event) -> Mention {
        let matter = Matter::of(&self.at.world().rules, event);
        self.subject = None;
        let cues = self.cues(event, matter);
        let (clause, result) = self.brief(event, matter, &cues);
        let society = event.society.filter(|society| self.place != Some(*society));
        let clause = match society.is_some_and(|society| !clause.contains(&self.at.called(society))) {
            true if event.person.is_none() => self.voice.frame("place", &cues, clause),
            _ => clause,
        };
        let sequel = result.into_iter().chain(self.sequel(event, matter, &cues)).map(|clause| sentence(&clause));
        (self.subject, self.has_begun) = (None, true);
        Mention { clause: self.dated(event, clause), sequel: sequel.chain(incidentals(event)).collect() }
    }

    /// A sentence on how a society stood, if that was remarkable and has not been said lately.
    pub fn introduce(&mut self, society: SocietyId) -> Option<String> {
        let (at, round) = (self.at, self.at.round());
        let striking = |key: &&AttrKey| {
            let level = at.level(society, key, round);
            level.abs() >= 2 && (round == Round::FIRST || at.level(society, key, round - 1) * level.signum() < 2)
        };
        let keys = at.world().rules.keys().filter(striking);
        let keys = keys.map(|key| (at.level(society, key, round), key));
        let sections =
            keys.map(|(level, key)| (level.abs(), format!("state.{key}.{}", if level > 0 { "high" } else { "low" })));
        let (_, section) = sections.filter(|(_, section)| self.voice.knows(section)).max_by_key(|(level, _)| *level)?;
        let said = self.voice.attempt(&[&section], &at.cues(Some(society), None, None))?;
        (self.place, self.has_explained) = (Some(society), true);
        Some(sentence(&said))
    }

    /// Two clauses as one if they are simple enough to bear it, and otherwise as two.
    pub fn joined(&mut self, key: &str, first: String, second: String) -> Vec<String> {
        let is_simple =
            |clause: &str| !clause.contains([';', ':', '.']) && !clause.contains(", and") && !clause.contains(", but");
        let fits = first.len() + second.len() < 170 && first.matches(',').count() + second.matches(',').count() < 2;
        let cues = Cues::default().with("first", &first).with("second", &second);
        let one = (fits && is_simple(&first) && is_simple(&second)).then(|| self.voice.attempt(&[key], &cues));
        one.flatten().map_or_else(|| vec![first, second], |one| vec![one])
    }

    fn cues(&mut self, event: &Event, matter: Matter) -> Cues {
        let at = self.at;
        let society = event.society.or_else(|| at.home(event.person?));
        let topic = at.world().rules.topic_label(event.kind, &event.topic).to_lowercase();
        let cues = at.cues(society, event.target, Some(event)).naming("topic", &topic);
        let cues = cues.maybe("person", event.person.map(|person| at.styled(person, self.place != society)));
        let ruler = || at.ruler(society?, Some(event)).map(|office| office.person);
        let Some(actor) = event.person.or_else(ruler).map(Subject::from).or(society.map(Subject::from)) else {
            return cues.with("who", self.voice.word("somebody")).with("they", "they").with("their", "their");
        };
        if !matches!(matter, Matter::War | Matter::Raid | Matter::Deed) {
            self.subject = None;
            return at.speaking_of(cues, event.person.map_or(actor, Subject::from));
        }
        let told = self.subject.filter(|(subject, _)| *subject == actor).map_or(0, |(_, told)| told);
        self.subject = Some((actor, told + 1));
        at.speaking_of(cues, actor).with("who", self.refer(actor, told, self.place != society))
    }

    /// The full name first; then by turns a pronoun, the office, and the name again.
    fn refer(&self, actor: Subject, told: usize, abroad: bool) -> String {
        let at = self.at;
        match actor {
            Subject::Person(id) => {
                let title = at.offices(id).into_iter().find(|office| office.rules && !office.title.contains(' '));
                match (told % 3, at.person(id).map(|person| person.pronoun), title) {
                    _ if told == 0 => at.styled(id, abroad),
                    (1, Some(Pronoun::He), _) => "he".into(),
                    (1, Some(Pronoun::She), _) => "she".into(),
                    (1 | 2, _, Some(office)) => format!("the {}", prose::escaped(&office.title.to_lowercase())),
                    _ => at.called(id),
                }
            }
            Subject::Society(id) if abroad || told == 2 => at.called(id),
            Subject::Society(id) => {
                let agency = running(at.agency(id));
                let bare = ["the ", "a ", "an "].iter().find_map(|article| agency.strip_prefix(article));
                match bare {
                    Some(bare) => format!("the {}", prose::escaped(bare)),
                    None if told.is_multiple_of(2) => at.called(id),
                    None => "the government".into(),
                }
            }
        }
    }

    fn dated(&mut self, event: &Event, clause: String) -> String {
        match event.year.map(|year| self.at.calendar().year(year)).filter(|year| !clause.contains(year)) {
            Some(year) => self.voice.frame("dated", &Cues::default().naming("year", &year), clause),
            None => clause,
        }
    }

    /// Ties a clause to what came before it.
    fn lead_in(&mut self, event: &Event, matter: Matter, cues: &Cues, clause: String) -> String {
        if event.year.is_some() || clause.is_empty() {
            return self.dated(event, clause);
        }
        let is_deed = event.kind == EventKind::Action && !matter.is_blow();
        if is_deed && let Some((key, cues)) = self.motive(event, matter, cues) {
            self.has_explained = true;
            return self.voice.frame(key, &cues, clause);
        }
        let key = match self.last {
            None if is_deed && self.has_begun && self.place.is_none() => "turn",
            None => return clause,
            Some(last) if last.society != event.society => return clause,
            Some(last) => {
                let suffered = Matter::of(&self.at.world().rules, last).is_blow();
                match (is_deed, suffered, Grade::of(last)) {
                    _ if clause.starts_with("in ") || clause.starts_with("on ") => return clause,
                    (true, true, _) => "next.suffered",
                    (true, _, Some(grade)) if grade >= Grade::Won => "next.won",
                    (true, _, Some(grade)) if grade <= Grade::Lost => "next.lost",
                    (false, true, _) if matter.is_blow() => "blow.lost",
                    (false, _, Some(grade)) if matter.is_blow() && grade >= Grade::Won => "blow.won",
                    _ => "next.plain",
                }
            }
        };
        self.voice.frame(key, cues, clause)
    }

    /// A reason for a deed, where the record shows one.
    fn motive(&self, event: &Event, matter: Matter, cues: &Cues) -> Option<(&'static str, Cues)> {
        let (at, society) = (self.at, event.society?);
        let rules = &at.world().rules;
        let is_hostile = |event: &Event| {
            matches!(Matter::of(rules, event), Matter::War | Matter::Raid)
                || ["intimidation", "sanctions"].contains(&event.topic.as_str())
        };
        let is_injury =
            |other: &Event| is_hostile(other) && other.society == event.target && other.target == event.society;
        if is_hostile(event) && self.last.is_some_and(is_injury) {
            return Some(("motive.reply", cues.clone()));
        }
        if self.has_explained {
            return None;
        }
        let earlier = at.earlier(society);
        let recalling = |key, past: &Event| Some((key, at.looking_back(cues.clone(), past.round)));
        let at_war = at.treaty(TreatyKind::War, society, event.target).is_some_and(|war| war.first_round < event.round);
        if let Some(injury) = earlier.iter().find(|past| is_hostile(event) && !at_war && is_injury(past)) {
            return recalling("motive.revenge", injury);
        }
        let level = |role| rules.key_of(role).map_or(0, |key| at.level(society, key, event.round));
        let is_one_of = |topics: &[&str]| topics.contains(&matter.key(event));
        if level(Role::Economy) <= -2 && is_one_of(&["taxation", "raid", "overtures", "intimidation"]) {
            return Some(("motive.poor", cues.clone()));
        } else if level(Role::Economy) >= 2 && is_one_of(&["develop", "invest"]) {
            return Some(("motive.rich", cues.clone()));
        } else if level(Role::Consent) <= -2 && is_one_of(&["negotiations", "elections", "intrigue", "exile"]) {
            return Some(("motive.unloved", cues.clone()));
        }
        if self.last.is_some_and(|last| last.milestone() == Some(Milestone::Accession) && last.society == event.society)
        {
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

/// Those that the event's own prose has not taken in.
pub fn incidentals(event: &Event) -> impl Iterator<Item = String> {
    let lines = event.incidentals.iter().map(|line| line.trim());
    lines.filter(|line| !event.prose.contains(line)).map(sentence)
}
