//! Maps in the book: one to open it, one to close it, and a plate wherever the borders have moved enough.

mod atlas;
mod caption;
mod choice;
mod lists;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use atlas::{Focus, atlas, single_map};

use super::Sources;
use crate::atlas::{Hatching, Overlay};
use crate::chronicle::document::{Chapter, Plate, Sign, Text};
use crate::chronicle::sift::reckoning::Reckoning;
use crate::chronicle::sift::wars::War;
use crate::chronicle::word::voice::{Cues, Voice};
use crate::edition::History;
use crate::edition::map::{LandHistory, MapView, MarkKind};
use crate::geography::Region;
use crate::world::{Calendar, Round, SocietyId, Year};
use choice::Shift;

/// What the plates of a book's chapters show.
pub fn shifts(history: &History, first: Round, only: Option<SocietyId>) -> BTreeMap<Round, Shift> {
    let shifts = history.land.iter().flat_map(|land| choice::shifts(land, history.world.round, only));
    shifts.filter(|shift| shift.view.round >= first).map(|shift| (shift.view.round, shift)).collect()
}

/// It shows any province that the chapter's title names.
pub fn of_chapter(sources: &Sources, voice: &mut Voice, shift: Shift, title: &str) -> Arc<Plate> {
    let world = sources.world;
    let shift = shift.under_title(title);
    let events = sources.record.events(shift.view.round).iter().copied();
    let mut marks = shift.view.marks(&world.rules, events, world.today);
    marks.retain(|mark| shift.changed.iter().any(|(region, _)| *region == mark.region));
    let mut plate = of_shift(voice, &world.calendar, shift);
    plate.overlay.marks = marks;
    Arc::new(plate)
}

/// Puts the map as it stood before the first round told, or as it was first laid out, before the chapters that follow it.
pub fn open(sources: &mut Sources, chapters: &mut Vec<Chapter>) {
    let Some(land) = land(sources) else { return };
    let first = sources.first.max(land.map.first_round);
    let voice = &mut sources.voice;
    let view = land.before(first);
    let title = title(voice, &sources.world.calendar, sources.world.calendar.first_year(first));
    let blocks = lists::realms(voice, &view).into_iter().collect();
    let plate = Some(Arc::new(whole(voice, view)));
    let opening = Chapter { kicker: voice.word("map.opening"), title, plate, blocks, ..Chapter::default() };
    chapters.insert(chapters.partition_point(|chapter| chapter.round < Some(first)), opening);
}

/// The map at the end of the last round told.
pub fn closing(sources: &mut Sources) -> Option<Arc<Plate>> {
    let view = land(sources)?.at(sources.world.round);
    Some(Arc::new(whole(&mut sources.voice, view)))
}

/// The land that a war was fought over, as the war left it. If it was not about land, that of the two who began it.
pub fn of_war(sources: &mut Sources, war: &War, sum: &Reckoning) -> Option<Arc<Plate>> {
    let land = land(sources).filter(|land| land.map.first_round <= war.first_round())?;
    let before = land.before(war.first_round());
    let view = land.at(sum.last_round?);
    let region = |province| land.ground.region(province);
    let taken: Vec<_> = sum.gains.iter().filter_map(|gain| region(gain.province)).collect();
    let changed = taken.iter().map(|region| (*region, before.provinces[region.0].holder)).collect();
    let mut focus: Vec<_> = taken.into_iter().chain(war.stake.and_then(region)).collect();
    if focus.is_empty() {
        let is_theirs = |it: &Region| [Some(war.attacker), Some(war.defender)].contains(&view.provinces[it.0].holder);
        focus.extend(land.ground.layout.regions().filter(is_theirs));
    }
    let overlay = Overlay { changed, ..Overlay::default() };
    (!focus.is_empty()).then(|| Arc::new(Plate { overlay, focus, ..whole(&mut sources.voice, view) }))
}

/// None if the book ends before the map begins.
fn land<'a>(sources: &Sources<'a>) -> Option<&'a LandHistory> {
    sources.record.history.land.as_deref().filter(|land| land.map.first_round <= sources.world.round)
}

fn title(voice: &mut Voice, calendar: &Calendar, year: Year) -> String {
    voice.label("map", &Cues::default().naming("year", &calendar.year(year)))
}

pub(super) fn whole(voice: &mut Voice, view: MapView) -> Plate {
    let signs = [
        (Sign::Capital, "key.capital"),
        (Sign::Hatching(Hatching::Changed), "key.changed"),
        (Sign::Hatching(Hatching::Claimed), "key.claimed"),
        (Sign::Hatching(Hatching::Secret), "key.secret"),
        (Sign::Mark(MarkKind::War), "key.war"),
        (Sign::Mark(MarkKind::Disaster), "key.disaster"),
        (Sign::Mark(MarkKind::Founding), "key.founding"),
    ];
    let legend = signs.map(|(sign, key)| (sign, voice.word(key))).into();
    Plate { view, overlay: Overlay::default(), focus: Vec::new(), legend, caption: Text::new() }
}

fn of_shift(voice: &mut Voice, calendar: &Calendar, shift: Shift) -> Plate {
    let (caption, focus) = caption::caption(voice, calendar, &shift);
    // A province that was lost and won back since the last plate has no hatching to single it out.
    let selected = Vec::from_iter(shift.named.filter(|named| shift.changed.iter().all(|(region, _)| region != named)));
    let overlay = Overlay { changed: shift.changed, selected, ..Overlay::default() };
    Plate { overlay, focus, caption, ..whole(voice, shift.view) }
}
