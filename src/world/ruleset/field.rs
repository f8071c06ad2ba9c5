//! A setting's value in words, and back from what the GM types.

use serde_json::{Value, json};

use super::reference::{Field, Kind};
use super::{
    Aspect, Conflict, Deed, DisasterCheck, Group, Reach, Refusal, Role, Ruleset, Span, any_humanity, is_military,
    label_of, reading, text,
};
use crate::fudge::{Ladder, signed};
use crate::words::Words;
use crate::world::{AttrKey, Orientation, TreatyKind};

const NONE: &str = "None";

fn words<W: Words>() -> impl Iterator<Item = (String, Value)> {
    W::ALL.iter().map(|word| (word.label().into(), word.key().into()))
}

fn or_none(choices: impl Iterator<Item = (String, Value)>) -> Vec<(String, Value)> {
    [(NONE.into(), Value::Null)].into_iter().chain(choices).collect()
}

impl Field {
    /// The words to choose from, unless the field is typed freely.
    pub fn choices(&self, rules: &Ruleset) -> Option<Vec<String>> {
        Some(self.options(rules)?.into_iter().map(|(word, _)| word).collect())
    }

    /// What a list may hold, if the field is one.
    pub fn entries(&self, rules: &Ruleset) -> Option<Vec<String>> {
        let keys = rules.keys().cloned().chain([AttrKey::FORCE, AttrKey::SIZE]).chain(wildcards());
        match self.kind {
            Kind::Attributes => Some(keys.map(|key| self.show(rules, &json!([key]))).collect()),
            Kind::Orientations => Some(words::<Orientation>().map(|(word, _)| word).collect()),
            _ => None,
        }
    }

    /// The bounds of a number.
    pub fn range(&self) -> std::ops::RangeInclusive<i32> {
        self.min as i32..=self.max as i32
    }

    fn ladder(&self) -> Option<Ladder> {
        match self.kind {
            Kind::Level => Some(Ladder::Level),
            Kind::Task => Some(Ladder::Task),
            Kind::Scope => Some(Ladder::Scope),
            _ => None,
        }
    }

    fn options(&self, rules: &Ruleset) -> Option<Vec<(String, Value)>> {
        Some(match self.kind {
            Kind::Attribute => or_none(rules.sheet().map(|attribute| (attribute.name.clone(), json!(attribute.key)))),
            Kind::Role => or_none(words::<Role>()),
            Kind::Conflict => or_none(words::<Conflict>()),
            Kind::Treaty => or_none(words::<TreatyKind>().filter(|(_, key)| *key != TreatyKind::CivilWar.key())),
            Kind::Group => words::<Group>().collect(),
            Kind::Reach => words::<Reach>().collect(),
            Kind::Deed => words::<Deed>().collect(),
            Kind::Check => words::<DisasterCheck>().collect(),
            _ => self.ladder()?.words().into_iter().zip(-4..).map(|(word, at)| (word.into(), at.into())).collect(),
        })
    }

    /// A value that a ruleset leaves out is the field's default.
    pub(super) fn filled(&self, value: Option<&Value>) -> Value {
        value.cloned().unwrap_or_else(|| match self.kind {
            Kind::Switch => false.into(),
            Kind::Number | Kind::Level | Kind::Task | Kind::Scope => 0.into(),
            Kind::Span => json!(Span::default()),
            Kind::Name | Kind::Text => "".into(),
            Kind::Attributes | Kind::Orientations => json!([]),
            _ => Value::Null,
        })
    }

    /// In words that [`Self::read`] takes back.
    pub(super) fn show(&self, rules: &Ruleset, value: &Value) -> String {
        let item = |key: &str| match self.kind {
            Kind::Orientations => label_of(key),
            _ => Some(rules.name_of(&key.into())).filter(|name| !name.contains(',')).unwrap_or_else(|| key.into()),
        };
        let option = self.options(rules).into_iter().flatten().find(|(_, option)| option == value);
        match (option, value) {
            (Some((word, _)), _) => word,
            (_, Value::Bool(on)) => if *on { "on" } else { "off" }.into(),
            (_, Value::Array(keys)) => keys.iter().filter_map(Value::as_str).map(item).collect::<Vec<_>>().join(", "),
            (_, Value::String(key)) if self.kind == Kind::Attribute => item(key),
            (_, Value::String(span)) if self.kind == Kind::Span => span.replace('-', "–"),
            (_, Value::String(text)) => text.clone(),
            (_, number) if self.min < 0 => signed(number.as_i64().unwrap_or(0) as i32),
            (_, number) => number.to_string(),
        }
    }

