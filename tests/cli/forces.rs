//! Assets and armies. A society with a name alone has Force −1 and Size +1.

use serde_json::{Value, json};

use crate::program::Program;

fn coast() -> Program {
    let annals = Program::with_campaign();
    annals.json("society add c.annals Varn --player Ada");
    annals.json("society add c.annals Sele --player Ben");
    annals.json("society add c.annals Kharg");
    annals
}

fn names(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|entry| entry["name"].as_str().unwrap()).collect()
}

#[test]
fn an_asset_is_offered_where_it_fits_on_either_side() {
    let annals = coast();
    annals.json("asset add c.annals Varn 'Siege train' --by 2 --helps war");
    annals.json("asset add c.annals Varn Mint --by 1 --helps taxation --rounds 2");
    annals.json("asset add c.annals Sele Forts --by 1 --defends");
    let war = annals.json("declare c.annals Varn --type war --target Sele");
    assert_eq!(war["offers"], json!([{"name": "Siege train", "by": 2}, {"name": "Forts (Sele)", "by": -1}]));
    assert_eq!(annals.json("declare c.annals Sele --type war --target Varn")["offers"], json!([]));
    assert_eq!(annals.json("declare c.annals Varn --type diplomacy --target Sele")["offers"], json!([]));

    let war = annals.json("declare c.annals Varn --type war --target Sele --with 'siege train' --with forts");
    // −1 − (−1) + 2 − 1 + dice 1.
    assert_eq!(annals.json(&format!("resolve c.annals {} --dice 1", war["id"]))["total"], 2);
    assert!(annals.refused("declare c.annals Varn --type war --target Sele --with Mint").contains("+1 to Taxation"));
    assert_eq!(names(&annals.json("asset list c.annals Varn --round 2")["assets"]), ["Siege train", "Mint"]);
    assert_eq!(names(&annals.json("asset list c.annals Varn --round 3")["assets"]), ["Siege train"]);
}

#[test]
fn an_ended_asset_stays_in_the_past_and_a_removed_one_does_not() {
    let annals = coast();
    annals.json("asset add c.annals Varn Mint --by 1");
    annals.json("advance c.annals --round");
    annals.json("asset end c.annals Varn mint");
    assert_eq!(annals.json("show c.annals Varn")["assets"], json!([]));
    assert_eq!(annals.json("show c.annals Varn --round 1")["assets"][0]["last_round"], 1);
    annals.json("asset remove c.annals Varn Mint --round 1");
    assert_eq!(annals.json("show c.annals Varn --round 1")["assets"], json!([]));
    assert!(annals.refused("asset add c.annals Varn Mint --by 101").contains("100"));
}

#[test]
fn an_asset_goes_with_its_province_by_the_holder_that_each_reader_knows() {
    let annals = coast();
    annals.json("map generate c.annals --seed 1 --provinces 20");
    let province = annals.json("show c.annals Varn")["capital"].as_str().unwrap().to_owned();
    annals.json(&format!("asset add c.annals Varn Forts --by 1 --defends --at '{province}'"));
    annals.json(&format!("map give c.annals '{province}' Kharg --known-to Ada"));
    let owner = |reader| annals.json(&format!("asset list c.annals --for {reader}"))["assets"][0]["society"].clone();
    assert_eq!([owner("gm"), owner("Ada"), owner("Ben")], ["Kharg", "Kharg", "Varn"]);
}

#[test]
fn a_long_project_offers_an_asset_which_keeps_its_edits() {
    let annals = coast();
    annals.json("declare c.annals Varn --type develop --over 3 --text Harbour");
    let part = || annals.json("project list c.annals")["projects"][0]["id"].clone();
    for _ in 0..2 {
        annals.json(&format!("resolve c.annals {} --dice 1", part()));
        annals.json("advance c.annals --round");
    }
    let last = part();
    let done = annals.json(&format!("resolve c.annals {last} --dice 1 --asset Quays"));
    assert!(!done["warnings"].to_string().contains("no asset"), "{done}");
    annals.json("asset set c.annals Varn Quays --by 2");
    annals.json(&format!("reopen c.annals {last}"));
    assert_eq!(annals.json("show c.annals Varn")["assets"], json!([]));
    annals.json(&format!("resolve c.annals {last}"));
    let asset = &annals.json("show c.annals Varn")["assets"][0];
    assert_eq!([&asset["name"], &asset["by"], &asset["helps"]], [&json!("Quays"), &json!(2), &json!(["develop"])]);
}

