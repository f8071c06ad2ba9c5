//! Setting a duel up, as far as its opening roll.

use crate::campaign::person::NewPerson;
use crate::campaign::{Result, Tx, refuse};
use crate::chance::Seeded;
use crate::clio::{Pool, Setup};
use crate::world::duel::{Duel, Sitter};
use crate::world::{
    Audience, Cause, Event, EventId, EventKind, Id, PersonId, PersonKind, PersonSheet, Round, Secrecy, SocietyId,
    Status, Subject, Topic, Trait, TraitKind, text,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Figure {
    Person(PersonId),
    /// A hero of this name joins the campaign. An antagonist stays a name.
    Named(String),
}

/// A Virtue or Skill. One that the hero lacks is added to the sheet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strength {
    pub name: String,
    pub dots: u32,
}

impl Strength {
    pub const MOST_DOTS: u32 = 5;

    /// The hero's dice: Virtue + Skill, where one that is not named counts as two dots.
    pub fn pool(virtue: Option<&Self>, skill: Option<&Self>) -> u8 {
        [virtue, skill].iter().map(|it| it.map_or(2, |it| it.dots.clamp(1, Self::MOST_DOTS) as u8)).sum()
    }
}

#[derive(Clone, Debug)]
pub struct NewDuel {
    pub hero: Figure,
    pub antagonist: Figure,
    pub setup: Setup,
    pub virtue: Option<Strength>,
    pub skill: Option<Strength>,
    pub linked: Option<EventId>,
    /// Whether the hero stands against the linked roll. If None, whoever belongs to its target does.
    pub against: Option<bool>,
    pub sitters: [Sitter; 3],
    /// Made from the names if empty.
    pub title: String,
    pub stakes: String,
    pub opening: String,
    /// Real dice for the opening roll, by seat.
    pub rolled: [Option<Pool>; 3],
    /// The app makes any first moves of its own at once, rather than one at a time.
    pub app_opens: bool,
    /// The duel is also as secret as its hero, its antagonist and the linked event are.
    pub secrecy: Secrecy,
}

impl NewDuel {
    pub fn new(hero: Figure, antagonist: Figure, setup: Setup) -> Self {
        Self {
            hero,
            antagonist,
            setup,
            virtue: None,
            skill: None,
            linked: None,
            against: None,
            sitters: Default::default(),
            title: String::new(),
            stakes: String::new(),
            opening: String::new(),
            rolled: [None; 3],
            app_opens: false,
            secrecy: Secrecy::PUBLIC,
        }
    }

    /// Whether somebody of this society would want an event's roll to fail.
    pub fn opposes(home: Option<SocietyId>, linked: &Event) -> bool {
        home.is_some() && home == linked.target && home != linked.society
    }
}

impl From<NewDuel> for crate::campaign::Command {
    fn from(new: NewDuel) -> Self {
        super::Command::Start(Box::new(new)).into()
    }
}

pub(super) fn checked(sitter: Sitter) -> Result<Sitter> {
    Ok(if let Sitter::Player(name) = sitter { Sitter::Player(text::name("A player", &name)?) } else { sitter })
}

