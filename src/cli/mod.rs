//! The command line: each subcommand makes a [`Report`], which is printed as text or as JSON.

mod hidden;
mod listing;
mod report;
mod terminal;

mod article;
mod book;
mod campaign;
mod declare;
mod duel;
mod house;
mod map;
mod orders;
mod picture;
mod play;
mod project;
mod safety;
mod scene;
mod sheets;
mod tables;
mod wiki;
mod words;

use std::{path::PathBuf, process::ExitCode};

use clap::{CommandFactory, Parser, Subcommand, error::ErrorKind};
use hidden::Hidden;
use report::{Report, execute};
pub use terminal::complain;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const EXAMPLES: &str = "\
Examples:
  annals                                     Open the desktop app
  annals sample tour.annals                  Write the sample campaign
  annals tour.annals                         Open it in the app
  annals chronicle tour.annals --for players -o book.pdf

  annals new coast.annals --title \"The Coast\" --start-year 401
  annals society add coast.annals Varn --player Ada --set power=great
  annals declare coast.annals Varn --type taxation --text \"Hearth tax\"
  annals resolve coast.annals 1 --dice \"+ + - 0\"
  annals advance coast.annals --round";

/// The game master's desk for long campaigns of Interactive History.
///
/// With no subcommand, Annals opens its window. The subcommands need no display.
#[derive(Parser)]
#[command(name = "annals", version, after_help = EXAMPLES)]
struct Cli {
    /// A campaign to open in the window
    file: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Clone, Subcommand)]
