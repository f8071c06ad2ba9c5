//! `annals odds duel`, and duels played from the command line.

use serde_json::json;

use crate::program::Program;

#[test]
fn small_duels_have_exact_odds_and_others_an_estimate() {
    let program = Program::new();
    for (flags, wins) in [("--protagonist 2", "0.744792"), ("--protagonist 3 --antagonist 3", "0.421677")] {
        let odds = program.json(&format!("odds duel {flags}"));
        assert_eq!(format!("{:.6}", odds["protagonist"].as_f64().unwrap()), wins);
        assert_eq!(odds["exact"], true);
    }
    let estimate = program.json("odds duel --protagonist 2 --nemesis");
    assert_eq!(estimate["exact"], false);
    assert!(estimate["margin"].as_f64().unwrap() < 0.01);
    assert!(program.refused("odds duel --protagonist 13").contains("Give 2 to 12 dice"));
    assert!(program.refused("odds duel --protagonist 3 --sides 100").contains("2 to 20 sides"));
}

fn with_hero() -> Program {
    let program = Program::with_campaign();
    program.json("society add c.annals Varn --player Ada");
    program.json("person add c.annals Ysolde --society Varn");
    program
}

#[test]
fn a_duel_played_with_real_dice_decides_its_action() {
    let program = with_hero();
    let action = &program.json("declare c.annals Varn --type taxation")["id"];
    let start = format!("duel start c.annals ysolde 'the winter' --virtue Valour=2 --skill Riding=1 --event {action}");
    let duel = program.json(&format!("{start} --dice '5 2 2 / 6 4'"));
    assert_eq!(duel["legal"], json!(["take 4 with 2+2", "take 4 with 5", "reroll 6", "reroll 4"]));

    assert!(program.refused("duel move c.annals take 6 with 5").contains("5 is too low to take 6"));
    assert!(program.refused("duel move c.annals take 4 with 2+2 --dice 3").contains("2 dice, not 1"));
    program.json("duel move c.annals take 4 with 2+2 --dice '6 1' --detail 'She sets out'");
    program.json("duel move c.annals take 6 with 6 --dice 2");
    let end = program.json("duel move c.annals take 2 with 5 --detail 'She arrives.'");
    assert_eq!((&end["outcome"], &end["modifier"]), (&json!("victory"), &json!(2)));
    let told = program.json("duel detail c.annals 2 'Snow falls.'");
    assert_eq!(told["legend"], "She sets out. Snow falls. She arrives.");

    // Fair against Normal, with dice of −1 and +2 for the duel.
    assert_eq!(program.json(&format!("resolve c.annals {action} --dice -1"))["total"], 1);
}

#[test]
fn the_app_can_play_every_seat_and_a_secret_duel_is_not_shown() {
    let program = with_hero();
    let seats = "--seat protagonist=app --seat antagonist=app --seat nemesis=app";
    let duel =
        program.json(&format!("duel start c.annals Ysolde doubt --protagonist-pool 2 --nemesis --secret {seats}"));
    assert!(duel["outcome"].is_string());
    assert!(program.refused("duel show c.annals --for Ada").contains("no duel yet"));
    program.json("undo c.annals");
    assert_eq!(program.json("duel list c.annals")["duels"], json!([]));
}
