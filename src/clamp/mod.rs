//! CLAMP scenes: the deck, the turn and the odds.
