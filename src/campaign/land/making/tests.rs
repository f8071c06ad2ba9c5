//! Sharing a map out, and storing it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::*;
use crate::campaign::Receipt;
use crate::campaign::land::Command;
use crate::campaign::setup::{self, Piece};
use crate::campaign::society::{self, NewSociety};
use crate::campaign::testing::Trial;
use crate::edition::map::MapView;
use crate::fudge::Level;
use crate::geography::{self, Recipe, Region, Shape, Survey, pieces};
use crate::progress::Progress;
use crate::words::Words;
use crate::world::{Audience, Role, Ruleset, Subject, TreatyKind};

fn generated(seed: u64, shape: Shape, provinces: usize) -> Arc<Survey> {
    geography::generate(&Recipe { seed, shape, provinces, cells: 1_500 }, &Progress::default()).unwrap().into()
}

fn imported(trial: &Trial) -> Arc<Survey> {
    let path = trial.folder.path().join("map.json");
    std::fs::write(&path, geography::small_export().to_string()).unwrap();
    geography::open_azgaar(&path, &Progress::default()).unwrap().into()
}

fn make(trial: &mut Trial, survey: &Arc<Survey>) -> Receipt {
    let plan = trial.roster().unwrap().plan(survey.clone()).unwrap().into();
    trial.run(Command::Make { plan, replace: true })
}

fn add(trial: &mut Trial, name: &str, scope: i32, secrecy: Secrecy) {
    let ratings = [("scope".into(), Level::clamped(scope))].into_iter().collect();
    trial.run(society::Command::Add(NewSociety { ratings, secrecy, ..NewSociety::named(name) }));
}

/// Each realm's provinces and capital, by its name.
type Realms = BTreeMap<String, (Vec<usize>, Option<Region>)>;

fn realms(view: &MapView) -> Realms {
    let held = |society| (0..view.provinces.len()).filter(|at| view.provinces[*at].holder == Some(society)).collect();
    view.realms.iter().map(|realm| (realm.name.clone(), (held(realm.society), realm.capital))).collect()
}

fn seen(trial: &Trial, audience: Audience) -> Option<Realms> {
    trial.edition(audience).unwrap().land_history().unwrap().map(|history| realms(&history.at(history.today)))
}

#[test]
fn each_society_gets_land_in_one_piece_that_suits_its_scope() {
    let mut trial = Trial::new();
    let scopes = [2, -1, 0, 0, -3, 1, 0];
    scopes.iter().zip('A'..).for_each(|(scope, name)| add(&mut trial, &name.to_string(), *scope, Secrecy::PUBLIC));
    let roster = trial.roster().unwrap();
    assert_eq!(roster.usual_provinces(), 70);
    for (&shape, seed) in Shape::ALL.iter().cycle().zip(0..15) {
        let plan = roster.plan(generated(seed, shape, 70)).unwrap();
        for (share, scope) in plan.shares.iter().zip(scopes) {
            let around = |at| plan.ground.layout.shape(Region(at)).neighbours.iter().map(|region| region.0);
            assert_eq!(pieces(70, |at| share.regions.contains(&Region(at)), around).len(), 1);
            assert!(share.regions.contains(&share.capital.unwrap()));
            let mut smaller = plan.shares.iter().zip(scopes).filter(|(_, other)| *other < scope);
            assert!(smaller.all(|(other, _)| other.regions.len() <= share.regions.len()), "{shape} {seed}");
        }
        assert!(plan.unheld() >= 21 && (plan.unheld() <= 24 || shape == Shape::Archipelago), "{shape} {seed}");
    }
}

#[test]
fn what_the_preview_shows_is_stored_in_one_step_and_replaced_only_when_asked() {
    let mut trial = Trial::new();
    add(&mut trial, "Varn", 1, Secrecy::PUBLIC);
    add(&mut trial, "Sele", 0, Secrecy::PUBLIC);
    let plan = Arc::new(trial.roster().unwrap().plan(generated(1, Shape::Coast, 20)).unwrap());
    // 14 of 20, as 1 is to 1.6.
    assert_eq!(
        plan.shares.iter().map(|it| (&*it.name, it.regions.len())).collect::<Vec<_>>(),
        [("Sele", 5), ("Varn", 9)]
    );
    trial.run(Command::Make { plan: plan.clone(), replace: false });
    trial.reopen();
    let shown = plan.view();
    let stored = trial.edition(Audience::Gm).unwrap().land_history().unwrap().unwrap().opening();
    assert_eq!((realms(&shown), &shown.landmarks), (realms(&stored), &stored.landmarks));
    assert_eq!(shown.ground.provinces, stored.ground.provinces);

    assert!(trial.refused(Command::Make { plan, replace: false }).contains("has a map already"));
    assert_eq!(make(&mut trial, &generated(2, Shape::Continent, 9)).name, "replace the map");
    assert_eq!(trial.world().unwrap().land.as_ref().unwrap().provinces.len(), 9);
    trial.undo().unwrap();
    assert_eq!(seen(&trial, Audience::Gm), Some(realms(&shown)));
    assert_eq!((trial.undo().unwrap(), seen(&trial, Audience::Gm)), ("make the map".into(), None));
}

