//! The book subcommands.

use std::fs;

use crate::program::Program;

fn two_rounds() -> Program {
    let program = Program::with_campaign();
    program.text("society add c.annals Varn --player Ada");
    program.text("society add c.annals Sele --player Ben");
    program.text("note add c.annals 'The herring failed.'");
    program.text("advance c.annals --round");
    program.text("note add c.annals 'The mole was built.'");
    program.text("note add c.annals 'The gold was ours.' --known-to Ben");
    program
}

fn read(program: &Program, name: &str) -> String {
    fs::read_to_string(program.path(name)).unwrap()
}

#[test]
fn an_edition_holds_its_rounds_and_its_readers_secrets() {
    let program = two_rounds();
    let has = |options: &str| {
        program.text(&format!("chronicle c.annals {options} -o out.md"));
        ["herring failed", "mole was built", "gold was ours"].map(|words| read(&program, "out.md").contains(words))
    };
    assert_eq!(has("--for players"), [true, true, false]);
    assert_eq!(has("--for ada"), [true, true, false]);
    assert_eq!(has("--for Ben --rounds 2"), [false, true, true]);
    assert_eq!(has("--for gm --rounds 1-1"), [true, false, false]);
}

#[test]
fn a_fixed_date_gives_the_same_pdf() {
    let program = two_rounds();
    let print = |date: &str| {
        let mut command = program.command("chronicle c.annals --for gm --paper A5 -o out.pdf");
        assert!(command.env("SOURCE_DATE_EPOCH", date).output().unwrap().status.success());
        fs::read(program.path("out.pdf")).unwrap()
    };
    let first = print("1000000000");
    assert!(first == print("1000000000"));
    assert!(String::from_utf8_lossy(&first).contains("D:20010909014640"));
}

#[test]
fn each_player_gets_a_sheet_of_one_page() {
    let report = two_rounds().json("handout c.annals sheets --each-player -o sheet.pdf");
    let expected =
        serde_json::json!([{"file": "sheet - Ada.pdf", "pages": 1}, {"file": "sheet - Ben.pdf", "pages": 1}]);
    assert_eq!(report["files"], expected);
}

#[test]
fn a_character_that_no_font_has_is_a_warning() {
    let program = two_rounds();
    program.text("note add c.annals 'The sign \u{10FFF0} was carved.'");
    let report = program.json("chronicle c.annals --for players -o out.pdf");
    assert!(report["warnings"][0].as_str().unwrap().contains("U+10FFF0"));
}

#[test]
fn wrong_options_name_their_cause_and_write_nothing() {
    let program = two_rounds();
    program.text("society add c.annals Hidden --secret");
    for (options, cause) in [
        ("--for Bea", "Bea"),
        ("--for gm --paper a3", "a3"),
        ("--for gm --rounds 2-1", "2-1"),
        ("--for gm --rounds 7", "round 7"),
        ("--for players --society Hidden", "is not a society"),
    ] {
        assert!(program.refused(&format!("chronicle c.annals {options} -o out.pdf")).contains(cause), "{options}");
    }
    assert_eq!(program.output("chronicle c.annals -o out.pdf").status.code(), Some(2));
    assert!(!program.path("out.pdf").exists());
}
