//! The world in one round, as one audience knows it. The rules decide from this alone.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{
    AnyFact, Asset, Audience, Calendar, Detail, Event, EventId, EventKind, Faith, FaithTurn, Flag, Following,
    Formation, Id, Milestone, Office, Pair, PersonId, PersonSheet, Phase, Player, PlayerId, Project, Relation, Role,
    Round, Ruleset, Secrecy, Sheets, SocietyId, SocietySheet, Subject, Thread, Treaty, TreatyKind, Values, land,
};
use crate::fudge::Level;
use crate::words::Words;

#[derive(Clone, Debug)]
pub struct World {
    pub audience: Audience,
    /// The round shown, which need not be the one in play.
    pub round: Round,
    /// The round in play.
    pub today: Round,
    /// Resolution for a past round, and events for a later one.
    pub phase: Phase,
    pub title: String,
    pub calendar: Calendar,
    pub rules: Arc<Ruleset>,
    /// By name.
    pub players: Vec<Player>,
    /// By name, the fallen too.
    pub societies: Sheets<SocietySheet>,
    /// By name: the living, and those who died in this round.
    pub persons: Sheets<PersonSheet>,
    pub relations: BTreeMap<Pair, Relation>,
    /// Open in this round, or ended in it.
    pub treaties: Vec<Treaty>,
    /// Those that count in this round, oldest first. [`Self::assets_of`] says whose they are.
    pub assets: Vec<Asset>,
    /// Every fact up to this round, oldest first. [`Self::formations_of`] gives those that hold.
    pub formations: Vec<Formation>,
    /// By name: all that the audience has heard of, of any round. Every world has them, since they decide who knows what.
    pub faiths: Arc<Vec<Faith>>,
    /// The facts that may count in this round, oldest first. [`Self::followers`] adds them up.
    pub followings: Vec<Following>,
    /// None if there is no map yet.
    pub land: Option<land::Land>,
    /// Those that count in this round or the next.
    pub flags: Vec<Flag>,
    /// Those that are open.
    pub threads: Vec<Thread>,
    /// This round's, in the order of play.
    pub events: Vec<Event>,
    /// Those that are under way or paused, by actor and title.
    pub projects: Vec<Project>,
    /// The junctures of the rounds before, as far back as a respite reaches.
    pub earlier_junctures: Vec<Event>,
    /// Who knows of each society and person that is not simply public, among those that the audience knows.
    pub secret_subjects: Arc<foldhash::HashMap<Subject, Secrecy>>,
}

impl World {
    pub fn society(&self, id: SocietyId) -> Option<&SocietySheet> {
        self.societies.by_number(id.number())
    }

    pub fn person(&self, id: PersonId) -> Option<&PersonSheet> {
        self.persons.by_number(id.number())
    }

    pub fn player(&self, id: PlayerId) -> Option<&Player> {
        self.players.iter().find(|player| player.id == id)
    }

    pub fn event(&self, id: EventId) -> Option<&Event> {
        self.events.iter().find(|event| event.id == id)
    }

    /// The societies that have not fallen.
    pub fn living(&self) -> impl Iterator<Item = &SocietySheet> {
        self.societies.iter().filter(|society| !society.fallen)
    }

    /// The living persons and organisations of a society.
    pub fn members(&self, society: SocietyId) -> impl Iterator<Item = &PersonSheet> {
        self.persons.iter().filter(move |person| person.alive && person.society == Some(society))
    }

    /// Of several who reign together, the one who began first.
    pub fn ruler(&self, society: SocietyId) -> Option<&PersonSheet> {
        self.reigns(society).first().map(|(person, _)| *person)
    }

    /// Each ruler with their reign, the earliest first.
    pub fn reigns(&self, society: SocietyId) -> Vec<(&PersonSheet, &Office)> {
        let mut reigns: Vec<_> = self.persons.iter().filter_map(|it| Some((it, it.reign_in(society)?))).collect();
        reigns.sort_by_key(|(_, reign)| (reign.first_year, reign.beside));
        reigns
    }

    pub fn name(&self, subject: impl Into<Subject>) -> &str {
        match subject.into() {
            Subject::Society(id) => self.society(id).map_or("a people unknown", |society| &society.name),
            Subject::Person(id) => self.person(id).map_or("a person unknown", |person| &person.name),
        }
    }

    pub fn values(&self, subject: impl Into<Subject>) -> Option<&Values> {
        match subject.into() {
            Subject::Society(id) => self.society(id).map(|society| &society.values),
            Subject::Person(id) => self.person(id).map(|person| &person.values),
        }
    }

    /// The value of the attribute that has a role. Fair if the GM has retired it.
    pub fn level(&self, subject: impl Into<Subject>, role: Role) -> Level {
        self.values(subject).zip(self.rules.key_of(role)).map_or(Level::FAIR, |(values, key)| values.level(key))
    }

