//! What a column can mean, and the headings by which each meaning is known.

use std::fmt;

use super::Kind;
use crate::words::{Words, words};
use crate::world::reading::{self, bare};
use crate::world::ruleset::{Attribute, Group};
use crate::world::{AttrKey, Refusal, Ruleset};

words! {
    pub enum Field {
        Name = "name", "Name";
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

const POLITIES: &str = "society societies state realm nation country polity kingdom faction civilisation civilization \
                        culture tribe empire";

impl Field {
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
                &[Name, Epithet, Society, Player, Kind, Pronoun, Born, Died, Ability, Secret, Notes]
            }
            super::Kind::Orders => &[
                Actor, Player, Type, Title, Using, Task, Target, Improves, Risks, Modifier, Slots, Passage, Round,
                Secret,
            ],
        }
    }

    /// Its other headings, bare and with spaces between, the surest first.
    fn synonyms(self, kind: Kind) -> [&'static str; 2] {
        let own = match self {
            Self::Name if kind == Kind::Societies => return ["names societyname statename", POLITIES],
            Self::Name => "names person persons character keyperson fullname charactername who npc",
            Self::Society if kind == Kind::Relations => return ["from societya society1 a first name", POLITIES],
            Self::Society => return ["home homeland allegiance of", POLITIES],
            Self::Actor => return ["who person character name", POLITIES],
            Self::FullName => "officialname longname formalname style",
            Self::Player => "players playedby playername owner",
            Self::Agency => "agency ruledby government rulingbody",
            Self::Orientation => "culturalorientation outlook",
            Self::Army => "armytype armystructure military",
            Self::Troops => "trooptype kindoftroops soldiers",
            Self::Population => "totalpopulation pop inhabitants",
            Self::Colour => "color",
            Self::Other => "to with towards othersociety societyb society2 b second partner target",
            Self::Level => "relation relations relationship attitude standing value status",
            Self::Treaty => "treaties pact agreement",
            Self::Epithet => "byname nickname style",
            Self::Kind => "type",
            Self::Pronoun => "pronouns gender sex",
            Self::Born => "birth birthyear yearofbirth birthdate dateofbirth yearborn dob b",
            Self::Died => "death deathyear yearofdeath deathdate dateofdeath yeardied dod d",
            Self::Ability => "abilities specialability talent",
            Self::Type => "actiontype preset kind typeofaction ordertype category",
            Self::Title => "order action orders actions text what summary",
            Self::Using => "skill attribute uses use",
            Self::Task => "difficulty",
            Self::Target => "against targetsociety opponent",
            Self::Improves => "improve gain gains improvement",
            Self::Risks => "risk stake",
            Self::Modifier => "mod bonus modifiers",
            Self::Slots => "actionsspent cost",
            Self::Passage => "prose narrative story",
            Self::Round => "turn",
            Self::Secret => "hidden private gmonly",
            Self::Notes => "note comment comments remarks description gmnotes",
            Self::Passive | Self::Active => "",
        };
        [own, ""]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Meaning {
    Field(Field),
    Attribute {
        key: AttrKey,
        name: String,
    },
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

    /// One of the choices, by its label.
    pub fn named(typed: &str, kind: Kind, rules: &Ruleset) -> Result<Self, Refusal> {
        let choices = Self::choices(kind, rules);
        let labels: Vec<_> = choices.iter().map(Self::to_string).collect();
        let unknown = || reading::unknown("something that a column can mean", typed, labels.iter().map(String::as_str));
        choices.into_iter().find(|choice| bare(&choice.to_string()) == bare(typed)).ok_or_else(unknown)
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

/// Every heading that one kind of table knows, bare, the surest first.
pub struct Headings(Vec<(String, Meaning)>);

impl Headings {
    pub fn new(kind: Kind, rules: &Ruleset) -> Self {
        let mut known: Vec<_> = attributes(kind, rules).map(|rated| (bare(&rated.name), rated.into())).collect();
        known.extend(Field::of(kind).iter().map(|&field| (bare(field.label()), Meaning::Field(field))));
        for attribute in attributes(kind, rules) {
            let key = attribute.key.as_str();
            let others = match key {
                "technology" => "tech techlevel",
                "wealth" => "economy",
                "craft" => "crafts",
                "resources" => "resource",
                "religion.tolerance" => "religioustolerance",
                _ => "",
            };
            let reversed: String = key.rsplit('.').collect();
            known.extend(
                [key, &reversed]
                    .into_iter()
                    .chain(others.split_whitespace())
                    .map(|word| (bare(word), attribute.into())),
            );
        }
        for &field in Field::of(kind) {
            let words = field.synonyms(kind).into_iter().flat_map(str::split_whitespace);
            known.extend(words.map(|word| (word.into(), Meaning::Field(field))));
        }
        known.retain(|(word, _)| !word.is_empty());
        Self(known)
    }

    /// A heading's meaning, after its rank: of two headings for one thing, the lower rank is the surer.
    pub fn find(&self, heading: &str) -> Option<(usize, &Meaning)> {
        if heading.len() > 200 {
            return None;
        }
        // As in "Power (−4 to +4)".
        let unexplained = heading.split(['(', '[', '（']).next().unwrap_or(heading);
        let rank = |word: String| self.0.iter().position(|(known, _)| *known == word);
        rank(bare(heading)).or_else(|| rank(bare(unexplained))).map(|rank| (rank, &self.0[rank].1))
    }
}
