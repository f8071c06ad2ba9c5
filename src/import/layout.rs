//! Lays a grid out as a table in one direction: its columns with their meanings, and its entries.

use std::cmp::Reverse;

use super::fit::Judge;
use super::grid::{Grid, Line, MOST_COLUMNS};
use super::header::{self, DEEPEST_HEADER};
use super::heading::{Guess, Headings};
use super::table::Column;
use super::{Cause, Direction, Finding, ImportTable, Kind, Meaning, Place, clutter, remarks, unit};
use crate::world::reading::bare;
use crate::world::{Refusal, World, text};

/// What people put in the corner of a sheet whose names have no heading of their own.
const CORNERS: [&str; 7] = ["", "attribute", "attributes", "determinant", "determinants", "stat", "stats"];
/// A sideways table has its headings at the left, after a column of groups at most.
const DEEPEST_SIDEWAYS: usize = 2;

/// What is needed to lay out any grid as one kind of table.
pub struct Layout<'a> {
    kind: Kind,
    world: &'a World,
    headings: Headings<'a>,
    pub judge: Judge<'a>,
}

impl<'a> Layout<'a> {
    pub fn new(kind: Kind, world: &'a World) -> Self {
        Self { kind, world, headings: Headings::new(kind, world), judge: Judge::new(kind, world) }
    }

    /// Of the first `depth` rows only, which is enough to compare one reading with another.
    pub fn table(&self, grid: &Grid, direction: Direction, depth: usize) -> ImportTable {
        let mut table = ImportTable::empty(self.kind, direction);
        table.usual_decimal_mark = (grid.separator != Some(';')).then_some('.');
        let rows = &grid.rows[..depth.min(grid.rows.len())];
        let titles = match direction {
            Direction::Rows => {
                let first = self.fill(&mut table, rows, DEEPEST_HEADER, |at| at);
                table.faults = too_long(grid, &rows[first..]);
                &rows[..first]
            }
            Direction::Columns => {
                let is_title = |row: &&Line| {
                    let mut cells = row.filled();
                    let first = cells.next().unwrap_or_default();
                    first.starts_with('#') || cells.next().is_none() && self.headings.find(first).is_none()
                };
                let (titles, rows) = rows.split_at(rows.iter().take_while(is_title).count());
                if rows.len() > MOST_COLUMNS {
                    let cause =
                        format!("The table is too large: the limit is {MOST_COLUMNS} rows if it lies sideways.");
                    table.faults.push(Finding::of_table(Refusal::new(cause, "Put each entry in a row.")));
                    return table;
                }
                self.fill(&mut table, &transposed(rows), DEEPEST_SIDEWAYS, |at| rows[at].index);
                table.faults = too_long(grid, rows);
                titles
            }
        };
        clutter::leave_out(&mut table, grid);
        remarks::take_units(&mut table, titles, &self.world.calendar);
        table
    }

    /// Gives the position of the header. `index` says where in the file each position within a line is.
    fn fill(&self, table: &mut ImportTable, lines: &[Line], deepest: usize, index: impl Fn(usize) -> usize) -> usize {
        let key = table.key();
        let (mut head, known) = header::find(lines, deepest, &self.headings, key);
        if self.kind == Kind::Relations
            && known < 2
            && let Some(found) = header::of_matrix(lines, self.world)
        {
            head = found;
            table.matrix = true;
        }
        let Some(first) = lines.get(head) else { return 0 };
        let is_second = |line: &&Line| !table.matrix && header::continues(first, line, &self.headings, key);
        let second = lines.get(head + 1).filter(is_second);
        let above = head.checked_sub(1).map(|above| &lines[above]);
        let (upper, lower) = second.map_or((above, first), |second| (Some(first), second));
        let is_header = |line: &Line| [first, lower].iter().any(|header| line.filled().eq(header.filled()));
        let entries: Vec<_> = lines[head + 1..].iter().filter(|line| !is_header(line)).collect();

        let width = entries.iter().chain([&first, &lower]).map(|line| line.cells.len()).max().unwrap_or(0);
        let mut group = "";
        let mut guesses = Vec::new();
        let mut kept = Vec::new();
        for at in 0..width {
            let over = upper.map_or("", |upper| upper.cell(at));
            let own = Some(lower.cell(at)).filter(|own| !own.is_empty() || second.is_none()).unwrap_or(over);
            let has_values = entries.iter().any(|line| !line.cell(at).is_empty());
            // "Tolerance" belongs to the "Religion" above it, or to one before it that has no values of its own.
            group =
                [over, if has_values { "" } else { own }, group].into_iter().find(|it| !it.is_empty()).unwrap_or("");
            let (heading, guess) = self.heading(own, group, second.is_some());
            // Merged cells can make one column two.
            let is_copy = at > 0 && entries.iter().chain([&lower]).all(|line| line.cell(at) == line.cell(at - 1));
            if (has_values || guess.is_some() || table.matrix && !own.is_empty()) && !(is_copy && second.is_none()) {
                let heading = heading.split_whitespace().collect::<Vec<_>>().join(" ");
                table.columns.push(Column::new(index(at), heading));
                guesses.push(guess.filter(|_| !table.matrix));
                kept.push(at);
            }
        }
        let narrowed =
            |line: &Line| Line { index: line.index, cells: kept.iter().map(|&at| line.cell(at).into()).collect() };
        table.entries = entries.into_iter().map(narrowed).collect();
        self.settle(table, &guesses);
        table.find_own_fields(&[]);
        // One cell between an empty line and the headings once more is the title of a further table.
        for three in lines[head..].windows(3).filter(|three| first.filled().count() > 1 && is_header(&three[2])) {
            if three[1].filled().count() == 1 && three[1].index > three[0].index + 1 {
                let place = table.place(Some(&three[1]), None);
                let start = three[1].filled().next().unwrap_or_default();
                let message = Refusal::because(format!("{} is a caption, and was left out.", text::quoted(start)));
                table.left_out.insert(place, Some(Finding::new(Cause::NoEntry, place, start, message)));
            }
        }
        let passed = lines[..head].iter().filter(|line| line.filled().count() >= first.filled().count().max(3));
        for line in passed {
            let message = Refusal::because("This comes before the headings, and was left out.");
            let start = line.filled().next().unwrap_or_default();
            table.warnings.push(Finding::new(Cause::NoEntry, table.place(Some(line), None), start, message));
        }
        head
    }

