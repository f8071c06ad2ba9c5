//! A table of the players' orders for the round in play.

use super::cells::{self, Reader, is_blank};
use super::source::Line;
use super::{Field, Notes};
use crate::fudge::{Ladder, Level};
use crate::world::reading::{self, bare};
use crate::world::{AttrKey, Refusal, SocietyId, Subject, World, text};

const MOST_ORDERS: usize = 1000;
const LARGEST_MODIFIER: i32 = 20;
/// The preset for what fits no other.
const FREEFORM: &str = "other";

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

pub fn read(reader: &mut Reader) -> Vec<OrderRow> {
    let now = reader.world.round;
    let (mut rows, mut others) = (Vec::new(), 0);
    if reader.table.entries.len() > MOST_ORDERS {
        let cause = format!("The table is too large: the limit is {MOST_ORDERS} orders.");
        reader.fault(None, None, Refusal::new(cause, "Leave out those of other rounds."));
        return rows;
    }
    for entry in reader.entries() {
        match reader
            .get(entry, Field::Round, |cell| reading::integer("a round", cell.trim_start_matches(char::is_alphabetic)))
        {
            Some(round) if round != now.0 => others += 1,
            _ => rows.extend(row(reader, entry)),
        }
    }
    if others > 0 {
        reader.warnings.push(format!("Left out as not for round {now}: {}.", text::count(others, "order")));
    }
    rows
}

fn row<'a>(reader: &mut Reader<'a>, entry: &'a Line) -> Option<OrderRow> {
    let world = reader.world;
    let actor = match reader.raw(entry, Field::Actor) {
        "" if !is_blank(reader.raw(entry, Field::Player)) => {
            reader.need(entry, Field::Player, |cell| played_by(world, cell))
        }
        _ => reader.need(entry, Field::Actor, |cell| actor(world, cell)),
    };
    // One column headed "Action" may hold either the type or the player's own words.
    let (untyped, words) = (is_blank(reader.raw(entry, Field::Type)), reader.raw(entry, Field::Title));
    let typed_as_title = untyped && preset(world, words).is_ok();
    let preset = match preset(world, FREEFORM) {
        Ok(freeform) if untyped && !typed_as_title && !words.is_empty() => {
            reader.warn(entry, "The order has no type, and was entered as a freeform action.");
            Some(freeform)
        }
        _ => reader.need(entry, if typed_as_title { Field::Title } else { Field::Type }, |cell| preset(world, cell)),
    };
    let title = reader.get(entry, Field::Title, text::line).filter(|_| !typed_as_title).unwrap_or_default();
    let keys = |cell: &str| {
        cells::items(cell).map(|item| world.rules.find_key(item.trim_end_matches('.'))).collect::<Result<Vec<_>, _>>()
    };
    let [using, improves, risks] =
        [Field::Using, Field::Improves, Field::Risks].map(|field| reader.get(entry, field, keys).unwrap_or_default());
    let task = reader.get(entry, Field::Task, |cell| reading::level(cell, Ladder::Task));
    let target = reader.get(entry, Field::Target, |cell| cells::society(world, cell));
    if target.is_some() && target.map(Subject::from) == actor {
        reader.refuse(
            entry,
            Field::Target,
            Refusal::new("A society cannot be its own target.", "Leave the cell empty."),
        );
    }
    let modifier =
        reader.get(entry, Field::Modifier, |cell| within("a modifier", cell, -LARGEST_MODIFIER)).unwrap_or(0);
    let slots = reader.get(entry, Field::Slots, |cell| within("a number of slots", cell, 0)).map(i32::unsigned_abs);
    let passage = reader.get(entry, Field::Passage, text::prose).unwrap_or_default();
    let (secret, mut notes) = (reader.secret(entry), reader.notes(entry));
    let (actor, preset) = actor.zip(preset)?;
    for (heading, _) in &mut notes.extras {
        *heading = format!("{heading} (round {}, {})", world.round, if title.is_empty() { &preset } else { &title });
    }
    Some(OrderRow {
        actor,
        preset,
        title,
        passage,
        using,
        task,
        target,
        improves,
        risks,
        modifier,
        slots,
        secret,
        notes,
    })
}

fn within(what: &str, cell: &str, least: i32) -> Result<i32, Refusal> {
    let number = reading::integer(what, cell)?;
    let refusal =
        || Refusal::new(format!("{number} cannot be {what}."), format!("Give one from {least} to {LARGEST_MODIFIER}."));
    (least..=LARGEST_MODIFIER).contains(&number).then_some(number).ok_or_else(refusal)
}

fn preset(world: &World, cell: &str) -> Result<String, Refusal> {
    let alike =
        world.rules.presets_in_use().find(|preset| [bare(&preset.key), bare(&preset.label)].contains(&bare(cell)));
    alike.map_or_else(|| world.rules.find_preset(cell), Ok).map(|preset| preset.key.clone())
}

fn actors(world: &World) -> impl Iterator<Item = (&str, Subject)> + Clone {
    let societies = world
        .societies
        .iter()
        .filter(|society| !society.fallen)
        .map(|society| (society.name.as_str(), society.id.into()));
    societies.chain(
        world.persons.iter().filter(|person| person.alive).map(|person| (person.name.as_str(), person.id.into())),
    )
}

fn actor(world: &World, cell: &str) -> Result<Subject, Refusal> {
    cells::named("a living society or person", cell, actors(world))
        .or_else(|refusal| played_by(world, cell).map_err(|_| refusal))
}

fn played_by(world: &World, cell: &str) -> Result<Subject, Refusal> {
    let player = cells::named("a player", cell, world.players.iter().map(|player| (player.name.as_str(), player.id)))?;
    let played: Vec<_> = actors(world).filter(|(_, actor)| world.player_of(*actor) == Some(player)).collect();
    let cause = match played.as_slice() {
        [(_, only)] => return Ok(*only),
        [] => format!("{cell} plays nobody."),
        several => format!("{cell} plays {}.", text::list(several.iter().map(|(name, _)| name))),
    };
    Err(Refusal::new(cause, "Say who acts, in a column headed “Actor”."))
}
