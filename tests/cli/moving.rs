//! A campaign's backups follow it to another name or folder.

use std::fs;

use crate::program::Program;

/// The round of each backup, the newest first, with a star if it is of another file.
fn listed(program: &Program, file: &str) -> Vec<String> {
    let list = program.json(&format!("backups list {file}"));
    let backups = list["backups"].as_array().unwrap().iter();
    backups.map(|it| format!("{}{}", it["round"], if it["original"].is_null() { "" } else { "*" })).collect()
}

fn close_round(program: &Program, file: &str) {
    program.text(&format!("advance {file} --round"));
}

fn rename(program: &Program, from: &str, to: &str) {
    fs::rename(program.path(from), program.path(to)).unwrap();
}

#[test]
fn a_campaign_that_is_moved_there_and_back_keeps_every_backup() {
    let program = Program::with_campaign();
    close_round(&program, "c.annals");
    fs::create_dir(program.path("új")).unwrap();
    rename(&program, "c.annals", "új/d.annals");
    assert_eq!(listed(&program, "új/d.annals"), ["2"]);
    assert_eq!(listed(&program, "c.annals"), ["2"], "the old path still finds them");
    close_round(&program, "új/d.annals");
    rename(&program, "új/d.annals", "c.annals");
    close_round(&program, "c.annals");
    assert_eq!(listed(&program, "c.annals"), ["4", "3", "2"]);

    fs::write(program.path("c.annals"), "spoilt").unwrap();
    program.text("backups restore c.annals 2 --to back.annals");
    assert_eq!(program.json("show back.annals")["round"], 3);
}

#[test]
fn a_copy_reaches_the_older_backups_and_the_two_never_share_a_later_one() {
    let program = Program::with_campaign();
    close_round(&program, "c.annals");
    fs::copy(program.path("c.annals"), program.path("d.annals")).unwrap();
    close_round(&program, "d.annals");
    close_round(&program, "d.annals");
    close_round(&program, "c.annals");
    assert_eq!(listed(&program, "d.annals"), ["4", "3", "2*"]);
    assert!(program.text("backups list d.annals").contains("(of c.annals)"));
    assert_eq!(listed(&program, "c.annals"), ["3", "2"]);
    fs::remove_file(program.path("d.annals")).unwrap();
    assert_eq!(listed(&program, "c.annals"), ["3", "2"]);
}

#[test]
fn a_new_campaign_on_the_same_seed_and_at_the_old_path_is_no_kin() {
    let program = Program::with_campaign();
    close_round(&program, "c.annals");
    rename(&program, "c.annals", "d.annals");
    program.text("new c.annals --title Trial --start-year 401 --seed 1");
    program.text("backups take c.annals");
    assert_eq!(listed(&program, "d.annals"), ["2"]);
}

#[test]
fn the_backup_from_before_an_upgrade_follows_a_move() {
    let program = Program::new();
    fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/format-1.annals"), program.path("c.annals")).unwrap();
    program.text("show c.annals");
    rename(&program, "c.annals", "d.annals");
    assert_eq!(program.json("backups list d.annals")["backups"][0]["occasion"], "upgrade");
}
