//! Maps for the table: the atlas, and one map by itself.

use std::sync::Arc;

use super::choice::Shift;
use super::{lists, of_shift, title, whole};
use crate::atlas::Overlay;
use crate::chronicle::book::copy;
use crate::chronicle::book::handouts::handout;
use crate::chronicle::document::{Chapter, Document, Plate};
use crate::chronicle::word::prose::curled;
use crate::chronicle::word::voice::{Cues, Voice};
use crate::chronicle::{Error, Templates};
use crate::edition::Edition;
use crate::edition::map::LandHistory;
use crate::world::land::ProvinceId;
use crate::world::text::running;
use crate::world::{Refusal, Round, SocietyId, World, Year};

/// Between the first state and the present one.
const MOST_STATES: usize = 4;

/// Past this share of the provinces, hatching would hide the state that it is meant to explain.
const MOST_HATCHED: f32 = 0.15;

/// What a map is framed on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Focus {
    #[default]
    World,
    Province(ProvinceId),
    Society(SocietyId),
}

/// The world now, then as it was at first and at even steps since, and who holds each province.
pub fn atlas(edition: &Edition, templates: &Templates) -> Result<Document, Error> {
    let land = land(edition)?;
    let world = edition.world(edition.today())?;
    let calendar = &world.calendar;
    let mut voice = Voice::new(templates, 0);
    let now = land.at(world.round);
    let mut before = land.opening();
    let present = Plate {
        overlay: Overlay { claims: true, province_names: true, ..Overlay::default() },
        ..whole(&mut voice, now.clone())
    };
    let mut plates = vec![(year_of(&world, world.round), present)];
    if before.provinces != now.provinces {
        plates.push((calendar.first_year(before.round), whole(&mut voice, before.clone())));
    }
    let mut rounds = land.changes();
    let mut since = before.round;
    rounds.retain(|round| *round < world.round);
    let count = rounds.len().min(MOST_STATES);
    for round in (1..=count).map(|step| rounds[step * rounds.len() / count - 1]) {
        let shift = Shift::between(&before, since, land.at(round), None);
        if !shift.changed.is_empty() {
            before = shift.view.clone();
            since = round + 1;
            let mut plate = Plate { focus: Vec::new(), ..of_shift(&mut voice, calendar, shift) };
            if plate.overlay.changed.len() as f32 > MOST_HATCHED * now.provinces.len() as f32 {
                plate.overlay.changed.clear();
            }
            plates.push((year_of(&world, round), plate));
        }
    }
    let mut chapter = |(year, plate)| Chapter {
        title: title(&mut voice, calendar, year),
        plate: Some(Arc::new(plate)),
        ..Chapter::default()
    };
    let mut chapters: Vec<_> = plates.into_iter().map(&mut chapter).collect();
    let blocks = lists::provinces(&mut voice, &now);
    chapters.push(Chapter { title: voice.word("map.holders"), blocks, ..Chapter::default() });
    let title = voice.label("map.atlas", &Cues::default().naming("name", &running(&world.title)));
    let [width, height] = land.ground.terrain.mesh.size();
    Ok(Document { title, landscape: width > 1.1 * height, ..handout(voice, &world, chapters)? })
}

/// At the end of a round, with its wars, disasters and foundings.
pub fn single_map(
    edition: &Edition,
    templates: &Templates,
    round: Option<Round>,
    focus: Focus,
) -> Result<Document, Error> {
    let land = land(edition)?;
    let today = edition.today();
    let round = round.unwrap_or(today);
    let first = land.map.first_round;
    if !(first..=today).contains(&round) {
        let hint = if first == today {
            format!("Choose round {today}.")
        } else {
            format!("Choose a round from {first} to {today}.")
        };
        return Err(Refusal::new(format!("There is no map of round {round}."), hint).into());
    }
    let world = edition.world(round)?;
    let view = land.at(round);
    let mut voice = Voice::new(templates, 0);
    let marks = view.marks(&world.rules, &edition.events(round..=round)?, today);
    let mut overlay = Overlay { claims: true, marks, ..Overlay::default() };
    let (name, focus) = match focus {
        Focus::World => (None, Vec::new()),
        Focus::Province(province) => {
            overlay.selected.extend(view.ground.region(province));
            (overlay.selected.first().map(|region| &view.provinces[region.0].name), overlay.selected.clone())
        }
        Focus::Society(society) => {
            let held = lists::held_by(&view, Some(society));
            if held.is_empty() {
                let hint = "Choose another society or round, or draw the whole map.";
                return Err(Refusal::new(format!("That society holds no land in round {round}."), hint).into());
            }
            (view.realm(society).map(|realm| &realm.name), held)
        }
    };
    overlay.text_scale = if focus.is_empty() { 1.0 } else { 1.25 };
    let year = year_of(&world, round);
    let title = match name {
        Some(name) => {
            voice.label("map.about", &Cues::default().naming("name", name).naming("year", &world.calendar.year(year)))
        }
        None => title(&mut voice, &world.calendar, year),
    };
    let plate = Some(Arc::new(Plate { overlay, focus, ..whole(&mut voice, view) }));
    // The line above the title says whose copy it is, as a running head would.
    let years = copy(&mut voice, &world);
    handout(voice, &world, vec![Chapter { kicker: curled(&world.title), years, title, plate, ..Chapter::default() }])
}

fn land(edition: &Edition) -> Result<Arc<LandHistory>, Error> {
    let none =
        || Refusal::new("This campaign has no map.", "Make one on the Map screen, or with `annals map generate`.");
    Ok(edition.land_history()?.ok_or_else(none)?)
}

/// A round that is still being played has not reached its last year.
fn year_of(world: &World, round: Round) -> Year {
    if round < world.today { world.calendar.last_year(round) } else { world.calendar.first_year(round) }
}
