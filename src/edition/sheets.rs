//! The kinds of fact that hide more than their existence: notes, causes and ends that the audience does not know.

use super::Edition;
use crate::store::Result;
use crate::world::*;

/// Permanent steps older than this many rounds are summed rather than listed.
pub(super) const LISTED_ROUNDS: i32 = 30;

impl Edition<'_> {
    pub fn societies(&self) -> Result<Vec<Society>> {
        let mut societies = self.filter(self.store.all::<Society>()?)?;
        if !self.is_gm() {
            societies.iter_mut().for_each(|society| society.notes.clear());
        }
        Ok(societies)
    }

    /// Everybody, the dead too.
    pub fn persons(&self) -> Result<Vec<Person>> {
        self.filter_persons(self.store.all()?)
    }

    /// Anybody's sheet in any round, also long after their death.
    pub fn person(&self, id: PersonId, round: Round) -> Result<Option<PersonSheet>> {
        let Some(person) = self.filter_persons(self.store.find(id)?.into_iter().collect())?.pop() else {
            return Ok(None);
        };
        let effects = self.effects(id.into())?;
        self.person_sheet(person, round, effects).map(Some)
    }

    /// Every effect that there has been on a subject, oldest first.
    pub fn effects(&self, subject: Subject) -> Result<Vec<Effect>> {
        self.filter_effects(self.store.about(subject)?)
    }

    pub(super) fn filter_persons(&self, persons: Vec<Person>) -> Result<Vec<Person>> {
        let mut persons = self.filter(persons)?;
        for person in persons.iter_mut().filter(|_| !self.is_gm()) {
            person.notes.clear();
            if self.end_is_unknown(person.last_round, person.ended_by)? {
                (person.died, person.last_round, person.ended_by) = (None, None, None);
            }
        }
        Ok(persons)
    }

    pub(super) fn filter_effects(&self, mut effects: Vec<Effect>) -> Result<Vec<Effect>> {
        for effect in effects.iter_mut().filter(|_| !self.is_gm()) {
            if !effect.cause.map_or(Ok(true), |event| self.knows_event(event))? {
                effect.label.clear();
            }
        }
        self.filter(effects)
    }

    pub(super) fn filter_treaties(&self, treaties: Vec<Treaty>) -> Result<Vec<Treaty>> {
        let mut treaties = self.filter(treaties)?;
        for treaty in &mut treaties {
            // A term that was agreed beforehand is part of the treaty.
            if self.end_is_unknown(None, treaty.ended_by)? {
                let is_over = self.knows_fall(treaty.ended_by.take())?;
                treaty.last_round = treaty.last_round.filter(|_| is_over);
            }
        }
        Ok(treaties)
    }

    pub(super) fn filter_offices(&self, offices: Vec<Office>) -> Result<Vec<Office>> {
        let mut offices = self.filter(offices)?;
        for office in &mut offices {
            if self.end_is_unknown(office.last_round, office.ended_by)? && !self.knows_fall(office.ended_by.take())? {
                (office.last_round, office.last_year) = (None, None);
            }
        }
        Ok(offices)
    }

    pub(super) fn person_sheet(&self, person: Person, round: Round, effects: Vec<Effect>) -> Result<PersonSheet> {
        let id = person.id;
        let mut sheet = PersonSheet::new(person, round);
        let facts = self.filter(self.store.about::<Fact>(id.into())?)?;
        facts.into_iter().filter(|fact| fact.first_round <= round).for_each(|fact| sheet.learn(fact.detail));
        let held = |first: Round, last: Option<Round>| first <= round && last.is_none_or(|last| last > round);
        sheet.offices = self.filter_offices(self.store.of_person(id)?)?;
        sheet.offices.retain(|office| held(office.first_round, office.last_round));
        sheet.traits = self.filter(self.store.of_person::<Trait>(id)?)?;
        sheet.traits.retain(|known| held(known.first_round, known.last_round));
        sheet.values = self.values(id.into(), round, effects)?;
        Ok(sheet)
    }

    /// `effects` are the subject's, as far as the audience knows them. Old public steps among them are ignored.
    pub(super) fn values(&self, subject: Subject, round: Round, effects: Vec<Effect>) -> Result<Values> {
        let mut values = Values::default();
        for rating in self.filter(self.store.ratings(subject, round)?)? {
            values.ratings.insert(rating.attribute.clone(), rating);
        }
        let since = round - LISTED_ROUNDS;
        values.old_steps = self.store.steps_before(subject, &values.ratings, since)?;
        for effect in effects {
            let summed = effect.last_round.is_none()
                && effect.first_round < since
                && effect.secrecy.circle == Circle::All
                && !effect.secrecy.prepared;
            if effect.first_round == round + 1 && effect.last_round != Some(round) {
                values.coming.push(effect);
            } else if !summed && effect.counts(round, values.ratings.get(&effect.attribute)) {
                values.effects.push(effect);
            }
        }
        Ok(values)
    }
}
