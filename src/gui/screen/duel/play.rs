//! A duel on the table: the move being chosen, the words being written, and the commands that they become.

use std::sync::Arc;

use super::adviser::AppsMove;
use super::aim::Aim;
use crate::campaign::duel::{self, Text};
use crate::campaign::{Command, telling};
use crate::clio::{Face, Game, Move, Outcome, Seat};
use crate::edition::duel::DuelSheet;
use crate::gui::screen::sheet::event_fields;
use crate::gui::screen::{Action, Place, Shortcut, Survey};
use crate::gui::widget::{Edit, Prose};
use crate::words::Words;
use crate::world::duel::Sitter;
use crate::world::{EventId, World};

/// The editor under the dice.
pub const WORDS: &str = "duel words";
pub const DICE: &str = "duel dice";
pub const LATEST: &str = "duel latest";

pub struct Play {
    pub sheet: DuelSheet,
    pub world: Arc<World>,
    pub app: AppsMove,
    /// None until somebody chooses for themselves.
    chosen: Option<Aim>,
    /// For the move to come.
    pub detail: Prose,
    pub dice: String,
    /// A stored text that the editor shows instead.
    pub editing: Option<Part>,
    pub words: Prose,
    pub legend: Prose,
    pub mark: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Title,
    Stakes,
    Opening,
    Detail(u32),
}

#[derive(Clone, Debug)]
pub enum Message {
    Die(Seat, usize),
    Aim(Aim),
    /// Through the legal moves, by so many.
    Step(isize),
    Words(Edit),
    Dice(String),
    FocusDice,
    Enter,
    Decline,
    Played(Move),
    Edit(Option<Part>),
    Legend(Edit),
    Mark(String),
    AddMark,
    Run(Command),
    Go(Place),
    Leave,
}

impl Play {
    pub fn load(before: Option<Self>, sheet: DuelSheet, world: Arc<World>) -> Self {
        let mut play = match before.filter(|before| before.id() == sheet.event.id) {
            Some(before) if before.sheet.duel.game == sheet.duel.game => Self { sheet, world, ..before },
            Some(before) => Self { sheet, world, chosen: None, dice: String::new(), ..before },
            None => {
                let (detail, words, legend, dice, mark) = Default::default();
                Self {
                    sheet,
                    world,
                    app: AppsMove::None,
                    chosen: None,
                    editing: None,
                    detail,
                    dice,
                    words,
                    legend,
                    mark,
                }
            }
        };
        play.edit(play.editing);
        play.legend.load(play.sheet.event.id, &play.sheet.legend());
        play
    }

    pub fn id(&self) -> EventId {
        self.sheet.event.id
    }

    pub fn game(&self) -> Game {
        self.sheet.duel.game
    }

    pub fn is_over(&self) -> bool {
        self.sheet.duel.outcome.is_some()
    }

    pub fn aim(&self) -> Aim {
        match (&self.chosen, self.app) {
            (Some(aim), _) => aim.clone(),
            (_, AppsMove::Ready(play)) => Aim::at(&self.game(), play),
            (_, AppsMove::Thinking) => Aim::default(),
            _ => Aim::opening(&self.game()),
        }
    }

    /// The details that are still to be written: the closing ones first.
    pub fn owed(&self) -> Vec<u32> {
        let owed = self.sheet.moves.iter().filter(|played| played.earns_detail() && played.detail.trim().is_empty());
        let mut owed: Vec<_> = owed.map(|played| (played.play.is_some(), played.number)).collect();
        owed.sort();
        owed.into_iter().map(|(_, number)| number).collect()
    }

    fn edit(&mut self, part: Option<Part>) {
        let DuelSheet { event, duel, moves, .. } = &self.sheet;
        let stored = part.and_then(|part| match part {
            Part::Title => Some(&event.title),
            Part::Stakes => Some(&duel.stakes),
            Part::Opening => Some(&duel.opening),
            Part::Detail(number) => moves.iter().find(|played| played.number == number).map(|played| &played.detail),
        });
        self.editing = part.filter(|_| stored.is_some());
        self.words.load((event.id, self.editing), stored.map_or("", String::as_str));
    }

