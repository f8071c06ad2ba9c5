//! The licences that go with the program. `.ci/run` checks that the list is that of `Cargo.lock`.

use crate::program::Program;

#[test]
fn the_licences_of_the_program_its_fonts_and_its_libraries_are_printed_in_full() {
    let program = Program::new();
    let text = program.text("licences");
    let own = include_str!("../../LICENSE").lines();
    let of_fonts =
        ["Libertinus Project Authors", "Noto Sans", "OTHER DEALINGS IN THE FONT SOFTWARE", "Bitstream, Inc."];
    for words in own.chain(of_fonts).chain(["rusqlite", "END OF TERMS AND CONDITIONS"]) {
        assert!(text.contains(words), "{words}");
    }
    assert_eq!(program.json("licences")["text"].as_str().unwrap().trim(), text.trim());
}
