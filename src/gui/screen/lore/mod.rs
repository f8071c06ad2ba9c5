//! The Lore screen: the articles by kind, the page of each as of any round, and their editor.

mod completion;
mod editor;
mod editor_view;
mod format;
mod list;
mod page;
mod pictures;
#[cfg(test)]
mod tests;

use editor::{Editor, Purpose};
use iced::widget::{column, operation, responsive, row, scrollable::RelativeOffset, space};
use iced::{Element, Fill};
use list::List;
use page::Reading;
use pictures::Pictures;

use super::picture::Sitting;
use super::sheet::{self as shared, Passages, SheetView};
use super::{Action, Place, SharedScreen, Shortcut, Survey};
use crate::campaign::{Result, Revision};
use crate::edition::Edition;
use crate::edition::article::Directory;
use crate::gui::theme::{GAP, GUTTER};
use crate::gui::view::Click;
use crate::gui::widget::{self, body, dialog, empty, header, line, panel, primary, title};
use crate::world::article::markup::Link;
use crate::world::{Audience, PageId, Round, World};

const SEARCH: &str = "lore search";
const PAGE: &str = "lore page";
/// How many pages Back remembers.
const LONGEST_TRAIL: usize = 50;

#[derive(Default)]
pub struct Lore {
    view: SheetView,
    /// A round that play has not reached, for the GM to read what is prepared for it.
    ahead: Option<Round>,
    directory: Option<Directory>,
    /// The directory holds until something is written.
    read_at: Option<(Revision, Audience)>,
    list: List,
    chosen: Option<PageId>,
    /// The title of an article that has just been made, until the next load finds it.
    made: Option<String>,
    /// The pages that were read before this one.
    trail: Vec<PageId>,
    reading: Option<Reading>,
    passages: Passages,
    /// An editor that is to open once its page is loaded.
    asked: Option<Purpose>,
    editor: Option<Editor>,
    /// A web address that was clicked, until the reader says whether to go there.
    address: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Own {
    Search(String),
    Find,
    Kind(Option<String>),
    Turn(usize),
    /// Moves up or down the list.
    Step(isize),
    /// With the round to read it in, if not the one in view.
    Choose(PageId, Option<Round>),
    Back,
    Follow(Click),
    /// Opens the web address, or lets it be.
    Visit(bool),
    TurnEvents(usize),
    Open(Purpose),
    Edit(editor::Message),
    Save,
    Saved,
    Close,
}

type Message = shared::Message<Own>;

fn own(message: Own) -> Message {
    Message::Own(message)
}

impl Lore {
    fn choose(&mut self, id: PageId) -> Action<Message> {
        self.trail.extend(self.chosen.replace(id).filter(|before| *before != id));
        self.trail.drain(..self.trail.len().saturating_sub(LONGEST_TRAIL));
        self.editor = None;
        self.passages.page = 0;
        Action::task(operation::snap_to(PAGE, RelativeOffset::START))
    }

    fn turn_to(&mut self, round: Option<Round>) {
        (self.view.round, self.ahead) = (round, round);
    }

    /// Those of the page that is being read or edited.
    fn pictures(&self) -> Option<&Pictures> {
        let is_in_hand = |it: &&Reading| self.editor.as_ref().is_none_or(|editor| editor.is_of(&it.page));
        self.reading.as_ref().filter(is_in_hand).map(|reading| &reading.pictures)
    }

    fn load_page(
        &mut self,
        edition: &Edition,
        directory: &mut Directory,
        world: &World,
        is_unchanged: bool,
    ) -> Result<()> {
        let made = self.made.take().and_then(|title| directory.resolve(&title, directory.round));
        let wanted = made.or(self.chosen);
        wanted.map_or(Ok(()), |id| edition.add_names_of(directory, id))?;
        self.chosen = wanted.filter(|id| directory.head(*id).is_some()).or(self.list.first());
        self.chosen.filter(|_| self.chosen != wanted).map_or(Ok(()), |id| edition.add_names_of(directory, id))?;
        let page = self.chosen.map_or(Ok(None), |id| edition.page(directory, id))?;
        if let Some(page) = &page {
            let events =
                |skip, take| Ok(edition.page_events(page, world, skip + take)?.into_iter().skip(skip).collect());
            self.passages.load_from(edition, page::EVENTS_PER_PAGE, events)?;
        }
        let before = self.reading.take().filter(|it| is_unchanged && Some(it.page.head.id) == self.chosen);
        self.reading = page.map(|page| Reading::of(page, before, edition, directory, world)).transpose()?;
        Ok(())
    }

