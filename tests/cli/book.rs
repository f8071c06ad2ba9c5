//! The book subcommands.
