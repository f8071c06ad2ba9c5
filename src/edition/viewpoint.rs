//! Who knows what. These are the only judgements of that: all else asks them.

use foldhash::HashMap;

use crate::world::land::Land;
use crate::world::{
    Audience, Cause, Change, Consequence, DatedDetail, Detail, Event, EventKind, Fact, KnownTo, PersonSheet, Round,
    Secrecy, Side, SocietyId, SocietySheet, Subject, Treaty, World,
};

/// Whose knowledge counts.
#[derive(Clone, Copy, Debug)]
pub enum Viewpoint<'a> {
    /// The GM, one player or all of them, as things stand today.
    Of(Audience),
    /// Everybody, by the end of a round.
    PublicIn(Round),
    /// All who know of something that happened in a round, or will when it comes out.
    Sharing(&'a Secrecy, Round),
}

impl Viewpoint<'_> {
    pub fn knows(self, fact: &Secrecy, today: Round) -> bool {
        let (shared, round) = match self {
            Self::Of(audience) => return fact.admits(audience, today),
            Self::PublicIn(round) => return fact.is_public(round),
            Self::Sharing(shared, round) => (shared, round),
        };
        let comes_out = if shared.known_to == KnownTo::All { Some(round) } else { shared.revealed };
        let is_within = match (&shared.known_to, &fact.known_to) {
            (KnownTo::Gm, _) => true,
            (KnownTo::Players(few), KnownTo::Players(more)) => few.is_subset(more),
            _ => false,
        };
        (shared.prepared || !fact.prepared)
            && (is_within || !fact.is_secret(today))
            && comes_out.is_none_or(|out| !fact.is_secret(out.max(round)))
    }
}

/// Who knows both of two things, one of which may have come out by today.
pub(super) fn both(one: &Secrecy, other: &Secrecy, today: Round) -> Secrecy {
    let prepared = one.prepared || other.prepared;
    match (one.is_secret(today), other.is_secret(today)) {
        (true, false) => Secrecy { prepared, ..one.clone() },
        (false, true) => Secrecy { prepared, ..other.clone() },
        _ => one.narrowed(other),
    }
}

/// Whoever has not heard of a society or person knows nothing that names them.
pub(super) fn among(
    secret_subjects: &HashMap<Subject, Secrecy>,
    secrecy: &Secrecy,
    subjects: impl IntoIterator<Item = Subject>,
    today: Round,
) -> Secrecy {
    let secret = subjects.into_iter().filter_map(|subject| secret_subjects.get(&subject));
    secret.fold(secrecy.clone(), |all, one| both(&all, one, today))
}

/// Who knows that an event ended something. One change can be known without its event, as when a society falls to a
/// conqueror that nobody has heard of.
pub(super) fn of_end(secret_subjects: &HashMap<Subject, Secrecy>, event: &Event, by: Cause, today: Round) -> Secrecy {
    let stands_alone = |it: &&Consequence| it.secrecy.is_some() || matches!(it.change, Change::Detail { .. });
    let own = event.consequences.iter().find(|it| it.cause() == by).filter(stands_alone);
    own.map_or_else(|| among(secret_subjects, &event.secrecy, event.subjects(), today), |it| it.secrecy_in(event))
}

impl World {
    /// Who really knows a fact: those that its own secrecy admits, and who have heard of all that it names.
    pub fn who_knows(&self, fact: &impl Fact) -> Secrecy {
        self.who_knows_with_faith(
            self.who_knows_of(fact.secrecy(), fact.subjects().into_iter().flatten()),
            fact.faith(),
        )
    }

    /// Who knows an event's dice, its result and its passage.
    pub fn who_knows_result(&self, event: &impl Fact) -> Secrecy {
        let known = self.who_knows(event);
        event.result_secrecy().map_or(known.clone(), |result| both(&known, result, self.today))
    }

    /// The same for something that is no fact yet.
    pub fn who_knows_of(&self, secrecy: &Secrecy, subjects: impl IntoIterator<Item = Subject>) -> Secrecy {
        among(&self.secret_subjects, secrecy, subjects, self.today)
    }

    /// Who knows what one of an event's changes did, whether or not they know the event.
    pub fn who_knows_change(&self, event: &Event, consequence: &Consequence) -> Secrecy {
        self.who_knows_change_among(&self.treaties, event, consequence)
    }

