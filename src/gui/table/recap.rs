//! Looking back: "last time" as a session opens, and what changed as a round closes.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use iced::alignment::Horizontal;
use iced::widget::{column, container, row, space};
use iced::{Center, FillPortion};

use super::headline::{Headline, arms_of, change_words, is_war, listed, name};
use super::look::{MARGIN, Part, excerpt, fitted_name, grid, label, large, seat};
use super::map::{Cameras, ShownMap, TableMap};
use super::news::{Known, says_something};
use super::overview::columns;
use super::zoom::fit;
use super::{Cues, turn};
use crate::campaign::Result;
use crate::chronicle;
use crate::edition::Edition;
use crate::gui::theme::Tone;
use crate::gui::view;
use crate::gui::widget::{chip, italic, muted, serif};
use crate::world::text::count;
use crate::world::{Arms, Change, Event, EventKind, Prominence, Round, SocietySheet, Status, Thread, World};

const STORIES: usize = 4;
/// Of rounds that "last time" looks back on.
const FURTHEST: i32 = 10;
const THREADS: usize = 2;
/// In milliseconds, between one part and the next.
const APART: usize = 220;

/// Whether it changes more than a figure on a sheet.
fn is_turning_point(change: &Change) -> bool {
    use Change::{Discover, Effect, Flag, Following, Relation, SetRelation, Thread};
    !matches!(
        change,
        Effect { .. }
            | Relation { .. }
            | SetRelation { .. }
            | Flag { .. }
            | Following { .. }
            | Discover { .. }
            | Thread { .. }
    )
}

/// Land is told by the map. What began and ended within the round would read as if it still stood.
fn is_listed(change: &Change, world: &World) -> bool {
    match *change {
        Change::Land { .. } => false,
        Change::Begin { kind, society, other } => world.treaty(kind, society, other).is_some(),
        _ => is_turning_point(change),
    }
}

/// How much the players would want to be reminded of it.
fn weight(world: &World, event: &Event) -> i32 {
    let is_theirs = [event.society, event.target].into_iter().flatten().any(|id| world.is_played(id));
    let marks = [
        (event.prominence == Prominence::Leading, 10),
        (is_theirs, 5),
        (event.changes().any(is_turning_point), 4),
        (matches!(event.kind(), EventKind::Duel | EventKind::Scene | EventKind::Juncture), 3),
        (!event.prose.is_empty(), 2),
    ];
    let swing = event.verdict.as_ref().map_or(0, |verdict| verdict.outcome.value().abs());
    swing + marks.into_iter().filter_map(|(has, weight)| has.then_some(weight)).sum::<i32>()
}

fn is_told(event: &Event) -> bool {
    event.status == Status::Accepted && event.prominence != Prominence::Omitted && says_something(event)
}

/// How a duel ended, the story of a scene, or else the chronicle's sentence.
fn told(edition: &Edition, world: &World, event: &Event) -> Result<String> {
    let played = match event.kind() {
        EventKind::Duel => edition
            .duel(event.id)?
            .and_then(|duel| Some(format!("{}. {}", duel.ending()?, duel.details().last().unwrap_or_default()))),
        EventKind::Scene => edition.scene(event.id)?.map(|scene| chronicle::vignette(&scene).join(" ")),
        _ => None,
    };
    Ok(played.filter(|words| !words.is_empty()).unwrap_or_else(|| chronicle::sentence(world, event)))
}

fn title<'a>(words: &'a str, years: &'a str) -> Part<'a> {
    let words = row![large(words, 38.0), muted(years).size(20)].spacing(14).align_y(Center);
    container(fit(words, 1.0).left()).height(44).into()
}

pub struct LastTime {
    years: String,
    stories: Vec<Story>,
    /// The wars and the questions that are still open.
    open: Vec<Headline>,
    map: Option<TableMap>,
}

struct Story {
    arms: Option<Arms>,
    name: String,
    told: String,
}

