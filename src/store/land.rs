//! The map's tables and queries.

use std::cell::RefCell;
use std::sync::Arc;

use rusqlite::types::Value;

use super::field::{Cells, Field, json_fields, word_fields};
use super::record::table;
use super::{Error, Record, Result, Store};
use crate::geography::{Cell, Point, Terrain};
use crate::picture::{Digest, Picture};
use crate::world::land::{Claim, Ground, Holding, Landmark, LandmarkKind, Map, Province, ProvinceId, ProvinceName};
use crate::world::{Consequence, DatedDetail, Event, Round, SocietyId, Treaty};

json_fields!(Vec<Cell>);
word_fields!(LandmarkKind);
table!(Map, "map", [terrain, picture, first_round, secrecy]);
table!(Province, "province", [name, cells]);
table!(Holding, "holding", [province, society, capital, first_round, through, cause, secrecy]);
table!(Claim, "claim", [province, society, first_round, last_round, through, cause, secrecy]);
table!(ProvinceName, "province_name", [province, name, first_round, secrecy]);
table!(Landmark, "landmark", [kind, name, at, people, first_round, through, cause, secrecy]);

impl Field for Point {
    const COLUMNS: &'static [&'static str] = &["x", "y"];

    fn write(&self, row: &mut Vec<Value>) -> Result<()> {
        row.extend(self.map(|at| Value::Real(at.into())));
        Ok(())
    }

    fn read(cells: &mut Cells<'_, '_>) -> Result<Self> {
        Ok([cells.plain()?, cells.plain()?])
    }
}

/// Every world needs the ground. Whoever draws it can tell by the pointers what has stayed the same.
#[derive(Clone, Default)]
pub struct Cache {
    terrain: RefCell<Option<(Digest, Arc<Terrain>)>>,
    picture: RefCell<Option<(Digest, Arc<Picture>)>>,
    /// With whether its provinces may have been written since.
    ground: RefCell<Option<(Arc<Ground>, bool)>>,
}

impl Cache {
    pub fn doubt(&self) {
        self.ground.borrow_mut().iter_mut().for_each(|(_, is_doubtful)| *is_doubtful = true);
    }
}

impl Store {
    pub fn ground(&self, map: &Map) -> Result<Arc<Ground>> {
        let read = |bytes: Vec<u8>| Terrain::from_bytes(&bytes).map_err(|fault| Error::Damaged(fault.cause));
        let terrain = self.decoded(&self.land.terrain, &map.terrain, read)?;
        let ground = match self.land.ground.take().filter(|(old, _)| Arc::ptr_eq(&old.terrain, &terrain)) {
            Some((old, false)) => old,
            old => match (old, self.all::<Province>()?) {
                (Some((old, _)), provinces) if old.provinces == provinces => old,
                (_, provinces) => Arc::new(Ground::new(terrain, provinces)),
            },
        };
        self.land.ground.replace(Some((ground.clone(), false)));
        Ok(ground)
    }

    pub fn picture(&self, digest: &Digest) -> Result<Arc<Picture>> {
        let read = |bytes| Picture::from_kept(bytes).ok_or_else(|| Error::Damaged("a picture cannot be read".into()));
        self.decoded(&self.land.picture, digest, read)
    }

    fn decoded<T>(
        &self,
        kept: &RefCell<Option<(Digest, Arc<T>)>>,
        digest: &Digest,
        read: impl FnOnce(Vec<u8>) -> Result<T>,
    ) -> Result<Arc<T>> {
        if let Some((_, decoded)) = kept.borrow().as_ref().filter(|(old, _)| old == digest) {
            return Ok(decoded.clone());
        }
        let decoded = Arc::new(read(self.blob(digest)?)?);
        kept.replace(Some((digest.clone(), decoded.clone())));
        Ok(decoded)
    }

    /// Each province's latest in a round, whoever knows it.
    pub fn holdings(&self, round: Round) -> Result<Vec<Holding>> {
        let latest = "WHERE id IN (SELECT (SELECT id FROM holding WHERE province = p.id AND first_round <= ?
                                           ORDER BY first_round DESC, id DESC LIMIT 1) FROM province p)";
        self.select(latest, [round.0])
    }

    /// Up to a round, oldest first.
    pub fn holdings_of(&self, province: ProvinceId, last: Round) -> Result<Vec<Holding>> {
        self.select(
            "WHERE province = ? AND first_round <= ? ORDER BY first_round, id",
            [province.number(), last.0.into()],
        )
    }

    /// Who held a province in a round, by the holdings that count.
    pub fn holding_in(
        &self,
        province: ProvinceId,
        round: Round,
        counts: &dyn Fn(&Holding) -> bool,
    ) -> Result<Option<Holding>> {
        let clause = "WHERE province = ? AND first_round <= ? ORDER BY first_round DESC, id DESC";
        self.first_that(clause, [province.number(), round.0.into()], counts)
    }

    /// A society's first land, by the holdings that count.
    pub fn first_holding(&self, society: SocietyId, counts: &dyn Fn(&Holding) -> bool) -> Result<Option<Holding>> {
        self.first_that("WHERE society = ? ORDER BY first_round, id", [society.number()], counts)
    }

    /// Those that a society has held at any time up to a round, whoever knows it.
    pub fn provinces_ever_held(&self, society: SocietyId, last: Round) -> Result<Vec<ProvinceId>> {
        let sql = "SELECT DISTINCT province FROM holding WHERE society = ? AND first_round <= ?";
        self.rows(sql, [society.number(), last.0.into()], |cells| cells.take())
    }

    /// All that a society has ever taken or been given, oldest first.
    pub fn holdings_by(&self, society: SocietyId) -> Result<Vec<Holding>> {
        self.select("WHERE society = ? ORDER BY first_round, id", [society.number()])
    }

    /// The holdings, claims or landmarks that a secret society had a hand in.
    pub fn through<T: Record>(&self, society: SocietyId) -> Result<Vec<T>> {
        self.select("WHERE through = ?", [society.number()])
    }

    /// The holdings, claims or names of a province, oldest first.
    pub fn of_province<T: Record>(&self, province: ProvinceId) -> Result<Vec<T>> {
        self.select("WHERE province = ? ORDER BY first_round, id", [province.number()])
    }

    pub fn claims(&self, round: Round) -> Result<Vec<Claim>> {
        self.select("WHERE last_round >= ?1 AND +first_round <= ?1 ORDER BY +id", [round.0])
    }

    /// The new names, falls and revivals of societies.
    pub fn society_turns(&self) -> Result<Vec<DatedDetail>> {
        self.select(
            "WHERE person IS NULL AND society IN (SELECT id FROM society) AND key IN ('name', 'fallen') ORDER BY id",
            [],
        )
    }

    pub fn vassalages(&self) -> Result<Vec<Treaty>> {
        self.select("WHERE kind = 'vassalage' ORDER BY id", [])
    }

    pub fn events_placed(&self, province: ProvinceId) -> Result<Vec<Event>> {
        self.select("WHERE place = ?", [province.number()])
    }

    /// Every change that names a province.
    pub fn changes_of_land(&self) -> Result<Vec<Consequence>> {
        self.select("WHERE instr(change, '\"province')", [])
    }

    /// The accepted events that happened in a province, or changed its holder, oldest first.
    pub fn events_at(&self, province: ProvinceId) -> Result<Vec<Event>> {
        let clause =
            "WHERE id IN (SELECT id FROM event WHERE place = ?1 UNION SELECT cause FROM holding WHERE province = ?1)
                      AND +status = 'accepted' ORDER BY round, position, id";
        self.select(clause, [province.number()])
    }
}
