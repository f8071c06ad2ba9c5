//! A duel as the table window shows it: each seat with its dice, beside the story so far.

use iced::widget::{column, container, responsive, row, text};
use iced::{Center, Color, Fill, FillPortion, Size, border};

use super::board::{SEATING, tone};
use crate::campaign::Result;
use crate::clio::{Face, Pool, Seat};
use crate::edition::duel::DuelSheet;
use crate::edition::{Edition, Exhibit};
use crate::gui::table::look::{MARGIN, Part, excerpt, label, large, plate, portrait, seat, word_width};
use crate::gui::table::{Cue, Cues, fit};
use crate::gui::theme::{self, Tone, colours};
use crate::gui::widget::{chip, die_colour, italic, muted, serif, strong, zoomed};
use crate::picture::Rendition;
use crate::world::Event;
use crate::world::duel::Sitter;

/// How many of the latest details are shown, and how much of each.
const DETAILS: usize = 3;
const DETAIL_LETTERS: usize = 200;

pub struct DuelStage {
    sheet: DuelSheet,
    /// By [`Seat`].
    portraits: [Option<Exhibit>; 3],
}

impl DuelStage {
    /// From the players' Edition alone.
    pub fn load(edition: &Edition, event: &Event) -> Result<Option<Self>> {
        let Some(sheet) = edition.duel(event.id)? else { return Ok(None) };
        let [hero, antagonist] = [event.person, sheet.duel.antagonist]
            .map(|person| person.map_or(Ok(None), |id| edition.exhibit(id, event.round, Rendition::Small)));
        Ok(Some(Self { sheet, portraits: [hero?, antagonist?, None] }))
    }

    pub fn view(&self, cues: Cues) -> Part<'_> {
        let sheet = &self.sheet;
        let seats = SEATING.into_iter().filter(|&it| sheet.duel.setup.of(it) > 0).map(|it| self.seat(it, cues.rolled));
        let stakes = (!sheet.duel.stakes.is_empty())
            .then(|| italic(format!("At stake: {}", excerpt(&sheet.duel.stakes, 160))).size(19));
        let title = if sheet.event.title.is_empty() { "A duel" } else { &sheet.event.title };
        let head = column![large(excerpt(title, 90), 34.0), stakes];
        let last = sheet.moves.iter().rfind(|played| played.play.is_some()).map(|played| sheet.line(played));
        let news = match sheet.ending() {
            Some(ending) => {
                let ending = plate(large(ending, 30.0).center(), 8.0, |c| (c.accent, Color::WHITE));
                Some(cues.settled.rise(ending.padding(12).center_x(Fill)))
            }
            None => last.map(|last| cues.rolled.rise(strong(last).size(17).line_height(1.25))),
        };
        let opening = Some(sheet.duel.opening.clone()).filter(|words| !words.is_empty());
        let told: Vec<_> = opening.into_iter().chain(sheet.details()).collect();
        let latest = &told[told.len().saturating_sub(DETAILS)..];
        let story = column(latest.iter().map(|it| serif(excerpt(it, DETAIL_LETTERS)).size(18).line_height(1.2).into()));
        let beside = column![news, (!latest.is_empty()).then(|| label("The story so far")), story.spacing(8)];
        let is_told = !(told.is_empty() && sheet.moves.is_empty() && sheet.duel.outcome.is_none());
        let beside = is_told.then(|| container(fit(beside.spacing(10), 1.4).left().top()).width(FillPortion(3)));
        let board = row![column(seats).spacing(8).width(FillPortion(7)), beside].spacing(MARGIN);
        column![container(fit(head, 1.2).left()).height(62), board].spacing(8).into()
    }

    fn seat(&self, at: Seat, rolled: Cue) -> Part<'_> {
        let (duel, game) = (&self.sheet.duel, self.sheet.duel.game);
        let has_turn = duel.outcome.is_none() && game.to_act() == at;
        let name = excerpt(&self.sheet.title(at), 48);
        let face = portrait(self.portraits[at as usize].as_ref(), 96.0);
        let needed = word_width(&name, 24.0).max(95.0);
        let sitter = match duel.sitter(at) {
            Sitter::Player(name) => Some(muted(excerpt(name, 24))),
            _ => None,
        };
        let offer =
            game.offer.filter(|_| at == Seat::Nemesis).map(|face| chip(format!("Offers a {face}"), Tone::Secret));
        let who = column![large(name, 24.0), sitter, has_turn.then(|| chip("▸ To move", Tone::Accent)), offer];
        let who = row![face, fit(who.spacing(3), 1.5).needing(needed).left()].spacing(8).align_y(Center).height(Fill);
        let last = self.sheet.moves.last().filter(|played| played.seat == at);
        let fresh = last.map_or(Pool::EMPTY, |played| played.rolled);
        let most = game.pools.iter().map(|pool| usize::from(pool.len())).max().unwrap_or(1);
        let dice: Part<'_> = match game.stands(at) {
            true => responsive(move |room| pool(game.pool(at), fresh, tone(at), die_size(most, room), rolled)).into(),
            false => fit(italic("Out of the duel"), 1.6).left().into(),
        };
        let parts = row![container(who).width(FillPortion(3)), container(dice).width(FillPortion(5))];
        seat(parts.spacing(10), has_turn).into()
    }
}

/// The side of the largest squares of which so many fit in a room.
fn die_size(dice: usize, room: Size) -> f32 {
    let in_rows = |rows: usize| (room.width / dice.div_ceil(rows).max(1) as f32).min(room.height / rows as f32);
    (1..=4).map(in_rows).fold(1.0, f32::max).floor()
}

/// The `fresh` dice, which the last move rolled, come on one by one.
fn pool<'a>(dice: Pool, mut fresh: Pool, tone: Tone, size: f32, rolled: Cue) -> Part<'a> {
    let one = |face: Face| {
        let number = text(face).font(theme::SANS_BOLD).size(size * 0.5).line_height(1.0);
        let die = container(number).center(size * 0.88).style(move |theme| {
            let corner = border::rounded(zoomed(size * 0.13));
            container::background(die_colour(colours(theme), tone)).color(Color::WHITE).border(corner)
        });
        let die = container(die).center(size);
        if fresh.count(face) == 0 {
            return die.into();
        }
        fresh = fresh.without(face);
        rolled.after(150 + 120 * usize::from(fresh.len())).rise(die)
    };
    container(row(dice.faces().map(one)).wrap()).center_y(Fill).into()
}
