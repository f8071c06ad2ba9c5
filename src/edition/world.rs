//! One round's world, gathered for the audience.

use std::cmp::Ordering;
use std::collections::HashMap;

use super::Edition;
use crate::store::Result;
use crate::world::{
    Effect, EventKind, Pair, Person, Phase, Player, Relation, Round, Secrecy, Sheets, SocietySheet, Subject, Thread,
    Treaty, TreatyKind, World, in_workable_order, text,
};

impl Edition<'_> {
    /// A past round is shown with what the audience knows today.
    pub fn world(&self, round: Round) -> Result<World> {
        let mut effects: HashMap<Subject, Vec<Effect>> = HashMap::new();
        for effect in self.listed_effects(round)? {
            effects.entry(effect.subject).or_default().push(effect);
        }
        let mut effects_on = |subject: Subject| effects.remove(&subject).unwrap_or_default();

        let founded = self.societies_armed(round)?.into_iter().filter(|society| society.first_round <= round);
        let mut societies: Vec<_> = founded.map(SocietySheet::new).collect();
        // They are still in the order of their ids.
        for fact in self.filter(self.store.society_facts(round)?)? {
            if let Ok(at) = societies.binary_search_by_key(&fact.subject, |sheet| sheet.id.into()) {
                societies[at].learn(fact);
            }
        }
        for sheet in &mut societies {
            sheet.values = self.values(sheet.id.into(), round, effects_on(sheet.id.into()))?;
        }
        societies.sort_by_cached_key(|sheet| (text::sort_key(&sheet.name), sheet.name.clone()));

        let treaties = self.lasting_treaties(round)?;
        let mut persons = Vec::new();
        for person in self.living_persons(round)? {
            let effects = effects_on(person.id.into());
            persons.push(self.person_sheet(person, round, effects)?);
        }
        persons.sort_by_cached_key(|sheet| (text::sort_key(&sheet.name), sheet.name.clone(), sheet.id));

        let mut threads = self.filter(self.store.lasting::<Thread>(round)?)?;
        threads.retain(|thread| thread.is_open(round));
        threads.sort_by_key(|thread| (thread.first_round, thread.id));
        let relations = self.latest_relations(round)?.into_iter().map(|it| (it.pair, it)).collect();
        let mut world = World {
            assets: self.filter(self.store.assets(round)?)?,
            formations: self.filter(self.store.formations(round)?)?,
            followings: self.filter(self.store.followings(round)?)?,
            land: self.land(round)?,
            societies: societies.into(),
            persons: persons.into(),
            relations,
            treaties,
            threads,
            ..self.empty_world(round)?
        };
        self.read_events(&mut world).map(|()| world)
    }

    /// A round's calendar, rules, players and flags, with nobody in it.
    pub fn empty_world(&self, round: Round) -> Result<World> {
        Ok(World {
            audience: self.audience,
            round,
            today: self.today(),
            phase: match round.cmp(&self.today()) {
                Ordering::Less => Phase::Resolution,
                Ordering::Equal => self.header.phase,
                Ordering::Greater => Phase::Events,
            },
            title: self.header.title.clone(),
            calendar: self.header.calendar.clone(),
            rules: self.store.rules(round)?,
            players: self.players()?,
            societies: Sheets::default(),
            persons: Sheets::default(),
            relations: Default::default(),
            treaties: Vec::new(),
            assets: Vec::new(),
            formations: Vec::new(),
            faiths: self.faiths()?,
            followings: Vec::new(),
            land: None,
            flags: self.filter(self.store.flags(round)?)?,
            threads: Vec::new(),
            events: Vec::new(),
            projects: Vec::new(),
            earlier_junctures: Vec::new(),
            secret_subjects: self.known_secret_subjects()?,
        })
    }

    /// Brings a world's events up to date.
    pub fn read_events(&self, world: &mut World) -> Result<()> {
        let respite = world.round - world.rules.respite() as i32..=world.round - 1;
        world.events = in_workable_order(self.events(world.round..=world.round)?);
        world.earlier_junctures = self.filter_events(self.store.events_of_kind(EventKind::Juncture, respite)?)?;
        world.projects = self.projects(world)?;
        Ok(())
    }

    /// By name.
    pub fn players(&self) -> Result<Vec<Player>> {
        let mut players = self.disclose(self.store.all::<Player>()?)?;
        players.sort_by_cached_key(|player| text::sort_key(&player.name));
        Ok(players)
    }

    /// Of several rows for one pair, the last counts.
    fn latest_relations(&self, round: Round) -> Result<Vec<Relation>> {
        let (mut rows, unknown): (Vec<_>, Vec<_>) =
            self.store.relations(round)?.into_iter().partition(|it| self.knows(it));
        for latest in unknown {
            rows.extend(self.store.relations_since_public(latest.pair, round, round)?);
        }
        self.filter(rows)
    }

    fn living_persons(&self, round: Round) -> Result<Vec<Person>> {
        let mut persons = self.store.lasting::<Person>(round)?;
        persons.extend(self.secretly_ended::<Person>(round)?.into_iter().filter(|it| it.first_round <= round));
        let mut persons = self.filter(persons)?;
        persons.retain(|person| person.last_round.is_none_or(|last| last >= round));
        Ok(persons)
    }

    fn lasting_treaties(&self, round: Round) -> Result<Vec<Treaty>> {
        let mut treaties = self.store.lasting::<Treaty>(round)?;
        treaties.extend(self.secretly_ended::<Treaty>(round)?.into_iter().filter(|it| it.first_round <= round));
        treaties.sort_by_key(|treaty| (treaty.first_round, treaty.id));
        let mut treaties = self.filter(treaties)?;
        treaties.retain(|treaty| treaty.last_round.is_none_or(|last| last >= round));
        Ok(treaties.into_iter().map(|treaty| treaty.in_round(round)).collect())
    }

    /// The treaties between two societies that had ended by a round in secret, with who knows that.
    pub fn secret_ends(&self, round: Round) -> Result<Vec<(Pair, TreatyKind, Secrecy)>> {
        let mut found = Vec::new();
        for (id, ended_by) in self.store.endings_before::<Treaty>(round + 1, false)? {
            let Some(treaty) = self.fact(id)?.filter(|it| it.ended_by.is_some()) else { continue };
            let known = &treaty.secrecy;
            let ended = self.who_knows_end(ended_by)?;
            if let Some(other) = treaty.other.filter(|_| !ended.covers(known, self.today())) {
                found.push((Pair::new(treaty.society, other), treaty.kind, ended));
            }
        }
        Ok(found)
    }

    /// What ended before a round, by an event that the audience does not know of.
    fn secretly_ended<T: crate::store::Record>(&self, round: Round) -> Result<Vec<T>> {
        let mut found = Vec::new();
        if !self.is_gm() {
            let all = self.secret_subjects()?.keys().any(|subject| !self.has_heard_of(*subject));
            for (id, cause) in self.store.endings_before::<T>(round, all)? {
                if !self.knows_end(None, cause)? {
                    found.push(self.store.get(id)?);
                }
            }
        }
        Ok(found)
    }
}
