//! The tabs beside a sheet: history, people, land, relations, forces, threads and notes.

use iced::widget::{column, container, row};
use iced::{Element, Fill};

use super::{Message, Own, Pane, Societies};
use crate::edition::marks::subject_words;
use crate::fudge::Ladder;
use crate::gui::screen::sheet::{Ask, FaithAsk, FollowingsOf, followings, realm, threads};
use crate::gui::screen::{Place, people};
use crate::gui::theme::{GAP, Tone};
use crate::gui::view::{fact_mark, mark, named, office_words, secret_mark};
use crate::gui::widget::{chip, line, link, list_row, muted, note, quiet, scroll, section, spread, tabs};
use crate::world::{Office, Pair, PersonSheet, SocietyId, SocietySheet, TreatyKind, World};

impl Societies {
    pub(super) fn panes<'a>(&'a self, world: &'a World, sheet: &'a SocietySheet) -> Element<'a, Message> {
        let view = &self.view;
        let id = sheet.id;
        let dealings = |other: SocietyId| world.open_treaties().filter(move |it| it.binds(id, Some(other)));
        let marked =
            |other: &&SocietySheet| world.relation(id, other.id).value() != 0 || dealings(other.id).next().is_some();
        let mut others: Vec<_> = world.living().filter(marked).collect();
        others.sort_by_key(|other| std::cmp::Reverse(world.relation(id, other.id)));
        let followed = world.followers().iter().filter(|it| it.society == id).count();
        let counted = |name: &str, count: usize| if count == 0 { name.into() } else { format!("{name} {count}") };
        let options = [
            (Pane::History, "History".to_owned()),
            (Pane::People, counted("People", world.members(id).count())),
            (Pane::Land, counted("Land", world.holders().map_or(0, |holders| holders.held_by(id).len()))),
            (Pane::Relations, counted("Relations", others.len())),
            (Pane::Forces, counted("Armies and assets", world.formations_of(id).len() + world.assets_of(id).count())),
            (Pane::Faiths, counted("Faiths and movements", followed)),
            (Pane::Threads, counted("Threads", self.threads.len())),
        ];
        let options = options.into_iter().filter(|(pane, _)| *pane != Pane::Land || world.land.is_some());
        let options = options.chain(view.is_gm().then(|| (Pane::Notes, "Notes".into())));
        let content: Element<'a, Message> = match self.pane {
            Pane::History => {
                let add = view.offer("Add a passage", Ask::Note(Some(id.into())));
                column![self.passages.view(view, world, Own::Turn), add].spacing(GAP).into()
            }
            Pane::People => self.people(world, id),
            Pane::Land => realm(world, id).into(),
            Pane::Relations => {
                let one = |other: &&'a SocietySheet| {
                    let level = world.relation(id, other.id);
                    let treaties = dealings(other.id).map(|it| {
                        line(row![
                            chip(it.kind.to_string(), Tone::Plain),
                            secret_mark(&world.who_knows_bond(it, [id, other.id]), world)
                        ])
                        .into()
                    });
                    let known = world.relations.get(&Pair::new(id, other.id)).and_then(|it| fact_mark(it, world));
                    let marks =
                        line(row(treaties).push(chip(level.word(Ladder::Level), Tone::of(level.value()))).push(known));
                    let open = Message::Go(Place::Relation(id, Some(other.id)));
                    list_row(spread(named(other), marks), false, open).into()
                };
                let civil = world
                    .treaty(TreatyKind::CivilWar, id, None)
                    .map(|it| line(row![note(it.describe(world), Tone::Bad), fact_mark(it, world)]));
                let rest = muted(if others.is_empty() { "Fair with everybody." } else { "Fair with everybody else." });
                let more = link("Open in Relations", Message::Go(Place::Relation(id, None)));
                column![civil].extend(others.iter().map(one)).push(spread(rest, row![more])).spacing(2).into()
            }
            Pane::Forces => self.forces(world, sheet),
            Pane::Faiths => {
                let none = (followed == 0).then(|| muted("None is followed here."));
                let set = view.offer("Set a following", FaithAsk::Follow(None, Some(id)).into());
                let set = set.filter(|_| world.faiths_founded().next().is_some());
                let add = view.offer("Add a faith or movement", FaithAsk::New(Some(id)).into());
                column![none, followings(view, world, FollowingsOf::Society(id)), line(row![set, add])]
                    .spacing(GAP)
                    .into()
            }
            Pane::Threads => threads(view, world, id.into(), &self.threads),
            Pane::Notes if view.is_gm() => {
                self.notes.view("Your own notes. No player sees them.", |it| Message::Own(Own::Notes(it))).into()
            }
            Pane::Notes => muted("Notes are the GM’s own.").into(),
        };
        column![tabs(options, self.pane, |pane| Message::Own(Own::Pane(pane))), scroll(content)].spacing(12).into()
    }

    fn people<'a>(&'a self, world: &'a World, id: SocietyId) -> Element<'a, Message> {
        let name = |name: &'a str, person| link(name, Message::Go(Place::Person(person)));
        let member = |it: &'a PersonSheet| {
            spread(
                line(row![
                    name(&it.name, it.id),
                    mark(subject_words(it.id, world)),
                    mark(office_words(&it.offices, world))
                ]),
                muted(people::standing(world, it)),
            )
            .into()
        };
        let reign = |(office, holder): &'a (Office, String)| {
            let years = container(muted(people::tenure(world, office))).width(110);
            let marks =
                [fact_mark(office, world).map(Element::from), self.view.end_mark(world, "Its end", office.ended_by)];
            column![line(row![years, name(holder, office.person), muted(office.title.as_str())])]
                .extend(marks.into_iter().flatten())
                .into()
        };
        let none = world.members(id).next().is_none().then(|| muted("Nobody of note lives here."));
        let add = self.view.is_gm().then(|| quiet("Add a person", Message::Go(Place::NewPerson(Some(id)))));
        let rulers =
            (!self.reigns.is_empty()).then(|| section("Rulers", column(self.reigns.iter().map(reign)).spacing(4)));
        column(world.members(id).map(member)).push(none).push(add).push(rulers).spacing(6).width(Fill).into()
    }
}
