//! The chronicle and handouts.

use std::collections::BTreeSet;
use std::path::PathBuf;

use clap::{Args, Subcommand, ValueEnum};
use serde_json::json;

use super::report::with_progress;
use super::{Report, Result};
use crate::campaign::{self, Campaign};
use crate::chronicle::{LoreChoice, Request, Templates};
use crate::edition::letters::LooseEnds;
use crate::publish::{self, Order, Readers, Written};
use crate::world::{ARTICLE_KINDS, Audience, Event, Player, Refusal, Round, SocietyId, World, reading, text};

#[derive(Clone, Subcommand)]
pub enum Command {
    /// Print the history as a book, as PDF, Markdown, HTML or plain text
    #[command(after_help = "Examples:
  annals chronicle coast.annals --for players -o book.pdf
  annals chronicle coast.annals --for Ada --rounds 3-5 -o news.md
  annals chronicle coast.annals --each-player --paper a5 -o book.pdf")]
    Chronicle {
        file: PathBuf,
        #[command(flatten)]
        printing: Printing,
        /// Such as 3, 3-5 or 3-
        #[arg(long, value_name = "RANGE", allow_hyphen_values = true)]
        rounds: Option<String>,
        #[command(flatten)]
        lore: Lore,
    },
    /// Print a short handout for the table, as PDF, Markdown, HTML or plain text
    #[command(after_help = "Examples:
  annals handout coast.annals news --for players -o news.pdf
  annals handout coast.annals sheets --each-player -o sheet.pdf
  annals handout coast.annals sheets --society Varn --primer --for Ada -o primer.pdf
  annals handout coast.annals results --each-player -o letter.html
  annals handout coast.annals crib --for gm -o crib.pdf
  annals handout coast.annals atlas --for players -o atlas.pdf")]
    Handout {
        file: PathBuf,
        #[arg(ignore_case = true)]
        kind: Handout,
        /// The round that results are for, if not the latest in which an order was settled
        #[arg(long, value_name = "N")]
        round: Option<i32>,
        /// Follow each sheet with the society's articles, for a new player
        #[arg(long)]
        primer: bool,
        #[command(flatten)]
        lore: Lore,
        #[command(flatten)]
        printing: Printing,
    },
    /// Copy the chronicle's templates into a folder, to be reworded
    Templates { folder: PathBuf },
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Handout {
    /// What has happened since the last session
    News,
    /// The story so far, in a page or two, for a player who joins late
    Story,
    /// A page for each played society, with its values, its effects and lines for orders
    Sheets,
    /// The GM's notes for the next round
    Crib,
    /// A player's letter: their orders and what came of them, the news, and their sheet
    Results,
    /// The map now and as it was, with who holds each province
    Atlas,
}

#[derive(Clone, Args)]
pub struct Printing {
    /// gm, players (what all of them know) or a player's name
    #[arg(long = "for", value_name = "AUDIENCE", required_unless_present = "each_player")]
    audience: Option<String>,
    /// Write a file for each player, such as "book - Ada.pdf" for book.pdf
    #[arg(long, conflicts_with = "audience")]
    each_player: bool,
    /// The file to write, ending in .pdf, .md, .html or .txt
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Only this society's history or sheet
    #[arg(long, value_name = "NAME")]
    society: Option<String>,
    /// a4, letter or a5
    #[arg(long, default_value = "a4")]
    paper: String,
    /// Use this folder of templates in place of the campaign's
    #[arg(long, value_name = "FOLDER")]
    templates: Option<PathBuf>,
}

/// The articles of a book's gazetteer, or of a primer.
#[derive(Clone, Args)]
pub struct Lore {
    /// The articles to print: marked (all that are not left out one by one), all or none
    #[arg(long, value_name = "WHICH")]
    gazetteer: Option<String>,
    /// Only articles of these kinds, such as faith,place
    #[arg(long, value_name = "KINDS", value_delimiter = ',')]
    kinds: Vec<String>,
}

impl Lore {
    fn read(self, campaign: &Campaign, primer: bool) -> Result<LoreChoice> {
        let articles = self.gazetteer.map(|word| reading::word("a choice of articles", &word)).transpose()?;
        let kinds_known_to = |audience| -> Result<BTreeSet<String>> {
            let edition = campaign.edition(audience)?;
            let directory = edition.directory(edition.today())?;
            Ok(directory.all().map(|head| head.kind()).chain(ARTICLE_KINDS).map(String::from).collect())
        };
        // A kind of which the reader knows no article is no mistake, but a refusal suggests no secret one.
        for kind in &self.kinds {
            if !kinds_known_to(Audience::Gm)?.iter().any(|known| text::same_name(known, kind)) {
                let public = kinds_known_to(Audience::Players)?;
                return Err(reading::unknown("a kind of article", kind, public.iter().map(String::as_str)).into());
            }
        }
        Ok(LoreChoice { articles: articles.unwrap_or_default(), kinds: self.kinds, primer })
    }
}

impl Command {
    pub fn run(self) -> Result<Report> {
        match self {
            Self::Chronicle { file, printing, rounds, lore } => {
                let campaign = Campaign::open(&file)?.copy()?;
                let rounds = rounds.as_deref().map(publish::rounds).transpose()?;
                let society = printing.society(&campaign)?;
                printing.print(&campaign, Request::Book { rounds, society }, lore.read(&campaign, false)?)
            }
            Self::Handout { file, kind, round, primer, lore, printing } => {
                let campaign = Campaign::open(&file)?.copy()?;
                let society = printing.society(&campaign)?;
                let request = match kind {
                    _ if round.is_some() && kind != Handout::Results => {
                        return Err(Refusal::new("Only results are printed by round.", "Leave out --round.").into());
                    }
                    _ if primer && kind != Handout::Sheets => {
                        return Err(Refusal::new("Only sheets have a primer.", "Leave out --primer.").into());
                    }
                    _ if !primer && (lore.gazetteer.is_some() || !lore.kinds.is_empty()) => {
                        return Err(Refusal::new(
                            "A handout has articles only in a primer.",
                            "Print sheets with --primer.",
                        )
                        .into());
                    }
                    Handout::Sheets => Request::Sheets { society },
                    _ if society.is_some() => {
                        return Err(Refusal::new("Only sheets are printed by society.", "Leave out --society.").into());
                    }
                    Handout::Results => return printing.answer(&campaign, round.map(Round)),
                    Handout::News => Request::SinceLastSession,
                    Handout::Story => Request::StorySoFar,
                    Handout::Crib => Request::Crib,
                    Handout::Atlas => Request::Atlas,
                };
                printing.print(&campaign, request, lore.read(&campaign, primer)?)
            }
            Self::Templates { folder } => {
                let written = Templates::write_out(&folder)?;
                let text = format!("Wrote {} to {}.", text::count(written, "new file"), folder.display());
                Ok(Report::new(text, json!({"folder": folder.to_string_lossy(), "written": written})))
            }
        }
    }
}

impl Printing {
    /// Looked up in the reader's own edition, so that a refusal suggests no secret name. One that only some players
    /// know cannot be printed for each.
    fn society(&self, campaign: &Campaign) -> Result<Option<SocietyId>> {
        let Some(name) = &self.society else { return Ok(None) };
        let audience = self.audience.as_deref().map_or(Ok(Audience::Players), |name| campaign.find_audience(name))?;
        Ok(Some(campaign.edition(audience)?.find_society(name)??))
    }

