//! The long stories of the History screen: their list, and one of them from end to end.

use iced::widget::{column, container, row};
use iced::{Element, Fill, FillPortion};

use super::{Message, Own};
use crate::chronicle::{self, Account, Templates, Theme};
use crate::edition::Edition;
use crate::gui::screen::sheet::{Ask, SheetView};
use crate::gui::theme::{GAP, GUTTER, Tone};
use crate::gui::widget::{
    caps, chip, empty, flow, heading, list_row, muted, panel, pick, scroll, serif, small, spread, strong,
};
use crate::words::Words;
use crate::world::{Round, SocietyId, World};

pub const SELECTED: &str = "history story";

#[derive(Default)]
pub struct Stories {
    pub theme: Option<Theme>,
    /// A place in the list.
    pub open: usize,
    accounts: Vec<Account>,
    /// Why there are none.
    fault: Option<String>,
}

impl Stories {
    pub fn load(&mut self, edition: &Edition, society: Option<SocietyId>) {
        let found = chronicle::accounts(edition, &Templates::ours(), society, self.theme);
        self.fault = found.as_ref().err().map(ToString::to_string);
        self.accounts = found.unwrap_or_default();
        self.open = self.open.min(self.accounts.len().saturating_sub(1));
    }

    /// The story some rows up or down from the open one.
    pub fn step(&self, by: isize) -> Option<Own> {
        self.open.checked_add_signed(by).filter(|place| *place < self.accounts.len()).map(Own::Open)
    }

    pub fn view<'a>(&'a self, view: &SheetView, world: &'a World, society: Option<SocietyId>) -> Element<'a, Message> {
        let tone = |set: bool| if set { Tone::Accent } else { Tone::Plain };
        let societies = world.societies.iter().map(|it| (Some(it.id), it.name.as_str()));
        let themes = Theme::ALL.iter().map(|theme| (Some(*theme), theme.label()));
        let filters = flow([
            pick([(None, "Every society")].into_iter().chain(societies), Some(society), |it| {
                Message::Own(Own::Society(it))
            })
            .chip(tone(society.is_some()))
            .into(),
            pick([(None, "Every kind")].into_iter().chain(themes), Some(self.theme), |it| Message::Own(Own::Theme(it)))
                .chip(tone(self.theme.is_some()))
                .into(),
        ]);
        let entry = |(place, account): (usize, &'a Account)| {
            let words = column![strong(account.title.as_str()), small(account.years.as_str())];
            let cells = spread(words, chip(account.theme.label(), Tone::Plain));
            let entry = container(list_row(cells, place == self.open, Message::Own(Own::Open(place))));
            if place == self.open { entry.id(SELECTED) } else { entry }.into()
        };
        let list = column![filters, scroll(column(self.accounts.iter().enumerate().map(entry)).spacing(2))];
        let page: Element<'a, Message> = match (self.accounts.get(self.open), &self.fault) {
            (Some(account), _) => self.page(account, view),
            (None, Some(fault)) => empty("The stories cannot be told", fault.as_str(), None),
            (None, None) => empty(
                "No long story yet",
                "Wars, feuds, dynasties, faiths, projects and the rise of realms gather here, once everybody knows of them.",
                None,
            ),
        };
        let list = panel(list.spacing(10)).padding(8).width(FillPortion(2));
        row![list, panel(page).width(FillPortion(3))].spacing(GUTTER).into()
    }

    fn page<'a>(&'a self, account: &'a Account, view: &SheetView) -> Element<'a, Message> {
        let ages = self.accounts.iter().filter(|it| it.theme == Theme::Age);
        let ages: Vec<(Round, String)> = ages.map(|it| (it.first, it.title.clone())).collect();
        let edit = match &account.war {
            Some(war) => view.offer("Name and cause", Ask::Treaty(war.clone())),
            None if account.theme == Theme::Age => view.offer("Rename or move", Ask::Age(ages, account.first)),
            None => None,
        };
        let head = column![caps(format!("{} · {}", account.theme, account.years)), heading(account.title.as_str())];
        let steps = account.steps.iter().map(|(years, step)| {
            row![container(muted(years.as_str())).width(110), serif(step.as_str()).width(Fill)].spacing(GAP).into()
        });
        let words = column![serif(account.summary.as_str()), column(steps).spacing(GAP)].spacing(GUTTER);
        column![spread(head, row![edit]), scroll(words)].spacing(GUTTER).into()
    }
}
