//! Finds the table in a grid: its header, whether it runs down or across, and what each column means.

use std::collections::BTreeSet;

use super::meaning::Headings;
use super::source::{Grid, Line};
use super::{Fault, Field, Kind, Meaning, Place, Source};
use crate::words::{Words, words};
use crate::world::{Refusal, World, reading::bare, text};

/// How far down a header is looked for.
const DEEPEST_HEADER: usize = 50;
/// What people put in the corner of a sheet whose names have no heading of their own.
const CORNERS: [&str; 7] = ["", "attribute", "attributes", "determinant", "determinants", "stat", "stats"];

words! {
    /// How the entries lie.
    pub enum Direction {
        Rows = "rows", "One to a row";
        Columns = "columns", "One to a column";
    }
}

/// One thing that is said of every entry. In the file it is a row if the table lies sideways.
#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    /// Its place in the file, from 0.
    pub index: usize,
    pub heading: String,
    pub meaning: Meaning,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub kind: Kind,
    /// Which of the source's grids it is in.
    pub sheet: usize,
    pub direction: Direction,
    /// Relations with a society at the head of every row and column. Only the column of names has a meaning.
    pub matrix: bool,
    pub columns: Vec<Column>,
    /// Each has a cell for each column.
    pub entries: Vec<Line>,
    /// Of the layout, whatever the columns mean.
    pub(super) faults: Vec<Fault>,
    pub(super) warnings: Vec<String>,
}

impl Table {
    /// The likeliest reading. Whatever the GM has not fixed (the kind, the sheet, the direction) is guessed.
    pub fn find(
        source: &Source,
        kind: Option<Kind>,
        sheet: Option<usize>,
        direction: Option<Direction>,
        world: &World,
    ) -> Self {
        let mut best = (Self::empty(kind.unwrap_or_default(), 0, Direction::Rows), None);
        for &kind in Kind::ALL.iter().filter(|each| kind.is_none_or(|kind| kind == **each)) {
            let headings = Headings::new(kind, &world.rules);
            for (at, grid) in source.grids.iter().enumerate().filter(|(at, _)| sheet.is_none_or(|sheet| sheet == *at)) {
                for &direction in Direction::ALL.iter().filter(|each| direction.is_none_or(|way| way == **each)) {
                    let table = Self::empty(kind, at, direction).laid_out(grid, &headings, world);
                    let score = Some(table.score() + usize::from(bare(&grid.name) == kind.key()));
                    if score > best.1 {
                        best = (table, score);
                    }
                }
            }
        }
        let (mut table, _) = best;
        if source.grids.len() > 1 && sheet.is_none() {
            let name = text::quoted(&source.grids[table.sheet].name);
            table.warnings.push(format!("Of the workbook's {} sheets, only {name} was read.", source.grids.len()));
        }
        if let Some(encoding) = source.guessed {
            table
                .warnings
                .push(format!("The text is not Unicode, and was read as {encoding}. Check the accented letters."));
        }
        table
    }

    fn empty(kind: Kind, sheet: usize, direction: Direction) -> Self {
        Self {
            kind,
            sheet,
            direction,
            matrix: false,
            columns: vec![],
            entries: vec![],
            faults: vec![],
            warnings: vec![],
        }
    }

    /// Gives a column a meaning. Another that had it goes into the notes.
    pub fn assign(&mut self, at: usize, meaning: Meaning) {
        for (index, column) in self.columns.iter_mut().enumerate() {
            if index == at {
                column.meaning = meaning.clone();
            } else if column.meaning == meaning && !meaning.repeats() {
                column.meaning = Meaning::Extra;
            }
        }
    }

    /// Where an entry, a column, or the cell of both is in the file.
    pub fn place(&self, entry: Option<&Line>, column: Option<&Column>) -> Place {
        let (entry, column) = (entry.map(|entry| entry.index), column.map(|column| column.index));
        match self.direction {
            Direction::Rows => Place { row: entry, column },
            Direction::Columns => Place { row: column, column: entry },
        }
    }

    /// The field without which a row is about nobody.
    pub(super) fn key(&self) -> Field {
        Field::of(self.kind)[0]
    }

    pub(super) fn has(&self, field: Field) -> bool {
        self.columns.iter().any(|column| column.meaning == Meaning::Field(field))
    }

    /// Names are weak evidence, since any table that lies sideways has a line of them: two known headings beat a matrix.
    fn score(&self) -> usize {
        let known = self.columns.iter().filter(|column| column.meaning != Meaning::Extra).count();
        if self.matrix { 4 } else { 2 * known + usize::from(self.has(self.key())) }
    }

