//! The past of one society or person, and search.

mod course;

pub use course::Course;
