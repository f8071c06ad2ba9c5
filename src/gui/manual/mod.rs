//! Help: the manual, read in the window with no network. It keeps its place while it is closed.

mod pages;
#[cfg(test)]
mod tests;

use iced::widget::operation::{self, AbsoluteOffset};
use iced::widget::{column, container, row};
use iced::{Element, Fill, Task, padding};
pub use pages::Spot;
use pages::{PAGES, Page};

use super::screen::Action;
use super::theme::{GAP, GUTTER};
use super::view::{Click, plain_markup};
use super::widget::{self, body, caps, card, heading, input, line, list_row, muted, scroll, secondary, small, spread};
use crate::world::article::markup::Link;

const SEARCH: &str = "manual search";
const TEXT: &str = "manual text";
/// The chosen section, with all that follows it.
const REST: &str = "manual section";
const MOST_FOUND: usize = 40;

#[derive(Default)]
pub struct Manual {
    spot: Spot,
    /// How far down the page is scrolled.
    offset: f32,
    /// What was read before, for Back.
    trail: Vec<(Spot, f32)>,
    query: String,
    found: Vec<Spot>,
}

#[derive(Clone, Debug)]
pub enum Message {
    Search(String),
    Go(Spot),
    Follow(Click),
    Scrolled(f32),
    Back,
    /// For the root.
    Close,
}

impl Manual {
    /// At a spot, or where the reader left off.
    pub fn open(&mut self, spot: Option<Spot>) -> Action<Message> {
        spot.map(|spot| self.go(spot))
            .unwrap_or_else(|| Action::task(scroll_to(self.offset)))
            .and(Action::focus(SEARCH))
    }

    pub fn update(&mut self, message: Message) -> Action<Message> {
        match message {
            Message::Search(query) => {
                self.found = Spot::search(&query);
                self.query = query;
            }
            Message::Go(spot) => return self.go(spot),
            Message::Follow(Click::Link(Link::Web(address))) => {
                return match self.page().follow(&address) {
                    Some(spot) => self.go(spot),
                    None if address.starts_with("https://") => Action::open_outside(address.as_ref()),
                    None => Action::notify("That comes with the source code of Annals, and is not in Help."),
                };
            }
            Message::Scrolled(offset) => self.offset = offset,
            Message::Back => {
                (self.spot, self.offset) = self.trail.pop().unwrap_or_default();
                return Action::task(scroll_to(self.offset));
            }
            Message::Follow(_) | Message::Close => {}
        }
        Action::none()
    }

    fn go(&mut self, spot: Spot) -> Action<Message> {
        self.trail.push((std::mem::replace(&mut self.spot, spot), std::mem::take(&mut self.offset)));
        let further = if spot.section == 0 { Task::none() } else { widget::reveal(Some(REST.into())) };
        Action::task(scroll_to(0.0).chain(further))
    }

    fn page(&self) -> &'static Page {
        &PAGES[self.spot.page]
    }

    pub fn view(&self) -> Element<'_, Message> {
        let page = self.page();
        let set = |blocks| plain_markup(blocks, |name| page.picture(name)).map(Message::Follow);
        let (before, rest) = page.blocks.split_at(page.sections[self.spot.section].first_block);
        let text = column![set(before), container(set(rest)).id(REST)].spacing(12).padding(padding::right(GUTTER));
        let text = scroll(text).id(TEXT).on_scroll(|viewport| Message::Scrolled(viewport.absolute_offset().y));

        let search = input("Search the manual", &self.query, Message::Search).id(SEARCH);
        let search = search.on_submit(Message::Go(self.found.first().copied().unwrap_or(self.spot)));
        let list = if self.query.trim().is_empty() { self.contents() } else { self.hits() };
        let back = (!self.trail.is_empty()).then(|| secondary("Back", Message::Back));
        let content = column![
            spread(heading("Help"), line(row![back, secondary("Close", Message::Close)])),
            row![column![search, scroll(list)].spacing(GAP).width(230), text].spacing(2.0 * GUTTER),
        ];
        let frame = card(content.spacing(12), false).padding(20).max_width(1100).height(Fill);
        widget::keys_first(frame, |key| matches!(key, "Escape" | "F1").then_some(Message::Close))
    }

    fn contents(&self) -> Element<'_, Message> {
        let mut list = column![];
        let mut in_reference = false;
        for (at, page) in PAGES.iter().enumerate() {
            if page.is_reference() && !std::mem::replace(&mut in_reference, true) {
                list = list.push(container(caps("Reference")).padding(padding::all(GAP).top(14).bottom(2)));
            }
            let go = Message::Go(Spot { page: at, section: 0 });
            list = list.push(list_row(body(page.title()), at == self.spot.page, go).padding([4, 8]));
        }
        list.into()
    }

    fn hits(&self) -> Element<'_, Message> {
        let hit = |&spot: &Spot| {
            let page = &PAGES[spot.page];
            let within = (spot.section > 0).then(|| small(page.title()));
            let words = column![body(page.sections[spot.section].heading.as_str()), within];
            list_row(words, spot == self.spot, Message::Go(spot)).padding([4, 8]).into()
        };
        let none = self.found.is_empty().then(|| container(muted("Nothing found. Try another word.")).padding(GAP));
        column(self.found.iter().take(MOST_FOUND).map(hit)).push(none).into()
    }
}

fn scroll_to(offset: f32) -> Task<Message> {
    operation::scroll_to(TEXT, AbsoluteOffset { x: 0.0, y: offset })
}
