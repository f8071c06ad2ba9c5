//! Editing a map that is in play: holders, claims, names and borders.

use super::Command;
use super::squares::{self, holders, island, province_id, sizes};
use crate::campaign::society::When;
use crate::campaign::testing::Trial;
use crate::campaign::{self, play};
use crate::edition::map::LandHistory;
use crate::edition::past::Found;
use crate::geography::Cell;
use crate::world::land::LandmarkKind;
use crate::world::{Audience, Change, Milestone, Round, Secrecy, SocietyId};

const IN_SECRET: When = When { secrecy: Secrecy::GM, ..When::NOW };

fn history(trial: &Trial) -> std::sync::Arc<LandHistory> {
    trial.edition(Audience::Gm).unwrap().land_history().unwrap().unwrap()
}

fn give(trial: &mut Trial, names: &[&str], to: SocietyId) {
    let provinces = names.iter().map(|name| province_id(trial, name)).collect();
    trial.run(Command::Give { provinces, to: Some(to), when: When::NOW });
}

fn cessions(trial: &Trial) -> Vec<Vec<Change>> {
    let world = trial.world().unwrap();
    world.events.iter().filter(|it| it.milestone() == Some(Milestone::Cession)).map(|it| it.change_list()).collect()
}

fn found(trial: &Trial, audience: Audience, typed: &str) -> Vec<String> {
    let hits = trial.edition(audience).unwrap().search(typed, 20).unwrap();
    let places = hits.into_iter().filter(|hit| matches!(hit.found, Found::Province(_) | Found::Landmark(..)));
    places.map(|hit| format!("{} {}", hit.found.key(), hit.title)).collect()
}

#[test]
fn one_holding_leaves_a_cession_and_the_last_takes_it_along() {
    let (mut trial, varn, _) = island();
    give(&mut trial, &["Brail", "Esk"], varn);
    let [brail, esk] = [4, 5].map(|at| history(&trial).holdings[at].clone());
    trial.run(Command::RemoveHolding(brail.id));
    assert_eq!(holders(&trial), "Varn Sele - Varn Varn -");
    assert_eq!(cessions(&trial), [[Change::Land { provinces: vec![esk.province], holder: Some(varn), claims: false }]]);
    trial.run(Command::RemoveHolding(esk.id));
    assert_eq!(holders(&trial), "Varn Sele - Varn Sele -");
    assert!(cessions(&trial).is_empty());
}

#[cfg(feature = "gui")]
#[test]
fn land_that_is_read_ahead_shows_what_is_written_meanwhile() {
    let (mut trial, varn, sele) = island();
    squares::conquer(&mut trial, varn, sele, "Brail");
    trial.reopen();
    trial.read_land_ahead();
    trial.undo().unwrap();
    give(&mut trial, &["Fell"], sele);
    let ahead = history(&trial);
    assert_eq!((ahead.holdings.len(), ahead.claims.len()), (5, 0));
    assert_eq!(ahead.holdings[4].province, province_id(&trial, "Fell"));
}

#[test]
fn a_claim_goes_without_the_conquest_that_left_it() {
    let (mut trial, varn, sele) = island();
    squares::conquer(&mut trial, varn, sele, "Brail");
    let before = holders(&trial);
    let claims = history(&trial).claims.clone();
    trial.run(Command::RemoveClaim(claims[0].id));
    assert_eq!(history(&trial).claims, claims[1..]);
    assert_eq!(holders(&trial), before);
}

#[test]
fn a_part_has_the_past_of_the_whole() {
    let (mut trial, varn, sele) = island();
    trial.run(play::Command::CloseRound);
    give(&mut trial, &["Brail"], varn);
    // The top row of Brail.
    trial.run(Command::Carve { cells: (22..26).map(Cell).collect(), name: "Garrow".into() });
    assert_eq!(sizes(&trial), [16, 12, 16, 16, 16, 16, 4]);
    let holder = |round| history(&trial).at(Round(round)).provinces[6].holder;
    assert_eq!([holder(1), holder(2)], [Some(sele), Some(varn)]);
}

#[test]
fn merging_several_warns_of_each_holder_that_loses_land() {
    let (mut trial, ..) = island();
    let merge =
        |name| Command::Merge { province: province_id(&trial, name), into: province_id(&trial, "Crail") }.into();
    let merges = vec![merge("Brail"), merge("Ashby")];
    let receipt = trial.run(campaign::Command::Batch("merge".into(), merges));
    assert_eq!(sizes(&trial), [48, 16, 16, 16]);
    assert_eq!(receipt.warnings, ["Sele", "Varn"].map(|it| format!("{it} no longer holds this land, in any round.")));
}

#[test]
fn the_coast_and_the_names_of_provinces_are_guarded() {
    let (mut trial, ..) = island();
    let ashby = province_id(&trial, "Ashby");
    assert!(
        trial.refused(Command::Redraw { cells: vec![Cell(18)], into: None }).contains("coast of this map is fixed")
    );
    assert!(trial.refused(Command::Carve { cells: vec![Cell(0)], name: "Reef".into() }).contains("no land there"));
    assert!(trial.refused(Command::Respell(ashby, "ESK".into())).contains("called Esk already"));
    trial.run(Command::Redraw { cells: vec![Cell(17), Cell(22)], into: Some(ashby) });
    assert_eq!(sizes(&trial), [17, 15, 16, 16, 16, 16]);
}

#[test]
fn search_finds_the_places_and_the_names_that_an_audience_knows() {
    let (mut trial, ..) = island();
    trial.run(play::Command::CloseRound);
    trial.run(Command::Rename(province_id(&trial, "Esk"), "Saltmarch".into(), IN_SECRET));
    trial.run(Command::AddLandmark {
        kind: LandmarkKind::Town,
        name: "Salthole".into(),
        at: squares::FELL,
        when: IN_SECRET,
    });
    assert_eq!(found(&trial, Audience::Gm, "salt"), ["province Saltmarch", "town Salthole", "town Saltgate"]);
    assert_eq!(found(&trial, Audience::Gm, "esk"), ["province Saltmarch"]);
    assert_eq!(found(&trial, Audience::Players, "salt"), ["town Saltgate"]);
    assert_eq!(found(&trial, Audience::Players, "esk"), ["province Esk"]);
    assert_eq!(found(&trial, Audience::Players, "gulf bitter"), ["label The Bitter Gulf"]);
}

#[test]
fn a_merger_of_provinces_names_the_history_that_goes_with_it() {
    let (mut trial, ..) = island();
    let [brail, crail] = ["Brail", "Crail"].map(|name| province_id(&trial, name));
    let varn = trial.find_society("Varn").unwrap();
    trial.run(Command::Give { provinces: vec![brail], to: Some(varn), when: When::NOW });
    let warnings = trial.run(Command::Merge { province: brail, into: crail }).warnings;
    assert_eq!(warnings[0], "This goes out of the history with it: “Varn takes Brail”.");
}
