//! Holds a campaign that is not damaged to the laws of its records, and to those that span several of them.

use std::collections::{HashMap, HashSet};
use std::fmt::Display;

use super::soundness::each_other_record;
use super::{Record, Result, Store};
use crate::world::land::Province;
use crate::world::law::{Gravity, Reference, Scrutiny};
use crate::world::{Event, Fact, Faith, Id, Landmark, Map, Person, Player, Society, Subject, each_kind, text};

/// Of each gravity. More would tell nobody anything.
const MOST: usize = 20;
/// How many records are in memory at a time.
const BATCH: usize = 500;
/// The keys of the search index have room for no larger one.
const LAST_ID: i64 = u32::MAX as i64;

/// What is wrong with a campaign, a clause each.
#[derive(Debug, Default)]
pub struct Audit {
    /// No command would have left it so.
    pub faults: Vec<String>,
    /// See [`Gravity::Doubt`].
    pub doubts: Vec<String>,
}

impl Audit {
    fn note(&mut self, gravity: Gravity, breach: impl Display) {
        let found = if gravity == Gravity::Fault { &mut self.faults } else { &mut self.doubts };
        if found.len() < MOST {
            found.push(breach.to_string());
        }
    }

    /// Notes each name that an earlier one of a list has too. `bearers` is "players" and so on.
    pub fn namesakes<'a>(&mut self, bearers: &str, names: impl Iterator<Item = &'a String>) {
        let mut seen = HashSet::new();
        for name in names.filter(|name| !seen.insert(text::name_key(name))) {
            self.note(Gravity::Doubt, format_args!("two {bearers} are called {}", text::quoted(name)));
        }
    }
}

impl Store {
    pub fn audit(&self) -> Result<Audit> {
        let _reading = self.read()?;
        let mut audit = Audit::default();
        let there = self.all_that_is_referred_to()?;
        each_other_record!(T => { self.scrutinise::<T>(&mut audit, &there, |_, _| {})? });
        each_kind!(T => { self.scrutinise::<T>(&mut audit, &there, |fact, scrutiny| scrutiny.secrecy(fact.secrecy()))? });
        self.circles(&mut audit)?;
        self.land_without_ground(&mut audit)?;
        self.scene_events(None)?.into_iter().try_for_each(|event| self.scene(event).map(drop))?;
        Ok(audit)
    }

    fn all_that_is_referred_to(&self) -> Result<HashSet<Reference>> {
        let societies = self.ids::<Society>()?.map(Subject::from);
        let subjects = societies.chain(self.ids::<Person>()?.map(Subject::from)).map(Reference::Subject);
        Ok(subjects
            .chain(self.ids::<Player>()?.map(Reference::Player))
            .chain(self.ids::<Event>()?.map(Reference::Event))
            .chain(self.ids::<Province>()?.map(Reference::Province))
            .chain(self.ids::<Faith>()?.map(Reference::Faith))
            .collect())
    }

    fn ids<T: Record>(&self) -> Result<std::vec::IntoIter<Id<T>>> {
        Ok(self.rows(&format!("SELECT id FROM {} ORDER BY id", T::TABLE), [], |cells| cells.take())?.into_iter())
    }

    fn scrutinise<T: Record>(
        &self,
        audit: &mut Audit,
        there: &HashSet<Reference>,
        more_laws: fn(&T, &mut Scrutiny),
    ) -> Result<()> {
        for first in self.ids::<T>()?.step_by(BATCH) {
            for record in self.select::<T>(&format!("WHERE id >= ? ORDER BY id LIMIT {BATCH}"), [first.number()])? {
                let mut scrutiny = Scrutiny::of(&record);
                let id = record.id();
                more_laws(&record, &mut scrutiny);
                scrutiny.number("id", id.number(), 1..=LAST_ID);
                for (gravity, breach) in scrutiny.breaches {
                    audit.note(gravity, format_args!("{} {id}: {breach}", T::TABLE));
                }
                for (gravity, lost) in scrutiny.references.into_iter().filter(|(_, it)| !there.contains(it)) {
                    audit.note(gravity, format_args!("{} {id} refers to a missing {}", T::TABLE, table_of(lost)));
                }
            }
        }
        Ok(())
    }

