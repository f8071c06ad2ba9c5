//! The environment variables that widen the search for a leak, or narrow one down.

use std::env;
use std::ops::RangeInclusive;
use std::path::PathBuf;

/// `TWINS_SEEDS`: one seed, or a range such as `1-50`.
pub fn seeds() -> RangeInclusive<u64> {
    let typed = env::var("TWINS_SEEDS").unwrap_or("1".into());
    let (first, last) = typed.split_once('-').unwrap_or((&typed, &typed));
    first.parse().unwrap()..=last.parse().unwrap()
}

/// `TWINS_ONLY`: parts of the names of the only kinds of step to play, with bars between them.
pub fn wants(kind: &str) -> bool {
    lists("TWINS_ONLY", kind).unwrap_or(true) && !skips(kind)
}

/// `TWINS_SKIP`: likewise, the kinds of step and the outputs to leave out, to see past a leak that is known.
pub fn skips(name: &str) -> bool {
    lists("TWINS_SKIP", name).unwrap_or(false)
}

fn lists(variable: &str, name: &str) -> Option<bool> {
    env::var(variable).ok().map(|parts| parts.split('|').any(|part| name.contains(part)))
}

/// Whether some kinds of step are left out, so that others may lack what they need.
pub fn is_narrowed() -> bool {
    env::var_os("TWINS_ONLY").or(env::var_os("TWINS_SKIP")).is_some()
}

/// `TWINS_SHRINK`: on a failure, take the time to drop every step that it does not need.
pub fn shrinks() -> bool {
    env::var_os("TWINS_SHRINK").is_some()
}

/// `TWINS_KEEP`: a folder for the campaigns, as they stood when they were last read.
pub fn keep_in() -> Option<PathBuf> {
    env::var_os("TWINS_KEEP").map(PathBuf::from)
}
