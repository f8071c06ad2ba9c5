//! Commands on assets, armies and fleets.

mod army;
mod asset;

use super::{Result, refuse};

/// The limit of a modifier, of Force and of Size, either way.
const LARGEST: u32 = 100;

fn check_number(what: &str, number: i32) -> Result<()> {
    if number.unsigned_abs() > LARGEST {
        return refuse(format!("{what} of {number} is too large."), format!("Give {LARGEST} at most, either way."));
    }
    Ok(())
}
