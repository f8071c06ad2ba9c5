//! `cargo run --release --features bench -- bench [FOLDER]`: simulates three campaigns and times the work on them.
//! docs/develop/figures.md has the method and the results.

mod campaigns;
mod engine;
mod land;
mod lore;
mod memory;
mod pictures;
mod table;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use campaigns::SIZES;
use table::{Row, Unit};

use crate::gui::driver::stopwatch::Stopwatch;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Each piece of work is done this often, on the three campaigns in turn, and the median counts.
const LAPS: usize = 15;

/// None unless the first argument is `bench`.
pub fn run_if_asked() -> Option<ExitCode> {
    let arguments: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let (_, rest) = arguments.split_first().filter(|(first, _)| first.as_os_str() == "bench")?;
    Some(run(rest).inspect_err(|error| eprintln!("annals: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS))
}

fn run(arguments: &[PathBuf]) -> Result<()> {
    if cfg!(debug_assertions) {
        eprintln!("This is a debug build, so the figures mean nothing. Add --release.");
    }
    match arguments {
        [flag] if flag.as_os_str() == "--land" => land::measure(tempfile::tempdir()?.path()),
        [flag] if flag.as_os_str() == "--lore" => lore::measure(tempfile::tempdir()?.path()),
        [] => measure(tempfile::tempdir()?.path()),
        [folder] => std::fs::create_dir_all(folder).map_err(Into::into).and_then(|()| measure(folder)),
        [flag, file] if flag.as_os_str() == memory::FLAG => memory::report(file, false),
        [flag, file] if flag.as_os_str() == memory::FLAG_DRAWN => memory::report(file, true),
        _ => {
            Err("Give a folder to keep the campaigns and books in, --land or --lore for their figures, or nothing."
                .into())
        }
    }
}

fn measure(folder: &Path) -> Result<()> {
    let paths = SIZES.map(|size| folder.join(size.name).with_extension("annals"));
    if let Some(taken) = paths.iter().find(|path| path.exists()) {
        return Err(format!("{} is there already. Give an empty folder.", taken.display()).into());
    }
    table::head();
    let simulated = medians(|at| SIZES[at].simulate(&paths[at]))?;
    Row::timed("Simulation", simulated).within(12.0).print();
    let bytes = each(|at| Ok(std::fs::metadata(&paths[at])?.len() as f64))?;
    Row::new("File size", Unit::Bytes, bytes).within(12.0).print();
    Row::timed("The whole book as PDF", medians(|at| engine::export(&paths[at]))?).within(12.0).print();
    Row::new("Memory, every screen visited", Unit::Bytes, each(|at| memory::of_window(&paths[at]))?)
        .within(1.5)
        .print();

    let mut windows = paths.each_ref().map(|path| Stopwatch::on(path));
    let laps: Vec<_> = (0..LAPS).map(|_| windows.each_mut().map(Stopwatch::lap)).collect();
    for (work, (name, _)) in laps[0][0].iter().enumerate() {
        let medians = [0, 1, 2].map(|at| median(laps.iter().map(|lap| lap[at][work].1)));
        Row::timed(name, medians).within(2.0).print();
    }
    drop(windows);

    println!();
    for (size, path) in SIZES.iter().zip(&paths) {
        let (resolve, bare) = engine::resolve_against_bare_commit(path)?;
        let ratio = resolve.div_duration_f64(bare);
        println!(
            "Resolving an action, saved, {}: {resolve:.2?}, against {bare:.2?} for a bare commit: {}",
            size.name,
            table::verdict(ratio, 3.0)
        );
    }
    Ok(())
}

/// One figure for each campaign.
fn each<T>(mut measure: impl FnMut(usize) -> Result<T>) -> Result<[T; 3]> {
    Ok([measure(0)?, measure(1)?, measure(2)?])
}

/// For slow work, which is repeated less the longer that it takes.
fn medians(mut time: impl FnMut(usize) -> Result<Duration>) -> Result<[Duration; 3]> {
    each(|at| Ok(median((0..SIZES[at].runs).map(|_| time(at)).collect::<Result<Vec<_>>>()?)))
}

fn timed<T, E: std::error::Error + 'static>(work: impl FnOnce() -> std::result::Result<T, E>) -> Result<Duration> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed())
}

fn median(times: impl IntoIterator<Item = Duration>) -> Duration {
    let mut times: Vec<_> = times.into_iter().collect();
    times.sort();
    times.get(times.len() / 2).copied().unwrap_or_default()
}
