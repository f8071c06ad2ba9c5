//! Tests that span the modules: arbitrary text, fed to every parser of ours.

mod parsers;
mod round_trip;
mod twins;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

/// The same cases in every run. `FUZZ_TIMES=100` tries a hundred times as many, and others.
pub fn seeded(cases: u32) -> Config {
    let times = std::env::var("FUZZ_TIMES").map_or(1, |times| times.parse().unwrap());
    Config {
        cases: cases * times,
        rng_seed: RngSeed::Fixed(times.into()),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Any characters at all, among the pieces that a parser looks for, without which it would give up at the first.
/// `pieces` has a bar between each two.
pub fn text(pieces: &'static str) -> impl Strategy<Value = String> {
    let awkward = vec![
        "\0",
        "\r\n",
        "\u{202e}",
        "\u{feff}",
        "e\u{301}",
        "İ",
        "ß",
        "ﷺ",
        "👩‍🔬",
        "−",
        "'",
        "\"",
        "\\",
        "99999999999",
    ];
    let piece = prop_oneof![
        12 => select(pieces.split('|').collect::<Vec<_>>()).prop_map(String::from),
        1 => select(awkward).prop_map(String::from),
        1 => any::<char>().prop_map(String::from),
    ];
    prop_oneof![prop::collection::vec(piece.clone(), 0..5), prop::collection::vec(piece, 0..40)]
        .prop_map(|pieces| pieces.concat())
}

/// A sound text with a stretch of it replaced.
fn spliced(sound: &str, at: prop::sample::Index, cut: usize, insert: &str) -> String {
    let start = sound.floor_char_boundary(at.index(sound.len()));
    [&sound[..start], insert, &sound[sound.ceil_char_boundary((start + cut).min(sound.len()))..]].concat()
}
