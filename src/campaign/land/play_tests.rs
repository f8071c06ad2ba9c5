//! Land in play, from the command to the file, on a map of squares:
//!
//! ```text
//! a b c d e f    Varn (Ada's) holds a g, Sele b c d h i j, and Dorn e k. Each has its capital in the first.
//! g h i j k l    Nobody holds f l.
//! ```

use std::sync::Arc;

use super::{Command as Land, MapPlan};
use crate::campaign::play::{Blow, Command as Play, Declaration, Settlement};
use crate::campaign::society::{Command as Societies, When};
use crate::campaign::testing::Trial;
use crate::fudge::Outcome;
use crate::geography::{Survey, SurveyedProvince};
use crate::store::Store;
use crate::world::land::Ground;
use crate::world::{Audience, Change, EventId, FactId, Id, Round, Secrecy, SocietyId};

const VARN: SocietyId = Id::new(1);
const SELE: SocietyId = Id::new(2);
const DORN: SocietyId = Id::new(3);

fn mapped() -> Trial {
    let mut trial = Trial::new();
    for (name, player) in [("Varn", Some("Ada")), ("Sele", None), ("Dorn", None)] {
        trial.society(name, player, &[]);
    }
    let ground = Ground::of_letters(&["abcdef", "ghijkl"]);
    let provinces = ground.provinces.iter().map(|it| SurveyedProvince {
        name: it.name.clone(),
        cells: it.cells.clone(),
        state: None,
    });
    let survey = Arc::new(Survey { provinces: provinces.collect(), ..Survey::of(ground.terrain.clone()) });
    let plan =
        MapPlan { survey, ground: Arc::new(ground), round: Round::FIRST, shares: Vec::new(), warnings: Vec::new() };
    trial.run(Land::Make { plan: plan.into(), replace: false });
    for (society, letters) in [(VARN, "ag"), (SELE, "bcdhij"), (DORN, "ek")] {
        paint(&mut trial, letters, society, Secrecy::PUBLIC);
        let capital = trial.find_province(&letters[..1]).unwrap();
        trial.run(Land::MakeCapital(capital, When::NOW));
    }
    trial
}

fn paint(trial: &mut Trial, letters: &str, society: SocietyId, secrecy: Secrecy) {
    let provinces = letters.chars().map(|letter| trial.find_province(&letter.to_string()).unwrap()).collect();
    trial.run(Land::Paint { provinces, holder: Some(society), when: When { secrecy, ..When::NOW } });
}

/// Each province's holder by its first letter, or a dot.
fn seen(trial: &Trial, audience: Audience, round: Option<i32>) -> String {
    let world = trial.world_for(audience, round.map(Round)).unwrap();
    let initial = |holder: Option<SocietyId>| holder.map_or(".", |id| &world.name(id)[..1]);
    let from_world: String =
        world.land.as_ref().unwrap().provinces.iter().map(|it| initial(world.holder(it))).collect();
    let view = trial.edition(audience).unwrap().land_history().unwrap().unwrap().at(world.round);
    assert_eq!(view.provinces.iter().map(|it| initial(it.holder)).collect::<String>(), from_world, "the map as drawn");
    from_world
}

fn held(trial: &Trial) -> String {
    seen(trial, Audience::Gm, None)
}

fn claims(trial: &Trial, society: SocietyId, round: i32) -> String {
    let world = trial.world_for(Audience::Gm, Some(Round(round))).unwrap();
    let holders = world.holders().unwrap();
    holders.claims_of(society).map(|region| holders.land.sheet(region).name.as_str()).collect()
}

fn act(
    trial: &mut Trial,
    actor: SocietyId,
    preset: &str,
    target: Option<SocietyId>,
    at: &str,
    outcome: Outcome,
) -> EventId {
    let place = trial.find_province(at).ok();
    let id = trial.run(Play::Declare(Declaration { target, place, ..Declaration::new(actor, preset) })).events[0].id;
    trial.run(Play::Settle(id, Settlement { outcome: Some(outcome), ..Settlement::default() }));
    id
}