    pub(super) fn read(&self, rules: &Ruleset, typed: &str) -> Result<Value, Refusal> {
        let none = typed.trim().is_empty() || text::same_name(typed, NONE);
        let items = || typed.split([',', ';']).filter(|item| !none && !item.trim().is_empty());
        if let Some(ladder) = self.ladder() {
            return Ok(json!(reading::level(typed, ladder)?));
        }
        Ok(match self.kind {
            Kind::Switch => reading::yes_or_no(typed)?.into(),
            Kind::Number => reading::integer("a number", typed)?.into(),
            Kind::Span => json!(Span::try_from(typed.to_owned()).map_err(|cause| Refusal::because(cause + "."))?),
            Kind::Name => text::name("It", typed)?.into(),
            Kind::Text => text::line(typed)?.to_lowercase().into(),
            Kind::Attribute if !none => json!(rules.find_key(typed)?),
            Kind::Attributes => json!(items().map(|item| entry(rules, item)).collect::<Result<Vec<_>, _>>()?),
            Kind::Orientations => {
                let read = |item: &str| reading::word::<Orientation>("an orientation", item);
                json!(items().map(read).collect::<Result<Vec<_>, _>>()?)
            }
            _ => {
                let options = self.options(rules).unwrap_or_default();
                let wanted = reading::bare(if none { NONE } else { typed });
                let is = |word: &str| reading::bare(word) == wanted;
                let found = options.iter().find(|(word, key)| is(word) || key.as_str().is_some_and(is));
                let known = options.iter().map(|(word, key)| key.as_str().unwrap_or(word));
                found.ok_or_else(|| reading::unknown("one of the choices", typed, known))?.1.clone()
            }
        })
    }

    /// What is wrong with a value that has the right type.
    pub(super) fn check(&self, rules: &Ruleset, value: &Value) -> Result<(), Refusal> {
        let known = |key: &Value| {
            let key = AttrKey::from(key.as_str().unwrap_or_default());
            if rules.attribute(&key).is_some() || is_military(&key) || any_humanity(&key).is_some() {
                return Ok(());
            }
            Err(reading::unknown("an attribute’s key", key.as_str(), rules.keys().map(AttrKey::as_str)))
        };
        match (self.kind, value) {
            (Kind::Number, _) if !value.as_i64().is_some_and(|number| (self.min..=self.max).contains(&number)) => {
                Err(Refusal::new(format!("{value} is out of range."), format!("Give {} to {}.", self.min, self.max)))
            }
            (Kind::Name, Value::String(name)) => text::name("It", name).map(drop),
            (Kind::Attribute, Value::String(_)) => known(value),
            (Kind::Attributes, Value::Array(keys)) => keys.iter().try_for_each(known),
            (Kind::Treaty, _) if *value == TreatyKind::CivilWar.key() => {
                Err(Refusal::new("A civil war has no other party.", "Make it the preset’s conflict instead."))
            }
            _ => Ok(()),
        }
    }
}

fn wildcards() -> impl Iterator<Item = AttrKey> {
    Aspect::ALL.iter().map(|aspect| AttrKey::new(format!("*.{}", aspect.key())))
}

/// An entry of a list: an attribute, even a retired one, or "any Tolerance".
fn entry(rules: &Ruleset, typed: &str) -> Result<AttrKey, Refusal> {
    let mut unusual = wildcards().chain(rules.every_attribute().map(|attribute| attribute.key.clone()));
    rules.find_key(typed).or_else(|refusal| {
        let meant = |key: &AttrKey| text::same_name(key.as_str(), typed) || text::same_name(&rules.name_of(key), typed);
        unusual.find(meant).ok_or(refusal)
    })
}
