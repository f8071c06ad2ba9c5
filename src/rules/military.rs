//! Force and Size, each with the sum that makes it, and who would fight beside whom.

use crate::fudge::signed;
use crate::world::{
    AttrKey, Event, Formation, Role, Ruleset, Skill, SocietyId, SocietySheet, Strength, Task, Term, TreatyKind, World,
};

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

impl Forces {
    pub fn strength(&self) -> Strength {
        Strength { force: self.force.value(), size: self.size.value() }
    }

    /// The numbers that the GM gave, and the society's effects on top of them.
    fn given(name: &str, strength: Strength, society: &SocietySheet) -> Self {
        let tally =
            |key, value| Tally([Term { name: name.into(), value }].into_iter().chain(effects(society, key)).collect());
        Self { force: tally(AttrKey::FORCE, strength.force), size: tally(AttrKey::SIZE, strength.size) }
    }
}

fn effects(society: &SocietySheet, key: AttrKey) -> Option<Term> {
    Some(Term { name: "Effects".into(), value: society.values.total(&key) }).filter(|term| term.value != 0)
}

/// An army or fleet as it would meet an outsider. With no `formation`, the main army.
pub fn army(world: &World, society: &SocietySheet, formation: Option<&Formation>) -> Forces {
    let mut army = undivided(&world.rules, society, formation);
    let value = division(world, society.id);
    army.size.0.extend((value != 0).then(|| Term { name: "Civil war".into(), value }));
    army
}

pub(super) fn undivided(rules: &Ruleset, society: &SocietySheet, formation: Option<&Formation>) -> Forces {
    match formation.and_then(|it| it.strength) {
        Some(strength) => Forces::given("Its own", strength, society),
        None => forces(rules, society),
    }
}

/// What a civil war, if there is one, adds to the Size of each of a society's armies.
pub(super) fn division(world: &World, society: SocietyId) -> i32 {
    world.treaty(TreatyKind::CivilWar, society, None).map_or(0, |_| world.rules.military.civil_war_size)
}

/// Names the armies for a fight that nobody is there to order: each side's strongest.
/// An army that is secret from those who know of the fight stays at home.
pub(super) fn choose_armies(world: &World, event: &mut Event) {
    let Some((own, foe)) = event.society.zip(event.target).filter(|_| !world.formations.is_empty()) else { return };
    let news = world.who_knows(event);
    let best = |society: SocietyId| {
        let sheet = world.society(society)?;
        let mut known = world.formations_among(society, |it| world.is_known_with(it, &news));
        known.retain(|it| world.formation(society, &it.name).is_some());
        // Of equals the last wins, and that is the main army.
        let all = known.into_iter().rev().map(Some).chain([None]);
        // Each step of either moves the total of a fight by one.
        let worth = |it: Strength| it.force + it.size;
        all.max_by_key(|it| worth(army(world, sheet, *it).strength()))?.map(|it| it.name.clone())
    };
    let [ours, theirs] = [own, foe].map(best);
    if let Some(check) = event.check.as_mut().filter(|it| it.skill == Skill::Prowess && it.task == Task::Prowess) {
        check.army = ours;
        check.opposing_army = theirs;
    }
}

/// The main army, before any civil war.
pub fn forces(rules: &Ruleset, society: &SocietySheet) -> Forces {
    if let Some(strength) = society.strength {
        return Forces::given("Set outright", strength, society);
    }
    let tables = &rules.military;
    let army = tables.armies.get(&society.army).copied().unwrap_or_default();
    let troops = tables.troops.get(&society.troops).copied().unwrap_or_default();
    let orientation = tables.orientations.get(&society.orientation).copied().unwrap_or_default();
    let term = |name: &dyn ToString, value| Term { name: name.to_string(), value };
    let tally = |key: AttrKey, scope: Option<Term>, [a, b, c]: [i32; 3]| {
        let parts = [term(&society.army, a), term(&society.troops, b), term(&society.orientation, c)];
        Tally(scope.into_iter().chain(parts).chain(effects(society, key)).collect())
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
