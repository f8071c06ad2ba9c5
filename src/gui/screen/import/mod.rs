//! The Import screen: a table from a file or the clipboard, seen and checked before it goes in; and the CSV export.

mod export;
mod grid;
mod mend;
#[cfg(test)]
mod tests;
mod verdict;
mod view;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use iced::Element;

use super::{Action, Screen, Shortcut, Tab};
use crate::campaign::import::{Command, Preview, Tally};
use crate::campaign::{Campaign, Result, Revision};
use crate::gui::drafts::Survey;
use crate::gui::widget::{Browse, select_focused, typed_path};
use crate::import::{
    self, Choices, Direction, Finding, Findings, ImportTable, Kind, Meaning, Place, ReportLine, Source,
};
use crate::world::{Refusal, World};

#[derive(Default)]
pub struct Import {
    path: String,
    /// The path that was last read, which is no longer typing to be kept.
    read_path: String,
    /// Why the last file or paste gave no table.
    refusal: Option<String>,
    draft: Option<Draft>,
    /// Counts the trials begun, so that only the latest is believed.
    trials: u64,
    export: Option<export::Form>,
    mend: Option<mend::Form>,
}

/// A table on its way in.
struct Draft {
    /// The file's name, or "the clipboard".
    origin: String,
    source: Arc<Source>,
    table: ImportTable,
    meanings: Vec<Meaning>,
    page: usize,
    /// The state of the campaign that it has been tried on.
    tried_on: Option<Revision>,
    /// None while the trial runs.
    outcome: Option<Arc<Outcome>>,
}

/// What came of importing the table into a copy of the campaign.
#[derive(Debug)]
pub struct Outcome {
    preview: Preview,
    faults: Vec<ReportLine>,
    warnings: Vec<ReportLine>,
    /// The places to mark in the grid.
    faulty: BTreeSet<Place>,
    doubtful: BTreeSet<Place>,
}

