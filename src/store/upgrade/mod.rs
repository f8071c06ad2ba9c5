//! The formats of the campaign file, and bringing an older file up to the present one.

mod format_2;
mod matching;
#[cfg(test)]
mod tests;

use rusqlite::{Connection, Transaction, TransactionBehavior};

use super::{Error, Result};

#[derive(Clone, Copy)]
pub(super) enum Migration {
    Script(&'static str),
    /// It works on plain rows, never on records, which will change with later formats.
    Code(fn(&Connection) -> Result<()>),
}

/// What makes each format version, from 1.
pub(super) type Formats<'a> = &'a [&'a [Migration]];

/// A new file goes through them all.
pub(super) const MIGRATIONS: Formats = &[
    &[
        Migration::Script(include_str!("../../../schema/001_campaign.sql")),
        Migration::Script(include_str!("../../../schema/001_duel.sql")),
        Migration::Script(include_str!("../../../schema/001_scene.sql")),
        Migration::Script(include_str!("../../../schema/001_search.sql")),
        Migration::Script(include_str!("../../../schema/001_totals.sql")),
    ],
    &[
        Migration::Script(include_str!("../../../schema/002_consequences.sql")),
        Migration::Code(format_2::convert),
        Migration::Script(include_str!("../../../schema/002_tidy.sql")),
        Migration::Script(include_str!("../../../schema/002_land.sql")),
        Migration::Script(include_str!("../../../schema/002_forces.sql")),
        Migration::Script(include_str!("../../../schema/002_orders.sql")),
        Migration::Script(include_str!("../../../schema/002_articles.sql")),
        Migration::Script(include_str!("../../../schema/002_pictures.sql")),
        Migration::Script(include_str!("../../../schema/002_faiths.sql")),
        Migration::Script(include_str!("../../../schema/002_fields.sql")),
        Migration::Script(include_str!("../../../schema/002_reasons.sql")),
        Migration::Script(include_str!("../../../schema/002_identity.sql")),
    ],
];

pub(super) fn version(db: &Connection) -> Result<usize> {
    Ok(db.pragma_query_value(None, "user_version", |row| row.get::<_, i32>(0))?.unsigned_abs() as usize)
}

/// Runs every migration that the file lacks, or none. `first` runs before them, once no other program can write.
pub(super) fn migrate(db: &Connection, formats: Formats, first: impl FnOnce() -> Result<()>) -> Result<()> {
    // A script may rebuild a table, so the keys are checked once, at the end.
    db.pragma_update(None, "foreign_keys", false)?;
    db.set_prepared_statement_cache_capacity(256);
    let upgrade = Transaction::new_unchecked(db, TransactionBehavior::Immediate)?;
    let lacking = formats.get(version(db)?..).unwrap_or_default();
    if !lacking.is_empty() {
        first()?;
        for migration in lacking.concat() {
            match migration {
                Migration::Script(script) => upgrade.execute_batch(script)?,
                Migration::Code(code) => code(&upgrade)?,
            }
        }
        let dangling = "SELECT \"table\", rowid, parent FROM pragma_foreign_key_check LIMIT 1";
        if let Some(row) = upgrade.prepare(dangling)?.query([])?.next()? {
            let (table, id, parent): (String, i64, String) = row.try_into()?;
            return Err(Error::Damaged(format!("{table} {id} refers to a missing {parent}")));
        }
        upgrade.pragma_update(None, "user_version", formats.len() as i32)?;
    }
    Ok(upgrade.commit()?)
}
