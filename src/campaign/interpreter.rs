//! The one interpreter of changes, for play and simulation alike: it makes their facts, and takes them back.
//! Every fact that it makes or ends points at its change.

use super::facts::Origin;
use super::{Result, Tx, refuse};
use crate::store::Record;
use crate::world::{
    AnyFact, Cause, Change, Consequence, Detail, Edits, Event, EventId, Fact, Faith, Flag, Id, KnownTo, Milestone,
    Office, PageId, Person, PersonId, Phase, Round, Secrecy, Society, SocietyId, Status, Subject, Thread, Trait,
    Treaty, TreatyKind, Year, each_kind, headline,
};

impl Tx<'_> {
    pub(super) fn carry_out(&mut self, event: &mut Event) -> Result<()> {
        self.narrow_splits(event)?;
        event.consequences.iter().try_for_each(|it| self.apply(event, it))
    }

    pub(super) fn apply(&mut self, event: &Event, it: &Consequence) -> Result<()> {
        let origin = Origin::of(event, it);
        let Origin { round, cause, secrecy } = origin.clone();
        let edits = *it.edits.clone().unwrap_or_default();
        match it.change.clone() {
            Change::Effect { subject, attribute, by, duration, .. } => {
                let rules = self.store.rules(round)?;
                let label = edits.words.unwrap_or_else(|| headline(&rules, event));
                self.add_effect(
                    (subject, attribute),
                    by,
                    duration,
                    &label,
                    &Origin { round: event.effects_start(), ..origin },
                )
            }
            Change::Relation { society, other, by } => self.shift_relation(society, other, by, &origin),
            Change::SetRelation { society, other, level } => self.set_relation(society, other, level, &origin),
            Change::Begin { kind, society, other } => self.begin(
                Treaty { cause, secrecy, ..Treaty::new(kind, society, other, round) },
                it.edits.as_deref().cloned(),
            ),
            Change::End { kind, society, other } => {
                let open = self.open_treaties(kind, society, other, round, &secrecy)?;
                if open.is_empty() {
                    self.warn(format!(
                        "{kind}: none is open there, so none ends. If one ended in secret, make that end known."
                    ));
                }
                open.into_iter().try_for_each(|treaty| self.update_fact(treaty.ended(round, cause)))
            }
            Change::Stance { war, society, side } => self.add_stance(war, society, side, &origin),
            Change::Depose { person, society } => {
                let mut reigns = self.store.of_person::<Office>(person)?;
                reigns.retain(|office| office.rules && office.society == society);
                self.end_offices(reigns, event, cause)
            }
            Change::Detail { subject, detail } => {
                if let (Subject::Society(society), Detail::Fallen(true)) = (subject, &detail) {
                    self.fall(society, event, &origin)?;
                }
                self.set_detail(subject, detail, &origin)
            }
            Change::Split { society, name, provinces, colony } => {
                let part = self.split(society, &name, colony, event, &origin)?;
                self.hand_over(&provinces, Some(part), !colony, event, &origin)
            }
            Change::Land { provinces, holder, claims } => self.hand_over(&provinces, holder, claims, event, &origin),
            Change::Town { province, name } => self.found_town(province, &edits.words.unwrap_or(name), event, &origin),
            Change::Asset { society, benefit, duration } => {
                self.grant_asset(society, benefit, duration.last_round(round), &origin).map(drop)
            }
            Change::Formation { society, name, strength } => self.set_formation(society, &name, strength, &origin),
            Change::Faith { name, kind, society, level, parent } => {
                self.found_faith((&name, kind), parent, (society, level), &origin)
            }
            Change::Following { faith, society, sway } => self.sway(faith, society, sway, &origin),
            Change::Death { person } => self.death(person, event, &origin),
            Change::Flag { kind, society, other } => {
                let round = round + i32::from(self.phase_of(event) == Phase::Resolution);
                self.add_fact(Flag { id: Id::NEW, kind, society, other, round, cause, secrecy }).map(drop)
            }
            Change::Discover { event, society } => self.share(event, society, round, true),
            Change::Mark { person, kind, name } => {
                let name = edits.words.unwrap_or(name);
                let last_round = edits.last_round;
                let mark =
                    Trait { id: Id::NEW, person, kind, name, dots: 0, first_round: round, last_round, cause, secrecy };
                self.add_fact(mark).map(drop)
            }
            Change::Thread { about, text } => {
                let about = Some(about.into());
                let text = edits.words.unwrap_or(text);
                let last_round = edits.last_round;
                self.add_fact(Thread { id: Id::NEW, about, text, first_round: round, last_round, cause, secrecy })
                    .map(drop)
            }
        }
    }

    /// Takes back all that an event did, or `only` one of its changes. Each change keeps what had become of its fact.
    pub(super) fn take_back(&mut self, event: &mut Event, only: Option<Id<Consequence>>) -> Result<()> {
        let is_meant = |cause: Cause| only.is_none() || cause.consequence == only;
        for faith in self.store.caused::<Faith>(event.id)?.iter().filter(|faith| is_meant(faith.cause)) {
            self.release_articles(&[PageId::Faith(faith.id)])?;
        }
        let mut gone: Vec<AnyFact> = Vec::new();
        each_kind!(T => {
            for mut fact in self.store.ended::<T>(event.id)?.into_iter().filter(|fact| is_meant(fact.ended_by())) {
                fact.reopen();
                self.update_fact(fact)?;
            }
            for fact in self.store.caused::<T>(event.id)?.into_iter().filter(|fact| is_meant(fact.cause())) {
                self.store.delete(fact.id())?;
                gone.push(fact.into());
            }
        });
        self.receipt.effects.retain(|effect| !effect.cause.is(event.id) || !is_meant(effect.cause));
        let ours = headline(&*self.store.rules(event.round)?, event);
        for fact in gone {
            let (cause, edits) = match fact {
                AnyFact::Society(part) => self.check_unused(&part).map(|()| (Cause::NONE, Edits::default()))?,
                AnyFact::Faith(it) => self.check_faith_unused(&it).map(|()| (Cause::NONE, Edits::default()))?,
                AnyFact::Relation(it) => {
                    self.restate_relations(it.pair, it.first_round).map(|()| (Cause::NONE, Edits::default()))?
                }
                AnyFact::Effect(it) => {
                    (it.cause, Edits { words: Some(it.label).filter(|label| *label != ours), ..Edits::default() })
                }
                AnyFact::Treaty(it) => {
                    let words = Some(it.name).filter(|name| !name.is_empty());
                    let Treaty { grounds, last_round, term, ended_by, .. } = *it;
                    (it.cause, Edits { words, grounds, last_round, term, ended_by })
                }
                AnyFact::Trait(it) => {
                    (it.cause, Edits { words: Some(it.name), last_round: it.last_round, ..Edits::default() })
                }
                AnyFact::Landmark(it) => (it.cause, Edits { words: Some(it.name), ..Edits::default() }),
                AnyFact::Thread(it) => {
                    (it.cause, Edits { words: Some(it.text), last_round: it.last_round, ..Edits::default() })
                }
                _ => continue,
            };
            let own = event.consequences.iter_mut().find(|it| Some(it.id) == cause.consequence);
            if let Some(it) = own.filter(|it| !matches!(it.change, Change::Split { .. })) {
                it.edits = Some(edits).filter(|edits| *edits != Edits::default()).map(Box::new);
                self.store.update(it)?;
            }
        }
        for it in event.consequences.iter().filter(|it| is_meant(it.cause())) {
            if let Change::Discover { event: secret, society } = it.change {
                self.share(secret, society, event.round, false)?;
            }
        }
        Ok(())
    }

    fn check_unused(&self, part: &Society) -> Result<()> {
        if !self.store.is_referred_to(part.id)? {
            return Ok(());
        }
        refuse(
            format!("{} came of this event, and has a history of its own by now.", part.name),
            "Remove that society first, or merge it back.",
        )
    }

    /// One that is begun again gets its name back, and its end if the event that ended it still stands.
    fn begin(&mut self, new: Treaty, edits: Option<Edits>) -> Result<()> {
        let Treaty { kind, society, other, .. } = new;
        if other == Some(society) || other.is_none() != (kind == TreatyKind::CivilWar) {
            return refuse(format!("{kind} needs two different societies."), "Only a civil war has one.");
        }
        let Some(Edits { words, grounds, last_round, term, ended_by }) = edits else {
            // A public war is news even where a secret one is open.
            let open = self.open_treaties(kind, society, other, new.first_round, &new.secrecy)?;
            let is_news = !open.iter().any(|open| open.secrecy.covers(&new.secrecy, new.first_round));
            return if is_news { self.add_fact(new).map(drop) } else { Ok(()) };
        };
        let mut treaty = Treaty { name: words.unwrap_or_default(), grounds, last_round, term, ended_by, ..new };
        if let Some(id) = ended_by.event {
            match self.store.find(id)?.filter(|ending| ending.status == Status::Accepted) {
                Some(ending) if ending.consequences.iter().any(|it| it.cause() == ended_by) => {}
                Some(_) => treaty.ended_by = Cause::of(id),
                None => treaty.reopen(),
            }
        }
        self.add_fact(treaty).map(drop)
    }

    /// A war counts by the sides that it has for those who know `news`.
    fn open_treaties(
        &self,
        kind: TreatyKind,
        a: SocietyId,
        b: Option<SocietyId>,
        round: Round,
        news: &Secrecy,
    ) -> Result<Vec<Treaty>> {
        let mut treaties = self.store.lasting_treaties_of(a, round)?;
        treaties.retain(|it| {
            it.kind == kind && it.is_open(round) && it.known_with(news, round).in_round(round).binds(a, b)
        });
        Ok(treaties)
    }

    /// The year in which something that an event ends is taken to end.
    fn year_of(&self, event: &Event) -> Result<Year> {
        Ok(event.year.unwrap_or(self.header()?.calendar.last_year(event.round)))
    }

    fn end_offices(&self, offices: Vec<Office>, event: &Event, cause: Cause) -> Result<()> {
        let year = self.year_of(event)?;
        let mut held = offices.into_iter().filter(|it| it.last_round.is_none() && it.first_round <= event.round);
        held.try_for_each(|office| self.update_fact(office.ended(event.round, year, cause)))
    }

    fn death(&mut self, id: PersonId, event: &Event, origin: &Origin) -> Result<()> {
        let person = self.store.get(id)?;
        let is_cause = event.milestone() != Some(Milestone::Death);
        if person.ended_by.is_some() {
            // The death has been recorded on its own, so that it can be known while this stays a secret.
            if is_cause && person.last_round == Some(event.round) {
                return Ok(());
            }
            return refuse(format!("{} has died already.", person.name), "Take that death back on their sheet first.");
        }
        if is_cause && origin.secrecy.is_secret(self.today()?) && person.secrecy.known_to != origin.secrecy.known_to {
            self.warn(format!(
                "To those who do not know of this, {} lives on. To make the death known but not its cause, record it on \
                 their sheet too.",
                self.name_of(id, event.round)?
            ));
        }
        let died = Some(self.year_of(event)?);
        self.update_fact(Person { died, last_round: Some(event.round), ended_by: origin.cause, ..person })?;
        self.end_offices(self.store.of_person(id)?, event, origin.cause)
    }

    /// A fallen society's wars, treaties and offices end with it.
    fn fall(&mut self, society: SocietyId, event: &Event, origin: &Origin) -> Result<()> {
        for treaty in self.store.lasting_treaties_of(society, event.round)? {
            if treaty.has_involved(society) && treaty.is_open(event.round) {
                self.drop_out(treaty, society, origin)?;
            }
        }
        self.end_offices(self.store.offices_held_in(society)?, event, origin.cause)
    }

    /// Lets a society's player into a secret, or takes that back.
    fn share(&mut self, secret: EventId, society: SocietyId, round: Round, knows: bool) -> Result<()> {
        let Some(mut secret) = self.store.find(secret)? else { return Ok(()) };
        let Some(player) = self.world_at(round)?.player_of(society.into()) else { return Ok(()) };
        let mut secrecy = secret.secrecy.clone();
        if knows {
            secrecy = secrecy.shared_with(Some(player));
        } else if secret.society != Some(society) {
            secrecy.shut_out(player);
        }
        if secrecy.known_to == KnownTo::All { Ok(()) } else { self.set_event_secrecy(&mut secret, secrecy) }
    }
}
