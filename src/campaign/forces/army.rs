//! Raising, changing and disbanding armies and fleets, and naming those that fight.

use super::check_number;
use crate::campaign::facts::Origin;
use crate::campaign::society::When;
use crate::campaign::{Result, Tx, refuse};
use crate::rules;
use crate::world::{
    AttrKey, Audience, Detail, Event, FactId, Formation, Id, Round, Skill, SocietyId, Strength, Task, World, reading,
    text,
};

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

    pub(super) fn raise_army(&mut self, society: SocietyId, name: &str, strength: Strength, when: &When) -> Result<()> {
        let origin = self.origin_for(society.into(), when)?;
        let world = self.world_at(origin.round)?;
        let has = text::does(world.name(society), "has", "have");
        if let Some(old) = known_formation(&world, society, name, &origin) {
            return refuse(
                format!("{has} {} already.", text::running(&old.name)),
                "Change that, or choose another name.",
            );
        }
        if world.society(society).is_some_and(|sheet| sheet.fallen) {
            return refuse(format!("{has} fallen."), "Revive it first.");
        }
        self.set_formation(society, name, Some(strength), &origin)?;
        self.name(format!("raise {} for {}", text::running(&text::line(name)?), world.name(society)));
        Ok(())
    }

    pub(super) fn set_army(
        &mut self,
        society: SocietyId,
        typed: &str,
        given: [Option<i32>; 2],
        when: &When,
    ) -> Result<()> {
        let mut origin = self.origin_for(society.into(), when)?;
        let world = self.world_at(origin.round)?;
        let over =
            |old: Strength| Strength { force: given[0].unwrap_or(old.force), size: given[1].unwrap_or(old.size) };
        let Some(latest) = world.find_formation(society, typed)? else {
            let strength = over(self.main_strength(&world, society, &origin)?);
            check_strength(strength)?;
            return self.describe(society.into(), Detail::Strength(Some(strength)), when);
        };
        // New numbers neither tell of a secret army, nor carry over a secret number.
        let old = known_formation(&world, society, typed, &origin).unwrap_or_else(|| {
            origin.secrecy = origin.secrecy.narrowed(&latest.secrecy);
            latest
        });
        self.name(format!("change {}", text::running(&old.name)));
        self.set_formation(society, &old.name, old.strength.map(over), &origin)
    }

    /// Without its effects, and as everybody knows it if what follows from it is public.
    fn main_strength(&self, world: &World, society: SocietyId, origin: &Origin) -> Result<Strength> {
        let public = self.campaign.world_for(Audience::Players, Some(world.round))?;
        let seeming = public.society(society).filter(|_| !origin.secrecy.is_secret(world.today));
        Ok(seeming.or(world.society(society)).map_or_else(Strength::default, |sheet| {
            let Strength { force, size } = rules::forces(&world.rules, sheet).strength();
            let effects = |key| sheet.values.total(&key);
            Strength { force: force - effects(AttrKey::FORCE), size: size - effects(AttrKey::SIZE) }
        }))
    }

    pub(super) fn disband(&mut self, society: SocietyId, typed: &str, when: &When) -> Result<()> {
        let origin = self.origin_for(society.into(), when)?;
        let world = self.world_at(origin.round)?;
        let seeming = known_formation(&world, society, typed, &origin);
        let Some(army) = seeming.map_or_else(|| world.find_formation(society, typed), |it| Ok(Some(it)))? else {
            return refuse("The main army cannot be disbanded.", "Set its Force and Size instead.");
        };
        self.name(format!("disband {}", text::running(&army.name)));
        self.set_formation(society, &army.name, None, &origin)
    }

    pub(super) fn remove_army(&mut self, society: SocietyId, typed: &str) -> Result<()> {
        let mut facts = self.store.formations(Round::LAST)?;
        facts.retain(|it| it.society == society);
        let Some(name) = facts.iter().find(|it| it.is(society, typed)).map(|it| text::running(&it.name)) else {
            let names: std::collections::BTreeSet<_> = facts.iter().map(|it| it.name.as_str()).collect();
            return Err(reading::unknown("an army or fleet that this society has raised", typed, names).into());
        };
        facts.iter().filter(|it| it.is(society, typed)).try_for_each(|it| self.remove(FactId::Formation(it.id)))?;
        self.name(format!("remove {name}"));
        Ok(())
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

/// An army as all know it who are to know of a change to it.
fn known_formation<'a>(world: &'a World, society: SocietyId, name: &str, change: &Origin) -> Option<&'a Formation> {
    let news = world.who_knows_of(&change.secrecy, [society.into()]);
    world.formations_among(society, |it| world.is_known_with(it, &news)).into_iter().find(|it| it.is(society, name))
}

fn check_strength(strength: Strength) -> Result<()> {
    check_number("A Force", strength.force)?;
    check_number("A Size", strength.size)
}
