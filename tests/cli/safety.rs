//! `check`, `dump`, `load` and `backups`, and the program under kills, races and a full disk.
#![allow(clippy::unwrap_used, reason = "all of this is test code")]

use std::collections::BTreeMap;
use std::fs;
use std::process::Stdio;
use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};
use serde_json::Value;

use crate::program::Program;

fn society_names(program: &Program, file: &str) -> Vec<String> {
    let dump = program.json(&format!("dump {file}"));
    dump["tables"]["society"].as_array().unwrap().iter().map(|row| row["name"].as_str().unwrap().into()).collect()
}

/// The command line that imports three societies, named for the step.
fn step(program: &Program, name: &str) -> String {
    fs::write(program.path(&format!("{name}.csv")), format!("Name,Power\n{name} a,1\n{name} b,2\n{name} c,3")).unwrap();
    format!("import c.annals societies {name}.csv")
}

#[test]
fn a_kill_at_any_moment_loses_no_acknowledged_step_and_leaves_no_half_of_one() {
    let program = Program::with_campaign();
    let mut chance = ChaCha8Rng::seed_from_u64(1);
    let journal = program.path("c.annals-journal");
    let journal_date = || fs::metadata(&journal).and_then(|file| file.modified()).ok();
    let mut acknowledged = Vec::new();
    let mut kills = 0;
    let mut torn = 0;
    // The longest wait from the start, and from the first write. Each settles where about four kills in five land.
    let mut reach = [Duration::from_millis(50), Duration::from_millis(5)];
    for number in 0usize.. {
        if kills == 300 {
            break;
        }
        let name = format!("s{number}");
        let mut command = program.command(&step(&program, &name));
        let left_over = journal_date();
        let mut child = command.stdout(Stdio::null()).spawn().unwrap();
        let share = chance.next_u32() as f32 / u32::MAX as f32;
        if number % 25 == 0 {
            assert!(child.wait().unwrap().success());
        } else if number % 2 == 0 {
            std::thread::sleep(reach[0].mul_f32(share));
        } else {
            // The write is a small part of a run, so half of the kills wait for it to begin.
            while journal_date().is_none_or(|date| Some(date) == left_over) && child.try_wait().unwrap().is_none() {
                std::thread::sleep(Duration::from_micros(100));
            }
            std::thread::sleep(reach[1].mul_f32(share));
        }
        child.kill().unwrap();
        let status = child.wait().unwrap();
        if number % 25 != 0 {
            reach[number % 2] = reach[number % 2].mul_f32(if status.success() { 0.8 } else { 1.05 });
        }
        if status.success() {
            acknowledged.push(name);
        } else {
            assert!(!cfg!(unix) || status.code().is_none(), "step {number} failed by itself");
            kills += 1;
            torn += usize::from(journal.exists());
        }
        if number % 25 == 24 {
            program.text("check c.annals");
        }
    }
    program.text("check c.annals");
    let mut rows = BTreeMap::new();
    for name in society_names(&program, "c.annals") {
        *rows.entry(name.split(' ').next().unwrap().to_owned()).or_insert(0) += 1;
    }
    println!("{kills} kills, {torn} of them with a journal left; {} steps acknowledged", acknowledged.len());
    assert!(torn > 0, "no kill fell within a write");
    assert!(acknowledged.iter().all(|name| rows.contains_key(name)));
    assert!(rows.values().all(|count| *count == 3), "{rows:?}");
}

#[test]
fn programs_that_write_at_once_all_get_their_turn() {
    let program = Program::with_campaign();
    let start = |number| program.command(&step(&program, &format!("s{number}"))).stdout(Stdio::null()).spawn().unwrap();
    for mut child in (0..8).map(start).collect::<Vec<_>>() {
        assert!(child.wait().unwrap().success());
    }
    assert_eq!(society_names(&program, "c.annals").len(), 24);
}

#[cfg(unix)]
#[test]
fn a_disk_that_takes_no_more_gets_a_message_and_changes_nothing() {
    let program = Program::with_campaign();
    fs::write(program.path("t.csv"), format!("Name,Notes\nOster,{}", "long ".repeat(30_000))).unwrap();
    let before = fs::read(program.path("c.annals")).unwrap();
    let line = format!("trap '' XFSZ; ulimit -f {}; exec \"$0\" import c.annals societies t.csv", before.len() / 1024);
    let mut shell = std::process::Command::new("bash");
    let output =
        shell.args(["-c", &line, env!("CARGO_BIN_EXE_annals")]).current_dir(program.path("")).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(1) && message.contains("full") && message.contains("nothing was written"),
        "{message}"
    );
    program.text("check c.annals");
    assert!(fs::read(program.path("c.annals")).unwrap() == before);
}

