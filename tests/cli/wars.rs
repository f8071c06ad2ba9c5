//! Wars of many, and two who reign together.

use serde_json::{Value, json};

use crate::program::Program;

/// Varn and Kharg against Sele, since round 1.
fn at_war() -> Program {
    let annals = Program::with_campaign();
    for society in ["Varn --player Ada", "Sele --player Ben", "Kharg", "Yew"] {
        annals.json(&format!("society add c.annals {society}"));
    }
    annals.json("war start c.annals Varn Sele --name 'The Salt War' --cause 'the salt toll'");
    annals.json("war join c.annals 'salt war' Kharg --with Varn");
    annals
}

fn sides(annals: &Program, flags: &str) -> Value {
    let war = annals.json(&format!("war show c.annals 'The Salt War' {flags}"));
    json!([war["attackers"], war["defenders"], war["open"]])
}

fn fight(annals: &Program, terms: &str, result: &str) -> Value {
    let id = annals.json(&format!("declare c.annals {terms}"))["id"].clone();
    annals.json(&format!("resolve c.annals {id} --result '{result}'"))
}

fn book(annals: &Program, reader: &str) -> String {
    annals.json(&format!("chronicle c.annals --for {reader} -o {reader}.md"));
    std::fs::read_to_string(annals.path(&format!("{reader}.md"))).unwrap()
}

#[test]
fn a_battle_between_any_two_enemies_belongs_to_the_war_and_one_peace_ends_it() {
    let annals = at_war();
    annals.json("advance c.annals --round");
    fight(&annals, "Sele --type war --target Kharg", "success");
    assert_eq!(annals.json("war list c.annals")["wars"].as_array().unwrap().len(), 1);
    assert!(annals.refused("treaty start c.annals war Kharg Sele").contains("Salt War"));
    annals.json("treaty end c.annals war Kharg Sele");
    assert_eq!(annals.json("show c.annals")["treaties"], json!([]));

    let war = annals.json("war show c.annals Kharg");
    let course = war["course"].as_array().unwrap();
    assert_eq!(war["cause"], "the salt toll");
    assert_eq!(Vec::from_iter(course.iter().map(|step| &step["battle"])), [false, false, true, false]);
    let book = book(&annals, "players");
    assert!(book.contains("the salt toll") && book.contains("Varn and Kharg against Sele"), "{book}");
}

#[test]
fn an_ally_in_a_battle_joins_that_side_and_stays_through_a_reopening() {
    let annals = Program::with_campaign();
    for society in ["Varn", "Sele", "Kharg", "Yew"] {
        annals.json(&format!("society add c.annals {society}"));
    }
    annals.json("treaty start c.annals alliance Sele Yew");
    let battle = fight(&annals, "Varn --type war --target Sele --with Yew", "failure")["id"].clone();
    annals.json("war name c.annals 'Varn v Sele' 'The Salt War'");
    annals.json("war cause c.annals Varn salt");
    annals.json("war join c.annals Varn Kharg --against Yew");
    annals.json(&format!("reopen c.annals {battle}"));
    assert_eq!(annals.json("war list c.annals")["wars"], json!([]));
    annals.json(&format!("resolve c.annals {battle}"));
    assert_eq!(sides(&annals, ""), json!([["Varn", "Kharg"], ["Sele", "Yew"], true]));
    assert_eq!(annals.json("war show c.annals Yew")["cause"], "salt");
    annals.json("check c.annals");
}

#[test]
fn a_secret_belligerent_is_unknown_until_it_fights_in_the_open() {
    let annals = at_war();
    annals.json("war join c.annals Varn Yew --with Sele --known-to Ben");
    assert_eq!(sides(&annals, "--for Ada"), json!([["Varn", "Kharg"], ["Sele"], true]));
    assert_eq!(sides(&annals, "--for Ben"), json!([["Varn", "Kharg"], ["Sele", "Yew"], true]));
    fight(&annals, "Yew --type war --target Kharg", "success");
    assert_eq!(sides(&annals, "--for Ada"), json!([["Varn", "Kharg"], ["Sele", "Yew"], true]));
    assert_eq!(annals.json("war list c.annals")["wars"].as_array().unwrap().len(), 1);
}

#[test]
fn a_war_outlasts_whoever_leaves_or_falls_until_a_side_is_empty() {
    let annals = at_war();
    annals.json("war join c.annals Varn Yew --with Varn");
    annals.json("advance c.annals --round");
    assert!(annals.refused("war leave c.annals Varn Sele").contains("Make peace"));
    // Only a leader's peace is everybody's.
    fight(&annals, "Yew --type peace --target Sele", "success");
    annals.json("society fall c.annals Varn");
    assert_eq!(sides(&annals, ""), json!([["Kharg"], ["Sele"], true]));
    assert_eq!(sides(&annals, "--round 1"), json!([["Varn", "Kharg", "Yew"], ["Sele"], true]));
    annals.json("society fall c.annals Kharg");
    assert_eq!(sides(&annals, "")[2], false);
}

#[test]
fn a_vassalage_between_enemies_offers_to_end_their_war() {
    let annals = at_war();
    assert!(annals.json("treaty start c.annals vassalage Sele Varn")["warnings"].to_string().contains("Make peace"));
    annals.json("undo c.annals");
    annals.json("treaty start c.annals vassalage Sele Varn --end-war");
    assert_eq!(sides(&annals, "")[2], false);
}

fn two_thrones() -> Program {
    let annals = Program::with_campaign();
    annals.json("society add c.annals Varn");
    annals.json("person add c.annals Orlan --society Varn --born 350 --ruler King --pronoun he");
    annals.json("person add c.annals Ysa --society Varn --born 385 --pronoun she");
    annals.json("person appoint c.annals Ysa Queen --jointly --year 403");
    annals
}

#[test]
fn two_reign_together_and_an_heir_takes_one_place() {
    let annals = two_thrones();
    let sheet = annals.json("show c.annals Varn");
    assert_eq!([&sheet["ruler"], &sheet["rulers"]], [&json!("Orlan"), &json!(["Orlan", "Ysa"])]);
    assert!(book(&annals, "players").contains("Queen, jointly with Orlan"));
    annals.json("person add c.annals Nico --society Varn --born 390");
    annals.json("person die c.annals Orlan --year 408 --heir Nico");
    assert_eq!(annals.json("show c.annals Varn")["rulers"], json!(["Ysa", "Nico"]));
    annals.json("person add c.annals Tor --society Varn");
    annals.json("person appoint c.annals Tor Regent --reign");
    assert_eq!(annals.json("show c.annals Varn")["rulers"], json!(["Tor"]));
}

#[test]
fn in_a_simulation_the_survivor_reigns_alone() {
    let annals = two_thrones();
    for key in ["civil-war", "revolution"] {
        annals.json(&format!("rule set c.annals non-player.events.{key}.weight 0"));
    }
    // Orlan is dead by 435, and Ysa lives until 445 at least.
    annals.json("simulate c.annals --rounds 4");
    assert_eq!(annals.json("show c.annals Varn")["rulers"], json!(["Ysa"]));
}
