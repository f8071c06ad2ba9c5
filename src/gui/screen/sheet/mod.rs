//! What the Societies, People, Relations, History and Map screens share: the round and audience in view, the forms that
//! change the world, and the list of rolls that a retcon has outdated.

mod ask;
mod effects;
mod faiths;
mod forces;
mod form;
mod forms;
mod lives;
mod own_fields;
mod passages;
mod places;
mod projects;
mod realm;
mod telling;
mod threads;
mod treaties;
mod turns;
mod values;

use std::fmt::Debug;
use std::sync::Arc;

pub use ask::Ask;
pub use faiths::{FaithAsk, FollowingsOf, followings};
pub use form::Message as FormMessage;
pub use forms::{Forms, event_fields};
use iced::widget::{column, row};
use iced::{Element, Fill};
pub use own_fields::own_fields;
pub use passages::{Passages, more, tone};
pub use places::{LandAsk, free_place_names};
pub use projects::{projects, steerings};
pub use realm::realm;
pub use threads::threads;
pub use values::Ratings;

use super::picture::Sitting;
use super::{Action, Place, Shortcut};
use crate::campaign::society::{self, Outdated, When};
use crate::campaign::{Command, Receipt, Result};
use crate::edition::Edition;
use crate::gui::theme::{GAP, Tone};
use crate::gui::view::{audience_picker, fact_secrecy_picker, secrecy_chip, secret_mark};
use crate::gui::widget::{chip_button, dialog, flow, line, link, muted, note, pick, quiet, secondary, small};
use crate::world::{Audience, Cause, DatedDetail, Fact, FactId, PageId, Pictured, Round, Secrecy, Subject, World};

/// A screen's own messages are `T`.
#[derive(Clone, Debug)]
pub enum Message<T> {
    Own(T),
    AsOf(Round),
    ViewAs(Audience),
    /// Lists a value's old permanent steps one by one, or sums them again.
    Unfold(bool),
    Go(Place),
    Run(Box<Command>),
    Ask(Ask),
    Form(form::Message),
    Done(Vec<Outdated>, Option<Subject>),
}

pub trait Own: Clone + Debug + Send + 'static {}
impl<T: Clone + Debug + Send + 'static> Own for T {}

pub fn run<T>(command: impl Into<Command>) -> Message<T> {
    Message::Run(Box::new(command.into()))
}

#[derive(Default)]
pub struct SheetView {
    /// None follows the round in play.
    pub round: Option<Round>,
    pub audience: Audience,
    pub world: Option<Arc<World>>,
    /// Counts the reloads, as a key for drawings.
    pub loads: u64,
    pub forms: Forms,
    /// A form that is to open once the world is loaded.
    pub asked: Option<Ask>,
    /// What a link has named, until the next load.
    sought: Option<Subject>,
    /// Who knows of each end on the screen that not everybody does.
    secret_ends: Vec<(Cause, Secrecy)>,
    unfolded: bool,
    outdated: Vec<Outdated>,
}

impl SheetView {
    pub fn load(&mut self, edition: &Edition) -> Result<Arc<World>> {
        let since = match self.sought.take() {
            Some(Subject::Society(id)) => edition.fact(id)?.map(|it| it.first_round),
            Some(Subject::Person(id)) => edition.fact(id)?.map(|it| it.first_round),
            None => None,
        };
        self.round = self.round.filter(|round| *round < edition.today() && since.is_none_or(|since| since <= *round));
        self.secret_ends.clear();
        self.loads += 1;
        Ok(self.world.insert(edition.world_of(self.round)?).clone())
    }

    /// A link must find what it names, so the round in view gives way if it must. The audience never does.
    pub fn seek(&mut self, subject: Subject) {
        self.sought = Some(subject);
    }

    pub fn open_form<T: Own>(&mut self, ask: Ask, edition: &Edition) -> Action<Message<T>> {
        let world = self.world.clone().filter(|_| self.is_gm());
        world.map_or_else(Action::none, |world| self.forms.open(ask, world, edition))
    }

    /// Reads who knows of the ends that [`Self::end_mark`] will be asked about.
    pub fn load_ends(&mut self, edition: &Edition, ends: impl IntoIterator<Item = Cause>) -> Result<()> {
        for ended_by in ends.into_iter().filter(|cause| cause.is_some()) {
            let secrecy = edition.who_knows_end(ended_by)?;
            self.secret_ends.extend((secrecy != Secrecy::PUBLIC).then_some((ended_by, secrecy)));
        }
        Ok(())
    }

