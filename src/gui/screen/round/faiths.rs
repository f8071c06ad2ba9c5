//! Faiths on the Round screen: naming what a Convert preaches, and editing what comes of it.

use iced::widget::{Column, column, row};
use iced::{Element, Fill};

use super::Message;
use crate::campaign::advice::Beliefs;
use crate::fudge::{Ladder, signed};
use crate::gui::view::{faith_picker, following_options, level_picker, society_picker};
use crate::gui::widget::{labelled, line, pick, pick_word};
use crate::world::{Change, Event, FaithKind, SocietyId, Sway, World, text};

/// For an action that converts, or that names a faith.
pub fn faith_chip<'a>(world: &World, event: &Event) -> Option<Element<'a, Message>> {
    let converts = world.rules.preset_of(&event.topic)?.converts;
    let face =
        event.faith.map_or("choose a faith ▾".into(), |id| format!("for {} ▾", text::running(world.faith_name(id))));
    let is_asked = (converts || event.faith.is_some()) && world.faiths_founded().next().is_some();
    is_asked.then(|| faith_picker(world, event.faith, Message::Faith).words(face).into())
}

/// What the GM can add to any event of a society's.
pub fn additions(world: &World, event: &Event, society: SocietyId) -> Vec<(&'static str, Change)> {
    let society = event.target.unwrap_or(society);
    let level = world.rules.faiths.foothold;
    let new = |name: &str, kind, parent| Change::Faith { name: name.into(), kind, society, level, parent };
    let mut changes = vec![("A new faith or movement", new("The New Faith", FaithKind::Faith, None))];
    let followers = world.followers_for(&world.who_knows(event));
    let largest = followers.iter().find(|it| it.society == society).map(|it| it.faith);
    if let Some(faith) = event.faith.and_then(|id| world.faith(id)).or(largest).or(world.faiths_founded().next()) {
        let beliefs = Beliefs::of(world, &world.who_knows(event));
        changes.extend(beliefs.gain(faith, society).into_iter().take(1).map(|gain| ("A faith gains followers", gain)));
        changes.extend(beliefs.loss(faith.id, society).map(|loss| ("A faith loses followers", loss)));
        changes.push(("A schism in a faith", new("The New Sect", faith.kind, Some(faith.id))));
    }
    changes
}

/// For a new faith, or a change in a following.
pub fn editor<'a>(
    world: &'a World,
    change: &'a Change,
    put: impl Fn(Change) -> Message + Copy + 'a,
) -> Column<'a, Message> {
    match *change {
        Change::Faith { ref name, kind, society, level, parent } => {
            let with = move |kind, society, level, parent| {
                put(Change::Faith { name: name.clone(), kind, society, level, parent })
            };
            let home =
                society_picker(world, None, Some(society), move |id| with(kind, id.unwrap_or(society), level, parent));
            let first = level_picker(Ladder::Level, level, move |level| with(kind, society, level, parent));
            let kinds = pick_word(kind, move |kind| with(kind, society, level, parent));
            let whole = parent.map(|_| faith_picker(world, parent, move |id| with(kind, society, level, Some(id))));
            column![
                whole.map(|whole| labelled("Splits from", whole.width(Fill))),
                labelled("In", home.width(Fill)),
                line(row![labelled("Kind", kinds.width(Fill)), labelled("Following", first.width(Fill))]),
            ]
        }
        Change::Following { faith, society, sway } => {
            let with = move |faith, society, sway| put(Change::Following { faith, society, sway });
            let arrives = if let Sway::Arrives(_) = sway { sway } else { Sway::Arrives(world.rules.faiths.foothold) };
            let steps = [3, 2, 1, -1, -2, -3].map(|by| (Sway::By(by), format!("{} on the ladder", signed(by))));
            let levels = following_options().map(|(level, words)| (Sway::To(level), format!("Becomes {words}")));
            let sways = [(arrives, "Arrives, or grows a step".to_owned())].into_iter().chain(steps).chain(levels);
            let sways = pick(sways, Some(sway), move |sway| with(faith, society, sway)).placeholder(sway.describe());
            let home = society_picker(world, None, Some(society), move |id| with(faith, id.unwrap_or(society), sway));
            column![
                labelled("Faith", faith_picker(world, Some(faith), move |id| with(id, society, sway)).width(Fill)),
                labelled("In", home.width(Fill)),
                labelled("Following", sways.width(Fill)),
            ]
        }
        _ => column![],
    }
}
