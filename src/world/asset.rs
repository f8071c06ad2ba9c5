//! Assets: forts, a trade post, a spy ring. Each gives a standing bonus to the actions or defences that it helps.

use serde::{Deserialize, Serialize};

use super::ruleset::{Conflict, Preset};
use super::{Cause, Id, ProvinceId, Round, Ruleset, Secrecy, SocietyId, World, text};
use crate::fudge::signed;
use crate::words::words;

words! {
    /// On whose rolls an asset counts.
    #[derive(Default)]
    pub enum Serves {
        #[default]
        Actions = "actions", "Its own actions";
        /// It counts against whoever aims such an action at its owner.
        Defence = "defence", "Defence";
        Both = "both", "Both";
    }
}

/// What an asset is, whoever has it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Benefit {
    pub name: String,
    pub by: i32,
    /// The keys of presets. With none, it helps any action, and defends against raids, blocks and wars.
    pub helps: Vec<String>,
    pub serves: Serves,
    /// It serves whoever holds this.
    pub province: Option<ProvinceId>,
}

impl Benefit {
    /// +1 to any action of its owner's.
    pub fn named(name: &str) -> Self {
        Self { name: name.into(), by: 1, helps: Vec::new(), serves: Serves::Actions, province: None }
    }

    pub fn helps_with(&self, preset: &Preset) -> bool {
        self.serves != Serves::Defence && (self.helps.is_empty() || self.helps.contains(&preset.key))
    }

    pub fn defends_against(&self, preset: &Preset) -> bool {
        let is_attack = matches!(preset.conflict, Some(Conflict::Raid | Conflict::War));
        self.serves != Serves::Actions && (self.helps.is_empty() && is_attack || self.helps.contains(&preset.key))
    }

    /// "+1 against War and Raid".
    pub fn bonus(&self, rules: &Ruleset) -> String {
        let presets = text::list(self.helps.iter().map(|key| rules.preset(key).map_or(key, |preset| &preset.label)));
        let rolls = match (self.serves, presets.is_empty()) {
            (Serves::Actions, true) => "to any action".into(),
            (Serves::Defence, true) => "against attack".into(),
            (Serves::Both, true) => "to any action, and against attack".into(),
            (Serves::Actions, false) => format!("to {presets}"),
            (Serves::Defence, false) => format!("against {presets}"),
            (Serves::Both, false) => format!("to and against {presets}"),
        };
        format!("{} {rolls}", signed(self.by))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Asset {
    pub id: Id<Asset>,
    /// Whose it was at first. [`World::owner`] says whose it is.
    pub society: SocietyId,
    pub benefit: Benefit,
    pub first_round: Round,
    /// The last in which it counts.
    pub last_round: Option<Round>,
    pub cause: Cause,
    pub secrecy: Secrecy,
}

impl Asset {
    /// "+1 against attack, in Eastmarch, until 430".
    pub fn terms(&self, world: &World) -> String {
        let place = self.benefit.province.and_then(|id| world.province(id)).map(|it| format!("in {}", it.name));
        let end = self.last_round.map(|last| format!("until {}", world.calendar.year(world.calendar.last_year(last))));
        [Some(self.benefit.bonus(&world.rules)), place, end].into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

impl World {
    /// The holder of an asset's province, or else whoever made it, unless they have fallen since.
    pub fn owner(&self, asset: &Asset) -> Option<SocietyId> {
        let holder = asset.benefit.province.and_then(|id| self.holder(self.province(id)?));
        holder
            .or_else(|| self.society(asset.society).filter(|it| it.has_stood_since(asset.first_round)).map(|it| it.id))
    }

    pub fn assets_of(&self, society: SocietyId) -> impl Iterator<Item = &Asset> {
        self.assets.iter().filter(move |asset| self.owner(asset) == Some(society))
    }
}
