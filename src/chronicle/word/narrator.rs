//! The narrator: tells events one after another, remembering whom it last spoke of and how things stood.

use std::collections::HashSet;

use super::prose::sentence;
use super::voice::{Cues, Voice};
use super::war_story::Outbreak;
use crate::chronicle::Templates;
use crate::chronicle::sift::setting::Setting;
use crate::chronicle::sift::story_kind::{Grade, StoryKind};
use crate::chronicle::sift::wars::unseats;
use crate::world::{Event, EventKind, Milestone, Pair, PersonId, SocietyId, Subject, Year};

pub struct Narrator<'a> {
    pub voice: Voice<'a>,
    pub at: &'a dyn Setting,
    /// The society that the paragraph is understood to be about.
    pub(super) place: Option<SocietyId>,
    /// Who was the subject last, and of how many deeds in a row.
    pub(super) subject: Option<(Subject, usize)>,
    /// The last event of the paragraph.
    pub(super) last: Option<&'a Event>,
    /// A paragraph gives one motive at most, lest the narrator seem to know everything.
    pub(super) has_explained: bool,
    pub(super) has_begun: bool,
    /// The sections of motives and loud links that have had their one turn in the chapter.
    pub(super) spent: HashSet<String>,
    /// The year that the last event was dated to, and how many events in a row have been.
    pub(super) year: Option<(Year, usize)>,
    /// Those whose death has been told.
    pub(super) mourned: HashSet<PersonId>,
    /// Those who have been introduced with their country.
    pub(super) met: HashSet<Subject>,
    /// Both sides roll in a crisis between two societies, but it is one crisis.
    pub(super) crises: HashSet<Pair>,
    /// Those who have been said to be on bad terms.
    pub(super) enemies: HashSet<Pair>,
}

/// A clause that tells an event in passing, and whole sentences that must follow it.
pub struct Mention {
    pub clause: String,
    pub sequel: Vec<String>,
}

impl<'a> Narrator<'a> {
    pub fn new(templates: &'a Templates, at: &'a dyn Setting, start: usize) -> Self {
        Self {
            voice: Voice::new(templates, start),
            at,
            place: None,
            subject: None,
            last: None,
            has_explained: false,
            has_begun: false,
            spent: HashSet::new(),
            year: None,
            mourned: HashSet::new(),
            met: HashSet::new(),
            crises: HashSet::new(),
            enemies: HashSet::new(),
        }
    }

    /// Forgets whom it was speaking of, as at a new paragraph or after somebody else's words.
    pub fn turn_away(&mut self) {
        self.place = None;
        self.subject = None;
        self.last = None;
        self.has_explained = false;
    }

    /// Picks up after an event that was told in somebody's own words.
    pub fn carry_on(&mut self, event: &'a Event) {
        let at = self.at;
        self.turn_away();
        let ruler = event.society.and_then(|society| at.ruler(society, Some(event))).map(|office| office.person);
        let named = event.person.or(ruler).map(Subject::from).filter(|person| event.prose.contains(at.name(*person)));
        self.met.extend(named);
        self.year = None;
        self.mourned.extend(event.person.filter(|_| event.milestone() == Some(Milestone::Death)));
        self.place = event.society.filter(|society| named.is_some() || event.prose.contains(&at.called(*society)));
        self.last = Some(event);
        self.has_explained = true;
        self.has_begun = true;
    }

    /// As if nothing had been told before.
    pub fn begin_afresh(&mut self) {
        self.turn_away();
        self.has_begun = false;
        self.year = None;
        self.met.clear();
    }

    /// An event by itself, without its gains and losses.
    pub fn in_short(&mut self, event: &Event) -> String {
        let story = StoryKind::of(&self.at.world().rules, event);
        let cues = self.cues(event, story);
        let (deed, result) = self.main_clause(event, story, &cues);
        let clauses = [self.dated(event, deed)].into_iter().chain(result).chain(self.sequel(event, story, &cues));
        clauses.map(|clause| sentence(&clause)).collect::<Vec<_>>().join(" ")
    }

    /// An event as one step of a long story: in somebody's own words, or else as briefly as its consequences allow.
    pub fn in_brief(&mut self, event: &Event) -> String {
        if !event.prose.trim().is_empty() {
            return event.prose.split_whitespace().collect::<Vec<_>>().join(" ");
        }
        let story = StoryKind::of(&self.at.world().rules, event);
        let cues = self.cues(event, story);
        let (deed, result) = self.brief(event, story, &cues);
        let clauses =
            [deed].into_iter().chain(result).chain(incidentals(event)).chain(self.sequel(event, story, &cues));
        clauses.map(|clause| sentence(&clause)).collect::<Vec<_>>().join(" ")
    }

