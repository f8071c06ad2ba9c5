//! Answering the screen's own messages, with no more reading than each needs.

use super::{Load, MapScreen, Message, Own, Selection};
use crate::gui::screen::Action;
use crate::gui::table::TableOrder;
use crate::gui::view::map::{Framing, Layer};
use crate::world::Round;

impl MapScreen {
    pub(super) fn answer(&mut self, message: Own) -> Action<Message> {
        let Some(land) = &self.land else { return Action::none() };
        let ground = &land.map.ground;
        let round = land.map.round;
        let today = land.history.today;
        match message {
            Own::Select(selection) => return self.select(selection),
            Own::Visit(selection) => {
                self.selection = Some(selection);
                self.selected_point(land).into_iter().for_each(|point| self.camera.bring_into_view(ground, point));
                return self.select(Some(selection));
            }
            Own::Frame(selection) => {
                self.is_sought = true;
                return self.select(Some(selection));
            }
            Own::Layer(layer) => {
                self.painting.is_on &= layer == Layer::Realms;
                self.layer = layer;
                return self.read(Load::Round);
            }
            Own::Page(page) => self.page = page,
            Own::Turn(to) => {
                self.is_playing = false;
                // A leap to a change that is a secret would show the table when it was.
                let leaps = (to.0 - round.0).abs() > 1 && to != today && to != land.history.map.first_round;
                let is_telling = leaps && !land.ticks.iter().any(|tick| tick.round == to && !tick.is_secret);
                self.view.round = Some(to);
                return if is_telling { self.read(Load::Round) } else { self.turn(to, Load::Round) };
            }
            Own::Slide(to) => {
                self.is_playing = false;
                return self.turn(to, Load::Glimpse);
            }
            Own::Play => {
                let from = if round == today { land.history.map.first_round } else { round };
                self.is_playing = from < today;
                return self.turn(from, Load::Round);
            }
            Own::PlayOn if self.is_playing => {
                self.is_playing = round + 1 < today;
                return self.turn(round + 1, if self.is_playing { Load::Glimpse } else { Load::Round });
            }
            Own::PlayOn => {}
            Own::Stop => {
                self.is_playing = false;
                return self.read(Load::Round);
            }
            Own::Pan(by) => self.camera.pan(ground, by),
            Own::Zoom(factor) => self.camera.zoom(ground, factor, None),
            Own::Fit => self.camera.frame(Framing::Whole),
            Own::Table(order) => return Action::at_table(order),
            Own::Painting(message) => return self.paint(message),
        }
        Action::none()
    }

    pub(super) fn select(&mut self, selection: Option<Selection>) -> Action<Message> {
        self.selection = selection;
        // While painting, the list is of societies.
        if !self.painting.is_on {
            self.page = 0;
        }
        self.read(Load::Round)
    }

    fn turn(&mut self, round: Round, load: Load) -> Action<Message> {
        self.view.round = Some(round);
        let round = self.settle_round(self.land.as_ref().map_or(round, |land| land.history.today));
        let follow = self.view.is_gm().then(|| Action::at_table(TableOrder::Follow(round)));
        self.read(load).and(follow.unwrap_or_else(Action::none))
    }

    fn read(&mut self, load: Load) -> Action<Message> {
        self.next_load = load;
        Action::reload_screen()
    }
}
