//! The past of one society or person, and search.
