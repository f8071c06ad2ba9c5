//! The commands of screens that are not on view, for the palette. Such a screen has read nothing, so it cannot list them itself.

use iced::Task;

use super::{App, Message};
use crate::gui::screen::{Shortcut, Tab};

/// A screen, what must be chosen or made there first, and its commands by their labels.
type Group = (Tab, Option<&'static str>, &'static [&'static str]);

const COMMANDS: &[Group] = &[
    (Tab::Desk, None, &["Add a story thread", "Plan a hook for a later round", "Forecast the next rounds"]),
    (Tab::Desk, Some("Prepare something"), &["Reveal the next prepared piece", "Reveal all that is prepared"]),
    (Tab::Round, None, &["Add a note to the history", "Send a disaster, event or juncture", "Overview of the round"]),
    (Tab::Societies, Some("Go back to all societies"), &["Found a society"]),
    (
        Tab::Societies,
        Some("Choose a society"),
        &[
            "Edit the sheet",
            "Rename",
            "Split",
            "Merge into another",
            "Make it a vassal",
            "Begin a civil war",
            "Flag a scandal, suppression or meddling",
            "Add a field of your own",
            "Add an asset",
            "Raise an army or fleet",
        ],
    ),
    (
        Tab::People,
        Some("Choose a person"),
        &["Edit the sheet", "Rename", "Take an office", "A child is born", "An heir takes over"],
    ),
    (Tab::Relations, None, &["Make a treaty", "Begin a war"]),
    (Tab::History, None, &["Add a passage"]),
    (Tab::History, Some("Go back to the events"), &["The long stories"]),
    (Tab::Chronicle, None, &["Choose a folder of templates"]),
    (Tab::Chronicle, Some("Go back to the telling"), &["List the unwritten passages"]),
    (Tab::Rules, None, &["Save the rules to a file", "Load rules from a file"]),
    (
        Tab::Map,
        Some("Make a map"),
        &["Play the rounds", "Paint, or stop painting", "Replace the map", "Remove the map"],
    ),
    (Tab::Lore, None, &["Search the lore"]),
    (Tab::Faiths, Some("Choose a faith"), &["Edit the faith", "Set a following", "Record a schism"]),
    (Tab::Orders, None, &["Paste a player’s message", "Open a text file", "Copy a player’s blank form"]),
    (Tab::Letters, Some("Add a player"), &["Write every player’s letter"]),
    (Tab::Import, None, &["Paste a table", "Export a table as CSV"]),
    (Tab::Wiki, None, &["Choose a folder of notes"]),
    (Tab::Backups, None, &["Back up now", "Check the campaign file"]),
];

/// One of them.
#[derive(Clone, Copy, Debug)]
pub struct Errand {
    tab: Tab,
    needs: Option<&'static str>,
    label: &'static str,
}

fn errands() -> impl Iterator<Item = Errand> {
    COMMANDS.iter().flat_map(|&(tab, needs, labels)| labels.iter().map(move |&label| Errand { tab, needs, label }))
}

impl App {
    pub(super) fn commands_elsewhere(&self) -> Vec<Shortcut<Message>> {
        let Some(open) = self.open.as_ref().filter(|open| open.players_view.is_none()) else { return Vec::new() };
        let verb =
            |errand: Errand| Shortcut::verb(format!("{} ({})", errand.label, errand.tab), Message::Errand(errand));
        errands().filter(|errand| errand.tab != open.tab).map(verb).collect()
    }

    pub(super) fn run_errand(&mut self, Errand { tab, needs, label }: Errand) -> Task<Message> {
        let arrived = self.go(tab.into());
        let offers = self.open.as_ref().and_then(|open| open.shown()).map(|screen| screen.offers());
        let Some(envelope) = offers.into_iter().flatten().find(|it| it.label == label).and_then(|it| it.message) else {
            let first = needs.unwrap_or("Finish what is open here");
            self.notices.warn(format!("{first} first. The palette then offers “{label}”."));
            return arrived;
        };
        Task::batch([arrived, self.handle(Message::Screen(self.opening, tab, envelope))])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::setup;
    use crate::gui::driver::Driver;
    use crate::gui::screen::Place;

    #[test]
    fn every_command_listed_is_one_that_its_screen_offers() {
        let mut app = Driver::sample();
        let world = app.campaign().world().unwrap();
        app.run(setup::Command::Prepare(true));
        app.run(crate::campaign::play::Command::Declare(crate::campaign::play::Declaration::new(
            world.societies[0].id,
            "taxation",
        )));
        for &(tab, needs, labels) in COMMANDS {
            let offered = app.go(match needs {
                Some("Choose a society") => Place::Society(world.societies[0].id),
                Some("Choose a person") => Place::Person(world.persons[0].id),
                _ => tab.into(),
            });
            let offered = offered.commands();
            assert!(labels.iter().all(|label| offered.iter().any(|it| it == label)), "{labels:?} in {offered:?}");
        }
    }

    #[test]
    fn the_palette_runs_another_screens_command_or_says_what_it_needs() {
        let mut app = Driver::new();
        app.press("Ctrl+6")
            .press("Ctrl+K")
            .type_text("plan a hook\n")
            .sees("Cancel")
            .press("Escape")
            .sees("Game sessions");
        app.press("Ctrl+K").type_text("raise an army\n").sees("Choose a society first.");
    }
}
