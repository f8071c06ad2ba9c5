//! `map generate`, `map import` and `map picture`.

use std::fs;

use image::{DynamicImage, Rgb, RgbImage};
use serde_json::json;

use crate::program::Program;

fn with_two_societies() -> Program {
    let program = Program::with_campaign();
    program.json("society add c.annals Varn --set scope=1");
    program.json("society add c.annals Sele");
    program
}

#[test]
fn a_seed_gives_the_same_map_and_a_second_needs_replace() {
    let program = with_two_societies();
    let line = "map generate c.annals --seed 5 --provinces 20 --cells 1500 --shape coast";
    let first = program.json(line);
    assert_eq!([&first["seed"], &first["provinces"], &first["unheld"]], [5, 20, 6]);
    assert_eq!([&first["societies"][0]["provinces"], &first["societies"][1]["provinces"]], [5, 9]);
    assert!(program.refused(line).contains("--replace"));
    assert_eq!(program.json(&format!("{line} --replace"))["societies"], first["societies"]);
    assert!(program.text("check c.annals").contains("sound"));
}

#[test]
fn what_is_refused_changes_nothing() {
    let program = with_two_societies();
    fs::write(program.path("saved.map"), "1.97.05|A saved map|").unwrap();
    let before = fs::read(program.path("c.annals")).unwrap();
    for (line, cause) in [
        ("generate c.annals --provinces 5001", "from 1 to 5000 provinces"),
        ("generate c.annals --cells 1000000", "from 1000 to 200000 cells"),
        ("generate c.annals --provinces 1 --cells 1000", "2 societies cannot share 1 province."),
        ("import c.annals saved.map", "Full JSON"),
        ("import c.annals absent.json", "Cannot read absent.json"),
        ("picture c.annals saved.map", "no PNG, JPEG or WebP"),
    ] {
        assert!(program.refused(&format!("map {line}")).contains(cause), "{line}");
    }
    assert_eq!(fs::read(program.path("c.annals")).unwrap(), before);
}

#[test]
fn an_exported_state_becomes_a_society() {
    let program = Program::with_campaign();
    let export = json!({"pack": {
        "cells": [{"p": [3, 3], "v": [0, 1, 2], "h": 30, "state": 1, "province": 1}],
        "vertices": [{"p": [0, 0]}, {"p": [9, 0]}, {"p": [0, 9]}],
        "states": [{"i": 0, "name": "Neutrals"}, {"i": 1, "name": "Říše"}],
        "provinces": [0, {"i": 1, "name": "Orme"}],
    }});
    fs::write(program.path("map.json"), format!("\u{feff}{export}")).unwrap();
    let societies = json!([{"name": "Říše", "new": true, "provinces": 1, "capital": "Orme"}]);
    assert_eq!(program.json("map import c.annals map.json")["societies"], societies);
}

#[test]
fn a_picture_is_cut_into_provinces_or_left_to_paint() {
    let program = with_two_societies();
    let scan = RgbImage::from_fn(90, 60, |x, _| Rgb(if x < 45 { [60, 110, 190] } else { [200, 190, 120] }));
    DynamicImage::from(scan).save(program.path("scan.png")).unwrap();
    assert_eq!(program.json("map picture c.annals scan.png --sea 10,50 --provinces 10")["unheld"], 3);
    assert_eq!(program.json("map picture c.annals scan.png --no-land --replace")["provinces"], 0);
    assert_eq!(program.output("map picture c.annals scan.png --sea 200,50").status.code(), Some(2));
}
