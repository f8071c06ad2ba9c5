//! The band that leads a new campaign through its first round.

use iced::widget::{column, container, row};
use iced::{Element, Fill, Theme};

use super::{App, Message};
use crate::campaign::{Campaign, Result};
use crate::gui::screen::{Place, Tab};
use crate::gui::theme::{Tone, colours};
use crate::gui::widget::{body, chip_button, line, link, muted, popover, quiet, strong};
use crate::world::{EventKind, Phase, Round, Status};

pub struct Chore {
    name: &'static str,
    how: &'static str,
    place: Place,
    is_done: bool,
}

/// Empty once the first round is closed.
pub fn read(campaign: &Campaign) -> Result<Vec<Chore>> {
    let header = campaign.header()?;
    if header.round > Round::FIRST {
        return Ok(Vec::new());
    }
    let world = campaign.world()?;
    let actions = || world.events.iter().filter(|it| it.kind() == EventKind::Action && it.slots > 0);
    let has_drafts = world.events.iter().any(|it| it.status == Status::Draft);
    // A step that the GM has gone past is not asked for again.
    let (has_begun, is_resolving) = (world.phase > Phase::Events, world.phase == Phase::Resolution);
    let is_drafted = header.drafted.is_some();
    let chore = |name, how, place, is_done| Chore { name, how, place, is_done };
    Ok(vec![
        chore(
            "Add the societies",
            "One for each player, with the player’s name, and a few neighbours.",
            Place::NewSociety,
            world.societies.len() > 1 || !world.societies.is_empty() && (is_drafted || has_begun),
        ),
        chore(
            "Roll the events",
            "Annals proposes what befalls each society. If you want a map, make it first.",
            Tab::Round.into(),
            is_drafted || has_begun,
        ),
        chore(
            "Accept them, and go on",
            "Reroll, edit or veto any draft. Enter takes the next step.",
            Tab::Round.into(),
            has_begun && !has_drafts || is_resolving,
        ),
        chore(
            "Declare the actions",
            "First those at home, then those abroad. Go on when all players have had their turn.",
            Place::Declare(None),
            is_resolving,
        ),
        chore(
            "Roll each action",
            "Enter rolls the dice, and Enter again accepts what comes of it.",
            Tab::Round.into(),
            is_resolving && !actions().any(|it| it.is_pending()),
        ),
        chore("Close the round", "The Chronicle then has its first chapter, ready to print.", Tab::Round.into(), false),
    ])
}

impl App {
    pub(super) fn checklist(&self) -> Option<Element<'_, Message>> {
        let open = self.open.as_ref().filter(|open| open.players_view.is_none())?;
        let (at, next) = open.checklist.iter().enumerate().find(|(_, chore)| !chore.is_done)?;
        let entry = |chore: &Chore| {
            let name = link(chore.name, Message::Go(chore.place.clone()));
            line(row![body(if chore.is_done { "✓" } else { "○" }).width(14), name]).into()
        };
        let place = muted(format!("First round: step {} of {} ▾", at + 1, open.checklist.len()));
        let band = line(row![
            popover(place, column(open.checklist.iter().map(entry)).spacing(6)),
            strong(next.name),
            body(next.how).width(Fill),
            (next.place.tab() != open.tab).then(|| chip_button(
                "Take me there",
                Tone::Accent,
                Message::Go(next.place.clone())
            )),
            quiet("Hide", Message::Checklist(false)),
        ]);
        let style = |theme: &Theme| container::background(colours(theme).selected);
        Some(container(band).padding([4, 20]).style(style).into())
    }

    pub(super) fn show_checklist(&mut self, is_shown: bool) -> iced::Task<Message> {
        let Some(path) = self.open.as_ref().map(|open| open.campaign.path().to_owned()) else {
            return iced::Task::none();
        };
        self.change_settings(|settings| settings.guide(&path, is_shown));
        self.reload()
    }
}

#[cfg(test)]
mod tests {
    use crate::gui::driver::Driver;

    #[test]
    fn a_new_campaign_is_led_through_its_first_round() {
        let mut app = Driver::welcome();
        app.click("New campaign").fill("Title", "The Coast").click("Create").sees("step 1 of 6").click("Take me there");
        app.type_text("Varn\nSele\n").sees("step 2 of 6").click("Take me there").press("Enter").sees("step 3 of 6");
        app.click("Hide").never_sees("First round:").restart().never_sees("First round:");
        app.press("Ctrl+K").type_text("checklist\n").sees("step 3 of 6");
        app.press("Ctrl+2").click("Resolution").click("Close the round");
        if app.shows("Cancel") {
            app.press("Enter");
        }
        app.sees("Round 2").never_sees("First round:");
    }
}
