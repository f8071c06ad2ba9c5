//! Why the app chose an event for a society that had nobody to choose for it.

use crate::words::words;

words! {
    /// The weightiest thing that made the choice likelier, among those that everybody knew. Mere chance has none.
    pub enum Reason {
        Claim = "claim", "A claim on their land";
        Enmity = "enmity", "Bad relations";
        /// The target had grown too great.
        Fear = "fear", "Fear of an overgrown realm";
        /// It suits the society's orientation.
        Temper = "temper", "Its orientation";
        Border = "border", "A shared border";
        /// The society itself had grown too great to hold together.
        Overgrowth = "overgrowth", "An overgrown realm";
        /// The land could no longer be reached from the rest of its realm.
        CutOff = "cut-off", "Land cut off from its realm";
    }
}
