//! The Rules screen: the reference, every house rule, and the way into a simulation.

mod control;
mod form;
mod section;
mod simulate;
#[cfg(test)]
mod tests;
mod words;

use std::sync::Arc;

use iced::widget::{column, row};
use iced::{Element, Fill};

use super::{Action, Place, Screen, Shortcut, Survey};
use crate::campaign::{Campaign, Command, Result, house};
use crate::gui::theme::{GUTTER, Tone};
use crate::gui::widget::{
    body, chip, header, line, list_row, muted, page, panel, rule, scroll, secondary, spread, title,
};
use crate::world::Ruleset;
use crate::world::ruleset::{Edit, Origin, Row, Section, Setting, reference};
use form::Form;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    /// By its place in the reference.
    Section(usize),
    Words,
    House,
}

impl Default for Page {
    fn default() -> Self {
        Self::Section(0)
    }
}

impl Page {
    fn all() -> impl Iterator<Item = Self> {
        (0..reference().len()).map(Self::Section).chain([Self::Words, Self::House])
    }

    fn section(self) -> Option<&'static Section> {
        if let Self::Section(at) = self { reference().get(at) } else { None }
    }

    fn title(self) -> &'static str {
        match (self.section(), self) {
            (Some(section), _) => &section.title,
            (None, Self::Words) => "Incidentals and names",
            (None, _) => "Your house rules",
        }
    }
}

#[derive(Default)]
pub struct Rules {
    page: Page,
    rules: Arc<Ruleset>,
    since: String,
    /// The settings of the section shown, and the rows of each of its tables.
    settings: Vec<Setting>,
    tables: Vec<Vec<Row>>,
    /// Those that differ from the standard, in any section.
    house: Vec<Setting>,
    house_rows: Vec<Row>,
    /// The names of standard rows that are gone.
    removed: Vec<String>,
    /// The row of a wide table that is open.
    open: Option<String>,
    words: words::Words,
    form: Option<Form>,
    simulate: Option<simulate::Simulate>,
}

#[derive(Clone, Debug)]
pub enum Message {
    Show(Page),
    Go(Place),
    Open(String),
    Edit(Edit),
    Restore,
    Begin(form::Purpose),
    Form(form::Message),
    Words(words::Message),
    Simulate,
    Simulation(simulate::Message),
}

impl Screen for Rules {
    type Message = Message;

    fn go(&mut self, place: &Place, campaign: &Campaign) -> Action<Message> {
        if *place == Place::Simulate { self.update(Message::Simulate, campaign) } else { Action::none() }
    }

    fn load(&mut self, campaign: &Campaign) -> Result<()> {
        let world = campaign.world()?;
        self.since = format!("Changes apply from round {} on", world.round);
        self.rules = world.rules.clone();
        let settings = self.rules.settings();
        self.house = settings.all();
        self.house.retain(|setting| setting.origin == Origin::House);
        if let Some(section) = self.page.section() {
            self.settings = section.settings.iter().map(|field| settings.get(field)).collect();
            self.tables = section.tables.iter().map(|table| settings.rows(table)).collect();
        } else if self.page == Page::Words {
            self.words.load(&self.rules)?;
        } else {
            let tables = || reference().iter().flat_map(|section| &section.tables);
            let standard = Ruleset::standard().settings();
            self.house_rows = tables().flat_map(|table| settings.rows(table)).collect();
            let gone = |row: &Row| self.house_rows.iter().all(|own| own.key != row.key);
            self.removed = tables().flat_map(|table| standard.rows(table)).filter(gone).map(|row| row.label).collect();
            self.house_rows.retain(section::is_house);
        }
        Ok(())
    }

