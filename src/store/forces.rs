//! The tables and queries of assets, armies and the sides of wars.

use rusqlite::types::Value;

use super::field::{Cells, Field, json_fields, word_fields};
use super::record::table;
use super::{Result, Store};
use crate::world::{
    Asset, Benefit, Formation, ProvinceId, Round, Serves, Side, SocietyId, Stance, Strength, Treaty, WarKey,
};

json_fields!(Strength);
word_fields!(Serves, Side);
table!(Asset, "asset", [society, benefit, first_round, last_round, cause, secrecy]);
table!(Formation, "formation", [society, name, strength, first_round, cause, secrecy]);
table!(Stance, "stance", [war, society, side, first_round, cause, secrecy]);

impl Field for WarKey {
    const COLUMNS: &'static [&'static str] = &["attacker", "defender", "war_round"];

    fn write(&self, row: &mut Vec<Value>) -> Result<()> {
        self.attacker.write(row)?;
        self.defender.write(row)?;
        self.round.write(row)
    }

    fn read(cells: &mut Cells<'_, '_>) -> Result<Self> {
        Ok(Self { attacker: cells.take()?, defender: cells.take()?, round: cells.take()? })
    }
}

impl Field for Benefit {
    const COLUMNS: &'static [&'static str] = &["name", "by", "helps", "serves", "province"];

    fn write(&self, row: &mut Vec<Value>) -> Result<()> {
        self.name.write(row)?;
        self.by.write(row)?;
        self.helps.write(row)?;
        self.serves.write(row)?;
        self.province.write(row)
    }

    fn read(cells: &mut Cells<'_, '_>) -> Result<Self> {
        Ok(Self {
            name: cells.take()?,
            by: cells.take()?,
            helps: cells.take()?,
            serves: cells.take()?,
            province: cells.take()?,
        })
    }
}

impl Store {
    /// Gives wars that have just been read their stances.
    pub(super) fn read_stances(&self, treaties: &mut [Treaty]) -> Result<()> {
        let rounds = || treaties.iter().filter_map(Treaty::war_key).map(|key| key.round.0);
        let Some((first, last)) = rounds().min().zip(rounds().max()) else { return Ok(()) };
        for stance in
            self.select::<Stance>("WHERE war_round BETWEEN ? AND ? ORDER BY first_round, id", [first, last])?
        {
            let wars = treaties.iter_mut().filter(|war| war.war_key() == Some(stance.war));
            wars.for_each(|war| war.stances.push(stance.clone()));
        }
        Ok(())
    }

    /// All that there have been, oldest first.
    pub fn wars(&self) -> Result<Vec<Treaty>> {
        self.select("WHERE kind = 'war' ORDER BY first_round, id", [])
    }

    /// Those that the GM has named.
    pub fn named_wars(&self) -> Result<Vec<Treaty>> {
        self.select("WHERE name <> '' AND +kind = 'war' ORDER BY id", [])
    }

    /// There may be a public one and a secret one.
    pub fn wars_begun(&self, key: WarKey) -> Result<Vec<Treaty>> {
        let clause = "WHERE kind = 'war' AND society = ? AND other = ? AND first_round = ? ORDER BY id";
        self.select(clause, [key.attacker.number(), key.defender.number(), key.round.0.into()])
    }

    /// Those that two others began, and that a society has joined.
    pub fn wars_joined_by(&self, society: SocietyId) -> Result<Vec<Treaty>> {
        let clause = "WHERE kind = 'war' AND society <> ?1 AND other <> ?1 AND (society, other, first_round) IN
                      (SELECT attacker, defender, war_round FROM stance WHERE stance.society = ?1) ORDER BY id";
        self.select(clause, [society.number()])
    }

    /// Those that count in a round, oldest first.
    pub fn assets(&self, round: Round) -> Result<Vec<Asset>> {
        let mut assets = self.lasting::<Asset>(round)?;
        assets.sort_by_key(|asset| (asset.first_round, asset.id));
        Ok(assets)
    }

    pub fn assets_in(&self, province: ProvinceId) -> Result<Vec<Asset>> {
        self.select("WHERE province = ?", [province.number()])
    }

    /// Up to a round, oldest first.
    pub fn formations(&self, last: Round) -> Result<Vec<Formation>> {
        self.select("WHERE first_round <= ? ORDER BY first_round, id", [last.0])
    }
}
