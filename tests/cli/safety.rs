//! The safety subcommands.
