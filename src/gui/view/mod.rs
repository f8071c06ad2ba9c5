//! Things of a campaign as every screen shows them.
//!
//! | For | Use |
//! |---|---|
//! | arms | [`arms`], [`named`] (arms and a name), [`paint_arms`] inside a drawing |
//! | pictures | [`exhibit()`] (with its [`caption`]), [`thumbnail`] |
//! | choosing | [`level_picker`], [`society_picker`], [`person_picker`], [`audience_picker`], [`reader_field`] |
//! | secrets | [`secrecy_picker`], [`fact_secrecy_picker`], [`result_secrecy_picker`], [`secret_mark`], [`fact_mark`] |
//! | names | [`does`], [`ruler`], [`dignity`], [`highest_office`], [`treaty_name`], [`action_name`] |
//! | values | [`value_row`], [`effect_chip`], [`effect_end`] |
//! | the land | [`map()`], [`swatch`], [`realm_name`], [`transfer_words`] |
//! | the text of an article | [`markup()`] |
//! | faiths | [`faith_picker`], [`following_colour`] |
//! | the calendar | [`CalendarForm`] |
//! | rolls | [`odds`], [`dice`], [`outcome_chip`], [`outcome_tone`] |

mod calendar;
mod choice;
mod exhibit;
mod faith;
mod land;
pub mod map;
mod markup;
mod names;
mod secrecy;
mod shield;
mod value;

pub use crate::edition::marks::secret_words;
pub use crate::world::text::does;
pub use calendar::{CalendarEdit, CalendarForm};
pub use choice::{audience_picker, is_present, level_picker, person_picker, reader_field, society_picker};
pub use exhibit::{caption, exhibit, thumbnail};
pub use faith::{faith_options, faith_picker, following_colour, following_options};
pub use land::{realm_name, swatch, transfer_words};
pub use map::map;
pub use markup::{Click, markup, plain_markup};
pub use names::{action_name, dignity, highest_office, ruler, treaty_name};
pub use secrecy::{
    audience_secrecy_picker, fact_mark, fact_secrecy_picker, hidden_by, mark, office_words, reminder_words,
    result_secrecy_picker, secrecy_chip, secrecy_picker, secret_frame, secret_mark, sheet_mark, starred_name,
    value_mark,
};
pub use shield::{arms, named, paint_arms};
pub use value::{
    dice, effect_chip, effect_end, effect_tone, lasting, odds, outcome_chip, outcome_tone, value_row, value_word,
};
