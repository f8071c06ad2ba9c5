//! House rules. A change is in force from the round in play, and earlier rounds keep the rules that they had.

use std::{fs, path::Path, sync::Arc};

use super::{Campaign, Result, Tx, refuse};
use crate::files::{self, TextKind};
use crate::world::ruleset::{Edit, Preset};
use crate::world::{Refusal, Ruleset};

/// The standard rules, with every list of words, come to a fiftieth of this.
const MOST_MEGABYTES: usize = 4;

#[derive(Clone, Debug)]
pub enum Command {
    Edit(Edit),
    /// Other rules, such as those of a file or the standard ones. `name` is the undo step's.
    Replace {
        rules: Box<Ruleset>,
        name: String,
    },
}

impl Command {
    /// Puts the rules of a TOML file in force.
    pub fn load(path: &Path) -> Result<Self> {
        let shown = path.display();
        let bytes = fs::File::open(path).and_then(|file| files::read_within(file, MOST_MEGABYTES));
        let unread = |error| Refusal::new(format!("Cannot read {shown}: {error}."), "Check the name and the folder.");
        let bytes = bytes.map_err(unread)?;
        let text = match encoding_rs::UTF_8.decode(&bytes) {
            (text, _, false) => text,
            _ => encoding_rs::WINDOWS_1252.decode(&bytes).0,
        };
        if text.contains('\0') {
            return refuse(format!("{shown} is not a ruleset."), "Give a .toml file, as saving the rules makes.");
        }
        let placed = |Refusal { cause, hint }| Refusal::new(format!("{shown} was not loaded. {cause}"), hint);
        Ok(Self::Replace {
            rules: Box::new(Ruleset::from_toml(&text).map_err(placed)?),
            name: "load house rules".into(),
        })
    }

    pub(super) fn run(self, tx: &mut Tx) -> Result<()> {
        let today = tx.today()?;
        let old = tx.store.rules(today)?;
        let new = match self {
            Self::Edit(edit) => {
                match &edit {
                    Edit::Set { key, .. } => {
                        tx.name_edit(format!("change the rule for {}", spoken(key)), format!("rule {key}"))
                    }
                    Edit::Add { name, .. } => tx.name(format!("add {} to the rules", name.trim())),
                    Edit::Remove { key } => tx.name(format!("remove {} from the rules", spoken(key))),
                }
                old.edited(&edit)?
            }
            Self::Replace { mut rules, name } => {
                tx.name(name);
                rules.check()?;
                let retired = crate::world::text::list(rules.inherit(&old));
                if !retired.is_empty() {
                    tx.warn(format!("These rules lack {retired}, now retired. Past rounds still show the values."));
                }
                *rules
            }
        };
        if new == *old {
            return Ok(());
        }
        tx.store.set_rules(today, Arc::new(new))?;
        if tx.store.rules(today)? != tx.store.rules(crate::world::Round::LAST)? {
            tx.warn("A later round has house rules of its own, which take over when play comes to it again.");
        }
        Ok(())
    }
}

impl Tx<'_> {
    /// Gives rules that lack it the standard preset that `does` something, as those of an earlier release may.
    pub(super) fn allow_preset(&mut self, is_meant: fn(&Preset) -> bool, does: &str) -> Result<()> {
        let today = self.today()?;
        let old = self.store.rules(today)?;
        let standard = Ruleset::standard().presets.iter().find(|preset| is_meant(preset));
        let Some(preset) = standard.filter(|_| !old.presets.iter().any(is_meant)) else { return Ok(()) };
        let mut rules = Ruleset::clone(&old);
        rules.presets.push(preset.clone());
        if rules.check().is_err() {
            self.warn(format!("No action of the house rules {does}. Under Rules, let one of the presets do so."));
        } else {
            self.store.set_rules(today, Arc::new(rules))?;
            self.warn(format!("The rules gain the action {}, which {does}.", preset.label));
        }
        Ok(())
    }
}

/// "taxation task" for `presets.taxation.task`.
fn spoken(key: &str) -> String {
    // "disasters.kinds.epidemic.weight" is "epidemic weight".
    let parts: Vec<_> = key.split('.').collect();
    let from = parts.len().saturating_sub(2).max(usize::from(parts.len() > 1));
    parts[from..].join(" ").replace('-', " ")
}

impl Campaign {
    /// Writes the rules in force.
    pub fn save_rules(&self, path: &Path) -> Result<()> {
        let text = self.store.rules(self.header()?.round)?.to_toml()?;
        Ok(files::replace_text(path, TextKind { name: "a ruleset", ending: "toml" }, &text)
            .map_err(Refusal::because)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::testing::Trial;
    use crate::progress::Progress;
    use crate::world::{Audience, Round};

    fn set(key: &str, value: &str) -> Command {
        Command::Edit(Edit::Set { key: key.into(), value: value.into() })
    }

    #[test]
    fn a_change_applies_from_now_on_and_never_alters_the_past() {
        let mut trial = Trial::new();
        let varn = trial.society("Varn", Some("Ada"), &[]);
        trial.simulate(1, &Progress::default()).unwrap();
        let past = |trial: &Trial| trial.world_for(Audience::Gm, Some(Round::FIRST)).unwrap();
        let before = past(&trial);
        trial.run(set("allowance.base", "5"));
        trial.run(set("attributes.wealth.name", "Treasure"));
        trial.reopen();
        assert_eq!((&past(&trial).rules, &past(&trial).events), (&before.rules, &before.events));
        assert_eq!(crate::rules::allowance(&trial.world().unwrap(), varn.into()).total, 5 + 2);
        assert!(!trial.run(set("allowance.base", "5")).changed);
        assert_eq!(trial.undo().unwrap(), "change the rule for wealth name");
        assert_eq!(trial.world().unwrap().rules.name_of(&"wealth".into()), "Wealth");
    }

    #[test]
    fn rules_travel_by_file_and_what_they_lack_is_retired() {
        let (mut first, mut second) = (Trial::new(), Trial::new());
        let path = first.folder.path().join("house.toml");
        first.run(set("expected-result", "on"));
        first.save_rules(&path).unwrap();
        assert!(first.save_rules(first.path()).is_err() && first.save_rules(second.path()).is_err());

        second.run(Command::Edit(Edit::Add { table: "humanities".into(), name: "Law".into() }));
        let receipt = second.run(Command::load(&path).unwrap());
        assert!(receipt.warnings[0].contains("lack Law"), "{receipt:?}");
        let rules = second.world().unwrap().rules.clone();
        assert!(rules.expected_result && rules.attribute(&"law.tolerance".into()).unwrap().retired);
        assert!(Command::load(first.path()).unwrap_err().to_string().contains("is not a ruleset"));
    }
}
