//! One subject's names and values through the rounds.

use std::ops::RangeInclusive;

use crate::edition::Edition;
use crate::fudge::Level;
use crate::store::Result;
use crate::world::{
    AttrKey, Bearer, DatedDetail, Detail, Effect, Rating, Round, Society, SocietySheet, Subject, Values, levels,
};

/// All that has been set on one sheet, oldest first.
#[derive(Clone, Debug, Default)]
pub struct Course {
    pub facts: Vec<DatedDetail>,
    pub ratings: Vec<Rating>,
    pub effects: Vec<Effect>,
}

impl Course {
    /// Unlike a [`World`]'s, these list every effect that counts, however old.
    pub fn values(&self, round: Round) -> Values {
        let mut values = Values::default();
        for rating in self.ratings.iter().take_while(|rating| rating.first_round <= round) {
            values.ratings.insert(rating.attribute.clone(), rating.clone());
        }
        for effect in self.effects.iter().take_while(|effect| effect.first_round <= round + 1) {
            if effect.first_round > round && effect.last_round != Some(round) {
                values.coming.push(effect.clone());
            } else if effect.counts(round, values.ratings.get(&effect.attribute)) {
                values.effects.push(effect.clone());
            }
        }
        values
    }

    /// Lists every effect on one attribute, in place of the sum that a [`World`] keeps of the old ones.
    pub fn unfold(&self, values: &mut Values, key: &AttrKey, round: Round) {
        values.old_steps.remove(key);
        values.effects.retain(|effect| effect.attribute != *key);
        values.effects.extend(self.values(round).effects.into_iter().filter(|effect| effect.attribute == *key));
    }

    /// One attribute's value in each of some rounds.
    pub fn levels(&self, key: &AttrKey, rounds: RangeInclusive<Round>) -> Vec<Level> {
        let ratings: Vec<_> = self.ratings.iter().filter(|rating| rating.attribute == *key).collect();
        let effects: Vec<_> = self.effects.iter().filter(|effect| effect.attribute == *key).collect();
        levels(&ratings, &effects, rounds)
    }

    pub fn society(&self, record: Society, round: Round) -> SocietySheet {
        let mut sheet = SocietySheet { values: self.values(round), ..SocietySheet::new(record) };
        let facts = self.facts.iter().take_while(|fact| fact.first_round <= round);
        facts.for_each(|fact| sheet.learn(fact.clone()));
        sheet
    }
}

impl Edition<'_> {
    pub fn course(&self, subject: Subject) -> Result<Course> {
        let facts = self.filter(self.store.about(subject)?)?;
        let ratings = self.filter(self.store.about(subject)?)?;
        Ok(Course { facts, ratings, effects: self.effects(subject)? })
    }

    /// The course of a few attributes, for a chart, and of one more with the causes of its effects.
    pub fn course_of(&self, subject: Subject, charted: &[AttrKey], explained: Option<&AttrKey>) -> Result<Course> {
        let explained_effects = explained.map(|key| self.store.effects_on(subject, key, Round::FIRST..=Round::LAST));
        let mut effects = explained_effects.transpose()?.unwrap_or_default();
        for key in charted.iter().filter(|key| Some(*key) != explained) {
            effects.extend(self.store.bare_effects_on(subject, key)?);
        }
        effects.sort_by_key(|effect| effect.first_round);
        let ratings = self.filter(self.store.about(subject)?)?;
        Ok(Course { facts: Vec::new(), ratings, effects: self.filter(effects)? })
    }

    /// The name by which the audience knows somebody in a round, living or dead.
    pub fn name_in(&self, subject: Subject, round: Round) -> Result<Option<String>> {
        let first = match subject {
            Subject::Society(id) => self.fact(id)?.map(|society| society.name),
            Subject::Person(id) => self.fact(id)?.map(|person| person.name),
        };
        let later = self.facts_of(subject, "name")?.into_iter().rev().find_map(|fact| match fact.detail {
            Detail::Name(name) if fact.first_round <= round => Some(name),
            _ => None,
        });
        Ok(later.or(first))
    }

    /// Every name that anybody has borne, each subject's first name first.
    pub fn bearers(&self) -> Result<Vec<Bearer>> {
        let societies = self.societies()?.into_iter().map(|it| (it.id.into(), it.name, it.first_round));
        let persons = self.persons()?.into_iter().map(|it| (it.id.into(), it.name, it.first_round));
        let first = societies.chain(persons).map(|(subject, name, since)| Bearer { subject, name, since });
        Ok(first.chain(self.later_bearers()?).collect())
    }

    pub(super) fn later_bearers(&self) -> Result<Vec<Bearer>> {
        let bearer = |fact: DatedDetail| match fact.detail {
            Detail::Name(name) => Some(Bearer { subject: fact.subject, name, since: fact.first_round }),
            _ => None,
        };
        Ok(self.filter(self.store.renamings()?)?.into_iter().filter_map(bearer).collect())
    }
}
