//! Whether an order is secret. A secret can be told later but not taken back, so in doubt it is one.

use super::context::Context;
use super::draft::Draft;
use super::lexicon::{Word, words};
use super::terms::is_result_only;
use crate::world::{Label, Phrase, reading, text};

impl Draft<'_> {
    pub fn read_secrecy(&mut self, context: &Context) {
        let answers = [Label::Secrecy, Label::Openness]
            .into_iter()
            .flat_map(|label| self.parts.all(Some(label)).map(move |typed| (label, typed.to_owned())));
        for (label, typed) in answers.take(8).collect::<Vec<_>>() {
            if label == Label::Secrecy && is_result_only(&words(&typed)) {
                self.order.secret_result = true;
                continue;
            }
            let sender = self.reader.sender;
            let named = self
                .reader
                .vocabulary
                .players
                .all(&words(&typed))
                .iter()
                .map(|hit| hit.meanings[0])
                .find(|it| *it != sender.player);
            if let Some(other) = named.and_then(|id| sender.world.player(id)) {
                self.warn(
                    Label::Secrecy,
                    format!("It speaks of {}, who is let in on no secret unless you do that.", other.name),
                );
            }
            match self.says_secret(label, &typed) {
                // Of two answers, the secret one holds.
                Some(is_secret) => self.order.secret = self.order.secret.max(Some(is_secret)),
                None => self.keep_secret(&format!("{} does not say plainly who may know", text::quoted(&typed))),
            }
        }
        if self.order.secret.is_some() || self.order.secret_result {
            return;
        }
        let vocabulary = &self.reader.vocabulary;
        let asks = |text: &str| vocabulary.speaks_of_secrecy(&words(text));
        let is_secret_anyway = self.reader.sender.world.rules.preset(&self.order.preset).is_some_and(|it| it.secret);
        match context.secrecy_at(self.order.lines.start, self.order.number) {
            _ if is_secret_anyway => {}
            Some(None) => self.order.secret = Some(true),
            Some(Some(remark)) => self.keep_secret(&format!("The message says {}", text::quoted(remark))),
            None if self.is_veiled => self.keep_secret("It is marked as a spoiler"),
            None if self.parts.fields.iter().any(|field| asks(&field.value)) => {
                self.keep_secret("Its words speak of secrecy")
            }
            None => {}
        }
    }

    pub fn keep_secret(&mut self, reason: &str) {
        self.order.secret = Some(true);
        self.guess(Label::Secrecy);
        self.warn(Label::Secrecy, format!("{reason}, so the order is kept secret."));
    }

    fn says_secret(&self, label: Label, typed: &str) -> Option<bool> {
        let vocabulary = &self.reader.vocabulary;
        let (first, rest) =
            typed.split_once([',', ';', '(', '.', '!', '–', '—']).or(typed.split_once(" - ")).unwrap_or((typed, ""));
        let first_words = words(first);
        let asks_secret = label == Label::Secrecy;
        let is = |list: &[&str]| list.contains(&joined(&first_words).as_str());
        let answer = match reading::yes_or_no(first.trim_matches(['[', ']', ' '])) {
            Ok(yes) => yes == asks_secret,
            Err(_) if is(&["yep", "yeah", "yup", "yes please", "absolutely", "of course"]) => asks_secret,
            Err(_) if is(&["nope", "nah", "none", "nil", "n", "na", "not", "not at all", "no need"]) => !asks_secret,
            Err(_) if vocabulary.is(Phrase::Open, &first_words) => false,
            Err(_)
                if vocabulary.speaks_of_secrecy(&first_words) || is(&["full", "total", "high", "complete", "gm"]) =>
            {
                true
            }
            Err(_) => return None,
        };
        // "No, but don't tell Ben".
        let is_hedged = vocabulary.speaks_of_secrecy(&words(rest))
            || words(rest).iter().any(|it| ["but", "except"].contains(&it.folded.as_str()));
        (answer || !is_hedged).then_some(answer)
    }
}

fn joined(words: &[Word]) -> String {
    words.iter().map(|word| word.folded.as_str()).collect::<Vec<_>>().join(" ")
}
