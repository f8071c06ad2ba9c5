//! A small export, made here, with each of the traps that real ones have.

use serde_json::{Value, json};

use super::*;
use crate::chance::{Chance, Seeded};
use crate::geography::Diplomacy;

/// Squares of side 10, in three rows of six. The first column is sea. Then come two of Varn, in a northern and a
/// southern province, one of Sele, and two that are neutral.
pub fn small_export() -> Value {
    let cell = |at: usize| {
        let (column, row) = (at % 6, at / 6);
        let (state, province) = [(0, 0), (1, 1 + row / 2), (1, 1 + row / 2), (3, 4), (0, 0), (2, 3)][column];
        let corners = [0, 7, 8, 1].map(|step| at + row + step);
        let height = if column == 0 { 5 } else { 20 + 10 * column };
        json!({"i": at, "p": [column * 10 + 5, row * 10 + 5], "v": corners, "h": height, "state": state, "province": province})
    };
    json!({
        "info": {"version": "1.97.05"},
        "settings": {"populationRate": "1000", "urbanization": "2"},
        "grid": {"spacing": 10, "cellsX": 6, "cellsY": 3},
        "pack": {
            "cells": (0..18).map(cell).collect::<Vec<_>>(),
            "vertices": (0..28).map(|at| json!({"i": at, "p": [at % 7 * 10, at / 7 * 10]})).collect::<Vec<_>>(),
            "states": [
                {"i": 0, "name": "Neutrals", "diplomacy": [["A war", "It began"]]},
                {"i": 1, "name": "Varn", "fullName": "Kingdom of Varn", "color": "#66c2a5", "rural": 900, "urban": 100,
                 "capital": 1, "center": 1, "diplomacy": ["x", "x", "Enemy", "Suzerain"]},
                {"i": 2, "name": "Gone", "removed": true},
                {"i": 3, "name": "Sele", "color": "url(#hatch7)", "rural": "30", "center": 3,
                 "diplomacy": ["x", "Vassal", "x", "x"]},
            ],
            "provinces": [0, {"i": 1, "name": "Orme"}, {"i": 2, "name": "Orme"}, {"i": 3, "name": "Lost", "removed": true},
                          {"i": 4, "name": " Ystad\n"}],
            "burgs": [{}, {"i": 1, "name": "Saltgate", "cell": 13, "x": 9, "y": 25, "population": 1.5},
                      {"i": 2, "name": "Razed", "cell": 2, "removed": true}, {"i": 3, "name": "Sunk", "cell": 0}],
            "rivers": [{"i": 5, "cells": [8, 7, 7, 6], "discharge": 2000}, {"i": 9, "cells": [16, 17, -1], "discharge": 20}],
        },
    })
}

fn imported(export: &Value) -> Survey {
    read(export.to_string().as_bytes(), &Progress::default()).unwrap()
}

fn refusal(bytes: &[u8]) -> String {
    read(bytes, &Progress::default()).unwrap_err().to_string()
}

fn lands(survey: &Survey) -> Vec<(Option<usize>, Vec<u32>)> {
    survey.provinces.iter().map(|it| (it.state, it.cells.iter().map(|cell| cell.0).collect())).collect()
}

#[test]
fn states_come_with_their_people_colours_capitals_and_diplomacy() {
    let survey = imported(&small_export());
    let states: Vec<_> =
        survey.states.iter().map(|it| (&*it.name, &*it.full_name, it.colour, it.people, it.capital)).collect();
    let varn = ("Varn", "Kingdom of Varn", Some([0x66, 0xc2, 0xa5]), 1_100_000, Some(1));
    assert_eq!(states, [varn, ("Sele", "", None, 30_000, Some(2))]);
    assert_eq!(survey.diplomacy, [(1, Diplomacy::Vassal, 0)]);
}

#[test]
fn provinces_are_kept_and_told_apart_and_neutral_land_is_cut() {
    let survey = imported(&small_export());
    assert_eq!(survey.provinces[..3].iter().map(|it| &*it.name).collect::<Vec<_>>(), ["Orme", "South Orme", "Ystad"]);
    let lands = lands(&survey);
    assert_eq!(lands[..3], [(Some(0), vec![1, 2, 7, 8]), (Some(0), vec![13, 14]), (Some(1), vec![3, 9, 15])]);
    assert_eq!(lands[3..].iter().map(|(state, _)| *state).collect::<Vec<_>>(), [None, None]);
    assert_eq!(lands[3].1.len() + lands[4].1.len(), 6);
    assert!(survey.warnings[0].contains("are now South Orme."), "{:?}", survey.warnings);
}

