//! The house subcommands.
