//! `annals duel start`.

use std::path::PathBuf;

use super::{odds::DiceFlags, show};
use crate::campaign::Campaign;
use crate::campaign::duel::{Figure, NewDuel, Strength};
use crate::cli::{Hidden, Report, Result};
use crate::clio::Seat;
use crate::world::duel::Sitter;
use crate::world::{Audience, Id, PersonSheet, TraitKind, reading, text};

#[derive(Clone, clap::Args)]
pub struct Start {
    file: PathBuf,
    /// A person of the campaign
    hero: String,
    /// A person, or any name such as "the winter"
    antagonist: String,
    /// One on the hero's sheet, or a new one with its dots
    #[arg(long, value_name = "NAME[=DOTS]")]
    virtue: Option<String>,
    /// Likewise
    #[arg(long, value_name = "NAME[=DOTS]")]
    skill: Option<String>,
    /// The hero's dice [default: Virtue + Skill, counting 2 for one not given]
    #[arg(long, value_name = "N")]
    protagonist_pool: Option<u8>,
    /// [default: one fewer]
    #[arg(long, value_name = "N")]
    antagonist_pool: Option<u8>,
    #[command(flatten)]
    flags: DiceFlags,
    /// The action, juncture or other event whose roll the duel decides
    #[arg(long, value_name = "ID")]
    event: Option<i64>,
    /// The hero wants that roll to fail, as one from its target does anyway
    #[arg(long, requires = "event")]
    against: bool,
    /// Who plays a seat: gm, app or a name, as in nemesis=app
    #[arg(long, value_name = "SEAT=WHO")]
    seat: Vec<String>,
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    #[arg(long, value_name = "TEXT")]
    stakes: Option<String>,
    /// The first words of the legend
    #[arg(long, value_name = "TEXT")]
    opening: Option<String>,
    /// Real dice for the opening roll, seat by seat: "6 4 2 2 / 5 4 3"
    #[arg(long, value_name = "FACES")]
    dice: Option<String>,
    #[command(flatten)]
    hidden: Hidden,
}

impl Start {
    pub fn run(self) -> Result<Report> {
        let mut campaign = Campaign::open(&self.file)?;
        let hero = campaign.find_person(&self.hero)?;
        let world = campaign.world()?;
        let antagonist = match campaign.find_person(&self.antagonist).ok().and_then(|id| world.person(id)) {
            Some(person) => Figure::Person(person.id),
            None => Figure::Named(self.antagonist),
        };
        let read = |kind, typed: Option<String>| typed.map(|typed| strength(world.person(hero), kind, &typed));
        let virtue = read(TraitKind::Virtue, self.virtue).transpose()?;
        let skill = read(TraitKind::Skill, self.skill).transpose()?;
        let pool = self.protagonist_pool.unwrap_or(Strength::pool(virtue.as_ref(), skill.as_ref()));
        let setup = self.flags.setup(pool, self.antagonist_pool)?;
        let mut new = NewDuel {
            virtue,
            skill,
            linked: self.event.map(Id::new),
            against: self.against.then_some(true),
            title: self.title.unwrap_or_default(),
            stakes: self.stakes.unwrap_or_default(),
            opening: self.opening.unwrap_or_default(),
            ..NewDuel::new(Figure::Person(hero), antagonist, setup)
        };
        for typed in &self.seat {
            let Some((seat, who)) = typed.split_once('=') else {
                return Err(format!("“{typed}” does not say who plays. Write it as nemesis=app.").into());
            };
            new.sitters[reading::word::<Seat>("a seat", seat)? as usize] = Sitter::named(who);
        }
        for (seat, typed) in Seat::ORDER.into_iter().zip(self.dice.iter().flat_map(|dice| dice.splitn(3, '/'))) {
            if !typed.trim().is_empty() {
                new.rolled[seat as usize] = Some(setup.sides.read(typed, setup.of(seat))?);
            }
        }
        new.secrecy = self.hidden.given(&campaign)?.unwrap_or(new.secrecy);
        let receipt = campaign.execute(NewDuel { app_opens: true, ..new })?;
        let sheet = campaign.duel(receipt.event().map_or(Id::NEW, |event| event.id))?;
        Ok(show::report(&sheet, Audience::Gm).warn(&receipt.warnings))
    }
}

/// `Valour=3`, or `valour` as the sheet has it.
fn strength(hero: Option<&PersonSheet>, kind: TraitKind, typed: &str) -> Result<Strength> {
    if let Some((name, dots)) = typed.rsplit_once('=') {
        let dots = dots.trim().parse().map_err(|_| format!("“{dots}” is not a number of dots. Give 1 to 5."))?;
        return Ok(Strength { name: name.into(), dots });
    }
    match hero.and_then(|hero| hero.traits_of(kind).find(|held| text::same_name(&held.name, typed))) {
        Some(held) => Ok(Strength { name: held.name.clone(), dots: held.dots }),
        None => Err(format!("The hero has no {kind} called “{typed}”. Give its dots to add it: {typed}=3.").into()),
    }
}
