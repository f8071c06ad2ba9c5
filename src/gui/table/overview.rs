//! Between events: the played societies, the map, and the round's headlines.

use std::cmp::Reverse;

use iced::alignment::Horizontal;
use iced::widget::{column, container, row, space};
use iced::{Center, Color, Fill, FillPortion, Size};

use super::headline::{Headline, listed};
use super::look::{MARGIN, Part, excerpt, fitted_name, grid, label, large, plate, seat};
use super::map::{Cameras, ShownMap, TableMap};
use super::news::{Known, says_something};
use super::turn::{self, Actions};
use super::zoom::fit;
use crate::campaign::Result;
use crate::edition::Edition;
use crate::gui::theme::Tone;
use crate::gui::view;
use crate::gui::widget::{body, chip, italic, muted, strong};
use crate::world::text::{count, shortened};
use crate::world::{EventKind, Phase, Role, SocietyId, SocietySheet, Status, World};

/// Of the societies that nobody plays.
const OTHERS: usize = 12;
const MOST_PIPS: u32 = 8;

pub struct Overview {
    map: Option<TableMap>,
    /// What the headlines are of.
    heading: &'static str,
    headlines: Vec<Headline>,
}

impl Overview {
    pub fn load(edition: &Edition, known: &Known) -> Result<Self> {
        let world = &known.world;
        let is_quiet = world.events.is_empty() && known.come_out.is_empty();
        let earlier = if is_quiet { edition.events(world.today - 1..=world.today - 1)? } else { Vec::new() };
        let mut events: Vec<_> = world.events.iter().chain(&earlier).rev().filter(|it| says_something(it)).collect();
        // While actions are being declared, those are the news.
        let is_declaring = matches!(world.phase, Phase::Internal | Phase::External);
        events.sort_by_key(|it| (it.kind() == EventKind::Drift, (it.status == Status::Declared) != is_declaring));
        let heading = match (events.is_empty(), is_quiet) {
            (false, true) => "Last round",
            (true, true) if world.open_treaties().next().is_some() => "Wars and treaties",
            _ => "This round",
        };
        let come_out = known.come_out.iter().map(|event| Headline::come_out(world, event));
        let told = events.into_iter().map(|event| Headline::of(world, event));
        let headlines = come_out.chain(told).chain(Headline::of_bonds(world, |_| true)).collect();
        Ok(Self { map: TableMap::of_round(edition, world, &ShownMap::default())?, heading, headlines })
    }

    pub fn view<'a>(&'a self, world: &'a World, turn: Option<SocietyId>, cameras: &'a Cameras) -> Part<'a> {
        let mut seated = turn::played(world);
        let mut others: Vec<_> = world.living().filter(|it| !world.is_played(it.id)).collect();
        others.sort_by_key(|it| Reverse(world.level(it.id, Role::Scope)));
        others.truncate(OTHERS);
        if seated.is_empty() {
            seated = std::mem::take(&mut others);
        }
        if seated.is_empty() && self.map.is_none() && self.headlines.is_empty() {
            let words = column![large(&world.title, 44.0).center(), italic("Its history has yet to begin.")];
            return fit(words.spacing(10).align_x(Center), 1.6).into();
        }
        let count = seated.len();
        // With nothing to go beside them, the seats take the whole width.
        let is_wide = self.map.is_none() && others.is_empty();
        let across =
            if is_wide { seated.len().div_ceil(seated.len().div_ceil(4).max(1)) } else { columns(seated.len()) };
        let seats = move |at: usize, room| tile(world, seated[at], turn == Some(seated[at].id), room);
        let powers = column![label("The powers"), grid(count, across.max(1), seats)].spacing(2);
        let news = match self.headlines.is_empty() {
            true => fit(italic("Nothing has happened yet."), 1.4).left().top().into(),
            false => listed(&self.headlines, 1.0),
        };
        let news = column![label(self.heading), news].spacing(2);
        let beside = match &self.map {
            _ if is_wide => return column![powers.height(FillPortion(2)), news.height(Fill)].spacing(8).into(),
            Some(map) => column![container(map.picture(&cameras.whole)).height(FillPortion(2)), news.height(Fill)],
            None => column![news.height(FillPortion(self.headlines.len().clamp(2, 8) as u16)), shields(others)],
        };
        let powers = powers.width(FillPortion(if across > 1 { 12 } else { 9 }));
        row![powers, beside.spacing(8).width(FillPortion(11))].spacing(MARGIN).into()
    }
}

/// Of so many seats in half the table's width.
pub fn columns(seats: usize) -> usize {
    seats.div_ceil(6).clamp(1, 2).max(seats.div_ceil(8))
}

