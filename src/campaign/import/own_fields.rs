//! A table's columns for the GM's own fields.

use std::collections::{BTreeMap, HashSet};

use crate::campaign::facts::Origin;
use crate::campaign::{Campaign, Result, Tx};
use crate::import::{FieldColumn, Kind};
use crate::world::{Audience, HeldField, OwnField, Secrecy, Subject, text};

impl Campaign {
    /// Those of the societies or of the persons, as they stand today. Other tables have none.
    pub(super) fn fields_of_table(&self, kind: Kind) -> Result<Vec<HeldField>> {
        let edition = self.edition(Audience::Gm)?;
        let wanted = |it: &OwnField| {
            matches!(
                (kind, it.owner.subject()),
                (Kind::Societies, Some(Subject::Society(_))) | (Kind::Persons, Some(Subject::Person(_)))
            )
        };
        Ok(edition.fields_of_all(edition.today(), wanted)?)
    }

    /// The fields that a table's columns may be taken for, by name. One is secret if nobody has a public value of it.
    pub fn field_columns(&self, kind: Kind) -> Result<Vec<FieldColumn>> {
        let mut columns = BTreeMap::new();
        let today = self.header()?.round;
        for HeldField { latest, public } in self.fields_of_table(kind)? {
            let is_public = public.is_some() || !latest.secrecy.is_secret(today);
            let column = columns.entry(text::name_key(&latest.name));
            column.or_insert(FieldColumn { name: latest.name, secret: true }).secret &= !is_public;
        }
        Ok(columns.into_values().collect())
    }
}

impl Tx<'_> {
    /// A table never reveals. So a plain column's value is as secret as the one that it replaces, unless the row has
    /// that secret in a column of its own. `vetted` has the names that are known to be within the limits.
    pub(super) fn import_fields(
        &mut self,
        subject: Subject,
        mut cells: Vec<(FieldColumn, String)>,
        vetted: &mut HashSet<String>,
        origin: &Origin,
    ) -> Result<()> {
        cells.sort_by_key(|(column, _)| column.secret);
        for (FieldColumn { name, secret }, value) in &cells {
            let values = self.store.fields_of(subject.into())?.into_iter().filter(|it| it.is_named(name));
            let held = HeldField::all(values, origin.round, origin.round).pop();
            let (latest, public) = held.map_or((None, None), |it| (Some(it.latest), it.public));
            let is_value = |it: &Option<OwnField>| it.as_ref().is_some_and(|it| it.value == *value);
            let hidden = latest.as_ref().map(|it| it.secrecy.clone()).filter(|it| !it.is_public(origin.round));
            let is_parted = cells.iter().any(|(other, _)| other.secret && text::same_name(&other.name, name));
            if is_value(&latest) && (!secret || hidden.is_some()) || !secret && is_value(&public) {
                continue;
            }
            let secrecy = match hidden {
                Some(hidden) if *secret || !is_parted => hidden,
                _ if *secret => Secrecy::GM,
                _ => Secrecy::PUBLIC,
            };
            if vetted.insert(name.clone()) {
                self.field_name(name)?;
            }
            let origin = Origin { secrecy: self.stamp(secrecy, origin.round)?, ..origin.clone() };
            let name = latest.map_or(name.clone(), |it| it.name);
            self.set_field(subject.into(), name, value.clone(), &origin)?;
        }
        Ok(())
    }
}