#[test]
fn a_conquest_leaves_a_claim_for_ten_rounds_and_goes_with_its_event() {
    let mut trial = mapped();
    trial.run(Play::CloseRound);
    let war = act(&mut trial, VARN, "war", Some(SELE), "h", Outcome::Success);
    trial.reopen();
    assert_eq!([1, 2].map(|round| seen(&trial, Audience::Players, Some(round))), ["VSSSD.VSSSD.", "VSSSD.VVSSD."]);
    assert_eq!([1, 2, 12, 13].map(|round| claims(&trial, SELE, round)), ["", "h", "h", ""]);
    trial.run(Play::Void(war));
    assert_eq!((held(&trial), claims(&trial, SELE, 2)), ("VSSSD.VSSSD.".into(), String::new()));
    trial.undo().unwrap();
    assert_eq!((held(&trial), claims(&trial, SELE, 2)), ("VSSSD.VVSSD.".into(), "h".into()));
}

#[test]
fn the_gm_is_warned_when_a_player_would_lose_land_and_not_hear_of_it() {
    let warnings = |secrecy| {
        let mut trial = mapped();
        let place = trial.find_province("g").ok();
        let war = Declaration { target: Some(VARN), place, ..Declaration::new(SELE, "war") };
        let id = trial.run(Play::Declare(war)).events[0].id;
        trial.run(crate::campaign::telling::Command::SetSecrecy(id, secrecy));
        trial.run(Play::Settle(id, Settlement { outcome: Some(Outcome::Success), ..Settlement::default() })).warnings
    };
    let warning = "Ada plays Varn, and will not hear of this loss of land unless you let them in on it.".to_owned();
    assert!(warnings(Secrecy::GM).contains(&warning));
    assert!(!warnings(Secrecy::PUBLIC).contains(&warning));
}

#[test]
fn the_gm_is_warned_when_a_secret_society_would_mark_a_known_one() {
    let warnings = |of_sele, of_raid| {
        let mut trial = mapped();
        trial.run(Societies::SetSecrecy(FactId::Society(SELE), of_sele));
        let id =
            trial.run(Play::Declare(Declaration { target: Some(SELE), ..Declaration::new(VARN, "raid") })).events[0].id;
        trial.run(crate::campaign::telling::Command::SetSecrecy(id, of_raid));
        trial.run(Play::Settle(id, Settlement { outcome: Some(Outcome::Success), ..Settlement::default() })).warnings
    };
    let warns =
        |of_sele, of_raid| warnings(of_sele, of_raid).iter().any(|it| it.contains("see what it does to Varn, with"));
    assert!(warns(Secrecy::GM, Secrecy::PUBLIC));
    assert!(!warns(Secrecy::GM, Secrecy::GM) && !warns(Secrecy::PUBLIC, Secrecy::GM));
    assert!(!warns(Secrecy::PUBLIC, Secrecy::PUBLIC));
}

#[test]
fn a_map_follows_what_is_written_and_undone_after_it_was_read() {
    let mut trial = mapped();
    assert_eq!(held(&trial), "VSSSD.VSSSD.");
    paint(&mut trial, "f", DORN, Secrecy::PUBLIC);
    paint(&mut trial, "b", VARN, Secrecy::GM);
    assert_eq!([held(&trial), seen(&trial, Audience::Players, None)], ["VVSSDDVSSSD.", "VSSSDDVSSSD."]);
    trial.undo().unwrap();
    trial.undo().unwrap();
    assert_eq!(held(&trial), "VSSSD.VSSSD.");
}

#[test]
fn scope_is_offered_when_land_has_doubled_or_halved_and_then_counts_from_there() {
    let mut trial = mapped();
    let mut scopes = Vec::new();
    for (round, stake) in (1..).zip(["h", "i", "j", "d"]) {
        act(&mut trial, VARN, "war", Some(SELE), stake, Outcome::Success);
        scopes.push([VARN, SELE].map(|society| trial.value(society, "scope", round + 1)));
        trial.run(Play::CloseRound);
    }
    // Varn goes from 2 provinces to 3, 4, 5 and 6, and Sele from 6 to 5, 4, 3 and 2.
    assert_eq!(scopes, [[0, 0], [1, 0], [1, -1], [1, -1]]);
}

#[test]
fn a_society_that_loses_its_last_province_falls_and_revives_in_its_heartland() {
    let mut trial = mapped();
    act(&mut trial, SELE, "war", Some(DORN), "", Outcome::SuperbSuccess);
    assert_eq!(held(&trial), "VSSSS.VSSSS.");
    assert!(trial.world().unwrap().society(DORN).unwrap().fallen);
    trial.run(Play::CloseRound);
    trial.run(Societies::Revive(DORN, When::NOW));
    assert_eq!((held(&trial), claims(&trial, SELE, 2)), ("VSSSD.VSSSS.".into(), "e".into()));
}