    fn follow(&mut self, link: Link) -> Action<Message> {
        match link {
            Link::Page(id) => self.choose(id).and(Action::reload_screen()),
            Link::Missing(title) => Action::go(Place::NewArticle(title)),
            Link::Web(address) => {
                self.address = Some(address);
                Action::none()
            }
        }
    }

    fn saved(&mut self) -> Action<Message> {
        let (Some(editor), Some(world)) = (self.editor.take(), &self.view.world) else { return Action::none() };
        let round = if editor.from < world.round && editor.is_present_text() { world.round } else { editor.from };
        self.made = editor.new_title();
        self.turn_to(Some(round));
        Action::unfocus()
    }

    fn browser<'a>(&'a self, world: &'a World, directory: &'a Directory) -> Element<'a, Message> {
        let is_gm = self.view.is_gm();
        let write = |words| is_gm.then(|| primary(words, Message::Go(Place::NewArticle(String::new()))));
        let wiki = is_gm.then(|| widget::secondary("Notes and wikis…", Message::Go(super::Tab::Wiki.into())));
        let head = header(title("Lore"), line(row![self.view.controls(world), wiki, write("New article")]));
        let content: Element<'a, Message> = match &self.reading {
            Some(reading) => responsive(move |room| self.page_view(reading, world, directory, room.width)).into(),
            None if is_gm => empty(
                "No lore yet",
                "Write of gods, peoples, cities, customs and tongues. Every society, person, faith, province and war \
                 has a page of its own too: search for its name.",
                write("Write the first article").map(Element::from),
            ),
            None => empty("Nothing is written", "No article is known yet.", None),
        };
        let list = panel(self.list.view(self.chosen, world, directory)).padding(GAP).width(236);
        let panels = row![list, panel(content).padding(iced::padding::all(24).top(16).right(10)).width(Fill)];
        widget::page(head, column![self.view.banner(world), panels.spacing(GUTTER)].spacing(GAP))
    }
}

impl SharedScreen for Lore {
    type Own = Own;

    fn shared_view(&mut self) -> &mut SheetView {
        &mut self.view
    }

    fn place(&self) -> Option<Place> {
        self.chosen.map(|id| Place::Page(id, self.view.round))
    }

    fn pictured(&mut self) -> Option<Sitting> {
        self.pictures()?.sitting.clone()
    }

    fn go(&mut self, place: &Place) -> Action<Message> {
        match place {
            Place::Page(id, round) | Place::EditPage(id, round) => {
                self.turn_to(*round);
                self.asked = matches!(place, Place::EditPage(..)).then_some(Purpose::Edit);
                self.choose(*id)
            }
            Place::NewArticle(title) => {
                self.asked = Some(Purpose::New(title.clone()));
                Action::none()
            }
            _ => Action::none(),
        }
    }

    fn load(&mut self, edition: &Edition) -> Result<()> {
        let world = self.view.load(edition)?;
        self.ahead = self.ahead.filter(|round| *round > world.today && self.view.is_gm());
        let round = self.ahead.unwrap_or(world.round);
        let now = Some((edition.revision(), edition.audience()));
        let is_unchanged = std::mem::replace(&mut self.read_at, now) == now;
        // A search and the editor complete any name.
        let needs_everybody = !self.list.query.trim().is_empty() || self.editor.is_some() || self.asked.is_some();
        let suits = |it: &Directory| is_unchanged && it.round == round && (it.has_everybody || !needs_everybody);
        let mut directory = match self.directory.take().filter(suits) {
            Some(kept) => kept,
            None if needs_everybody => edition.directory(round)?,
            None => edition.short_directory(round)?,
        };
        self.list.load(edition, &directory)?;
        self.load_page(edition, &mut directory, &world, is_unchanged)?;
        self.directory = Some(directory);
        Ok(())
    }

    fn loaded(&mut self) -> Action<Message> {
        let asked = self.asked.take().filter(|_| self.view.is_gm());
        let Some((world, directory)) = self.view.world.as_ref().zip(self.directory.as_ref()) else {
            return Action::none();
        };
        let page = self.reading.as_ref().map(|reading| &reading.page);
        let opened = asked.and_then(|purpose| Editor::open(purpose, page, world, directory.round));
        let focus = opened.as_ref().map_or_else(Action::none, |editor| Action::focus(editor.first_field()));
        self.editor = opened.or(self.editor.take());
        self.editor.iter_mut().for_each(|editor| editor.refresh(world, directory));
        focus
    }

