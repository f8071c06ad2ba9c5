//! The Orders screen: a player's message beside the orders found in it, which are corrected and declared as one step.

mod card;
mod fields;
mod lines;
mod preview;
#[cfg(test)]
mod tests;
mod ties;
mod view;

use std::path::PathBuf;
use std::sync::Arc;

use iced::Element;
use iced::widget::text_editor;

use super::{Action, Place, Screen, Shortcut, Survey, Tab};
use crate::campaign::orders::{Command, roll_call};
use crate::campaign::{Campaign, Result};
use crate::gui::theme::Tone;
use crate::gui::widget::{Browse, Edit, Prose, typed_path};
use crate::import::message::{self, Correction};
use crate::world::{EventId, Label, Player, PlayerId, World, text};
use preview::{Cut, Preview};

const EDITOR: &str = "orders-message";
const SENDER: &str = "orders-sender";
const FORM: &str = "orders-form";
const SELECTED_CARD: &str = "orders-card";
const SELECTED_LINES: &str = "orders-lines";

#[derive(Default)]
pub struct Orders {
    world: Option<Arc<World>>,
    text: Prose,
    /// The message shows in its editor, and not line by line.
    is_editing: bool,
    path: String,
    preview: Preview,
    /// The line that was clicked, or the first of the selected order.
    line: Option<usize>,
    modifier_name: String,
}

#[derive(Clone, Debug)]
pub enum Message {
    Paste,
    Pasted(Option<String>),
    Path(String),
    Browse,
    Open(PathBuf),
    Type(Edit),
    Editing(bool),
    Clear,
    From(PlayerId),
    SelectLine(usize),
    /// To the next order, or the one before.
    Step(isize),
    Cut(Cut, usize),
    /// For the order that starts at a line.
    Correct(usize, Correction),
    ModifierName(String),
    Teach(String, Label),
    Replace(EventId, bool),
    ReplaceAll(bool),
    Declare,
    Declared(String),
    CopyForm(PlayerId),
    Focus(&'static str),
    Go(Place),
}

/// "Ada ✓ 3", or "Ben" who is waited for.
pub fn sent_chip(player: &Player, sent: usize) -> (String, Tone) {
    if sent == 0 { (player.name.clone(), Tone::Plain) } else { (format!("✓ {} · {sent}", player.name), Tone::Good) }
}

impl Screen for Orders {
    type Message = Message;

    fn load(&mut self, campaign: &Campaign) -> Result<()> {
        self.world = Some(campaign.world()?);
        self.preview.read(self.text.text(), campaign)
    }

    fn update(&mut self, message: Message, campaign: &Campaign) -> Action<Message> {
        match message {
            Message::Paste => return Action::task(iced::clipboard::read().map(Message::Pasted)),
            Message::Pasted(pasted) => return self.take_in(&pasted.unwrap_or_default()),
            Message::Path(path) => self.path = path,
            Message::Browse => return Action::browse(Browse::Open("Text", &["txt", "md", "eml"]), Message::Open),
            Message::Open(path) => {
                return message::open(&path).map_or_else(Action::refuse, |text| {
                    self.path.clear();
                    self.take_in(&text)
                });
            }
            Message::Type(edit) => return self.edit(edit),
            Message::Editing(is_editing) => {
                self.is_editing = is_editing;
                return if is_editing { Action::focus(EDITOR) } else { Action::unfocus() };
            }
            Message::Clear => return self.clear(),
            Message::From(player) => {
                self.preview.choose_sender(player);
                return Action::reload();
            }
            Message::SelectLine(line) => return self.select(line),
            Message::Step(by) => {
                let starts: Vec<_> = self.preview.orders().iter().map(|order| order.lines.start).collect();
                let next = self.selected().map_or(0, |at| at.saturating_add_signed(by));
                return starts.get(next).map_or_else(Action::none, |line| self.select(*line));
            }
            Message::Cut(cut, line) => {
                self.preview.cut(cut, line);
                return Action::reload();
            }
            Message::Correct(line, correction) => {
                self.line = Some(line);
                self.modifier_name.clear();
                self.preview.correct(line, correction);
            }
            Message::ModifierName(name) => self.modifier_name = name,
            Message::Teach(word, label) => return Action::run(Command::Teach { word, label }),
            Message::Replace(id, replace) => self.preview.set_replaced(&[id], replace),
            Message::ReplaceAll(replace) => self.preview.set_replaced(&self.preview.earlier.open.clone(), replace),
            Message::Declare => {
                let Some((command, said)) = self.preview.command() else { return Action::none() };
                return Action::hush().and(Action::run_then(command, |_| Message::Declared(said)));
            }
            Message::Declared(said) => return self.clear().and(Action::notify(said)),
            Message::CopyForm(player) => {
                let name = self.world.as_ref().and_then(|world| world.player(player)).map_or("", |player| &player.name);
                let said = format!("{} blank form is copied. Paste it into mail or chat.", text::possessive(name));
                let copy = |form| Action::task(iced::clipboard::write(form)).and(Action::notify(said));
                return campaign.order_form(player).map_or_else(Action::refuse, copy);
            }
            Message::Focus(id) => return Action::focus(id),
            Message::Go(place) => return Action::go(place),
        }
        Action::none()
    }

    fn view(&self) -> Element<'_, Message> {
        self.world.as_ref().map_or_else(|| iced::widget::space().into(), |world| self.page(world))
    }

