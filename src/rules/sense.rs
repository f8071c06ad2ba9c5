//! What a sensible world satisfies. The GM may break any of it, and is then told, with a way to mend it.
//!
//! 1. No two are at war while an alliance, a treaty or a vassalage binds them, and none are so twice over.
//! 2. A vassal has one overlord, and is not the overlord of its own overlord, at any remove.
//! 3. A society that has fallen has no treaty, no war and no ruler.
//! 4. A new ruling agency ends the reigns that were there before it.
//!
//! Two facts clash only if the same people know both: a secret pact with an open enemy is a plot, and no mistake.

use std::collections::HashMap;

use crate::world::{
    Change, Detail, FactId, Id, Office, Pair, Secrecy, Side, SocietyId, Status, Subject, Treaty, TreatyId, TreatyKind,
    World, text,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Clash {
    /// A sentence.
    pub words: String,
    pub about: SocietyId,
    /// Those that are at odds.
    pub facts: Vec<FactId>,
    pub secrecy: Secrecy,
    pub mend: Mend,
}

/// Of two facts at odds, the older gives way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mend {
    End(TreatyKind, TreatyId),
    Peace(SocietyId, SocietyId),
    Depose(Id<Office>),
}

impl Mend {
    pub fn label(self) -> String {
        match self {
            Self::End(kind, _) => format!("End the {}", kind.to_string().to_lowercase()),
            Self::Peace(..) => "Make peace".into(),
            Self::Depose(_) => "End the reign".into(),
        }
    }
}

pub fn clashes(world: &World) -> Vec<Clash> {
    [friends_at_war(world), tangled_vassals(world), ties_of_the_fallen(world), rulers_overthrown(world)].concat()
}

fn are_known_alike(world: &World, one: &Secrecy, other: &Secrecy) -> bool {
    one.covers(other, world.today) && other.covers(one, world.today)
}

fn age(treaty: &Treaty) -> impl Ord + use<> {
    (treaty.first_round, treaty.id)
}

fn name(world: &World, society: SocietyId) -> String {
    text::running(world.name(society))
}

fn friends_at_war(world: &World) -> Vec<Clash> {
    let mut bonds: HashMap<Pair, Vec<&Treaty>> = HashMap::new();
    for bond in world.open_treaties() {
        if let (TreatyKind::Alliance | TreatyKind::Pact | TreatyKind::Vassalage, Some(other)) = (bond.kind, bond.other)
        {
            bonds.entry(Pair::new(bond.society, other)).or_default().push(bond);
        }
    }
    let mut found = Vec::new();
    let mut wars = HashMap::new();
    for war in world.open_treaties().filter(|it| it.kind == TreatyKind::War) {
        for [one, other] in war.known_with(&war.secrecy, world.today).pairs() {
            let stances = |war: &Treaty| [one, other].map(|party| Some(FactId::Stance(war.stance_of(party)?.id)));
            let facts = |old: &Treaty| {
                let treaties = [war.id, old.id].map(FactId::Treaty);
                treaties.into_iter().chain([war, old].into_iter().flat_map(stances).flatten()).collect()
            };
            let they = || format!("{} and {}", world.name(one), name(world, other));
            if let Some(twin) =
                wars.insert(Pair::new(one, other), war).filter(|it| are_known_alike(world, &it.secrecy, &war.secrecy))
            {
                let lesser = if war.pairs().len() <= twin.pairs().len() { war } else { twin };
                let words =
                    format!("{} are at war twice over, and one war can end: {}.", they(), lesser.describe(world));
                let mend = Mend::End(lesser.kind, lesser.id);
                found.push(Clash { words, about: one, facts: facts(twin), secrecy: war.secrecy.clone(), mend });
            }
            let between = bonds.get(&Pair::new(one, other)).into_iter().flatten();
            for bond in between.filter(|bond| are_known_alike(world, &bond.secrecy, &war.secrecy)) {
                let has_joined_since =
                    |party| war.stance_of(party).is_some_and(|it| it.first_round >= bond.first_round);
                let is_war_newer = age(war) > age(bond) || has_joined_since(one) || has_joined_since(other);
                let kind = bond.kind.to_string().to_lowercase();
                found.push(Clash {
                    words: format!("{} are at war, though their {kind} still binds them.", they()),
                    about: one,
                    facts: facts(bond),
                    secrecy: war.secrecy.clone(),
                    mend: if is_war_newer { Mend::End(bond.kind, bond.id) } else { Mend::Peace(one, other) },
                });
            }
        }
    }
    found
}

