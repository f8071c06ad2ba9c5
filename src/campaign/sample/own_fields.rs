//! The sample's mottoes and treasuries, and other fields of the GM's own.

use super::cast::Cast;
use super::script::Script;
use crate::campaign::Result;
use crate::campaign::own_field::Command;
use crate::campaign::society::When;
use crate::world::{Round, Secrecy, Subject};

pub fn record(t: &mut Script, c: &Cast) -> Result<()> {
    let fields: [(Subject, &str, &str, i32, Secrecy); 8] = [
        (c.halmark.into(), "Motto", "It rains when we say", 1, Secrecy::PUBLIC),
        (c.halmark.into(), "Motto", "Check the footings", 6, Secrecy::PUBLIC),
        (c.ilvane.into(), "Motto", "All rivers come to us", 1, Secrecy::PUBLIC),
        (c.ilvane.into(), "Treasury", "Two hundred thousand ducats", 1, Secrecy::PUBLIC),
        (c.ilvane.into(), "Treasury", "Nine thousand ducats, and the guild spoons", 6, t.secret_of(c.ilvane)?),
        (c.senneth.into(), "Motto", "It is written down", 1, Secrecy::PUBLIC),
        (c.orrin.into(), "Appearance", "Short and broad, with mortar under his nails", 1, Secrecy::PUBLIC),
        (c.hesper.into(), "Ambition", "To learn why the wall fell", 3, Secrecy::PUBLIC),
    ];
    fields.into_iter().try_for_each(|(owner, name, value, round, secrecy)| {
        let when = When { secrecy, ..When::in_round(Round(round)) };
        t.run(Command::Set { owner: owner.into(), name: name.into(), value: value.into(), when }).map(drop)
    })
}
