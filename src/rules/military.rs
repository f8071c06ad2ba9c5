//! Force and Size, each with the sum that makes it, and who would fight beside whom.

use crate::fudge::signed;
use crate::world::{AttrKey, Role, Ruleset, SocietyId, SocietySheet, Term, TreatyKind, World};

/// A number and the terms that add up to it. It is never clamped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally(pub Vec<Term>);

impl Tally {
    pub fn value(&self) -> i32 {
        self.0.iter().map(|term| term.value).sum()
    }

    /// "Provisional −1, Militia 0, Conquest +1".
    pub fn working(&self) -> String {
        self.0.iter().map(|term| format!("{} {}", term.name, signed(term.value))).collect::<Vec<_>>().join(", ")
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forces {
    pub force: Tally,
    pub size: Tally,
}

pub fn forces(rules: &Ruleset, society: &SocietySheet) -> Forces {
    let tables = &rules.military;
    let army = tables.armies.get(&society.army).copied().unwrap_or_default();
    let troops = tables.troops.get(&society.troops).copied().unwrap_or_default();
    let orientation = tables.orientations.get(&society.orientation).copied().unwrap_or_default();
    let term = |name: &dyn ToString, value| Term { name: name.to_string(), value };
    let tally = |key: AttrKey, scope: Option<Term>, [a, b, c]: [i32; 3]| {
        let parts = [term(&society.army, a), term(&society.troops, b), term(&society.orientation, c)];
        let effects = Some(term(&"Effects", society.values.total(&key))).filter(|term| term.value != 0);
        Tally(scope.into_iter().chain(parts).chain(effects).collect())
    };
    let scope = rules.key_of(Role::Scope).map(|key| term(&rules.name_of(key), society.values.level(key).value()));
    let zeal = (army.zeal + troops.zeal) * orientation.zeal;
    Forces {
        force: tally(AttrKey::FORCE, None, [army.force, troops.force + zeal, orientation.force]),
        size: tally(AttrKey::SIZE, scope, [army.size, troops.size, orientation.size]),
    }
}

/// Those bound to fight beside a society: its allies, its vassals and its overlord.
pub fn allies(world: &World, society: SocietyId) -> Vec<SocietyId> {
    let bonds = world.open_treaties().filter(|bond| matches!(bond.kind, TreatyKind::Alliance | TreatyKind::Vassalage));
    let partners: Vec<_> = bonds.filter_map(|bond| bond.partner(society)).collect();
    world.living().map(|sheet| sheet.id).filter(|id| partners.contains(id)).collect()
}
