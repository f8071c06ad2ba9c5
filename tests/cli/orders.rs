//! Orders in, from the command line.

use std::fs;

use serde_json::{Value, json};

use crate::program::Program;

fn table() -> Program {
    let program = Program::with_campaign();
    program.json("society add c.annals Tarsk --player Ada");
    program.json("society add c.annals Lissom --player Ben");
    program
}

fn titles(program: &Program) -> Vec<Value> {
    let events = program.json("agenda c.annals")["events"].as_array().unwrap().clone();
    events.iter().filter(|event| event["kind"] == "action").map(|event| event["title"].clone()).collect()
}

#[test]
fn a_dry_run_gives_the_same_orders_and_changes_nothing() {
    let program = table();
    let text = "Hi!\r\n\r\n1. Tax the café\r\nMood: grim\r\n2. raid Lissom (secret)\r\n\r\nAda\r\n";
    let utf16: Vec<u8> = "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    fs::write(program.path("m.txt"), utf16).unwrap();
    let dry = program.json("orders read c.annals m.txt --from ada --dry-run");
    assert!(titles(&program).is_empty());
    let read = program.json("orders read c.annals m.txt --from Ada");
    assert_eq!((&dry["orders"], &read["set_aside"]), (&read["orders"], &json!(["Hi!", "Ada"])));
    assert_eq!(read["orders"][0]["order"], "1. Tax the café\nMood: grim");
    let raid = ["type", "target", "secret", "guesses"].map(|key| read["orders"][1][key].clone());
    assert_eq!(raid, [json!("raid"), json!("Lissom"), json!(true), json!(["type", "target"])]);
    assert_eq!(program.text("orders list c.annals"), "Ada: 2 orders\nBen: nothing yet\n");
    assert!(!program.text("agenda c.annals --for Ben").contains("grim"));
    program.json("undo c.annals");
    assert!(titles(&program).is_empty());
}

#[test]
fn a_second_message_never_doubles_the_first_unsaid() {
    let program = table();
    let send = |text: &str| fs::write(program.path("m.txt"), text).unwrap();
    let line = "orders read c.annals m.txt --from Ada";
    send("1. Tax salt\n2. Raid Lissom");
    program.json(line);
    assert_eq!(program.json(line)["changed"], false);
    send("1. Tax salt\n2. Spy on Lissom");
    assert!(program.refused(line).contains("--replace"));
    program.json(&format!("{line} --replace"));
    assert_eq!(titles(&program), ["Tax salt", "Spy on Lissom"]);
    send("Hold a vote");
    assert!(program.json(line)["warnings"][0].as_str().unwrap().contains("sent orders in this round already"));
    assert_eq!(titles(&program).len(), 3);
}

#[test]
fn the_form_comes_back_on_standard_input_with_a_label_that_was_taught() {
    let program = table();
    program.json("orders form c.annals --for Ben -o form.txt");
    assert!(program.refused("orders read c.annals form.txt --from Ben").contains("No orders were found"));
    program.json("orders label c.annals Odds task");
    let form = fs::read_to_string(program.path("form.txt")).unwrap();
    fs::write(
        program.path("form.txt"),
        form.replacen("\nTitle:\nType:", "\nTitle: Mills\nType: Invest\nOdds: Epic", 1),
    )
    .unwrap();
    let mut command = program.command("orders read c.annals - --from Ben --json");
    let output = command.stdin(fs::File::open(program.path("form.txt")).unwrap()).output().unwrap();
    let read: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(read["orders"].as_array().unwrap().len(), 1);
    assert_eq!((&read["orders"][0]["task"], &read["orders"][0]["guesses"]), (&json!(4), &json!([])));
}
