//! The shape of a chapter: which of a round's public events lead, which belong together, and in what order.

pub mod notes;
pub mod order;
mod quarrels;
mod slot;
mod weighing;

use std::cmp::Reverse;

pub use slot::{Slot, Storyline, Tier};

use crate::chronicle::sift::record::At;
use crate::chronicle::sift::setting::Setting;
use crate::chronicle::sift::story_kind::StoryKind;
use crate::chronicle::sift::tales;
use crate::world::{Event, Prominence, SocietyId, Topic};

/// The weight from which a story that no player has a part in is told in full, and how many may be.
const LEADING: i32 = 45;
const MOST_LEADING: usize = 4;
/// A chapter with nothing so weighty is a quiet one.
const GREAT: i32 = 66;
const SMALL: i32 = 20;
const MOST_DRIFT: usize = 1;

/// The events in the order of telling. `followed` societies always get a passage; with `only`, no others are told.
pub fn plan<'r>(at: &At<'r>, followed: &[SocietyId], only: Option<SocietyId>) -> Vec<Slot<'r>> {
    let events = at.record.events(at.round).iter().chain(at.record.revelations(at.round)).copied();
    let events =
        events.filter(|event| event.secrecy.is_public(at.round) && only.is_none_or(|id| concerns(at, event, id)));
    let mut slots: Vec<Slot> = events.map(|event| weighing::weigh(at, event, followed)).collect();
    for place in 0..slots.len() {
        // A duel or scene goes with the event that it decided.
        let linked = tales::linked(at.record.history, slots[place].event);
        if let Some(other) = slots.iter().position(|slot| Some(slot.event.id) == linked) {
            slots[place].storyline = slots[other].storyline;
            slots[other].weight += 25;
        }
    }
    quarrels::gather(at, &mut slots);
    // All that concerns a society that falls is told before its fall, and so cannot be left to "Elsewhere".
    let is_news = |slot: &&Slot| slot.leads() && !matches!(slot.storyline, Storyline::Revealed(_));
    let fallen: Vec<SocietyId> = slots.iter().filter(is_news).filter_map(Slot::fallen).collect();
    for slot in slots.iter_mut().filter(|slot| matches!(slot.storyline, Storyline::Society(_))) {
        let doomed = [slot.event.society, slot.event.target].into_iter().flatten().find(|id| fallen.contains(id));
        let is_followed = slot.storyline.societies().iter().any(|society| followed.contains(society));
        if let Some(doomed) = doomed.filter(|_| slot.is_fall() || !is_followed) {
            slot.storyline = Storyline::Society(doomed);
            if slot.story == StoryKind::Drift && slot.event.prominence == Prominence::Auto && !slot.is_worded() {
                slot.tier = Tier::Omitted;
            }
        }
    }
    order::set_passings_apart(&mut slots, &fallen);
    let mut storylines = leading_storylines(&slots, followed, &fallen);
    order::in_time(&mut storylines, &slots);
    // The small business of a society that nobody plays is no part of its great story.
    let belongs = |slot: &Slot| {
        let is_watched = slot.storyline.societies().iter().any(|id| followed.contains(id) || fallen.contains(id));
        slot.leads()
            && (is_watched
                || slot.weight >= SMALL
                || !matches!(slot.storyline, Storyline::Society(_))
                || slot.is_worded())
    };
    // A quiet round has room for one deed in full, and not for one of each society.
    let chief = slots.iter().filter(|slot| slot.leads()).min_by_key(|slot| Reverse(slot.weight));
    let only_in_full = chief.filter(|_| is_quiet(&slots)).map(|slot| slot.storyline);
    let mut ordered = Vec::new();
    for storyline in &storylines {
        let (mut own, rest): (Vec<Slot>, _) =
            slots.iter().partition(|slot| slot.storyline == *storyline && belongs(slot));
        slots = rest;
        order::arrange(at, &mut own, only_in_full.is_none_or(|it| it == *storyline));
        ordered.extend(own);
    }
    arrange_the_rest(at, &mut slots, followed);
    ordered.extend(slots);
    order::set_aid_beside(&mut ordered);
    order::set_new_rulers_beside(at, &mut ordered);
    order::set_cessions_in_time(&mut ordered);
    order::as_placed(ordered)
}

pub fn home(at: &At, event: &Event) -> Option<SocietyId> {
    let is_loose_note = event.topic == Topic::Note && event.subjects().next().is_none();
    if is_loose_note {
        return notes::named(at, &event.prose).first().copied();
    }
    event.society.or_else(|| at.home(event.person?))
}

