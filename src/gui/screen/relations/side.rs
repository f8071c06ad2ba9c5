//! The panel that sets the selected pairs, and the lists of treaties and wars.

use iced::widget::{Column, column, row};
use iced::{Element, Fill};

use super::{Message, Own, Relations};
use crate::campaign::relation::Command;
use crate::campaign::society::{self, When};
use crate::fudge::{Ladder, Level, signed};
use crate::gui::screen::sheet::{Ask, run};
use crate::gui::theme::{GAP, Tone};
use crate::gui::view::{fact_mark, secrecy_picker};
use crate::gui::widget::{
    Pick, body, caps, chip_button, flow, heading, labelled, line, list_row, muted, pager, pick, quiet, rule, scroll,
    small, spread, toned,
};
use crate::world::{FactId, Pair, Relation, SocietySheet, Treaty, TreatyKind, World, text};

pub const PER_PAGE: usize = 25;

impl Relations {
    pub(super) fn side<'a>(&'a self, world: &'a World) -> Column<'a, Message> {
        let view = &self.view;
        let pair = self.only_pair().map(Pair::both);
        if self.selected.is_empty() {
            let advice =
                "In the matrix, click cells to select pairs, or a name for its whole row. Then set them all at once.";
            let open = self.centre.into_iter().flat_map(|id| world.open_treaties().filter(move |it| it.involves(id)));
            let open = open.filter(|_| self.pane == super::Pane::Web).map(|it| self.treaty(world, it));
            let add = view.offer("New treaty or war", Ask::NewTreaty(TreatyKind::Alliance, self.centre, None));
            return column![muted(advice)].extend(open).push(add).spacing(12);
        }
        let name = pair.map_or(text::count(self.selected.len(), "pair"), |[a, b]| {
            format!("{} and {}", world.name(a), world.name(b))
        });
        let now = pair.map(|[a, b]| world.relation(a, b));
        let pairs = || self.selected.iter().copied();
        let when = When { secrecy: self.secrecy.clone(), ..view.when() };
        let level = |level: Level| {
            let set = run(Command::Set(pairs().map(|pair| (pair, level)).collect(), when.clone()));
            let words =
                spread(body(level.word(Ladder::Level)), toned(body(signed(level.value())), Tone::of(level.value())));
            list_row(words, now == Some(level), set.clone())
                .padding([2, 8])
                .on_press_maybe(view.is_gm().then_some(set))
                .into()
        };
        let shift =
            |name, by| chip_button(name, Tone::of(by), run(Command::Shift(pairs().collect(), by, when.clone())));
        let editing = view.is_gm().then(|| {
            let known_to = secrecy_picker(&self.secrecy, world, |it| Message::Own(Own::Secrecy(it)));
            column![
                line(row![shift("A step worse", -1), shift("Better", 1)]),
                labelled("Who knows of a change", known_to)
            ]
            .spacing(GAP)
        });
        let clear = quiet("Select nothing", Message::Own(Own::Clear));
        let side = column![heading(name), column(Level::all().rev().map(level)), editing, clear].spacing(GAP);
        let Some([a, b]) = pair else { return side };
        let change = |it: &'a Relation| {
            let words = column![
                muted(format!("{} from round {}", it.level.word(Ladder::Level), it.first_round)),
                fact_mark(it, world)
            ];
            let remove = view.is_gm().then(|| quiet("×", run(society::Command::Remove(FactId::Relation(it.id)))));
            spread(words, row![remove]).into()
        };
        side.push(rule())
            .extend(world.open_treaties().filter(|it| it.binds(a, Some(b))).map(|it| self.treaty(world, it)))
            .push(view.offer("New treaty or war", Ask::NewTreaty(TreatyKind::Alliance, Some(a), Some(b))))
            .push(column(self.changes.iter().take(12).map(change)))
    }

    fn treaty<'a>(&self, world: &World, it: &Treaty) -> Element<'a, Message> {
        let years = it.years(world);
        let open = it.is_open(world.round);
        let whole = it.war_key().map(|_| quiet("Sides and course", Message::Own(Own::War(Some(it.id)))).into());
        let secret = fact_mark(it, world).map(Element::from);
        let secret_end = self.view.end_mark(world, "Its end", it.ended_by).filter(|_| !open);
        let hostile = matches!(it.kind, TreatyKind::War | TreatyKind::CivilWar);
        let end =
            self.view.offer(if hostile { "Make peace" } else { "End" }, Ask::EndTreaty(it.clone())).filter(|_| open);
        let tools = [
            Some(small(years).into()),
            secret,
            secret_end,
            whole,
            self.view.offer("Edit", Ask::Treaty(it.clone())),
            end,
        ];
        let words = body(it.describe(world));
        column![if hostile && open { toned(words, Tone::Bad) } else { words }, flow(tools.into_iter().flatten())]
            .width(Fill)
            .into()
    }

    pub(super) fn treaties<'a>(&'a self, world: &'a World, centre: &'a SocietySheet) -> Element<'a, Message> {
        let mut open: Vec<_> = world.open_treaties().collect();
        open.sort_by_key(|it| std::cmp::Reverse((it.kind, it.first_round)));
        let all: Vec<_> = open.iter().copied().chain(&self.ended).collect();
        let page = self.treaty_page.min(all.len().saturating_sub(1) / PER_PAGE);
        let shown = |still: bool| {
            let listed =
                all.iter().skip(page * PER_PAGE).take(PER_PAGE).filter(move |it| it.is_open(world.round) == still);
            column(listed.map(|it| self.treaty(world, it))).spacing(GAP)
        };
        let list = column![
            caps("Open"),
            open.is_empty().then(|| muted("No treaty or war is open.")),
            shown(true),
            line(row![caps("Ended, of"), self.centre_picker(world, centre)]),
            self.ended.is_empty().then(|| muted("None has ended.")),
            shown(false),
        ];
        column![scroll(list.spacing(10)), pager(page, PER_PAGE, all.len(), |page| Message::Own(Own::TreatyPage(page)))]
            .into()
    }

    pub(super) fn centre_picker<'a>(&self, world: &World, centre: &SocietySheet) -> Pick<'a, Message> {
        let all = world.societies.iter().map(|it| (it.id, it.name.as_str()));
        pick(all, Some(centre.id), |id| Message::Own(Own::Centre(id))).chip(Tone::Plain)
    }
}
