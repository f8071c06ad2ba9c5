//! The dice and their odds.

use super::*;
use crate::chance::Scripted;

#[test]
fn all_81_rolls_fall_as_the_table_counts_them() {
    let mut ways = [0; 9];
    for roll in 0..81u32 {
        let script = [roll % 3, roll / 3 % 3, roll / 9 % 3, roll / 27];
        let dice = Dice::roll(&mut Scripted::new(script));
        assert_eq!(dice.faces(), Some(script.map(|n| n as i8 - 1)));
        assert_eq!(String::from(dice).parse(), Ok(dice));
        ways[(dice.sum() + 4) as usize] += 1;
    }
    assert_eq!(ways, [1, 4, 10, 16, 19, 16, 10, 4, 1]);
    assert_eq!(spread(0), ways);
}

#[test]
fn totals_beyond_the_ladder_pile_up_at_its_ends() {
    assert_eq!(spread(2), [0, 0, 1, 4, 10, 16, 19, 16, 15]);
    assert_eq!(Outcome::of(7), Outcome::ExtraordinarySuccess);
    assert_eq!(Outcome::of(-5), Outcome::Catastrophe);
}

#[test]
fn zero_is_a_success() {
    assert_eq!([-5, -4, 0, 1, 4].map(success), [0.0, 1.0 / 81.0, 50.0 / 81.0, 66.0 / 81.0, 1.0]);
}

#[test]
fn real_dice_are_read_as_faces_or_a_sum() {
    for (typed, sum) in [("+ + - 0", 1), ("++-0", 1), ("−,−,0,0", -2), ("+1 0 -1 -1", -1), ("-3", -3), (" +4 ", 4)]
    {
        assert_eq!(typed.parse::<Dice>().map(Dice::sum), Ok(sum), "{typed}");
    }
    for typed in ["", "5", "+ + +", "+ + + + +", "+ + - 2", "-1-1", "é"] {
        assert!(typed.parse::<Dice>().is_err(), "{typed}");
    }
}
