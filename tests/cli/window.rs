//! Asking for the window where there can be none.
#![cfg(all(unix, not(target_os = "macos")))]

use crate::program::Program;

#[test]
fn with_no_display_the_program_points_to_the_subcommands() {
    let said = Program::new().refused("");
    assert!(said.contains("`annals --help`") && !said.contains("panicked"), "{said}");
}
