//! Whatever the text, it is read, and no line of it is lost.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;

use super::{coast, examples, sender};
use crate::import::message::{Reading, guess_sender, read};
use crate::tests::seeded;

const SCRAPS: &str = "\n|\n|\n\n| | |1.|2)|#3|(4)|a)|II.|Action |First,|- |* |•|>|--|**|[b]|[quote]|[/quote]|(|)|:|=|\t|,|. |—|−|é|大|\u{a0}|\
    Type|Target|Modifiers|Description|Secret|Difficulty|raid|Gannet|Lissom's|Orla|Hard|+2|++|2/4|year 1 of 3|if |1 succeeds|\
    only if |supports |Thanks|Ada|Hi|[10:32] Ben: |On Monday X wrote:|From: x|99999999999|x2| vs ";

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}

/// The orders' texts and what is set aside, put together again in their order, are the message.
fn assert_whole(reading: &Reading) {
    let mut whole = String::new();
    let mut next = 0;
    let aside =
        |lines: std::ops::Range<usize>| reading.lines[lines].iter().map(|it| reading.text_of(it)).collect::<String>();
    for order in &reading.orders {
        assert!(reading.message.contains(&order.text));
        whole += &(aside(next..order.lines.start) + &order.text);
        next = order.lines.end;
    }
    assert_eq!(squeezed(&(whole + &aside(next..reading.lines.len()))), squeezed(&reading.message));
    let kept = reading.orders.iter().map(|order| order.text.as_str()).chain(reading.set_aside());
    assert_eq!(kept.map(|text| squeezed(text).len()).sum::<usize>(), squeezed(&reading.message).len());
}

#[test]
fn any_text_is_read_and_none_of_it_is_lost() {
    let ada = sender(&coast(), "Ada");
    let lines: Vec<String> =
        examples().iter().flat_map(|it| it.message.lines().map(|line| format!("{line}\n"))).collect();
    let scraps: Vec<String> = SCRAPS.split('|').chain(["|", " | "]).map(String::from).collect();
    let piece = prop_oneof![6 => select(scraps), 2 => select(lines), 1 => any::<char>().prop_map(String::from)];
    let checked = TestRunner::new(seeded(500)).run(&prop::collection::vec(piece, 0..40), |pieces| {
        guess_sender(&pieces.concat(), &ada.world);
        assert_whole(&read(&pieces.concat(), &ada, None).unwrap());
        Ok(())
    });
    checked.unwrap();
}

#[test]
fn every_line_of_an_order_stays_in_that_order() {
    let ada = sender(&coast(), "Ada");
    let lines = vec![
        "Type: raid",
        "Target - Gannet",
        "Mood: grim",
        "Modifiers: ++ masons\n- storms",
        "Description: thus\n  1. land\n  2. burn",
        "The wind is fair, and the tide too.",
        "\nA second paragraph.\nDifficulty: Hard",
        "??? 大 ~~~ x",
    ];
    let head = select(vec!["{}.", "{})", "#{}", "({})", "Action {}:", "**Order {}** -"]);
    let bodies = prop::collection::vec(prop::sample::subsequence(lines, 0..=6).prop_shuffle(), 1..6);
    let checked =
        TestRunner::new(seeded(300)).run(&(head, bodies, select(vec!["\n", "\n\n"])), |(head, bodies, gap)| {
            let order = |(body, number): (&Vec<&str>, u32)| {
                let first = format!("{} Do a thing", head.replace("{}", &number.to_string()));
                [first.as_str()].into_iter().chain(body.iter().copied()).collect::<Vec<_>>().join("\n")
            };
            let orders: Vec<_> = bodies.iter().zip(1..).map(order).collect();
            let message = format!("Hello!\n\n{}\n\nThanks,\nAda\n\n> 1. Old", orders.join(gap));
            let reading = read(&message, &ada, None).unwrap();
            assert_whole(&reading);
            assert_eq!(reading.orders.iter().map(|order| order.text.clone()).collect::<Vec<_>>(), orders);
            Ok(())
        });
    checked.unwrap();
}
