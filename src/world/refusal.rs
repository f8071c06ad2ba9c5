//! Why something asked for cannot be done.

use std::fmt;

/// Bad input or an impossible request, as opposed to a failure of the disk. Both parts are whole sentences.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub cause: String,
    /// What to do instead. May be empty.
    pub hint: String,
}

impl Refusal {
    pub fn new(cause: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { cause: cause.into(), hint: hint.into() }
    }

    /// For errors whose own message says it all.
    pub fn because(cause: impl fmt::Display) -> Self {
        Self::new(cause.to_string(), "")
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.cause, if self.hint.is_empty() { "" } else { " " }, self.hint)
    }
}

impl std::error::Error for Refusal {}
