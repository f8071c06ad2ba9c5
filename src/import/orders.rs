//! A table of the players' orders for the round in play.

use std::collections::{HashMap, VecDeque};

use super::cell::{clean, items};
use super::grid::{Line, too_large};
use super::names::NameIndex;
use super::reader::EntryReader;
use super::{Cause, Field, Finding, Notes, export};
use crate::fudge::{Ladder, Level};
use crate::world::reading::{self, bare};
use crate::world::ruleset::Preset;
use crate::world::{AttrKey, Event, EventKind, PlayerId, Refusal, SocietyId, Status, Subject, World, text};

const MOST_ORDERS: usize = 1000;
const LARGEST_MODIFIER: i32 = 20;

#[derive(Clone, Debug, PartialEq)]
pub struct OrderRow {
    pub actor: Subject,
    /// A preset's key.
    pub preset: String,
    pub title: String,
    pub passage: String,
    pub using: Vec<AttrKey>,
    pub task: Option<Level>,
    pub target: Option<SocietyId>,
    pub improves: Vec<AttrKey>,
    pub risks: Vec<AttrKey>,
    pub modifier: i32,
    pub slots: Option<u32>,
    pub secret: Option<bool>,
    /// For the actor's notes, since what an action says may be printed.
    pub notes: Notes,
}

pub fn read(reader: &mut EntryReader) -> Vec<OrderRow> {
    let now = reader.world.round;
    let mut entries = reader.entries();
    let all = entries.len();
    entries.retain(|entry| reader.get(entry, Field::Round, round).is_none_or(|round| round == now.0));
    if all > entries.len() {
        reader
            .warn_of_table(format!("Left out as not for round {now}: {}.", text::count(all - entries.len(), "order")));
    }
    let mut actors = Actors::new(reader.world);
    let standing: Vec<_> = entries.iter().map(|entry| actors.standing(reader, entry)).collect();
    if standing.iter().filter(|action| action.is_none()).count() > MOST_ORDERS {
        reader.findings.faults.push(Finding::of_table(too_large(format!("{MOST_ORDERS} new orders"))));
        return Vec::new();
    }
    entries.into_iter().zip(standing).filter_map(|(entry, standing)| row(reader, entry, standing, &actors)).collect()
}

/// `standing` is the action that the entry repeats. What the entry says of it is not read again, so an export comes
/// back even if its actor has died since, or its type has been retired.
fn row<'a>(
    reader: &mut EntryReader<'a>,
    entry: &'a Line,
    standing: Option<&Event>,
    actors: &Actors,
) -> Option<OrderRow> {
    let world = reader.world;
    let is_news = |reader: &EntryReader<'a>, field| {
        standing.is_none_or(|action| reader.value(entry, field) != Some(&clean(&export::order(world, action, field))))
    };
    let (actor, typed) = match standing {
        Some(action) => (action.actor(), Some((action.topic.key().to_owned(), action.title.clone()))),
        None => (actors.read(reader, entry), type_and_title(reader, entry)),
    };
    let [using, improves, risks] = [Field::Using, Field::Improves, Field::Risks].map(|field| {
        let keys = is_news(reader, field).then(|| reader.get(entry, field, |cell| attributes(world, cell)));
        keys.flatten().unwrap_or_default()
    });
    let [modifier, slots] =
        [(Field::Modifier, "a modifier"), (Field::Slots, "a number of slots")].map(|(field, what)| {
            let read = |cell| small_number(what, cell, field == Field::Modifier);
            is_news(reader, field).then(|| reader.get(entry, field, read)).flatten()
        });
    let passage = is_news(reader, Field::Passage).then(|| reader.get(entry, Field::Passage, text::prose));
    let task = reader.get(entry, Field::Task, |cell| reading::level(cell, Ladder::Task));
    let target = reader.value(entry, Field::Target).and_then(|name| reader.society(entry, Field::Target, name));
    if target.is_some() && target.map(Subject::from) == actor {
        let refusal = Refusal::new("A society cannot be its own target.", "Leave the cell empty.");
        reader.refuse(Cause::Unreadable(Field::Target), entry, Field::Target, refusal);
    }
    let secret = reader.secret(entry);
    let mut notes = reader.notes(entry);
    let (preset, title) = typed?;
    for (heading, _) in &mut notes.extras {
        *heading = format!("{heading} (round {}, {})", world.round, if title.is_empty() { &preset } else { &title });
    }
    Some(OrderRow {
        actor: actor?,
        preset,
        title,
        passage: passage.flatten().unwrap_or_default(),
        using,
        task,
        target,
        improves,
        risks,
        modifier: modifier.unwrap_or(0),
        slots: slots.map(i32::unsigned_abs),
        secret,
        notes,
    })
}

/// One column headed "Action" may hold either the type or the player's own words.
fn type_and_title<'a>(reader: &mut EntryReader<'a>, entry: &'a Line) -> Option<(String, String)> {
    let world = reader.world;
    let title = reader.get(entry, Field::Title, text::line).unwrap_or_default();
    if reader.value(entry, Field::Type).is_none() && !title.is_empty() {
        if let Ok(preset) = preset(world, &title) {
            return Some((preset, String::new()));
        }
        if let Ok(freeform) = preset(world, Preset::FREEFORM) {
            reader.warn(Cause::Freeform, entry, "The order has no type, and was entered as a freeform action.".into());
            return Some((freeform, title));
        }
    }
    let found = preset(world, reader.need(entry, Field::Type)?);
    Some((found.map_err(|why| reader.refuse(Cause::Unreadable(Field::Type), entry, Field::Type, why)).ok()?, title))
}

