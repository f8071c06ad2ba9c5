//! The story so far, beside the dice. A click on any of its words edits them.

use iced::widget::{column, container, space};
use iced::{Element, padding};

use super::adviser::gauge;
use super::board::tone;
use super::play::{LATEST, Message, Part, Play};
use crate::clio::{Move, Odds, Seat};
use crate::gui::theme::{self, GAP, PAD};
use crate::gui::widget::{caps, italic, list_row, muted, scroll, serif, small, toned};
use crate::world::duel::DuelMove;

impl Play {
    pub fn story(&self, odds: Option<Odds>) -> Element<'_, Message> {
        let duel = &self.sheet.duel;
        let stakes = if duel.stakes.is_empty() { muted("Write the stakes…") } else { italic(&duel.stakes) };
        let opening = (!duel.opening.is_empty()).then(|| self.editable(Part::Opening, serif(&duel.opening)));
        let label = |words| container(caps(words)).padding([0, 8]);
        let nothing = self.sheet.moves.is_empty() && opening.is_none();
        let record = column![
            label("At stake"),
            self.editable(Part::Stakes, stakes),
            space().height(GAP),
            label(if self.is_over() { "As it was played" } else { "So far, and not to be contradicted" }),
            opening,
            nothing.then(|| container(muted("Each die taken adds a detail here.")).padding([5, 8])),
            column(self.sheet.moves.iter().map(|played| self.entry(played))),
            container(space().height(1)).id(LATEST),
        ];
        let chance = format!("Chance for {} (GM only)", self.sheet.name(Seat::Protagonist));
        let chance = (!self.is_over()).then(|| container(gauge(chance, odds)).padding([0, 8]));
        column![scroll(record.spacing(2).padding(padding::top(8))), chance].spacing(PAD).into()
    }

    fn entry<'a>(&'a self, played: &'a DuelMove) -> Element<'a, Message> {
        let line = match played.play {
            Some(Move::Take { with, face, .. }) => {
                let taker = self.sheet.title(played.seat);
                format!("{taker} · {} takes {face}, rolls {}", with.joined(" + "), played.rolled)
            }
            _ => self.sheet.line(played),
        };
        if !played.earns_detail() && played.detail.is_empty() {
            // An offer is told by its answer.
            let answered = matches!(played.play, Some(Move::Offer(_)));
            return if answered { space().into() } else { container(small(line)).padding([3, 8]).into() };
        }
        let line = toned(small(line).font(theme::SANS_BOLD), tone(played.narrator()));
        let words = if played.detail.trim().is_empty() { muted("Add the words…") } else { serif(&played.detail) };
        self.editable(Part::Detail(played.number), column![line, words])
    }

    fn editable<'a>(&self, part: Part, content: impl Into<Element<'a, Message>>) -> Element<'a, Message> {
        list_row(content, self.editing == Some(part), Message::Edit(Some(part))).into()
    }
}
