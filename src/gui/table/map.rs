//! The map at the table: as the GM has put it there, or framed on land that has just changed hands.

use std::cmp::Reverse;
use std::collections::HashMap;

use iced::widget::{Column, column, responsive, row};
use iced::{Element, Fill, Size};

use crate::atlas::{self, Overlay};
use crate::campaign::Result;
use crate::edition::Edition;
use crate::edition::map::{LandHistory, MapView, Mark};
use crate::edition::transfers::Transfer;
use crate::gui::theme::GAP;
use crate::gui::view::map::Framing;
use crate::gui::view::{self, swatch, transfer_words};
use crate::gui::widget::{body, line, muted, section, serif, spread};
use crate::world::text::sort_key;
use crate::world::{Event, Rgb, Round, SocietyId, Status, World};

/// Nobody scrolls a shared screen far.
const TRANSFERS_LISTED: usize = 5;
const REALMS_LISTED: usize = 20;
/// On a map that is higher, the names grow with it, so that a large screen reads from as far away as a small one.
const PLAIN_HEIGHT: f32 = 400.0;

/// What the GM asks of the table. Nothing here names a thing of the campaign.
#[derive(Clone, Debug)]
pub enum MapOrder {
    Show(ShownMap),
    /// To a round, if the map is on the table.
    Follow(Round),
    Hide,
}

/// The framing changes only when the GM shows it anew, since where the GM looks may be a secret.
#[derive(Clone, Debug)]
pub struct ShownMap {
    /// None is the round in play.
    pub round: Option<Round>,
    pub framing: Framing,
}

pub struct TableMap {
    history: LandHistory,
    view: MapView,
    framing: Framing,
    colours: HashMap<SocietyId, Rgb>,
    transfers: Vec<Transfer>,
    marks: Vec<Mark>,
}

impl TableMap {
    fn new(history: LandHistory, round: Round, framing: Framing) -> Self {
        let view = history.at(round);
        Self { colours: atlas::colours(&view), history, view, framing, transfers: Vec::new(), marks: Vec::new() }
    }

    /// None if the players know of no map.
    pub fn of_round(edition: &Edition, world: &World, shown: &ShownMap) -> Result<Option<Self>> {
        let Some(history) = edition.land_history()? else { return Ok(None) };
        let mut map = Self::new(history, world.today, shown.framing.clone());
        map.turn_to(shown.round.unwrap_or(world.today), edition, world)?;
        Ok(Some(map))
    }

    /// None unless the players know that it moved some land.
    pub fn of_event(edition: &Edition, world: &World, event: &Event) -> Result<Option<Self>> {
        if event.status != Status::Accepted || event.changes().all(|change| change.provinces().is_empty()) {
            return Ok(None);
        }
        let Some(history) = edition.land_history()? else { return Ok(None) };
        let transfers = history.transfers_by(event);
        let regions: Vec<_> = transfers.iter().flat_map(|it| it.regions.iter().copied()).collect();
        let mut map = Self::new(history, event.round, Framing::Around(regions));
        map.marks = map.view.marks(&world.rules, [event], world.today);
        Ok((!transfers.is_empty()).then_some(Self { transfers, ..map }))
    }

    pub fn turn_to(&mut self, round: Round, edition: &Edition, world: &World) -> Result<()> {
        self.view = self.history.at(round.min(world.today));
        self.colours = atlas::colours(&self.view);
        self.transfers = self.history.transfers_in(&self.view);
        self.marks = self.view.marks(&world.rules, &edition.events(self.round()..=self.round())?, world.today);
        Ok(())
    }

    pub fn round(&self) -> Round {
        self.view.round
    }

    pub fn picture<'a, M: 'a>(&'a self) -> Element<'a, M> {
        let sized = |size: Size| {
            let (changed, marks) = (Transfer::hatched(&self.transfers), self.marks.clone());
            let text_scale = (size.height / PLAIN_HEIGHT).clamp(1.0, 2.0);
            let overlay = Overlay { changed, marks, text_scale, ..Overlay::default() };
            view::map(&self.view).framed(self.framing.clone()).overlay(overlay).into()
        };
        responsive(sized).into()
    }

    /// Who took what from whom, each under the arms of whoever it befell.
    pub fn transfers<'a, M: 'a>(&'a self) -> Option<Column<'a, M>> {
        let one = |transfer: &Transfer| {
            let realm = transfer.to.or(transfer.from).and_then(|society| self.view.realm(society));
            let words = serif(transfer_words(&self.view, transfer)).size(18).width(Fill);
            line(row![realm.map(|it| view::arms(&it.arms, 28.0)), words]).into()
        };
        let rest = self.transfers.len().saturating_sub(TRANSFERS_LISTED);
        let listed = column(self.transfers.iter().take(TRANSFERS_LISTED).map(one))
            .push((rest > 0).then(|| muted(format!("and {rest} more"))));
        (!self.transfers.is_empty()).then(|| listed.spacing(GAP))
    }

    /// What changed in the round, and the greatest realms.
    pub fn key<'a, M: 'a>(&'a self) -> Column<'a, M> {
        let mut sizes: HashMap<_, usize> = HashMap::new();
        self.view.provinces.iter().for_each(|province| *sizes.entry(province.holder).or_default() += 1);
        let sized = self.view.realms.iter().filter_map(|realm| Some((*sizes.get(&Some(realm.society))?, realm)));
        let mut realms: Vec<_> = sized.collect();
        realms.sort_by_cached_key(|(size, realm)| (Reverse(*size), sort_key(&realm.name)));
        let rows = realms.into_iter().take(REALMS_LISTED).map(|(size, realm)| {
            let name = line(row![swatch(self.colours.get(&realm.society).copied()), body(&realm.name)]);
            spread(name, muted(size.to_string())).into()
        });
        column![self.transfers(), section("Realms", column(rows).spacing(2)).spacing(4)].spacing(12)
    }
}
