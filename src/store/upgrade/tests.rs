//! Campaigns of format 1, and their undo logs, in the present format.

use std::fs;

use serde_json::{Value, json};

use super::*;
use crate::campaign::Campaign;
use crate::campaign::play::Command as Play;
use crate::campaign::telling::Command as Telling;
use crate::store::{Backups, Occasion, Store, file};
use crate::world::{Audience, Change, Consequence, Effect, Id, Secrecy, SocietyId};

const VARN: SocietyId = Id::new(1);

fn saved_in_format_1() -> (tempfile::TempDir, std::path::PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.annals");
    fs::write(&path, include_bytes!("../../../tests/data/format-1.annals")).unwrap();
    (folder, path)
}

/// A dump with each change's id replaced by its event and place, and likewise each cover story's, which depend on the
/// state in which a campaign was upgraded.
fn without_new_ids(store: &Store) -> Value {
    let mut tables = store.dump().unwrap()["tables"].take();
    let changes = tables["consequence"].as_array().unwrap().clone();
    let place = |id: &Value| changes.iter().find(|it| it["id"] == *id).map(|it| json!([it["event"], it["position"]]));
    for (table, rows) in tables.as_object_mut().unwrap() {
        let rows = rows.as_array_mut().unwrap();
        for row in rows.iter_mut() {
            let is_new = table == "consequence" || !row["covers"].is_null();
            for (column, cell) in row.as_object_mut().unwrap() {
                if column.ends_with("_consequence") || column == "id" && is_new {
                    *cell = place(cell).filter(|_| column != "id").into();
                }
            }
        }
        rows.sort_by_cached_key(Value::to_string);
    }
    tables
}

#[test]
fn undoing_after_the_upgrade_gives_what_undoing_before_it_would_have() {
    let (_folder, path) = saved_in_format_1();
    let old = Store::new(file::connect(&path).unwrap(), &path).unwrap().copy_as(false).unwrap();
    // The log works on plain rows in any format. Only the search index reads records.
    let in_format_1 = |undone: bool| {
        let which = if undone { "NOT undone ORDER BY id DESC" } else { "undone ORDER BY id" };
        let sql = format!("SELECT id, swap FROM step WHERE {which} LIMIT 1");
        let (id, swap): (i64, String) = old.db.query_row(&sql, [], |row| row.try_into()).ok()?;
        old.run("BEGIN").unwrap();
        old.apply(&serde_json::from_str(&swap).unwrap()).unwrap();
        let back = serde_json::to_string(&old.journal.take().into_swap()).unwrap();
        old.db.execute("UPDATE step SET undone = NOT undone, swap = ? WHERE id = ?", (back, id)).unwrap();
        old.run("COMMIT").ok()
    };
    let upgraded = || {
        let copy = old.copy_as(false).unwrap();
        migrate(&copy.db, MIGRATIONS, || Ok(())).unwrap();
        copy.db.pragma_update(None, "foreign_keys", true).unwrap();
        copy
    };
    // Upgraded half way back, it has steps to undo and steps to redo.
    (0..140).for_each(|_| in_format_1(true).unwrap());
    let new = upgraded();
    for (undone, every) in [(true, 37), (false, 41)] {
        let mut steps = 0;
        while in_format_1(undone).is_some() {
            if undone { new.undo() } else { new.redo() }.unwrap().unwrap();
            steps += 1;
            if steps % every == 0 {
                assert_eq!(without_new_ids(&new), without_new_ids(&upgraded()), "after {steps} steps");
            }
        }
        assert!(steps > 140);
    }
    assert_eq!(without_new_ids(&new), without_new_ids(&upgraded()));
}

#[test]
fn a_file_is_backed_up_as_it_was_and_is_sound_afterwards() {
    let (_folder, path) = saved_in_format_1();
    assert_eq!(Campaign::open(&path).unwrap().damage().unwrap(), Vec::<String>::new());
    let [backup] = Backups::of(&path).list().try_into().unwrap();
    assert_eq!((backup.occasion, version(&file::connect(&backup.path).unwrap()).unwrap()), (Occasion::Upgrade, 1));
}

#[test]
fn a_read_only_file_can_be_read_and_is_left_as_it_is() {
    let (_folder, path) = saved_in_format_1();
    let before = fs::read(&path).unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    let mut campaign = Campaign::open(&path).unwrap();
    assert_eq!(campaign.world().unwrap().title, "The Long Water");
    assert!(campaign.execute(Play::CloseRound).unwrap_err().to_string().contains("read-only"));
    assert!(fs::read(&path).unwrap() == before);
}

