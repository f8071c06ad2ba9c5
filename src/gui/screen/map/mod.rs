//! The Map screen: the land in any round, what is known of each province, and the GM's brushes.

mod key;
mod keys;
mod layers;
mod overview;
mod painting;

#[cfg(test)]
mod painting_tests;
mod past;
mod province;
mod reading;
mod slider;
#[cfg(test)]
mod tests;
mod toolbox;
mod update;
mod view;

use std::collections::HashMap;
use std::sync::Arc;

use iced::Element;
use iced::widget::space;
use painting::{Painting, PaintingMessage};
use reading::Land;
#[cfg(any(test, feature = "bench"))]
pub use slider::SLIDER;

use super::sheet::{self as shared, SheetView};
use super::{Action, Place, SharedScreen, Shortcut};
use crate::campaign::Result;
use crate::edition::Edition;
use crate::geography::{Point, Region};
use crate::gui::table::{ShownMap, TableOrder};
use crate::gui::view::map::{Camera, Framing, Layer};
use crate::world::{Id, Landmark, ProvinceId, Rgb, Round, SocietyId, World};

#[derive(Default)]
pub struct MapScreen {
    view: SheetView,
    /// None if the audience knows of no map.
    land: Option<Land>,
    camera: Camera,
    layer: Layer,
    tints: Option<HashMap<SocietyId, Rgb>>,
    selection: Option<Selection>,
    /// A link has named the selection, so the next load brings it into view.
    is_sought: bool,
    /// Of the selected province.
    past: Vec<past::Line>,
    /// Of the list in the panel.
    page: usize,
    is_playing: bool,
    painting: Painting,
    next_load: Load,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Selection {
    Province(ProvinceId),
    /// With the province that it lies in, if any.
    Landmark(Id<Landmark>),
    Realm(SocietyId),
}

/// How much a load must read. It is less than all only straight after a message that has written nothing.
#[derive(Clone, Copy, Default, PartialEq)]
enum Load {
    #[default]
    All,
    /// What has to do with the round in view and the selection, and is not read yet.
    Round,
    /// The slider is on its way, so the round's world is read only if something on view follows it.
    Glimpse,
}

#[derive(Clone, Debug)]
pub enum Own {
    Select(Option<Selection>),
    /// Selects, and pans there if need be.
    Visit(Selection),
    /// Selects, and fills the view with it.
    Frame(Selection),
    Layer(Layer),
    Page(usize),
    Turn(Round),
    /// As `Turn`, with more to come, and then `Stop`.
    Slide(Round),
    Play,
    PlayOn,
    Stop,
    Pan([f32; 2]),
    Zoom(f32),
    Fit,
    Table(TableOrder),
    Painting(PaintingMessage),
}

type Message = shared::Message<Own>;

fn own(message: Own) -> Message {
    Message::Own(message)
}

impl MapScreen {
    fn landmark<'a>(&self, land: &'a Land) -> Option<&'a Landmark> {
        let Some(Selection::Landmark(id)) = self.selection else { return None };
        land.history.landmarks.iter().find(|it| it.id == id).map(AsRef::as_ref)
    }

    fn province(&self, land: &Land) -> Option<Region> {
        match self.selection? {
            Selection::Province(id) => land.map.ground.region(id),
            Selection::Landmark(_) => land.map.ground.region_at(self.landmark(land)?.at),
            Selection::Realm(_) => None,
        }
    }

    fn selected_regions(&self, land: &Land) -> Vec<Region> {
        match self.selection {
            Some(Selection::Realm(society)) => land.held_by(society),
            _ => self.province(land).into_iter().collect(),
        }
    }

    fn selected_point(&self, land: &Land) -> Option<Point> {
        let centre = || Some(land.map.ground.layout.shape(self.province(land)?).centre);
        self.landmark(land).map(|it| it.at).or_else(centre)
    }

    fn frame_selection(&self, land: &Land) {
        let regions = self.selected_regions(land);
        self.camera.frame(match self.selected_point(land) {
            Some(centre) if regions.is_empty() => {
                Framing::Across { centre, width: land.map.ground.terrain.mesh.size()[0] / 2.0 }
            }
            _ => Framing::Around(regions),
        });
    }

    fn read_history(&mut self, edition: &Edition) -> Result<()> {
        let old = self.land.take();
        let Some(history) = edition.land_history()? else {
            self.painting = Painting::default();
            self.is_playing = false;
            return Ok(());
        };
        if old.is_some_and(|old| !Arc::ptr_eq(&old.map.ground.terrain, &history.ground.terrain)) {
            self.camera.frame(Framing::Whole);
        }
        let round = self.view.round.unwrap_or(edition.today()).min(edition.today());
        self.land = Some(Land::new(history, round, edition)?);
        Ok(())
    }

    /// The round in view, which stays within the map's time, and within that of a town that is sought.
    fn settle_round(&mut self, today: Round) -> Round {
        let sought = self.land.as_ref().and_then(|land| self.landmark(land)).filter(|_| self.is_sought);
        let first = self.land.as_ref().map_or(today, |land| land.history.map.first_round);
        let round = self.view.round.unwrap_or(today).max(sought.map_or(first, |it| it.first_round)).min(today);
        self.view.round = (round < today).then_some(round);
        round
    }
}

