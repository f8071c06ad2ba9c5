//! The GM's own ratings and effects, in any round, and changes to the effects that events have left.

use super::When;
use crate::campaign::facts::check_effect_size;
use crate::campaign::{Result, Tx, refuse};
use crate::fudge::Level;
use crate::world::{AttrKey, Change, Duration, Effect, Id, Rating, Role, Round, Secrecy, Subject, ruleset, text};

impl Tx<'_> {
    pub fn rate(&mut self, subject: Subject, attribute: AttrKey, level: Level, when: &When) -> Result<()> {
        let origin = self.origin_for(subject, when)?;
        self.check_rated(&attribute, origin.round)?;
        let rules = self.store.rules(origin.round)?;
        let name = self.name_of(subject, origin.round)?;
        let word = level.word(rules.ladder_of(&attribute));
        self.name(format!("rate {} of {name} {word}", rules.name_of(&attribute)));
        let ratings = self.store.about::<Rating>(subject)?;
        if let Some(later) = ratings.iter().find(|it| it.attribute == attribute && it.first_round > origin.round) {
            self.warn(format!("This holds until round {}, where another rating is set.", later.first_round));
        }
        self.retcon(subject, origin.round, |tx| tx.set_rating(subject, attribute, level, &origin))?;
        if subject.person().is_some() {
            self.warn_of_overmighty(subject)?;
        }
        Ok(())
    }

    pub fn check_rated(&self, attribute: &AttrKey, round: Round) -> Result<()> {
        if ruleset::is_military(attribute) {
            return refuse(
                "Force and Size follow from the army, the troops and the orientation.",
                "Change those, or add an effect.",
            );
        }
        self.check_attribute(attribute, round)
    }

    fn check_attribute(&self, attribute: &AttrKey, round: Round) -> Result<()> {
        let rules = self.store.rules(round)?;
        if rules.attribute(attribute).is_none() {
            rules.find_key(attribute.as_str())?;
        }
        Ok(())
    }

    fn warn_of_overmighty(&mut self, subject: Subject) -> Result<()> {
        let world = self.world()?;
        let sheet = subject.person().and_then(|id| world.person(id));
        for reminder in sheet.into_iter().flat_map(|sheet| crate::rules::reminders_of(&world, sheet)) {
            if reminder.concern == crate::rules::Concern::Overmighty {
                self.warn(reminder.text);
            }
        }
        Ok(())
    }

    pub fn impose(&mut self, on: (Subject, AttrKey), by: i32, lasts: Duration, label: &str, when: &When) -> Result<()> {
        let origin = self.origin_for(on.0, when)?;
        self.check_attribute(&on.1, origin.round)?;
        let rules = self.store.rules(origin.round)?;
        self.name(format!("add an effect on {} of {}", rules.name_of(&on.1), self.name_of(on.0, origin.round)?));
        if rules.key_of(Role::Scope) == Some(&on.1) && lasts != Duration::Permanent {
            self.warn(format!("By the rules, {} changes only permanently.", rules.name_of(&on.1)));
        }
        self.retcon(on.0, origin.round, |tx| tx.add_effect(on, by, lasts, label, &origin))
    }

    pub(super) fn edit_effect(&mut self, id: Id<Effect>, by: i32, duration: Duration, label: &str) -> Result<()> {
        check_effect_size(by)?;
        let old = self.store.get(id)?;
        let last_round = duration.last_round(old.first_round);
        let label = text::line(label)?;
        let new = Effect { by, last_round, label, ..old.clone() };
        if let Some(own) = self.change_behind(&old)? {
            self.store.update(&own.edited(Change::effect(old.subject, old.attribute.clone(), by, duration)))?;
        }
        self.name(format!("change {}", self.effect_name(&old)?));
        self.retcon(old.subject, old.first_round, |tx| Ok(tx.store.update(&new)?))?;
        self.receipt.effects.push(new);
        Ok(())
    }

    pub(super) fn end_effect(&mut self, id: Id<Effect>, round: Option<Round>) -> Result<()> {
        let effect = self.store.get(id)?;
        let round = self.decree(round, Secrecy::PUBLIC)?.round;
        let from = round.max(effect.first_round);
        let ratings = self.store.about::<Rating>(effect.subject)?;
        if !effect.counts(from, ratings.iter().rfind(|it| it.attribute == effect.attribute && it.first_round <= from)) {
            return refuse(format!("That effect is over by round {round}."), "Remove it to take it out of the past.");
        }
        self.name(format!("end {}", self.effect_name(&effect)?));
        let ended = Effect { last_round: Some(from - 1), ..effect };
        self.retcon(ended.subject, from, |tx| Ok(tx.store.update(&ended)?))?;
        self.receipt.effects.push(ended);
        Ok(())
    }

    pub(super) fn effect_name(&self, effect: &Effect) -> Result<String> {
        let attribute = self.store.rules(effect.first_round)?.name_of(&effect.attribute);
        Ok(format!("an effect on {attribute} of {}", self.name_of(effect.subject, effect.first_round)?))
    }
}