#[test]
fn no_province_lies_in_two_states() {
    let mut export = small_export();
    export["pack"]["cells"][3]["province"] = json!(1);
    let astray = lands(&imported(&export));
    assert!(astray.contains(&(Some(0), vec![1, 2, 7, 8])) && astray.contains(&(Some(1), vec![3])));
    export["pack"]["provinces"] = json!([]);
    let cut = lands(&imported(&export));
    assert_eq!(cut.iter().filter(|(state, _)| *state == Some(0)).map(|(_, cells)| cells.len()).sum::<usize>(), 6);
    assert!(cut.contains(&(Some(1), vec![3, 9, 15])));
}

#[test]
fn a_port_is_drawn_ashore_and_rivers_stop_at_the_shore_or_the_frame() {
    let survey = imported(&small_export());
    let [SurveyedTown { name, at: [x, y], people }] = &survey.towns[..] else { panic!("{:?}", survey.towns) };
    assert_eq!((&**name, (x * 10.0).round(), *y, *people), ("Saltgate", 114.0, 25.0, 3_000));
    assert!(survey.warnings.iter().any(|warning| warning.contains("no land are left out: 1 in all")));
    let ways: Vec<Vec<_>> =
        survey.terrain.rivers.iter().map(|it| it.course.iter().map(|(at, _)| *at).collect()).collect();
    assert_eq!(ways, [[[25.0, 15.0], [15.0, 15.0], [10.0, 15.0]], [[45.0, 25.0], [55.0, 25.0], [60.0, 25.0]]]);
}

#[test]
fn every_other_file_of_the_generator_is_named_with_the_export_to_make() {
    let edited = |edit: fn(&mut Value)| {
        let mut export = small_export();
        edit(&mut export);
        export.to_string().into_bytes()
    };
    let files: [(Vec<u8>, &str); 11] = [
        (edited(|it| drop(it["pack"].as_object_mut().unwrap().remove("cells"))), "Minimal export"),
        (edited(|it| drop(it["pack"].as_object_mut().unwrap().remove("vertices"))), "1.93.12"),
        (edited(|it| it["pack"]["vertices"].as_array_mut().unwrap().reverse()), "1.93.12"),
        (edited(|it| it["pack"]["cells"][4]["v"][0] = json!(99)), "no usable corners"),
        (edited(|it| it["pack"]["cells"][4]["p"] = json!("here")), "damaged at line 1"),
        (edited(|_| ())[..500].into(), "cut short"),
        (br#"{"info": {}, "cells": {"cells": []}}"#.into(), "the cells alone"),
        (br#"{"type": "FeatureCollection", "features": []}"#.into(), "GeoJSON"),
        (b"1.97.05|File can be loaded in the generator|2024".into(), "saved .map file"),
        (b"\x1f\x8b\x08\x00".into(), "compressed"),
        (Vec::new(), "empty"),
    ];
    for (bytes, cause) in files {
        let message = refusal(&bytes);
        assert!(message.contains(cause) && message.contains("Full JSON"), "{cause}: {message}");
    }
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(300_000_001).unwrap();
    assert!(open_azgaar(file.path(), &Progress::default()).unwrap_err().to_string().contains("larger than 300 MB"));
    let crowded = format!(r#"{{"pack": {{"burgs": [{}0]}}}}"#, "0,".repeat(200_000));
    assert!(refusal(crowded.as_bytes()).contains("has 200001 states, provinces, towns and rivers"));
}

#[test]
fn whatever_a_field_holds_the_map_is_sound_or_refused() {
    fn spoil(value: &mut Value, chance: &mut Seeded) {
        let odd = [json!(null), json!(-1), json!(3), json!(1e30), json!(""), json!("Varn"), json!([]), json!({})];
        let mut parts: Vec<&mut Value> = match value {
            _ if chance.happens(1, 12) => Vec::new(),
            Value::Array(items) => items.iter_mut().collect(),
            Value::Object(entries) => entries.values_mut().collect(),
            _ => Vec::new(),
        };
        match parts.len() as u32 {
            0 => *value = odd[chance.below(8) as usize].clone(),
            count => spoil(parts[chance.below(count) as usize], chance),
        }
    }
    let cases = crate::tests::seeded(600).cases;
    let mut chance = Seeded::new(cases.into());
    for _ in 0..cases {
        let mut export = small_export();
        (0..3).for_each(|_| spoil(&mut export["pack"], &mut chance));
        let Ok(survey) = read(export.to_string().as_bytes(), &Progress::default()) else { continue };
        let land = survey.terrain.mesh.cells().filter(|cell| survey.terrain.is_land(*cell)).count();
        assert_eq!(survey.provinces.iter().map(|it| it.cells.len()).sum::<usize>(), land, "{export}");
        let names: std::collections::BTreeSet<_> = survey.provinces.iter().map(|it| &it.name).collect();
        assert!(names.len() == survey.provinces.len() && names.iter().all(|name| !name.is_empty()), "{export}");
    }
}
