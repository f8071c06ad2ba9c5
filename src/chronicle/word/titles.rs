//! An action's title in a sentence. It may be an order, a name, a question or a joke, so it is only ever quoted.

use super::narrator::Narrator;
use super::voice::Cues;
use crate::chronicle::sift::story_kind::{Grade, StoryKind};
use crate::world::{Event, text};

/// The presets that put something to their target, and those that do something to it.
const OFFERS: [&str; 4] = ["diplomacy", "alliance", "overtures", "peace"];
const INJURIES: [&str; 5] = ["raid", "block", "intimidation", "sanctions", "espionage"];

/// For each preset, the words with which people merely ask for it.
const PLAIN_ORDERS: [(&str, &str); 10] = [
    ("alliance", "ally offer propose seek"),
    ("diplomacy", "envoy envoys negotiate open send talk talks"),
    ("espionage", "send spies spy"),
    ("intimidation", "intimidate threaten"),
    ("peace", "make offer propose seek sue"),
    ("raid", "pillage plunder"),
    ("sanctions", "embargo impose sanction"),
    ("settle", "colonise colonize"),
    ("taxation", "collect increase levy raise tax taxes"),
    ("war", "assault attack capture conquer declare fight go invade invasion make march recapture retake seize take"),
];
/// A shorter word is one letter from too many others.
const SHORTEST_MISSPELT: usize = 5;
const SMALL_WORDS: &str = "a against an and at for from in into of on the to upon with";

impl Narrator<'_> {
    /// A titled deed and its result. A preset's own wordings tell of its usual deed, which this may be nothing like,
    /// so it gets plain ones.
    pub(super) fn in_own_words(
        &mut self,
        event: &Event,
        story: StoryKind,
        cues: &Cues,
    ) -> Option<(String, Option<String>)> {
        let topic = story.key(event);
        let grade = Grade::of(event);
        let title = self.title_of(event)?;
        let deed = self.in_older_frame(event, topic, cues).or_else(|| {
            let keys = [&format!("deed.quoted.{topic}"), "deed.quoted.abroad", "deed.quoted"];
            self.voice.attempt(&keys, &cues.clone().with("title", title))
        })?;
        let family = match topic {
            _ if event.target.is_none() => "result.titled",
            _ if OFFERS.contains(&topic) => "result.titled.offer",
            _ if INJURIES.contains(&topic) => "result.titled.injury",
            _ => "result.titled",
        };
        let result = match story {
            StoryKind::War => grade.and_then(|grade| self.result(topic, grade, cues)),
            _ => self.graded(family, grade, cues),
        };
        let is_named =
            |target| [Some(&deed), result.as_ref()].iter().flatten().any(|it| it.contains(&self.at.called(target)));
        let frame = if story == StoryKind::War { "deed.against" } else { "deed.concerning" };
        Some((if event.target.is_none_or(is_named) { deed } else { self.voice.frame(frame, cues, deed) }, result))
    }

    /// We have no such sections, but a GM's templates may. They are given words that fit whatever the title is.
    fn in_older_frame(&mut self, event: &Event, topic: &str, cues: &Cues) -> Option<String> {
        let keys = ["deed.matter.offer", "deed.aim", "deed.matter"];
        let keys = &keys[usize::from(!OFFERS.contains(&topic))..];
        keys.iter().find(|key| self.voice.knows(key))?;
        let name = self.name_from_title(event)?;
        let aim = self.voice.say("work.aim.quoted", &Cues::default().with("title", &name));
        self.voice.attempt(keys, &cues.clone().with("aim", aim).with("title", name))
    }

    /// A titled event as something to look back on.
    pub(super) fn recalled(&mut self, event: &Event) -> Option<String> {
        self.voice.attempt(&["memory.titled"], &Cues::default().with("title", self.title_of(event)?))
    }

    /// A project, or an action that was aided, by its title.
    pub(super) fn name_from_title(&mut self, event: &Event) -> Option<String> {
        let mut voice = self.voice.apart(0);
        let name = voice.attempt(&["work.quoted"], &Cues::default().with("title", self.title_of(event)?));
        self.voice.adopt(voice);
        name
    }

    pub(super) fn titled(&mut self, event: &Event, clause: String) -> String {
        let cues = Cues::default().maybe("title", self.title_of(event));
        self.voice.frame("deed.titled", &cues, clause)
    }

    /// In markup, fit to stand in quotation marks. None if it says no more than what kind of event this is, against whom
    /// and where, as "Invade Varn" does.
    pub(super) fn title_of(&self, event: &Event) -> Option<String> {
        let title = Some(super::prose::quotable(&event.title)).filter(|title| !title.is_empty())?;
        let world = self.at.world();
        let label = world.rules.topic_label(&event.topic);
        let verbs = PLAIN_ORDERS.iter().find(|(key, _)| event.topic.preset() == Some(key)).map(|(_, verbs)| *verbs);
        let target = event.target.map(|id| self.at.name(id.into()));
        let place = event.place.and_then(|id| self.at.place(id));
        let known = [Some(label.as_str()), Some(SMALL_WORDS), verbs, target, place];
        let known: Vec<_> = known.into_iter().flatten().flat_map(text::words).map(text::fold).collect();
        let typed: Vec<_> = text::words(&event.title).map(text::fold).collect();
        let is_slip =
            |typed: &str, word: &str| word.len() >= SHORTEST_MISSPELT && strsim::osa_distance(typed, word) == 1;
        let is_known = |typed: &String| known.iter().any(|word| typed == word || is_slip(typed, word));
        let is_plain = event.topic.preset().is_some() && !typed.is_empty() && typed.iter().all(is_known);
        (!is_plain && !text::same_name(&title, &label)).then_some(title)
    }
}
