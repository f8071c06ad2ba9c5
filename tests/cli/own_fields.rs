//! The GM's own fields: dated, secret, printed, and in and out of tables.

use std::fs;

use serde_json::json;

use crate::program::Program;

fn coast() -> Program {
    let annals = Program::with_campaign();
    annals.json("society add c.annals Varn --player Ada");
    annals.json("society add c.annals Sele --player Ben");
    annals.json("person add c.annals Orsa --society Varn");
    annals.json("field set c.annals Varn Motto 'We keep'");
    annals.json("field set c.annals Varn Treasury Full");
    annals.json("advance c.annals --round");
    annals.json("field set c.annals Varn Treasury Empty --known-to Ada");
    annals
}

fn fields(annals: &Program, arguments: &str) -> Vec<String> {
    let shown = annals.json(&format!("show c.annals {arguments}"));
    let line = |it: &serde_json::Value| format!("{}: {}", it["name"].as_str().unwrap(), it["value"].as_str().unwrap());
    shown["fields"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn a_field_is_dated_and_each_reader_has_the_latest_that_they_know() {
    let annals = coast();
    annals.json("field clear c.annals Varn motto");
    assert_eq!(fields(&annals, "Varn"), ["Treasury: Empty"]);
    assert_eq!(fields(&annals, "Varn --for Ada"), ["Treasury: Empty"]);
    assert_eq!(fields(&annals, "Varn --for Ben"), ["Treasury: Full"]);
    assert_eq!(fields(&annals, "Varn --round 1"), ["Motto: We keep", "Treasury: Full"]);
    assert_eq!(annals.json("search c.annals empty")["hits"][0]["text"], "Treasury: Empty");
    assert_eq!(annals.json("search c.annals empty --for Ben")["hits"], json!([]));
    annals.json("handout c.annals sheets --for Ada -o sheet.md");
    assert!(fs::read_to_string(annals.path("sheet.md")).unwrap().contains("Treasury: Empty"));

    annals.json("field rename c.annals Varn Treasury Purse");
    annals.json("field remove c.annals Varn Motto");
    assert_eq!(fields(&annals, "Varn --round 1"), ["Purse: Full"]);
    assert!(annals.refused("field remove c.annals Varn Purze").contains("Did you mean Purse?"));
    assert!(annals.refused(&format!("field set c.annals Varn {} x", "n".repeat(61))).contains("60 characters"));
}

#[test]
fn persons_and_articles_have_fields_which_go_with_them() {
    let annals = coast();
    annals.json("article add c.annals Saltgate --text 'A port.' --secret");
    annals.json("field set c.annals Saltgate Population 9000");
    annals.json("field set c.annals Orsa Eyes Grey");
    assert_eq!([fields(&annals, "Saltgate"), fields(&annals, "Orsa")].concat(), ["Population: 9000", "Eyes: Grey"]);
    assert_eq!(annals.json("search c.annals 9000 --for players")["hits"], json!([]));
    for line in ["article remove c.annals Saltgate", "person remove c.annals Orsa", "society remove c.annals Varn"] {
        annals.json(line);
    }
    annals.json("check c.annals");
}

#[test]
fn an_export_reads_back_unchanged_and_keeps_its_secrets_in_another_campaign() {
    let annals = coast();
    for (name, value) in [("Power", "=1+1"), ("Population", "unknown"), ("Name of god", "Ut[1]"), ("Gold (k)", "-5")] {
        annals.json(&format!("field set c.annals Sele '{name}' '{value}'"));
        annals.json(&format!("field set c.annals Orsa '{name}' '{value}'"));
    }
    for kind in ["societies", "persons"] {
        annals.json(&format!("export c.annals {kind} -o {kind}.csv"));
        let again = annals.json(&format!("import c.annals {kind} {kind}.csv"));
        assert_eq!((&again["added"], &again["updated"], &again["warnings"]), (&json!([]), &json!([]), &json!([])));
    }
    let before = ["Sele", "Varn", "Varn --for Ben"].map(|arguments| fields(&annals, arguments));
    let other = Program::with_campaign();
    fs::copy(annals.path("societies.csv"), other.path("societies.csv")).unwrap();
    other.json("import c.annals societies societies.csv");
    assert_eq!(["Sele", "Varn", "Varn --for Ben"].map(|arguments| fields(&other, arguments)), before);
}

#[test]
fn a_column_is_mapped_to_a_field_and_never_reveals_one() {
    let annals = coast();
    fs::write(annals.path("t.csv"), "Name,Motto,Treasury,Seat,Plot\nVarn,We take,Low,Hale,Poison\n").unwrap();
    annals.json("import c.annals societies t.csv --column 'Seat=Field: Capital' --column 'Plot=secret field'");
    assert_eq!(fields(&annals, "Varn"), ["Capital: Hale", "Motto: We take", "Plot: Poison", "Treasury: Low"]);
    assert_eq!(fields(&annals, "Varn --for Ben"), ["Capital: Hale", "Motto: We take", "Treasury: Full"]);
    assert_eq!(fields(&annals, "Varn --for Ada").last().unwrap(), "Treasury: Low");
}
