//! The frame of a campaign: its title and calendar, players, game sessions, and preparing in private.

use chrono::NaiveDate;

pub use super::prepared::Piece;
use super::{Result, Tx, refuse};
use crate::store::Record;
use crate::world::{
    Calendar, DatedDetail, Detail, Fact, Header, Id, Player, PlayerId, Round, Session, each_kind, text,
};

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
        each_kind!(T => { self.shut_out::<T>(id)? });
        for mut consequence in self.store.consequences_apart()? {
            consequence.secrecy.iter_mut().for_each(|secrecy| secrecy.shut_out(id));
            self.store.update(&consequence)?;
        }
        for fact in self.store.all::<DatedDetail>()?.into_iter().filter(|fact| fact.detail == Detail::Player(Some(id)))
        {
            self.store.update(&DatedDetail { detail: Detail::Player(None), ..fact })?;
        }
        for mut event in self.store.results_apart()? {
            event.result_secrecy.iter_mut().for_each(|result| result.0.shut_out(id));
            self.store.update(&event)?;
        }
        Ok(self.store.purge([id])?)
    }

    fn shut_out<T: Record + Fact>(&self, player: PlayerId) -> Result<()> {
        for mut fact in self.store.hidden::<T>()? {
            fact.secrecy_mut().shut_out(player);
            self.store.update(&fact)?;
        }
        Ok(())
    }
}
