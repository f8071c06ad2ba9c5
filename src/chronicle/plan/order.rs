//! The order of telling, and which of a passage's events are told in full.

use std::cmp::Reverse;

use super::{Slot, Storyline, Tier};
use crate::chronicle::sift::record::At;
use crate::chronicle::sift::setting::Setting;
use crate::chronicle::sift::story_kind::{Grade, StoryKind};
use crate::chronicle::sift::wars::unseats;
use crate::world::{Event, EventId, EventKind, Milestone, Prominence, ProvinceId, SocietyId};

/// The chief matters first, in the order in which they happened; then the lesser, good and bad apart;
/// then what others did to the society; then the ending.
pub fn arrange(at: &At, slots: &mut [Slot], has_room: bool) {
    if slots.iter().all(|slot| matches!(slot.storyline, Storyline::Society(_))) {
        shorten(slots, has_room);
    }
    by_date(slots);
    if slots.iter().all(|slot| matches!(slot.storyline, Storyline::Quarrel(_))) {
        return slots.sort_by_key(Slot::is_fall);
    }
    let last_deed =
        slots.iter().filter(|slot| slot.event.kind() == EventKind::Action).map(|slot| slot.event.position).max();
    let new_year = Some(at.world().calendar.first_year(at.round));
    let is_handover = |slot: &Slot| slot.event.society.is_some_and(|society| at.reigns(society).len() > 1);
    let stage = |slot: &Slot| match slot.story {
        _ if slot.is_fall() => 6,
        StoryKind::Milestone(Milestone::Accession | Milestone::Abdication | Milestone::Death)
            if slot.event.year == new_year && !is_handover(slot) =>
        {
            0
        }
        StoryKind::Milestone(Milestone::Accession | Milestone::Abdication | Milestone::Death)
            if Some(slot.event.position) > last_deed && last_deed.is_some() =>
        {
            5
        }
        _ => 1 + u8::from(slot.tier == Tier::Brief) + 2 * u8::from(slot.is_foreign()),
    };
    let mood = slots.iter().rfind(|slot| stage(slot) == 1).and_then(Slot::side);
    slots.sort_by_key(|slot| match stage(slot) {
        2 => (2, slot.side().is_none(), slot.side() != mood, slot.side()),
        stage => (stage, false, false, None),
    });
}

/// Puts the storylines in the order of time wherever a reader could tell: those with a year, and the
/// quarrels of one society. A society's beginning comes before all else of it, and its fall after.
pub fn in_time(storylines: &mut [Storyline], slots: &[Slot]) {
    let own = |storyline: Storyline| slots.iter().filter(move |slot| slot.storyline == storyline && slot.leads());
    let begins =
        |it: Storyline| own(it).map(|slot| slot.event.position).min().filter(|_| matches!(it, Storyline::Quarrel(_)));
    let mut place = 0;
    while let Some(&story) = storylines.get(place) {
        let comes_before = |other: &Storyline| {
            begins(*other).is_some_and(|start| Some(start) < begins(story))
                && other.societies().iter().any(|it| story.societies().contains(it))
        };
        match storylines[place..].iter().position(comes_before) {
            Some(earlier) => storylines[place..=place + earlier].rotate_right(1),
            None => place += 1,
        }
    }
    sort_among(storylines, |it| {
        own(*it).filter_map(|slot| slot.event.year).min().filter(|_| !matches!(it, Storyline::Passing(_)))
    });
    storylines.sort_by_cached_key(|&storyline| match storyline {
        Storyline::Foundings => (0, None, 0),
        Storyline::Passing(_) => (3, own(storyline).filter_map(|slot| slot.event.year).min(), 0),
        Storyline::Revealed(_) => (1, None, 0),
        _ => own(storyline)
            .rfind(|slot| slot.is_fall())
            .map_or((1, None, 0), |fall| (2, fall.event.year, fall.event.position)),
    });
}

