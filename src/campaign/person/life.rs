//! Births, family ties, deaths and what passes to an heir.

use std::collections::HashSet;

use super::{Appointment, NewPerson};
use crate::campaign::society::When;
use crate::campaign::{Result, Tx, refuse};
use crate::words::Words;
use crate::world::{
    Cause, Change, DatedDetail, Detail, Event, EventKind, Fact, Id, Kin, KinKind, Milestone, Office, Person, PersonId,
    PersonKind, Pronoun, Round, Secrecy, Status, Thread, Trait, Year,
};

/// What an heir takes over.
#[derive(Clone, Debug)]
pub struct Succession {
    pub heir: Heir,
    pub offices: bool,
    pub traits: Vec<Id<Trait>>,
    /// The open story threads.
    pub threads: bool,
    /// Whoever played the one plays the other.
    pub player: bool,
}

#[derive(Clone, Debug)]
pub enum Heir {
    Known(PersonId),
    /// Somebody who enters the history by taking over.
    New(Box<NewPerson>),
}

impl Succession {
    /// Everything but the traits.
    pub fn to(heir: PersonId) -> Self {
        Self { heir: Heir::Known(heir), offices: true, traits: Vec::new(), threads: true, player: true }
    }
}

impl Tx<'_> {
    pub fn birth(&mut self, child: NewPerson, parents: &[PersonId]) -> Result<PersonId> {
        let round = self.round_for(&When { round: child.round, year: child.born, ..When::NOW })?;
        let year = child.born.unwrap_or(self.header()?.calendar.first_year(round));
        let id = self.add_person(NewPerson { born: Some(year), round: Some(round), ..child })?;
        for &parent in parents {
            self.add_kin(id, KinKind::Parent, parent, Secrecy::PUBLIC)?;
        }
        self.record(self.milestone(Milestone::Birth, id.into(), &When::in_year(year))?)?;
        self.name(format!("record the birth of {}", self.store.get(id)?.name));
        Ok(id)
    }

    pub(super) fn edit_person(
        &mut self,
        id: PersonId,
        kind: PersonKind,
        pronoun: Pronoun,
        born: Option<Year>,
    ) -> Result<()> {
        let old = self.store.get(id)?;
        let calendar = self.header()?.calendar;
        let born = born.map(|year| calendar.check_year(year)).transpose()?;
        self.check_span(&Person { born, ..old.clone() }, old.died)?;
        let mut first_round = old.first_round;
        for event in self.store.events_of_kind(EventKind::Milestone, old.first_round..=old.first_round)? {
            if event.person == Some(id) && event.milestone() == Some(Milestone::Birth) && born != old.born {
                // A birth that moves to a later round would come after all else that is known of them.
                match born.and_then(|year| calendar.round_of(year)).filter(|round| *round <= event.round) {
                    Some(round) => {
                        first_round = round;
                        self.store.update(&Event { round, year: born, ..event })?;
                    }
                    None => self.store.update(&Event { status: Status::Void, ..event })?,
                }
            }
        }
        self.name(format!("edit {}", self.name_of(id, self.today()?)?));
        Ok(self.store.update(&Person { kind, pronoun, born, first_round, ..old })?)
    }

    fn check_span(&self, person: &Person, died: Option<Year>) -> Result<()> {
        let calendar = self.header()?.calendar;
        match person.born.zip(died).filter(|(born, died)| died < born) {
            Some((born, died)) => {
                let (born, died) = (calendar.year(born), calendar.year(died));
                refuse(format!("{} cannot be born in {born} and die in {died}.", person.name), "Check the years.")
            }
            None => Ok(()),
        }
    }

    pub fn add_kin(&mut self, person: PersonId, kind: KinKind, relative: PersonId, secrecy: Secrecy) -> Result<()> {
        let one = self.store.get(person)?;
        let other = self.store.get(relative)?;
        let today = self.today()?;
        let (name, theirs) = (self.name_of(person, today)?, self.name_of(relative, today)?);
        if person == relative || kind == KinKind::Parent && self.descends(relative, person)? {
            return refuse(
                format!("{theirs} cannot be the {} of {name}.", kind.key()),
                "The family would run in a circle.",
            );
        }
        self.name(format!("make {theirs} the {} of {name}", kind.key()));
        let same = |tie: &Kin| {
            let either_way = kind == KinKind::Spouse && tie.person == relative;
            tie.kind == kind && (either_way || (tie.person, tie.relative) == (person, relative))
        };
        if let Some(mut tie) = self.store.kin_of(person)?.into_iter().find(same) {
            if tie.secrecy.is_secret(today) && self.stamp(secrecy, today)?.is_public(today) {
                self.warn("That tie was a secret, and has now come out.");
                tie.secrecy.revealed = Some(today);
            }
            return Ok(self.store.update(&tie)?);
        }
        if kind == KinKind::Parent && other.born.zip(one.born).is_some_and(|(parent, child)| parent >= child) {
            self.warn(format!("{theirs} is no older than {name}."));
        }
        let both = one.first_round.max(other.first_round);
        let first_round = if kind == KinKind::Parent { both } else { both.max(today) };
        let secrecy = self.stamp(secrecy, first_round)?;
        Ok(self.store.insert(&Kin { id: Id::NEW, person, kind, relative, first_round, secrecy }).map(drop)?)
    }

    fn descends(&self, person: PersonId, from: PersonId) -> Result<bool> {
        let mut line = vec![from];
        let mut seen = HashSet::new();
        while let Some(elder) = line.pop() {
            let children = self.store.kin_of(elder)?.into_iter();
            let children = children.filter(|tie| tie.kind == KinKind::Parent && tie.relative == elder);
            line.extend(children.map(|tie| tie.person).filter(|child| seen.insert(*child)));
        }
        Ok(seen.contains(&person))
    }

    pub fn die(&mut self, id: PersonId, when: &When, heir: Option<Succession>) -> Result<()> {
        let person = self.store.get(id)?;
        let calendar = self.header()?.calendar;
        if let Some(year) = when.year.filter(|year| calendar.round_of(*year).is_none()) {
            self.check_span(&person, Some(calendar.check_year(year)?))?;
            if person.died.is_some() {
                self.undo_death(id)?;
            }
            self.store.update(&Person {
                died: Some(year),
                last_round: Some(Round(0)),
                ended_by: Cause::NONE,
                ..person
            })?;
            for office in self.store.of_person::<Office>(id)? {
                let first_year = office.first_year.min(year);
                let last_year = Some(year);
                self.store.update(&Office { first_year, last_year, last_round: Some(Round(0)), ..office })?;
            }
        } else {
            let mut event = self.milestone(Milestone::Death, id.into(), when)?;
            let year = when.year.unwrap_or(calendar.last_year(event.round));
            self.check_span(&person, Some(year))?;
            event.year = Some(year);
            event.add_changes([Change::Death { person: id }]);
            let former = person.ended_by.event.map(|id| self.store.get(id)).transpose()?;
            let known = former.as_ref().map_or(&Secrecy::PUBLIC, |former| &former.secrecy);
            if person.died.is_some() && self.world()?.is_narrower(&event.secrecy, known) {
                let name = self.name_of(id, event.round)?;
                self.warn(format!(
                    "The death of {name} was known already. Those who are not in on it now take {name} to be alive."
                ));
            }
            if let Some(former) = former {
                self.succession_follows(id, &former, &event.secrecy)?;
            }
            match self.milestone_among(person.ended_by, &[Milestone::Death])? {
                Some(old) => {
                    self.accept(&mut Event { round: event.round, year: event.year, secrecy: event.secrecy, ..old })?
                }
                None => {
                    // Another event did the deed. It still says so, but the death is now news of its own.
                    if person.ended_by.is_some() && person.last_round == Some(event.round) {
                        self.bring_back(&person)?;
                    } else if person.ended_by.is_some() {
                        self.undo_death(id)?;
                    }
                    self.record(event)?;
                }
            }
        }
        if let Some(heir) = heir {
            self.succeed(id, heir, when)?;
        }
        self.name(format!("record the death of {}", self.name_of(id, self.today()?)?));
        Ok(())
    }

    pub(super) fn undo_death(&mut self, id: PersonId) -> Result<()> {
        let person = self.store.get(id)?;
        let name = self.name_of(id, self.today()?)?;
        if person.died.is_none() {
            return refuse(format!("{name} has not died."), "");
        }
        let death = Change::Death { person: id };
        let round = person.last_round.unwrap_or(Round(0));
        let causes = self.store.events(round..=round)?.into_iter().flat_map(|event| event.consequences);
        let causes: Vec<_> = causes.filter(|it| it.change == death).map(|it| it.id).collect();
        self.bring_back(&person)?;
        self.store.purge(causes)?;
        self.remove_milestone(person.ended_by, &[Milestone::Death])?;
        self.name(format!("take back the death of {name}"));
        Ok(())
    }

    /// An heir who took over in secret, because the death was secret, is as well known as the death now is.
    fn succession_follows(&mut self, dead: PersonId, death: &Event, known: &Secrecy) -> Result<()> {
        let hidden = &death.secrecy;
        if hidden == known || !hidden.is_secret(self.today()?) {
            return Ok(());
        }
        for tie in self.store.of_person::<Kin>(dead)?.into_iter().filter(|tie| tie.kind == KinKind::Heir) {
            let mut offices = self.store.of_person::<Office>(tie.relative)?;
            offices.retain(|office| office.first_round == death.round && office.secrecy == *hidden);
            if offices.is_empty() {
                continue;
            }
            for cause in offices.into_iter().filter_map(|office| office.cause.event) {
                self.set_event_secrecy(&mut self.store.get(cause)?, known.clone())?;
            }
            let follow = |secrecy: &mut Secrecy| {
                if secrecy == hidden {
                    secrecy.clone_from(known);
                }
            };
            self.store.edit(tie.id, |tie| follow(&mut tie.secrecy))?;
            let heir = self.store.edit(tie.relative, |heir| follow(&mut heir.secrecy))?;
            self.warn(format!("Whoever knows of the death now knows that {} took over.", heir.name));
        }
        Ok(())
    }

    /// With the offices that ended with the life.
    fn bring_back(&self, person: &Person) -> Result<()> {
        for office in self.store.of_person::<Office>(person.id)? {
            if (office.ended_by, office.last_round) == (person.ended_by, person.last_round) {
                self.store.edit(office.id, Fact::reopen)?;
            }
        }
        Ok(self.store.edit(person.id, Fact::reopen).map(drop)?)
    }

    pub fn succeed(&mut self, id: PersonId, succession: Succession, when: &When) -> Result<()> {
        let Succession { heir, offices, traits, threads, player } = succession;
        let person = self.store.get(id)?;
        let calendar = self.header()?.calendar;
        let mut when = when.clone();
        if when.round.is_none() && when.year.is_none() {
            when.round = person.last_round;
        }
        // An heir who enters the history later takes over then.
        let round = when.year.map_or(when.round, |year| calendar.round_of(year).or(Some(Round::FIRST)));
        let round = round.map_or_else(|| self.today(), Ok)?;
        let heir = match heir {
            Heir::Known(heir) if heir == id => return refuse("Nobody can be their own heir.", ""),
            Heir::Known(heir) => heir,
            Heir::New(new) => {
                let secrecy = when.secrecy.narrowed(&person.secrecy);
                self.add_person(NewPerson { round: Some(round.max(Round::FIRST)), secrecy, ..*new })?
            }
        };
        let round = round.max(self.store.get(heir)?.first_round);
        let year = when.year.or(person.died).filter(|year| calendar.round_of(*year) == Some(round));
        let when = When { round: Some(round), year, ..when };
        let within = |secrecy: &Secrecy| When { secrecy: when.secrecy.narrowed(secrecy), ..when.clone() };
        self.add_kin(id, KinKind::Heir, heir, when.secrecy.clone())?;
        for office in self.store.of_person::<Office>(id)?.into_iter().filter(|_| offices) {
            let vacated =
                person.died.is_some() && (office.ended_by, office.last_round) == (person.ended_by, person.last_round);
            if office.last_round.is_none() {
                self.leave_office(office.id, &when)?;
            }
            let title = self.title_for(&office, heir)?;
            let is_it = |it: &Office| it.society == office.society && it.last_round.is_none() && it.title == title;
            if (vacated || office.last_round.is_none()) && !self.store.of_person(heir)?.iter().any(is_it) {
                let society = office.society;
                let rules = office.rules;
                let when = within(&office.secrecy);
                // Of two who reigned together, the other stays, and may be the heir.
                let mut partners = self.store.offices_held_in(society)?;
                partners.retain(|it| rules && it.rules && (it.beside || office.beside));
                if !partners.iter().any(|it| it.person == heir && it.secrecy.covers(&when.secrecy, round)) {
                    let appointment = Appointment { person: heir, society, title, rules, standing: false, when };
                    self.install(appointment, !partners.is_empty())?;
                }
            }
        }
        for held in traits {
            let held = self.store.get(held)?;
            self.give_trait(heir, (held.kind, held.name, held.dots), &within(&held.secrecy))?;
        }
        for thread in self.store.about::<Thread>(id.into())?.into_iter().filter(|it| threads && it.last_round.is_none())
        {
            self.hand_on(thread, heir, round, &when.secrecy)?;
        }
        let played =
            self.store.about::<DatedDetail>(id.into())?.into_iter().rfind(|it| matches!(it.detail, Detail::Player(_)));
        if let Some(fact) = played.filter(|fact| player && fact.detail != Detail::Player(None)) {
            self.describe(heir.into(), fact.detail, &within(&fact.secrecy))?;
            self.describe(id.into(), Detail::Player(None), &within(&fact.secrecy))?;
        }
        self.name(format!("let {} succeed {}", self.name_of(heir, round)?, self.name_of(id, round)?));
        Ok(())
    }

    /// The past keeps the thread under its first owner, and a secret succession leaves it open there.
    fn hand_on(&self, thread: Thread, heir: PersonId, round: Round, secrecy: &Secrecy) -> Result<()> {
        let secrecy = self.stamp(thread.secrecy.narrowed(secrecy), round)?;
        if secrecy == thread.secrecy {
            self.store.update(&Thread { last_round: Some(round.max(thread.first_round)), ..thread.clone() })?;
        }
        let about = Some(heir.into());
        let first_round = round.max(thread.first_round);
        let cause = Cause { consequence: None, ..thread.cause };
        Ok(self.store.insert(&Thread { about, first_round, cause, secrecy, ..thread }).map(drop)?)
    }

    /// A king's daughter is a queen.
    fn title_for(&self, office: &Office, heir: PersonId) -> Result<String> {
        let rules = self.store.rules(self.today()?)?;
        let known = rules.lore.names.agencies.iter().find(|it| [&it.man, &it.woman].contains(&&office.title));
        Ok(match (known, self.store.get(heir)?.pronoun) {
            (Some(agency), Pronoun::She) => agency.woman.clone(),
            (Some(agency), Pronoun::He) => agency.man.clone(),
            _ => office.title.clone(),
        })
    }
}
