//! Raising, changing and disbanding armies and fleets, and naming those that fight.

use super::check_number;
use crate::campaign::facts::Origin;
use crate::campaign::{Result, Tx, refuse};
use crate::world::{Event, Formation, Id, Skill, SocietyId, Strength, Task, World, text};

impl Tx<'_> {
    pub(in crate::campaign) fn set_formation(
        &mut self,
        society: SocietyId,
        name: &str,
        strength: Option<Strength>,
        origin: &Origin,
    ) -> Result<()> {
        let name = text::name("An army or fleet", name)?;
        if Formation::is_main(&name) {
            return refuse(format!("{} stands for the main army.", text::quoted(&name)), "Choose another name.");
        }
        strength.map(check_strength).transpose()?;
        let Origin { round: first_round, cause, secrecy } = origin.clone();
        self.add_fact(Formation { id: Id::NEW, society, name, strength, first_round, cause, secrecy }).map(drop)
    }

    /// Puts the attacker's army and the target's into an action's check, by the names that they have on the sheets.
    pub(in crate::campaign) fn name_armies(
        &mut self,
        world: &World,
        event: &mut Event,
        [own, theirs]: [Option<String>; 2],
    ) -> Result<()> {
        let find = |society: Option<SocietyId>, typed: Option<String>| -> Result<Option<String>> {
            match (society, typed) {
                (_, None) => Ok(None),
                (Some(society), Some(typed)) => Ok(world.find_formation(society, &typed)?.map(|it| it.name.clone())),
                (None, Some(typed)) => refuse(
                    format!("There is no society here for {} to belong to.", text::quoted(&typed)),
                    "Name a target, or leave the army out.",
                ),
            }
        };
        let Some(check) = &mut event.check else { return Ok(()) };
        check.army = find(event.society, own)?;
        check.opposing_army = find(event.target, theirs)?;
        let idle = [(&check.army, check.skill != Skill::Prowess), (&check.opposing_army, check.task != Task::Prowess)];
        for name in idle.into_iter().filter_map(|(name, is_idle)| name.as_ref().filter(|_| is_idle)) {
            self.warn(format!("This is not rolled with prowess, so {} makes no difference.", text::running(name)));
        }
        Ok(())
    }
}

fn check_strength(strength: Strength) -> Result<()> {
    check_number("A Force", strength.force)?;
    check_number("A Size", strength.size)
}
