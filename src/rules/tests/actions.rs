//! Allowances, sums and reminders.

use super::*;

#[test]
fn the_allowance_grows_with_scope_and_a_passive_society_has_one_fewer() {
    let mut world = world();
    for (scope, actions) in (-4..=4).zip([2, 3, 3, 4, 4, 5, 5, 6, 6]) {
        world.rate(VARN, "scope", scope);
        for passive in [false, true] {
            world.sheet(VARN).passive = passive;
            assert_eq!(allowance(&world, VARN.into()).total, actions - u32::from(passive), "Scope {scope}");
        }
    }
    world.sheet(VARN).fallen = true;
    assert_eq!(allowance(&world, VARN.into()).total, 0);
}

#[test]
fn a_person_has_one_action_and_an_organisation_two_from_medium_scope() {
    let mut world = world();
    let hero = world.enlist("Ysolde", PersonKind::Hero, None);
    let church = world.enlist("The Ash Church", PersonKind::Organisation, None);
    assert_eq!([hero, church].map(|id| allowance(&world, id.into()).total), [1, 2]);
    world.rate(church, "scope", -1);
    assert_eq!(allowance(&world, church.into()).total, 1);
}

#[test]
fn overspending_warns_and_void_actions_are_free() {
    let mut world = world();
    world.phase = Phase::Internal;
    let tax = act(&world, VARN, "taxation", None);
    let big = world.hold(Event { slots: 3, ..tax.clone() });
    world.hold(Event { status: Status::Void, ..tax.clone() });
    assert_eq!(allowance(&world, VARN.into()), Allowance { total: 4, spent: 3 });
    assert_eq!(objections(&world, &tax), [""; 0]);
    assert_eq!(objections(&world, world.event(big).unwrap()), [""; 0]);
    let over = objections(&world, &Event { slots: 2, ..tax });
    assert_eq!(over, ["Varn is over the allowance: 4 actions this round, and this makes 5."]);
}

#[test]
fn an_action_out_of_its_phase_or_without_its_target_warns() {
    let world = world();
    let found = objections(&world, &act(&world, VARN, "raid", None));
    assert!(found[0].contains("external phase") && found[1].contains("no target"), "{found:?}");
    assert_eq!(act(&world, VARN, "observation", None).phase, Phase::Internal);
    assert_eq!(act(&world, VARN, "observation", Some(SELE)).phase, Phase::External);
}

#[test]
fn several_attributes_give_their_mean_rounded_down() {
    let mut world = world();
    for (power, wealth, mean) in [(2, 1, 1), (-1, 0, -1), (-2, -1, -2)] {
        world.rate(VARN, "power", power);
        world.rate(VARN, "wealth", wealth);
        let mut event = act(&world, VARN, "other", None);
        check(&mut event).skill = Skill::Attributes(vec!["power".into(), "wealth".into()]);
        assert_eq!(sum(&world, &event).unwrap().skill.value, mean);
    }
}

#[test]
fn the_sum_names_skill_task_and_each_modifier() {
    let mut world = world();
    world.rate(VARN, "power", 2);
    world.rate(SELE, "power", 4);
    world.affect(SELE, "power", 1, None);
    let event = Event { slots: 3, ..act(&world, VARN, "intimidation", Some(SELE)) };
    let sum = sum(&world, &event).unwrap();
    assert_eq!((sum.skill.name.as_str(), sum.task.name.as_str()), ("Power: Great", "Sele’s Power: Legendary"));
    assert_eq!((sum.modifiers[0].name.as_str(), sum.edge()), ("2 extra slots", 2 - 4 + 2));
    assert_eq!(sum.inputs[1], Input { subject: SELE.into(), attribute: "power".into(), value: 4 });
}

#[test]
fn duel_and_scene_together_count_for_two_at_most() {
    let world = world();
    for (duel, scene, edge) in [(2, 1, 2), (-2, -1, -2), (2, -1, 1)] {
        let mut event = act(&world, VARN, "taxation", None);
        for (by, source) in [(duel, Source::Duel(Id::NEW)), (scene, Source::Scene(Id::NEW)), (5, Source::Gm)] {
            check(&mut event).modifiers.push(Modifier { name: String::new(), by, source });
        }
        assert_eq!(sum(&world, &event).unwrap().edge(), edge + 5);
    }
}

#[test]
fn a_person_rolls_and_gains_their_own_politics_and_their_societys_wealth() {
    let mut world = world();
    let duke = world.enlist("Corvane", PersonKind::KeyPerson, Some("Machiavelli"));
    world.rate(duke, "power", 1);
    world.rate(VARN, "power", 3);
    world.rate(VARN, "wealth", -2);
    // Good, against Hard, with his ability.
    let plot = rolled(&world, act(&world, duke, "intrigue", None), 0);
    assert_eq!(plot.verdict.as_ref().unwrap().total(), Some(1));
    assert_eq!(effects(&world, &plot), ["Corvane authority +1, 1 round"]);
    assert_eq!(effects(&world, &rolled(&world, act(&world, duke, "develop", None), 0)), ["Varn wealth -1, 1 round"]);
}

#[test]
fn lending_an_ability_takes_the_persons_action() {
    let mut world = world();
    let general = world.enlist("Ysolde", PersonKind::Hero, Some("strategist"));
    assert_eq!(offers(&world, &act(&world, VARN, "taxation", None)), []);
    let mut raid = act(&world, VARN, "raid", Some(SELE));
    let offered = offers(&world, &raid);
    assert_eq!(offered, [Modifier { name: "Ysolde: Strategist".into(), by: 1, source: Source::Ability(general) }]);
    check(&mut raid).modifiers = offered;
    assert_eq!(offers(&world, &raid), []);
    world.hold(raid);
    assert_eq!(allowance(&world, general.into()).left(), 0);
}

#[test]
fn a_renamed_attribute_keeps_its_role_and_a_retired_one_is_passed_over() {
    let mut world = world();
    for attribute in &mut world.house().attributes {
        attribute.retired = attribute.key.as_str() == "wealth";
        attribute.name = attribute.name.replace("Authority", "Mandate");
    }
    let tax = rolled(&world, act(&world, VARN, "taxation", None), 1);
    assert_eq!(effects(&world, &tax), ["Varn resources +1, 1 round"]);
    assert_eq!(sum(&world, &juncture(&world, VARN, None, &[])).unwrap().skill.name, "Mandate: Fair");
}

#[test]
fn the_gm_is_reminded_of_treaties_upkeep_old_age_and_overmighty_subjects() {
    let mut world = world();
    let duke = world.enlist("Corvane", PersonKind::KeyPerson, None);
    world.persons[0].record.born = Some(Year(1 - 59));
    world.sheet(VARN).army = Army::Standing;
    world.rate(duke, "power", 0);
    assert_eq!(reminders(&world, VARN), []);

    world.persons[0].record.born = Some(Year(1 - 60));
    world.rate(VARN, "wealth", -1);
    world.rate(duke, "power", 1);
    world.bind(TreatyKind::Alliance, DORN, Some(SELE));
    let found = reminders_for(&world, &act(&world, VARN, "war", Some(SELE)));
    assert_eq!(
        found.iter().map(|reminder| &reminder.text).collect::<Vec<_>>(),
        [
            "Sele has been allied with Dorn since 1.",
            "Varn keeps a standing army on Mediocre Wealth. Who pays?",
            "Corvane is 60. Is it time to think of death and an heir?",
            "The ruling agency of Varn has less Power than Corvane.",
        ]
    );
}
