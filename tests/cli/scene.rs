//! The scene subcommands.
