//! `annals faith …`.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use serde_json::{Value, json};

use super::{Dated, Hidden, Listing, Report, Result, execute, secret_note};
use crate::campaign::faith::{Command as Faiths, NewFaith};
use crate::campaign::society::Command as Society;
use crate::campaign::{self, Campaign};
use crate::edition::Edition;
use crate::fudge::{Ladder, Level};
use crate::world::{
    FactId, Faith, FaithKind, FaithStep, Followers, Round, Secrecy, World, faith_steps, following_word, reading, text,
};

#[derive(Clone, Subcommand)]
pub enum Command {
    /// Found a faith or a movement
    Add {
        #[command(flatten)]
        faith: Named,
        /// The society in which it arises
        #[arg(long = "in", value_name = "SOCIETY")]
        cradle: Option<String>,
        /// Its following there
        #[arg(long, requires = "cradle", default_value = "fair", allow_hyphen_values = true)]
        level: String,
        /// It is a movement, which is a rival of other movements and not of faiths
        #[arg(long)]
        movement: bool,
        /// It has long been there: say nothing of its founding in the chronicle
        #[arg(long)]
        standing: bool,
        #[command(flatten)]
        when: Dated,
    },
    /// Set its following in a society, from this round on
    Follow {
        #[command(flatten)]
        faith: Named,
        society: String,
        /// A level, or none
        #[arg(allow_hyphen_values = true)]
        level: String,
        /// Make it an event, which the chronicle tells
        #[arg(long)]
        tell: bool,
        #[command(flatten)]
        when: Dated,
    },
    /// Record a schism: a sect breaks away in one society
    Split {
        #[command(flatten)]
        faith: Named,
        sect: String,
        /// Where. If left out, where the parent is followed most
        #[arg(long = "in", value_name = "SOCIETY")]
        society: Option<String>,
        /// Its following there, if not one step below the parent's
        #[arg(long, allow_hyphen_values = true)]
        level: Option<String>,
        #[command(flatten)]
        when: Dated,
    },
    /// Correct its name, in every round
    Rename {
        #[command(flatten)]
        faith: Named,
        new_name: String,
    },
    /// Change who knows of it, or its kind
    Set {
        #[command(flatten)]
        faith: Named,
        /// faith or movement
        #[arg(long)]
        kind: Option<String>,
        /// The round in which a secret faith comes out
        #[arg(long, value_name = "N")]
        comes_out: Option<i32>,
        /// Known to all from the start
        #[arg(long, conflicts_with_all = ["Hidden", "comes_out"])]
        public: bool,
        #[command(flatten)]
        hidden: Hidden,
    },
    /// Take it out of the past too, with its followings and its own events
    Remove(Named),
    /// List all faiths, or those that one society follows
    List(Listing),
    /// Show where it is followed, and how that came about
    Show {
        #[command(flatten)]
        faith: Named,
        /// As things stood in this round
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(1..=1_000_000))]
        round: Option<i32>,
        /// gm, players or a player's name
        #[arg(long = "for", default_value = "gm", value_name = "AUDIENCE")]
        audience: String,
    },
}

#[derive(Clone, Args)]
pub struct Named {
    file: PathBuf,
    /// The name of the faith or movement
    faith: String,
}

impl Named {
    fn find(&self, campaign: &Campaign) -> Result<Faith> {
        Ok(campaign.world()?.find_faith(&self.faith)?.clone())
    }
}

fn level(typed: &str) -> Result<Level> {
    Ok(reading::level(typed, Ladder::Level)?)
}

impl Command {
    pub fn run(self) -> Result<Report> {
        match self {
            Self::Add { faith, cradle, level: first, movement, standing, when } => execute(&faith.file, |c| {
                Ok(Faiths::Add(NewFaith {
                    name: faith.faith.clone(),
                    kind: if movement { FaithKind::Movement } else { FaithKind::Faith },
                    cradle: cradle.map(|name| c.find_society(&name)).transpose()?,
                    level: level(&first)?,
                    standing,
                    when: when.read(c)?,
                }))
            }),
            Self::Follow { faith, society, level: typed, tell, when } => execute(&faith.file, |c| {
                Ok(Faiths::Follow {
                    faith: faith.find(c)?.id,
                    society: c.find_society(&society)?,
                    level: (!text::same_name(&typed, "none")).then(|| level(&typed)).transpose()?,
                    told: tell,
                    when: when.read(c)?,
                })
            }),
            Self::Split { faith, sect, society, level: first, when } => execute(&faith.file, |c| {
                let parent = faith.find(c)?.id;
                let world = c.world()?;
                let largest = world.stronghold_of(parent);
                let society = society.map(|name| c.find_society(&name)).transpose()?.or(largest);
                let society = society.ok_or("Nobody follows it. Say where the sect arises, with --in SOCIETY.")?;
                let level = first.as_deref().map(level).transpose()?;
                Ok(Faiths::Split { parent, name: sect, society, level, when: when.read(c)? })
            }),
            Self::Rename { faith, new_name } => execute(&faith.file, |c| {
                let Faith { id, kind, .. } = faith.find(c)?;
                Ok(Faiths::Edit { id, name: new_name, kind })
            }),
            Self::Set { faith, kind, comes_out, public, hidden } => execute(&faith.file, |c| {
                let Faith { id, name, kind: old, secrecy, .. } = faith.find(c)?;
                let kind = kind.map_or(Ok(old), |word| reading::word("a kind of faith", &word))?;
                let chosen = hidden.given(c)?.or(public.then_some(Secrecy::PUBLIC)).unwrap_or(secrecy.clone());
                let revealed = comes_out.map(Round).or(chosen.revealed);
                let new = Secrecy { revealed, prepared: secrecy.prepared, ..chosen };
                let step = format!("change {}", text::running(&name));
                let mut steps = vec![Faiths::Edit { id, name, kind }.into()];
                steps.extend((new != secrecy).then(|| Society::SetSecrecy(FactId::Faith(id), new).into()));
                Ok(campaign::Command::Batch(step, steps))
            }),
            Self::Remove(faith) => execute(&faith.file, |c| Ok(Society::Remove(FactId::Faith(faith.find(c)?.id)))),
            Self::List(listing) => {
                let is_of_one = listing.society.is_some();
                listing.report(|world, societies| {
                    let mut followers = world.followers();
                    followers.retain(|it| societies.contains(&it.society));
                    let is_listed = |faith: &&Faith| !is_of_one || followers.iter().any(|it| it.faith == *faith);
                    let faiths: Vec<_> = world.faiths_founded().filter(is_listed).collect();
                    let lines: Vec<_> = faiths.iter().map(|faith| faith_line(world, faith, &followers)).collect();
                    let json = Value::from_iter(faiths.iter().map(|faith| faith_json(world, faith, &followers)));
                    Report::new(
                        if lines.is_empty() { "No faiths.".into() } else { lines.join("\n") },
                        json!({"faiths": json}),
                    )
                })
            }
            Self::Show { faith, round, audience } => crate::cli::report::read(&faith.file, &audience, |edition| {
                show(edition, &faith.faith, round.map(Round))
            }),
        }
    }
}

