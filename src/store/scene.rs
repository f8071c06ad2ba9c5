//! Scenes in the file.
