//! Work that is timed without the window.

use std::path::Path;
use std::time::Duration;

use super::{LAPS, Result, median, timed};
use crate::campaign::Campaign;
use crate::campaign::play::{Command as Play, Declaration, Settlement};
use crate::chronicle::Request;
use crate::progress::Progress;
use crate::publish::{self, Order, Readers};
use crate::world::Audience;

/// The whole process, as a script would wait for it.
pub fn subcommand(name: &str, path: &Path, more: Option<&str>) -> Result<Duration> {
    let mut command = std::process::Command::new(std::env::current_exe()?);
    let start = std::time::Instant::now();
    let output = command.arg(name).arg(path).args(more).output()?;
    if output.status.success() { Ok(start.elapsed()) } else { Err(String::from_utf8_lossy(&output.stderr).into()) }
}

/// From the closed file to the players' book on the disk, beside it.
pub fn export(path: &Path) -> Result<Duration> {
    let request = Request::Book { rounds: None, society: None };
    let order = Order { request, lore: Default::default(), paper: crate::press::Paper::A4, templates: None };
    let readers = Readers::One(Audience::Players);
    let book = path.with_extension("pdf");
    timed(|| publish::export(&Campaign::open(path)?.copy()?, &order, readers, &book, &Progress::default()))
}

/// The medians of rolling and accepting an action, and of committing one row with the campaign's own settings.
pub fn resolve_against_bare_commit(path: &Path) -> Result<(Duration, Duration)> {
    let scratch = tempfile::NamedTempFile::new_in(path.with_file_name("."))?;
    let bare = rusqlite::Connection::open(scratch.path())?;
    bare.execute_batch("PRAGMA journal_mode = DELETE; PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; CREATE TABLE line (words TEXT)")?;
    let mut campaign = Campaign::open(path)?;
    let society = campaign.world()?.living().next().ok_or("Every society has fallen.")?.id;
    let mut laps = Vec::new();
    for _ in 0..4 * LAPS {
        let action = campaign.execute(Play::Declare(Declaration::new(society, "taxation")))?.events[0].id;
        // The window has read the round by now, to show the action.
        campaign.world()?;
        let resolve = timed(|| campaign.execute(Play::Settle(action, Settlement::default())))?;
        laps.push((resolve, timed(|| bare.execute("INSERT INTO line VALUES ('A hearth tax')", []))?));
        campaign.undo()?;
        campaign.undo()?;
    }
    Ok((median(laps.iter().map(|lap| lap.0)), median(laps.iter().map(|lap| lap.1))))
}
