//! What the Societies, People, Relations and History screens share: the round and audience in view, the forms that
//! change the world, and the list of rolls that a retcon has outdated.

mod ask;
mod form;
mod forms;
mod lives;
mod passages;
mod threads;
mod turns;
mod values;

use std::fmt::Debug;
use std::sync::Arc;

pub use ask::Ask;
pub use form::Message as FormMessage;
pub use forms::{Forms, event_fields};
use iced::widget::{column, row};
use iced::{Element, Fill};
pub use passages::{Passages, more, tone};
pub use threads::threads;
pub use values::Ratings;

use super::{Action, Place, Shortcut};
use crate::campaign::society::{self, Item, Outdated, When};
use crate::campaign::{Campaign, Command, Receipt, Result};
use crate::gui::theme::{GAP, Tone};
use crate::gui::view::{audience_picker, secrecy_chip, secrecy_picker};
use crate::gui::widget::{dialog, line, link, muted, note, pick, quiet, secondary};
use crate::world::*;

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

pub struct Lens {
    /// None follows the round in play.
    round: Option<Round>,
    pub audience: Audience,
    pub world: Option<Arc<World>>,
    /// Counts the reloads, as a key for drawings.
    pub loads: u64,
    pub forms: Forms,
    unfolded: bool,
    outdated: Vec<Outdated>,
}

impl Default for Lens {
    fn default() -> Self {
        let (forms, outdated) = Default::default();
        Self { round: None, audience: Audience::Gm, world: None, loads: 0, forms, unfolded: false, outdated }
    }
}

impl Lens {
    pub fn load(&mut self, campaign: &Campaign) -> Result<Arc<World>> {
        let now = campaign.world()?;
        self.round = self.round.filter(|round| *round < now.today);
        if matches!(self.audience, Audience::Player(id) if now.player(id).is_none()) {
            self.audience = Audience::Players;
        }
        self.loads += 1;
        Ok(self.world.insert(campaign.world_for(self.audience, self.round)?).clone())
    }

    /// A link must find what it names, so the round and the audience give way if they must, and only then.
    pub fn seek(&mut self, subject: Subject, campaign: &Campaign) {
        let since = |audience| -> Result<Option<Round>> {
            let edition = campaign.edition(audience)?;
            Ok(match subject {
                Subject::Society(id) => edition.fact(id)?.map(|it| it.first_round),
                Subject::Person(id) => edition.fact(id)?.map(|it| it.first_round),
            })
        };
        match since(self.audience) {
            Ok(Some(since)) => self.round = self.round.filter(|round| *round >= since),
            _ => self.reset(),
        }
    }

    /// The GM's view of the round in play.
    pub fn reset(&mut self) {
        (self.round, self.audience) = (None, Audience::Gm);
    }

    /// A player's view cannot be edited.
    pub fn is_gm(&self) -> bool {
        self.audience == Audience::Gm
    }

    pub fn when(&self) -> When {
        When { round: self.round, ..When::NOW }
    }

    /// Handles all but the screen's own messages.
    pub fn update<T: Own>(&mut self, message: Message<T>, campaign: &Campaign) -> Action<Message<T>> {
        let done = |receipt: Receipt| Message::Done(receipt.outdated.clone(), receipt.subject());
        match message {
            Message::Own(_) => return Action::none(),
            Message::AsOf(round) => self.round = Some(round.max(Round::FIRST)),
            Message::ViewAs(audience) => self.audience = audience,
            Message::Go(place) => return Action::go(place),
            Message::Unfold(unfolded) => self.unfolded = unfolded,
            Message::Run(command) => return Action::run_then(*command, done),
            Message::Ask(ask) => {
                return self.world.clone().map_or_else(Action::none, |world| self.forms.open(ask, world, campaign));
            }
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

    /// A menu of forms, for the GM.
    pub fn menu<'a, T: Own>(&self, name: &str, asks: Vec<(Ask, &str)>) -> Option<Element<'a, Message<T>>> {
        self.is_gm().then(|| pick(asks, None, Message::Ask).placeholder(name).chip(Tone::Plain).into())
    }

    /// Who knows a fact, which the GM can change.
    pub fn knowers<'a, T: Own>(&self, world: &World, item: Item, secrecy: &Secrecy) -> Element<'a, Message<T>> {
        match self.is_gm() {
            true => secrecy_picker(secrecy, world, move |secrecy| run(society::Command::SetSecrecy(item, secrecy))),
            false => secrecy_chip(secrecy, world).into(),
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
