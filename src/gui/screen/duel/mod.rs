//! The Duel screen: the form that sets one up, the table on which it is played, and the list of those so far.

mod adviser;
mod aim;
mod board;
mod ending;
mod form;
mod form_view;
mod play;
mod story;
mod table;
#[cfg(test)]
mod tests;

use iced::Element;
use iced::widget::{column, row};

use adviser::{Adviser, Answer, Question};
use form::Form;
use play::Play;
pub use table::DuelStage;

use super::{Action, Origin, Place, Screen, Shortcut, Survey};
use crate::campaign::{Campaign, Command, Result};
use crate::edition::duel::DuelSheet;
use crate::gui::theme::Tone;
use crate::gui::widget::{
    chip, empty, header, line, list_row, muted, page, panel, primary, scroll, serif, spread, title,
};
use crate::world::{Audience, EventId};

/// Older duels are found on the History screen.
const LISTED: u32 = 50;

#[derive(Default)]
pub struct DuelScreen {
    /// Kept while another screen is consulted.
    form: Option<Form>,
    /// Kept when an undo takes the duel away, so that a redo brings it back.
    chosen: Option<EventId>,
    play: Option<Play>,
    list: Vec<DuelSheet>,
    adviser: Adviser,
}

#[derive(Clone, Debug)]
pub enum Message {
    Form(form::Message),
    Play(play::Message),
    Answered(Answer),
    Go(Place),
    Cancel,
}

impl Screen for DuelScreen {
    type Message = Message;

    fn go(&mut self, place: &Place, _campaign: &Campaign) -> Action<Message> {
        match *place {
            Place::NewDuel(origin) => {
                self.form = self.form.take().filter(|form| form.origin == origin).or_else(|| Some(Form::new(origin)));
                Action::focus(form::FIRST_FIELD)
            }
            Place::Duel(id) => {
                self.form = None;
                self.chosen = Some(id);
                Action::focus(play::WORDS)
            }
            _ => {
                self.chosen = None;
                Action::none()
            }
        }
    }

    fn load(&mut self, campaign: &Campaign) -> Result<()> {
        if let Some(form) = &mut self.form {
            return form.load(campaign);
        }
        let world = campaign.world()?;
        let edition = campaign.edition(Audience::Gm)?;
        let sheet = self.chosen.map(|id| edition.duel(id)).transpose()?.flatten();
        self.play = sheet.map(|sheet| Play::load(self.play.take(), sheet, world));
        self.list = if self.play.is_none() { campaign.latest_duels(LISTED)? } else { Vec::new() };
        Ok(())
    }

    fn loaded(&mut self, _campaign: &Campaign) -> Action<Message> {
        self.consult()
    }

    fn update(&mut self, message: Message, _campaign: &Campaign) -> Action<Message> {
        let action = match (message, &mut self.form, &mut self.play) {
            (Message::Form(form::Message::Started(id)), ..) => Action::go(Place::Duel(id)),
            (Message::Form(message), Some(form), _) => form.update(message).map(Message::Form),
            (Message::Play(message), _, Some(play)) => play.update(message).map(Message::Play),
            (Message::Answered(answer), ..) => {
                self.adviser.hear(answer);
                Action::none()
            }
            (Message::Go(place), ..) => Action::go(place),
            (Message::Cancel, ..) => {
                self.form = None;
                Action::back().and(Action::reload())
            }
            _ => Action::none(),
        };
        self.consult().and(action)
    }

    fn view(&self) -> Element<'_, Message> {
        match (&self.form, &self.play) {
            (Some(form), _) => form.view(self.adviser.odds(Question::Opening(form.setup()))),
            (_, Some(play)) => play.view(self.adviser.odds(Question::Position(play.game()))).map(Message::Play),
            _ => self.overview(),
        }
    }

    fn drafts(&self) -> Vec<Command> {
        self.play.iter().filter(|_| self.form.is_none()).flat_map(Play::drafts).collect()
    }

    fn survey(&mut self, survey: &mut Survey) {
        match (&mut self.form, &mut self.play) {
            (Some(form), _) => form.survey(survey),
            (_, Some(play)) => play.survey(survey),
            _ => {}
        }
    }

    fn bookmark(&mut self) -> super::Bookmark {
        super::Bookmark::at_event(self.chosen)
    }

    fn shortcuts(&self) -> Vec<Shortcut<Message>> {
        match (&self.form, &self.play) {
            (Some(form), _) => Shortcut::map_all(form.shortcuts(), Message::Form),
            (_, Some(play)) => Shortcut::map_all(play.shortcuts(), Message::Play),
            _ => vec![Shortcut::new("n", "New duel", Message::Go(Place::NewDuel(Origin::default())))],
        }
    }
}

impl DuelScreen {
    /// Asks for the odds and the app's move, unless they are known or being worked out.
    fn consult(&mut self) -> Action<Message> {
        let jobs = match (&self.form, &mut self.play) {
            (Some(form), _) => self.adviser.ask_odds(Question::Opening(form.setup())),
            (_, Some(play)) if play.sheet.duel.outcome.is_none() => {
                play.app = self.adviser.apps_move(&play.sheet.duel);
                self.adviser.ask_move(&play.sheet.duel).and(self.adviser.ask_odds(Question::Position(play.game())))
            }
            _ => Action::none(),
        };
        jobs.map(Message::Answered)
    }

    fn overview(&self) -> Element<'_, Message> {
        let new = || primary("New duel", Message::Go(Place::NewDuel(Origin::default())));
        let entry = |sheet: &DuelSheet| {
            let state = match sheet.ending() {
                Some(ending) => chip(ending, Tone::Plain),
                None => chip("In play", Tone::Warn),
            };
            let name = line(row![muted(format!("Round {}", sheet.event.round)), serif(sheet.event.title.clone())]);
            list_row(spread(name, state), false, Message::Go(Place::Duel(sheet.event.id))).into()
        };
        let content = if self.list.is_empty() {
            empty("No duels yet", "When history hangs on one person, play that moment out with dice.", None)
        } else {
            scroll(column(self.list.iter().map(entry))).into()
        };
        page(header(title("Duels"), new()), panel(content).padding(8))
    }
}
