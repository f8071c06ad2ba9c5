//! The tables subcommands.
