//! The frame of a campaign: its title and calendar, players, game sessions, and preparing in private.

use chrono::NaiveDate;

use super::{Campaign, Result, Tx, refuse};
use crate::store::Record;
use crate::world::*;

#[derive(Clone, Debug)]
pub enum Command {
    Retitle {
        title: String,
        subtitle: String,
    },
    /// For a new round length, use [`Calendar::set_pace`] from the round in play, which leaves the past alone.
    SetCalendar(Calendar),
    AddPlayer(String),
    RenamePlayer(PlayerId, String),
    /// What they played becomes non-player, and what only they knew is the GM's alone.
    RemovePlayer(PlayerId),
    /// Also ends preparing.
    StartSession(NaiveDate),
    EditSession(Session),
    RemoveSession(Id<Session>),
    /// While on, whatever is added or rolled is hidden from the players until it is revealed.
    Prepare(bool),
    Reveal(Piece),
}

/// Something prepared, to show at the table. A secret stays a secret, now known to its circle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Piece {
    /// With its consequences.
    Event(EventId),
    /// A new society or person, and the changes to their sheet that no event caused.
    Sheet(Subject),
    Thread(Id<Thread>),
    /// All that is prepared for the rounds up to the one in play.
    Everything,
}

impl Command {
    pub(super) fn run(self, tx: &mut Tx) -> Result<()> {
        let header = tx.header()?;
        match self {
            Self::Retitle { title, subtitle } => {
                let (title, subtitle) = (text::name("A campaign", &title)?, text::line(&subtitle)?);
                tx.name_edit("retitle the campaign", "title".into());
                tx.store.update(&Header { title, subtitle, ..header })?;
            }
            Self::SetCalendar(mut calendar) => {
                calendar.check()?;
                (calendar.before, calendar.after) = (text::line(&calendar.before)?, text::line(&calendar.after)?);
                if header.round > Round::FIRST
                    && calendar.first_year(header.round) != header.calendar.first_year(header.round)
                {
                    tx.warn(
                        "Past rounds now have other years. Years of birth, death and office stay as they were typed.",
                    );
                }
                tx.name("change the calendar");
                tx.store.update(&Header { calendar, ..header })?;
            }
            Self::AddPlayer(name) => {
                let name = tx.free_player_name(&name, None)?;
                tx.name(format!("add the player {name}"));
                tx.store.insert(&Player { id: Id::NEW, name })?;
            }
            Self::RenamePlayer(id, name) => {
                let name = tx.free_player_name(&name, Some(id))?;
                tx.name_edit(format!("rename the player {name}"), format!("player {id}"));
                tx.store.update(&Player { id, name })?;
            }
            Self::RemovePlayer(id) => tx.remove_player(id)?,
            Self::StartSession(date) => {
                tx.name(format!("start the session of {}", date.format("%-d %B %Y")));
                tx.store.insert(&Session { id: Id::NEW, date, round: header.round, notes: String::new() })?;
                tx.store.update(&Header { preparing: false, ..header })?;
                tx.restore_redraws()?;
            }
            Self::EditSession(session) => {
                text::prose(&session.notes)?;
                tx.name_edit("edit the session's log", format!("session {}", session.id));
                tx.store.update(&session)?;
            }
            Self::RemoveSession(id) => {
                tx.name(format!("remove the session of {}", tx.store.get(id)?.date.format("%-d %B %Y")));
                tx.store.delete(id)?;
            }
            Self::Prepare(preparing) => {
                tx.name(if preparing { "start preparing in private" } else { "stop preparing in private" });
                tx.store.update(&Header { preparing, ..header })?;
            }
            Self::Reveal(piece) => tx.reveal(piece, header.round)?,
        }
        Ok(())
    }
}

