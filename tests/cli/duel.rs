//! The duel subcommands.
