//! Outside tables turned into commands.
