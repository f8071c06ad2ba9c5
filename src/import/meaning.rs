//! What a column can mean.

use std::fmt;

use super::{FieldColumn, Kind};
use crate::words::{Words, words};
use crate::world::reading::{self, bare};
use crate::world::ruleset::{Attribute, Group};
use crate::world::{AttrKey, Refusal, Ruleset};

words! {
    pub enum Field {
        Name = "name", "Name";
        Surname = "surname", "Surname";
        FullName = "full-name", "Full name";
        Player = "player", "Player";
        Agency = "agency", "Ruling agency";
        Orientation = "orientation", "Orientation";
        Passive = "passive", "Passive";
        Active = "active", "Active";
        Army = "army", "Army";
        Troops = "troops", "Troops";
        Population = "population", "Population";
        Colour = "colour", "Colour";
        Society = "society", "Society";
        Other = "other", "Other";
        Level = "level", "Level";
        Treaty = "treaty", "Treaty";
        Epithet = "epithet", "Epithet";
        Kind = "kind", "Kind";
        Pronoun = "pronoun", "Pronoun";
        Born = "born", "Born";
        Died = "died", "Died";
        Lifespan = "lifespan", "Lifespan";
        Ability = "ability", "Ability";
        Actor = "actor", "Actor";
        Type = "type", "Type";
        Title = "title", "Title";
        Using = "using", "Using";
        Task = "task", "Task";
        Target = "target", "Target";
        Improves = "improves", "Improves";
        Risks = "risks", "Risks";
        Modifier = "modifier", "Modifier";
        Slots = "slots", "Slots";
        Passage = "passage", "Passage";
        Round = "round", "Round";
        Secret = "secret", "Secret";
        Notes = "notes", "Notes";
    }
}

impl Field {
    /// The first is the one without which an entry is about nobody.
    pub fn of(kind: Kind) -> &'static [Self] {
        use Field::*;
        match kind {
            super::Kind::Societies => &[
                Name,
                FullName,
                Player,
                Agency,
                Orientation,
                Passive,
                Active,
                Army,
                Troops,
                Population,
                Colour,
                Secret,
                Notes,
            ],
            super::Kind::Relations => &[Society, Other, Level, Treaty, Secret],
            super::Kind::Persons => {
                &[Name, Surname, Epithet, Society, Player, Kind, Pronoun, Born, Died, Lifespan, Ability, Secret, Notes]
            }
            super::Kind::Orders => &[
                Actor, Player, Type, Title, Using, Task, Target, Improves, Risks, Modifier, Slots, Passage, Round,
                Secret,
            ],
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Meaning {
    Field(Field),
    Attribute {
        key: AttrKey,
        name: String,
    },
    /// A field of the GM's own.
    Own(FieldColumn),
    /// Goes into the notes under its heading.
    Extra,
    /// Only the GM can say this of a column.
    Skipped,
}

impl Meaning {
    /// Everything that a column of this kind of table can be.
    pub fn choices(kind: Kind, rules: &Ruleset) -> Vec<Self> {
        let fields = Field::of(kind).iter().copied().map(Self::Field);
        fields.chain(attributes(kind, rules).map(Self::from)).chain([Self::Extra, Self::Skipped]).collect()
    }

    /// One of the choices by its label, or a field, for the column under `heading`.
    pub fn named(typed: &str, heading: &str, kind: Kind, rules: &Ruleset) -> Result<Self, Refusal> {
        if let Some(field) = FieldColumn::read(typed, heading).filter(|_| kind.has_own_fields()) {
            return Ok(Self::Own(field));
        }
        let choices = Self::choices(kind, rules);
        let labels: Vec<_> = choices.iter().map(Self::to_string).collect();
        let unknown = || reading::unknown("something that a column can mean", typed, labels.iter().map(String::as_str));
        choices.into_iter().find(|choice| bare(&choice.to_string()) == bare(typed)).ok_or_else(unknown)
    }

    pub(super) fn holds_years(&self) -> bool {
        matches!(self, Self::Field(Field::Born | Field::Died | Field::Lifespan))
    }

    /// Whether several columns may have it.
    pub fn repeats(&self) -> bool {
        matches!(self, Self::Extra | Self::Skipped | Self::Field(Field::Notes | Field::Ability | Field::Treaty))
    }
}

impl From<&Attribute> for Meaning {
    fn from(attribute: &Attribute) -> Self {
        Self::Attribute { key: attribute.key.clone(), name: attribute.name.clone() }
    }
}

impl fmt::Display for Meaning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Field(field) => field.label(),
            Self::Attribute { name, .. } => name,
            Self::Own(field) => return field.fmt(f),
            Self::Extra => "Keep in notes",
            Self::Skipped => "Leave out",
        })
    }
}

/// Those that this kind of table rates.
pub fn attributes(kind: Kind, rules: &Ruleset) -> impl Iterator<Item = &Attribute> {
    let rated = move |group| kind == Kind::Societies || kind == Kind::Persons && group == Group::Political;
    rules.sheet().filter(move |attribute| rated(attribute.group))
}
