//! The Map screen's keys, and its lines in the command palette.

use super::painting::{PaintingMessage, Tool, painting};
use super::reading::Land;
use super::{MapScreen, Message, Own, Selection, own};
use crate::campaign::land::Command;
use crate::gui::screen::sheet::{Ask, LandAsk, run};
use crate::gui::screen::{Place, Shortcut, Tab};
use crate::gui::table::{Showing, TableOrder};
use crate::gui::view::map::Layer;
use crate::words::Words;
use crate::world::World;

pub const ZOOM_STEP: f32 = 1.5;
const PAN_STEP: f32 = 90.0;

fn ask(ask: LandAsk) -> Message {
    Message::Ask(Ask::Land(ask))
}

impl MapScreen {
    pub(super) fn keys(&self) -> Vec<Shortcut<Message>> {
        let (Some(land), Some(world)) = (&self.land, &self.view.world) else {
            let new = Shortcut::new("n", "Make a map", Message::Go(Tab::NewMap.into()));
            return self.view.is_gm().then_some(new).into_iter().collect();
        };
        let mut keys = self.province_keys(land);
        keys.extend(self.time_keys(land));
        keys.extend([
            Shortcut::note("← ↑ → ↓", "Pan, as dragging does"),
            Shortcut::new("+", "Zoom in", own(Own::Zoom(ZOOM_STEP))),
            Shortcut::new("-", "Zoom out", own(Own::Zoom(ZOOM_STEP.recip()))),
            Shortcut::new("f", "Fit the whole map", own(Own::Fit)),
        ]);
        keys.extend(match self.selection {
            _ if self.painting.is_on => Some(Shortcut::new("Escape", "Stop painting", self.toggle_painting())),
            Some(_) => Some(Shortcut::new("Escape", "Select nothing", own(Own::Select(None)))),
            None => None,
        });
        if self.view.is_gm() {
            keys.extend(self.painting_keys(land));
            keys.extend(self.map_keys());
        }
        keys.extend(self.layer_verbs(land, world));
        keys
    }

    pub(super) fn unlisted_key(&self, key: &str) -> Option<Message> {
        let land = self.land.as_ref()?;
        Some(own(match key {
            "Left" => Own::Pan([-PAN_STEP, 0.0]),
            "Right" => Own::Pan([PAN_STEP, 0.0]),
            "Up" => Own::Pan([0.0, -PAN_STEP]),
            "Down" => Own::Pan([0.0, PAN_STEP]),
            "=" => Own::Zoom(ZOOM_STEP),
            "End" => Own::Turn(land.history.today),
            digit => {
                let tool = Tool::ALL.get(digit.parse::<usize>().ok()?.checked_sub(1)?)?;
                (self.painting.is_on && tool.suits(land))
                    .then_some(Own::Painting(PaintingMessage::Tool(Some(*tool))))?
            }
        }))
    }

    pub(super) fn toggle_painting(&self) -> Message {
        let is_bare = self.land.as_ref().is_some_and(|land| land.map.provinces.is_empty());
        let tool = if is_bare { Tool::Land } else { self.painting.tool };
        painting(PaintingMessage::Tool((!self.painting.is_on).then_some(tool)))
    }

    pub(super) fn toggle_play(&self) -> Message {
        own(if self.is_playing { Own::Stop } else { Own::Play })
    }

    /// What the GM can do with the selected province. The first two are its buttons.
    pub(super) fn province_keys(&self, land: &Land) -> Vec<Shortcut<Message>> {
        let Some(region) = self.province(land).filter(|_| self.view.is_gm()) else { return Vec::new() };
        let id = land.map.ground.id(region);
        let realm = land.holder(region).and_then(|holder| land.map.realm(holder));
        let capital = run(Command::MakeCapital(id, self.view.when()));
        let mut keys = vec![
            Shortcut::new("g", "Give the province to…", ask(LandAsk::Give(id))),
            Shortcut::new("a", "Act in the province", Message::Go(Place::DeclareAt(id))),
            Shortcut::new("r", "Rename the province", ask(LandAsk::Rename(id))),
            Shortcut::new("c", "Add a claim", ask(LandAsk::Claim(id))),
        ];
        keys.extend(
            realm.filter(|it| it.capital != Some(region)).map(|_| Shortcut::verb("Make it the capital", capital)),
        );
        keys.push(Shortcut::verb("Split it into parts", ask(LandAsk::Cut(id))));
        keys.push(Shortcut::verb("Merge it into another", ask(LandAsk::Merge(id))));
        keys
    }

