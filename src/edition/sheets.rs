//! The sheets of societies and persons, filled in from the facts that the audience knows.

use super::Edition;
use crate::store::Result;
use crate::world::{
    DatedDetail, Effect, KnownTo, Person, PersonId, PersonSheet, Round, Society, Subject, Trait, Values,
};

/// Permanent steps older than this many rounds are summed rather than listed.
const LISTED_ROUNDS: i32 = 30;

impl Edition<'_> {
    pub fn societies(&self) -> Result<Vec<Society>> {
        self.filter(self.store.all()?)
    }

    /// Everybody, the dead too.
    pub fn persons(&self) -> Result<Vec<Person>> {
        self.filter(self.store.all()?)
    }

    /// Anybody's sheet in any round, also long after their death.
    pub fn person(&self, id: PersonId, round: Round) -> Result<Option<PersonSheet>> {
        let Some(person) = self.fact(id)? else { return Ok(None) };
        let effects = self.effects(id.into())?;
        self.person_sheet(person, round, effects).map(Some)
    }

    /// Every effect that there has been on a subject, oldest first.
    pub fn effects(&self, subject: Subject) -> Result<Vec<Effect>> {
        self.filter(self.store.about(subject)?)
    }

    /// Those that anybody's sheet lists in a round, oldest first.
    pub(super) fn listed_effects(&self, round: Round) -> Result<Vec<Effect>> {
        self.filter(self.store.effects(round, round - LISTED_ROUNDS)?)
    }

    pub(super) fn person_sheet(&self, person: Person, round: Round, effects: Vec<Effect>) -> Result<PersonSheet> {
        let id = person.id;
        let mut sheet = PersonSheet::new(person, round);
        let facts = self.filter(self.store.about::<DatedDetail>(id.into())?)?;
        facts.into_iter().filter(|fact| fact.first_round <= round).for_each(|fact| sheet.learn(fact));
        let held = |first: Round, last: Option<Round>| first <= round && last.is_none_or(|last| last > round);
        sheet.offices = self.filter(self.store.of_person(id)?)?;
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
                && effect.secrecy.known_to == KnownTo::All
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