impl From<Preview> for Outcome {
    fn from(preview: Preview) -> Self {
        let Findings { faults, warnings, .. } = &preview.findings;
        Self {
            faults: import::report(faults),
            warnings: import::report(warnings),
            faulty: faults.iter().map(|fault| fault.place).collect(),
            doubtful: warnings.iter().map(|warning| warning.place).collect(),
            preview,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Message {
    Path(String),
    Browse,
    Chosen(PathBuf),
    ReadFile,
    Paste,
    Pasted(Option<String>),
    Read(String, std::result::Result<Arc<Source>, Refusal>),
    Kind(Kind),
    Sheet(usize),
    Direction(Direction),
    Assign(usize, Meaning),
    Page(usize),
    /// Turns to a cell, a heading or an entry, and opens it to be mended.
    Open(Place),
    Typed(String),
    Mend,
    CloseMend,
    LeaveOut(Vec<Place>),
    TakeIn(Place),
    AddSocieties(bool),
    Tried(u64, Arc<Outcome>),
    Import,
    Imported(String),
    OpenNotes,
    OpenExport,
    Export(export::Message),
}

impl Screen for Import {
    type Message = Message;

    fn load(&mut self, campaign: &Campaign) -> Result<()> {
        if let Some(draft) = &mut self.draft {
            let fields = campaign.field_columns(draft.table.kind)?;
            draft.table.find_own_fields(&fields);
            draft.meanings = Meaning::choices(draft.table.kind, &campaign.world()?.rules);
            draft.meanings.extend(fields.into_iter().map(Meaning::Own));
        }
        Ok(())
    }

    fn loaded(&mut self, campaign: &Campaign) -> Action<Message> {
        let Some(draft) = self.draft.as_mut().filter(|draft| draft.tried_on != Some(campaign.revision())) else {
            return Action::none();
        };
        draft.tried_on = Some(campaign.revision());
        draft.outcome = None;
        self.trials += 1;
        let trial = self.trials;
        let table = draft.table.clone();
        let copy = campaign.copy();
        Action::job(move || {
            let preview = copy.and_then(|copy| copy.preview_import(&table)).unwrap_or_else(|error| {
                let faults = vec![Finding::of_table(Refusal::because(error))];
                Preview { findings: Findings { faults, ..Findings::default() }, ..Preview::default() }
            });
            Message::Tried(trial, Arc::new(preview.into()))
        })
    }

    fn update(&mut self, message: Message, campaign: &Campaign) -> Action<Message> {
        match message {
            Message::Path(path) => self.path = path,
            Message::Browse => {
                return Action::browse(
                    Browse::Open("Tables", &["csv", "tsv", "txt", "xlsx", "xlsb", "xls", "ods"]),
                    Message::Chosen,
                );
            }
            Message::Chosen(path) => {
                self.path = path.display().to_string();
                self.read_path.clone_from(&self.path);
                let origin = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
                return Action::job(move || Message::Read(origin, Source::open(&path).map(Arc::new)));
            }
            Message::ReadFile => return self.update(Message::Chosen(typed_path(&self.path)), campaign),
            Message::Paste => return Action::task(iced::clipboard::read().map(Message::Pasted)),
            Message::Pasted(None) => {
                self.refusal = Some("The clipboard holds no text. Copy the cells, headings too.".into())
            }
            Message::Pasted(Some(text)) => {
                return Action::job(move || {
                    Message::Read("the clipboard".into(), Source::read(text.as_bytes()).map(Arc::new))
                });
            }
            Message::Read(_, Err(refusal)) => {
                self.refusal = Some(refusal.to_string());
                self.draft = None;
            }
            Message::Read(origin, Ok(source)) => {
                return with_world(campaign, |world| {
                    let table = ImportTable::find(&source, Choices::default(), world);
                    self.refusal = None;
                    self.draft =
                        Some(Draft { origin, source, table, meanings: vec![], page: 0, tried_on: None, outcome: None });
                })
                .and(Action::unfocus());
            }
            Message::Kind(kind) => {
                return self.arrange(campaign, |_| Choices { kind: Some(kind), ..Choices::default() });
            }
            Message::Sheet(at) => return self.arrange(campaign, |_| Choices { sheet: Some(at), ..Choices::default() }),
            Message::Direction(way) => {
                let choices =
                    |it: &ImportTable| Choices { kind: Some(it.kind), sheet: Some(it.sheet), direction: Some(way) };
                return self.arrange(campaign, choices);
            }
            Message::Assign(at, meaning) => return self.edit(|table| table.assign(at, meaning)),
            Message::Open(place) => {
                let Some(draft) = &mut self.draft else { return Action::none() };
                draft.page = draft.table.positions(place).0.map_or(draft.page, |entry| entry / grid::PER_PAGE);
                self.mend = mend::Form::new(draft, place);
                return Action::focus(mend::FIELD).and(Action::task(select_focused()));
            }
            Message::Typed(typed) => self.mend.iter_mut().for_each(|form| form.typed.clone_from(&typed)),
            Message::Mend => {
                let Some(form) = self.mend.take().filter(mend::Form::is_changed) else { return Action::none() };
                return Action::sent().and(self.edit(|table| table.mend(form.place, &form.typed)));
            }
            Message::CloseMend => self.mend = None,
            Message::LeaveOut(places) => {
                return self.edit(|table| places.into_iter().for_each(|place| table.set_left_out(place, true)));
            }
            Message::TakeIn(place) => return self.edit(|table| table.set_left_out(place, false)),
            Message::AddSocieties(adds) => return self.edit(|table| table.adds_societies = adds),
            Message::Page(page) => self.draft.iter_mut().for_each(|draft| draft.page = page),
            Message::Tried(trial, outcome) => {
                if let Some(draft) = self.draft.as_mut().filter(|_| trial == self.trials) {
                    draft.outcome = Some(outcome);
                }
            }
            Message::Import => {
                let Some((table, tally)) = self.ready() else { return Action::none() };
                let said = format!("Imported: {}. One undo takes it all back.", tally.summary());
                return Action::run_then(Command::Import(table.clone().into()), |_| Message::Imported(said));
            }
            Message::Imported(said) => return Action::notify(said),
            Message::OpenNotes => return Action::go(Tab::Wiki),
            Message::OpenExport => self.export = Some(export::Form::new(campaign)),
            Message::Export(message) => {
                return export::update(&mut self.export, message, campaign).map(Message::Export);
            }
        }
        Action::none()
    }

    fn view(&self) -> Element<'_, Message> {
        view::screen(self)
    }

    fn dialog(&self) -> Option<Element<'_, Message>> {
        let export = self.export.as_ref().map(|form| form.view().map(Message::Export));
        export.or_else(|| self.mend.as_ref().map(mend::Form::view))
    }

    fn survey(&mut self, survey: &mut Survey) {
        survey.fields("import", "Import a table").line_over("File", &mut self.path, &self.read_path);
        if let Some(form) = &mut self.export {
            form.survey(survey);
        }
        if let Some((form, draft)) = self.mend.as_mut().zip(self.draft.as_ref()) {
            form.survey(survey, &draft.origin);
        }
    }

    fn shortcuts(&self) -> Vec<Shortcut<Message>> {
        let mut shortcuts = vec![
            Shortcut::new("Ctrl+V", "Paste a table", Message::Paste),
            Shortcut::new("o", "Choose a table's file", Message::Browse),
            Shortcut::new("e", "Export a table as CSV", Message::OpenExport),
        ];
        shortcuts.extend(self.ready().map(|_| Shortcut::new("Ctrl+Enter", "Import the table", Message::Import)));
        shortcuts
    }
}

impl Import {
    /// The table, if it has no fault and would change something.
    fn ready(&self) -> Option<(&ImportTable, &Tally)> {
        let draft = self.draft.as_ref()?;
        let tally = draft.outcome.as_ref()?.preview.tally.as_ref()?;
        (tally.added.len() + tally.changed.len() > 0).then_some((&draft.table, tally))
    }

    /// Changes the table, and has it tried again.
    fn edit(&mut self, change: impl FnOnce(&mut ImportTable)) -> Action<Message> {
        self.mend = None;
        let Some(draft) = &mut self.draft else { return Action::none() };
        change(&mut draft.table);
        draft.tried_on = None;
        Action::reload()
    }

    /// Finds the table anew, with the GM's choices.
    fn arrange(&mut self, campaign: &Campaign, choices: impl FnOnce(&ImportTable) -> Choices) -> Action<Message> {
        let Some(draft) = &mut self.draft else { return Action::none() };
        with_world(campaign, |world| {
            let mut table = ImportTable::find(&draft.source, choices(&draft.table), world);
            table.keep_edits_of(&draft.table);
            draft.table = table;
            draft.page = 0;
            draft.tried_on = None;
        })
    }
}

fn with_world(campaign: &Campaign, change: impl FnOnce(&World)) -> Action<Message> {
    campaign.world().map(|world| change(&world)).map_or_else(Action::refuse, |()| Action::reload())
}
