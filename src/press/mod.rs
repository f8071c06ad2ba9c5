//! A document set into pages, then PDF, SVG or pixels; also HTML, Markdown and plain text.
//!
//! `text` makes lines, `compose` stacks them and the drawings in a `galley`, and `book` cuts galleys into [`Pages`].

mod album;
mod book;
mod compose;
mod galley;
mod html;
mod markdown;
mod page;
mod paper;
mod pdf;
mod plain;
mod raster;
mod register;
mod sketch;
mod svg;
#[cfg(test)]
mod tests;
mod text;

pub use html::html;
pub use markdown::markdown;
pub use page::Pages;
pub use paper::Paper;
pub use pdf::write as pdf;
pub use plain::{paragraphs, plain};
pub use raster::{MapPainter, Pixels, png};
pub use svg::svg;

use crate::chronicle::document::Document;
use crate::progress::{Cancelled, Progress};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error("The font {name} cannot be put in a PDF ({cause}). Reinstall it, or remove it so that another is used.")]
    Font { name: String, cause: String },
    #[error("The PDF could not be put together: {0}")]
    Pdf(String),
    #[error("The PDF could not be written: {0}")]
    Output(#[from] std::io::Error),
    #[error("The picture could not be made: {0}")]
    Png(String),
    #[error("One of the campaign's pictures is damaged. Check the campaign, and restore a backup.")]
    DamagedPicture,
}

impl From<lopdf::Error> for Error {
    fn from(cause: lopdf::Error) -> Self {
        Self::Pdf(cause.to_string())
    }
}

pub fn set(document: Document, paper: Paper, progress: &Progress) -> Result<Pages, Cancelled> {
    book::set(document, paper, text::Fonts::WithSystem, progress)
}

/// A document's first plate under its title, on a page that is cut to fit them.
pub fn set_map(document: &Document) -> Pages {
    book::set_map(document, text::Fonts::WithSystem)
}
