//! Finds the lines of each order: by its number or bullet, by its labels, or else by its paragraph.

use std::ops::Range;

use super::lexicon::words;
use super::line::{Aside, Line};
use super::marker::{Marker, Style};
use super::numbering::numbered_heads;
use super::vocabulary::Vocabulary;
use crate::world::{Label, Phrase};

pub struct Outline<'a> {
    pub lines: &'a [Line],
    pub vocabulary: &'a Vocabulary,
    pub markers: Vec<Option<Marker<'a>>>,
    /// Only those that belong to an order, rather than to the whole message.
    pub labels: Vec<Option<Label>>,
}

impl<'a> Outline<'a> {
    pub fn of(lines: &'a [Line], vocabulary: &'a Vocabulary) -> Self {
        let markers: Vec<_> =
            lines.iter().map(|line| vocabulary.marker(&line.plain).filter(|_| line.counts())).collect();
        let label = |(line, marker): (&Line, &Option<Marker>)| {
            let (label, value) = vocabulary.labelled(marker.as_ref().map_or(line.plain.as_str(), |it| it.rest))?;
            let is_list = marker.is_none()
                && vocabulary.marker(value).is_some_and(|it| it.number == Some(1) && it.mark.is_some());
            let is_heading =
                label == Label::Title && (is_list || value.is_empty() && vocabulary.is_heading(&line.plain));
            (line.counts() && !is_heading && !matches!(label, Label::Player | Label::Remark)).then_some(label)
        };
        let labels = lines.iter().zip(&markers).map(label).collect();
        Self { lines, vocabulary, markers, labels }
    }

    /// Whether numbers, bullets or labels show where the orders are.
    pub fn has_structure(&self) -> bool {
        let is_listed = |marker: &&Marker| {
            marker.style != Style::Ordinal && (marker.mark.is_some() || marker.style == Style::Named)
        };
        let has = |number| self.markers.iter().flatten().any(|marker| marker.number == Some(number));
        // The second item may stand within the line of the first.
        let lacks_second = has(1) && has(3) && !has(2);
        self.markers.iter().flatten().filter(is_listed).count() > 1 && !lacks_second || self.first_label().is_some()
    }

    /// The first label that only an order has. "Society: Varn" may stand over them all.
    pub fn first_label(&self) -> Option<usize> {
        use Label::*;
        self.labels
            .iter()
            .position(|it| matches!(it, Some(Title | Type | Target | Skill | Task | Description | Modifiers)))
    }

    pub fn blocks(&self) -> Vec<Range<usize>> {
        let listed = [numbered_heads(self), self.titled_heads(), self.bulleted_heads()];
        let (heads, is_listed) = match listed.into_iter().find(|heads| !heads.is_empty()) {
            Some(heads) => (heads, true),
            None => (self.first_label().map_or_else(|| self.prose_heads(), |at| vec![self.top_of_fields(at)]), false),
        };
        let ends = heads.iter().skip(1).copied().chain([self.lines.len()]);
        let mut blocks: Vec<_> =
            heads.iter().zip(ends).flat_map(|(&head, end)| self.parted_by_labels(head..end, is_listed)).collect();
        let is_tight = is_listed && blocks.len() > 1 && self.first_label().is_none() && {
            let all_but_last = blocks[0].start..blocks[blocks.len() - 1].start;
            self.lines[all_but_last].iter().all(|line| !line.is_blank())
        };
        let count = blocks.len();
        for (at, block) in blocks.iter_mut().enumerate() {
            block.end = self.end_of(block, at + 1 == count, is_tight);
        }
        blocks
    }

    pub fn follows_a_gap(&self, at: usize) -> bool {
        at == 0 || !self.lines[at - 1].counts() || self.lines[at].speaker.is_some()
    }

