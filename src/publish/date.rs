//! The date that a PDF bears.

use chrono::{DateTime, Datelike, Utc};

use crate::world::Refusal;

/// The present, unless `SOURCE_DATE_EPOCH` fixes it so that an export can be repeated to the byte.
pub fn of_export() -> Result<DateTime<Utc>, Refusal> {
    let Some(fixed) = std::env::var_os("SOURCE_DATE_EPOCH").filter(|value| !value.is_empty()) else {
        return Ok(Utc::now());
    };
    let seconds = fixed.to_string_lossy().trim().parse().ok();
    let date = seconds.and_then(|seconds| DateTime::from_timestamp(seconds, 0));
    date.filter(|date| (1970..=9999).contains(&date.year())).ok_or_else(|| {
        let cause = format!("SOURCE_DATE_EPOCH is “{}”, which is not a date.", fixed.display());
        Refusal::new(cause, "Set it to the seconds since 1970, or unset it.")
    })
}