impl SharedScreen for MapScreen {
    type Own = Own;

    fn shared_view(&mut self) -> &mut SheetView {
        &mut self.view
    }

    fn place(&self) -> Option<Place> {
        Some(match self.selection? {
            Selection::Province(id) => Place::Province(id, None),
            Selection::Landmark(id) => Place::Landmark(id),
            Selection::Realm(id) => Place::Realm(id, None),
        })
    }

    fn map_in_view(&self) -> Option<ShownMap> {
        Some(ShownMap { round: self.view.round, framing: self.camera.framing(), layer: self.layer.clone() })
    }

    fn frame(&mut self, framing: Framing) {
        self.is_sought = false;
        self.camera.frame(framing);
    }

    fn go(&mut self, place: &Place) -> Action<Message> {
        self.is_playing = false;
        let (selection, round) = match *place {
            Place::Province(id, round) => (Selection::Province(id), round),
            Place::Landmark(id) => (Selection::Landmark(id), None),
            Place::Realm(id, round) => (Selection::Realm(id), round),
            Place::FaithOnMap(id, round) => {
                self.layer = Layer::Faith(id);
                self.view.round = Some(round);
                self.selection = None;
                return Action::none();
            }
            _ => return Action::none(),
        };
        self.selection = Some(selection);
        self.view.round = round.or(self.view.round);
        self.is_sought = true;
        self.painting.is_on = false;
        self.page = 0;
        Action::none()
    }

    fn load(&mut self, edition: &Edition) -> Result<()> {
        let load = std::mem::take(&mut self.next_load);
        if load == Load::All {
            self.read_history(edition)?;
        }
        let round = self.settle_round(edition.today());
        let follows_world = self.layer != Layer::Realms || matches!(self.selection, Some(Selection::Realm(_)));
        let will_do = |world: &Arc<World>| match load {
            Load::All => false,
            Load::Round => world.round == round,
            Load::Glimpse => world.round == round || !follows_world,
        };
        let world = match self.view.world.clone().filter(will_do) {
            Some(world) => world,
            None => self.view.load(edition)?,
        };
        self.land.iter_mut().try_for_each(|land| land.turn_to(round, edition))?;
        let Some(land) = &self.land else { return Ok(()) };
        if self.layer.is_gone(&world) {
            self.layer = Layer::Realms;
        }
        self.tints = self.layer.tints(&land.map, &world);
        if load == Load::Glimpse {
            return Ok(());
        }
        self.painting.forget_what_is_gone(land, &world);
        let is_known = match self.selection {
            Some(Selection::Realm(id)) => land.history.societies.iter().any(|it| it.id == id),
            _ => self.selected_point(land).is_some(),
        };
        self.selection = self.selection.filter(|_| is_known);
        let past = self.province(land).map(|region| past::read(&land.history, region, edition));
        self.past = past.transpose()?.unwrap_or_default();
        if std::mem::take(&mut self.is_sought) && is_known {
            self.frame_selection(land);
        }
        Ok(())
    }

    fn update(&mut self, message: Message) -> Action<Message> {
        match message {
            Message::Own(own) => self.answer(own),
            message => {
                self.is_playing = false;
                self.view.update(message)
            }
        }
    }

    fn view(&self) -> Element<'_, Message> {
        match (self.view.world.as_deref(), &self.land) {
            (Some(world), Some(land)) => self.map_view(land, world),
            (Some(world), None) => self.invitation(world),
            (None, _) => space().into(),
        }
    }

    fn dialog(&self) -> Option<Element<'_, Message>> {
        self.view.dialog()
    }

    fn shortcuts(&self) -> Vec<Shortcut<Message>> {
        self.keys()
    }

    fn key(&self, key: &str) -> Option<Message> {
        self.unlisted_key(key)
    }
}
