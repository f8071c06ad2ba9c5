//! Rows of societies and persons, put on their sheets from the round in play on.

use std::collections::{BTreeMap, HashMap};

use super::Tally;
use crate::campaign::facts::Origin;
use crate::campaign::society::When;
use crate::campaign::{Result, Tx};
use crate::fudge::Level;
use crate::import::{PersonRow, SocietyRow};
use crate::world::*;

// New records are written here and not through the commands that add one, which load the world anew each time.
impl Tx<'_> {
    pub(super) fn import_societies(&mut self, rows: Vec<SocietyRow>) -> Result<Tally> {
        let (world, origin, mut tally) = (self.world()?, self.decree(None, Secrecy::PUBLIC)?, Tally::default());
        // A table that is older than a renaming still means the same society.
        let first_names = world.societies.iter().map(|sheet| (&sheet.record.name, sheet));
        let names = first_names.chain(world.societies.iter().map(|sheet| (&sheet.name, sheet)));
        let known: HashMap<_, _> = names.map(|(name, sheet)| (name.to_uppercase(), sheet)).collect();
        for row in rows {
            let (before, found) = (self.store.revision(), known.get(&row.name.to_uppercase()).copied());
            let sheet = match found {
                Some(sheet) => sheet.clone(),
                None => {
                    let society = Society { secrecy: origin.secrecy.clone(), ..Society::new(&row.name, origin.round) };
                    let id = self.store.insert(&society)?;
                    self.receipt.subjects.push(id.into());
                    SocietySheet::new(Society { id, ..society })
                }
            };
            let player = self.player_after(row.player, sheet.player)?;
            for detail in row.details.into_iter().chain([Detail::Player(player)]) {
                let mut taught = sheet.clone();
                taught.set(detail.clone());
                if taught != sheet {
                    self.set_detail(sheet.id.into(), detail, &origin)?;
                }
            }
            self.rate_from_table(sheet.id.into(), &sheet.values, row.levels, &origin)?;
            let mut record = self.store.get(sheet.id)?;
            record.arms.colour = row.colour.or(record.arms.colour);
            record.secrecy = self.secrecy_after(&sheet.name, row.secret, record.secrecy, player, origin.round);
            self.store.update(&record)?;
            self.add_notes(sheet.id.into(), &row.notes)?;
            tally.count(sheet.name, found.is_none(), before, self);
        }
        Ok(tally)
    }

    pub(super) fn import_persons(&mut self, rows: Vec<PersonRow>) -> Result<Tally> {
        let (calendar, origin, mut tally) =
            (self.header()?.calendar, self.decree(None, Secrecy::PUBLIC)?, Tally::default());
        let matches = matched(&rows, self.campaign.everybody()?);
        for (row, found) in rows.into_iter().zip(matches) {
            let (before, is_new) = (self.store.revision(), found.is_none());
            let sheet = match found {
                Some(sheet) => sheet,
                None => {
                    let person =
                        Person { secrecy: origin.secrecy.clone(), ..Person::new(&row.name, row.society, origin.round) };
                    let id = self.store.insert(&person)?;
                    self.receipt.subjects.push(id.into());
                    PersonSheet::new(Person { id, ..person }, origin.round)
                }
            };
            let player = self.player_after(row.player.clone(), sheet.player)?;
            let details = [
                (player != sheet.player).then_some(Detail::Player(player)),
                row.epithet.clone().filter(|epithet| *epithet != sheet.style).map(Detail::Style),
                row.society.filter(|home| Some(*home) != sheet.society).map(|home| Detail::Home(Some(home))),
            ];
            for detail in details.into_iter().flatten() {
                self.set_detail(sheet.id.into(), detail, &origin)?;
            }
            let mut record = self.life_after(&row, sheet.record.clone(), &calendar);
            record.secrecy = self.secrecy_after(&sheet.name, row.secret, record.secrecy, player, origin.round);
            self.store.update(&record)?;
            let held = |name: &String| sheet.traits_of(TraitKind::Ability).any(|it| text::same_name(&it.name, name));
            for name in row.abilities.into_iter().filter(|name| !held(name)) {
                self.give_trait(sheet.id, (TraitKind::Ability, name, 0), &When::NOW)?;
            }
            self.rate_from_table(sheet.id.into(), &sheet.values, row.levels, &origin)?;
            self.add_notes(sheet.id.into(), &row.notes)?;
            tally.count(sheet.name, is_new, before, self);
        }
        Ok(tally)
    }

    fn life_after(&mut self, row: &PersonRow, mut person: Person, calendar: &Calendar) -> Person {
        (person.kind, person.pronoun) = (row.kind.unwrap_or(person.kind), row.pronoun.unwrap_or(person.pronoun));
        person.born = row.born.or(person.born);
        match row.died.filter(|died| Some(*died) != person.died) {
            Some(_) if person.ended_by.is_some() => {
                self.warn(format!("The death of {} is an event of the history, and keeps its year.", row.name));
            }
            Some(died) => (person.died, person.last_round) = (Some(died), calendar.round_of(died).or(Some(Round(0)))),
            None => {}
        }
        person
    }

    fn player_after(&mut self, given: Option<Option<String>>, present: Option<PlayerId>) -> Result<Option<PlayerId>> {
        given.map_or(Ok(present), |name| name.map(|name| self.player_named(&name)).transpose())
    }

    fn rate_from_table(
        &mut self,
        subject: Subject,
        now: &Values,
        levels: BTreeMap<AttrKey, Level>,
        origin: &Origin,
    ) -> Result<()> {
        let mut differing = levels.into_iter().filter(|(key, level)| Level::clamped(now.lasting(key)) != *level);
        differing.try_for_each(|(key, level)| self.set_rating(subject, key, level, origin))
    }

    /// A table can hide something. It never reveals, since it may be older than the secret.
    fn secrecy_after(
        &mut self,
        name: &str,
        secret: Option<bool>,
        now: Secrecy,
        player: Option<PlayerId>,
        today: Round,
    ) -> Secrecy {
        match (secret, now.is_secret(today)) {
            (Some(true), false) => return Secrecy { prepared: now.prepared, ..Secrecy::among(player) },
            (Some(false), true) => self.warn(format!("{name} stays secret: an import never reveals anything.")),
            _ => {}
        }
        now
    }
}

