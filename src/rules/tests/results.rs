//! The result table, the expected result, permanent steps and warnings.

use std::collections::BTreeSet;

use super::*;
use crate::chance::Seeded;

#[test]
fn every_row_gives_all_of_its_range_and_no_more() {
    let world = world();
    let counts = [2..=2, 1..=2, 1..=1, 1..=1, 1..=1, 1..=1, 1..=1, 1..=2, 2..=2];
    let rounds = [2..=3, 2..=2, 1..=1, 0..=1, 0..=1, 1..=1, 1..=2, 2..=2, 2..=3];
    let incidentals = ["2–3", "2–3", "1–2", "1", "1", "1–2", "1–2", "2–3", "2–3"];
    for (row, total) in (-4..=4).enumerate() {
        let (mut seen_counts, mut seen_rounds) = (BTreeSet::new(), BTreeSet::new());
        for seed in 0..30 {
            // Its lists have one entry each, so that a second attribute has to be found.
            let mut event = act(&world, VARN, "observation", None);
            roll(&world, &mut event, Dice::of_sum(total), &mut Seeded::new(seed));
            let mut keys = BTreeSet::new();
            for change in event.changes() {
                let Change::Effect { attribute, by, duration: Duration::Rounds(lasts), .. } = change else { panic!() };
                assert_eq!(*by, if total >= 0 { 1 } else { -1 });
                assert!(keys.insert(attribute));
                seen_rounds.insert(*lasts);
            }
            seen_counts.insert(keys.len());
        }
        assert_eq!(seen_counts, counts[row].clone().collect(), "total {total}");
        assert_eq!(seen_rounds, rounds[row].clone().collect(), "total {total}");
        assert_eq!(world.rules.row(Outcome::of(total)).incidentals.to_string(), incidentals[row]);
    }
}

#[test]
fn what_the_gm_names_comes_before_the_presets_list() {
    let world = world();
    let mut event = act(&world, VARN, "taxation", None);
    check(&mut event).risks = vec!["craft".into()];
    assert_eq!(effects(&world, &rolled(&world, event, -4)), ["Varn craft -1, 2 rounds*", "Varn consent -1, 2 rounds"]);
}

/// The row read when Authority meets a task, with the expected-result rule on.
fn expected(skill: i32, task: i32, forced: bool, dice: i32) -> (Option<i32>, i32) {
    let mut world = world();
    world.house().expected_result = true;
    world.rate(VARN, "authority", skill);
    let mut event = act(&world, VARN, "taxation", None);
    check(&mut event).task = Task::Level(level(task));
    check(&mut event).forced = forced;
    let event = rolled(&world, event, dice);
    (event.verdict.as_ref().unwrap().total(), reading(&world, &event).unwrap().row.value())
}

#[test]
fn superb_against_easy_on_blank_dice_has_the_effects_of_a_partial_success() {
    assert_eq!(expected(3, -1, false, 0), (Some(4), 0));
    let mut world = world();
    world.rate(VARN, "authority", 4);
    let switched_off = rolled(&world, act(&world, VARN, "taxation", None), 0);
    assert_eq!(reading(&world, &switched_off), Some(ResultRow { row: Outcome::ExtraordinarySuccess, reason: None }));
}

#[test]
fn the_expected_result_shelters_only_the_forced_and_never_turns_a_result_over() {
    assert_eq!(expected(3, 0, false, 2), (Some(5), 2));
    assert_eq!(expected(3, 0, false, -2), (Some(1), 0));
    assert_eq!(expected(3, 0, false, -4), (Some(-1), -1));
    assert_eq!(expected(2, 0, false, 0), (Some(2), 2));
    assert_eq!(expected(-1, 2, true, 1), (Some(-2), -1));
    assert_eq!(expected(-1, 2, true, -2), (Some(-5), -2));
    assert_eq!(expected(-1, 2, true, 4), (Some(1), 1));
    assert_eq!(expected(-1, 2, false, 0), (Some(-3), -3));
}

#[test]
fn stupidity_is_offered_for_a_chosen_folly() {
    let mut world = world();
    world.house().expected_result = true;
    world.rate(VARN, "authority", -1);
    let mut folly = act(&world, VARN, "fundamental", None);
    assert_eq!(offers(&world, &folly), [Modifier { name: "Stupidity".into(), by: -1, source: Source::Gm }]);
    check(&mut folly).forced = true;
    assert_eq!(offers(&world, &folly), []);
}

#[test]
fn a_permanent_step_needs_a_total_of_four_and_dice_of_three() {
    let stars = |authority, dice| {
        let mut world = world();
        world.rate(VARN, "authority", authority);
        effects(&world, &rolled(&world, act(&world, VARN, "taxation", None), dice)).concat().matches('*').count()
    };
    assert_eq!([stars(1, 3), stars(-1, -3), stars(2, 2), stars(0, 3), stars(-1, 4)], [1, 1, 0, 0, 0]);
}

#[test]
fn a_society_takes_one_step_a_round_and_none_past_the_ladder() {
    let mut world = world();
    world.rate(VARN, "wealth", 4);
    let mut first = rolled(&world, act(&world, VARN, "taxation", None), 4);
    assert_eq!(effects(&world, &first), ["Varn wealth +1, 2 rounds", "Varn resources +1, 2 rounds*"]);
    first.propose(vec![Change::effect(VARN, "resources".into(), 1, Duration::Permanent)]);
    world.hold(Event { status: Status::Accepted, ..first });
    let mut second = rolled(&world, act(&world, VARN, "taxation", None), 4);
    assert!(!effects(&world, &second).concat().contains('*'));
    second.propose(vec![Change::effect(VARN, "wealth".into(), 1, Duration::Permanent)]);
    assert_eq!(
        warnings(&world, &second),
        [
            "This takes Varn’s Wealth past the end of the ladder.",
            "The rules offer no permanent step for this roll.",
            "Varn would take more than one permanent step this round."
        ]
    );
}

