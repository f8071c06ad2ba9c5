//! Unattended rounds: their balance, their sameness, and forecasts.

use std::collections::BTreeSet;

use super::*;
use crate::campaign::testing::Trial;
use crate::campaign::{Error, society};
use crate::words::Words;
use crate::world::{AttrKey, Audience, Office, Orientation, Person, Phase, Role, Secrecy, Status};

/// Societies of every orientation and several sizes, the first third of them played.
pub fn realm(seed: u64, societies: usize) -> Trial {
    let mut trial = Trial::seeded(seed);
    let names = ["Varn", "Sele", "Ombry", "Dorn", "Kharg", "Ys", "Tarsh", "Lune", "Ebb", "Morrow", "Quill", "Zant"];
    for (at, name) in names.into_iter().take(societies).enumerate() {
        let player = (at < societies / 3).then(|| format!("Player {at}"));
        let id = trial.society(name, player.as_deref(), &[("scope", at as i32 % 3 - 1)]);
        let detail = Detail::Orientation(Orientation::ALL[(at + 1) % 6]);
        trial.transact(|tx| tx.set_detail(id.into(), detail, &tx.decree(None, Secrecy::PUBLIC)?)).unwrap();
    }
    trial
}

pub fn simulate(trial: &mut Trial, rounds: u32) -> Summary {
    trial.simulate(rounds, &Progress::default()).unwrap().1
}

fn history(trial: &Trial) -> Vec<Event> {
    trial.store.events(Round::FIRST..=Round::LAST).unwrap()
}

#[test]
fn the_same_seed_gives_the_same_history_as_one_undo_step() {
    let mut first = realm(1, 6);
    let mut second = realm(1, 6);
    let mut other = realm(2, 6);
    for trial in [&mut first, &mut second, &mut other] {
        simulate(trial, 8);
    }
    assert_eq!(history(&first), history(&second));
    assert_ne!(history(&first), history(&other));
    assert_eq!(first.header().map(|header| (header.round, header.phase)).unwrap(), (Round(9), Phase::Events));

    first.reopen();
    assert_eq!(first.undo().unwrap(), "simulate 8 rounds");
    assert_eq!((history(&first), first.header().unwrap().round), (Vec::new(), Round::FIRST));
    assert_eq!(*first.world().unwrap().persons, []);
    first.redo().unwrap();
    assert_eq!(history(&first), history(&second));
}

#[test]
fn played_societies_spend_their_allowance_and_every_society_has_one_ruler() {
    let mut trial = realm(3, 6);
    simulate(&mut trial, 20);
    let varn = trial.find_society("Varn").unwrap();
    let calendar = trial.header().unwrap().calendar;
    // Small, so four actions.
    let first = trial.world_for(Audience::Gm, Some(Round::FIRST)).unwrap();
    assert_eq!(crate::rules::allowance(&first, varn.into()).spent, 4);
    assert!(history(&trial).iter().all(|event| event.status == Status::Accepted));

    let world = trial.world().unwrap();
    assert!(world.living().all(|society| world.ruler(society.id).is_some()));
    let reigns: Vec<_> = trial.store.all::<Office>().unwrap().into_iter().filter(|it| it.society == varn).collect();
    assert!(reigns.len() >= 4, "nobody reigns for 70 years");
    assert!(reigns.windows(2).all(|pair| pair[0].last_year == Some(pair[1].first_year)), "{reigns:?}");
    let persons = trial.store.all::<Person>().unwrap();
    for person in persons.iter().filter(|person| person.died.is_some()) {
        assert!((60..85).contains(&calendar.between(person.born.unwrap(), person.died.unwrap())), "{person:?}");
    }
    assert_eq!(persons.iter().map(|person| &person.name).collect::<BTreeSet<_>>().len(), persons.len());
}

#[test]
fn an_action_that_was_declared_is_rolled_and_counts_against_the_allowance() {
    let mut trial = realm(1, 3);
    let world = trial.world().unwrap();
    let varn = trial.find_society("Varn").unwrap();
    let tax =
        Event { slots: 4, ..crate::rules::action(&world, varn.into(), world.rules.preset("taxation").unwrap(), None) };
    trial.transact(|tx| tx.add_event(tax).map(drop)).unwrap();
    simulate(&mut trial, 1);
    let mut actions = history(&trial);
    actions.retain(|event| event.kind() == EventKind::Action && event.society == Some(varn));
    assert!(matches!(&actions[..], [Event { status: Status::Accepted, verdict: Some(_), slots: 4, .. }]));
}

