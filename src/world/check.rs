//! A roll of Interactive History: what is to be rolled, the sum that it makes, and the verdict that is kept.

use serde::{Deserialize, Serialize};

use super::{Asset, AttrKey, EventId, Id, PersonId, SocietyId, Subject};
use crate::fudge::{Dice, Level, Outcome};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Skill {
    /// The actor's. Several give their mean, rounded down.
    Attributes(Vec<AttrKey>),
    Prowess,
    Level(Level),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Task {
    Level(Level),
    /// The target's attribute.
    Theirs(AttrKey),
    /// The target's prowess, or the rebels'.
    Prowess,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    #[default]
    Gm,
    /// Added by a rule, such as extra slots or Consent in a civil war.
    Rule,
    /// Lending it takes the person's action.
    Ability(PersonId),
    Ally(SocietyId),
    Asset(Id<Asset>),
    /// Duels and scenes together count for at most ±2.
    Duel(EventId),
    Scene(EventId),
    /// An action that supports this one.
    Aid(EventId),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Modifier {
    pub name: String,
    pub by: i32,
    pub source: Source,
}

/// What an event is to roll. The numbers are looked up when the dice fall.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Check {
    pub skill: Skill,
    pub task: Task,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub modifiers: Vec<Modifier>,
    /// What a success raises, first choice first. Where it is too short, the preset's list fills in.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub improves: Vec<AttrKey>,
    /// Likewise for a failure.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub risks: Vec<AttrKey>,
    /// Forced on the actor rather than chosen, for the expected-result rule.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub forced: bool,
    /// The name of the army or fleet that attacks. None for the main one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub army: Option<String>,
    /// Likewise for the target's, which meets it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opposing_army: Option<String>,
}

impl Check {
    pub fn new(skill: Skill, task: Task) -> Self {
        Self {
            skill,
            task,
            modifiers: Vec::new(),
            improves: Vec::new(),
            risks: Vec::new(),
            forced: false,
            army: None,
            opposing_army: None,
        }
    }
}

/// A named number in a sum, such as "Power: Great" and 2.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Term {
    pub name: String,
    pub value: i32,
}

/// A value that a roll used, kept so that a retcon can list the rolls that it touches.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    pub subject: Subject,
    pub attribute: AttrKey,
    pub value: i32,
}

/// Everything in a total but the dice.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sum {
    pub skill: Term,
    pub task: Term,
    /// As they count, after any cap.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub modifiers: Vec<Modifier>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub inputs: Vec<Input>,
}

impl Sum {
    /// Skill − task + modifiers.
    pub fn edge(&self) -> i32 {
        self.skill.value - self.task.value + self.modifiers.iter().map(|modifier| modifier.by).sum::<i32>()
    }
}

/// How a roll came out. It is stored, so that no later change of rules or code rewrites it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    /// None when the GM decreed the outcome without a roll.
    pub dice: Option<Dice>,
    pub outcome: Outcome,
    /// The GM chose the outcome. Never set in a player's Edition.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub overridden: bool,
    /// None in a player's Edition, where it would betray a hidden modifier.
    pub sum: Option<Box<Sum>>,
}

impl Verdict {
    /// The raw total, which may lie beyond ±4.
    pub fn total(&self) -> Option<i32> {
        Some(self.sum.as_ref()?.edge() + self.dice?.sum())
    }

    /// The whole sum: "2 − 2 + 1 + dice 1 = +2".
    pub fn working(&self) -> Option<String> {
        let sum = self.sum.as_ref()?;
        let dice = self.dice?;
        let plain = |number: i32| number.to_string().replace('-', "−");
        let term = |number: i32, zero| match number {
            0 => format!(" {zero} 0"),
            1.. => format!(" + {number}"),
            _ => format!(" − {}", -number),
        };
        let modifiers: String = sum.modifiers.iter().map(|modifier| term(modifier.by, '+')).collect();
        let skill = plain(sum.skill.value);
        let task = term(-sum.task.value, '−');
        let total = self.total()?;
        Some(format!("{skill}{task}{modifiers} + dice {} = {}", plain(dice.sum()), crate::fudge::signed(total)))
    }
}
