//! How the set-up form looks: who and what on the left, sketches and the odds on the right.

use iced::widget::{column, container, row};
use iced::{Element, Fill, FillPortion, padding};

use super::adviser::gauge;
use super::board::{sitters, tone};
use super::form::{CHOSEN_SKETCH, FIRST_FIELD, Form, KINDS, Message};
use crate::campaign::duel::Strength;
use crate::clio::{Odds, Seat, Setup, Sides};
use crate::edition::marks::{secret_words, with_words};
use crate::gui::theme::{GAP, GUTTER, PAD, Tone};
use crate::gui::view::{action_name, mark, person_picker, secrecy_picker};
use crate::gui::widget::{
    caps, chip_button, flow, header, input, labelled, line, list_row, page, panel, pick, primary, rule, scroll,
    secondary, serif, small, tip_below, title, toned,
};
use crate::world::duel::Sketch;
use crate::world::{Event, EventKind, Status, Trait, World, text};

impl Form {
    pub fn view(&self, odds: Option<Odds>) -> Element<'_, super::Message> {
        let Some(world) = &self.world else { return column![].into() };
        // The duel will be as secret as its event, whatever is chosen here.
        let known = self.linked().map_or(self.secrecy.clone(), |linked| self.secrecy.narrowed(&linked.secrecy));
        let secrecy = secrecy_picker(&known, world, Message::Secrecy).map(super::Message::Form);
        let begin = tip_below(primary("Roll the dice", super::Message::Form(Message::Start)), "Ctrl Enter");
        let name = column![caps(format!("Duel · {}", world.years())), title("A new duel")];
        let buttons = line(row![secrecy, secondary("Cancel", super::Message::Cancel), begin]);