    /// The society itself, or the one that a person belongs to.
    pub fn home(&self, subject: Subject) -> Option<SocietyId> {
        subject.society().or_else(|| self.person(subject.person()?)?.society)
    }

    /// Who plays this very society or person.
    pub fn player_of(&self, subject: Subject) -> Option<PlayerId> {
        match subject {
            Subject::Society(id) => self.society(id)?.player,
            Subject::Person(id) => self.person(id)?.player,
        }
    }

    /// Whether anybody plays the society, or somebody in it.
    pub fn is_played(&self, society: SocietyId) -> bool {
        self.player_of(society.into()).is_some() || self.members(society).any(|person| person.player.is_some())
    }

    /// Whether a society or person is itself still to be revealed.
    pub fn is_prepared(&self, subject: Subject) -> bool {
        match subject {
            Subject::Society(id) => self.society(id).is_some_and(|society| society.record.secrecy.prepared),
            Subject::Person(id) => self.person(id).is_some_and(|person| person.record.secrecy.prepared),
        }
    }

    /// Who gives an actor's orders: their own player, or else their society's, if that player knows where they live.
    pub fn sender_for(&self, actor: Subject) -> Option<PlayerId> {
        let details = actor.person().and_then(|id| self.person(id)).map_or(&[][..], |sheet| &sheet.details);
        let moved = details.iter().rfind(|it| matches!(it.detail, Detail::Home(_)));
        let knows = |player: &PlayerId| moved.is_none_or(|it| it.secrecy.admits(Audience::Player(*player), self.today));
        self.player_of(actor).or_else(|| self.player_of(self.home(actor)?.into()).filter(knows))
    }

    /// Who knows of an actor's secret deed.
    pub fn secret_of(&self, actor: Subject) -> Secrecy {
        Secrecy::among(self.sender_for(actor))
    }

    pub fn relation(&self, a: SocietyId, b: SocietyId) -> Level {
        self.relations.get(&Pair::new(a, b)).map_or(Level::FAIR, |relation| relation.level)
    }

    /// Those with whom a society has an open treaty or war that `counts`.
    pub fn bound_to(&self, society: SocietyId, counts: impl Fn(&Treaty) -> bool) -> Vec<SocietyId> {
        let opposite = |treaty: &Treaty| Some(treaty.side(treaty.side_of(society)?.opposite()));
        self.open_treaties().filter(|treaty| counts(treaty)).filter_map(opposite).flatten().collect()
    }

    pub fn open_treaties(&self) -> impl Iterator<Item = &Treaty> {
        self.treaties.iter().filter(|treaty| treaty.is_open(self.round))
    }

    /// The open treaty or war of a kind between two societies, either way round, or within one.
    pub fn treaty(&self, kind: TreatyKind, a: SocietyId, b: Option<SocietyId>) -> Option<&Treaty> {
        self.open_treaties().find(|treaty| treaty.kind == kind && treaty.binds(a, b))
    }

    /// Whether such a treaty or war is open for all that those know who know `news`.
    pub fn is_known_open(&self, kind: TreatyKind, a: SocietyId, b: Option<SocietyId>, news: &Secrecy) -> bool {
        let mut known = self.open_treaties().filter(|it| it.kind == kind && it.secrecy.covers(news, self.today));
        known.any(|it| if it.stances.is_empty() { it.binds(a, b) } else { it.known_with(news, self.today).binds(a, b) })
    }

    /// What a list calls an event: its title, or else what sort of thing it is.
    pub fn headline(&self, event: &Event) -> String {
        self.headline_of_faith(event).unwrap_or_else(|| headline(&self.rules, event))
    }

    pub fn years(&self) -> String {
        self.calendar.years(self.round)
    }

    /// The same round, calendar and rules, with nobody in it.
    pub fn emptied(&self) -> Self {
        Self {
            title: self.title.clone(),
            calendar: self.calendar.clone(),
            rules: self.rules.clone(),
            players: self.players.clone(),
            societies: Sheets::default(),
            persons: Sheets::default(),
            relations: BTreeMap::new(),
            treaties: Vec::new(),
            assets: Vec::new(),
            formations: Vec::new(),
            faiths: self.faiths.clone(),
            followings: Vec::new(),
            land: None,
            flags: Vec::new(),
            threads: Vec::new(),
            events: Vec::new(),
            projects: Vec::new(),
            earlier_junctures: Vec::new(),
            secret_subjects: self.secret_subjects.clone(),
            ..*self
        }
    }

