//! Works an action's title into a sentence, whether it was typed as an order ("Drain the fens") or a thing ("Hearth tax").

use super::narrator::Narrator;
use super::voice::Cues;
use crate::chronicle::sift::story_kind::{Grade, StoryKind};
use crate::world::text::running;
use crate::world::{Event, text};

const DETERMINERS: [&str; 13] =
    ["the", "a", "an", "our", "my", "their", "his", "her", "its", "all", "some", "every", "off"];
const PRONOUNS: [&str; 7] = ["we", "i", "he", "she", "they", "it", "you"];
const LINKS: [&str; 8] = ["of", "on", "to", "with", "against", "for", "in", "at"];
/// The presets that put something to their target, and those that do something to it.
const OFFERS: [&str; 4] = ["diplomacy", "alliance", "overtures", "peace"];
const INJURIES: [&str; 5] = ["raid", "block", "intimidation", "sanctions", "espionage"];

#[derive(Debug, PartialEq)]
enum TitleForm {
    /// To follow "resolved to".
    Aim(String),
    /// To follow "decided on".
    Subject(String),
    Quotation,
}

impl Narrator<'_> {
    /// The deed in the words of its title, if they can be made to fit, and its result.
    /// A preset's own results tell of its usual deed, so this one gets plain ones, which bring in the target if need be.
    pub(super) fn in_own_words(
        &mut self,
        event: &Event,
        story: StoryKind,
        cues: &Cues,
    ) -> Option<(String, Option<String>)> {
        let (topic, grade) = (story.key(event), Grade::of(event));
        let deed = match self.reading(event)? {
            TitleForm::Aim(aim) => self.voice.attempt(&["deed.aim"], &cues.clone().with("aim", aim))?,
            TitleForm::Subject(title) => {
                let key = if OFFERS.contains(&topic) { "deed.matter.offer" } else { "deed.matter" };
                self.voice.attempt(&[key], &cues.clone().with("title", title))?
            }
            TitleForm::Quotation => return None,
        };
        let lacks_target = event.target.is_some() && !self.names_target(event);
        let family = match topic {
            _ if OFFERS.contains(&topic) && lacks_target => Some("result.titled.offer"),
            _ if INJURIES.contains(&topic) && lacks_target => Some("result.titled.injury"),
            _ => None,
        };
        if let Some(result) = family.and_then(|family| self.graded(family, grade, cues)) {
            return Some((deed, Some(result)));
        }
        let (frame, result) = match story {
            StoryKind::War => ("deed.against", grade.and_then(|grade| self.result(topic, grade, cues))),
            _ => ("deed.concerning", self.graded("result.titled", grade, cues)),
        };
        Some((if lacks_target { self.voice.frame(frame, cues, deed) } else { deed }, result))
    }

    /// A titled event as something to look back on.
    pub(super) fn recalled(&mut self, event: &Event) -> Option<String> {
        match self.reading(event)? {
            TitleForm::Aim(aim) => self.voice.attempt(&["memory.aim"], &Cues::default().with("aim", aim)),
            TitleForm::Subject(title) => {
                let key =
                    if title.starts_with("a ") || title.starts_with("an ") { "memory.scheme" } else { "memory.matter" };
                self.voice.attempt(&[key], &Cues::default().with("title", title))
            }
            TitleForm::Quotation => {
                self.voice.attempt(&["memory.titled"], &Cues::default().maybe("title", self.title_of(event)))
            }
        }
    }

    /// What a title sets out to do, if it was typed as an order.
    pub(super) fn aim_of(&self, event: &Event) -> Option<String> {
        if let TitleForm::Aim(aim) = self.reading(event)? { Some(aim) } else { None }
    }

    /// A project, or an action that was aided, by its title.
    pub(super) fn name_from_title(&mut self, event: &Event) -> Option<String> {
        match self.reading(event)? {
            TitleForm::Aim(aim) => self.voice.attempt(&["work.aim"], &Cues::default().with("aim", aim)),
            TitleForm::Subject(title) => Some(title),
            TitleForm::Quotation => {
                self.voice.attempt(&["work.quoted"], &Cues::default().maybe("title", self.title_of(event)))
            }
        }
    }

    fn reading(&self, event: &Event) -> Option<TitleForm> {
        let is_name = |word: &str| {
            let is_part = |part: &str| part == word && part.starts_with(char::is_uppercase);
            event.subjects().any(|subject| self.at.name(subject).split(' ').any(is_part))
        };
        Some(read(self.title_of(event)?, |word| self.voice.lists("verbs", word), is_name))
    }

    /// Whether the title has a word of the target's name, or of its ruler's.
    fn names_target(&self, event: &Event) -> bool {
        let (at, Some(target)) = (self.at, event.target) else { return false };
        let rulers = at.reigns(target).into_iter().map(|reign| at.name(reign.person.into()));
        let names = rulers.map(|name| name.split(" the ").next().unwrap_or(name)).chain([at.name(target.into())]);
        let mut parts = names
            .flat_map(|name| name.split(' '))
            .filter(|part| *part != "The" && !part.starts_with(char::is_lowercase));
        parts.any(|part| event.title.split([' ', ',', '.', '\'', '’']).any(|word| word == part))
    }

    pub(super) fn titled(&mut self, event: &Event, clause: String) -> String {
        let cues = Cues::default().maybe("title", self.title_of(event));
        self.voice.frame("deed.titled", &cues, clause)
    }

    /// None if it says no more than what kind of event this is.
    fn title_of<'e>(&self, event: &'e Event) -> Option<&'e str> {
        let (title, label) = (event.title.trim_end_matches('.'), self.at.world().rules.topic_label(&event.topic));
        Some(title).filter(|title| !title.is_empty() && !text::same_name(title, &label))
    }
}

