//! The Faiths screen: every faith and movement, and where one is followed and how that came about.

#[cfg(test)]
mod tests;
mod view;

use iced::Element;
use iced::widget::space;

use super::sheet::{self as shared, FaithAsk, SheetView};
use super::{Action, Place, SharedScreen, Shortcut};
use crate::campaign::Result;
use crate::edition::Edition;
use crate::edition::map::MapView;
use crate::fudge::Level;
use crate::world::{EventId, Faith, FaithId, Following, PageId, World, faith_steps};

/// Of a faith's course.
const PER_PAGE: usize = 30;

#[derive(Default)]
pub struct Faiths {
    view: SheetView,
    chosen: Option<FaithId>,
    /// The faiths of the last load, by which one that has just been added is found.
    listed: Vec<FaithId>,
    map: Option<MapView>,
    /// Whether the chosen one has an article.
    is_written: bool,
    /// One page of the chosen one's, newest first.
    course: Vec<Step>,
    steps: usize,
    page: usize,
}

struct Step {
    fact: Following,
    before: Option<Level>,
    after: Option<Level>,
    /// The event behind it, and what a list calls that.
    cause: Option<(EventId, String)>,
}

#[derive(Clone, Debug)]
pub enum Own {
    Choose(FaithId),
    Page(usize),
}

type Message = shared::Message<Own>;

/// Each with the number of societies that follow it, the widest first.
fn ranked(world: &World) -> Vec<(&Faith, usize)> {
    let followers = world.followers();
    let extent = |faith: &Faith| followers.iter().filter(|it| it.faith.id == faith.id).count();
    let mut faiths: Vec<_> = world.faiths_founded().map(|faith| (faith, extent(faith))).collect();
    faiths.sort_by_key(|(_, extent)| std::cmp::Reverse(*extent));
    faiths
}

impl Faiths {
    fn read_course(&mut self, edition: &Edition, world: &World, faith: FaithId) -> Result<()> {
        self.is_written = edition.head(PageId::Faith(faith))?.is_some_and(|head| head.article.is_some());
        let facts = edition.followings_of(faith)?;
        let steps = faith_steps(facts.iter().filter(|it| it.first_round <= world.round));
        self.steps = steps.len();
        self.page = self.page.min(self.steps.saturating_sub(1) / PER_PAGE);
        for step in steps.into_iter().rev().skip(self.page * PER_PAGE).take(PER_PAGE) {
            let event = step.fact.cause.event.map(|id| edition.event(id)).transpose()?.flatten();
            let cause = event.map(|event| {
                let actor =
                    event.society.filter(|it| *it != step.fact.society).map(|it| format!("{}: ", world.name(it)));
                (event.id, actor.unwrap_or_default() + &world.headline(&event))
            });
            self.course.push(Step { fact: step.fact.clone(), before: step.before, after: step.after, cause });
        }
        Ok(())
    }
}

impl SharedScreen for Faiths {
    type Own = Own;

    fn shared_view(&mut self) -> &mut SheetView {
        &mut self.view
    }

    fn place(&self) -> Option<Place> {
        self.chosen.map(Place::Faith)
    }

    fn go(&mut self, place: &Place) -> Action<Message> {
        match *place {
            Place::Faith(id) => {
                self.chosen = Some(id);
                self.page = 0;
                self.listed.clear();
            }
            Place::NewFaith => self.view.asked = Some(FaithAsk::New(None).into()),
            _ => {}
        }
        Action::none()
    }

    fn load(&mut self, edition: &Edition) -> Result<()> {
        // A link must find what it names, so the round in view gives way.
        let sought = self.chosen.filter(|_| self.listed.is_empty()).map(|id| edition.fact(id)).transpose()?.flatten();
        self.view.round.take_if(|round| sought.is_some_and(|faith| *round < faith.first_round));
        let world = self.view.load(edition)?;
        let faiths: Vec<_> = ranked(&world).into_iter().map(|(faith, _)| faith.id).collect();
        let new = world.faiths.iter().map(|it| it.id).find(|id| !self.listed.is_empty() && !self.listed.contains(id));
        self.chosen = new.or(self.chosen).filter(|id| faiths.contains(id)).or(faiths.first().copied());
        self.listed = world.faiths.iter().map(|faith| faith.id).collect();
        self.map = edition.land_history()?.filter(|it| it.map.first_round <= world.round).map(|it| it.at(world.round));
        self.course.clear();
        self.chosen.map_or(Ok(()), |faith| self.read_course(edition, &world, faith))
    }

    fn update(&mut self, message: Message) -> Action<Message> {
        match message {
            Message::Own(Own::Choose(id)) => {
                self.chosen = Some(id);
                self.page = 0;
            }
            Message::Own(Own::Page(page)) => self.page = page,
            message => return self.view.update(message),
        }
        Action::reload()
    }

    fn view(&self) -> Element<'_, Message> {
        self.view.world.as_deref().map_or_else(|| space().into(), |world| self.page_view(world))
    }

    fn dialog(&self) -> Option<Element<'_, Message>> {
        self.view.dialog()
    }

    fn shortcuts(&self) -> Vec<Shortcut<Message>> {
        let mut keys = self.view.shortcuts(Vec::new());
        let mut asks = vec![("n", "Add a faith or movement", FaithAsk::New(None))];
        if let Some(id) = self.chosen {
            asks.push(("e", "Edit the faith", FaithAsk::Edit(id)));
            asks.push(("f", "Set a following", FaithAsk::Follow(Some(id), None)));
            asks.push(("s", "Record a schism", FaithAsk::Split(id)));
        }
        let asks = asks.into_iter().filter(|_| self.view.is_gm());
        keys.extend(asks.map(|(key, label, ask)| Shortcut::new(key, label, Message::Ask(ask.into()))));
        let all = self.view.world.as_deref().map(ranked).unwrap_or_default();
        let at = all.iter().position(|(faith, _)| Some(faith.id) == self.chosen).unwrap_or(0);
        for (key, label, to) in [("Down", "The next faith", at + 1), ("Up", "The faith before", at.saturating_sub(1))] {
            keys.extend(all.get(to).map(|(faith, _)| Shortcut::new(key, label, Message::Own(Own::Choose(faith.id)))));
        }
        keys
    }
}
