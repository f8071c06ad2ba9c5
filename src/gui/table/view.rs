//! The frame of the table window: the years, whose turn it is and the phase, over whatever has the stage.

use std::cmp::Ordering;

use iced::widget::{column, container, row};
use iced::{Center, Color, Fill, FillPortion};

use super::look::{MARGIN, Part, excerpt, large, plate};
use super::map::Cameras;
use super::zoom::{fit, stage};
use super::{Cues, Stage, TableWindow, article, turn};
use crate::gui::theme::{Colours, Tone};
use crate::gui::view;
use crate::gui::widget::{body, strong};
use crate::words::Words;
use crate::world::Phase;
use crate::world::text::possessive;

const BAND: f32 = 56.0;

impl TableWindow {
    /// `text_size` is 1 for the normal size.
    pub fn view(&self, text_size: f32, moves: bool) -> Part<'_> {
        stage(self.frame(if moves { self.cues } else { Cues::default() }, &self.cameras[0]), text_size).into()
    }

    /// The same for the GM's window, where it keeps still.
    pub fn copy(&self, text_size: f32) -> Part<'_> {
        let ground = plate(self.frame(Cues::default(), &self.cameras[1]), 0.0, |c| (c.page, c.ink));
        stage(ground, text_size).mute().into()
    }

    /// What the GM's controls call the thing on the stage.
    pub fn subject(&self) -> &'static str {
        match self.stage {
            Stage::Overview(_) => "the overview",
            Stage::Event(_) => "an event",
            Stage::Duel(_) => "a duel",
            Stage::Scene(_) => "a scene",
            Stage::LastTime(_) => "last time",
            Stage::Changes(_) => "what changed",
            Stage::Map(_) => "the map",
            Stage::Sheet(_) => "a sheet",
            Stage::Article(_) => "an article",
            Stage::Picture(_) => "a picture",
        }
    }

    fn frame<'a>(&'a self, cues: Cues, cameras: &'a Cameras) -> Part<'a> {
        let world = &self.known.world;
        let shown = match &self.stage {
            Stage::Overview(overview) => overview.view(world, self.whose_turn().map(|it| it.id), cameras),
            Stage::Event(event) => event.view(cues, cameras),
            Stage::Duel(duel) => duel.view(cues),
            Stage::Scene(scene) => scene.view(cues),
            Stage::LastTime(recap) => recap.view(cues, cameras),
            Stage::Changes(changes) => changes.view(cues, cameras),
            Stage::Map(map) => map.view(cameras),
            Stage::Sheet(sheet) => sheet.view(world),
            Stage::Article(article) => article.view(self.page, world),
            Stage::Picture(picture) => return container(article::picture(picture)).padding(MARGIN / 2.0).into(),
        };
        column![self.band(), container(shown).padding([12.0, MARGIN]).width(Fill).height(Fill)].into()
    }

    fn band(&self) -> Part<'_> {
        let world = &self.known.world;
        let round = match &self.stage {
            Stage::Map(map) => map.round(),
            _ => world.today,
        };
        let title = excerpt(&world.title, 24);
        let years = world.calendar.years(round);
        let needed = (years.chars().count() * 19 + title.chars().count().max(10) * 8) as f32;
        let which = column![strong(format!("Round {round}")), body(title)];
        let when = row![large(years, 36.0).color(Color::WHITE), which].spacing(12).align_y(Center);
        let phase = |&phase: &Phase| -> Part<'_> {
            match phase.cmp(&world.phase) {
                Ordering::Less => body(format!("✓ {phase}")).into(),
                Ordering::Equal => {
                    let paint = |c: &Colours| (c.fill(Tone::Accent), c.on_fill(Tone::Accent));
                    plate(strong(phase.label()).size(19).line_height(1.3), 6.0, paint).padding([3, 10]).into()
                }
                Ordering::Greater => body(phase.label()).into(),
            }
        };
        let phases = row(Phase::ALL.iter().filter(|_| round == world.today).map(phase)).spacing(10).align_y(Center);
        let parts = row![
            container(fit(when, 1.0).needing(needed).left()).width(FillPortion(10)),
            container(fit(row![self.turn_words()], 1.0)).width(FillPortion(9)),
            container(fit(phases, 1.0).needing(350.0).right()).width(FillPortion(12)),
        ];
        plate(parts.spacing(10), 0.0, |c| (c.sidebar, c.sidebar_ink)).padding([5.0, MARGIN]).height(BAND).into()
    }

    /// An event that is under way says by itself whose it is.
    fn turn_words(&self) -> Option<Part<'_>> {
        let world = &self.known.world;
        let society = self.whose_turn()?;
        let words = match &self.stage {
            Stage::Event(event) if event.is_settled() => format!("Next: {}", society.name),
            Stage::Event(_) | Stage::Duel(_) | Stage::Scene(_) | Stage::LastTime(_) | Stage::Changes(_) => return None,
            _ => {
                let players = Some(turn::players(world, society)).filter(|names| !names.is_empty());
                format!("{} turn", possessive(players.as_ref().unwrap_or(&society.name)))
            }
        };
        let words = large(excerpt(&words, 44), 26.0).color(Color::WHITE);
        Some(row![view::arms(&society.record.arms, 34.0), words].spacing(10).align_y(Center).into())
    }
}
