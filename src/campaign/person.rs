//! Commands on persons and organisations.

use super::{Result, Tx, refuse};
use crate::world::*;

#[derive(Clone, Debug)]
pub enum Command {
    Add(NewPerson),
}

#[derive(Clone, Debug, Default)]
pub struct NewPerson {
    pub name: String,
    pub kind: PersonKind,
    pub pronoun: Pronoun,
    pub society: Option<SocietyId>,
    /// A player's name. One who is new is added.
    pub player: Option<String>,
    pub born: Option<Year>,
    /// Kind, name and dots.
    pub traits: Vec<(TraitKind, String, u32)>,
    pub notes: String,
    /// Their own player always knows them.
    pub secrecy: Secrecy,
}

impl Command {
    pub(super) fn run(self, tx: &mut Tx) -> Result<()> {
        match self {
            Self::Add(new) => tx.add_person(new).map(drop),
        }
    }
}

impl Tx<'_> {
    pub fn add_person(&mut self, new: NewPerson) -> Result<PersonId> {
        let (world, name) = (self.world()?, text::name("A person", &new.name)?);
        if let Some(other) = world.persons.iter().find(|other| other.alive && text::same_name(&other.name, &name)) {
            return refuse(format!("There is somebody called {} already.", other.name), "Add an epithet or a number.");
        }
        let player = new.player.map(|name| self.player_named(&name)).transpose()?;
        let origin = self.decree(None, Secrecy::PUBLIC)?;
        let id = self.store.insert(&Person {
            kind: new.kind,
            pronoun: new.pronoun,
            born: new.born.map(|year| world.calendar.check_year(year)).transpose()?,
            notes: text::prose(&new.notes)?,
            secrecy: self.stamp(new.secrecy.shared_with(player), origin.round)?,
            ..Person::new(&name, new.society, origin.round)
        })?;
        if player.is_some() {
            self.set_detail(id.into(), Detail::Player(player), &origin)?;
        }
        for (kind, name, dots) in new.traits {
            let (name, first_round, secrecy) = (text::name("A trait", &name)?, origin.round, origin.secrecy.clone());
            self.store.insert(&Trait {
                id: Id::NEW,
                person: id,
                kind,
                name,
                dots,
                first_round,
                last_round: None,
                cause: None,
                secrecy,
            })?;
        }
        self.receipt.subjects.push(id.into());
        self.name(format!("add {name}"));
        Ok(id)
    }
}
