//! Faiths in play, in secret and in a simulation.

use std::collections::BTreeSet;

use super::*;
use crate::campaign::play::{Command as Play, Declaration, Settlement};
use crate::campaign::testing::Trial;
use crate::campaign::{house, society};
use crate::fudge::Outcome;
use crate::progress::Progress;
use crate::world::{Audience, EventKind, FactId, Round, Ruleset};

fn found(trial: &mut Trial, name: &str, cradle: SocietyId, level: i32, secrecy: Secrecy) -> FaithId {
    let cradle = Some(cradle);
    let level = Level::clamped(level);
    let when = When { secrecy, ..When::NOW };
    trial.run(Command::Add(NewFaith { name: name.into(), cradle, level, when, ..NewFaith::default() }));
    trial.world().unwrap().find_faith(name).unwrap().id
}

fn follow(trial: &mut Trial, faith: FaithId, society: SocietyId, level: i32, secrecy: Secrecy) {
    let level = Level::new(level);
    let when = When { secrecy, ..When::NOW };
    trial.run(Command::Follow { faith, society, level, told: false, when });
}

fn convert(
    trial: &mut Trial,
    actor: SocietyId,
    target: SocietyId,
    faith: Option<FaithId>,
    outcome: Outcome,
) -> EventId {
    let order = Declaration { target: Some(target), faith, ..Declaration::new(actor, "convert") };
    let id = trial.run(Play::Declare(order)).events[0].id;
    trial.run(Play::Settle(id, Settlement { outcome: Some(outcome), ..Settlement::default() }));
    id
}

fn seen(trial: &Trial, audience: Audience, society: SocietyId) -> Vec<String> {
    let world = trial.world_for(audience, None).unwrap();
    let own = world.followers().into_iter().filter(|it| it.society == society);
    own.map(|it| format!("{} {}", it.faith.name, it.level.value())).collect()
}

/// Varn follows the Lamp, and Sele the Well, both at Great.
fn two_faiths() -> (Trial, [SocietyId; 2], [FaithId; 2]) {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", Some("Ada"), &[("religion.prevalence", 2)]);
    let sele = trial.society("Sele", Some("Ben"), &[("religion.prevalence", -1)]);
    let faiths = [("Lamp", varn), ("Well", sele)].map(|(name, home)| found(&mut trial, name, home, 2, Secrecy::PUBLIC));
    (trial, [varn, sele], faiths)
}

#[test]
fn convert_climbs_from_the_foothold_and_then_at_a_rivals_cost() {
    let (mut trial, [varn, sele], _) = two_faiths();
    let first = convert(&mut trial, varn, sele, None, Outcome::PartialSuccess);
    let sum = trial.world().unwrap().event(first).unwrap().verdict.clone().unwrap().sum.unwrap();
    assert_eq!((sum.skill.value, sum.task.value), (2, -1));
    for (outcome, expected) in [
        (Outcome::Failure, ["Well 2", "Lamp -2"]),
        (Outcome::Success, ["Well 2", "Lamp -1"]),
        (Outcome::ExtraordinarySuccess, ["Well 1", "Lamp 0"]),
        (Outcome::SeriousFailure, ["Well 1", "Lamp -1"]),
        (Outcome::Catastrophe, ["Well 1", "Lamp -2"]),
    ] {
        convert(&mut trial, varn, sele, None, outcome);
        assert_eq!(seen(&trial, Audience::Gm, sele), expected, "{outcome}");
    }
    let last = convert(&mut trial, varn, sele, None, Outcome::Catastrophe);
    assert_eq!(seen(&trial, Audience::Gm, sele), ["Well 1"]);
    trial.run(Play::Void(last));
    assert_eq!(seen(&trial, Audience::Gm, sele), ["Well 1", "Lamp -2"]);
}

