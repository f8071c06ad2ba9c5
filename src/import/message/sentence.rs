//! Sentences, for titles, and for orders that run on within a line.

use super::lexicon::words;
use super::line::Line;
use super::mail::take_speaker;
use super::pattern;
use super::vocabulary::Vocabulary;
use crate::world::Phrase;

pattern!(STOP, r#"[.!?]+["”’)]?[\s\x{a0}]+"#);
pattern!(INNER_NUMBER, r"(?i)(?:^|[\s\x{a0}])(?:(?:action|order) (\d)\s?[:)-]|\(?(\d)[.)]|#(\d))[\s\x{a0}]");

/// Where each sentence but the first starts. A stop within brackets ends none.
fn starts(text: &str) -> Vec<usize> {
    let mut from = 0;
    let mut is_open = false;
    let start = |stop: regex_lite::Match| {
        let last_bracket = text[from..stop.end()].chars().rfind(|c| "()[]".contains(*c));
        from = stop.end();
        is_open = last_bracket.map_or(is_open, |c| "([".contains(c));
        (!is_open && ends_a_sentence(&text[..stop.start()]) && stop.end() < text.len()).then_some(stop.end())
    };
    STOP.find_iter(text).filter_map(start).collect()
}

pub fn sentences(text: &str) -> Vec<&str> {
    let starts = starts(text);
    let ends = starts.iter().copied().chain([text.len()]);
    [0].into_iter().chain(starts.iter().copied()).zip(ends).map(|(start, end)| text[start..end].trim()).collect()
}

/// Not after "St", "P.S" or the number of an item.
fn ends_a_sentence(before: &str) -> bool {
    const SHORTENED: [&str; 10] = ["st", "mt", "mr", "mrs", "dr", "vs", "no", "gen", "ii", "iii"];
    let mut words = before.rsplit(char::is_whitespace);
    let last = words.next().unwrap_or_default().trim_start_matches(['(', '#', '*']);
    let last = last.rsplit('.').next().unwrap_or(last);
    let is_counted = words.next().is_some_and(|word| ["of", "action", "order", "supports"].contains(&word));
    let is_short = last.chars().nth(1).is_none() && last.starts_with(char::is_alphanumeric) && !is_counted;
    !is_short && !SHORTENED.iter().any(|word| word.eq_ignore_ascii_case(last))
}

impl Vocabulary {
    /// Where nothing else shows the orders, each sentence and numbered item becomes a line of its own.
    pub fn cut_into_sentences(&self, message: &str, lines: Vec<Line>) -> Vec<Line> {
        let all = lines.iter().filter(|line| line.counts()).flat_map(|line| self.items(&message[line.span.clone()]));
        let is_list = all.map(|(_, number)| number).take(2).eq(["1", "2"]);
        let mut pieces = Vec::new();
        for line in lines {
            let raw = &message[line.span.clone()];
            let mut cuts = starts(raw);
            cuts.extend(self.items(raw).into_iter().filter(|_| is_list).map(|(at, _)| at));
            cuts.extend(self.end_of_greeting(&line.plain, raw));
            let inner = raw.len() - raw.trim_start().len() + 1..raw.trim_end().len();
            cuts.retain(|at| line.counts() && inner.contains(at));
            cuts.sort_unstable();
            cuts.dedup();
            if cuts.is_empty() {
                pieces.push(line);
                continue;
            }
            let ends = cuts.iter().copied().chain([raw.len()]);
            for (start, end) in [0].into_iter().chain(cuts.iter().copied()).zip(ends) {
                let from = line.span.start + start;
                let piece = Line::new(message, from..from + raw[start..end].trim_end().len());
                let mut piece = Line { runs_on: start > 0, is_veiled: line.is_veiled, indent: line.indent, ..piece };
                if start == 0 {
                    take_speaker(&mut piece, self);
                }
                pieces.push(piece);
            }
        }
        pieces
    }

    /// Where the numbers of a list stand within a line. That of "round 4." is none.
    fn items<'a>(&self, raw: &'a str) -> Vec<(usize, &'a str)> {
        let item = |found: regex_lite::Captures<'a>| {
            let whole = found.get(0)?;
            let number = found.iter().skip(1).flatten().next()?;
            let before = raw[..whole.start()].rsplit(char::is_whitespace).next().unwrap_or_default();
            let is_counted =
                before.ends_with(char::is_alphabetic) && before != "and" && self.is(Phrase::Heading, &words(before));
            (!is_counted).then(|| (whole.end() - whole.as_str().trim_start().len(), number.as_str()))
        };
        INNER_NUMBER.captures_iter(raw).filter_map(item).collect()
    }

    /// After the comma of "Hi GM, we raid Sele".
    fn end_of_greeting(&self, plain: &str, raw: &str) -> Option<usize> {
        let greeting = &plain[..plain.find(", ")? + 2];
        let is_one = self.opens_with(Phrase::Greeting, &words(greeting))
            && self.is_courtesy(greeting)
            && starts(greeting).is_empty();
        raw.find(greeting).filter(|_| is_one).map(|start| start + greeting.len())
    }
}
