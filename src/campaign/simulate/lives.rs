//! Deaths, heirs and reigns, which the app settles by itself only in a simulation.

use std::collections::{HashMap, HashSet};

use super::round::Run;
use crate::campaign::{Result, Tx};
use crate::chance::{Chance, Seeded};
use crate::world::lore::{Names, roman};
use crate::world::{
    Audience, Cause, Change, Consequence, DatedDetail, Detail, Event, Id, Kin, KinKind, Milestone, Office, Person,
    PersonKind, Pronoun, Secrecy, SocietyId, Status, Year, text,
};

/// Death comes within this many years of the rules' old age.
const LAST_YEARS: u32 = 25;
/// Somebody with no year of birth is taken to have entered the history at this age.
const ASSUMED_AGE: i32 = 30;
/// Where a round spans centuries, the rest of its rulers go unrecorded.
const REIGNS_A_ROUND: usize = 4;

/// The names that have been borne, so that none is given twice.
pub(super) struct Register {
    borne: HashSet<String>,
    numerals: HashMap<String, usize>,
}

impl Register {
    pub fn of(tx: &Tx) -> Result<Self> {
        let names = tx.campaign.edition(Audience::Gm)?.names()?;
        Ok(Self { borne: names.iter().map(|(_, name)| text::fold(name)).collect(), numerals: HashMap::new() })
    }

    fn christen(&mut self, names: &Names, society: &str, pronoun: Pronoun, chance: &mut impl Chance) -> String {
        let given = names.person(society, pronoun, |_| false, chance);
        let styled = (0..2).filter_map(|_| Some(format!("{given} {}", names.epithet(chance)?)));
        let numeral = self.numerals.entry(given.clone()).or_insert(1);
        let numbered = std::iter::repeat_with(|| {
            *numeral += 1;
            format!("{given} {}", roman(*numeral))
        });
        let mut choices = [given.clone()].into_iter().chain(styled).chain(numbered);
        choices.find(|name| self.borne.insert(text::fold(name))).unwrap_or_default()
    }
}

/// A throne that is to be filled.
struct Vacancy {
    society: SocietyId,
    year: Year,
    /// The reign that it follows, unless that was overthrown.
    after: Option<(Person, Office)>,
    /// Who knows that the throne is empty, and so may know of whoever fills it.
    secrecy: Secrecy,
}

