//! How much a history reads.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HistoryDepth {
    /// With the sheets of its last round, which the matter at the back of a book needs.
    Whole,
    /// Without them, which is enough for a chapter or a story.
    NoSheets,
}
