//! The decisions of Interactive History, as pure functions of a world.
