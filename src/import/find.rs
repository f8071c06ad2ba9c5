//! Chooses among the readings of a source: which kind of table, on which sheet, and which way it lies.

use super::grid::Grid;
use super::layout::Layout;
use super::table::Column;
use super::{Cause, Direction, Finding, ImportTable, Kind, Meaning, Place, Source};
use crate::words::Words;
use crate::world::reading::bare;
use crate::world::{Refusal, World, text};

/// How many rows of each sheet are looked at to choose among the readings.
const GLANCE: usize = 120;

/// What the GM has said of a table. The rest is guessed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Choices {
    pub kind: Option<Kind>,
    pub sheet: Option<usize>,
    pub direction: Option<Direction>,
}

impl ImportTable {
    /// The likeliest reading.
    pub fn find(source: &Source, choices: Choices, world: &World) -> Self {
        let kinds = Kind::ALL.iter().filter(|kind| choices.kind.is_none_or(|chosen| chosen == **kind));
        let layouts: Vec<_> = kinds.map(|&kind| Layout::new(kind, world)).collect();
        let sheets = source.grids.iter().enumerate().filter(|(at, _)| choices.sheet.is_none_or(|sheet| sheet == *at));
        let mut best = None;
        for layout in &layouts {
            for (sheet, grid) in sheets.clone() {
                let (glance, is_in_doubt) = glance(layout, grid, choices.direction);
                let score =
                    (glance.score() + usize::from(bare(&grid.name) == glance.kind.key()), grid.refusal.is_none());
                if best.as_ref().is_none_or(|(best, _)| score > *best) {
                    best = Some((score, (layout, sheet, glance.direction, is_in_doubt)));
                }
            }
        }
        let Some((_, (layout, sheet, direction, is_in_doubt))) = best else {
            return Self::empty(choices.kind.unwrap_or_default(), Direction::Rows);
        };
        let grid = &source.grids[sheet];
        let mut table = layout.table(grid, direction, usize::MAX);
        table.sheet = sheet;
        if let Some(refusal) = &grid.refusal {
            table.faults = vec![Finding::of_table(refusal.clone())];
        } else if is_in_doubt {
            let question = Refusal::new(
                "The table could have an entry to each row or to each column: both its top and its side have headings.",
                "Say which, in the preview or with --direction rows or --direction columns.",
            );
            table.faults = vec![Finding::new(Cause::Direction, Place::default(), "", question)];
        }
        let mut warn = |warning| table.warnings.push(Finding::of_table(Refusal::because(warning)));
        if source.grids.len() > 1 && choices.sheet.is_none() {
            warn(format!(
                "Of the workbook's {} sheets, only {} was read.",
                source.grids.len(),
                text::quoted(&grid.name)
            ));
        }
        if let Some(encoding) = source.guessed {
            warn(format!("The text is not Unicode, and was read as {encoding}. Check the accented letters."));
        }
        table
    }

    /// Names are weak evidence, since any table that lies sideways has a line of them: two known headings beat a matrix.
    fn score(&self) -> usize {
        let known = self.columns.iter().filter(|column| column.meaning != Meaning::Extra).count();
        if self.matrix { 4 } else { 2 * known + usize::from(self.has(self.key())) }
    }

    /// How strongly the columns besides the names speak for this reading: 2 for each whose cells can be checked and
    /// pass, and 1 for each that takes any text.
    fn evidence(&self, layout: &Layout) -> usize {
        let key = Meaning::Field(self.key());
        let understood =
            self.columns.iter().enumerate().filter(|(_, it)| it.meaning != Meaning::Extra && it.meaning != key);
        let weights = understood.map(|(at, column)| match layout.judge.confirms(&column.meaning, &self.values(at)) {
            Some(passes) => 2 * usize::from(passes),
            None => 1,
        });
        if self.has(self.key()) { weights.sum() } else { 0 }
    }
}

/// The top of a grid, read the way that it lies; and whether the other way could be right too.
///
/// An entry to each row is the rule. A table lies sideways only if that reading understands nothing but the names.
fn glance(layout: &Layout, grid: &Grid, chosen: Option<Direction>) -> (ImportTable, bool) {
    let down = layout.table(grid, chosen.unwrap_or(Direction::Rows), GLANCE);
    if chosen.is_some() || down.matrix {
        return (down, false);
    }
    let across = layout.table(grid, Direction::Columns, GLANCE);
    let for_across = across.evidence(layout);
    let others = across.columns.len().saturating_sub(1);
    let is_clear = for_across > 0 && for_across >= others.min(4);
    let understood = down.columns.iter().filter(|column| column.meaning != Meaning::Extra).count();
    if down.has(down.key()) && understood > 1 {
        let is_in_doubt = is_clear && for_across >= others && 2 * for_across >= down.evidence(layout).max(understood);
        (down, is_in_doubt)
    } else if is_clear || for_across > 1 && !down.has(down.key()) {
        (across, false)
    } else {
        let passes =
            |(at, column): (usize, &Column)| layout.judge.confirms(&column.meaning, &across.values(at)) == Some(true);
        let is_in_doubt = for_across > 1 && across.columns.iter().enumerate().any(passes);
        (down, is_in_doubt)
    }
}
