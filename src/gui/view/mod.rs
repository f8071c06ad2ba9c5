//! Things of a campaign as every screen shows them.
//!
//! | For | Use |
//! |---|---|
//! | arms | [`arms`], [`named`] (arms and a name), [`paint_arms`] inside a drawing |
//! | choosing | [`level_picker`], [`society_picker`], [`person_picker`], [`audience_picker`] |
//! | secrets | [`secrecy_picker`], [`secrecy_chip`] |
//! | values | [`value_row`], [`effect_chip`], [`effect_end`] |
//! | the calendar | [`CalendarForm`] |
//! | rolls | [`odds`], [`dice`], [`outcome_chip`], [`outcome_tone`] |

mod calendar;
mod choice;
mod secrecy;
mod shield;
mod value;

pub use calendar::{CalendarEdit, CalendarForm};
pub use choice::{audience_picker, level_picker, person_picker, society_picker};
pub use secrecy::{secrecy_chip, secrecy_picker};
pub use shield::{arms, named, paint_arms};
pub use value::{dice, effect_chip, effect_end, odds, outcome_chip, outcome_tone, value_row};