    /// A column's whole heading, and what it points to. In a header of two lines, the upper is part of the heading.
    fn heading(&self, own: &str, group: &str, two_lines: bool) -> (String, Option<&Guess>) {
        let alone = self.headings.find(own);
        if alone.is_some() || own.is_empty() || group.is_empty() || group == own {
            return (own.into(), alone);
        }
        let joined = format!("{group} {own}");
        // A title such as "Realms (draft)" stays a heading whatever follows it, so only a real header may complete one.
        let guess = self.headings.find(&joined).filter(|_| two_lines || self.headings.find(group).is_none());
        (if two_lines || guess.is_some() { joined } else { own.into() }, guess)
    }

    /// Gives each meaning to the likeliest heading whose cells fit it, and finds names that have no heading.
    fn settle(&self, table: &mut ImportTable, guesses: &[Option<&Guess>]) {
        let mut claims = Vec::new();
        for (at, guess) in guesses.iter().enumerate().filter_map(|(at, guess)| Some((at, (*guess)?))) {
            let heading = &table.columns[at].heading;
            let cells = table.values(at);
            // In a table with no header, the first entry's "Kingdom" stands over "Empire" and "Tribe".
            let is_name = |cell: &&&str| self.headings.find(cell).is_some_and(|it| it.meaning == guess.meaning);
            if at > 0
                && !guess.sure
                && guess.meaning == Meaning::Field(table.key())
                && 2 * cells.iter().filter(is_name).count() >= cells.len().max(1)
            {
                continue;
            }
            let objection = self.judge.objection(heading, guess, &cells);
            let order = (
                objection.is_some(),
                cells.is_empty(),
                Reverse(unit::year_in(heading).unwrap_or(u32::MAX)),
                guess.rank,
                at,
            );
            claims.push((order, at, guess, objection));
        }
        claims.sort_by_key(|(order, ..)| *order);
        for (_, at, guess, objection) in claims {
            let rival = table.columns.iter().find(|other| other.meaning == guess.meaning && !guess.meaning.repeats());
            // Between two of one heading there is nothing to go by, so both keep the meaning, and that is a fault.
            let rival = rival.filter(|rival| bare(&rival.heading) != bare(&table.columns[at].heading));
            let taken = rival.map(|rival| format!("{} gives the {}", text::quoted(&rival.heading), guess.meaning));
            let column = &mut table.columns[at];
            let objection = objection.filter(|_| !self.judge.is_needed(&guess.meaning));
            if objection.is_some() || taken.is_some() {
                column.doubt = objection.or(taken.filter(|_| guess.sure));
            } else {
                column.meaning = guess.meaning.clone();
                column.sure = guess.sure;
            }
        }
        let key = table.key();
        let matrix = table.matrix;
        if (matrix || guesses.iter().any(Option::is_some)) && !table.has(key) {
            let is_corner =
                |column: &Column| column.meaning == Meaning::Extra && CORNERS.contains(&bare(&column.heading).as_str());
            let is_named = |at: &usize| table.values(*at).iter().any(|cell| cell.contains(char::is_alphabetic));
            let corner = table.columns.iter().position(is_corner).filter(|at| matrix || *at == 0 && is_named(at));
            if let Some(at) = corner.or(matrix.then_some(0)).filter(|at| *at < table.columns.len()) {
                table.assign(at, Meaning::Field(key));
            }
        }
    }
}

fn transposed(rows: &[Line]) -> Vec<Line> {
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let column = |index| Line { index, cells: rows.iter().map(|row| row.cell(index).into()).collect() };
    (0..width).map(column).filter(|line| line.filled().next().is_some()).collect()
}

/// Rows of text with more cells than the first. Which cell was split cannot be known, so nothing is shifted back.
fn too_long(grid: &Grid, rows: &[Line]) -> Vec<Finding> {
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
        Finding::new(Cause::LongRow, Place { row: Some(row.index), column: None }, "", Refusal::new(cause, hint))
    };
    rest.iter().filter(is_long).map(fault).collect()
}
