//! The versions of a campaign's rules, each in force from its first round.

use std::{cell::RefCell, collections::HashMap, sync::Arc};

use super::field::json_fields;
use super::record::table;
use super::{Error, Result, Store};
use crate::world::law::{Lawful, Scrutiny};
use crate::world::{Id, Round, Ruleset};

pub(super) struct Version {
    id: Id<Version>,
    first_round: Round,
    rules: Arc<Ruleset>,
}

json_fields!(Arc<Ruleset>);
table!(Version, "ruleset", [first_round, rules]);

impl Lawful for Version {
    fn submit_to(&self, scrutiny: &mut Scrutiny) {
        scrutiny.round(self.first_round);
        scrutiny.passes(self.rules.check());
    }
}

/// Parsed rulesets, since every world needs one.
#[derive(Default)]
pub struct Cache(RefCell<HashMap<Id<Version>, Arc<Ruleset>>>);

impl Cache {
    pub fn clear(&self) {
        self.0.borrow_mut().clear();
    }
}

impl Store {
    pub fn rules(&self, round: Round) -> Result<Arc<Ruleset>> {
        let (id, _) = self.version(round)?.ok_or_else(|| Error::Damaged("it has no rules".into()))?;
        if let Some(rules) = self.rulesets.0.borrow().get(&id) {
            return Ok(rules.clone());
        }
        let rules = self.get(id)?.rules;
        self.rulesets.0.borrow_mut().insert(id, rules.clone());
        Ok(rules)
    }

    /// Puts rules in force from a round on. Earlier rounds keep theirs.
    pub fn set_rules(&self, first_round: Round, rules: Arc<Ruleset>) -> Result<()> {
        match self.version(first_round)? {
            Some((id, round)) if round == first_round => self.update(&Version { id, first_round, rules }),
            _ => self.insert(&Version { id: Id::NEW, first_round, rules }).map(drop),
        }
    }

    fn version(&self, round: Round) -> Result<Option<(Id<Version>, Round)>> {
        let sql =
            "SELECT id, first_round FROM ruleset WHERE first_round <= max(?, 1) ORDER BY first_round DESC LIMIT 1";
        Ok(self.rows(sql, [round.0], |cells| Ok((cells.take()?, cells.take()?)))?.pop())
    }
}
