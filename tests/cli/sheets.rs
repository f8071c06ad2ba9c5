//! The sheets subcommands.