impl LastTime {
    /// From the start of the last session that began in an earlier round, or else of the round before.
    pub fn load(edition: &Edition, known: &Known) -> Result<Option<Self>> {
        let (world, today) = (&known.world, known.world.today);
        let first = known.sessions.iter().map(|session| session.round).rfind(|round| *round < today);
        let first = first.unwrap_or(today - 1).max(today - FURTHEST).max(Round::FIRST);
        let events = edition.events(first..=today)?;
        let mut chief: Vec<_> = events.iter().enumerate().filter(|(_, event)| is_told(event)).collect();
        chief.sort_by_cached_key(|(at, event)| Reverse((weight(world, event), *at)));
        let chief: BTreeMap<_, _> = chief.into_iter().take(STORIES).collect();
        let Some(last) = chief.values().map(|event| event.round).max() else { return Ok(None) };

        let mut stories = Vec::new();
        let mut then = None::<World>;
        for event in chief.into_values() {
            let of_its_round = then.take().filter(|it| it.round == event.round);
            let then = then.insert(of_its_round.map_or_else(|| edition.world(event.round), Ok)?);
            let told = told(edition, then, event)?;
            let is_named = event.kind() != EventKind::Note || !event.title.is_empty();
            let name = if is_named { excerpt(&name(then, event), 70) } else { String::new() };
            stories.push(Story { arms: arms_of(then, event.society), name, told: excerpt(&told, 190) });
        }
        let asked = |thread: &Thread| Headline { arms: None, words: thread.text.clone(), tag: None };
        let mut open = Headline::of_bonds(world, is_war);
        open.extend(world.threads.iter().rev().take(THREADS).map(asked));
        let years = world.calendar.span(world.calendar.first_year(first), world.calendar.last_year(last));
        Ok(Some(Self { years, stories, open, map: TableMap::of_round(edition, world, &ShownMap::default())? }))
    }

    pub fn view<'a>(&'a self, cues: Cues, cameras: &'a Cameras) -> Part<'a> {
        let story = |(at, story): (usize, &'a Story)| {
            let arms = story.arms.as_ref().map_or_else(|| space().width(38).into(), |arms| view::arms(arms, 46.0));
            let name = (!story.name.is_empty()).then(|| large(&story.name, 22.0));
            let words = column![name, serif(&story.told).size(18).line_height(1.15)];
            cues.entered.after(at * APART).rise(row![arms, words].spacing(12))
        };
        let stories = fit(column(self.stories.iter().enumerate().map(story)).spacing(12), 1.6).left().top();
        let map = self.map.as_ref().map(|map| container(map.picture(&cameras.whole)).height(FillPortion(3)));
        let open = (!self.open.is_empty())
            .then(|| column![label("Still open"), listed(&self.open, 1.0)].height(FillPortion(2)));
        let beside = (map.is_some() || open.is_some()).then(|| column![map, open].spacing(8).width(FillPortion(2)));
        let told = column![title("Last time", &self.years), stories].spacing(8).width(FillPortion(3));
        row![told, beside].spacing(MARGIN).into()
    }
}

pub struct Changes {
    years: String,
    fortunes: Vec<Fortune>,
    /// Land, wars, treaties, deaths and the like.
    turns: Vec<Headline>,
    map: Option<TableMap>,
}

/// How a played society's sheet differs in the new round.
struct Fortune {
    arms: Arms,
    name: String,
    /// The greatest first.
    shifts: Vec<(String, i32)>,
}

impl Fortune {
    fn of(society: &SocietySheet, before: &World, now: &World, provinces: i32) -> Self {
        let shift = |key| {
            let was = before.values(society.id)?.level(key);
            let is = society.values.level(key);
            let by = is.value() - was.value();
            let word = is.word(now.rules.ladder_of(key));
            (by != 0).then(|| (format!("{} {} {word}", now.rules.name_of(key), if by > 0 { "↑" } else { "↓" }), by))
        };
        let mut shifts: Vec<_> = now.rules.keys().filter_map(shift).collect();
        shifts.sort_by_key(|(_, by)| Reverse(by.abs()));
        if provinces != 0 {
            let way = if provinces > 0 { "won" } else { "lost" };
            shifts.insert(0, (format!("{} {way}", count(provinces.unsigned_abs() as usize, "province")), provinces));
        }
        Self { arms: society.record.arms.clone(), name: society.name.clone(), shifts }
    }

