//! `annals picture`, and pictures in what is printed.

use std::fs;

use crate::program::Program;

const PORTRAIT: &[u8] = include_bytes!("../../data/sample/maur.jpg");

fn with_a_portrait() -> Program {
    let program = Program::with_campaign();
    program.text("society add c.annals Varn --player Ada");
    program.text("person add c.annals Maro --society Varn");
    fs::write(program.path("maro.jpg"), PORTRAIT).unwrap();
    program.text("picture set c.annals Maro maro.jpg --caption 'Maro at forty' --credit Ben");
    program
}

#[test]
fn a_picture_is_listed_printed_and_saved_as_it_came() {
    let program = with_a_portrait();
    let picture = &program.json("show c.annals Maro")["picture"];
    assert_eq!((&picture["caption"], &picture["width"]), (&"Maro at forty".into(), &432.into()));
    fs::write(program.path("c.json"), program.text("dump c.annals")).unwrap();
    program.text("load d.annals c.json");
    program.text("picture save d.annals Maro -o out");
    assert!(fs::read(program.path("out.jpg")).unwrap() == PORTRAIT);
    assert!(program.refused("picture save c.annals Maro -o c.annals").contains("kept as .jpg"));

    let printed = |name: &str| {
        program.text(&format!("chronicle c.annals --for players -o {name}"));
        fs::read_to_string(program.path(name)).unwrap()
    };
    assert!(printed("book.md").contains("*Maro at forty (Ben)*"));
    assert_eq!(printed("book.html").matches("data:image/jpeg").count(), 1);
    program.text("picture describe c.annals Maro --secret");
    assert!(!printed("book.html").contains("data:image"));
    assert_eq!(program.text("picture list c.annals --for Ada").trim(), "No pictures.");
}

#[test]
fn a_damaged_picture_is_refused_and_the_old_one_stays() {
    let program = with_a_portrait();
    let before = program.text("dump c.annals");
    fs::write(program.path("cut.jpg"), &PORTRAIT[..PORTRAIT.len() / 2]).unwrap();
    assert!(program.refused("picture set c.annals Maro cut.jpg").contains("cut short"));
    assert!(program.refused("picture set c.annals Maro none.jpg").contains("Cannot read"));
    assert!(program.text("dump c.annals") == before);
}
