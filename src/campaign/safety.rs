//! Backups, checks and dumps.