    fn view(&self, room: iced::Size) -> Part<'_> {
        let most = if room.height > 100.0 { 6 } else { 2 };
        let chips = self.shifts.iter().take(most).map(|(words, by)| chip(words.as_str(), Tone::of(*by)).into());
        let rest = self.shifts.len().saturating_sub(most);
        let chips = row(chips).push((rest > 0).then(|| muted(format!("{rest} more"))));
        let chips = chips.push(self.shifts.is_empty().then(|| muted("As it was")));
        let chips = fit(chips.spacing(4).align_y(Center).wrap().vertical_spacing(3), 1.3).left().top();
        let name = container(fitted_name(&self.name, 1.4, Horizontal::Left)).height((room.height * 0.4).min(44.0));
        let arms = view::arms(&self.arms, (room.height * 0.62).min(room.width * 0.17));
        let rows = self.shifts.len().clamp(1, most).div_ceil(2) as f32;
        let words = column![name, chips].height((room.height - 8.0).min(44.0 + 36.0 * rows));
        seat(row![arms, words].spacing(10).align_y(Center), false).padding([4, 10]).align_y(Center).into()
    }
}

impl Changes {
    pub fn load(edition: &Edition, known: &Known) -> Result<Option<Self>> {
        let (now, round) = (&known.world, known.world.today - 1);
        if round < Round::FIRST {
            return Ok(None);
        }
        let before = edition.world(round)?;
        let map = TableMap::of_round(edition, &before, &ShownMap { round: Some(round), ..ShownMap::default() })?;
        let mut turns: Vec<_> = known.come_out.iter().map(|event| Headline::come_out(&before, event)).collect();
        turns.extend(map.iter().flat_map(TableMap::transfers));
        let mut events: Vec<_> = before.events.iter().filter(|event| is_told(event)).collect();
        events.sort_by_cached_key(|event| Reverse(weight(&before, event)));
        let mut lesser = Vec::new();
        for event in events {
            let turned = event.changes().filter(|it| is_listed(it, &before));
            let line = |change: &Change| Headline {
                words: change_words(&before, change),
                tag: None,
                ..Headline::of(&before, event)
            };
            let lines: Vec<_> = turned.map(line).collect();
            if lines.is_empty() {
                lesser.push(Headline::of(&before, event));
            }
            turns.extend(lines);
        }
        turns.extend(lesser);
        let fortunes = turn::played(now)
            .into_iter()
            .map(|society| Fortune::of(society, &before, now, map.as_ref().map_or(0, |map| map.gain_of(society.id))))
            .collect();
        Ok(Some(Self { years: before.years(), fortunes, turns, map }))
    }

    pub fn view<'a>(&'a self, cues: Cues, cameras: &'a Cameras) -> Part<'a> {
        let count = self.fortunes.len();
        let across = columns(count);
        let fortune =
            move |at: usize, room| cues.entered.after(at * APART * 3 / count.max(3)).rise(self.fortunes[at].view(room));
        let sheets = column![title("What changed", &self.years), grid(count, across, fortune)].spacing(6);
        let turns = match self.turns.is_empty() {
            true => fit(italic("The years passed quietly."), 1.5).into(),
            false => listed(&self.turns, 1.0),
        };
        let map = self.map.as_ref().map(|map| container(map.picture(&cameras.whole)).height(FillPortion(3)));
        let turns = column![label("In those years"), turns].spacing(2);
        let beside = column![map, turns.height(FillPortion(2))].spacing(8).width(FillPortion(11));
        row![sheets.width(FillPortion(if across > 1 { 12 } else { 9 })), beside].spacing(MARGIN).into()
    }
}
