//! Import and export of tables.

use std::path::{Path, PathBuf};

use clap::Subcommand;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::json;

use super::{Hidden, Report, Result, wiki};
use crate::campaign::Campaign;
use crate::campaign::import::Tally;
use crate::import::{self, Choices, Direction, ImportTable, Kind, Meaning, Source};
use crate::words::Words;
use crate::world::{Refusal, World, reading, text};

#[derive(Clone, Subcommand)]
pub enum Command {
    /// Add or update from a CSV, TSV or xlsx table, or an export of Azgaar's Fantasy Map Generator, or a folder of notes
    Import {
        file: PathBuf,
        #[arg(value_parser = sources(), ignore_case = true)]
        kind: Imported,
        /// The table's file, or - for standard input. For notes, a folder of Markdown files
        table: PathBuf,
        /// Say what would happen, and change nothing
        #[arg(long)]
        dry_run: bool,
        /// Which sheet of a workbook, if not the one that fits best
        #[arg(long, value_name = "NAME")]
        sheet: Option<String>,
        /// What a column means, as in Might=Power, Motto=field, "Gold=Secret field: Treasury" or "Id=Leave out"
        #[arg(long, value_name = "HEADING=MEANING")]
        column: Vec<String>,
        /// Whether each entry is in one of the rows or one of the columns, if that is in doubt
        #[arg(long, value_name = "rows|columns", value_parser = |word: &str| reading::word::<Direction>("a direction", word))]
        direction: Option<Direction>,
        /// Add the societies that the table names and the campaign lacks
        #[arg(long)]
        add_societies: bool,
        #[command(flatten, next_help_heading = "Who knows the new notes that do not say")]
        hidden: Hidden,
    },
    /// Write a table as CSV, with all that the GM knows
    Export {
        file: PathBuf,
        #[arg(value_parser = kinds(), ignore_case = true)]
        kind: Kind,
        /// Where to write it, if not to standard output
        #[arg(short, long, value_name = "OUT")]
        output: Option<PathBuf>,
    },
}

#[derive(Clone, Copy)]
pub enum Imported {
    Table(Kind),
    Notes,
}

fn sources() -> impl TypedValueParser<Value = Imported> {
    let words = PossibleValuesParser::new(Kind::ALL.iter().map(|kind| kind.key()).chain(["notes"]));
    words.map(|word| reading::word("a table", &word).map_or(Imported::Notes, Imported::Table))
}

fn kinds() -> impl TypedValueParser<Value = Kind> {
    PossibleValuesParser::new(Kind::ALL.iter().map(|kind| kind.key())).try_map(|word| reading::word("a table", &word))
}

impl Command {
    pub fn run(self) -> Result<Report> {
        match self {
            Self::Import { file, kind, table, dry_run, sheet, column, direction, add_societies, hidden } => {
                let mut campaign = if dry_run { Campaign::peek(&file)? } else { Campaign::open(&file)? };
                let is_arranged = sheet.is_some() || !column.is_empty() || direction.is_some() || add_societies;
                let kind = match (kind, hidden.given(&campaign)?) {
                    (Imported::Table(kind), None) => kind,
                    (Imported::Table(_), Some(_)) => {
                        return Err("A table says what is secret in a column, and not by a flag.".into());
                    }
                    (Imported::Notes, _) if is_arranged => {
                        return Err("Notes have no sheets or columns. Leave that flag out.".into());
                    }
                    (Imported::Notes, secrecy) => {
                        return wiki::import(&mut campaign, &table, secrecy.unwrap_or_default(), dry_run);
                    }
                };
                let source = read(&table)?;
                let world = campaign.world()?;
                let sheet = sheet.map(|name| find_sheet(&source, &name)).transpose()?;
                let mut table = ImportTable::find(&source, Choices { kind: Some(kind), sheet, direction }, &world);
                table.adds_societies = add_societies;
                table.find_own_fields(&campaign.field_columns(kind)?);
                column.iter().try_for_each(|assignment| assign(&mut table, assignment, &world))?;
                let (receipt, tally) = campaign.import(&table)?;
                Ok(tallied(kind.label(), &tally, dry_run).warn(&receipt.warnings))
            }
            Self::Export { file, kind, output } => {
                let csv = Campaign::open(&file)?.export(kind)?;
                let Some(output) = output else {
                    let csv = csv.trim_start_matches('\u{feff}');
                    return Ok(Report::new(csv, json!({"csv": csv})));
                };
                import::save(&csv, &output)?;
                Ok(Report::wrote(&output))
            }
        }
    }
}

pub fn tallied(kind: &str, tally: &Tally, dry_run: bool) -> Report {
    let mut lines = vec![format!("{kind}: {}.", tally.summary())];
    for (word, names) in [("New", &tally.added), ("Changed", &tally.changed)] {
        let more = (names.len() > 30).then(|| format!("{} more", names.len() - 30));
        let names: Vec<_> = names.iter().take(30).cloned().chain(more).collect();
        lines.extend((!names.is_empty()).then(|| format!("{word}: {}", names.join("; "))));
    }
    lines.extend(dry_run.then(|| "This was a dry run: nothing was changed.".into()));
    let mut json = json!(tally);
    json["dry_run"] = dry_run.into();
    Report::new(lines.join("\n"), json)
}

fn read(table: &Path) -> std::result::Result<Source, Refusal> {
    // A command that lost a race with another program runs again, and standard input can be read only once.
    static INPUT: std::sync::OnceLock<std::result::Result<Source, Refusal>> = std::sync::OnceLock::new();
    if table == Path::new("-") {
        INPUT.get_or_init(|| Source::read(std::io::stdin())).clone()
    } else {
        Source::open(table)
    }
}

fn find_sheet(source: &Source, name: &str) -> std::result::Result<usize, Refusal> {
    let names = || source.grids.iter().map(|grid| grid.name.as_str());
    let unknown = || reading::unknown("a sheet of this table", name, names().filter(|name| !name.is_empty()));
    names().position(|known| text::same_name(known, name)).ok_or_else(unknown)
}

fn assign(table: &mut ImportTable, assignment: &str, world: &World) -> std::result::Result<(), Refusal> {
    let misspelt = || Refusal::new(format!("{} has no “=”.", text::quoted(assignment)), "Write it as Might=Power.");
    let (heading, meaning) = assignment.rsplit_once('=').ok_or_else(misspelt)?;
    let headings = || table.columns.iter().map(|column| column.heading.as_str());
    let at = headings().position(|known| text::same_name(known, heading));
    let at = at.ok_or_else(|| reading::unknown("a heading of this table", heading, headings()))?;
    table.assign(at, Meaning::named(meaning, heading, table.kind, &world.rules)?);
    Ok(())
}
