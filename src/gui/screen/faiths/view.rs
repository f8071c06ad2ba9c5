//! How the screen is laid out: the list, and beside it one faith's followings, map and course.

use iced::widget::{column, container, responsive, row};
use iced::{Element, Fill, FillPortion};

use super::{Faiths, Message, Own, PER_PAGE, Step, ranked};
use crate::atlas::Overlay;
use crate::campaign::society::Command as Sheet;
use crate::gui::screen::Place;
use crate::gui::screen::sheet::{FaithAsk, FollowingsOf, followings, run};
use crate::gui::theme::{GAP, GUTTER, Tone};
use crate::gui::view::{self, fact_mark, following_colour};
use crate::gui::widget::{
    body, caps, chip, chip_button, empty, flow, header, heading, line, link, list_row, muted, page, pager, panel,
    primary, quiet, rule, scroll, small, spread, strong, tip, title,
};
use crate::world::{FactId, Faith, PageId, World, following_word};

/// In less room than this there is no map, and long lines are broken in two.
const NARROW: f32 = 720.0;

impl Faiths {
    pub(super) fn page_view<'a>(&'a self, world: &'a World) -> Element<'a, Message> {
        let add =
            self.view.is_gm().then(|| primary("Add a faith or movement", Message::Ask(FaithAsk::New(None).into())));
        let content: Element<'a, Message> = match self.chosen.and_then(|id| world.faith(id)) {
            Some(faith) => {
                let list = column![scroll(self.list(world)), add.map(|add| add.width(Fill))].spacing(GAP);
                let sheet = responsive(move |room| self.sheet(world, faith, room.width < NARROW));
                row![panel(list).padding(8).width(230), sheet].spacing(GUTTER).into()
            }
            None if self.view.is_gm() => {
                let advice = "A faith or movement has a following in any society. It spreads by Convert and of itself, \
                              splits, and may die out. A campaign plays as well without.";
                panel(empty("No faiths yet", advice, add.map(Element::from))).into()
            }
            None => panel(empty("No faiths", "None is known in this round.", None)).into(),
        };
        page(header(title("Faiths"), self.view.controls(world)), column![self.view.banner(world), content].spacing(GAP))
    }

    fn list<'a>(&self, world: &'a World) -> Element<'a, Message> {
        let one = |(faith, extent): (&'a Faith, usize)| {
            let (name, words) = match extent {
                0 => (muted(faith.name.as_str()), "no following".into()),
                1 => (body(faith.name.as_str()), "in 1 society".into()),
                _ => (body(faith.name.as_str()), format!("in {extent} societies")),
            };
            let words = column![name, small(format!("{}, {words}", faith.kind)), fact_mark(faith, world)];
            list_row(words, self.chosen == Some(faith.id), Message::Own(Own::Choose(faith.id))).into()
        };
        column(ranked(world).into_iter().map(one)).into()
    }

    fn sheet<'a>(&'a self, world: &'a World, faith: &'a Faith, is_narrow: bool) -> Element<'a, Message> {
        let view = &self.view;
        let id = faith.id;
        let tool =
            |words, ask: FaithAsk| view.is_gm().then(|| chip_button(words, Tone::Plain, Message::Ask(ask.into())));
        let article = match self.is_written {
            true => Some(("Read its article", Place::Page(PageId::Faith(id), Some(world.round)))),
            false => {
                view.is_gm().then_some(("Write its article", Place::EditPage(PageId::Faith(id), Some(world.round))))
            }
        };
        let tools = line(row![
            view.secrecy_control(world, FactId::Faith(id), faith),
            article.map(|(words, place)| chip_button(words, Tone::Plain, Message::Go(place))),
            tool("Record a schism", FaithAsk::Split(id)),
            tool("Edit the faith", FaithAsk::Edit(id)),
        ])
        .wrap()
        .vertical_spacing(6);
        let parent = faith.parent.and_then(|id| world.faith(id)).map(|it| ("Its parent", it));
        let sects = world.faiths_founded().filter(|it| it.parent == Some(id)).map(|it| ("Its sect", it));
        let relative = |(tie, it): (&str, &'a Faith)| {
            let name = link(it.name.as_str(), Message::Own(Own::Choose(it.id)));
            line(row![small(format!("{tie}:")), name, fact_mark(it, world)]).into()
        };
        let kin: Vec<Element<'a, Message>> = parent.into_iter().chain(sects).map(relative).collect();
        let name = heading(faith.name.as_str());
        let head = if is_narrow { column![name, tools] } else { column![spread(name, tools)] }
            .push(muted(faith.origin(world)))
            .push((!kin.is_empty()).then(|| flow(kin)));

        let is_followed = world.followers().iter().any(|it| it.faith.id == id);
        let list = column![
            (!is_followed).then(|| muted("Nobody follows it.")),
            followings(view, world, FollowingsOf::Faith(id))
        ];
        let add = view.offer("Set a following", FaithAsk::Follow(Some(id), None).into());
        let on_map = (is_narrow && self.map.is_some())
            .then(|| quiet("See it on the map", Message::Go(Place::FaithOnMap(id, world.round))));
        let caption = spread(caps("Following"), row![on_map, add]);
        let turn = pager(self.page, PER_PAGE, self.steps, |page| Message::Own(Own::Page(page)));
        let steps = column(self.course.iter().map(|step| self.step(world, step, is_narrow))).spacing(4);
        if is_narrow {
            let both = column![caption, list, rule(), caps("Course"), steps, turn].spacing(GAP);
            return column![head.spacing(4), panel(scroll(both))].spacing(GAP).into();
        }
        let list = panel(column![caption, scroll(list)].spacing(GAP)).width(FillPortion(5));
        let course = panel(column![caps("Course"), scroll(steps), turn].spacing(GAP));
        column![head.spacing(2), row![list, self.small_map(world, faith)].spacing(GUTTER), course]
            .spacing(GUTTER)
            .into()
    }

    fn small_map<'a>(&'a self, world: &World, faith: &Faith) -> Option<Element<'a, Message>> {
        let followers = world.followers().into_iter().filter(|it| it.faith.id == faith.id);
        let tints = Some(followers.map(|it| (it.society, following_colour(it.level))).collect());
        let place = Place::FaithOnMap(faith.id, world.round);
        let map = view::map(self.map.as_ref()?).overlay(Overlay { tints, ..Overlay::default() });
        Some(map.on_click(move |_| Some(Message::Go(place.clone()))).size(FillPortion(4), Fill).into())
    }

    fn step<'a>(&self, world: &'a World, step: &'a Step, is_narrow: bool) -> Element<'a, Message> {
        let fact = &step.fact;
        let id = FactId::Following(step.fact.id);
        let tone = Tone::of(step.after.cmp(&step.before) as i32);
        let levels = chip(format!("{} → {}", following_word(step.before), following_word(step.after)), tone);
        let cause: Element<'a, Message> = match &step.cause {
            Some((event, words)) if self.view.is_gm() => link(words.as_str(), Message::Go(Place::Event(*event))).into(),
            Some((_, words)) => muted(words.as_str()).into(),
            None => muted(if self.view.is_gm() { "Your word" } else { "" }).into(),
        };
        // What an event did is changed on the event.
        let is_own = self.view.is_gm() && step.cause.is_none();
        let known = match is_own {
            true => Some(self.view.secrecy_control(world, id, fact)),
            false => fact_mark(fact, world).map(Element::from),
        };
        let remove = is_own.then(|| tip(quiet("×", run(Sheet::Remove(id))), "Take this out of the past"));
        let change = line(row![
            strong(world.calendar.years(fact.first_round)).width(84),
            body(world.name(fact.society)).width(130),
            container(levels).width(170),
        ]);
        let why = line(row![container(cause).width(Fill), known, remove]);
        if is_narrow { column![change, why].spacing(2).into() } else { line(row![change, why]).into() }
    }
}
