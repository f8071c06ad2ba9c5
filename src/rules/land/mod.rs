//! Land in play. Every rule here decides from the [`Holders`](crate::world::land::Holders) that an event's own audience
//! knows, and does nothing in a campaign that has no map.

mod advice;
mod conquest;
mod parting;
mod reach;
mod settling;

pub(super) use advice::{objections, offer, warnings};
pub use conquest::{claimed_stake, last_province_lost, spoils};
pub(super) use conquest::{conquest, is_contested};
pub use parting::{breakaway, homecoming, is_overgrown, outpost};
pub use reach::shares_a_border;
pub(super) use reach::temptations;
pub use settling::free_land;
pub(super) use settling::{settlement, settlers};

use crate::world::Ruleset;

/// +1 if a society's land has doubled since its Scope last changed, −1 if it has halved, and otherwise 0.
pub fn scope_step(rules: &Ruleset, then: usize, now: usize) -> i32 {
    let times = rules.land.scope_times as usize;
    if times < 2 || then == 0 || now == 0 {
        return 0;
    }
    i32::from(now >= then * times) - i32::from(now * times <= then)
}
