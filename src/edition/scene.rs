//! Scenes as an audience knows them.