#[test]
fn closing_a_round_takes_a_backup_that_can_be_restored() {
    let program = Program::with_campaign();
    program.text(&step(&program, "early"));
    program.text("advance c.annals");
    assert_eq!(program.json("backups list c.annals")["backups"], Value::Array(vec![]));
    program.text("advance c.annals --round");
    program.text(&step(&program, "late"));
    let listed = program.json("backups list c.annals");
    assert_eq!((&listed["backups"][0]["occasion"], &listed["backups"][0]["round"]), (&"round".into(), &2.into()));

    program.text("backups restore c.annals 1");
    assert_eq!(society_names(&program, "c.annals").len(), 3);
    program.text("backups restore c.annals 1 --to later.annals");
    assert_eq!(society_names(&program, "later.annals").len(), 6);
    assert!(program.refused("backups restore c.annals 9").contains("It has 2 backups"));
}

#[test]
fn a_truncated_file_is_reported_with_its_backups_and_never_written_over() {
    let program = Program::with_campaign();
    let import = step(&program, "s");
    program.text(&import);
    program.text("backups take c.annals");
    let cut = fs::read(program.path("c.annals")).unwrap()[..10_000].to_vec();
    fs::write(program.path("c.annals"), &cut).unwrap();
    for line in ["check c.annals", "undo c.annals", "dump c.annals", &import] {
        let message = program.refused(line);
        assert!(message.contains("cut short") && message.contains("annals backups restore c.annals 1"), "{message}");
    }
    assert!(program.refused("new c.annals --title Again").contains("exists already"));
    assert_eq!(program.json("backups restore c.annals 1")["file"], "c (restored).annals");
    assert_eq!(society_names(&program, "'c (restored).annals'").len(), 3);
    assert!(fs::read(program.path("c.annals")).unwrap() == cut);
}

/// Dumps a campaign, loads the dump, and expects the same dump again.
fn round_trip(program: &Program, file: &str) {
    let dump = program.text(&format!("dump {file}"));
    fs::write(program.path("dump.json"), &dump).unwrap();
    program.text("load loaded.annals dump.json");
    assert!(program.text("dump loaded.annals") == dump);
    assert!(program.refused("load loaded.annals dump.json").contains("exists already"));
}

#[test]
fn a_dump_keeps_text_that_looks_like_json_or_holds_control_characters() {
    let program = Program::with_campaign();
    program.text("note add c.annals '{ \"a\": [1,  2] }'");
    program.text("note add c.annals '\u{1}\u{202e}مصر 👑\r\n\\u0000'");
    round_trip(&program, "c.annals");
    assert_eq!(program.json("dump loaded.annals")["tables"]["event"][0]["prose"], "{ \"a\": [1,  2] }");
    fs::write(program.path("dump.json"), "{\"application\": ").unwrap();
    assert!(program.refused("load other.annals dump.json").contains("line 1"));
}

#[test]
fn the_sample_and_a_simulated_campaign_are_dumped_and_loaded_with_nothing_lost() {
    let (sample, simulated) = (Program::new(), Program::with_campaign());
    sample.text("sample c.annals");
    simulated.text(&step(&simulated, "s"));
    simulated.text("simulate c.annals --rounds 25");
    for program in [sample, simulated] {
        round_trip(&program, "c.annals");
        let books = ["c", "loaded"].map(|name| {
            program.text(&format!("chronicle {name}.annals --for gm -o {name}.md"));
            fs::read_to_string(program.path(&format!("{name}.md"))).unwrap()
        });
        assert!(books[0] == books[1]);
    }
}

#[test]
fn hostile_text_is_stored_searched_and_printed() {
    let program = Program::with_campaign();
    let texts = [
        "O'Hara \"the\" {{ x }} %_*",
        "👩‍🔬 \u{202e}مصر שלום",
        "a\u{1}\u{7f}\u{85}\u{2029}b",
        "'); DROP TABLE event; --",
    ];
    for text in texts {
        for line in ["society add c.annals --", "note add c.annals --"] {
            assert!(program.command(line).arg(text).output().unwrap().status.success(), "{line} {text}");
        }
        let found = program.command("search c.annals --json --").arg(text).output().unwrap();
        let found: Value = serde_json::from_slice(&found.stdout).unwrap();
        assert!(!found["hits"].as_array().unwrap().is_empty(), "{text}");
    }
    program.text("chronicle c.annals --for gm -o book.pdf");
    program.text("check c.annals");
    let dump = program.json("dump c.annals");
    let stored: Vec<_> = dump["tables"]["event"].as_array().unwrap().iter().map(|event| &event["prose"]).collect();
    assert!(texts.iter().all(|text| stored.iter().any(|prose| *prose == text)));
}

#[test]
fn a_campaign_saved_in_each_released_format_is_sound_and_can_be_played_on() {
    const RELEASED: u32 = 2;
    for format in 1..=RELEASED {
        let program = Program::new();
        let saved = format!("{}/tests/data/format-{format}.annals", env!("CARGO_MANIFEST_DIR"));
        fs::write(program.path("c.annals"), fs::read(&saved).expect("docs/develop/releasing.md says how to make it"))
            .unwrap();
        let before = program.json("dump c.annals");
        assert!(!before["tables"]["event"].as_array().unwrap().is_empty());
        program.text("undo c.annals");
        program.text("redo c.annals");
        assert!(program.json("dump c.annals") == before);
        for line in ["simulate c.annals --rounds 1", "chronicle c.annals --for players -o book.md", "check c.annals"] {
            program.text(line);
        }
    }
}
