//! Works an action's title into a sentence, whether it was typed as an order ("Drain the fens") or a thing ("Hearth tax").

use super::narrator::Narrator;
use super::voice::Cues;
use crate::world::text::running;
use crate::world::{Event, text};

const DETERMINERS: [&str; 13] =
    ["the", "a", "an", "our", "my", "their", "his", "her", "its", "all", "some", "every", "off"];
const PRONOUNS: [&str; 7] = ["we", "i", "he", "she", "they", "it", "you"];
const LINKS: [&str; 8] = ["of", "on", "to", "with", "against", "for", "in", "at"];

#[derive(Debug, PartialEq)]
enum Reading {
    /// To follow "resolved to".
    Aim(String),
    /// To follow "decided on".
    Matter(String),
    Quotation,
}

impl Narrator<'_> {
    /// The deed in the words of its title, if they can be made to fit.
    pub(super) fn own_words(&mut self, event: &Event, cues: &Cues) -> Option<String> {
        let (at, title) = (self.at, self.title_of(event)?);
        let is_name = |word: &str| {
            let is_part = |part: &str| part == word && part.starts_with(char::is_uppercase);
            event.subjects().any(|subject| at.name(subject).split(' ').any(is_part))
        };
        match read(title, |word| self.voice.lists("verbs", word), is_name) {
            Reading::Aim(aim) => self.voice.attempt(&["deed.aim"], &cues.clone().with("aim", aim)),
            Reading::Matter(matter) => self.voice.attempt(&["deed.matter"], &cues.clone().with("title", matter)),
            Reading::Quotation => None,
        }
    }

    pub(super) fn titled(&mut self, event: &Event, clause: String) -> String {
        let cues = Cues::default().maybe("title", self.title_of(event));
        self.voice.frame("deed.titled", &cues, clause)
    }

    /// None if it says no more than what kind of event this is.
    fn title_of<'e>(&self, event: &'e Event) -> Option<&'e str> {
        let (title, label) =
            (event.title.trim_end_matches('.'), self.at.world().rules.topic_label(event.kind, &event.topic));
        Some(title).filter(|title| !title.is_empty() && !text::same_name(title, &label))
    }
}

fn read(title: &str, is_verb: impl Fn(&str) -> bool, is_name: impl Fn(&str) -> bool) -> Reading {
    let words: Vec<&str> = title.split(' ').collect();
    let (first, second) = (words[0], words.get(1).copied().unwrap_or_default());
    let (lower, rest) = (first.to_lowercase(), &title[first.len()..]);
    let is_plain = first.chars().all(|letter| letter.is_ascii_alphabetic() || "-'’".contains(letter));
    if !is_plain || title.contains(['?', '!', ':', ';']) || PRONOUNS.contains(&lower.as_str()) {
        return Reading::Quotation;
    }
    let has_object = DETERMINERS.contains(&second) || is_name(second);
    let is_titled = !second.is_empty() && second.starts_with(char::is_uppercase) && !is_name(second);
    match lower.as_str() {
        "the" | "a" | "an" => Reading::Matter(running(title)),
        _ if first.ends_with("'s") || first.ends_with("’s") => Reading::Matter(title.into()),
        _ if is_name(first) && words.len() > 2 => Reading::Quotation,
        gerund if gerund.len() > 5 && gerund.ends_with("ing") && has_object => {
            Reading::Matter(format!("{lower}{rest}"))
        }
        verb if !is_name(first) && (has_object || is_verb(verb) && !["of", ""].contains(&second)) => {
            Reading::Aim(format!("{lower}{rest}").replace(" our ", " the ").replace(" my ", " the "))
        }
        _ if words.len() > 3 && !words.iter().any(|word| LINKS.contains(word)) => Reading::Quotation,
        _ if is_titled || is_name(first) => Reading::Matter(format!("the {title}")),
        _ => Reading::Matter(format!("the {lower}{rest}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn titles_are_read_as_orders_as_things_or_as_they_stand() {
        let fitted = |title| match read(title, |word| word == "build", |word| word == "Elm") {
            Reading::Aim(aim) => format!("to {aim}"),
            Reading::Matter(matter) => format!("on {matter}"),
            Reading::Quotation => "quoted".into(),
        };
        for (title, expected) in [
            ("Build roads", "to build roads"),
            ("Flatter our neighbours", "to flatter the neighbours"),
            ("Placate Elm", "to placate Elm"),
            ("Hearth tax", "on the hearth tax"),
            ("War on Elm", "on the war on Elm"),
            ("Great Survey", "on the Great Survey"),
            ("The long road", "on the long road"),
            ("Draining the fens", "on draining the fens"),
            ("Elm must fall", "quoted"),
            ("We ride at dawn", "quoted"),
            ("大唐", "quoted"),
        ] {
            assert_eq!(fitted(title), expected);
        }
    }
}
