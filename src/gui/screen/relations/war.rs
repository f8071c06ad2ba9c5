//! One war: its sides, its cause and its course.

use iced::widget::{Column, column, container, row};
use iced::{Element, Fill};

use super::{Message, Own, Relations};
use crate::edition::past::{WarCourse, WarStep};
use crate::gui::screen::Place;
use crate::gui::screen::sheet::Ask;
use crate::gui::theme::{GAP, GUTTER, Tone};
use crate::gui::view::{fact_mark, named, secret_mark};
use crate::gui::widget::{
    body, caps, card, chip_button, flow, heading, line, list_row, muted, primary, scroll, section, small, spread,
};
use crate::world::{PageId, Side, SocietyId, Treaty, World};

/// A longer course shows only its latest steps. The chronicle has them all.
const MOST_STEPS: usize = 200;

impl Relations {
    pub(super) fn war<'a>(&'a self, world: &'a World, course: &'a WarCourse) -> Element<'a, Message> {
        let view = &self.view;
        let war = &course.war;
        let name = if war.name.is_empty() { war.clone().keeping(|_| false).parties(world) } else { war.name.clone() };
        let is_open = war.is_open(world.round);
        let tools = line(row![
            chip_button("‹ All treaties and wars", Tone::Plain, Message::Own(Own::War(None))),
            war.war_key().map(|key| view.article(PageId::War(key))),
            view.is_gm().then(|| chip_button("Name and cause", Tone::Plain, Message::Ask(Ask::Treaty(war.clone())))),
            (view.is_gm() && is_open).then(|| primary("Make peace", Message::Ask(Ask::EndTreaty(war.clone())))),
        ]);
        let facts = [
            Some(muted(war.years(world)).into()),
            course.cause.as_ref().map(|cause| muted(format!("· Cause: {cause}")).into()),
            fact_mark(war, world).map(Element::from),
            view.end_mark(world, "Its end", war.ended_by).filter(|_| !is_open),
        ];
        let head = spread(column![heading(name), flow(facts.into_iter().flatten())].spacing(2), tools);
        let sides = row(Side::BOTH.map(|side| card(self.belligerents(world, war, side), false).width(Fill).into()));
        let earlier = course.steps.len().saturating_sub(MOST_STEPS);
        let steps = column![(earlier > 0).then(|| muted(format!("After {earlier} earlier steps:")))]
            .push(course.steps.is_empty().then(|| muted("No battle has been fought.")))
            .extend(course.steps[earlier..].iter().map(|it| step(world, it)));
        column![head, scroll(column![sides.spacing(GUTTER), section("Course", steps)].spacing(12))].spacing(12).into()
    }

    fn belligerents<'a>(&self, world: &'a World, war: &Treaty, side: Side) -> Column<'a, Message> {
        let is_open = war.is_open(world.round);
        let one = |id: SocietyId| {
            let stance = war.stance_of(id);
            let stays = war.side_of(id) == Some(side);
            let since = stance.map(|it| {
                let verb = match it.side {
                    _ if stays => "joined",
                    Some(_) => "changed sides",
                    None => "left",
                };
                small(format!("{verb} in {}", world.calendar.years(it.first_round))).into()
            });
            let mark = stance.and_then(|it| fact_mark(it, world)).map(Element::from);
            let name =
                world.society(id).map(|it| if stays { named(it).into() } else { muted(it.name.as_str()).into() });
            let may_leave = is_open && stays && war.side(side).len() > 1;
            let leave = self.view.offer("Leave", Ask::LeaveWar(war.clone(), id)).filter(|_| may_leave);
            spread(flow([name, since, mark].into_iter().flatten()), row![leave]).into()
        };
        let add = self.view.offer("Add a society", Ask::JoinWar(war.clone(), side)).filter(|_| is_open);
        column![spread(caps(side.to_string()), row![add])].extend(war.ever_on(side).into_iter().map(one)).spacing(4)
    }
}

fn step<'a>(world: &World, step: &'a WarStep) -> Element<'a, Message> {
    let event = &step.event;
    let known = world.who_knows(&step.event);
    let mut words: Vec<Element<'a, Message>> =
        Vec::from_iter((!step.deed.is_empty()).then(|| body(step.deed.as_str()).into()));
    for (at, change) in &step.changes {
        words.push(if words.is_empty() { body(change.as_str()) } else { muted(format!("· {change}")) }.into());
        let own = world.who_knows_change(event, &event.consequences[*at]);
        words.extend(secret_mark(&own, world).filter(|_| world.is_narrower(&own, &known)).map(Element::from));
    }
    words.extend(fact_mark(event, world).map(Element::from));
    let years = container(muted(world.calendar.years(event.round))).width(110);
    list_row(row![years, flow(words)].spacing(GAP), false, Message::Go(Place::Event(event.id))).padding([3, 8]).into()
}
