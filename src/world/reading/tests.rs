//! Levels, years and words as people type them.

use super::*;
use crate::world::{Calendar, PersonKind, Troops, Year};

#[test]
fn a_level_is_read_however_it_is_spelled() {
    let spellings: [(i32, &[&str]); 5] = [
        (
            2,
            &[
                "Great",
                " great ",
                "GREAT.",
                "ｇｒｅａｔ",
                "+2",
                "2",
                "2,0",
                "2.0",
                "２",
                "2e0",
                "+ 2",
                "Very hard",
                "very-big",
            ],
        ),
        (1, &["Good (+1)", "+1 Good", "good/1", "Big", "large", "\u{200e}+1"]),
        (0, &["Fair (0)", "0", "±0", "-0", "Medium", "average"]),
        (-1, &["−1", "–1", "-1", "1-", "Mediocre (−1)", "mediocre -1", "small"]),
        (-4, &["Miserable", "Insignificant", "-4"]),
    ];
    for (value, spellings) in spellings {
        for typed in spellings {
            assert_eq!(level(typed, Ladder::Level).map(Level::value), Ok(value), "{typed}");
        }
    }
}

#[test]
fn a_doubtful_level_is_refused_with_its_cause() {
    for (typed, said) in [
        ("Graet", "Did you mean Great?"),
        ("7", "off the ladder"),
        ("99999999999", "off the ladder"),
        ("1.5", "between two steps"),
        ("Good (+2)", "two levels"),
        ("Mediocre 1", "two levels"),
        ("(1)", "above or below"),
        ("Good+", "not a level"),
        ("NaN", "not a level"),
        ("about 2", "not a level"),
        ("", "not a level"),
    ] {
        let refusal = level(typed, Ladder::Level).unwrap_err().to_string();
        assert!(refusal.contains(said), "{typed}: {refusal}");
    }
}

#[test]
fn a_year_is_read_alone_or_within_a_date() {
    let calendar = Calendar::new(Year(1), 10, false);
    let spellings: [(i32, &[&str]); 4] = [
        (
            -63,
            &[
                "-63",
                "−63",
                "63 BC",
                "63bc",
                "63 B.C.",
                "BCE 63",
                "c. 63 BC",
                "23 September 63 BC",
                "-0063-09-23",
                "23/9/63 BC",
            ],
        ),
        (14, &["14", "AD 14", "14 A.D.", "14 CE", "c. AD 14", "0014-08-19", "19th of August 14 AD", "14.0"]),
        (378, &["c. 378", "ca 378", "~378", "378?", "Spring 378", "9 Aug 378", "August 9, 378", "9.8.378"]),
        (
            1066,
            &[
                "1,066",
                "1066-10-14",
                "14/10/1066",
                "10/14/1066",
                "1066/10/14",
                "14-Oct-1066",
                "1066-10-14T00:00:00",
                "10/1066",
            ],
        ),
    ];
    for (value, spellings) in spellings {
        for typed in spellings {
            assert_eq!(year(typed, &calendar), Ok(Year(value)), "{typed}");
        }
    }
    for typed in
        ["", "0", "0 BC", "-63 BC", "AD -5", "1/2/03", "378-380", "1066-67", "14 May", "3rd century", "378.5", "63 AUC"]
    {
        assert!(year(typed, &calendar).is_err(), "{typed}");
    }
}

#[test]
fn an_era_counts_back_from_year_one() {
    let mut calendar = Calendar::new(Year(1), 10, true);
    assert_eq!(["63 BC", "1 BC", "-63", "0"].map(|typed| year(typed, &calendar).unwrap().0), [-62, 0, -63, 0]);
    calendar.before = "Before the Flood".into();
    calendar.after = "A.F.".into();
    assert_eq!(["5 before the flood", "12 AF"].map(|typed| year(typed, &calendar).unwrap().0), [-4, 12]);
    assert_eq!(["63 BC", "AD 14"].map(|typed| year(typed, &calendar).unwrap().0), [-62, 14]);
    assert!(year_in_table("63 BC", None, &calendar).is_err());
    for number in [-300, -1, 0, 1, 421] {
        assert_eq!(year(&calendar.year(Year(number)), &calendar), Ok(Year(number)));
    }
}

#[test]
fn what_a_table_may_mean_otherwise_is_taken_at_its_word_when_typed() {
    let calendar = Calendar::default();
    for (typed, meant) in [("14-Oct-66", 66), ("1001-07", 1001), ("14th", 14)] {
        assert_eq!(year(typed, &calendar), Ok(Year(meant)));
        assert!(year_in_table(typed, None, &calendar).is_err(), "{typed}");
    }
    assert_eq!(year_in_table("the 5th year", None, &calendar), Ok(Year(5)));
    assert!(year("14th c.", &calendar).is_err());
}

#[test]
fn counts_may_have_their_thousands_parted() {
    for typed in
        ["3434000", "3,434,000", "3.434.000", "3\u{a0}434\u{a0}000", "3,434,000.0", "3.434M", "3.434e6", "3434 k"]
    {
        assert_eq!(population(typed, 1.0, None), Ok(3_434_000), "{typed}");
    }
    assert!(["-5", "many", "2 or 3", "5 (thousands)"].iter().all(|typed| population(typed, 1.0, None).is_err()));
    assert_eq!(["+2", "−1", "3,0", "1,200"].map(|typed| integer("a number", typed).unwrap()), [2, -1, 3, 1200]);
    assert!(integer("a number", "2.5").is_err());
}

#[test]
fn words_colours_and_answers_are_read_in_their_usual_forms() {
    assert_eq!(word("troops", "Mercenaries."), Ok(Troops::Mercenary));
    assert_eq!(word("a kind", "organization"), Ok(PersonKind::Organisation));
    assert!(word::<Troops>("troops", "").is_err());
    assert_eq!(["#FFA262", "fa6"].map(|typed| colour(typed).unwrap()), [[255, 162, 98], [255, 170, 102]]);
    assert_eq!(["TRUE", "x", "No"].map(|typed| yes_or_no(typed).unwrap()), [true, true, false]);
}

#[test]
fn names_and_texts_have_limits_and_a_name_must_show() {
    assert!(text::name("A society", &"é".repeat(text::LONGEST_NAME)).is_ok());
    assert!(text::name("A society", &"é".repeat(text::LONGEST_NAME + 1)).is_err());
    assert!(text::prose(&"a".repeat(text::LONGEST_TEXT + 1)).is_err());
    assert!(text::name("A society", "\u{200b}\u{202e} \0").is_err());
    assert_eq!(text::name("A society", "\u{feff} New\u{a0}\n Rome\0"), Ok("New Rome".into()));
    assert!(level(&"x".repeat(100_000), Ladder::Level).unwrap_err().to_string().len() < 300);
}
