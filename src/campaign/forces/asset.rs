//! Gaining, changing and losing assets.

use super::check_number;
use crate::campaign::facts::Origin;
use crate::campaign::play::Declaration;
use crate::campaign::society::When;
use crate::campaign::{Campaign, Result, Tx, refuse};
use crate::rules;
use crate::world::{
    Asset, Audience, Benefit, Change, Duration, EventId, Id, Modifier, Round, Secrecy, SocietyId, Source, Status,
    reading, text,
};

impl Tx<'_> {
    pub(in crate::campaign) fn grant_asset(
        &mut self,
        society: SocietyId,
        benefit: Benefit,
        last_round: Option<Round>,
        origin: &Origin,
    ) -> Result<Asset> {
        let Origin { round: first_round, cause, secrecy } = origin.clone();
        let benefit = self.vet_benefit(benefit)?;
        self.add_fact(Asset { id: Id::NEW, society, benefit, first_round, last_round, cause, secrecy })
    }

    pub(super) fn add_asset(
        &mut self,
        society: SocietyId,
        benefit: Benefit,
        duration: Duration,
        when: &When,
    ) -> Result<()> {
        if duration == Duration::Rounds(0) {
            return refuse("An asset must last for at least one round.", "");
        }
        let origin = self.origin_for(society.into(), when)?;
        let world = self.world_at(origin.round)?;
        self.check_place(&world, benefit.province)?;
        let asset = self.grant_asset(society, benefit, duration.last_round(origin.round), &origin)?;
        let name = text::running(&asset.benefit.name);
        let owner = world.owner(&asset);
        match (owner, asset.benefit.province) {
            (None, _) => {
                self.warn(format!("{} fallen, so nobody has this.", text::does(world.name(society), "has", "have")))
            }
            (Some(holder), Some(place)) if holder != society => {
                let holds = text::does(world.name(holder), "holds", "hold");
                self.warn(format!("{holds} {}, and so this asset too.", world.place_name(place)));
            }
            _ if world.assets_of(society).any(|old| text::same_name(&old.benefit.name, &name)) => {
                self.warn(format!("There are now several assets called {name}. Each counts."));
            }
            _ => {}
        }
        self.name(format!("give {name} to {}", world.name(society)));
        Ok(())
    }

    pub(super) fn endow(&mut self, id: EventId, name: &str) -> Result<()> {
        let mut event = self.store.get(id)?;
        let world = self.world_at(event.round)?;
        let made = rules::asset_from(&world, &event, name).filter(|_| event.status == Status::Accepted);
        let Some(asset) = made else {
            return refuse(
                format!("No asset can come of {}.", world.headline(&event)),
                "It must be a society’s action, and settled.",
            );
        };
        if rules::asset_instead(&world, &event).is_none() {
            self.warn("The rules offer no asset for this roll.");
        }
        self.add_change(&mut event, asset)?;
        self.name_after("add an asset to", &event)
    }

    pub(super) fn edit_asset(&mut self, id: Id<Asset>, benefit: Benefit, last_round: Option<Round>) -> Result<()> {
        let asset = Asset { benefit: self.vet_benefit(benefit)?, last_round, ..self.store.get(id)? };
        // The change that made it follows, so that the edit outlasts a reopening of its event.
        if let Some(mut made) = self.change_behind(&asset)? {
            let rounds = |last: Round| Duration::Rounds((last.0 + 1 - asset.first_round.0).max(0).unsigned_abs());
            let duration = last_round.map_or(Duration::Permanent, rounds);
            made.change = Change::Asset { society: asset.society, benefit: asset.benefit.clone(), duration };
            self.store.update(&made)?;
        }
        self.name(format!("change {}", text::running(&asset.benefit.name)));
        self.update_fact(asset)
    }

    pub(super) fn end_asset(&mut self, id: Id<Asset>, round: Option<Round>) -> Result<()> {
        let asset = self.store.get(id)?;
        let round = self.decree(round, Secrecy::PUBLIC)?.round;
        let name = text::running(&asset.benefit.name);
        if asset.first_round > round || asset.last_round.is_some_and(|last| last < round) {
            return refuse(format!("In round {round} there is no {name} to end."), "");
        }
        self.edit_asset(id, asset.benefit, Some(round - 1))?;
        self.name(format!("end {name}"));
        Ok(())
    }

    fn vet_benefit(&mut self, benefit: Benefit) -> Result<Benefit> {
        check_number("A bonus", benefit.by)?;
        benefit.province.map(|id| self.store.get(id)).transpose()?;
        if benefit.by == 0 {
            self.warn("An asset with a bonus of 0 changes no roll.");
        }
        Ok(Benefit { name: text::name("An asset", &benefit.name)?, ..benefit })
    }
}

impl Campaign {
    /// One of a society's in a round, or in the one in play. Of several with one name, the latest.
    pub fn find_asset(&self, society: SocietyId, typed: &str, round: Option<Round>) -> Result<Asset> {
        let world = self.world_for(Audience::Gm, round)?;
        let found = world.assets_of(society).filter(|it| text::same_name(&it.benefit.name, typed)).last();
        let what = format!("an asset of {}", text::running(world.name(society)));
        let names = world.assets_of(society).map(|it| it.benefit.name.as_str());
        Ok(found.cloned().ok_or_else(|| reading::unknown(&what, typed, names))?)
    }

    /// What the assets of a name, on either side, would add to an action. None if neither side has such a one.
    pub fn help_from_asset(&self, typed: &str, order: &Declaration) -> Result<Option<Vec<Modifier>>> {
        let world = self.world_for(Audience::Gm, order.round)?;
        let action = rules::action(&world, order.actor, world.rules.find_preset(&order.preset)?, order.target);
        let theirs = action.society.into_iter().chain(action.target).flat_map(|society| world.assets_of(society));
        let named: Vec<_> = theirs.filter(|it| text::same_name(&it.benefit.name, typed)).collect();
        let is_named = |offer: &Modifier| named.iter().any(|asset| offer.source == Source::Asset(asset.id));
        let mut offers = rules::asset_offers(&world, &action);
        // The target's is offered with its owner's name after its own, and may be asked for in the same words.
        offers.retain(|offer| is_named(offer) || text::same_name(&offer.name, typed));
        if offers.is_empty() {
            let Some(Asset { benefit, .. }) = named.first() else { return Ok(None) };
            let cause =
                format!("{} does not bear on this action: it gives {}.", benefit.name, benefit.bonus(&world.rules));
            return refuse(cause, "Give a named modifier instead.");
        }
        offers.retain(|offer| !order.modifiers.contains(offer));
        Ok(Some(offers))
    }
}
