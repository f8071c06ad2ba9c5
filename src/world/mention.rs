//! Finding the names of societies and persons in prose. Prose is kept as typed, so links are worked out from every
//! name that anybody has borne: that is how they outlast a change of name.

use std::{collections::BTreeMap, ops::Range};

use aho_corasick::AhoCorasick;

use super::{Round, Subject};

/// Before a society's name these make the name of another place: "New Rome" is not Rome.
const QUALIFIERS: [&str; 16] = [
    "New", "Old", "Upper", "Lower", "Greater", "Lesser", "Little", "North", "South", "East", "West", "Inner", "Outer",
    "Second", "Third", "Nova",
];

/// Whatever bears a name that can be looked for.
pub trait Named: Copy + Ord {
    /// "Old Orsa" is Orsa, but "Old Rome" is another place than Rome.
    fn is_person(self) -> bool;
}

impl Named for Subject {
    fn is_person(self) -> bool {
        self.person().is_some()
    }
}

/// A name, and who bore it from which round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bearer<T = Subject> {
    pub subject: T,
    pub name: String,
    pub since: Round,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention<T = Subject> {
    /// In bytes.
    pub range: Range<usize>,
    pub subject: T,
}

#[derive(Clone, Debug)]
pub struct Mentions<T = Subject> {
    finder: Option<AhoCorasick>,
    /// For each of the finder's names, its bearers, earliest first.
    bearers: Vec<Vec<(Round, T)>>,
}

impl Default for Mentions {
    fn default() -> Self {
        Self { finder: None, bearers: Vec::new() }
    }
}

impl<T: Named> Mentions<T> {
    pub fn new(names: impl IntoIterator<Item = Bearer<T>>) -> Self {
        let mut by_name: BTreeMap<String, Vec<(Round, T)>> = BTreeMap::new();
        for Bearer { subject, name, since } in names.into_iter().filter(|bearer| !bearer.name.is_empty()) {
            by_name.entry(name).or_default().push((since, subject));
        }
        by_name.values_mut().for_each(|bearers| bearers.sort());
        Self { finder: AhoCorasick::new(by_name.keys()).ok(), bearers: by_name.into_values().collect() }
    }

    /// The whole names in a text of some round, from left to right. The longest wins, and letter case counts.
    /// Of namesakes, the one meant is the last to have taken the name by then.
    pub fn find(&self, text: &str, round: Round) -> Vec<Mention<T>> {
        let hits = self.finder.iter().flat_map(|finder| finder.find_overlapping_iter(text));
        let mut hits: Vec<_> = hits.filter(|hit| stands_alone(text, hit.range())).collect();
        hits.sort_by_key(|hit| (hit.start(), std::cmp::Reverse(hit.end())));
        let mut found = Vec::new();
        let mut reached = 0;
        for hit in hits {
            let bearers = &self.bearers[hit.pattern().as_usize()];
            let meant = bearers.iter().rfind(|(since, _)| *since <= round).or(bearers.first());
            let Some(&(_, subject)) = meant.filter(|_| hit.start() >= reached) else { continue };
            reached = hit.end();
            if subject.is_person() || !is_qualified(&text[..hit.start()]) {
                found.push(Mention { range: hit.range(), subject });
            }
        }
        found
    }

    /// The text with `new` wherever it calls the subject `old`.
    pub fn respell(&self, text: &str, round: Round, subject: T, [old, new]: [&str; 2]) -> String {
        let mut respelt = text.to_owned();
        for mention in self.find(text, round).into_iter().rev() {
            if mention.subject == subject && text[mention.range.clone()] == *old {
                respelt.replace_range(mention.range, new);
            }
        }
        respelt
    }
}

fn stands_alone(text: &str, range: Range<usize>) -> bool {
    // The scripts of East and South-East Asia put no spaces between words.
    let spaced =
        |letter: char| letter.is_alphanumeric() && !matches!(letter, '\u{e00}'..='\u{eff}' | '\u{2e80}'..='\u{d7af}');
    let joined = |a: Option<char>, b: Option<char>| a.is_some_and(spaced) && b.is_some_and(spaced);
    let before = &text[..range.start];
    let name = &text[range.clone()];
    let after = &text[range.end..];
    !joined(before.chars().next_back(), name.chars().next()) && !joined(name.chars().next_back(), after.chars().next())
}

fn is_qualified(before: &str) -> bool {
    let word = before.strip_suffix(' ').and_then(|rest| rest.rsplit(|c: char| !c.is_alphanumeric()).next());
    word.is_some_and(|word| QUALIFIERS.contains(&word))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::Id;

    const ROME: Subject = Subject::Society(Id::new(1));

    fn bearer(subject: Subject, name: &str, since: i32) -> Bearer {
        Bearer { subject, name: name.into(), since: Round(since) }
    }

    #[test]
    fn only_the_whole_name_is_respelt() {
        let rome = [bearer(ROME, "Rome", 1), bearer(Subject::Society(Id::new(2)), "Rome-on-Sea", 1)];
        let text = "Rome's envoy left New Rome for Rome-on-Sea, with Romeo, and came home to *Rome*.";
        assert_eq!(
            Mentions::new(rome).respell(text, Round(1), ROME, ["Rome", "Roma"]),
            "Roma's envoy left New Rome for Rome-on-Sea, with Romeo, and came home to *Roma*."
        );
    }

    #[test]
    fn a_namesake_is_the_one_of_the_time() {
        let [elder, younger] = [1, 2].map(|id| Subject::Person(Id::new(id)));
        let mentions = Mentions::new([bearer(younger, "Orsa", 9), bearer(elder, "Orsa", 2), bearer(ROME, "大唐", 1)]);
        let meant = |round| mentions.find("Old Orsa", Round(round))[0].subject;
        assert_eq!([1, 8, 9].map(meant), [elder, elder, younger]);
        assert_eq!(mentions.find("在大唐之", Round(1)), [Mention { range: 3..9, subject: ROME }]);
    }
}
