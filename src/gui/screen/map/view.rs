//! How the screen is laid out: the map over its slider and key, with one panel beside them.

use iced::widget::{column, container, row, space, stack, text::Wrapping};
use iced::{Center, Element, Fill, Right};

use super::keys::ZOOM_STEP;
use super::painting::{PaintingMessage, Tool, painting};
use super::reading::Land;
use super::slider::Slider;
use super::{MapScreen, Message, Own, Selection, own};
use crate::atlas::Overlay;
use crate::edition::marks::{past_words, secret_words, with_words, words_about};
use crate::edition::transfers::Transfer;
use crate::geography::Point;
use crate::gui::screen::{Shortcut, Tab};
use crate::gui::table::TableOrder;
use crate::gui::theme::{GAP, GUTTER, Tone, colours, outline};
use crate::gui::view::{self, map::Layer, realm_name};
use crate::gui::widget::{
    body, card, empty, header, line, muted, note, page, panel, pick, primary, scroll, secondary, small, strong, tip,
    tip_below, title, unless,
};
use crate::world::land::LandmarkKind;
use crate::world::{World, text};

const PANEL_WIDTH: f32 = 280.0;

/// A button that opens a list of things to do.
pub fn menu<'a>(name: &'a str, offers: impl Iterator<Item = Shortcut<Message>>) -> Element<'a, Message> {
    let (labels, messages): (Vec<_>, Vec<_>) = offers.filter_map(|it| Some((it.label, it.message?))).unzip();
    let choose = move |at: usize| messages[at].clone();
    let face = container(body(format!("{name} ▾")).wrapping(Wrapping::None))
        .padding([7, 10])
        .style(|theme| container::background(colours(theme).panel).border(outline(colours(theme).edge)));
    pick(labels.into_iter().enumerate(), None, choose).face(face).once().into()
}

impl MapScreen {
    pub(super) fn invitation<'a>(&'a self, world: &'a World) -> Element<'a, Message> {
        let content = match self.view.is_gm() {
            true => empty(
                "Give your history a land",
                "Generate one, import it from Azgaar’s generator, or paint over a picture of your own. \
                 Wars then move its borders, and you can look back at any year.",
                Some(primary("Make a map", Message::Go(Tab::NewMap.into())).into()),
            ),
            false => empty("No map", "None is known.", None),
        };
        page(header(title("Map"), self.view.view_as(world)), panel(content))
    }

