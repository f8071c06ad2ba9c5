//! The preset and the target, where the player names them loosely or not at all.

use std::collections::BTreeSet;

use super::draft::Draft;
use super::lexicon::{Word, words};
use super::links;
use super::vocabulary::Mention;
use crate::world::ruleset::{Preset, Reach};
use crate::world::{Label, SocietyId, Subject, text};

/// How much more a word of the title counts than one of the description.
const TITLE_WEIGHT: i32 = 4;
/// "Don't attack" asks for no war.
const DENIALS: [&str; 3] = ["dont", "not", "never"];

impl Draft<'_> {
    pub fn read_preset(&mut self) {
        let reader = self.reader;
        let presets = &reader.vocabulary.presets;
        if let Some((typed, all)) = self.answer(Label::Type) {
            let named = presets.all(&all);
            let slip =
                || presets.near(&all).or_else(|| all.iter().find_map(|it| presets.near(std::slice::from_ref(it))));
            let suggested = || self.suggested_by(&[(&all, 1)]);
            let first = named.first().map(|hit| hit.meanings[0].clone());
            if let Some(key) = first.or_else(suggested).or_else(|| slip().cloned()) {
                self.order.preset = key;
                self.order.guesses.extend((named.len() != 1).then_some(Label::Type));
                return;
            }
            let is_phase =
                all.iter().all(|word| ["external", "internal", "action", "order"].contains(&word.folded.as_str()));
            if !is_phase && !reader.vocabulary.speaks_of_secrecy(&all) {
                let typed = text::quoted(&typed);
                self.warn(Label::Type, format!("{typed} is no kind of action, so the kind is guessed from the words."));
            }
        }
        let rules = &reader.sender.world.rules;
        let verb = self.opening.get(..1).unwrap_or_default();
        // Many a word is one letter from a cue, so a short one such as "atack" is a slip only beside a foreigner's name.
        let is_aimed = || !self.foreigners(&self.opening).is_empty();
        let is_long = verb.iter().any(|it| it.folded.len() > 8);
        let cue = || reader.vocabulary.cues.near(verb).filter(|_| verb[0].folded.len() > 4 && (is_long || is_aimed()));
        let long_words = || self.opening.chunks(1).filter(|it| it[0].folded.len() > 6);
        let name = || long_words().find_map(|it| presets.near(it)).filter(|_| is_aimed());
        let slip = || presets.near(verb).or_else(cue).or_else(name).cloned();
        let freeform = || rules.presets_in_use().min_by_key(|it| it.key != Preset::FREEFORM).map(|it| it.key.clone());
        let suggested = self.suggested_by(&[(&self.opening, TITLE_WEIGHT), (&words(&self.prose), 1)]);
        self.order.preset = suggested.or_else(slip).or_else(freeform).unwrap_or_default();
        self.guess(Label::Type);
    }

    /// Each phrase counts once. A longer one counts for more, and so do a preset's own name and the first that is found.
    fn suggested_by(&self, texts: &[(&[Word], i32)]) -> Option<String> {
        let (vocabulary, world) = (&self.reader.vocabulary, &self.reader.sender.world);
        let is_abroad = self.order.target.is_some()
            || !self.foreigners(&self.opening).is_empty()
            || self.foreign_holder().is_some();
        let mut scores: Vec<(&Preset, i32)> = Vec::new();
        let mut seen = BTreeSet::new();
        for &(words, weight) in texts {
            for (place, hit) in vocabulary.cues.all(words).into_iter().enumerate() {
                let phrase = &words[hit.at..hit.at + hit.len];
                let is_denied = words[..hit.at].last().is_some_and(|it| DENIALS.contains(&it.folded.as_str()));
                if is_denied || !seen.insert(phrase.iter().map(|word| word.folded.as_str()).collect::<Vec<_>>()) {
                    continue;
                }
                for preset in hit.meanings.iter().filter_map(|key| world.rules.preset(key)) {
                    let is_name = vocabulary.presets.all(phrase).iter().any(|it| it.meanings[0] == preset.key);
                    let score = weight * (2 * hit.len.min(2) as i32 + i32::from(is_name) + 2 * i32::from(place == 0));
                    match scores.iter_mut().find(|(known, _)| known.key == preset.key) {
                        Some((_, total)) => *total += score,
                        None => scores.push((preset, score)),
                    }
                }
            }
        }
        let fit = |preset: &Preset| match preset.phase {
            Reach::External if is_abroad => 3,
            Reach::External => -1,
            _ if preset.settles && world.land.is_none() => -2,
            _ => 0,
        };
        let weight = texts.first().map_or(1, |(_, weight)| *weight);
        let best = scores.into_iter().min_by_key(|(preset, score)| -(score + weight * fit(preset)));
        best.map(|(preset, _)| preset.key.clone())
    }

    /// The other societies that are named, or whose people are, but for one that is to be helped.
    fn foreigners(&self, words: &[Word]) -> Vec<(Mention, SocietyId)> {
        let known = &self.reader.sender.known;
        let abroad =
            |subject: Subject| known.home(subject).filter(|id| Some(*id) != self.home() && subject != self.order.actor);
        let mentions = self.reader.vocabulary.names.mentions(words, |subject| abroad(subject).is_some());
        let is_helped = |it: &Mention| links::is_helped(&words[..it.at]);
        mentions.into_iter().filter(|it| !is_helped(it)).filter_map(|it| Some((it, abroad(it.subject)?))).collect()
    }

    fn foreign_holder(&self) -> Option<SocietyId> {
        let known = &self.reader.sender.known;
        known.holder(known.province(self.order.place?)?).filter(|holder| Some(*holder) != self.home())
    }

    pub fn guess_target(&mut self) {
        let (reader, known) = (self.reader, &self.reader.sender.known);
        let preset = reader.sender.world.rules.preset(&self.order.preset);
        let Some(preset) = preset.filter(|it| it.phase != Reach::Internal && !it.settles) else { return };
        if self.answer(Label::Target).is_some() {
            return;
        }
        // In "With Ombry's ships, raid Sele" the target follows the verb.
        let verb = reader
            .vocabulary
            .cues
            .all(&self.opening)
            .iter()
            .find(|hit| hit.meanings.contains(&preset.key))
            .map(|hit| hit.at);
        let in_title = self.foreigners(&self.opening).into_iter();
        let in_title =
            in_title.min_by_key(|(it, _)| (it.subject.person().is_some(), Some(it.at) < verb)).map(|(_, id)| id);
        let is_foreign = |subject: Subject| subject.society().is_some_and(|id| Some(id) != self.home());
        let slip = |words: &[Word]| {
            reader.vocabulary.names.slip(words, is_foreign).filter(|it| !links::is_helped(&words[..it.at]))
        };
        let further = || {
            let typed = words(self.parts.given(Label::Type).unwrap_or_default());
            let named = |words: &[Word]| self.foreigners(words).first().map(|(_, id)| *id);
            (named(&typed).or_else(|| self.foreign_holder()))
                .or_else(|| {
                    slip(&self.opening)
                        .filter(|it| self.opening[it.at].is_capital)
                        .and_then(|it| known.home(it.subject))
                })
                .or_else(|| named(&words(&self.prose)))
                .or_else(|| slip(&self.opening).and_then(|it| known.home(it.subject)))
        };
        self.order.target = in_title.or_else(|| (preset.phase == Reach::External).then(further).flatten());
        if self.order.target.is_some() {
            return self.guess(Label::Target);
        }
        let unheard =
            reader.all_names.mentions(&self.opening, |it| known.values(it).is_none() && it.society().is_some());
        if let Some(unheard) = unheard.iter().find(|it| it.is_exact) {
            let player = reader.sender.name();
            let name = text::running(reader.sender.world.name(unheard.subject));
            self.warn(Label::Target, format!("{player} has not heard of {name}, so the order has no target."));
        }
    }
}
