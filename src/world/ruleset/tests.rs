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
