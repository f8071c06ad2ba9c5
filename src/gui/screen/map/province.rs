//! The panel of one province: who holds and claims it, its history, its towns and its neighbours.

use iced::widget::{Column, column, container, row};
use iced::{Element, Fill};

use super::past::Line;
use super::reading::Land;
use super::view::menu;
use super::{MapScreen, Message, Own, Selection, own};
use crate::campaign::land::Command;
use crate::edition::marks::{fact_words, secret_words, words_about};
use crate::geography::Region;
use crate::gui::screen::Place;
use crate::gui::screen::sheet::{Ask, LandAsk, run};
use crate::gui::theme::{self, GAP, Tone};
use crate::gui::view::{arms, fact_mark, mark};
use crate::gui::widget::{
    caps, chip_button, flow, heading, line, link, muted, pager, primary, quiet, secondary, section, serif, small,
    spread, tip,
};
use crate::world::land::{Claim, LandmarkKind};
use crate::world::text::sort_key;
use crate::world::{FactId, Landmark, PageId, SocietyId, TreatyKind, World, text};

const LINES_PER_PAGE: usize = 8;
/// Of claims, towns or neighbours.
const LISTED: usize = 30;

fn and_more<'a>(count: usize) -> Option<Element<'a, Message>> {
    (count > LISTED).then(|| muted(format!("and {} more", count - LISTED)).into())
}

