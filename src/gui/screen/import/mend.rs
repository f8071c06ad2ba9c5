//! The form in which the GM types over one cell of a table before it is imported.

use iced::Element;
use iced::widget::column;

use super::{Draft, Message, grid};
use crate::gui::drafts::Survey;
use crate::gui::theme::Tone;
use crate::gui::widget::{dialog, input, labelled, muted, note, secondary};
use crate::import::{Finding, Place};
use crate::world::text;

pub const FIELD: &str = "import-mend";

pub struct Form {
    pub place: Place,
    pub typed: String,
    /// The cell on one line, as the field first showed it.
    shown: String,
    heading: String,
    findings: Vec<(String, Tone)>,
    /// The button that leaves the cell's entry out or takes it in. A heading has none.
    toggle: Option<(String, Message)>,
}

impl Form {
    /// None unless the place is a cell, or the heading of a matrix.
    pub fn new(draft: &Draft, place: Place) -> Option<Self> {
        let table = &draft.table;
        let (entry, column) = table.positions(place);
        let shown = table.text_at(place).filter(|_| entry.is_some() || table.matrix)?.replace(['\n', '\t'], " ");
        let mut findings = Vec::new();
        if let Some(outcome) = &draft.outcome {
            let all = &outcome.preview.findings;
            for (found, tone) in [(&all.faults, Tone::Bad), (&all.warnings, Tone::Warn)] {
                let here = found.iter().filter(|finding: &&Finding| finding.place == place);
                findings.extend(here.map(|finding| (finding.message.to_string(), tone)));
            }
        }
        let noun = grid::noun(table.direction);
        let toggle = entry.map(|_| match table.is_left_out(place) {
            true => (format!("Take this {noun} in"), Message::TakeIn(place)),
            false => (format!("Leave out this {noun}"), Message::LeaveOut(vec![place])),
        });
        let heading = text::shortened(&table.columns[column?].heading, 60);
        Some(Self { place, typed: shown.clone(), shown, heading, findings, toggle })
    }

    pub fn is_changed(&self) -> bool {
        self.typed != self.shown
    }

    pub fn survey(&mut self, survey: &mut Survey, origin: &str) {
        let title = format!("{} of {origin}", self.place);
        survey.form(format!("mend {title}"), title).line("Cell", &mut self.typed);
    }

    pub fn view(&self) -> Element<'_, Message> {
        let field = input("Empty", &self.typed, Message::Typed).id(FIELD);
        let body = column(self.findings.iter().map(|(words, tone)| note(words, *tone).into()))
            .push(labelled(&self.heading, field))
            .push(muted("This changes what is imported. Your file stays as it is."));
        let form =
            dialog(self.place.to_string(), body.spacing(12), Message::CloseMend).confirm("Mend", Some(Message::Mend));
        match &self.toggle {
            Some((label, toggle)) => form.aside(secondary(label, toggle.clone())).into(),
            None => form.into(),
        }
    }
}
