//! `import` and `export`.

use std::fs;

use serde_json::json;

use crate::program::Program;

fn with_table(text: &str) -> Program {
    let program = Program::with_campaign();
    fs::write(program.path("t.csv"), text).expect("the folder is ours");
    program
}

#[test]
fn a_dry_run_tells_what_an_import_then_does() {
    let program = with_table("Realm;Might;Motto\nOster;great;Hold\nDun;-1;");
    let before = fs::read(program.path("c.annals")).unwrap();
    let dry = program.json("import c.annals societies t.csv --column might=power --dry-run");
    assert_eq!(dry["added"], json!(["Oster", "Dun"]));
    assert_eq!(dry["warnings"], json!(["1 column not understood, and kept in the notes: “Motto”."]));
    assert!(fs::read(program.path("c.annals")).unwrap() == before);

    assert!(program.text("import c.annals societies t.csv --column might=power").starts_with("Societies: 2 new."));
    let exported = program.text("export c.annals societies");
    assert!(exported.contains("Oster,,,,Equilibrium,no,Provisional,Militia,,Great,Fair"), "{exported}");
    assert_eq!(program.json("undo c.annals")["step"], "import societies");
}

#[test]
fn one_message_names_every_fault_and_nothing_is_imported() {
    let program = with_table("Name,Power\nOster,Good\nDun,Goood\nVale,12");
    let message = program.refused("import c.annals societies t.csv");
    for said in
        ["2 faults", "Row 3, column B (Power)", "Did you mean Good?", "Row 4, column B (Power)", "off the ladder"]
    {
        assert!(message.contains(said), "{message}");
    }
    assert!(program.refused("undo c.annals").contains("nothing to undo"));
    assert!(program.refused("import c.annals societies absent.csv").contains("absent.csv cannot be read"));
    assert_eq!(program.output("import c.annals dragons t.csv").status.code(), Some(2));
}

#[test]
fn flags_answer_what_the_window_would_ask() {
    let program = with_table("Name,Craft,Wealth\nScope,1,2\nPower,0,1");
    assert!(program.refused("import c.annals societies t.csv").contains("--direction columns"));
    assert_eq!(program.json("import c.annals societies t.csv --direction rows")["added"], json!(["Scope", "Power"]));

    let program = with_table("Name,Society\nOdo,Oster");
    assert!(program.refused("import c.annals persons t.csv").contains("--add-societies"));
    program.text("import c.annals persons t.csv --add-societies");
    assert!(program.text("export c.annals persons").contains("Odo,,Oster"));
}

#[test]
fn an_export_never_replaces_the_campaign() {
    let program = with_table("Name\n=1+1");
    program.text("import c.annals societies t.csv");
    assert!(program.refused("export c.annals societies -o c.annals").contains("not a CSV file"));
    program.text("export c.annals societies -o t.csv");
    assert!(fs::read_to_string(program.path("t.csv")).unwrap().contains("\r\n'=1+1,"));
    assert_eq!(program.json("import c.annals societies t.csv")["unchanged"], json!(["=1+1"]));
}
