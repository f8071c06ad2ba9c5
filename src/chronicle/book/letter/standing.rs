//! How the reader stands for the next round: their map, what has changed, their sheet, and the actions that they have.

use std::sync::Arc;

use super::orders::level;
use crate::chronicle::Error;
use crate::chronicle::book::handouts::{plain, section, sheet_blocks};
use crate::chronicle::book::plates;
use crate::chronicle::document::{Block, Chapter, Plate, Text};
use crate::chronicle::word::prose;
use crate::chronicle::word::voice::{Cues, Voice};
use crate::edition::Edition;
use crate::edition::briefing::Briefing;
use crate::edition::map::LandHistory;
use crate::fudge::{Ladder, Level, signed};
use crate::geography::Region;
use crate::world::{AttrKey, Change, EventKind, Pair, PlayerId, SocietySheet, Status, Subject, World, text};

/// A chapter for each society that they play, or play somebody in. `world` is of the round that the letter answers.
pub fn sheets(edition: &Edition, voice: &mut Voice, world: &World, player: PlayerId) -> Result<Vec<Chapter>, Error> {
    let briefing = edition.briefing_for(world.round + 1)?;
    let land = edition.land_history()?;
    let before = (world.round.0 > 1).then(|| edition.world(world.round - 1)).transpose()?;
    let next = &briefing.world;
    let mut chapters = Vec::new();
    // A sheet is of a whole round, so it shows all that has been played of that.
    let has_begun =
        next.events.iter().any(|event| event.status == Status::Accepted && event.kind() == EventKind::Action);
    let when = if has_begun { "letter.later" } else { "letter.coming" };
    for muster in &briefing.musters {
        let actors =
            || [muster.society.into()].into_iter().chain(next.members(muster.society).map(|it| Subject::from(it.id)));
        let Some(society) =
            next.society(muster.society).filter(|_| actors().any(|it| next.player_of(it) == Some(player)))
        else {
            continue;
        };
        let mut blocks = Vec::new();
        let mut changed = values_changed(voice, world, next, society);
        changed.extend(relations_changed(voice, before.as_ref(), world, next, society));
        changed.extend(land.iter().flat_map(|land| land_changed(voice, land, world, society)));
        if changed.is_empty() {
            changed.push(plain(voice.word("letter.changed.none")));
        }
        section(&mut blocks, voice, "letter.changed", changed);
        blocks.push(Block::Subheading(plain(voice.word("letter.sheet"))));
        blocks.extend(sheet_blocks(voice, next, muster, society));
        let allowances = actors()
            .filter(|actor| next.player_of(*actor) == Some(player))
            .map(|it| allowance(voice, &briefing, it))
            .collect();
        section(&mut blocks, voice, "letter.next", allowances);
        chapters.push(Chapter {
            kicker: voice.label(when, &Cues::default().with("number", next.round.to_string())),
            years: next.years(),
            title: prose::curled(&society.name),
            plate: land.as_ref().and_then(|land| plate(voice, land, world, society)),
            fitted_to: Some(1),
            blocks,
            ..Chapter::default()
        });
    }
    Ok(chapters)
}

fn values_changed(voice: &mut Voice, world: &World, next: &World, society: &SocietySheet) -> Vec<Text> {
    let Some(old) = world.society(society.id) else { return Vec::new() };
    let ratings = next.rules.keys().map(|key| {
        let levels = [old, society].map(|it| it.values.level(key));
        (key.clone(), levels.map(|it| (it.value(), level(it, next.rules.ladder_of(key)))))
    });
    let [was, is] = [(world, old), (next, society)].map(|(world, it)| world.main_army(it));
    let army = [(AttrKey::FORCE, [was.force, is.force]), (AttrKey::SIZE, [was.size, is.size])];
    let army = army.map(|(key, values)| (key, values.map(|it| (it, signed(it)))));
    let line = |(key, [(from, first), (to, second)]): (AttrKey, [(i32, String); 2])| {
        let cues =
            Cues::default().naming("name", &next.rules.name_of(&key)).with("first", first).with("second", second);
        (from != to).then(|| {
            prose::spans(&voice.say(if to > from { "label.letter.rises" } else { "label.letter.falls" }, &cues))
        })
    };
    ratings.chain(army).filter_map(line).collect()
}