/// The items that have a key change places with each other, so that their keys run forward.
fn sort_among<T: Copy, K: Ord>(items: &mut [T], key: impl Fn(&T) -> Option<K>) {
    let places: Vec<usize> = (0..items.len()).filter(|place| key(&items[*place]).is_some()).collect();
    let mut keyed: Vec<T> = places.iter().map(|place| items[*place]).collect();
    keyed.sort_by_cached_key(&key);
    places.into_iter().zip(keyed).for_each(|(place, item)| items[place] = item);
}

/// A ruler's death and the succession close the chapter's stories, unless the society went on to act after them.
pub fn set_passings_apart(slots: &mut [Slot], fallen: &[SocietyId]) {
    let deaths =
        slots.iter().filter(|slot| slot.is_death() && slot.leads() && slot.event.prominence == Prominence::Auto);
    let deaths: Vec<(Storyline, i32)> = deaths.map(|slot| (slot.storyline, slot.event.position)).collect();
    for (storyline, position) in deaths {
        let Storyline::Society(society) = storyline else { continue };
        let is_later = |slot: &Slot| slot.storyline == storyline && slot.event.position >= position;
        let goes_on = |slot: &Slot| is_later(slot) && slot.event.kind() == EventKind::Action && !slot.is_foreign();
        if fallen.contains(&society) || slots.iter().any(goes_on) {
            continue;
        }
        let is_turn =
            |slot: &Slot| slot.is_death() && slot.leads() || slot.story == StoryKind::Milestone(Milestone::Accession);
        slots
            .iter_mut()
            .filter(|slot| is_later(slot) && is_turn(slot))
            .for_each(|slot| slot.storyline = Storyline::Passing(society));
    }
}

/// In the GM's order. An event that the GM has not placed stays behind the one that it follows,
/// but a ruler's death stays ahead of the succession.
pub fn as_placed(slots: Vec<Slot>) -> Vec<Slot> {
    let of_death = |death: &Slot| {
        let is_heir = |slot: &&Slot| {
            slot.storyline == death.storyline && slot.story == StoryKind::Milestone(Milestone::Accession)
        };
        let heir = slots.iter().filter(is_heir).find(|slot| slot.event.position > death.event.position);
        heir.and_then(|slot| slot.event.told_at)
            .or(matches!(death.storyline, Storyline::Passing(_)).then_some(i32::MAX))
    };
    let mut place = i32::MIN;
    let mut placed: Vec<_> = (slots.iter())
        .map(|slot| {
            let due = (slot.is_death() && slot.leads()).then(|| of_death(slot)).flatten();
            place = slot.event.told_at.or(due).unwrap_or(place);
            ((slot.tier.max(Tier::Brief), place), *slot)
        })
        .collect();
    placed.sort_by_key(|(place, _)| *place);
    placed.into_iter().map(|(_, slot)| slot).collect()
}

/// One plain action is told in full, unless it is one of several and went much as expected, or there is no room.
/// Any with words of its own is told in full too.
fn shorten(slots: &mut [Slot], has_room: bool) {
    let is_plain = |slot: &&mut Slot| {
        let is_treaty = matches!(slot.story, StoryKind::Milestone(Milestone::Treaty | Milestone::Peace));
        let is_routine = matches!(slot.story, StoryKind::Deed | StoryKind::Raid) && slot.event.person.is_none();
        (is_routine || is_treaty) && slot.event.prominence == Prominence::Auto
    };
    let mut plain: Vec<&mut Slot> = slots.iter_mut().filter(is_plain).collect();
    plain.sort_by_key(|slot| {
        let is_action = slot.event.kind() == EventKind::Action;
        Reverse((is_action && !slot.is_foreign(), slot.is_worded(), is_action, slot.weight))
    });
    let own = plain.iter().filter(|slot| slot.event.kind() == EventKind::Action && !slot.is_foreign()).count();
    for (rank, slot) in plain.into_iter().enumerate() {
        let is_marked = has_room && matches!(Grade::of(slot.event), Some(Grade::Ruin | Grade::Triumph))
            || slot.event.project.is_some();
        if !slot.is_worded() && (rank > 0 || own > 1 && !is_marked) {
            slot.tier = Tier::Brief;
        }
    }
}

