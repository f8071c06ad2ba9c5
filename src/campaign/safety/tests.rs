//! Faults of the disk, backups, dumps and older formats, on real files.

use std::fs;

use serde_json::json;

use super::*;
use crate::campaign::society::{self, NewSociety};
use crate::campaign::testing::Trial;

fn add(name: &str) -> society::Command {
    society::Command::Add(NewSociety::named(name))
}

fn names(campaign: &Campaign) -> Vec<String> {
    campaign.world().unwrap().societies.iter().map(|society| society.name.clone()).collect()
}

fn with_varn() -> (Trial, PathBuf) {
    let mut trial = Trial::new();
    trial.society("Varn", Some("Ada"), &[("power", 2)]);
    let path = trial.path().to_owned();
    (trial, path)
}

#[test]
fn two_programs_see_each_other_and_a_stale_one_cannot_write() {
    let (mut first, path) = with_varn();
    let mut second = Campaign::open(&path).unwrap();
    assert!(!first.refresh().unwrap());
    second.execute(add("Sele")).unwrap();
    assert!(first.execute(add("Kharg")).unwrap_err().is_stale());
    assert!(first.undo().unwrap_err().is_stale());
    assert!(first.refresh().unwrap());
    first.run(add("Kharg"));
    assert!(second.refresh().unwrap());
    assert_eq!(names(&second), ["Kharg", "Sele", "Varn"]);
}

#[test]
fn a_read_only_file_can_be_read_and_copied() {
    let (mut trial, path) = with_varn();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(trial.execute(add("Sele")).unwrap_err().to_string().contains("read-only"));
    trial.reopen();
    let copy = free_name(&path, "copy");
    trial.save_copy(&copy).unwrap();
    Campaign::open(&copy).unwrap().execute(add("Sele")).unwrap();
    assert!(trial.save_copy(&copy).unwrap_err().to_string().contains("exists already"));
}

#[cfg(unix)]
#[test]
fn a_file_removed_or_replaced_while_open_is_not_written_and_can_be_saved() {
    for replaced in [false, true] {
        let (mut trial, path) = with_varn();
        let (theirs, ours) = (free_name(&path, "theirs"), free_name(&path, "ours"));
        trial.save_copy(&theirs).unwrap();
        trial.run(add("Sele"));
        if replaced {
            fs::rename(&theirs, &path).unwrap()
        } else {
            fs::remove_file(&path).unwrap()
        }
        let before = fs::read(&path).ok();

        assert!(trial.refresh().unwrap_err().file_is_gone());
        let error = trial.execute(add("Kharg")).unwrap_err();
        assert!(error.to_string().contains(if replaced { "replaced" } else { "removed" }), "{error}");
        trial.save_copy(&ours).unwrap();
        assert_eq!(names(&Campaign::open(&ours).unwrap()), ["Sele", "Varn"]);
        assert!(fs::read(&path).ok() == before);
    }
}

#[test]
fn a_file_copied_over_while_open_is_never_mixed_with_the_old_one() {
    let (mut trial, path) = with_varn();
    let older = fs::read(&path).unwrap();
    let theirs = free_name(&path, "theirs");
    fs::write(&theirs, &older).unwrap();
    // One step on each side, so that SQLite's own count of commits cannot tell the two apart.
    trial.run(add("Sele"));
    names(&trial);
    Campaign::open(&theirs).unwrap().execute(add("Kharg")).unwrap();
    fs::write(&path, fs::read(&theirs).unwrap()).unwrap();
    fs::File::options().write(true).open(&path).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    assert!(trial.execute(add("Dorn")).unwrap_err().is_stale());
    assert!(trial.refresh().unwrap());
    assert_eq!(names(&trial), ["Kharg", "Varn"]);

    for contents in [older, Vec::new()] {
        fs::write(&path, &contents).unwrap();
        assert!(trial.execute(add("Dorn")).unwrap_err().file_is_gone());
        assert!(fs::read(&path).unwrap() == contents);
    }
}

