//! The map at the table: as the GM has put it there, or framed on where an event takes place.

use std::collections::HashMap;
use std::sync::Arc;

use iced::widget::{column, container, responsive, row};
use iced::{Center, Fill, FillPortion, Size};

use super::headline::{Headline, listed, with_short_names};
use super::look::{MARGIN, Part, label, lines};
use crate::atlas::{self, Overlay};
use crate::campaign::Result;
use crate::edition::Edition;
use crate::edition::map::{LandHistory, MapView, Mark};
use crate::edition::transfers::Transfer;
use crate::geography::Region;
use crate::gui::view::map::{Camera, Framing, Layer, Ranked};
use crate::gui::view::{self, swatch, transfer_words};
use crate::gui::widget::{muted, serif};
use crate::world::text::shortened;
use crate::world::{Event, Rgb, Round, SocietyId, Status, World};

/// On a map that is higher, the names grow with it.
const PLAIN_HEIGHT: f32 = 360.0;

/// The framing changes only when the GM shows it anew, since where the GM looks may be a secret.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ShownMap {
    /// None is the round in play.
    pub round: Option<Round>,
    pub framing: Framing,
    pub layer: Layer,
}

/// They keep what was painted, so that the overview's map is not painted again after each event.
#[derive(Default)]
pub struct Cameras {
    pub whole: Camera,
    pub close: Camera,
}

pub struct TableMap {
    history: Arc<LandHistory>,
    view: MapView,
    framing: Framing,
    /// Where an event takes place.
    place: Option<Region>,
    transfers: Vec<Transfer>,
    /// The same in words.
    told: Vec<Headline>,
    marks: Vec<Mark>,
    layer: Layer,
    layer_name: String,
    /// None for the realms' own colours.
    tints: Option<HashMap<SocietyId, Rgb>>,
    ranking: Vec<Ranked>,
}

impl TableMap {
    fn new(history: Arc<LandHistory>, round: Round, framing: Framing) -> Self {
        let view = history.at(round);
        Self {
            history,
            view,
            framing,
            place: None,
            transfers: Vec::new(),
            told: Vec::new(),
            marks: Vec::new(),
            layer: Layer::Realms,
            layer_name: String::new(),
            tints: None,
            ranking: Vec::new(),
        }
    }

    /// None if the players know of no map, or not of what its layer shows.
    pub fn of_round(edition: &Edition, world: &World, shown: &ShownMap) -> Result<Option<Self>> {
        let Some(history) = edition.land_history()?.filter(|_| !shown.layer.is_gone(world)) else { return Ok(None) };
        let mut map = Self { layer: shown.layer.clone(), ..Self::new(history, world.today, shown.framing.clone()) };
        map.turn_to(shown.round.unwrap_or(world.today), edition, world)?;
        Ok(Some(map))
    }

    /// None unless the players know where it takes place, or that it moved some land.
    pub fn of_event(edition: &Edition, world: &World, event: &Event) -> Result<Option<Self>> {
        if event.place.is_none() && event.changes().all(|change| change.provinces().is_empty()) {
            return Ok(None);
        }
        let Some(history) = edition.land_history()? else { return Ok(None) };
        let transfers = if event.status == Status::Accepted { history.transfers_by(event) } else { Vec::new() };
        let place = event.place.and_then(|id| history.ground.region(id));
        let mut regions: Vec<_> = transfers.iter().flat_map(|it| it.regions.iter().copied()).chain(place).collect();
        regions.dedup();
        if regions.is_empty() {
            return Ok(None);
        }
        let map = Self::new(history, event.round, Framing::Around(regions));
        let marks = map.view.marks(&world.rules, [event], world.today);
        Ok(Some(Self { place, transfers, marks, ..map }))
    }

