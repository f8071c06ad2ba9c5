//! The dialog that plays rounds unattended, on another thread.

use iced::Element;
use iced::widget::column;

use crate::campaign::simulate::{self, MOST_ROUNDS, Summary};
use crate::campaign::{Campaign, Error};
use crate::gui::screen::{Action, Place, Survey, Tab};
use crate::gui::theme::{GAP, Tone};
use crate::gui::widget::{body, dialog, input, labelled, muted, note, progress};
use crate::progress::Progress;
use crate::world::{Header, Refusal, reading};

pub const FIELD: &str = "rounds";

const ADVICE: &str = "The app plays whole rounds, starting with what is left of this one. Played societies spend their \
                      actions, and deaths, heirs and permanent steps are settled without asking you. Undo takes it all back.";

pub struct Simulate {
    header: Header,
    rounds: String,
    stage: Stage,
}

enum Stage {
    Asking(Option<String>),
    Running(Progress),
    Done(Summary),
}

#[derive(Clone, Debug)]
pub enum Message {
    Type(String),
    Start,
    /// With no cause, it was cancelled.
    Played(Result<simulate::Command, Option<String>>),
    Kept(Result<Summary, Refusal>),
    Read,
    Close,
}

impl Simulate {
    pub fn new(header: Header) -> Self {
        Self { header, rounds: "10".into(), stage: Stage::Asking(None) }
    }

    fn rounds(&self) -> Option<u32> {
        let rounds = u32::try_from(reading::integer("a number of rounds", &self.rounds).ok()?).ok();
        rounds.filter(|rounds| (1..=MOST_ROUNDS).contains(rounds))
    }

    pub fn update(slot: &mut Option<Self>, message: Message, campaign: &Campaign) -> Action<Message> {
        let Some(this) = slot else { return Action::none() };
        match (message, &this.stage) {
            (Message::Type(rounds), _) => {
                this.rounds = rounds;
                this.stage = Stage::Asking(None);
            }
            (Message::Start, Stage::Asking(_)) => match campaign.simulation() {
                Ok(simulation) => {
                    let rounds = this.rounds().unwrap_or(0);
                    let progress = Progress::default();
                    this.stage = Stage::Running(progress.clone());
                    let cause = |error: Error| (!matches!(error, Error::Cancelled(_))).then(|| error.to_string());
                    return Action::job(move || Message::Played(simulation.play(rounds, &progress).map_err(cause)));
                }
                Err(error) => this.stage = Stage::Asking(Some(error.to_string())),
            },
            (Message::Played(Ok(played)), Stage::Running(_)) => {
                // If the write fails no word comes back, and the dialog must not seem to be at work.
                this.stage = Stage::Asking(None);
                let summary = played.summary;
                return Action::attempt(played, move |kept| Message::Kept(kept.map(|_| summary)));
            }
            (Message::Played(Err(Some(cause))), Stage::Running(_)) => this.stage = Stage::Asking(Some(cause)),
            (Message::Start | Message::Played(_), _) => {}
            (Message::Kept(Ok(summary)), _) => this.stage = Stage::Done(summary),
            (Message::Kept(Err(refusal)), _) => this.stage = Stage::Asking(Some(refusal.to_string())),
            (Message::Read, _) => {
                *slot = None;
                return Action::go(Tab::History);
            }
            (Message::Close, Stage::Running(progress)) => {
                progress.cancel();
                *slot = None;
                return Action::notify("The simulation is cancelled. Nothing was changed.");
            }
            (Message::Close, _) => *slot = None,
        }
        Action::none()
    }

    pub fn survey(&mut self, survey: &mut Survey) {
        if !matches!(self.stage, Stage::Done(_)) {
            survey.form("simulate", "A simulation").at(Place::Simulate).line("Rounds", &mut self.rounds);
        }
    }

    pub fn view(&self) -> Element<'_, Message> {
        let Header { round, calendar, .. } = &self.header;
        let years =
            |rounds: u32| calendar.span(calendar.first_year(*round), calendar.last_year(*round + (rounds as i32 - 1)));
        match &self.stage {
            Stage::Asking(refusal) => {
                let span = self.rounds().map_or_else(
                    || format!("Give a number from 1 to {MOST_ROUNDS}."),
                    |rounds| format!("That is {}. Play goes on in round {}.", years(rounds), *round + rounds as i32),
                );
                let field = labelled("Rounds", input("How many", &self.rounds, Message::Type).id(FIELD).width(120));
                let refusal = refusal.as_ref().map(|refusal| note(refusal, Tone::Bad));
                let form = column![muted(ADVICE), field, body(span), refusal].spacing(GAP);
                dialog("Simulate", form, Message::Close)
                    .confirm("Play them", self.rounds().map(|_| Message::Start))
                    .into()
            }
            Stage::Running(running) => {
                let doing = format!("Playing {}", years(self.rounds().unwrap_or(1)));
                dialog("Simulate", progress(doing, running, Message::Close), Message::Close).into()
            }
            Stage::Done(summary) => dialog(years(summary.rounds), body(summary.to_string()), Message::Close)
                .aside(crate::gui::widget::primary("Read the history", Message::Read))
                .into(),
        }
    }
}
