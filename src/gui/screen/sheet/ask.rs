//! Every form that the sheets can open, and the options that several of them offer.

use std::ops::RangeInclusive;

use super::form::Form;
use super::{FaithAsk, LandAsk, effects, forces, lives, telling, treaties, turns};
use crate::campaign::Result;
use crate::edition::{Edition, marks::marked_name};
use crate::world::{
    Asset, AttrKey, Duration, Effect, EventId, FieldOwner, Formation, Office, OwnField, PersonId, PersonSheet, Refusal,
    Round, Side, SocietyId, Subject, Trait, Treaty, TreatyKind, World,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Ask {
    Found,
    Society(SocietyId),
    Split(SocietyId),
    Merge(SocietyId),
    Fate(SocietyId),
    Flag(SocietyId),
    Rename(Subject),
    Remove(Subject),
    NewPerson(Option<SocietyId>, Option<PersonId>),
    Person(PersonId),
    Death(PersonId),
    Succession(PersonId),
    Appoint(PersonId),
    Office(Office),
    Kin(PersonId),
    NewTrait(PersonId),
    Trait(Trait),
    NewEffect(Subject, AttrKey),
    Effect(Effect),
    NewTreaty(TreatyKind, Option<SocietyId>, Option<SocietyId>),
    Treaty(Treaty),
    EndTreaty(Treaty),
    JoinWar(Treaty, Side),
    LeaveWar(Treaty, SocietyId),
    /// A new one, or one that the society has.
    Asset(SocietyId, Option<Asset>),
    NewArmy(SocietyId),
    MainArmy(SocietyId),
    Army(Formation),
    Note(Option<Subject>),
    Passage(EventId),
    Thread(Subject),
    /// All the ages as they stand, and the first round of the one to change.
    Age(Vec<(Round, String)>, Round),
    Land(LandAsk),
    Faith(FaithAsk),
    /// A new field of the GM's own, or one that is there.
    Field(FieldOwner, Option<OwnField>),
}

impl Ask {
    pub(super) fn form(&self, edition: &Edition, world: &World) -> Result<Form> {
        let society = |id| world.society(id).ok_or_else(gone);
        let person = |id| -> Result<PersonSheet> { Ok(edition.person(id, world.round)?.ok_or_else(gone)?) };
        let name = |subject| -> Result<String> { Ok(edition.name_in(subject, world.round)?.ok_or_else(gone)?) };
        Ok(match self.clone() {
            Self::Land(ask) => ask.form(edition, world)?,
            Self::Faith(ask) => ask.form(world)?,
            Self::Field(owner, old) => super::own_fields::form(edition, world, owner, old)?,
            Self::Found => turns::found(world),
            Self::Society(id) => turns::details(world, society(id)?),
            Self::Split(id) => turns::split(world, society(id)?),
            Self::Merge(id) => turns::merge(world, society(id)?),
            Self::Fate(id) => turns::fate(world, society(id)?),
            Self::Flag(id) => turns::flag(world, society(id)?),
            Self::Rename(subject) => turns::rename(world, subject, &name(subject)?),
            Self::Remove(subject) => turns::remove(subject, &name(subject)?),
            Self::NewPerson(home, parent) => lives::add(world, home, parent),
            Self::Person(id) => lives::details(world, &person(id)?),
            Self::Death(id) => lives::passing(edition, world, &person(id)?, true)?,
            Self::Succession(id) => lives::passing(edition, world, &person(id)?, false)?,
            Self::Appoint(id) => lives::appoint(world, &person(id)?),
            Self::Office(office) => lives::office(world, &office),
            Self::Kin(id) => lives::kin(edition, world, &person(id)?)?,
            Self::NewTrait(id) => lives::gift(world, id, None),
            Self::Trait(held) => lives::gift(world, held.person, Some(held)),
            Self::NewEffect(subject, key) => effects::add(world, subject, key),
            Self::Effect(old) => effects::edit(world, old),
            Self::NewTreaty(kind, one, other) => treaties::begin(world, kind, one, other),
            Self::Treaty(old) => treaties::edit(world, old),
            Self::EndTreaty(old) => treaties::end(world, old),
            Self::JoinWar(war, side) => forces::join(world, &war, side),
            Self::LeaveWar(war, id) => forces::leave(world, &war, id),
            Self::Asset(id, old) => forces::asset(world, id, old),
            Self::NewArmy(id) => forces::new_army(world, id),
            Self::MainArmy(id) => forces::main_army(world, society(id)?),
            Self::Army(old) => forces::army(world, old),
            Self::Note(about) => telling::note(world, about),
            Self::Passage(id) => {
                telling::passage(world, edition.event(id)?.ok_or_else(gone)?, edition.cover_story(id)?)
            }
            Self::Age(ages, first) => telling::age(world, ages, first),
            Self::Thread(about) => telling::thread(world, about),
        })
    }
}

pub(super) fn gone() -> Refusal {
    Refusal::because("That is no longer in the campaign.")
}

pub(super) fn societies(world: &World, but: Option<SocietyId>) -> Vec<(SocietyId, String)> {
    world.living().filter(|it| Some(it.id) != but).map(|it| (it.id, marked_name(it.id, world))).collect()
}

/// The same options after one for none.
pub(super) fn or_none<T>(none: &str, options: Vec<(T, String)>) -> Vec<(Option<T>, String)> {
    [(None, none.into())].into_iter().chain(options.into_iter().map(|(it, name)| (Some(it), name))).collect()
}

/// The rounds with which something may end, after an option for no end.
pub(super) fn last_rounds(numbers: RangeInclusive<i32>) -> Vec<(Option<Round>, String)> {
    let rounds = numbers.map(Round).map(|round| (round, format!("To the close of round {round}")));
    or_none("Until it is ended", rounds.collect())
}

pub(super) fn duration_of(first: Round, last: Option<Round>) -> Duration {
    last.map_or(Duration::Permanent, |last| Duration::Rounds((last.0 + 1 - first.0).unsigned_abs()))
}