    /// An event in a few sentences of markup: what was done, how it went, and what came of it.
    pub fn in_full(&mut self, event: &'a Event) -> String {
        let story = StoryKind::of(&self.at.world().rules, event);
        let is_unseated = self.last.zip(event.society).is_some_and(|(last, society)| unseats(last, society));
        let new_ruler = is_unseated.then(|| self.new_ruler(event)).flatten().map(|clause| vec![sentence(&clause)]);
        if let Some(said) = new_ruler.or_else(|| self.passing(event)) {
            self.place = event.society;
            self.subject = None;
            self.last = Some(event);
            self.has_begun = true;
            return said.into_iter().chain(incidentals(event)).collect::<Vec<_>>().join(" ");
        }
        let war = self.war_opened_by(event);
        let Outbreak { before: grounds, after: comments } = self.around_outbreak(event);
        if grounds.is_some() {
            self.subject = None;
        }
        let cues = self.cues(event, story);
        let (deed, result) = self.main_clause(event, story, &cues);
        let deed = self.placed(event, story, deed);
        self.note_actor(&deed);
        let is_explained = grounds.is_some() || war.is_some_and(|war| war.grounds.is_some());
        let deed = if is_explained { self.dated(event, deed) } else { self.lead_in(event, story, &cues, deed) };
        let deed = self.as_outbreak(event, story, deed);
        let grade = Grade::of(event);
        let mut sentences = match (result, grade) {
            (result, _) if war.is_some() => [deed].into_iter().chain(comments).chain(result).collect(),
            (Some(result), None) if event.supports.is_some() && !event.hides_result() => {
                let helped = event.supports.and_then(|id| self.at.event(id)).and_then(Grade::of);
                let went_well = Grade::of_roll(event).into_iter().chain(helped).all(Grade::is_success);
                self.joined(if went_well { "join.and" } else { "join.but" }, deed, result)
            }
            (None, _) => vec![deed],
            (Some(result), Some(grade)) if !story.is_blow() && grade != Grade::Narrow => {
                self.joined(if grade.is_success() { "join.and" } else { "join.but" }, deed, result)
            }
            (Some(result), _) => vec![deed, result],
        };
        let mut after = self.sequel(event, story, &cues);
        // A preset's passing gains say little of what a title says was attempted.
        let is_marked = matches!(grade, None | Some(Grade::Ruin | Grade::Triumph)) && event.title.is_empty();
        let is_own = |other: &&Event| other.society == event.society && other.kind() == EventKind::Action;
        let is_alone = event.society.is_none_or(|it| self.at.meanwhile(it).into_iter().filter(is_own).count() < 2);
        let has_room = is_alone
            && self.wars_closed_by(event).is_empty()
            && event.incidentals.is_empty()
            && sentences.len() + after.len() < 3;
        after.extend(self.consequence(event, story, &cues, is_marked && has_room && !story.is_blow()));
        // The anecdotes of a campaign come before its peace.
        if story == StoryKind::War {
            sentences.extend(incidentals(event).chain(after));
        } else {
            sentences.extend(after.into_iter().chain(incidentals(event)));
        }
        let hindsight = self.hindsight(event);
        let mut sentences: Vec<String> =
            grounds.iter().chain(&sentences).chain(&hindsight).map(|clause| sentence(clause)).collect();
        if !event.incidentals.is_empty() || !hindsight.is_empty() || event.target.is_some() {
            // They may have brought in somebody else, whom a pronoun would now be taken for.
            self.subject = self.subject.map(|(subject, told)| (subject, told + usize::from(told % 3 == 1)));
        }
        self.place = event.society;
        self.last = Some(event);
        self.has_begun = true;
        sentences.retain(|sentence| !sentence.is_empty());
        sentences.join(" ")
    }