    /// Lines in bold, if there are several.
    fn titled_heads(&self) -> Vec<usize> {
        let is_title = |at: &usize| {
            let line = &self.lines[*at];
            let is_label = self.labels[*at].is_some() || self.vocabulary.label(&line.plain, false).is_some();
            line.counts() && line.stands_out && !is_label && !self.vocabulary.is_courtesy(&line.plain)
        };
        Some((0..self.lines.len()).filter(is_title).collect::<Vec<_>>()).filter(|it| it.len() > 1).unwrap_or_default()
    }

    fn bulleted_heads(&self) -> Vec<usize> {
        let bullet = |at: usize| self.markers[at].as_ref().filter(|it| it.style == Style::Bullet).map(|it| it.mark);
        let is_item = |at: usize| bullet(at).is_some() && !self.vocabulary.is_signed_name(&self.lines[at].plain);
        let Some(first) = (0..self.lines.len()).find(|at| is_item(*at)) else { return Vec::new() };
        if self.first_label().is_some_and(|at| at <= first) || self.is_within_prose(first) {
            return Vec::new();
        }
        let mut heads = Vec::new();
        let mut label = None;
        for at in first..self.lines.len() {
            label = self.labels[at].or(label.filter(|_| !self.follows_a_gap(at)));
            let is_level = bullet(at) == bullet(first) && self.lines[at].indent <= self.lines[first].indent + 1;
            let is_modifier = label == Some(Label::Modifiers) && matches!(bullet(at), Some(Some('-' | '+')));
            if is_item(at) && is_level && !is_modifier && (self.labels[at].is_none() || at == first) {
                heads.push(at);
                label = None;
            }
        }
        heads
    }

    /// Whether a list gives the steps of an order that the line before it has begun: "Reform the army, thus:".
    pub fn is_within_prose(&self, first: usize) -> bool {
        let Some(before) = self.lines[..first].iter().rfind(|line| !line.is_blank()).filter(|it| it.counts()) else {
            return false;
        };
        let words = words(&before.plain);
        let is_introduction = self.vocabulary.has(Phrase::Order, &words)
            || self.vocabulary.is_courtesy(&before.plain)
            || words.iter().any(|word| ["things", "turn", "round", "following"].contains(&word.folded.as_str()));
        before.plain.ends_with(':')
            && !is_introduction
            && self.vocabulary.suggests_a_preset(&words[..words.len().min(4)])
    }

    /// Takes in the fields above a label, and a title over them.
    fn top_of_fields(&self, mut at: usize) -> usize {
        while !self.follows_a_gap(at) && self.labels[at - 1].is_some() {
            at -= 1;
        }
        let is_title = |line: &Line| {
            let is_labelled = self.vocabulary.labelled(&line.plain).is_some();
            !is_labelled && !line.plain.ends_with(':') && !self.vocabulary.is_courtesy(&line.plain)
        };
        while !self.follows_a_gap(at) && is_title(&self.lines[at - 1]) {
            at -= 1;
        }
        at
    }

    /// A label that comes again starts another order, from the top of its paragraph.
    fn parted_by_labels(&self, block: Range<usize>, is_listed: bool) -> Vec<Range<usize>> {
        let mut parts = Vec::new();
        let mut start = block.start;
        let mut paragraph = block.start;
        let mut seen: Vec<(Label, usize)> = Vec::new();
        for at in block.clone().filter(|at| self.lines[*at].counts()) {
            paragraph = if self.follows_a_gap(at) { at } else { paragraph };
            let Some(label) = self.labels[at] else { continue };
            let is_single = matches!(label, Label::Title | Label::Type);
            let may_part = is_single || !is_listed && matches!(label, Label::Actor | Label::Target | Label::Task);
            let earlier = seen.iter().find(|(known, _)| *known == label).map(|(_, at)| *at);
            let cut = match earlier.filter(|_| may_part) {
                Some(earlier) if earlier < paragraph => Some(paragraph),
                Some(_) if !is_listed && seen[0].0 == label => Some(at),
                // An order need not have the labels of the one before it.
                None if !is_listed && is_single && at == paragraph && seen.len() > 1 => Some(at),
                _ => None,
            };
            if let Some(cut) = cut.filter(|cut| *cut > start) {
                parts.push(start..cut);
                start = cut;
                seen.retain(|(_, at)| *at >= cut);
            }
            if seen.iter().all(|(known, _)| *known != label) {
                seen.push((label, at));
            }
        }
        parts.push(start..block.end);
        parts
    }

