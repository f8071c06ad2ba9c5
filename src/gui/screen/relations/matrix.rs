//! The level between every pair, a page of rows and columns at a time.

use iced::widget::{button, column, container, row, space, text::Wrapping};
use iced::{Border, Center, Element, Fill, Theme};

use super::{Message, Own, Relations};
use crate::fudge::{Ladder, signed};
use crate::gui::theme::{Tone, colours, mix};
use crate::gui::view::{arms, secret_words, starred_name};
use crate::gui::widget::{body, input, line, list_row, pager, scroll_both, small, tip};
use crate::world::{Pair, SocietyId, SocietySheet, TreatyKind, World, text};

/// Rows and columns on a page.
const SHOWN: [usize; 2] = [20, 16];
const CELL: f32 = 32.0;
const NAMES: f32 = 140.0;

impl Relations {
    pub(super) fn matrix<'a>(&'a self, world: &'a World) -> Element<'a, Message> {
        let found = [0, 1].map(|axis| {
            let words = text::fold(self.words[axis].trim());
            world.living().filter(|it| text::fold(&it.name).contains(&words)).collect::<Vec<_>>()
        });
        let pages = [0, 1].map(|axis| self.pages[axis].min(found[axis].len().saturating_sub(1) / SHOWN[axis]));
        let shown = |axis: usize| found[axis].iter().copied().skip(pages[axis] * SHOWN[axis]).take(SHOWN[axis]);
        let across = |one: SocietyId, axis: usize| {
            Message::Own(Own::Toggle(
                found[axis].iter().filter(|it| it.id != one).map(|it| Pair::new(one, it.id)).collect(),
            ))
        };
        let head = |it: &'a SocietySheet| {
            let face = column![
                arms(&it.record.arms, 20.0),
                small(it.name.trim_start_matches("The ").chars().take(3).collect::<String>()).wrapping(Wrapping::None)
            ];
            tip(
                list_row(face.align_x(Center).width(Fill), false, across(it.id, 0)).padding([2, 0]).width(CELL),
                it.name.as_str(),
            )
        };
        let one = |it: &'a SocietySheet| {
            let name = container(line(row![arms(&it.record.arms, 20.0), starred_name(it.id, world)])).clip(true);
            let name = list_row(name, false, across(it.id, 1)).padding([4, 4]).width(NAMES);
            row![name].extend(shown(1).map(|other| self.cell(world, it.id, other.id))).spacing(2).into()
        };
        let grid = column![row![space().width(NAMES)].extend(shown(1).map(head)).spacing(2)].extend(shown(0).map(one));
        let sift = |axis: usize, name| {
            let field = input(name, &self.words[axis], move |words| Message::Own(Own::Find(axis, words))).compact();
            let turn = pager(pages[axis], SHOWN[axis], found[axis].len(), |page| Message::Own(Own::Page(axis, page)));
            column![field, turn].spacing(4).width(Fill)
        };
        let key = small(
            "A square red edge is a war, a round gold one a treaty, and a * a secret: point at it to see who knows.",
        );
        let grid = scroll_both(grid.spacing(2)).width(Fill).height(Fill);
        column![row![sift(0, "Find rows"), sift(1, "Find columns")].spacing(8), grid, key].spacing(6).into()
    }

    fn cell<'a>(&self, world: &World, a: SocietyId, b: SocietyId) -> Element<'a, Message> {
        if a == b {
            return space().width(CELL).into();
        }
        let pair = Pair::new(a, b);
        let level = world.relation(a, b);
        let chosen = self.selected.contains(&pair);
        let treaties = world.open_treaties().filter(|it| it.binds(a, Some(b)));
        let treaties = treaties.map(|it| (it.kind.to_string(), world.who_knows_bond(it, [a, b])));
        let ends = self.secret_ends.iter().filter(|(ended, ..)| *ended == pair);
        let treaties = treaties.chain(ends.map(|(_, kind, known)| (format!("{kind}, ended"), known.clone())));
        let known =
            world.relations.get(&pair).map(|it| ("This level".into(), world.who_knows(it))).into_iter().chain(treaties);
        let secrets: String =
            known.filter_map(|(what, it)| Some(format!("\n{what}: {}", secret_words(&it, world)?))).collect();
        let secret = !secrets.is_empty();
        let war = world.open_treaties().filter(|it| it.binds(a, Some(b))).map(|it| it.kind == TreatyKind::War).max();
        let style = move |theme: &Theme, _| {
            let c = colours(theme);
            let strength = level.value().abs() as f32 * 0.09;
            let fill =
                if level.value() == 0 { c.hovered } else { mix(c.panel, c.mark(Tone::of(level.value())), strength) };
            let (color, width) = match war {
                _ if chosen => (c.ink, 2.5),
                Some(true) => (c.bad, 2.0),
                Some(false) => (c.gold, 2.0),
                None => (fill, 0.0),
            };
            let border = Border { color, width, radius: war.map_or(4, |is_war| if is_war { 0 } else { 14 }).into() };
            button::Style { background: Some(fill.into()), text_color: c.ink, border, ..Default::default() }
        };
        let figure = container(body(if level.value() == 0 && !secret {
            "·".into()
        } else {
            signed(level.value()) + if secret { "*" } else { "" }
        }))
        .center(Fill);
        let cell = button(figure)
            .padding(0)
            .width(CELL)
            .height(28)
            .style(style)
            .on_press(Message::Own(Own::Toggle(vec![pair])));
        tip(cell, format!("{} and {}: {}{secrets}", world.name(a), world.name(b), level.word(Ladder::Level)))
    }
}
