//! Finds the line of a grid that holds the headings, below any titles and above the entries.

use std::collections::BTreeSet;

use super::grid::{Line, MOST_COLUMNS};
use super::heading::Headings;
use super::unit::{self, Unit};
use super::{Field, Meaning};
use crate::words::Words;
use crate::world::{World, text};

/// How far down a header is looked for.
pub const DEEPEST_HEADER: usize = 50;

/// How much a line looks like a header.
#[derive(Clone, Copy)]
struct Clues {
    filled: usize,
    /// How many different headings it has, and how many of those are sure.
    known: usize,
    sure: usize,
    /// Whether it has a heading for the names, and whether that is their very label.
    has_key: bool,
    has_key_label: bool,
}

impl Clues {
    fn of(line: &Line, headings: &Headings, key: Field) -> Self {
        let guesses: Vec<_> = line.filled().filter_map(|cell| headings.find(cell)).collect();
        let different = |only_sure: bool| {
            let guesses = guesses.iter().filter(|guess| guess.sure || !only_sure);
            guesses.map(|guess| guess.meaning.to_string()).collect::<BTreeSet<_>>().len()
        };
        Self {
            filled: line.filled().count(),
            known: different(false),
            sure: different(true),
            has_key: guesses.iter().any(|guess| guess.meaning == Meaning::Field(key)),
            has_key_label: line.filled().any(|cell| cell.eq_ignore_ascii_case(key.label())),
        }
    }

    /// Whether this line is so much more like a header that an earlier one must be a remark above the table.
    fn beats(self, earlier: Self) -> bool {
        self.sure >= earlier.sure + 2
            || self.has_key_label && !earlier.has_key_label && self.known >= earlier.known
            || self.has_key && !earlier.has_key && self.sure > 0 && self.known > earlier.known
    }
}

/// The first line that could be the header, since entries too may hold such words as "Kingdom" and "Player"; and how
/// many headings it has that are known.
pub fn find(lines: &[Line], deepest: usize, headings: &Headings, key: Field) -> (usize, usize) {
    let clues: Vec<_> = lines.iter().take(deepest).map(|line| Clues::of(line, headings, key)).collect();
    let spans = |at: &usize| {
        let below = lines[at + 1..].iter().take(5).map(|line| line.filled().count()).max().unwrap_or(0);
        2 * clues[*at].filled >= below && clues[*at].filled >= below.min(2)
    };
    let could_be = |at: &usize| {
        let own = clues[*at];
        let follows_its_like = at.checked_sub(1).is_some_and(|above| clues[above].filled >= own.filled);
        let is_telling = own.has_key_label || own.sure > 0 && own.known > 1 || own.known > 2;
        is_telling && (spans(at) || own.known > 1) || spans(at) && own.known > 0 && !follows_its_like
    };
    let found =
        (0..clues.len()).filter(could_be).reduce(|best, at| if clues[at].beats(clues[best]) { at } else { best });
    let labelled = || clues.iter().position(|line| line.has_key_label);
    let head = found.or_else(labelled).or_else(|| (0..clues.len()).find(spans)).unwrap_or(0);
    (head, clues.get(head).map_or(0, |line| line.known))
}

/// Whether `lower` is a second line of headings, as under merged cells: it repeats the heading of the names, or leaves
/// their place empty and has headings or units of its own.
pub fn continues(upper: &Line, lower: &Line, headings: &Headings, key: Field) -> bool {
    let is_key = |cell: &str| headings.find(cell).is_some_and(|guess| guess.meaning == Meaning::Field(key));
    let is_sure = |heading: &str| headings.find(heading).is_some_and(|guess| guess.sure);
    let Some(names) = upper.cells.iter().position(|cell| is_key(cell)) else { return false };
    let mut group = "";
    let mut parts = lower.cells.iter().enumerate().map(|(at, cell)| {
        group = Some(upper.cell(at)).filter(|above| !above.is_empty()).unwrap_or(group);
        (group, cell.as_str())
    });
    match lower.cell(names) {
        "" => parts.any(|(group, cell)| {
            let is_multiple = headings.find(group).is_some_and(|it| it.meaning == Meaning::Field(Field::Population))
                && matches!(unit::of_population(cell), Unit::People(_));
            !cell.contains(char::is_numeric)
                && cell.contains(char::is_alphabetic)
                && (is_multiple || is_sure(cell) && !is_sure(group) || is_sure(&format!("{group} {cell}")))
        }),
        name => {
            // A header that is whole needs no second line, and somebody may be called "Name".
            let is_whole =
                upper.cells.iter().all(|cell| is_sure(cell)) && upper.cells.windows(2).all(|two| two[0] != two[1]);
            name == upper.cell(names) && upper.cells != lower.cells && !is_whole
        }
    }
}

/// The first line that is mostly names (the campaign's own, or ones that head the rows as well) among lines that are not.
pub fn of_matrix(lines: &[Line], world: &World) -> Option<usize> {
    let societies: BTreeSet<_> = world.societies.iter().map(|society| text::fold(&society.name)).collect();
    let of_societies = |line: &Line| line.filled().filter(|cell| societies.contains(&text::fold(cell))).count();
    if lines.iter().take(DEEPEST_HEADER).filter(|line| of_societies(line) > 1).count() > 1 {
        return None;
    }
    (0..lines.len().min(DEEPEST_HEADER)).find(|&at| {
        let heads = lines[at + 1..].iter().take(MOST_COLUMNS).filter_map(|line| line.filled().next());
        let heads: BTreeSet<_> = heads.filter(|head| head.contains(char::is_alphabetic)).map(text::fold).collect();
        let names = lines[at].filled().map(text::fold).filter(|name| societies.contains(name) || heads.contains(name));
        let names = names.count();
        names >= 2 && 2 * names >= lines[at].filled().count()
    })
}
