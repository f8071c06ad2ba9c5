//! How the Desk looks: what to do, what to keep in mind, and the log beside the forecast.

use iced::widget::{Column, column, container, row, space};
use iced::{Element, Fill, FillPortion, Shrink};

use super::agenda::{Line, Section};
use super::{Desk, Message, sessions};
use crate::campaign::setup::Piece;
use crate::gui::screen::{Place, Tab};
use crate::gui::theme::{GAP, GUTTER, PAD, Tone};
use crate::gui::view;
use crate::gui::widget::{
    body, caps, checkbox, chip, chip_button, empty, explained, flow, header, line, list_row, muted, page, pager, panel,
    primary, quiet, scroll, secondary, serif, small, spread, title,
};
use crate::words::Words;
use crate::world::World;

const FOLDED: usize = 5;
const PAGE: usize = 25;

/// Lines up with the text of the rows.
fn inset<'a>(content: impl Into<Element<'a, Message>>) -> Element<'a, Message> {
    container(content).padding([2, 8]).into()
}

fn line_view(section: Section, entry: &Line) -> Element<'_, Message> {
    let text = if matches!(entry.press, Message::EditThread(_)) { serif(&entry.text) } else { body(&entry.text) };
    let chips = entry.chips.iter().map(|(label, tone)| chip(label, *tone).into());
    let words = column![
        text,
        (!entry.detail.is_empty()).then(|| small(&entry.detail)),
        (!entry.chips.is_empty()).then(|| container(flow(chips)).padding(iced::padding::top(3))),
    ];
    let arms = entry.arms.as_ref().map_or_else(|| muted("›").width(17).center().into(), |arms| view::arms(arms, 20.0));
    let button = entry.button.clone().map(|(label, press)| match section {
        Section::Prepared => chip_button(label, Tone::Warn, press),
        _ => quiet(label, press),
    });
    list_row(row![arms, words.width(Fill), button].spacing(GAP), false, entry.press.clone()).into()
}

impl Desk {
    pub(super) fn page<'a>(&'a self, world: &'a World) -> Element<'a, Message> {
        let name =
            line(row![title("Desk"), muted(format!("Round {} · {} · {}", world.today, world.years(), world.phase))]);
        let buttons = line(row![
            checkbox("Prepare in private", self.preparing, Message::Prepare),
            space().width(2),
            secondary("Start a session", Message::Log(sessions::Message::Start)),
            (!self.is_empty()).then(|| primary("Carry on ↵", Message::Go(self.next_place()))),
        ]);
        let lists = |topics: &[Section]| {
            let lists = topics.iter().filter_map(|&section| self.list(section));
            panel(scroll(column(lists).spacing(PAD))).padding([12, 8])
        };
        let work = if self.is_empty() {
            row![panel(first_steps())]
        } else {
            row![lists(&Section::ALL[..6]), lists(&Section::ALL[6..])].spacing(GUTTER)
        };
        let log = panel(self.log.view().map(Message::Log)).padding([12, 8]);
        let outlook = (!self.is_empty())
            .then(|| panel(self.outlook.view(world).map(Message::Outlook)).padding([12, 8]).height(Shrink));
        let aside = column![log, outlook].spacing(GUTTER);
        page(header(name, buttons), row![work.width(FillPortion(2)), aside.width(FillPortion(1))].spacing(GUTTER))
    }

    fn list(&self, section: Section) -> Option<Element<'_, Message>> {
        let lines = self.agenda.lines(section);
        let nothing = match section {
            Section::Unresolved => "Nothing waits. The round can go on.",
            Section::Prepared if self.preparing => {
                "Whatever you roll or enter now is hidden from the players, and waits here."
            }
            Section::Prepared => "Nothing is hidden. Tick “Prepare in private” to ready the next round unseen.",
            Section::Threads => "No loose ends.",
            Section::Junctures => "None, now or next round.",
            Section::Wars => "The world is at peace, and bound by nothing.",
            Section::Ending => "None.",
            Section::Clashes
            | Section::Orders
            | Section::Prose
            | Section::Projects
            | Section::Ageing
            | Section::Remember
                if lines.is_empty() =>
            {
                return None;
            }
            _ => "",
        };
        let tool = match section {
            Section::Prepared if self.agenda.due.len() > 1 => {
                Some(quiet("Reveal all", Message::Reveal(Piece::Everything)))
            }
            Section::Threads => Some(quiet("Add a thread", Message::NewThread { hook: false })),
            _ => None,
        };
        let mut list: Column<'_, Message> =
            column![inset(spread(explained(caps(section.label()), section.label()), row![space().height(24), tool]))];
        let unfolded = self.unfolded.iter().find(|(other, _)| *other == section);
        let page = unfolded.map(|(_, page)| (*page).min(lines.len().saturating_sub(1) / PAGE));
        let shown = lines.iter().skip(page.unwrap_or(0) * PAGE).take(if page.is_some() { PAGE } else { FOLDED });
        list = list.extend(shown.map(|entry| line_view(section, entry)));
        list = list.push(match page {
            _ if lines.is_empty() => Some(inset(muted(nothing))),
            _ if lines.len() <= FOLDED => None,
            None => Some(inset(quiet(format!("{} more", lines.len() - FOLDED), Message::Unfold(section, Some(0))))),
            Some(page) => {
                let pages = pager(page, PAGE, lines.len(), |page| Message::Unfold(section, Some(page)));
                Some(inset(spread(quiet("Fewer", Message::Unfold(section, None)), pages)))
            }
        });
        Some(list.push((section == Section::Prepared).then(|| inset(self.ways_to_prepare()))).into())
    }

    fn ways_to_prepare(&self) -> Element<'_, Message> {
        let hook = ("Plan a hook", Message::NewThread { hook: true });
        let private = [
            ("Events", Message::Go(Tab::Round.into())),
            ("An action", Message::Go(Place::Declare(None))),
            ("Orders from a table", Message::Go(Tab::Import.into())),
        ];
        let ways = private.into_iter().filter(|_| self.preparing).chain([hook]);
        container(flow(ways.map(|(label, press)| chip_button(label, Tone::Plain, press).into())))
            .padding(iced::padding::top(4))
            .into()
    }
}

fn first_steps<'a>() -> Element<'a, Message> {
    let ways = line(row![
        primary("Add a society ↵", Message::Go(Place::NewSociety)),
        secondary("Import a table", Message::Go(Tab::Import.into())),
    ]);
    let advice = "A name is enough: all else starts Fair. Add one for each player and a few neighbours, or bring them in \
                  from a spreadsheet. Then play the first round.";
    empty("A history needs its peoples", advice, Some(ways.into()))
}
