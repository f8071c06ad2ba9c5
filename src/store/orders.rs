//! The columns and queries of what orders ask for: projects, aid and conditions.

use std::ops::RangeInclusive;

use rusqlite::types::Value;

use super::field::{Cells, Field, json_fields, word_fields};
use super::queries::{HIDDEN, PUBLIC};
use super::{Error, Result, Store};
use crate::world::{Condition, Event, EventId, Id, ProjectId, ProjectPart, ProjectStage, ResultSecrecy, Round};

word_fields!(ProjectStage);
json_fields!(ResultSecrecy);

impl Field for ProjectPart {
    const COLUMNS: &'static [&'static str] = &["{}", "{}_part", "{}_of", "{}_before", "{}_stage"];

    fn write(&self, row: &mut Vec<Value>) -> Result<()> {
        self.id.write(row)?;
        self.part.write(row)?;
        self.of.write(row)?;
        self.before.write(row)?;
        self.stage.write(row)
    }

    fn read(cells: &mut Cells<'_, '_>) -> Result<Self> {
        Ok(Self {
            id: cells.take()?,
            part: cells.take()?,
            of: cells.take()?,
            before: cells.take()?,
            stage: cells.take()?,
        })
    }
}

impl Field for Condition {
    const COLUMNS: &'static [&'static str] = &["{}", "{}_event", "{}_words"];

    fn write(&self, row: &mut Vec<Value>) -> Result<()> {
        let (kind, words) = match self {
            Self::Succeeds(_) => ("succeeds", None),
            Self::Fails(_) => ("fails", None),
            Self::Words(words) => ("words", Some(words.clone())),
        };
        row.push(Value::Text(kind.into()));
        self.event().write(row)?;
        words.write(row)
    }

    fn read(cells: &mut Cells<'_, '_>) -> Result<Self> {
        match (cells.text()?, cells.take()?, cells.take()?) {
            ("succeeds", Some(id), _) => Ok(Self::Succeeds(id)),
            ("fails", Some(id), _) => Ok(Self::Fails(id)),
            ("words", _, Some(words)) => Ok(Self::Words(words)),
            // Removing an event blanks the key, which leaves the matter to the GM.
            (kind @ ("succeeds" | "fails"), None, _) => Ok(Self::Words(format!("an action since removed {kind}"))),
            (kind, ..) => Err(Error::Damaged(format!("“{kind}” is an unknown condition"))),
        }
    }
}

impl Store {
    pub fn next_project(&self) -> Result<ProjectId> {
        let sql = "SELECT coalesce(max(project), 0) + 1 FROM event WHERE project IS NOT NULL";
        Ok(self.rows(sql, [], |cells| cells.take())?.pop().unwrap_or(Id::new(1)))
    }

    /// Earliest first, the void ones too.
    pub fn parts_of(&self, project: ProjectId) -> Result<Vec<Event>> {
        self.select("WHERE project = ? ORDER BY round, position, id", [project.number()])
    }

    /// The projects that are unfinished in a round, and with `hidden` also those that some may take to be.
    pub fn projects_in(&self, round: Round, hidden: bool) -> Result<Vec<ProjectId>> {
        // Beside a lone max(), SQLite takes the bare columns from the row that has it.
        let sql = format!(
            "SELECT project FROM (
                SELECT project, max(round << 32 | position), status, project_part, project_of, project_stage,
                       sum({HIDDEN}) AS hidden
                FROM event INDEXED BY event_project
                WHERE project IS NOT NULL AND round <= ?1 AND status NOT IN ('void', 'lapsed') GROUP BY project
            ) WHERE project_stage <> 'given-up' AND (project_part < project_of OR status <> 'accepted') OR ?2 AND hidden"
        );
        self.rows(&sql, (round.0, hidden), |cells| cells.take())
    }

    pub fn has_public_project(&self) -> Result<bool> {
        self.has_event(&format!("project IS NOT NULL AND status <> 'void' AND {PUBLIC}"), [])
    }

    pub fn has_public_aid(&self) -> Result<bool> {
        self.has_event(&format!("supports IS NOT NULL AND status <> 'void' AND {PUBLIC}"), [])
    }

    /// Whether any action's condition names an event.
    pub fn is_awaited(&self, id: EventId) -> Result<bool> {
        self.has_event("condition_event = ?", [id.number()])
    }

    fn has_event(&self, test: &str, params: impl rusqlite::Params) -> Result<bool> {
        Ok(!self.rows(&format!("SELECT 1 FROM event WHERE {test} LIMIT 1"), params, |_| Ok(()))?.is_empty())
    }

    pub fn waiting_on(&self, id: EventId) -> Result<Vec<Event>> {
        self.select("WHERE condition_event = ? ORDER BY round, position, id", [id.number()])
    }

    /// The events from before these rounds whose secret result comes out in them.
    pub fn results_revealed(&self, rounds: RangeInclusive<Round>) -> Result<Vec<Event>> {
        let clause = "WHERE result_secrecy IS NOT NULL AND round < ?1
                      AND result_secrecy ->> 'revealed' BETWEEN ?1 AND ?2 ORDER BY round, position, id";
        self.select(clause, [rounds.start().0, rounds.end().0])
    }

    /// The events whose result is known to others than know the event.
    pub fn results_apart(&self) -> Result<Vec<Event>> {
        self.select("WHERE result_secrecy IS NOT NULL", [])
    }
}