        let seats = Seat::ORDER.map(|seat| self.seat(world, seat));
        let fields = column![self.occasion(world), column(seats).spacing(PAD), self.story()].spacing(PAD);
        let advice = small(
            "The hero’s pool sets how long a duel runs. The difference between the pools sets how hard it is: \
             one die ahead wins about three in four, and equal pools about two in five.",
        );
        let nameless = self.hero().is_none() && self.names[0].trim().is_empty();
        let hero = if nameless { "the hero" } else { self.hero_name() };
        let chance = column![rule(), gauge(format!("Chance for {hero}"), odds), advice].spacing(GAP);
        let side = column![container(caps("Sketches")).padding(8), self.sketches(), container(chance).padding(8)];
        let panels = row![panel(scroll(fields)).width(FillPortion(7)), panel(side).padding(8).width(FillPortion(4))];
        page(header(name, buttons), Element::from(panels.spacing(GUTTER)).map(super::Message::Form))
    }

    fn occasion<'a>(&'a self, world: &'a World) -> Element<'a, Message> {
        let fit = |event: &&Event| {
            !matches!(event.kind(), EventKind::Duel | EventKind::Scene | EventKind::Drift)
                && event.status != Status::Void
        };
        let events = world.events.iter().filter(fit).map(|event| (Some(event.id), action_name(world, event)));
        let events = [(None, "Nothing: it stands alone".to_owned())].into_iter().chain(events);
        let side = self.linked().filter(|linked| linked.check.is_some()).map(|_| {
            let sides = [(false, "gives its roll +2"), (true, "gives its roll −2")];
            labelled("The hero’s victory", pick(sides, Some(self.against), Message::Against))
        });
        let dice = Sides::USUAL.map(|sides| (sides, sides.to_string()));
        let linked = labelled("Part of", pick(events, Some(self.linked), Message::Link).width(Fill));
        row![linked.width(Fill), side, labelled("Die size", pick(dice, Some(self.sides), Message::Sides))]
            .spacing(GAP)
            .into()
    }

    fn seat<'a>(&'a self, world: &'a World, seat: Seat) -> Element<'a, Message> {
        let at = seat as usize;
        let dice = self.setup().of(seat);
        let who: Element<'_, Message> = if seat == Seat::Nemesis {
            small("She checks whoever leads, and offers the hero dice at a price.").width(Fill).into()
        } else {
            let none = ["Somebody new", "Just a name"][at];
            let person = person_picker(world, Some(none), self.persons[at], move |id| Message::Person(seat, id));
            let person = person.or_typed(none, move |name| Message::Newcomer(seat, name));
            let person = if seat == Seat::Protagonist { person.id(FIRST_FIELD) } else { person };
            person.width(Fill).into()
        };
        let absent = (seat == Seat::Nemesis).then(|| (None, "nobody".to_owned()));
        let offered = sitters(world, &self.sitters[at]).into_iter().map(|(sitter, name)| (Some(sitter), name));
        let now = (dice > 0).then(|| self.sitters[at].clone());
        let sitter = pick(absent.into_iter().chain(offered), Some(now), move |sitter| Message::Sitter(seat, sitter));
        let sizes = (seat.fewest_dice().max(1)..=Setup::MOST_DICE).map(|size| (size, format!("{size}{}", self.sides)));
        let pool = (dice > 0).then(|| {
            let pool = pick(sizes, Some(dice), move |dice| Message::Pool(seat, dice)).width(84);
            let real = input("optional", &self.rolled[at], move |typed| Message::Rolled(seat, typed)).width(96);
            row![labelled("Pool", pool), labelled("Real dice", real)].spacing(GAP)
        });
        let name = column![toned(caps(seat.to_string()), tone(seat)).height(18), who].spacing(3).width(Fill);
        let top = row![name, labelled("Played by", sitter.width(104)), pool].spacing(GAP);
        let strengths = (seat == Seat::Protagonist).then(|| row([0, 1].map(|it| self.strength(it))).spacing(PAD));
        let named = (self.persons.get(at) == Some(&None)).then(|| {
            let hint = ["The hero’s name", "A name, such as the winter"][at];
            input(hint, &self.names[at], move |name| Message::Name(seat, name))
        });
        column![top, named, strengths].spacing(GAP).into()
    }

    fn strength(&self, which: usize) -> Element<'_, Message> {
        let kind = KINDS[which];
        let (name, dots) = &self.strengths[which];
        let typed = input(["Valour…", "Command…"][which], name, move |name| Message::Strength(which, name));
        let levels = (1..=Strength::MOST_DOTS).map(|dots| (dots, format!("{dots} {}", "●".repeat(dots as usize))));
        let dots = pick(levels, Some(*dots), move |dots| Message::Dots(which, dots)).width(104);
        let secret = |held: &Trait| secret_words(&held.secrecy, self.world.as_ref()?);
        let chosen = self.hero().and_then(|hero| hero.traits_of(kind).find(|held| text::same_name(&held.name, name)));
        let others = self.hero().into_iter().flat_map(|hero| hero.traits_of(kind)).filter(|held| held.name != *name);
        let others = others.map(|held| {
            let label = with_words(&format!("{} {}", held.name, held.dots), secret(held));
            chip_button(label, Tone::Plain, Message::Strength(which, held.name.clone())).into()
        });
        labelled(
            kind.to_string(),
            column![line(row![typed, dots]), mark(chosen.and_then(secret)), flow(others)].spacing(4),
        )
        .width(Fill)
        .into()
    }

    fn story(&self) -> Element<'_, Message> {
        column![
            labelled("Title", input("What the legend is called", &self.title, Message::Title).serif()),
            labelled("At stake", input("What is won, or lost", &self.stakes, Message::Stakes).serif()),
            labelled("Opening", self.opening.view("How matters stand as it begins", Message::Opening)),
        ]
        .spacing(GAP)
        .into()
    }

    fn sketches(&self) -> Element<'_, Message> {
        let one = |sketch: &'static Sketch| {
            let chosen = self.sketch == Some(sketch);
            let name = sketch.starring(self.hero_name()).title;
            let words = column![serif(name), small(format!("Against {}, for {}", sketch.antagonist, sketch.stakes))];
            let entry = container(list_row(words, chosen, Message::Sketch(sketch)));
            if chosen { entry.id(CHOSEN_SKETCH) } else { entry }.into()
        };
        scroll(column(Sketch::fitting(self.linked()).into_iter().map(one)).padding(padding::bottom(GAP))).into()
    }
}
