//! Fitting what players typed, in whatever form, into a sentence.

use super::prose::sentence;
use crate::world::{scene::Scene, text};

/// A declaration or an aim.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Deed {
    /// Follows "meant to".
    Verb(String),
    /// Cannot be bent to that form, and is told as it stands. May be empty.
    Sentence(String),
}

impl Deed {
    pub(super) fn read(typed: &str, name: &str) -> Self {
        let typed = typed.trim();
        let words: Vec<_> = text::words(typed).collect();
        let Some(&first) = words.first() else { return Self::Sentence(String::new()) };
        let is_one_of = |word: &str, list: &[&str]| list.iter().any(|known| word.eq_ignore_ascii_case(known));
        if is_one_of(first, &["I", "we"]) || words.iter().any(|word| is_one_of(word, &["my", "me", "myself"])) {
            let speech = sentence(typed.trim_matches(['"', '“', '”']));
            let speech = speech.strip_suffix('.').map_or(speech.clone(), |speech| format!("{speech},"));
            return Self::Sentence(format!("“{speech}” said {name}"));
        }
        let has_subject = is_one_of(first, &["he", "she", "they", "it", "the", "a", "an", "his", "her", "their"]);
        if has_subject || name.split_whitespace().any(|word| word == first) {
            return Self::Sentence(typed.into());
        }
        let bare = typed.trim_end_matches(['.', '!', ' ']);
        let verb = ["to ", "To "].iter().find_map(|to| bare.strip_prefix(to)).unwrap_or(bare);
        // "Slips out" has its ending already, unlike "pass" or "focus".
        let inflected = first.ends_with('s') && !first.ends_with("ss") && !first.ends_with("us");
        if inflected { Self::Sentence(format!("{name} {}", lowered(verb))) } else { Self::Verb(lowered(verb)) }
    }

    pub(super) fn into_sentence(self) -> String {
        let (Self::Verb(words) | Self::Sentence(words)) = self;
        sentence(&words)
    }
}

/// Whether a label says what somebody does ("Fears the water"), and not what they are or have ("Nerves of iron").
pub(super) fn is_predicate(label: &str) -> bool {
    const HELPERS: [&str; 8] = ["always", "can", "cannot", "could", "must", "never", "will", "would"];
    let mut words = label.split_whitespace();
    let is_inflected =
        |word: &str| word.ends_with('s') && !["ss", "us", "'s", "’s"].iter().any(|end| word.ends_with(end));
    let is_helper = |word: &str| HELPERS.iter().any(|helper| word.eq_ignore_ascii_case(helper));
    words.next().is_some_and(|first| is_inflected(first) || is_helper(first))
        && words.next().is_some_and(|second| !["of", "on", "and"].contains(&second))
}

/// A place with its preposition: "in the fever ward" as it is, and "at the gate" for "The gate".
pub(super) fn whereabouts(place: &str) -> String {
    const LEADS: &str = "aboard above across alone along among at away before behind below beneath beside between \
        beyond by deep down far high home in indoors inside near off on out outside over under up upon upstairs \
        downstairs with within";
    let place = place.trim().trim_end_matches('.');
    let Some(first) = place.split_whitespace().next().map(str::to_lowercase) else { return String::new() };
    match first.as_str() {
        lead if LEADS.split_whitespace().any(|known| known == lead) => lowered(place),
        "the" | "a" | "an" | "his" | "her" | "their" => format!("at {}", lowered(place)),
        _ if place.starts_with(char::is_lowercase) => format!("at the {place}"),
        _ => format!("at {place}"),
    }
}

/// A label for the middle of a sentence. One that starts with a character's name keeps its capital.
pub(super) fn uncapitalised(label: &str, scene: &Scene) -> String {
    let first = label.split(|c: char| !c.is_alphanumeric()).next();
    let mut names = scene.cast.iter().flat_map(|who| who.character.name.split_whitespace());
    if names.any(|name| Some(name) == first) { label.into() } else { lowered(label) }
}

fn lowered(words: &str) -> String {
    let mut letters = words.chars();
    match letters.next() {
        Some(first) if !letters.as_str().starts_with(char::is_uppercase) => {
            first.to_lowercase().chain(letters).collect()
        }
        _ => words.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_declaration_is_bent_to_follow_meant_to_or_else_left_whole() {
        for typed in ["pass the guard", "Pass the guard.", "to pass the guard"] {
            assert_eq!(Deed::read(typed, "Nico"), Deed::Verb("pass the guard".into()));
        }
        for (typed, told) in [
            ("I hide the ledger", "“I hide the ledger,” said Brother Tam."),
            ("Tam hides it.", "Tam hides it."),
            ("hides it", "Brother Tam hides it."),
            (" ", ""),
        ] {
            assert_eq!(Deed::read(typed, "Brother Tam").into_sentence(), told);
        }
    }

    #[test]
    fn a_trait_is_a_saying_only_if_it_starts_with_a_verb() {
        let labels =
            ["Fears the water", "Cannot lie", "Nerves of iron", "Peacemaker", "Fearless in council", "King's friend"];
        assert_eq!(labels.map(is_predicate), [true, true, false, false, false, false]);
    }

    #[test]
    fn a_place_gets_the_preposition_that_it_lacks() {
        let places = ["In the ward", "The gate", "library", "Ombry ford", ""].map(whereabouts);
        assert_eq!(places, ["in the ward", "at the gate", "at the library", "at Ombry ford", ""]);
    }
}
