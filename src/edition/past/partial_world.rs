//! Small parts of the past, for lists and timelines that cannot afford a whole world for every round.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use foldhash::HashSet;

use crate::edition::Edition;
use crate::store::Result;
use crate::world::{
    Bearer, Change, DatedDetail, Detail, Event, Person, Round, Side, SocietyId, SocietySheet, Subject, Treaty, World,
    text,
};

impl Edition<'_> {
    /// A world of an event's round that holds only those whom it names, as they were called then, and the names of
    /// the provinces if it names a place.
    pub fn world_around(&self, event: &Event) -> Result<World> {
        let round = event.round;
        let mut treaties = self.store.caused::<Treaty>(event.id)?;
        treaties.extend(self.store.ended::<Treaty>(event.id)?);
        for change in event.changes() {
            if let Change::Stance { war, .. } = change {
                treaties.extend(self.store.wars_begun(*war)?);
            }
        }
        let mut world = World { phase: event.phase, ..self.empty_world(round)? };
        if event.place.is_some() || event.changes().any(|change| !change.provinces().is_empty()) {
            world.land = self.named_land(round)?;
        }
        // It is told to all who know the event, so without those who joined in secret from them.
        let shared = world.who_knows(event);
        world.treaties =
            self.filter(treaties)?.iter().map(|it| world.war_known_with(it, &shared).in_round(round)).collect();
        let joined = world.treaties.iter().filter(|war| !war.stances.is_empty());
        let parties: Vec<_> = joined.flat_map(|war| Side::BOTH.map(|side| war.ever_on(side))).flatten().collect();
        let named = event.subjects().chain(event.changes().flat_map(Change::subjects));
        for subject in named.chain(parties.into_iter().map(Subject::from)) {
            match subject {
                _ if world.values(subject).is_some() => {}
                Subject::Person(id) => world.persons.extend(self.person(id, round)?),
                Subject::Society(id) => {
                    let Some(record) = self.fact(id)? else { continue };
                    let mut sheet = SocietySheet::new(record);
                    let names = self.facts_of(subject, "name")?.into_iter().filter(|fact| fact.first_round <= round);
                    names.for_each(|fact| sheet.learn(fact));
                    world.societies.push(sheet);
                }
            }
        }
        Ok(world)
    }

    /// A world of a round with only one society, and those that have ever borne a name: enough to found, rename or split.
    pub fn world_of_namesakes(&self, society: SocietyId, name: &str, round: Round) -> Result<World> {
        let mut bearers = self.store.society_names()?;
        bearers.extend(self.store.renamings()?.into_iter().filter_map(|fact| match fact.detail {
            Detail::Name(name) => Some((fact.subject.society()?, name)),
            _ => None,
        }));
        let bearers = bearers.into_iter().filter(|(_, borne)| text::same_name(borne, name)).map(|(id, _)| id);
        let mut world = World { followings: self.filter(self.store.followings(round)?)?, ..self.empty_world(round)? };
        let effects = self.listed_effects(round)?;
        for id in bearers.chain([society]).collect::<BTreeSet<_>>() {
            let Some(record) = self.fact(id)?.filter(|record| record.first_round <= round) else { continue };
            let mut sheet = SocietySheet::new(record);
            let facts = self.filter(self.store.about::<DatedDetail>(id.into())?)?;
            facts.into_iter().filter(|fact| fact.first_round <= round).for_each(|fact| sheet.learn(fact));
            let own = effects.iter().filter(|effect| effect.subject == id.into()).cloned().collect();
            sheet.values = self.values(id.into(), round, own)?;
            world.societies.push(sheet);
        }
        Ok(world)
    }

    pub(super) fn facts_of(&self, subject: Subject, key: &str) -> Result<Vec<DatedDetail>> {
        self.filter(self.store.facts_of(subject, key)?)
    }

    /// A society's falls and revivals, oldest first.
    pub fn fates(&self, society: SocietyId) -> Result<Vec<DatedDetail>> {
        self.facts_of(society.into(), "fallen")
    }

    /// The treaties and wars that were in force in any of some rounds.
    pub fn treaties_during(&self, rounds: RangeInclusive<Round>) -> Result<Vec<Treaty>> {
        self.filter(self.store.during(rounds)?)
    }

    /// Everybody whose first home was a society, the dead too.
    pub fn natives(&self, society: SocietyId) -> Result<Vec<Person>> {
        self.filter(self.store.natives(society)?)
    }

    /// Those of [`Self::bearers`] whose names are somewhere in a text.
    pub fn bearers_in(&self, text: &str) -> Result<Vec<Bearer>> {
        let gap = |letter: char| !letter.is_ascii_alphanumeric();
        let words: HashSet<&str> = text.split(gap).collect();
        // There can be tens of thousands of names, and nearly all fail the quick test.
        let there =
            |name: &str| name.split(gap).all(|word| word.is_empty() || words.contains(word)) && text.contains(name);
        let mut found = Vec::new();
        for (id, _) in self.store.society_names()?.into_iter().filter(|(_, name)| there(name)) {
            found.extend(self.fact(id)?.map(|it| Bearer { subject: id.into(), name: it.name, since: it.first_round }));
        }
        for id in self.store.persons_whose_name(there)? {
            found.extend(self.fact(id)?.map(|it| Bearer { subject: id.into(), name: it.name, since: it.first_round }));
        }
        found.extend(self.later_bearers()?.into_iter().filter(|bearer| there(&bearer.name)));
        Ok(found)
    }
}
