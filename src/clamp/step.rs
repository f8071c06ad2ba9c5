//! The steps of a turn: which are legal now, and why another is not.

use super::{Card, Check, Game, Outcome, Purpose, Seat, Stage, Tables};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// Decides whether the action needs a check, and which.
    Require(Option<Check>),
    Destiny,
    Check,
    /// The three keyword cards.
    Change,
    Redraw,
    Bounce,
    /// The table names whom the Misfortune falls on; None is a bystander.
    Name(Option<Seat>),
    /// A Fortune point passes the check.
    PassCheck,
    /// This character's Fortune point rewrites the scenario.
    Rewrite(Seat),
    /// The GM sets the outcome, whatever the cards say.
    Overrule(Outcome),
    /// Closes the turn.
    Next,
    /// Lets the turn go by.
    Wait,
    /// Trades Misfortune for one Fortune.
    Convert(Seat),
    /// A collective action, in this order.
    Together(Vec<Seat>),
    Move(Seat, String),
    Leave(Seat),
    /// Shuffles the discards back in, to follow a table that has done so.
    Shuffle,
}

impl Step {
    pub fn draws_cards(&self) -> bool {
        matches!(self, Self::Destiny | Self::Check | Self::Change | Self::Redraw | Self::Bounce)
    }
}

impl Stage {
    /// The step that moves the turn on. It is always legal.
    pub fn usual_step(self) -> Step {
        match self {
            Self::Declaring => Step::Destiny,
            Self::Checking => Step::Check,
            Self::Changing => Step::Change,
            Self::Telling => Step::Next,
        }
    }
}

/// A step that belongs to this moment of the turn, and what bars it, if anything.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    pub step: Step,
    pub barred: Option<Illegal>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Illegal {
    #[error("The turn is waiting for {0}.")]
    NotNow(Stage),
    #[error("That is done between turns, before the Destiny draw.")]
    MidTurn,
    #[error("That character is not in the scene.")]
    Absent,
    #[error("There is no change or Misfortune to reject.")]
    NothingToReject,
    #[error("There is no Misfortune this turn.")]
    NoMisfortune,
    #[error("It falls on a bystander, who cannot reject it.")]
    Bystander,
    #[error("The Destiny card was redrawn, and the new one stands.")]
    Redrawn,
    #[error("A bounce-back has been tried, and its result stands.")]
    Bounced,
    #[error("{0} has no Redraw points until the next game session.")]
    NoRedraws(String),
    #[error("{name} has {points} Misfortune points, and with more than {limit} cannot bounce back.")]
    TooUnfortunate { name: String, points: u8, limit: u8 },
    #[error("{0} has no Fortune points.")]
    NoFortune(String),
    #[error("There is no check to pass.")]
    NoCheck,
    #[error("The scenario has been rewritten already.")]
    Rewritten,
    #[error("One Fortune point takes {price} Misfortune, and {name} has {points}.")]
    TooLittleMisfortune { name: String, points: u8, price: u8 },
    #[error("A collective action takes two or more different characters in one place.")]
    TooFewTogether,
    #[error("{0} and {1} are not in one place.")]
    Apart(String, String),
    #[error("A collective action is under way.")]
    AlreadyTogether,
    #[error("{0} is the last character in the scene.")]
    LastCharacter(String),
    #[error("{0} has been drawn already, and is among the discards.")]
    Discarded(Card),
    #[error("{0} is on the table already.")]
    InPlay(Card),
    #[error("A change takes three cards.")]
    TooFewCards,
    #[error("After a joker, the next card is needed too.")]
    JokerAlone,
    #[error("With a joker among them, all three cards are drawn anew.")]
    JokerAmongThree,
    #[error("This step has no use for {0}.")]
    ExtraCard(Card),
    #[error("The deck has no cards left.")]
    NoCardsLeft,
}

impl Illegal {
    /// What to do about it.
    pub fn hint(&self) -> &'static str {
        match self {
            Self::Discarded(_) => "Check the card. If the table has shuffled its deck, shuffle this one too.",
            Self::InPlay(_) => "Check the card: none can be drawn twice.",
            Self::TooFewCards => "Type all three, as in: AH 9H KS.",
            Self::JokerAlone => "Type both in the order drawn, as in: joker 7H.",
            Self::JokerAmongThree => "Type the next three after them.",
            Self::ExtraCard(_) => "Type the cards for one draw at a time.",
            Self::NoRedraws(_)
            | Self::TooUnfortunate { .. }
            | Self::NoFortune(_)
            | Self::TooLittleMisfortune { .. } => "To allow it all the same, change the points on the sheet.",
            Self::Apart(..) | Self::TooFewTogether => "Move them to one place first.",
            Self::LastCharacter(_) => "End the scene instead.",
            _ => "Take another step, undo the last one, or overrule the outcome.",
        }
    }
}

