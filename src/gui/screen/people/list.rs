//! The list of persons, sifted by name and society.

use iced::widget::column;
use iced::{Element, Fill};

use super::{Message, Own, standing};
use crate::campaign::Result;
use crate::edition::Edition;
use crate::edition::marks::subject_words;
use crate::gui::view::{mark, office_words, society_picker};
use crate::gui::widget::{body, input, list_row, pager, scroll, small, tabs};
use crate::world::{Person, PersonId, SocietyId, World, text};

const PER_PAGE: usize = 40;

#[derive(Default)]
pub struct List {
    pub words: String,
    pub home: Option<SocietyId>,
    pub dead: bool,
    pub page: usize,
    /// With the name and a few words on each.
    rows: Vec<(PersonId, String, String)>,
}

impl List {
    pub fn load(&mut self, edition: &Edition, world: &World) -> Result<()> {
        self.home = self.home.filter(|home| world.society(*home).is_some());
        let words = text::fold(self.words.trim());
        let fits = |name: &str, home| self.home.is_none_or(|it| home == Some(it)) && text::fold(name).contains(&words);
        let of = |what: String, home: Option<SocietyId>| {
            home.map_or(what.clone(), |it| format!("{} · {what}", world.name(it)))
        };
        self.rows = if self.dead {
            let names: std::collections::HashMap<_, _> = edition.names()?.into_iter().collect();
            let mut dead = edition.persons()?;
            dead.retain(|it| it.last_round.is_some_and(|last| last <= world.round));
            dead.sort_by_key(|it| std::cmp::Reverse(it.died));
            let row = |it: Person| {
                let name = names.get(&it.id.into()).filter(|name| fits(name, it.society))?;
                Some((it.id, name.clone(), of(format!("died {}", world.calendar.year(it.died?)), it.society)))
            };
            dead.into_iter().filter_map(row).collect()
        } else {
            let living = world.persons.iter().filter(|it| it.alive && fits(&it.name, it.society));
            living.map(|it| (it.id, it.name.clone(), of(standing(world, it), it.society))).collect()
        };
        self.page = self.page.min(self.rows.len().saturating_sub(1) / PER_PAGE);
        Ok(())
    }

    pub fn first(&self) -> Option<PersonId> {
        self.rows.first().map(|row| row.0)
    }

    pub fn beside(&self, id: PersonId, by: isize) -> Option<PersonId> {
        let at = self.rows.iter().position(|row| row.0 == id)?;
        self.rows.get(at.checked_add_signed(by)?).map(|row| row.0)
    }

    pub fn view<'a>(&'a self, world: &World, chosen: Option<PersonId>) -> Element<'a, Message> {
        let one = |(id, name, words): &'a (PersonId, String, String)| {
            let office = world.person(*id).filter(|_| !self.dead).and_then(|it| office_words(&it.offices, world));
            list_row(
                column![body(name.as_str()), small(words.as_str()), mark(subject_words(*id, world)), mark(office)],
                chosen == Some(*id),
                Message::Own(Own::Choose(*id)),
            )
            .into()
        };
        let list = column![
            input("Find by name", &self.words, |words| Message::Own(Own::Find(words))),
            society_picker(world, Some("Of every society"), self.home, |home| Message::Own(Own::Home(home)))
                .width(Fill),
            tabs([(false, "The living"), (true, "The dead")], self.dead, |dead| Message::Own(Own::Dead(dead))),
            scroll(column(self.rows.iter().skip(self.page * PER_PAGE).take(PER_PAGE).map(one))),
            pager(self.page, PER_PAGE, self.rows.len(), |page| Message::Own(Own::Page(page))),
        ];
        list.spacing(6).height(Fill).into()
    }
}
