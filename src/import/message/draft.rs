//! An order while it is being read: its words, and who and what they name.

use std::ops::Range;

use super::Order;
use super::context::Context;
use super::headline::tidy_title;
use super::lexicon::{Lexicon, Word, as_typed, words};
use super::line::Line;
use super::parts::Parts;
use super::sender::{Sender, played_by, plays_nobody};
use super::sentence::sentences;
use super::vocabulary::{Names, Vocabulary};
use crate::world::{Label, Phrase, ProvinceId, Refusal, SocietyId, Subject};

/// In words. What follows in the answer to a label is taken for an explanation.
const LONGEST_ANSWER: usize = 40;

/// All that one message is read with.
pub struct Reader<'a> {
    pub sender: &'a Sender,
    pub vocabulary: Vocabulary,
    pub places: Lexicon<ProvinceId>,
    /// With those that the sender has not heard of.
    pub all_names: Names,
    /// Never empty.
    pub played: Vec<Subject>,
}

impl<'a> Reader<'a> {
    pub fn new(sender: &'a Sender) -> Result<Self, Refusal> {
        let mut played = played_by(&sender.known, sender.player);
        if played.is_empty() {
            played = played_by(&sender.world, sender.player);
        }
        if played.is_empty() {
            return Err(plays_nobody(sender.name(), &sender.world));
        }
        let provinces = sender.known.land.iter().flat_map(|land| &land.provinces).map(|it| (&it.name, it.id));
        let places = Lexicon::of(as_typed, provinces.chain(sender.towns.iter().map(|(name, id)| (name, *id))));
        Ok(Self {
            sender,
            vocabulary: Vocabulary::of(&sender.known),
            places,
            all_names: Names::of(&sender.world),
            played,
        })
    }
}

pub struct Draft<'a> {
    pub reader: &'a Reader<'a>,
    pub order: Order,
    pub parts: Parts,
    /// The words of the title.
    pub opening: Vec<Word>,
    /// The free words and the description.
    pub prose: String,
    pub is_veiled: bool,
}

impl<'a> Draft<'a> {
    pub fn read(reader: &'a Reader, message: &str, lines: &[Line], block: Range<usize>, context: &Context) -> Self {
        let own = &lines[block.clone()];
        let text = &message[lines[block.start].span.start..lines[block.end - 1].span.end];
        let (actor, is_guess) = context.actor_at(block.start);
        let parts = Parts::of(own, &reader.vocabulary);
        let prose = parts.all(None).chain(parts.all(Some(Label::Description))).collect::<Vec<_>>().join("\n");
        let order = Order {
            number: parts.number,
            unknown_labels: parts.unknown_labels.clone(),
            ..Order::new(block, text, actor)
        };
        let is_veiled = own.iter().any(|line| line.is_veiled);
        let mut draft = Self { reader, order, parts, opening: Vec::new(), prose, is_veiled };
        draft.read_title();
        draft.read_actor(is_guess);
        draft.read_target();
        draft.read_place();
        draft.read_preset();
        draft.guess_target();
        draft.read_faith();
        draft.read_project();
        draft.read_terms();
        draft.read_modifiers();
        draft.read_secrecy(context);
        draft
    }

    /// A block of the form that was left as it came, or one that says "none".
    pub fn is_untouched(&self) -> bool {
        use Label::*;
        let says = [
            None,
            Some(Title),
            Some(Type),
            Some(Description),
            Some(Target),
            Some(Supports),
            Some(Project),
            Some(Skill),
        ];
        let mut said = says
            .into_iter()
            .flat_map(|label| self.parts.all(label))
            .chain(self.parts.unknown.iter().map(String::as_str));
        said.all(|value| self.reader.vocabulary.is(Phrase::Nothing, &words(value)))
    }

    /// What the player wrote after a label, unless that is "none".
    pub fn answer(&self, label: Label) -> Option<(String, Vec<Word>)> {
        let typed = self.parts.given(label)?;
        let mut words = words(typed);
        words.truncate(LONGEST_ANSWER);
        (!self.reader.vocabulary.is(Phrase::Nothing, &words)).then(|| (typed.into(), words))
    }

    pub fn guess(&mut self, label: Label) {
        self.order.guesses.insert(label);
    }

    pub fn warn(&mut self, label: Label, warning: String) {
        if self.order.warnings.len() < 20 {
            self.order.warnings.push((label, warning));
        }
    }

    pub fn home(&self) -> Option<SocietyId> {
        self.reader.sender.known.home(self.order.actor)
    }

    fn read_title(&mut self) {
        let reader = self.reader;
        let mut tags = Vec::new();
        // "Action: raid" gives the type, and "Name: Ada" the player.
        let is_type = |value: &str| self.parts.given(Label::Type).is_none() && reader.is_type(value);
        let is_signature = |value: &&str| reader.vocabulary.players.whole(&words(value)).is_some();
        let labelled = self.parts.all(Some(Label::Title)).find(|it| !is_signature(it));
        let mut title = match labelled {
            Some(value) if is_type(value) => reader.headline(value, &mut tags),
            Some(value) => tidy_title(&reader.without_brackets(value, &mut tags)),
            None => String::new(),
        };
        for free in self.parts.all(None) {
            let headline = reader.headline(super::marker::without_bullet(free).unwrap_or(free), &mut tags);
            title = if title.is_empty() { headline } else { title };
        }
        let description = self.parts.given(Label::Description).and_then(|it| it.lines().next());
        if let Some(first) = description.filter(|_| title.is_empty()).and_then(|it| sentences(it).first().copied()) {
            title = tidy_title(&reader.without_brackets(first, &mut tags));
            self.order.guesses.insert(Label::Title);
        }
        self.parts.fields.append(&mut tags);
        self.opening = words(&title);
        self.order.title = title;
    }
}
