//! Changing the past: later values follow by themselves, and the rolls that used the old ones are listed, not rerolled.

use crate::campaign::{Result, Tx};
use crate::edition::past::Course;
use crate::fudge::signed;
use crate::rules;
use crate::world::{AttrKey, Audience, Event, EventId, Input, Round, Subject, headline, ruleset, text};

/// A roll that used a value which has been changed since.
#[derive(Clone, Debug, PartialEq)]
pub struct Outdated {
    pub event: EventId,
    pub round: Round,
    /// Such as "Varn, Hearth tax".
    pub roll: String,
    pub used: Input,
    /// Such as "Authority of Varn".
    pub value: String,
    pub now: i32,
}

impl std::fmt::Display for Outdated {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (was, now) = (signed(self.used.value), signed(self.now));
        write!(f, "Round {}, {}: used {} at {was}, which is now {now}", self.round, self.roll, self.value)
    }
}

impl Tx<'_> {
    /// Does something to a sheet from a round on, and puts the rolls that it outdates on the receipt.
    pub fn retcon(&mut self, subject: Subject, since: Round, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let rolls = self.store.rolls_using(subject, since)?;
        if rolls.is_empty() {
            return work(self);
        }
        let course = |tx: &Self| -> Result<Course> { Ok(tx.campaign.edition(Audience::Gm)?.course(subject)?) };
        let before = course(self)?;
        work(self)?;
        let after = course(self)?;
        let listed = self.receipt.outdated.len();
        for event in &rolls {
            let inputs = event.verdict.iter().flat_map(|verdict| &verdict.sum).flat_map(|sum| &sum.inputs);
            for used in inputs.filter(|input| input.subject == subject) {
                let now = self.value_in(&after, used, event.round)?;
                if now != used.value && now != self.value_in(&before, used, event.round)? {
                    let outdated = self.outdated(event, used.clone(), now)?;
                    self.receipt.outdated.push(outdated);
                }
            }
        }
        let mut events: Vec<_> = self.receipt.outdated[listed..].iter().map(|roll| roll.event).collect();
        events.dedup();
        match &self.receipt.outdated[listed..] {
            [] => {}
            [only] => self.warn(format!("{only}. The roll stands.")),
            _ => self.warn(format!("{} used the old value. Nothing is rerolled.", text::count(events.len(), "roll"))),
        }
        Ok(())
    }

    fn value_in(&self, course: &Course, input: &Input, round: Round) -> Result<i32> {
        let Some(society) = input.subject.society().filter(|_| ruleset::is_military(&input.attribute)) else {
            return Ok(course.values(round).level(&input.attribute).value());
        };
        let army = rules::forces(&*self.store.rules(round)?, &course.society(self.store.get(society)?, round));
        Ok(if input.attribute == AttrKey::FORCE { army.force.value() } else { army.size.value() })
    }

    fn outdated(&self, event: &Event, used: Input, now: i32) -> Result<Outdated> {
        let rules = self.store.rules(event.round)?;
        let round = event.round;
        let roll =
            format!("{}, {}", self.name_of(event.actor().unwrap_or(used.subject), round)?, headline(&rules, event));
        let value = format!("{} of {}", rules.name_of(&used.attribute), self.name_of(used.subject, round)?);
        Ok(Outdated { event: event.id, round, roll, used, value, now })
    }
}
