//! Full-text search of names and prose.
