//! What the lines outside the orders say about them: who acts, for which round, and what is secret.

use std::ops::Range;

use super::draft::Reader;
use super::lexicon::{Word, number, words};
use super::line::{Aside, Line};
use super::pattern;
use crate::world::{Label, Phrase, Subject, text};

/// More than this many of one sort are not pointed out.
const MOST_WARNINGS: usize = 5;

pattern!(ROUND, r"(?i)\b(?:round|turn)\s*[:#]?\s*(\d{1,6})\b");

#[derive(Default)]
pub struct Context {
    /// From each line on, who acts and whether that is a guess. Never empty.
    actors: Vec<(usize, Subject, bool)>,
    /// From each line on, whether a heading makes the orders secret.
    sections: Vec<(usize, bool)>,
    /// What asks for secrecy in passing, with the numbers of the orders that it names.
    pleas: Vec<(String, Vec<u32>)>,
    /// The player's own words outside the orders.
    pub remarks: Vec<Vec<Word>>,
    pub warnings: Vec<String>,
}

impl Context {
    pub fn of(reader: &Reader, lines: &[Line], blocks: &[Range<usize>]) -> Self {
        let societies = reader.played.iter().filter(|it| it.society().is_some()).count();
        let has_choice = if societies > 0 { societies > 1 } else { reader.played.len() > 1 };
        let mut context = Self { actors: vec![(0, reader.played[0], has_choice)], ..Self::default() };
        let first = blocks.first().map_or(lines.len(), |block| block.start);
        let is_own = |line: &Line| {
            !line.is_blank() && !matches!(line.aside, Some(Aside::Quote | Aside::Others | Aside::Signature))
        };
        for (at, line) in
            lines.iter().enumerate().filter(|(at, line)| is_own(line) && !blocks.iter().any(|it| it.contains(at)))
        {
            let words = words(&line.plain);
            let is_heading = line.aside == Some(Aside::Heading);
            let label = reader.vocabulary.labelled(&line.plain).map(|(label, _)| label);
            if is_heading || at < first {
                context.note_actor(reader, at, &words, is_heading || label == Some(Label::Actor));
                let is_title = is_heading
                    || line.aside == Some(Aside::Header)
                    || label.is_some()
                    || reader.vocabulary.is_heading(&line.plain);
                context.note_round(reader, &line.plain, is_title);
            }
            let is_secret = reader.vocabulary.speaks_of_secrecy(&words);
            if is_heading && (is_secret || reader.vocabulary.has(Phrase::Open, &words)) {
                context.sections.push((at, is_secret));
            } else if (is_secret && !is_denied(&line.plain, label, reader) || line.is_veiled)
                && context.pleas.len() < 100
            {
                context.pleas.push((line.plain.clone(), numbers(&words, blocks.len())));
            }
            let sounds_like_one =
                !is_heading && line.aside.is_none() && label.is_none() && reader.vocabulary.suggests_a_preset(&words);
            if sounds_like_one && !blocks.is_empty() && context.warnings.len() < MOST_WARNINGS {
                context.warnings.push(format!("{} is set aside, but may be an order.", text::quoted(&line.plain)));
            }
            context.remarks.push(words);
        }
        // A spoiler's own marks may stand on lines of their own.
        if let Some(line) = lines.iter().find(|line| line.is_veiled && line.is_blank()) {
            let at = lines.iter().position(|it| it.span == line.span).unwrap_or(0);
            context.sections.push((at, true));
            context.sections.sort_unstable();
        }
        context
    }

    fn note_actor(&mut self, reader: &Reader, at: usize, words: &[Word], is_plain: bool) {
        let sender = reader.sender;
        let named = reader.vocabulary.names.mentions(words, |_| true);
        let may_act = |subject: Subject| sender.commands(subject) && (is_plain || reader.played.contains(&subject));
        let mut own: Vec<_> = named.iter().map(|it| it.subject).filter(|it| may_act(*it)).collect();
        own.dedup();
        match (&own[..], named.first()) {
            ([actor], _) => self.actors.push((at, *actor, !is_plain && *actor != reader.played[0])),
            ([], Some(other)) if is_plain && self.warnings.len() < MOST_WARNINGS => {
                let name = text::running(sender.known.name(other.subject));
                let player = sender.name();
                self.warnings.push(format!("The message is headed {name}, whom {player} does not play."));
            }
            _ => {}
        }
    }

    fn note_round(&mut self, reader: &Reader, line: &str, is_title: bool) {
        let now = reader.sender.world.round;
        let said = ROUND.captures(line).filter(|_| is_title).and_then(|found| found[1].parse::<i32>().ok());
        let warning = said
            .filter(|said| *said != now.0)
            .map(|said| format!("The message is for round {said}, and this is round {now}."));
        self.warnings.extend(warning.filter(|it| !self.warnings.contains(it) && self.warnings.len() < MOST_WARNINGS));
    }

    pub fn actor_at(&self, line: usize) -> (Subject, bool) {
        let (_, actor, is_guess) = self.actors.iter().rfind(|(at, ..)| *at <= line).unwrap_or(&self.actors[0]);
        (*actor, *is_guess)
    }

    /// Whether an order is asked to be secret: by a heading, or else by these words.
    pub fn secrecy_at(&self, line: usize, number: Option<u32>) -> Option<Option<&str>> {
        let section = self.sections.iter().rfind(|(at, _)| *at <= line).map(|(_, is_secret)| *is_secret);
        let is_meant = |numbers: &[u32]| numbers.is_empty() || number.is_none_or(|number| numbers.contains(&number));
        let plea = self.pleas.iter().find(|(_, numbers)| is_meant(numbers)).map(|(words, _)| Some(words.as_str()));
        if section == Some(true) { Some(None) } else { plea }
    }
}

/// "Secret: no" over all the orders, or "nothing secret".
fn is_denied(line: &str, label: Option<Label>, reader: &Reader) -> bool {
    let answer = reader.vocabulary.labelled(line).map(|(_, answer)| words(answer)).unwrap_or_default();
    let is_no = reader.vocabulary.is(Phrase::Nothing, &answer) || reader.vocabulary.is(Phrase::Open, &answer);
    label == Some(Label::Secrecy) && is_no
}

/// The orders that a remark names. "All three" and "the last two" name none, and so mean any.
fn numbers(words: &[Word], orders: usize) -> Vec<u32> {
    const WIDER: [&str; 10] =
        ["all", "both", "everything", "last", "rest", "other", "others", "except", "but", "round"];
    let is_figure = |at: usize| {
        let before = at.checked_sub(1).map_or("", |at| words[at].folded.as_str());
        let word = words[at].folded.as_str();
        super::lexicon::ordinal(word).is_some()
            || word.starts_with(|c: char| c.is_ascii_digit())
            || ["action", "order", "number"].contains(&before)
    };
    let is_range =
        words.iter().any(|word| WIDER.contains(&word.folded.as_str()) || word.folded == "to" || word.folded == "turn");
    let numbers: Vec<_> =
        (0..words.len()).filter(|at| is_figure(*at)).filter_map(|at| number(&words[at].folded)).collect();
    let counts = words.windows(2).any(|pair| {
        number(&pair[0].folded).is_some()
            && (number(&pair[1].folded).is_some() || pair[1].folded.ends_with('s') && pair[1].folded != "is")
    });
    if is_range || counts || numbers.iter().any(|it| *it as usize > orders) { Vec::new() } else { numbers }
}