    pub(super) fn who_knows_change_among(&self, treaties: &[Treaty], event: &Event, it: &Consequence) -> Secrecy {
        let own = self.who_knows_of(&it.secrecy_in(event), it.change.subjects());
        let own = self.who_knows_with_faith(own, it.change.faith());
        let rests_on = match it.change {
            Change::End { .. } => {
                let ended = treaties.iter().filter(|treaty| treaty.ended_by.consequence == Some(it.id));
                ended.map(|treaty| treaty.secrecy.clone()).min_by_key(|secrecy| !secrecy.is_public(self.today))
            }
            Change::Stance { war, society, side } => {
                let wars = treaties.iter().filter(|treaty| treaty.war_key() == Some(war));
                let known = wars.map(|war| match side {
                    Some(_) => war.secrecy.clone(),
                    None => both(&war.secrecy, &self.who_knows_joining(war, society), self.today),
                });
                known.min_by_key(|secrecy| !secrecy.is_public(self.today))
            }
            Change::Faith { .. } => {
                self.faiths.iter().find(|faith| faith.cause == it.cause()).map(|faith| self.who_knows(faith))
            }
            Change::Discover { event, .. } => self.event(event).map(|secret| self.who_knows(secret)),
            _ => None,
        };
        rests_on.map_or(own.clone(), |other| both(&own, &other, self.today))
    }

    /// Who knows that a society has had a part in a war, given that they know of the war.
    pub fn who_knows_joining(&self, war: &Treaty, society: SocietyId) -> Secrecy {
        let joinings = war.stances.iter().filter(|it| it.society == society && it.side.is_some());
        let known = joinings.map(|it| self.who_knows(it)).min_by_key(|secrecy| !secrecy.is_public(self.today));
        known.filter(|_| war.first_side_of(society).is_none()).unwrap_or(Secrecy::PUBLIC)
    }

    /// Who knows that a treaty or war lies between these two.
    pub fn who_knows_bond(&self, treaty: &Treaty, parties: [SocietyId; 2]) -> Secrecy {
        let stances = parties.into_iter().filter_map(|party| treaty.stance_of(party));
        stances.fold(self.who_knows(treaty), |all, stance| both(&all, &self.who_knows(stance), self.today))
    }

    /// A war with the sides that it has for all who know some news.
    pub fn war_known_with(&self, war: &Treaty, news: &Secrecy) -> Treaty {
        war.clone().keeping(|stance| self.is_known_with(stance, news))
    }

    /// Who knows that `event` ended something.
    pub fn who_knows_end(&self, event: &Event, ended_by: Cause) -> Secrecy {
        of_end(&self.secret_subjects, event, ended_by, self.today)
    }

    /// Who knows of a society or person, by the name that this world has for them.
    pub fn who_knows_name(&self, subject: impl Into<Subject>) -> Secrecy {
        let subject = subject.into();
        self.who_knows_of(self.renaming(subject).map_or(&Secrecy::PUBLIC, |it| &it.secrecy), [subject])
    }

    /// What gave a subject its name in this world, unless that is its first.
    pub(super) fn renaming(&self, subject: Subject) -> Option<&DatedDetail> {
        let details = match subject {
            Subject::Society(id) => self.society(id).map(|sheet| &sheet.details),
            Subject::Person(id) => self.person(id).map(|sheet| &sheet.details),
        };
        details?.iter().rfind(|it| matches!(it.detail, Detail::Name(_)))
    }

    /// Whether some who know the `whole` do not know the `part`.
    pub fn is_narrower(&self, part: &Secrecy, whole: &Secrecy) -> bool {
        !Viewpoint::Sharing(whole, self.today).knows(part, self.today)
    }

    /// Whether all who know some news know a fact too.
    pub fn is_known_with(&self, fact: &impl Fact, news: &Secrecy) -> bool {
        let is_preparing = self.land.as_ref().is_some_and(|land| land.preparing);
        !self.is_narrower(&self.who_knows(fact), &Secrecy { prepared: news.prepared || is_preparing, ..news.clone() })
    }

    /// A person's sheet as anybody who has heard of them knows it. What the app stores, such as a default title or an
    /// event's society, comes from this alone, since whatever holds it may be made public later.
    pub fn person_in_public(&self, person: &PersonSheet) -> PersonSheet {
        person_from(person, self.round, |fact| self.is_public_detail(fact))
    }

    /// Likewise, a world of nothing but the societies in an event.
    pub fn in_public(&self, event: &Event) -> World {
        let societies = event.subjects().filter_map(|subject| self.society(subject.society()?));
        World { societies: societies.map(|it| self.society_in_public(it)).collect(), ..self.emptied() }
    }

    pub fn society_in_public(&self, society: &SocietySheet) -> SocietySheet {
        society_from(society, |fact| self.is_public_detail(fact))
    }

    fn is_public_detail(&self, fact: &DatedDetail) -> bool {
        let others = fact.subjects().into_iter().flatten().filter(|subject| *subject != fact.subject);
        self.who_knows_of(&fact.secrecy, others).is_public(self.today)
    }

