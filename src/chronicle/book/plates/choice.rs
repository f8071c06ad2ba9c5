//! Which rounds have moved the borders enough to deserve a plate. Each is decided from what came before it.

use std::collections::HashSet;

use crate::edition::map::{LandHistory, MapView};
use crate::geography::Region;
use crate::world::{Round, SocietyId, text};

/// A province that passes between two realms weighs this much, and one that is settled or abandoned weighs 1.
const CONQUEST: usize = 4;
/// This many plates may follow each other at once. After them, each pair waits a round longer than the pair before.
const PROMPT_PLATES: i32 = 5;
const LONGEST_WAIT: i32 = 10;
/// An upheaval moves this share of the held provinces, and waits half as long.
const UPHEAVAL: f32 = 0.3;

/// How the borders moved from one map to a later one.
pub struct Shift {
    /// The first round whose changes are in it.
    pub since: Round,
    pub view: MapView,
    /// Each with its former holder.
    pub changed: Vec<(Region, Option<SocietyId>)>,
    /// Those who had land on the earlier map.
    pub landed: HashSet<SocietyId>,
    /// The province that the chapter is named for.
    pub named: Option<Region>,
}

impl Shift {
    /// With `only`, just what that society won or lost.
    pub fn between(before: &MapView, since: Round, view: MapView, only: Option<SocietyId>) -> Self {
        let changed = holders(before).zip(holders(&view)).zip((0..).map(Region));
        let changed = changed.filter(|((then, now), _)| has_passed(*then, *now, only));
        let changed = changed.map(|((then, _), region)| (region, then)).collect();
        let landed = holders(before).flatten().collect();
        Self { since, view, changed, landed, named: None }
    }

    /// Puts a province that a title names first, which makes it the first to be labelled.
    pub fn under_title(mut self, title: &str) -> Self {
        let words = |text: &str| format!(" {} ", text::fold(text).replace(|c: char| !c.is_alphanumeric(), " "));
        let title = words(title);
        let name = |region: &Region| &self.view.provinces[region.0].name;
        let regions = (0..self.view.provinces.len()).map(Region).filter(|it| title.contains(&words(name(it))));
        let named = regions.max_by_key(|it| (self.changed.iter().any(|(region, _)| region == it), name(it).len()));
        self.changed.sort_by_key(|(region, _)| Some(*region) != named);
        Self { named, ..self }
    }

    pub fn deserves_a_plate(&self, plates_so_far: i32) -> bool {
        let provinces = &self.view.provinces;
        let is_conquest =
            |(region, former): &(Region, Option<_>)| former.is_some() && provinces[region.0].holder.is_some();
        let weight: usize = self.changed.iter().map(|it| if is_conquest(it) { CONQUEST } else { 1 }).sum();
        let held = provinces.iter().filter(|it| it.holder.is_some()).count();
        let wait = ((plates_so_far - PROMPT_PLATES + 4) / 2).clamp(1, LONGEST_WAIT);
        let is_upheaval = self.changed.len() as f32 >= UPHEAVAL * held as f32;
        weight >= CONQUEST && self.view.round.0 - self.since.0 + 1 >= if is_upheaval { (wait + 1) / 2 } else { wait }
    }
}

/// Up to a round, oldest first. They are chosen from the map's beginning, so a chapter has the same plate in a book
/// of a few rounds as in the whole.
pub fn shifts(land: &LandHistory, last: Round, only: Option<SocietyId>) -> Vec<Shift> {
    let mut shifts = Vec::<Shift>::new();
    let opening = land.opening();
    let mut previous: Vec<_> = holders(&opening).collect();
    for round in land.changes().into_iter().take_while(|round| *round <= last) {
        let (before, since) = shifts.last().map_or((&opening, opening.round), |it| (&it.view, it.view.round + 1));
        let shift = Shift::between(before, since, land.at(round), only);
        let earlier = std::mem::replace(&mut previous, holders(&shift.view).collect());
        let is_news = earlier.into_iter().zip(&previous).any(|(then, now)| has_passed(then, *now, only));
        if is_news && shift.deserves_a_plate(shifts.len() as i32) {
            shifts.push(shift);
        }
    }
    shifts
}

fn holders(view: &MapView) -> impl Iterator<Item = Option<SocietyId>> {
    view.provinces.iter().map(|it| it.holder)
}

fn has_passed(then: Option<SocietyId>, now: Option<SocietyId>, only: Option<SocietyId>) -> bool {
    then != now && (only.is_none() || then == only || now == only)
}
