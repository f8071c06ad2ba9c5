//! House rules, and the ruleset file.

use super::*;
use crate::world::AttrKey;

#[test]
fn the_standard_rules_survive_json_and_toml() {
    let rules = Ruleset::default();
    assert_eq!(serde_json::from_str::<Ruleset>(&serde_json::to_string(&rules).unwrap()).unwrap(), rules);
    assert_eq!(toml::from_str::<Ruleset>(&toml::to_string(&rules).unwrap()).unwrap(), rules);
}

#[test]
fn attributes_are_found_by_key_name_or_role() {
    let rules = Ruleset::standard();
    assert_eq!(rules.keys().count(), 9 + 3 * 3);
    assert_eq!(rules.find_key("Religion Tolerance"), Ok("religion.tolerance".into()));
    assert_eq!(rules.find_key("FORCE"), Ok(AttrKey::FORCE));
    assert_eq!(rules.find_key("welth").unwrap_err().hint, "Did you mean wealth?");
    assert_eq!(rules.key_of(Role::Economy), Some(&"wealth".into()));
    assert_eq!(rules.expand(&"*.tolerance".into()), rules.keys_of(Role::Tolerance).cloned().collect::<Vec<_>>());
}

fn set(rules: &Ruleset, key: &str, value: &str) -> Result<Ruleset, Refusal> {
    rules.edited(&Edit::Set { key: key.into(), value: value.into() })
}

fn add(rules: &Ruleset, table: &str, name: &str) -> Result<Ruleset, Refusal> {
    rules.edited(&Edit::Add { table: table.into(), name: name.into() })
}

#[test]
fn the_reference_covers_every_value_of_the_standard_rules() {
    fn leaves(key: String, value: &serde_json::Value, found: &mut Vec<String>) {
        match value {
            serde_json::Value::Object(fields) => {
                let fields = fields.iter().filter(|(name, _)| !["key", "scenes"].contains(&name.as_str()));
                fields.for_each(|(name, value)| leaves(format!("{key}.{name}"), value, found));
            }
            serde_json::Value::Array(rows) if rows.iter().all(|row| row.is_object()) => {
                rows.iter().for_each(|row| leaves(format!("{key}.{}", row["key"].as_str().unwrap()), row, found));
            }
            _ => found.push(key[1..].into()),
        }
    }
    let rules = Ruleset::standard();
    let mut keys = Vec::new();
    leaves(String::new(), &serde_json::to_value(rules).unwrap(), &mut keys);
    let settings = rules.settings().all();
    keys.retain(|key| settings.iter().all(|setting| setting.key != *key));
    assert_eq!(keys, [""; 0]);
    assert_eq!(rules.check(), Ok(()));
    for setting in settings {
        assert_ne!(setting.origin, Origin::House, "{}", setting.key);
        let read = setting.field.read(rules, &setting.value).unwrap();
        assert_eq!(setting.field.show(rules, &read), setting.value, "{}", setting.key);
    }
}

#[test]
fn settings_take_words_and_become_house_rules() {
    let mut rules = Ruleset::default();
    for (key, value) in [
        ("Expected_Result", "on"),
        ("presets.taxation.task", "very hard"),
        ("presets.taxation.risks", "craft; any tolerance"),
        ("presets.taxation.relations.failure", "−2"),
        ("presets.alliance.treaty", "none"),
        ("results.success.rounds", "1–4"),
        ("disasters.check", "flat"),
    ] {
        rules = set(&rules, key, value).unwrap();
    }
    let tax = rules.preset("taxation").unwrap();
    assert_eq!((tax.task.value(), tax.relations.failure), (2, -2));
    assert_eq!(tax.risks, ["craft".into(), "*.tolerance".into()]);
    assert_eq!(rules.preset("alliance").unwrap().treaty, None);
    assert_eq!(rules.row(Outcome::Success).rounds, Span { low: 1, high: 4 });
    assert!(rules.expected_result && rules.disasters.check == DisasterCheck::Flat);
    assert_eq!(rules.settings().all().iter().filter(|setting| setting.origin == Origin::House).count(), 7);
    assert_eq!(rules.settings().find("presets.taxation.task").unwrap().standard.unwrap(), "Normal");
    assert_eq!(Ruleset::from_toml(&rules.to_toml().unwrap()), Ok(rules));
}

