//! What a player writes around the orders: headings, greetings, talk and a signature.

use super::lexicon::{Word, number, words};
use super::line::{Aside, Line};
use super::mail::player_called;
use super::marker::{Style, without_bullet};
use super::vocabulary::Vocabulary;
use crate::world::{Phrase, PlayerId};

/// In words.
const LONGEST_HEADING: usize = 10;
const LONGEST_FAREWELL: usize = 3;

impl Vocabulary {
    /// "Sele, round 4", "Secret orders:".
    pub fn is_heading(&self, line: &str) -> bool {
        let words = words(line);
        if words.is_empty() || words.len() > LONGEST_HEADING {
            return false;
        }
        let mut is_known: Vec<_> = words.iter().map(|word| number(&word.folded).is_some()).collect();
        if is_known.iter().all(|is_number| *is_number) {
            return false;
        }
        let names = self.names.mentions(&words, |_| true).into_iter().map(|it| it.at..it.at + it.len);
        let players = self.players.all(&words).into_iter().map(|it| it.at..it.at + it.len);
        let others = self.phrases(Phrase::Heading).all(&words).into_iter().map(|it| it.at..it.at + it.len);
        names.chain(players).chain(others).for_each(|found| is_known[found].fill(true));
        is_known.iter().all(|known| *known)
    }

    /// Whether a line is no order, wherever it stands.
    pub fn is_courtesy(&self, line: &str) -> bool {
        let words = words(line);
        let is_greeting =
            self.opens_with(Phrase::Greeting, &words) && words.len() <= 5 && !self.suggests_a_preset(&words);
        words.is_empty() || is_greeting || self.is_closing(line) || self.is_heading(line)
    }

    /// Whether a line ends the last order.
    pub fn is_closing(&self, line: &str) -> bool {
        let is_item = without_bullet(line).is_some();
        self.is_farewell(line) || self.is_signed_name(line) || !is_item && self.opens_with(Phrase::Talk, &words(line))
    }

    fn is_farewell(&self, line: &str) -> bool {
        let (first, rest) = line.split_once([',', '!', '.', '-', '–', '—', ':']).unwrap_or((line, ""));
        let first = words(first);
        let is_to_somebody =
            |len: usize| len + 1 == first.len() && (first[len].is_capital || first[len].folded == "gm");
        let farewell = self.phrases(Phrase::Farewell).at(&first, 0);
        farewell.is_some_and(|it| it.len == first.len() || is_to_somebody(it.len))
            && (words(rest).len() <= LONGEST_FAREWELL || !self.suggests_a_preset(&words(rest)))
    }

    /// "— Ada", "Ada (Varn)".
    pub fn is_signed_name(&self, line: &str) -> bool {
        let words = words(line);
        let is_name = self.players.at(&words, 0).is_some_and(|name| {
            let rest = &words[name.len..];
            let is_styled = |word: &Word| word.is_capital || ["of", "for", "x"].contains(&word.folded.as_str());
            rest.len() <= 4 && rest.iter().all(is_styled) && !self.suggests_a_preset(rest)
        });
        is_name && !line.ends_with(':')
    }

    /// Marks the headings over and between orders, and a signature under two dashes.
    pub fn set_aside_frame(&self, lines: &mut [Line]) {
        let starts_an_order = |line: &Line| {
            line.counts() && !self.is_signed_name(&line.plain) && line.plain != "--" && {
                self.marker(&line.plain).is_some() || self.labelled(&line.plain).is_some()
            }
        };
        let (mut is_before_order, mut has_order_below) = (false, false);
        for at in (0..lines.len()).rev() {
            let line = &lines[at];
            if !line.counts() {
                continue;
            }
            let is_signed = || lines.get(at + 1).is_some_and(|next| self.is_signed_name(&next.plain));
            if line.plain == "--" && !is_before_order && (!has_order_below || is_signed()) {
                let below = lines[at..].iter_mut().take_while(|line| line.aside != Some(Aside::Signature));
                below.for_each(|line| line.aside = line.aside.or(Some(Aside::Signature)));
                continue;
            }
            let marker = self.marker(&line.plain);
            // "II. Abroad" heads a section, but "2. Varn" is an order.
            let is_section = marker.as_ref().is_some_and(|it| {
                matches!(it.style, Style::Roman | Style::Letter) && self.is_heading(it.rest) && is_before_order
            });
            let before = at.checked_sub(1).map(|at| &lines[at]).filter(|before| before.counts());
            let is_answer =
                before.is_some_and(|it| self.labelled(&it.plain).is_some_and(|(_, value)| value.is_empty()));
            let is_set_off = before.is_none() || line.stands_out || line.plain.ends_with(':');
            let is_field = self.labelled(&line.plain).is_some()
                && (!line.plain.ends_with(':') || before.is_some() && !is_before_list(self, &lines[at + 1..]));
            let is_heading = marker.is_none() && is_set_off && !is_answer && !is_field && self.is_heading(&line.plain);
            if is_section || is_heading && is_before_order {
                lines[at].aside = Some(Aside::Heading);
            } else {
                is_before_order = starts_an_order(line);
                has_order_below |= is_before_order;
            }
        }
    }

    /// The player whose name closes the message.
    pub fn signer(&self, line: &Line) -> Option<PlayerId> {
        let is_short = words(&line.plain).len() <= 6;
        let is_thanks_to = self.is_farewell(&line.plain) && !line.plain.contains([',', '!', '.', '-', '–', '—']);
        let signs =
            line.aside == Some(Aside::Signature) || self.is_signed_name(&line.plain) || self.is_farewell(&line.plain);
        player_called(&line.plain, self).filter(|_| is_short && signs && !is_thanks_to)
    }
}

fn is_before_list(vocabulary: &Vocabulary, below: &[Line]) -> bool {
    let next = below.iter().find(|line| !line.is_blank());
    next.is_some_and(|line| vocabulary.marker(&line.plain).is_some_and(|marker| marker.number == Some(1)))
}
