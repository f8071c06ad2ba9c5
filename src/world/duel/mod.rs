//! A duel's own records. Its title, prose, round, hero and secrecy are those of its event.

mod sketch;

use serde::{Deserialize, Serialize};

pub use sketch::Sketch;

use super::{EventId, Id, PersonId, Refusal};
use crate::clio::{Game, Illegal, Move, Outcome, Pool, Seat, Setup, Solver};

/// Who plays a seat.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Sitter {
    #[default]
    Gm,
    App,
    /// By name, since a guest may take a seat.
    Player(String),
}

impl Sitter {
    /// `gm`, `app` or anybody's name.
    pub fn named(name: &str) -> Self {
        match name.trim().to_lowercase().as_str() {
            "" | "gm" | "the gm" => Self::Gm,
            "app" | "the app" => Self::App,
            _ => Self::Player(name.trim().into()),
        }
    }
}

impl std::fmt::Display for Sitter {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Gm => "the GM",
            Self::App => "the app",
            Self::Player(name) => name,
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Duel {
    pub id: Id<Duel>,
    pub event: EventId,
    /// The action, juncture or other event that the duel is part of.
    pub linked: Option<EventId>,
    /// The hero stands against whoever makes the linked roll, so the modifier is reversed.
    pub against: bool,
    pub antagonist: Option<PersonId>,
    /// For an antagonist who is no person, such as "the winter", or a public one who has been removed.
    pub antagonist_name: String,
    /// By [`Seat`].
    pub sitters: [Sitter; 3],
    /// What the hero's pool is made of, such as "Valour 3 + Command 2".
    pub strengths: String,
    pub stakes: String,
    /// The first words of the legend.
    pub opening: String,
    pub setup: Setup,
    /// The position now. It is stored, not replayed from the moves.
    pub game: Game,
    /// As the dice had it, or as the GM decreed.
    pub outcome: Option<Outcome>,
}

impl Duel {
    pub fn sitter(&self, seat: Seat) -> &Sitter {
        &self.sitters[seat as usize]
    }

    /// The seats that began the duel.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        let setup = self.setup;
        Seat::ORDER.into_iter().filter(move |&seat| setup.of(seat) > 0)
    }

    /// What the outcome adds to the linked roll.
    pub fn modifier(&self) -> Option<i32> {
        self.outcome.map(|outcome| i32::from(outcome.modifier()) * if self.against { -1 } else { 1 })
    }

    /// The move that the app wants to make now, in a seat of its own.
    pub fn apps_move(&self, solver: &mut Solver) -> Option<Move> {
        solver.next_move(&self.game, |seat| self.outcome.is_none() && *self.sitter(seat) == Sitter::App)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct DuelMove {
    pub id: Id<DuelMove>,
    /// The duel's event.
    pub event: EventId,
    /// From 1.
    pub number: u32,
    pub seat: Seat,
    /// None for one of the winner's closing details.
    pub play: Option<Move>,
    pub rolled: Pool,
    /// Empty until somebody finds the words.
    pub detail: String,
}

impl DuelMove {
    pub fn earns_detail(&self) -> bool {
        self.play.is_none_or(Move::earns_detail)
    }

    /// Whose detail it is: Nemesis tells the price of her gift.
    pub fn narrator(&self) -> Seat {
        if matches!(self.play, Some(Move::Accept(_))) { Seat::Nemesis } else { self.seat }
    }
}

impl From<Illegal> for Refusal {
    fn from(illegal: Illegal) -> Self {
        Self::because(illegal)
    }
}
