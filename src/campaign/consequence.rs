//! An event's way into history and out again: its changes carried out, and taken back.

use super::facts::Origin;
use super::{Result, Tx, amendment, refuse};
use crate::fudge::Level;
use crate::world::*;

impl Tx<'_> {
    /// Stores a new event at the end of its round, and gives it its id.
    pub fn add_event(&mut self, mut event: Event) -> Result<Event> {
        (event.title, event.prose) = (text::line(&event.title)?, text::prose(&event.prose)?);
        event.position = self.store.next_position(event.round)?;
        event.secrecy = self.stamp(event.secrecy, event.round)?;
        event.id = self.store.insert(&event)?;
        self.report(&event);
        Ok(event)
    }

    pub fn save(&mut self, event: &Event) -> Result<()> {
        self.report(event);
        Ok(self.store.update(event)?)
    }

    /// Stores a new event that needs no roll, and carries out its changes.
    pub fn record(&mut self, event: Event) -> Result<Event> {
        let event = self.add_event(Event { status: Status::Accepted, ..event })?;
        self.carry_out(&event).map(|()| event)
    }

    /// Makes a stored event part of history. If it was already, its earlier changes are taken back first.
    pub fn accept(&mut self, event: &mut Event) -> Result<()> {
        self.retract(event, Status::Accepted)?;
        self.carry_out(event)?;
        self.note_apart(event)
    }

    /// Takes back whatever a stored event has caused or ended, and saves it with a new status.
    pub fn retract(&mut self, event: &mut Event, status: Status) -> Result<()> {
        let stored = self.store.get(event.id)?;
        if stored.status == Status::Accepted {
            event.amendments = self.amendments(&stored)?;
            self.take_back(&stored)?;
        }
        event.status = status;
        self.save(event)
    }

    fn carry_out(&mut self, event: &Event) -> Result<()> {
        event.changes.iter().try_for_each(|change| self.apply(event, change))
    }

    fn apply(&mut self, event: &Event, change: &Change) -> Result<()> {
        let known = event.own_audience(change).unwrap_or(&event.secrecy).clone();
        let origin = Origin { secrecy: Secrecy { prepared: event.secrecy.prepared, ..known }, ..Origin::of(event) };
        let Origin { round, cause, secrecy } = origin.clone();
        match change.clone() {
            Change::Effect { subject, attribute, by, duration, .. } => {
                let ours = headline(&*self.store.rules(round)?, event);
                let label = amendment::own_label(event, change).unwrap_or(&ours);
                let origin = Origin { round: event.effects_start(), ..origin };
                self.add_effect((subject, attribute), by, duration, label, &origin)
            }
            Change::Relation { society, other, by } => self.shift_as_known(society, other, by, &origin),
            Change::SetRelation { society, other, level } => self.set_relation(society, other, level, &origin),
            Change::Begin { kind, society, other } => {
                if other == Some(society) || other.is_none() != (kind == TreatyKind::CivilWar) {
                    return refuse(format!("{kind} needs two different societies."), "Only a civil war has one.");
                }
                // A public war is news even where a secret one is open.
                let open = self.open_treaties(kind, society, other, round)?;
                let is_news = !open.iter().any(|open| open.secrecy == Secrecy::PUBLIC || open.secrecy == secrecy);
                let (id, name, last_round, ended_by) = (Id::NEW, String::new(), None, None);
                let treaty =
                    Treaty { id, kind, society, other, name, first_round: round, last_round, cause, ended_by, secrecy };
                if let Some(treaty) = self.with_terms(treaty.clone(), event, change)?.or(is_news.then_some(treaty)) {
                    self.store.insert(&treaty)?;
                }
                Ok(())
            }
            Change::End { kind, society, other } => {
                for treaty in self.open_treaties(kind, society, other, round)? {
                    self.store.update(&Treaty { last_round: Some(round), ended_by: cause, ..treaty })?;
                }
                Ok(())
            }
            Change::Detail { subject, detail } => {
                if let (Subject::Society(society), Detail::Fallen(true)) = (subject, &detail) {
                    self.fall(society, event)?;
                }
                if let (Subject::Society(society), Detail::Agency(_)) = (subject, &detail)
                    && let Some(reign) = self.store.offices_held_in(society)?.into_iter().find(|office| office.rules)
                {
                    let name = self.name_of(reign.person, round)?;
                    self.warn(format!("{name} still reigns. If the new government ends that, say so on their sheet."));
                }
                self.set_detail(subject, detail, &origin)
            }
            Change::Split { society, name } => self.split(society, &name, event, &secrecy),
            Change::Death { person } => self.death(person, event),
            Change::Flag { kind, society, other } => {
                let round = round + i32::from(self.phase_of(event) == Phase::Resolution);
                Ok(self.store.insert(&Flag { id: Id::NEW, kind, society, other, round, cause, secrecy }).map(drop)?)
            }
            Change::Discover { event, society } => self.share(event, society, round, true),
        }
    }

    /// Each audience sees relations move from the level that it knew, or the new level would betray a secret one.
    pub fn shift_as_known(&mut self, a: SocietyId, b: SocietyId, by: i32, origin: &Origin) -> Result<()> {
        let (pair, round) = (Pair::new(a, b), origin.round);
        let moved = |from: Option<&Relation>| Level::clamped(from.map_or(0, |it| it.level.value()).saturating_add(by));
        let is_known = |it: &Relation| {
            let is_shared = !it.secrecy.is_secret(round) || it.secrecy.circle == origin.secrecy.circle;
            is_shared && (origin.secrecy.prepared || !it.secrecy.prepared)
        };
        let latest = self.store.relation(pair, round)?;
        let Some(hidden) = latest.as_ref().filter(|latest| !is_known(latest)) else {
            return self.set_relation(a, b, moved(latest.as_ref()), origin);
        };
        let known = self.store.relations_of(pair)?.into_iter().rfind(|it| it.first_round <= round && is_known(it));
        self.set_relation(a, b, moved(known.as_ref()), origin)?;
        if moved(known.as_ref()) == moved(Some(hidden)) {
            return Ok(());
        }
        let secrecy = origin.secrecy.narrowed(&hidden.secrecy);
        self.set_relation(a, b, moved(Some(hidden)), &Origin { secrecy, ..origin.clone() })
    }

    fn take_back(&mut self, event: &Event) -> Result<()> {
        each_consequence!(T => {
            for fact in self.store.caused::<T>(event.id)? {
                self.store.delete(fact.id)?;
            }
        });
        self.receipt.effects.retain(|effect| effect.cause != Some(event.id));
        for treaty in self.store.ended::<Treaty>(event.id)? {
            self.store.update(&Treaty { last_round: None, ended_by: None, ..treaty })?;
        }
        for office in self.store.ended::<Office>(event.id)? {
            self.store.update(&Office { last_round: None, last_year: None, ended_by: None, ..office })?;
        }
        for person in self.store.ended::<Person>(event.id)? {
            self.store.update(&Person { died: None, last_round: None, ended_by: None, ..person })?;
        }
        for society in self.store.caused::<Society>(event.id)? {
            if self.store.is_referred_to(society.id)? {
                return refuse(
                    format!("{} came of this event, and has a history of its own by now.", society.name),
                    "Remove that society first, or merge it back.",
                );
            }
            self.store.delete(society.id)?;
        }
        for change in &event.changes {
            if let Change::Discover { event: secret, society } = *change {
                self.share(secret, society, event.round, false)?;
            }
        }
        Ok(())
    }

    fn open_treaties(&self, kind: TreatyKind, a: SocietyId, b: Option<SocietyId>, round: Round) -> Result<Vec<Treaty>> {
        let mut treaties = self.store.lasting::<Treaty>(round)?;
        treaties.retain(|it| it.kind == kind && it.is_open(round) && it.involves(a) && it.partner(a) == b);
        Ok(treaties)
    }

    /// The year in which something that an event ends is taken to end.
    fn year_of(&self, event: &Event) -> Result<Year> {
        Ok(event.year.unwrap_or(self.header()?.calendar.last_year(event.round)))
    }

    fn end_offices(&self, offices: Vec<Office>, event: &Event) -> Result<()> {
        let year = self.year_of(event)?;
        for office in offices.into_iter().filter(|it| it.last_round.is_none() && it.first_round <= event.round) {
            let last_year = Some(year.max(office.first_year));
            self.store.update(&Office {
                last_round: Some(event.round),
                last_year,
                ended_by: Some(event.id),
                ..office
            })?;
        }
        Ok(())
    }

    fn death(&mut self, id: PersonId, event: &Event) -> Result<()> {
        let person = self.store.get(id)?;
        let is_cause = event.milestone() != Some(Milestone::Death);
        if person.ended_by.is_some() {
            // The death has been recorded on its own, so that it can be known while this stays a secret.
            if is_cause && person.last_round == Some(event.round) {
                return Ok(());
            }
            return refuse(format!("{} has died already.", person.name), "Take that death back on their sheet first.");
        }
        if is_cause && event.secrecy.is_secret(self.today()?) && person.secrecy.circle != event.secrecy.circle {
            self.warn(format!(
                "To those who do not know of this, {} lives on. To make the death known but not its cause, record it on \
                 their sheet too.",
                self.name_of(id, event.round)?
            ));
        }
        let (died, last_round, ended_by) = (Some(self.year_of(event)?), Some(event.round), Some(event.id));
        self.store.update(&Person { died, last_round, ended_by, ..person })?;
        self.end_offices(self.store.of_person(id)?, event)
    }

    /// A fallen society's wars, treaties and offices end with it.
    fn fall(&mut self, society: SocietyId, event: &Event) -> Result<()> {
        for treaty in self.store.lasting::<Treaty>(event.round)? {
            if treaty.involves(society) && treaty.is_open(event.round) {
                self.store.update(&Treaty { last_round: Some(event.round), ended_by: Some(event.id), ..treaty })?;
            }
        }
        self.end_offices(self.store.offices_held_in(society)?, event)
    }

    /// Lets a society's player into a secret, or takes that back.
    fn share(&mut self, secret: EventId, society: SocietyId, round: Round, knows: bool) -> Result<()> {
        let Some(mut secret) = self.store.find(secret)? else { return Ok(()) };
        let Some(player) = self.world_at(round)?.player_of(society.into()) else { return Ok(()) };
        let mut circle = match &secret.secrecy.circle {
            Circle::All => return Ok(()),
            Circle::Players(players) => players.clone(),
            Circle::Gm => Default::default(),
        };
        if knows {
            circle.insert(player);
        } else if secret.society != Some(society) {
            circle.remove(&player);
        }
        let secrecy = Secrecy { circle: Circle::of(circle), ..secret.secrecy.clone() };
        self.set_secrecy(&mut secret, secrecy)
    }
}