pub fn round(cell: &str) -> Result<i32, Refusal> {
    reading::integer(
        "a round",
        Some(cell.trim_start_matches(char::is_alphabetic)).filter(|it| !it.is_empty()).unwrap_or(cell),
    )
}

pub fn small_number(what: &str, cell: &str, may_be_negative: bool) -> Result<i32, Refusal> {
    let number = reading::integer(what, cell)?;
    let least = if may_be_negative { -LARGEST_MODIFIER } else { 0 };
    let refusal =
        || Refusal::new(format!("{number} cannot be {what}."), format!("Give one from {least} to {LARGEST_MODIFIER}."));
    (least..=LARGEST_MODIFIER).contains(&number).then_some(number).ok_or_else(refusal)
}

pub fn preset(world: &World, cell: &str) -> Result<String, Refusal> {
    let typed = bare(cell);
    let alike = world.rules.presets_in_use().find(|preset| bare(&preset.key) == typed || bare(&preset.label) == typed);
    alike.map_or_else(|| world.rules.find_preset(cell), Ok).map(|preset| preset.key.clone())
}

/// The GM's own attributes may have "and" in their names.
pub fn attributes(world: &World, cell: &str) -> Result<Vec<AttrKey>, Refusal> {
    let find = |name: &str| world.rules.find_key(name.trim_end_matches('.'));
    let cell = text::line(&cell.replace('\n', ";"))?;
    let lists =
        cell.split(';').map(|part| find(part).map(|key| vec![key]).or_else(|_| items(part).map(find).collect()));
    Ok(lists.collect::<Result<Vec<_>, _>>()?.concat())
}

/// Who can act in the round in play, and what they have declared so far.
struct Actors<'a> {
    living: NameIndex<'a, Subject>,
    players: NameIndex<'a, PlayerId>,
    played: HashMap<PlayerId, Vec<(&'a str, Subject)>>,
    /// By the keys of their actor's name, type, title and target's name, in the order of play.
    actions: HashMap<[String; 4], VecDeque<&'a Event>>,
}

/// The fields by which an entry is known for an action that has been declared.
const IDENTITY: [Field; 4] = [Field::Actor, Field::Type, Field::Title, Field::Target];

impl<'a> Actors<'a> {
    fn new(world: &'a World) -> Self {
        let societies = world.living().map(|it| (it.name.as_str(), Subject::from(it.id), it.player));
        let persons = world.persons.iter().filter(|it| it.alive).map(|it| (it.name.as_str(), it.id.into(), it.player));
        let living: Vec<_> = societies.chain(persons).collect();
        let mut played: HashMap<_, Vec<_>> = HashMap::new();
        for &(name, actor, player) in &living {
            player.into_iter().for_each(|player| played.entry(player).or_default().push((name, actor)));
        }
        let mut actions: HashMap<_, VecDeque<_>> = HashMap::new();
        for action in world.events.iter().filter(|it| it.kind() == EventKind::Action && it.status != Status::Void) {
            let identity = IDENTITY.map(|field| text::name_key(&export::order(world, action, field)));
            actions.entry(identity).or_default().push_back(action);
        }
        Self {
            living: NameIndex::new("a living society or person", living.iter().map(|&(name, actor, _)| (name, actor))),
            players: NameIndex::new("a player", world.players.iter().map(|player| (player.name.as_str(), player.id))),
            played,
            actions,
        }
    }

    fn standing(&mut self, reader: &EntryReader<'a>, entry: &'a Line) -> Option<&'a Event> {
        let identity = IDENTITY.map(|field| text::name_key(reader.value(entry, field).unwrap_or_default()));
        self.actions.get_mut(&identity)?.pop_front()
    }

    fn read<'b>(&self, reader: &mut EntryReader<'b>, entry: &'b Line) -> Option<Subject> {
        if reader.raw(entry, Field::Actor).is_empty() && reader.value(entry, Field::Player).is_some() {
            return reader.get(entry, Field::Player, |cell| self.played_by(cell));
        }
        let name = reader.need(entry, Field::Actor)?;
        let found = self.living.find(name).or_else(|refusal| self.played_by(name).map_err(|_| refusal));
        found.map_err(|why| reader.refuse(Cause::Unreadable(Field::Actor), entry, Field::Actor, why)).ok()
    }

    fn played_by(&self, cell: &str) -> Result<Subject, Refusal> {
        let cause = match self.played.get(&self.players.find(cell)?).map_or(&[][..], Vec::as_slice) {
            [(_, only)] => return Ok(*only),
            [] => format!("{cell} plays nobody."),
            several => format!("{cell} plays {}.", text::first_of(several.iter().map(|(name, _)| name), 5)),
        };
        Err(Refusal::new(cause, "Say who acts, in a column headed “Actor”."))
    }
}
