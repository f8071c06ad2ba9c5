//! Columns that hold a field of the GM's own: “Field: Motto”, or “Secret field: Treasury”.

use std::fmt;

use super::{ImportTable, Kind, Meaning};
use crate::world::reading::bare;
use crate::world::{HeldField, Round, text};

#[derive(Clone, Debug)]
pub struct FieldColumn {
    pub name: String,
    pub secret: bool,
}

impl PartialEq for FieldColumn {
    fn eq(&self, other: &Self) -> bool {
        self.secret == other.secret && text::same_name(&self.name, &other.name)
    }
}

impl fmt::Display for FieldColumn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", if self.secret { "Secret field" } else { "Field" }, self.name)
    }
}

impl FieldColumn {
    /// As it is written. “Field” alone takes its name from `heading`.
    pub fn read(typed: &str, heading: &str) -> Option<Self> {
        let (sort, name) = typed.split_once(':').unwrap_or((typed, heading));
        let secret = ["field", "secretfield"].iter().position(|word| sort.len() < 20 && *word == bare(sort))? == 1;
        Some(Self { name: text::name("A field", name).ok()?, secret })
    }

    /// The two that a column could be under its own heading.
    pub fn headed(heading: &str, kind: Kind) -> impl Iterator<Item = Meaning> {
        let name = Self::read(heading, "").map_or(heading.into(), |it| it.name);
        let both = ["Field", "Secret field"].map(|sort| Self::read(sort, &name));
        both.into_iter().flatten().filter(move |_| kind.has_own_fields()).map(Meaning::Own)
    }

    /// What an export has of a field: its public value and its secret one, each under its column.
    pub(super) fn cells(held: &HeldField, today: Round) -> impl Iterator<Item = (Self, &str)> {
        held.values()
            .map(move |it| (Self { name: it.name.clone(), secret: !it.secrecy.is_public(today) }, it.value.as_str()))
    }
}

impl Kind {
    pub fn has_own_fields(self) -> bool {
        matches!(self, Self::Societies | Self::Persons)
    }
}

impl ImportTable {
    /// Gives a meaning to each column that has none, and is headed as a field or by the name of a `known` one.
    pub fn find_own_fields(&mut self, known: &[FieldColumn]) {
        for at in (0..self.columns.len()).filter(|_| self.kind.has_own_fields()).collect::<Vec<_>>() {
            let column = &self.columns[at];
            let named = || known.iter().find(|it| text::same_name(&it.name, &column.heading)).cloned();
            let field = FieldColumn::read(&column.heading, "").or_else(named).map(Meaning::Own);
            let is_free = |field: &Meaning| self.columns.iter().all(|other| other.meaning != *field);
            if let Some(field) =
                field.filter(|field| column.meaning == Meaning::Extra && !column.sure && is_free(field))
            {
                self.assign(at, field);
            }
        }
    }
}
