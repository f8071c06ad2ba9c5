//! The dated turns in a society's course. Each is a milestone event, so that the chronicle tells it.

use super::NewSociety;
use crate::campaign::facts::Origin;
use crate::campaign::faith::pass_followers;
use crate::campaign::forces::pass_forces;
use crate::campaign::turns_of_land::{pass_land, victor_over};
use crate::campaign::{Result, Tx, refuse};
use crate::rules::land;
use crate::world::{
    Audience, Change, Consequence, DatedDetail, Detail, Duration, Event, Id, Milestone, PersonId, PersonSheet, Role,
    Round, Secrecy, SocietyId, Status, Subject, Topic, Treaty, TreatyKind, World, Year, text,
};

/// When something happens, and who knows. The default is the round in play, for all to see.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct When {
    /// If None, the round that holds `year`, or else the one in play.
    pub round: Option<Round>,
    pub year: Option<Year>,
    pub secrecy: Secrecy,
}

impl When {
    pub const NOW: Self = Self { round: None, year: None, secrecy: Secrecy::PUBLIC };

    pub fn in_round(round: Round) -> Self {
        Self { round: Some(round), ..Self::NOW }
    }

    pub fn in_year(year: Year) -> Self {
        Self { year: Some(year), ..Self::NOW }
    }
}

