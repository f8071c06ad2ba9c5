//! The drop capital that opens a chapter.

use unicode_segmentation::UnicodeSegmentation;

use super::{Compositor, row};
use crate::chronicle::document::Span;
use crate::press::page::{Colour, Item, Run};
use crate::press::text::Cut;

/// The height of Libertinus's capitals, in ems.
const CAP_HEIGHT: f32 = 0.65;

impl Compositor<'_> {
    /// The capital sinks through three lines, or as many as there are.
    pub(super) fn opening(&mut self, text: &[Span]) {
        let look = self.body;
        let measure = self.measure;
        let Some((initial, rest)) = split(text) else { return self.paragraph(text, look, measure) };
        let capital = self.shaper.shape(&initial, Cut::default());
        let starts_word = rest.iter().flat_map(|span| span.text.chars()).next().is_some_and(|c| !c.is_whitespace());
        for depth in [3, 2, 1] {
            let size = (look.size + (depth - 1) as f32 * look.line_height() / CAP_HEIGHT).max(1.7 * look.size);
            let gap = if depth == 1 && starts_word { 0.03 } else { 0.25 } * look.size;
            let indent = self.shaper.word(capital).width * size + gap;
            let mut lines = self.lines(&rest, look, measure.indented(depth, indent));
            if lines.len() < depth {
                continue;
            }
            // A search should find the first word whole.
            let first = &mut lines[0].words[0].1;
            let whole = format!("{initial}{}{}", if starts_word { "" } else { " " }, self.shaper.word(*first).text);
            *first = self.shaper.reading_as(*first, &whole);
            let words = vec![(0.0, self.shaper.reading_as(capital, ""))];

            let mut rows: Vec<_> = lines.into_iter().map(|line| row(line, &rest, look)).collect();
            let y = look.baseline() + (depth - 1) as f32 * look.line_height();
            rows[0].items.insert(0, Item::Text(Run { x: measure.left, y, size, colour: Colour::RED, words }));
            rows[..depth - 1].iter_mut().for_each(|row| row.keep = true);
            return self.galley.extend(rows, 2);
        }
        self.paragraph(text, look, measure);
    }
}

/// The first letter, with any quotation mark before it, and the rest. Only a capital of an alphabet is taken.
fn split(text: &[Span]) -> Option<(String, Vec<Span>)> {
    let mut rest: Vec<_> = text.iter().skip_while(|span| span.text.trim().is_empty()).cloned().collect();
    let start = rest.first()?.text.trim_start();
    let unquoted = start.strip_prefix(['“', '‘', '"', '\'', '«']).unwrap_or(start);
    let letter = unquoted.graphemes(true).next().filter(|letter| letter.starts_with(char::is_uppercase))?;
    let (initial, remainder) = start.split_at(start.len() - unquoted.len() + letter.len());
    let (initial, remainder) = (initial.to_owned(), remainder.to_owned());
    rest[0].text = remainder;
    Some((initial, rest))
}
