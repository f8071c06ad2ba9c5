//! A world at odds with itself: each way into one warns, and its remedy leads out again.

use super::play::{Command as Play, Declaration};
use super::relation::{Command as Relation, NewTreaty};
use super::simulate::tests::{realm, simulate};
use super::society::{Command as Sheet, When};
use super::testing::Trial;
use super::{Command, advice};
use crate::world::TreatyKind::{self, Alliance, Vassalage, War};
use crate::world::{Audience, Round, Secrecy, Side, SocietyId};

fn three() -> (Trial, [SocietyId; 3]) {
    let mut trial = Trial::new();
    let societies = ["Varn", "Sele", "Kharg"].map(|name| trial.society(name, None, &[]));
    (trial, societies)
}

fn begin(kind: TreatyKind, society: SocietyId, other: SocietyId) -> Relation {
    Relation::Begin(NewTreaty::new(kind, society, Some(other)))
}

/// Runs a command that makes one clash, and mends that. Gives the warning and what is still open.
fn mended(trial: &mut Trial, command: impl Into<Command>) -> (String, Vec<String>) {
    let receipt = trial.run(command);
    let [remedy] = &receipt.remedies[..] else { panic!("{:?}", receipt.remedies) };
    assert!(receipt.warnings.contains(&remedy.warning));
    trial.run(remedy.command.clone());
    let world = trial.world().unwrap();
    assert_eq!(advice::clashes(&world), []);
    (remedy.warning.clone(), world.open_treaties().map(|it| it.parties(&world)).collect())
}

#[test]
fn of_a_war_and_a_bond_the_older_gives_way() {
    let (mut trial, [varn, sele, _]) = three();
    trial.run(begin(Alliance, varn, sele));
    let (warning, open) = mended(&mut trial, begin(War, varn, sele));
    assert!(warning.starts_with("Varn and Sele are at war, though their alliance still binds them. End the alliance"));
    assert_eq!(open, ["War of Varn and Sele"]);
    assert_eq!(mended(&mut trial, begin(Vassalage, sele, varn)).1, ["Sele, vassal of Varn"]);
}

#[test]
fn a_merger_that_sets_a_lord_at_war_with_its_vassal_offers_peace() {
    let (mut trial, [varn, sele, kharg]) = three();
    trial.run(begin(Vassalage, kharg, sele));
    trial.run(begin(War, varn, kharg));
    let merger = Sheet::Merge { society: sele, into: varn, grows: false, when: When::NOW };
    assert_eq!(mended(&mut trial, merger).1, ["Kharg, vassal of Varn"]);
}

#[test]
fn a_vassal_has_one_overlord_who_is_not_its_own_vassal() {
    let (mut trial, [varn, sele, kharg]) = three();
    trial.run(begin(Vassalage, sele, kharg));
    assert_eq!(mended(&mut trial, begin(Vassalage, sele, varn)).1, ["Sele, vassal of Varn"]);
    trial.run(begin(Vassalage, varn, kharg));
    let (warning, open) = mended(&mut trial, begin(Vassalage, kharg, sele));
    assert!(warning.starts_with("Sele is the vassal of Varn, and its overlord too."), "{warning}");
    assert_eq!(open, ["Varn, vassal of Kharg", "Kharg, vassal of Sele"]);
}

#[test]
fn a_secret_pact_with_an_open_enemy_is_no_clash_and_peace_needs_a_war() {
    let (mut trial, [varn, sele, kharg]) = three();
    trial.run(begin(War, varn, sele));
    let when = When { secrecy: Secrecy::GM, ..When::NOW };
    let plot = trial.run(Relation::Begin(NewTreaty { when, ..NewTreaty::new(Alliance, varn, Some(sele)) }));
    assert_eq!(plot.warnings, [""; 0]);
    let mut is_idle = |target| {
        let receipt = trial.run(Play::Declare(Declaration { target: Some(target), ..Declaration::new(varn, "peace") }));
        receipt.warnings.iter().any(|warning| warning.starts_with("There is no war between"))
    };
    assert_eq!([sele, kharg].map(&mut is_idle), [false, true]);
}

#[test]
fn a_simulated_world_is_never_at_odds_with_itself() {
    for seed in 1..=2 {
        let mut trial = realm(seed, 8);
        simulate(&mut trial, 40);
        for round in (1..=40).map(Round) {
            assert_eq!(advice::clashes(&trial.world_for(Audience::Gm, Some(round)).unwrap()), [], "{seed}, {round}");
        }
    }
}

#[test]
fn whoever_joins_a_war_on_an_enemy_can_end_their_own() {
    let (mut trial, [varn, sele, kharg]) = three();
    trial.run(begin(War, varn, sele));
    trial.run(begin(War, kharg, varn));
    let war = trial.world().unwrap().treaty(War, varn, Some(sele)).unwrap().id;
    let joining = super::war::Command::Join { war, society: kharg, side: Side::Defenders, when: When::NOW };
    assert_eq!(mended(&mut trial, joining).1, ["War of Varn against Sele and Kharg"]);
}
