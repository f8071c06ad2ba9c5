//! A page of history in the chronicle's own words, with the names in it as links.

use iced::widget::text::{Span, Wrapping};
use iced::widget::{column, container, rich_text, row, span};
use iced::{Element, Fill, Pixels};

use super::{Ask, Message, Own, SheetView};
use crate::campaign::Result;
use crate::chronicle;
use crate::edition::marks::past_words;
use crate::edition::past::EventFilter;
use crate::edition::{Edition, Exhibit};
use crate::gui::screen::Place;
use crate::gui::theme::{self, Tone};
use crate::gui::view::{caption, mark, outcome_tone};
use crate::gui::widget::{chip, chip_button, image, line, muted, strong};
use crate::picture::Rendition;
use crate::world::{Bearer, Event, EventKind, Mention, Mentions, Subject, World};

const PER_PAGE: usize = 20;
/// Letters of a passage that a list shows.
const SHOWN: usize = 600;

pub struct Passage {
    pub event: Event,
    /// Whose deed it is, and what sort.
    pub about: String,
    pub text: String,
    pub links: Vec<Mention>,
    picture: Option<Exhibit>,
}

#[derive(Default)]
pub struct Passages {
    pub page: usize,
    pub listed: Vec<Passage>,
    filter: EventFilter,
    older: bool,
}

impl Passages {
    pub fn load(&mut self, edition: &Edition, filter: EventFilter) -> Result<()> {
        if filter != self.filter {
            self.filter = filter;
            self.page = 0;
        }
        let filter = self.filter.clone();
        self.load_from(edition, PER_PAGE, |skip, take| Ok(edition.filtered_events(&filter, skip, take)?))
    }

    /// `read` skips so many of the newest events, and takes so many.
    pub fn load_from(
        &mut self,
        edition: &Edition,
        per_page: usize,
        read: impl Fn(usize, usize) -> Result<Vec<Event>>,
    ) -> Result<()> {
        let mut events = read(self.page * per_page, per_page + 1)?;
        if events.is_empty() && self.page > 0 {
            (self.page, events) = (0, read(0, per_page + 1)?);
        }
        self.older = events.len() > per_page;
        self.listed.clear();
        let (mut bearers, mut written) = (Vec::new(), String::new());
        for event in events.into_iter().take(per_page) {
            let world = &edition.world_around(&event)?;
            let mut text = chronicle::sentence(world, &event);
            if let Some((end, _)) = text.char_indices().nth(SHOWN) {
                text.replace_range(end.., "…");
            }
            let text = if text.trim().is_empty() { world.headline(&event) } else { text };
            let bearer = |subject| Bearer { subject, name: world.name(subject).into(), since: event.round };
            bearers.extend(event.subjects().map(bearer));
            if !event.prose.is_empty() {
                written.extend([text.as_str(), "\n"]);
            }
            let about = world.headline_with_actor(&event);
            let picture = edition.exhibit(event.id, event.round, Rendition::Small)?;
            self.listed.push(Passage { about, event, text, links: Vec::new(), picture });
        }
        // Our own sentences name only an event's parties, but the GM's may name anybody.
        if !written.is_empty() {
            bearers.extend(edition.bearers_in(&written)?);
        }
        let names = Mentions::new(bearers);
        self.listed.iter_mut().for_each(|it| it.links = names.find(&it.text, it.event.round));
        Ok(())
    }

    pub fn view<'a, T: Own>(
        &'a self,
        view: &SheetView,
        world: &World,
        turn: fn(usize) -> T,
    ) -> Element<'a, Message<T>> {
        let one = |passage: &'a Passage| {
            let event = &passage.event;
            let year = world.calendar.year(event.year.unwrap_or(world.calendar.first_year(event.round)));
            let (name, tone) = match (&event.verdict, event.kind()) {
                (Some(verdict), EventKind::Action) => (verdict.outcome.to_string(), outcome_tone(verdict.outcome)),
                (_, kind) => (event.milestone().map_or(kind.to_string(), |it| it.to_string()), tone(event)),
            };
            let open = view.is_gm().then_some(Message::Go(Place::Event(event.id)));
            let kind: Element<'a, _> = match open {
                Some(open) => chip_button(name, tone, open).into(),
                None => chip(name, tone).into(),
            };
            let secret = mark(past_words(event, world));
            let about = container(muted(passage.about.as_str()).wrapping(Wrapping::None)).width(Fill).clip(true);
            let head = line(row![strong(year), about, kind, view.offer("Edit", Ask::Passage(event.id))]);
            let words =
                column![secret, linked(passage), passage.picture.as_ref().map(|it| caption(&it.picture, world))];
            let picture = passage.picture.as_ref().map(|it| image(&it.image, 150.0, 100.0));
            column![head, row![picture, words.spacing(4)].spacing(12)].into()
        };
        let none =
            self.listed.is_empty().then(|| muted("Nothing has happened here yet. Play a round, or add a passage."));
        column(self.listed.iter().map(one)).push(none).push(more(self.page, self.older, turn)).spacing(10).into()
    }
}

pub fn tone(event: &Event) -> Tone {
    match event.kind() {
        EventKind::Disaster => Tone::Bad,
        EventKind::Juncture => Tone::Warn,
        _ => Tone::Plain,
    }
}

/// Turns the pages of a list whose length is not known.
pub fn more<'a, T: Own>(page: usize, older: bool, turn: fn(usize) -> T) -> Option<Element<'a, Message<T>>> {
    let newer = page.checked_sub(1).map(|page| chip_button("‹ Newer", Tone::Plain, Message::Own(turn(page))));
    let next = older.then(|| chip_button("Older ›", Tone::Plain, Message::Own(turn(page + 1))));
    (page > 0 || older).then(|| line(row![newer, next]).into())
}

fn linked<T: Own>(passage: &Passage) -> Element<'_, Message<T>> {
    let mut spans = Vec::<Span<'_, Subject>>::new();
    let mut reached = 0;
    for Mention { range, subject } in &passage.links {
        spans.push(span(&passage.text[reached..range.start]));
        spans.push(span(&passage.text[range.clone()]).font(theme::SERIF_BOLD).link(*subject));
        reached = range.end;
    }
    spans.push(span(&passage.text[reached..]));
    let text = rich_text(spans).on_link_click(|subject: Subject| Message::Go(subject.into())).font(theme::SERIF);
    text.size(theme::PROSE).line_height(Pixels(22.0)).wrapping(Wrapping::WordOrGlyph).width(Fill).into()
}