    pub fn turn_to(&mut self, round: Round, edition: &Edition, world: &World) -> Result<()> {
        self.view = self.history.at(round.min(world.today));
        self.transfers = self.history.transfers_in(&self.view);
        self.told = self.transfers().collect();
        self.marks = self.view.marks(&world.rules, &edition.events(self.round()..=self.round())?, world.today);
        let is_of_other_round = self.layer != Layer::Realms && self.round() != world.round;
        let then = is_of_other_round.then(|| edition.world(self.round())).transpose()?;
        let then = then.as_ref().unwrap_or(world);
        self.layer_name = self.layer.name(then);
        self.tints = self.layer.tints(&self.view, then);
        self.ranking = self.layer.ranking(&self.view, then);
        Ok(())
    }

    pub fn round(&self) -> Round {
        self.view.round
    }

    pub fn picture<'a>(&'a self, camera: &'a Camera) -> Part<'a> {
        let sized = move |size: Size| {
            let tints = self.tints.clone();
            let changed = if tints.is_none() { Transfer::hatched(&self.transfers) } else { Vec::new() };
            let marks = self.marks.clone();
            let text_scale = (size.height / PLAIN_HEIGHT).clamp(1.0, 2.0);
            let selected = Vec::from_iter(self.place);
            let province_names = self.place.is_some();
            let overlay = Overlay { tints, changed, marks, text_scale, selected, province_names, ..Overlay::default() };
            camera.frame(self.framing.clone());
            let shown = view::map(&self.view).camera(camera).overlay(overlay);
            let [across, down] = self.view.ground.terrain.mesh.size();
            let scale = (size.width / across).min(size.height / down);
            let shown = if self.framing == Framing::Whole { shown.size(across * scale, down * scale) } else { shown };
            container(shown).center(Fill).into()
        };
        responsive(sized).into()
    }

    /// Who took what from whom, each under the arms of whoever it befell.
    pub fn transfers(&self) -> impl Iterator<Item = Headline> {
        self.transfers.iter().map(|transfer| {
            let realm = transfer.to.or(transfer.from).and_then(|society| self.view.realm(society));
            let names = [transfer.from, transfer.to].map(|society| view::realm_name(&self.view, society));
            let words = with_short_names(transfer_words(&self.view, transfer), names);
            Headline { arms: realm.map(|it| it.arms.clone()), words, tag: None }
        })
    }

    /// In provinces, less those that it lost.
    pub fn gain_of(&self, society: SocietyId) -> i32 {
        let sign = |it: &Transfer| i32::from(it.to == Some(society)) - i32::from(it.from == Some(society));
        self.transfers.iter().map(|it| sign(it) * it.regions.len() as i32).sum()
    }

    /// By itself, beside what changed in its round and the realms that stand highest.
    pub fn view<'a>(&'a self, cameras: &'a Cameras) -> Part<'a> {
        let colours = self.tints.clone().unwrap_or_else(|| atlas::colours(&self.view));
        let realm = move |at: usize| -> Part<'a> {
            let ranked @ Ranked { realm, .. } = &self.ranking[at];
            let name = container(serif(shortened(&realm.name, 40)).line_height(1.0)).width(Fill);
            let signs = [swatch(colours.get(&realm.society).copied()), view::arms(&realm.arms, 20.0)];
            let figure = muted(self.layer.figure(ranked)).line_height(1.0);
            // A number fits beside the name, and words go under it.
            let words: Part<'a> = match ranked.standing {
                Some(_) => column![name, figure.size(12)].into(),
                None => row![name, figure].spacing(5).align_y(Center).into(),
            };
            row(signs).push(words).spacing(5).align_y(Center).into()
        };
        let realms = lines(self.ranking.len(), if self.tints.is_some() { 34.0 } else { 28.0 }, realm);
        let told =
            (!self.told.is_empty()).then(|| column![label("Changed hands"), listed(&self.told, 1.4)].height(Fill));
        let key = column![column![label(shortened(&self.layer_name, 40)), realms].height(FillPortion(2)), told];
        row![container(self.picture(&cameras.whole)).width(FillPortion(10)), key.spacing(8).width(FillPortion(3))]
            .spacing(MARGIN)
            .into()
    }
}