/// A dump of format 1 with three societies and one public, accepted action of Varn's.
fn loaded(event: Value, facts: Value) -> (tempfile::TempDir, Campaign) {
    let blank = Store::new(file::blank(&MIGRATIONS[..1]).unwrap(), "".as_ref()).unwrap();
    let mut dump = blank.dump().unwrap();
    let filled = |mut row: Value, more: &Value| {
        row.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        row
    };
    let public = |row: &Value| filled(json!({"known_to": "all", "revealed": null, "prepared": 0}), row);
    let tables = &mut dump["tables"];
    let sample = Campaign::sample().unwrap().dump().unwrap()["tables"].take();
    tables["campaign"] = json!([filled(sample["campaign"][0].clone(), &json!({"round": 1}))]);
    tables["ruleset"] = json!([sample["ruleset"][0]]);
    let society = |(name, id)| {
        public(
            &json!({"id": id, "name": name, "first_round": 1, "arms": sample["society"][0]["arms"], "notes": "", "cause": null}),
        )
    };
    tables["society"] = ["Varn", "Sele", "Kharg"].into_iter().zip(1..).map(society).collect();
    let action = json!({
        "id": 1, "round": 1, "phase": "internal", "position": 1, "year": null, "kind": "action", "topic": "develop",
        "society": 1, "person": null, "target": null, "status": "accepted", "slots": 1, "attempt": 0, "prominence": "auto",
        "told_at": null, "title": "", "prose": "", "cover": "", "incidentals": [], "check": null, "verdict": null,
        "changes": [], "amendments": [],
    });
    tables["event"] = json!([public(&filled(action, &event))]);
    for (table, rows) in facts.as_object().unwrap() {
        tables[table] = rows.as_array().unwrap().iter().map(public).collect();
    }
    let folder = tempfile::tempdir().unwrap();
    let campaign = Campaign::load(&folder.path().join("loaded.annals"), &dump).unwrap();
    (folder, campaign)
}

fn wealth(by: i32) -> Value {
    json!({"change": "effect", "subject": {"society": 1}, "attribute": "wealth", "by": by, "duration": {"rounds": 1}})
}

fn effect(id: i64, by: i32, known_to: &str) -> Value {
    json!({
        "id": id, "society": 1, "person": null, "attribute": "wealth", "by": by, "first_round": 2, "last_round": 2,
        "label": "Develop", "under_rating": 0, "cause": 1, "known_to": known_to,
    })
}

fn known_steps(campaign: &Campaign, audience: Audience) -> Vec<i32> {
    campaign.edition(audience).unwrap().effects(VARN.into()).unwrap().iter().map(|it| it.by).collect()
}

#[test]
fn a_secret_fact_gives_its_secrecy_to_the_change_that_made_it() {
    let effects = json!({"effect": [effect(1, 1, "all"), effect(2, -3, "gm")]});
    let (_folder, mut campaign) = loaded(json!({"changes": [wealth(1), wealth(-3)]}), effects);
    campaign.execute(Play::Reopen(Id::new(1))).unwrap();
    campaign.execute(Play::Accept(Id::new(1))).unwrap();
    assert_eq!([Audience::Players, Audience::Gm].map(|it| known_steps(&campaign, it)), [vec![1], vec![1, -3]]);
}

#[test]
fn a_fact_whose_change_is_in_doubt_is_kept_and_never_grows_less_secret() {
    let effects = json!({"effect": [effect(1, 2, "gm"), effect(2, 3, "gm")]});
    let (_folder, mut campaign) = loaded(json!({"changes": [wealth(1)], "known_to": "gm"}), effects);
    let causes: Vec<Effect> = campaign.edition(Audience::Gm).unwrap().effects(VARN.into()).unwrap();
    assert_eq!(causes.iter().map(|it| it.cause.consequence).collect::<Vec<_>>(), [None, None]);
    campaign.execute(Telling::SetSecrecy(Id::new(1), Secrecy::PUBLIC)).unwrap();
    assert_eq!([Audience::Players, Audience::Gm].map(|it| known_steps(&campaign, it)), [vec![], vec![2, 3]]);
}

#[test]
fn what_the_gm_had_made_of_a_reopened_event_is_put_back_when_it_is_accepted() {
    let alliance = json!({"change": "begin", "kind": "alliance", "society": 1, "other": 2});
    let amendments = json!([
        {"amendment": "added", "change": alliance},
        {"amendment": "terms", "of": alliance, "name": "Heronbond", "last_round": 9, "ended_by": null},
        {"amendment": "audience", "of": alliance, "secrecy": {"circle": "gm", "revealed": 4, "prepared": false}},
        {"amendment": "label", "of": wealth(2), "label": "Salt"},
    ]);
    let event =
        json!({"status": "rolled", "changes": [wealth(1), alliance], "amendments": amendments, "cover": "Rain."});
    let (_folder, mut campaign) = loaded(event, json!({}));
    assert_eq!(campaign.world().unwrap().events.len(), 1);
    let receipt = campaign.execute(Play::Accept(Id::new(1))).unwrap();
    let added = |it: &Consequence| it.added && matches!(it.change, Change::Begin { .. });
    assert!(receipt.effects[0].label == "Salt" && added(&receipt.events[0].consequences[1]));
    let gm = campaign.world().unwrap();
    let public = campaign.world_for(Audience::Players, None).unwrap();
    let treaty = &gm.treaties[0];
    assert_eq!(
        (treaty.name.as_str(), treaty.last_round.unwrap().0, treaty.secrecy.revealed.unwrap().0),
        ("Heronbond", 9, 4)
    );
    assert_eq!((public.treaties.len(), public.events[1].prose.as_str()), (0, "Rain."));
}
