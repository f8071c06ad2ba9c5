//! A scene told as a story, in the table's own words wherever it left any.

use std::collections::BTreeMap;

use super::wording::{Deed, sentence, uncapitalised, whereabouts};
use super::{Participant, Scene};
use crate::chance::{Chance, Seeded};
use crate::clamp::{Outcome, Turn};
use crate::world::{Circle, Trait, TraitKind, text};

type Phrases = &'static [&'static str];

const OPENING: Phrases = &[
    "{name} was {place}, hoping to {deed}.",
    "{name}, {place}, had a mind to {deed}.",
    "{place} was {name}, whose purpose was to {deed}.",
];
const PLACED: Phrases = &["{name} was {place}.", "{place} was {name}."];
const HOPING: Phrases =
    &["{name} hoped to {deed}.", "It was {name}’s purpose to {deed}.", "{name} had come to {deed}."];
const MEANT: Phrases = &["{name} meant to {deed}.", "{name} had a mind to {deed}.", "{name} resolved to {deed}."];
const DONE: Phrases = &[
    "{name} set out to {deed}, and did so.",
    "Nothing hindered {name}, who chose to {deed}.",
    "{name} saw a chance to {deed}, and took it.",
    "{name} resolved to {deed}, and it was done.",
];
const MANAGED: Phrases = &[
    "{name} managed to {deed}.",
    "It was no small thing to {deed}, but {name} did it.",
    "With some trouble, {name} contrived to {deed}.",
];
const FAILED: Phrases = &[
    "{name} tried to {deed}, and could not.",
    "{name} strove to {deed}, in vain.",
    "It proved beyond {name} to {deed}.",
];
const RUINED: Phrases =
    &["{name} tried to {deed}, and it could hardly have gone worse.", "{name}’s attempt to {deed} ended in disaster."];
const TURNED: Phrases = &[
    "{name} meant to {deed}, but things took another turn.",
    "{name} set out to {deed}, but it fell out otherwise.",
    "{name} was about to {deed} when chance stepped in.",
];
const SOURED: Phrases = &[
    "{name} meant to {deed}, and came to grief.",
    "{name} set out to {deed}, and had cause to regret it.",
    "Ill luck found {name}, who had meant to {deed}.",
];
const SHIFTED: Phrases = &[
    "{name} meant to {deed}; it went badly, and it was {victim} who paid.",
    "{name} set out to {deed}, and the harm that came of it fell on {victim}.",
];
const BLESSED: Phrases = &[
    "{name} meant to {deed}, and for once events bent to {favoured}’s will.",
    "{name} set out to {deed}, and all fell out as {favoured} could have wished.",
];
const MATTER: Phrases = &[
    "It was a matter of {matter}.",
    "Those who tell of it speak of {matter}.",
    "The affair turned on {matter}.",
    "Before it was over, there had been {matter}.",
];
const TOGETHER: Phrases = &["Now they acted as one.", "At this they made common cause."];

impl Scene {
    /// The paragraphs for the chronicle: the GM's own if there are any, and otherwise [`Scene::story`].
    pub fn vignette(&self) -> Vec<String> {
        let written = paragraphs(&self.event.prose);
        if written.is_empty() { self.story() } else { written }
    }

    /// The record as a story: who was where, each turn that is over, and what it left on them.
    pub fn story(&self) -> Vec<String> {
        let mut teller = Teller::new(self);
        let founders = self.cast.iter().filter(|member| member.entered == 0);
        let mut story = vec![teller.introduce(founders.collect())];
        for (number, turn) in self.turns.iter().enumerate() {
            let newcomers = self.cast.iter().filter(|member| number > 0 && member.entered == number);
            let mut sentences = vec![teller.introduce(newcomers.collect())];
            if turn.together && (number == 0 || !self.turns[number - 1].together) {
                sentences.push(teller.pick(TOGETHER).into());
            }
            sentences.push(teller.tell(turn));
            story.extend(paragraphs(&joined(sentences)));
        }
        // A mark that is more secret than the scene stays out, so that the story is safe to copy into its prose.
        let told =
            |mark: &Trait| mark.secrecy.circle == Circle::All || mark.secrecy.circle == self.event.secrecy.circle;
        story.push(joined(self.marks.iter().filter(|(_, mark)| told(mark)).map(|(name, mark)| {
            let what = match mark.kind {
                TraitKind::Wound => "bore the hurt of that day",
                TraitKind::Bond => "was bound by it thereafter",
                TraitKind::Secret => "came away with a secret",
                TraitKind::Special => "came away with a new art",
                _ => "was changed by it",
            };
            sentence(&format!("{name} {what}: {}", uncapitalised(&mark.name, self)))
        })));
        story.retain(|paragraph| !paragraph.is_empty());
        story
    }
}

/// Chooses among phrases by public content alone, and uses them all before it repeats one.
struct Teller<'a> {
    scene: &'a Scene,
    start: usize,
    used: BTreeMap<Phrases, usize>,
    places: Vec<&'a str>,
}

