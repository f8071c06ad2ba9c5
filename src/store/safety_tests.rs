//! Upgrades, a full disk and thinning. The faults that need a whole campaign are tested in `campaign::safety`.

use std::fs;
use std::path::{Path, PathBuf};

use chrono::{DateTime, TimeDelta, Utc};

use super::file::connect;
use super::upgrade::{MIGRATIONS, Migration, version};
use super::*;
use crate::world::{Calendar, Header, Id, Phase, Player, Round};

fn campaign() -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("c.annals");
    let store = Store::blank().unwrap();
    let header = Header {
        id: Header::ID,
        title: "Trial".into(),
        subtitle: String::new(),
        seed: 1,
        round: Round::FIRST,
        phase: Phase::Events,
        drafted: None,
        preparing: false,
        calendar: Calendar::default(),
        templates: String::new(),
    };
    store.insert(&header).unwrap();
    store.save_new(&path).unwrap();
    add_player(&Store::open(&path).unwrap(), "Ada").unwrap();
    (folder, path)
}

fn add_player(store: &Store, name: &str) -> Result<bool> {
    let writing = store.write()?;
    store.insert(&Player { id: Id::NEW, name: name.into() })?;
    writing.commit("add a player", None)
}

fn upgrade(path: &Path, scripts: &[&'static str]) -> Result<Store> {
    let next: Vec<_> = scripts.iter().copied().map(Migration::Script).collect();
    Store::open_as(path, &[MIGRATIONS, &[&next]].concat())
}

const NEW_COLUMN: &str = "ALTER TABLE player ADD COLUMN colour TEXT NOT NULL DEFAULT 'red'";

#[test]
fn an_upgrade_backs_up_first_and_keeps_the_undo_log_working() {
    let (_folder, path) = campaign();
    let store = upgrade(&path, &[NEW_COLUMN]).unwrap();
    assert_eq!(
        store.rows("SELECT name || colour FROM player", [], |cells| cells.take::<String>()).unwrap(),
        ["Adared"]
    );
    assert_eq!(store.undo().unwrap().unwrap(), "add a player");

    upgrade(&path, &[NEW_COLUMN]).unwrap();
    let [backup] = Backups::of(&path).list().try_into().unwrap();
    assert_eq!(backup.occasion, Occasion::Upgrade);
    assert_eq!(version(&connect(&backup.path).unwrap()).unwrap(), MIGRATIONS.len());
    assert_eq!(Store::peek(&backup.path).unwrap().all::<Player>().unwrap().len(), 1);
}

#[test]
fn an_upgrade_that_fails_half_way_or_cannot_back_up_changes_nothing() {
    let (folder, path) = campaign();
    let before = fs::read(&path).unwrap();
    fs::write(folder.path().join("backups"), "in the way").unwrap();
    assert!(upgrade(&path, &[NEW_COLUMN]).err().unwrap().to_string().contains("Cannot keep backups"));
    fs::remove_file(folder.path().join("backups")).unwrap();
    for second in
        ["DROP TABLE nothing", "INSERT INTO flag VALUES (1, 'scandal', 9, NULL, 1, NULL, 'all', NULL, 0, NULL)"]
    {
        assert!(matches!(upgrade(&path, &[NEW_COLUMN, second]), Err(Error::Upgrade { .. })));
    }
    assert!(fs::read(&path).unwrap() == before);
}

#[test]
fn a_file_from_a_newer_version_is_refused_untouched() {
    let (_folder, path) = campaign();
    upgrade(&path, &[NEW_COLUMN]).unwrap();
    let before = fs::read(&path).unwrap();
    assert!(matches!(Store::open(&path), Err(Error::Newer(_))));
    assert!(matches!(Store::peek(&path), Err(Error::Newer(_))));
    assert!(fs::read(&path).unwrap() == before);
}

#[test]
fn a_full_disk_loses_only_the_step_that_did_not_fit() {
    let (_folder, path) = campaign();
    let store = Store::open(&path).unwrap();
    store.db.pragma_update(None, "max_page_count", 1).unwrap();
    let writing = store.write().unwrap();
    let long = Header { templates: "x".repeat(100_000), ..store.header().unwrap() };
    assert!(matches!(store.update(&long), Err(Error::Full)));
    drop(writing);
    assert_eq!(store.all::<Player>().unwrap().len(), 1);
    store.db.pragma_update(None, "max_page_count", 100_000).unwrap();
    add_player(&store, "Ben").unwrap();
    assert_eq!(Store::open(&path).unwrap().all::<Player>().unwrap().len(), 2);
}

#[test]
fn a_locked_file_is_reported_and_works_again_once_it_is_free() {
    let (_folder, path) = campaign();
    let (store, other) = (Store::open(&path).unwrap(), connect(&path).unwrap());
    store.db.busy_timeout(std::time::Duration::ZERO).unwrap();
    // A writer stops us at the start, and a reader at the commit.
    for hold in ["BEGIN EXCLUSIVE", "BEGIN; SELECT * FROM player"] {
        other.execute_batch(hold).unwrap();
        assert!(matches!(add_player(&store, "Ben"), Err(Error::Locked)), "{hold}");
        other.execute_batch("ROLLBACK").unwrap();
    }
    add_player(&store, "Cy").unwrap();
    assert_eq!(store.all::<Player>().unwrap().iter().map(|player| &player.name).collect::<Vec<_>>(), ["Ada", "Cy"]);
}

#[test]
fn backups_thin_out_with_age() {
    let now: DateTime<Utc> = "2030-06-30T23:59:00Z".parse().unwrap();
    let ago = |minutes, occasion| Backup {
        path: PathBuf::new(),
        taken: now - TimeDelta::minutes(minutes),
        occasion,
        original: None,
        identity: None,
    };
    let kept = |minutes: &[i64]| -> Vec<i64> {
        let gone = backups::surplus(minutes.iter().map(|&minutes| ago(minutes, Occasion::Round)).collect(), now);
        minutes.iter().copied().filter(|&minutes| !gone.contains(&ago(minutes, Occasion::Round))).collect()
    };
    let hour = 60;
    let day = 24 * 60;
    // In pairs, the second shares an hour, a day, a week (19 and 18 May) and a month (June 2029) with the first.
    let older = [2 * hour, 2 * hour + 5, 5 * day, 5 * day + hour, 42 * day, 43 * day, 370 * day, 380 * day];
    let all: Vec<_> = (0..12).chain(older).collect();
    assert_eq!(kept(&all), (0..10).chain(older.into_iter().step_by(2)).collect::<Vec<_>>());
    assert_eq!(kept(&older), older);
    assert!(backups::surplus((0..30).map(|minutes| ago(minutes, Occasion::Request)).collect(), now).is_empty());
}

#[test]
fn a_backup_is_taken_only_after_a_change_and_old_ones_go() {
    let (_folder, path) = campaign();
    let store = Store::open(&path).unwrap();
    let backups = Backups::of(&path);
    assert_eq!(backups.up_to_date(), None);
    let first = backups.take(Occasion::Opened).unwrap();
    Store::open(&path).unwrap();
    assert_eq!(backups.up_to_date(), Some(first));
    for _ in 0..14 {
        add_player(&store, "Ben").unwrap();
        backups.take(Occasion::Round).unwrap();
    }
    // One more stays if the hour turns during the test.
    assert!((10..=11).contains(&backups.list().len()));
    assert_eq!(Store::peek(&backups.list()[0].path).unwrap().all::<Player>().unwrap().len(), 15);
}

#[test]
fn the_scripts_of_a_format_still_make_the_file_that_was_saved_in_it() {
    let schema = |db: &rusqlite::Connection| -> Vec<Option<String>> {
        let mut scripts = db.prepare("SELECT sql FROM sqlite_schema ORDER BY name").unwrap();
        scripts.query_map([], |row| row.get(0)).unwrap().map(|sql| sql.unwrap()).collect()
    };
    const RELEASED: usize = 1;
    for format in 1..=RELEASED {
        let saved = format!("{}/tests/data/format-{format}.annals", env!("CARGO_MANIFEST_DIR"));
        let saved = rusqlite::Connection::open_with_flags(saved, rusqlite::OpenFlags::SQLITE_OPEN_READ_ONLY).unwrap();
        assert_eq!(schema(&saved), schema(&file::blank(&MIGRATIONS[..format]).unwrap()), "format {format}");
    }
}