    pub(super) fn map_view<'a>(&'a self, land: &'a Land, world: &'a World) -> Element<'a, Message> {
        let tools = self.view.is_gm().then(|| {
            let paint = match self.painting.is_on {
                true => primary("Done", self.toggle_painting()),
                false => secondary("Paint", self.toggle_painting()),
            };
            let table = secondary("To the table", own(Own::Table(TableOrder::ShowInView)));
            let table = tip_below(
                table,
                "Shows the players this part and this layer of the map, as they know them. It then follows the slider.",
            );
            line(row![paint, table, menu("More", self.map_keys().into_iter().skip(1))])
        });
        let name = line(row![title("Map"), self.layer_choice(land, world)]).spacing(20);
        let left = column![stack![self.canvas(land, world), zoom_buttons()], self.time(land, world)].spacing(GAP);
        let content = row![left.width(Fill), self.panel(land, world)].spacing(GUTTER);
        page(header(name, line(row![tools, self.view.view_as(world)])), content)
    }

    fn canvas<'a>(&'a self, land: &'a Land, world: &'a World) -> Element<'a, Message> {
        let ground = &land.map.ground;
        let tool = self.painting.is_on.then_some(self.painting.tool);
        let target = self.painting.into.filter(|_| tool == Some(Tool::Redraw)).and_then(|id| ground.region(id));
        let overlay = match tool {
            Some(Tool::Holder | Tool::Town | Tool::Label) => Overlay::default(),
            Some(_) => Overlay {
                selected: target.or(self.province(land)).into_iter().collect(),
                province_names: true,
                ..Overlay::default()
            },
            None => Overlay {
                claims: self.layer == Layer::Realms,
                marks: land.marks.clone(),
                changed: if self.layer == Layer::Realms { Transfer::hatched(&land.transfers) } else { Vec::new() },
                selected: self.selected_regions(land),
                tints: self.tints.clone(),
                ..Overlay::default()
            },
        };
        let take_up = move |point| {
            let region = ground.region_at(point);
            let holder = region.and_then(|region| land.holder(region));
            match tool {
                Some(Tool::Holder) => Some(painting(PaintingMessage::Holder(holder))),
                Some(Tool::Redraw) => Some(painting(PaintingMessage::Into(region.map(|region| ground.id(region))))),
                None if matches!(self.layer, Layer::Relations(_)) => Some(own(Own::Layer(Layer::Relations(holder?)))),
                _ => None,
            }
        };
        let map = view::map(&land.map)
            .camera(&self.camera)
            .overlay(overlay)
            .on_hover(move |point| self.describe(land, world, point))
            .on_right_click(take_up);
        match tool {
            Some(_) => map.brush(self.painting.brush(land), |stroke| painting(PaintingMessage::Stroke(stroke))).into(),
            None => {
                let pin = self.landmark(land).map(|it| it.at);
                map.pin(pin).on_click(move |point| Some(own(Own::Select(self.found_at(land, point))))).into()
            }
        }
    }

    fn found_at(&self, land: &Land, point: Point) -> Option<Selection> {
        let near = |kind| self.landmark_near(land, kind, point).map(|it| Selection::Landmark(it.id));
        let province = land.map.ground.region_at(point).map(|region| Selection::Province(land.map.ground.id(region)));
        near(LandmarkKind::Town).or(province).or_else(|| near(LandmarkKind::Label))
    }

    /// "Saltgate · Varn · claimed by Sele", and a line for each of the round's events there.
    fn describe(&self, land: &Land, world: &World, point: Point) -> Option<String> {
        let region = land.map.ground.region_at(point);
        let label = || self.landmark_near(land, LandmarkKind::Label, point).filter(|_| region.is_none());
        let landmark = self.landmark_near(land, LandmarkKind::Town, point).or_else(label);
        let landmark = landmark.map(|it| with_words(&it.name, secret_words(&it.secrecy, world)));
        let Some(region) = region else { return landmark };
        let name = with_words(land.name(region), words_about("name", &land.who_knows_name(region), world));
        let holder = land.holder(region);
        let held = with_words(
            if holder.is_some() { realm_name(&land.map, holder) } else { "unheld" },
            land.holdings(region).next().and_then(|it| secret_words(&it.secrecy, world)),
        );
        let standing = holder.and_then(|holder| self.layer.standing(holder, world));
        let claimants: Vec<_> = (land.claims(region))
            .map(|it| with_words(&text::running(land.society_name(it.society)), secret_words(&it.secrecy, world)))
            .collect();
        let passed = land.transfers.iter().find(|it| it.from.is_some() && it.regions.contains(&region));
        let parts = [
            Some(landmark.filter(|it| *it != name).map_or(name.clone(), |town| format!("{town}, in {name}"))),
            Some(held),
            standing.map(|it| with_words(&it.words, it.secret)),
            passed.map(|it| {
                let words = format!("lost by {} this round", text::running(realm_name(&land.map, it.from)));
                let lost = land.holdings(region).find(|holding| holding.society == it.from);
                with_words(&words, lost.and_then(|holding| secret_words(&holding.secrecy, world)))
            }),
            (!claimants.is_empty()).then(|| format!("claimed by {}", text::first_of(claimants, 3))),
        ];
        let first = parts.into_iter().flatten().collect::<Vec<_>>().join(" · ");
        let events = land.events.iter().filter(|it| it.region == region).take(3);
        let lines = [first].into_iter().chain(events.map(|it| with_words(&it.words, past_words(&it.event, world))));
        Some(lines.collect::<Vec<_>>().join("\n"))
    }

    fn time<'a>(&'a self, land: &'a Land, world: &'a World) -> Element<'a, Message> {
        let calendar = &world.calendar;
        let round = land.map.round;
        let rounds = land.history.map.first_round..=land.history.today;
        let first = muted(calendar.year(calendar.first_year(*rounds.start())));
        let (name, margin) = if self.is_playing { ("Pause", 12) } else { ("Play", 18) };
        let play = secondary(name, self.toggle_play()).padding(iced::padding::all(7).left(margin).right(0)).width(64);
        let play = unless(play, (rounds.start() == rounds.end()).then_some("The map has only one round so far."));
        // As wide as the longest years, so that the slider keeps its length.
        let letters = [rounds.start(), rounds.end()].map(|round| calendar.years(*round).chars().count());
        let when = column![strong(calendar.years(round)).wrapping(Wrapping::None), small(format!("Round {round}"))];
        let when = when.align_x(Right).width((8.5 * letters[0].max(letters[1]) as f32).max(66.0));
        let slider = Slider { rounds, round, ticks: &land.ticks, is_playing: self.is_playing };
        let key = container(self.key_line(land, world)).height(18).width(Fill).clip(true);
        card(column![line(row![play, first, slider, when]), key].spacing(2), false).padding([6, 12]).into()
    }

    fn panel<'a>(&'a self, land: &'a Land, world: &'a World) -> Element<'a, Message> {
        let (content, buttons) = match (self.selection, self.province(land)) {
            _ if self.painting.is_on => (self.toolbox(land, world), None),
            (Some(Selection::Realm(society)), _) => (self.realm_panel(land, world, society), None),
            (_, Some(region)) => (self.province_panel(land, world, region), self.province_buttons(land, region)),
            (Some(_), None) => (column![self.landmark_heading(land, world)], None),
            (None, None) => (self.overview(land, world), None),
        };
        let past = || {
            let words = format!("Round {} is past. A change here rewrites history from then on.", land.map.round);
            (land.map.round < land.history.today).then(|| note(words, Tone::Warn).padding([3, 12]).into())
        };
        let banner = if self.view.is_gm() { past() } else { self.view.banner(world) };
        // The banner has a place even when there is none, so that the list keeps its scrolling.
        let banner = banner.map_or_else(|| container(space()), |it| container(it).padding(iced::padding::top(GAP)));
        let buttons = buttons.map(|buttons| container(buttons).padding(iced::padding::top(GAP)));
        panel(column![scroll(content), banner, buttons]).padding(14).width(PANEL_WIDTH).into()
    }
}

fn zoom_buttons<'a>() -> Element<'a, Message> {
    let button = |sign, words, message| tip(secondary(sign, own(message)).padding([3, 10]), words);
    let buttons = row![
        button("−", "Zoom out, as the wheel does", Own::Zoom(ZOOM_STEP.recip())),
        button("+", "Zoom in, as the wheel does", Own::Zoom(ZOOM_STEP)),
        button("Fit", "Show the whole map", Own::Fit),
    ];
    container(buttons.spacing(4).align_y(Center)).padding(GAP).align_right(Fill).into()
}
