//! The characters of a scene, down the side of the screen.

use iced::widget::{column, mouse_area};
use iced::{Element, Fill, mouse};

use super::dialogs;
use super::play::{Message, Play};
use super::sheet::{about, point_chips};
use crate::clamp::Seat;
use crate::gui::theme::Tone;
use crate::gui::widget::{body, card, heading, muted, pick, scroll, small, toned};
use crate::world::scene::{Participant, Scene};

impl Play {
    pub(super) fn cast_column(&self) -> Element<'_, Message> {
        let scene = &self.sitting.scene;
        let cards = scene.cast.iter().enumerate().map(|(at, who)| {
            let active = scene.is_in_play() && scene.turn.seat == Seat(at);
            let open = Message::Dialog(dialogs::Message::Character(Seat(at)));
            mouse_area(card(member(scene, Seat(at), who), active))
                .interaction(mouse::Interaction::Pointer)
                .on_press(open)
                .into()
        });
        let here = |person| scene.cast.iter().any(|who| who.person == Some(person) && who.character.present);
        let others = self.world.persons.iter().filter(|person| person.alive && !here(person.id));
        let join = pick(others.map(|person| (person.id, person.name.as_str())), None, Message::Join);
        let join = scene.is_in_play().then(|| join.placeholder("Bring somebody in").width(Fill));
        scroll(column(cards).push(join).spacing(12)).into()
    }
}

fn member<'a>(scene: &Scene, seat: Seat, who: &'a Participant) -> Element<'a, Message> {
    let character = &who.character;
    let place = if character.present { character.place.as_str() } else { "has left" };
    column![
        heading(&character.name),
        (!place.is_empty()).then(|| muted(place)),
        (!who.aim.is_empty()).then(|| small(format!("Wants to {}", who.aim))),
        body(character.sheet.ranks()),
        about(&character.sheet).map(small),
        point_chips(character.points),
        (scene.turn.victim == Some(seat)).then(|| toned(small("+1 Misfortune when the turn ends"), Tone::Bad)),
    ]
    .spacing(4)
    .into()
}
