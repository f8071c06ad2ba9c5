//! Commands on the GM's own fields. Who knows a value is changed with [`super::society::Command`], as for any fact.

use std::collections::BTreeSet;

use super::facts::Origin;
use super::society::When;
use super::{Result, Tx, refuse};
use crate::world::{Cause, FieldOwner, Id, OwnField, Refusal, reading, text};

#[derive(Clone, Debug)]
pub enum Command {
    /// From a round on. An empty value clears it.
    Set { owner: FieldOwner, name: String, value: String, when: When },
    /// In every round.
    Rename { owner: FieldOwner, old: String, new: String },
    /// With every value that it has had.
    Remove(FieldOwner, String),
}

impl Command {
    pub(super) fn run(self, tx: &mut Tx) -> Result<()> {
        match self {
            Self::Set { owner, name, value, when } => {
                let origin = tx.origin_of_field(owner, &when)?;
                let name = tx.field_name(&name)?;
                let value = text::line(&value)?;
                if value.is_empty() {
                    tx.values_of(owner, &name)?;
                }
                tx.name(format!("{} the field {name}", if value.is_empty() { "clear" } else { "set" }));
                tx.set_field(owner, name, value, &origin)
            }
            Self::Rename { owner, old, new } => {
                let values = tx.values_of(owner, &old)?;
                let typed = text::line(&new)?;
                // A change of letter case is meant as it is typed.
                let name = if text::same_name(&old, &typed) { typed } else { tx.field_name(&typed)? };
                if !text::same_name(&old, &name) && tx.values_of(owner, &name).is_ok() {
                    return refuse(format!("There is a field called {name} here already."), "Remove that one first.");
                }
                tx.name(format!("rename the field {old} to {name}"));
                values.into_iter().try_for_each(|it| tx.update_fact(OwnField { name: name.clone(), ..it }))
            }
            Self::Remove(owner, name) => {
                let values = tx.values_of(owner, &name)?;
                tx.name(format!("remove the field {}", values[0].name));
                Ok(tx.store.purge(values.iter().map(|it| it.id))?)
            }
        }
    }
}

impl Tx<'_> {
    fn origin_of_field(&self, owner: FieldOwner, when: &When) -> Result<Origin> {
        let id = match owner {
            FieldOwner::Subject(subject) => return self.origin_for(subject, when),
            FieldOwner::Article(id) => id,
        };
        let origin = self.decree(Some(self.round_for(when)?), when.secrecy.clone())?;
        let first = self.store.get(id)?.first_round;
        if origin.round < first {
            return refuse(format!("The article begins only in round {first}."), "Choose that round or a later one.");
        }
        Ok(origin)
    }

    /// Never none.
    fn values_of(&self, owner: FieldOwner, name: &str) -> Result<Vec<OwnField>> {
        let (values, others): (Vec<_>, Vec<_>) =
            self.store.fields_of(owner)?.into_iter().partition(|it| it.is_named(name));
        if values.is_empty() {
            let names: BTreeSet<_> = others.iter().map(|it| it.name.as_str()).collect();
            return Err(reading::unknown("one of its fields", name, names).into());
        }
        Ok(values)
    }

    /// Tidied, and within the limits. It keeps its own spelling, since another owner's may be a secret.
    pub(super) fn field_name(&self, typed: &str) -> Result<String> {
        let name = text::name("A field", typed)?;
        if name.chars().count() > OwnField::LONGEST_NAME {
            let cause = format!("The name of a field may have {} characters.", OwnField::LONGEST_NAME);
            return Err(Refusal::new(cause, "Put the rest in its value.").into());
        }
        let names: BTreeSet<_> = self.store.field_names()?.iter().map(|it| text::name_key(it)).collect();
        if names.len() >= OwnField::MOST_NAMES && !names.contains(&text::name_key(&name)) {
            let cause = format!("A campaign may have fields of {} different names.", OwnField::MOST_NAMES);
            return refuse(cause, "Use one that there is, or remove one.");
        }
        Ok(name)
    }

    /// A second value of the same round and audience is a correction of the first.
    pub(super) fn set_field(&mut self, owner: FieldOwner, name: String, value: String, origin: &Origin) -> Result<()> {
        let Origin { round: first_round, secrecy, .. } = origin.clone();
        let earlier = self.store.fields_of(owner)?;
        let latest = earlier.iter().rfind(|it| it.first_round <= first_round && it.is_named(&name));
        let field = OwnField { id: Id::NEW, owner, name, value, first_round, secrecy };
        match latest {
            Some(old) if origin.corrects(old.first_round, Cause::NONE, &old.secrecy) => {
                self.update_fact(OwnField { id: old.id, ..field })
            }
            _ => self.add_fact(field).map(drop),
        }
    }
}