    fn laid_out(mut self, grid: &Grid, headings: &Headings, world: &World) -> Self {
        let (lines, places) = match self.direction {
            Direction::Rows => (grid.rows.clone(), None),
            Direction::Columns => {
                let is_title = |row: &&Line| {
                    let mut cells = row.filled();
                    let first = cells.next().unwrap_or_default();
                    first.starts_with('#') || cells.next().is_none() && headings.find(first).is_none()
                };
                let rows = &grid.rows[grid.rows.iter().take_while(is_title).count()..];
                self.faults = too_long(grid, rows);
                (transposed(rows), Some(rows.iter().map(|row| row.index).collect::<Vec<_>>()))
            }
        };
        let known = |line: &Line| {
            line.filled().filter_map(|cell| headings.find(cell)).map(|(rank, _)| rank).collect::<BTreeSet<_>>().len()
        };
        let scores = lines.iter().take(DEEPEST_HEADER).map(|line| (known(line), line.filled().count().min(2)));
        let (mut head, most) = scores.enumerate().rev().max_by_key(|&(_, score)| score).unwrap_or_default();
        if self.kind == Kind::Relations
            && most.0 < 2
            && let Some(found) = matrix_header(&lines, world)
        {
            (head, self.matrix) = (found, true);
        }
        let Some(header) = lines.get(head) else { return self };
        if self.direction == Direction::Rows {
            self.faults = too_long(grid, &lines[head..]);
        }
        let entries: Vec<_> = lines[head + 1..].iter().filter(|line| !line.filled().eq(header.filled())).collect();
        let width = entries.iter().map(|line| line.cells.len()).fold(header.cells.len(), usize::max);
        let (mut group, mut ranks, mut kept) = ("", Vec::new(), Vec::new());
        for at in 0..width {
            let (heading, has_values) = (header.cell(at), entries.iter().any(|line| !line.cell(at).is_empty()));
            // "Tolerance" belongs to the "Religion" above it, or to one before it that has no values of its own.
            let above = head.checked_sub(1).map_or("", |above| lines[above].cell(at));
            group = [above, if has_values { "" } else { heading }, group]
                .into_iter()
                .find(|name| !name.is_empty())
                .unwrap_or("");
            let found = headings
                .find(heading)
                .or_else(|| headings.find(&format!("{group} {heading}")).filter(|_| !heading.is_empty()));
            if has_values || found.is_some() || self.matrix && !heading.is_empty() {
                let meaning = found.filter(|_| !self.matrix).map_or(Meaning::Extra, |(_, meaning)| meaning.clone());
                let index = places.as_ref().map_or(at, |places| places[at]);
                self.columns.push(Column {
                    index,
                    heading: heading.split_whitespace().collect::<Vec<_>>().join(" "),
                    meaning,
                });
                ranks.push(found.map(|(rank, _)| rank));
                kept.push(at);
            }
        }
        let narrowed =
            |line: &Line| Line { index: line.index, cells: kept.iter().map(|&at| line.cell(at).into()).collect() };
        self.entries = entries.into_iter().map(narrowed).collect();
        self.settle(&ranks);
        self
    }

    /// Gives each meaning to its surest heading, and finds names that have none.
    fn settle(&mut self, ranks: &[Option<usize>]) {
        let meanings: Vec<_> = self.columns.iter().map(|column| column.meaning.clone()).collect();
        for (column, rank) in self.columns.iter_mut().zip(ranks).filter(|(column, _)| !column.meaning.repeats()) {
            if meanings.iter().zip(ranks).any(|(meaning, other)| *meaning == column.meaning && other < rank) {
                column.meaning = Meaning::Extra;
            }
        }
        let understood = self.matrix || meanings.iter().any(|meaning| *meaning != Meaning::Extra);
        let (key, matrix) = (self.key(), self.matrix);
        if understood && !self.has(key) {
            let is_corner =
                |column: &Column| column.meaning == Meaning::Extra && CORNERS.contains(&bare(&column.heading).as_str());
            let corner = self.columns.iter().position(is_corner).filter(|at| matrix || *at == 0);
            if let Some(column) = corner.or(matrix.then_some(0)).and_then(|at| self.columns.get_mut(at)) {
                column.meaning = Meaning::Field(key);
            }
        }
    }
}

fn transposed(rows: &[Line]) -> Vec<Line> {
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let column = |index| Line { index, cells: rows.iter().map(|row| row.cell(index).into()).collect() };
    (0..width).map(column).filter(|line| line.filled().next().is_some()).collect()
}

/// The first line that is mostly names (the campaign's own, or ones that head the rows as well) among lines that are not.
fn matrix_header(lines: &[Line], world: &World) -> Option<usize> {
    let societies = folded_names(world);
    (0..lines.len().min(DEEPEST_HEADER)).find(|&at| {
        let heads = lines[at + 1..].iter().filter_map(|line| line.filled().next());
        let heads: BTreeSet<_> = heads.filter(|head| head.contains(char::is_alphabetic)).map(text::fold).collect();
        let names = |line: &Line| {
            line.filled().map(text::fold).filter(|name| societies.contains(name) || heads.contains(name)).count()
        };
        let of_societies = |line: &Line| line.filled().filter(|cell| societies.contains(&text::fold(cell))).count();
        let is_list = lines.iter().take(DEEPEST_HEADER).filter(|line| of_societies(line) > 1).count() > 1;
        names(&lines[at]) >= 2 && 2 * names(&lines[at]) >= lines[at].filled().count() && !is_list
    })
}

fn folded_names(world: &World) -> BTreeSet<String> {
    world.societies.iter().map(|society| text::fold(&society.name)).collect()
}

/// Rows of text with more cells than the first. Which cell was split cannot be known, so nothing is shifted back.
fn too_long(grid: &Grid, rows: &[Line]) -> Vec<Fault> {
    let (Some(separator), Some((first, rest))) = (grid.separator, rows.split_first()) else { return Vec::new() };
    let width = first.cells.len();
    // Where every row ends in spare separators, they are the writer's habit.
    let padded = rest.len() > 1 && rest.iter().all(|row| row.cells.len() == rest[0].cells.len());
    let is_long = |row: &&Line| row.cells.iter().skip(width).any(|cell| !padded || !cell.is_empty());
    let mark = match separator {
        ',' => "a comma".into(),
        ';' => "a semicolon".into(),
        '\t' => "a tab".into(),
        other => format!("“{other}”"),
    };
    let fault = |row: &Line| {
        let cause = format!("The row is too long: it has {} cells, and the header has {width}.", row.cells.len());
        let hint = format!("If a name or note holds {mark}, put it in double quotation marks.");
        Fault::at(Place { row: Some(row.index), column: None }, Refusal::new(cause, hint))
    };
    rest.iter().filter(is_long).map(fault).collect()
}