impl Game {
    /// The steps of this moment, the usual one first.
    pub fn offers(&self, tables: &Tables) -> Vec<Offer> {
        let turn = &self.turn;
        let mut steps = vec![turn.stage().usual_step()];
        if turn.stage() == Stage::Declaring {
            steps.extend([Step::Wait, Step::Together(self.company())]);
        }
        match turn.outcome {
            Some(Outcome::Change) => steps.push(Step::Redraw),
            Some(Outcome::Misfortune) => steps.extend([Step::Redraw, Step::Bounce]),
            _ if self.check_is_open() => steps.push(Step::PassCheck),
            _ => {}
        }
        for seat in self.present() {
            let points = self[seat].points;
            if points.fortune > 0 {
                steps.push(Step::Rewrite(seat));
            }
            if turn.stage() == Stage::Declaring && points.misfortune >= tables.fortune_price.get() {
                steps.push(Step::Convert(seat));
            }
        }
        steps.into_iter().map(|step| Offer { barred: self.allows(&step, tables).err(), step }).collect()
    }

    pub fn allows(&self, step: &Step, tables: &Tables) -> Result<(), Illegal> {
        let (turn, stage) = (&self.turn, self.turn.stage());
        let at = |wanted| require(stage == wanted, Illegal::NotNow(stage));
        let between_turns = || require(stage == Stage::Declaring, Illegal::MidTurn);
        let here = |seat: Seat| self.cast.get(seat.0).filter(|character| character.present).ok_or(Illegal::Absent);
        let fortunate =
            |seat| here(seat).and_then(|who| require(who.points.fortune > 0, Illegal::NoFortune(who.name.clone())));
        let misfortune = || require(turn.outcome == Some(Outcome::Misfortune), Illegal::NoMisfortune);
        let defender = || {
            require(turn.drawn(Purpose::Redraw).is_none(), Illegal::Redrawn)?;
            require(turn.drawn(Purpose::Bounce).is_none(), Illegal::Bounced)?;
            require(turn.victim.is_some() || misfortune().is_err(), Illegal::Bystander)?;
            here(turn.defender())
        };
        match step {
            // A table often sees the need for a check only once the action goes ahead.
            Step::Require(_) => {
                require(matches!(turn.outcome, None | Some(Outcome::AsDeclared)), Illegal::NotNow(stage))
            }
            Step::Destiny | Step::Wait => at(Stage::Declaring),
            Step::Check => at(Stage::Checking),
            Step::Change => at(Stage::Changing),
            Step::Next => at(Stage::Telling),
            Step::Redraw => {
                require(turn.outcome.is_some_and(Outcome::is_change), Illegal::NothingToReject)?;
                let who = defender()?;
                require(who.points.redraws > 0, Illegal::NoRedraws(who.name.clone()))
            }
            Step::Bounce => {
                misfortune()?;
                let who = defender()?;
                let points = who.points.misfortune;
                let limit = tables.bounce_limit;
                require(points <= limit, Illegal::TooUnfortunate { name: who.name.clone(), points, limit })
            }
            Step::Name(victim) => misfortune().and_then(|()| victim.map_or(Ok(()), |seat| here(seat).map(drop))),
            Step::PassCheck => require(self.check_is_open(), Illegal::NoCheck).and_then(|()| fortunate(turn.seat)),
            Step::Rewrite(seat) => {
                require(turn.outcome != Some(Outcome::Rewritten), Illegal::Rewritten).and_then(|()| fortunate(*seat))
            }
            Step::Convert(seat) => {
                between_turns()?;
                let who = here(*seat)?;
                let points = who.points.misfortune;
                let price = tables.fortune_price.get();
                require(points >= price, Illegal::TooLittleMisfortune { name: who.name.clone(), points, price })
            }
            Step::Together(order) => {
                between_turns()?;
                require(self.together.is_none(), Illegal::AlreadyTogether)?;
                let different = order.iter().enumerate().all(|(at, seat)| !order[..at].contains(seat));
                require(order.len() > 1 && different, Illegal::TooFewTogether)?;
                let first = here(order[0])?;
                order.iter().try_for_each(|&seat| {
                    let other = here(seat)?;
                    require(first.is_with(other), Illegal::Apart(first.name.clone(), other.name.clone()))
                })
            }
            Step::Move(seat, _) => here(*seat).map(drop),
            Step::Leave(seat) => {
                between_turns()?;
                require(self.present().count() > 1, Illegal::LastCharacter(here(*seat)?.name.clone()))
            }
            Step::Overrule(_) | Step::Shuffle => Ok(()),
        }
    }

    /// Fortune may be spent at any time, so also on a check that has just failed.
    fn check_is_open(&self) -> bool {
        self.turn.stage() == Stage::Checking || matches!(self.turn.outcome, Some(Outcome::Failure | Outcome::Worst))
    }
}

fn require(allowed: bool, reason: Illegal) -> Result<(), Illegal> {
    if allowed { Ok(()) } else { Err(reason) }
}