    /// An event and the little of the world that it is told from, both as all who know the event know them.
    /// The GM may copy any wording into the event's prose, which all of those then read.
    pub fn as_known_with(&self, event: &Event) -> (World, Event) {
        let shared = if event.hides_result() { self.who_knows(event) } else { self.who_knows_result(event) };
        let knows = |secrecy: &Secrecy| !self.is_narrower(secrecy, &shared);
        let mut told = event.clone();
        told.consequences.retain(|it| knows(&self.who_knows_change(event, it)));

        let helped = event.supports.and_then(|id| self.event(id)).filter(|it| knows(&self.who_knows(*it)));
        told.supports = helped.map(|helped| helped.id);

        let named = told.subjects().chain(helped.into_iter().flat_map(Event::subjects));
        let mut named: Vec<Subject> = named.chain(told.changes().flat_map(Change::subjects)).collect();
        let known = self.treaties.iter().filter(|it| knows(&self.who_knows(*it)));
        let mut treaties: Vec<_> =
            known.map(|it| it.clone().keeping(|stance| knows(&self.who_knows(stance)))).collect();
        treaties.retain(|it| named.iter().filter_map(|it| it.society()).any(|society| it.has_involved(society)));
        // A war of many is told with all its parties.
        let joined = treaties.iter().filter(|war| !war.stances.is_empty());
        named.extend(joined.flat_map(|war| Side::BOTH.map(|side| war.ever_on(side))).flatten().map(Subject::from));
        let knows_detail = |fact: &DatedDetail| knows(&self.who_knows(fact));
        let mut world = self.emptied();
        for person in self.persons.iter().filter(|person| knows(&self.who_knows(&person.record))) {
            let offices = || person.offices.iter().filter(|office| knows(&self.who_knows(*office)));
            if named.contains(&person.id.into()) || offices().any(|it| it.rules && named.contains(&it.society.into())) {
                let sheet = person_from(person, self.round, knows_detail);
                world.persons.push(PersonSheet { offices: offices().cloned().collect(), ..sheet });
            }
        }
        let is_home =
            |id| world.persons.iter().any(|it| it.society == Some(id) || it.offices.iter().any(|it| it.society == id));
        let societies = self.societies.iter().filter(|it| named.contains(&it.id.into()) || is_home(it.id));
        world.societies = societies.map(|society| society_from(society, knows_detail)).collect();
        world.treaties = treaties.into_iter().filter(|it| named.contains(&it.society.into())).collect();
        let is_turn = |it: &&Event| it.kind() == EventKind::Milestone && it.subjects().any(|it| named.contains(&it));
        world.events = self.events.iter().filter(is_turn).filter(|it| knows(&self.who_knows(*it))).cloned().collect();
        world.events.extend(helped.map(Event::as_attempt));
        let has_places = told.place.is_some() || told.changes().any(|change| !change.provinces().is_empty());
        if let Some(land) = self.land.as_ref().filter(|land| has_places && knows(&land.map.secrecy)) {
            let named = world.land.insert(Land::new(land.map.clone(), land.ground.clone(), land.preparing));
            let names = land.provinces.iter().flat_map(|province| &province.names);
            names.filter(|name| knows(&name.secrecy)).for_each(|name| named.learn_name(name.clone()));
        }
        (world, told)
    }
}

/// A sheet filled in from some of its details alone.
fn person_from(whole: &PersonSheet, round: Round, counts: impl Fn(&DatedDetail) -> bool) -> PersonSheet {
    let mut sheet = PersonSheet::new(whole.record.clone(), round);
    whole.details.iter().filter(|fact| counts(fact)).for_each(|fact| sheet.learn(fact.clone()));
    sheet
}

fn society_from(whole: &SocietySheet, counts: impl Fn(&DatedDetail) -> bool) -> SocietySheet {
    let mut sheet = SocietySheet::new(whole.record.clone());
    whole.details.iter().filter(|fact| counts(fact)).for_each(|fact| sheet.learn(fact.clone()));
    sheet
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::{Id, PlayerId};

    const ADA: PlayerId = Id::new(1);
    const BEN: PlayerId = Id::new(2);

    #[test]
    fn a_secret_that_has_come_out_no_longer_narrows_another() {
        let out = Secrecy { revealed: Some(Round(3)), ..Secrecy::among([ADA]) };
        assert_eq!(both(&out, &Secrecy::among([BEN]), Round(2)), Secrecy::GM);
        assert_eq!(both(&out, &Secrecy::among([BEN]), Round(3)), Secrecy::among([BEN]));
    }
}
