//! Who knows a fact: shown, and chosen. Every secret on the GM's screens gets its mark from here.

use std::collections::BTreeSet;
use std::rc::Rc;

use iced::widget::{Column, Container, column, container, row, text::Wrapping};
use iced::{Border, Element, Theme};

use super::highest_office;
use crate::campaign::advice::{Concern, Reminder};
use crate::edition::marks::{
    fact_words, line_words, named_as_now, result_words, secret_name_words, secret_words, subject_words, words_about,
};
use crate::gui::theme::{GAP, RADIUS, Tone, colours, mix};
use crate::gui::widget::{
    body, caps, checkbox, chip, chip_button, flow, muted, note, popover, quiet, small, stepper, tip, toned,
};
use crate::world::{
    AttrKey, Event, Fact, KnownTo, Office, Role, Round, Secrecy, SocietySheet, Subject, Values, World, text,
};

/// The one look of a secret's mark, for words from [`crate::edition::marks`].
pub fn mark<'a, M: 'a>(words: Option<String>) -> Option<Container<'a, M>> {
    words.map(|words| chip(words, Tone::Secret))
}

/// Holds a secret together with its mark.
pub fn secret_frame<'a, M: 'a>(content: impl Into<Element<'a, M>>) -> Container<'a, M> {
    container(content).style(|theme: &Theme| {
        let c = colours(theme);
        let border = Border { color: mix(c.secret, c.panel, 0.6), width: 1.0, radius: RADIUS.into() };
        container::background(mix(c.fill(Tone::Secret), c.panel, 0.7)).border(border)
    })
}

/// A name where there is no room for a mark: it is starred, and says who knows when it is pointed at.
pub fn starred_name<'a, M: 'a>(subject: impl Into<Subject>, world: &World) -> Element<'a, M> {
    let subject = subject.into();
    let name = world.name(subject).to_owned();
    match subject_words(subject, world) {
        Some(words) => tip(toned(body(format!("*{name}")).wrapping(Wrapping::None), Tone::Secret), words),
        None => body(name).wrapping(Wrapping::None).into(),
    }
}

/// Who knows all that a reminder rests on.
pub fn reminder_words(reminder: &Reminder, world: &World) -> Option<String> {
    let roles: &[Role] = match reminder.concern {
        Concern::Overmighty => &[Role::Power, Role::Authority],
        Concern::Upkeep => &[Role::Economy],
        _ => &[],
    };
    let subjects = [Some(reminder.about), world.home(reminder.about).filter(|_| !roles.is_empty()).map(Subject::from)];
    let mut known = Secrecy::PUBLIC;
    for values in subjects.into_iter().flatten().filter_map(|subject| world.values(subject)) {
        for key in roles.iter().filter_map(|role| world.rules.key_of(*role)) {
            known = known.narrowed(&values.secrecy_of(key, world.today, |_| true));
        }
    }
    match &reminder.treaty {
        Some(treaty) => fact_words(treaty, world),
        None => line_words(&known, subjects.into_iter().flatten(), world),
    }
}

/// For the office by which a line calls somebody.
pub fn office_words(offices: &[Office], world: &World) -> Option<String> {
    let office = highest_office(offices)?;
    let known = world.who_knows(office);
    let holder = world.who_knows_of(&Secrecy::PUBLIC, [office.person.into()]);
    words_about("office", &known, world).filter(|_| world.is_narrower(&known, &holder))
}

pub fn secret_mark<'a, M: 'a>(secrecy: &Secrecy, world: &World) -> Option<Container<'a, M>> {
    mark(secret_words(secrecy, world))
}

pub fn fact_mark<'a, M: 'a>(fact: &impl Fact, world: &World) -> Option<Container<'a, M>> {
    mark(fact_words(fact, world))
}

/// For a value that rests on a secret rating or effect.
pub fn value_mark<'a, M: 'a>(values: &Values, key: &AttrKey, world: &World) -> Option<Container<'a, M>> {
    secret_mark(&values.secrecy_of(key, world.today, |_| true), world)
}

/// For a line that sums a society up: its own secrecy, or else word that its sheet has secrets on it.
pub fn sheet_mark<'a, M: 'a>(society: &SocietySheet, world: &World) -> Option<Container<'a, M>> {
    let values = &society.values;
    let details = society.details.iter().map(|it| &it.secrecy);
    let mut parts =
        details.chain(values.ratings.values().map(|it| &it.secrecy)).chain(values.effects.iter().map(|it| &it.secrecy));
    let partly = || parts.any(|it| !it.is_public(world.today)).then(|| chip("Partly secret", Tone::Secret));
    mark(subject_words(society.id, world)).or_else(partly)
}

/// A [`secret_mark`], or else a plain word that there is no secret.
pub fn secrecy_chip<'a, M: 'a>(secrecy: &Secrecy, world: &World) -> Container<'a, M> {
    let came_out = secrecy.revealed.filter(|_| secrecy.known_to != KnownTo::All);
    let words = came_out.map_or("Known to all".into(), |round| format!("Came out in round {round}"));
    secret_mark(secrecy, world).unwrap_or_else(|| chip(words, Tone::Plain))
}

/// Says so if a fact names somebody whom some of those that it is meant for have never heard of.
pub fn hidden_by(fact: &impl Fact, world: &World) -> Option<String> {
    let is_hiding = |subject: &_| world.is_narrower(&world.who_knows_of(&Secrecy::PUBLIC, [*subject]), fact.secrecy());
    let names: Vec<_> = fact.subjects().into_iter().flatten().filter(is_hiding).map(|it| world.name(it)).collect();
    (!names.is_empty()).then(|| format!("Whoever has not heard of {} cannot know this.", text::list(names)))
}

