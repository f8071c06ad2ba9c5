//! The list of the round's events and actions, by society or in the order of play.

use iced::widget::{Column, column, container, row, space};
use iced::{Element, Fill};

use super::{Message, RoundScreen, Selected, declare, terms};
use crate::campaign::advice;
use crate::fudge::signed;
use crate::gui::screen::{Origin, Place, Tab};
use crate::gui::theme::Tone;
use crate::gui::view::{arms, fact_mark, named, outcome_tone};
use crate::gui::widget::{
    Pick, body, caps, checkbox, chip, line, list_row, muted, pick, popover, rule, scroll, small, spread, toned,
};
use crate::world::{Event, EventKind, Id, Phase, SocietySheet, Status, World, text};

pub const SELECTED: &str = "round-selected";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Listing {
    /// One list in the order of play, rather than one for each society.
    pub in_order: bool,
    /// Also what belongs to other phases.
    pub whole_round: bool,
}

type Group<'a> = (Option<&'a SocietySheet>, Vec<&'a Event>);

impl RoundScreen {
    /// What the agenda lists, from top to bottom. Junctures that are due come first.
    pub(super) fn rows<'a>(&'a self, world: &'a World) -> Vec<&'a Event> {
        self.due_now(world).chain(self.groups(world).into_iter().flat_map(|group| group.1)).collect()
    }

    fn due_now<'a>(&'a self, world: &'a World) -> impl Iterator<Item = &'a Event> {
        self.due.iter().filter(|due| due.phase <= world.phase)
    }

    fn lists(&self, world: &World, event: &Event) -> bool {
        let of_events_phase = event.phase == Phase::Events || event.status == Status::Draft;
        match world.phase {
            _ if self.listing.whole_round || self.selected == Selected::Event(event.id) => true,
            _ if event.kind() == EventKind::Drift => false,
            _ if self.shown.is_some() || event.is_pending() => true,
            Phase::Events => true,
            _ => !of_events_phase || event.kind() == EventKind::Action && event.slots > 0,
        }
    }

    fn groups<'a>(&self, world: &'a World) -> Vec<Group<'a>> {
        let events = || world.events.iter().filter(|event| self.lists(world, event));
        if self.listing.in_order {
            return vec![(None, events().collect())];
        }
        let home = |event: &Event| {
            event.society.or_else(|| world.home(event.actor()?)).filter(|id| world.society(*id).is_some())
        };
        let mut societies: Vec<_> = world.societies.iter().map(Some).collect();
        societies.sort_by_cached_key(|society| !society.is_some_and(|society| world.is_played(society.id)));
        let group = |society: Option<&'a SocietySheet>| {
            let own: Vec<_> = events().filter(|event| home(event) == society.map(|society| society.id)).collect();
            let acts = society.is_some_and(|society| !society.fallen && world.is_played(society.id));
            (acts || !own.is_empty()).then_some((society, own))
        };
        societies.into_iter().chain([None]).filter_map(group).collect()
    }

    pub(super) fn agenda<'a>(&'a self, world: &'a World) -> Element<'a, Message> {
        let overview =
            list_row(body("Overview"), self.selected == Selected::Overview, Message::Select(Selected::Overview));
        let mut list = column![overview].spacing(1);
        if self.due_now(world).next().is_some() {
            list = list.push(container(caps("Junctures due")).padding([8, 8]));
            list = list.extend(self.due_now(world).map(|due| self.row(world, due)));
        }
        for (society, events) in self.groups(world) {
            list = list.push(space().height(6)).push(match society {
                Some(society) => society_row(world, society),
                None => container(caps(if self.listing.in_order { "In the order of play" } else { "The world" }))
                    .padding([6, 8])
                    .into(),
            });
            list = list.extend(events.into_iter().map(|event| self.row(world, event)));
        }
        column![scroll(list), rule(), self.agenda_foot()].spacing(6).into()
    }

    fn row<'a>(&self, world: &'a World, event: &'a Event) -> Element<'a, Message> {
        let words = match event.person {
            _ if event.id == Id::NEW => text::list(event.subjects().map(|subject| world.name(subject))),
            Some(person) if event.kind() == EventKind::Action => {
                format!("{}: {}", world.name(person), world.headline(event))
            }
            _ => short_name(world, event),
        };
        let words = if event.stands() { body(words) } else { muted(words) };
        let shield = event.society.filter(|_| self.listing.in_order).and_then(|id| world.society(id));
        let awaited = self.moments_of(event.id).next().filter(|_| event.is_pending());
        let state = awaited.map(|moment| (moment.word().to_owned(), Tone::Warn)).or_else(|| state(event));
        let state = state.map(|(label, tone)| chip(label, tone));
        let content = line(row![
            shield.map(|society| arms(&society.record.arms, 18.0)),
            column![words, terms::summary(world, event).map(small), fact_mark(event, world)].spacing(2).width(Fill),
            state,
            space().height(24)
        ]);
        let selected = Selected::of(event) == self.selected;
        let row =
            container(list_row(content.spacing(5), selected, Message::Select(Selected::of(event))).padding([4, 8]));
        if selected { row.id(SELECTED) } else { row }.into()
    }

    fn agenda_foot<'a>(&self) -> Element<'a, Message> {
        let mut choices = vec![("An action", Message::Form(declare::Edit::Open(None))), ("A note", Message::NewNote)];
        if self.shown.is_none() {
            choices.extend([
                ("A disaster, event or juncture", self.new_blow()),
                ("A duel", Message::Go(Place::NewDuel(Origin::default()))),
                ("A scene", Message::Go(Place::NewScene(Origin::default()))),
                ("A quick draw of cards", Message::Go(Tab::Draw.into())),
                ("Orders from a player’s message", Message::Go(Tab::Orders.into())),
                ("Orders from a table", Message::Go(Tab::Import.into())),
            ]);
        }
        let listing = self.listing;
        let options: Column<'_, Message> = column![
            checkbox("In the order of play", listing.in_order, move |in_order| Message::List(Listing {
                in_order,
                ..listing
            })),
            checkbox("Every phase, and the drift", listing.whole_round, move |whole_round| Message::List(Listing {
                whole_round,
                ..listing
            })),
        ];
        container(spread(
            menu(choices).placeholder("+ Add").chip(Tone::Plain),
            popover(muted("list ▾"), options.spacing(8)),
        ))
        .padding([2, 8])
        .into()
    }
}

