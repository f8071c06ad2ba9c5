//! A duel in play, as the table window shows it.

use iced::Element;
use iced::widget::{column, row};

use super::board::{SEATING, tone};
use crate::campaign::Result;
use crate::clio::Seat;
use crate::edition::{Edition, duel::DuelSheet};
use crate::gui::theme::{GAP, Tone};
use crate::gui::widget::*;
use crate::world::Event;

/// How many of the latest details are shown.
const DETAILS: usize = 3;

pub struct DuelStage(Option<DuelSheet>);

impl DuelStage {
    /// From the players' Edition alone, which holds `event`.
    pub fn load(edition: &Edition, event: &Event) -> Result<Self> {
        Ok(Self(edition.duel(event.id)?))
    }

    /// For a panel about 500 wide and 380 high, which the window enlarges and scrolls: no height of `Fill`.
    pub fn view<'a, M: Clone + 'a>(&'a self) -> Element<'a, M> {
        let Some(sheet) = &self.0 else { return column![].into() };
        let (duel, game) = (&sheet.duel, sheet.duel.game);
        let seat = |seat: Seat| {
            let moving = (duel.outcome.is_none() && game.to_act() == seat).then(|| chip("To move", Tone::Accent));
            let size = if game.pool(seat).len() > 7 { 22.0 } else { 32.0 };
            let dice = game.pool(seat).faces().map(|face| die(face.into(), tone(seat), Ring::None, size, None));
            let out = (!game.stands(seat)).then(|| muted("out").into());
            let name = column![strong(sheet.title(seat)), moving].spacing(2).width(130);
            line(row![name, row(dice.chain(out)).wrap()]).into()
        };
        let seats = SEATING.into_iter().filter(|&seat| duel.setup.of(seat) > 0).map(seat);
        let stakes = (!duel.stakes.is_empty()).then(|| muted(format!("At stake: {}", duel.stakes)));
        let last = sheet.moves.iter().rfind(|played| played.play.is_some()).map(|played| sheet.line(played));
        let news = sheet.ending().or(last).map(strong);
        let details: Vec<_> = sheet.details().collect();
        let latest = serif(details[details.len().saturating_sub(DETAILS)..].join(" "));
        column![column![heading(&sheet.event.title), stakes], column(seats), news, latest].spacing(GAP).into()
    }
}
