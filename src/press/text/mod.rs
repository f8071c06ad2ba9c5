//! Styled text made into lines: fonts, shaping, the choice of breaks, and justification.

mod breaks;
mod fonts;
mod lines;
mod prose;
mod shaper;

pub use fonts::{Face, Fonts};
pub use lines::{Flush, Line, Measure};
pub use prose::Prose;
pub use shaper::{Cut, Glyph, Lexicon, Shaper, Word, WordId};
