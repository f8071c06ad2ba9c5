//! The terms of an order's roll: its skill, task, slots and stakes.

use super::draft::{Draft, Reader};
use super::lexicon::{Lexicon, Word, number, words};
use super::pattern;
use crate::fudge::{Ladder, Level, signed};
use crate::world::ruleset::Group;
use crate::world::{AttrKey, Label, Skill, Subject, Task, text};

const MOST_SLOTS: u32 = 20;
const AGAINST: [&str; 4] = ["vs", "v", "versus", "against"];

pattern!(SIGNED, r"([+–-]?)\s?(\d{1,3})");
pattern!(
    WEIGHT,
    r"(?i)^(?:(?:as |takes |uses |using |spend |spending |costs )?(?:a )?(?:double|triple|quadruple)(?:[ -](?:weight(?:ed)?|action|slot|effort))?|[x×]\s?\d|\d\s?[x×]|(?:takes |uses |using |spend |spending |costs |with )?(?:\d|one|two|three|four|both) (?:slots?|actions?))$"
);
pattern!(
    SPENT,
    r"(?i)\b(?:spend|spending|use|using|put|putting|with|takes)\s+(\d|two|three|four)\s+(?:of (?:my|our)\s+)?(?:slots|actions)\b"
);

pub fn is_weight(clause: &str) -> bool {
    WEIGHT.is_match(clause)
}

/// "Secret: only the result".
pub fn is_result_only(words: &[Word]) -> bool {
    let is = |word: &Word, list: &[&str]| list.contains(&word.folded.as_str());
    let is_result = |word: &Word| is(word, &["result", "results", "outcome"]);
    words.iter().any(is_result)
        && words.iter().all(|it| is_result(it) || is(it, &["only", "just", "secret", "is", "keep"]))
}

fn signed_number(typed: &str) -> Option<i32> {
    let found = SIGNED.captures(typed)?;
    found[2].parse().ok().map(|size: i32| if matches!(&found[1], "" | "+") { size } else { -size })
}

fn is_number(word: &Word) -> bool {
    word.folded.chars().all(|c| c.is_ascii_digit())
}

/// The first word of a ladder among others, and whether it is spelt rightly.
fn ladder_word(ladder: &Lexicon<Level>, words: &[Word]) -> Option<(Level, bool)> {
    let slip = || words.iter().take(3).find_map(|word| ladder.near(std::slice::from_ref(word))).map(|it| (*it, false));
    ladder.all(words).first().map(|hit| (hit.meanings[0], true)).or_else(slip)
}

impl Reader<'_> {
    /// "Hard", "vs Very hard (-2)".
    pub fn is_task(&self, all: &[Word]) -> bool {
        let is_filler = |word: &&Word| {
            is_number(word)
                || AGAINST.contains(&word.folded.as_str())
                || ["task", "difficulty"].contains(&word.folded.as_str())
        };
        self.vocabulary.tasks.whole(&all.iter().filter(|word| !is_filler(word)).cloned().collect::<Vec<_>>()).is_some()
    }

    /// "using Craft", "Craft vs Hard"; where it is set apart, "Craft" alone.
    pub fn is_skill(&self, all: &[Word], is_apart: bool) -> bool {
        let is_asked =
            all.first().is_some_and(|word| ["using", "use", "roll", "rolling"].contains(&word.folded.as_str()));
        let Some(hit) = self.vocabulary.attributes.at(all, is_asked.into()) else { return false };
        let rest = &all[hit.at + hit.len..];
        let rest = &rest[self.vocabulary.levels.at(rest, 0).map_or(0, |level| level.len)..];
        let is_alone = rest.iter().all(is_number) && (is_asked || is_apart && hit.meanings[0] != AttrKey::FORCE);
        is_alone || rest.iter().any(|word| AGAINST.contains(&word.folded.as_str())) && self.is_task(rest)
    }
}

