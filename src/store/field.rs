//! How each type of value lies in columns.

use base64::prelude::{BASE64_STANDARD, Engine};
use chrono::NaiveDate;
use rusqlite::types::{FromSql, Value, ValueRef};

use super::{Error, Result};
use crate::fudge::Level;
use crate::world::{
    Arms, AttrKey, Calendar, Cause, Change, Check, Detail, Edits, EventKind, FlagKind, Id, KinKind, KnownTo, Pair,
    PersonKind, Phase, Prominence, Pronoun, Reason, Round, Secrecy, Status, Subject, Topic, TraitKind, TreatyKind,
    Verdict, Year,
};

/// A value that fills one column, or a few that lie side by side.
pub trait Field: Sized {
    /// The columns' names, where they are not just the field's own. `{}` stands for that.
    const COLUMNS: &'static [&'static str] = &[];

    fn write(&self, row: &mut Vec<Value>) -> Result<()>;

    fn read(cells: &mut Cells<'_, '_>) -> Result<Self>;
}

/// A row, read from left to right.
pub struct Cells<'a, 'stmt> {
    row: &'a rusqlite::Row<'stmt>,
    at: usize,
}

impl<'a, 'stmt> Cells<'a, 'stmt> {
    pub fn new(row: &'a rusqlite::Row<'stmt>) -> Self {
        Self { row, at: 0 }
    }

    pub fn take<T: Field>(&mut self) -> Result<T> {
        T::read(self)
    }

    pub fn text(&mut self) -> Result<&'a str> {
        self.cell()?.as_str().map_err(|error| Error::Damaged(error.to_string()))
    }

    pub fn plain<T: FromSql>(&mut self) -> Result<T> {
        T::column_result(self.cell()?).map_err(|error| Error::Damaged(error.to_string()))
    }

    fn cell(&mut self) -> Result<ValueRef<'a>> {
        self.at += 1;
        Ok(self.row.get_ref(self.at - 1)?)
    }
}

/// One column: `column!(Type, |value| to_sql, |cells| from_sql)`.
macro_rules! one_column {
    ($type:ty, |$value:ident| $write:expr, |$cells:ident| $read:expr) => {
        impl $crate::store::field::Field for $type {
            fn write(&self, row: &mut Vec<rusqlite::types::Value>) -> $crate::store::Result<()> {
                let $value = self;
                row.push($write.into());
                Ok(())
            }

            fn read($cells: &mut $crate::store::field::Cells<'_, '_>) -> $crate::store::Result<Self> {
                $read
            }
        }
    };
}

/// Enums of `words!`, each kept as its key.
macro_rules! word_fields {
    ($($type:ty),+ $(,)?) => {$(
        $crate::store::field::one_column!($type, |value| $crate::words::Words::key(*value).to_owned(), |cells| {
            let word = cells.text()?;
            let known = <$type as $crate::words::Words>::ALL.iter().find(|known| $crate::words::Words::key(**known) == word);
            known.copied().ok_or_else(|| $crate::store::Error::Damaged(format!("“{word}” is an unknown word")))
        });
    )+};
}

/// Nested values that no query looks into, kept as JSON.
macro_rules! json_fields {
    ($($type:ty),+ $(,)?) => {$(
        $crate::store::field::one_column!($type, |value| serde_json::to_string(value)?, |cells| {
            Ok(serde_json::from_str(cells.text()?)?)
        });
    )+};
}

pub(super) use {json_fields, one_column, word_fields};

one_column!(String, |text| text.clone(), |cells| cells.plain());
one_column!(bool, |flag| *flag, |cells| cells.plain());
one_column!(i32, |number| *number, |cells| cells.plain());
one_column!(i64, |number| *number, |cells| cells.plain());
one_column!(u32, |number| *number, |cells| cells.plain());
one_column!(u64, |number| number.cast_signed(), |cells| cells.plain().map(i64::cast_unsigned));
one_column!(NaiveDate, |date| date.to_string(), |cells| cells.plain());
one_column!(Round, |round| round.0, |cells| cells.plain().map(Round));
one_column!(Year, |year| year.0, |cells| cells.plain().map(Year));
one_column!(AttrKey, |key| key.to_string(), |cells| cells.text().map(AttrKey::from));
one_column!(Level, |level| level.value(), |cells| Level::try_from(cells.plain::<i32>()?).map_err(Error::Damaged));
word_fields!(Phase, PersonKind, Pronoun, KinKind, TraitKind, TreatyKind, FlagKind, EventKind, Status, Prominence);
word_fields!(Reason);
json_fields!(Calendar, Arms, Box<Check>, Verdict, Change, Box<Change>, Box<Edits>);
// Nearly all of these lists are empty, and there may be thousands to read.
one_column!(Vec<String>, |list| serde_json::to_string(list)?, |cells| match cells.text()? {
    "[]" => Ok(Vec::new()),
    json => Ok(serde_json::from_str(json)?),
});

impl<T> Field for Id<T> {
    fn write(&self, row: &mut Vec<Value>) -> Result<()> {
        self.number().write(row)
    }

    fn read(cells: &mut Cells<'_, '_>) -> Result<Self> {
        cells.plain().map(Id::new)
    }
}

