//! Offices and reigns.

use crate::campaign::society::When;
use crate::campaign::{Result, Tx, refuse};
use crate::world::{Audience, Cause, Event, Id, Milestone, Office, PersonId, Round, SocietyId, Year, text};

#[derive(Clone, Debug)]
pub struct Appointment {
    pub person: PersonId,
    pub society: SocietyId,
    pub title: String,
    /// Makes it a reign.
    pub rules: bool,
    /// They held it already, so the chronicle tells of no accession.
    pub standing: bool,
    /// With no year, it starts as early in the round as the reigns before it allow. A year before the campaign
    /// makes it a standing office.
    pub when: When,
}

impl Tx<'_> {
    pub fn appoint(&mut self, appointment: Appointment) -> Result<Id<Office>> {
        self.install(appointment, false)
    }

    /// `beside` those who reign, or else in their place.
    pub(super) fn install(&mut self, appointment: Appointment, beside: bool) -> Result<Id<Office>> {
        let Appointment { person, society, title, rules, standing, when } = appointment;
        let holder = self.store.get(person)?;
        let calendar = self.header()?.calendar;
        let early = when.year.filter(|year| calendar.round_of(*year).is_none());
        let when = if early.is_some() { When { round: Some(holder.first_round), year: None, ..when } } else { when };
        let mut event = Event { society: Some(society), ..self.milestone(Milestone::Accession, person.into(), &when)? };
        let title = text::name("An office", &title)?;
        let round = self.origin_for(society.into(), &when)?.round;
        let name = self.name_of(person, round)?;
        let reigns = if rules { self.store.reigns_from(society, round)? } else { Vec::new() };
        // A joint reign need not wait for any other, so its year tells of none that is secret.
        let known =
            if beside { self.campaign.edition(Audience::Players)?.offices_in(society)? } else { reigns.clone() };
        let years = known.iter().filter(|it| it.rules).flat_map(|it| [Some(it.first_year), it.last_year]);
        let earlier = years.flatten().chain(holder.born);
        let soonest = earlier.filter(|year| calendar.round_of(*year) == Some(round)).max();
        let year = early.map(|year| calendar.check_year(year)).transpose()?.or(when.year).or(soonest);
        let year = year.unwrap_or(calendar.first_year(round));
        if holder.died.is_some_and(|died| died < year) {
            return refuse(format!("{name} is dead by {}.", calendar.year(year)), "Give an earlier year.");
        }
        let held = |it: &Office| it.society == society && it.last_round.is_none() && text::same_name(&it.title, &title);
        if self.store.of_person::<Office>(person)?.iter().any(held) {
            return refuse(format!("{name} is {title} already."), "");
        }
        event.year = Some(year);
        let secrecy = event.secrecy.clone();
        let (before, after): (Vec<_>, Vec<_>) = reigns.into_iter().partition(|reign| reign.first_year <= year);
        let mut ousted: Vec<_> = before.into_iter().filter(|it| it.last_year.is_none_or(|last| last > year)).collect();
        if beside && std::mem::take(&mut ousted).is_empty() {
            self.warn(format!("Nobody else reigns in {}, so {name} reigns alone.", calendar.year(year)));
        }
        // Without an event to hang on, the end of a reign would be public even if the new one is not.
        let told = early.is_none() && !standing || !ousted.is_empty() && early.is_none();
        let cause = if told { Cause::of(self.add_event(event)?.id) } else { Cause::NONE };
        for reign in ousted {
            let other = self.name_of(reign.person, round)?;
            if reign.last_year.is_some() || cause.is_none() {
                self.warn(format!("{other} reigned in {} too.", calendar.year(year)));
            } else {
                self.warn(format!("{other} no longer reigns."));
                self.store.update(&reign.ended(round, year, cause))?;
            }
        }
        // A reign put into the past lasts until the next one, or the holder's death.
        let next = after.iter().find(|next| !next.beside).map(|next| (next.first_year, next.first_round, next.cause));
        let death = holder.died.zip(holder.last_round).map(|(year, round)| (year, round, holder.ended_by));
        let end = next.into_iter().chain(death).min_by_key(|(year, round, _)| (*year, *round));
        self.name(format!("make {name} {title}"));
        Ok(self.store.insert(&Office {
            id: Id::NEW,
            person,
            society,
            title,
            rules,
            beside,
            left_vacant: false,
            first_round: round,
            first_year: year,
            last_round: end.map(|end| end.1),
            last_year: end.map(|end| end.0),
            cause,
            ended_by: end.map_or(Cause::NONE, |end| end.2),
            secrecy,
        })?)
    }

    pub fn leave_office(&mut self, id: Id<Office>, when: &When) -> Result<()> {
        let office = self.store.get(id)?;
        let calendar = self.header()?.calendar;
        let mut event = self.milestone(Milestone::Abdication, office.person.into(), when)?;
        let name = self.name_of(office.person, event.round)?;
        let round = event.round;
        let year = when.year.unwrap_or(calendar.first_year(round).max(office.first_year));
        if office.last_round.is_some() || round < office.first_round || year < office.first_year {
            return refuse(format!("{name} is not {} then, or has left the office already.", office.title), "");
        }
        event.society = Some(office.society);
        event.year = Some(year);
        if !office.secrecy.admits(Audience::Players, self.today()?) {
            event.secrecy = event.secrecy.narrowed(&office.secrecy);
        }
        let ended_by = Cause::of(self.add_event(event)?.id);
        self.name(format!("end the time of {name} as {}", office.title));
        Ok(self.store.update(&office.ended(round, year, ended_by))?)
    }

    pub(super) fn edit_office(
        &mut self,
        id: Id<Office>,
        title: &str,
        rules: bool,
        first: Year,
        last: Option<Year>,
    ) -> Result<()> {
        let old = self.store.get(id)?;
        let calendar = self.header()?.calendar;
        let title = text::name("An office", title)?;
        let first_year = calendar.check_year(first)?;
        let last_year = last.map(|year| calendar.check_year(year)).transpose()?;
        if last_year.is_some_and(|last| last < first_year) {
            return refuse("An office cannot end before it begins.", "Check the years.");
        }
        let entered = self.store.get(old.person)?.first_round;
        let first_round = calendar.round_of(first_year).unwrap_or(Round::FIRST).max(entered);
        let last_round = last_year.map(|year| calendar.round_of(year).unwrap_or(Round(0)));
        let ended_by = if last_year.is_some() { old.ended_by } else { Cause::NONE };
        self.name(format!("edit the office of {title}"));
        self.store.update(&Office { title, rules, first_round, first_year, last_round, last_year, ended_by, ..old })?;
        let ends = [(old.cause, Milestone::Accession, Some(first_year)), (ended_by, Milestone::Abdication, last_year)];
        for (event, kind, year) in ends {
            if let Some(event) = self.milestone_among(event, &[kind])? {
                let round = year.and_then(|year| calendar.round_of(year)).filter(|round| *round >= entered);
                self.store.update(&Event { round: round.unwrap_or(entered), year: round.and(year), ..event })?;
            }
        }
        if ended_by.is_some() { Ok(()) } else { self.remove_milestone(old.ended_by, &[Milestone::Abdication]) }
    }
}
