//! Who knows a fact: shown, and chosen.

use std::collections::BTreeSet;
use std::rc::Rc;

use iced::Element;
use iced::widget::{Column, Container, column};

use super::Veil;
use crate::gui::theme::{GAP, Tone};
use crate::gui::widget::{caps, checkbox, chip, chip_button, flow, note, popover, stepper};
use crate::world::{Circle, Event, Round, Secrecy, World, text};

/// "Known to all", "GM only", "Known to Mara and Jun", with "Prepared" before and "until round 5" after where they apply.
pub fn secrecy_chip<'a, M: 'a>(secrecy: &Secrecy, world: &World) -> Container<'a, M> {
    let secret = secrecy.is_secret(world.today);
    let mut words = match (&secrecy.circle, secrecy.revealed) {
        (Circle::All, _) => "Known to all".into(),
        (_, Some(round)) if !secret => format!("Came out in round {round}"),
        (Circle::Gm, _) => "GM only".into(),
        (Circle::Players(ids), _) => {
            let knowers = world.players.iter().filter(|player| ids.contains(&player.id));
            format!("Known to {}", text::list(knowers.map(|player| &player.name)))
        }
    };
    if let Some(round) = secrecy.revealed.filter(|_| secret) {
        words += &format!(" until round {round}");
    }
    match (secrecy.prepared, secret) {
        (true, true) => chip(format!("Prepared · {words}"), Tone::Warn),
        (true, false) => chip("Prepared", Tone::Warn),
        (false, true) => chip(words, Tone::Secret),
        (false, false) => chip(words, Tone::Plain),
    }
}

/// A [`secrecy_chip`] that opens on every choice: the circle, the round of revelation, and whether it is prepared.
pub fn secrecy_picker<'a, M: Clone + 'a>(
    secrecy: &Secrecy,
    world: &World,
    on_change: impl Fn(Secrecy) -> M + 'a,
) -> Element<'a, M> {
    popover(secrecy_chip(secrecy, world), choices(secrecy, world, on_change))
}

/// The same for an event, which says so when a secret party hides it from some of its audience.
pub fn event_secrecy_picker<'a, M: Clone + 'a>(
    event: &Event,
    world: &World,
    on_change: impl Fn(Secrecy) -> M + 'a,
) -> Element<'a, M> {
    let Some(veil) = Veil::over(event, world) else { return secrecy_picker(&event.secrecy, world, on_change) };
    let choices = choices(&event.secrecy, world, on_change).push(note(veil.explained(), Tone::Secret));
    popover(chip(veil.label(), Tone::Secret), choices)
}

fn choices<'a, M: Clone + 'a>(
    secrecy: &Secrecy,
    world: &World,
    on_change: impl Fn(Secrecy) -> M + 'a,
) -> Column<'a, M> {
    let (now, today) = (secrecy.clone(), world.today);
    let change = Rc::new(move |edit: &dyn Fn(&mut Secrecy)| {
        let mut changed = now.clone();
        edit(&mut changed);
        on_change(changed)
    });
    let option = |name: &str, chosen: bool, circle: Circle| -> Element<'a, M> {
        let press = change(&|secrecy| {
            // A secret that has come out would stay public whatever its circle.
            secrecy.revealed = secrecy.revealed.filter(|&round| round > today && circle != Circle::All);
            secrecy.circle = circle.clone();
        });
        chip_button(name.to_owned(), if chosen { Tone::Accent } else { Tone::Plain }, press).into()
    };
    let knowers = if let Circle::Players(ids) = &secrecy.circle { ids.clone() } else { BTreeSet::new() };
    let players = world.players.iter().map(|player| {
        option(&player.name, knowers.contains(&player.id), Circle::of(&knowers ^ &BTreeSet::from([player.id])))
    });
    let fixed = [("Everybody", Circle::All), ("The GM alone", Circle::Gm)];
    let circles = fixed.map(|(name, circle)| option(name, secrecy.circle == circle, circle));

    let mut choices = column![caps("Who knows"), flow(circles.into_iter().chain(players))].spacing(GAP);
    if secrecy.circle != Circle::All {
        let reveal = |round: Option<Round>| change(&|secrecy| secrecy.revealed = round);
        let [never, later] = [reveal(None), reveal(Some(today + 1))];
        let toggle = move |on| if on { later.clone() } else { never.clone() };
        choices = choices.push(checkbox("It comes out", secrecy.revealed.is_some(), toggle));
        choices = choices.push(secrecy.revealed.map(|round| {
            let shown = format!("in round {round} · {}", world.calendar.years(round));
            stepper(shown, round.0, 1..=Round::LAST.0, |number| reveal(Some(Round(number))))
        }));
    }
    let prepare = move |on| change(&|secrecy| secrecy.prepared = on);
    let prepared = checkbox("Prepared: hidden until I reveal it", secrecy.prepared, prepare);
    choices.push(prepared).width(300)
}
