//! Land in play. Every rule here decides from the [`Holders`] that an event's own audience knows.

use crate::world::Ruleset;

/// +1 if a society's land has doubled since its Scope last changed, −1 if it has halved, and otherwise 0.
pub fn scope_step(rules: &Ruleset, then: usize, now: usize) -> i32 {
    let times = rules.land.scope_times as usize;
    if times < 2 || then == 0 || now == 0 {
        return 0;
    }
    i32::from(now >= then * times) - i32::from(now * times <= then)
}
