//! The table window: what the players may see, as large as their screen allows. It is made from their Edition and from
//! nothing else, and it changes only on their news or on the GM's word.

mod article;
mod event;
mod headline;
pub mod look;
mod map;
#[cfg(test)]
mod map_tests;
mod motion;
mod news;
mod overview;
mod recap;
mod roll;
mod sheet;
#[cfg(test)]
mod show_tests;
mod stage;
#[cfg(test)]
mod tests;
mod turn;
mod view;
mod zoom;

use std::time::{Duration, Instant};

use map::Cameras;
pub use map::ShownMap;
pub use motion::Cue;
use news::{Known, News, is_played_out};
use stage::Stage;
pub use stage::{Showing, catalogue};
pub use zoom::{STAGE, fit};

use crate::campaign::Result;
use crate::edition::Edition;
use crate::world::{EventKind, Round, SocietyId, SocietySheet, Status};

/// How long an event keeps the table before the overview returns.
const DECLARED_STAYS: Duration = Duration::from_secs(8);
const SETTLED_STAYS: Duration = Duration::from_secs(30);

/// What the GM asks of the table.
#[derive(Clone, Debug)]
pub enum TableOrder {
    Show(Showing),
    /// Whatever the GM's screen has in hand.
    ShowInView,
    /// To a round, if the map is on the table.
    Follow(Round),
    TurnPage(isize),
    ToggleHold,
    PassTurn,
}

pub struct TableWindow {
    known: Known,
    showing: Showing,
    stage: Stage,
    /// The GM put it there, so it stays until there is news.
    is_asked_for: bool,
    is_held: bool,
    cues: Cues,
    /// When the event on the stage last changed.
    touched: Instant,
    /// Of an article.
    page: usize,
    /// Whom the GM has handed the turn.
    turn: Option<SocietyId>,
    /// For the window, and for the GM's copy of it.
    cameras: [Cameras; 2],
}

/// When the parts of a stage come on.
#[derive(Clone, Copy, Default)]
pub struct Cues {
    pub entered: Cue,
    /// Dice are thrown, or cards drawn.
    pub rolled: Cue,
    pub settled: Cue,
}

impl TableWindow {
    pub fn open(edition: &Edition, today: chrono::NaiveDate) -> Result<Self> {
        let known = Known::read(edition)?;
        let has_begun = known.world.events.iter().any(|it| it.kind() == EventKind::Action && !it.is_pending());
        let is_opening = known.sessions.last().is_some_and(|it| (it.date, it.round) == (today, known.world.today));
        let wanted = match known.in_hand() {
            Some(event) => Showing::Event(event.id),
            None if is_opening && !has_begun => Showing::LastTime,
            None => Showing::Overview,
        };
        let (showing, stage) = or_overview(wanted, edition, &known)?;
        Ok(Self {
            known,
            showing,
            stage,
            is_asked_for: false,
            is_held: false,
            cues: Cues::default(),
            touched: Instant::now(),
            page: 0,
            turn: None,
            cameras: Default::default(),
        })
    }

    /// Reads again, and turns to whatever is new to the players.
    pub fn refresh(&mut self, edition: &Edition) -> Result<()> {
        if self.is_held {
            return Ok(());
        }
        let known = Known::read(edition)?;
        let (old, new) = (&self.known.world, &known.world);
        let has_moved_on = (old.today, old.phase) != (new.today, new.phase);
        let is_new_round = new.today > old.today;
        let news = known.news_since(&self.known).filter(|_| new.today == old.today);
        if has_moved_on || news.as_ref().is_some_and(|it| it.event.kind() == EventKind::Action) {
            self.turn = None;
        }
        match news {
            _ if is_new_round => self.turn_to(Showing::Changes),
            _ if known.sessions.len() > self.known.sessions.len() => self.turn_to(Showing::LastTime),
            Some(news) => self.feature(&news),
            None if has_moved_on && !self.is_asked_for => self.turn_to(Showing::Overview),
            None => {}
        }
        if let Showing::Event(id) = self.showing {
            let words = |known: &Known| known.event(id).map(|it| (it.prose.clone(), it.incidentals.clone()));
            self.touched = if words(&known) == words(&self.known) { self.touched } else { Instant::now() };
        }
        (self.showing, self.stage) = or_overview(self.showing.clone(), edition, &known)?;
        self.known = known;
        Ok(())
    }