#[test]
fn a_file_that_will_not_open_is_left_alone_and_its_backup_goes_beside_it() {
    let (trial, path) = with_varn();
    let backup = trial.backups().take(Occasion::Round).unwrap();
    let whole = fs::read(&path).unwrap();
    let mut foreign = whole.clone();
    foreign[68..72].fill(0);
    let cuts = [10, 99, 4096, whole.len() / 2, whole.len() - 1].map(|length| (whole[..length].to_vec(), "cut short"));
    let others = [(vec![], "is empty"), (b"Dear diary".to_vec(), "not an Annals"), (foreign, "not an Annals")];
    for (contents, said) in cuts.into_iter().chain(others) {
        fs::write(&path, &contents).unwrap();
        let error = Campaign::open(&path).err().unwrap();
        assert!(error.is_unreadable() && error.to_string().contains(said), "{} bytes: {error}", contents.len());
        let Restored::Beside(beside) = recover(&path, &backup).unwrap() else { panic!() };
        assert_eq!(names(&Campaign::open(&beside).unwrap()), ["Varn"]);
        assert!(fs::read(&path).unwrap() == contents);
    }
    fs::remove_file(&path).unwrap();
    assert_eq!(restore_beside(&path, &Backups::of(&path).list()[0]).unwrap(), path);
}

#[test]
fn damage_within_a_file_is_found_and_never_backed_up() {
    let (mut trial, path) = with_varn();
    assert_eq!(trial.damage().unwrap(), [""; 0]);
    let mut bytes = fs::read(&path).unwrap();
    let page = bytes.windows(8).position(|window| window == b"add Varn").unwrap() / 4096 * 4096;
    bytes[page..page + 4096].fill(0xff);
    fs::write(&path, bytes).unwrap();
    trial.reopen();
    assert!(!trial.damage().unwrap().is_empty());
    assert!(trial.backups().take(Occasion::Opened).is_err());
    assert!(trial.backups().list().is_empty());
}

#[test]
fn a_backup_falls_due_once_for_each_closing_of_a_round() {
    let (mut trial, _) = with_varn();
    assert!(trial.backup_after_round().is_none());
    trial.run(crate::campaign::play::Command::CloseRound);
    let backup = trial.backup_after_round().unwrap().take().unwrap();
    assert_eq!((backup.occasion, backup.glance().unwrap().round), (Occasion::Round, 2));
    assert!(trial.backup_after_round().is_none());
    trial.undo().unwrap();
    assert!(trial.backup_after_round().is_none());
    trial.redo().unwrap();
    assert!(trial.backup_after_round().is_some());
}

#[test]
fn a_restore_keeps_the_present_as_a_backup_and_as_an_undo_step() {
    let (mut trial, _) = with_varn();
    let kharg = trial.society("Kharg", None, &[]);
    let backup = trial.backups().take(Occasion::Round).unwrap();
    let then = trial.dump().unwrap();
    trial.undo().unwrap();
    assert_eq!(trial.society("Sele", Some("Ben"), &[("wealth", 1)]), kharg);
    trial.person("Orsa", kharg);
    let now = trial.dump().unwrap();

    trial.restore(&backup).unwrap();
    assert_eq!(trial.dump().unwrap(), then);
    let kept = &trial.backups().list()[0];
    assert_eq!((kept.occasion, Campaign::peek(&kept.path).unwrap().dump().unwrap()), (Occasion::Restore, now.clone()));
    trial.undo().unwrap();
    assert_eq!((trial.dump().unwrap(), trial.damage().unwrap()), (now, vec![]));
}

#[test]
fn a_faulty_dump_is_refused_with_its_place_and_makes_no_file() {
    let (trial, path) = with_varn();
    let dump = trial.dump().unwrap();
    let new = free_name(&path, "loaded");
    for (pointer, value, said) in [
        ("/application", json!("other"), "not what `annals dump` writes"),
        ("/format", json!(99), "newer version"),
        ("/tables/player", json!(null), "“player” is missing"),
        ("/tables/player/0", json!({"id": 1}), "row 1 of the table “player”, “name” is missing"),
        ("/tables/rating/0/level", json!(9), "row 1 of the table “rating”"),
        ("/tables/rating/0/society", json!(7), "rating 1 refers to a missing society"),
        ("/tables/society/0/arms/field", json!("plaid"), "society 1: unknown variant"),
        ("/tables/campaign/0/calendar/paces", json!([]), "round lengths"),
        ("/tables/campaign", json!([]), "no campaign"),
        ("/tables/ruleset", json!([]), "no rules"),
    ] {
        let mut faulty = dump.clone();
        *faulty.pointer_mut(pointer).unwrap() = value;
        let error = Campaign::load(&new, &faulty).err().unwrap().to_string();
        assert!(error.starts_with("The dump cannot be loaded") && error.contains(said), "{pointer}: {error}");
        assert!(!new.exists());
    }
    assert_eq!(Campaign::load(&new, &dump).unwrap().dump().unwrap(), dump);
}
