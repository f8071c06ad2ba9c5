//! A ruleset as TOML text, to carry from one campaign to another.

use toml::de::{DeTable, DeValue, Deserializer};

use super::{Deserialize, Preset, Refusal, Ruleset, STANDARD_TEXT, text};

const HEADING: &str = "# House rules for Annals. Whatever is left out follows the standard rules.\n\n";

impl Ruleset {
    pub fn to_toml(&self) -> Result<String, Refusal> {
        Ok(format!("{HEADING}{}", toml::to_string(self).map_err(Refusal::because)?))
    }

    /// A refusal names the line and the cause.
    pub fn from_toml(text: &str) -> Result<Self, Refusal> {
        let at = |offset: usize, Refusal { cause, hint }| {
            let line = text.bytes().take(offset).filter(|byte| *byte == b'\n').count() + 1;
            Refusal::new(format!("Line {line}: {cause}"), hint)
        };
        let faulty = |error: toml::de::Error| {
            let cause = error.message().trim().replace('\n', "; ").replace("field", "key").replace("variant", "word");
            let cause = cause.replace("u32", "a whole number of 0 or more").replace("i32", "a whole number");
            at(error.span().map_or(0, |span| span.start), Refusal::because(format!("{cause}.")))
        };
        let own = DeTable::parse(text).map_err(faulty)?;
        if own.get_ref().is_empty() {
            return Err(Refusal::new("There are no rules in it.", "Save a ruleset to see the format."));
        }
        let mut whole = own.clone();
        fill(whole.get_mut(), DeTable::parse(STANDARD_TEXT).map_err(faulty)?.into_inner());
        if let Some(DeValue::Table(scenes)) = whole.get_mut().get_mut("scenes").map(|it| it.get_mut()) {
            fill(scenes, DeTable::parse(crate::clamp::Tables::STANDARD_TEXT).map_err(faulty)?.into_inner());
        }
        let mut rules = Self::deserialize(Deserializer::from(whole)).map_err(faulty)?;
        // A file whose sheet has no Religion is sound without Convert.
        let has_its_skill = |preset: &Preset| preset.skill.iter().all(|key| rules.attribute(key).is_some());
        if !own.get_ref().contains_key("presets") && !rules.presets.iter().filter(|it| it.converts).all(has_its_skill) {
            rules.presets.retain(|preset| !preset.converts);
        }
        let checked = rules.settings().check();
        checked.map(|()| rules).map_err(|fault| match locate(own.into_inner(), &fault.pointer) {
            Some(offset) => at(offset, fault.refusal),
            None => {
                let hint = "That comes from the standard rules, which fill in what the file leaves out. Give it too.";
                Refusal::new(fault.refusal.cause, hint)
            }
        })
    }

    /// Takes in, as retired, what these rules lack and a campaign's past may name. Gives the names of the attributes.
    pub fn inherit(&mut self, old: &Self) -> Vec<String> {
        fn keep<T: Clone>(
            new: &mut Vec<T>,
            old: &[T],
            parts: fn(&mut T) -> (&str, &mut String, &mut bool),
        ) -> Vec<String> {
            let mut kept = Vec::new();
            for mut row in old.iter().cloned() {
                let (key, name, retired) = parts(&mut row);
                if new.iter_mut().any(|other| parts(other).0 == key) {
                    continue;
                }
                kept.extend((!*retired).then(|| name.clone()));
                if new.iter_mut().any(|other| text::same_name(parts(other).1, name)) {
                    *name = format!("{name} ({key})");
                }
                *retired = true;
                new.push(row);
            }
            kept
        }
        keep(&mut self.presets, &old.presets, |it| (&it.key, &mut it.label, &mut it.retired));
        let mut kept =
            keep(&mut self.attributes, &old.attributes, |it| (it.key.as_str(), &mut it.name, &mut it.retired));
        kept.extend(keep(&mut self.humanities, &old.humanities, |it| (&it.key, &mut it.name, &mut it.retired)));
        for humanity in &mut self.humanities {
            *humanity = humanity.clone().derived();
        }
        kept
    }
}

/// Adds the standard's keys that a table lacks. A list that is given stands whole.
fn fill<'a>(own: &mut DeTable<'a>, standard: DeTable<'a>) {
    for (key, value) in standard {
        match (own.get_mut(&key).map(|own| own.get_mut()), value.get_ref()) {
            (Some(DeValue::Table(own)), DeValue::Table(standard)) => fill(own, standard.clone()),
            (Some(_), _) => {}
            (None, _) => drop(own.insert(key, value)),
        }
    }
}

/// Where in the text the value at a JSON pointer starts.
fn locate(table: DeTable, pointer: &str) -> Option<usize> {
    let root = DeValue::Table(table);
    let mut place = &root;
    let mut offset = 0;
    for step in pointer.split('/').skip(1) {
        let next = match place {
            DeValue::Array(rows) => rows.get(step.parse::<usize>().ok()?),
            _ => place.get(step),
        }?;
        place = next.get_ref();
        offset = next.span().start;
    }
    Some(offset)
}
