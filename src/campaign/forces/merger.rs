//! The assets and armies that pass to another society with a merger.

use crate::world::{Change, Consequence, Duration, Event, Formation, Secrecy, SocietyId, World, text};

/// What was secret passes in secret. An asset whose province has a holder goes with that instead.
pub(in crate::campaign) fn pass_forces(world: &World, event: &mut Event, society: SocietyId, heir: SocietyId) {
    let news = world.who_knows(event);
    // The new facts name only the heir, so they must keep the secret of a society that nobody has heard of.
    let told = world.who_knows_of(&event.secrecy, [heir.into()]);
    let mut passed = Vec::new();
    let mut pass = |change: Change, known: Secrecy| {
        let own = world.is_narrower(&known, &told).then(|| match known.prepared {
            true => Secrecy::GM,
            false => Secrecy { prepared: false, ..known.narrowed(&event.secrecy) },
        });
        passed.push(Consequence { secrecy: own, ..change.into() });
    };
    let is_held = |province| world.province(province).and_then(|it| world.holder(it)).is_some();
    for asset in world.assets_of(society).filter(|it| !it.benefit.province.is_some_and(is_held)) {
        let left = asset.last_round.map(|last| Duration::Rounds((last.0 + 1 - world.round.0).unsigned_abs()));
        let benefit = asset.benefit.clone();
        let duration = left.unwrap_or(Duration::Permanent);
        pass(Change::Asset { society: heir, benefit, duration }, world.who_knows(asset));
    }

    let seeming = |society| world.formations_among(society, |it| world.is_known_with(it, &news));
    let home = world.society(society).map(|sheet| text::running(&world.society_in_public(sheet).name));
    let taken = seeming(heir);
    let change = |army: &Formation| {
        let is_taken = taken.iter().any(|theirs| theirs.is(heir, &army.name));
        let name =
            home.as_ref().filter(|_| is_taken).map_or(army.name.clone(), |home| format!("{} of {home}", army.name));
        Change::Formation { society: heir, name, strength: army.strength }
    };
    let known = seeming(society);
    known.iter().for_each(|army| pass(change(army), news.clone()));
    // Then the truth, where a secret has the last word: an army raised, changed or disbanded.
    let is_last = |fact: &&Formation| world.formations.iter().rfind(|it| it.is(society, &fact.name)) == Some(*fact);
    let standing = world.formations_of(society);
    for fact in world.formations.iter().filter(is_last).filter(|it| !world.is_known_with(*it, &news)) {
        if standing.iter().chain(&known).any(|army| army.is(society, &fact.name)) {
            pass(change(fact), world.who_knows(fact));
        }
    }
    event.consequences.extend(passed);
}
