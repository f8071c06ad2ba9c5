//! Orders that begin a project, or carry on one that is open.

use std::borrow::Cow;

use super::draft::Draft;
use super::lexicon::{number, stem};
use super::links::shared_words;
use super::{Order, pattern};
use crate::world::{LONGEST_PROJECT, Label, Project, World, text};

macro_rules! count {
    () => {
        r"(\d{1,3}(?:st|nd|rd|th)?|one|two|three|four|five|six|seven|eight|nine|ten|first|second|third|fourth|fifth|sixth)"
    };
}
macro_rules! unit {
    () => {
        r"(?:year|yr|round|turn|part|pt|phase|stage|step|season)"
    };
}

pattern!(
    PART,
    concat!(
        r"(?i)(?:\b(",
        unit!(),
        r")\.?\s*|\b)",
        count!(),
        r"(\s+",
        unit!(),
        r")?\s*(?:/|\bof\b|\bout of\b)\s*",
        count!(),
        r"\b(\s+",
        unit!(),
        r"s)?"
    )
);
pattern!(
    LENGTH,
    concat!(
        r"(?i)\b(?:(over|takes|taking|lasts|lasting|across)\s+(?:the next\s+)?)?",
        count!(),
        r"[ -]",
        unit!(),
        r"s?\b(\s+(?:project|plan|programme|work))?"
    )
);
pattern!(
    PART_AT_END,
    concat!(r"(?i)([^\s,;:–—-])\s+((?:", unit!(), r"\s*\d+\s*(?:/|of)\s*|\d{1,2}/)\d{1,2}|[x×]\d)\.?$")
);
pattern!(FILLER, r"(?i)\b(?:a|this is|project|for|continued|cont|continuing|ongoing|final|last)\b|[^a-z0-9]");

/// With a comma before a closing "2/4", which makes a clause of it.
pub fn set_off(sentence: &str) -> Cow<'_, str> {
    PART_AT_END.replace(sentence, "$1, $2")
}

pub fn is_tag(clause: &str) -> bool {
    let is_all = |found: regex_lite::Match| FILLER.replace_all(&clause.replacen(found.as_str(), "", 1), "").is_empty();
    let is_carried_on =
        ["continued", "cont", "cont'd", "ongoing", "continuing"].contains(&clause.to_lowercase().as_str());
    is_carried_on || PART.find(clause).or_else(|| LENGTH.find(clause)).is_some_and(is_all)
}

/// Which round of how many. In prose, only with the words that make it plain.
fn span(text: &str, is_prose: bool) -> Option<(u32, u32)> {
    let has_unit = |found: &regex_lite::Captures| [1, 3, 5].iter().any(|at| found.get(*at).is_some());
    let part = PART.captures_iter(text).find(|it| !is_prose || has_unit(it));
    let length = || LENGTH.captures_iter(text).find(|it| !is_prose || it.get(1).or(it.get(3)).is_some());
    match part {
        Some(found) => number(&found[2]).zip(number(&found[4])),
        None => length().and_then(|found| number(&found[2])).map(|of| (1, of)),
    }
}

impl Draft<'_> {
    pub fn read_project(&mut self) {
        let answer = self.answer(Label::Project);
        let given = answer.as_ref().and_then(|(typed, _)| span(typed, false).or_else(|| Some((1, number(typed)?))));
        let given = given
            .filter(|(_, of)| *of <= LONGEST_PROJECT || answer.as_ref().is_some_and(|(it, _)| number(it).is_none()));
        let said = given.or_else(|| span(&format!("{}\n{}", self.order.title, self.prose), true));
        self.order.guesses.extend((given.is_none() && said.is_some()).then_some(Label::Project));
        let name = answer.as_ref().map_or(&[][..], |(_, words)| words);
        let named: Vec<_> = name.iter().chain(&self.opening).cloned().collect();
        let goes_on = |word: &str| {
            ["keep", "continu", "resum", "finish", "complet", "carry", "cont", "ongo", "still"]
                .contains(&stem(word).as_str())
        };
        let carries_on = said.is_some_and(|(part, _)| part > 1)
            || named.iter().any(|word| goes_on(&word.folded))
            || answer.is_some() && given.is_none();
        let sender = self.reader.sender;
        let own = sender
            .known
            .projects
            .iter()
            .filter(|it| sender.commands(it.actor))
            .filter_map(|it| sender.world.project(it.id));
        // One that was begun in this round is an earlier message's, which this one may replace.
        let own: Vec<_> = own.filter(|it| !is_new(it, &sender.world)).collect();
        let is_same = |it: &&&Project| {
            [Some(&self.order.title), answer.as_ref().map(|it| &it.0)]
                .into_iter()
                .flatten()
                .any(|name| text::same_name(&it.title, name))
        };
        let shared = |it: &Project| shared_words(&named, &it.title, &self.reader.vocabulary);
        let alike = own.iter().filter(|it| carries_on && shared(it) > 0).max_by_key(|it| shared(it));
        let in_step = |it: &&&Project| said == Some((part_due(it, &sender.world), it.of)) && carries_on;
        let by_count = own.iter().find(in_step).filter(|_| own.iter().filter(in_step).count() == 1);
        let same = own.iter().find(is_same);
        match (same.or(alike).or(by_count).copied(), said) {
            (Some(project), _) => {
                let due = part_due(project, &sender.world);
                if said.is_some_and(|said| said != (due, project.of)) {
                    let title = text::quoted(&project.title);
                    self.warn(
                        Label::Project,
                        format!("By the sheet this is part {due} of {} of {title}. The sheet counts.", project.of),
                    );
                }
                self.order.carry_on(project, &sender.world);
                self.order
                    .guesses
                    .retain(|it| !matches!(it, Label::Type | Label::Target | Label::Actor | Label::Project));
                self.order.guesses.extend(same.is_none().then_some(Label::Project));
            }
            (None, Some((part, of))) if (1..=of).contains(&part) && of <= LONGEST_PROJECT => {
                self.order.part = part;
                self.order.over = of;
                if part > 1 {
                    self.warn(
                        Label::Project,
                        format!("No such project is open, so one is begun at part {part} of {of}."),
                    );
                }
            }
            (None, _) => {
                if let Some((typed, _)) = answer {
                    self.warn(
                        Label::Project,
                        format!("{} is no open project, nor the length of one.", text::quoted(&typed)),
                    );
                }
            }
        }
    }
}

fn is_new(project: &Project, world: &World) -> bool {
    project.part == 1 && project.latest_round == world.round
}

fn part_due(project: &Project, world: &World) -> u32 {
    project.part + u32::from(project.needs_part(world.round))
}

impl Order {
    /// Makes it this round's part of a project, which decides who does what.
    pub(super) fn carry_on(&mut self, project: &Project, world: &World) {
        self.continues = Some(project.id);
        self.actor = project.actor;
        self.target = project.target;
        self.part = part_due(project, world);
        self.over = project.of;
        self.preset.clone_from(&project.preset);
        self.title.clone_from(&project.title);
        if project.secrecy.is_secret(world.today) {
            self.secret = Some(true);
        }
    }
}
