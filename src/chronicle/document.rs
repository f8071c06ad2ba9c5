//! A book or handout as structure and words, before any layout.