    fn update(&mut self, message: Message) -> Action<Message> {
        let own = match message {
            Message::Own(own) => own,
            shared => {
                self.ahead = self.ahead.filter(|_| !matches!(shared, Message::AsOf(_)));
                return self.view.update(shared);
            }
        };
        match own {
            Own::Search(query) => {
                self.list.query = query;
                self.list.page = 0;
            }
            Own::Find => return Action::focus(SEARCH),
            Own::Kind(kind) => {
                self.list.kind = kind;
                self.list.page = 0;
            }
            Own::Turn(page) => self.list.page = page,
            Own::TurnEvents(page) => self.passages.page = page,
            Own::Step(by) => {
                let Some(id) = self.list.step(self.chosen, by) else { return Action::none() };
                return self.choose(id).and(Action::reload_screen()).and(Action::reveal(list::CHOSEN));
            }
            Own::Choose(id, round) => {
                round.into_iter().for_each(|round| self.turn_to(Some(round)));
                return self.choose(id).and(Action::reload_screen());
            }
            Own::Back => {
                self.chosen = self.trail.pop().or(self.chosen);
                return self.chosen.map_or_else(Action::none, |id| self.follow(Link::Page(id)));
            }
            Own::Follow(Click::Link(link)) => return self.follow(link),
            Own::Follow(Click::Picture(name)) => {
                let sitting = self.pictures().and_then(|pictures| pictures.sitting_for(&name));
                return sitting
                    .map_or_else(|| Action::warn("Save the article, and then choose its pictures."), Action::go);
            }
            Own::Visit(agreed) => {
                let address = self.address.take().filter(|_| agreed);
                return address.map_or_else(Action::none, |address| Action::open_outside(address.as_ref()));
            }
            Own::Open(purpose) => {
                self.asked = Some(purpose);
                return Action::reload();
            }
            Own::Edit(edit) => {
                let (Some(editor), Some(world), Some(directory)) =
                    (&mut self.editor, &self.view.world, &self.directory)
                else {
                    return Action::none();
                };
                let reading = self.reading.as_ref().filter(|it| editor.is_of(&it.page));
                return editor.update(edit, reading.map_or(&[], |it| &it.pictures.in_text), world, directory);
            }
            Own::Save => {
                let command = self.editor.as_ref().map(Editor::command);
                return command.map_or_else(Action::none, |it| Action::run_then(it, |_| Message::Own(Own::Saved)));
            }
            Own::Saved => return self.saved(),
            Own::Close => self.editor = None,
        }
        Action::reload_screen()
    }

    fn view(&self) -> Element<'_, Message> {
        match (self.view.world.as_deref().zip(self.directory.as_ref()), &self.editor) {
            (Some((world, directory)), Some(editor)) => {
                editor.view(self.pictures().map_or(&[], |it| &it.in_text), world, directory)
            }
            (Some((world, directory)), None) => self.browser(world, directory),
            (None, _) => space().into(),
        }
    }

    fn dialog(&self) -> Option<Element<'_, Message>> {
        let Some(address) = &self.address else { return self.view.dialog() };
        let asking = dialog("Open this outside Annals?", body(address.as_str()), own(Own::Visit(false)));
        Some(asking.confirm("Open it", Some(own(Own::Visit(true)))).into())
    }

    fn survey(&mut self, survey: &mut Survey) {
        let Some(editor) = &mut self.editor else { return };
        editor.survey(survey);
        if let Some((world, directory)) = self.view.world.as_ref().zip(self.directory.as_ref()) {
            editor.follow_text(world, directory);
        }
    }

    fn shortcuts(&self) -> Vec<Shortcut<Message>> {
        if self.editor.is_some() {
            return editor_view::shortcuts();
        }
        let mut keys = vec![
            Shortcut::new("/", "Search the lore", own(Own::Find)),
            Shortcut::new("Down", "Next article", own(Own::Step(1))),
            Shortcut::new("Up", "Previous article", own(Own::Step(-1))),
            Shortcut::new("Backspace", "Back to the page before", own(Own::Back)),
        ];
        if self.view.is_gm() {
            keys.push(Shortcut::new("n", "Write an article", Message::Go(Place::NewArticle(String::new()))));
            keys.extend(self.reading.iter().flat_map(Reading::shortcuts));
        }
        keys.into_iter().chain(self.view.shortcuts(Vec::new())).collect()
    }
}
