//! A campaign's words and names, made ready to be looked for.

use std::collections::BTreeMap;

use super::lexicon::{Lexicon, Word, as_typed, singular, stem, words};
use crate::fudge::{Ladder, Level};
use crate::words::Words;
use crate::world::ruleset::Preset;
use crate::world::{AttrKey, Label, Phrase, PlayerId, Subject, World};

const OTHER_TASKS: [(&str, i32); 12] = [
    ("very easy", -2),
    ("simple", -1),
    ("average", 0),
    ("medium", 0),
    ("moderate", 0),
    ("standard", 0),
    ("difficult", 1),
    ("tough", 1),
    ("challenging", 1),
    ("very difficult", 2),
    ("v hard", 2),
    ("extremely hard", 3),
];

pub struct Vocabulary {
    pub labels: Lexicon<Label>,
    /// Their own names, to their keys.
    pub presets: Lexicon<String>,
    /// The words that suggest them, with their names.
    pub cues: Lexicon<String>,
    pub attributes: Lexicon<AttrKey>,
    pub tasks: Lexicon<Level>,
    pub levels: Lexicon<Level>,
    pub players: Lexicon<PlayerId>,
    pub names: Names,
    phrases: BTreeMap<Phrase, Lexicon<()>>,
}

impl Vocabulary {
    pub fn of(world: &World) -> Self {
        let (rules, lists) = (&world.rules, &world.rules.lore.orders);
        let synonyms = lists.labels.iter().flat_map(|(label, list)| list.iter().map(|word| (word.as_str(), *label)));
        // With no faith in the world, "convert" means what it does in everyday speech.
        let in_use = || rules.presets_in_use().filter(|it| !it.converts || world.faiths_founded().next().is_some());
        let presets = || in_use().flat_map(|it| [(&it.key, it.key.clone()), (&it.label, it.key.clone())]);
        let cues = in_use().flat_map(|preset| {
            lists.presets.get(&preset.key).into_iter().flatten().map(|word| (word, preset.key.clone()))
        });
        let attributes = rules.sheet().flat_map(|it| {
            let others = lists.attributes.get(it.key.as_str()).into_iter().flatten().map(String::as_str);
            [it.name.as_str(), it.key.as_str()].into_iter().chain(others).map(|name| (name, it.key.clone()))
        });
        let humanities = rules.humanities.iter().filter(|it| !it.retired);
        let humanities = humanities.filter_map(|it| Some((it.name.as_str(), it.aspects.first()?.key.clone())));
        let military = ["force", "prowess", "military", "army"].map(|name| (name, AttrKey::FORCE));
        let ladder = |ladder| Level::all().map(move |level| (level.word(ladder), level));
        let players = world.players.iter().map(|player| (player.name.as_str(), player.id));
        let first_names = players.clone().filter_map(|(name, id)| Some((name.split_once(' ')?.0, id)));
        let phrases = |phrase: &Phrase| {
            let form = if matches!(phrase, Phrase::Order | Phrase::Heading) { singular } else { as_typed };
            (*phrase, Lexicon::of(form, lists.phrases.get(phrase).into_iter().flatten().map(|word| (word, ()))))
        };
        Self {
            labels: Lexicon::of(singular, Label::ALL.iter().map(|label| (label.label(), *label)).chain(synonyms)),
            presets: Lexicon::of(stem, presets()),
            cues: Lexicon::of(stem, presets().filter(|(_, key)| key != Preset::FREEFORM).chain(cues)),
            attributes: Lexicon::of(singular, attributes.chain(humanities).chain(military)),
            tasks: Lexicon::of(
                as_typed,
                ladder(Ladder::Task).chain(OTHER_TASKS.map(|(it, at)| (it, Level::clamped(at)))),
            ),
            levels: Lexicon::of(as_typed, ladder(Ladder::Level).chain(ladder(Ladder::Scope))),
            players: Lexicon::of(as_typed, players.chain(first_names)),
            names: Names::of(world),
            phrases: Phrase::ALL.iter().map(phrases).collect(),
        }
    }

    pub fn phrases(&self, phrase: Phrase) -> &Lexicon<()> {
        &self.phrases[&phrase]
    }

    pub fn is(&self, phrase: Phrase, words: &[Word]) -> bool {
        self.phrases(phrase).whole(words).is_some()
    }

    pub fn opens_with(&self, phrase: Phrase, words: &[Word]) -> bool {
        self.phrases(phrase).at(words, 0).is_some()
    }

    pub fn has(&self, phrase: Phrase, words: &[Word]) -> bool {
        (0..words.len()).any(|at| self.phrases(phrase).at(words, at).is_some())
    }

