//! The built program, driven as a script would drive it.
#![allow(clippy::unwrap_used, reason = "all of this is test code")]

mod program;

mod articles;
mod atlas;
mod book;
mod duel;
mod faiths;
mod forces;
mod house;
mod keeping;
mod layers;
mod licences;
mod map_making;
mod moving;
mod orders;
mod own_fields;
mod pictures;
mod play;
mod safety;
mod scene;
mod sheets;
mod tables;
mod wars;
mod wiki;
mod window;