fn read(title: &str, is_verb: impl Fn(&str) -> bool, is_name: impl Fn(&str) -> bool) -> TitleForm {
    let words: Vec<&str> = title.split(' ').collect();
    let (first, second) = (words[0], words.get(1).copied().unwrap_or_default());
    let (lower, rest) = (first.to_lowercase(), &title[first.len()..]);
    let is_plain = first.chars().all(|letter| letter.is_ascii_alphabetic() || "-'’".contains(letter));
    if !is_plain || title.contains(['?', '!', ':', ';']) || PRONOUNS.contains(&lower.as_str()) {
        return TitleForm::Quotation;
    }
    let has_object = DETERMINERS.contains(&second) || is_name(second);
    // "Great Survey" and "University of Elm" are names, as "War on Elm" is not.
    let is_titled = second.starts_with(char::is_uppercase) && !is_name(second)
        || second == "of" && words.last().is_some_and(|last| last.starts_with(char::is_uppercase));
    match lower.as_str() {
        "the" | "a" | "an" => TitleForm::Subject(running(title)),
        _ if first.ends_with("'s") || first.ends_with("’s") => TitleForm::Subject(title.into()),
        _ if is_name(first) && words.len() > 2 => TitleForm::Quotation,
        gerund if gerund.len() > 5 && gerund.ends_with("ing") && has_object => {
            TitleForm::Subject(format!("{lower}{rest}"))
        }
        verb if !is_name(first) && (has_object || is_verb(verb) && !["of", ""].contains(&second)) => {
            TitleForm::Aim(format!("{lower}{rest}").replace(" our ", " the ").replace(" my ", " the "))
        }
        _ if words.len() > 3 && !words.iter().any(|word| LINKS.contains(word)) => TitleForm::Quotation,
        _ if is_titled || is_name(first) => TitleForm::Subject(format!("the {title}")),
        _ => TitleForm::Subject(format!("the {lower}{rest}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn titles_are_read_as_orders_as_things_or_as_they_stand() {
        let fitted = |title| match read(title, |word| word == "build", |word| word == "Elm") {
            TitleForm::Aim(aim) => format!("to {aim}"),
            TitleForm::Subject(subject) => format!("on {subject}"),
            TitleForm::Quotation => "quoted".into(),
        };
        for (title, expected) in [
            ("Build roads", "to build roads"),
            ("Flatter our neighbours", "to flatter the neighbours"),
            ("Placate Elm", "to placate Elm"),
            ("Hearth tax", "on the hearth tax"),
            ("War on Elm", "on the war on Elm"),
            ("Great Survey", "on the Great Survey"),
            ("University of Elm", "on the University of Elm"),
            ("Sale of offices", "on the sale of offices"),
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
