//! A duel that is over: what came of it, the marks that it leaves, and its legend.

use iced::Element;
use iced::widget::{column, row};

use super::board::tone;
use super::play::{Message, Part, Play, WORDS};
use crate::campaign::{duel, telling};
use crate::clio::{Outcome, Seat};
use crate::fudge::signed;
use crate::gui::screen::Place;
use crate::gui::theme::{GAP, PAD, Tone};
use crate::gui::view::outcome_chip;
use crate::gui::widget::{
    Ring, caps, card, chip, chip_button, die, flow, input, line, link, muted, panel, quiet, scroll, secondary, section,
    serif, small, spread, title, toned,
};
use crate::world::duel::Sketch;
use crate::world::text;

impl Play {
    pub fn ending(&self) -> Element<'_, Message> {
        let rest = column![self.marks(), self.threads(), self.telling()].spacing(PAD);
        let top = column![card(self.verdict(), false), self.editing.map(|_| self.prompt())].spacing(12);
        column![top, panel(scroll(rest))].spacing(12).into()
    }

    fn verdict(&self) -> Element<'_, Message> {
        let (sheet, duel) = (&self.sheet, &self.sheet.duel);
        let winner = duel.outcome.map_or(Seat::Protagonist, Outcome::winner);
        let left = duel.game.pool(winner).faces().map(|face| die(face.into(), tone(winner), Ring::None, 28.0, None));
        let name = toned(title(sheet.ending().unwrap_or_default()), tone(winner));
        let mut effects: Vec<Element<'_, Message>> = Vec::new();
        if let Some(linked) = &sheet.linked {
            effects.push(match duel.modifier().filter(|_| linked.check.is_some()) {
                Some(0) => muted("No change to").into(),
                Some(by) => chip(format!("{} on", signed(by)), Tone::of(by)).into(),
                None => muted("Part of").into(),
            });
            effects.push(link(self.world.headline(linked), Message::Go(Place::Event(linked.id))).into());
            effects.extend(linked.verdict.as_ref().map(|verdict| outcome_chip(verdict.outcome).into()));
        }
        let owed = self.owed();
        if let Some(&first) = owed.first().filter(|_| self.editing.is_none()) {
            let label = format!("{} unwritten", text::count(owed.len(), "detail"));
            effects.push(chip_button(label, Tone::Warn, Message::Edit(Some(Part::Detail(first)))).into());
        }
        column![spread(name, row(left.take(6))), flow(effects)].spacing(4).into()
    }

    fn marks(&self) -> Element<'_, Message> {
        let sheet = &self.sheet;
        let id = self.id();
        let run = |command: duel::Command| Message::Run(command.into());
        let held = sheet.marks.iter().map(|mark| {
            chip_button(format!("{}  ×", mark.name), Tone::Warn, run(duel::Command::Unmark(mark.id))).into()
        });
        let sketch = Sketch::behind(&sheet.duel.stakes, &sheet.duel.antagonist_name);
        let ideas = sketch.into_iter().flat_map(|sketch| match sheet.duel.outcome {
            Some(Outcome::Victory) => vec![&sketch.won],
            Some(Outcome::VictoryAtAPrice) => vec![&sketch.won, &sketch.lost],
            _ => vec![&sketch.lost],
        });
        let ideas = ideas.filter(|idea| sheet.marks.iter().all(|mark| mark.name != **idea));
        let ideas = ideas.map(|idea| quiet(format!("+ {idea}"), run(duel::Command::Mark(id, idea.clone()))).into());
        let typed = input("A scar, a name, a fear…", &self.mark, Message::Mark).on_submit(Message::AddMark);
        // With no detail left to write, the cursor goes here, so that what is typed runs no command.
        let typed = if self.editing.is_none() { typed.id(WORDS) } else { typed };
        let add = line(row![typed, secondary("Add the mark", Message::AddMark)]);
        let label = format!("Marks on {}", sheet.name(Seat::Protagonist));
        section(label, column![add, flow(held.chain(ideas))].spacing(GAP)).into()
    }

    fn threads(&self) -> Option<Element<'_, Message>> {
        let threads = self.sheet.threads.iter().map(|thread| serif(&thread.text).into());
        (!self.sheet.threads.is_empty()).then(|| section("Threads opened", column(threads).spacing(4)).into())
    }

    fn telling(&self) -> Element<'_, Message> {
        let own = !self.sheet.event.prose.trim().is_empty();
        let forget = telling::Command::Write(telling::Text::Prose(self.id()), String::new());
        let aside: Element<'_, Message> = if own {
            quiet("Go back to the details", Message::Run(forget.into())).into()
        } else {
            small("It follows the details until you edit it").into()
        };
        let editor = self.legend.view("Nothing has been written yet", Message::Legend);
        column![spread(caps("The legend, as the chronicle tells it"), aside), editor].spacing(GAP).into()
    }
}
