//! The fields of a calendar, for a new campaign and for one in play.

use iced::Element;
use iced::widget::{column, row};

use crate::gui::drafts::Fields;
use crate::gui::theme::{GAP, Tone};
use crate::gui::widget::{body, checkbox, input, labelled, muted, toned};
use crate::world::{Calendar, Refusal, Round, reading};

#[derive(Clone, Debug)]
pub struct CalendarForm {
    stored: Calendar,
    /// The round from which a new length holds.
    round: Round,
    start: String,
    years: String,
    year_zero: bool,
    before: String,
    after: String,
}

#[derive(Clone, Debug)]
pub enum CalendarEdit {
    Start(String),
    Years(String),
    YearZero(bool),
    Before(String),
    After(String),
}

impl CalendarForm {
    pub fn new(calendar: &Calendar, round: Round) -> Self {
        Self {
            stored: calendar.clone(),
            round,
            start: calendar.start.0.to_string(),
            years: calendar.years_in(round).to_string(),
            year_zero: calendar.year_zero,
            before: calendar.before.clone(),
            after: calendar.after.clone(),
        }
    }

    pub fn update(&mut self, edit: CalendarEdit) {
        match edit {
            CalendarEdit::Start(text) => self.start = text,
            CalendarEdit::Years(text) => self.years = text,
            CalendarEdit::YearZero(on) => self.year_zero = on,
            CalendarEdit::Before(text) => self.before = text,
            CalendarEdit::After(text) => self.after = text,
        }
    }

    pub fn survey(&mut self, fields: &mut Fields) {
        let stored = Self::new(&self.stored, self.round);
        fields
            .line_over("First year", &mut self.start, &stored.start)
            .line_over("Years in a round", &mut self.years, &stored.years)
            .line_over("Era before year 1", &mut self.before, &stored.before)
            .line_over("Era from year 1", &mut self.after, &stored.after)
            .change("Year zero", &mut self.year_zero);
    }

    /// The calendar as typed. Earlier rounds keep their length.
    pub fn read(&self) -> Result<Calendar, Refusal> {
        let (before, after) = (self.before.trim().into(), self.after.trim().into());
        let mut calendar = Calendar { year_zero: self.year_zero, before, after, ..self.stored.clone() };
        calendar.start = reading::year(&self.start, &calendar)?;
        let years = reading::integer("a number of years", &self.years)?;
        let years =
            u32::try_from(years).map_err(|_| Refusal::new("A round cannot run backwards.", "Give 1 or more."))?;
        calendar.set_pace(self.round, years);
        calendar.check().map(|()| calendar)
    }

    pub fn view(&self) -> Element<'_, CalendarEdit> {
        let length = match self.round {
            Round::FIRST => "Years in a round".into(),
            round => format!("Years in a round, from round {round} on"),
        };
        let outcome = match self.read() {
            Ok(calendar) => {
                let [this, next] = [self.round, self.round + 1].map(|round| (round, calendar.years(round)));
                muted(format!("Round {} is {}, and round {} is {}.", this.0, this.1, next.0, next.1))
            }
            Err(refusal) => toned(body(refusal.to_string()), Tone::Bad),
        };
        column![
            row![
                labelled("First year", input("401, or 63 BC", &self.start, CalendarEdit::Start)),
                labelled(length, input("10", &self.years, CalendarEdit::Years)),
            ]
            .spacing(GAP),
            row![
                labelled("Era before year 1", input("none, or BC", &self.before, CalendarEdit::Before)),
                labelled("Era from year 1", input("none, or AD", &self.after, CalendarEdit::After)),
            ]
            .spacing(GAP),
            checkbox("The calendar has a year zero", self.year_zero, CalendarEdit::YearZero),
            outcome,
        ]
        .spacing(10)
        .into()
    }
}