#[test]
fn an_attack_is_rolled_with_the_armies_that_it_names() {
    let annals = coast();
    annals.json("army add c.annals Varn Guard --force great --size 3");
    annals.json("army add c.annals Sele Fleet --force 0 --size huge");
    let terms = |flags: &str| {
        let event = annals.json(&format!("declare c.annals Varn --type war --target Sele {flags}"));
        [event["skill"].clone(), event["task"].clone()]
    };
    assert_eq!(terms(""), [-1, -1]);
    // 2 + (3 − 1), against the main army's bare Force.
    assert_eq!(terms("--army guard"), [4, -1]);
    assert_eq!(terms("--army guard --against-army fleet"), [2, 0]);
    // 0 + (3 − 1).
    assert_eq!(terms("--army main --against-army fleet"), [-1, 2]);
    assert!(annals.refused("declare c.annals Varn --type war --target Sele --army Gaurd").contains("Guard"));

    annals.json("army set c.annals Varn main --force 5");
    assert_eq!(terms(""), [5, -1]);
    annals.json("army set c.annals Varn main --table");
    assert_eq!(terms(""), [-1, -1]);
}

#[test]
fn a_civil_war_takes_one_size_from_every_army_and_only_once() {
    let annals = coast();
    annals.json("army add c.annals Varn Guard --force 2 --size 3");
    annals.json("treaty start c.annals civil-war Varn");
    let sheet = annals.json("show c.annals Varn");
    assert_eq!([&sheet["size"], &sheet["armies"][0]["size"]], [0, 2]);
    // Sele's Size of 1 is now one more than Varn's.
    let attack = annals.json("declare c.annals Sele --type war --target Varn");
    assert_eq!([&attack["skill"], &attack["task"]], [0, -1]);
    assert!(annals.text("declare c.annals Varn --type civil-war").contains("The loyalists (Force −1, Size 0)"));
}

#[test]
fn changing_an_army_tells_no_secret() {
    let annals = coast();
    annals.json("army add c.annals Varn Ghosts --force 1 --size 1 --known-to Ada");
    annals.json("army set c.annals Varn Ghosts --force 2");
    annals.json("army add c.annals Varn Guard --force 1 --size 1");
    annals.json("army set c.annals Varn Guard --force 4 --secret");
    annals.json("army set c.annals Varn Guard --size 2");
    let armies = annals.json("show c.annals Varn --for Ben")["armies"].clone();
    assert_eq!((names(&armies), [&armies[0]["force"], &armies[0]["size"]]), (vec!["Guard"], [&json!(1), &json!(2)]));
    assert_eq!(annals.json("show c.annals Varn --for Ada")["armies"][0]["force"], 2);
}

#[test]
fn a_merger_passes_armies_and_assets_on_and_a_fall_ends_them() {
    let annals = coast();
    annals.json("army add c.annals Kharg Guard --force 2 --size 0");
    annals.json("army add c.annals Varn Guard --force 1 --size 0");
    annals.json("asset add c.annals Kharg Mint --by 1 --rounds 3");
    annals.json("asset add c.annals Kharg Spies --by 1 --secret");
    annals.json("advance c.annals --round");
    annals.json("society merge c.annals Kharg Varn");
    let sheet = annals.json("show c.annals Varn");
    assert_eq!(
        (names(&sheet["armies"]), names(&sheet["assets"])),
        (vec!["Guard", "Guard of Kharg"], vec!["Mint", "Spies"])
    );
    assert_eq!(sheet["assets"][0]["last_round"], 3);
    assert_eq!(names(&annals.json("asset list c.annals --for Ada")["assets"]), ["Mint"]);

    annals.json("society fall c.annals Varn");
    annals.json("advance c.annals --round");
    annals.json("society revive c.annals Varn");
    let sheet = annals.json("show c.annals Varn");
    assert_eq!([&sheet["armies"], &sheet["assets"]], [&json!([]); 2]);
}

#[test]
fn a_simulation_fights_with_the_strongest_known_army_and_takes_what_fits() {
    let annals = coast();
    // Stronger than the main army can become, at any Scope.
    annals.json("army add c.annals Varn Guard --force 5 --size 7");
    annals.json("army add c.annals Varn Ghosts --force 9 --size 9 --secret");
    annals.json("asset add c.annals Varn Engines --by 1 --helps war,raid,block");
    annals.json("society set c.annals Varn --orientation war");
    annals.json("simulate c.annals --rounds 8");
    let events = (1..=8).flat_map(|round| {
        annals.json(&format!("agenda c.annals --round {round}"))["events"].as_array().unwrap().clone()
    });
    let attacks: Vec<_> =
        events.filter(|it| it["actor"] == "Varn" && it["kind"] == "action" && it["type"] == "war").collect();
    assert!(!attacks.is_empty());
    assert!(
        attacks.iter().all(|it| it["army"] == "Guard" && names(&it["modifiers"]).contains(&"Engines")),
        "{attacks:?}"
    );
}
