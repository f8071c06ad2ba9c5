//! The subcommands for societies, persons, relations and search.

use serde_json::json;

use crate::program::Program;

#[test]
fn a_sheet_shows_its_values_army_and_effects_to_those_who_know_them() {
    let annals = Program::with_campaign();
    annals.json("society add c.annals Varn --player Ada --set scope=big --set wealth=-1 --army standing --troops feudal --orientation war");
    annals.json("effect add c.annals varn wealth --by -2 --rounds 2 --secret");
    let sheet = annals.json("show c.annals VARN");
    // Force 0 + 2 + 1, Size 1 − 1 + 1, and 2 + ceil(5 / 2) actions.
    assert_eq!([&sheet["force"], &sheet["size"], &sheet["actions"], &sheet["values"]["wealth"]], [3, 1, 5, -3]);
    assert_eq!([&sheet["effects"][0]["first_round"], &sheet["effects"][0]["last_round"]], [1, 2]);
    let known = annals.json("show c.annals Varn --for ada");
    assert_eq!([&known["values"]["wealth"], &known["effects"]], [&json!(-1), &json!([])]);
    assert_eq!(annals.json("show c.annals Varn --round 3")["values"]["wealth"], -1);
}

#[test]
fn an_old_permanent_step_is_still_listed() {
    let annals = Program::with_campaign();
    annals.json("society add c.annals Varn");
    annals.json("effect add c.annals Varn craft --by 1 --permanent");
    let effects = &annals.json("show c.annals Varn --round 90")["effects"];
    assert_eq!([&effects[0]["by"], &effects[0]["last_round"]], [&json!(1), &json!(null)]);
}

#[test]
fn bad_input_names_its_cause_and_adds_nothing() {
    let annals = Program::with_campaign();
    assert!(annals.refused("society add c.annals Varn --set power=mighty").contains("mighty"));
    assert!(annals.refused("society add c.annals Varn --set power").contains("KEY=LEVEL"));
    assert!(annals.refused("person add c.annals Orsa --society Varn").contains("Varn"));
    assert_eq!(annals.json("show c.annals")["societies"], json!([]));
}

#[test]
fn a_ruler_ages_dies_and_is_succeeded() {
    let annals = Program::with_campaign();
    annals.json("society add c.annals Sele");
    annals.json("person add c.annals Orsa --society Sele --born 350 --ruler Doge --ability strategist");
    annals.json("person add c.annals Nico --society Sele --born 380");
    assert_eq!(annals.json("show c.annals Orsa")["age"], 51);
    annals.json("person die c.annals Orsa --year 407 --heir Nico --bequeath strategist");
    assert_eq!(annals.json("show c.annals Orsa")["died"], 407);
    assert_eq!(annals.json("show c.annals Sele")["ruler"], "Nico");
    assert_eq!(annals.json("show c.annals Nico")["traits"][0]["kind"], "ability");
}

#[test]
fn search_finds_old_names_also_in_a_loaded_dump() {
    let annals = Program::with_campaign();
    annals.json("society add c.annals Łódź");
    annals.json("society rename c.annals Łódź Ur");
    annals.json("note add c.annals 'The gates of Łódź fell' --secret");
    std::fs::write(annals.path("dump.json"), annals.text("dump c.annals")).unwrap();
    annals.json("load d.annals dump.json");
    let hits = |line: &str| annals.json(line)["hits"].as_array().map(Vec::len);
    // The society, the sentence that tells of its renaming, and for the GM the note.
    assert_eq!([hits("search d.annals lodz"), hits("search d.annals lodz --for players")], [Some(3), Some(2)]);
    assert_eq!(annals.json("search d.annals lodz")["hits"][0]["title"], "Ur");
}

#[test]
fn relations_and_wars_show_on_the_sheet() {
    let annals = Program::with_campaign();
    for line in ["society add c.annals Varn", "society add c.annals Sele", "relation set c.annals Varn Sele --level -3"]
    {
        annals.json(line);
    }
    assert_eq!(annals.json("show c.annals")["junctures"][0]["causes"].as_array().map(Vec::len), Some(1));
    annals.json("treaty start c.annals war Varn Sele --name 'The Salt War'");
    let sheet = annals.json("show c.annals Sele");
    assert_eq!([&sheet["relations"]["Varn"], &sheet["treaties"][0]["name"]], [&json!(-3), &json!("The Salt War")]);
    annals.json("treaty end c.annals war Sele Varn");
    assert_eq!(annals.json("show c.annals")["treaties"], json!([]));
}
