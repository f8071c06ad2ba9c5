//! Times `annals odds duel` from a cold start, for the slowest exact case and for some estimates.

use std::process::Command;
use std::time::Instant;

const RUNS: usize = 5;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let cases = [
        "--protagonist 6 --antagonist 6",
        "--protagonist 7 --antagonist 7",
        "--protagonist 5 --nemesis",
        "--protagonist 12 --antagonist 12 --nemesis-pool 12 --sides 20",
    ];
    for flags in cases {
        let mut times = Vec::new();
        for _ in 0..RUNS {
            let start = Instant::now();
            let output =
                Command::new(env!("CARGO_BIN_EXE_annals")).args(["odds", "duel"]).args(flags.split(' ')).output()?;
            times.push(start.elapsed());
            if !output.status.success() {
                return Err(String::from_utf8_lossy(&output.stderr).into());
            }
        }
        times.sort();
        println!("{flags}: median {} ms, slowest {} ms", times[RUNS / 2].as_millis(), times[RUNS - 1].as_millis());
    }
    Ok(())
}
