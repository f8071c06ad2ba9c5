//! What a player writes around the orders: headings, greetings, talk and a signature.

use super::lexicon::{number, words};
use super::line::{Aside, Line};
use super::mail::player_called;
use super::marker::{Style, without_bullet};
use super::pattern;
use super::vocabulary::Vocabulary;
use crate::world::Phrase;

/// In words.
const LONGEST_HEADING: usize = 10;
const LONGEST_FAREWELL: usize = 3;

pattern!(INNER_NUMBER, r"(?i)(?:^|(\S*)\s+)([(#]?\d[.)]|#\d|(?:action|order) \d\s?[:.)-])(?:\s|$)");
pattern!(STOP, r#"[.!?]+["”’)]?\s+"#);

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
        let is_greeting = self.opens_with(Phrase::Greeting, &words) && words.len() <= 5 && !self.suggests_a_preset(&words);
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
        let is_to_somebody = |len: usize| len + 1 == first.len() && (first[len].is_capital || first[len].folded == "gm");
        let farewell = self.phrases(Phrase::Farewell).at(&first, 0);
        farewell.is_some_and(|it| it.len == first.len() || is_to_somebody(it.len))
            && (words(rest).len() <= LONGEST_FAREWELL || !self.suggests_a_preset(&words(rest)))
    }

    /// "— Ada", "Ada (Varn)".
    pub fn is_signed_name(&self, line: &str) -> bool {
        let words = words(line);
        let is_name = self.players.at(&words, 0).is_some_and(|name| {
            let rest = &words[name.len..];
            let is_styled = |word: &super::lexicon::Word| word.is_capital || ["of", "for", "x"].contains(&word.folded.as_str());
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
            if line.plain == "--" && !is_before_order && (!has_order_below || lines[at].span.len() == "-- ".len()) {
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
            let is_answer = before.is_some_and(|it| self.labelled(&it.plain).is_some_and(|(_, value)| value.is_empty()));
            let is_set_off = before.is_none() || line.stands_out || line.plain.ends_with(':');
            let is_field = self.labelled(&line.plain).is_some() && (!line.plain.ends_with(':') || before.is_some() && !is_before_list(self, &lines[at + 1..]));
            let is_heading = marker.is_none() && is_set_off && !is_answer && !is_field && self.is_heading(&line.plain);
            if is_section || is_heading && is_before_order {
                lines[at].aside = Some(Aside::Heading);
            } else {
                is_before_order = starts_an_order(line);
                has_order_below |= is_before_order;
            }
        }
    }

    /// Where nothing else shows the orders, they may run on within a line. Each sentence becomes a line of its own.
    pub fn cut_into_sentences(&self, message: &str, lines: Vec<Line>) -> Vec<Line> {
        let numbers = |raw: &str| -> Vec<(usize, String)> {
            let found = INNER_NUMBER.captures_iter(raw).filter(|it| {
                let before = words(it.get(1).map_or("", |word| word.as_str().trim_end_matches(|c: char| !c.is_alphabetic() && !c.is_ascii_punctuation())));
                it.get(1).is_some_and(|word| word.as_str().ends_with([':', ',', ';', '.'])) || !self.is(Phrase::Heading, &before)
            });
            found.filter_map(|it| it.get(2)).map(|it| (it.start(), it.as_str().replace(|c: char| !c.is_ascii_digit(), ""))).collect()
        };
        let all = lines.iter().filter(|line| line.counts()).flat_map(|line| numbers(&message[line.span.clone()]));
        let is_list = all.map(|(_, number)| number).take(2).eq(["1", "2"]);
        let mut pieces = Vec::new();
        for line in lines {
            let raw = &message[line.span.clone()];
            let mut cuts: Vec<_> = STOP.find_iter(raw).filter(|it| ends_a_sentence(&raw[..it.start()])).map(|it| it.end()).collect();
            cuts.extend(numbers(raw).into_iter().filter(|_| is_list).map(|(at, _)| at));
            let greeting = line.plain.find(", ").filter(|at| self.is_courtesy(&line.plain[..*at]) && self.opens_with(Phrase::Greeting, &words(&line.plain[..*at])));
            cuts.extend(greeting.and_then(|at| raw.find(&line.plain[..at + 2]).map(|start| start + at + 2)));
            cuts.retain(|at| line.counts() && *at < raw.trim_end().len() && *at > raw.len() - raw.trim_start().len());
            cuts.sort_unstable();
            cuts.dedup();
            if cuts.is_empty() {
                pieces.push(line);
                continue;
            }
            let ends = cuts.iter().copied().chain([raw.len()]);
            for (start, end) in [0].into_iter().chain(cuts.iter().copied()).zip(ends) {
                let span = line.span.start + start..line.span.start + start + raw[start..end].trim_end().len();
                let mut piece = Line { runs_on: start > 0, is_veiled: line.is_veiled, indent: line.indent, ..Line::new(message, span) };
                if start == 0 && line.speaker.is_some() {
                    super::mail::take_speaker(&mut piece, self);
                }
                pieces.push(piece);
            }
        }
        pieces
    }

    /// The player whose name closes the message.
    pub fn signer(&self, line: &Line) -> Option<crate::world::PlayerId> {
        let is_short = words(&line.plain).len() <= 6;
        let is_thanks_to = self.is_farewell(&line.plain) && !line.plain.contains([',', '!', '.', '-', '–', '—']);
        let signs = line.aside == Some(Aside::Signature) || self.is_signed_name(&line.plain) || self.is_farewell(&line.plain);
        player_called(&line.plain, self).filter(|_| is_short && signs && !is_thanks_to)
    }
}

fn is_before_list(vocabulary: &Vocabulary, below: &[Line]) -> bool {
    let next = below.iter().find(|line| !line.is_blank());
    next.is_some_and(|line| vocabulary.marker(&line.plain).is_some_and(|marker| marker.number == Some(1)))
}

/// Not after "1", "St" or "P.S".
pub fn ends_a_sentence(before: &str) -> bool {
    const SHORTENED: [&str; 10] = ["st", "mt", "mr", "mrs", "dr", "vs", "no", "gen", "ii", "iii"];
    let mut words = before.rsplit(|c: char| c.is_whitespace());
    let last = words.next().unwrap_or_default().trim_start_matches(['(', '#', '*']);
    let last = last.rsplit('.').next().unwrap_or(last);
    let is_short = last.chars().nth(1).is_none() && last.chars().all(char::is_alphanumeric) && !last.is_empty();
    !is_short && !SHORTENED.iter().any(|word| word.eq_ignore_ascii_case(last))
}