impl<'a> Teller<'a> {
    fn new(scene: &'a Scene) -> Self {
        let start = Seeded::of_text(&scene.event.title).below(12) as usize;
        Self {
            scene,
            start,
            used: BTreeMap::new(),
            places: scene.cast.iter().map(|who| who.opening.as_str()).collect(),
        }
    }

    fn pick(&mut self, phrases: Phrases) -> &'static str {
        let used = self.used.entry(phrases).or_insert(self.start);
        *used += 1;
        phrases[*used % phrases.len()]
    }

    fn say(&mut self, phrases: Phrases, slots: &[(&str, &str)]) -> String {
        // Only the phrase is searched for slots, so braces that a player typed print as typed.
        let fill = |(at, piece): (usize, &'a str)| match slots.iter().find(|(slot, _)| at % 2 == 1 && *slot == piece) {
            Some((_, words)) => (*words).to_owned(),
            None => piece.to_owned(),
        };
        sentence(&self.pick(phrases).split(['{', '}']).enumerate().map(fill).collect::<String>())
    }

    /// Those who share a place are placed together, and then each one's aim is told.
    fn introduce(&mut self, mut waiting: Vec<&Participant>) -> String {
        let mut sentences = Vec::new();
        while let Some(place) = waiting.first().map(|first| whereabouts(&first.opening)) {
            let there: Vec<_> =
                waiting.extract_if(.., |who| text::same_name(&whereabouts(&who.opening), &place)).collect();
            let name = text::list(there.iter().map(|who| &who.character.name));
            let aims: Vec<_> =
                there.iter().map(|who| (&who.character.name, Deed::read(&who.aim, &who.character.name))).collect();
            match &aims[..] {
                _ if place.is_empty() => {}
                [(_, Deed::Verb(deed))] => {
                    sentences.push(self.say(OPENING, &[("name", &name), ("place", &place), ("deed", deed)]));
                    continue;
                }
                [_] => sentences.push(self.say(PLACED, &[("name", &name), ("place", &place)])),
                _ => sentences.push(sentence(&format!("{name} were {place}"))),
            }
            sentences.extend(aims.into_iter().map(|(name, aim)| match aim {
                Deed::Verb(deed) => self.say(HOPING, &[("name", name), ("deed", &deed)]),
                other => other.into_sentence(),
            }));
        }
        joined(sentences)
    }

    fn tell(&mut self, turn: &'a Turn) -> String {
        let name = self.scene.name(turn.seat);
        let victim = turn.victim.map_or("a bystander".into(), |seat| self.scene.name(seat));
        let favoured = self.scene.name(turn.favoured_by.unwrap_or(turn.seat));
        let moved =
            self.places.get_mut(turn.seat.0).is_some_and(|was| std::mem::replace(was, &turn.place) != turn.place);
        let telling = turn.telling.trim();
        // A telling that starts with its subject stands by itself.
        if name.split_whitespace().any(|word| telling.split([' ', ',', '’', '\'']).next() == Some(word)) {
            return sentence(telling);
        }
        let elsewhere = turn.victim != Some(turn.seat);
        let (with_deed, alone) = match turn.outcome.filter(|_| telling.is_empty()) {
            None | Some(Outcome::Waited) => (MEANT, String::new()),
            Some(Outcome::AsDeclared) => (DONE, String::new()),
            Some(Outcome::Success) => (MANAGED, format!("{name} was put to the test, and prevailed")),
            Some(Outcome::Failure) => (FAILED, format!("{name} was put to the test, and fell short")),
            Some(Outcome::Worst) => (RUINED, format!("For {name} it could hardly have gone worse")),
            Some(Outcome::Change) => (TURNED, format!("For {name} things took another turn")),
            Some(Outcome::Misfortune) if elsewhere => (SHIFTED, format!("The harm meant for {name} fell on {victim}")),
            Some(Outcome::Misfortune) => (SOURED, format!("Ill luck found {name}")),
            Some(Outcome::Rewritten) => (BLESSED, format!("For once events bent to {favoured}’s will")),
        };
        let mut sentences = Vec::new();
        if moved && !turn.place.is_empty() {
            sentences.push(sentence(&format!("By now {name} was {}", whereabouts(&turn.place))));
        }
        match Deed::read(&turn.intent, &name) {
            Deed::Verb(deed) => {
                let slots = [("name", &*name), ("deed", &deed), ("victim", &victim), ("favoured", &favoured)];
                sentences.push(self.say(with_deed, &slots));
            }
            other => sentences.extend([other.into_sentence(), sentence(&alone)]),
        }
        if telling.is_empty() && !turn.keywords.is_empty() {
            let matter = text::list(turn.keywords.iter().map(|word| uncapitalised(word, self.scene)));
            sentences.push(self.say(MATTER, &[("matter", &matter)]));
        }
        sentences.push(sentence(telling));
        joined(sentences)
    }
}

fn joined(sentences: impl IntoIterator<Item = String>) -> String {
    sentences.into_iter().filter(|sentence| !sentence.is_empty()).collect::<Vec<_>>().join(" ")
}

fn paragraphs(prose: &str) -> Vec<String> {
    let prose = prose.replace("\r\n", "\n");
    prose.split("\n\n").map(str::trim).filter(|paragraph| !paragraph.is_empty()).map(String::from).collect()
}
