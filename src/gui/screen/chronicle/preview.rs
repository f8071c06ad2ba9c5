//! The real pages of a book or handout, set and drawn off the window's thread.

use std::ops::Range;
use std::sync::Arc;

use iced::widget::image::Handle;
use iced::widget::{column, container, image, row, sensor};
use iced::{Element, Fill, Size};

use crate::campaign::{Campaign, Revision};
use crate::gui::screen::{Action, Shortcut};
use crate::gui::theme::{GAP, RADIUS, Tone, colours};
use crate::gui::widget::{chip_button, empty, input, line, muted, note, progress, quiet, scroll, secondary};
use crate::press::Pages;
use crate::progress::Progress;
use crate::publish::{self, Order};
use crate::world::{Audience, Round};

/// Around and between the pages.
const MARGIN: f32 = 8.0;
/// Pages are drawn at twice their size on the screen, which also suits dense displays.
const DENSITY: f32 = 2.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Subject {
    pub order: Order,
    pub audience: Audience,
    /// The chapter to open at.
    pub chapter: Option<Round>,
}

#[derive(Default)]
pub struct Preview {
    subject: Option<Subject>,
    set_at: Option<Revision>,
    /// Each counts its jobs, so that an answer that has been overtaken is dropped.
    settings: u64,
    drawings: u64,
    progress: Option<Progress>,
    pages: Option<Result<Arc<Pages>, String>>,
    /// From 0.
    page: usize,
    typed_page: Option<String>,
    room: Option<Size>,
    zoomed: bool,
    /// With their width on the screen.
    pictures: Vec<(Handle, f32)>,
}

#[derive(Clone, Debug)]
pub enum Message {
    Set(u64, Result<Arc<Pages>, String>),
    Drawn(u64, Vec<(Handle, f32)>),
    Turn(usize),
    TypePage(String),
    Room(Size),
    Zoom(bool),
    Cancel,
    Again,
}

impl Preview {
    /// Makes the next [`Self::show`] set the pages afresh.
    pub fn expire(&mut self) {
        self.set_at = None;
    }

    pub fn show(&mut self, subject: Subject, campaign: &Campaign) -> Action<Message> {
        if self.subject.as_ref() != Some(&subject) {
            // One edition's pages must never stand under another's name.
            self.pages = None;
            self.pictures = Vec::new();
            self.typed_page = None;
            self.drawings += 1;
        } else if self.set_at == Some(campaign.revision()) {
            return Action::none();
        }
        self.subject = Some(subject.clone());
        self.set_at = Some(campaign.revision());
        let progress = Progress::default();
        if let Some(overtaken) = self.progress.replace(progress.clone()) {
            overtaken.cancel();
        }
        self.settings += 1;
        let job = self.settings;
        let reader = super::reader_of(campaign, subject.chapter.is_some());
        let set = move || publish::preview(&reader()?, &subject.order, subject.audience, &progress);
        Action::job(move || Message::Set(job, set().map(Arc::new).map_err(|error| error.to_string())))
    }

    pub fn update(&mut self, message: Message) -> Action<Message> {
        match message {
            Message::Set(job, pages) if job == self.settings => {
                if let Ok(pages) = &pages {
                    // The place is kept within the chapter, which an edit may have moved.
                    let start = |pages: &Pages| {
                        self.subject.as_ref().and_then(|subject| pages.page_of(subject.chapter?)).unwrap_or(0)
                    };
                    let page = match self.pages() {
                        Some(earlier) => (start(pages) + self.page).saturating_sub(start(earlier)),
                        None => start(pages),
                    };
                    self.page = page.min(pages.count() - 1);
                }
                self.pages = Some(pages);
                self.progress = None;
            }
            Message::Drawn(job, pictures) if job == self.drawings => {
                self.pictures = pictures;
                return Action::none();
            }
            Message::Set(..) | Message::Drawn(..) | Message::Again => return Action::none(),
            Message::Turn(page) => {
                self.page = page;
                self.typed_page = None;
            }
            Message::TypePage(typed) => {
                if let (Ok(number), Some(pages)) = (typed.trim().parse::<usize>(), self.pages()) {
                    self.page = number.clamp(1, pages.count()) - 1;
                }
                self.typed_page = Some(typed);
            }
            Message::Room(room) => self.room = Some(room),
            Message::Zoom(zoomed) => self.zoomed = zoomed,
            Message::Cancel => self.progress.iter().for_each(Progress::cancel),
        }
        self.draw()
    }

