//! Faiths: founding, converting, splitting, pasted orders and the chronicle.

use serde_json::{Value, json};

use crate::program::Program;

fn coast() -> Program {
    let annals = Program::with_campaign();
    annals.json("society add c.annals Varn --player Ada --set religion.prevalence=great");
    annals.json("society add c.annals Sele --player Ben");
    annals.json("faith add c.annals 'The Lantern Faith' --in Varn --level great");
    annals.json("faith add c.annals 'The Old Way' --in Sele --standing");
    annals
}

fn levels(list: &Value, key: &str) -> Vec<(String, i64)> {
    list.as_array()
        .unwrap()
        .iter()
        .map(|it| (it[key].as_str().unwrap().into(), it["level"].as_i64().unwrap()))
        .collect()
}

#[test]
fn a_faith_is_preached_split_and_told_of() {
    let annals = coast();
    let mission = annals.json("declare c.annals Varn --type convert --target Sele");
    assert_eq!(
        (&mission["faith"], &mission["skill"], &mission["task"]),
        (&json!("The Lantern Faith"), &json!(2), &json!(0))
    );
    annals.json(&format!("resolve c.annals {} --dice 0", mission["id"]));
    annals.json("advance c.annals --round");
    annals.json("faith split c.annals 'lantern faith' Unlit");
    annals.json("faith rename c.annals Unlit 'The Unlit'");
    annals.json("faith follow c.annals 'Old Way' Sele none --tell");

    let lantern = annals.json("faith show c.annals 'Lantern Faith'");
    assert_eq!(levels(&lantern["following"], "society"), [("Varn".into(), 1), ("Sele".into(), -2)]);
    assert_eq!(lantern["sects"], json!(["The Unlit"]));
    let before = annals.json("show c.annals Sele --round 1");
    assert_eq!(levels(&before["faiths"], "faith"), [("The Old Way".into(), 0), ("The Lantern Faith".into(), -2)]);
    assert_eq!(annals.json("search c.annals unlit")["hits"][0]["kind"], "faith");

    annals.json("chronicle c.annals --for players -o book.md");
    let book = std::fs::read_to_string(annals.path("book.md")).unwrap();
    assert!(["Lantern Faith", "Unlit", "Old Way"].iter().all(|name| book.contains(name)), "{book}");
    annals.json("faith remove c.annals 'Lantern Faith'");
    assert_eq!(annals.json("faith list c.annals")["faiths"].as_array().unwrap().len(), 2);
    annals.json("check c.annals");
}

#[test]
fn what_cannot_be_meant_is_refused_by_its_cause() {
    let annals = coast();
    for (line, cause) in [
        ("faith add c.annals 'the old way'", "There is a faith called The Old Way already."),
        ("faith follow c.annals 'The Old Wey' Varn good", "Did you mean The Old Way?"),
        ("faith follow c.annals 'Old Way' Varn 9", "ladder"),
        ("faith follow c.annals 'Old Way' Sele fair --tell", "stands at that level already"),
        ("declare c.annals Varn --type convert --faith Nothing", "is not a faith in this campaign"),
    ] {
        let refusal = annals.refused(line);
        assert!(refusal.contains(cause), "{line}: {refusal}");
    }
}

#[test]
fn a_pasted_order_finds_the_preset_and_the_faith() {
    let annals = coast();
    annals.json("faith add c.annals 'The Well' --in Varn --level poor --standing");
    let message =
        "1. Convert Sele from the Old Way to the Well\n2. Send missionaries to Sele\n3. Preach at home\nFaith: old way";
    std::fs::write(annals.path("orders.txt"), message).unwrap();
    let orders = annals.json("orders read c.annals orders.txt --from Ada")["orders"].take();
    let read: Vec<_> =
        orders.as_array().unwrap().iter().map(|it| json!([it["type"], it["target"], it["faith"]])).collect();
    let expected = [
        json!(["convert", "Sele", "The Well"]),
        json!(["convert", "Sele", "The Lantern Faith"]),
        json!(["convert", null, "The Old Way"]),
    ];
    assert_eq!(read, expected);
}
