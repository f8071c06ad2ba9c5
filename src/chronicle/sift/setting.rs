//! What the narrator may know of the round that it tells.

use super::record::At;
use super::wars::overthrows;
use crate::world::{
    AttrKey, Calendar, Cause, Event, EventId, KinKind, Office, Person, PersonId, ProvinceId, Round, Secrecy, SocietyId,
    Stance, Subject, Treaty, TreatyKind, World,
};

/// A book is told from the whole record. A single event can be told from its round's [`World`], with less hindsight.
pub trait Setting {
    /// For the calendar and the rules, whatever round it shows.
    fn world(&self) -> &World;
    fn round(&self) -> Round;
    fn name(&self, subject: Subject) -> &str;
    fn former_name(&self, subject: Subject) -> &str;
    /// Empty if there is none, or if it changed during the round.
    fn agency(&self, society: SocietyId) -> &str;
    fn person(&self, id: PersonId) -> Option<&Person>;
    fn home(&self, id: PersonId) -> Option<SocietyId>;
    /// Those that the person held at some time in the round.
    fn offices(&self, id: PersonId) -> Vec<&Office>;
    /// Those that touch the round, oldest first.
    fn reigns(&self, society: SocietyId) -> Vec<&Office>;
    /// Open in the round, or ended in it.
    fn treaties(&self) -> Vec<&Treaty>;
    fn event(&self, id: EventId) -> Option<&Event>;

    /// None if the map may not be spoken of.
    fn place(&self, province: ProvinceId) -> Option<&str>;

    /// Whether a society held a province at some time before this round.
    fn has_held(&self, _society: SocietyId, _province: ProvinceId) -> bool {
        false
    }

    /// Whether it held it as this round began.
    fn holds(&self, _society: SocietyId, _province: ProvinceId) -> bool {
        false
    }

    /// Whether a fact may be spoken of.
    fn admits(&self, _secrecy: &Secrecy) -> bool {
        true
    }

    /// The record behind it. Without one, an empty [`Self::earlier`] does not mean that nothing happened.
    fn past(&self) -> Option<At<'_>> {
        None
    }

    /// What a society did and suffered in the last few rounds, latest first.
    fn earlier(&self, _society: SocietyId) -> Vec<&Event> {
        Vec::new()
    }

    /// The same of this round.
    fn meanwhile(&self, _society: SocietyId) -> Vec<&Event> {
        Vec::new()
    }

    fn level(&self, _society: SocietyId, _key: &AttrKey, _round: Round) -> i32 {
        0
    }

    /// A person's parents or spouses.
    fn kin(&self, _id: PersonId, _kind: KinKind) -> Vec<PersonId> {
        Vec::new()
    }
}

impl Setting for World {
    fn world(&self) -> &World {
        self
    }

    fn round(&self) -> Round {
        self.round
    }

    fn name(&self, subject: Subject) -> &str {
        World::name(self, subject)
    }

    fn former_name(&self, subject: Subject) -> &str {
        let first = match subject {
            Subject::Society(id) => self.society(id).map(|sheet| sheet.record.name.as_str()),
            Subject::Person(id) => World::person(self, id).map(|sheet| sheet.record.name.as_str()),
        };
        first.unwrap_or_default()
    }

    fn agency(&self, _society: SocietyId) -> &str {
        ""
    }

    fn person(&self, id: PersonId) -> Option<&Person> {
        World::person(self, id).map(|sheet| &sheet.record)
    }

    fn home(&self, id: PersonId) -> Option<SocietyId> {
        World::home(self, id.into())
    }

    fn offices(&self, id: PersonId) -> Vec<&Office> {
        World::person(self, id).into_iter().flat_map(|sheet| &sheet.offices).collect()
    }

    fn reigns(&self, society: SocietyId) -> Vec<&Office> {
        let offices = self.persons.iter().flat_map(|sheet| &sheet.offices);
        offices.filter(|office| office.rules && office.society == society).collect()
    }

    fn treaties(&self) -> Vec<&Treaty> {
        self.treaties.iter().collect()
    }

    fn event(&self, id: EventId) -> Option<&Event> {
        World::event(self, id)
    }

    fn place(&self, province: ProvinceId) -> Option<&str> {
        self.province(province).map(|sheet| sheet.name.as_str())
    }
}

impl<'a> dyn Setting + 'a {
    pub fn calendar(&self) -> &Calendar {
        &self.world().calendar
    }

    /// Who ruled when an event took place, or else when the round began.
    pub fn ruler(&self, society: SocietyId, event: Option<&Event>) -> Option<&Office> {
        let has_passed = |turn: &Event| {
            event.is_some_and(|event| match event.year.zip(turn.year) {
                Some((year, turn)) if year != turn => turn < year,
                _ => turn.position < event.position,
            })
        };
        let passed = |turn: Cause| turn.event.and_then(|id| self.event(id)).map(has_passed);
        let reigns = self.reigns(society);
        let reigning = |office: &&Office| {
            // An heir of the round's first year still waits for the event that makes them ruler.
            let mut earlier = reigns.iter().take_while(|old| old.id != office.id);
            let waits = passed(office.cause) == Some(false) && earlier.any(|old| old.last_round == Some(self.round()));
            let begun = office.first_round < self.round()
                || office.first_year <= self.calendar().first_year(self.round()) && !waits
                || passed(office.cause).unwrap_or(reigns.len() == 1);
            begun && !(office.last_round == Some(self.round()) && passed(office.ended_by).unwrap_or(false))
        };
        // Whoever is swept away by a revolution does nothing after it, though the next may be named only later.
        let is_coup = |turn: &&Event| overthrows(turn, society) && has_passed(turn);
        let is_ousted = |office: &&Office| {
            let leaves = office.ended_by.event.and_then(|id| self.event(id));
            office.first_round < self.round()
                && leaves.is_some_and(|end| end.round == self.round())
                && self.meanwhile(society).iter().any(is_coup)
        };
        // Of those who reign together, the first speaks for all.
        let mut reigning = reigns.iter().copied().filter(reigning).filter(|office| !is_ousted(office));
        reigning.clone().rfind(|office| !office.beside).or_else(|| reigning.next())
    }

    /// The reign that a person's death in this round ended, and its length in years.
    pub fn last_reign(&self, id: PersonId) -> Option<(&Office, i32)> {
        let reign = self.offices(id).into_iter().rfind(|office| office.rules)?;
        let last = reign.last_year.or(self.person(id)?.died)?;
        Some((reign, self.calendar().between(reign.first_year, last)))
    }

    /// The treaty or war of a kind that binds these parties in the round.
    pub fn treaty(&self, kind: TreatyKind, society: SocietyId, other: Option<SocietyId>) -> Option<&Treaty> {
        let is_told = |stance: &Stance| self.admits(&stance.secrecy);
        let binds = |treaty: &&Treaty| treaty.kind == kind && treaty.bound_in(self.round(), society, other, is_told);
        self.treaties().into_iter().find(binds)
    }

    /// The years from the start of an earlier round to the start of this one.
    pub fn since(&self, round: Round) -> i32 {
        let calendar = self.calendar();
        calendar.between(calendar.first_year(round), calendar.first_year(self.round()))
    }
}

/// The other side's part in a crisis between two societies.
pub fn other_side<'s>(at: &'s dyn Setting, event: &Event) -> Option<&'s Event> {
    let is_reverse =
        |other: &&Event| (other.kind(), other.society, other.target) == (event.kind(), event.target, event.society);
    at.meanwhile(event.target?).into_iter().find(is_reverse)
}