    pub fn is_zoomed(&self) -> bool {
        self.zoomed
    }

    fn pages(&self) -> Option<&Arc<Pages>> {
        self.pages.as_ref()?.as_ref().ok()
    }

    /// The pages on show, and the width of each. Two lie open together if that leaves them nearly as large as one.
    fn opening(&self, pages: &Pages) -> (Range<usize>, f32) {
        let room = self.room.unwrap_or(Size::new(400.0, 600.0));
        let single = (room.width - 2.0 * MARGIN).min((room.height - 2.0 * MARGIN) * pages.aspect());
        let double = single.min((room.width - 3.0 * MARGIN) / 2.0);
        let (shown, width) = match self.page {
            page if self.zoomed => (page..page + 1, (room.width - 4.0 * MARGIN).min(900.0)),
            page if page == 0 || double < 0.72 * single => (page..page + 1, single),
            page => (page - (page + 1) % 2..(page + page % 2 + 1).min(pages.count()), double),
        };
        (shown, width.floor().max(1.0))
    }

    fn draw(&mut self) -> Action<Message> {
        self.drawings += 1;
        let Some(pages) = self.pages().cloned() else { return Action::none() };
        let job = self.drawings;
        let (shown, width) = self.opening(&pages);
        Action::job(move || {
            let pictures = shown.filter_map(|page| pages.picture(page, (width * DENSITY) as u32));
            let handles =
                pictures.map(|picture| (Handle::from_rgba(picture.width, picture.height, picture.pixels), width));
            Message::Drawn(job, handles.collect())
        })
    }

    fn turns(&self) -> [Option<Message>; 2] {
        let Some(pages) = self.pages() else { return [None, None] };
        let (shown, _) = self.opening(pages);
        [shown.start.checked_sub(1).map(Message::Turn), (shown.end < pages.count()).then_some(Message::Turn(shown.end))]
    }

    pub fn shortcuts(&self) -> Vec<Shortcut<Message>> {
        let [back, on] = self.turns();
        let keys = [
            ("PageUp", "Previous page", back),
            ("PageDown", "Next page", on),
            ("z", "Zoom the page in or out", Some(Message::Zoom(!self.zoomed))),
            ("F5", "Set the pages again", Some(Message::Again)),
        ];
        Shortcut::possible(keys)
    }

    pub fn view(&self) -> Element<'_, Message> {
        let content: Element<'_, Message> = match (&self.pages, &self.progress) {
            (None | Some(Err(_)), Some(work)) => {
                container(progress("Setting the pages…", work, Message::Cancel)).max_width(320).padding(16).into()
            }
            (Some(Err(cause)), None) => empty("No pages", cause, Some(secondary("Try again", Message::Again).into())),
            _ => {
                let picture = |(handle, width): &(Handle, f32)| Element::from(image(handle.clone()).width(*width));
                let pages = row(self.pictures.iter().map(picture)).spacing(MARGIN);
                if self.zoomed { scroll(container(pages).padding(MARGIN).center_x(Fill)).into() } else { pages.into() }
            }
        };
        let desk = container(content)
            .center(Fill)
            .style(|theme| container::background(colours(theme).line).border(iced::border::rounded(RADIUS)));
        let warning = self.pages().and_then(|pages| pages.warning()).map(|warning| note(warning, Tone::Warn));
        column![sensor(desk).on_show(Message::Room).on_resize(Message::Room), warning, self.controls()]
            .spacing(GAP)
            .into()
    }

    fn controls(&self) -> Element<'_, Message> {
        let turn = |sign, to| chip_button(sign, Tone::Plain, Message::Again).on_press_maybe(to);
        let [back, on] = self.turns();
        let place = self.pages().map(|pages| {
            let number = self.typed_page.clone().unwrap_or_else(|| (self.page + 1).to_string());
            line(row![
                input("Page", &number, Message::TypePage).compact().width(52),
                muted(format!("of {}", pages.count()))
            ])
        });
        let zoom = quiet(if self.zoomed { "Whole page" } else { "Zoom in" }, Message::Zoom(!self.zoomed));
        line(row![line(row![turn("‹", back), place, turn("›", on)]), zoom]).wrap().into()
    }
}
