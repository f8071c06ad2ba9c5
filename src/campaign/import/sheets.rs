//! Rows of societies and persons, put on their sheets from the round in play on.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::Tally;
use crate::campaign::facts::Origin;
use crate::campaign::society::When;
use crate::campaign::{Result, Tx, refuse};
use crate::fudge::Level;
use crate::import::{self, PersonRow, SocietyRow};
use crate::world::{
    AttrKey, Calendar, Detail, PageId, Person, PersonSheet, PlayerId, Round, Ruleset, Secrecy, Society, SocietySheet,
    Subject, TraitKind, Values, World, Year, text,
};

/// A column with more names than this is not one of players.
const MOST_PLAYERS: usize = 500;

/// What the rows of one table have in common, and what is to be said of them at the end.
#[derive(Default)]
struct SheetsRun {
    tally: Tally,
    /// By the key of their name.
    players: HashMap<String, PlayerId>,
    still_secret: Vec<String>,
    told_deaths: Vec<String>,
    unborn: Vec<String>,
    field_names: HashSet<String>,
    unknown_abilities: BTreeSet<String>,
}

impl SheetsRun {
    fn new(world: &World) -> Self {
        let players = world.players.iter().map(|player| (text::name_key(&player.name), player.id)).collect();
        Self { players, ..Self::default() }
    }
}

// New records are written here and not through the commands that add one, which load the world anew each time.
impl Tx<'_> {
    pub(super) fn import_societies(&mut self, rows: Vec<SocietyRow>) -> Result<Tally> {
        let world = self.world()?;
        let origin = self.decree(None, Secrecy::PUBLIC)?;
        let mut run = SheetsRun::new(&world);
        // A table that is older than a renaming still means the same society.
        let first_names = world.societies.iter().map(|sheet| (&sheet.record.name, sheet));
        let names = first_names.chain(world.societies.iter().map(|sheet| (&sheet.name, sheet)));
        let known: HashMap<_, _> = names.map(|(name, sheet)| (text::name_key(name), sheet)).collect();
        for row in rows {
            let before = self.store.revision();
            let found = known.get(&text::name_key(&row.name)).copied();
            let sheet = match found {
                Some(sheet) => sheet.clone(),
                None => {
                    let society = Society { secrecy: origin.secrecy.clone(), ..Society::new(&row.name, origin.round) };
                    let id = self.store.insert(&society)?;
                    self.adopt_article(PageId::Society(id), &society.name)?;
                    self.receipt.subjects.push(id.into());
                    SocietySheet::new(Society { id, ..society })
                }
            };
            let player = self.player_after(row.player, sheet.player, &mut run)?;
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
            self.store.update(&record)?;
            if let Some(secrecy) = run.hiding(&sheet.name, row.secret, &record.secrecy, player, origin.round) {
                self.set_fact_secrecy(record.id, secrecy)?;
            }
            self.import_fields(sheet.id.into(), row.fields, &mut run.field_names, &origin)?;
            self.add_notes(sheet.id.into(), &row.notes)?;
            run.tally.count(sheet.name, found.is_none(), before, self);
        }
        Ok(self.sum_up(run))
    }

    pub(super) fn import_persons(&mut self, rows: Vec<PersonRow>, mut world: World) -> Result<Tally> {
        let origin = self.decree(None, Secrecy::PUBLIC)?;
        let mut run = SheetsRun::new(&world);
        let last_year = world.calendar.last_year(world.round);
        let matches = matched(&rows, std::mem::take(&mut *world.persons));
        for (row, found) in rows.into_iter().zip(matches) {
            let before = self.store.revision();
            let is_new = found.is_none();
            let sheet = match found {
                Some(sheet) => sheet,
                None => {
                    let person =
                        Person { secrecy: origin.secrecy.clone(), ..Person::new(&row.name, row.society, origin.round) };
                    let id = self.store.insert(&person)?;
                    self.adopt_article(PageId::Person(id), &person.name)?;
                    self.receipt.subjects.push(id.into());
                    PersonSheet::new(Person { id, ..person }, origin.round)
                }
            };
            let player = self.player_after(row.player.clone(), sheet.player, &mut run)?;
            let details = [
                (player != sheet.player).then_some(Detail::Player(player)),
                row.epithet.clone().filter(|epithet| *epithet != sheet.style).map(Detail::Style),
                row.society.filter(|home| Some(*home) != sheet.society).map(|home| Detail::Home(Some(home))),
            ];
            for detail in details.into_iter().flatten() {
                self.set_detail(sheet.id.into(), detail, &origin)?;
            }
            let record = run.life_after(&row, sheet.record.clone(), &world.calendar);
            if record.born > Some(last_year) && record.born != sheet.record.born {
                run.unborn.push(row.name.clone());
            }
            self.store.update(&record)?;
            if let Some(secrecy) = run.hiding(&sheet.name, row.secret, &record.secrecy, player, origin.round) {
                self.set_fact_secrecy(record.id, secrecy)?;
            }
            self.give_abilities(&sheet, row.abilities, &world.rules, &mut run)?;
            self.rate_from_table(sheet.id.into(), &sheet.values, row.levels, &origin)?;
            self.import_fields(sheet.id.into(), row.fields, &mut run.field_names, &origin)?;
            self.add_notes(sheet.id.into(), &row.notes)?;
            run.tally.count(sheet.name, is_new, before, self);
        }
        Ok(self.sum_up(run))
    }

    fn give_abilities(
        &mut self,
        sheet: &PersonSheet,
        names: Vec<String>,
        rules: &Ruleset,
        run: &mut SheetsRun,
    ) -> Result<()> {
        // An ability that was added by hand as "Horse and bow" is two in a table.
        let own = sheet.traits_of(TraitKind::Ability);
        let own = own.flat_map(|held| import::abilities(&held.name, rules).unwrap_or_default());
        let held: BTreeSet<_> = own.map(|name| text::name_key(&name)).collect();
        let warned = self.receipt.warnings.len();
        for name in names.into_iter().filter(|name| !held.contains(&text::name_key(name))) {
            self.give_trait(sheet.id, (TraitKind::Ability, name.clone(), 0), &When::NOW)?;
            // It warns of each that the rules lack, and a table gets one line for them all.
            if self.receipt.warnings.drain(warned..).count() > 0 {
                run.unknown_abilities.insert(text::quoted(&name));
            }
        }
        Ok(())
    }

    fn player_after(
        &mut self,
        given: Option<Option<String>>,
        present: Option<PlayerId>,
        run: &mut SheetsRun,
    ) -> Result<Option<PlayerId>> {
        let Some(Some(name)) = given else { return Ok(present.filter(|_| given.is_none())) };
        let key = text::name_key(&name);
        if let Some(player) = run.players.get(&key) {
            return Ok(Some(*player));
        }
        if run.players.len() >= MOST_PLAYERS {
            let hint = "If the column of players holds something else, give it the meaning “Keep in notes”.";
            return refuse(format!("The table names too many players: the limit is {MOST_PLAYERS}."), hint);
        }
        let player = self.player_named(&name)?;
        run.players.insert(key, player);
        Ok(Some(player))
    }

    fn sum_up(&mut self, run: SheetsRun) -> Tally {
        self.warn_of(run.still_secret, |names| {
            format!("Still secret, since an import never reveals anything: {names}.")
        });
        self.warn_of(run.told_deaths, |names| {
            format!("A death that is an event of the history keeps its year: {names}.")
        });
        self.warn_of(run.unborn, |names| format!("Not born until after the round in play: {names}."));
        self.warn_of(run.unknown_abilities.into_iter().collect(), |names| {
            format!("An ability gives no bonus until the rules list it: {names}.")
        });
        run.tally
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
}

