//! One society's sheet: its heading, its values and its army.

use iced::widget::{Column, column, container, row};
use iced::{Element, Fill, FillPortion};

use super::{Message, Own, SmallMap, Societies};
use crate::campaign::advice;
use crate::campaign::society::Command;
use crate::fudge::signed;
use crate::gui::screen::sheet::{Ask, Ratings, own_fields, projects, run};
use crate::gui::theme::{GAP, GUTTER, Tone};
use crate::gui::view::{fact_mark, ruler, secret_mark, value_mark, value_word};
use crate::gui::widget::{
    body, caps, chip, chip_button, explained, header, line, list_row, muted, note, page, panel, pick, quiet, scroll,
    section, small, title,
};
use crate::words::Words;
use crate::world::ruleset::{Aspect, Group};
use crate::world::{AttrKey, FactId, Flag, Illustration, SocietySheet, Subject, World, ruleset, text};

/// The caption and credit of the picture that stands for its arms, and who knows it.
fn emblem_words<'a>(emblem: &'a Illustration, world: &World) -> Option<Element<'a, Message>> {
    let words: Vec<_> = [&*emblem.caption, &*emblem.credit].into_iter().filter(|words| !words.is_empty()).collect();
    let mark = secret_mark(&emblem.secrecy, world);
    (!words.is_empty() || mark.is_some())
        .then(|| line(row![small(format!("Emblem: {}", words.join(" · "))), mark]).into())
}

impl Societies {
    pub(super) fn sheet_view<'a>(&'a self, world: &'a World, sheet: &'a SocietySheet) -> Element<'a, Message> {
        let view = &self.view;
        let subject = Subject::from(sheet.id);
        let facts = [
            Some(
                sheet
                    .player
                    .and_then(|id| world.player(id))
                    .map_or("Non-player".into(), |it| format!("Played by {}", it.name)),
            ),
            match (ruler(world, sheet.id), sheet.agency.as_str()) {
                (None, "") => None,
                (None, agency) => Some(format!("ruled by {agency}")),
                (Some(ruler), "") => Some(format!("ruled by {ruler}")),
                (Some(ruler), agency) => Some(format!("ruled by {ruler} ({agency})")),
            },
            Some(format!("{}, {}", sheet.orientation, if sheet.passive { "passive" } else { "active" })),
            Some(if sheet.fallen {
                "fallen".into()
            } else {
                text::count(advice::allowance(world, subject).total as usize, "action")
            }),
        ];
        let name = if sheet.style.is_empty() { &sheet.name } else { &sheet.style };
        let words = column![title(name.as_str()), muted(facts.into_iter().flatten().collect::<Vec<_>>().join(" · "))];
        let heading = line(row![super::arms::editor(sheet, view), words]);
        let others = world.societies.iter().map(|it| (Some(it.id), it.name.as_str()));
        let choose = |id| Message::Own(Own::Choose(id));
        let tools = line(row![
            chip_button("‹ All societies", Tone::Plain, choose(None)),
            container(pick(others, Some(Some(sheet.id)), choose).chip(Tone::Plain)).width(Fill),
            view.secrecy_control(world, FactId::from(subject), &sheet.record),
            view.article(subject.into()),
            view.is_gm().then(|| chip_button("Edit the sheet", Tone::Plain, Message::Ask(Ask::Society(sheet.id)))),
            view.picture_button(sheet.id),
            view.menu("Record a turning point ▾", self.turns()),
        ]);
        let reigns = world.reigns(sheet.id);
        let secret_ruler = reigns.iter().find_map(|(ruler, reign)| {
            let whose = if reigns.len() > 1 { format!("The reign of {}:", ruler.name) } else { "The ruler:".into() };
            Some(line(row![small(whose), fact_mark(*reign, world)?]))
        });
        let left = panel(scroll(self.values(world, sheet))).padding(8).width(370);
        let top = row![panel(self.chart(world)).width(FillPortion(3)), self.map.as_ref().map(SmallMap::view)];
        let right = column![top.spacing(GUTTER).height(230), panel(self.panes(world, sheet))].spacing(GUTTER);
        let content = column![
            tools,
            view.secret_details(world, &self.secrets),
            secret_ruler,
            self.emblem.as_ref().and_then(|it| emblem_words(it, world)),
            view.banner(world),
            row![left, right].spacing(GUTTER)
        ]
        .spacing(GAP);
        page(header(heading, view.controls(world)), content)
    }

    fn values<'a>(&'a self, world: &'a World, sheet: &'a SocietySheet) -> Column<'a, Message> {
        let rules = &world.rules;
        let values = &sheet.values;
        let open = self.open.as_ref();
        let ratings = Ratings { view: &self.view, world, subject: sheet.id.into(), values, open, choose: Own::Open };
        let head = |name: &str| container(caps(name)).padding(iced::padding::all(8).bottom(2));
        let mut all = column![projects(&self.view, world, sheet.id.into()).map(|projects| projects.padding(8))];
        let own = own_fields(&self.view, world, Subject::from(sheet.id).into(), &self.fields);
        for group in [Group::Political, Group::Societal, Group::Cultural] {
            let plain = rules.attributes.iter().filter(|it| it.group == group && !it.retired);
            all = all.push(head(group.label())).extend(plain.map(|it| ratings.row(&it.key)));
        }
        let aspects = Aspect::ALL.iter().map(|aspect| {
            container(explained(small(aspect.label()), aspect.label())).padding([3, 8]).width(Fill).into()
        });
        all = all.push(row![container("").width(90)].extend(aspects));
        for humanity in rules.humanities.iter().filter(|it| !it.retired) {
            let cell = |it: &'a ruleset::Attribute| {
                let word = column![value_word(rules, values, &it.key), value_mark(values, &it.key, world)];
                list_row(word, open == Some(&it.key), Message::Own(Own::Open(it.key.clone()))).padding([3, 8]).into()
            };
            let name = container(body(humanity.name.as_str())).padding(iced::padding::top(3).left(8)).width(90);
            all = all.push(row![name].extend(humanity.aspects.iter().map(cell)));
            all = all.extend(humanity.aspects.iter().filter(|it| open == Some(&it.key)).map(|it| ratings.row(&it.key)));
        }
        let army = advice::army(world, sheet, None);
        all = all.push(head("Military"));
        for (key, tally) in [(AttrKey::FORCE, army.force), (AttrKey::SIZE, army.size)] {
            let value = body(format!("{} {}", rules.name_of(&key), signed(tally.value()))).width(64);
            all = all.push(ratings.opening(&key, line(row![value, small(tally.working())])));
        }
        all = all.push(own.map(|own| section("Fields", own).padding(8)));
        let flag = |it: &Flag| {
            let by = it.other.map(|other| format!(" by {}", world.name(other))).unwrap_or_default();
            let clear = self.view.is_gm().then(|| quiet("Clear", run(Command::Remove(FactId::Flag(it.id)))));
            line(row![chip(format!("{}{by}, round {}", it.kind, it.round), Tone::Warn), fact_mark(it, world), clear])
                .into()
        };
        let flags = world.flags.iter().filter(|it| it.society == sheet.id).map(flag);
        let upkeep = advice::reminders(world, sheet.id).into_iter().filter(|it| it.concern == advice::Concern::Upkeep);
        all.push(column(flags).extend(upkeep.map(|it| note(it.text, Tone::Warn).into())).spacing(4).padding(8))
    }
}