    fn update(&mut self, message: Message, campaign: &Campaign) -> Action<Message> {
        match message {
            Message::Show(page) => {
                self.page = page;
                let top = iced::widget::operation::snap_to("rules", iced::widget::scrollable::RelativeOffset::START);
                Action::reload().and(Action::task(top))
            }
            Message::Go(place) => Action::go(place),
            Message::Open(key) => {
                self.open = (self.open.as_ref() != Some(&key)).then_some(key);
                Action::none()
            }
            Message::Edit(edit) => Action::run(house::Command::Edit(edit)),
            Message::Restore => {
                let Ruleset { lore, scenes, .. } = Ruleset::clone(&self.rules);
                let rules = Box::new(Ruleset { lore, scenes, ..Ruleset::default() });
                Action::run(house::Command::Replace { rules, name: "go back to the standard rules".into() })
            }
            Message::Begin(purpose) => {
                self.form = Some(Form::new(purpose, campaign));
                Action::focus(form::FIELD).and(Action::task(iced::widget::operation::select_all(form::FIELD)))
            }
            Message::Form(message) => {
                if let (form::Message::Done(Ok(_)), Some(table)) =
                    (&message, self.form.as_ref().and_then(Form::adds_to))
                {
                    let rows = self.tables.iter().filter_map(|rows| rows.last());
                    self.open = rows.map(|row| row.key.clone()).find(|key| key.starts_with(table));
                }
                Form::update(&mut self.form, message, campaign).map(Message::Form)
            }
            Message::Words(message) => self.words.update(message).map(Message::Words),
            Message::Simulate => match campaign.header() {
                Ok(header) => {
                    self.simulate.get_or_insert_with(|| simulate::Simulate::new(header));
                    let field = simulate::FIELD;
                    Action::focus(field).and(Action::task(iced::widget::operation::select_all(field)))
                }
                Err(error) => Action::refuse(error),
            },
            Message::Simulation(message) => {
                simulate::Simulate::update(&mut self.simulate, message, campaign).map(Message::Simulation)
            }
        }
    }

    fn view(&self) -> Element<'_, Message> {
        let entry = |page: Page| -> Element<'_, Message> {
            let count =
                (page == Page::House && !self.house.is_empty()).then(|| chip(self.house.len().to_string(), Tone::Warn));
            list_row(line(row![body(page.title()).width(Fill), count]), page == self.page, Message::Show(page)).into()
        };
        let scenes = list_row(spread(body("Scene tables"), muted("›")), false, Message::Go(Place::SceneTables));
        let list = column(Page::all().map(entry)).push(rule()).push(scenes).spacing(2);
        let content = match self.page.section() {
            Some(section) => self.section(section),
            None if self.page == Page::Words => self.words.view().map(Message::Words),
            None => self.house_rules(),
        };
        let buttons = row![
            secondary("Load…", Message::Begin(form::Purpose::Load)),
            secondary("Save…", Message::Begin(form::Purpose::Save)),
            secondary("Simulate…", Message::Simulate),
        ];
        page(
            header(line(row![title("Rules"), muted(&self.since)]), line(buttons)),
            row![panel(scroll(list)).padding(8).width(196), panel(scroll(content).id("rules"))].spacing(GUTTER),
        )
    }

    fn dialog(&self) -> Option<Element<'_, Message>> {
        let simulate = self.simulate.as_ref().map(|simulate| simulate.view().map(Message::Simulation));
        simulate.or_else(|| Some(self.form.as_ref()?.view().map(Message::Form)))
    }

    fn drafts(&self) -> Vec<Command> {
        self.words.drafts()
    }

    fn survey(&mut self, survey: &mut Survey) {
        self.words.survey(survey);
        self.form.iter_mut().for_each(|form| form.survey(survey));
        self.simulate.iter_mut().for_each(|form| form.survey(survey));
    }

    fn shortcuts(&self) -> Vec<Shortcut<Message>> {
        let before = Page::all().take_while(|page| *page != self.page).last();
        let after = Page::all().skip_while(|page| *page != self.page).nth(1);
        let mut shortcuts = vec![
            Shortcut::new("s", "Simulate rounds", Message::Simulate),
            Shortcut::verb("Save the rules to a file", Message::Begin(form::Purpose::Save)),
            Shortcut::verb("Load rules from a file", Message::Begin(form::Purpose::Load)),
        ];
        shortcuts.extend(before.map(|page| Shortcut::new("Up", "The section before", Message::Show(page))));
        shortcuts.extend(after.map(|page| Shortcut::new("Down", "The next section", Message::Show(page))));
        shortcuts
            .extend(Page::all().map(|page| Shortcut::verb(format!("Rules: {}", page.title()), Message::Show(page))));
        shortcuts
    }
}