    pub fn drafts(&self) -> Vec<Command> {
        let id = self.id();
        let words = self.editing.zip(self.words.draft()).map(|(part, words)| match part {
            Part::Title => telling::Command::Write(telling::Text::Title(id), words).into(),
            Part::Stakes => duel::Command::Write(id, Text::Stakes, words).into(),
            Part::Opening => duel::Command::Write(id, Text::Opening, words).into(),
            Part::Detail(number) => duel::Command::Write(id, Text::Detail(number), words).into(),
        });
        let legend = self.legend.draft().map(|prose| telling::Command::Write(telling::Text::Prose(id), prose).into());
        words.into_iter().chain(legend).collect()
    }

    pub fn survey(&mut self, survey: &mut Survey) {
        let event = &self.sheet.event;
        event_fields(survey, "duel", &self.world, event)
            .prose("The next detail", &mut self.detail)
            .line("Real dice", &mut self.dice)
            .line("A mark", &mut self.mark)
            .saving_prose("Legend", &mut self.legend);
        if let Some(part) = self.editing {
            event_fields(survey, &format!("{part:?}"), &self.world, event).saving_prose("Words", &mut self.words);
        }
    }

    pub fn update(&mut self, message: Message) -> Action<Message> {
        let game = self.game();
        match message {
            Message::Die(seat, place) => {
                let mut aim = self.chosen.take().unwrap_or_default();
                aim.click(&game, seat, place);
                if game.offer.is_some() && aim == Aim::default() {
                    aim = Aim::opening(&game);
                }
                return self.update(Message::Aim(aim));
            }
            Message::Aim(aim) => {
                self.chosen = Some(aim);
                return self.update(Message::Edit(None));
            }
            Message::Step(by) => return self.step(by),
            Message::Words(edit) if self.editing.is_some() => self.words.update(edit),
            Message::Words(edit) => self.detail.update(edit),
            Message::Dice(typed) => self.dice = typed,
            Message::FocusDice => return Action::focus(DICE),
            Message::Enter if self.editing.is_some() || self.is_over() => {
                return self.update(Message::Edit(self.next_closing()));
            }
            Message::Enter => {
                return match self.aim().play(&game) {
                    Some(play) => self.make(play),
                    None if self.app == AppsMove::Thinking => Action::none(),
                    None => self.step(1),
                };
            }
            Message::Decline => return game.offer.map_or_else(Action::none, |face| self.make(Move::Decline(face))),
            Message::Played(play) => {
                if play.earns_detail() {
                    self.detail = Prose::default();
                }
                self.chosen = None;
                self.dice = String::new();
                return self.update(Message::Edit(self.next_closing())).and(Action::reveal(LATEST));
            }
            Message::Edit(part) => {
                self.edit(part);
                return Action::focus(WORDS);
            }
            Message::Legend(edit) => self.legend.update(edit),
            Message::Mark(typed) => self.mark = typed,
            Message::AddMark if self.mark.trim().is_empty() => return self.update(Message::Enter),
            Message::AddMark => {
                let command = duel::Command::Mark(self.id(), self.mark.clone());
                return Action::run_then(command, |_| Message::Mark(String::new()));
            }
            Message::Run(command) => return Action::run(command),
            Message::Go(place) => return Action::go(place),
            Message::Leave if self.mark.trim().is_empty() || !self.is_over() => return Action::back(),
            Message::Leave => return self.update(Message::AddMark).and(Action::back()),
        }
        Action::none()
    }

    /// The winner's closing detail that follows the one being written, or the first.
    fn next_closing(&self) -> Option<Part> {
        let closing = self.sheet.moves.iter().filter(|played| played.play.is_none());
        let mut closing = closing.map(|played| (Part::Detail(played.number), played.detail.is_empty()));
        if let Some(editing) = self.editing {
            closing.find(|(part, _)| *part == editing)?;
        }
        closing.find(|(_, blank)| *blank).map(|(part, _)| part)
    }

