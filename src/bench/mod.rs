//! `cargo run --release --features bench -- bench [PART] [FOLDER]`: makes large campaigns and times the work on them.
//! docs/develop/figures.md has the method and the results.

mod campaigns;
mod engine;
mod land;
mod lore;
mod memory;
mod pictures;
mod table;
mod wide;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use campaigns::SIZES;
use memory::Work;
use table::{Row, Unit};

use crate::campaign::Campaign;
use crate::gui::driver::stopwatch::Stopwatch;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const BACKUPS: &str = "ANNALS_BACKUPS";
const PLAY: &str = "--play";

/// Each piece of work is done this often, on the three campaigns in turn, and the median counts.
const LAPS: usize = 11;
/// The aims for ten times the rounds: for work on all of them, and for a step.
const GROWTH: f64 = 11.0;
const STEP: f64 = 1.3;
/// The aim against a bare commit.
const SAVED_ACTION: f64 = 1.7;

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
    let scratch = tempfile::tempdir()?;
    if std::env::var_os(BACKUPS).is_none() {
        return run_apart(arguments, scratch.path());
    }
    match arguments {
        [flag] if flag.as_os_str() == "--land" => land::measure(scratch.path()),
        [flag] if flag.as_os_str() == "--lore" => lore::measure(scratch.path()),
        [flag] if flag.as_os_str() == "--wide" => wide::measure(scratch.path()),
        [flag, folder] if flag.as_os_str() == PLAY => measure_play(&paths_in(folder)),
        [flag, work, file] if flag.as_os_str() == memory::FLAG => memory::report(&work.to_string_lossy(), file),
        [] => measure(scratch.path()),
        [folder] => std::fs::create_dir_all(folder).map_err(Into::into).and_then(|()| measure(folder)),
        _ => Err("Give nothing, a folder for the campaigns, --land, --lore or --wide.".into()),
    }
}

/// In another process, with its backups kept elsewhere than the user's.
fn run_apart(arguments: &[PathBuf], backups: &Path) -> Result<()> {
    let mut command = std::process::Command::new(std::env::current_exe()?);
    let status = command.arg("bench").args(arguments).env(BACKUPS, backups).status()?;
    if status.success() { Ok(()) } else { Err("The benchmark stopped.".into()) }
}

fn paths_in(folder: &Path) -> [PathBuf; 3] {
    SIZES.map(|size| folder.join(size.name).with_extension("annals"))
}

fn measure(folder: &Path) -> Result<()> {
    let paths = paths_in(folder);
    if let Some(taken) = paths.iter().find(|path| path.exists()) {
        return Err(format!("{} is there already. Give an empty folder.", taken.display()).into());
    }
    table::head();
    let simulated = medians(|at| SIZES[at].simulate(&paths[at], Some(SIZES[at].map()?)))?;
    Row::timed("Simulation", simulated).within(GROWTH).print();
    each(|at| SIZES[at].add_lore(&paths[at]))?;
    let bytes = each(|at| Ok(std::fs::metadata(&paths[at])?.len() as f64))?;
    Row::new("File size", Unit::Bytes, bytes).print();
    Row::timed("The whole book as PDF", medians(|at| engine::export(&paths[at]))?).within(GROWTH).print();
    Row::new("Memory, printing it", Unit::Bytes, each(|at| memory::of(Work::Book, &paths[at]))?).print();
    Row::new("Memory, every screen visited", Unit::Bytes, each(|at| memory::of(Work::Lap, &paths[at]))?).print();
    // Each lap would wait for two backups, which are no part of it. With a file for their folder, none is taken.
    run_apart(&[PLAY.into(), folder.into()], &paths[0])?;
    println!();
    wide::measure(tempfile::tempdir()?.path())
}

fn measure_play(paths: &[PathBuf; 3]) -> Result<()> {
    let names = each(|at| Ok(Campaign::open(&paths[at])?.world()?.living().next().map(|it| it.name.clone())))?;
    let show = |at: usize| engine::subcommand("show", &paths[at], names[at].as_deref());
    let shown = (0..LAPS).map(|_| each(show)).collect::<Result<Vec<_>>>()?;
    Row::timed("`show` of one society", [0, 1, 2].map(|at| median(shown.iter().map(|lap| lap[at]))))
        .within(STEP)
        .print();

    let mut windows = paths.each_ref().map(|path| Stopwatch::on(path));
    let laps: Vec<_> = (0..LAPS).map(|_| windows.each_mut().map(Stopwatch::lap)).collect();
    for (work, (name, _)) in laps[0][0].iter().enumerate() {
        let medians = [0, 1, 2].map(|at| median(laps.iter().map(|lap| lap[at][work].1)));
        Row::timed(name, medians).within(STEP).print();
    }
    drop(windows);

    println!();
    for (size, path) in SIZES.iter().zip(paths) {
        let (resolve, bare) = engine::resolve_against_bare_commit(path)?;
        let verdict = table::verdict(resolve.div_duration_f64(bare), SAVED_ACTION);
        println!(
            "Resolving an action, saved, {}: {resolve:.2?}, against {bare:.2?} for a bare commit: {verdict}",
            size.name
        );
    }
    Ok(())
}

/// One figure for each campaign.
fn each<T>(mut measure: impl FnMut(usize) -> Result<T>) -> Result<[T; 3]> {
    Ok([measure(0)?, measure(1)?, measure(2)?])
}

/// For slow work, which is repeated less the longer that it takes. The campaigns take turns, as the machine's speed drifts.
fn medians(mut time: impl FnMut(usize) -> Result<Duration>) -> Result<[Duration; 3]> {
    let mut times: [Vec<Duration>; 3] = Default::default();
    let turns = SIZES.iter().map(|size| size.runs).max().unwrap_or_default();
    for turn in 0..turns {
        for at in (0..SIZES.len()).filter(|at| turn % (turns / SIZES[*at].runs) == 0) {
            times[at].push(time(at)?);
        }
    }
    Ok(times.map(median))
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
