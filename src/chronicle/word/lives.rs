//! The turns in a life or a society's course: births, accessions, deaths, foundings and falls.

use super::narrator::Narrator;
use super::prose::{escaped, sentence};
use super::voice::Cues;
use super::{main_clause, numbers};
use crate::chronicle::sift::story_kind::{Grade, StoryKind};
use crate::chronicle::sift::wars::overthrows;
use crate::words::Words;
use crate::world::text::running;
use crate::world::{Detail, Event, EventKind, KinKind, Milestone, Office, Person, PersonId, PersonKind, Year, text};

/// The years from which a reign is a whole generation's.
const LONG_REIGN: i32 = 30;

impl<'a> Narrator<'a> {
    pub(super) fn milestone(&mut self, event: &Event, milestone: Milestone, cues: &Cues) -> String {
        let at = self.at;
        let said = match (milestone, event.person) {
            (Milestone::Accession, Some(person)) => self.accession(event, person, cues),
            (Milestone::Abdication, Some(person)) => {
                let office = at.offices(person).into_iter().find(|office| office.ended_by.is(event.id));
                let cues = self.of_office(cues, person, office);
                self.voice.attempt(&["abdication", "abdication.bare"], &cues)
            }
            (Milestone::Birth, Some(person)) => {
                let parents = text::list(at.kin(person, KinKind::Parent).into_iter().map(|parent| at.called(parent)));
                let cues = cues
                    .clone()
                    .with("person", at.called(person))
                    .maybe("names", (!parents.is_empty()).then_some(parents));
                self.voice.attempt(&["milestone.birth", "milestone.birth.bare"], &cues)
            }
            (Milestone::Death, Some(person)) => self.voice.attempt(&["death"], &self.of_death(cues.clone(), person)),
            (Milestone::Renaming, Some(person)) => {
                let new = main_clause::details(event)
                    .find_map(|it| if let Detail::Name(name) = it { Some(name) } else { None });
                let cues = cues.clone().naming("former", &running(at.former_name(person.into())));
                self.voice.attempt(&["milestone.renaming"], &cues.naming("name", new.map_or("", String::as_str)))
            }
            (
                Milestone::Treaty
                | Milestone::Peace
                | Milestone::Joining
                | Milestone::Withdrawal
                | Milestone::Renaming
                | Milestone::Cession,
                _,
            ) => {
                let clauses: Vec<_> = event.changes().filter_map(|change| self.change(event, change)).collect();
                (!clauses.is_empty()).then(|| clauses.join("; "))
            }
            _ => self.voice.attempt(&[&format!("milestone.{}", milestone.key())], cues),
        };
        said.or_else(|| event.changes().find_map(|change| self.change(event, change)))
            .unwrap_or_else(|| self.first_of(&["milestone.other"], cues))
    }

    /// The office that an accession led to, and the reign that ended before it in the same round.
    pub fn succession(&self, event: &Event) -> Option<(&'a Office, Option<&'a Office>)> {
        let at = self.at;
        let office = at.offices(event.person?).into_iter().find(|office| office.cause.is(event.id))?;
        let is_before = |old: &&Office| {
            old.person != office.person
                && old.last_round == Some(event.round)
                && old.first_year <= office.first_year
                && (!office.beside || old.last_year <= Some(office.first_year))
        };
        Some((office, at.reigns(office.society).into_iter().rfind(is_before).filter(|_| office.rules)))
    }

    fn accession(&mut self, event: &Event, person: PersonId, cues: &Cues) -> Option<String> {
        let (office, before) = self.succession(event)?;
        let cues = self.of_office(cues, person, Some(office));
        let cues = self.at.speaking_of(cues, before.map_or(person, |reign| reign.person).into());
        let Some(before) = before.filter(|reign| !self.mourned.contains(&reign.person)) else {
            let keys = [if office.rules { "accession" } else { "accession.office" }, "accession.bare"];
            return self.joint_accession(office, &cues).or_else(|| self.voice.attempt(&keys, &cues));
        };
        let died =
            self.at.person(before.person).is_some_and(|old| old.ended_by.is_some() && old.ended_by == before.ended_by);
        let former = if died { self.at.styled(before.person, false) } else { self.at.called(before.person) };
        let cues = cues.with("former", former).with("person", self.heir(before.person, person));
        self.voice.attempt(&[if died { "accession.death" } else { "accession.after" }], &cues)
    }

