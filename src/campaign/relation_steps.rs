//! Writing the level of relations. Each audience must see a step start from the level that it knew, or the new level
//! would betray a secret one. So a step moves the public level, and has an echo for each secret level.

use super::facts::Origin;
use super::{Result, Tx, refuse};
use crate::fudge::Level;
use crate::world::{Id, Pair, Relation, Round, SocietyId};

impl Tx<'_> {
    pub fn set_relation(&mut self, a: SocietyId, b: SocietyId, level: Level, origin: &Origin) -> Result<()> {
        let mut new = self.relation_row(a, b, level, origin)?;
        let latest = self.store.relation(new.pair, new.first_round)?;
        if let Some(old) = latest.filter(|old| origin.corrects(old.first_round, old.cause, &old.secrecy)) {
            new.id = old.id;
        }
        self.write_relation(new)
    }

    pub fn shift_relation(&mut self, a: SocietyId, b: SocietyId, by: i32, origin: &Origin) -> Result<()> {
        self.write_relation(Relation { step: Some(by), ..self.relation_row(a, b, Level::FAIR, origin)? })
    }

    fn relation_row(&self, a: SocietyId, b: SocietyId, level: Level, origin: &Origin) -> Result<Relation> {
        if a == b {
            return refuse("A society has no relations with itself.", "Name two different societies.");
        }
        let Origin { round: first_round, cause, secrecy } = origin.clone();
        let phase = match cause.event {
            Some(event) => self.phase_of(&self.store.get(event)?),
            None => self.phase_in(first_round)?,
        };
        Ok(Relation {
            id: Id::NEW,
            pair: Pair::new(a, b),
            first_round,
            phase,
            level,
            step: None,
            echo: false,
            cause,
            secrecy,
        })
    }

    fn write_relation(&mut self, mut new: Relation) -> Result<()> {
        let pair = new.pair;
        let round = new.first_round;
        let last = self.store.relation(pair, Round::LAST)?;
        if let Some(by) = new.step {
            new.level = moved(last.as_ref(), by);
        }
        let is_last = last.as_ref().is_none_or(|last| last.first_round <= round);
        let is_settled = is_last && (new.step.is_none() || last.is_none_or(|last| last.secrecy.is_public(round)));
        if new.id == Id::NEW {
            self.add_fact(new).map(drop)?
        } else {
            self.update_fact(new)?
        }
        if is_settled { Ok(()) } else { self.restate_relations(pair, round) }
    }

    /// Works out a pair's steps and their echoes anew, from a round on.
    pub(super) fn restate_relations(&mut self, pair: Pair, since: Round) -> Result<()> {
        let rows = self.store.relations_since_public(pair, since - 1, Round::LAST)?;
        let (mut stated, later): (Vec<_>, Vec<_>) = rows.into_iter().partition(|it| it.first_round < since);
        let untouched = stated.len();
        let mut ids: Vec<_> = later.iter().map(|it| it.id).collect();
        for row in later.into_iter().filter(|it| !it.echo) {
            let rows = with_echoes(row, &stated);
            stated.extend(rows);
        }
        // Within a round, rows take hold in the order of their ids.
        ids.sort();
        let mut ids = ids.into_iter();
        for row in stated.into_iter().skip(untouched) {
            match ids.next() {
                Some(id) => self.update_fact(Relation { id, ..row })?,
                None => self.add_fact(row).map(drop)?,
            }
        }
        Ok(ids.try_for_each(|id| self.store.delete(id))?)
    }

    /// The row itself, or for an echo, the step that it repeats.
    pub(super) fn step_of(&self, id: Id<Relation>) -> Result<Id<Relation>> {
        let rows = self.store.relations_of(self.store.get(id)?.pair)?;
        Ok(rows.iter().rev().skip_while(|it| it.id != id).find(|it| !it.echo).map_or(id, |step| step.id))
    }
}

fn moved(from: Option<&Relation>, by: i32) -> Level {
    Level::clamped(from.map_or(0, |it| it.level.value()).saturating_add(by))
}

fn with_echoes(row: Relation, earlier: &[Relation]) -> Vec<Relation> {
    let Some(by) = row.step else { return vec![row] };
    let public = earlier.iter().rposition(|it| it.secrecy.is_public(row.first_round));
    let level = moved(public.map(|at| &earlier[at]), by);
    let secret = &earlier[public.map_or(0, |at| at + 1)..];
    let mut rows = vec![Relation { level, ..row.clone() }];
    if secret.iter().any(|it| moved(Some(it), by) != level) {
        for it in secret {
            let secrecy = row.secrecy.narrowed(&it.secrecy);
            rows.retain(|other| !other.echo || other.secrecy != secrecy);
            rows.push(Relation { level: moved(Some(it), by), step: None, echo: true, secrecy, ..row.clone() });
        }
    }
    rows
}