impl<T: Field> Field for Option<T> {
    const COLUMNS: &'static [&'static str] = T::COLUMNS;

    fn write(&self, row: &mut Vec<Value>) -> Result<()> {
        match self {
            Some(value) => value.write(row)?,
            None => row.resize(row.len() + T::COLUMNS.len().max(1), Value::Null),
        }
        Ok(())
    }

    fn read(cells: &mut Cells<'_, '_>) -> Result<Self> {
        let end = cells.at + T::COLUMNS.len().max(1);
        if (cells.at..end).all(|at| matches!(cells.row.get_ref(at), Ok(ValueRef::Null))) {
            cells.at = end;
            return Ok(None);
        }
        cells.take().map(Some)
    }
}

impl Field for Subject {
    const COLUMNS: &'static [&'static str] = &["society", "person"];

    fn write(&self, row: &mut Vec<Value>) -> Result<()> {
        self.society().write(row)?;
        self.person().write(row)
    }

    fn read(cells: &mut Cells<'_, '_>) -> Result<Self> {
        match (cells.take()?, cells.take()?) {
            (Some(society), None) => Ok(Self::Society(society)),
            (None, Some(person)) => Ok(Self::Person(person)),
            _ => Err(Error::Damaged("a fact must be about one society or one person".into())),
        }
    }
}

impl Field for Cause {
    const COLUMNS: &'static [&'static str] = &["{}", "{}_consequence"];

    fn write(&self, row: &mut Vec<Value>) -> Result<()> {
        self.event.write(row)?;
        self.consequence.write(row)
    }

    fn read(cells: &mut Cells<'_, '_>) -> Result<Self> {
        Ok(Self { event: cells.take()?, consequence: cells.take()? })
    }
}

impl Field for Topic {
    const COLUMNS: &'static [&'static str] = &["kind", "topic"];

    fn write(&self, row: &mut Vec<Value>) -> Result<()> {
        self.kind().write(row)?;
        self.words().write(row)
    }

    fn read(cells: &mut Cells<'_, '_>) -> Result<Self> {
        let (kind, words) = (cells.take()?, cells.text()?);
        Self::read(kind, words).ok_or_else(|| Error::Damaged(format!("“{words}” is an unknown word")))
    }
}

impl Field for Pair {
    const COLUMNS: &'static [&'static str] = &["society", "other"];

    fn write(&self, row: &mut Vec<Value>) -> Result<()> {
        self.both().iter().try_for_each(|id| id.write(row))
    }

    fn read(cells: &mut Cells<'_, '_>) -> Result<Self> {
        Ok(Self::new(cells.take()?, cells.take()?))
    }
}

impl Field for Secrecy {
    const COLUMNS: &'static [&'static str] = &["known_to", "revealed", "prepared"];

    fn write(&self, row: &mut Vec<Value>) -> Result<()> {
        row.push(Value::Text(match &self.known_to {
            KnownTo::All => "all".into(),
            KnownTo::Players(ids) if !ids.is_empty() => ids.iter().map(Id::to_string).collect::<Vec<_>>().join(" "),
            _ => "gm".into(),
        }));
        self.revealed.write(row)?;
        self.prepared.write(row)
    }

    fn read(cells: &mut Cells<'_, '_>) -> Result<Self> {
        // Whatever cannot be read counts as the GM's alone.
        let known_to = match cells.text()? {
            "all" => KnownTo::All,
            ids => KnownTo::of(ids.split(' ').filter_map(|id| id.parse().ok()).map(Id::new)),
        };
        Ok(Self { known_to, revealed: cells.take()?, prepared: cells.take()? })
    }
}

impl Field for Detail {
    const COLUMNS: &'static [&'static str] = &["key", "value"];

    fn write(&self, row: &mut Vec<Value>) -> Result<()> {
        let json = serde_json::to_value(self)?;
        row.extend([to_cell(&json["key"]), to_cell(&json["value"])]);
        Ok(())
    }

    fn read(cells: &mut Cells<'_, '_>) -> Result<Self> {
        match cells.text()? {
            "passive" => cells.take().map(Self::Passive),
            "fallen" => cells.take().map(Self::Fallen),
            "strength" => cells.take().map(Self::Strength),
            key => Ok(serde_json::from_value(serde_json::json!({"key": key, "value": to_json(cells.cell()?)}))?),
        }
    }
}

/// A cell as JSON, from which [`to_cell`] gives it back.
pub fn to_json(cell: ValueRef<'_>) -> serde_json::Value {
    match cell {
        ValueRef::Null => serde_json::Value::Null,
        ValueRef::Integer(number) => number.into(),
        ValueRef::Real(number) => number.into(),
        ValueRef::Text(bytes) => String::from_utf8_lossy(bytes).into(),
        ValueRef::Blob(bytes) => serde_json::json!({"base64": BASE64_STANDARD.encode(bytes)}),
    }
}

pub fn to_cell(json: &serde_json::Value) -> Value {
    use serde_json::Value as Json;
    match json {
        Json::Null => Value::Null,
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => number.as_i64().map_or_else(|| number.as_f64().into(), Value::Integer),
        Json::String(text) => Value::Text(text.clone()),
        nested => match nested["base64"].as_str().and_then(|text| BASE64_STANDARD.decode(text).ok()) {
            Some(bytes) => Value::Blob(bytes),
            None => Value::Text(nested.to_string()),
        },
    }
}