impl Tx<'_> {
    pub fn round_for(&self, when: &When) -> Result<Round> {
        let calendar = self.header()?.calendar;
        let Some(year) = when.year else { return Ok(self.decree(when.round, Secrecy::PUBLIC)?.round) };
        let named = calendar.year(calendar.check_year(year)?);
        match (calendar.round_of(year), when.round) {
            (None, _) => refuse(
                format!("{named} is before the campaign starts."),
                format!("Give a year from {} on.", calendar.year(calendar.start)),
            ),
            (Some(holds), Some(round)) if holds != round => {
                refuse(format!("{named} is not in round {round}."), format!("It is in round {holds}."))
            }
            (round, _) => Ok(self.decree(round, Secrecy::PUBLIC)?.round),
        }
    }

    /// The GM's word on a subject, who must be in the history by then.
    pub(in crate::campaign) fn origin_for(&self, subject: Subject, when: &When) -> Result<Origin> {
        let origin = self.decree(Some(self.round_for(when)?), when.secrecy.clone())?;
        let first = match subject {
            Subject::Society(id) => self.store.get(id)?.first_round,
            Subject::Person(id) => self.store.get(id)?.first_round,
        };
        if origin.round < first {
            let cause = format!("{} enters the history only in round {first}.", self.name_of(subject, first)?);
            return refuse(cause, "Choose that round or a later one.");
        }
        Ok(origin)
    }

    /// A milestone that is not stored yet. A person's is also their society's.
    pub fn milestone(&self, kind: Milestone, subject: Subject, when: &When) -> Result<Event> {
        let Origin { round, secrecy, .. } = self.origin_for(subject, when)?;
        let society = match subject {
            Subject::Society(id) => Some(id),
            Subject::Person(id) => self.person_in_public(id, round)?.society,
        };
        let event = Event::new(Topic::Milestone(kind), round, self.phase_in(round)?);
        Ok(Event { society, person: subject.person(), year: when.year, secrecy, status: Status::Accepted, ..event })
    }

    /// As [`World::person_in_public`], for the living or the dead.
    pub fn person_in_public(&self, id: PersonId, round: Round) -> Result<PersonSheet> {
        let mut sheet = PersonSheet::new(self.store.get(id)?, round);
        sheet.details = self.store.about::<DatedDetail>(id.into())?;
        sheet.details.retain(|fact| fact.first_round <= round);
        Ok(self.campaign.edition(Audience::Gm)?.empty_world(round)?.person_in_public(&sheet))
    }

    pub fn found(&mut self, new: NewSociety, year: Option<Year>) -> Result<SocietyId> {
        let round = Some(self.round_for(&When { round: new.round, year, ..When::NOW })?);
        let id = self.add_society(NewSociety { round, ..new })?;
        self.record(self.milestone(Milestone::Founding, id.into(), &When { round, year, ..When::NOW })?)?;
        self.name(format!("found {}", self.store.get(id)?.name));
        Ok(id)
    }

    /// The new society is the receipt's last subject.
    pub fn break_away(&mut self, society: SocietyId, name: &str, when: &When) -> Result<()> {
        let mut event = self.milestone(Milestone::Split, society.into(), when)?;
        let world = self.world_at(event.round)?;
        let name = match world.societies.iter().find(|it| it.fallen && text::same_name(&it.name, name)) {
            Some(revived) => revived.name.clone(),
            None => self.free_name(Subject::Society(Id::NEW), name, event.round)?,
        };
        self.name(format!("split {name} from {}", world.name(society)));
        let holders = world.holders_in(&event);
        let provinces = holders.map_or_else(Vec::new, |it| it.ids(&land::breakaway(&world.rules, &it, society)));
        event.add_changes([Change::Split { society, name, provinces, colony: false }]);
        self.retcon(society.into(), event.round, |tx| {
            let event = tx.record(event)?;
            let target = tx.receipt.subjects.last().and_then(|part| part.society());
            tx.save(&Event { target, ..event })
        })
    }

    pub fn merge_into(&mut self, society: SocietyId, into: SocietyId, grows: bool, when: &When) -> Result<()> {
        if society == into {
            return refuse("A society cannot be merged into itself.", "Name two different societies.");
        }
        let mut event = Event { target: Some(into), ..self.milestone(Milestone::Merger, society.into(), when)? };
        let world = self.world_at(self.origin_for(into.into(), when)?.round)?;
        if world.society(into).is_some_and(|sheet| sheet.fallen) {
            return refuse(format!("{} has fallen.", world.name(into)), "Revive it first.");
        }
        let moved = |home| Detail::Home(if home == Some(society) { Some(into) } else { home });
        for person in world.persons.iter().filter(|person| person.alive) {
            let seems_to_move = world.person_in_public(person).society == Some(society);
            if seems_to_move {
                event.add_changes([Change::Detail { subject: person.id.into(), detail: moved(Some(society)) }]);
            }
            // Whoever came in secret moves on in secret, and whoever left in secret stays away.
            let home = person.details.iter().rfind(|it| matches!(it.detail, Detail::Home(_)));
            if let Some(secret) = home.filter(|_| seems_to_move != (person.society == Some(society))) {
                event.consequences.push(Consequence::in_secret(moved(person.society), secret, &event));
            }
        }
        pass_land(&world, &mut event, society, Some(into));
        pass_forces(&world, &mut event, society, into);
        pass_followers(&world, &mut event, society, into);
        event.add_changes([Change::Detail { subject: society.into(), detail: Detail::Fallen(true) }]);
        // A secret vassal is not made public by passing to a new lord.
        let vassals = world.open_treaties().filter(|it| it.kind == TreatyKind::Vassalage && it.other == Some(society));
        for bond in vassals.filter(|bond| bond.society != into && bond.secrecy.admits(Audience::Players, world.today)) {
            event.add_changes([Change::Begin { kind: bond.kind, society: bond.society, other: Some(into) }]);
        }
        let scope = world.rules.key_of(Role::Scope).filter(|_| grows && world.level(into, Role::Scope).value() < 4);
        event.add_changes(scope.map(|scope| Change::effect(into, scope.clone(), 1, Duration::Permanent)));
        self.name(format!("merge {} into {}", world.name(society), world.name(into)));
        self.warn_of_loose_ends(&world, society);
        let fought_on = |war: &&Treaty| war.side_of(society).is_some_and(|side| war.side(side).len() > 1);
        if let Some(war) = world.treaty(TreatyKind::War, society, Some(into)).filter(fought_on) {
            let name = text::running(world.name(society));
            let war = text::running(&self.treaty_name(war)?);
            self.warn(format!("The others on the side of {name} fight on in {war}. Make peace, if this ends it."));
        }
        self.retcon(into.into(), event.round, |tx| tx.record(event).map(drop))
    }

    pub fn set_fallen(&mut self, society: SocietyId, fallen: bool, when: &When) -> Result<()> {
        let mut event =
            self.milestone(if fallen { Milestone::Fall } else { Milestone::Revival }, society.into(), when)?;
        let world = self.world_at(event.round)?;
        let name = world.name(society);
        if world.society(society).is_some_and(|sheet| sheet.fallen == fallen) {
            return refuse(format!("{name} has {}.", if fallen { "fallen already" } else { "not fallen" }), "");
        }
        if fallen {
            self.warn_of_loose_ends(&world, society);
        }
        self.name(if fallen { format!("let {name} fall") } else { format!("revive {name}") });
        event.add_changes([Change::Detail { subject: society.into(), detail: Detail::Fallen(fallen) }]);
        if fallen {
            let victor = victor_over(&world, &event, society);
            pass_land(&world, &mut event, society, victor);
        } else if !self.offer_heartland(&world, &mut event, society)? {
            self.warn(format!(
                "The old land of {name} has other capitals in it now, so it has none. Give it some on the map."
            ));
        }
        self.record(event).map(drop)
    }

    fn warn_of_loose_ends(&mut self, world: &World, society: SocietyId) {
        let name = world.name(society);
        if let Some(player) = world.player_of(society.into()).and_then(|id| world.player(id)) {
            self.warn(format!("{} played {name}, and needs another society.", player.name));
        }
        let involved = |event: &&Event| event.is_pending() && event.subjects().any(|it| it == society.into());
        match world.events.iter().filter(involved).count() {
            0 => {}
            count => self.warn(format!("{name} is still part of {} to resolve or void.", text::count(count, "event"))),
        }
    }
}
