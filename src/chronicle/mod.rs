//! An edition told as a document, through `templates/`.

pub mod document;
