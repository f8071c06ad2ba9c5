//! `annals scene play`: one step of a turn, with the words that go with it.

use clap::{Args, ValueEnum};

use super::{Report, Result, Which, show};
use crate::campaign::scene::{Command as Do, Sitting};
use crate::campaign::{Campaign, Command};
use crate::clamp::{Cards, Check, Seat, Step};
use crate::world::{reading, text};

#[derive(Clone, Args)]
pub struct Play {
    #[command(flatten)]
    which: Which,
    /// The usual one for this moment, unless given: destiny, check, change or next
    #[arg(ignore_case = true)]
    step: Option<Verb>,
    /// Whom or what the step names
    #[arg(value_name = "WHO")]
    names: Vec<String>,
    /// The cards from a real deck, such as "10S" or "joker Q♥"
    #[arg(long)]
    cards: Option<String>,
    /// The declaration, as it follows "means to"
    #[arg(long, value_name = "TEXT")]
    intent: Option<String>,
    /// What happened
    #[arg(long, value_name = "TEXT")]
    telling: Option<String>,
    /// The action needs a check of intelligence, strength or luck
    #[arg(long, value_name = "ABILITY")]
    check: Option<String>,
    /// From A, the hardest, to G
    #[arg(long, default_value = "D", requires = "check", value_name = "RANK")]
    difficulty: String,
    /// With "write", an earlier turn to reword, counted from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    turn: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Verb {
    /// Draw Destiny
    Destiny,
    /// Draw the check
    Check,
    /// Draw the three keywords
    Change,
    /// Close the turn
    Next,
    /// Spend a Redraw point
    Redraw,
    /// Try to bounce the Misfortune back
    Bounce,
    /// The Misfortune falls on WHO, or with no name on a bystander
    Name,
    /// Spend Fortune to pass the check
    Pass,
    /// WHO spends Fortune to rewrite the scenario
    Rewrite,
    /// WHO turns Misfortune into one Fortune
    Convert,
    /// A collective action, in the order named
    Together,
    /// "move WHO PLACE"
    Move,
    /// WHO leaves the scene
    Leave,
    /// Let the turn go by
    Wait,
    /// Set the outcome: as-declared, success, failure, worst, change, misfortune or rewritten
    Overrule,
    /// Shuffle the discards back in
    Shuffle,
    /// Only save --intent, --telling or --check
    Write,
}

/// The words that play a step, as in `convert Nico`.
pub fn spelt(step: &Step, sitting: &Sitting) -> (&'static str, Vec<String>) {
    let (word, seats) = match step {
        Step::Destiny => ("destiny", vec![]),
        Step::Check => ("check", vec![]),
        Step::Change => ("change", vec![]),
        Step::Next => ("next", vec![]),
        Step::Redraw => ("redraw", vec![]),
        Step::Bounce => ("bounce", vec![]),
        Step::PassCheck => ("pass", vec![]),
        Step::Wait => ("wait", vec![]),
        Step::Shuffle => ("shuffle", vec![]),
        Step::Overrule(_) => ("overrule", vec![]),
        Step::Require(_) => ("write", vec![]),
        Step::Name(seat) => ("name", seat.iter().copied().collect()),
        Step::Rewrite(seat) => ("rewrite", vec![*seat]),
        Step::Convert(seat) => ("convert", vec![*seat]),
        Step::Move(seat, _) => ("move", vec![*seat]),
        Step::Leave(seat) => ("leave", vec![*seat]),
        Step::Together(order) => ("together", order.clone()),
    };
    (word, seats.into_iter().map(|seat| sitting.scene.name(seat)).collect())
}

impl Play {
    pub fn run(self) -> Result<Report> {
        let (mut campaign, id) = self.which.open()?;
        let sitting = campaign.sitting(id)?;
        let cards: Cards = self.cards.as_deref().unwrap_or_default().parse()?;
        let writing = self.step == Some(Verb::Write);
        if self.turn.is_some() && (!writing || self.check.is_some()) {
            return Err("--turn only rewords a turn. Use it with “write”, and --intent or --telling.".into());
        }
        if writing && !cards.is_empty() {
            return Err("“write” draws no cards. Leave out --cards.".into());
        }
        let turn = self.turn.map_or(sitting.turn_number(), |turn| turn as usize - 1);
        let mut commands = Vec::new();
        commands.extend(self.intent.clone().map(|words| Do::Declare(id, turn, words)));
        commands.extend(self.telling.clone().map(|words| Do::Tell(id, turn, words)));
        let mut game = sitting.game.clone();
        if let Some(ability) = &self.check {
            let ability = reading::word("an ability", ability)?;
            let difficulty = reading::word("a rank", &self.difficulty)?;
            let step = Step::Require(Some(Check { ability, difficulty }));
            // The usual step depends on whether there is a check.
            game.play(&step, &[], &sitting.tables, &mut crate::chance::Seeded::new(0))?;
            commands.push(Do::Play(id, step, Cards::default()));
        }
        let mut name = "write a turn".to_owned();
        if !writing {
            let step = self.step(&campaign, &sitting)?.unwrap_or(game.turn.stage().usual_step());
            name = game.deed(&step);
            commands.push(Do::Play(id, step, cards));
        }
        let receipt = campaign.execute(Command::Batch(name, commands.into_iter().map(Into::into).collect()))?;
        Ok(show::for_gm(&campaign, id)?.warn(&receipt.warnings))
    }

    fn step(&self, campaign: &Campaign, sitting: &Sitting) -> Result<Option<Step>> {
        let Some(verb) = self.step else { return Ok(None) };
        let seat = |name: &String| -> Result<Seat> {
            let seat = sitting.scene.seat_of(campaign.find_person(name)?);
            Ok(seat.ok_or_else(|| format!("{name} is not in this scene. Bring them in with “annals scene join”."))?)
        };
        let who = || self.names.first().map_or(Ok(sitting.game.turn.seat), seat);
        Ok(Some(match (verb, &self.names[..]) {
            (Verb::Destiny, []) => Step::Destiny,
            (Verb::Check, []) => Step::Check,
            (Verb::Change, []) => Step::Change,
            (Verb::Next, []) => Step::Next,
            (Verb::Redraw, []) => Step::Redraw,
            (Verb::Bounce, []) => Step::Bounce,
            (Verb::Pass, []) => Step::PassCheck,
            (Verb::Wait, []) => Step::Wait,
            (Verb::Shuffle, []) => Step::Shuffle,
            (Verb::Name, [] | [_]) => Step::Name(self.names.first().map(seat).transpose()?),
            (Verb::Rewrite, [] | [_]) => Step::Rewrite(who()?),
            (Verb::Convert, [] | [_]) => Step::Convert(who()?),
            (Verb::Leave, [] | [_]) => Step::Leave(who()?),
            (Verb::Together, []) => Step::Together(sitting.game.company()),
            (Verb::Together, names) => Step::Together(names.iter().map(seat).collect::<Result<_>>()?),
            (Verb::Move, [_, place]) => Step::Move(who()?, place.clone()),
            (Verb::Move, _) => return Err("“move” takes a name and a place, as in: move Nico \"at the gate\".".into()),
            (Verb::Overrule, [outcome]) => Step::Overrule(reading::word("an outcome", outcome)?),
            (Verb::Overrule, _) => return Err("“overrule” takes one outcome, as in: overrule success.".into()),
            (_, names) => {
                let extra = text::quoted(&names.join(" "));
                return Err(format!(
                    "That step has no use for {extra}. Cards go after --cards, and a name with spaces in quotes."
                )
                .into());
            }
        }))
    }
}