    /// The accession of whoever a revolution or a revival has just brought to power. None for any other event.
    pub(super) fn new_ruler(&mut self, event: &Event) -> Option<String> {
        let (office, before) = self.succession(event).filter(|(office, _)| office.rules && !office.beside)?;
        let is_reworded = ["accession", "accession.after"].iter().any(|key| self.voice.is_changed(key));
        if is_reworded || !event.title.is_empty() || !event.incidentals.is_empty() {
            return None;
        }
        let cues = self.of_office(&Cues::default(), office.person, Some(office));
        let cues = cues.maybe("former", before.map(|reign| self.at.styled(reign.person, false)));
        self.voice.attempt(&["accession.sequel.after", "accession.sequel"], &cues)
    }

    /// A death told in full, or the accession straight after one, as whole sentences. None for any other event.
    pub fn passing(&mut self, event: &Event) -> Option<Vec<String>> {
        let at = self.at;
        let id = event.person?;
        if event.milestone()? == Milestone::Accession {
            let dead = self.last.filter(|last| last.milestone() == Some(Milestone::Death))?.person?;
            self.succession(event)?.1.filter(|reign| reign.person == dead)?;
            return Some(self.successor(event)?.iter().map(|clause| sentence(clause)).collect());
        }
        let (reign, years) = at.last_reign(id).filter(|_| event.milestone() == Some(Milestone::Death))?;
        let cues = at.speaking_of(at.cues(Some(reign.society), None, None), id.into());
        let cues = self.of_death(cues, id).with("person", at.styled(id, self.place != Some(reign.society)));
        let cues = cues.with("length", numbers::years(years));
        let is_told = !self.mourned.insert(id);
        // Where somebody's own words have told of the death, a pronoun would point to nobody.
        let name = at.called(id);
        let cues = if is_told { cues.with("they", &name).with("their", text::possessive(&name)) } else { cues };
        let death = (!is_told).then(|| self.first_of(&["death.ruler", "death"], &cues)).map(|it| self.dated(event, it));
        let summary = at.past().map(|past| past.reign(reign));
        let span = match years {
            ..=1 => None,
            _ if summary.as_ref().is_some_and(|it| it.is_longest) => {
                self.voice.attempt(&["death.reign.longest"], &cues)
            }
            2..LONG_REIGN => self.voice.attempt(&["death.reign"], &cues),
            _ => self.voice.attempt(&["death.reign.long"], &cues),
        };
        let cues = at.speaking_of(cues, id.into());
        let memory = (Some(event.title.clone()).filter(|title| !title.is_empty()))
            .or_else(|| self.reign_in_short(&summary?, years, &cues))
            .or_else(|| self.remembered(reign, &cues));
        let death = match (death, span) {
            (Some(death), Some(span)) => Some(format!("{death}; {span}")),
            (death, span) => death.or(span),
        };
        Some([death, memory, self.survivor(reign)].into_iter().flatten().map(|it| sentence(&it)).collect())
    }

    /// The clauses of an accession that is told straight after the last ruler's death.
    pub fn successor(&mut self, event: &Event) -> Option<Vec<String>> {
        let (office, before) = self.succession(event)?;
        let cues = self.of_office(&Cues::default(), office.person, Some(office));
        let cues = cues.with("person", self.heir(before?.person, office.person));
        let is_new_order = self.at.meanwhile(office.society).iter().any(|it| overthrows(it, office.society));
        let keys = ["accession.obituary.revolution", "accession.obituary"];
        let keys = &keys[usize::from(!is_new_order || self.voice.is_changed(keys[1]))..];
        let clauses = [Some(self.voice.attempt(keys, &cues)?), self.on_the_line(office, before?)];
        Some(clauses.into_iter().flatten().collect())
    }

    /// "his daughter Ada", where they are kin.
    fn heir(&mut self, old: PersonId, new: PersonId) -> String {
        let at = self.at;
        let tie = [(KinKind::Parent, "child"), (KinKind::Spouse, "spouse")];
        let tie = tie.into_iter().find(|(kind, _)| at.kin(new, *kind).contains(&old));
        let key = tie.zip(at.person(new)).map(|((_, tie), new)| format!("kin.{tie}.{}", new.pronoun.key()));
        let cues = at.speaking_of(Cues::default(), old.into()).with("person", at.called(new));
        key.and_then(|key| self.voice.attempt(&[&key], &cues)).unwrap_or_else(|| at.called(new))
    }

    fn of_office(&self, cues: &Cues, person: PersonId, office: Option<&Office>) -> Cues {
        let cues = cues.clone().with("person", self.at.called(person));
        let Some(office) = office else { return cues };
        let of_society = format!(" of {}", running(self.at.name(office.society.into())));
        let title = office.title.strip_suffix(&of_society).unwrap_or(&office.title);
        cues.naming("office", title).with("society", self.at.called(office.society))
    }