    fn survey(&mut self, survey: &mut Survey) {
        let fields = survey.fields("orders", "A player’s message");
        fields.prose("Message", &mut self.text).choice("Corrections", &mut self.preview.choices);
    }

    fn shortcuts(&self) -> Vec<Shortcut<Message>> {
        let mut keys = vec![
            Shortcut::new("Ctrl+V", "Paste a player’s message", Message::Paste),
            Shortcut::new("o", "Open a text file", Message::Browse),
            Shortcut::new("e", "Edit the message", Message::Editing(true)),
            Shortcut::new("b", "Copy a player’s blank form", Message::Focus(FORM)),
        ];
        let players = self.world.iter().flat_map(|world| roll_call(world)).map(|(player, _)| player);
        keys.extend(
            players.map(|it| Shortcut::verb(format!("Copy the order form for {}", it.name), Message::CopyForm(it.id))),
        );
        if self.is_empty() {
            keys.push(Shortcut::new("r", "On to the round", Message::Go(Tab::Round.into())));
            return keys;
        }
        keys.extend([
            Shortcut::new("Enter", "Declare the orders", Message::Declare),
            Shortcut::new("Ctrl+Enter", "The same, from within a field", Message::Declare),
            Shortcut::new("f", "Say whom it is from", Message::Focus(SENDER)),
            Shortcut::new("Down", "Next order", Message::Step(1)),
            Shortcut::new("Up", "Previous order", Message::Step(-1)),
            Shortcut::verb("Clear the message", Message::Clear),
        ]);
        if !self.preview.earlier.open.is_empty() {
            let replace = self.preview.replaces().is_empty();
            let label = if replace { "Replace their earlier orders" } else { "Keep their earlier orders" };
            keys.push(Shortcut::new("r", label, Message::ReplaceAll(replace)));
        }
        if let Some(order) = self.selected().map(|at| &self.preview.orders()[at]) {
            let correct = |correction| Message::Correct(order.lines.start, correction);
            let is_secret = self.world.as_ref().is_some_and(|world| fields::is_secret(order, world));
            keys.extend([
                Shortcut::new(
                    "x",
                    "Leave the order out, or take it in",
                    correct(Correction::LeaveOut(!order.is_left_out)),
                ),
                Shortcut::new(
                    "s",
                    "Make it secret, or open",
                    correct(Correction::Secrecy { action: !is_secret, result: false }),
                ),
                Shortcut::new("k", "Change its kind", Message::Focus(fields::PRESET)),
                Shortcut::new("t", "Change its target", Message::Focus(fields::TARGET)),
                Shortcut::new("a", "Change who acts", Message::Focus(fields::ACTOR)),
            ]);
        }
        for (cut, line) in
            self.line.into_iter().flat_map(|line| self.preview.cuts_at(line).into_iter().map(move |cut| (cut, line)))
        {
            keys.push(Shortcut::new(cut.key(), cut.label(), Message::Cut(cut, line)));
        }
        keys
    }
}

impl Orders {
    fn is_empty(&self) -> bool {
        self.text.text().trim().is_empty()
    }

    /// The place of the order that has the selected line.
    fn selected(&self) -> Option<usize> {
        self.preview.orders().iter().position(|order| self.line.is_some_and(|line| order.lines.contains(&line)))
    }

    fn select(&mut self, line: usize) -> Action<Message> {
        self.line = Some(line);
        let is_first = self.preview.orders().iter().any(|order| order.lines.start == line);
        Action::reveal(SELECTED_CARD).and(if is_first { Action::reveal(SELECTED_LINES) } else { Action::none() })
    }

    /// A second paste goes under the first, as the posts of a chat do, so that nothing is lost.
    fn take_in(&mut self, pasted: &str) -> Action<Message> {
        let pasted = pasted.replace("\r\n", "\n").replace('\r', "\n");
        if pasted.trim().is_empty() {
            return Action::refuse("There is no text there. Copy the player’s whole message.");
        }
        if let Err(refusal) = message::check_length(&pasted) {
            return Action::refuse(refusal);
        }
        self.is_editing = false;
        let shown = Action::hush().and(Action::unfocus()).and(Action::reload());
        if self.is_empty() || self.preview.is_spent() || self.text.text().trim() == pasted.trim() {
            (self.preview.choices, self.line) = Default::default();
            self.text.set(&pasted);
            return shown;
        }
        self.text.set(&format!("{}\n\n{pasted}", self.text.text().trim_end()));
        shown.and(Action::warn("That was added to the message, whose orders are not declared yet."))
    }

    fn edit(&mut self, edit: Edit) -> Action<Message> {
        if let Edit::Act(text_editor::Action::Edit(text_editor::Edit::Paste(pasted))) = &edit
            && self.is_empty()
        {
            return self.take_in(pasted);
        }
        let before = self.text.text().to_owned();
        self.text.update(edit);
        self.is_editing |= self.text.text() != before;
        if self.text.text() == before { Action::none() } else { Action::reload() }
    }

    fn clear(&mut self) -> Action<Message> {
        self.text.set("");
        (self.preview.choices, self.line, self.is_editing) = Default::default();
        Action::unfocus().and(Action::reload())
    }

    fn open_typed_path(&self) -> Message {
        Message::Open(typed_path(&self.path))
    }
}