    fn circles(&self, audit: &mut Audit) -> Result<()> {
        for (breach, links) in [
            ("the family runs in a circle, at person", "SELECT person, relative FROM kin WHERE kind = 'parent'"),
            ("schisms run in a circle, at faith", "SELECT id, parent FROM faith WHERE parent IS NOT NULL"),
            ("cover stories run in a circle, at event", "SELECT id, covers FROM event WHERE covers IS NOT NULL"),
            (
                "duels or scenes are part of each other, at event",
                "SELECT event, linked FROM duel WHERE linked IS NOT NULL
                 UNION ALL SELECT event, action FROM scene WHERE action IS NOT NULL",
            ),
        ] {
            if let Some(id) = on_a_circle(&self.rows(links, [], |cells| Ok((cells.take()?, cells.take()?)))?) {
                audit.note(Gravity::Fault, format_args!("{breach} {id}"));
            }
        }
        Ok(())
    }

    fn land_without_ground(&self, audit: &mut Audit) -> Result<()> {
        let provinces = self.ids::<Province>()?.len();
        let landmarks = self.all::<Landmark>()?;
        if provinces > Province::MOST {
            audit.note(Gravity::Fault, format_args!("it is past the limit of {} provinces", Province::MOST));
        }
        let Some(map) = self.all::<Map>()?.pop() else {
            if provinces + landmarks.len() > 0 {
                audit.note(Gravity::Fault, "it has provinces or towns, and no map");
            }
            return Ok(());
        };
        let ground = self.ground(&map)?;
        for lost in landmarks.iter().filter(|landmark| !ground.terrain.mesh.contains(landmark.at)) {
            audit.note(Gravity::Doubt, format_args!("landmark {} lies beyond the edge of the map", lost.id));
        }
        Ok(())
    }
}

fn table_of(reference: Reference) -> &'static str {
    match reference {
        Reference::Subject(Subject::Society(_)) => Society::TABLE,
        Reference::Subject(Subject::Person(_)) => Person::TABLE,
        Reference::Player(_) => Player::TABLE,
        Reference::Event(_) => Event::TABLE,
        Reference::Province(_) => Province::TABLE,
        Reference::Faith(_) => Faith::TABLE,
    }
}

/// An id from which the links lead back to itself, if there is any.
fn on_a_circle(links: &[(i64, i64)]) -> Option<i64> {
    let mut unfollowed: HashMap<i64, Vec<i64>> = HashMap::new();
    links.iter().for_each(|(from, to)| unfollowed.entry(*from).or_default().push(*to));
    for (start, _) in links {
        let mut path = vec![*start];
        let mut on_path = HashSet::from([*start]);
        while let Some(last) = path.last().copied() {
            match unfollowed.get_mut(&last).and_then(Vec::pop) {
                Some(next) if !on_path.insert(next) => return Some(next),
                Some(next) => path.push(next),
                None => {
                    on_path.remove(&last);
                    path.pop();
                }
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::super::whole::tables;
    use super::*;

    #[test]
    fn two_ways_to_one_ancestor_are_no_circle() {
        let diamond = [(1, 2), (1, 3), (2, 4), (3, 4), (4, 5)];
        assert_eq!(on_a_circle(&diamond), None);
        assert_eq!(on_a_circle(&[&diamond[..], &[(5, 3)]].concat()), Some(3));
        assert_eq!(on_a_circle(&[(7, 7)]), Some(7));
    }

    #[test]
    fn every_table_is_audited() {
        let mut audited = vec!["blob"];
        each_other_record!(T => { audited.push(T::TABLE) });
        each_kind!(T => { audited.push(T::TABLE) });
        let mut left_out = tables(&Store::blank().unwrap().db).unwrap();
        left_out.retain(|table| !audited.contains(&table.as_str()));
        assert_eq!(left_out, [""; 0], "list their records in `each_other_record!`");
    }
}