    fn of_death(&self, cues: Cues, id: PersonId) -> Cues {
        let (calendar, person) = (self.at.calendar(), self.at.person(id));
        let (born, died) = person.map_or((None, None), |person| (person.born, person.died));
        let age = born.zip(died).map(|(born, died)| calendar.between(born, died)).filter(|age| *age > 0);
        cues.maybe("age", age.map(numbers::cardinal)).maybe("year", died.map(|year| escaped(&calendar.year(year))))
    }

    /// Who they were, and for a ruler how long they ruled and what is remembered of it. It may lack its stop.
    pub fn obituary(&mut self, person: &Person, event: Option<&Event>) -> String {
        let at = self.at;
        let cues = at.speaking_of(at.parties(at.home(person.id), None), person.id.into());
        let cues = cues.with("person", at.styled(person.id, true));
        let reign = at.offices(person.id).into_iter().find(|office| office.rules);
        let end = reign.and_then(|reign| Some((reign.first_year, reign.last_year.or(person.died)?)));
        let length = end.map(|(first, last)| at.calendar().between(first, last));
        let cues =
            self.of_death(cues, person.id).maybe("length", length.filter(|years| *years > 1).map(numbers::years));
        let former = self.former_reign(person).filter(|_| reign.is_none() && !self.voice.is_changed("obituary"));
        let line = match former {
            _ if person.kind == PersonKind::Organisation => self.first_of(&["obituary.organisation"], &cues),
            Some((office, last)) => {
                let cues = self.of_office(&cues, person.id, Some(office));
                let cues = cues.naming("years", &at.calendar().span(office.first_year, last));
                let out = person.died.map(|died| numbers::years(at.calendar().between(last, died)));
                self.first_of(&["obituary.former"], &cues.maybe("span", out))
            }
            None => self.first_of(&["obituary.reign", "obituary", "obituary.bare"], &cues),
        };
        let title = event.map(|event| event.title.clone()).filter(|title| !title.is_empty());
        let reign = reign.or(former.map(|(office, _)| office));
        let reign = reign.filter(|_| event.is_none_or(|event| event.prose.trim().is_empty()));
        // With no length, a peaceful reign goes unremarked: an obituary has room only for what happened.
        let memory = || self.reign_in_short(&at.past()?.reign(reign?), 0, &cues);
        match (title.is_none().then(memory).flatten(), title) {
            (Some(memory), _) if !memory.contains(';') => format!("{line}; {memory}"),
            (Some(words), _) | (_, Some(words)) => format!("{} {}", sentence(&line), sentence(&words)),
            (None, None) => line,
        }
    }

    /// The last reign that a person lost in an earlier round, and the year in which it ended.
    fn former_reign(&self, person: &Person) -> Option<(&'a Office, Year)> {
        let at = self.at;
        let is_over = |it: &&Office| it.rules && it.last_round.is_some_and(|last| last < at.round());
        let reigns = at.past()?.record.offices(person.id).iter().copied();
        let reign = reigns.filter(|it| at.admits(&it.secrecy)).rfind(is_over)?;
        Some((reign, reign.last_year?))
    }

    fn remembered(&mut self, reign: &Office, cues: &Cues) -> Option<String> {
        let at = self.at;
        let rules = &at.world().rules;
        let is_memorable = |event: &&Event| {
            let is_marked = matches!(Grade::of(event), Some(Grade::Ruin | Grade::Triumph));
            // What was told in somebody's own words may be nothing like its preset.
            let is_nameable =
                event.kind() != EventKind::Action || event.prose.trim().is_empty() || !event.title.is_empty();
            event.society == Some(reign.society) && event.round > reign.first_round && is_marked && is_nameable
        };
        let events = at.earlier(reign.society).into_iter().filter(is_memorable);
        let event = events.max_by_key(|event| StoryKind::of(rules, event).weight(event))?;
        let story = StoryKind::of(rules, event);
        let usual = format!("memory.{}", story.key(event));
        let titled = (event.kind() == EventKind::Action).then(|| self.recalled(event)).flatten();
        let name = titled.or_else(|| self.voice.attempt(&[&usual], &at.cues(None, event.target, None)))?;
        let how = if story.is_blow() { "suffered" } else { Grade::of(event)?.side() };
        self.voice.attempt(&[&format!("remembered.{how}")], &cues.clone().with("name", name))
    }
}
