//! The built program, driven as a script would drive it.

mod program;

mod book;
mod duel;
mod house;
mod layers;
mod play;
mod safety;
mod scene;
mod sheets;
mod tables;