#[test]
fn a_fall_leaves_land_to_the_one_enemy_or_to_nobody() {
    let mut trial = mapped();
    trial.run(Societies::Fall(DORN, When::NOW));
    assert_eq!(held(&trial), "VSSS..VSSS..");
    act(&mut trial, VARN, "war", Some(SELE), "", Outcome::PartialSuccess);
    trial.run(Societies::Fall(SELE, When::NOW));
    assert_eq!(held(&trial), "VVVV..VVVV..");
}

#[test]
fn a_merger_passes_all_and_keeps_its_secrets() {
    let mut trial = mapped();
    paint(&mut trial, "f", DORN, Secrecy::GM);
    paint(&mut trial, "k", VARN, Secrecy::GM);
    trial.run(Societies::Merge { society: DORN, into: SELE, grows: false, when: When::NOW });
    assert_eq!([held(&trial), seen(&trial, Audience::Players, None)], ["VSSSSSVSSSV.", "VSSSS.VSSSS."]);
}

#[test]
fn a_split_takes_land_from_the_far_side() {
    let mut trial = mapped();
    trial.run(Societies::Split { society: SELE, name: "Ost".into(), when: When::NOW });
    assert_eq!((held(&trial), claims(&trial, SELE, 1)), ("VSSOD.VSSOD.".into(), "dj".into()));
}

#[test]
fn settled_land_gets_a_town_or_becomes_a_colony() {
    let mut trial = mapped();
    let id = act(&mut trial, DORN, "settle", None, "l", Outcome::GreatSuccess);
    let history = trial.edition(Audience::Players).unwrap().land_history().unwrap().unwrap();
    assert_eq!((held(&trial).as_str(), history.landmarks[0].at), ("VSSSD.VSSSDD", [55.0, 15.0]));

    let provinces = vec![trial.find_province("l").unwrap()];
    trial.run(Play::SetChanges(
        id,
        vec![Change::Split { society: DORN, name: "Ness".into(), provinces, colony: true }.into()],
    ));
    let world = trial.world().unwrap();
    let colony = trial.find_society("Ness").unwrap();
    assert_eq!(held(&trial), "VSSSD.VSSSDN");
    assert_eq!([colony, DORN].map(|society| trial.value(society, "scope", 2)), [-2, 0]);
    assert_eq!(world.open_treaties().map(|it| it.describe(&world)).collect::<Vec<_>>(), ["Ness, vassal of Dorn"]);
    trial.run(Play::Void(id));
    assert_eq!((held(&trial).as_str(), trial.world().unwrap().societies.len()), ("VSSSD.VSSSD.", 3));
}

#[test]
fn a_disaster_strikes_a_province_that_everybody_knows_to_be_the_societys() {
    let mut trial = mapped();
    paint(&mut trial, "fl", VARN, Secrecy::GM);
    for _ in 0..8 {
        let place = trial.run(Play::Strike(VARN, Blow::Disaster(None))).events[0].place.unwrap();
        assert!("ag".contains(trial.world().unwrap().place_name(place)));
    }
}

#[test]
fn removing_a_society_gives_its_conquests_back() {
    let mut trial = mapped();
    trial.run(Play::CloseRound);
    paint(&mut trial, "j", DORN, Secrecy::GM);
    trial.run(Societies::Remove(FactId::Society(DORN)));
    assert_eq!(held(&trial), "VSSS..VSSS..");
    assert_eq!(trial.store.damage().unwrap(), [""; 0]);
}

#[test]
fn the_terrain_is_in_the_dump_and_not_in_the_undo_log() {
    let mut trial = mapped();
    act(&mut trial, VARN, "war", Some(SELE), "h", Outcome::Success);
    let dump = trial.store.dump().unwrap();
    let loaded = Store::load(&dump.to_string()).unwrap();
    assert_eq!((loaded.damage().unwrap(), loaded.dump().unwrap()), (Vec::new(), dump.clone()));

    trial.run(Land::RemoveMap);
    let without = trial.store.dump().unwrap();
    assert!(["blob", "map", "province", "holding", "claim"].iter().all(|table| without["tables"][table][0].is_null()));
    let file = rusqlite::Connection::open(trial.path()).unwrap();
    let copies = "SELECT count(*) FROM step WHERE instr(swap, 'base64')";
    assert_eq!(file.query_row(copies, [], |row| row.get::<_, i64>(0)).unwrap(), 0);
    trial.undo().unwrap();
    assert_eq!(trial.store.dump().unwrap(), dump);
}
