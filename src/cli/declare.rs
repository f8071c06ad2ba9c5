//! The flags of `declare`, read into a [`Declaration`].

use std::path::PathBuf;

use clap::Args;

use super::Result;
use crate::campaign::Campaign;
use crate::campaign::play::Declaration;
use crate::fudge::Ladder;
use crate::world::{Audience, Condition, Id, Modifier, Round, Skill, Source, Task, reading};

#[derive(Clone, Args)]
pub struct Declare {
    pub file: PathBuf,
    /// A society, person or organisation
    actor: String,
    /// A preset, such as develop, taxation, diplomacy or war
    #[arg(long = "type", value_name = "PRESET", required_unless_present = "continues")]
    preset: Option<String>,
    /// The attribute to roll. Several give their mean
    #[arg(long, value_name = "KEY", value_delimiter = ',')]
    using: Vec<String>,
    #[arg(long, value_name = "LEVEL", allow_hyphen_values = true)]
    task: Option<String>,
    #[arg(long, value_name = "SOCIETY")]
    target: Option<String>,
    /// Where: a province or a town. For a war it is the stake, and for settle the land to take
    #[arg(long, value_name = "PLACE")]
    at: Option<String>,
    /// What a Convert preaches, if not the faith that the actor's society follows most
    #[arg(long, value_name = "NAME")]
    faith: Option<String>,
    /// What a success raises
    #[arg(long, value_name = "KEY", value_delimiter = ',')]
    improves: Vec<String>,
    /// What a failure lowers
    #[arg(long, value_name = "KEY", value_delimiter = ',')]
    risks: Vec<String>,
    /// A number, or NAME=NUMBER
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    modifier: Vec<String>,
    /// The army or fleet that attacks, if not the main one
    #[arg(long, value_name = "NAME")]
    army: Option<String>,
    /// The target's army or fleet that meets it
    #[arg(long, value_name = "NAME")]
    against_army: Option<String>,
    /// A person who lends a fitting ability, an ally who joins, or an asset of either side
    #[arg(long, value_name = "NAME")]
    with: Vec<String>,
    /// Each slot past the first gives +1
    #[arg(long, default_value_t = 1, value_name = "N")]
    slots: u32,
    /// Forced on the actor, for the expected-result rule
    #[arg(long)]
    forced: bool,
    /// What is attempted, in a few words
    #[arg(long, allow_hyphen_values = true)]
    text: Option<String>,
    /// Known only to the actor's player and the GM
    #[arg(long)]
    secret: bool,
    /// All may know of the attempt, but only the actor's player and the GM how it comes out
    #[arg(long)]
    secret_result: bool,
    /// The order in the player's own words, which only they and the GM read
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    order: Option<String>,
    /// Whose order it is, if not that of the actor's player
    #[arg(long, value_name = "PLAYER")]
    from: Option<String>,
    /// Begin a project of so many rounds, 100 at most
    #[arg(long, value_name = "N")]
    over: Option<u32>,
    /// Which of those rounds this is, for a project that is under way already
    #[arg(long, value_name = "N", requires = "over")]
    part: Option<u32>,
    /// Fill in this round's part of an open project, by its title or the id of a part
    #[arg(long, value_name = "PROJECT", conflicts_with = "over")]
    continues: Option<String>,
    /// Aid this action, in place of gains of its own
    #[arg(long, value_name = "ID")]
    supports: Option<i64>,
    /// It lapses unless this action succeeds
    #[arg(long, value_name = "ID", group = "condition")]
    if_succeeds: Option<i64>,
    /// It lapses unless this action fails
    #[arg(long, value_name = "ID", group = "condition")]
    if_fails: Option<i64>,
    /// A condition that you judge: `resolve` if it came, and `lapse` if not
    #[arg(long = "if", value_name = "WORDS", group = "condition", allow_hyphen_values = true)]
    if_words: Option<String>,
    /// A past round for a late action, or a later one for a plan
    #[arg(long, value_name = "N")]
    round: Option<i32>,
}

impl Declare {
    pub fn read(self, campaign: &Campaign) -> Result<Declaration> {
        let world = campaign.world()?;
        let keys = |typed: &[String]| {
            typed.iter().map(|key| world.rules.find_key(key)).collect::<std::result::Result<Vec<_>, _>>()
        };
        let modifier = |typed: &String| -> Result<Modifier> {
            let (name, by) = typed.rsplit_once('=').unwrap_or(("", typed));
            Ok(Modifier { name: name.into(), by: reading::integer("a modifier", by)?, source: Source::Gm })
        };
        let succeeds = self.if_succeeds.map(|id| Condition::Succeeds(Id::new(id)));
        let fails = self.if_fails.map(|id| Condition::Fails(Id::new(id)));
        let continues = self.continues.map(|typed| super::project::find(campaign, &typed)).transpose()?;
        let preset = self.preset.or_else(|| Some(world.project(continues?)?.preset.clone())).unwrap_or_default();
        let mut declaration = Declaration {
            target: self.target.map(|name| campaign.find_society(&name)).transpose()?,
            place: self.at.map(|name| campaign.find_place(&name)).transpose()?,
            title: self.text.unwrap_or_default(),
            skill: Some(keys(&self.using)?).filter(|keys| !keys.is_empty()).map(Skill::Attributes),
            task: self.task.map(|task| reading::level(&task, Ladder::Task)).transpose()?.map(Task::Level),
            improves: keys(&self.improves)?,
            risks: keys(&self.risks)?,
            modifiers: self.modifier.iter().map(modifier).collect::<Result<_>>()?,
            faith: self.faith.map(|name| world.find_faith(&name).map(|faith| faith.id)).transpose()?,
            army: self.army,
            opposing_army: self.against_army,
            slots: self.slots,
            forced: self.forced,
            secret: self.secret.then_some(true),
            secret_result: self.secret_result,
            order: self.order.unwrap_or_default(),
            sender: self.from.map(|name| campaign.find_player(&name)).transpose()?,
            over: self.over,
            part: self.part,
            continues,
            supports: self.supports.map(Id::new),
            condition: succeeds.or(fails).or(self.if_words.map(Condition::Words)),
            round: self.round.map(Round),
            ..Declaration::new(campaign.find_subject(&self.actor, Audience::Gm)?, &preset)
        };
        for name in &self.with {
            let help = match campaign.help_from_asset(name, &declaration)? {
                Some(assets) => assets,
                None => campaign.help_from(campaign.find_subject(name, Audience::Gm)?, &declaration)?,
            };
            declaration.modifiers.extend(help);
        }
        Ok(declaration)
    }
}