#[test]
fn a_following_is_dated() {
    let (mut trial, [varn, _], [lamp, _]) = two_faiths();
    trial.run(Play::CloseRound);
    follow(&mut trial, lamp, varn, -1, Secrecy::PUBLIC);
    let level = |round| {
        trial
            .world_for(Audience::Gm, Some(Round(round)))
            .unwrap()
            .followers()
            .iter()
            .find(|it| it.faith.id == lamp)
            .map(|it| it.level.value())
    };
    assert_eq!([level(1), level(2)], [Some(2), Some(-1)]);
}

#[test]
fn a_public_step_moves_a_secret_following_and_the_known_one_alike() {
    let (mut trial, [varn, sele], [lamp, _]) = two_faiths();
    follow(&mut trial, lamp, sele, 3, Secrecy::GM);
    assert_eq!(seen(&trial, Audience::Players, sele), ["Well 2"]);
    convert(&mut trial, varn, sele, None, Outcome::Success);
    assert_eq!(seen(&trial, Audience::Players, sele), ["Well 2", "Lamp -2"]);
    assert_eq!(seen(&trial, Audience::Gm, sele), ["Lamp 4", "Well 2"]);
}

#[test]
fn a_secret_faith_hides_all_that_names_it_until_it_comes_out() {
    let (mut trial, [varn, sele], _) = two_faiths();
    let worm = found(&mut trial, "Worm", varn, 0, Secrecy::GM);
    let when = When::NOW;
    trial.run(Command::Follow { faith: worm, society: sele, level: Some(Level::FAIR), told: true, when: when.clone() });
    trial.run(Command::Split { parent: worm, name: "Grub".into(), society: varn, level: None, when });
    convert(&mut trial, varn, sele, Some(worm), Outcome::Success);
    let public = trial.world_for(Audience::Players, None).unwrap();
    assert_eq!((public.faiths.len(), public.events.len(), public.followers().len()), (2, 2, 2));
    assert!(public.society(varn).unwrap().values.coming.is_empty());
    trial.run(society::Command::SetSecrecy(FactId::Faith(worm), Secrecy::PUBLIC));
    assert_eq!(seen(&trial, Audience::Players, sele), ["Well 2", "Worm 0"]);
}

#[test]
fn a_sect_starts_below_its_parent_and_outlasts_its_removal() {
    let (mut trial, [varn, sele], [lamp, _]) = two_faiths();
    trial.run(Command::Split { parent: lamp, name: "Wick".into(), society: varn, level: None, when: When::NOW });
    assert_eq!(seen(&trial, Audience::Gm, varn), ["Lamp 1", "Wick 1"]);
    let founding = trial.world().unwrap().events[0].id;
    assert!(trial.refused(Play::Void(founding)).contains("has a history of its own"));
    let mission = convert(&mut trial, varn, sele, Some(lamp), Outcome::Success);
    trial.run(society::Command::Remove(FactId::Faith(lamp)));
    let world = trial.world().unwrap();
    assert_eq!(
        (seen(&trial, Audience::Gm, varn), seen(&trial, Audience::Gm, sele)),
        (vec!["Wick 1".into()], vec!["Well 2".into()])
    );
    assert_eq!((world.find_faith("wick").unwrap().parent, world.event(mission).unwrap().faith), (None, None));
    assert!(world.event(founding).is_none());
    assert_eq!(trial.store.audit().unwrap().faults, [""; 0]);
    trial.undo().unwrap();
    assert_eq!(seen(&trial, Audience::Gm, varn), ["Lamp 1", "Wick 1"]);
}

#[test]
fn followers_go_with_a_society_that_splits_off_or_is_merged() {
    let (mut trial, [varn, sele], [_, well]) = two_faiths();
    follow(&mut trial, well, varn, 0, Secrecy::GM);
    let mut part = None;
    trial
        .transact(|tx| tx.break_away(varn, "Hale", &When::NOW).map(|()| part = tx.receipt.subjects.last().copied()))
        .unwrap();
    let hale = part.unwrap().society().unwrap();
    assert_eq!(seen(&trial, Audience::Gm, hale), ["Lamp 2", "Well 0"]);
    assert_eq!(seen(&trial, Audience::Players, hale), ["Lamp 2"]);
    trial.transact(|tx| tx.merge_into(hale, sele, false, &When::NOW)).unwrap();
    assert_eq!(seen(&trial, Audience::Gm, sele), ["Well 2", "Lamp -2"]);
    assert_eq!(seen(&trial, Audience::Gm, hale), [""; 0]);
}

