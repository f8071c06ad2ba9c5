//! One person's sheet, and the tabs for their family, life, scenes and notes.

use iced::widget::{column, container, row};
use iced::{Element, Fill};

use super::{Message, Own, Pane, People, tenure, tree};
use crate::campaign::advice;
use crate::campaign::society::Command;
use crate::gui::screen::sheet::{Ask, Ratings, own_fields, projects, run, threads};
use crate::gui::screen::{Origin, Place};
use crate::gui::theme::{GAP, PAD, Tone};
use crate::gui::view::{arms, caption, dignity, fact_mark, mark, office_words, reminder_words};
use crate::gui::widget::{
    body, chip, chip_button, flow, image, line, link, muted, note, quiet, rule, scroll, secondary, section, spread,
    tabs, title,
};
use crate::world::{
    FactId, Kin, Office, PageId, PersonKind, PersonSheet, Role, Subject, Trait, World, ruleset::Group, text,
};

impl People {
    pub(super) fn sheet_view<'a>(&'a self, world: &'a World, sheet: &'a PersonSheet) -> Element<'a, Message> {
        let view = &self.view;
        let id = sheet.id;
        let record = &sheet.record;
        let calendar = &world.calendar;
        let home = sheet.society.and_then(|home| world.society(home));
        let kind = || home.map_or(record.kind.to_string(), |home| format!("{} of {}", record.kind, home.name));
        let offices = if sheet.alive { &sheet.offices } else { &self.offices };
        let facts = [
            Some(dignity(world, offices).unwrap_or_else(kind)),
            record.born.map(|year| format!("born {}", calendar.year(year))),
            record.died.filter(|_| !sheet.alive).map(|year| format!("died {}", calendar.year(year))),
            if sheet.alive { record.age(calendar, world.round) } else { record.age(calendar, world.round + 1) }
                .map(|age| format!("aged {age}")),
            sheet.player.and_then(|id| world.player(id)).map(|player| format!("played by {}", player.name)),
            sheet.alive.then(|| text::count(advice::allowance(world, id.into()).total as usize, "action")),
        ];
        let words = muted(facts.into_iter().flatten().collect::<Vec<_>>().join(" · "));
        let name = column![title(format!("{} {}", sheet.name, sheet.style).trim_end().to_owned()), words];
        let origin = Origin { event: None, person: Some(id) };
        let playing = view.is_gm() && sheet.alive && world.round == world.today;
        let go = |name, place| playing.then(|| chip_button(name, Tone::Plain, Message::Go(place)).into());
        let tools = [
            view.is_gm().then(|| chip_button("Edit the sheet", Tone::Plain, Message::Ask(Ask::Person(id))).into()),
            view.picture_button(id),
            view.menu("Record a turning point ▾", self.turns()),
            Some(view.article(PageId::Person(id))),
            go("Act", Place::Declare(Some(id.into()))),
            go("Duel", Place::NewDuel(origin)),
            go("Scene", Place::NewScene(origin)),
            Some(view.secrecy_control(world, FactId::from(Subject::from(id)), record)),
            view.end_mark(world, "The death", record.ended_by),
            mark(office_words(offices, world)).map(Element::from),
        ];
        let reminders = advice::reminders_of(world, sheet).into_iter().filter(|_| playing).map(|it| {
            let death = (it.concern == advice::Concern::OldAge)
                .then(|| secondary("Death and heirs…", Message::Ask(Ask::Death(id))));
            let secret = mark(reminder_words(&it, world));
            line(row![note(it.text, Tone::Warn), secret, death]).into()
        });
        let panes =
            [(Pane::Sheet, "Sheet"), (Pane::Family, "Family"), (Pane::Life, "Life"), (Pane::Scenes, "In scenes")];
        let panes = panes.into_iter().chain(view.is_gm().then_some((Pane::Notes, "Notes")));
        let content: Element<'a, Message> = match self.pane {
            Pane::Sheet => self.particulars(world, sheet),
            Pane::Family => self.kin(world, sheet),
            Pane::Life => {
                let add = view.offer("Add a passage", Ask::Note(Some(id.into())));
                column![self.passages.view(view, world, Own::Turn), add].spacing(GAP).into()
            }
            Pane::Scenes => self.scenes.view().map(|it| Message::Own(Own::Scenes(it))),
            Pane::Notes if view.is_gm() => {
                self.notes.view("Your own notes. No player sees them.", |it| Message::Own(Own::Notes(it))).into()
            }
            Pane::Notes => muted("Notes are the GM’s own.").into(),
        };
        let head = column![
            line(row![home.map(|home| arms(&home.record.arms, 46.0)), name]),
            flow(tools.into_iter().flatten()),
            self.portrait.as_ref().map(|it| caption(&it.picture, world)),
        ];
        let portrait = self.portrait.as_ref().map(|it| image(&it.image, 170.0, 170.0));
        column![row![portrait, head.spacing(12).width(Fill)].spacing(PAD), view.secret_details(world, &self.secrets)]
            .extend(reminders)
            .push(rule())
            .push(tabs(panes, self.pane, |pane| Message::Own(Own::Pane(pane))))
            .push(scroll(content))
            .spacing(12)
            .into()
    }

    fn particulars<'a>(&'a self, world: &'a World, sheet: &'a PersonSheet) -> Element<'a, Message> {
        let view = &self.view;
        let subject = Subject::from(sheet.id);
        let ratings =
            Ratings { view, world, subject, values: &sheet.values, open: self.open.as_ref(), choose: Own::Open };
        let own_scope = world.rules.key_of(Role::Scope).filter(|_| sheet.record.kind == PersonKind::Organisation);
        let keys = world.rules.group(Group::Political).map(|it| &it.key).chain(own_scope);
        let office = |it: &'a Office| {
            let words = format!("{} of {}", it.title, world.name(it.society));
            let marks = [it.rules.then(|| chip("Reign", Tone::Plain)), fact_mark(it, world)];
            let words =
                row![body(words), muted(tenure(world, it))].extend(marks.into_iter().flatten().map(Element::from));
            spread(
                line(words.push(view.end_mark(world, "Its end", it.ended_by))),
                row![view.offer("Edit", Ask::Office(it.clone()))],
            )
            .into()
        };
        let held = |it: &'a Trait| {
            let words = format!("{}: {} {}", it.kind, it.name, "•".repeat(it.dots as usize)).trim_end().to_owned();
            let edit = Message::Ask(Ask::Trait(it.clone()));
            let face: Element<'a, _> = if view.is_gm() {
                chip_button(words, Tone::Plain, edit).into()
            } else {
                chip(words, Tone::Plain).into()
            };
            line(row![face, fact_mark(it, world)]).spacing(2).into()
        };
        let offices = column(self.offices.iter().map(office)).push(view.offer("Add an office", Ask::Appoint(sheet.id)));
        let traits = flow(sheet.traits.iter().map(held).chain(view.offer("Add a trait", Ask::NewTrait(sheet.id))));
        let all = column![
            projects(view, world, subject),
            section("Political", column(keys.map(|key| ratings.row(key))).max_width(380)),
            section("Offices", offices.spacing(4)),
            section("Abilities, Virtues, Skills and traits", traits),
            own_fields(view, world, subject.into(), &self.fields).map(|own| section("Fields", own.max_width(380))),
            section("Threads", threads(view, world, subject, &self.threads)),
        ];
        all.spacing(PAD).into()
    }

    fn kin<'a>(&'a self, world: &'a World, sheet: &'a PersonSheet) -> Element<'a, Message> {
        let view = &self.view;
        let tie = |tie: &'a Kin| {
            let (word, id) = tie.seen_from(sheet.id)?;
            let name = link(self.family.member(id)?.name.as_str(), Message::Own(Own::Choose(id)));
            let remove = view.is_gm().then(|| quiet("Remove", run(Command::Remove(FactId::Kin(tie.id)))));
            let known_to = view.secrecy_control(world, FactId::Kin(tie.id), tie);
            Some(line(row![muted(word).width(60), container(name).width(Fill), known_to, remove]).into())
        };
        let picture = match self.family.members.len() {
            0 | 1 => {
                muted("No family is known. Name a parent, spouse, child or heir, and the tree is drawn here.").into()
            }
            _ => tree::tree(&self.family, world, view.loads),
        };
        let add = row![
            view.offer("Add a relative", Ask::Kin(sheet.id)),
            view.offer("A child is born", Ask::NewPerson(sheet.society, Some(sheet.id)))
        ]
        .spacing(16);
        column![picture].extend(self.family.ties.iter().filter_map(tie)).push(add).spacing(6).into()
    }
}
