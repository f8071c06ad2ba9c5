//! Commands on societies.

use super::{Result, Tx, refuse};
use crate::fudge::Level;
use crate::world::*;

#[derive(Clone, Debug)]
pub enum Command {
    Add(NewSociety),
    /// From the round in play on.
    AddEffect {
        subject: Subject,
        attribute: AttrKey,
        by: i32,
        duration: Duration,
        label: String,
        secrecy: Secrecy,
    },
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
            Self::Add(new) => tx.add_society(new).map(drop),
            Self::AddEffect { subject, attribute, by, duration, label, secrecy } => {
                let (world, origin) = (tx.world()?, tx.decree(None, secrecy)?);
                tx.name(format!("add an effect on {} of {}", world.rules.name_of(&attribute), world.name(subject)));
                tx.add_effect((subject, attribute), by, duration, &label, &origin)
            }
        }
    }
}

impl Tx<'_> {
    pub fn add_society(&mut self, new: NewSociety) -> Result<SocietyId> {
        let name = text::name("A society", &new.name)?;
        if let Some(other) = self.world()?.societies.iter().find(|other| text::same_name(&other.name, &name)) {
            return refuse(format!("There is a society called {} already.", other.name), "Choose another name.");
        }
        let player = new.player.map(|name| self.player_named(&name)).transpose()?;
        let origin = self.decree(None, Secrecy::PUBLIC)?;
        let mut society = Society::new(&name, origin.round);
        (society.arms, society.notes) = (new.arms.unwrap_or(society.arms), text::prose(&new.notes)?);
        society.secrecy = self.stamp(new.secrecy.shared_with(player), origin.round)?;
        let id = self.store.insert(&society)?;
        for detail in player.map(|player| Detail::Player(Some(player))).into_iter().chain(new.details) {
            self.set_detail(id.into(), detail, &origin)?;
        }
        for (attribute, level) in new.ratings {
            self.set_rating(id.into(), attribute, level, &origin)?;
        }
        self.receipt.subjects.push(id.into());
        self.name(format!("add {name}"));
        Ok(id)
    }
}
