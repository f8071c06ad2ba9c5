//! Tables of words to suggest: incidentals and reactions that fit an event, and names for persons and societies.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::text::running;
use super::{Event, EventKind, FaithNames, OrderWords, Pronoun, World};
use crate::chance::{Chance, Seeded, pick, shuffle};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lore {
    /// By the key of a preset or disaster, or "disaster", "juncture" or "general".
    pub incidentals: BTreeMap<String, Fortunes>,
    pub names: Names,
    #[serde(default, skip_serializing_if = "OrderWords::are_ours")]
    pub orders: OrderWords,
    #[serde(default, skip_serializing_if = "FaithNames::are_ours")]
    pub faiths: FaithNames,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Fortunes {
    pub success: Lines,
    pub failure: Lines,
}

/// Whole sentences, in which `{society}` and `{target}` stand for names.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Lines {
    pub incidentals: Vec<String>,
    pub reactions: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Names {
    pub epithets: Vec<String>,
    pub agencies: Vec<Agency>,
    pub styles: Vec<NameStyle>,
}

/// A ruling agency, with the titles of whoever heads it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Agency {
    pub name: String,
    pub man: String,
    pub woman: String,
    /// Another agency with one of these in its name has the same titles.
    #[serde(default)]
    pub words: Vec<String>,
}

/// Names that sound as if they came from one language.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct NameStyle {
    pub name: String,
    pub men: Vec<String>,
    pub women: Vec<String>,
    pub places: Vec<String>,
    pub stems: Vec<String>,
    pub endings: Vec<String>,
}

static OURS: LazyLock<Arc<Lore>> = LazyLock::new(|| {
    let incidentals = toml::from_str(include_str!("../../data/incidentals.toml"));
    let names = toml::from_str(include_str!("../../data/names.toml"));
    Arc::new(Lore {
        incidentals: incidentals.expect("the embedded incidentals are sound"),
        names: names.expect("the embedded names are sound"),
        orders: OrderWords::default(),
        faiths: FaithNames::default(),
    })
});

impl Default for Lore {
    fn default() -> Self {
        Self::clone(&OURS)
    }
}

impl Lore {
    /// The tables in `data/`, read once.
    pub fn ours() -> Arc<Self> {
        Arc::clone(&OURS)
    }

    /// Up to `count` sentences that fit an event and its outcome, an incidental and a reaction by turns.
    /// Those that the event has already, or that `used` says the campaign has seen, are passed over.
    pub fn suggest(
        &self,
        world: &World,
        event: &Event,
        count: usize,
        used: impl Fn(&str) -> bool,
        chance: &mut impl Chance,
    ) -> Vec<String> {
        let went_well = event.kind() != EventKind::Disaster
            && event.verdict.as_ref().is_some_and(|verdict| verdict.outcome.is_success());
        let tables = |keys: &[&str]| -> Vec<&Lines> {
            let found = keys.iter().filter_map(|key| self.incidentals.get(*key));
            found.map(|fortunes| if went_well { &fortunes.success } else { &fortunes.failure }).collect()
        };
        let family = match event.kind() {
            EventKind::Disaster => "disaster",
            EventKind::Juncture => "juncture",
            _ => "",
        };
        let fitting = tables(&[event.topic.key(), family]);
        let general = tables(&["general"]);
        let names = [("{society}", event.society), ("{target}", event.target)];
        let fill = |line: &String| {
            names.iter().try_fold(line.clone(), |line, (slot, id)| match id {
                Some(id) => Some(with_name(&line, slot, world.name(*id))),
                None => (!line.contains(slot)).then_some(line),
            })
        };
        let mut deal = |list: fn(&Lines) -> &Vec<String>| {
            let mut deck: Vec<&String> = Vec::new();
            for tables in [&fitting, &general] {
                let start = deck.len();
                deck.extend(tables.iter().flat_map(|&lines| list(lines)));
                shuffle(chance, &mut deck[start..]);
            }
            let fresh = deck.into_iter().filter_map(fill).filter(|line| !used(line));
            fresh.filter(|line| !event.incidentals.contains(line)).take(count).collect::<Vec<_>>().into_iter()
        };
        let (mut incidentals, mut reactions) = (deal(|lines| &lines.incidentals), deal(|lines| &lines.reactions));
        let by_turns = (0..count).flat_map(|_| [incidentals.next(), reactions.next()]);
        by_turns.flatten().take(count).collect()
    }
}

/// "The Reed Clans" keep their capital only at the head of a sentence.
fn with_name(line: &str, slot: &str, name: &str) -> String {
    let mut pieces = line.split(slot);
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |line, rest| {
        let opens = line.trim_end().chars().next_back().is_none_or(|last| ".?!“".contains(last));
        line + &if opens { name.into() } else { running(name) } + rest
    })
}

impl Names {
    /// The style of a society's people, which follows from its first name.
    pub fn style_of(&self, society: &str) -> Option<&NameStyle> {
        let native = |style: &&NameStyle| style.societies().any(|name| name == society);
        self.styles.iter().find(native).or_else(|| pick(&mut Seeded::of_text(society), &self.styles))
    }