#[test]
fn a_simulation_that_is_cancelled_overtaken_or_pointless_changes_nothing() {
    let mut trial = realm(1, 3);
    let cancelled = Progress::default();
    cancelled.cancel();
    assert!(matches!(trial.simulate(5, &cancelled), Err(Error::Cancelled(_))));
    assert!(matches!(trial.simulate(0, &Progress::default()), Err(Error::Refused(_))));
    assert!(matches!(Trial::new().simulate(1, &Progress::default()), Err(Error::Refused(_))));
    let played = trial.simulation().unwrap().play(2, &Progress::default()).unwrap();
    trial.run(society::Command::Add(society::NewSociety::named("Latecomer")));
    assert!(trial.refused(played).contains("changed while"));
    assert_eq!(trial.header().unwrap().round, Round::FIRST);
}

/// Plays 200 rounds of 12 societies, without their rulers, which no value depends on.
fn neither_freezes_nor_spirals(seed: u64) {
    let keys = ["power", "authority", "consent", "resources", "trade", "craft", "wealth"].map(AttrKey::from);
    let copy = realm(seed, 12).copy().unwrap();
    let _writing = copy.store.write().unwrap();
    let mut run = Run::new(Tx::new(&copy), seed).unwrap();
    let mut summary = Summary::default();
    // For non-player and for played societies: how many values stand at each level, in the second hundred rounds.
    let mut levels = [[0; 9]; 2];
    let mut scopes = BTreeSet::new();
    for round in 1..=200 {
        run.play_round().unwrap().iter().for_each(|event| summary.count(event));
        let world = &run.world;
        assert!((8..=16).contains(&world.living().count()));
        assert!(world.open_treaties().all(|it| it.kind != TreatyKind::War || it.first_round + 3 > world.round));
        for society in world.living().filter(|_| round > 100) {
            scopes.insert(world.level(society.id, Role::Scope).value());
            for key in &keys {
                levels[usize::from(society.player.is_some())][(society.values.level(key).value() + 4) as usize] += 1;
            }
        }
    }
    let figures = format!("seed {seed}: {summary:?}, levels {levels:?}, scopes {scopes:?}");
    println!("{figures}");
    assert!((1..3 * 200).contains(&summary.junctures) && summary.risen > 0 && summary.fallen > 0, "{figures}");
    assert!(scopes.len() >= 5, "{figures}");
    for counts in levels {
        let all: i32 = counts.iter().sum();
        // Neither at the ends of the ladder, nor all back at Fair.
        assert!((counts[0] + counts[8]) * 5 < all && counts[4] * 2 < all, "{figures}");
    }
}

#[test]
fn a_long_history_keeps_its_balance_on_seed_1() {
    neither_freezes_nor_spirals(1);
}

#[test]
fn a_long_history_keeps_its_balance_on_seed_2() {
    neither_freezes_nor_spirals(2);
}

#[test]
fn a_long_history_keeps_its_balance_on_seed_3() {
    neither_freezes_nor_spirals(3);
}

#[test]
fn a_forecast_sees_trouble_coming_and_changes_nothing() {
    let build = || {
        let mut trial = realm(1, 3);
        trial.society("Ruin", Some("Ada"), &[("consent", -4), ("authority", -4)]);
        trial
    };
    let (mut trial, mut untouched) = (build(), build());
    let revision = trial.revision();
    let forecast = trial.simulation().unwrap().forecast(2, 30, &Progress::default()).unwrap();
    let of = |name| forecast.prospects.iter().find(|prospect| prospect.name == name).unwrap();
    // Miserable Authority against Hard is −3 or worse on 76 rolls of 81, and the civil war is then fought at −4.
    assert_eq!(of("Ruin").juncture, 1.0);
    assert!(of("Ruin").war > 0.8 && of("Ruin").collapse > 0.6, "{forecast:?}");
    assert!(of("Varn").juncture < 0.3 && of("Varn").collapse < 0.3, "{forecast:?}");

    assert_eq!(trial.revision(), revision);
    simulate(&mut trial, 2);
    simulate(&mut untouched, 2);
    assert_eq!(history(&trial), history(&untouched));
}