#[test]
fn a_setting_that_makes_no_sense_is_refused() {
    for (key, value, part) in [
        ("expected-reslt", "on", "Did you mean expected-result?"),
        ("expected-result", "maybe", "neither yes nor no"),
        ("junctures.respite", "-1", "Give 0 to 100."),
        ("results.success.rounds", "3-1", "range such as 2-3"),
        ("presets.raid.risks", "welth", "Did you mean wealth?"),
        ("attributes.trade.role", "economy", "Trade and Wealth have the same role"),
        ("attributes.trade.name", "wealth", "Each needs its own"),
        ("attributes.trade.name", " ", "needs a name"),
        ("lore.names.styles.99.men", "Odo", "not a list of words"),
    ] {
        let refusal = set(Ruleset::standard(), key, value).unwrap_err().to_string();
        assert!(refusal.contains(part), "{key}: {refusal}");
    }
}

#[test]
fn every_open_table_takes_a_row_and_gives_it_up() {
    for table in reference::tables().filter(|table| table.noun.is_some()) {
        let rules = add(Ruleset::standard(), &table.key, "Sea Power").unwrap();
        let key = format!("{}.sea-power", table.key);
        assert_eq!(rules.settings().rows(table).last().unwrap().key, key);
        let gone = rules.edited(&Edit::Remove { key: key.clone() }).unwrap();
        match table.retires {
            true => assert_eq!(gone.settings().find(&format!("{key}.retired")).unwrap().value, "on"),
            false => assert_eq!(gone, *Ruleset::standard()),
        }
    }
    let rules = add(Ruleset::standard(), "humanity", "Law").unwrap();
    assert_eq!(rules.keys_of(Role::Tolerance).last(), Some(&"law.tolerance".into()));
    assert!(add(&rules, "attributes", "Force").is_err());
}

#[test]
fn lists_of_words_are_edited_as_lines() {
    let rules = add(Ruleset::standard(), "presets", "Crusade").unwrap();
    let key = "lore.incidentals.crusade.success.reactions";
    let rules = set(&rules, key, " Bells rang.\n\nAlms doubled.").unwrap();
    assert_eq!(rules.words(key).unwrap(), "Bells rang.\nAlms doubled.");
    assert_eq!(Ruleset::from_toml(&rules.to_toml().unwrap()).as_ref(), Ok(&rules));
    for (key, _) in rules.word_groups().iter().rev().take(12).flat_map(|group| &group.lists) {
        assert_eq!(set(&rules, key, &rules.words(key).unwrap()).as_ref(), Ok(&rules), "{key}");
    }
}

#[test]
fn a_file_may_give_only_what_differs() {
    let rules = Ruleset::from_toml("expected-result = true\n[military.troops]\nfeudal.force = 1").unwrap();
    let expected =
        set(&set(Ruleset::standard(), "expected-result", "on").unwrap(), "military.troops.feudal.force", "1");
    assert_eq!(Ok(rules), expected);
}

#[test]
fn a_faulty_file_is_refused_with_its_line_and_cause() {
    let preset = "[[presets]]\nkey = 'a'\nname = 'A'\nphase = 'internal'\n";
    for (text, start) in [
        ("\n\nexpected-result = tru", "Line 3: "),
        ("[drift]\nwear-percent = 5\nwear-prcent = 5", "Line 3: unknown key `wear-prcent`"),
        ("[drift]\n\nwear-percent = 500", "Line 3: drift.wear-percent: 500 is out of range."),
        ("[junctures]\ntask = 7", "Line 2: 7 is off the ladder"),
        ("[junctures]\nrespite = 'long'", "Line 2: invalid type"),
        (
            &format!("{preset}risks = ['welth']"),
            "Line 5: presets.a.risks: “welth” is not an attribute’s key. Did you mean",
        ),
        (&format!("{preset}{preset}"), "Line 5: presets.a: An earlier row"),
        ("presets = []", "Line 1: presets: No preset is in use."),
        ("attributes = []", "presets.develop.skill: “wealth” is not"),
        ("# nothing", "There are no rules in it."),
    ] {
        let refusal = Ruleset::from_toml(text).unwrap_err().to_string();
        assert!(refusal.starts_with(start), "{text}: {refusal}");
    }
}

#[test]
fn a_file_with_part_of_the_scene_tables_takes_the_rest_from_the_standard() {
    let scenes = Ruleset::from_toml("[scenes]\nbounce-limit = 7\n[scenes.redraws]\nG = 2").unwrap().scenes;
    assert_eq!((scenes.bounce_limit, scenes.misfortune_limit), (7, 14));
    assert_eq!([crate::clamp::Rank::A, crate::clamp::Rank::G].map(|luck| scenes.redraws[luck]), [3, 2]);
}
