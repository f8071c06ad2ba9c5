//! The Import screen: a table from a file or the clipboard, seen and checked before it goes in; and the CSV export.

mod export;
#[cfg(test)]
mod tests;
mod view;

use std::path::PathBuf;
use std::sync::Arc;

use iced::Element;

use super::{Action, Screen, Shortcut};
use crate::campaign::import::{Command, Tally};
use crate::campaign::{Campaign, Result, Revision};
use crate::gui::widget::{Browse, typed_path};
use crate::import::{Batch, Direction, Fault, Kind, Meaning, Place, Source, Table};
use crate::world::{Refusal, World};

#[derive(Default)]
pub struct Import {
    path: String,
    /// Why the last file or paste gave no table.
    refusal: Option<String>,
    draft: Option<Draft>,
    /// Counts the trials begun, so that only the latest is believed.
    trials: u64,
    export: Option<export::Form>,
}

/// A table on its way in.
struct Draft {
    /// The file's name, or "the clipboard".
    origin: String,
    source: Arc<Source>,
    table: Table,
    meanings: Vec<Meaning>,
    page: usize,
    /// The state of the campaign that it has been tried on.
    tried_on: Option<Revision>,
    /// None while the trial runs.
    outcome: Option<Arc<Outcome>>,
}

/// What came of importing the table into a copy of the campaign.
#[derive(Debug)]
pub enum Outcome {
    Fits { batch: Batch, tally: Tally, warnings: Vec<String> },
    Faulty(Vec<Fault>),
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
    Tried(u64, Arc<Outcome>),
    Import,
    Imported(String),
    OpenExport,
    Export(export::Message),
}

impl Screen for Import {
    type Message = Message;

    fn load(&mut self, campaign: &Campaign) -> Result<()> {
        if let Some(draft) = &mut self.draft {
            draft.meanings = Meaning::choices(draft.table.kind, &campaign.world()?.rules);
        }
        Ok(())
    }

    fn loaded(&mut self, campaign: &Campaign) -> Action<Message> {
        let Some(draft) = self.draft.as_mut().filter(|draft| draft.tried_on != Some(campaign.revision())) else {
            return Action::none();
        };
        (draft.tried_on, draft.outcome) = (Some(campaign.revision()), None);
        self.trials += 1;
        let (trial, table, copy) = (self.trials, draft.table.clone(), campaign.copy());
        Action::job(move || {
            let faulty = |error| Outcome::Faulty(vec![Fault::at(Place::default(), Refusal::because(error))]);
            Message::Tried(trial, copy.and_then(|copy| try_on(copy, &table)).unwrap_or_else(faulty).into())
        })
    }

    fn update(&mut self, message: Message, campaign: &Campaign) -> Action<Message> {
        match message {
            Message::Path(path) => self.path = path,
            Message::Browse => {
                return Action::browse(
                    Browse::Open("Tables", &["csv", "tsv", "txt", "xlsx", "xls", "ods"]),
                    Message::Chosen,
                );
            }
            Message::Chosen(path) => {
                self.path = path.display().to_string();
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
            Message::Read(_, Err(refusal)) => (self.refusal, self.draft) = (Some(refusal.to_string()), None),
            Message::Read(origin, Ok(source)) => {
                return with_world(campaign, |world| {
                    let table = Table::find(&source, None, None, None, world);
                    self.refusal = None;
                    self.draft =
                        Some(Draft { origin, source, table, meanings: vec![], page: 0, tried_on: None, outcome: None });
                })
                .and(Action::unfocus());
            }
            Message::Kind(kind) => return self.arrange(campaign, |_| (Some(kind), None, None)),
            Message::Sheet(sheet) => return self.arrange(campaign, |_| (None, Some(sheet), None)),
            Message::Direction(way) => {
                return self.arrange(campaign, |table| (Some(table.kind), Some(table.sheet), Some(way)));
            }
            Message::Assign(at, meaning) => {
                let Some(draft) = &mut self.draft else { return Action::none() };
                draft.table.assign(at, meaning);
                draft.tried_on = None;
                return Action::reload();
            }
            Message::Page(page) => self.draft.iter_mut().for_each(|draft| draft.page = page),
            Message::Tried(trial, outcome) => {
                if let Some(draft) = self.draft.as_mut().filter(|_| trial == self.trials) {
                    draft.outcome = Some(outcome);
                }
            }
            Message::Import => {
                let Some((batch, tally)) = self.ready() else { return Action::none() };
                let said = format!("Imported: {}. One undo takes it all back.", tally.summary());
                // The GM has read the warnings in the preview.
                let batch = Batch { rows: batch.rows.clone(), warnings: Vec::new() };
                return Action::run_then(Command::Import(batch), |_| Message::Imported(said));
            }
            Message::Imported(said) => return Action::notify(said),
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
        Some(self.export.as_ref()?.view().map(Message::Export))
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
    /// The rows, if they have no fault and would change something.
    fn ready(&self) -> Option<(&Batch, &Tally)> {
        match self.draft.as_ref()?.outcome.as_deref()? {
            Outcome::Fits { batch, tally, .. } if tally.added.len() + tally.changed.len() > 0 => Some((batch, tally)),
            _ => None,
        }
    }

    /// Finds the table anew, with the kind, sheet and direction that `fixed` gives.
    fn arrange(
        &mut self,
        campaign: &Campaign,
        fixed: impl FnOnce(&Table) -> (Option<Kind>, Option<usize>, Option<Direction>),
    ) -> Action<Message> {
        let Some(draft) = &mut self.draft else { return Action::none() };
        let (kind, sheet, direction) = fixed(&draft.table);
        with_world(campaign, |world| {
            (draft.table, draft.page, draft.tried_on) =
                (Table::find(&draft.source, kind, sheet, direction, world), 0, None);
        })
    }
}

fn with_world(campaign: &Campaign, change: impl FnOnce(&World)) -> Action<Message> {
    campaign.world().map(|world| change(&world)).map_or_else(Action::refuse, |()| Action::reload())
}

fn try_on(mut copy: Campaign, table: &Table) -> Result<Outcome> {
    match table.read(&*copy.world()?) {
        Ok(batch) => copy.import(batch.clone()).map(|(receipt, tally)| Outcome::Fits {
            batch,
            tally,
            warnings: receipt.warnings,
        }),
        Err(faults) => Ok(Outcome::Faulty(faults.0)),
    }
}