fn shields(others: Vec<&SocietySheet>) -> Part<'_> {
    let count = others.len();
    let across = if others.len() > 6 { 4 } else { 3 };
    let shield = move |at: usize, room: Size| -> Part<'_> {
        let arms = view::arms(&others[at].record.arms, (room.height * 0.58).min(room.width * 0.8));
        column![arms, fitted_name(&excerpt(&others[at].name, 30), 1.0, Horizontal::Center).top()].align_x(Center).into()
    };
    column![label("Other powers"), grid(count, across, shield)].spacing(4).height(FillPortion(6)).into()
}

/// The highest first, each as its name and its word.
fn leading(world: &World, society: &SocietySheet) -> Vec<(String, &'static str)> {
    let rated = world.rules.attributes.iter().filter(|it| !it.retired && it.role != Some(Role::Scope));
    let mut rated: Vec<_> = rated.map(|it| (it, society.values.level(&it.key))).collect();
    rated.sort_by_key(|(_, level)| Reverse(*level));
    rated.into_iter().map(|(it, level)| (shortened(&it.name, 24), level.word(world.rules.ladder_of(&it.key)))).collect()
}

/// A full pip for each action that is left, a hollow one for each that is spent, and the same in words.
fn actions<'a>(world: &World, society: &SocietySheet) -> Option<Part<'a>> {
    let Actions { left, total } = Some(turn::actions(world, society)).filter(|it| it.total > 0)?;
    let words = match turn::waiting(world, society.id).count() {
        0 if world.phase == Phase::Resolution => "✓ Nothing to roll".into(),
        waiting if world.phase == Phase::Resolution => format!("{} to roll", count(waiting, "action")),
        _ => format!("{} left", count(left as usize, "action")),
    };
    let pip = |at: u32| -> Part<'a> {
        let hole = plate(space().width(7).height(7), 3.5, move |c| {
            (if at < left { c.accent_ink } else { c.panel }, Color::BLACK)
        });
        plate(hole, 5.5, |c| (c.accent_ink, c.ink)).padding(2).into()
    };
    let has_pips = world.phase != Phase::Resolution && total <= MOST_PIPS;
    let pips = has_pips.then(|| row((0..total).map(pip)).spacing(2));
    Some(row![pips, strong(words).line_height(1.15)].spacing(6).align_y(Center).into())
}

/// Each line has its own share of the room, so that a long name leaves the rest as large as its neighbours'.
fn tile<'a>(world: &'a World, society: &'a SocietySheet, has_turn: bool, room: Size) -> Part<'a> {
    let is_tall = room.height > room.width * 0.75;
    let is_narrow = room.width < 300.0;
    let player =
        Some(excerpt(&turn::players(world, society), 12)).filter(|it| !it.is_empty() && (is_tall || !is_narrow));
    let badge = 34.0 + 8.5 * player.as_ref().map_or(4, |it| it.chars().count()) as f32;
    let who: Option<Part<'a>> = match has_turn {
        true => Some(chip(format!("▸\u{a0}{}", player.as_deref().unwrap_or("Turn")), Tone::Accent).into()),
        false => player.map(|player| muted(player).size(16).into()),
    };
    let ratings = leading(world, society).into_iter();
    let arms = &society.record.arms;
    let share = |part: Part<'a>, share: u16| container(part).height(FillPortion(share));
    if is_tall {
        let rating = |(name, word): (String, &'static str)| row![muted(name).width(Fill), strong(word)].into();
        let ratings = column(ratings.take(if room.height > 350.0 { 5 } else { 3 }).map(rating)).width(160);
        let facts = fit(column![who, ratings, actions(world, society)].spacing(4).align_x(Center), 1.6).needing(185.0);
        let name = fitted_name(&society.name, 2.0, Horizontal::Center);
        let parts = column![view::arms(arms, room.height * 0.27), share(name.into(), 2), share(facts.into(), 6)];
        return seat(parts.spacing(4).align_x(Center), has_turn).padding(10).into();
    }
    let height = (room.height - 8.0).min(room.width * 0.32);
    let most = height / 68.0;
    let ratings: Vec<_> = ratings.take(2).map(|(name, word)| format!("{word} {name}")).collect();
    let ratings = ratings.join(" · ");
    let needed = ratings.chars().count() as f32 * 7.4;
    let name =
        container(fitted_name(&society.name, most, Horizontal::Left)).width(FillPortion(if is_narrow { 2 } else { 3 }));
    let head = row![name, who.map(|who| fit(who, 1.2).needing(badge).right())].spacing(4);
    let words = column![
        share(head.into(), 7),
        share(fit(body(ratings).line_height(1.15), most.min(1.3)).needing(needed).left().into(), 4),
        share(fit(row![actions(world, society)], most.min(1.4)).needing(180.0).left().into(), 4),
    ];
    let arms = view::arms(arms, (room.height * 0.62).min(room.width * 0.19));
    let parts = row![arms, words.width(Fill).height(height)].spacing(10).align_y(Center);
    seat(parts, has_turn).padding([4, 10]).align_y(Center).into()
}