#[test]
fn scope_changes_only_permanently() {
    let world = world();
    let mut event = act(&world, VARN, "develop", None);
    check(&mut event).improves = vec!["scope".into()];
    let event = rolled(&world, event, 2);
    assert_eq!(effects(&world, &event), ["Varn scope +1, 0 rounds*"]);
    assert_eq!(warnings(&world, &event), ["By the rules Scope changes only permanently."]);
}

#[test]
fn edits_that_part_from_the_rules_are_warned_of() {
    let world = world();
    let mut event = rolled(&world, act(&world, VARN, "taxation", None), 1);
    assert_eq!(warnings(&world, &event), [""; 0]);
    event.propose(vec![Change::effect(VARN, "authority".into(), 1, Duration::Rounds(3)); 2]);
    let found = warnings(&world, &event).join(" ");
    for part in ["Authority, which was rolled", "are 1, not 3", "changed twice"] {
        assert_eq!(found.matches(part).count(), 1, "{found}");
    }
}

#[test]
fn exile_costs_tolerance() {
    let world = world();
    let found = effects(&world, &rolled(&world, act(&world, VARN, "exile", None), 1));
    assert_eq!(found[0], "Varn authority +1, 1 round");
    assert!(found[1].ends_with(".tolerance -1, 1 round"), "{found:?}");
}

#[test]
fn relations_and_treaties_follow_the_preset() {
    let mut world = world();
    let society = VARN;
    let other = SELE;
    let outcome =
        |world: &World, preset, dice| other_changes(&rolled(world, act(world, VARN, preset, Some(SELE)), dice));
    let shift = |by| Change::Relation { society, other, by };
    let begin = |kind| Change::Begin { kind, society, other: Some(other) };
    assert_eq!(outcome(&world, "alliance", 0), [shift(1), begin(TreatyKind::Alliance)]);
    assert_eq!(outcome(&world, "alliance", -1), []);
    assert_eq!(outcome(&world, "sanctions", 1), [shift(-1), begin(TreatyKind::Sanctions)]);
    assert_eq!(outcome(&world, "espionage", 1), []);
    assert_eq!(outcome(&world, "espionage", -1), [shift(-1)]);
    world.bind(TreatyKind::War, SELE, Some(VARN));
    assert_eq!(
        outcome(&world, "peace", 0),
        [shift(1), Change::End { kind: TreatyKind::War, society, other: Some(other) }]
    );
}

#[test]
fn a_change_says_when_it_leads_to_a_juncture() {
    let mut world = world();
    world.relate(VARN, SELE, -2, Phase::Events);
    let event = rolled(&world, act(&world, VARN, "intimidation", Some(SELE)), 1);
    assert_eq!(outlook(&world, &event, &event.change_list()[1]).unwrap(), "now Terrible: a juncture next round");
}

#[test]
fn espionage_is_secret_and_may_find_the_targets_secrets() {
    let mut world = world();
    world.sheet(VARN).player = Some(Id::new(1));
    world.hold(act(&world, DORN, "espionage", Some(VARN)));
    world.hold(act(&world, SELE, "taxation", None));
    let plot = world.hold(act(&world, SELE, "espionage", Some(DORN)));
    let spy = rolled(&world, act(&world, VARN, "espionage", Some(SELE)), 1);
    assert_eq!(spy.secrecy, Secrecy::among([Id::new(1)]));
    assert_eq!(other_changes(&spy), [Change::Discover { event: plot, society: VARN }]);
}

#[test]
fn returns_diminish_from_great_and_grow_from_poor() {
    let mut world = world();
    let offered = [-4, -2, -1, 1, 2, 4].map(|wealth| {
        world.rate(VARN, "wealth", wealth);
        offers(&world, &act(&world, VARN, "taxation", None)).iter().map(|offer| offer.by).sum::<i32>()
    });
    assert_eq!(offered, [3, 1, 0, 0, -1, -3]);
    assert_eq!(offers(&world, &act(&world, VARN, "taxation", None))[0].name, "Wealth is already Legendary");
    world.house().rolls.returns_from = 0;
    assert_eq!(offers(&world, &act(&world, VARN, "taxation", None)), []);
}

#[test]
fn the_odds_of_each_kind_of_event_are_the_share_of_its_81_rolls() {
    let mut world = world();
    world.rate(VARN, "authority", 2);
    let last_part = ProjectPart { id: Id::NEW, part: 2, of: 2, before: Some(-3), stage: ProjectStage::Working };
    let events = [
        act(&world, VARN, "taxation", None),
        act(&world, VARN, "war", Some(SELE)),
        Event { project: Some(last_part), ..act(&world, VARN, "develop", None) },
        disaster(&world, VARN, None, &mut Scripted::default()),
        juncture(&world, VARN, None, &[]),
        juncture(&world, VARN, Some(SELE), &[]),
    ];
    for event in events {
        let mut rolls = [0.0; 9];
        for (dice, ways) in (-4..=4).zip([1.0, 4.0, 10.0, 16.0, 19.0, 16.0, 10.0, 4.0, 1.0]) {
            rolls[verdict(&world, &event, Dice::of_sum(dice).unwrap()).unwrap().outcome as usize] += ways;
        }
        let shown = odds(&world, &event, &sum(&world, &event).unwrap());
        assert_eq!(shown.0.map(|chance| (chance * 81.0).round()), rolls, "{:?}", event.topic);
        assert_eq!(shown.in_words().starts_with("Partial failure at best"), event.kind() == EventKind::Disaster);
    }
}
