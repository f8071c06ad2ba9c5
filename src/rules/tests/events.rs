//! Disasters, non-player events, drift and junctures.

use super::*;
use crate::chance::Seeded;
use crate::world::ruleset::DisasterCheck;

#[test]
fn a_disaster_strikes_on_two_minuses_or_a_flat_tenth() {
    let mut rules = Ruleset::default();
    let strikes = |rules: &Ruleset, script: [u32; 2]| super::super::events::strikes(rules, &mut Scripted::new(script));
    assert_eq!((0..9).filter(|n| strikes(&rules, [n / 3, n % 3])).collect::<Vec<_>>(), [0]);
    rules.disasters.check = DisasterCheck::Flat;
    assert_eq!((0..10).filter(|n| strikes(&rules, [*n, 2])).count(), 1);
}

#[test]
fn kinds_of_disaster_come_by_weight() {
    let world = world();
    let kinds: Vec<_> = (0..12).map(|n| disaster(&world, VARN, None, &mut Scripted::new([n])).topic.words()).collect();
    let rest = ["flood", "hurricane", "earthquake", "tornado", "drought"];
    assert_eq!(kinds, [&["epidemic"; 4][..], &["famine"; 3], &rest].concat());
}

#[test]
fn a_disaster_is_scope_plus_one_against_very_hard_and_never_a_gain() {
    let mut world = world();
    world.rate(VARN, "scope", 4);
    let mild = rolled(&world, disaster(&world, VARN, None, &mut Scripted::default()), 4);
    let verdict = mild.verdict.as_ref().unwrap();
    assert_eq!((verdict.total(), verdict.outcome), (Some(5 - 2 + 4), Outcome::PartialFailure));
    assert!(matches!(mild.change_list()[..], [Change::Effect { by: -1, duration: Duration::Rounds(1), .. }]));
    let worst = rolled(&world, disaster(&world, SELE, None, &mut Scripted::default()), -3);
    assert!(effects(&world, &worst).iter().map(|effect| effect.ends_with("-1, 2 rounds")).eq([true, true]));
}

fn befalls(world: &World, key: &str) -> Option<Event> {
    happening(world, VARN, world.rules.find_happening(key).unwrap(), &mut Scripted::default())
}

#[test]
fn non_player_events_do_what_they_say() {
    let world = world();
    let only = |key| <[Change; 1]>::try_from(befalls(&world, key).unwrap().change_list()).unwrap()[0].clone();
    assert_eq!(befalls(&world, "quiet"), None);
    assert_eq!(only("depression"), Change::effect(VARN, "wealth".into(), -1, Duration::Rounds(1)));
    assert!(matches!(only("raid"), Change::Effect { subject: Subject::Society(id), by: -1, .. } if id == SELE));
    assert_eq!(only("war"), Change::Begin { kind: TreatyKind::War, society: VARN, other: Some(SELE) });
    assert_eq!(only("civil-war"), Change::Begin { kind: TreatyKind::CivilWar, society: VARN, other: None });
    assert!(matches!(only("revolution"), Change::Detail { detail: Detail::Agency(_), .. }));
    assert!(matches!(only("orientation"), Change::Detail { detail: Detail::Orientation(Orientation::Survival), .. }));
}

#[test]
fn an_attack_on_a_played_society_is_left_to_roll_at_the_table() {
    let mut world = world();
    world.sheet(SELE).player = Some(Id::new(1));
    let raid = befalls(&world, "raid").unwrap();
    assert_eq!((raid.kind(), raid.target, raid.slots), (EventKind::Action, Some(SELE), 0));
    assert!(raid.check.is_some() && raid.verdict.is_none() && raid.change_list().is_empty());
}

#[test]
fn attacks_lean_toward_poor_relations_and_spare_allies() {
    let mut world = World::of(&["Varn", "Sele", "Dorn", "Ombry"]);
    world.relate(VARN, DORN, -2, Phase::Events);
    world.bind(TreatyKind::Alliance, VARN, Some(Id::new(4)));
    let foes: Vec<_> = (0..80).filter_map(|n| foe(&world, VARN, true, &mut Scripted::new([n]))).collect();
    assert_eq!(foes, [vec![SELE; 16], vec![DORN; 64]].concat());
}

