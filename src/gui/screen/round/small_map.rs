//! The small map beside an event. It shows the land as the event would leave it, and a click changes what is proposed.

use iced::widget::column;
use iced::{Element, Fill};

use super::{Message, declare, land, run};
use crate::atlas::Overlay;
use crate::campaign::play::Command as Play;
use crate::campaign::{Campaign, Result};
use crate::edition::map::{MapView, Realm};
use crate::geography::{Point, Region};
use crate::gui::view::map;
use crate::gui::widget::small;
use crate::world::{Arms, Audience, Change, Event, Id, ProvinceId, SocietyId, Status, World};

const HEIGHT: f32 = 230.0;

#[derive(Default)]
pub struct SmallMap {
    view: Option<MapView>,
    /// What the event hands over, each with its former holder.
    changed: Vec<(Region, Option<SocietyId>)>,
}

fn hands_over(change: &Change) -> bool {
    matches!(change, Change::Land { .. } | Change::Split { .. })
}

impl SmallMap {
    /// For the event in hand, or with `is_declaring` for the form.
    pub fn load(
        &mut self,
        campaign: &Campaign,
        world: &World,
        event: Option<&Event>,
        is_declaring: bool,
    ) -> Result<()> {
        let event = event.filter(|event| event.status != Status::Void && event.changes().any(hands_over));
        self.view = None;
        self.changed = Vec::new();
        if world.land.is_none() || event.is_none() && !is_declaring {
            return Ok(());
        }
        let Some(history) = campaign.edition(Audience::Gm)?.land_history()? else { return Ok(()) };
        let mut view = history.at(world.round);
        for (event, change) in
            event.iter().flat_map(|event| event.changes().filter(|it| hands_over(it)).map(move |it| (event, it)))
        {
            let holder = (event.status != Status::Accepted).then(|| taker(&mut view, world, change));
            for province in change.provinces() {
                let Some(region) = view.ground.region(*province) else { continue };
                let earlier: Vec<_> = history.holdings_of(region, event.round).collect();
                let former =
                    earlier.iter().rev().take_while(|it| !it.cause.is(event.id)).last().and_then(|it| it.society);
                self.changed.push((region, former));
                holder.into_iter().for_each(|holder| view.provinces[region.0].holder = holder);
            }
        }
        self.view = Some(view);
        Ok(())
    }

    /// `is_open` if the event's changes can be edited.
    pub fn of_event<'a>(&'a self, event: &'a Event, is_open: bool) -> Option<Element<'a, Message>> {
        let view = self.view.as_ref()?;
        let at = event.consequences.iter().position(|it| hands_over(&it.change))?;
        let toggle = move |point| {
            let mut changes = event.consequences.clone();
            changes[at].change = land::toggled(&changes[at].change, province_at(view, point).filter(|_| is_open)?);
            Some(run(Play::SetChanges(event.id, changes)))
        };
        let place = event.place.and_then(|id| view.ground.region(id));
        let around = framed(view, event, self.changed.iter().map(|(region, _)| *region).chain(place).collect());
        let overlay = Overlay { changed: self.changed.clone(), province_names: true, ..Overlay::default() };
        let shown = map(view).around(&around).overlay(overlay).on_click(toggle).on_hover(|at| describe(view, at));
        let hint =
            is_open.then(|| small("What is hatched changes hands. Click a province to add it, or to leave it out."));
        Some(column![shown.size(Fill, HEIGHT), hint].spacing(4).into())
    }

    /// For an action that is about land, or has been given a place.
    pub fn of_action<'a>(&'a self, world: &World, action: &Event) -> Option<Element<'a, Message>> {
        let view = self.view.as_ref().filter(|_| action.place.is_some() || land::is_about_land(world, action))?;
        let place = action.place;
        let selected = Vec::from_iter(action.place.and_then(|id| view.ground.region(id)));
        let choose = move |point| {
            let province = province_at(view, point)?;
            Some(Message::Form(declare::Edit::Place((Some(province) != place).then_some(province))))
        };
        let around = framed(view, action, selected.clone());
        let overlay = Overlay { selected, province_names: true, claims: true, ..Overlay::default() };
        let shown = map(view).around(&around).overlay(overlay).on_click(choose).on_hover(|at| describe(view, at));
        Some(shown.size(Fill, HEIGHT).into())
    }
}

/// Who would hold what a change hands over. A society that has no land yet is added to the view.
fn taker(view: &mut MapView, world: &World, change: &Change) -> Option<SocietyId> {
    let (society, name, arms) = match change {
        Change::Split { name, .. } => (Id::NEW, name.clone(), Arms::for_name(name)),
        Change::Land { holder, .. } => {
            world.society((*holder)?).map(|it| (it.id, it.name.clone(), it.record.arms.clone()))?
        }
        _ => return None,
    };
    if view.realm(society).is_none() {
        let near = Default::default();
        view.realms.push(Realm { society, name, arms, overlord: None, capital: None, near, is_secret: false });
    }
    Some(society)
}

/// What the map closes in on: the provinces in question, or else the realm against which the event is aimed.
fn framed(view: &MapView, event: &Event, in_question: Vec<Region>) -> Vec<Region> {
    match event.target.or(event.society).filter(|_| in_question.is_empty()) {
        Some(realm) => view.ground.layout.regions().filter(|it| view.provinces[it.0].holder == Some(realm)).collect(),
        None => in_question,
    }
}

fn province_at(view: &MapView, point: Point) -> Option<ProvinceId> {
    view.ground.region_at(point).map(|region| view.ground.id(region))
}

fn describe(view: &MapView, point: Point) -> Option<String> {
    Some(view.provinces[view.ground.region_at(point)?.0].name.clone())
}
