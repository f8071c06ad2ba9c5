//! What the window tells the GM: passing notices, and a failure of the file that stays until it is dealt with.

use std::collections::HashMap;
use std::fmt::Display;

use iced::widget::{button, column, container, row, space};
use iced::{Element, Fill};

use super::Message;
use crate::campaign::Error;
use crate::gui::screen::Place;
use crate::gui::theme::{GAP, Tone, colours};
use crate::gui::widget::{body, chip_button, line, note, quiet, secondary, spread, strong};

const SHOWN: usize = 4;
/// The height of a notice of one line.
const LINE: f32 = 28.0;
/// In seconds.
const LONGEST_WAIT: u64 = 20;

#[derive(Default)]
pub struct Notices {
    list: Vec<(Tone, String)>,
    /// A button for some of them, by their words. It holds only until the next write.
    offers: HashMap<String, (String, Message)>,
    /// Notices that there was no room for.
    more: usize,
    /// Counts the notices shown, to restart the wait before they go.
    count: u64,
    /// Whether the GM has done something since the last notice.
    seen: bool,
    pub failure: Option<Error>,
    /// While a player looks on, what is meant for the GM waits here.
    held: Option<Vec<(Tone, String)>>,
}

impl Notices {
    pub fn set_watched(&mut self, by_player: bool) {
        self.clear();
        let held = self.held.take().unwrap_or_default();
        self.held = by_player.then(Vec::new);
        held.into_iter().for_each(|(tone, words)| self.show(tone, words));
    }

    /// Fixed words, which can name no secret.
    pub fn say_to_player(&mut self, words: &'static str) {
        self.put_up(Tone::Bad, words.into());
    }

    pub fn show(&mut self, tone: Tone, words: String) {
        match &mut self.held {
            Some(held) => held.push((tone, words)),
            None => self.put_up(tone, words),
        }
    }

    fn put_up(&mut self, tone: Tone, words: String) {
        self.count += 1;
        if std::mem::take(&mut self.seen) {
            self.clear();
        }
        // A word of success is old news once anything else is said.
        self.list.retain(|(tone, shown)| *shown != words && matches!(tone, Tone::Warn | Tone::Bad));
        if self.list.len() == SHOWN {
            self.list.pop();
            self.more += 1;
        }
        self.list.push((tone, words));
    }

    pub fn tell(&mut self, words: impl Display) {
        self.show(Tone::Plain, words.to_string());
    }

    pub fn warn(&mut self, words: impl Display) {
        self.show(Tone::Warn, words.to_string());
    }

    pub fn refuse(&mut self, words: impl Display) {
        self.show(Tone::Bad, words.to_string());
    }

    pub fn offer(&mut self, beside: String, label: String, press: Message) {
        self.offers.insert(beside, (label, press));
    }

    pub fn report(&mut self, error: Error) {
        match error {
            Error::Failed(_) if !error.is_stale() => self.failure = Some(error),
            _ => self.refuse(error),
        }
    }

    /// The GM has gone on to something else, so the next notice or write sweeps these away.
    pub fn mark_seen(&mut self) {
        self.seen = true;
    }

    /// A write went through, so a failure is over, and what was said of earlier steps is old news.
    pub fn written(&mut self, warnings: &[String]) {
        self.failure = None;
        self.offers.clear();
        if self.seen {
            self.clear();
        }
        warnings.iter().for_each(|warning| self.warn(warning));
    }

    pub fn dismiss(&mut self, words: &str) {
        self.list.retain(|(_, shown)| shown != words);
        self.more = 0;
    }

    pub fn clear(&mut self) {
        self.list = Vec::new();
        self.more = 0;
    }

    /// What tells these notices from earlier ones, and the seconds that they take to read.
    pub fn wait(&self) -> Option<(u64, u64)> {
        let seconds = |(tone, words): &(Tone, String)| match tone {
            Tone::Warn | Tone::Bad => 5 + words.len() as u64 / 20,
            _ => 3 + words.len() as u64 / 25,
        };
        // One with a button waits for the GM.
        let is_passing = !self.list.is_empty() && self.list.iter().all(|(_, words)| !self.offers.contains_key(words));
        is_passing.then(|| (self.count, self.list.iter().map(seconds).sum::<u64>().min(LONGEST_WAIT)))
    }

    /// A strip along the foot of the window. It keeps the room for one line, so that a notice covers and moves nothing.
    pub fn view(&self, indent: f32) -> Element<'_, Message> {
        let more = (self.more > 0).then(|| (Tone::Warn, format!("And {} more.", self.more)));
        let notice = |(tone, words): (Tone, String)| {
            let offer = self.offers.get(&words).map(|(label, press)| chip_button(label, Tone::Accent, press.clone()));
            let style = move |theme: &iced::Theme, _| {
                let c = colours(theme);
                button::Style {
                    background: Some(c.fill(tone).into()),
                    text_color: c.on_fill(tone),
                    ..Default::default()
                }
            };
            let content = line(row![space().height(LINE), body(words.clone()).width(Fill), offer]);
            button(content).width(Fill).padding([0.0, GAP]).style(style).on_press(Message::Dismiss(words)).into()
        };
        let list = column(self.list.iter().cloned().chain(more).map(notice)).spacing(1).width(Fill);
        let under_sidebar = |theme: &iced::Theme| container::background(colours(theme).sidebar);
        let paper = |theme: &iced::Theme| container::background(theme.palette().background);
        let strip = container(row![space().height(LINE), list]).style(paper);
        container(strip).padding(iced::padding::left(indent)).style(under_sidebar).into()
    }

    pub fn banner(&self, text_kept: bool, is_unread: bool) -> Element<'_, Message> {
        let Some(cause) = &self.failure else { return space().into() };
        if self.held.is_some() {
            let words = "There is trouble with the campaign file. The GM’s view says what it is.";
            return container(note(words, Tone::Bad).width(Fill)).padding(GAP).into();
        }
        let headline = if text_kept {
            "Not saved. What you typed is kept here."
        } else {
            "There is trouble with the campaign file."
        };
        let is_pressing = text_kept || is_unread;
        let buttons = line(row![
            (is_pressing && !cause.file_is_gone()).then(|| secondary("Try again", Message::Retry)),
            cause.file_is_gone().then(|| secondary("Open it again", Message::Reopen)),
            secondary("Save a copy…", Message::Go(Place::SaveCopy)),
            (!is_pressing).then(|| quiet("Dismiss", Message::DismissFailure)),
        ]);
        let style = |theme: &iced::Theme| {
            container::background(colours(theme).fill(Tone::Bad)).color(colours(theme).on_fill(Tone::Bad))
        };
        container(spread(column![strong(headline), body(cause.to_string())], buttons))
            .padding([GAP, 20.0])
            .style(style)
            .into()
    }
}
