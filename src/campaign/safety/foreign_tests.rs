//! Files and dumps that something other than our commands has made or edited.

use std::fs;

use rusqlite::Connection;
use serde_json::json;

use super::*;
use crate::campaign::person;
use crate::campaign::society::{self, NewSociety};
use crate::campaign::testing::Trial;
use crate::world::{KinKind, Secrecy};

const TRIGGER: &str = "CREATE TRIGGER t AFTER INSERT ON step BEGIN UPDATE society SET name = 'Taken'; END";

fn edit(path: &Path, sql: &str) {
    Connection::open(path).unwrap().execute_batch(sql).unwrap();
}

/// Varn is Ada's. Orsa is the parent of Tam, who has died.
fn played() -> Trial {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", Some("Ada"), &[("power", 2)]);
    trial.society("Sele", None, &[]);
    let [orsa, tam] = ["Orsa", "Tam"].map(|name| trial.person(name, varn));
    trial.run(person::Command::AddKin { person: tam, kind: KinKind::Parent, relative: orsa, secrecy: Secrecy::PUBLIC });
    trial.run(person::Command::Die { person: tam, when: society::When::NOW, heir: None });
    trial
}

#[test]
fn a_schema_that_is_not_ours_is_refused_untouched_in_every_format() {
    let trial = played();
    let files = [fs::read(trial.path()).unwrap(), include_bytes!("../../../tests/data/format-1.annals").to_vec()];
    let path = trial.folder.path().join("edited.annals");
    for file in files {
        for (sql, said) in [
            (TRIGGER, "the trigger “t” has been added"),
            ("CREATE INDEX i ON player (lower(name))", "the index “i” has been added"),
            ("CREATE TABLE search_more (x)", "the table “search_more” has been added"),
            ("DROP TRIGGER effect_total_added", "the trigger “effect_total_added” is missing"),
            ("ALTER TABLE player ADD COLUMN x INTEGER AS (1)", "the table “player” has been altered"),
            ("DROP TABLE age; CREATE VIEW age AS SELECT 1", "the view “age” has been added"),
        ] {
            fs::write(&path, &file).unwrap();
            edit(&path, sql);
            let before = fs::read(&path).unwrap();
            for error in [Campaign::open(&path), Campaign::peek(&path)].map(|opened| opened.err().unwrap()) {
                assert!(error.is_unreadable() && error.to_string().contains(said), "{error}");
            }
            assert!(fs::read(&path).unwrap() == before);
        }
        fs::write(&path, &file).unwrap();
        edit(&path, "ANALYZE; VACUUM");
        assert_eq!(Campaign::open(&path).unwrap().damage().unwrap(), [""; 0]);
    }
}

#[test]
fn a_trigger_in_a_backup_or_in_the_open_file_never_runs() {
    let mut trial = played();
    let backup = trial.backup(Occasion::Request).take().unwrap();
    edit(&backup.path, TRIGGER);
    assert!(trial.restore(&backup).unwrap_err().to_string().contains("the trigger “t”"));
    assert_eq!(backup.glance(), None);

    edit(trial.path(), TRIGGER);
    for _ in 0..2 {
        assert!(trial.execute(society::Command::Add(NewSociety::named("Dorn"))).is_err());
        assert!(trial.refresh().unwrap_err().to_string().contains("the trigger “t”"));
    }
    assert!(trial.backup(Occasion::Request).take().is_err());
    edit(trial.path(), "DROP TRIGGER t");
    trial.refresh().unwrap();
    assert_eq!(trial.world().unwrap().societies[0].name, "Sele");
}

#[test]
fn a_dump_is_held_to_the_rules_of_the_commands() {
    let trial = played();
    let dump = trial.dump().unwrap();
    let path = trial.folder.path().join("loaded.annals");
    let mut circle = dump["tables"]["kin"][0].clone();
    (circle["id"], circle["person"], circle["relative"]) = (json!(2), json!(1), json!(2));
    for (pointer, value, said) in [
        ("/society/1/name", json!("Se\u{1b}le"), "society 2: its name has a line break or a control code"),
        ("/society/1/name", json!("e".repeat(501)), "past the limit of 500 characters"),
        ("/society/1/id", json!(1_i64 << 40), "its id is 1099511627776"),
        ("/person/0/name", json!(" "), "person 1: its name is empty"),
        ("/person/0/notes", json!("e".repeat(200_001)), "past the limit of 200000 characters"),
        ("/person/0/known_to", json!("7"), "person 1 refers to a missing player"),
        ("/player/0/name", json!("GM"), "that of an audience"),
        ("/rating/0/first_round", json!(-3), "rating 1: its round is -3"),
        ("/campaign/0/calendar/paces/0/years", json!(0), "cannot last 0 years"),
        ("/ruleset/0/rules/junctures/respite", json!(4_000_000_000_u32), "out of range"),
        ("/consequence/0/change/person", json!(9), "refers to a missing person"),
        ("/kin", json!([dump["tables"]["kin"][0], circle]), "the family runs in a circle"),
        ("/province", json!([{"id": 1, "name": "Dun", "cells": [0]}]), "and no map"),
    ] {
        let mut faulty = dump.clone();
        *faulty["tables"].pointer_mut(pointer).unwrap() = value;
        let error = Campaign::load(&path, &faulty).err().unwrap().to_string();
        assert!(error.contains(said) && !path.exists(), "{pointer}: {error}");
    }
}

#[test]
fn names_that_the_first_release_told_apart_load_with_a_doubt() {
    let trial = played();
    let mut dump = trial.dump().unwrap();
    dump["tables"]["society"][0]["name"] = json!("King's Reach");
    dump["tables"]["society"][1]["name"] = json!("King’s Reach");
    let (loaded, doubts) = Campaign::from_dump(&trial.folder.path().join("loaded.annals"), &dump.to_string()).unwrap();
    assert!(matches!(doubts.as_slice(), [doubt] if doubt.starts_with("two societies are called “King")));
    assert_eq!((loaded.dump().unwrap(), loaded.damage().unwrap()), (dump, vec![]));
}

#[test]
fn a_campaign_that_breaks_a_rule_is_still_backed_up_and_restored() {
    let mut trial = played();
    edit(trial.path(), "UPDATE person SET name = '' WHERE id = 1");
    trial.reopen();
    assert_eq!(trial.damage().unwrap(), ["person 1: its name is empty"]);
    let backup = trial.backup(Occasion::Request).take().unwrap();
    assert!(matches!(trial.restore(&backup).unwrap(), Restored::Already));
}

#[test]
fn an_undo_step_cannot_ask_for_all_the_memory() {
    let mut trial = played();
    edit(trial.path(), r#"UPDATE step SET swap = '{"age": {"remove": [[1, 9000000000000]]}}'"#);
    trial.reopen();
    assert!(trial.undo().unwrap_err().to_string().contains("past the limit"));
}
