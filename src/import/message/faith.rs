//! The faith that an order preaches.

use super::draft::Draft;
use super::lexicon::{Lexicon, Word, singular, words};
use crate::world::{FaithId, Label, text};

impl Draft<'_> {
    /// The one that the player names, of those that they know. With none, the action preaches their own.
    pub fn read_faith(&mut self) {
        let sender = self.reader.sender;
        let converts = sender.world.rules.preset(&self.order.preset).is_some_and(|it| it.converts);
        let both = |(name, id): (&String, FaithId)| {
            let bare = text::running(name).trim_start_matches("the ").to_owned();
            [(name.clone(), id), (bare, id)]
        };
        let names = Lexicon::of(singular, sender.known.faiths_founded().map(|it| (&it.name, it.id)).flat_map(both));
        // In "convert them from the Old Way to the New", the one after "from" is not meant.
        let meant = |words: &[Word]| {
            let is_left = |at: usize| {
                words[..at].iter().rev().find(|it| it.folded != "the").is_some_and(|it| it.folded == "from")
            };
            names.all(words).iter().find(|hit| !is_left(hit.at)).map(|hit| hit.meanings[0])
        };
        match self.answer(Label::Faith) {
            Some((typed, words)) => {
                self.order.faith = meant(&words).or_else(|| names.near(&words).copied());
                if self.order.faith.is_none() {
                    self.warn(Label::Faith, format!("{} is no faith that they know of.", text::quoted(&typed)));
                } else if meant(&words).is_none() {
                    self.guess(Label::Faith);
                }
            }
            None if converts => self.order.faith = meant(&self.opening).or_else(|| meant(&words(&self.prose))),
            None => {}
        }
    }
}
