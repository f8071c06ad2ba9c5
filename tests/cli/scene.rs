//! The scene subcommands.

use serde_json::json;

use crate::program::Program;

fn with_cast() -> Program {
    let program = Program::with_campaign();
    program.json("society add c.annals Varn --player Ada");
    for name in ["Nico", "Tam", "Ysolde"] {
        program.json(&format!("person add c.annals {name} --society Varn"));
    }
    program
}

#[test]
fn b_against_d_succeeds_37_times_in_54() {
    let program = Program::new();
    let odds = program.json("odds check --ability b --difficulty D");
    assert_eq!(odds["reference"], 9);
    assert!((odds["success"].as_f64().unwrap() - 37.0 / 54.0).abs() < 1e-12);
    let odds = program.json("odds check --ability B --difficulty D --without 'joker joker'");
    assert_eq!((&odds["ways"], &odds["of"]), (&json!(9), &json!(13)));
    assert!(program.refused("odds check --ability H --difficulty D").contains("not a rank"));
}

#[test]
fn a_quick_draw_gives_keywords_or_a_check() {
    let program = Program::new();
    assert_eq!(program.json("draw --cards 'A♥ 9h KS'")["keywords"], json!(["Surprise", "Emotions", "Disappointment"]));
    assert_eq!(program.json("draw --ability B --difficulty D --cards 'joker 2C'")["result"], "worst");
    assert_eq!(program.json("draw --seed 4"), program.json("draw --seed 4"));
    assert!(program.refused("draw --cards 'AH AH KS'").contains("on the table already"));
}

#[test]
fn a_scene_with_a_bounce_back_sways_its_action_and_is_printed() {
    let program = with_cast();
    program.json("scene sheet c.annals nico --luck B --misfortune 2");
    program.json("scene sheet c.annals Ysolde --misfortune 7");
    let action = program.json("declare c.annals Varn --type taxation")["id"].clone();
    program.json(&format!("scene start c.annals Nico Tam Ysolde --title Lazaret --first Nico --event {action}"));

    let drawn = program.json("scene play c.annals --intent 'slip out with the ledger' --cards 10S");
    assert_eq!(drawn["cast"][0]["redraws"], 3);
    assert!(drawn["steps"][2]["note"].as_str().unwrap().starts_with("Would hit Ysolde. Luck B: 9 or under"));
    assert!(program.refused("scene play c.annals next --telling Lost").contains("keyword cards"));
    assert!(program.refused("scene play c.annals bounce --cards 10S").contains("on the table already"));
    assert_eq!(program.json("scene play c.annals bounce --cards 9C")["turn"]["victim"], "Ysolde");
    assert_eq!(program.json("scene play c.annals --cards 'AH 9H KS'")["turn"]["telling"], "");
    let told = program.json("scene play c.annals --telling 'The guards are waiting at the boat.'");
    assert_eq!((&told["cast"][2]["misfortune"], &told["turn"]["character"]), (&json!(8), &json!("Tam")));

    program.json("scene end c.annals --mark 'Ysolde:wound:A burnt hand' --modifier +1");
    // Fair against Normal, dice of 0, and the scene's +1.
    assert_eq!(program.json(&format!("resolve c.annals {action} --dice 0"))["total"], 1);
    program.json("chronicle c.annals --for players -o book.md");
    let book = std::fs::read_to_string(program.path("book.md")).unwrap();
    assert!(book.contains("The guards are waiting at the boat."), "{book}");
}

#[test]
fn a_secret_scene_is_shown_to_its_players_alone() {
    let program = with_cast();
    let before = program.text("scene sheet c.annals Nico --for players");
    program.json("scene start c.annals Nico --known-to Ada");
    program.json("scene play c.annals --cards 5S");
    program.json("scene end c.annals");
    assert_eq!(program.json("scene sheet c.annals Nico --for Ada")["misfortune"], 1);
    assert_eq!(program.text("scene sheet c.annals Nico --for players"), before);
    assert!(program.refused("scene show c.annals --for players").contains("There is no scene"));
}
