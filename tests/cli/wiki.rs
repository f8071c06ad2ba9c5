//! Notes in and a wiki out.

use std::fs;

use serde_json::json;

use crate::program::Program;

#[test]
fn notes_come_in_after_a_dry_run_and_go_out_without_their_secrets() {
    let annals = Program::with_campaign();
    fs::create_dir(annals.path("vault")).unwrap();
    fs::write(annals.path("vault/Salt.md"), "---\nsecret: no\n---\nSold by [[Smugglers|friends]].").unwrap();
    fs::write(annals.path("vault/Smugglers.md"), "Three.").unwrap();
    let dry = annals.json("import c.annals notes vault --secret --dry-run");
    assert_eq!((&dry["added"], &dry["left_out"]), (&json!(["Salt", "Smugglers"]), &json!([])));
    assert_eq!(annals.json("article list c.annals")["articles"], json!([]));
    annals.text("import c.annals notes vault --secret");

    assert_eq!(annals.json("wiki c.annals --for gm -o out")["pages"], 3);
    assert_eq!(annals.json("import c.annals notes out")["unchanged"], json!(["Salt", "Smugglers"]));
    assert_eq!(annals.json("wiki c.annals --for players -o out")["removed"], 1);
    assert!(fs::read_to_string(annals.path("out/Articles/Salt.md")).unwrap().contains("Sold by friends."));
}

#[test]
fn what_is_no_folder_of_notes_is_refused() {
    let annals = Program::with_campaign();
    assert!(annals.refused("import c.annals notes .").contains("no Markdown notes"));
    assert!(annals.refused("import c.annals notes nowhere").contains("cannot be read"));
    assert!(annals.refused("wiki c.annals --for gm -o c.annals").contains("cannot be written in c.annals"));
    fs::write(annals.path("a.md"), "---\nsecret: [\n---").unwrap();
    assert!(annals.refused("import c.annals notes .").contains("a.md is left out. Its front matter is broken"));
}
