//! Orders in: reading a player's message, the blank form, and who has sent.

use std::path::{Path, PathBuf};

use clap::Subcommand;
use serde_json::json;

use super::listing::listing;
use super::{Report, Result, execute};
use crate::campaign::orders::{Command as Orders, Earlier, roll_call};
use crate::campaign::{Campaign, refuse};
use crate::files::{self, TextKind};
use crate::import::message::{self, Reading};
use crate::words::Words;
use crate::world::{EventId, Refusal, World, reading, text};

#[derive(Clone, Subcommand)]
pub enum Command {
    /// Declare the orders in a player's message
    Read {
        file: PathBuf,
        /// A text file, or - for standard input
        text: PathBuf,
        #[arg(long, value_name = "PLAYER")]
        from: String,
        /// Say what would be declared, and change nothing
        #[arg(long)]
        dry_run: bool,
        /// Withdraw that player's earlier orders of this round that are not rolled yet
        #[arg(long)]
        replace: bool,
        /// Keep their earlier orders, even if the message looks like a correction
        #[arg(long, conflicts_with = "replace")]
        add: bool,
    },
    /// Write a blank order form, from what one player knows
    Form {
        file: PathBuf,
        #[arg(long = "for", value_name = "PLAYER")]
        player: String,
        /// A .txt file, if not standard output
        #[arg(short, long, value_name = "OUT")]
        output: Option<PathBuf>,
    },
    /// Say who has sent orders in this round, and who has not
    List { file: PathBuf },
    /// Teach a label that your players use, as in: Odds task
    Label {
        file: PathBuf,
        word: String,
        /// A label of the order form, or remark for one that is only to be kept
        meaning: String,
    },
}

impl Command {
    pub fn run(self) -> Result<Report> {
        match self {
            Self::Read { file, text, from, dry_run, replace, add } => {
                let campaign = if dry_run { Campaign::peek(&file)? } else { Campaign::open(&file)? };
                let reading = message::read(&load(&text)?, &campaign.sender(campaign.find_player(&from)?)?, None)?;
                read(campaign, &reading, dry_run, (replace || add).then_some(replace))
            }
            Self::Form { file, player, output } => {
                let campaign = Campaign::open(&file)?;
                let form = campaign.order_form(campaign.find_player(&player)?)?;
                let Some(output) = output else { return Ok(Report::new(&form, json!({"form": form}))) };
                let is_markdown = output.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("md"));
                let kind = TextKind { name: "an order form", ending: if is_markdown { "md" } else { "txt" } };
                files::replace_text(&output, kind, &form)?;
                Ok(Report::wrote(&output))
            }
            Self::List { file } => Ok(list(&*Campaign::open(&file)?.world()?)),
            Self::Label { file, word, meaning } => {
                execute(&file, |_| Ok(Orders::Teach { word, label: reading::word("a label", &meaning)? }.into()))
            }
        }
    }
}

fn load(text: &Path) -> std::result::Result<String, Refusal> {
    // A command that lost a race with another program runs again, and standard input can be read only once.
    static INPUT: std::sync::OnceLock<std::result::Result<String, Refusal>> = std::sync::OnceLock::new();
    if text == Path::new("-") {
        INPUT.get_or_init(|| message::read_bytes(std::io::stdin())).clone()
    } else {
        message::open(text)
    }
}

/// `replace` is None if the GM has not said what becomes of earlier orders.
fn read(mut campaign: Campaign, reading: &Reading, dry_run: bool, replace: Option<bool>) -> Result<Report> {
    let before = campaign.world()?;
    let earlier = Earlier::of(&before, reading);
    let player = before.player(reading.sender).map_or("", |player| &player.name);
    let titles = |ids: &[EventId]| {
        text::first_of(ids.iter().filter_map(|id| before.event(*id)).map(|it| text::quoted(&before.headline(it))), 6)
    };
    let replaces = if replace == Some(true) { earlier.replaceable.clone() } else { Vec::new() };
    if reading.orders.is_empty() {
        return Ok(refuse(
            "No orders were found in the message.",
            "Greetings, signatures and quoted mail are none. Number the orders, or give each a paragraph.",
        )?);
    }
    let mut warnings = reading.all_warnings();
    let has_news = earlier.declared.iter().any(Option::is_none);
    if replace.is_none() && !earlier.open.is_empty() && (has_news || earlier.is_correction) {
        let sent = format!("{player} has sent orders in this round already: {}.", titles(&earlier.open));
        if earlier.is_correction && !dry_run {
            let hint = "Give --replace to put this message in their place, or --add to keep both.";
            return Ok(refuse(format!("{sent} This looks like a correction, so nothing was changed."), hint)?);
        }
        warnings.push(format!("{sent} They stand beside these, unless the message is read with --replace."));
    }
    if replace == Some(true) && !earlier.rolled.is_empty() {
        warnings.push(format!("What has been rolled is not replaced: {}.", titles(&earlier.rolled)));
    }
    let repeated: Vec<_> = earlier.declared.iter().flatten().copied().collect();
    warnings
        .extend((!repeated.is_empty()).then(|| format!("Declared already, and left as it is: {}.", titles(&repeated))));

    let take = Orders::Take { sender: reading.sender, orders: reading.orders.clone(), replaces: replaces.clone() };
    let receipt = campaign.execute(take)?;
    let world = campaign.world()?;
    let (mut lines, mut orders) = (Vec::new(), Vec::new());
    for (event, order) in receipt.events.iter().zip(&reading.orders) {
        let mut one = listing(&world, std::slice::from_ref(event), &[]);
        let guesses: Vec<_> = order.guesses.iter().map(|label| label.key()).collect();
        lines.push(one.text);
        lines.extend((!guesses.is_empty()).then(|| format!("   Guessed: {}", guesses.join(", "))));
        let mut json = one.json["events"][0].take();
        json["slots"] = event.slots.into();
        json["guesses"] = json!(guesses);
        orders.push(json);
    }
    let set_aside: Vec<_> = reading.set_aside().collect();
    lines.extend((!replaces.is_empty()).then(|| format!("Replaced: {}.", titles(&replaces))));
    lines.extend(
        (!set_aside.is_empty())
            .then(|| format!("Set aside: {}.", text::first_of(set_aside.iter().map(|it| text::quoted(it)), 8))),
    );
    lines.extend(dry_run.then(|| "This was a dry run: nothing was changed.".into()));
    let json = json!({
        "round": world.round,
        "from": player,
        "orders": orders,
        "set_aside": set_aside,
        "replaced": replaces,
        "changed": receipt.changed && !dry_run,
        "dry_run": dry_run,
    });
    Ok(Report::new(lines.join("\n"), json).warn(&warnings).warn(&receipt.warnings))
}

fn list(world: &World) -> Report {
    let players = roll_call(world);
    let lines = players.iter().map(|(player, sent)| match sent.len() {
        0 => format!("{}: nothing yet", player.name),
        count => format!("{}: {}", player.name, text::count(count, "order")),
    });
    let text =
        if players.is_empty() { "Nobody plays in this round.".into() } else { lines.collect::<Vec<_>>().join("\n") };
    let entries = players.iter().map(|(player, sent)| {
        json!({"name": player.name, "sent": !sent.is_empty(), "orders": sent.iter().map(|it| it.id).collect::<Vec<_>>()})
    });
    Report::new(text, json!({"round": world.round, "players": entries.collect::<Vec<_>>()}))
}