#[test]
fn too_few_provinces_are_refused_or_warned_of() {
    let mut trial = Trial::new();
    ["Varn", "Sele", "Ombry"].iter().for_each(|name| add(&mut trial, name, 0, Secrecy::PUBLIC));
    let roster = trial.roster().unwrap();
    let refusal = roster.plan(generated(1, Shape::Coast, 2)).unwrap_err().to_string();
    assert!(refusal.starts_with("3 societies cannot share 2 provinces."), "{refusal}");
    let tight = roster.plan(generated(1, Shape::Coast, 3)).unwrap();
    assert!(
        tight.shares.iter().all(|share| share.regions.len() == 1) && tight.warnings[0].contains("so few provinces")
    );
}

#[test]
fn no_secret_moves_a_border_for_those_who_do_not_know_it() {
    let survey = generated(4, Shape::Continent, 60);
    let play = |has_secrets: bool| {
        let mut trial = Trial::new();
        let hide = |trial: &mut Trial, names: &[&str], secrecy: Secrecy| {
            names.iter().filter(|_| has_secrets).for_each(|name| add(trial, name, 1, secrecy.clone()));
        };
        hide(&mut trial, &["Abyss", "Deep", "Hollow", "Night", "Under"], Secrecy::GM);
        let varn = trial.society("Varn", Some("Ada"), &[("scope", 1)]);
        add(&mut trial, "Sele", 0, Secrecy::PUBLIC);
        let ada = trial.world().unwrap().players[0].id;
        add(&mut trial, "Cabal", -1, Secrecy::among([ada]));
        hide(&mut trial, &["Coming"], Secrecy { prepared: true, ..Secrecy::PUBLIC });
        if has_secrets {
            let when = society::When { secrecy: Secrecy::GM, ..society::When::NOW };
            trial.run(society::Command::Rate {
                subject: varn.into(),
                attribute: "scope".into(),
                level: Level::clamped(-3),
                when,
            });
        }
        assert_eq!(trial.roster().unwrap().usual_provinces(), 60);
        make(&mut trial, &survey);
        [Audience::Players, Audience::Player(ada), Audience::Gm].map(|audience| seen(&trial, audience).unwrap())
    };
    let (plain, secretive) = (play(false), play(true));
    assert_eq!(plain[..2], secretive[..2]);
    assert_eq!(secretive.each_ref().map(BTreeMap::len), [2, 3, 9]);
}

#[test]
fn a_prepared_map_is_revealed_as_one_piece() {
    let mut trial = Trial::new();
    add(&mut trial, "Varn", 0, Secrecy::PUBLIC);
    trial.run(setup::Command::Prepare(true));
    let sele = Subject::from(trial.society("Sele", None, &[]));
    make(&mut trial, &generated(1, Shape::Coast, 20));
    let pieces = |trial: &Trial| trial.prepared().unwrap().into_iter().map(|(_, piece)| piece).collect::<Vec<_>>();
    assert_eq!(pieces(&trial), [Piece::Sheet(sele), Piece::Map]);
    trial.run(setup::Command::Reveal(Piece::Sheet(sele)));
    assert_eq!(seen(&trial, Audience::Players), None);
    trial.undo().unwrap();

    trial.run(setup::Command::Reveal(Piece::Map));
    assert_eq!(seen(&trial, Audience::Players).unwrap().keys().collect::<Vec<_>>(), ["Varn"]);
    trial.run(setup::Command::Reveal(Piece::Sheet(sele)));
    assert_eq!((seen(&trial, Audience::Players), pieces(&trial)), (seen(&trial, Audience::Gm), Vec::new()));
}

#[test]
fn states_become_societies_or_are_matched_by_name() {
    let mut trial = Trial::new();
    let sele = trial.society("SELE", None, &[("scope", 2)]);
    trial.society("Ombry", None, &[]);
    let survey = imported(&trial);
    assert!(make(&mut trial, &survey).warnings.iter().any(|it| it.ends_with("until you give them some: Ombry.")));
    let world = trial.world().unwrap();
    let varn = &world.societies[2];
    assert_eq!((&*varn.style, varn.record.arms.colour), ("Kingdom of Varn", Some([0x66, 0xc2, 0xa5])));
    assert_eq!([varn.id, sele].map(|society| world.level(society, Role::Scope).value()), [0, 2]);
    assert_eq!(world.treaty(TreatyKind::Vassalage, sele, Some(varn.id)).unwrap().society, sele);
    let lands = [("SELE".into(), (vec![2], Some(Region(2)))), ("Varn".into(), (vec![0, 1], Some(Region(1))))];
    assert_eq!(seen(&trial, Audience::Players), Some(lands.into()));

    make(&mut trial, &survey);
    let again = trial.world().unwrap();
    assert_eq!((again.societies.len(), again.treaties.len()), (3, 1));
}

#[test]
fn rules_from_before_there_was_land_gain_a_way_to_settle_it() {
    let mut trial = Trial::new();
    let mut rules = Ruleset::standard().clone();
    rules.presets.retain(|preset| !preset.settles);
    trial.transact(|tx| Ok(tx.store.set_rules(tx.today()?, rules.into())?)).unwrap();
    let survey = generated(1, Shape::Coast, 5);
    assert_eq!(make(&mut trial, &survey).warnings, ["The rules gain the action Settle, which takes unheld land."]);
    assert!(trial.world().unwrap().rules.preset("settle").unwrap().settles);
    assert!(make(&mut trial, &survey).warnings.is_empty());
}