pub fn concerns(at: &At, event: &Event, society: SocietyId) -> bool {
    let subject = society.into();
    let is_changed = event.changes().any(|change| change.subjects().contains(&subject));
    let is_born = at.record.societies.get(&society).is_some_and(|society| society.cause.is(event.id));
    let is_named = event.subjects().next().is_none() && event.prose.contains(at.name(subject));
    home(at, event) == Some(society) || event.target == Some(society) || is_changed || is_born || is_named
}

/// Nothing great happened, and nobody wrote anything.
pub fn is_quiet(slots: &[Slot]) -> bool {
    let is_written = |slot: &Slot| slot.story == StoryKind::Tale || !slot.event.prose.trim().is_empty();
    slots.iter().filter(|slot| slot.tier != Tier::Omitted).all(|slot| slot.weight < GREAT && !is_written(slot))
}

/// The weightiest first; after each, those that carry on with the same societies.
fn leading_storylines(slots: &[Slot], followed: &[SocietyId], fallen: &[SocietyId]) -> Vec<Storyline> {
    let mut heads: Vec<&Slot> = slots.iter().filter(|slot| slot.leads()).collect();
    // A death may name the chapter, but it is no reason to tell of its society first.
    heads.sort_by_key(|slot| (slot.is_death() && slot.event.prominence == Prominence::Auto, Reverse(slot.weight)));
    let mut storylines = Vec::new();
    let mut others = 0;
    for slot in heads {
        let is_due = slot.storyline.societies().iter().any(|it| followed.contains(it) || fallen.contains(it))
            || slot.event.prominence == Prominence::Leading
            || matches!(slot.storyline, Storyline::Foundings | Storyline::Revealed(_))
            || slot.is_fall()
            || matches!(slot.story, StoryKind::Note | StoryKind::Tale)
            || slot.event.prose.len() > 300;
        let has_room = others < MOST_LEADING && slot.weight >= LEADING || storylines.is_empty() && followed.is_empty();
        if !storylines.contains(&slot.storyline) && (is_due || has_room) {
            others += usize::from(!is_due);
            storylines.push(slot.storyline);
        }
    }
    for next in 1..storylines.len() {
        let last = storylines[next - 1].societies();
        if let Some(akin) = storylines[next..].iter().position(|it| it.societies().iter().any(|id| last.contains(id))) {
            storylines[next..=next + akin].rotate_right(1);
        }
    }
    storylines
}

/// Sorts what does not lead by theme, with each society's own affairs together, and leaves out all but a little of the slow drift.
fn arrange_the_rest(at: &At, slots: &mut [Slot], followed: &[SocietyId]) {
    let is_mourned = |society: Option<SocietyId>| {
        let reigns = society.map_or_else(Vec::new, |society| at.reigns(society));
        let ends = |slot: &Slot| reigns.iter().any(|reign| reign.ended_by.is(slot.event.id));
        slots.iter().any(|slot| slot.tier == Tier::Obituary && ends(slot))
    };
    let follows_death = |slot: &Slot| {
        let reigns = slot.event.person.map_or_else(Vec::new, |person| at.offices(person));
        let reign = reigns.iter().find(|office| office.rules && office.cause.is(slot.event.id));
        slot.tier == Tier::Full && !slot.is_worded() && is_mourned(reign.map(|reign| reign.society))
    };
    let tiers: Vec<_> = (slots.iter())
        .map(|slot| if follows_death(slot) { Tier::Obituary } else { slot.tier.max(Tier::Elsewhere) })
        .collect();
    slots.iter_mut().zip(tiers).for_each(|(slot, tier)| slot.tier = tier);
    let is_followed = |slot: &Slot| slot.storyline.societies().iter().any(|society| followed.contains(society));
    slots.sort_by_key(|slot| (slot.theme(), slot.story == StoryKind::Drift && !is_followed(slot)));
    let mut topics: Vec<&str> = Vec::new();
    for slot in
        slots.iter_mut().filter(|slot| slot.story == StoryKind::Drift && slot.event.prominence == Prominence::Auto)
    {
        if topics.len() < MOST_DRIFT && !topics.contains(&slot.event.topic.key()) {
            topics.push(slot.event.topic.key());
        } else if !slot.is_worded() {
            slot.tier = Tier::Omitted;
        }
    }
    let seats: Vec<_> = slots.iter().map(|slot| slot.seat().filter(|_| slot.tier == Tier::Elsewhere)).collect();
    let first_of =
        |place: usize| seats.iter().position(|seat| seat.is_some() && *seat == seats[place]).unwrap_or(place);
    let mut places: Vec<_> = slots.iter().enumerate().map(|(place, slot)| (first_of(place), *slot)).collect();
    places.sort_by_key(|(place, _)| *place);
    slots.iter_mut().zip(places).for_each(|(slot, (_, next))| *slot = next);
    order::by_date(slots);
}