    fn turn_to(&mut self, showing: Showing) {
        self.cues = Cues { entered: Cue::now(), ..Cues::default() };
        self.showing = showing;
        self.is_asked_for = false;
        self.page = 0;
    }

    fn feature(&mut self, news: &News) {
        if self.showing != Showing::Event(news.event.id) {
            self.turn_to(Showing::Event(news.event.id));
        }
        self.is_asked_for = false;
        self.touched = Instant::now();
        if news.is_rolled {
            self.cues.rolled = Cue::now();
        }
        if news.is_settled {
            self.cues.settled = Cue::now();
        }
    }

    /// False, with nothing changed, if the players know of no such thing.
    pub fn show(&mut self, showing: Showing, edition: &Edition) -> Result<bool> {
        let known = Known::read(edition)?;
        let Some(stage) = Stage::load(&showing, edition, &known)? else { return Ok(false) };
        self.turn_to(showing);
        self.known = known;
        self.stage = stage;
        self.is_asked_for = true;
        self.is_held = false;
        Ok(true)
    }

    /// Since when the event on the stage has been left alone, and how long it stays so before the overview returns.
    pub fn stay(&self) -> Option<(Instant, Duration)> {
        let Showing::Event(id) = self.showing else { return None };
        let stays = match self.known.event(id).map(|event| (event.status, is_played_out(event))) {
            _ if self.is_held || self.is_asked_for => return None,
            Some((Status::Rolled, _) | (Status::Declared, true)) => return None,
            Some((Status::Declared, false)) => DECLARED_STAYS,
            _ => SETTLED_STAYS,
        };
        Some((self.touched, stays))
    }

    /// The overview returns at the next reading, unless that brings news.
    pub fn rest(&mut self) {
        if self.stay().is_some() {
            self.turn_to(Showing::Overview);
        }
    }

    pub fn turn_map_to(&mut self, round: Round, edition: &Edition) -> Result<()> {
        if let (Showing::Map(shown), Stage::Map(map), false) = (&mut self.showing, &mut self.stage, self.is_held) {
            shown.round = Some(round).filter(|round| *round < self.known.world.today);
            map.turn_to(round, edition, &self.known.world)?;
        }
        Ok(())
    }

    /// The page on view, from 0, and how many there are, for an article that has several.
    pub fn pages(&self) -> Option<(usize, usize)> {
        let Stage::Article(article) = &self.stage else { return None };
        (article.pages() > 1).then(|| (self.page.min(article.pages() - 1), article.pages()))
    }

    /// After the last comes the first.
    pub fn turn_page(&mut self, by: isize) {
        if let Some((page, pages)) = self.pages() {
            self.page = (page as isize + by).rem_euclid(pages as isize) as usize;
        }
    }

    pub fn showing(&self) -> &Showing {
        &self.showing
    }

    pub fn is_held(&self) -> bool {
        self.is_held
    }

    pub fn toggle_hold(&mut self) {
        self.is_held = !self.is_held;
    }

    fn whose_turn(&self) -> Option<&SocietySheet> {
        let world = &self.known.world;
        self.turn.and_then(|id| world.society(id)).or_else(|| turn::whose_turn(world))
    }

    pub fn pass_turn(&mut self) {
        self.turn = turn::next_after(&self.known.world, self.whose_turn().map(|society| society.id));
    }
}

fn or_overview(showing: Showing, edition: &Edition, known: &Known) -> Result<(Showing, Stage)> {
    Ok(match Stage::load(&showing, edition, known)? {
        Some(stage) => (showing, stage),
        None => (Showing::Overview, Stage::overview(edition, known)?),
    })
}
