//! Asking for the window where there can be none.
#![cfg(all(unix, not(target_os = "macos")))]

use crate::program::Program;

#[test]
fn with_no_display_the_program_points_to_the_subcommands() {
    let said = Program::new().refused("");
    assert!(said.contains("`annals --help`") && !said.contains("panicked"), "{said}");
}

#[test]
fn a_slip_in_a_script_is_wrong_usage_and_opens_no_window() {
    let program = Program::with_campaign();
    for (line, remedy) in [
        ("--json", "needs a subcommand"),
        ("c.annals --json", "needs a subcommand"),
        ("shwo c.annals", "Did you mean show?"),
    ] {
        let output = program.output(line);
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && said.contains(remedy), "{line}: {said}");
    }
    assert!(program.text("help show").contains("--for"));
}