    /// What the GM can do with the whole map. The first is its button.
    pub(super) fn map_keys(&self) -> Vec<Shortcut<Message>> {
        vec![
            Shortcut::new("t", "Show this view at the table", own(Own::Table(TableOrder::ShowInView))),
            Shortcut::new("T", "Take the map off the table", own(Own::Table(TableOrder::Show(Showing::Overview)))),
            Shortcut::verb("Save the map as a picture or PDF", Message::Go(Place::Export)),
            Shortcut::verb("Replace the map", Message::Go(Tab::NewMap.into())),
            Shortcut::verb("Remove the map", ask(LandAsk::RemoveMap)),
        ]
    }

    fn time_keys(&self, land: &Land) -> Vec<Shortcut<Message>> {
        let (round, turn) = (land.map.round, |round| own(Own::Turn(round)));
        let mut changes = land.ticks.iter().map(|tick| tick.round);
        let earlier = changes.clone().rfind(|it| *it < round);
        let later = changes.find(|it| *it > round);
        vec![
            Shortcut::new("Space", if self.is_playing { "Pause" } else { "Play the rounds" }, self.toggle_play()),
            Shortcut::new("[", "As of the round before", turn(round - 1)),
            Shortcut::new("]", "As of the round after", turn(round + 1)),
            Shortcut::new("{", "Back to a change of borders", turn(earlier.unwrap_or(round))),
            Shortcut::new("}", "On to a change of borders", turn(later.unwrap_or(round))),
            Shortcut::new("Home", "As of the map’s first round", turn(land.history.map.first_round)),
            Shortcut::new("0", "As of the round in play", turn(land.history.today)),
        ]
    }

    fn painting_keys(&self, land: &Land) -> Vec<Shortcut<Message>> {
        let mut keys = vec![Shortcut::new("p", "Paint, or stop painting", self.toggle_painting())];
        let tools = || Tool::ALL.iter().filter(|tool| tool.suits(land));
        let take = |tool: &Tool| painting(PaintingMessage::Tool(Some(*tool)));
        keys.extend(tools().map(|tool| Shortcut::verb(format!("Paint: {tool}"), take(tool))));
        if self.painting.is_on {
            let resize = |size| painting(PaintingMessage::Size(size));
            keys.extend([
                Shortcut::note(if tools().count() == 9 { "1–9" } else { "1–7" }, "Choose a tool"),
                Shortcut::new(",", "A smaller brush", resize(self.painting.size.saturating_sub(1))),
                Shortcut::new(".", "A larger brush", resize(self.painting.size + 1)),
            ]);
        }
        keys
    }

    fn layer_verbs(&self, land: &Land, world: &World) -> Vec<Shortcut<Message>> {
        let selected = match self.selection {
            Some(Selection::Realm(society)) => Some(society),
            _ => self.province(land).and_then(|region| land.holder(region)),
        };
        let first = || world.living().min_by_key(|it| it.player.is_none()).map(|it| it.id);
        let relations = selected.or_else(first).map(Layer::Relations);
        let ratings = world.rules.keys().cloned().map(Layer::Rating);
        let show =
            |layer: Layer| Shortcut::verb(format!("Colour the map by {}", layer.name(world)), own(Own::Layer(layer)));
        [Layer::Realms].into_iter().chain(relations).chain(ratings).map(show).collect()
    }
}