impl Tx<'_> {
    /// The player of this name, who is added if new.
    pub fn player_named(&mut self, name: &str) -> Result<PlayerId> {
        match self.store.all::<Player>()?.iter().find(|player| text::same_name(&player.name, name)) {
            Some(player) => Ok(player.id),
            None => Ok(self.store.insert(&Player { id: Id::NEW, name: self.free_player_name(name, None)? })?),
        }
    }

    fn free_player_name(&self, typed: &str, own: Option<PlayerId>) -> Result<String> {
        let name = text::name("A player", typed)?;
        if ["gm", "players"].contains(&name.to_lowercase().as_str()) {
            return refuse(
                format!("“{name}” names an audience, so a player cannot be called that."),
                "Choose another name.",
            );
        }
        match self.store.all::<Player>()?.iter().find(|it| Some(it.id) != own && text::same_name(&it.name, &name)) {
            Some(other) => refuse(format!("There is a player called {} already.", other.name), "Choose another name."),
            None => Ok(name),
        }
    }

    fn remove_player(&mut self, id: PlayerId) -> Result<()> {
        self.name(format!("remove the player {}", self.store.get(id)?.name));
        // The next player would get this id, and with it these secrets.
        each_consequence!(T in [Society, Person, Event, Kin] => { self.shut_out::<T>(id)? });
        each_consequence!(T => { self.shut_out::<T>(id)? });
        for fact in self.store.all::<Fact>()?.into_iter().filter(|fact| fact.detail == Detail::Player(Some(id))) {
            self.store.update(&Fact { detail: Detail::Player(None), ..fact })?;
        }
        Ok(self.store.delete(id)?)
    }

    fn shut_out<T: Record + Known>(&self, player: PlayerId) -> Result<()> {
        for mut fact in self.store.hidden::<T>()? {
            if let Circle::Players(players) = fact.secrecy().circle.clone() {
                fact.secrecy_mut().circle = Circle::of(players.into_iter().filter(|other| *other != player));
                self.store.update(&fact)?;
            }
        }
        Ok(())
    }

    fn reveal(&mut self, piece: Piece, today: Round) -> Result<()> {
        let world = self.world()?;
        self.name(match piece {
            Piece::Event(id) => format!("reveal {}", world.headline(&self.store.get(id)?)),
            Piece::Sheet(subject) => format!("reveal {}", world.name(subject)),
            Piece::Thread(_) => "reveal a thread".into(),
            Piece::Everything => "reveal all that is prepared".into(),
        });
        for mut event in self.store.prepared::<Event>()? {
            if piece == Piece::Event(event.id) || piece == Piece::Everything && event.round <= today {
                let secrecy = Secrecy { prepared: false, ..event.secrecy.clone() };
                self.set_secrecy(&mut event, secrecy)?;
                // Nobody can hear of a deed without hearing of the doer.
                for subject in event.subjects().filter(|subject| world.is_prepared(*subject)) {
                    self.show(Piece::Sheet(subject), today)?;
                }
            }
        }
        self.show(piece, today)
    }

    fn show(&self, piece: Piece, today: Round) -> Result<()> {
        for mut thread in self.store.prepared::<Thread>()? {
            if piece == Piece::Thread(thread.id) || piece == Piece::Everything && thread.first_round <= today {
                thread.secrecy.prepared = false;
                self.store.update(&thread)?;
            }
        }
        each_consequence!(T in [Society, Person, Fact, Rating, Effect, Flag, Relation, Treaty, Office, Kin, Trait] => {
            for mut fact in self.store.prepared::<T>()? {
                if sheet_of(&mut fact).is_some_and(|own| piece == own || piece == Piece::Everything && fact.dated() <= today) {
                    fact.secrecy_mut().prepared = false;
                    self.store.update(&fact)?;
                }
            }
        });
        Ok(())
    }
}

/// The piece that a fact is revealed with, unless an event caused it.
fn sheet_of(fact: &mut impl Known) -> Option<Piece> {
    let caused = fact.cause_mut().is_some_and(|cause| cause.is_some());
    fact.subjects()[0].filter(|_| !caused).map(Piece::Sheet)
}

impl Campaign {
    /// What is prepared and not yet revealed, with the round of each, earliest first.
    pub fn prepared(&self) -> Result<Vec<(Round, Piece)>> {
        let _reading = self.store.read()?;
        let mut events = self.store.prepared::<Event>()?;
        events.retain(|event| event.status != Status::Void);
        events.sort_by_key(|event| (event.round, event.phase, event.position));
        let mut pieces: Vec<_> = events.iter().map(|event| (event.round, Piece::Event(event.id))).collect();
        let threads = self.store.prepared::<Thread>()?.into_iter().filter(|thread| thread.cause.is_none());
        pieces.extend(threads.map(|thread| (thread.first_round, Piece::Thread(thread.id))));
        let today = self.header()?.round;
        let mut sheets = std::collections::BTreeMap::new();
        each_consequence!(T in [Society, Person, Fact, Rating, Effect, Flag, Relation, Treaty, Office, Kin, Trait] => {
            for mut fact in self.store.prepared::<T>()? {
                if let Some(piece) = sheet_of(&mut fact) {
                    sheets.entry(piece).or_insert(fact.dated().max(today));
                }
            }
        });
        pieces.extend(sheets.into_iter().map(|(piece, round)| (round, piece)));
        pieces.sort_by_key(|(round, _)| *round);
        Ok(pieces)
    }
}