fn faith_line(world: &World, faith: &Faith, followers: &[Followers]) -> String {
    let own = followers.iter().filter(|it| it.faith == faith);
    let own: Vec<_> = own.map(|it| format!("{} {}", world.name(it.society), level_words(world, it))).collect();
    let own = if own.is_empty() { "no following".into() } else { own.join(", ") };
    format!("{}{}: {own}", faith.name, secret_note(world, &world.who_knows(faith)))
}

/// "Great", or "Great (secret)".
pub fn level_words(world: &World, followers: &Followers) -> String {
    format!("{}{}", followers.word(), secret_note(world, &world.who_knows_followers(followers)))
}

pub fn followers_json(world: &World, it: &Followers) -> Value {
    let secret = world.who_knows_followers(it).is_secret(world.today);
    json!({"faith": it.faith.name, "society": world.name(it.society), "level": it.level, "secret": secret})
}

fn faith_json(world: &World, faith: &Faith, followers: &[Followers]) -> Value {
    let own = followers.iter().filter(|it| it.faith == faith);
    json!({
        "name": faith.name, "kind": faith.kind, "first_round": faith.first_round,
        "cradle": faith.cradle.map(|id| world.name(id)), "parent": faith.parent.map(|id| world.faith_name(id)),
        "secret": world.who_knows(faith).is_secret(world.today),
        "following": Value::from_iter(own.map(|it| followers_json(world, it))),
    })
}

fn show(edition: &Edition, typed: &str, round: Option<Round>) -> Result<Report> {
    let world = edition.world(round.unwrap_or(edition.today()))?;
    let faith = world.find_faith(typed)?;
    let followers = world.followers();
    if faith.first_round > world.round {
        return Err(format!(
            "{} is not in the history yet in round {}. Ask for a later round.",
            faith.name, world.round
        )
        .into());
    }
    let text = format!("{}{}\n{}", faith.name, secret_note(&world, &world.who_knows(faith)), faith.origin(&world));
    let mut report = Report::new(text, faith_json(&world, faith, &followers));
    add_following(&mut report, &world, faith);
    let sects: Vec<_> =
        world.faiths_founded().filter(|it| it.parent == Some(faith.id)).map(|it| it.name.clone()).collect();
    report.json["sects"] = json!(sects);
    super::show::listed(&mut report.text, "Sects", sects);
    let facts = edition.followings_of(faith.id)?;
    let steps = faith_steps(facts.iter().filter(|it| it.first_round <= world.round));
    let line = |it: &FaithStep| {
        let years = world.calendar.years(it.fact.first_round);
        let society = world.name(it.fact.society);
        let (before, after) = (following_word(it.before), following_word(it.after));
        format!("{years}  {society}: {before} → {after}{}", secret_note(&world, &it.fact.secrecy))
    };
    super::show::listed(&mut report.text, "Course", steps.iter().map(line));
    let step = |it: &FaithStep| json!({"round": it.fact.first_round, "society": world.name(it.fact.society), "before": it.before, "after": it.after});
    report.json["course"] = steps.iter().map(step).collect();
    Ok(report)
}

/// Adds where a faith is followed to a report on it or on its article.
pub fn add_following(report: &mut Report, world: &World, faith: &Faith) {
    let mut own = world.followers();
    own.retain(|it| it.faith == faith);
    let lines = own.iter().map(|it| format!("{:24} {}", world.name(it.society), level_words(world, it)));
    super::show::listed(&mut report.text, "Following", lines);
    report.json["following"] = own.iter().map(|it| followers_json(world, it)).collect();
}
