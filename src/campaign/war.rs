//! Commands on the sides and the cause of a war. It is begun, named and ended like any treaty, in [`super::relation`].

use super::facts::Origin;
use super::society::When;
use super::{Result, Tx, refuse};
use crate::rules;
use crate::world::{
    Audience, Change, Event, FactId, Id, Milestone, Secrecy, Side, SocietyId, Stance, Treaty, TreatyId, TreatyKind,
    WarKey, text,
};

#[derive(Clone, Debug)]
pub enum Command {
    /// One who is on the other side changes sides.
    Join {
        war: TreatyId,
        society: SocietyId,
        side: Side,
        when: When,
    },
    Leave {
        war: TreatyId,
        society: SocietyId,
        when: When,
    },
    /// What it is fought over, or nothing.
    SetGrounds(TreatyId, String),
}

impl Command {
    pub(super) fn run(self, tx: &mut Tx) -> Result<()> {
        match self {
            Self::Join { war, society, side, when } => tx.take_side(war, society, Some(side), &when),
            Self::Leave { war, society, when } => tx.take_side(war, society, None, &when),
            Self::SetGrounds(id, words) => {
                let grounds = text::line(&words)?;
                let war = tx.store.edit(id, |war| war.grounds = grounds)?;
                tx.name(format!("give the cause of {}", tx.treaty_name(&war)?));
                Ok(())
            }
        }
    }
}

impl Tx<'_> {
    fn take_side(&mut self, id: TreatyId, society: SocietyId, side: Option<Side>, when: &When) -> Result<()> {
        let kind = if side.is_some() { Milestone::Joining } else { Milestone::Withdrawal };
        let mut event = self.milestone(kind, society.into(), when)?;
        let world = self.world_at(event.round)?;
        let war = self.store.get(id)?.in_round(event.round);
        let who = world.name(society);
        let name = text::running(&self.treaty_name(&war)?);
        let Some(key) = war.war_key().filter(|_| war.is_open(event.round)) else {
            return refuse(format!("In round {}, {name} is no open war between societies.", event.round), "");
        };
        if world.society(society).is_some_and(|sheet| sheet.fallen) {
            return refuse(format!("{} fallen.", text::does(who, "has", "have")), "Revive it first.");
        }
        // It tells of the war, and a leaving of the joining too.
        let joining = side.is_none().then(|| world.who_knows_joining(&war, society));
        for told in
            [war.secrecy.clone()].into_iter().chain(joining).filter(|it| !it.admits(Audience::Players, world.today))
        {
            event.secrecy = event.secrecy.narrowed(&told);
        }
        let known = world.war_known_with(&war, &world.who_knows(&event));
        let is = text::does(who, "is", "are");
        match known.side_of(society) {
            None if side.is_none() => return refuse(format!("{is} not in {name}."), ""),
            old if old == side => return refuse(format!("{is} on that side of {name} already."), ""),
            Some(old) if known.side(old) == [society] => {
                return refuse(format!("{is} the last on that side of {name}."), "Make peace instead.");
            }
            _ => {}
        }
        let enemies = side.or(known.side_of(society)).map_or_else(Vec::new, |side| known.side(side.opposite()));
        let enemies: Vec<_> = enemies.into_iter().filter(|enemy| *enemy != society).collect();
        event.add_changes([Change::Stance { war: key, society, side }]);
        self.record(Event { target: enemies.first().copied(), ..event })?;
        self.name(format!("let {who} {} {name}", if side.is_some() { "join" } else { "leave" }));
        Ok(())
    }

    /// Makes peace between two societies, if they are at war. If neither leads its side, `one` leaves.
    pub(super) fn reconcile(&mut self, one: SocietyId, other: SocietyId, when: &When) -> Result<()> {
        let world = self.world_at(self.round_for(when)?)?;
        let Some(war) = world.treaty(TreatyKind::War, one, Some(other)) else { return Ok(()) };
        match rules::peace(&world, other, one) {
            Change::Stance { war: key, society, .. } => {
                self.take_side(world.war(key).unwrap_or(war).id, society, None, when)
            }
            _ => self.end_treaty(war.id, when),
        }
    }

    pub(super) fn add_stance(
        &mut self,
        war: WarKey,
        society: SocietyId,
        side: Option<Side>,
        origin: &Origin,
    ) -> Result<()> {
        if self.store.wars_begun(war)?.is_empty() {
            self.warn("That war has not begun, so nobody joins or leaves it until it does.");
        }
        let Origin { round: first_round, cause, secrecy } = origin.clone();
        self.add_fact(Stance { id: Id::NEW, war, society, side, first_round, cause, secrecy }).map(drop)
    }

    /// A fallen society's treaty ends, and so does its war, unless others are known to fight on.
    pub(super) fn drop_out(&mut self, treaty: Treaty, society: SocietyId, origin: &Origin) -> Result<()> {
        let treaty = treaty.in_round(origin.round);
        let mut known = treaty.clone();
        if !treaty.stances.is_empty() {
            let world = self.campaign.edition(Audience::Gm)?.empty_world(origin.round)?;
            let news = world.who_knows_of(&origin.secrecy.narrowed(&treaty.secrecy), [society.into()]);
            known = world.war_known_with(&treaty, &news);
        }
        let is_last = known.side_of(society).is_some_and(|side| known.side(side) == [society]);
        match treaty.war_key() {
            _ if is_last => self.update_fact(treaty.ended(origin.round, origin.cause)),
            Some(key) if treaty.involves(society) || known.involves(society) => {
                self.add_stance(key, society, None, origin)
            }
            _ => Ok(()),
        }
    }

    /// The joinings and leavings that were known to just those who knew of a war stay so.
    pub(super) fn stances_follow(&mut self, war: &Treaty, secrecy: &Secrecy) -> Result<()> {
        for stance in war.stances.iter().filter(|stance| stance.secrecy == war.secrecy) {
            if self.milestone_among(stance.cause, &[Milestone::Joining, Milestone::Withdrawal])?.is_some() {
                self.set_fact_secrecy(stance.id, secrecy.clone())?;
            }
        }
        Ok(())
    }

    /// Takes out the joinings and leavings of a war that is being removed. A fall that took somebody out of it stays.
    pub(super) fn remove_stances(&mut self, war: &Treaty) -> Result<()> {
        let is_shared =
            war.war_key().map(|key| self.store.wars_begun(key)).transpose()?.is_some_and(|all| all.len() > 1);
        for stance in war.stances.iter().filter(|_| !is_shared) {
            match self.change_behind(stance)?.map(|it| it.change) {
                Some(Change::Stance { .. }) => self.remove(FactId::Stance(stance.id))?,
                _ => self.store.delete(stance.id)?,
            }
        }
        Ok(())
    }
}
