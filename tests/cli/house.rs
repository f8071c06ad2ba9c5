//! House rules, simulation, the forecast and the odds of a roll.

use serde_json::json;

use crate::program::Program;

#[test]
fn the_odds_of_a_roll_are_counted_in_81sts() {
    let program = Program::new();
    let odds = program.json("odds roll --skill great --task 'very hard' --modifier -1");
    assert!((odds["success"].as_f64().unwrap() - 31.0 / 81.0).abs() < 1e-12, "{odds}");
    assert!(program.text("odds roll --skill -1 --task easy").starts_with("61.7% to succeed"));
    assert!(program.refused("odds roll --skill graet --task 0").contains("Great"));
}

#[test]
fn the_expected_result_rule_is_switched_on_and_limits_an_easy_success() {
    let program = Program::with_campaign();
    program.json("society add c.annals Varn --player Ada --set authority=superb");
    let effects = || {
        let id = program.json("declare c.annals Varn --type taxation --task easy")["id"].clone();
        let resolved = program.json(&format!("resolve c.annals {id} --dice 0"));
        assert_eq!(resolved["total"], 4);
        resolved["effects"].as_array().map(Vec::len)
    };
    assert_eq!(effects(), Some(2));
    program.json("rule set c.annals expected-result on");
    assert_eq!(effects(), Some(1));
}

#[test]
fn house_rules_go_to_another_campaign_by_file() {
    let program = Program::with_campaign();
    program.json("rule add c.annals attribute 'Sea power'");
    program.json("rule set c.annals rolls.stupidity -2");
    program.json("rule save c.annals house.toml");
    program.json("new d.annals --title Second");
    program.json("rule load d.annals house.toml");
    program.json("society add d.annals Sele --set sea-power=great");
    let shown = &program.json("rule show d.annals rolls --house")["settings"];
    assert_eq!(
        (&shown[0]["key"], &shown[0]["origin"], &shown[1]),
        (&json!("rolls.stupidity"), &json!("house"), &json!(null))
    );

    assert!(std::fs::write(program.path("bad.toml"), "[junctures]\n\nrespite = -1\n").is_ok());
    assert!(program.refused("rule load d.annals bad.toml").contains("bad.toml was not loaded. Line 3: "));
    assert!(program.refused("rule save c.annals d.annals").contains("not a ruleset"));
}

#[test]
fn a_simulation_is_one_undo_step_and_a_forecast_none() {
    let program = Program::with_campaign();
    program.json("society add c.annals Varn --player Ada");
    program.json("society add c.annals Sele");
    assert_eq!(program.json("simulate c.annals --rounds 5")["round"], 6);
    let before = std::fs::read(program.path("c.annals")).ok();
    let forecast = program.json("forecast c.annals --rounds 2 --runs 5");
    assert_eq!((&forecast["first_round"], &forecast["last_round"]), (&json!(6), &json!(7)));
    assert_eq!(std::fs::read(program.path("c.annals")).ok(), before);
    program.json("undo c.annals");
    assert_eq!(program.json("show c.annals")["round"], 1);
    assert!(program.refused("simulate c.annals --rounds 0").contains("from 1 to"));
}
