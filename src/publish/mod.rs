//! The export flows: an edition, or every player's, to files.
