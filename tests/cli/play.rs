//! The play subcommands.
