//! Commands on persons and organisations. Names, ratings, homes, players, secrecy and removal are as for a society.

mod life;
mod office;
#[cfg(test)]
mod tests;

pub use life::{Heir, Succession};
pub use office::Appointment;

use super::society::When;
use super::{Result, Tx, refuse};
use crate::fudge::Level;
use crate::world::{
    AttrKey, Cause, Detail, Id, KinKind, Office, Person, PersonId, PersonKind, Pronoun, Round, Secrecy, SocietyId,
    Subject, Trait, TraitKind, Year, text,
};

#[derive(Clone, Debug)]
pub enum Command {
    /// Somebody who was there all along.
    Add(NewPerson),
    /// Somebody whose birth is told in the chronicle: in the year given, or the round's first.
    Birth {
        child: NewPerson,
        parents: Vec<PersonId>,
    },
    Edit {
        id: PersonId,
        kind: PersonKind,
        pronoun: Pronoun,
        born: Option<Year>,
    },
    /// In the year given, or the round's last. For somebody dead already, it changes the date.
    Die {
        person: PersonId,
        when: When,
        heir: Option<Succession>,
    },
    /// Takes a death back.
    Revive(PersonId),
    /// An heir takes over, from the dead or the living.
    Succeed {
        person: PersonId,
        heir: Succession,
        when: When,
    },
    /// A new ruler ends the reign of the old.
    Appoint(Appointment),
    /// A new ruler reigns together with the old.
    AppointBeside(Appointment),
    LeaveOffice(Id<Office>, When),
    /// Nobody is to follow this reign, so the GM is no longer reminded.
    LeaveVacant(Id<Office>),
    EditOffice {
        id: Id<Office>,
        title: String,
        rules: bool,
        first_year: Year,
        last_year: Option<Year>,
    },
    /// `relative` is the parent, spouse or heir of `person`.
    AddKin {
        person: PersonId,
        kind: KinKind,
        relative: PersonId,
        secrecy: Secrecy,
    },
    /// One that they have already gets the new dots from then on.
    AddTrait {
        person: PersonId,
        kind: TraitKind,
        name: String,
        dots: u32,
        when: When,
    },
    /// It is gone from this round on, or from the one in play.
    LoseTrait(Id<Trait>, Option<Round>),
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
    /// For an ancestor, or anybody else who is dead already.
    pub died: Option<Year>,
    /// An epithet.
    pub style: String,
    pub ratings: Vec<(AttrKey, Level)>,
    /// Kind, name and dots.
    pub traits: Vec<(TraitKind, String, u32)>,
    /// The title of an office in their society that they hold already, and whether it rules.
    pub office: Option<(String, bool)>,
    pub notes: String,
    /// The one in play if None.
    pub round: Option<Round>,
    /// Their own player always knows them.
    pub secrecy: Secrecy,
}

impl Command {
    pub(super) fn run(self, tx: &mut Tx) -> Result<()> {
        match self {
            Self::Add(new) => {
                let id = tx.add_person(new)?;
                tx.adopt_article(Subject::from(id).into(), &tx.store.get(id)?.name)
            }
            Self::Birth { child, parents } => tx.birth(child, &parents).map(drop),
            Self::Edit { id, kind, pronoun, born } => tx.edit_person(id, kind, pronoun, born),
            Self::Die { person, when, heir } => tx.die(person, &when, heir),
            Self::Revive(person) => tx.undo_death(person),
            Self::Succeed { person, heir, when } => tx.succeed(person, heir, &when),
            Self::Appoint(appointment) => tx.appoint(appointment).map(drop),
            Self::AppointBeside(appointment) => tx.install(Appointment { rules: true, ..appointment }, true).map(drop),
            Self::LeaveOffice(id, when) => tx.leave_office(id, &when),
            Self::LeaveVacant(id) => {
                let reign = tx.store.edit(id, |reign| reign.left_vacant = true)?;
                tx.name(format!("leave {} without a ruler", tx.name_of(reign.society, tx.today()?)?));
                Ok(())
            }
            Self::EditOffice { id, title, rules, first_year, last_year } => {
                tx.edit_office(id, &title, rules, first_year, last_year)
            }
            Self::AddKin { person, kind, relative, secrecy } => tx.add_kin(person, kind, relative, secrecy),
            Self::AddTrait { person, kind, name, dots, when } => tx.give_trait(person, (kind, name, dots), &when),
            Self::LoseTrait(id, round) => {
                let held = tx.store.get(id)?;
                let round = tx.decree(round, Secrecy::PUBLIC)?.round;
                tx.name(format!("take {} from {}", held.name, tx.name_of(held.person, round)?));
                tx.end_trait(held, round)
            }
        }
    }
}

