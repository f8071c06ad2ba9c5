//! One subject's names and values through the rounds.

use crate::edition::Edition;
use crate::fudge::Level;
use crate::store::Result;
use crate::world::*;

/// All that has been set on one sheet, oldest first.
#[derive(Clone, Debug, Default)]
pub struct Course {
    pub facts: Vec<Fact>,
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

    /// One attribute's value in each of some rounds.
    pub fn levels(&self, key: &AttrKey, rounds: impl Iterator<Item = Round>) -> Vec<Level> {
        let ratings: Vec<_> = self.ratings.iter().filter(|rating| rating.attribute == *key).collect();
        let effects: Vec<_> = self.effects.iter().filter(|effect| effect.attribute == *key).collect();
        let level = |round| {
            let rating = ratings.iter().rfind(|rating| rating.first_round <= round).copied();
            let steps: i32 = effects.iter().filter(|effect| effect.counts(round, rating)).map(|effect| effect.by).sum();
            Level::clamped(rating.map_or(0, |rating| rating.level.value()) + steps)
        };
        rounds.map(level).collect()
    }

    pub fn society(&self, record: Society, round: Round) -> SocietySheet {
        let mut sheet = SocietySheet { values: self.values(round), ..SocietySheet::new(record) };
        let facts = self.facts.iter().take_while(|fact| fact.first_round <= round);
        facts.for_each(|fact| sheet.learn(fact.detail.clone()));
        sheet
    }
}

impl Edition<'_> {
    pub fn course(&self, subject: Subject) -> Result<Course> {
        let ratings = self.filter(self.store.about(subject)?)?;
        Ok(Course { facts: self.facts(subject)?, ratings, effects: self.effects(subject)? })
    }

    /// The names, ruling agencies, homes and so on of one subject, oldest first.
    pub fn facts(&self, subject: Subject) -> Result<Vec<Fact>> {
        self.filter(self.store.about(subject)?)
    }

    /// The name by which the audience knows somebody in a round, living or dead.
    pub fn name_in(&self, subject: Subject, round: Round) -> Result<Option<String>> {
        let first = match subject {
            Subject::Society(id) => self.fact(id)?.map(|society| society.name),
            Subject::Person(id) => self.fact(id)?.map(|person| person.name),
        };
        let later = self.facts(subject)?.into_iter().rev().find_map(|fact| match fact.detail {
            Detail::Name(name) if fact.first_round <= round => Some(name),
            _ => None,
        });
        Ok(later.or(first))
    }

    /// Every name that anybody has borne, each subject's first name first.
    pub fn bearers(&self) -> Result<Vec<Bearer>> {
        let societies = self.societies()?.into_iter().map(|it| (it.id.into(), it.name, it.first_round));
        let persons = self.persons()?.into_iter().map(|it| (it.id.into(), it.name, it.first_round));
        let later = self.filter(self.store.renamings()?)?.into_iter().filter_map(|fact| match fact.detail {
            Detail::Name(name) => Some((fact.subject, name, fact.first_round)),
            _ => None,
        });
        Ok(societies
            .chain(persons)
            .chain(later)
            .map(|(subject, name, since)| Bearer { subject, name, since })
            .collect())
    }
}
