//! Short ways to say what happened at the sample's table.

use chrono::NaiveDate;

use crate::campaign::person::{self, Appointment, NewPerson};
use crate::campaign::play::{self, Blow, Declaration};
use crate::campaign::society::When;
use crate::campaign::telling::{self, Text};
use crate::campaign::{Campaign, Command, Receipt, Result, relation, setup};
use crate::fudge::Outcome;
use crate::rules;
use crate::world::{
    Audience, Change, Consequence, Duration, EventId, KinKind, Modifier, PersonId, Secrecy, Session, SocietyId, Source,
    Subject, TreatyKind, Year,
};

/// Faces for each sum from −4 to +4.
const THROWS: [&str; 9] = ["----", "-0--", "0-0-", "+-0-", "0+-0", "+0+-", "0++0", "++0+", "++++"];

pub struct Script(pub Campaign);

/// An action, as a player would put it.
pub struct Order(Declaration);

pub fn order(actor: impl Into<Subject>, preset: &str, title: &str) -> Order {
    Order(Declaration { title: title.into(), ..Declaration::new(actor, preset) })
}

impl Order {
    pub fn on(self, target: SocietyId) -> Self {
        Self(Declaration { target: Some(target), ..self.0 })
    }

    pub fn improving(self, key: &str) -> Self {
        Self(Declaration { improves: vec![key.into()], ..self.0 })
    }

    /// In the player's own words.
    pub fn saying(self, words: &str) -> Self {
        Self(Declaration { order: words.into(), ..self.0 })
    }

    pub fn over(self, rounds: u32) -> Self {
        Self(Declaration { over: Some(rounds), ..self.0 })
    }

    pub fn supporting(self, action: EventId) -> Self {
        Self(Declaration { supports: Some(action), ..self.0 })
    }

    pub fn secret(self) -> Self {
        Self(Declaration { secret: Some(true), ..self.0 })
    }

    pub fn helped(mut self, name: &str, source: Source) -> Self {
        self.0.modifiers.push(Modifier { name: name.into(), by: 1, source });
        self
    }
}

impl Script {
    pub fn run(&mut self, command: impl Into<Command>) -> Result<Receipt> {
        self.0.execute(command)
    }

    /// Runs a command that makes an event.
    pub fn event(&mut self, command: impl Into<Command>) -> Result<EventId> {
        Ok(self.run(command)?.event().map(|event| event.id).unwrap_or_default())
    }

    pub fn session(&mut self, month: u32, day: u32, notes: &str) -> Result<()> {
        self.run(setup::Command::StartSession(NaiveDate::from_ymd_opt(2025, month, day).unwrap_or_default()))?;
        let latest = self.0.edition(Audience::Gm)?.sessions()?.pop();
        latest
            .into_iter()
            .try_for_each(|it| self.run(setup::Command::EditSession(Session { notes: notes.into(), ..it })).map(drop))
    }

    pub fn age(&mut self, name: &str) -> Result<()> {
        self.run(telling::Command::NameAge(self.0.header()?.round, name.into())).map(drop)
    }

    /// Heads the round's chapter, and closes the round.
    pub fn close(&mut self, title: &str, opening: &str) -> Result<()> {
        let round = self.0.header()?.round;
        self.run(telling::Command::Write(Text::ChapterTitle(round), title.into()))?;
        self.run(telling::Command::Write(Text::ChapterOpening(round), opening.into()))?;
        self.run(play::Command::CloseRound).map(drop)
    }

    pub fn declare(&mut self, order: Order) -> Result<EventId> {
        self.event(play::Command::Declare(order.0))
    }

    pub fn act(&mut self, order: Order, outcome: Outcome) -> Result<EventId> {
        let id = self.declare(order)?;
        self.settle(id, outcome)
    }

    /// Throws the dice that give an outcome, and accepts what the rules propose.
    pub fn settle(&mut self, id: EventId, outcome: Outcome) -> Result<EventId> {
        let world = self.0.world()?;
        let edge = world.event(id).and_then(|event| rules::sum(&world, event)).map_or(0, |sum| sum.edge());
        let faces = THROWS[((outcome.value() - edge).clamp(-4, 4) + 4) as usize];
        self.run(play::Command::Roll(id, faces.parse().ok()))?;
        self.run(play::Command::Accept(id)).map(|_| id)
    }

    pub fn disaster(&mut self, society: SocietyId, kind: &str, outcome: Outcome) -> Result<EventId> {
        let id = self.event(play::Command::Strike(society, Blow::Disaster(Some(kind.into()))))?;
        self.settle(id, outcome)
    }

