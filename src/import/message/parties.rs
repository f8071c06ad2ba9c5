//! Who acts, against whom, and where, among those that the sender knows of.

use super::draft::Draft;
use super::lexicon::Word;
use super::vocabulary::Names;
use crate::world::{Label, Subject, text};

impl Draft<'_> {
    pub fn read_actor(&mut self, is_guess: bool) {
        let sender = self.reader.sender;
        let names = &self.reader.vocabulary.names;
        let is_own = |subject| sender.commands(subject);
        let Some((typed, words)) = self.answer(Label::Actor) else { return self.guess_actor(is_guess) };
        // "Ysolde of Varn" is Ysolde, and "the Marshal of Varn" too.
        let person =
            names.mentions(&words, |it| is_own(it) && it.person().is_some()).into_iter().min_by_key(|it| !it.is_exact);
        let named =
            names.mentions(&words, |_| true).into_iter().find(|it| it.is_exact && it.subject.person().is_some());
        let own = || {
            person
                .filter(|it| it.is_exact || named.is_none())
                .or_else(|| names.named(&words, is_own).filter(|_| named.is_none()))
        };
        let usual = text::running(sender.world.name(self.order.actor));
        match own().or(named).or_else(|| names.named(&words, |_| true)) {
            Some(found) if is_own(found.subject) => {
                self.order.actor = found.subject;
                self.order.guesses.extend((!found.is_exact).then_some(Label::Actor));
            }
            _ if self.reader.vocabulary.players.whole(&words) == Some(&sender.player) || is_oneself(&words) => {
                self.guess_actor(is_guess)
            }
            Some(found) => {
                let other = text::running(sender.world.name(found.subject));
                self.warn(Label::Actor, format!("{} does not play {other}, so {usual} acts.", sender.name()));
                self.guess(Label::Actor);
            }
            None => {
                let typed = text::quoted(&typed);
                let name = sender.name();
                self.warn(Label::Actor, format!("{typed} is nobody that {name} knows of, so {usual} acts."));
                self.guess(Label::Actor);
            }
        }
        self.check_actor();
    }

    /// "Ysolde raids Sele", "Have the Marshal raid Sele".
    fn guess_actor(&mut self, mut is_guess: bool) {
        const ASKS: [&str; 6] = ["have", "send", "let", "order", "for", "as"];
        let sender = self.reader.sender;
        let words = &self.opening;
        let asks = words.first().is_some_and(|word| ASKS.contains(&word.folded.as_str()));
        let mut own = self.reader.vocabulary.names.mentions(words, |it| sender.commands(it));
        own.retain(|it| it.subject.society().is_some() || !words[it.at + it.len - 1].is_possessive);
        let leads = own.iter().find(|it| {
            it.at <= usize::from(asks)
                || it.subject.society().is_some()
                    && is_guess
                    && it.at <= 3
                    && !self.reader.vocabulary.suggests_a_preset(&words[..it.at])
        });
        if let Some(found) = leads.filter(|it| is_guess || it.subject != self.order.actor) {
            self.order.actor = found.subject;
            is_guess = true;
        }
        self.order.guesses.extend(is_guess.then_some(Label::Actor));
        self.check_actor();
    }

    /// The player may not know of a death.
    fn check_actor(&mut self) {
        let sender = self.reader.sender;
        if !sender.world.can_act(self.order.actor) {
            let name = sender.known.name(self.order.actor);
            let gone = self.order.actor;
            self.warn(Label::Actor, format!("{name} has died or fallen, though {} does not know it.", sender.name()));
            if sender.world.values(gone).is_none() {
                self.order.actor = self.home().map_or(self.reader.played[0], Subject::from);
                self.guess(Label::Actor);
            }
        }
    }

    pub fn read_target(&mut self) {
        let Some((typed, words)) = self.answer(Label::Target) else { return };
        let (reader, sender) = (self.reader, self.reader.sender);
        let exact =
            |names: &Names| names.mentions(&words, |it| it.society().is_some()).into_iter().find(|it| it.is_exact);
        let place = reader.places.all(&words).first().map(|hit| hit.meanings[0]);
        let mut found = exact(&reader.vocabulary.names);
        if let Some(unheard) = exact(&reader.all_names).filter(|_| found.is_none() && place.is_none()) {
            let name = text::running(sender.world.name(unheard.subject));
            self.warn(Label::Target, format!("{} has not heard of {name}, so the order has no target.", sender.name()));
            return;
        }
        found = found
            .or_else(|| reader.vocabulary.names.named(&words, |_| true).filter(|it| it.is_exact || place.is_none()));
        self.order.place =
            place.filter(|_| found.is_none_or(|it| it.len < words.len() && reader.places.at(&words, it.at).is_none()));
        let holder = || sender.known.holder(sender.known.province(place?)?);
        let target = found.and_then(|it| sender.known.home(it.subject)).or_else(holder);
        if target.is_none() && place.is_none() && found.is_none() {
            self.warn(
                Label::Target,
                format!("{} is no society that {} knows of.", text::quoted(&typed), sender.name()),
            );
        }
        self.order.target =
            target.filter(|it| Some(*it) != self.home() || self.order.actor.person().is_some() && found.is_some());
        if self.order.target.is_some() && found.is_none_or(|it| !it.is_exact || it.subject.person().is_some()) {
            self.guess(Label::Target);
        }
        let societies =
            reader.vocabulary.names.mentions(&words, |it| it.society().is_some_and(|id| Some(id) != target));
        if let Some(other) = societies.iter().find(|it| it.is_exact && target.is_some()) {
            let other = text::running(sender.known.name(other.subject));
            self.warn(Label::Target, format!("An action has one target, so {other} is not aimed at."));
        }
    }

    pub fn read_place(&mut self) {
        let (reader, sender) = (self.reader, self.reader.sender);
        let Some((typed, words)) = self.answer(Label::Place) else {
            // A province may share its name with a society, or with an everyday word.
            let is_place = |at: usize| at > 0 && self.opening[at].is_capital;
            let names = reader.vocabulary.names.mentions(&self.opening, |_| true);
            let hits = reader.places.all(&self.opening);
            let hit = hits.iter().find(|hit| {
                is_place(hit.at) && !names.iter().any(|it| it.is_exact && it.at == hit.at && it.len >= hit.len)
            });
            if let Some(hit) = hit.filter(|_| self.order.place.is_none()) {
                self.order.place = Some(hit.meanings[0]);
                self.guess(Label::Place);
            }
            return;
        };
        match reader.places.all(&words).first() {
            Some(hit) => {
                self.order.place = Some(hit.meanings[0]);
                self.order.guesses.extend((hit.meanings.len() > 1).then_some(Label::Place));
            }
            None if sender.known.land.is_none() => {}
            None => match reader.places.near(&words) {
                Some(place) => {
                    self.order.place = Some(*place);
                    self.guess(Label::Place);
                }
                None => self.warn(
                    Label::Place,
                    format!("{} is no place that {} knows of.", text::quoted(&typed), sender.name()),
                ),
            },
        }
    }
}

fn is_oneself(words: &[Word]) -> bool {
    const OWN: [&str; 8] = ["me", "we", "i", "myself", "society", "government", "state", "ruling"];
    words.first().is_some_and(|word| OWN.contains(&word.folded.as_str()))
}
