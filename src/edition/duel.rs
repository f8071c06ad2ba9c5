//! Duels as an audience knows them.
