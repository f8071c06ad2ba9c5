//! Commands on societies, and on what the sheets of societies and persons have in common.

mod effect;
mod fact_removal;
mod naming;
mod removal;
mod retcon;
mod split;
#[cfg(test)]
mod tests;
mod turn;

pub use retcon::Outdated;
pub use turn::When;

use super::{Result, Tx};
use crate::fudge::Level;
use crate::world::{
    Arms, AttrKey, Detail, Duration, Effect, FactId, Id, KnownTo, PlayerId, Round, Secrecy, Society, SocietyId,
    Subject, Year, text,
};

#[derive(Clone, Debug)]
pub enum Command {
    /// A society that was there all along.
    Add(NewSociety),
    /// One whose founding is told in the chronicle, perhaps in a given year.
    Found(NewSociety, Option<Year>),
    SetArms(SocietyId, Arms),
    Rate {
        subject: Subject,
        attribute: AttrKey,
        level: Level,
        when: When,
    },
    /// With no word in the chronicle.
    SetDetail {
        subject: Subject,
        detail: Detail,
        when: When,
    },
    /// From any round on.
    Impose {
        subject: Subject,
        attribute: AttrKey,
        by: i32,
        duration: Duration,
        label: String,
        when: When,
    },
    EditEffect {
        id: Id<Effect>,
        by: i32,
        duration: Duration,
        label: String,
    },
    /// It no longer counts from this round, or from the one in play.
    EndEffect(Id<Effect>, Option<Round>),
    /// A new name from then on. The past keeps the old one.
    Rename {
        subject: Subject,
        name: String,
        when: When,
    },
    /// Corrects the name borne in a round, there and wherever prose mentions it.
    Respell {
        subject: Subject,
        name: String,
        round: Option<Round>,
    },
    Split {
        society: SocietyId,
        name: String,
        when: When,
    },
    /// Its people and vassals pass to `into`, which `grows` by a step of Scope if so asked.
    Merge {
        society: SocietyId,
        into: SocietyId,
        grows: bool,
        when: When,
    },
    Fall(SocietyId, When),
    Revive(SocietyId, When),
    /// Gives a society or person to a player, who is added if new, or to the GM.
    Play {
        subject: Subject,
        player: Option<String>,
        when: When,
    },
    /// The player leaves whatever they played.
    MovePlayer {
        player: PlayerId,
        to: Subject,
        when: When,
    },
    SetSecrecy(FactId, Secrecy),
    /// As if it had never been. A society's people stay, without a home.
    Remove(FactId),
    RemoveWithPeople(SocietyId),
}

/// A name alone makes a playable society.
#[derive(Clone, Debug, Default)]
pub struct NewSociety {
    pub name: String,
    /// A player's name. One who is new is added.
    pub player: Option<String>,
    pub ratings: Vec<(AttrKey, Level)>,
    pub details: Vec<Detail>,
    /// Chosen from the name if None.
    pub arms: Option<Arms>,
    pub notes: String,
    /// The one in play if None.
    pub round: Option<Round>,
    /// Its own player always knows it.
    pub secrecy: Secrecy,
}