impl SheetsRun {
    fn life_after(&mut self, row: &PersonRow, mut person: Person, calendar: &Calendar) -> Person {
        person.kind = row.kind.unwrap_or(person.kind);
        person.pronoun = row.pronoun.unwrap_or(person.pronoun);
        person.born = row.born.or(person.born);
        match row.died.filter(|died| Some(*died) != person.died) {
            Some(_) if person.ended_by.is_some() => self.told_deaths.push(row.name.clone()),
            Some(died) => {
                person.died = Some(died);
                person.last_round = calendar.round_of(died).or(Some(Round(0)));
            }
            None => {}
        }
        person
    }

    /// A table can hide something. It never reveals, since it may be older than the secret.
    fn hiding(
        &mut self,
        name: &str,
        secret: Option<bool>,
        now: &Secrecy,
        player: Option<PlayerId>,
        today: Round,
    ) -> Option<Secrecy> {
        match (secret, now.is_secret(today)) {
            (Some(true), false) => return Some(Secrecy { prepared: now.prepared, ..Secrecy::among(player) }),
            (Some(false), true) => self.still_secret.push(name.into()),
            _ => {}
        }
        None
    }
}

/// Who each row is about. Names recur in a dynasty, so the same years decide first, then the same birth, and then
/// whether the lives overlap.
fn matched(rows: &[PersonRow], everybody: Vec<PersonSheet>) -> Vec<Option<PersonSheet>> {
    let first_names: HashMap<_, _> =
        everybody.iter().map(|it| (text::name_key(&it.record.name), text::name_key(&it.name))).collect();
    let mut bearers: HashMap<_, Vec<_>> = HashMap::new();
    for (at, sheet) in everybody.iter().enumerate() {
        bearers.entry(text::name_key(&sheet.name)).or_default().push((at, sheet.record.born, sheet.record.died));
    }
    let apart = |died: Option<Year>, born: Option<Year>| died.zip(born).is_some_and(|(died, born)| died < born);
    let mut unclaimed: Vec<_> = everybody.into_iter().map(Some).collect();
    let mut found = vec![None; rows.len()];
    for pass in 0..3 {
        for (row, slot) in rows.iter().zip(&mut found).filter(|(_, slot)| slot.is_none()) {
            let name = text::name_key(&row.name);
            let name = first_names.get(&name).filter(|_| !bearers.contains_key(&name)).unwrap_or(&name);
            let Some(lives) = bearers.get_mut(name) else { continue };
            let at = match pass {
                0 => lives.iter().position(|&(_, born, died)| (born, died) == (row.born, row.died)),
                1 => lives.iter().rposition(|&(_, born, _)| born == row.born),
                _ => lives.iter().rposition(|&(_, born, died)| !apart(row.died, born) && !apart(died, row.born)),
            };
            *slot = at.and_then(|at| unclaimed[lives.remove(at).0].take());
        }
    }
    found
}