/// Those with a year change places so that the years run forward. The rest keep the order of play.
pub fn by_date(slots: &mut [Slot]) {
    sort_among(slots, |slot| slot.event.year.filter(|_| slot.tier < Tier::Obituary));
}

/// Moves aid to just behind what it helped, where that is among the chapter's leading stories.
pub fn set_aid_beside(slots: &mut Vec<Slot>) {
    let is_free =
        |slot: &&Slot| slot.event.prominence == Prominence::Auto && !matches!(slot.storyline, Storyline::Revealed(_));
    let links: Vec<_> = slots.iter().filter(is_free).filter_map(|it| Some((it.event.id, it.event.supports?))).collect();
    for (aid, helped) in links.into_iter().rev() {
        let place = |slots: &[Slot], id: EventId| slots.iter().position(|slot| slot.event.id == id);
        let (Some(from), Some(to)) = (place(slots, aid), place(slots, helped).filter(|at| slots[*at].leads())) else {
            continue;
        };
        slots[to].tier = Tier::Full;
        move_behind(slots, from, to);
    }
}

/// Moves an accession to just behind the revolution or revival that it came of, unless a ruler's death came between.
pub fn set_new_rulers_beside(at: &At, slots: &mut Vec<Slot>) {
    let is_free = |slot: &&Slot| {
        slot.story == StoryKind::Milestone(Milestone::Accession)
            && matches!(slot.storyline, Storyline::Society(_))
            && slot.tier <= Tier::Elsewhere
            && slot.event.prominence == Prominence::Auto
            && !slot.is_worded()
    };
    let accessions: Vec<&Event> = slots.iter().filter(is_free).map(|slot| slot.event).collect();
    for event in accessions {
        let Some(society) = event.society else { continue };
        let reigns = at.reigns(society);
        let is_mourned = |slot: &Slot| slot.is_death() && reigns.iter().any(|it| it.ended_by.is(slot.event.id));
        if slots.iter().any(is_mourned) || !reigns.iter().any(|reign| reign.cause.is(event.id)) {
            continue;
        }
        let is_cause = |slot: &Slot| {
            slot.tier <= Tier::Elsewhere
                && slot.event.round == event.round
                && slot.event.position < event.position
                && unseats(slot.event, society)
        };
        if let Some((from, to)) =
            slots.iter().position(|it| it.event.id == event.id).zip(slots.iter().rposition(is_cause))
        {
            move_behind(slots, from, to);
        }
    }
}

/// A province is not given up before the chapter has told how it was come by.
pub fn set_cessions_in_time(slots: &mut Vec<Slot>) {
    let is_free = |slot: &&Slot| {
        slot.story == StoryKind::Milestone(Milestone::Cession) && slot.event.prominence == Prominence::Auto
    };
    let cessions: Vec<&Event> = slots.iter().filter(is_free).map(|slot| slot.event).collect();
    for cession in cessions {
        let is_ceded = |province: &ProvinceId| cession.changes().any(|it| it.provinces().contains(province));
        let is_earlier = |slot: &Slot| {
            slot.tier <= Tier::Elsewhere
                && slot.event.round == cession.round
                && slot.event.position < cession.position
                && slot.event.changes().any(|it| it.provinces().iter().any(is_ceded))
        };
        let places = slots.iter().position(|it| it.event.id == cession.id).zip(slots.iter().rposition(is_earlier));
        if let Some((from, to)) = places.filter(|(from, to)| from < to) {
            move_behind(slots, from, to);
        }
    }
}

/// Tells one event straight after another, in the same passage and at the same length.
fn move_behind(slots: &mut Vec<Slot>, from: usize, to: usize) {
    let moved = Slot { storyline: slots[to].storyline, tier: slots[to].tier, ..slots[from] };
    slots.remove(from);
    slots.insert(to + usize::from(to < from), moved);
}
