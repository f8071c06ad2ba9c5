//! Maps as files, in the book and in the atlas.

use std::fs;

use crate::program::Program;

/// Varn and Sele on a small map, in round 2, and the name of a province of Sele's.
fn with_map() -> (Program, String) {
    let program = Program::with_campaign();
    program.text("society add c.annals Varn --player Ada");
    program.text("society add c.annals Sele --player Ben");
    program.text("map generate c.annals --seed 2 --provinces 16 --cells 1000");
    program.text("advance c.annals --round");
    let map = program.json("map show c.annals");
    let province = map["provinces"].as_array().unwrap().iter().find(|it| it["holder"] == "Sele").unwrap();
    let name = province["name"].as_str().unwrap().into();
    (program, name)
}

fn written(program: &Program, line: &str, name: &str) -> Vec<u8> {
    let mut command = program.command(&format!("{line} -o {name}"));
    assert!(command.env("SOURCE_DATE_EPOCH", "0").output().unwrap().status.success(), "{line}");
    fs::read(program.path(name)).unwrap()
}

fn text(program: &Program, line: &str, name: &str) -> String {
    String::from_utf8(written(program, line, name)).unwrap()
}

#[test]
fn a_map_is_drawn_in_three_formats_and_always_alike() {
    let (program, province) = with_map();
    let line = "map draw c.annals --for players --width 600";
    for (name, start) in [("m.png", &b"\x89PNG"[..]), ("m.svg", b"<?xml"), ("m.pdf", b"%PDF")] {
        let first = written(&program, line, name);
        assert!(first.starts_with(start) && first == written(&program, line, name), "{name}");
    }
    assert_eq!(fs::read(program.path("m.png")).unwrap()[16..20], 600_u32.to_be_bytes());
    assert!(text(&program, &format!("{line} --round 1"), "m.svg").contains(">The Lands in 410<"));
    let framed = text(&program, &format!("{line} --province '{province}'"), "m.svg");
    assert!(framed.contains(&format!(">{province} in 411<")));
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    let bare = Program::with_campaign();
    assert!(bare.refused("map draw c.annals --for gm -o m.png").contains("has no map"));
    assert!(bare.refused("handout c.annals atlas --for gm -o a.pdf").contains("has no map"));
    let (program, _) = with_map();
    assert!(program.refused("map draw c.annals --for gm -o m.md").contains(".png, .svg or .pdf"));
    assert!(program.refused("map draw c.annals --for gm --round 3 -o m.png").contains("from 1 to 2"));
    assert!(program.refused("chronicle c.annals --for gm -o m.png").contains("End it in .pdf, .md"));
    assert!(!program.path("m.png").exists());
}

#[test]
fn a_conquest_has_a_plate_in_the_book_and_a_line_in_the_atlas() {
    let (program, province) = with_map();
    program.text(&format!("map give c.annals '{province}' Varn"));
    let caption = format!("*How the borders moved in 401–420. Varn took {province} from Sele.*");
    let book = text(&program, "chronicle c.annals --for players", "b.md");
    assert!(book.contains("## The Lands in 401") && book.contains(&caption), "{book}");
    assert!(!text(&program, "chronicle c.annals --for players --rounds 1", "b.md").contains("borders moved"));
    assert!(text(&program, "chronicle c.annals --for players --rounds 2", "b.md").contains(&caption));
    let atlas = text(&program, "handout c.annals atlas --for players", "a.md");
    assert!(atlas.split_once("# Varn").unwrap().1.contains(&province));
    // Now, at the outset, and the list.
    assert_eq!(program.json("handout c.annals atlas --for players -o a.pdf")["files"][0]["pages"], 3);
}

#[test]
fn a_secret_holding_is_on_its_knowers_maps_alone() {
    let (program, province) = with_map();
    program.text("note add c.annals 'The herring failed.'");
    let outputs = |reader: &str| {
        let map = written(&program, &format!("map draw c.annals --for {reader}"), "m.svg");
        [map, written(&program, &format!("chronicle c.annals --for {reader}"), "b.pdf")]
    };
    let before = outputs("Ben");
    program.text(&format!("map give c.annals '{province}' Varn --known-to Ada"));
    assert!(outputs("Ben") == before);
    assert!(text(&program, "map draw c.annals --for Ada", "m.svg").contains("held in secret"));
    assert!(text(&program, "chronicle c.annals --for Ada", "b.md").contains("from Sele, in secret."));
}