    fn step(&mut self, by: isize) -> Action<Message> {
        let (game, mut moves) = (self.game(), self.game().moves());
        let apps = *self.sheet.duel.sitter(Seat::Antagonist) == Sitter::App;
        moves.retain(|play| !(apps && matches!(play, Move::Reroll(_))));
        let now = self.aim().play(&game).and_then(|now| moves.iter().position(|play| *play == now));
        let next = now.map_or(by.min(0), |now| now as isize + by);
        match next.checked_rem_euclid(moves.len() as isize).filter(|_| !self.is_over()) {
            Some(next) => self.update(Message::Aim(Aim::at(&game, moves[next as usize]))),
            None => Action::none(),
        }
    }

    fn make(&self, play: Move) -> Action<Message> {
        let typed = Some(self.dice.trim()).filter(|typed| !typed.is_empty() && play.rolls() > 0);
        let rolled = typed.map(|typed| self.game().sides.read(typed, play.rolls())).transpose();
        let detail = if play.earns_detail() { self.detail.text().to_owned() } else { String::new() };
        match self.game().check(play).and(rolled) {
            Ok(rolled) => {
                let command = duel::Command::Play { duel: self.id(), play, rolled, detail };
                Action::run_then(command, move |_| Message::Played(play))
            }
            Err(illegal) => Action::refuse(illegal),
        }
    }

    pub fn shortcuts(&self) -> Vec<Shortcut<Message>> {
        let (game, playing) = (self.game(), !self.is_over());
        let lowest = |seat, play: fn(Face) -> Move| game.pool(seat).lowest().map(|face| Aim::at(&game, play(face)));
        let keyed = |key, label: &str, message: Option<Message>| {
            message.filter(|_| playing).map(|message| Shortcut::new(key, label, message))
        };
        let reroll = lowest(Seat::Antagonist, Move::Reroll).filter(|_| game.may_reroll());
        let offer = lowest(Seat::Nemesis, Move::Offer).filter(|_| game.may_offer());
        let owed = self.owed().first().map(|&number| Message::Edit(Some(Part::Detail(number))));
        let mut shortcuts: Vec<_> = [
            keyed("Down", "Choose the next legal move", Some(Message::Step(1))),
            keyed("Up", "Choose the legal move before", Some(Message::Step(-1))),
            keyed("Enter", "Make the chosen move", Some(Message::Enter)),
            keyed("Alt+R", "Choose the antagonist’s reroll", reroll.map(Message::Aim)),
            keyed("Alt+O", "Choose a die for Nemesis to offer", offer.map(Message::Aim)),
            keyed("Alt+N", "Decline Nemesis’s offer", game.offer.map(|_| Message::Decline)),
            keyed("Alt+D", "Type real dice", Some(Message::FocusDice)),
            owed.map(|owed| Shortcut::new("Alt+W", "Write a detail that was left for later", owed)),
        ]
        .into_iter()
        .flatten()
        .collect();
        shortcuts.extend(self.verbs().into_iter().map(|(label, message)| Shortcut::verb(label, message)));
        shortcuts
    }

    /// What is seldom done, for the menu and the palette.
    pub fn verbs(&self) -> Vec<(String, Message)> {
        let id = self.id();
        let run = |command: duel::Command| Message::Run(command.into());
        let parts = [("title", Part::Title), ("stakes", Part::Stakes), ("opening", Part::Opening)];
        let mut verbs: Vec<_> =
            parts.into_iter().map(|(name, part)| (format!("Edit the {name}"), Message::Edit(Some(part)))).collect();
        if !self.is_over() {
            let concede = |seat| (format!("Concede for {}", self.sheet.name(seat)), Aim::Plain(Move::Concede(seat)));
            let standing = Seat::ORDER.into_iter().filter(|&seat| self.game().stands(seat));
            verbs.extend(standing.map(concede).map(|(label, aim)| (label, Message::Aim(aim))));
            verbs.push(("Let the app finish the duel".into(), run(duel::Command::PlayOut(id))));
        }
        for &outcome in Outcome::ALL.iter().filter(|&&outcome| self.sheet.duel.outcome != Some(outcome)) {
            if self.sheet.duel.setup.of(outcome.winner()) > 0 {
                verbs.push((format!("Decree: {outcome}"), run(duel::Command::Decree(id, outcome))));
            }
        }
        verbs.push(("Remove the duel".into(), run(duel::Command::Remove(id))));
        verbs
    }
}
