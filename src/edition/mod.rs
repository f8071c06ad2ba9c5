//! The history as one audience may know it. Everything that a player sees is made from what this gives out:
//! owned copies of permitted facts, with no way back to the rest.

mod depth;
mod disclose;
mod events;
mod faiths;
mod history;
mod land;
pub mod marks;
mod names;
mod own_fields;
mod pictures;
mod sheets;
mod viewpoint;
mod world;

// Each area's own views.
pub mod article;
pub mod briefing;
pub mod duel;
pub mod letters;
pub mod map;
pub mod nearness;
pub mod past;
pub mod scene;
pub mod transfers;

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

pub use depth::HistoryDepth;
use disclose::Disclose;
use foldhash::{HashMap, HashMapExt};
pub use history::{History, THREAT, hostile_topics};
pub use pictures::{Emblems, Exhibit};
pub use viewpoint::Viewpoint;

pub use crate::store::Error;
use crate::store::{ReadLock, Record, Result, Store};
use crate::world::{
    Audience, Calendar, Cause, Consequence, EventId, Fact, Faith, Header, Id, KnownTo, Person, Round, Secrecy, Subject,
    World,
};

/// Holds a read lock on the file: take what you need and drop it.
pub struct Edition<'a> {
    store: &'a Store,
    audience: Audience,
    header: Header,
    /// The GM's edition reads these only when it is asked who knows something.
    secret_subjects: OnceCell<Arc<HashMap<Subject, Secrecy>>>,
    /// The changes that have a secrecy of their own. Empty for the GM.
    apart: HashMap<Id<Consequence>, Secrecy>,
    known_events: RefCell<HashMap<EventId, bool>>,
    knows_map: OnceCell<bool>,
    faiths: OnceCell<Arc<Vec<Faith>>>,
    present: Option<Arc<World>>,
    kept_land: &'a map::KeptLand,
    _lock: ReadLock<'a>,
}

impl<'a> Edition<'a> {
    pub fn new(store: &'a Store, kept_land: &'a map::KeptLand, audience: Audience) -> Result<Self> {
        let _lock = store.read()?;
        let apart = if audience == Audience::Gm { Vec::new() } else { store.consequences_apart()? };
        let apart = apart.into_iter().filter_map(|it| Some((it.id, it.secrecy?))).collect();
        let header = store.header()?;
        let edition = Self {
            store,
            audience,
            header,
            secret_subjects: OnceCell::new(),
            apart,
            known_events: RefCell::default(),
            knows_map: OnceCell::new(),
            faiths: OnceCell::new(),
            present: None,
            kept_land,
            _lock,
        };
        if !edition.is_gm() {
            edition.secret_subjects()?;
            edition.faiths()?;
        }
        Ok(edition)
    }

    /// Differs after any write. It counts secrets too, so it is only for dropping what was read earlier.
    #[cfg(feature = "gui")]
    pub fn revision(&self) -> crate::store::Revision {
        self.store.revision()
    }

    pub fn audience(&self) -> Audience {
        self.audience
    }

    /// The round in play.
    pub fn today(&self) -> Round {
        self.header.round
    }

    pub fn calendar(&self) -> &Calendar {
        &self.header.calendar
    }

    /// One fact, if it exists and the audience knows it.
    pub fn fact<T: Record + Fact + Disclose>(&self, id: Id<T>) -> Result<Option<T>> {
        Ok(self.filter(self.store.find(id)?.into_iter().collect())?.pop())
    }

    /// As [`World::who_knows`], for a fact of any round.
    pub fn who_knows(&self, fact: &impl Fact) -> Result<Secrecy> {
        let known = self.who_knows_of(fact.secrecy(), fact.subjects().into_iter().flatten())?;
        let Some(id) = fact.faith() else { return Ok(known) };
        match self.faiths()?.iter().find(|faith| faith.id == id) {
            Some(faith) => Ok(viewpoint::both(&known, &self.who_knows(faith)?, self.today())),
            None => Ok(known),
        }
    }

    /// Who knows an event's dice, its result and its passage.
    pub fn who_knows_result(&self, event: &impl Fact) -> Result<Secrecy> {
        let known = self.who_knows(event)?;
        Ok(event.result_secrecy().map_or(known.clone(), |result| viewpoint::both(&known, result, self.today())))
    }

    pub fn who_knows_of(&self, secrecy: &Secrecy, subjects: impl IntoIterator<Item = Subject>) -> Result<Secrecy> {
        Ok(viewpoint::among(&*self.known_secret_subjects()?, secrecy, subjects, self.today()))
    }

    /// Who knows that something has ended, for a cause that this edition gave out.
    pub fn who_knows_end(&self, ended_by: Cause) -> Result<Secrecy> {
        let secrecy = self.secrecy_of_end(ended_by)?;
        if self.is_gm() { Ok(secrecy) } else { self.secrecy(&secrecy) }
    }

    /// Spares reading the world of the round in play again, if it is this audience's own.
    pub fn with_present(self, world: Arc<World>) -> Self {
        Self { present: Some(world).filter(|world| world.audience == self.audience), ..self }
    }

