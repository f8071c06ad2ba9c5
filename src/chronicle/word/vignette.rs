//! A scene told as a story, in the table's own words wherever it left any.

use super::prose::sentence;
use super::typed::{Deed, is_predicate, uncapitalised, whereabouts};
use super::voice::{Cues, Voice};
use crate::chance::{Chance, Seeded};
use crate::chronicle::Templates;
use crate::clamp::{Outcome, Turn};
use crate::world::scene::{Participant, Scene};
use crate::world::{KnownTo, Trait, TraitKind, text};

/// A scene's paragraphs: the GM's own if there are any, and otherwise its [`story`].
pub fn vignette(scene: &Scene) -> Vec<String> {
    let written = paragraphs(&scene.event.prose);
    if written.is_empty() { story(scene) } else { written }
}

/// The record as a story, from our templates: who was where, each turn that is over, and what it left on them.
pub fn story(scene: &Scene) -> Vec<String> {
    told(scene, &mut Voice::new(&Templates::ours(), 0))
}

/// The same from the templates of `book`, but in a voice of its own, so that a scene reads alike wherever it is told.
pub(super) fn told(scene: &Scene, book: &mut Voice) -> Vec<String> {
    let voice = book.apart(Seeded::of_text(&scene.event.title).below(12) as usize);
    let mut teller = Teller { scene, voice, places: scene.cast.iter().map(|who| who.opening.as_str()).collect() };
    let founders = scene.cast.iter().filter(|member| member.entered == 0);
    let mut story = vec![teller.introduce(founders.collect())];
    for (number, turn) in scene.turns.iter().enumerate() {
        let newcomers = scene.cast.iter().filter(|member| number > 0 && member.entered == number);
        let mut sentences = vec![teller.introduce(newcomers.collect())];
        if turn.together && (number == 0 || !scene.turns[number - 1].together) {
            sentences.push(teller.say("together", &Cues::default()));
        }
        sentences.push(teller.tell(turn));
        story.extend(paragraphs(&joined(sentences)));
    }
    // A mark that is more secret than the scene stays out, so that the story is safe to copy into its prose.
    let open =
        |mark: &Trait| mark.secrecy.known_to == KnownTo::All || mark.secrecy.known_to == scene.event.secrecy.known_to;
    story.push(joined(scene.marks.iter().filter(|(_, mark)| open(mark)).map(|(name, mark)| teller.mark(name, mark))));
    story.retain(|paragraph| !paragraph.is_empty());
    book.adopt(teller.voice);
    story
}

struct Teller<'s, 't> {
    scene: &'s Scene,
    voice: Voice<'t>,
    /// By seat, where each was last said to be.
    places: Vec<&'s str>,
}

impl<'s> Teller<'s, '_> {
    /// Nothing, if the templates have no such section.
    fn say(&mut self, section: &str, cues: &Cues) -> String {
        sentence(&self.voice.attempt(&[format!("scene.{section}").as_str()], cues).unwrap_or_default())
    }

    /// Those who share a place are placed together, and then each one's aim is told.
    fn introduce(&mut self, mut waiting: Vec<&Participant>) -> String {
        let mut sentences = Vec::new();
        while let Some(place) = waiting.first().map(|first| whereabouts(&first.opening)) {
            let there: Vec<_> =
                waiting.extract_if(.., |who| text::same_name(&whereabouts(&who.opening), &place)).collect();
            let names = text::list(there.iter().map(|who| &who.character.name));
            let cues = about(&names).with("names", &names).with("clause", &place);
            let aims: Vec<_> =
                there.iter().map(|who| (&who.character.name, Deed::read(&who.aim, &who.character.name))).collect();
            match &aims[..] {
                _ if place.is_empty() => {}
                [(_, Deed::Verb(deed))] => {
                    sentences.push(self.say("opening", &cues.with("aim", deed)));
                    continue;
                }
                [_] => sentences.push(self.say("place", &cues)),
                _ => sentences.push(self.say("place.shared", &cues)),
            }
            sentences.extend(aims.into_iter().map(|(name, aim)| match aim {
                Deed::Verb(deed) => self.say("aim", &about(name).with("aim", deed)),
                other => other.into_sentence(),
            }));
        }
        joined(sentences)
    }

    fn tell(&mut self, turn: &'s Turn) -> String {
        let scene = self.scene;
        let name = scene.name(turn.seat);
        let moved =
            self.places.get_mut(turn.seat.0).is_some_and(|was| std::mem::replace(was, &turn.place) != turn.place);
        let telling = turn.telling.trim();
        // A telling that starts with its subject stands by itself.
        if name.split_whitespace().any(|word| telling.split([' ', ',', '’', '\'']).next() == Some(word)) {
            return sentence(telling);
        }
        let victim = match turn.victim {
            Some(seat) => scene.name(seat),
            None => self.voice.say("scene.bystander", &Cues::default()),
        };
        let cues = about(&name).with("rival", victim).with("victor", scene.name(turn.favoured_by.unwrap_or(turn.seat)));
        let section = match turn.outcome.filter(|_| telling.is_empty()) {
            None | Some(Outcome::Waited) => "meant",
            Some(Outcome::AsDeclared) => "done",
            Some(Outcome::Success) => "success",
            Some(Outcome::Failure) => "failure",
            Some(Outcome::Worst) => "worst",
            Some(Outcome::Change) => "change",
            Some(Outcome::Misfortune) if turn.victim != Some(turn.seat) => "bounced",
            Some(Outcome::Misfortune) => "misfortune",
            Some(Outcome::Rewritten) => "fortune",
        };
        let mut sentences = Vec::new();
        if moved && !turn.place.is_empty() {
            sentences.push(self.say("moved", &about(&name).with("clause", whereabouts(&turn.place))));
        }
        match Deed::read(&turn.intent, &name) {
            Deed::Verb(deed) => sentences.push(self.say(section, &cues.with("aim", deed))),
            other => sentences.extend([other.into_sentence(), self.say(&format!("{section}.bare"), &cues)]),
        }
        // Keywords are prompts for the table and no part of the story, so only a GM's own templates tell of them.
        if telling.is_empty() && !turn.keywords.is_empty() {
            let story = text::list(turn.keywords.iter().map(|word| uncapitalised(word, scene)));
            sentences.push(self.say("keywords", &about(&name).with("topic", story)));
        }
        sentences.push(sentence(telling));
        joined(sentences)
    }

    fn mark(&mut self, bearer: &str, mark: &Trait) -> String {
        let section = match mark.kind {
            TraitKind::Wound => "mark.wound",
            TraitKind::Bond => "mark.bond",
            TraitKind::Secret => "mark.secret",
            TraitKind::Special => "mark.special",
            _ if is_predicate(&mark.name) => "mark.saying",
            _ => "mark",
        };
        let topic = if section == "mark" { mark.name.clone() } else { uncapitalised(&mark.name, self.scene) };
        let cues = about(bearer).with("topic", topic.trim_end_matches('.'));
        self.say(section, &cues)
    }
}

fn about(name: &str) -> Cues {
    Cues::default().with("person", name)
}

fn joined(sentences: impl IntoIterator<Item = String>) -> String {
    sentences.into_iter().filter(|sentence| !sentence.is_empty()).collect::<Vec<_>>().join(" ")
}

fn paragraphs(prose: &str) -> Vec<String> {
    let prose = prose.replace("\r\n", "\n");
    prose.split("\n\n").map(str::trim).filter(|paragraph| !paragraph.is_empty()).map(String::from).collect()
}