impl NewSociety {
    pub fn named(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

impl Command {
    pub(super) fn run(self, tx: &mut Tx) -> Result<()> {
        match self {
            Self::Add(new) => {
                let id = tx.add_society(new)?;
                tx.adopt_article(Subject::from(id).into(), &tx.store.get(id)?.name)
            }
            Self::Found(new, year) => tx.found(new, year).map(drop),
            Self::SetArms(id, arms) => {
                tx.store.edit(id, |society| society.arms = arms)?;
                tx.name_edit(format!("change the arms of {}", tx.name_of(id, Round::LAST)?), format!("arms {id}"));
                Ok(())
            }
            Self::Rate { subject, attribute, level, when } => tx.rate(subject, attribute, level, &when),
            Self::SetDetail { subject, detail, when } => tx.describe(subject, detail, &when),
            Self::Impose { subject, attribute, by, duration, label, when } => {
                tx.impose((subject, attribute), by, duration, &label, &when)
            }
            Self::EditEffect { id, by, duration, label } => tx.edit_effect(id, by, duration, &label),
            Self::EndEffect(id, round) => tx.end_effect(id, round),
            Self::Rename { subject, name, when } => tx.rename(subject, &name, &when),
            Self::Respell { subject, name, round } => tx.keeping_links(|tx| tx.respell(subject, &name, round)),
            Self::Split { society, name, when } => tx.break_away(society, &name, &when),
            Self::Merge { society, into, grows, when } => tx.merge_into(society, into, grows, &when),
            Self::Fall(society, when) => tx.set_fallen(society, true, &when),
            Self::Revive(society, when) => tx.set_fallen(society, false, &when),
            Self::Play { subject, player, when } => {
                let player = player.map(|name| tx.player_named(&name)).transpose()?;
                tx.describe(subject, Detail::Player(player), &when)
            }
            Self::MovePlayer { player, to, when } => tx.move_player(player, to, &when),
            Self::SetSecrecy(fact, secrecy) => tx.set_secrecy(fact, secrecy),
            Self::Remove(fact) => tx.remove(fact),
            Self::RemoveWithPeople(society) => tx.remove_society(society, true),
        }
    }
}

impl Tx<'_> {
    pub fn add_society(&mut self, new: NewSociety) -> Result<SocietyId> {
        let origin = self.decree(new.round, Secrecy::PUBLIC)?;
        let name = self.free_name(Subject::Society(Id::NEW), &new.name, origin.round)?;
        let player = new.player.map(|name| self.player_named(&name)).transpose()?;
        let mut society = Society::new(&name, origin.round);
        (society.arms, society.notes) = (new.arms.unwrap_or(society.arms), text::prose(&new.notes)?);
        society.secrecy = self.stamp(new.secrecy.shared_with(player), origin.round)?;
        let id = self.store.insert(&society)?;
        for detail in player.map(|player| Detail::Player(Some(player))).into_iter().chain(new.details) {
            self.set_detail(id.into(), tidy(detail)?, &origin)?;
        }
        for (attribute, level) in new.ratings {
            self.check_rated(&attribute, origin.round)?;
            self.set_rating(id.into(), attribute, level, &origin)?;
        }
        self.receipt.subjects.push(id.into());
        self.name(format!("add {name}"));
        Ok(id)
    }

    /// Sets one detail of a sheet. Successive changes of the same detail make one undo step if it is typed.
    pub fn describe(&mut self, subject: Subject, detail: Detail, when: &When) -> Result<()> {
        let origin = self.origin_for(subject, when)?;
        let detail = match tidy(detail)? {
            Detail::Name(name) => Detail::Name(self.free_name(subject, &name, origin.round)?),
            detail => detail,
        };
        match detail {
            Detail::Player(player) => self.let_in(subject, player)?,
            Detail::Home(Some(home)) => drop(self.store.get(home)?),
            _ => {}
        }
        let name = format!("change the {} of {}", what(&detail), self.name_of(subject, origin.round)?);
        match detail {
            Detail::Style(_) | Detail::Agency(_) => self.name_edit(name.clone(), format!("{name} {}", origin.round)),
            _ => self.name(name),
        }
        self.retcon(subject, origin.round, |tx| tx.set_detail(subject, detail, &origin))
    }

    /// Whoever plays a secret society or person knows of it.
    fn let_in(&mut self, subject: Subject, player: Option<PlayerId>) -> Result<()> {
        let player = player.map(|player| self.store.get(player)).transpose()?.map(|player| player.id);
        let society = match subject {
            Subject::Society(id) => Some(id),
            Subject::Person(id) => {
                self.store.edit(id, |it| it.secrecy = it.secrecy.clone().shared_with(player))?.society
            }
        };
        match society.map(|id| self.store.get(id)).transpose()? {
            Some(it) if it.secrecy.known_to != KnownTo::All => {
                self.set_fact_secrecy(it.id, it.secrecy.shared_with(player))
            }
            _ => Ok(()),
        }
    }

    fn move_player(&mut self, player: PlayerId, to: Subject, when: &When) -> Result<()> {
        let world = self.world_at(self.round_for(when)?)?;
        let societies = world.societies.iter().map(|society| Subject::from(society.id));
        for left in societies.chain(world.persons.iter().map(|person| person.id.into())) {
            if left != to && world.player_of(left) == Some(player) {
                self.describe(left, Detail::Player(None), when)?;
            }
        }
        if let Some(other) = world.player_of(to).filter(|other| *other != player).and_then(|id| world.player(id)) {
            self.warn(format!("{} no longer plays {}.", other.name, world.name(to)));
        }
        self.describe(to, Detail::Player(Some(player)), when)?;
        self.name(format!("move {} to {}", self.store.get(player)?.name, world.name(to)));
        Ok(())
    }
}

fn tidy(detail: Detail) -> Result<Detail> {
    Ok(match detail {
        Detail::Style(style) => Detail::Style(text::line(&style)?),
        Detail::Agency(agency) => Detail::Agency(text::line(&agency)?),
        other => other,
    })
}

fn what(detail: &Detail) -> &'static str {
    match detail {
        Detail::Name(_) => "name",
        Detail::Style(_) => "style",
        Detail::Agency(_) => "ruling agency",
        Detail::Orientation(_) | Detail::Passive(_) => "orientation",
        Detail::Army(_) | Detail::Troops(_) | Detail::Strength(_) => "army",
        Detail::Player(_) => "player",
        Detail::Fallen(_) => "fate",
        Detail::Home(_) => "home",
    }
}
