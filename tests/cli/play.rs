//! Playing rounds from the command line.

use serde_json::json;

use crate::program::Program;

fn coast() -> Program {
    let program = Program::with_campaign();
    program.json("society add c.annals Varn --player Ada --set power=great --set authority=+1");
    program.json("society add c.annals Sele --set power=-1");
    program
}

#[test]
fn an_action_is_declared_resolved_and_undone() {
    let program = coast();
    let line =
        "declare c.annals varn --type intimidation --target SELE --task 'very hard' --modifier +1 --improves wealth";
    let id = &program.json(line)["id"];
    let result = program.json(&format!("resolve c.annals {id} --dice '+ + - 0' --rounds 2"));
    let figures = ["skill", "task", "dice", "total", "result"].map(|key| result[key].clone());
    assert_eq!(figures, [json!(2), json!(2), json!(1), json!(2), json!("Great success")]);
    let effect =
        ["society", "attribute", "by", "first_round", "last_round"].map(|key| result["effects"][0][key].clone());
    assert_eq!(effect, [json!("Varn"), json!("wealth"), json!(1), json!(2), json!(3)]);
    assert!(program.refused(&format!("resolve c.annals {id}")).contains("settled already"));
    program.json("undo c.annals");
    assert_eq!(program.json("agenda c.annals")["events"][0]["status"], "declared");
}

#[test]
fn advancing_warns_of_what_is_left_and_can_go_back() {
    let program = coast();
    let next = program.json("advance c.annals");
    assert_eq!(next["phase"], "internal");
    assert_eq!(next["warnings"], json!(["This round’s events have not been rolled."]));
    assert_eq!(program.json("advance c.annals --round")["first_year"], 411);
    assert_eq!(program.json("advance c.annals --back")["phase"], "resolution");
}

#[test]
fn bad_input_names_its_cause_and_changes_nothing() {
    let program = coast();
    let before = std::fs::read(program.path("c.annals")).unwrap();
    for (line, cause) in [
        ("declare c.annals Varn --type taxaton", "Did you mean taxation?"),
        ("declare c.annals Varn --type taxation --task graet", "graet"),
        ("declare c.annals Vran --type taxation", "Did you mean Varn?"),
        ("resolve c.annals 7", "no event 7"),
        ("disaster c.annals Varn --dice 5", "four Fudge dice"),
        ("note add c.annals Hush --known-to Bo", "not a player"),
        ("new c.annals --title Again", "exists already"),
    ] {
        let message = program.refused(line);
        assert!(message.contains(cause), "{line}: {message}");
    }
    assert!(std::fs::read(program.path("c.annals")).unwrap() == before);
    assert_eq!(program.output("declare c.annals").status.code(), Some(2));
}

#[test]
fn a_note_is_known_to_its_players_alone() {
    let program = coast();
    program.json("note add c.annals 'The heir is false.' --known-to ada");
    let seen =
        |audience| program.json(&format!("agenda c.annals --for {audience}"))["events"].as_array().unwrap().len();
    assert_eq!(["gm", "Ada", "players"].map(seen), [1, 1, 0]);
}

#[test]
fn help_version_and_completions_need_no_campaign() {
    let program = Program::new();
    assert!(program.text("--help").contains("Examples:"));
    assert_eq!(program.text("--version").trim(), concat!("annals ", env!("CARGO_PKG_VERSION")));
    assert!(program.text("completions bash").contains("--years-per-round"));
    assert!(program.refused("").contains("--help"));
}

#[test]
fn a_project_with_its_order_aid_and_condition_is_reported_to_each_audience() {
    let program = coast();
    let line = "declare c.annals Varn --type develop --text Canal --over 2 --order 'Dig it deep.'";
    let first = &program.json(line)["id"];
    let aid = program.json(&format!("declare c.annals Sele --type develop --supports {first}"));
    let then = &program.json(&format!("declare c.annals Sele --type taxation --if-fails {first}"))["id"];
    assert_eq!(&aid["supports"], first);
    program.json(&format!("resolve c.annals {} --dice 3", aid["id"]));
    let part = program.json(&format!("resolve c.annals {first} --dice -1"));
    assert_eq!(part["project"], json!({"part": 1, "of": 2, "sum": 1}));
    assert_eq!(program.json(&format!("resolve c.annals {then}"))["status"], "lapsed");
    program.json(&format!("tell c.annals {first} --reply 'It is begun.'"));

    let read = |reader: &str| program.json(&format!("agenda c.annals --for {reader}"))["events"].clone();
    assert_eq!([&read("Ada")[1]["order"], &read("Ada")[1]["reply"]], ["Dig it deep.", "It is begun."]);
    assert_eq!([&read("players")[1]["order"], &read("players")[0]["supports"]], [&json!(""), &json!(null)]);

    program.json("advance c.annals --round");
    program.json("project lengthen c.annals canal --by 2");
    let open = &program.json("show c.annals Varn")["projects"][0];
    assert_eq!([&open["part"], &open["of"], &open["sum"]], [2, 4, 1]);
    assert!(program.refused("project pause c.annals Road").contains("no project"));
}
