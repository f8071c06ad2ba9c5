//! Where a paragraph's lines end: the breaks with the least total demerits, after Knuth and Plass.

use unicode_segmentation::UnicodeSegmentation;

use super::lines::{Flush, Measure};
use super::prose::{Joint, Prose};
use super::shaper::Shaper;

/// How far a space comfortably grows, and how far it may shrink, as shares of its width.
const STRETCH: f32 = 0.5;
const SHRINK: f32 = 0.24;
/// The width of a hyphen, in ems.
const HYPHEN_WIDTH: f32 = 0.34;

const HYPHEN: f64 = 6e3;
/// For a second hyphen in a row, or one before the last line.
const AWKWARD_HYPHEN: f64 = 3e4;
/// For a last line of one short word.
const RUNT: f64 = 4e3;
/// For dividing a word that is wider than the line, at a syllable or anywhere.
const SPLIT_AT_SYLLABLE: f64 = 1e7;
const SPLIT: f64 = 1e9;
const OVERFULL: f64 = 1e18;

/// A place where a line may end. The next begins `offset` bytes into `piece`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stop {
    pub piece: usize,
    pub offset: usize,
    pub hyphen: bool,
    pub forced: bool,
    demerits: f64,
    end: Distance,
    resume: Distance,
}

/// From the paragraph's start, were it all one line.
#[derive(Clone, Copy, Debug, Default)]
struct Distance {
    total: f32,
    in_spaces: f32,
}

impl Distance {
    fn plus(self, width: f32) -> Self {
        Self { total: self.total + width, ..self }
    }
}

/// The paragraph's start, and then the end of each line.
pub(super) fn choose(prose: &Prose, shaper: &Shaper, measure: Measure, flush: Flush) -> Vec<Stop> {
    let stops = stops(prose, shaper, measure.narrowest(), flush);
    // For each stop: the least demerits that reach it, the stop before, and the lines so far.
    let mut best = vec![(0.0, 0, 0)];
    let mut floor = 0;
    for (to, stop) in stops.iter().enumerate().skip(1) {
        let mut choice = (f64::INFINITY, to - 1, 0);
        for from in (floor..to).rev() {
            let (start, (so_far, _, lines)) = (&stops[from], best[from]);
            let natural = stop.end.total - start.resume.total;
            let spaces = stop.end.in_spaces - start.resume.in_spaces;
            if natural - spaces * SHRINK > measure.width && from + 1 < to {
                break;
            }
            let line = Candidate { natural, spaces, room: measure.room(lines), size: prose.size };
            let awkward = if start.hyphen && (stop.hyphen || stop.forced) { AWKWARD_HYPHEN } else { 0.0 };
            let total = so_far + line.demerits(flush, stop.forced) + stop.demerits + awkward;
            if total < choice.0 {
                choice = (total, from, lines + 1);
            }
        }
        best.push(choice);
        if stop.forced {
            floor = to;
        }
    }
    let path = std::iter::successors(Some(stops.len() - 1), |&at| (at > 0).then(|| best[at].1));
    let mut chosen: Vec<_> = path.map(|at| stops[at]).collect();
    chosen.reverse();
    chosen
}

struct Candidate {
    natural: f32,
    spaces: f32,
    room: f32,
    size: f32,
}

impl Candidate {
    fn demerits(&self, flush: Flush, last: bool) -> f64 {
        let slack = self.room - self.natural;
        let shrink = if flush == Flush::Justified { self.spaces * SHRINK } else { 0.0 };
        if slack < -shrink - 0.01 {
            return OVERFULL * f64::from(1.0 - slack);
        }
        let ratio = match flush {
            // The last line counts too, so that a title's lines are of a length.
            Flush::Centre => return f64::from(slack * slack + self.room * self.room),
            Flush::Left | Flush::Right => return if last { 1.0 } else { f64::from(slack * slack) + 1.0 },
            Flush::Justified if slack < 0.0 => -slack / shrink.max(0.01),
            Flush::Justified if last => return if self.natural < 3.0 * self.size { RUNT } else { 100.0 },
            Flush::Justified => slack / (self.spaces * STRETCH).max(self.size / 2.0),
        };
        let badness = 10.0 + 100.0 * f64::from(ratio * ratio * ratio);
        badness * badness
    }
}

fn stops(prose: &Prose, shaper: &Shaper, narrowest: f32, flush: Flush) -> Vec<Stop> {
    let mut stops = Vec::with_capacity(prose.pieces.len() * 3 / 2 + 1);
    stops.push(Stop::default());
    let mut at = Distance::default();
    let mut index = 0;
    for unit in prose.pieces.split_inclusive(|piece| piece.joint != Joint::Fast) {
        let too_wide = unit.iter().map(|piece| piece.width).sum::<f32>() > narrowest + 0.01;
        for piece in unit {
            let word = shaper.word(piece.word);
            let within = |offset, before: f32, hyphen, demerits| {
                let resume = at.plus(before * prose.size);
                let end = if hyphen { resume.plus(HYPHEN_WIDTH * prose.size) } else { resume };
                Stop { piece: index, offset, hyphen, forced: false, demerits, end, resume }
            };
            if too_wide {
                for (offset, _) in word.text.grapheme_indices(true).skip(1) {
                    let syllable = word.hyphens.iter().any(|&(end, _)| end == offset);
                    let demerits = if syllable { SPLIT_AT_SYLLABLE } else { SPLIT };
                    stops.push(within(offset, word.width_before(offset), syllable, demerits));
                }
            } else if flush == Flush::Justified {
                stops.extend(word.hyphens.iter().map(|&(offset, before)| within(offset, before, true, HYPHEN)));
            }
            let end = at.plus(piece.width);
            at = match piece.joint {
                Joint::Space => {
                    Distance { total: end.total + prose.space_width, in_spaces: end.in_spaces + prose.space_width }
                }
                _ => end,
            };
            index += 1;
            if piece.joint != Joint::Fast || too_wide {
                let demerits = if piece.joint == Joint::Fast { SPLIT } else { 0.0 };
                let forced = piece.joint == Joint::LineEnd;
                stops.push(Stop { piece: index, offset: 0, hyphen: false, forced, demerits, end, resume: at });
            }
        }
    }
    stops
}