    /// A name that is not `taken`: a bare one if any is left, then one with an epithet, then one with a numeral.
    pub fn person(
        &self,
        society: &str,
        pronoun: Pronoun,
        taken: impl Fn(&str) -> bool,
        chance: &mut impl Chance,
    ) -> String {
        let mut given: Vec<&str> = self.style_of(society).map_or_else(Vec::new, |style| {
            let men = style.men.iter().filter(|_| pronoun != Pronoun::She);
            men.chain(style.women.iter().filter(|_| pronoun != Pronoun::He)).map(String::as_str).collect()
        });
        let mut epithets: Vec<&String> = self.epithets.iter().collect();
        shuffle(chance, &mut given);
        shuffle(chance, &mut epithets);
        let styled = epithets.iter().flat_map(|epithet| given.iter().map(move |name| format!("{name} {epithet}")));
        let names = given.iter().map(|name| name.to_string()).chain(styled);
        first_free(names, given.first().unwrap_or(&"Nameless"), taken)
    }

    /// A name for a new society, in the style of the one that it springs from, if any.
    pub fn society(&self, parent: Option<&str>, taken: impl Fn(&str) -> bool, chance: &mut impl Chance) -> String {
        let style = match parent {
            Some(parent) => self.style_of(parent),
            None => pick(chance, &self.styles),
        };
        let mut kindred: Vec<String> = style.into_iter().flat_map(NameStyle::societies).collect();
        shuffle(chance, &mut kindred);
        let names = kindred.into_iter().chain(self.styles.iter().flat_map(NameStyle::societies));
        first_free(names, parent.unwrap_or("Newland"), taken)
    }

    pub fn epithet(&self, chance: &mut impl Chance) -> Option<&str> {
        pick(chance, &self.epithets).map(String::as_str)
    }

    /// A ruling agency other than the present one.
    pub fn agency(&self, present: &str, chance: &mut impl Chance) -> Option<&str> {
        let others: Vec<&Agency> = self.agencies.iter().filter(|agency| agency.name != present).collect();
        pick(chance, &others).map(|agency| agency.name.as_str())
    }

    /// What the head of a ruling agency is called. One that matches none in the table is taken for the first.
    pub fn title(&self, agency: &str, pronoun: Pronoun) -> &str {
        let agency = agency.to_lowercase();
        let akin = |known: &&Agency| known.words.iter().any(|word| agency.contains(word));
        let same = self.agencies.iter().find(|known| known.name.to_lowercase() == agency);
        let known = same.or_else(|| self.agencies.iter().find(akin));
        match (known.or(self.agencies.first()), pronoun) {
            (Some(agency), Pronoun::She) => &agency.woman,
            (Some(agency), _) => &agency.man,
            (None, _) => "Ruler",
        }
    }
}

impl NameStyle {
    fn societies(&self) -> impl Iterator<Item = String> {
        let joined = self.stems.iter().flat_map(|stem| self.endings.iter().map(move |end| format!("{stem}{end}")));
        self.places.iter().cloned().chain(joined)
    }
}

pub(super) fn first_free(names: impl Iterator<Item = String>, stock: &str, taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{stock} {}", roman(number)));
    names.chain(numbered).find(|name| !taken(name)).unwrap_or_default()
}

pub fn roman(mut number: usize) -> String {
    let signs = ["M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I"];
    let mut numeral = String::new();
    for (sign, worth) in signs.into_iter().zip([1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1]) {
        numeral += &sign.repeat(number / worth);
        number %= worth;
    }
    numeral
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::fudge::Outcome;
    use crate::world::{Id, Phase, Round, Verdict};

    fn action(topic: &str, outcome: Outcome) -> Event {
        let verdict = Some(Verdict { dice: None, outcome, overridden: false, sum: None });
        let draft = Event::new(crate::world::Topic::Action(topic.into()), Round::FIRST, Phase::Internal);
        Event { society: Some(Id::new(1)), verdict, ..draft }
    }

    #[test]
    fn suggestions_fit_the_action_and_its_result() {
        let lore = Lore::ours();
        let world = World::of(&["Ash"]);
        let lines = lore.suggest(&world, &action("taxation", Outcome::Failure), 2, |_| false, &mut Seeded::new(1));
        let table = &lore.incidentals["taxation"].failure;
        let [incidental, reaction] = [0, 1].map(|at| lines[at].replace("Ash", "{society}"));
        assert!(table.incidentals.contains(&incidental) && table.reactions.contains(&reaction), "{lines:?}");
    }

    #[test]
    fn thirty_rounds_of_one_action_need_no_line_twice_and_leave_no_blank() {
        let lore = Lore::ours();
        let world = World::of(&["Ash"]);
        let mut chance = Seeded::new(2);
        for topic in lore.incidentals.keys() {
            let mut seen = BTreeSet::new();
            for _ in 0..30 {
                let event = action(topic, Outcome::Failure);
                let line = lore.suggest(&world, &event, 1, |line| seen.contains(line), &mut chance).remove(0);
                assert!(!line.contains('{') && seen.insert(line));
            }
        }
    }

    #[test]
    fn an_article_has_its_capital_only_at_the_head_of_a_sentence() {
        let line = with_name("{target} wept. {target} paid the fleet of {target}.", "{target}", "The Yews");
        assert_eq!(line, "The Yews wept. The Yews paid the fleet of the Yews.");
    }

    #[test]
    fn names_never_run_out() {
        let style = NameStyle { women: vec!["Ada".into()], men: vec!["Bo".into()], ..NameStyle::default() };
        let names = Names { epithets: vec!["the Red".into()], styles: vec![style], agencies: Vec::new() };
        let mut given: Vec<String> = Vec::new();
        for _ in 0..5 {
            given.push(names.person("Ash", Pronoun::She, |name| given.iter().any(|g| g == name), &mut Seeded::new(3)));
        }
        assert_eq!(given, ["Ada", "Ada the Red", "Ada II", "Ada III", "Ada IV"]);
    }
}
