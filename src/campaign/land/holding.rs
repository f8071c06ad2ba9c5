//! The GM's word on who holds and claims a province.

use std::collections::BTreeSet;

use crate::campaign::society::When;
use crate::campaign::{Result, Tx, refuse};
use crate::world::land::{Claim, Holding, ProvinceId};
use crate::world::{Cause, Change, Id, Milestone, Round, Secrecy, SocietyId, World, text};

impl Tx<'_> {
    pub(super) fn cede(&mut self, mut provinces: Vec<ProvinceId>, to: Option<SocietyId>, when: &When) -> Result<()> {
        let (round, secrecy) = self.on_the_map(when)?;
        let world = self.world_at(round)?;
        self.check_holder(&world, to)?;
        self.name(handover(&world, &provinces, to));
        let news = world.who_knows_of(&secrecy, to.map(Into::into));
        let Some(holders) = world.holders_for(&news) else { return self.paint(&provinces, to, when) };
        let holder = |id: &ProvinceId| holders.region(*id).and_then(|region| holders.holder(region));
        let (kept, passing): (Vec<_>, Vec<_>) = provinces.iter().partition(|id| holder(id) == to);
        // Nothing is told of what seemed to be theirs already, though a secret holder does lose it.
        self.paint(&kept, to, when)?;
        provinces = passing;
        if let Some(first) = provinces.first() {
            let from = holder(first).filter(|from| provinces.iter().all(|id| holder(id) == Some(*from)));
            let Some(society) = to.or(from).or(holder(first)) else { return Ok(()) };
            let mut event = self.milestone(Milestone::Cession, society.into(), when)?;
            event.target = from.filter(|from| *from != society);
            event.place = Some(*first);
            event.add_changes([Change::Land { provinces: provinces.clone(), holder: to, claims: false }]);
            self.record(event)?;
            self.name(handover(&world, &provinces, to));
            self.warn_of_land(&world, &provinces, to)?;
        }
        Ok(())
    }

    pub(super) fn paint(&mut self, provinces: &[ProvinceId], holder: Option<SocietyId>, when: &When) -> Result<()> {
        let (round, secrecy) = self.on_the_map(when)?;
        let world = self.world_at(round)?;
        self.check_holder(&world, holder)?;
        for sheet in provinces.iter().filter_map(|id| world.province(*id)) {
            let stands = |it: &Holding| it.society == holder && it.secrecy.covers(&secrecy, world.today);
            if !sheet.holdings.last().map_or(holder.is_none(), stands) {
                self.set_holding(sheet.id, holder, round, &secrecy)?;
            }
        }
        if !provinces.is_empty() {
            self.name(handover(&world, provinces, holder));
        }
        Ok(())
    }

    pub(super) fn make_capital(&mut self, province: ProvinceId, when: &When) -> Result<()> {
        let (round, secrecy) = self.on_the_map(when)?;
        let world = self.world_at(round)?;
        let name = world.place_name(province);
        let sheet = world.province(province);
        let Some((holder, holding)) = sheet.and_then(|it| world.holder(it).zip(it.holdings.last())) else {
            return refuse(format!("Nobody holds {name}."), "Give it to a society first.");
        };
        // A secret holding stays one.
        let secrecy = if holding.secrecy.is_public(world.today) { secrecy } else { secrecy.narrowed(&holding.secrecy) };
        let capital =
            Holding { id: Id::NEW, capital: true, first_round: round, cause: Cause::NONE, secrecy, ..holding.clone() };
        self.add_fact(capital)?;
        self.name(format!("make {name} the capital of {}", world.name(holder)));
        Ok(())
    }

    pub(super) fn lay_claim(&mut self, province: ProvinceId, society: SocietyId, when: &When) -> Result<()> {
        let (first_round, secrecy) = self.on_the_map(when)?;
        let world = self.world_at(first_round)?;
        self.check_holder(&world, Some(society))?;
        let (name, claimant) = (world.place_name(province), world.name(society));
        if world.province(province).and_then(|it| world.holder(it)) == Some(society) {
            self.warn(format!("{claimant} holds {name}, so the claim counts only once it is lost."));
        }
        let last_round = first_round + world.rules.land.claim_rounds as i32;
        self.add_fact(Claim {
            id: Id::NEW,
            province,
            society,
            first_round,
            last_round,
            through: None,
            cause: Cause::NONE,
            secrecy,
        })?;
        self.name(format!("let {claimant} claim {name}"));
        Ok(())
    }

    pub(super) fn remove_holding(&mut self, id: Id<Holding>) -> Result<()> {
        let Holding { province, cause, first_round, .. } = self.store.get(id)?;
        let step = format!("remove a holding of {}", self.world_at(first_round)?.place_name(province));
        self.store.delete(id)?;
        if let Some(mut consequence) = cause.consequence.map(|id| self.store.get(id)).transpose()? {
            let claims = self.store.of_province::<Claim>(province)?;
            claims.iter().filter(|it| it.cause == cause).try_for_each(|it| self.store.delete(it.id))?;
            if let Change::Land { provinces, .. } | Change::Split { provinces, .. } = &mut consequence.change {
                provinces.retain(|it| *it != province);
            }
            match &consequence.change {
                Change::Land { provinces, .. } if provinces.is_empty() => self.remove_change(&consequence)?,
                _ => self.store.update(&consequence)?,
            }
            let event = self.store.get(consequence.event)?;
            if event.milestone() == Some(Milestone::Cession) {
                let rest = event.changes().flat_map(Change::provinces).next().copied();
                self.move_event(event, rest)?;
            }
        }
        self.name(step);
        Ok(())
    }

    pub(super) fn remove_claim(&mut self, id: Id<Claim>) -> Result<()> {
        let claim = self.store.get(id)?;
        let world = self.world_at(claim.first_round)?;
        self.name(format!("remove the claim of {} to {}", world.name(claim.society), world.place_name(claim.province)));
        Ok(self.store.delete(id)?)
    }

    /// A second word in the same round, for the same audience, corrects the first.
    fn set_holding(
        &self,
        province: ProvinceId,
        society: Option<SocietyId>,
        first_round: Round,
        secrecy: &Secrecy,
    ) -> Result<()> {
        let is_corrected =
            |old: &Holding| (old.first_round, old.cause, &old.secrecy) == (first_round, Cause::NONE, secrecy);
        if let Some(old) = self.store.holding_in(province, first_round, &|_| true)?.filter(is_corrected) {
            self.store.delete(old.id)?;
        }
        let secrecy = secrecy.clone();
        self.add_fact(Holding {
            id: Id::NEW,
            province,
            society,
            capital: false,
            first_round,
            through: None,
            cause: Cause::NONE,
            secrecy,
        })
        .map(drop)
    }

    fn check_holder(&self, world: &World, holder: Option<SocietyId>) -> Result<()> {
        let Some(id) = holder else { return Ok(()) };
        match world.society(id) {
            None => refuse(
                format!("{} is not founded by round {}.", self.store.get(id)?.name, world.round),
                "Choose a later round.",
            ),
            Some(society) if society.fallen => refuse(format!("{} has fallen.", society.name), "Revive it first."),
            Some(_) => Ok(()),
        }
    }

    /// What the rules would have offered, had the land been won in play.
    fn warn_of_land(&mut self, before: &World, provinces: &[ProvinceId], to: Option<SocietyId>) -> Result<()> {
        let after = self.world_at(before.round)?;
        let Some(holders) = after.holders() else { return Ok(()) };
        let losers = provinces.iter().filter_map(|id| before.holder(before.province(*id)?));
        for society in losers.chain(to).collect::<BTreeSet<_>>() {
            let name = after.name(society);
            let held = holders.held_by(society).len();
            match crate::rules::land::scope_step(
                &after.rules,
                self.land_at_last_scope(&after, society, &Secrecy::GM)?,
                held,
            ) {
                _ if held == 0 => self.warn(format!("{name} has no land left. It stands until you let it fall.")),
                0 => {}
                by => self.warn(format!(
                    "The land of {name} has {} since its Scope last changed. The rules would offer a step {}.",
                    if by > 0 { "doubled" } else { "halved" },
                    if by > 0 { "up" } else { "down" },
                )),
            }
        }
        Ok(())
    }
}

fn handover(world: &World, provinces: &[ProvinceId], to: Option<SocietyId>) -> String {
    let land = match provinces {
        [one] => world.place_name(*one).into(),
        _ => text::count(provinces.len(), "province"),
    };
    to.map_or(format!("give up {land}"), |to| format!("give {land} to {}", world.name(to)))
}