/// A [`secrecy_chip`] that opens on every choice: who knows, the round of revelation, and whether it is prepared.
pub fn secrecy_picker<'a, M: Clone + 'a>(
    secrecy: &Secrecy,
    world: &World,
    on_change: impl Fn(Secrecy) -> M + 'a,
) -> Element<'a, M> {
    popover(secrecy_chip(secrecy, world), choices(secrecy, world, on_change))
}

/// The same for what cannot be prepared by itself.
pub fn audience_secrecy_picker<'a, M: Clone + 'a>(
    secrecy: &Secrecy,
    world: &World,
    on_change: impl Fn(Secrecy) -> M + 'a,
) -> Element<'a, M> {
    popover(secrecy_chip(secrecy, world), audiences("Who knows", secrecy, world, on_change).width(300))
}

/// The same for a fact. It shows who really knows, and says why if those are fewer than the GM chose.
pub fn fact_secrecy_picker<'a, M: Clone + 'a>(
    fact: &impl Fact,
    world: &World,
    on_change: impl Fn(Secrecy) -> M + 'a,
) -> Element<'a, M> {
    let choices =
        choices(fact.secrecy(), world, on_change).push(hidden_by(fact, world).map(|cause| note(cause, Tone::Secret)));
    let known = world.who_knows(fact);
    let name = mark(secret_name_words(&known, named_as_now(fact, world), world));
    row![popover(secrecy_chip(&known, world), choices), name].spacing(4).into()
}

/// Who knows how an event came out, apart from who knows of it. None is for whoever knows the event.
pub fn result_secrecy_picker<'a, M: Clone + 'a>(
    event: &Event,
    world: &World,
    on_change: impl Fn(Option<Secrecy>) -> M + 'a,
) -> Element<'a, M> {
    let own = event.result_secrecy.as_ref().map(|result| &result.0);
    let face = match (mark(result_words(event, world)), own) {
        (Some(mark), _) => mark,
        (None, Some(own)) if own.known_to == KnownTo::All => chip("Effects known to all", Tone::Plain),
        (None, Some(own)) if own.is_secret(world.today) => {
            chip(words_about("effects", own, world).unwrap_or_default(), Tone::Secret)
        }
        (None, Some(_)) => chip("The result has come out", Tone::Plain),
        (None, None) => container(muted("who sees the result ▾")).padding([2, 4]),
    };
    let with_action = own.map(|_| quiet("The same as the action", on_change(None)));
    let choices =
        audiences("Who knows the result", own.unwrap_or(&event.secrecy), world, move |it| on_change(Some(it)));
    let advice = "Keep it from some, and they see only the attempt. Tell it to more than know of the action, and they see \
                  its effects, but not who did it or how.";
    popover(face, choices.push(with_action).push(small(advice)).width(300))
}

fn choices<'a, M: Clone + 'a>(
    secrecy: &Secrecy,
    world: &World,
    on_change: impl Fn(Secrecy) -> M + 'a,
) -> Column<'a, M> {
    let [hide, show] = [true, false].map(|prepared| on_change(Secrecy { prepared, ..secrecy.clone() }));
    let prepare = move |on| if on { hide.clone() } else { show.clone() };
    let prepared = checkbox("Prepared: hidden until I reveal it", secrecy.prepared, prepare);
    audiences("Who knows", secrecy, world, on_change).push(prepared).width(300)
}

fn audiences<'a, M: Clone + 'a>(
    label: &str,
    secrecy: &Secrecy,
    world: &World,
    on_change: impl Fn(Secrecy) -> M + 'a,
) -> Column<'a, M> {
    let now = secrecy.clone();
    let today = world.today;
    let change = Rc::new(move |edit: &dyn Fn(&mut Secrecy)| {
        let mut changed = now.clone();
        edit(&mut changed);
        on_change(changed)
    });
    let option = |name: &str, chosen: bool, known_to: KnownTo| -> Element<'a, M> {
        let press = change(&|secrecy| {
            // A secret that has come out would stay public whoever it is meant for.
            secrecy.revealed = secrecy.revealed.filter(|&round| round > today && known_to != KnownTo::All);
            secrecy.known_to = known_to.clone();
        });
        chip_button(name.to_owned(), if chosen { Tone::Accent } else { Tone::Plain }, press).into()
    };
    let chosen = if let KnownTo::Players(ids) = &secrecy.known_to { BTreeSet::clone(ids) } else { BTreeSet::new() };
    let players = world.players.iter().map(|player| {
        option(&player.name, chosen.contains(&player.id), KnownTo::of(&chosen ^ &BTreeSet::from([player.id])))
    });
    let fixed = [("Everybody", KnownTo::All), ("The GM alone", KnownTo::Gm)];
    let fixed = fixed.map(|(name, known_to)| option(name, secrecy.known_to == known_to, known_to));

    let mut choices = column![caps(label), flow(fixed.into_iter().chain(players))].spacing(GAP);
    if secrecy.known_to != KnownTo::All {
        let reveal = |round: Option<Round>| change(&|secrecy| secrecy.revealed = round);
        let [never, later] = [reveal(None), reveal(Some(today + 1))];
        let toggle = move |on| if on { later.clone() } else { never.clone() };
        choices = choices.push(checkbox("It comes out", secrecy.revealed.is_some(), toggle));
        choices = choices.push(secrecy.revealed.map(|round| {
            let shown = format!("in round {round} · {}", world.calendar.years(round));
            stepper(shown, round.0, 1..=Round::LAST.0, |number| reveal(Some(Round(number))))
        }));
    }
    choices
}