fn tangled_vassals(world: &World) -> Vec<Clash> {
    let mut bonds: Vec<_> = world.open_treaties().filter(|it| it.kind == TreatyKind::Vassalage).collect();
    bonds.sort_by_key(|bond| age(bond));
    let mut homages: HashMap<SocietyId, Vec<&Treaty>> = HashMap::new();
    bonds.iter().for_each(|bond| homages.entry(bond.society).or_default().push(bond));
    let clash = |bond: &Treaty| {
        let latest_of = |vassal| {
            homages.get(&vassal)?.iter().copied().rfind(|other| are_known_alike(world, &other.secrecy, &bond.secrecy))
        };
        let is = text::does(world.name(bond.society), "is", "are");
        let lord = bond.other?;
        let latest = latest_of(bond.society)?;
        let (words, others) = if latest.id == bond.id {
            // A circle is told once, by its oldest bond.
            let upwards = std::iter::successors(latest_of(lord), |above| latest_of(above.other?));
            let above: Vec<_> = upwards.take_while(|above| age(above) > age(bond)).take(bonds.len()).collect();
            let last = above.iter().position(|above| above.other == Some(bond.society))?;
            (format!("{is} the vassal of {}, and its overlord too.", name(world, lord)), above[..=last].to_vec())
        } else {
            (format!("{is} the vassal of both {} and {}.", name(world, lord), name(world, latest.other?)), vec![latest])
        };
        let facts = others.into_iter().chain([bond]).map(|it| FactId::Treaty(it.id)).collect();
        Some(Clash {
            words,
            about: bond.society,
            facts,
            secrecy: bond.secrecy.clone(),
            mend: Mend::End(bond.kind, bond.id),
        })
    };
    bonds.iter().copied().filter_map(clash).collect()
}

fn ties_of_the_fallen(world: &World) -> Vec<Clash> {
    let mut found = Vec::new();
    let fallen = world.societies.iter().filter(|it| it.fallen && world.society_in_public(it).fallen);
    for society in fallen.map(|it| it.id) {
        let mut clash = |but: String, fact, secrecy: &Secrecy, mend| {
            let words = format!("{} fallen, but {but}.", text::does(world.name(society), "has", "have"));
            found.push(Clash { words, about: society, facts: vec![fact], secrecy: secrecy.clone(), mend });
        };
        for treaty in world.open_treaties().filter(|it| it.involves(society)) {
            let fights_on = |side: &Side| treaty.side(*side).len() > 1;
            let mend = match treaty.partner(society).filter(|_| Side::BOTH.iter().any(fights_on)) {
                Some(foe) => Mend::Peace(society, foe),
                None => Mend::End(treaty.kind, treaty.id),
            };
            clash(
                format!("this still stands: {}", treaty.describe(world)),
                FactId::Treaty(treaty.id),
                &treaty.secrecy,
                mend,
            );
        }
        for (ruler, reign) in world.reigns(society).into_iter().filter(|(_, reign)| reign.last_round.is_none()) {
            clash(
                format!("{} still reigns there", ruler.name),
                FactId::Office(reign.id),
                &reign.secrecy,
                Mend::Depose(reign.id),
            );
        }
    }
    found
}

/// Only in the round of the change. After it, the GM is taken to have let the ruler stay.
fn rulers_overthrown(world: &World) -> Vec<Clash> {
    let mut found = Vec::new();
    for event in world.events.iter().filter(|event| event.status == Status::Accepted) {
        for change in event.changes() {
            let &Change::Detail { subject: Subject::Society(society), detail: Detail::Agency(_) } = change else {
                continue;
            };
            let is_old = |reign: &Office| {
                reign.last_round.is_none()
                    && event.secrecy.covers(&reign.secrecy, world.today)
                    && (reign.first_round < event.round || reign.cause.event.is_none_or(|cause| cause < event.id))
            };
            found.extend(world.reigns(society).into_iter().filter(|(_, reign)| is_old(reign)).map(|(ruler, reign)| {
                Clash {
                    words: format!(
                        "{} still reigns, though {} a new government.",
                        ruler.name,
                        text::does(&name(world, society), "has", "have")
                    ),
                    about: society,
                    facts: vec![FactId::Event(event.id)],
                    secrecy: reign.secrecy.clone(),
                    mend: Mend::Depose(reign.id),
                }
            }));
        }
    }
    found
}
