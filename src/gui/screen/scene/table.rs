//! A scene as the table window shows it: what somebody means to do, the cards that answer, and the cast.

use iced::widget::{column, container, row};
use iced::{Center, Fill, FillPortion};

use super::cards;
use super::sheet::point_chips;
use crate::campaign::Result;
use crate::chronicle;
use crate::clamp::{Purpose, Seat};
use crate::edition::{Edition, Exhibit};
use crate::gui::table::look::{MARGIN, Part, excerpt, grid, label, large, portrait, seat, word_width};
use crate::gui::table::{Cues, fit};
use crate::gui::theme::Tone;
use crate::gui::view::does;
use crate::gui::widget::{chip, serif};
use crate::picture::Rendition;
use crate::world::Event;
use crate::world::scene::Scene;

/// The width of a card before it is enlarged. At this one, a card's word is large in proportion.
const CARD: f32 = 84.0;
/// In letters, of one paragraph and of a whole vignette.
const PARAGRAPH: usize = 360;
const VIGNETTE: usize = 1100;

pub struct SceneStage {
    scene: Scene,
    /// The vignette once it has ended, and until then the latest paragraph.
    story: String,
    /// In the order of the cast.
    portraits: Vec<Option<Exhibit>>,
}

impl SceneStage {
    /// From the players' Edition alone.
    pub fn load(edition: &Edition, event: &Event) -> Result<Option<Self>> {
        let Some(scene) = edition.scene(event.id)? else { return Ok(None) };
        let story = match scene.is_in_play() {
            true => excerpt(&chronicle::story(&scene).pop().unwrap_or_default(), PARAGRAPH),
            false => excerpt(&chronicle::vignette(&scene).join("\n"), VIGNETTE),
        };
        let mut portraits = Vec::new();
        for who in &scene.cast {
            portraits.push(who.person.map_or(Ok(None), |id| edition.exhibit(id, event.round, Rendition::Small))?);
        }
        Ok(Some(Self { scene, story, portraits }))
    }

    pub fn view(&self, cues: Cues) -> Part<'_> {
        let scene = &self.scene;
        let name = excerpt(if scene.event.title.is_empty() { "A scene" } else { &scene.event.title }, 90);
        let played = if scene.is_in_play() { self.turn(name, cues) } else { self.ending(name, cues) };
        let is_on = |at: &usize| scene.cast[*at].character.present || !scene.is_in_play();
        let cast: Vec<_> = (0..scene.cast.len()).filter(is_on).collect();
        let count = cast.len();
        let across = if cast.len() > 5 { cast.len().div_ceil(2) } else { cast.len().max(1) };
        let cast = container(grid(count, across, move |at, _| self.member(cast[at])));
        column![container(played).height(Fill), cast.height(if count > 5 { 110 } else { 72 })].spacing(10).into()
    }

    fn turn(&self, name: String, cues: Cues) -> Part<'_> {
        let (scene, turn) = (&self.scene, &self.scene.turn);
        let actor = scene.name(turn.seat);
        let means = match turn.intent.trim() {
            "" => format!("{} the turn", does(&actor, "has", "have")),
            intent => format!("{} {}", does(&actor, "means to", "mean to"), excerpt(intent, 160)),
        };
        let head = container(fit(column![label(name), large(means, 30.0)], 1.2).left()).height(66);

        let mut drawn: Vec<Part<'_>> = cards::deciding(&turn.draws, CARD);
        let earlier = drawn.len();
        let change =
            turn.drawn(Purpose::Change).into_iter().flat_map(|draw| draw.standing().iter().zip(&turn.keywords));
        drawn.extend(change.map(|(&card, keyword)| cards::face(card, keyword, CARD)));
        // Only the cards of the last draw come on.
        let first_new = if drawn.len() > earlier { earlier } else { earlier.saturating_sub(1) };
        let count = drawn.len();
        let dealt = drawn.into_iter().enumerate().map(|(at, card)| match at.checked_sub(first_new) {
            Some(nth) => cues.rolled.after(nth * 180).rise(card),
            None => card,
        });
        let dealt = row(dealt).push((count == 0).then(|| cards::back(CARD))).spacing(6).align_y(Center);
        let dealt = fit(dealt, 4.0).needing((CARD + 6.0) * count.max(1) as f32);

        let telling = (!turn.telling.trim().is_empty()).then(|| serif(excerpt(&turn.telling, PARAGRAPH)));
        let words: Part<'_> = match scene.account() {
            Some(account) => cues.rolled.after(200).rise(column![cards::account(turn, account), telling].spacing(6)),
            None if self.story.is_empty() => serif("The cards have yet to be drawn.").into(),
            None => column![label("The story so far"), serif(&self.story)].into(),
        };
        let words = container(fit(words, 1.9).needing(170.0).left());
        let table: Part<'_> = match count {
            ..=2 => row![container(dealt).width(FillPortion(1 + count.max(1) as u16)), words.width(FillPortion(3))]
                .spacing(MARGIN)
                .into(),
            _ => column![container(dealt).height(FillPortion(3)), words.height(FillPortion(1))].spacing(6).into(),
        };
        column![head, table].spacing(6).into()
    }

    fn ending(&self, name: String, cues: Cues) -> Part<'_> {
        let marks =
            self.scene.marks.iter().map(|(who, mark)| {
                chip(excerpt(&format!("{who} · {}: {}", mark.kind, mark.name), 80), Tone::Warn).into()
            });
        let told =
            column![large(name, 28.0), serif(&self.story).size(18).line_height(1.25), row(marks).spacing(6).wrap()];
        fit(cues.settled.rise(told.spacing(8)), 1.7).into()
    }

    fn member(&self, at: usize) -> Part<'_> {
        let who = &self.scene.cast[at];
        let has_turn = self.scene.is_in_play() && Seat(at) == self.scene.turn.seat;
        let name = format!("{}{}", if has_turn { "▸ " } else { "" }, excerpt(&who.character.name, 36));
        let needed = word_width(&name, 22.0).max(120.0);
        let words = column![large(name, 22.0), who.person.map(|_| point_chips(who.character.points))].spacing(2);
        let parts = row![portrait(self.portraits[at].as_ref(), 58.0), fit(words, 1.2).needing(needed).left()];
        seat(parts.spacing(8).align_y(Center), has_turn).into()
    }
}
