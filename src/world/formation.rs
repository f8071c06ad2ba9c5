//! A society's further armies and fleets. Each is known by its name, and the latest fact of that name holds.

use serde::{Deserialize, Serialize};

use super::{Cause, Id, Refusal, Round, Secrecy, SocietyId, World, reading, text};
use crate::fudge::signed;

/// Like the numbers from the table, these may lie beyond the ladder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Strength {
    pub force: i32,
    pub size: i32,
}

impl std::fmt::Display for Strength {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Force {}, Size {}", signed(self.force), signed(self.size))
    }
}

/// An army or fleet beside the main one, from a round on.
#[derive(Clone, Debug, PartialEq)]
pub struct Formation {
    pub id: Id<Formation>,
    pub society: SocietyId,
    pub name: String,
    /// None once it is disbanded.
    pub strength: Option<Strength>,
    pub first_round: Round,
    pub cause: Cause,
    pub secrecy: Secrecy,
}

impl Formation {
    /// What stands for a society's main army where a name is asked for.
    pub const MAIN: &'static str = "main";

    pub fn is_main(typed: &str) -> bool {
        [Self::MAIN, "main army", "the main army"].iter().any(|name| text::same_name(name, typed))
    }

    pub fn is(&self, society: SocietyId, name: &str) -> bool {
        self.society == society && text::same_name(&self.name, name)
    }
}

impl World {
    /// Those that stand, in the order in which they were first raised. A fall ends them all.
    pub fn formations_of(&self, society: SocietyId) -> Vec<&Formation> {
        self.formations_among(society, |_| true)
    }

    /// The same, from some of the facts alone.
    pub fn formations_among(&self, society: SocietyId, counts: impl Fn(&Formation) -> bool) -> Vec<&Formation> {
        let mut latest: Vec<&Formation> = Vec::new();
        for fact in self.formations.iter().filter(|it| it.society == society && counts(it)) {
            match latest.iter_mut().find(|old| old.is(society, &fact.name)) {
                Some(old) => *old = fact,
                None => latest.push(fact),
            }
        }
        let has_stood = |since| self.society(society).is_some_and(|sheet| sheet.has_stood_since(since));
        latest.retain(|it| it.strength.is_some() && has_stood(it.first_round));
        latest
    }

    pub fn formation(&self, society: SocietyId, name: &str) -> Option<&Formation> {
        self.formations_of(society).into_iter().find(|it| it.is(society, name))
    }

    /// None for the main army.
    pub fn find_formation(&self, society: SocietyId, typed: &str) -> Result<Option<&Formation>, Refusal> {
        match self.formation(society, typed) {
            None if !Formation::is_main(typed) => {
                let what = format!("an army or fleet of {}", text::running(self.name(society)));
                let names = self.formations_of(society).into_iter().map(|it| it.name.as_str());
                Err(reading::unknown(&what, typed, names.chain([Formation::MAIN])))
            }
            found => Ok(found),
        }
    }
}