impl Draft<'_> {
    pub fn read_terms(&mut self) {
        let skills: Vec<String> = self.parts.all(Some(Label::Skill)).take(4).map(String::from).collect();
        let mut task = self.answer(Label::Task).map(|(typed, _)| typed);
        let mut keys = Vec::new();
        for typed in skills.iter().filter(|_| self.answer(Label::Skill).is_some()).collect::<Vec<_>>() {
            let cut =
                [" vs", " VS", " Vs", " v ", " versus ", " against "].iter().find_map(|mark| typed.split_once(mark));
            let (skill, against) = cut.unwrap_or((typed, ""));
            task = task.or(Some(against.to_owned()).filter(|it| !it.is_empty()));
            let found = self.attributes(Label::Skill, skill);
            if let [key] = &found[..] {
                self.check_claim(key, skill);
            }
            keys.extend(found.into_iter().filter(|key| !keys.contains(key)).collect::<Vec<_>>());
        }
        self.order.skill = match keys.contains(&AttrKey::FORCE) {
            true => Some(Skill::Prowess),
            false => (!keys.is_empty()).then_some(Skill::Attributes(keys)),
        };
        task.into_iter().for_each(|typed| self.read_task(&typed));
        [self.order.improves, self.order.risks] = [Label::Improves, Label::Risks]
            .map(|label| self.answer(label).map(|(typed, _)| self.attributes(label, &typed)).unwrap_or_default());
        self.read_slots();
    }

    fn attributes(&mut self, label: Label, typed: &str) -> Vec<AttrKey> {
        let vocabulary = &self.reader.vocabulary;
        let mut words = words(typed);
        words.truncate(20);
        let is_level = |word: &&Word| vocabulary.levels.whole(std::slice::from_ref(word)).is_some();
        let mut keys: Vec<_> = vocabulary.attributes.all(&words).iter().map(|hit| hit.meanings[0].clone()).collect();
        if keys.is_empty() {
            let slips = words
                .iter()
                .filter(|it| !is_level(it))
                .filter_map(|it| vocabulary.attributes.near(std::slice::from_ref(it)));
            keys.extend(slips.cloned());
            match keys.is_empty() {
                true => {
                    self.warn(label, format!("{} names no attribute, so the usual one counts.", text::quoted(typed)))
                }
                false => self.guess(label),
            }
        }
        keys.dedup();
        keys
    }

    fn check_claim(&mut self, key: &AttrKey, typed: &str) {
        let world = &self.reader.sender.world;
        let Some(attribute) = world.rules.attribute(key) else { return };
        let word = self.reader.vocabulary.levels.all(&words(typed)).first().map(|hit| hit.meanings[0].value());
        let number = signed_number(typed);
        let Some(claimed) = word.or(number) else { return };
        if let Some(number) = number.filter(|number| *number != claimed) {
            let typed = text::quoted(typed);
            let word = signed(claimed);
            self.warn(
                Label::Skill,
                format!("{typed} gives two levels. The word counts: {word}, not {}.", signed(number)),
            );
        }
        let home = world.home(self.order.actor).filter(|_| attribute.group != Group::Political);
        let holder = home.map_or(self.order.actor, Subject::from);
        let Some(level) = world.values(holder).map(|it| it.level(key)).filter(|it| it.value() != claimed) else {
            return;
        };
        let ladder = world.rules.ladder_of(key);
        let claimed = Level::new(claimed).map_or_else(|| signed(claimed), |it| it.word(ladder).into());
        let name = &attribute.name;
        let whose = text::possessive(&text::running(world.name(holder)));
        let real = level.word(ladder);
        self.warn(
            Label::Skill,
            format!("The order has {name} as {claimed}, but {whose} sheet says {real}. The sheet counts."),
        );
    }

    /// Some groups write the number as the task, and others as what it adds to the roll, so its sign tells nothing.
    fn read_task(&mut self, typed: &str) {
        let vocabulary = &self.reader.vocabulary;
        let mut words = words(typed);
        words.truncate(20);
        let number = signed_number(typed);
        let quoted = text::quoted(typed);
        let theirs = vocabulary.attributes.all(&words).first().map(|hit| hit.meanings[0].clone());
        let word = ladder_word(&vocabulary.tasks, &words).filter(|(_, is_exact)| *is_exact || theirs.is_none());
        self.order.task = match (word, theirs, number.and_then(Level::new)) {
            (Some((level, is_exact)), ..) => {
                if number.is_some_and(|number| number.abs() != level.value().abs()) {
                    let word = level.word(Ladder::Task);
                    self.warn(
                        Label::Task,
                        format!("In {quoted} the word and the number disagree. The word counts: {word}."),
                    );
                }
                self.order.guesses.extend((!is_exact).then_some(Label::Task));
                Some(Task::Level(level))
            }
            (None, Some(key), _) => Some(if key == AttrKey::FORCE { Task::Prowess } else { Task::Theirs(key) }),
            (None, None, Some(level)) => {
                if level != Level::FAIR {
                    let word = level.word(Ladder::Task);
                    self.warn(Label::Task, format!("The task {quoted} has no word, and is taken as {word}."));
                    self.guess(Label::Task);
                }
                Some(Task::Level(level))
            }
            (None, None, None) => {
                let level = ladder_word(&vocabulary.levels, &words).map(|(level, _)| Task::Level(level));
                match level {
                    Some(_) => self.guess(Label::Task),
                    None => self.warn(Label::Task, format!("{quoted} is no task, so the usual one counts.")),
                }
                level
            }
        };
    }

    fn read_slots(&mut self) {
        let Some((typed, words)) = self.answer(Label::Slots) else {
            if let Some(slots) = SPENT.captures(&self.prose).and_then(|found| number(&found[1])) {
                self.order.slots = slots.max(1);
                self.guess(Label::Slots);
            }
            return;
        };
        let count = |word: &Word| match word.folded.as_str() {
            "single" | "normal" | "standard" | "regular" => Some(1),
            "double" | "doubled" | "twice" | "both" => Some(2),
            "triple" | "treble" | "tripled" => Some(3),
            "quadruple" => Some(4),
            other => number(other.trim_matches('x')),
        };
        match words.iter().find_map(count).filter(|slots| *slots <= MOST_SLOTS) {
            Some(slots) => self.order.slots = slots,
            None => {
                self.warn(Label::Slots, format!("{} is no number of slots, so it takes one.", text::quoted(&typed)))
            }
        }
    }
}