    /// Each paragraph or short line that sounds like an action of its own.
    fn prose_heads(&self) -> Vec<usize> {
        const GOES_ON: [&str; 16] = [
            "she", "he", "they", "it", "this", "that", "these", "their", "her", "his", "its", "because", "so", "but",
            "which", "there",
        ];
        const ADDS: [&str; 6] = ["also", "next", "finally", "lastly", "meanwhile", "additionally"];
        let mut heads = Vec::new();
        let mut plain = None;
        let mut has_talked = false;
        for (at, line) in self.lines.iter().enumerate().filter(|(_, line)| line.counts()) {
            let words = words(&line.plain);
            let is_opening = line.plain.ends_with(':') && !self.vocabulary.suggests_a_preset(&words);
            if self.vocabulary.is_courtesy(&line.plain)
                || is_opening
                || self
                    .vocabulary
                    .labelled(&line.plain)
                    .is_some_and(|(label, _)| matches!(label, Label::Player | Label::Remark | Label::Actor))
            {
                plain = plain.filter(|_| !is_opening);
                has_talked = true;
                continue;
            }
            let is_added = words.iter().take(2).any(|it| ADDS.contains(&it.folded.as_str()));
            let is_new = self.follows_a_gap(at) || is_added;
            let is_own_line = !is_new && !line.runs_on && !self.lines[at - 1].runs_on && {
                let before = &self.lines[at - 1];
                !before.wraps_into(line) && !before.plain.ends_with([':', ',']) && self.markers[at].is_none()
            };
            let reach = if is_new || heads.is_empty() { words.len() } else { words.len().min(3) };
            let sounds_like_one = self.vocabulary.suggests_a_preset(&words[..reach]);
            let goes_on =
                line.plain.starts_with("The ") || words.first().is_some_and(|it| GOES_ON.contains(&it.folded.as_str()));
            plain = plain.filter(|_| !is_new && !has_talked).or(Some(at));
            has_talked = false;
            match heads.is_empty() {
                true if sounds_like_one => heads.extend(plain),
                false if sounds_like_one && !goes_on && (is_new || is_own_line) => heads.push(at),
                _ => {}
            }
        }
        if heads.is_empty() {
            let is_said =
                |line: &Line| line.counts() && !line.plain.ends_with(':') && !self.vocabulary.is_courtesy(&line.plain);
            let is_asked = |line: &Line| line.counts() && self.vocabulary.suggests_a_preset(&words(&line.plain));
            heads.extend(
                plain.and(self.lines.iter().position(is_said)).or_else(|| self.lines.iter().position(is_asked)),
            );
        }
        heads
    }

    /// Where an order's own words stop, and farewells, talk, headings or quotations begin.
    fn end_of(&self, block: &Range<usize>, is_last: bool, is_tight: bool) -> usize {
        let last_label = block.clone().rfind(|at| self.labels[*at].is_some()).unwrap_or(block.start);
        let is_closing = |at: &usize| {
            let (line, before) = (&self.lines[*at], &self.lines[*at - 1]);
            let is_apart = self.follows_a_gap(*at);
            let is_wrapped = !is_apart && !line.runs_on && before.wraps_into(line);
            let is_after_list = is_last && is_tight && is_apart && line.indent <= self.lines[block.start].indent;
            let is_talk = (is_last || line.speaker.is_some()) && !is_wrapped && self.vocabulary.is_closing(&line.plain);
            line.aside == Some(Aside::Signature) || line.counts() && (is_after_list || is_talk)
        };
        let end = (last_label + 1..block.end).find(is_closing).unwrap_or(block.end);
        (block.start..end).rfind(|at| self.lines[*at].counts()).unwrap_or(block.start) + 1
    }
}
