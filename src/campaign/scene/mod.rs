//! Commands on scenes, and on the sheets and points of those who play in them.

mod ending;
mod play;
mod script;
mod sheet;
#[cfg(test)]
mod tests;

pub use ending::{Ending, Mark};
pub use script::Line;

use super::{Campaign, Result, Tx, refuse};
use crate::clamp::{Cards, Game, Points, Seat, Sheet, Step, Tables};
use crate::world::scene::Scene;
use crate::world::{Audience, EventId, PersonId, Secrecy, Status, text};

#[derive(Clone, Debug)]
pub enum Command {
    /// The scene's event is on the receipt.
    Begin(Setup),
    /// With the cards from a real deck, or with none for the app to draw.
    Play(EventId, Step, Cards),
    /// The declaration of a turn, counted from 0. Any turn can be reworded.
    Declare(EventId, usize, String),
    /// What happened in a turn.
    Tell(EventId, usize, String),
    /// What a character wants of the scene.
    Aim(EventId, Seat, String),
    /// Somebody comes in, last in the order of play; or comes back.
    Join(EventId, Entrant),
    /// For a scene that has ended, this replaces its ending.
    End(EventId, Ending),
    /// Takes back the ending, to play on.
    Resume(EventId),
    /// Strikes the scene from history, with its points and its ending.
    Abandon(EventId),
    SetSheet(PersonId, Sheet),
    SetPoints(PersonId, Points),
}

#[derive(Clone, Debug, Default)]
pub struct Setup {
    pub title: String,
    /// In the order of play.
    pub cast: Vec<Entrant>,
    /// By lot if None.
    pub first: Option<Seat>,
    pub action: Option<EventId>,
    /// If None, those who know the action and all of the cast.
    pub secrecy: Option<Secrecy>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entrant {
    pub person: PersonId,
    pub place: String,
    pub aim: String,
}

impl Entrant {
    pub fn new(person: PersonId, place: &str, aim: &str) -> Self {
        Self { person, place: place.into(), aim: aim.into() }
    }
}

impl Command {
    pub(super) fn run(self, tx: &mut Tx) -> Result<()> {
        match self {
            Self::Begin(setup) => tx.begin_scene(setup),
            Self::Play(scene, step, cards) => tx.play_scene(scene, step, &cards),
            Self::Declare(scene, turn, words) => {
                tx.word_turn(scene, turn, "declaration", |turn| text::prose(&words).map(|words| turn.intent = words))
            }
            Self::Tell(scene, turn, words) => {
                tx.word_turn(scene, turn, "story", |turn| text::prose(&words).map(|words| turn.telling = words))
            }
            Self::Aim(scene, seat, aim) => tx.word_aim(scene, seat, &aim),
            Self::Join(scene, entrant) => tx.join_scene(scene, entrant),
            Self::End(scene, ending) => tx.end_scene(scene, ending),
            Self::Resume(scene) => tx.unend_scene(scene, Status::Declared),
            Self::Abandon(scene) => tx.unend_scene(scene, Status::Void),
            Self::SetSheet(person, sheet) => tx.set_scene_sheet(person, sheet),
            Self::SetPoints(person, points) => tx.set_scene_points(person, points),
        }
    }
}

/// A scene as the GM runs it: the record, the game with its deck, and the tables that it is played by.
#[derive(Clone, Debug)]
pub struct Sitting {
    pub scene: Scene,
    pub game: Game,
    pub tables: Tables,
}

impl Sitting {
    pub fn id(&self) -> EventId {
        self.scene.event.id
    }

    /// The number of the turn in play, from 0.
    pub fn turn_number(&self) -> usize {
        self.scene.turns.len()
    }

    pub fn title(&self) -> &str {
        if self.scene.event.title.is_empty() { "the scene" } else { &self.scene.event.title }
    }
}

impl Campaign {
    pub fn sitting(&self, id: EventId) -> Result<Sitting> {
        let edition = self.edition(Audience::Gm)?;
        let (Some(scene), Some(rows)) = (edition.scene(id)?, self.store.scene(id)?) else { return no_scene(id) };
        let game = Game {
            cast: scene.cast.iter().map(|who| who.character.clone()).collect(),
            deck: rows.staging.deck,
            turn: rows.open.turn,
            together: rows.staging.together,
        };
        let tables = self.store.rules(edition.today())?.scenes.clone();
        Ok(Sitting { scene, game, tables })
    }

    /// Who would know of a scene that began so.
    pub fn scene_audience(&self, setup: &Setup) -> Result<Secrecy> {
        if let Some(chosen) = &setup.secrecy {
            return Ok(chosen.clone());
        }
        let action = setup.action.map(|action| self.store.get(action)).transpose()?;
        let world = self.world()?;
        let secrecy = action.map(|action| world.who_knows(&action)).unwrap_or_default();
        let secrecy = world.who_knows_of(&secrecy, setup.cast.iter().map(|entrant| entrant.person.into()));
        Ok(if secrecy.is_public(world.today) { Secrecy::PUBLIC } else { secrecy })
    }
}

fn no_scene<T>(id: EventId) -> Result<T> {
    refuse(format!("There is no scene {id}."), "List the scenes to see their numbers.")
}