#[test]
fn rules_from_before_there_were_faiths_load_and_gain_convert_with_the_first() {
    let mut rules = Ruleset::default();
    rules.presets.retain(|preset| !preset.converts);
    let mut json = serde_json::to_value(&rules).unwrap();
    json.as_object_mut().unwrap().remove("faiths").unwrap();
    assert_eq!(serde_json::from_value::<Ruleset>(json).unwrap(), rules);
    assert_eq!(Ruleset::from_toml("humanities = []").unwrap().preset("convert"), None);

    let mut trial = Trial::new();
    trial.store.set_rules(Round::FIRST, rules.into()).unwrap();
    trial.reopen();
    let added = trial.run(Command::Add(NewFaith { name: "Lamp".into(), ..NewFaith::default() }));
    assert_eq!(added.warnings, ["The rules gain the action Convert, which spreads a faith."]);
}

fn world_of_six() -> (Trial, Vec<SocietyId>) {
    let mut trial = Trial::new();
    let names = ["Varn", "Sele", "Kharg", "Hale", "Ombry", "Tarn"];
    let societies = names.map(|name| trial.society(name, (name == "Varn").then_some("Ada"), &[]));
    (trial, societies.into())
}

#[test]
fn with_no_faith_that_is_known_a_simulation_goes_as_if_there_were_no_rules_for_them() {
    let history = |has_rules: bool| {
        let (mut trial, societies) = world_of_six();
        if has_rules {
            let mut new =
                NewFaith { name: "Worm".into(), cradle: Some(societies[0]), standing: true, ..NewFaith::default() };
            new.when.secrecy = Secrecy::GM;
            trial.run(Command::Add(new));
        } else {
            let mut rules = Ruleset::default();
            rules.presets.retain(|preset| !preset.converts);
            rules.faiths.one_in = 0;
            trial.run(house::Command::Replace { rules: rules.into(), name: "play without faiths".into() });
        }
        trial.simulate(6, &Progress::default()).unwrap();
        let events = trial.edition(Audience::Gm).unwrap().events(Round::FIRST..=Round::LAST).unwrap();
        events.into_iter().map(|it| (it.topic, it.society, it.target, it.verdict)).collect::<Vec<_>>()
    };
    assert_eq!(history(true), history(false));
}

#[test]
fn in_a_simulation_faiths_arise_spread_split_and_die_and_each_round_reads_as_the_whole_adds_up() {
    let (mut trial, societies) = world_of_six();
    found(&mut trial, "Lamp", societies[0], 3, Secrecy::PUBLIC);
    for (key, value) in
        [("one-in", "1"), ("schism", "4"), ("founding", "3"), ("decline", "12"), ("most-percent", "150")]
    {
        let edit = crate::world::ruleset::Edit::Set { key: format!("faiths.{key}"), value: value.into() };
        trial.run(house::Command::Edit(edit));
    }
    trial.simulate(25, &Progress::default()).unwrap();
    let edition = trial.edition(Audience::Gm).unwrap();
    let events = edition.events(Round(2)..=Round::LAST).unwrap();
    let turns: BTreeSet<_> =
        events.iter().filter(|it| it.kind() == EventKind::Faith).map(|it| it.topic.key()).collect();
    assert_eq!(Vec::from_iter(turns), ["decline", "end", "founding", "schism", "spread"]);
    let all = edition.followings().unwrap();
    for round in [5, 15, 26].map(Round) {
        let world = edition.world(round).unwrap();
        let stands = |id| world.society(id).is_some_and(|it| !it.fallen);
        let whole = world.followers_among(all.iter().filter(|it| it.first_round <= round), stands);
        assert_eq!(world.followers(), whole);
    }
}
