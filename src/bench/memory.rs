//! The memory that some work takes, measured in a process of its own so that no earlier work counts.

use std::path::Path;
use std::process::Command;

use super::{Result, engine};
use crate::gui::driver::stopwatch::Stopwatch;
use crate::words::{Words, words};

pub const FLAG: &str = "--memory";

words! {
    pub enum Work {
        Lap = "lap", "Every screen visited";
        Drawn = "drawn", "Every sheet and picture drawn too";
        Book = "book", "The whole book printed";
    }
}

/// In bytes. Not a number where the system does not say.
pub fn of(work: Work, path: &Path) -> Result<f64> {
    let output = Command::new(std::env::current_exe()?).args(["bench", FLAG, work.key()]).arg(path).output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(String::from_utf8(output.stdout)?.trim().parse()?)
}

/// Does the work, and prints the most memory that was resident at any time.
pub fn report(work: &str, path: &Path) -> Result<()> {
    match Work::from_word(work).ok_or("There is no such work.")? {
        Work::Book => drop(engine::export(path)?),
        Work::Lap => drop(Stopwatch::on(path).lap()),
        Work::Drawn => {
            let mut window = Stopwatch::on(path);
            window.lap();
            window.look_at_everything();
        }
    }
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<f64>().ok());
    println!("{}", peak.map_or(f64::NAN, |kilobytes| kilobytes * 1024.0));
    Ok(())
}