/// Who each row is about. Names recur in a dynasty, so the year of birth decides first, and then whether the lives overlap.
fn matched(rows: &[PersonRow], everybody: Vec<PersonSheet>) -> Vec<Option<PersonSheet>> {
    let mut bearers: HashMap<_, Vec<_>> = HashMap::new();
    let first_names: HashMap<_, _> =
        everybody.iter().map(|it| (it.record.name.to_uppercase(), it.name.to_uppercase())).collect();
    everybody.into_iter().for_each(|sheet| bearers.entry(sheet.name.to_uppercase()).or_default().push(sheet));
    let apart = |died: Option<Year>, born: Option<Year>| died.zip(born).is_some_and(|(died, born)| died < born);
    let is_same = |by_birth: bool, row: &PersonRow, person: &Person| {
        if by_birth { row.born == person.born } else { !apart(row.died, person.born) && !apart(person.died, row.born) }
    };
    let mut found = vec![None; rows.len()];
    for by_birth in [true, false] {
        for (row, slot) in rows.iter().zip(&mut found).filter(|(_, slot)| slot.is_none()) {
            let name = row.name.to_uppercase();
            let name = first_names.get(&name).filter(|_| !bearers.contains_key(&name)).unwrap_or(&name);
            let Some(sheets) = bearers.get_mut(name) else { continue };
            *slot = sheets.iter().rposition(|sheet| is_same(by_birth, row, &sheet.record)).map(|at| sheets.remove(at));
        }
    }
    found
}
