//! What a seat can do, and the reasons why it may not.

use std::fmt;

use super::{Face, Pool, Seat, Setup, Sides};

/// Dice are named by their faces, since two that show the same are alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// One die takes a die no higher, or several take their exact sum. Those used are rolled again.
    Take {
        with: Pool,
        from: Seat,
        face: Face,
    },
    /// The antagonist's free reroll, which does not end a turn and need not be on hers.
    Reroll(Face),
    /// Nemesis holds out a die to the protagonist.
    Offer(Face),
    Accept(Face),
    Decline(Face),
    Pass,
    Concede(Seat),
}

impl Move {
    /// How many dice the move rolls.
    pub fn rolls(self) -> u8 {
        match self {
            Self::Take { with, .. } => with.len(),
            Self::Reroll(_) => 1,
            _ => 0,
        }
    }

    pub fn verb(self) -> &'static str {
        match self {
            Self::Take { .. } => "take",
            Self::Reroll(_) => "reroll",
            Self::Offer(_) => "offer",
            Self::Accept(_) => "accept",
            Self::Decline(_) => "decline",
            Self::Pass => "pass",
            Self::Concede(_) => "concede",
        }
    }

    /// The die that is taken, rerolled or held out.
    pub fn face(self) -> Option<Face> {
        match self {
            Self::Take { face, .. } => Some(face),
            Self::Reroll(face) | Self::Offer(face) | Self::Accept(face) | Self::Decline(face) => Some(face),
            Self::Pass | Self::Concede(_) => None,
        }
    }

    /// Whether the move earns a detail of the story.
    pub fn earns_detail(self) -> bool {
        matches!(self, Self::Take { .. } | Self::Accept(_) | Self::Concede(_))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let a = |face: &Face| format!("{} {face}", if matches!(face, 8 | 11 | 18) { "an" } else { "a" });
        match self {
            Self::Take { with, face, .. } => write!(f, "takes {} with {}", a(face), with.joined(" + ")),
            Self::Reroll(face) => write!(f, "rerolls {}", a(face)),
            Self::Offer(face) => write!(f, "offers {}", a(face)),
            Self::Accept(face) => write!(f, "accepts {}", a(face)),
            Self::Decline(face) => write!(f, "declines {}", a(face)),
            Self::Pass => f.write_str("passes"),
            Self::Concede(_) => f.write_str("concedes"),
        }
    }
}

/// Why the rules refuse a set-up, a roll or a move. Each message ends with the remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Illegal {
    #[error("“{0}” is no size of die. Give 2 to 20 sides.")]
    DieSize(String),
    #[error("The pool of {} cannot be {dice}. Give {} to {} dice.", seat.noun(), seat.fewest_dice(), Setup::MOST_DICE)]
    PoolSize { seat: Seat, dice: u8 },
    #[error("“{0}” cannot be read as dice. Type the faces, such as 3 5.")]
    NotDice(String),
    #[error("A {sides} has no {face}. Type faces from 1 to {}.", sides.get())]
    NoSuchFace { face: Face, sides: Sides },
    #[error("This roll is of {needed} {}, not {given}. Type one face for each.", if *needed == 1 { "die" } else { "dice" })]
    WrongCount { needed: u8, given: u8 },
    #[error("“{0}” is not a move. Type one such as: take 4 with 2+2, reroll 3, offer 2, accept, decline, pass.")]
    NotAMove(String),
    #[error("The duel is over. Undo the last move to play on.")]
    Over,
    #[error("No die was chosen to capture with. Choose one.")]
    NothingChosen,
    #[error("The pool of {} is “{pool}”, with no {wanted}. Choose among those dice.", seat.noun())]
    NotHeld { seat: Seat, wanted: String, pool: Pool },
    #[error("No dice are left to {}. Choose a seat that is still in the duel.", .0.noun())]
    Fallen(Seat),
    #[error("A seat cannot take its own dice. Choose a rival's.")]
    OwnDie,
    #[error("{with} is too low to take {face}. Use a die that is equal or higher.")]
    TooLow { with: Face, face: Face },
    #[error("Only the protagonist adds dice together. Use a single die.")]
    SumNotAllowed,
    #[error("A sum takes only the antagonist's dice. Use a single die against Nemesis.")]
    SumAgainstNemesis,
    #[error("Those dice make {total}, and a sum must be exactly {face}. Choose other dice.")]
    InexactSum { total: u16, face: Face },
    #[error("A seat that can capture must. Take a die, or concede.")]
    MustCapture,
    #[error("The antagonist has spent the reroll. It comes back with the antagonist's next turn.")]
    RerollSpent,
    #[error("Only Nemesis offers dice, and on her own turn. Wait for it.")]
    NotNemesis,
    #[error("Her offer was declined this turn. Nemesis must now capture, or pass if she cannot.")]
    AlreadyDeclined,
    #[error("Nemesis is holding out a die. Accept or decline it first.")]
    OfferOpen,
    #[error("No such die is on offer. Wait for Nemesis to hold one out.")]
    NoOffer,
}
