//! What the rules make of a round's world, for the sheets that go on the table.

use super::Edition;
use crate::rules;
use crate::store::Result;
use crate::world::{
    Event, Formation, OwnField, PersonId, Phase, Round, SocietyId, SocietySheet, Strength, Subject, World,
};

/// Worked out from the audience's own world, so it counts nothing that they do not know.
pub struct Briefing {
    /// Of the round for which orders are next wanted.
    pub world: World,
    /// One for each standing society, in the world's order.
    pub musters: Vec<Muster>,
    /// Those that are due, each with its causes in words.
    pub junctures: Vec<(Event, Vec<String>)>,
    /// Those old enough for the GM to think of an heir, with their ages. The musters' reminders leave them out.
    pub ageing: Vec<(PersonId, i32)>,
}

pub struct Muster {
    pub society: SocietyId,
    pub actions: u32,
    pub force: i32,
    pub size: i32,
    /// Its further armies and fleets, each as it would fight.
    pub formations: Vec<(Formation, Strength)>,
    /// The GM's own, of the society and of its people.
    pub fields: Vec<OwnField>,
    pub bonds: Vec<Bond>,
    pub reminders: Vec<String>,
}

/// A treaty or war, in a sentence.
pub struct Bond {
    pub text: String,
    pub is_secret: bool,
}

impl Briefing {
    pub fn actions(&self, actor: Subject) -> u32 {
        rules::allowance(&self.world, actor).total
    }
}

impl Edition<'_> {
    /// For the round in play, or for the next once this one has reached resolution.
    pub fn briefing(&self) -> Result<Briefing> {
        self.briefing_for(self.today() + i32::from(self.header.phase == Phase::Resolution))
    }

    pub fn briefing_for(&self, round: Round) -> Result<Briefing> {
        let world = self.world(round)?;
        let fields = self.fields_of_all(round, |it| !it.value.is_empty())?;
        let bond = |it: rules::Reminder| Bond {
            is_secret: it.treaty.is_some_and(|treaty| world.who_knows(&treaty).is_secret(world.today)),
            text: it.text,
        };
        let muster = |society: &SocietySheet| {
            let forces = rules::army(&world, society, None);
            let fielded = |it: &Formation| (it.clone(), rules::army(&world, society, Some(it)).strength());
            let (bonds, reminders): (Vec<_>, _) = rules::reminders(&world, society.id)
                .into_iter()
                .filter(|it| it.concern != rules::Concern::OldAge)
                .partition(|it| matches!(it.concern, rules::Concern::Treaty(_)));
            Muster {
                society: society.id,
                actions: rules::allowance(&world, society.id.into()).total,
                force: forces.force.value(),
                size: forces.size.value(),
                formations: world.formations_of(society.id).into_iter().map(fielded).collect(),
                fields: fields
                    .iter()
                    .map(|it| &it.latest)
                    .filter(|it| it.owner.subject().and_then(|owner| world.home(owner)) == Some(society.id))
                    .cloned()
                    .collect(),
                bonds: bonds.into_iter().map(bond).collect(),
                reminders: reminders.into_iter().map(|reminder| reminder.text).collect(),
            }
        };
        let explained = |juncture: Event| {
            let causes = juncture.topic.causes().iter().map(ToString::to_string).collect();
            (juncture, causes)
        };
        let junctures = rules::junctures_due(&world).into_iter().map(explained).collect();
        let members = world.living().flat_map(|society| world.members(society.id));
        let ageing = members.filter_map(|person| Some((person.id, rules::old_age(&world, person)?))).collect();
        Ok(Briefing { musters: world.living().map(muster).collect(), junctures, ageing, world })
    }
}