    pub fn suggests_a_preset(&self, words: &[Word]) -> bool {
        (0..words.len()).any(|at| self.cues.at(words, at).is_some())
    }

    /// Whether the words ask for secrecy anywhere, other than in "not secret".
    pub fn speaks_of_secrecy(&self, words: &[Word]) -> bool {
        let is_denied = |at: usize| at > 0 && self.phrases(Phrase::Open).at(words, at - 1).is_some_and(|it| it.len > 1);
        let secret = self.phrases(Phrase::Secret);
        secret.all(words).iter().any(|hit| !is_denied(hit.at)) || words.iter().any(|it| secret.has_long_one_near(it))
    }
}

/// The societies and living persons of a world.
pub struct Names {
    whole: Lexicon<Subject>,
    /// Single words of longer names, and the titles of offices.
    parts: Lexicon<Subject>,
}

/// A name among words.
#[derive(Clone, Copy)]
pub struct Mention {
    pub at: usize,
    pub len: usize,
    pub subject: Subject,
    /// False for a part of the name, or a slip.
    pub is_exact: bool,
}

impl Names {
    pub fn of(world: &World) -> Self {
        let persons = || world.persons.iter().filter(|person| person.alive);
        let mut present: Vec<(&str, Subject)> = world.living().map(|it| (it.name.as_str(), it.id.into())).collect();
        present.extend(persons().map(|it| (it.name.as_str(), Subject::from(it.id))));
        let others = world
            .societies
            .iter()
            .flat_map(|it| [&it.name, &it.style, &it.record.name].map(|name| (name.as_str(), Subject::from(it.id))));
        let parts = present.iter().flat_map(|&(name, subject)| {
            let telling = words(name).into_iter().filter(|word| word.is_capital && word.folded.len() > 2);
            telling.map(move |word| (word.folded, subject))
        });
        let titles = persons().flat_map(|it| it.offices.iter().map(|office| (office.title.clone(), it.id.into())));
        Self {
            whole: Lexicon::of(singular, present.iter().copied().chain(others)),
            parts: Lexicon::of(singular, parts.chain(titles)),
        }
    }

    /// Of several who bear a name, the one that is `wanted`. A part of a name counts if it has a capital, and is only one's.
    pub fn mentions(&self, words: &[Word], wanted: impl Fn(Subject) -> bool) -> Vec<Mention> {
        let mut found = Vec::new();
        let mut at = 0;
        while at < words.len() {
            let whole = self.whole.at(words, at);
            let is_exact = whole.is_some();
            let Some(hit) = whole.or_else(|| self.parts.at(words, at).filter(|_| words[at].is_capital)) else {
                at += 1;
                continue;
            };
            let mut bearers = hit.meanings.iter().copied().filter(|subject| wanted(*subject));
            let subject = bearers.next().filter(|_| is_exact || bearers.next().is_none());
            found.extend(subject.map(|subject| Mention { at, len: hit.len, subject, is_exact }));
            at += hit.len;
        }
        found
    }

    /// A name that is misspelt, or made into an adjective: "Vran", "Ombrian".
    pub fn slip(&self, words: &[Word], wanted: impl Fn(Subject) -> bool) -> Option<Mention> {
        let adjective = |word: &Word| {
            let singular = singular(&word.folded);
            let roots = ["ian", "ean", "an", "ish", "ese", "ite", "ic", "i", "n"].map(|it| singular.strip_suffix(it));
            let names =
                roots.into_iter().flatten().flat_map(|root| ["", "e", "y", "a", "ia"].map(|it| format!("{root}{it}")));
            names.into_iter().find_map(|folded| self.whole.whole(&[Word { folded, ..word.clone() }]))
        };
        let single = |(at, word): (usize, &Word)| {
            let one = std::slice::from_ref(word);
            let found = adjective(word).or_else(|| self.whole.near(one)).or_else(|| self.parts.near(one));
            found.filter(|it| wanted(**it)).map(|&subject| Mention { at, len: 1, subject, is_exact: false })
        };
        let whole = self.whole.near(words).filter(|it| wanted(**it));
        let whole = whole.map(|&subject| Mention { at: 0, len: words.len(), subject, is_exact: false });
        whole.or_else(|| words.iter().enumerate().take(20).find_map(single))
    }

    /// Whoever the answer to a label names. A whole name wins over a title before it.
    pub fn named(&self, words: &[Word], wanted: impl Fn(Subject) -> bool + Copy) -> Option<Mention> {
        let mentions = self.mentions(words, wanted);
        let best = mentions.iter().min_by_key(|it| (!it.is_exact, words[it.at + it.len - 1].is_possessive));
        best.copied().or_else(|| self.slip(words, wanted))
    }
}