/// Of the drafts of many seeds, how many in a hundred rounds pass a test.
fn share(world: &World, test: impl Fn(&Event) -> bool) -> f64 {
    (0..1500).flat_map(|seed| drafts(world, seed)).filter(|draft| test(draft)).count() as f64 / 15.0
}

#[test]
fn the_drift_comes_at_its_rates() {
    let mut world = World::of(&["Varn", "Sele"]);
    world.sheet(SELE).player = Some(Id::new(1));
    world.relate(VARN, SELE, -2, Phase::Events);
    world.rate(SELE, "wealth", 4);
    world.rate(SELE, "power", -2);
    world.rate(SELE, "trade", 1);
    let wear = |key: &str, by| Change::effect(SELE, key.into(), by, Duration::Permanent);
    let table = world.rules.drift.clone();
    world.round = Round(3);
    assert_eq!(share(&world, |draft| draft.topic.key() == "wear"), 0.0, "set in round 1, and left alone until round 4");
    world.round = Round(4);
    for (change, percent) in [
        (Change::Relation { society: VARN, other: SELE, by: 1 }, 10),
        (wear("wealth", -1), 3 * table.wear_percent),
        (wear("power", 1), table.wear_percent),
    ] {
        let found = share(&world, |draft| draft.change_list().first() == Some(&change));
        assert!((found - f64::from(percent)).abs() < 2.5, "{change:?}: {found}");
    }
    assert!((share(&world, |draft| draft.topic.key() == "step") - 100.0 / 6.0).abs() < 2.5);
    let mut at_war = world.clone();
    at_war.bind(TreatyKind::War, VARN, Some(SELE));
    assert_eq!(share(&at_war, |draft| draft.topic.key() == "relations"), 0.0);
    world.rate(SELE, "wealth", 1);
    world.rate(SELE, "power", -1);
    assert_eq!(share(&world, |draft| draft.society == Some(SELE) && draft.kind() != EventKind::Disaster), 0.0);
}

#[test]
fn a_war_that_no_player_attends_is_fought_out() {
    let mut world = world();
    world.house().military.settle_one_in = 1;
    world.bind(TreatyKind::War, VARN, Some(SELE));
    for seed in 0..20 {
        let battle = drafts(&world, seed).into_iter().find(|draft| draft.kind() == EventKind::Action).unwrap();
        let ended =
            battle.change_list().contains(&Change::End { kind: TreatyKind::War, society: VARN, other: Some(SELE) });
        assert_eq!(ended, battle.verdict.unwrap().total() != Some(0));
    }
}

#[test]
fn a_reroll_keeps_the_drafts_place_and_words() {
    let world = world();
    let old = Event { id: Id::new(7), prose: "Typed.".into(), ..befalls(&world, "revolution").unwrap() };
    let new = redraft(&world, &old, &mut Seeded::new(1)).unwrap();
    assert_eq!((new.id, new.prose.as_str(), new.attempt, new.kind()), (old.id, "Typed.", 1, EventKind::Happening));
}

fn due(world: &World) -> Vec<String> {
    junctures_due(world).iter().map(|event| format!("{} {}", event.phase, event.topic.words())).collect()
}

fn flag(world: &mut World, kind: FlagKind, other: Option<SocietyId>, round: Round) {
    world.flags.push(Flag {
        id: Id::NEW,
        kind,
        society: VARN,
        other,
        round,
        cause: Cause::NONE,
        secrecy: Secrecy::PUBLIC,
    });
}

