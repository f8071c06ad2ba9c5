//! The family around one person: two generations up and two down.

use std::collections::{BTreeMap, btree_map::Entry};

use crate::edition::Edition;
use crate::store::Result;
use crate::world::{Kin, KinKind, Person, PersonId, Round};

#[derive(Clone, Debug)]
pub struct Relative {
    pub record: Person,
    pub name: String,
    /// From −2 for grandparents to 2 for grandchildren.
    pub generation: i32,
}

#[derive(Clone, Debug, Default)]
pub struct Family {
    /// In the order in which a tree shows each generation.
    pub members: Vec<Relative>,
    /// Those between members.
    pub ties: Vec<Kin>,
}

impl Family {
    pub fn member(&self, id: PersonId) -> Option<&Relative> {
        self.members.iter().find(|member| member.record.id == id)
    }
}

/// Which way a walk through the family is going.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    Start,
    Up,
    Down,
    Stop,
}

impl Edition<'_> {
    pub fn family(&self, centre: PersonId, round: Round) -> Result<Family> {
        let mut family = Family::default();
        let mut ties = BTreeMap::new();
        let mut walk = std::collections::VecDeque::from([(centre, 0, Way::Start)]);
        while let Some((id, generation, way)) = walk.pop_front() {
            let Some(record) = self.fact(id)? else { continue };
            if family.member(id).is_some() {
                continue;
            }
            let name = self.name_in(id.into(), round)?.unwrap_or_default();
            family.members.push(Relative { record, name, generation });
            for tie in self.filter(self.store.kin_of(id)?)?.into_iter().filter(|tie| tie.first_round <= round) {
                let own = tie.person == id;
                let other = if own { tie.relative } else { tie.person };
                let up = tie.kind != KinKind::Spouse && own == (tie.kind == KinKind::Parent);
                let next = match (tie.kind, way) {
                    (KinKind::Spouse, Way::Start) => Some((0, Way::Stop)),
                    (KinKind::Spouse, _) | (_, Way::Stop) => None,
                    (_, Way::Start | Way::Up) if up => Some((-1, Way::Up)),
                    (_, Way::Start | Way::Down) if !up => Some((1, Way::Down)),
                    (KinKind::Parent, Way::Up) if generation == -1 => Some((1, Way::Stop)),
                    _ => None,
                };
                if let Some((step, way)) = next.filter(|(step, _)| (-2..=2).contains(&(generation + step))) {
                    walk.push_back((other, generation + step, way));
                }
                if let Entry::Vacant(new) = ties.entry(tie.id) {
                    new.insert(tie);
                }
            }
        }
        let within = |tie: &Kin| family.member(tie.person).is_some() && family.member(tie.relative).is_some();
        let ties = ties.into_values().filter(within).collect();
        Ok(Family { ties, ..family })
    }
}