    /// Takes in a fact of this round that has just been written, which spares a simulation reading the world again.
    /// False if the world must be read again after all.
    pub fn take_in(&mut self, fact: AnyFact) -> bool {
        let round = self.round;
        match fact {
            AnyFact::Society(_) | AnyFact::Rating(_) | AnyFact::Map(_) | AnyFact::ProvinceName(_) => return false,
            AnyFact::Holding(it) => self.land.iter_mut().for_each(|land| land.learn_holding(*it.clone())),
            AnyFact::Claim(it) => self.land.iter_mut().for_each(|land| land.learn_claim(*it.clone())),
            AnyFact::Landmark(_) | AnyFact::Article(_) | AnyFact::ArticleSection(_) | AnyFact::Illustration(_) => {}
            AnyFact::Faith(_) => return false,
            AnyFact::OwnField(_) => {}
            AnyFact::Following(following) => self.followings.push(*following),
            AnyFact::Event(event) => put(&mut self.events, *event, |event| event.id),
            AnyFact::Treaty(treaty) => put(&mut self.treaties, treaty.in_round(round), |treaty| treaty.id),
            AnyFact::Stance(stance) => {
                let wars = self.treaties.iter_mut().filter(|war| war.war_key() == Some(stance.war));
                wars.for_each(|war| war.stances.push(*stance.clone()));
            }
            AnyFact::Asset(asset) => put(&mut self.assets, *asset, |asset| asset.id),
            AnyFact::Formation(formation) => self.formations.push(*formation),
            AnyFact::Flag(flag) => self.flags.push(*flag),
            AnyFact::Relation(relation) if relation.first_round > round => {}
            AnyFact::Relation(relation) => drop(self.relations.insert(relation.pair, *relation)),
            AnyFact::DatedDetail(fact) => match fact.subject {
                Subject::Society(id) => self.society_mut(id).into_iter().for_each(|it| it.learn(*fact.clone())),
                Subject::Person(id) => self.person_mut(id).into_iter().for_each(|it| it.learn(*fact.clone())),
            },
            AnyFact::Effect(effect) => match self.values_mut(effect.subject) {
                Some(values) if effect.counts(round, None) => values.effects.push(*effect),
                Some(values) if effect.first_round > round => values.coming.push(*effect),
                _ => {}
            },
            AnyFact::Office(office) if office.last_round.is_some() => {
                self.person_mut(office.person)
                    .into_iter()
                    .for_each(|it| it.offices.retain(|held| held.id != office.id));
            }
            AnyFact::Person(person) if person.last_round.is_some() => {
                self.person_mut(person.id).into_iter().for_each(|it| it.alive = false);
            }
            // No rule asks for a newcomer, a new reign or these before the next round.
            AnyFact::Person(_) | AnyFact::Office(_) | AnyFact::Kin(_) | AnyFact::Trait(_) | AnyFact::Thread(_) => {}
        }
        true
    }

    fn society_mut(&mut self, id: SocietyId) -> Option<&mut SocietySheet> {
        self.societies.by_number_mut(id.number())
    }

    fn person_mut(&mut self, id: PersonId) -> Option<&mut PersonSheet> {
        self.persons.by_number_mut(id.number())
    }

    fn values_mut(&mut self, subject: Subject) -> Option<&mut Values> {
        match subject {
            Subject::Society(id) => self.society_mut(id).map(|society| &mut society.values),
            Subject::Person(id) => self.person_mut(id).map(|person| &mut person.values),
        }
    }
}

/// In place of its earlier state, or else last.
fn put<T>(list: &mut Vec<T>, new: T, id: fn(&T) -> Id<T>) {
    match list.iter_mut().find(|old| id(old) == id(&new)) {
        Some(old) => *old = new,
        None => list.push(new),
    }
}

pub fn headline(rules: &Ruleset, event: &Event) -> String {
    if !event.title.is_empty() {
        return event.title.clone();
    }

    match event.kind() {
        EventKind::Action | EventKind::Disaster | EventKind::Happening => rules.topic_label(&event.topic),
        EventKind::Juncture if event.target.is_some() => "External juncture".into(),
        EventKind::Juncture => "Internal juncture".into(),
        EventKind::Faith => event.turn_of_faith().map_or("", FaithTurn::label).into(),
        kind => event.milestone().map_or(kind.label(), Milestone::label).into(),
    }
}

#[cfg(test)]
impl World {
    /// Round 1 of a world with these societies, numbered from 1, on the default rules.
    pub fn of(names: &[&str]) -> Self {
        use super::Society;

        let sheet = |(name, id): (&&str, i64)| {
            SocietySheet::new(Society { id: Id::new(id), ..Society::new(name, Round::FIRST) })
        };
        Self {
            audience: Audience::Gm,
            round: Round::FIRST,
            today: Round::FIRST,
            phase: Phase::Events,
            title: "Test".into(),
            calendar: Calendar::default(),
            rules: Arc::default(),
            players: Vec::new(),
            societies: names.iter().zip(1..).map(sheet).collect(),
            persons: Sheets::default(),
            relations: BTreeMap::new(),
            treaties: Vec::new(),
            assets: Vec::new(),
            formations: Vec::new(),
            faiths: Arc::default(),
            followings: Vec::new(),
            land: None,
            flags: Vec::new(),
            threads: Vec::new(),
            events: Vec::new(),
            projects: Vec::new(),
            earlier_junctures: Vec::new(),
            secret_subjects: Arc::default(),
        }
    }
}