    /// `what` is "Its end" or "The death".
    pub fn end_mark<'a, M: 'a>(&self, world: &World, what: &str, ended_by: Cause) -> Option<Element<'a, M>> {
        let (_, secrecy) = self.secret_ends.iter().find(|(cause, _)| *cause == ended_by)?;
        Some(line(row![small(format!("{what}:")), secret_mark(secrecy, world)?]).into())
    }

    /// The details of a sheet that not everybody knows, each with who does.
    pub fn secret_details<'a, T: Own>(&self, world: &World, facts: &[DatedDetail]) -> Option<Element<'a, Message<T>>> {
        let one = |fact: &DatedDetail| {
            let words = small(format!("{}, from round {}:", fact.detail.describe(world), fact.first_round));
            line(row![words, self.secrecy_control(world, FactId::DatedDetail(fact.id), fact)]).into()
        };
        (!facts.is_empty()).then(|| flow(facts.iter().map(one)))
    }

    /// A player's view cannot be edited.
    pub fn is_gm(&self) -> bool {
        self.audience == Audience::Gm
    }

    pub fn when(&self) -> When {
        When { round: self.round, ..When::NOW }
    }

    /// Handles all but the screen's own messages.
    pub fn update<T: Own>(&mut self, message: Message<T>) -> Action<Message<T>> {
        let done = |receipt: Receipt| Message::Done(receipt.outdated.clone(), receipt.subject());
        match message {
            Message::Own(_) => return Action::none(),
            Message::AsOf(round) => self.round = Some(round.max(Round::FIRST)),
            Message::ViewAs(audience) => return Action::view_as(audience),
            Message::Go(place) => return Action::go(place),
            Message::Unfold(unfolded) => self.unfolded = unfolded,
            Message::Run(command) => return Action::run_then(*command, done),
            Message::Ask(ask) => self.asked = Some(ask),
            Message::Form(message) => {
                self.outdated.clear();
                return self.forms.update(message, done);
            }
            Message::Done(outdated, made) => {
                self.forms.finish();
                self.outdated = outdated;
                return made.map_or_else(Action::none, Action::go);
            }
        }
        Action::reload()
    }

    pub fn dialog<T: Own>(&self) -> Option<Element<'_, Message<T>>> {
        const LISTED: usize = 200;
        if let Some(form) = self.forms.view() {
            return Some(form.map(Message::Form));
        }
        let roll = |it: &Outdated| link(it.to_string(), Message::Go(Place::Event(it.event))).into();
        let rest = self.outdated.len().saturating_sub(LISTED);
        let body =
            column![muted("Later values follow the change. These rolls stand as they fell, unless you reopen them.")]
                .extend(self.outdated.iter().take(LISTED).map(roll))
                .push((rest > 0).then(|| muted(format!("and {rest} more"))));
        let close = Message::Form(form::Message::Close);
        let list = dialog("Rolls that used the old value", body.spacing(GAP), close).width(660.0).only_to_read();
        (!self.outdated.is_empty()).then(|| list.into())
    }

    pub fn view_as<'a, T: Own>(&self, world: &World) -> Element<'a, Message<T>> {
        audience_picker("View as: ", &world.players, self.audience, Message::ViewAs).into()
    }

    /// The round in view between its arrows, and the audience.
    pub fn controls<'a, T: Own>(&self, world: &World) -> Element<'a, Message<T>> {
        let rounds = (1..=world.today.0).rev().map(Round);
        let rounds = rounds.map(|round| (round, format!("Round {round} · {}", world.calendar.years(round))));
        let step = |sign, to: Round| {
            secondary(sign, Message::AsOf(to))
                .on_press_maybe((Round::FIRST..=world.today).contains(&to).then_some(Message::AsOf(to)))
        };
        let shown = pick(rounds, Some(world.round), Message::AsOf);
        line(row![step("‹", world.round - 1), shown, step("›", world.round + 1), self.view_as(world)]).into()
    }

    /// Says so when the view is of the past, or a player's.
    pub fn banner<'a, T: Own>(&self, world: &World) -> Option<Element<'a, Message<T>>> {
        let (words, tone) = match self.audience {
            Audience::Gm if world.round == world.today => return None,
            Audience::Gm => {
                (format!("As of round {}. A change here rewrites the past from then on.", world.round), Tone::Warn)
            }
            Audience::Players => ("As all the players know it. Nothing can be changed here.".into(), Tone::Secret),
            Audience::Player(id) => {
                (format!("As {} knows it. Nothing can be changed here.", world.player(id)?.name), Tone::Secret)
            }
        };
        Some(note(words, tone).padding([3, 12]).width(Fill).into())
    }

    /// Small words that open a form, for the GM.
    pub fn offer<'a, T: Own>(&self, words: &'a str, ask: Ask) -> Option<Element<'a, Message<T>>> {
        self.is_gm().then(|| quiet(words, Message::Ask(ask)).into())
    }

    /// Leads to a page of the lore, in the round in view.
    pub fn article<'a, T: Own>(&self, page: PageId) -> Element<'a, Message<T>> {
        chip_button("Article", Tone::Plain, Message::Go(Place::Page(page, self.round))).into()
    }

    /// Leads the GM to a thing's picture, as of the round in view.
    pub fn picture_button<'a, T: Own>(&self, of: impl Into<Pictured>) -> Option<Element<'a, Message<T>>> {
        self.is_gm()
            .then(|| chip_button("Picture", Tone::Plain, Message::Go(Sitting::of(of, self.round).into())).into())
    }

    /// A menu of forms, for the GM.
    pub fn menu<'a, T: Own>(&self, name: &str, asks: Vec<(Ask, &str)>) -> Option<Element<'a, Message<T>>> {
        self.is_gm().then(|| pick(asks, None, Message::Ask).placeholder(name).chip(Tone::Plain).into())
    }

    /// Who knows a fact, which the GM can change.
    pub fn secrecy_control<'a, T: Own>(&self, world: &World, id: FactId, fact: &impl Fact) -> Element<'a, Message<T>> {
        match self.is_gm() {
            true => fact_secrecy_picker(fact, world, move |secrecy| run(society::Command::SetSecrecy(id, secrecy))),
            false => secrecy_chip(&world.who_knows(fact), world).into(),
        }
    }

    pub fn shortcuts<T>(&self, asks: Vec<(Ask, &str)>) -> Vec<Shortcut<Message<T>>> {
        let Some(world) = &self.world else { return Vec::new() };
        let asks = asks.into_iter().filter(|_| self.is_gm()).map(|(ask, name)| Shortcut::verb(name, Message::Ask(ask)));
        let rounds = [
            Shortcut::new("[", "As of the round before", Message::AsOf(world.round - 1)),
            Shortcut::new("]", "As of the round after", Message::AsOf(world.round + 1)),
            Shortcut::new("0", "As of the round in play", Message::AsOf(world.today)),
        ];
        asks.chain(rounds).collect()
    }
}
