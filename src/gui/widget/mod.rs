//! The parts that every screen is made of. Those that show things of a campaign are in `gui::view`.
//!
//! | For | Use |
//! |---|---|
//! | text | [`title`], [`heading`], [`caps`], [`body`], [`strong`], [`muted`], [`small`], [`serif`], [`italic`], [`toned`] |
//! | a screen | [`page`] of a [`header`] and [`panel`]s; [`card`], [`section`], [`scroll`], [`line`], [`spread`], [`flow`], [`rule`], [`empty`], [`note`], [`tip`] |
//! | buttons | [`primary`], [`secondary`], [`onward`], [`quiet`], [`danger`], [`link`]; [`unless`] disables one and says why |
//! | chips and lists | [`chip`], [`chip_button`], [`tabs`], [`list_row`], [`pager`] |
//! | choices | [`pick`] (always searchable), [`pick_word`], [`popover`], [`checkbox`], [`stepper`], [`labelled`] |
//! | typing | [`input`] over a `String`, for forms; [`Field`] and [`Prose`], for text that saves itself; [`path_input`] |
//! | play | [`ladder`], [`fudge_dice`], [`die`], [`histogram`], [`meter`], [`progress`] |
//! | the rest | [`dialog`], [`keys`], [`drawing`], [`image()`], [`reveal`] |
//!
//! The renderer is tiny-skia, which repaints only what changed. It smears shadows, so use none, and it takes an
//! uncached canvas as changed in every frame, so draw through [`drawing`].

mod button;
mod control;
mod density;
mod dialog;
mod double_click;
mod draft;
mod drawing;
mod frame;
mod gauge;
mod history;
mod image;
mod input;
mod keyboard;
mod listening;
mod menu;
mod pasting;
mod path;
mod picker;
mod popup;
mod prose;
mod scrolling;
mod text;
pub mod wrap;

pub use self::image::{image, image_handle};
pub use button::{
    chip, chip_button, danger, link, list_row, onward, opening_row, primary, quiet, secondary, tabs, unless,
};
pub use control::{checkbox, labelled, pager, stepper};
pub use density::{density, magnified, with_density, zoomed};
pub use dialog::{dialog, modal};
#[cfg(any(test, feature = "bench"))]
pub use double_click::forget_last_click;
pub use double_click::single_steps;
pub use draft::Field;
pub use drawing::{drawing, label};
pub use frame::{card, empty, explained, flow, header, line, note, page, panel, rule, section, spread, tip, tip_below};
pub use gauge::{Ring, die, die_colour, fudge_dice, histogram, ladder, meter, progress};
pub use input::{input, select_focused};
pub use keyboard::key_name;
pub use listening::{keys, keys_first, on_turning_away, typing};
pub use path::{Browse, path_input, typed_path};
pub use picker::{Pick, pick, pick_word};
pub use popup::popover;
pub use prose::{Edit, Prose};
pub use scrolling::{at_least, reveal, scroll, scroll_both};
pub use text::{body, caps, findable, heading, italic, muted, serif, small, strong, title, toned};
