//! Whether a file's tables, indexes and triggers are ours. One that is not could run any SQL at our next step.

use std::collections::BTreeMap;

use rusqlite::Connection;

use super::upgrade::{Formats, version};
use super::{Result, file};
use crate::picture::Digest;
use crate::world::text;

/// The digest of each format's schema. It only spares building that schema for comparison, which takes longer than
/// most commands do.
const DIGESTS: [&str; 2] = [
    "870e2163bd2f6be6fed28592cae28af3bff3d08f0bce1b95e4b66133e12b3eb5",
    "366462a20916f24ecf37d9a0b7a1b2579736ecac657de5c608a443a756c02b80",
];

/// What SQLite adds when a viewer analyses the file. They hold numbers, and run nothing.
const STATISTICS: [&str; 2] =
    ["CREATE TABLE sqlite_stat1(tbl,idx,stat)", "CREATE TABLE sqlite_stat4(tbl,idx,neq,nlt,ndlt,sample)"];

/// The SQL of each part, by its kind and name.
#[derive(Default, PartialEq)]
pub(super) struct Schema(BTreeMap<(String, String), String>);

impl Schema {
    pub fn of(db: &Connection) -> Result<Self> {
        let mut statement = db.prepare_cached("SELECT type, name, coalesce(sql, '') FROM sqlite_schema")?;
        let parts = statement.query_map([], |row| Ok(((row.get(0)?, row.get(1)?), row.get::<_, String>(2)?)))?;
        let parts = parts.collect::<rusqlite::Result<Vec<_>>>()?.into_iter();
        let parts = parts.filter(|(_, sql)| !STATISTICS.contains(&sql.as_str()));
        Ok(Self(parts.map(|(part, sql)| (part, without_layout(&sql))).collect()))
    }

    /// How a file differs from what its format should be, a clause each.
    pub fn strange_parts(db: &Connection, formats: Formats) -> Result<Vec<String>> {
        let own = Self::of(db)?;
        let format = version(db)?.min(formats.len());
        if DIGESTS.get(format.wrapping_sub(1)) == Some(&own.digest().as_str()) {
            return Ok(Vec::new());
        }
        Ok(own.differences_from(&Self::of(&file::blank(&formats[..format])?)?))
    }

    pub fn differences_from(&self, model: &Self) -> Vec<String> {
        let named = |(kind, name): &(String, String)| format!("the {kind} {}", text::quoted(name));
        let strange = self.0.iter().filter_map(|(part, sql)| match model.0.get(part) {
            None => Some(format!("{} has been added", named(part))),
            Some(ours) => (ours != sql).then(|| format!("{} has been altered", named(part))),
        });
        let missing = model.0.keys().filter(|part| !self.0.contains_key(part));
        strange.chain(missing.map(|part| format!("{} is missing", named(part)))).collect()
    }

    fn digest(&self) -> String {
        let parts = self.0.iter().flat_map(|((kind, name), sql)| [kind, "\0", name, "\0", sql, "\0"]);
        Digest::of(parts.collect::<String>().as_bytes()).0
    }
}

/// Without comments, and with one space for any run of them. What is quoted stays as it is.
fn without_layout(sql: &str) -> String {
    let mut plain = String::with_capacity(sql.len());
    let mut quote = None;
    let mut letters = sql.chars().peekable();
    while let Some(mut letter) = letters.next() {
        match (quote, letter) {
            (Some(mark), _) => quote = (letter != mark).then_some(mark),
            (None, '\'' | '"') => quote = Some(letter),
            (None, '-') if letters.peek() == Some(&'-') => letter = letters.find(|it| *it == '\n').unwrap_or('\n'),
            (None, _) => {}
        }
        if quote.is_some() || !letter.is_ascii_whitespace() {
            plain.push(letter);
        } else if !plain.ends_with(' ') {
            plain.push(' ');
        }
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::super::upgrade::MIGRATIONS;
    use super::*;

    #[test]
    fn the_digests_are_those_of_the_scripts() {
        let digest = |format| Schema::of(&file::blank(&MIGRATIONS[..format]).unwrap()).unwrap().digest();
        assert_eq!((1..=MIGRATIONS.len()).map(digest).collect::<Vec<_>>(), DIGESTS, "copy the left to DIGESTS");
    }

    #[test]
    fn layout_does_not_count_and_nothing_hides_behind_quoted_dashes() {
        assert_eq!(without_layout("a  INTEGER, -- it's a number\r\n    b"), "a INTEGER, b");
        assert_eq!(without_layout("IN ('x--' || evil() || '\n')"), "IN ('x--' || evil() || '\n')");
    }
}
