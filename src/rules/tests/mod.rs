//! Every expected value here is worked out from the rules, on the standard tables.

mod actions;
mod events;
mod land;
mod results;
mod war;

use std::sync::Arc;

use super::*;
use crate::chance::Scripted;
use crate::fudge::{Dice, Level, Outcome};
use crate::world::*;

const VARN: SocietyId = Id::new(1);
const SELE: SocietyId = Id::new(2);
const DORN: SocietyId = Id::new(3);

fn world() -> World {
    World::of(&["Varn", "Sele", "Dorn", "Ombry", "Kharg"])
}

fn level(value: i32) -> Level {
    Level::new(value).unwrap()
}

/// Ways to set a test's world up.
impl World {
    fn sheet(&mut self, id: SocietyId) -> &mut SocietySheet {
        self.societies.iter_mut().find(|sheet| sheet.id == id).unwrap()
    }

    fn house(&mut self) -> &mut Ruleset {
        Arc::make_mut(&mut self.rules)
    }

    fn rate(&mut self, subject: impl Into<Subject>, key: &str, value: i32) {
        let subject = subject.into();
        let values = match subject {
            Subject::Society(id) => &mut self.sheet(id).values,
            Subject::Person(id) => &mut self.persons.iter_mut().find(|sheet| sheet.id == id).unwrap().values,
        };
        let id = Id::NEW;
        let attribute = key.into();
        let first_round = Round::FIRST;
        let secrecy = Secrecy::PUBLIC;
        let rating = Rating { id, subject, attribute, first_round, level: level(value), cause: Cause::NONE, secrecy };
        values.ratings.insert(key.into(), rating);
    }

    fn affect(&mut self, society: SocietyId, key: &str, by: i32, cause: Option<EventId>) {
        let effect = Effect {
            id: Id::NEW,
            subject: society.into(),
            attribute: key.into(),
            by,
            first_round: self.round,
            last_round: Some(self.round),
            label: String::new(),
            under_rating: Id::NEW,
            cause: cause.map_or(Cause::NONE, Cause::of),
            secrecy: Secrecy::PUBLIC,
        };
        self.sheet(society).values.effects.push(effect);
    }

    fn relate(&mut self, a: SocietyId, b: SocietyId, value: i32, phase: Phase) {
        let id = Id::NEW;
        let pair = Pair::new(a, b);
        let first_round = self.round;
        let secrecy = Secrecy::PUBLIC;
        self.relations.insert(
            pair,
            Relation {
                id,
                pair,
                first_round,
                phase,
                level: level(value),
                step: None,
                echo: false,
                cause: Cause::NONE,
                secrecy,
            },
        );
    }

    fn bind(&mut self, kind: TreatyKind, society: SocietyId, other: Option<SocietyId>) {
        self.treaties.push(Treaty::new(kind, society, other, self.round));
    }

    /// Somebody in Varn.
    fn enlist(&mut self, name: &str, kind: PersonKind, ability: Option<&str>) -> PersonId {
        let id = Id::new(self.persons.len() as i64 + 1);
        let mut sheet = PersonSheet::new(Person { id, kind, ..Person::new(name, Some(VARN), self.round) }, self.round);
        sheet.traits.extend(ability.map(|ability| Trait {
            id: Id::NEW,
            person: id,
            kind: TraitKind::Ability,
            name: ability.into(),
            dots: 0,
            first_round: self.round,
            last_round: None,
            cause: Cause::NONE,
            secrecy: Secrecy::PUBLIC,
        }));
        self.persons.push(sheet);
        id
    }

    fn hold(&mut self, event: Event) -> EventId {
        let id = Id::new(self.events.len() as i64 + 1);
        self.events.push(Event { id, ..event });
        id
    }
}

fn act(world: &World, actor: impl Into<Subject>, preset: &str, target: Option<SocietyId>) -> Event {
    action(world, actor.into(), world.rules.preset(preset).unwrap(), target)
}

fn check(event: &mut Event) -> &mut Check {
    event.check.as_mut().unwrap()
}

/// With the lowest number of every range.
fn rolled(world: &World, mut event: Event, dice: i32) -> Event {
    assert!(roll(world, &mut event, Dice::of_sum(dice), &mut Scripted::default()));
    event
}

/// The effects among an event's changes, as "Varn wealth +1, 2 rounds", with a star where one may last.
fn effects(world: &World, event: &Event) -> Vec<String> {
    let tell = |change: &Change| match change {
        Change::Effect { subject, attribute, by, duration, may_last } => {
            Some(format!("{} {attribute} {by:+}, {duration}{}", world.name(*subject), if *may_last { "*" } else { "" }))
        }
        _ => None,
    };
    event.changes().filter_map(tell).collect()
}

fn other_changes(event: &Event) -> Vec<Change> {
    event.changes().filter(|change| !matches!(change, Change::Effect { .. })).cloned().collect()
}