#[test]
fn one_internal_juncture_lists_every_cause() {
    let mut world = world();
    let keys = ["consent", "power", "arts.tolerance", "wealth", "authority"];
    for key in keys {
        world.rate(VARN, key, -2);
    }
    flag(&mut world, FlagKind::Suppression, None, Round(2));
    assert_eq!(due(&world), [""; 0]);
    for key in keys {
        world.affect(VARN, key, -1, None);
    }
    flag(&mut world, FlagKind::Scandal, None, Round(1));
    assert_eq!(due(&world), ["Internal scandal consent power tolerance depression"]);
}

#[test]
fn relations_below_poor_call_for_a_juncture_unless_at_war() {
    let mut world = world();
    world.relate(VARN, SELE, -2, Phase::Events);
    assert_eq!(due(&world), [""; 0]);
    world.relate(VARN, SELE, -3, Phase::Events);
    flag(&mut world, FlagKind::Meddling, Some(SELE), Round(1));
    assert_eq!(due(&world), ["External meddling relations"]);
    world.bind(TreatyKind::War, SELE, Some(VARN));
    assert_eq!(due(&world), [""; 0]);
}

#[test]
fn a_cause_from_the_resolution_phase_waits_for_the_next_round() {
    let mut world = world();
    world.relate(VARN, SELE, -3, Phase::Resolution);
    let note = world.hold(Event::new(Topic::Note, world.round, Phase::Resolution));
    world.affect(DORN, "consent", -3, Some(note));
    assert_eq!(due(&world), [""; 0]);
    world.round = Round(2);
    world.events = Vec::new();
    assert_eq!(due(&world), ["Internal consent", "External relations"]);
}

#[test]
fn a_dismissal_lasts_the_round_and_a_juncture_gives_three_rounds_of_respite() {
    let mut world = world();
    world.rate(VARN, "power", -4);
    let first = junctures_due(&world).remove(0);
    world.hold(Event { status: Status::Void, ..first.clone() });
    assert_eq!(due(&world), [""; 0]);
    world.events = Vec::new();
    world.earlier_junctures = vec![Event { status: Status::Accepted, ..first }];
    let counts = [2, 3, 4, 5].map(|round| junctures_due(&World { round: Round(round), ..world.clone() }).len());
    assert_eq!(counts, [0, 0, 0, 1]);
}

#[test]
fn only_an_extraordinary_success_gains_from_a_juncture() {
    let mut world = world();
    world.rate(VARN, "authority", 1);
    let signs = |dice| {
        let event = rolled(&world, juncture(&world, VARN, None, &[JunctureCause::Scandal]), dice);
        effects(&world, &event).iter().map(|effect| if effect.contains("+1") { '+' } else { '-' }).collect::<String>()
    };
    assert_eq!([-4, -2, 0, 3, 4].map(signs), ["--", "-", "", "", "++"]);
}

#[test]
fn each_side_of_an_external_juncture_rolls_power_and_relations_end_at_poor() {
    let mut world = world();
    world.relate(VARN, SELE, -4, Phase::Events);
    world.rate(SELE, "power", 3);
    let first = junctures_due(&world).remove(0);
    let second = other_side(&world, &first).unwrap();
    assert_eq!([&first, &second].map(|side| sum(&world, side).unwrap().edge()), [-1, 2]);
    let settled = Change::SetRelation { society: VARN, other: SELE, level: level(-2) };
    assert_eq!(rolled(&world, first, 1).change_list(), [settled]);
}

#[test]
fn parts_that_break_away_in_one_round_have_different_names() {
    let names: Vec<_> = (1..=120).map(|number| format!("Realm {number}")).collect();
    let mut world = World::of(&names.iter().map(String::as_str).collect::<Vec<_>>());
    world.house().military.settle_one_in = 1;
    (1..=120).for_each(|id| world.bind(TreatyKind::CivilWar, Id::new(id), None));
    let drafts = drafts(&world, 1);
    let name = |change: &Change| if let Change::Split { name, .. } = change { Some(name.clone()) } else { None };
    let parts: Vec<_> = drafts.iter().flat_map(Event::changes).filter_map(name).collect();
    assert!(parts.len() > 10, "{parts:?}");
    assert_eq!(std::collections::BTreeSet::from_iter(&parts).len(), parts.len());
}
