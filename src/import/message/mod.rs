//! A player's message, read into orders. Whatever the text, each line ends up in one order or is set aside.
//!
//! | Stage | Makes | Files |
//! |---|---|---|
//! | clean | [`Line`]s without markup, less what wraps a message | `line`, `mail`, `courtesy`, `sentence` |
//! | outline | the lines of each order | `marker`, `label`, `numbering`, `outline` |
//! | read | an [`Order`] from each run of lines | `parts`, `headline`, `draft`, and a file for each sort of field |
//! | relate | aid, conditions, and what is said of several orders at once | `links`, `context` |

mod context;
mod correction;
mod courtesy;
mod draft;
mod faith;
mod form;
mod guess;
mod headline;
mod label;
mod lexicon;
mod line;
mod links;
mod mail;
mod marker;
mod modifiers;
mod numbering;
mod order;
mod outline;
mod parties;
mod parts;
mod project;
mod secrecy;
mod sender;
mod sentence;
mod source;
mod terms;
#[cfg(test)]
mod tests;
mod vocabulary;

use std::ops::Range;

pub use correction::Correction;
pub use form::blank_form;
pub use line::Line;
pub use links::speaks_of_aid;
pub use order::{Link, Order, Wait};
pub use sender::{Sender, guess_sender, played_by};
pub use source::{open, read_bytes};

use crate::world::{Label, Phrase, PlayerId, Refusal, World, text};
use draft::{Draft, Reader};
use outline::Outline;
use vocabulary::Vocabulary;

/// In characters.
pub const LONGEST_MESSAGE: usize = 100_000;
pub const MOST_ORDERS: usize = 100;

/// Declares a regular expression. The library matches in a time that grows only with the text.
macro_rules! pattern {
    ($name:ident, $source:expr) => {
        static $name: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($source).expect("the tests try every pattern"));
    };
}
use pattern;

/// What was made of a message.
#[derive(Clone, Debug)]
pub struct Reading {
    pub sender: PlayerId,
    /// With `\n` as its only line ending.
    pub message: String,
    pub lines: Vec<Line>,
    /// In the order of their lines, of which no two share any.
    pub orders: Vec<Order>,
    /// About the whole message. Each order has its own too.
    pub warnings: Vec<String>,
    /// It says that it takes the place of an earlier message.
    pub is_correction: bool,
}

/// Reads a message. `blocks` gives the lines of each order, where the GM has said.
pub fn read(message: &str, sender: &Sender, blocks: Option<&[Range<usize>]>) -> Result<Reading, Refusal> {
    let message = evened(message)?;
    let reader = Reader::new(sender)?;
    let lines = cleaned(&message, &reader.vocabulary, Some(sender.player));
    let found = blocks.map_or_else(|| Outline::of(&lines, &reader.vocabulary).blocks(), |it| within(it, lines.len()));
    if found.len() > MOST_ORDERS {
        let cause = format!("A message may have {MOST_ORDERS} orders, and this seems to have {}.", found.len());
        return Err(Refusal::new(cause, "Give one player’s orders for one round."));
    }
    let context = context::Context::of(&reader, &lines, &found);
    let draft = |block: &Range<usize>| Draft::read(&reader, &message, &lines, block.clone(), &context);
    let mut drafts: Vec<_> = found.iter().map(draft).filter(|it| blocks.is_some() || !it.is_untouched()).collect();
    links::link(&mut drafts);
    let orders: Vec<_> = drafts.into_iter().map(|draft| draft.order).collect();
    let is_correction = context.remarks.iter().any(|words| reader.vocabulary.has(Phrase::Correction, words));
    let mut warnings = context.warnings;
    if let Some(signer) = sender::signs_of_sender(&lines, &reader.vocabulary).filter(|it| *it != sender.player) {
        let name = sender.world.player(signer).map_or("", |player| &player.name);
        warnings.push(format!("The message seems to be from {name}, not from {}.", sender.name()));
    }
    Ok(Reading { sender: sender.player, message, lines, orders, warnings, is_correction })
}

fn evened(message: &str) -> Result<String, Refusal> {
    let even = message.trim_start_matches('\u{feff}').replace("\r\r\n", "\n").replace("\r\n", "\n");
    let even = even.replace(['\r', '\u{85}', '\u{2028}', '\u{2029}'], "\n");
    check_length(&even).map(|()| even)
}

pub fn check_length(message: &str) -> Result<(), Refusal> {
    if message.chars().count() > LONGEST_MESSAGE { Err(source::too_long()) } else { Ok(()) }
}

fn cleaned(message: &str, vocabulary: &Vocabulary, sender: Option<PlayerId>) -> Vec<Line> {
    let mut lines = line::lines(message);
    mail::set_aside_wrapping(message, &mut lines, vocabulary);
    sender.into_iter().for_each(|sender| mail::set_aside_others(&mut lines, sender, vocabulary));
    vocabulary.unfold_tables(&mut lines);
    if !Outline::of(&lines, vocabulary).has_structure() {
        lines = vocabulary.cut_into_sentences(message, lines);
    }
    vocabulary.set_aside_frame(&mut lines);
    lines
}

/// In order, apart, and none past the last line.
fn within(blocks: &[Range<usize>], lines: usize) -> Vec<Range<usize>> {
    let mut sorted = blocks.to_vec();
    sorted.sort_by_key(|block| block.start);
    let mut end = 0;
    let fitted = |block: Range<usize>| {
        let block = block.start.max(end)..block.end.min(lines);
        end = end.max(block.end);
        (!block.is_empty()).then_some(block)
    };
    sorted.into_iter().filter_map(fitted).collect()
}

impl Reading {
    pub fn text_of(&self, line: &Line) -> &str {
        &self.message[line.span.clone()]
    }

    /// The lines that lie outside every order and are not empty.
    pub fn set_aside(&self) -> impl Iterator<Item = &str> {
        let is_taken = |at: &usize| self.orders.iter().any(|order| order.lines.contains(at));
        let outside = (0..self.lines.len()).filter(move |at| !is_taken(at));
        outside.map(|at| self.text_of(&self.lines[at])).filter(|line| !line.trim().is_empty())
    }

    /// The message's warnings, and each order's under its place in the message.
    pub fn all_warnings(&self) -> Vec<String> {
        let of_order = |(order, place): (&Order, usize)| {
            let unknown = order.unknown_labels.iter().map(|label| {
                format!("{} is no label that Annals knows. The line stays in the order.", text::quoted(label))
            });
            let all = order.warnings.iter().map(|(_, warning)| warning.clone()).chain(unknown);
            all.map(|warning| format!("Order {place}: {warning}")).collect::<Vec<_>>()
        };
        self.warnings.iter().cloned().chain(self.orders.iter().zip(1..).flat_map(of_order)).collect()
    }
}

/// Whether two orders say the same, whatever their numbers and spacing.
pub fn same_words(one: &str, other: &str) -> bool {
    fn gist(order: &str) -> impl Iterator<Item = &str> {
        marker::without_number(order.trim_start()).split_whitespace()
    }
    gist(one).eq(gist(other))
}

/// The number that each of these texts of orders starts with.
pub fn numbers_of<'a>(orders: impl IntoIterator<Item = &'a str>, world: &World) -> Vec<Option<u32>> {
    let vocabulary = Vocabulary::of(world);
    orders.into_iter().map(|order| vocabulary.number_of(order)).collect()
}

/// What a label can be taught to mean.
pub fn teachable_labels() -> impl Iterator<Item = Label> {
    <Label as crate::words::Words>::ALL.iter().copied().filter(|label| *label != Label::Player)
}
