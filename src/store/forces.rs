//! The tables and queries of assets, armies and the sides of wars.

use rusqlite::types::Value;

use super::field::{Cells, Field, json_fields, word_fields};
use super::record::table;
use super::{Result, Store};
use crate::world::{Asset, Benefit, Formation, ProvinceId, Round, Serves, Strength};

json_fields!(Strength);
word_fields!(Serves);
table!(Asset, "asset", [society, benefit, first_round, last_round, cause, secrecy]);
table!(Formation, "formation", [society, name, strength, first_round, cause, secrecy]);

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