/// A pick whose options are things to do.
pub fn menu<'a>(choices: Vec<(impl Into<String>, Message)>) -> Pick<'a, Message> {
    let (labels, messages): (Vec<_>, Vec<_>) = choices.into_iter().unzip();
    pick(labels.into_iter().enumerate(), None, move |index| messages[index].clone())
}

fn society_row<'a>(world: &World, society: &SocietySheet) -> Element<'a, Message> {
    let allowance = advice::allowance(world, society.id.into());
    let spent = muted(format!("{} of {} used", allowance.spent, allowance.total));
    let spent = if allowance.spent > allowance.total { toned(spent, Tone::Bad) } else { spent };
    let spent = (allowance.spent > 0 || world.is_played(society.id)).then_some(spent);
    let open = Message::Form(declare::Edit::Open(Some(society.id.into())));
    list_row(line(row![container(named(society)).width(Fill), spent]), false, open).into()
}

/// A note with no title goes by its first words.
fn short_name(world: &World, event: &Event) -> String {
    let words: Vec<_> = event.prose.split_whitespace().take(6).collect();
    match event.kind() {
        EventKind::Note if event.title.is_empty() && !words.is_empty() => {
            format!("{}…", words.join(" ").chars().filter(|c| *c != '*').take(40).collect::<String>())
        }
        _ => world.headline(event),
    }
}

/// The one thing that most needs saying about an event.
fn state(event: &Event) -> Option<(String, Tone)> {
    let word = |word: &str, tone| Some((word.into(), tone));
    match (event.status, &event.verdict) {
        _ if event.id == Id::NEW => word("due", Tone::Warn),
        (Status::Void, _) => word("void", Tone::Plain),
        (Status::Lapsed, _) => word("lapsed", Tone::Plain),
        _ if event.is_giving_up() => None,
        (Status::Draft, _) => word("draft", Tone::Warn),
        (Status::Rolled, _) => word("rolled", Tone::Warn),
        (Status::Accepted, Some(verdict)) => Some((signed(verdict.outcome.value()), outcome_tone(verdict.outcome))),
        _ if event.kind() == EventKind::Duel => word("duel", Tone::Plain),
        _ if event.kind() == EventKind::Scene => word("scene", Tone::Plain),
        (Status::Accepted, None) => word("✓", Tone::Good),
        _ => None,
    }
}