    /// Writes letters, and warns of the orders that they leave unresolved or unanswered.
    fn answer(self, campaign: &Campaign, round: Option<Round>) -> Result<Report> {
        let audience = self.audience.as_deref().map(|name| campaign.find_audience(name)).transpose()?;
        let (round, warnings) = {
            let gms = campaign.edition(Audience::Gm)?;
            let mut players = gms.players()?;
            players.retain(|player| audience.is_none_or(|audience| audience == Audience::Player(player.id)));
            let ids: Vec<_> = players.iter().map(|player| player.id).collect();
            let latest = || {
                campaign.edition(audience.unwrap_or(Audience::Gm))?.round_to_answer(&ids).map_err(campaign::Error::from)
            };
            let round = round.map_or_else(latest, Ok)?;
            let world = gms.world(round.clamp(Round::FIRST, gms.today()))?;
            (round, players.iter().flat_map(|player| loose_ends(&world, player)).collect::<Vec<_>>())
        };
        Ok(self.print(campaign, Request::Letter { round: Some(round) }, LoreChoice::NONE)?.warn(&warnings))
    }

    fn print(self, campaign: &Campaign, request: Request, lore: LoreChoice) -> Result<Report> {
        let order =
            Order { request, lore, paper: reading::word("a paper size", &self.paper)?, templates: self.templates };
        let readers = match &self.audience {
            Some(name) => Readers::One(campaign.find_audience(name)?),
            None => Readers::EachPlayer,
        };
        let files =
            with_progress("Printing", |progress| publish::export(campaign, &order, readers, &self.output, progress))?;
        Ok(written(&files))
    }
}

fn loose_ends(world: &World, player: &Player) -> Vec<String> {
    let line = |(words, orders): (&str, &[Event])| {
        let titles = text::list(orders.iter().map(|order| format!("“{}”", world.headline(order))));
        format!("Of {} orders, {words}: {titles}.", text::possessive(&player.name))
    };
    LooseEnds::of(world, player.id).lists().map(line).collect()
}

pub fn written(files: &[Written]) -> Report {
    let line = |file: &Written| match file.pages {
        Some(pages) => format!("Wrote {}, {}.\n", file.path.display(), text::count(pages, "page")),
        None => format!("Wrote {}.\n", file.path.display()),
    };
    let listed: Vec<_> =
        files.iter().map(|file| json!({"file": file.path.to_string_lossy(), "pages": file.pages})).collect();
    Report::new(files.iter().map(line).collect::<String>(), json!({"files": listed}))
        .warn(&Written::all_warnings(files))
}
