//! All the societies in one table, under the line that adds another.

use iced::widget::{column, container, row};
use iced::{Element, Fill, FillPortion};

use super::{Message, NAME, Own, Societies};
use crate::gui::screen::Tab;
use crate::gui::screen::sheet::Ask;
use crate::gui::theme::{GAP, Tone};
use crate::gui::view::{named, sheet_mark, value_word};
use crate::gui::widget::{
    caps, chip, empty, explained, header, input, line, list_row, muted, page, pager, panel, primary, scroll, secondary,
    title,
};
use crate::world::{AttrKey, Role, SocietySheet, World};

const PER_PAGE: usize = 40;
const COLUMNS: [Role; 5] = [Role::Power, Role::Authority, Role::Consent, Role::Scope, Role::Economy];

impl Societies {
    pub(super) fn overview<'a>(&'a self, world: &'a World) -> Element<'a, Message> {
        let add = Message::Own(Own::Add);
        let adding = self.view.is_gm().then(|| {
            line(row![
                input("Name of a new society", &self.name, |it| Message::Own(Own::Name(it)))
                    .id(NAME)
                    .on_submit(add.clone()),
                input("Its player, if any", &self.player, |it| Message::Own(Own::Player(it)))
                    .on_submit(add.clone())
                    .width(170),
                primary("Add", add.clone()),
                secondary("Tell a founding…", Message::Ask(Ask::Found)),
                secondary("Import…", Message::Go(Tab::Import.into())),
            ])
        });
        let table = match (world.societies.is_empty(), self.view.is_gm()) {
            (true, true) => empty(
                "No societies yet",
                "Type a name above and press Enter. A name alone makes a playable society.",
                None,
            ),
            (true, false) => empty("No societies", "None is known in this round.", None),
            _ => self.table(world),
        };
        let content = column![self.view.banner(world), adding, panel(table).padding(8)].spacing(GAP + 2.0);
        page(header(title("Societies"), self.view.controls(world)), content)
    }

    fn table<'a>(&self, world: &'a World) -> Element<'a, Message> {
        let keys: Vec<_> = COLUMNS.iter().filter_map(|role| world.rules.key_of(*role)).collect();
        let heads = keys.iter().map(|key| world.rules.name_of(key));
        let heads = heads.map(|name| container(explained(caps(&name), &name)).width(FillPortion(2)).into());
        let heads = row![caps("Society").width(FillPortion(5)), caps("Player").width(FillPortion(2))].extend(heads);
        let one = |society: &&'a SocietySheet| {
            let marks = [society.fallen.then(|| chip("Fallen", Tone::Plain)), sheet_mark(society, world)];
            let name = named(society).extend(marks.into_iter().flatten().map(Element::from));
            let player = society.player.and_then(|id| world.player(id)).map_or("", |player| &player.name);
            let value = |key: &&AttrKey| value_word(&world.rules, &society.values, key).width(FillPortion(2)).into();
            let cells = row![container(name).width(FillPortion(5)), muted(player).width(FillPortion(2))];
            list_row(line(cells.extend(keys.iter().map(value))), false, Message::Own(Own::Choose(Some(society.id))))
                .into()
        };
        let mut listed: Vec<_> = world.societies.iter().collect();
        listed.sort_by_key(|society| (society.fallen, society.player.is_none()));
        let page = self.page.min((listed.len() - 1) / PER_PAGE);
        let rows = column(listed.iter().skip(page * PER_PAGE).take(PER_PAGE).map(one));
        let turn = pager(page, PER_PAGE, listed.len(), |page| Message::Own(Own::Page(page)));
        column![container(line(heads)).padding(8).width(Fill), scroll(rows), turn].into()
    }
}
