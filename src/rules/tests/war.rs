//! The military table, and raids, wars and civil wars.

use super::*;

fn army(scope: i32, army: Army, troops: Troops, orientation: Orientation) -> (i32, i32) {
    let mut world = world();
    world.rate(VARN, "scope", scope);
    let sheet = SocietySheet { army, troops, orientation, ..world.sheet(VARN).clone() };
    let forces = forces(&world.rules, &sheet);
    (forces.force.value(), forces.size.value())
}

#[test]
fn each_cell_of_the_military_table() {
    use {Orientation::*, Troops::*};
    // Force and Size of a standing army at Medium Scope, for Survival, War, Conquest, Equilibrium, Peace and Knowledge.
    let trained = [(2, 1), (3, 0), (3, 0), (2, -1), (1, -2), (1, -2)];
    let willing = [(1, 1), (2, 0), (2, 0), (0, -1), (-2, -2), (-2, -2)];
    for (troops, cells) in [
        (Professional, trained),
        (Mercenary, trained),
        (Feudal, trained),
        (Conscript, [(1, 1), (2, 0), (2, 0), (1, -1), (0, -2), (0, -2)]),
        (Volunteer, willing),
        (Militia, willing),
        (AllInclusive, [(2, 3), (3, 2), (3, 2), (0, 1), (-3, 0), (-3, 0)]),
    ] {
        for (orientation, (force, size)) in
            [Survival, War, Conquest, Equilibrium, Peace, Knowledge].into_iter().zip(cells)
        {
            assert_eq!(army(0, Army::Standing, troops, orientation), (force, size), "{troops} {orientation}");
            assert_eq!(army(0, Army::Provisional, troops, orientation), (force - 1, size + 2));
        }
    }
    assert_eq!(army(4, Army::Provisional, AllInclusive, Survival), (1, 9), "never clamped");
}

#[test]
fn only_the_larger_army_adds_the_difference_to_its_prowess() {
    let mut world = world();
    world.rate(VARN, "scope", 2);
    world.sheet(SELE).troops = Troops::Professional;
    world.affect(SELE, "force", -1, None);
    // Varn has Force −1 and Size 3. Sele has Force −1 + 2 − 1 and Size 1.
    let sum = sum(&world, &act(&world, VARN, "war", Some(SELE))).unwrap();
    assert_eq!((sum.skill.value, sum.task.value), (1, 0));
    assert_eq!(sum.skill.name, "Varn’s prowess (Force −1, 2 more in Size)");
    let sele = forces(&world.rules, &world.societies[1]);
    assert_eq!(sele.force.working(), "Provisional −1, Professional +2, Equilibrium 0, Effects −1");
}

#[test]
fn the_defender_reads_the_opposite_row_and_the_war_stays_open() {
    let mut world = world();
    world.bind(TreatyKind::Pact, SELE, Some(VARN));
    let won = rolled(&world, act(&world, VARN, "war", Some(SELE)), 2);
    assert_eq!(effects(&world, &won), ["Varn wealth +1, 1 round", "Sele force -1, 1 round"]);
    assert_eq!(
        other_changes(&won),
        [
            Change::Relation { society: VARN, other: SELE, by: -1 },
            Change::End { kind: TreatyKind::Pact, society: VARN, other: Some(SELE) },
            Change::Begin { kind: TreatyKind::War, society: VARN, other: Some(SELE) },
        ]
    );
    let lost = rolled(&world, act(&world, VARN, "war", Some(SELE)), -3);
    assert_eq!(effects(&world, &lost), ["Varn force -1, 2 rounds", "Sele wealth +1, 2 rounds"]);
}

#[test]
fn at_zero_a_raid_spares_the_defender_and_a_war_both() {
    let world = world();
    let at_zero = |preset| effects(&world, &rolled(&world, act(&world, VARN, preset, Some(SELE)), 0));
    assert_eq!(at_zero("raid"), ["Varn wealth +1, 0 rounds"]);
    assert_eq!(at_zero("war"), [""; 0]);
}

#[test]
fn raids_and_blocks_read_the_table_within_two() {
    let world = world();
    for (preset, dice, row) in [("raid", 4, 2), ("block", -4, -2), ("war", 4, 4)] {
        let event = rolled(&world, act(&world, VARN, preset, Some(SELE)), dice);
        assert_eq!(reading(&world, &event).unwrap().row.value(), row);
        assert_eq!(effects(&world, &event).len(), if preset == "war" { 4 } else { 2 });
    }
}

#[test]
fn wars_are_exempt_from_the_expected_result() {
    let mut world = world();
    world.house().expected_result = true;
    world.rate(VARN, "scope", 3);
    assert_eq!(reading(&world, &rolled(&world, act(&world, VARN, "war", Some(SELE)), 0)).unwrap().row.value(), 3);
}

#[test]
fn allies_are_offered_for_both_sides_and_count_for_two_at_most() {
    let mut world = World::of(&["Varn", "Sele", "Dorn", "Ombry", "Kharg", "Ys"]);
    for ally in 3..=5 {
        world.bind(TreatyKind::Alliance, Id::new(ally), Some(VARN));
    }
    world.bind(TreatyKind::Vassalage, Id::new(6), Some(SELE));
    let mut war = act(&world, VARN, "war", Some(SELE));
    let offered = offers(&world, &war);
    assert_eq!(offered.iter().map(|offer| offer.by).collect::<Vec<_>>(), [1, 1, 1, -1]);
    assert_eq!(offered[3].name, "Ys joins Sele");
    check(&mut war).modifiers = offered;
    assert_eq!(sum(&world, &war).unwrap().edge(), 2 - 1);
}

#[test]
fn a_civil_war_turns_on_consent_and_ends_in_order_a_split_or_new_rulers() {
    let mut world = world();
    world.rate(VARN, "consent", -1);
    world.bind(TreatyKind::CivilWar, VARN, None);
    let fought = |dice| rolled(&world, act(&world, VARN, "civil-war", None), dice);
    let over = Change::End { kind: TreatyKind::CivilWar, society: VARN, other: None };
    assert_eq!(fought(4).verdict.unwrap().total(), Some(3));
    for dice in [4, 1, 0, -1] {
        assert_eq!(effects(&world, &fought(dice)), ["Varn wealth -1, 1 round"]);
    }
    assert_eq!(other_changes(&fought(4)), std::slice::from_ref(&over));
    assert_eq!(other_changes(&fought(1)), []);
    assert!(matches!(&other_changes(&fought(0))[..], [end, Change::Split { .. }] if *end == over));
    assert!(matches!(&other_changes(&fought(-1))[..], [_, Change::Detail { detail: Detail::Agency(_), .. }]));
}

#[test]
fn a_subject_who_starts_a_civil_war_rolls_for_the_rebels() {
    let mut world = world();
    world.rate(VARN, "consent", -2);
    let duke = world.enlist("Corvane", PersonKind::KeyPerson, None);
    let rising = rolled(&world, act(&world, duke, "civil-war", None), 0);
    assert_eq!(rising.verdict.as_ref().unwrap().total(), Some(2));
    assert!(matches!(rising.change_list().last(), Some(Change::Detail { detail: Detail::Agency(_), .. })));
}
