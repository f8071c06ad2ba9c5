//! The order within one passage, and which of its events are told in full.

use std::cmp::Reverse;

use super::matter::{Grade, Matter};
use super::plan::{Slot, Strand, Tier};
use super::record::At;
use super::setting::Setting;
use crate::world::*;

/// The chief matters first, in the order in which they happened; then the lesser, good and bad apart; then the ending.
pub fn arrange(at: &At, slots: &mut [Slot]) {
    if slots.iter().all(|slot| matches!(slot.strand, Strand::Society(_))) {
        shorten(slots);
    }
    by_date(slots);
    let last_deed =
        slots.iter().filter(|slot| slot.event.kind == EventKind::Action).map(|slot| slot.event.position).max();
    let new_year = Some(at.world().calendar.first_year(at.round));
    let stage = |slot: &Slot| match slot.matter {
        _ if slot.is_fall() => 4,
        Matter::Milestone(Milestone::Accession | Milestone::Abdication) if slot.event.year == new_year => 0,
        Matter::Milestone(Milestone::Accession | Milestone::Abdication | Milestone::Death)
            if Some(slot.event.position) > last_deed && last_deed.is_some() =>
        {
            3
        }
        _ => 1 + u8::from(slot.tier == Tier::Brief),
    };
    let mood = slots.iter().rfind(|slot| stage(slot) == 1).and_then(Slot::side);
    let is_foreign = |slot: &Slot| slot.event.society.is_none_or(|society| slot.strand != Strand::Society(society));
    slots.sort_by_key(|slot| match stage(slot) {
        2 => (2, slot.side().is_none(), slot.side() != mood, slot.side(), is_foreign(slot)),
        stage => (stage, false, false, None, false),
    });
}

/// One plain action is told in full, or two if the second was remarkable. Any with words of its own is too.
fn shorten(slots: &mut [Slot]) {
    let is_plain = |slot: &&mut Slot| {
        let is_treaty = matches!(slot.matter, Matter::Milestone(Milestone::Treaty | Milestone::Peace));
        let is_routine = matches!(slot.matter, Matter::Deed | Matter::Raid) && slot.event.person.is_none();
        (is_routine || is_treaty) && slot.event.prominence == Prominence::Auto
    };
    let mut plain: Vec<&mut Slot> = slots.iter_mut().filter(is_plain).collect();
    plain.sort_by_key(|slot| Reverse((slot.is_worded(), slot.event.kind == EventKind::Action, slot.weight)));
    for (rank, slot) in plain.into_iter().enumerate() {
        let is_marked = matches!(Grade::of(slot.event), Some(Grade::Ruin | Grade::Triumph));
        if !slot.is_worded() && rank > usize::from(is_marked) {
            slot.tier = Tier::Brief;
        }
    }
}

/// Those with a year change places so that the years run forward. The rest keep the order of play.
fn by_date(slots: &mut [Slot]) {
    let mut dated: Vec<Slot> = slots.iter().filter(|slot| slot.event.year.is_some()).copied().collect();
    dated.sort_by_key(|slot| slot.event.year);
    slots.iter_mut().filter(|slot| slot.event.year.is_some()).zip(dated).for_each(|(slot, next)| *slot = next);
}
