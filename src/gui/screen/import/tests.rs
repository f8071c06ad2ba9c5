//! Importing and exporting tables, through the widgets.

use std::fs;

use crate::campaign::telling;
use crate::gui::driver::Driver;
use crate::gui::screen::Tab;
use crate::world::Secrecy;

fn names(driver: &Driver) -> Vec<String> {
    driver.campaign().world().unwrap().societies.iter().map(|society| society.name.clone()).collect()
}

fn paste<'a>(driver: &'a mut Driver, table: &str) -> &'a mut Driver {
    driver.clipboard.0 = table.into();
    driver.click("Paste a table")
}

#[test]
fn a_pasted_table_is_previewed_reassigned_imported_and_undone() {
    let mut driver = Driver::new();
    driver.go(Tab::Import).shot("import-empty");
    paste(&mut driver, "Realm\tPlayer\tMight\tWealth\nOster\tAda\tGreat\t-1\nŁęka\t\tPoor\tGood");
    driver.sees("Societies: 2 new.").sees("kept in the notes: “Might”").shot("import-preview");
    assert!(names(&driver).is_empty());

    driver.pick("Keep in notes", "Power").never_sees("kept in the notes").click("Import societies");
    let world = driver.campaign().world().unwrap();
    assert_eq!(world.societies.iter().map(|it| it.values.level(&"power".into()).value()).collect::<Vec<_>>(), [-2, 2]);
    driver.sees("The campaign has all of this.").press("Ctrl+Z").sees("Societies: 2 new.");
    assert!(names(&driver).is_empty());
}

#[test]
fn faults_are_listed_by_row_and_column_and_hold_the_import_back() {
    let mut driver = Driver::new();
    paste(driver.go(Tab::Import), "Name,Power,Scope\nOster,Goood,Big\nDun,1,12");
    driver.sees("2 faults").sees("Row 2, column B (Power)").sees("Row 3, column C (Scope)").shot("import-faults");
    driver.click("Import societies").press("Ctrl+Enter");
    assert!(names(&driver).is_empty());
    driver.fill("The path of a CSV, TSV or xlsx file", "absent.csv").press("Enter").sees("absent.csv cannot be read");
}

#[test]
fn a_cell_is_mended_and_a_row_left_out_in_the_preview() {
    let mut driver = Driver::new();
    paste(driver.go(Tab::Import), "Name,Power\nOster,Goood\nDun,12\nVale,Poor");
    driver.click("Goood").sees("Did you mean Good?").shot("import-mend").type_text("Superb\n").sees("1 fault");
    driver.click("Leave out the row").sees("Societies: 2 new.").click("out").sees("1 fault");
    driver.click("Mend…").click("Leave out this row").click("Import societies");
    let world = driver.campaign().world().unwrap();
    let powers: Vec<_> =
        world.societies.iter().map(|it| (it.name.as_str(), it.values.level(&"power".into()).value())).collect();
    assert_eq!(powers, [("Oster", 3), ("Vale", -2)]);
}

#[test]
fn the_societies_that_a_table_names_are_added_in_the_same_step() {
    let mut driver = Driver::new();
    let rows: String = (1..=30).map(|n| format!("\nOdo {n},{},12", if n < 10 { "Oster" } else { "Dun" })).collect();
    paste(driver.go(Tab::Import), &format!("Name,Society,Born{rows}"));
    driver.sees("30 cells name no society of this campaign").shot("import-societies");
    driver.click("Add the societies that the campaign lacks: Dun and Oster").sees("Persons: 30 new.");
    assert!(names(&driver).is_empty());
    assert_eq!(names(driver.click("Import persons")), ["Dun", "Oster"]);
    assert!(names(driver.press("Ctrl+Z")).is_empty());
}

#[test]
fn a_table_that_could_lie_either_way_is_asked_about() {
    let mut driver = Driver::new();
    paste(driver.go(Tab::Import), "Name,Craft,Wealth\nScope,1,2\nPower,0,1")
        .sees("an entry to each row or to each column");
    assert_eq!(names(driver.click("One to a column").click("Import societies")), ["Craft", "Wealth"]);
}

#[test]
fn a_workbook_gives_one_kind_after_another_and_a_table_can_be_exported() {
    let mut driver = Driver::new();
    let book = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/world.xlsx");
    driver.go(Tab::Import).fill("The path of a CSV, TSV or xlsx file", book).press("Enter").click("Import societies");
    driver.pick("Realms", "Folk").sees("Persons: 2 new.").press("Ctrl+Enter");
    assert_eq!(names(&driver), ["Łęka", "Oster"]);

    let out = driver.path("folk.csv");
    driver
        .click("Export as CSV…")
        .click("Persons")
        .fill("File", out.to_str().unwrap())
        .shot("import-export")
        .click("Write the file");
    assert!(fs::read_to_string(out).unwrap().contains("Maud,,,,Key person,They,1921,1988"));
}

#[test]
fn a_rare_line_break_between_two_directions_of_script_can_be_pasted_and_shown() {
    let mut driver = Driver::new();
    paste(driver.go(Tab::Import), "Name,Notes\nDun,abc\u{2029}مصر\u{2029}abc").click("Import societies");
    driver.press("Ctrl+K").press("Ctrl+V").press("Escape");
    let text = "abc\u{1c}مصر".into();
    driver.run(telling::Command::AddThread { text, about: None, round: None, secrecy: Secrecy::PUBLIC });
    driver.go(Tab::Desk).sees("abc\nمصر");
}

#[test]
fn hostile_text_is_imported_and_shown_on_every_screen() {
    let mut driver = Driver::new();
    let names = [
        "O'Hara \"\"the\"\" {{ x }}",
        "👩‍🔬 \u{202e}مصر\u{7} שלום",
        "Z\u{351}\u{36b}\u{343}algo\u{2029}大唐",
        &"W".repeat(500),
    ];
    let rows = names.map(|name| format!("\"{name}\",\"{name}\",\"\u{1b}\u{85}{name}\nمصر\u{1c}abc\"")).join("\n");
    paste(driver.go(Tab::Import), &format!("Name,Player,Notes\n{rows}")).click("Import societies");
    paste(&mut driver, &format!("Who,Society,Notes\n{rows}")).click("Import persons");
    for &tab in <Tab as crate::words::Words>::ALL {
        driver.go(tab).shot(&format!("hostile-{tab}"));
    }
    let world = driver.campaign().world().unwrap();
    assert_eq!((world.societies.len(), world.persons.len()), (4, 4));
    assert!(world.societies.iter().any(|society| society.name == "O'Hara \"the\" {{ x }}"));
}
