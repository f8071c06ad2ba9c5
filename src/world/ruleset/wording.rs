//! The lists of incidentals, reactions, names and the words of orders, as texts with an entry to a line.

use super::{Arc, Lore, Refusal, Ruleset, reading, text};
use crate::words::Words;
use crate::world::FaithNames;
use crate::world::lore::{Agency, Fortunes, Lines};
use crate::world::{Label, Phrase};

const AGENCIES: &str = "lore.names.agencies";

/// Lists that belong together, such as those of one preset.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WordGroup {
    pub label: String,
    /// The key and the label of each.
    pub lists: Vec<(String, &'static str)>,
}

impl Ruleset {
    pub fn word_groups(&self) -> Vec<WordGroup> {
        let group = |label: String, stem: String, lists: &[(&str, &'static str)]| WordGroup {
            label,
            lists: lists.iter().map(|(key, label)| (format!("lore.{stem}.{key}"), *label)).collect(),
        };
        let fortunes = [
            ("success.incidentals", "Incidentals of success"),
            ("success.reactions", "Reactions to success"),
            ("failure.incidentals", "Incidentals of failure"),
            ("failure.reactions", "Reactions to failure"),
        ];
        let topic =
            |key: &str, label: &str, from: usize| group(label.into(), format!("incidentals.{key}"), &fortunes[from..]);
        let mut groups = vec![topic("general", "Anything", 0)];
        groups.extend(self.presets_in_use().map(|preset| {
            let mut group = topic(&preset.key, &preset.label, 0);
            group.lists.push((format!("lore.orders.presets.{}", preset.key), "Words that suggest it in an order"));
            group
        }));
        groups.extend([topic("juncture", "Any juncture", 0), topic("disaster", "Any disaster", 2)]);
        groups.extend(self.disasters.kinds.iter().map(|kind| topic(&kind.key, &kind.label, 2)));
        let titles =
            [("epithets", "Epithets"), ("agencies", "Ruling agencies, each as: name, man’s title, woman’s title")];
        groups.push(group("Epithets and rulers".into(), "names".into(), &titles));
        let faiths = [
            ("faiths", "Faiths, with {name} for a founder and {society}"),
            ("movements", "Movements"),
            ("sects", "Sects"),
        ];
        groups.push(group("Names of new faiths".into(), "faiths".into(), &faiths));
        let parts = [
            ("men", "Men"),
            ("women", "Women"),
            ("places", "Societies"),
            ("stems", "Beginnings of societies’ names"),
            ("endings", "Their endings"),
        ];
        let styles = self.lore.names.styles.iter().zip(1..);
        groups.extend(
            styles.map(|(style, at)| group(format!("Names: {}", style.name), format!("names.styles.{at}"), &parts)),
        );
        let labels: Vec<_> = Label::ALL.iter().map(|label| (label.key(), label.label())).collect();
        let phrases: Vec<_> = Phrase::ALL.iter().map(|phrase| (phrase.key(), phrase.label())).collect();
        groups.push(group("Orders: other words for each label".into(), "orders.labels".into(), &labels));
        groups.push(group("Orders: everyday phrases".into(), "orders.phrases".into(), &phrases));
        groups
    }

    pub fn words(&self, key: &str) -> Result<String, Refusal> {
        if key == AGENCIES {
            let line = |Agency { name, man, woman, .. }: &Agency| format!("{name}, {man}, {woman}");
            return Ok(self.lore.names.agencies.iter().map(line).collect::<Vec<_>>().join("\n"));
        }
        Ok(list(&mut Lore::clone(&self.lore), key).ok_or_else(|| self.no_list(key))?.join("\n"))
    }

    pub(super) fn with_words(&self, key: &str, typed: &str) -> Result<Self, Refusal> {
        if !self.word_groups().iter().flat_map(|group| &group.lists).any(|(known, _)| known == key) {
            return Err(self.no_list(key));
        }
        let mut lines = text::prose(typed)?.lines().map(text::line).collect::<Result<Vec<_>, _>>()?;
        lines.retain(|line| !line.is_empty());
        let mut lore = Lore::clone(&self.lore);
        if key == AGENCIES {
            lore.names.agencies = lines.iter().map(|line| agency(line, &self.lore.names.agencies)).collect();
        } else if let Some(list) = list(&mut lore, key).filter(|list| **list != lines) {
            *list = lines;
        } else {
            return Ok(self.clone());
        }
        Ok(Self { lore: Arc::new(lore), ..self.clone() })
    }

    fn no_list(&self, key: &str) -> Refusal {
        let groups = self.word_groups();
        reading::unknown(
            "a list of words",
            key,
            groups.iter().flat_map(|group| &group.lists).map(|(key, _)| key.as_str()),
        )
    }
}

/// A missing title is the one before it, so that a line is sound while it is still being typed.
fn agency(line: &str, known: &[Agency]) -> Agency {
    let mut parts = line.splitn(3, ',').map(str::trim).filter(|part| !part.is_empty());
    let (name, man) = (parts.next().unwrap_or(line), parts.next().unwrap_or("Ruler"));
    let words = known.iter().find(|agency| agency.name == name).map(|agency| agency.words.clone()).unwrap_or_default();
    Agency { name: name.into(), man: man.into(), woman: parts.next().unwrap_or(man).into(), words }
}

fn list<'a>(lore: &'a mut Lore, key: &str) -> Option<&'a mut Vec<String>> {
    let among = |wanted: &str, lists: Vec<(&'static str, &'a mut Vec<String>)>| {
        lists.into_iter().find(|(key, _)| *key == wanted)
    };
    let found = match *key.split('.').collect::<Vec<_>>() {
        ["lore", "incidentals", topic, fortune @ ("success" | "failure"), sort] => {
            let Fortunes { success, failure } = lore.incidentals.entry(topic.into()).or_default();
            let Lines { incidentals, reactions } = if fortune == "success" { success } else { failure };
            among(sort, vec![("incidentals", incidentals), ("reactions", reactions)])
        }
        ["lore", "names", "styles", number, part] => {
            let style = lore.names.styles.get_mut(number.parse::<usize>().ok()?.checked_sub(1)?)?;
            let people = [("men", &mut style.men), ("women", &mut style.women)];
            let lands = [("places", &mut style.places), ("stems", &mut style.stems), ("endings", &mut style.endings)];
            among(part, people.into_iter().chain(lands).collect())
        }
        ["lore", "orders", "labels", label] => {
            return Some(lore.orders.labels.entry(Label::from_word(label)?).or_default());
        }
        ["lore", "orders", "phrases", sort] => {
            return Some(lore.orders.phrases.entry(Phrase::from_word(sort)?).or_default());
        }
        ["lore", "orders", "presets", preset] => return Some(lore.orders.presets.entry(preset.into()).or_default()),
        ["lore", "faiths", part] => {
            let FaithNames { faiths, movements, sects } = &mut lore.faiths;
            among(part, vec![("faiths", faiths), ("movements", movements), ("sects", sects)])
        }
        ["lore", "names", part] => among(part, vec![("epithets", &mut lore.names.epithets)]),
        _ => None,
    };
    found.map(|(_, list)| list)
}