    /// The world of a round, or of the one in play.
    pub fn world_of(&self, round: Option<Round>) -> Result<Arc<World>> {
        let round = round.unwrap_or(self.today());
        let present = self.present.clone().filter(|world| world.round == round);
        present.map_or_else(|| self.world(round).map(Arc::new), Ok)
    }

    fn is_gm(&self) -> bool {
        self.audience == Audience::Gm
    }

    /// Who knows of each society and person that is not simply public. A person is as secret as their first home.
    fn secret_subjects(&self) -> Result<&Arc<HashMap<Subject, Secrecy>>> {
        if let Some(read) = self.secret_subjects.get() {
            return Ok(read);
        }
        let mut secret = HashMap::new();
        let mut persons = self.store.hidden::<Person>()?;
        for society in self.store.societies_hidden_in(self.today())? {
            persons.extend(self.store.natives(society.id)?);
            let prepared = society.secrecy.prepared || society.first_round > self.today();
            secret.insert(society.id.into(), Secrecy { prepared, ..society.secrecy });
        }
        for person in persons {
            let home = person.society.map(Subject::from);
            secret.insert(person.id.into(), viewpoint::among(&secret, &person.secrecy, home, self.today()));
        }
        Ok(self.secret_subjects.get_or_init(|| Arc::new(secret)))
    }

    /// Those of them that the audience has heard of.
    fn known_secret_subjects(&self) -> Result<Arc<HashMap<Subject, Secrecy>>> {
        let all = self.secret_subjects()?;
        if self.is_gm() {
            return Ok(all.clone());
        }
        let known = all.iter().filter(|(_, secrecy)| self.admits(secrecy));
        known.map(|(subject, secrecy)| Ok((*subject, self.secrecy(secrecy)?))).collect::<Result<_>>().map(Arc::new)
    }

    fn admits(&self, secrecy: &Secrecy) -> bool {
        Viewpoint::Of(self.audience).knows(secrecy, self.today())
    }

    fn has_heard_of(&self, subject: Subject) -> bool {
        self.secret_subjects.get().and_then(|secret| secret.get(&subject)).is_none_or(|secrecy| self.admits(secrecy))
    }

    fn knows(&self, fact: &impl Fact) -> bool {
        self.is_gm()
            || fact.dated() <= self.today()
                && self.admits(fact.secrecy())
                && fact.subjects().into_iter().flatten().all(|subject| self.has_heard_of(subject))
                && fact.faith().is_none_or(|faith| self.has_heard_of_faith(faith))
    }

    /// Whether something that ended in this round, by this cause, is over for all that the audience knows.
    fn knows_end(&self, last_round: Option<Round>, ended_by: Cause) -> Result<bool> {
        let Some(event) = ended_by.event else {
            return Ok(self.is_gm() || last_round.is_none_or(|round| round <= self.today()));
        };
        if self.cause(&ended_by)?.is_some() {
            return Ok(true);
        }
        Ok(self.store.bare_event(event)?.is_some_and(|event| event.round <= self.today())
            && self.admits(&self.secrecy_of_end(ended_by)?))
    }

    fn secrecy_of_end(&self, ended_by: Cause) -> Result<Secrecy> {
        let Some(event) = ended_by.event.map(|id| self.store.get(id)).transpose()? else { return Ok(Secrecy::PUBLIC) };
        Ok(viewpoint::of_end(self.secret_subjects()?, &event, ended_by, self.today()))
    }

    /// A cause, unless the audience does not know it.
    fn cause(&self, cause: &Cause) -> Result<Cause> {
        let own = cause.consequence.and_then(|id| self.apart.get(&id));
        let is_known =
            own.is_none_or(|own| self.admits(own)) && cause.event.map_or(Ok(true), |id| self.knows_event(id))?;
        Ok(if is_known { *cause } else { Cause::NONE })
    }

    /// A secrecy without who else is in on the secret, or when it will come out.
    fn secrecy(&self, secrecy: &Secrecy) -> Result<Secrecy> {
        let known_to = match (&secrecy.known_to, self.audience) {
            (KnownTo::All, _) => return Ok(Secrecy::PUBLIC),
            (KnownTo::Players(players), Audience::Player(reader)) => KnownTo::of(players.get(&reader).copied()),
            _ => KnownTo::Gm,
        };
        Ok(Secrecy { known_to, revealed: secrecy.revealed.filter(|round| *round <= self.today()), prepared: false })
    }

    /// The facts that the audience knows, with as much of each as it may read.
    fn filter<T: Fact + Disclose>(&self, mut facts: Vec<T>) -> Result<Vec<T>> {
        facts.retain(|fact| self.knows(fact));
        self.disclose(facts)
    }

    /// For records that have no secrecy of their own.
    fn disclose<T: Disclose>(&self, records: Vec<T>) -> Result<Vec<T>> {
        if self.is_gm() { Ok(records) } else { records.into_iter().map(|record| record.disclose(self)).collect() }
    }
}
