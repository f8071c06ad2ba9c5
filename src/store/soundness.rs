//! Looks for damage: in the pages, in the schema, in the keys, and in rows that do not read as records.

use super::field::Cells;
use super::schema::Schema;
use super::upgrade::MIGRATIONS;
use super::{Error, Patch, Record, Result, Store};
use crate::world::{Map, each_kind};

/// Past this many of one kind, more would tell nobody anything.
const MOST: usize = 20;

/// Like `each_kind!`, for the records that are no facts.
macro_rules! each_other_record {
    ($name:ident => $body:block) => {{
        use $crate::store::rulesets::Version;
        use $crate::world::{Age, Chapter, Consequence, Header, Player, Session, duel, land, scene};
        each_other_record!(
            $name => $body
            Header, Version, Player, Session, Age, Chapter, Consequence, land::Province, duel::Duel, duel::DuelMove,
            scene::Staging, scene::Part, scene::TurnRecord, scene::Ranks, scene::Tally
        );
    }};
    ($name:ident => $body:block $($record:ty),+) => {
        $({
            type $name = $record;
            $body
        })+
    };
}
pub(super) use each_other_record;

impl Store {
    /// What is wrong, a line each. Each stage runs only if those before it found nothing.
    pub fn damage(&self) -> Result<Vec<String>> {
        let _reading = self.read()?;
        for stage in [
            // First, since the check of the pages works out every index and constraint.
            Self::damaged_schema,
            Self::damaged_pages,
            Self::dangling_keys,
            Self::damaged_rows,
            Self::wrong_totals,
            Self::altered_blobs,
            Self::damaged_map,
            Self::damaged_pictures,
        ] {
            match stage(self) {
                Ok(found) if found.is_empty() => {}
                Err(Error::Damaged(cause)) => return Ok(vec![cause]),
                found => return found,
            }
        }
        Ok(Vec::new())
    }

    fn damaged_pages(&self) -> Result<Vec<String>> {
        let found = self.rows(&format!("PRAGMA integrity_check({MOST})"), [], |cells| cells.take::<String>())?;
        Ok(found
            .iter()
            .flat_map(|report| report.lines())
            .filter(|line| *line != "ok" && !line.starts_with("***"))
            .map(Into::into)
            .collect())
    }

    fn damaged_schema(&self) -> Result<Vec<String>> {
        Ok(Schema::strange_parts(&self.db, MIGRATIONS)?.into_iter().take(MOST).collect())
    }

    fn dangling_keys(&self) -> Result<Vec<String>> {
        let sql = format!("SELECT \"table\", rowid, parent FROM pragma_foreign_key_check LIMIT {MOST}");
        self.rows(&sql, [], |cells| {
            Ok(format!("{} {} refers to a missing {}", cells.text()?, cells.take::<i64>()?, cells.text()?))
        })
    }

    fn damaged_rows(&self) -> Result<Vec<String>> {
        let mut found = Vec::new();
        each_other_record!(T => { found.extend(self.unreadable::<T>()?) });
        each_kind!(T => { found.extend(self.unreadable::<T>()?) });
        let steps = self.rows("SELECT id, swap FROM step", [], |cells| {
            Ok((cells.take::<i64>()?, serde_json::from_str::<Patch>(cells.text()?).is_ok()))
        })?;
        found.extend(
            steps.iter().filter(|(_, sound)| !sound).take(MOST).map(|(id, _)| format!("undo step {id} cannot be read")),
        );
        Ok(found)
    }

    fn damaged_map(&self) -> Result<Vec<String>> {
        let mut found = Vec::new();
        for (number, map) in self.all::<Map>()?.iter().enumerate() {
            found.extend((number > 0).then(|| "it has more than one map".to_owned()));
            map.picture.as_ref().map(|digest| self.picture(digest)).transpose()?;
            let ground = self.ground(map)?;
            for (province, region) in ground.provinces.iter().zip(ground.layout.regions()) {
                if province.cells.is_empty()
                    || province.cells.iter().any(|cell| ground.layout.region_of(*cell) != Some(region))
                {
                    found.push(format!("province {} has no cells, or some that are not its own", province.id));
                }
            }
        }
        found.truncate(MOST);
        Ok(found)
    }

    fn wrong_totals(&self) -> Result<Vec<String>> {
        let sql = "SELECT attribute FROM (
                       SELECT subject, attribute, -total AS steps FROM effect_total
                       UNION ALL SELECT coalesce(society, -person), attribute, \"by\" FROM effect
                       WHERE last_round IS NULL AND known_to = 'all' AND prepared = 0
                   ) GROUP BY subject, attribute HAVING sum(steps) <> 0 LIMIT ?";
        self.rows(sql, [MOST as i64], |cells| {
            Ok(format!("a total of the permanent steps in {} is wrong", cells.text()?))
        })
    }

    fn unreadable<T: Record>(&self) -> Result<Vec<String>> {
        let mut statement = self.db.prepare(&format!("SELECT id, {} FROM {}", T::columns(), T::TABLE))?;
        let mut rows = statement.query([])?;
        let mut found = Vec::new();
        while let Some(row) = rows.next()?.filter(|_| found.len() < MOST) {
            let id: i64 = row.get(0)?;
            found.extend(
                T::from_cells(&mut Cells::new(row)).err().map(|error| format!("{} {id}: {}", T::TABLE, cause(error))),
            );
        }
        Ok(found)
    }
}

fn cause(error: Error) -> String {
    if let Error::Damaged(cause) = error { cause } else { error.to_string() }
}
