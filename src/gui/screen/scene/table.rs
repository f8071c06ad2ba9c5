//! A scene in play, as the table window shows it.

use iced::Element;
use iced::widget::column;

use super::cards;
use super::sheet::point_chips;
use crate::campaign::Result;
use crate::chronicle;
use crate::clamp::{Purpose, Seat};
use crate::edition::Edition;
use crate::gui::theme::Tone;
use crate::gui::view::does;
use crate::gui::widget::{caps, heading, italic, serif, spread, strong, toned};
use crate::world::Event;
use crate::world::scene::Scene;

const CARD: f32 = 84.0;

pub struct SceneStage {
    scene: Option<Scene>,
    /// The whole vignette once it has ended, and until then the latest paragraph.
    story: Vec<String>,
}

impl SceneStage {
    /// From the players' Edition alone, which holds `event`.
    pub fn load(edition: &Edition, event: &Event) -> Result<Self> {
        let scene = edition.scene(event.id)?;
        let told = |scene: &Scene| {
            if scene.is_in_play() {
                chronicle::story(scene).pop().into_iter().collect()
            } else {
                chronicle::vignette(scene)
            }
        };
        Ok(Self { story: scene.as_ref().map(told).unwrap_or_default(), scene })
    }

    /// For a panel about 500 wide and 380 high, which the window enlarges and scrolls: no height of `Fill`.
    pub fn view<'a, M: Clone + 'a>(&'a self) -> Element<'a, M> {
        let Some(scene) = &self.scene else { return column![].into() };
        let name = heading(if scene.event.title.is_empty() { "A scene" } else { &scene.event.title });
        let story = column(self.story.iter().map(|paragraph| italic(paragraph).into())).spacing(8);
        if !scene.is_in_play() {
            return column![name, story].spacing(8).into();
        }
        let turn = &scene.turn;
        let means = column![caps(does(&scene.name(turn.seat), "means to", "mean to")), serif(&turn.intent)];
        let account = scene.account().map(|account| {
            let account = cards::account(turn, account);
            cards::spread_of(cards::deciding(&turn.draws, CARD)).push(account)
        });
        let keywords = turn.drawn(Purpose::Change).filter(|_| !turn.keywords.is_empty());
        let keywords = keywords.map(|draw| cards::keywords(draw, &turn.keywords, CARD + 10.0));
        let cast = scene.cast.iter().enumerate().filter(|(_, who)| who.character.present).map(|(at, who)| {
            let name =
                toned(strong(&who.character.name), if Seat(at) == turn.seat { Tone::Accent } else { Tone::Plain });
            spread(name, who.person.map(|_| point_chips(who.character.points))).into()
        });
        let story = account.is_none().then_some(story);
        column![name, story, means, account, keywords, column(cast).spacing(4)].spacing(8).into()
    }
}