impl MapScreen {
    pub(super) fn province_panel<'a>(
        &'a self,
        land: &'a Land,
        world: &'a World,
        region: Region,
    ) -> Column<'a, Message> {
        let realm = land.holder(region).and_then(|holder| land.map.realm(holder));
        let kind = if realm.is_some_and(|it| it.capital == Some(region)) { "Capital" } else { "Province" };
        let lie = if land.map.ground.layout.shape(region).seas.is_empty() { "inland" } else { "coast" };
        let close = tip(quiet("×", own(Own::Select(None))).padding([0, 5]), "Back to all realms");
        let head = column![
            spread(caps(format!("{kind} · {lie}")), close),
            spread(heading(land.name(region)), self.view.article(PageId::Province(land.map.ground.id(region)))),
            mark(words_about("name", &land.who_knows_name(region), world)),
        ];
        let page = self.page.min(self.past.len().saturating_sub(1) / LINES_PER_PAGE);
        let lines = self.past.iter().skip(page * LINES_PER_PAGE).take(LINES_PER_PAGE);
        let history = column(lines.map(|line| self.past_line(land, world, line))).push(pager(
            page,
            LINES_PER_PAGE,
            self.past.len(),
            |page| own(Own::Page(page)),
        ));
        let claims: Vec<_> = land.claims(region).collect();
        column![
            head,
            self.holder(land, world, region),
            (!claims.is_empty()).then(|| {
                column(claims.iter().take(LISTED).map(|it| self.claim(land, world, it))).push(and_more(claims.len()))
            }),
            self.landmark_heading(land, world),
            (!self.past.is_empty()).then(|| section("Its history", history.spacing(4)).spacing(4)),
            self.towns(land, world, region),
            self.borders(land, world, region),
        ]
        .spacing(12)
    }

    pub(super) fn province_buttons<'a>(&self, land: &Land, region: Region) -> Option<Element<'a, Message>> {
        let id = land.map.ground.id(region);
        let give = secondary("Give to…", Message::Ask(Ask::Land(LandAsk::Give(id)))).padding([7, 10]);
        let act = primary("Act here", Message::Go(Place::DeclareAt(id))).padding([7, 10]);
        let more = menu("More", self.province_keys(land).into_iter().skip(2));
        self.view.is_gm().then(|| row![give, act, more].spacing(6).into())
    }

    /// The town or label that is selected, if one is.
    pub(super) fn landmark_heading<'a>(&self, land: &'a Land, world: &World) -> Option<Column<'a, Message>> {
        let it = self.landmark(land)?;
        let year = world.calendar.year(world.calendar.first_year(it.first_round));
        let since = (it.first_round > land.history.map.first_round).then(|| small(format!("since {year}")));
        let name = line(row![serif(&it.name).font(theme::SERIF_BOLD), since]);
        let edit = self.view.offer("Edit", Ask::Land(LandAsk::Landmark(it.id)));
        Some(column![caps(it.kind.to_string()), spread(name, row![edit]), fact_mark(it, world)].spacing(2))
    }

    fn holder<'a>(&self, land: &'a Land, world: &World, region: Region) -> Element<'a, Message> {
        let secret = mark(land.holdings(region).next().and_then(|it| fact_words(it, world)));
        let Some(realm) = land.holder(region).and_then(|holder| land.map.realm(holder)) else {
            return column![muted("Nobody holds it."), secret].spacing(4).into();
        };
        let first = land.holdings(region).take_while(|it| it.society == Some(realm.society)).last();
        let since = self.past.iter().find(|line| line.fact == first.map(|it| FactId::Holding(it.id)));
        let since = since.map(|line| muted(format!("has held it since {}", world.calendar.year(line.year))));
        let name = link(&realm.name, Message::Go(Place::Society(realm.society)));
        column![line(row![arms(&realm.arms, 36.0), column![name, since]]), secret].spacing(4).into()
    }

    fn claim<'a>(&self, land: &Land, world: &World, claim: &Claim) -> Element<'a, Message> {
        let until = world.calendar.year(world.calendar.last_year(claim.last_round));
        let words = muted(format!("Claimed by {} until {until}", text::running(land.society_name(claim.society))));
        let remove = || tip(quiet("×", run(Command::RemoveClaim(claim.id))).padding([0, 5]), "Remove this claim");
        column![spread(words, row![self.view.is_gm().then(remove)]), fact_mark(claim, world)].into()
    }

    fn past_line<'a>(&self, land: &Land, world: &World, it: &'a Line) -> Element<'a, Message> {
        let year = link(world.calendar.year(it.year), own(Own::Turn(it.round)));
        let open = |id, words: &'a str| -> Element<'a, Message> {
            if self.view.is_gm() { link(words, Message::Go(Place::Event(id))).into() } else { muted(words).into() }
        };
        let words = serif(&it.words);
        let words = if it.round > land.map.round { words.style(faded) } else { words };
        let (event, edit) = match &it.event {
            Some((id, Some(title))) => (Some(open(*id, title)), None),
            Some((id, None)) => (None, Some(quiet("Open", Message::Go(Place::Event(*id))))),
            None => (None, None),
        };
        let edit = it.form().map(|ask| quiet("Edit", Message::Ask(Ask::Land(ask)))).or(edit);
        let edit = edit.filter(|_| self.view.is_gm()).map(|button| button.padding([1, 3]));
        let line = row![
            container(year).padding([1, 0]).width(year_width(land, world)),
            column![words, event].width(Fill),
            edit
        ]
        .spacing(6);
        column![line, mark(it.secret.clone())].into()
    }

    fn towns<'a>(&self, land: &'a Land, world: &World, region: Region) -> Option<Column<'a, Message>> {
        let is_here =
            |it: &&Landmark| it.kind == LandmarkKind::Town && land.map.ground.region_at(it.at) == Some(region);
        let towns: Vec<_> = land.map.landmarks.iter().map(AsRef::as_ref).filter(is_here).collect();
        let town = |it: &&'a Landmark| {
            let open = chip_button(&it.name, Tone::Plain, own(Own::Visit(Selection::Landmark(it.id))));
            row![open, fact_mark(*it, world)].spacing(2).wrap().into()
        };
        let listed = flow(towns.iter().take(LISTED).map(town).chain(and_more(towns.len())));
        (!towns.is_empty()).then(|| section("Towns", listed).spacing(4))
    }

    fn borders<'a>(&self, land: &'a Land, world: &World, region: Region) -> Column<'a, Message> {
        let ground = &land.map.ground;
        let holder = land.holder(region);
        let neighbours = &ground.layout.shape(region).neighbours;
        let mut listed: Vec<_> = neighbours.iter().copied().take(LISTED).collect();
        let name = |other: Option<SocietyId>| other.map_or("Unheld", |other| land.society_name(other));
        listed.sort_by_cached_key(|it| {
            (land.holder(*it) == holder, sort_key(name(land.holder(*it))), sort_key(land.name(*it)))
        });
        let neighbour = |it: &Region| {
            let open = link(land.name(*it), own(Own::Visit(Selection::Province(ground.id(*it)))));
            let holding = land.holdings(*it).next().and_then(|holding| secret_words(&holding.secrecy, world));
            let secret = holding.or_else(|| words_about("name", &land.who_knows_name(*it), world));
            row![open, mark(secret)].spacing(4).wrap().into()
        };
        let group = |regions: &[Region]| {
            let other = land.holder(regions[0]);
            // The world lags while the slider moves.
            let parties = holder.zip(other).filter(|(a, b)| a != b && world.round == land.map.round);
            let war = parties.and_then(|(a, b)| world.treaty(TreatyKind::War, a, Some(b)));
            let words = small(format!("{}{}", name(other), if war.is_some() { ", at war" } else { "" }));
            let head = line(row![words, war.and_then(|war| fact_mark(war, world))]).wrap();
            column![head, row(regions.iter().map(neighbour)).spacing(12).wrap().vertical_spacing(2)].into()
        };
        let groups = column(listed.chunk_by(|a, b| land.holder(*a) == land.holder(*b)).map(group))
            .push(and_more(neighbours.len()))
            .push(neighbours.is_empty().then(|| muted("Water on every side.")));
        section("Borders", groups.spacing(GAP / 2.0)).spacing(4)
    }
}

/// For what is yet to come, in the round in view.
fn faded(theme: &iced::Theme) -> iced::widget::text::Style {
    iced::widget::text::Style { color: Some(theme::colours(theme).muted) }
}

/// That of the longest year, so that the lines of a history begin under each other.
fn year_width(land: &Land, world: &World) -> f32 {
    let years = [world.calendar.first_year(land.history.map.first_round), world.calendar.last_year(world.today)];
    years.map(|year| 9.0 * world.calendar.year(year).chars().count() as f32).into_iter().fold(0.0, f32::max).min(80.0)
}
