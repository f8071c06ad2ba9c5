//! The memory that a window takes, measured in a process of its own so that no earlier work counts.

use std::path::Path;
use std::process::Command;

use super::Result;
use crate::gui::driver::stopwatch::Stopwatch;

pub const FLAG: &str = "--memory";
/// The same, with every sheet and picture drawn.
pub const FLAG_DRAWN: &str = "--memory-drawn";

/// In bytes. Not a number where the system does not say.
pub fn of_window(path: &Path) -> Result<f64> {
    measured(FLAG, path)
}

pub fn of_window_drawn(path: &Path) -> Result<f64> {
    measured(FLAG_DRAWN, path)
}

fn measured(flag: &str, path: &Path) -> Result<f64> {
    let output = Command::new(std::env::current_exe()?).args(["bench", flag]).arg(path).output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(String::from_utf8(output.stdout)?.trim().parse()?)
}

/// Goes through every screen, and prints the most memory that was resident at any time.
pub fn report(path: &Path, draws: bool) -> Result<()> {
    let mut window = Stopwatch::on(path);
    window.lap();
    if draws {
        window.look_at_everything();
    }
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<f64>().ok());
    println!("{}", peak.map_or(f64::NAN, |kilobytes| kilobytes * 1024.0));
    Ok(())
}
