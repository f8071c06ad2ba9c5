//! Duels in the file.