/// Relations move at once, so they are held against the end of the round `before`. The first round has only its steps.
fn relations_changed(
    voice: &mut Voice,
    before: Option<&World>,
    world: &World,
    next: &World,
    society: &SocietySheet,
) -> Vec<Text> {
    let line = |other: &SocietySheet| {
        let step = |change: &Change| match *change {
            Change::Relation { by, .. } if change.relations() == Some(Pair::new(society.id, other.id)) => by,
            _ => 0,
        };
        let accepted = world.events.iter().filter(|event| event.status == Status::Accepted);
        let steps: i32 = accepted.flat_map(|event| event.changes()).map(step).sum();
        let at_first = || Level::clamped(world.relation(society.id, other.id).value() - steps);
        let from = before.map_or_else(at_first, |before| before.relation(society.id, other.id));
        let to = next.relation(society.id, other.id);
        let cues = Cues::default().naming("name", &text::running(&other.name));
        let cues = cues.with("first", level(from, Ladder::Level)).with("second", level(to, Ladder::Level));
        (from != to).then(|| prose::spans(&voice.say("label.letter.relations", &cues)))
    };
    next.living().filter_map(line).collect()
}

fn land_changed(voice: &mut Voice, land: &LandHistory, world: &World, society: &SocietySheet) -> Vec<Text> {
    let (before, after) = (land.before(world.round), land.at(world.round));
    let mut moved = |key: &str, is_gain: bool| {
        let pairs = before.provinces.iter().zip(&after.provinces);
        let held = |holder| holder == Some(society.id);
        let names = pairs
            .filter(|(old, new)| held(old.holder) != is_gain && held(new.holder) == is_gain)
            .map(|(_, new)| &new.name);
        voice.attempt(&[key], &Cues::default().naming("place", &text::list(names))).map(|line| prose::spans(&line))
    };
    [moved("label.letter.gained", true), moved("label.letter.lost", false)].into_iter().flatten().collect()
}

fn plate(voice: &mut Voice, land: &LandHistory, world: &World, society: &SocietySheet) -> Option<Arc<Plate>> {
    if world.round < land.map.first_round {
        return None;
    }
    let (before, view) = (land.before(world.round), land.at(world.round));
    let holders = |region: Region| [&before, &view].map(|it| it.provinces[region.0].holder);
    let regions = view.ground.layout.regions();
    let focus = regions.clone().filter(|region| holders(*region).contains(&Some(society.id))).collect();
    let changed = regions.map(|region| (region, holders(region))).filter(|(_, [old, new])| old != new);
    let changed = changed.map(|(region, [old, _])| (region, old)).collect();
    let marks = view.marks(&world.rules, &world.events, world.today);
    let mut plate = Plate { focus, ..plates::whole(voice, view) };
    plate.overlay.changed = changed;
    plate.overlay.marks = marks;
    plate.overlay.claims = true;
    Some(Arc::new(plate))
}

/// With the slots that their projects will take.
fn allowance(voice: &mut Voice, briefing: &Briefing, actor: Subject) -> Text {
    let world = &briefing.world;
    let actions = briefing.actions(actor);
    let working = world
        .projects_of(actor)
        .filter(|it| !it.paused && !it.stalled && (it.part < it.of || it.latest_round == world.round));
    let cues =
        Cues::default().naming("name", world.name(actor)).with("number", text::count(actions as usize, "action"));
    let cues = cues.naming("names", &text::list(working.map(|project| format!("“{}”", project.title))));
    prose::spans(&voice.attempt(&["label.letter.actions.projects", "label.letter.actions"], &cues).unwrap_or_default())
}