enum Command {
    #[command(flatten)]
    Campaign(campaign::Command),
    #[command(flatten)]
    Sheets(sheets::Command),
    #[command(flatten)]
    Play(play::Command),
    #[command(flatten)]
    Words(words::Command),
    #[command(flatten)]
    House(house::Command),
    #[command(flatten)]
    Duel(duel::Command),
    #[command(flatten)]
    Scene(scene::Command),
    #[command(flatten)]
    Book(book::Command),
    #[command(flatten)]
    Tables(tables::Command),
    #[command(flatten)]
    Safety(safety::Command),
    /// Works of several rounds. `declare --over N` begins one
    #[command(subcommand)]
    Project(project::Command),
    /// Read the orders in players' messages, and write their blank forms
    #[command(subcommand)]
    Orders(orders::Command),
    /// Articles of lore: faiths, peoples, places, customs and the rest
    #[command(subcommand)]
    Article(article::Command),
    /// Pictures of persons, societies, articles and events
    #[command(subcommand)]
    Picture(picture::Command),
    /// Write the lore and the history as a folder of linked Markdown pages, which opens in Obsidian
    Wiki(wiki::Wiki),
    /// Make, read, change and draw the map
    #[command(subcommand)]
    Map(map::Command),
    /// Work out the chance of a roll, a duel or a check
    #[command(subcommand)]
    Odds(Odds),
    /// Print the licences of Annals, its fonts and its libraries
    #[command(alias = "licenses")]
    Licences,
    /// Print a script that completes subcommands and flags in a shell
    #[command(after_help = "Example:\n  annals completions bash > ~/.local/share/bash-completion/completions/annals")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Clone, Subcommand)]
enum Odds {
    /// A roll of Interactive History
    Roll(house::Odds),
    /// A CLIO duel
    Duel(duel::Odds),
    /// A CLAMP check
    Check(scene::Odds),
}

/// What the arguments ask for.
pub enum Request {
    Window(Option<PathBuf>),
    Done(ExitCode),
}

/// Reads the arguments, or exits with help or a usage error.
fn arguments() -> Cli {
    let error = match Cli::try_parse() {
        // A script that asks for JSON would wait on the window for ever.
        Ok(cli) if cli.json && cli.command.is_none() => {
            Cli::command().error(ErrorKind::MissingSubcommand, "--json needs a subcommand, such as `annals show FILE`.")
        }
        Ok(cli) => return cli,
        Err(error) => misspelt_subcommand().unwrap_or(error),
    };
    // Clap repeats what was typed, and could not tell its escape codes from those of its own colours.
    if error.use_stderr() && std::env::args_os().any(|typed| typed.to_string_lossy().contains(char::is_control)) {
        eprint!("{}", terminal::harmless(&error.render().to_string()));
        std::process::exit(error.exit_code());
    }
    error.exit()
}

/// Clap takes a misspelt subcommand for the campaign to open, and blames the word after it.
fn misspelt_subcommand() -> Option<clap::Error> {
    let typed = std::env::args_os().nth(1)?.into_string().ok()?;
    let mut cli = Cli::command();
    if typed.starts_with('-') || typed == "help" || cli.find_subcommand(&typed).is_some() {
        return None;
    }
    let meant = crate::world::reading::nearest(&typed, cli.get_subcommands().map(|known| known.get_name()))?;
    let message = format!("“{typed}” is not a subcommand. Did you mean {meant}?");
    Some(cli.error(ErrorKind::InvalidSubcommand, message))
}

pub fn run() -> Request {
    let cli = arguments();
    let Some(command) = cli.command else { return Request::Window(cli.file) };
    let mut outcome = command.clone().run();
    // A stale command has changed nothing, and reads the campaign afresh when it starts again.
    for _ in 0..50 {
        match &outcome {
            Err(error) if error.downcast_ref().is_some_and(crate::campaign::Error::is_stale) => {
                outcome = command.clone().run()
            }
            _ => break,
        }
    }
    Request::Done(report::print(outcome.map_err(safety::with_offer), cli.json))
}

#[cfg(test)]
thread_local! {
    /// Building the parser takes longer than most subcommands do.
    static PARSER: std::cell::RefCell<clap::Command> = Cli::command().no_binary_name(true).into();
}

/// Whether a subcommand has subcommands of its own, which come before the file.
#[cfg(test)]
pub fn is_group(name: &str) -> bool {
    PARSER.with_borrow(|parser| parser.find_subcommand(name).is_some_and(clap::Command::has_subcommands))
}

/// What a subcommand would print, in words and in JSON, or its error. Wrong usage is a fault of the test.
#[cfg(test)]
pub fn answer(arguments: &[String]) -> std::result::Result<(String, serde_json::Value), String> {
    use clap::FromArgMatches;
    let matches = PARSER.with_borrow_mut(|parser| parser.try_get_matches_from_mut(arguments));
    let matches = matches.unwrap_or_else(|error| panic!("{arguments:?}: {error}"));
    let command = Cli::from_arg_matches(&matches).unwrap().command.unwrap();
    let mut report = command.run().map_err(|error| error.to_string())?;
    report.json["warnings"] = report.warnings.into();
    Ok((report.text, report.json))
}

impl Command {
    fn run(self) -> Result<Report> {
        match self {
            Self::Campaign(command) => command.run(),
            Self::Sheets(command) => command.run(),
            Self::Play(command) => command.run(),
            Self::Words(command) => command.run(),
            Self::House(command) => command.run(),
            Self::Duel(command) => command.run(),
            Self::Scene(command) => command.run(),
            Self::Book(command) => command.run(),
            Self::Tables(command) => command.run(),
            Self::Safety(command) => command.run(),
            Self::Project(command) => command.run(),
            Self::Orders(command) => command.run(),
            Self::Article(command) => command.run(),
            Self::Picture(command) => command.run(),
            Self::Wiki(command) => command.run(),
            Self::Map(command) => command.run(),
            Self::Odds(Odds::Roll(odds)) => odds.run(),
            Self::Odds(Odds::Duel(odds)) => odds.run(),
            Self::Odds(Odds::Check(odds)) => odds.run(),
            Self::Licences => Ok(Report::new(crate::LICENCES, serde_json::json!({"text": crate::LICENCES}))),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "annals", &mut script);
                let script = String::from_utf8(script)?;
                Ok(Report::new(&script, serde_json::json!({"script": script})))
            }
        }
    }
}