impl Tx<'_> {
    pub fn add_person(&mut self, new: NewPerson) -> Result<PersonId> {
        let calendar = self.header()?.calendar;
        let born = new.born.map(|year| calendar.check_year(year)).transpose()?;
        let death = new.died.map(|year| calendar.round_of(year).unwrap_or(Round::FIRST));
        let round = self.decree(new.round, Secrecy::PUBLIC)?.round.min(death.unwrap_or(Round::LAST));
        let name = match new.died {
            Some(_) => text::name("A person", &new.name)?,
            None => self.free_name(Subject::Person(Id::NEW), &new.name, round)?,
        };
        let player = new.player.map(|name| self.player_named(&name)).transpose()?;
        let origin = self.decree(Some(round), Secrecy::PUBLIC)?;
        let when = When::in_round(round);
        let id = self.store.insert(&Person {
            kind: new.kind,
            pronoun: new.pronoun,
            born,
            notes: text::prose(&new.notes)?,
            secrecy: self.stamp(new.secrecy.shared_with(player), round)?,
            ..Person::new(&name, new.society.map(|home| self.store.get(home)).transpose()?.map(|it| it.id), round)
        })?;
        let style = Some(text::line(&new.style)?).filter(|style| !style.is_empty()).map(Detail::Style);
        for detail in player.map(|_| Detail::Player(player)).into_iter().chain(style) {
            self.set_detail(id.into(), detail, &origin)?;
        }
        for (attribute, level) in new.ratings {
            self.rate(id.into(), attribute, level, &when)?;
        }
        for held in new.traits {
            self.give_trait(id, held, &when)?;
        }
        if let Some((title, rules)) = new.office {
            let Some(society) = new.society else {
                return refuse("An office needs a society.", "Choose theirs, or leave the office empty.");
            };
            self.appoint(Appointment { person: id, society, title, rules, standing: true, when })?;
        }
        if let Some(year) = new.died {
            self.die(id, &When::in_year(year), None)?;
        }
        if let Some(born) = born.filter(|born| *born > calendar.last_year(round)) {
            self.warn(format!("{name} is not born until {}.", calendar.year(born)));
        }
        self.receipt.subjects.push(id.into());
        self.name(format!("add {name}"));
        Ok(id)
    }

    pub fn give_trait(&mut self, person: PersonId, held: (TraitKind, String, u32), when: &When) -> Result<()> {
        let origin = self.origin_for(person.into(), when)?;
        let kind = held.0;
        let mut name = text::name("A trait", &held.1)?;
        let mut dots = held.2;
        match kind {
            TraitKind::Virtue | TraitKind::Skill if dots > 5 => {
                return refuse(format!("{name} cannot have {dots} dots."), "Give it 1 to 5.");
            }
            TraitKind::Virtue | TraitKind::Skill => dots = dots.max(1),
            _ => dots = 0,
        }
        if kind == TraitKind::Ability {
            match self.store.rules(origin.round)?.find_ability(&name) {
                Ok(ability) => name.clone_from(&ability.name),
                Err(unknown) => {
                    self.warn(format!("{} It gives no bonus until the rules list it. {}", unknown.cause, unknown.hint))
                }
            }
        }
        self.name(format!("give {} {name}", self.name_of(person, origin.round)?));
        let (first_round, secrecy) = (origin.round, origin.secrecy);
        for old in self.store.of_person::<Trait>(person)? {
            let held = old.first_round <= first_round && old.last_round.is_none_or(|last| last > first_round);
            if held && old.kind == kind && text::same_name(&old.name, &name) && old.secrecy == secrecy {
                if old.dots == dots {
                    return Ok(());
                }
                self.end_trait(old, first_round)?;
            }
        }
        let new =
            Trait { id: Id::NEW, person, kind, name, dots, first_round, last_round: None, cause: Cause::NONE, secrecy };
        Ok(self.store.insert(&new).map(drop)?)
    }

    /// One that is lost in the round that it came in was never there.
    fn end_trait(&self, held: Trait, round: Round) -> Result<()> {
        if round <= held.first_round && held.cause.is_none() {
            return Ok(self.store.delete(held.id)?);
        }
        Ok(self.store.update(&Trait { last_round: Some(round.max(held.first_round)), ..held })?)
    }
}
