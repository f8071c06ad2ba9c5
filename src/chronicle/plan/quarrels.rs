//! Keeps together what passed between two societies, wherever telling it apart would put it out of order.

use super::{Slot, Storyline, Tier};
use crate::chronicle::sift::record::At;
use crate::chronicle::sift::setting::Setting;
use crate::chronicle::sift::story_kind::StoryKind;
use crate::world::{Change, Pair, Prominence, TreatyKind};

/// Two who quarrel in a round, or change a treaty twice in it, have all their dealings told as one story.
pub fn gather(at: &At, slots: &mut [Slot]) {
    let is_open = |slot: &Slot| slot.tier != Tier::Omitted && matches!(slot.storyline, Storyline::Society(_));
    let turns: Vec<Pair> = slots.iter().filter(|slot| is_open(slot)).filter_map(of_treaty).collect();
    let is_twice = |pair: &Pair| turns.iter().filter(|other| *other == pair).count() > 1;
    let mut pairs: Vec<Pair> = turns.iter().copied().filter(is_twice).collect();
    for slot in slots.iter().filter(|slot| slot.tier != Tier::Omitted) {
        if let Storyline::Quarrel(pair) = slot.storyline {
            pairs.push(pair);
        }
    }
    let parties = |slot: &Slot| slot.event.society.zip(slot.event.target).map(|(one, other)| Pair::new(one, other));
    let dealings: Vec<Pair> = slots.iter().filter(|it| it.story != StoryKind::Drift).filter_map(parties).collect();
    for slot in slots.iter_mut().filter(|slot| is_open(slot) && slot.event.supports.is_none()) {
        let Some(pair) = parties(slot).or_else(|| of_treaty(slot)) else { continue };
        let [one, other] = pair.both();
        let is_free = slot.event.prominence == Prominence::Auto && !slot.is_worded();
        if slot.story == StoryKind::Drift {
            // Tempers that cool by themselves would belie a war, an alliance, or whatever else passed between the two.
            let binds = |kind| (at as &dyn Setting).treaty(kind, one, Some(other)).is_some();
            if is_free && (binds(TreatyKind::War) || binds(TreatyKind::Alliance) || dealings.contains(&pair)) {
                slot.tier = Tier::Omitted;
            }
        } else if pairs.contains(&pair) {
            slot.storyline = Storyline::Quarrel(pair);
            if is_free && slot.story == StoryKind::Deed && slot.event.project.is_none() {
                slot.tier = slot.tier.max(Tier::Brief);
            }
        }
    }
}

/// The two whose treaty an event begins or ends.
fn of_treaty(slot: &Slot) -> Option<Pair> {
    slot.event.changes().find_map(|change| match *change {
        Change::Begin { society, other, .. } | Change::End { society, other, .. } => Some(Pair::new(society, other?)),
        _ => None,
    })
}