impl Tx<'_> {
    pub fn start_duel(&mut self, new: NewDuel) -> Result<EventId> {
        new.setup.check()?;
        let linked = new.linked.map(|id| self.store.get(id)).transpose()?;
        if linked.as_ref().is_some_and(|linked| matches!(linked.kind(), EventKind::Duel | EventKind::Scene)) {
            return refuse("A duel cannot be part of another duel or a scene.", "Link it to an action, or to nothing.");
        }
        let round = linked.as_ref().map_or_else(|| self.today(), |linked| Ok(linked.round))?;
        let known = linked.as_ref().map(|linked| self.world().map(|world| world.who_knows(linked))).transpose()?;
        let secrecy = new.secrecy.narrowed(&known.unwrap_or_default());
        let hero = match new.hero {
            Figure::Person(id) => id,
            Figure::Named(name) => self.new_hero(name, linked.as_ref(), new.against == Some(true), &secrecy)?,
        };
        let hero = self.duellist(hero, round)?;
        let public = self.person_in_public(hero.id, round)?;
        let (antagonist, antagonist_name) = match new.antagonist {
            Figure::Person(id) if id == hero.id => {
                return refuse(format!("{} cannot be both sides.", hero.name), "Name an antagonist such as “doubt”.");
            }
            Figure::Person(id) => {
                self.duellist(id, round)?;
                let person = self.person_in_public(id, round)?;
                let is_public = self.world()?.who_knows(&person.record).is_public(self.today()?);
                let name = if is_public { person.name.clone() } else { String::new() };
                (Some(person), name)
            }
            Figure::Named(name) => (None, text::name("An antagonist", &name)?),
        };
        let persons = || antagonist.iter().chain([&hero]);
        // The title stays when the GM tells more people of the duel, so it names no antagonist who is a secret.
        let untitled = match antagonist_name.as_str() {
            "" => format!("The Trial of {}", public.name),
            foe => format!("{} against {foe}", public.name),
        };
        let untitled = || untitled.chars().take(text::LONGEST_NAME).collect();
        let event = self.add_event(Event {
            title: if new.title.trim().is_empty() { untitled() } else { new.title },
            society: public.society,
            person: Some(hero.id),
            target: antagonist.as_ref().and_then(|person| person.society).filter(|home| Some(*home) != public.society),
            status: Status::Declared,
            secrecy: persons().fold(secrecy, |secrecy, person| secrecy.narrowed(&person.record.secrecy)),
            ..Event::new(Topic::Duel, round, self.phase_in(round)?)
        })?;

        let mut strengths = Vec::new();
        for (kind, strength) in [(TraitKind::Virtue, new.virtue), (TraitKind::Skill, new.skill)] {
            strengths.extend(strength.map(|strength| self.draw_on(&hero, &event, kind, strength)).transpose()?);
        }
        let mut pools = new.setup.roll(&mut self.duel_dice(&event, 0)?);
        pools.iter_mut().zip(new.rolled).for_each(|(pool, real)| *pool = real.unwrap_or(*pool));
        let [first, second, third] = new.sitters.map(checked);
        self.store.insert(&Duel {
            id: Id::NEW,
            event: event.id,
            linked: new.linked,
            against: linked.is_some_and(|linked| new.against.unwrap_or(NewDuel::opposes(public.society, &linked))),
            antagonist: antagonist.map(|person| person.id),
            antagonist_name,
            sitters: [first?, second?, third?],
            strengths: strengths.join(" + "),
            stakes: text::prose(new.stakes.trim())?,
            opening: text::prose(new.opening.trim())?,
            setup: new.setup,
            game: new.setup.open(pools)?,
            outcome: None,
        })?;
        if new.app_opens {
            self.app_plays(event.id, false)?;
        }
        self.name(format!("start {}", event.title));
        Ok(event.id)
    }

    /// The dice of one move, or of the opening roll as number 0.
    pub(super) fn duel_dice(&self, event: &Event, number: u32) -> Result<Seeded> {
        let hero = event.actor().map_or(0, Subject::dice_key);
        self.chance("duel", &[event.round.0.into(), hero, self.store.ordinal(event)?, number.into()])
    }

    fn new_hero(&mut self, name: String, linked: Option<&Event>, against: bool, known: &Secrecy) -> Result<PersonId> {
        let name = text::name("A hero", &name)?;
        let society = linked.and_then(|linked| if against { linked.target } else { linked.society });
        let hero = NewPerson { name, kind: PersonKind::Hero, society, secrecy: known.clone(), ..NewPerson::default() };
        self.add_person(NewPerson { round: linked.map(|linked| linked.round), ..hero })
    }

    fn duellist(&mut self, id: PersonId, round: Round) -> Result<PersonSheet> {
        let Some(person) = self.campaign.edition(Audience::Gm)?.person(id, round)? else {
            return refuse("That person is no longer in the campaign.", "Choose another.");
        };
        if !person.alive {
            self.warn(format!("{} is dead by the end of round {round}.", person.name));
        }
        Ok(person)
    }

    /// Gives "Valour 3".
    fn draw_on(&self, hero: &PersonSheet, duel: &Event, kind: TraitKind, strength: Strength) -> Result<String> {
        let name = text::name(&format!("A {kind}"), &strength.name)?;
        let dots = strength.dots;
        if !(1..=Strength::MOST_DOTS).contains(&dots) {
            return refuse(format!("{name} cannot have {dots} dots."), "Give 1 to 5.");
        }
        // A secret one counts too, or a public duel would publish a copy of it.
        if !hero.traits_of(kind).any(|held| text::same_name(&held.name, &name)) {
            // It was the hero's before the duel, and stays if that is struck out.
            let person = hero.id;
            let first_round = duel.round;
            let cause = Cause::NONE;
            let secrecy = duel.secrecy.clone();
            self.add_fact(Trait {
                id: Id::NEW,
                person,
                kind,
                name: name.clone(),
                dots,
                first_round,
                last_round: None,
                cause,
                secrecy,
            })?;
        }
        Ok(format!("{name} {dots}"))
    }
}
