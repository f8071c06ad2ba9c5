//! The story of a scene: as it grows, and as the vignette that the GM edits afterwards.

use iced::widget::{column, row};
use iced::{Element, Fill};

use super::play::{Message, Play};
use super::{dialogs, ending};
use crate::fudge::signed;
use crate::gui::screen::Place;
use crate::gui::theme::{GAP, PAD, Tone};
use crate::gui::view::{action_name, fact_mark};
use crate::gui::widget::{caps, chip, link, muted, note, quiet, scroll, secondary, section, serif, spread};
use crate::world::Status;

impl Play {
    fn paragraphs(&self) -> Element<'_, Message> {
        if self.story.is_empty() {
            return muted("Each turn is written down here when it ends.").into();
        }
        column(self.story.iter().map(|paragraph| serif(paragraph).into())).spacing(12).into()
    }

    fn reword(&self) -> Element<'_, Message> {
        quiet("reword", Message::Dialog(dialogs::Message::Reword(usize::MAX))).into()
    }

    pub(super) fn story_panel(&self) -> Element<'_, Message> {
        let written = (!self.sitting.scene.event.prose.trim().is_empty())
            .then(|| note("The chronicle prints your own vignette in place of this.", Tone::Warn));
        let story = scroll(self.paragraphs()).anchor_bottom();
        column![caps("The story so far"), written, story, self.reword()].spacing(GAP).into()
    }

    pub(super) fn vignette_panel(&self) -> Element<'_, Message> {
        let title = section("Title", self.title.view("A title for the chronicle", Message::Title).serif());
        let written = self.writing || !self.sitting.scene.event.prose.is_empty();
        let (text, button): (Element<'_, Message>, _) = if written || self.story.is_empty() {
            let editor = self.prose.view("The vignette, in your own words", Message::Prose).height(Fill);
            (editor.into(), written.then(|| secondary("Go back to the record’s telling", Message::OwnProse(false))))
        } else {
            (scroll(self.paragraphs()).into(), Some(secondary("Edit this text", Message::OwnProse(true))))
        };
        let caption = spread(caps("As the chronicle tells it"), self.reword());
        column![title, caption, text, row![button]].spacing(10).into()
    }

    pub(super) fn legacy_panel(&self) -> Element<'_, Message> {
        let scene = &self.sitting.scene;
        let ending = self.sitting.ending();
        let world = &*self.world;
        let marks = scene.marks.iter().map(|(_, mark)| {
            let bearer = link(world.name(mark.person), Message::Go(Place::Person(mark.person)));
            column![bearer, chip(format!("{}: {}", mark.kind, mark.name), Tone::Plain), fact_mark(mark, world)]
                .spacing(3)
                .into()
        });
        let swayed = scene.action.as_ref().filter(|_| ending.modifier != 0).map(|action| {
            let by = chip(format!("{} on the roll", signed(ending.modifier)), Tone::of(ending.modifier));
            column![link(action_name(world, action), Message::Go(Place::Event(action.id))), by].spacing(3)
        });
        let scandal = ending.scandal.map(|society| chip(format!("Scandal in {}", world.name(society)), Tone::Bad));
        let nothing = match scene.event.status {
            Status::Void => Some("The scene was abandoned. It is no part of the history."),
            _ => (ending.marks.is_empty() && swayed.is_none() && scandal.is_none()).then_some("Nothing but the story."),
        };
        let left = column(marks).push(swayed).push(scandal).push(nothing.map(muted)).spacing(12);
        let buttons = column![
            secondary("Change the ending", Message::Ending(ending::Message::Open)),
            secondary("Play on", Message::Resume),
        ];
        column![caps("What it left behind"), scroll(left), buttons.spacing(GAP)].spacing(PAD).into()
    }
}