impl Run<'_> {
    pub fn live_and_die(&mut self) -> Result<()> {
        if self.register.is_none() {
            return Ok(());
        }
        let mut reigns = HashMap::new();
        let mut commoners = Vec::new();
        for person in self.world.persons.iter().filter(|person| person.alive) {
            let held = person.offices.iter().filter(|office| office.rules);
            for office in held {
                // Of two rulers, the one that everybody knows of gets a successor.
                // Of those who reign together, so does the one who will live longest.
                let is_outlived = |(other, reign): &(Person, Office)| {
                    (office.beside || reign.beside)
                        && reign.secrecy.is_public(self.world.today)
                        && self.end_of(other) > self.end_of(&person.record)
                };
                let chosen = reigns.get(&office.society);
                if chosen.is_none_or(|it| office.secrecy.is_public(self.world.today) && !is_outlived(it)) {
                    reigns.insert(office.society, (person.record.clone(), office.clone()));
                }
            }
            commoners.push(person.record.clone());
        }
        for society in self.world.living().map(|society| society.id).collect::<Vec<_>>() {
            self.succession(society, reigns.remove(&society))?;
        }
        commoners.iter().try_for_each(|person| self.die_if_due(person).map(drop))
    }

    fn succession(&mut self, society: SocietyId, mut reign: Option<(Person, Office)>) -> Result<()> {
        let chance = &mut self.chance("succession", society.number());
        let (calendar, round) = (self.world.calendar.clone(), self.world.round);
        let is_coup = |change: &Change| match change {
            Change::Detail { subject, detail: Detail::Agency(_) } => *subject == society.into(),
            _ => false,
        };
        let mut accepted = self.world.events.iter().filter(|event| event.status == Status::Accepted);
        let is_public_coup = |event: &Event| {
            event.consequences.iter().any(|it| is_coup(&it.change) && !it.secrecy_in(event).is_secret(round))
        };
        let mut coup = accepted.any(is_public_coup);
        for _ in 0..REIGNS_A_ROUND {
            let vacancy = match reign.take() {
                None => Vacancy {
                    society,
                    year: calendar.first_year(round),
                    after: None,
                    secrecy: self.who_knows_vacancy(society)?,
                },
                Some((ruler, office)) => match self.die_if_due(&ruler)? {
                    Some(year) => Vacancy {
                        society,
                        year,
                        secrecy: self.who_knows_vacancy(society)?,
                        after: (!coup).then_some((ruler, office)),
                    },
                    None if coup && office.first_round < round => {
                        let year =
                            calendar.add(calendar.first_year(round), chance.below(calendar.years_in(round)) as i32);
                        let secrecy = office.secrecy.clone();
                        self.depose_partners(&office, year)?;
                        self.depose(office, year)?;
                        Vacancy { society, year, after: None, secrecy }
                    }
                    None => return Ok(()),
                },
            };
            reign = Some(self.crown(vacancy, chance)?);
            coup = false;
        }
        reign.map_or(Ok(()), |(ruler, _)| self.die_if_due(&ruler).map(drop))
    }

    /// Those who knew of a society's last reign, and know that it is over.
    fn who_knows_vacancy(&self, society: SocietyId) -> Result<Secrecy> {
        let Some(reign) = self.tx.store.last_ended_reign(society)? else { return Ok(Secrecy::PUBLIC) };
        let mut known = self.world.who_knows_of(&reign.secrecy, [reign.person.into()]);
        if let Some(ending) = reign.ended_by.event.map(|id| self.tx.store.get(id)).transpose()? {
            known = known.narrowed(&self.world.who_knows_end(&ending, reign.ended_by));
        }
        Ok(if known.is_secret(self.world.today) { known } else { Secrecy::PUBLIC })
    }

    /// The year in which a life will end.
    fn end_of(&self, person: &Person) -> Year {
        let calendar = &self.world.calendar;
        let entered = || calendar.add(calendar.first_year(person.first_round), -ASSUMED_AGE);
        // From the name, so that the span of a life is the same in whichever round it is asked for.
        let span = self.world.rules.lives.old_age + Seeded::of_text(&person.name).below(LAST_YEARS);
        calendar.add(person.born.unwrap_or_else(entered), span as i32)
    }

    /// The year of a death in this round, whether it is recorded now or was already.
    fn die_if_due(&mut self, person: &Person) -> Result<Option<Year>> {
        let (calendar, round) = (&self.world.calendar, self.world.round);
        if person.kind == PersonKind::Organisation {
            return Ok(None);
        }
        let due = self.end_of(person);
        if due > calendar.last_year(round) || person.last_round.is_some() {
            return Ok(None);
        } else if let Some(died) = self.tx.store.get(person.id)?.died {
            return Ok(Some(died));
        }
        let crowned = self.tx.store.of_person::<Office>(person.id)?.into_iter().map(|office| office.first_year);
        let year = crowned.chain([due, calendar.first_year(round)]).max().unwrap_or(due).min(calendar.last_year(round));
        let sheet = self.world.person(person.id);
        let home = sheet.map_or(person.society, |sheet| self.world.person_in_public(sheet).society);
        let mut death = self.milestone(Milestone::Death, home, vec![Change::Death { person: person.id }]);
        let played = sheet.and_then(|sheet| sheet.details.iter().rfind(|it| matches!(it.detail, Detail::Player(_))));
        if let (Some(played), Some(heir)) =
            (played.filter(|it| it.detail != Detail::Player(None)), self.named_heir(person)?)
        {
            let subject = heir.id.into();
            death.consequences.push(match played.secrecy.is_secret(round) {
                true => {
                    Consequence::in_secret(played.detail.clone(), &DatedDetail { subject, ..played.clone() }, &death)
                }
                false => Change::Detail { subject, detail: played.detail.clone() }.into(),
            });
        }
        self.commit(Event { person: Some(person.id), year: Some(year), ..death })?;
        Ok(Some(year))
    }

    fn named_heir(&self, person: &Person) -> Result<Option<Person>> {
        for kin in self.tx.store.of_person::<Kin>(person.id)?.iter().rev().filter(|kin| kin.kind == KinKind::Heir) {
            let heir = self.tx.store.get(kin.relative)?;
            // A hidden heir on a public throne would be a secret told.
            let is_known = heir.secrecy == person.secrecy
                && !self.world.is_narrower(&self.world.who_knows(kin), &self.world.who_knows(person));
            if heir.died.is_none() && heir.first_round <= self.world.round && is_known {
                return Ok(Some(heir));
            }
        }
        Ok(None)
    }

    /// Those who reign together fall together.
    fn depose_partners(&mut self, reign: &Office, year: Year) -> Result<()> {
        let is_partner = |it: &Office| it.rules && it.id != reign.id && (it.beside || reign.beside);
        for partner in self.tx.store.offices_held_in(reign.society)?.into_iter().filter(is_partner) {
            if self.die_if_due(&self.tx.store.get(partner.person)?)?.is_none() {
                self.depose(partner, year)?;
            }
        }
        Ok(())
    }

    fn depose(&mut self, office: Office, year: Year) -> Result<()> {
        let fall = self.milestone(Milestone::Abdication, Some(office.society), Vec::new());
        let secrecy = office.secrecy.clone();
        let fall = self.commit(Event { person: Some(office.person), year: Some(year), secrecy, ..fall })?;
        self.tx.update_fact(office.ended(fall.round, year, Cause::of(fall.id)))
    }

    fn crown(&mut self, vacancy: Vacancy, chance: &mut impl Chance) -> Result<(Person, Office)> {
        let named = match &vacancy.after {
            Some((late, _)) => self.named_heir(late)?,
            None => None,
        };
        let heir = match named {
            Some(heir) => heir,
            None => self.raise(&vacancy, chance)?,
        };
        let Vacancy { society, year, after, secrecy } = vacancy;
        let names = &self.world.rules.lore.names;
        let title = match after.map(|(_, office)| office.title) {
            Some(old) => match names.agencies.iter().find(|agency| agency.man == old || agency.woman == old) {
                Some(agency) => names.title(&agency.name, heir.pronoun).into(),
                None => old,
            },
            None => {
                let agency = self.world.society(society).map(|sheet| self.world.society_in_public(sheet).agency);
                names.title(&agency.unwrap_or_default(), heir.pronoun).into()
            }
        };
        let accession = self.milestone(Milestone::Accession, Some(society), Vec::new());
        let accession = self.commit(Event { person: Some(heir.id), year: Some(year), secrecy, ..accession })?;
        let office = Office {
            id: Id::NEW,
            person: heir.id,
            society,
            title,
            rules: true,
            beside: false,
            left_vacant: false,
            first_round: accession.round,
            first_year: year,
            last_round: None,
            last_year: None,
            cause: Cause::of(accession.id),
            ended_by: Cause::NONE,
            secrecy: accession.secrecy,
        };
        Ok((heir, self.tx.add_fact(office)?))
    }

    /// A new person to fill a throne: more often than not, a child of the last ruler.
    fn raise(&mut self, vacancy: &Vacancy, chance: &mut impl Chance) -> Result<Person> {
        let (world, calendar) = (&self.world, &self.world.calendar);
        let (home, secrecy) = world
            .society(vacancy.society)
            .map_or(("", Secrecy::PUBLIC), |sheet| (sheet.record.name.as_str(), sheet.record.secrecy.clone()));
        let pronoun = if chance.happens(2, 5) { Pronoun::She } else { Pronoun::He };
        let christen = |register: &mut Register| register.christen(&world.rules.lore.names, home, pronoun, chance);
        let name = self.register.as_mut().map(christen).unwrap_or_default();

        let oldest = (world.rules.lives.old_age * 5 / 6).max(1);
        let child_of =
            |(late, _): &(Person, Office)| Some((late.id, calendar.add(late.born?, chance.between(25, 42) as i32)));
        let child = vacancy.after.as_ref().and_then(child_of);
        let child = child.filter(|(_, born)| (10..=oldest as i32).contains(&calendar.between(*born, vacancy.year)));
        let born =
            child.map_or_else(|| calendar.add(vacancy.year, -(chance.between(oldest / 2, oldest) as i32)), |it| it.1);

        let secrecy = self.tx.stamp(secrecy.narrowed(&vacancy.secrecy), world.round)?;
        let mut person =
            Person { pronoun, born: Some(born), secrecy, ..Person::new(&name, Some(vacancy.society), world.round) };
        person.id = self.tx.store.insert(&person)?;
        if let Some((relative, _)) = child {
            let first_round = world.round;
            let secrecy = person.secrecy.clone();
            self.tx.store.insert(&Kin {
                id: Id::NEW,
                person: person.id,
                kind: KinKind::Parent,
                relative,
                first_round,
                secrecy,
            })?;
        }
        Ok(person)
    }
}
