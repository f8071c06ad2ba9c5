//! No subcommand costs the GM an earlier file, a sound backup or a step that they did not mean to undo.
#![allow(clippy::unwrap_used, reason = "all of this is test code")]

use std::fs;

use crate::program::Program;

#[test]
fn a_table_or_ruleset_never_replaces_a_campaign_or_a_read_only_file_or_goes_by_a_false_name() {
    let program = Program::with_campaign();
    for (write, ending) in [("export c.annals societies -o", "csv"), ("rule save c.annals", "toml")] {
        program.text(&format!("new k.{ending} --title K"));
        assert!(program.refused(&format!("{write} k.{ending}")).contains("holds a campaign"));
        program.text(&format!("check k.{ending}"));

        let guarded = program.path(&format!("r.{ending}"));
        fs::write(&guarded, "mine").unwrap();
        let mut permissions = fs::metadata(&guarded).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&guarded, permissions).unwrap();
        assert!(program.refused(&format!("{write} r.{ending}")).contains("read-only"));
        assert_eq!(fs::read(guarded).unwrap(), b"mine");

        assert!(program.refused(&format!("{write} n.xlsx")).contains(&format!("ends in .{ending}")));
        assert!(!program.path("n.xlsx").exists());
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_runs_out_of_room_leaves_the_earlier_file_and_no_half_of_a_new_one() {
    let program = Program::with_campaign();
    fs::write(program.path("h.toml"), "earlier").unwrap();
    for line in ["rule save c.annals h.toml", "templates own"] {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &format!("trap '' XFSZ; ulimit -f 2; exec \"$0\" {line}"), env!("CARGO_BIN_EXE_annals")]);
        let output = shell.current_dir(program.path("")).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains("too large"), "{line}: {output:?}");
    }
    assert_eq!(fs::read(program.path("h.toml")).unwrap(), b"earlier");
    assert_eq!(fs::read_dir(program.path("own")).unwrap().count(), 0);
}

fn spoil_the_note(path: &std::path::Path) {
    let mut bytes = fs::read(path).unwrap();
    while let Some(at) = bytes.windows(9).position(|window| window == b"Zqxv plot") {
        bytes[at + 5] = 0xff;
    }
    fs::write(path, bytes).unwrap();
}

#[test]
fn a_damaged_campaign_is_not_backed_up_and_a_damaged_backup_is_not_restored() {
    let program = Program::with_campaign();
    program.text("note add c.annals 'Zqxv plot'");
    for _ in 0..3 {
        program.text("advance c.annals --round");
    }
    spoil_the_note(&program.path("c.annals"));
    let warnings = program.json("advance c.annals --round")["warnings"].to_string();
    assert!(warnings.contains("No backup was taken") && warnings.contains("damaged"), "{warnings}");
    assert!(program.refused("backups take c.annals").contains("damaged"));
    let backups = program.json("backups list c.annals")["backups"].clone();
    assert_eq!(backups.as_array().unwrap().len(), 3);

    spoil_the_note(backups[0]["file"].as_str().unwrap().as_ref());
    assert!(program.refused("backups restore c.annals 1 --to r.annals").contains("Choose another"));
    assert!(!program.path("r.annals").exists());
}

#[test]
fn a_restore_that_changes_nothing_promises_no_undo() {
    let program = Program::with_campaign();
    program.text("backups take c.annals");
    let said = program.text("backups restore c.annals 1");
    assert!(said.contains("Nothing changed") && !said.contains("undo"), "{said}");
}

#[test]
fn two_subcommands_are_two_undo_steps() {
    let program = Program::with_campaign();
    program.text("rule set c.annals junctures.respite 5");
    program.text("rule set c.annals junctures.respite 7");
    program.text("undo c.annals");
    assert_eq!(program.json("rule show c.annals junctures.respite")["settings"][0]["value"], "5");
}