    /// A non-player event. Any changes given take the place of those that the rules propose.
    pub fn befall(&mut self, society: SocietyId, kind: &str, changes: &[Change]) -> Result<EventId> {
        let id = self.event(play::Command::Strike(society, Blow::Happening(kind.into())))?;
        if !changes.is_empty() {
            self.run(play::Command::SetChanges(id, changes.iter().cloned().map(Consequence::from).collect()))?;
        }
        self.run(play::Command::Accept(id)).map(|_| id)
    }

    pub fn write(&mut self, id: EventId, prose: &str) -> Result<()> {
        self.run(telling::Command::Write(Text::Prose(id), prose.into())).map(drop)
    }

    /// Declares, rolls and writes up an action.
    pub fn tell(&mut self, order: Order, outcome: Outcome, prose: &str) -> Result<EventId> {
        let id = self.act(order, outcome)?;
        self.write(id, prose).map(|()| id)
    }

    /// The GM adds a permanent step to what came of an event.
    pub fn lasting(&mut self, id: EventId, society: SocietyId, key: &str, by: i32) -> Result<()> {
        self.add_change(id, Change::effect(society, key.into(), by, Duration::Permanent))
    }

    pub fn add_change(&mut self, id: EventId, change: Change) -> Result<()> {
        let mut changes = self.0.world()?.event(id).map(|event| event.consequences.clone()).unwrap_or_default();
        changes.push(change.into());
        self.run(play::Command::SetChanges(id, changes)).map(drop)
    }

    pub fn reply(&mut self, id: EventId, words: &str) -> Result<()> {
        self.run(telling::Command::Write(Text::Reply(id), words.into())).map(drop)
    }

    /// Says where an event happened. A war is then fought over that province.
    pub fn locate(&mut self, id: EventId, province: &str) -> Result<EventId> {
        self.run(play::Command::Locate(id, Some(self.0.find_province(province)?))).map(|_| id)
    }

    pub fn cover(&mut self, id: EventId, story: &str) -> Result<()> {
        self.run(telling::Command::Write(Text::Cover(id), story.into())).map(drop)
    }

    pub fn adorn(&mut self, id: EventId, incidental: &str) -> Result<()> {
        self.run(telling::Command::SetIncidentals(id, vec![incidental.into()])).map(drop)
    }

    pub fn note(&mut self, about: impl Into<Subject>, secrecy: Secrecy, text: &str) -> Result<EventId> {
        self.event(telling::Command::AddNote { text: text.into(), about: Some(about.into()), round: None, secrecy })
    }

    pub fn thread(&mut self, about: impl Into<Subject>, secrecy: Secrecy, text: &str) -> Result<()> {
        self.run(telling::Command::AddThread { text: text.into(), about: Some(about.into()), round: None, secrecy })
            .map(drop)
    }

    /// Ties off every open thread about somebody.
    pub fn tie_off(&mut self, about: impl Into<Subject>) -> Result<()> {
        let world = self.0.world()?;
        let about = Some(about.into());
        let mut threads = world.threads.iter().filter(|thread| thread.about == about);
        threads.try_for_each(|thread| self.run(telling::Command::CloseThread(thread.id, true)).map(drop))
    }

    pub fn secret_of(&self, society: SocietyId) -> Result<Secrecy> {
        Ok(self.0.world()?.secret_of(society.into()))
    }

    pub fn add(&mut self, person: NewPerson) -> Result<PersonId> {
        Ok(self.run(person::Command::Add(person))?.subject().and_then(Subject::person).unwrap_or_default())
    }

    pub fn birth(&mut self, child: NewPerson, parents: &[PersonId]) -> Result<PersonId> {
        let born = self.run(person::Command::Birth { child, parents: parents.into() })?;
        Ok(born.subject().and_then(Subject::person).unwrap_or_default())
    }

    pub fn kin(&mut self, person: PersonId, kind: KinKind, relative: PersonId) -> Result<()> {
        self.run(person::Command::AddKin { person, kind, relative, secrecy: Secrecy::PUBLIC }).map(drop)
    }

    pub fn appoint(&mut self, person: PersonId, society: SocietyId, title: &str, year: i32) -> Result<()> {
        let title = title.into();
        let when = When::in_year(Year(year));
        self.run(person::Command::Appoint(Appointment { person, society, title, rules: true, standing: false, when }))
            .map(drop)
    }

    /// A death, with its obituary if there are any words.
    pub fn bury(&mut self, person: PersonId, year: i32, words: &str) -> Result<()> {
        let death = self.event(person::Command::Die { person, when: When::in_year(Year(year)), heir: None })?;
        self.write(death, words)
    }

    pub fn christen(&mut self, kind: TreatyKind, a: SocietyId, b: SocietyId, name: &str) -> Result<()> {
        let treaty = self.0.world()?.treaty(kind, a, Some(b)).map(|treaty| treaty.id).unwrap_or_default();
        self.run(relation::Command::Name(treaty, name.into())).map(drop)
    }
}