    /// `is_sequel` if the last thing told was of the same society, which then goes unnamed.
    pub fn in_passing(&mut self, event: &'a Event, is_sequel: bool) -> Mention {
        let story = StoryKind::of(&self.at.world().rules, event);
        (self.subject, self.last) = (None, None);
        let is_unseated = |society| self.at.meanwhile(society).iter().any(|it| unseats(it, society));
        let new_ruler = (is_sequel && event.society.is_some_and(is_unseated)).then(|| self.new_ruler(event)).flatten();
        if let Some(clause) = new_ruler.or_else(|| self.by_its_result(event)) {
            self.place = event.society;
            self.has_begun = true;
            return Mention { clause, sequel: self.hindsight(event).iter().map(|it| sentence(it)).collect() };
        }
        let mut cues = self.cues(event, story);
        if is_sequel {
            self.place = event.society;
            cues = cues.with("society", self.voice.word("same")).with("its", "its").with("itself", "itself");
            cues = cues.with("was", "was").with("appears", "appears");
        }
        let (mut clause, result) = self.brief(event, story, &cues);
        if event.kind() == EventKind::Happening || story == StoryKind::Disaster && result.is_some() {
            clause = self.placed(event, story, clause);
        }
        self.note_actor(&clause);
        let society = event.society.filter(|society| self.place != Some(*society) && event.person.is_none());
        if society.is_some_and(|society| !clause.is_empty() && !clause.contains(&self.at.called(society))) {
            clause = self.voice.frame("place", &cues, clause);
        } else if is_sequel && event.year.is_none() && !has_lead(&clause) && story != StoryKind::Drift {
            let says_where = clause.contains(&self.voice.word("same")) || self.voice.is_changed("next.same");
            clause = self.voice.frame(if says_where { "next.same" } else { "next.there" }, &cues, clause);
        }
        self.place = event.society;
        let clause = self.as_outbreak(event, story, clause);
        let Outbreak { before, after } = self.around_outbreak(event);
        let mut sequel: Vec<String> = before.into_iter().chain(after).chain(result).collect();
        sequel.extend(self.sequel(event, story, &cues).into_iter().chain(incidentals(event)));
        sequel.extend(self.hindsight(event));
        self.subject = None;
        self.has_begun = true;
        Mention { clause: self.dated(event, clause), sequel: sequel.iter().map(|it| sentence(it)).collect() }
    }

    /// Names the war that an attack begins. Any other outbreak names it by itself.
    fn as_outbreak(&mut self, event: &Event, story: StoryKind, clause: String) -> String {
        match self.war_opened_by(event).filter(|_| story == StoryKind::War && event.kind() == EventKind::Action) {
            Some(war) => self.named(Some(war.treaty), clause),
            None => clause,
        }
    }

    /// What only one who knows the whole history could add.
    fn hindsight(&mut self, event: &Event) -> Vec<String> {
        let mut clauses = self.summings_up(event);
        clauses.extend(self.remarks(event));
        clauses
    }

    /// "a, b, and c", with semicolons if they have commas of their own.
    pub fn listed(&mut self, mut clauses: Vec<String>) -> String {
        let last = clauses.pop().unwrap_or_default();
        if clauses.is_empty() {
            last
        } else if clauses.iter().chain([&last]).any(|clause| clause.contains(',') || clause.contains(" and ")) {
            format!("{}; {last}", clauses.join("; "))
        } else {
            self.voice.say("join.list", &Cues::default().with("first", clauses.join(", ")).with("second", last))
        }
    }

    /// Two clauses as one if they are simple enough to bear it, and otherwise as two.
    pub fn joined(&mut self, key: &str, first: String, second: String) -> Vec<String> {
        let is_simple = |clause: &str| {
            !clause.contains([';', ':', '.', '?', '!']) && !clause.contains(", and") && !clause.contains(", but")
        };
        let fits = first.len() + second.len() < 170 && first.matches(',').count() + second.matches(',').count() < 2;
        let cues = Cues::default().with("first", &first).with("second", &second);
        let one = (fits && is_simple(&first) && is_simple(&second)).then(|| self.voice.attempt(&[key], &cues));
        one.flatten().map_or_else(|| vec![first, second], |one| vec![one])
    }

    pub(super) fn dated(&mut self, event: &Event, clause: String) -> String {
        let told = self.year.filter(|(last, _)| Some(*last) == event.year).map_or(0, |(_, told)| told);
        self.year = event.year.map(|year| (year, told + 1));
        let year = event.year.map(|year| self.at.calendar().year(year));
        let Some(year) = year.filter(|year| !clause.is_empty() && !clause.contains(year)) else { return clause };
        let key = match told {
            0 if has_lead(&clause) => "dated.apart",
            0 => "dated",
            1 if !has_lead(&clause) => "dated.same",
            _ => return clause,
        };
        self.voice.frame(key, &Cues::default().naming("year", &year), clause)
    }
}

/// Whether a clause opens with words of time or place, which more of the kind would jostle.
pub fn has_lead(clause: &str) -> bool {
    ["in ", "on ", "after ", "for a ", "thenceforth ", "it is now "].iter().any(|lead| clause.starts_with(lead))
}

/// Those that the event's own prose has not taken in.
pub fn incidentals(event: &Event) -> impl Iterator<Item = String> {
    let lines = event.incidentals.iter().map(|line| line.trim());
    lines.filter(|line| !event.prose.contains(line)).map(sentence)
}
