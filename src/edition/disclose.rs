//! What a player is given of each record that they know of. Each is built anew from the fields that they may read, and
//! never from the whole row: a new field is blank, or does not compile, until it is copied in here.

use super::Edition;
use crate::clamp::Turn;
use crate::store::Result;
use crate::world::duel::{Duel, DuelMove};
use crate::world::land::{Claim, Holding, Landmark, Map, ProvinceName};
use crate::world::{
    Age, Asset, Audience, Benefit, Cause, Change, Chapter, Condition, Consequence, DatedDetail, Detail, Effect, Event,
    Faith, Flag, Following, Formation, Illustration, Kin, Office, OwnField, Person, Player, ProjectPart, Rating,
    Relation, ResultSecrecy, Round, Session, Side, Society, SocietyId, Stance, Status, Thread, Trait, Treaty, Verdict,
};

pub trait Disclose: Sized {
    /// Not called for the GM, who is given the record itself.
    fn disclose(self, to: &Edition) -> Result<Self>;
}

/// For the records of which a player may read every field that is listed. Facts also get their cause and secrecy.
macro_rules! disclose {
    ($type:ident { $($field:ident),+ } $(, $judged:ident)*) => {
        impl Disclose for $type {
            fn disclose(self, _to: &Edition) -> Result<Self> {
                Ok(Self { $($judged: _to.$judged(&self.$judged)?,)* $($field: self.$field),+ })
            }
        }
    };
}

disclose!(DatedDetail { id, subject, first_round, detail }, cause, secrecy);
disclose!(Rating { id, subject, attribute, first_round, level }, cause, secrecy);
disclose!(Relation { id, pair, first_round, phase, level, step, echo }, cause, secrecy);
disclose!(Flag { id, kind, society, other, round }, cause, secrecy);
disclose!(Kin { id, person, kind, relative, first_round }, secrecy);
disclose!(Trait { id, person, kind, name, dots, first_round, last_round }, cause, secrecy);
disclose!(Thread { id, about, text, first_round, last_round }, cause, secrecy);
disclose!(Map { id, terrain, picture, first_round }, secrecy);
disclose!(Holding { id, province, society, capital, first_round, through }, cause, secrecy);
disclose!(Claim { id, province, society, first_round, last_round, through }, cause, secrecy);
disclose!(ProvinceName { id, province, name, first_round }, secrecy);
disclose!(Landmark { id, kind, name, at, people, first_round, through }, cause, secrecy);
disclose!(Formation { id, society, name, strength, first_round }, cause, secrecy);
disclose!(Stance { id, war, society, side, first_round }, cause, secrecy);
disclose!(Illustration { id, of, name, full, small, caption, credit, first_round }, secrecy);
disclose!(Faith { id, name, kind, cradle, parent, first_round }, cause, secrecy);
disclose!(Following { id, faith, society, sway, first_round }, cause, secrecy);
disclose!(OwnField { id, owner, name, value, first_round }, secrecy);
disclose!(Player { id, name });
disclose!(Age { id, name, first_round });
disclose!(Chapter { id, round, title, opening });
disclose!(DuelMove { id, event, number, seat, play, rolled, detail });
disclose!(Turn {
    seat,
    place,
    together,
    intent,
    check,
    draws,
    keywords,
    outcome,
    victim,
    resisted_by,
    favoured_by,
    overruled,
    telling
});

impl Disclose for Session {
    fn disclose(self, _to: &Edition) -> Result<Self> {
        Ok(Self { id: self.id, date: self.date, round: self.round, notes: String::new() })
    }
}

impl Disclose for Society {
    fn disclose(self, to: &Edition) -> Result<Self> {
        let Self { id, name, first_round, arms, .. } = self;
        let notes = String::new();
        Ok(Self {
            id,
            name,
            first_round,
            arms,
            notes,
            cause: to.cause(&self.cause)?,
            secrecy: to.secrecy(&self.secrecy)?,
        })
    }
}

impl Disclose for Person {
    fn disclose(self, to: &Edition) -> Result<Self> {
        let Self { id, kind, pronoun, born, .. } = self;
        let secrecy = to.secrecy(&self.secrecy)?;
        let living = Self { id, kind, pronoun, born, secrecy, ..Self::new(&self.name, self.society, self.first_round) };
        if !to.knows_end(self.last_round, self.ended_by)? {
            return Ok(living);
        }
        Ok(Self { died: self.died, last_round: self.last_round, ended_by: to.cause(&self.ended_by)?, ..living })
    }
}

impl Disclose for Effect {
    fn disclose(self, to: &Edition) -> Result<Self> {
        let Self { id, subject, attribute, by, first_round, last_round, under_rating, .. } = self;
        let cause = to.cause(&self.cause)?;
        // The label names the cause.
        let label = if cause == self.cause { self.label } else { String::new() };
        let secrecy = to.secrecy(&self.secrecy)?;
        Ok(Self { id, subject, attribute, by, first_round, last_round, label, under_rating, cause, secrecy })
    }
}

impl Disclose for Asset {
    fn disclose(self, to: &Edition) -> Result<Self> {
        let Self { id, society, first_round, last_round, .. } = self;
        let Benefit { name, by, helps, serves, province } = self.benefit;
        let province = if province.is_some() && to.knows_map()? { province } else { None };
        let benefit = Benefit { name, by, helps, serves, province };
        let (cause, secrecy) = (to.cause(&self.cause)?, to.secrecy(&self.secrecy)?);
        Ok(Self { id, society, benefit, first_round, last_round, cause, secrecy })
    }
}

impl Disclose for Treaty {
    fn disclose(self, to: &Edition) -> Result<Self> {
        let (cause, secrecy) = (to.cause(&self.cause)?, to.secrecy(&self.secrecy)?);
        let blank = Self::new(self.kind, self.society, self.other, self.first_round);
        // A term that was agreed beforehand is part of the treaty.
        let last_round = if self.ended_by.is_some() { self.term } else { self.last_round };
        let mut agreed =
            Self { id: self.id, name: self.name, grounds: self.grounds, last_round, cause, secrecy, ..blank };
        for stance in to.filter(self.stances)? {
            // That somebody has left would tell that they had joined.
            if stance.side.is_some() || agreed.involves(stance.society) {
                agreed.stances.push(stance);
            }
        }
        let Some(round) = self.last_round.filter(|_| self.ended_by.is_some()) else { return Ok(agreed) };
        if to.knows_end(None, self.ended_by)? {
            return Ok(agreed.ended(round, to.cause(&self.ended_by)?));
        }
        // It ended in secret, but everybody knows that the fallen keep no treaties.
        let alone = Side::BOTH.map(|side| agreed.side(side)).into_iter().filter(|side| side.len() == 1);
        let falls = alone.flatten().map(|party| to.fall_since(party, round));
        let fall = falls.collect::<Result<Vec<_>>>()?.into_iter().flatten().min_by_key(|(round, _)| *round);
        Ok(match fall.filter(|(round, _)| agreed.is_open(*round)) {
            Some((round, cause)) => agreed.ended(round, cause),
            None => agreed,
        })
    }
}

impl Disclose for Office {
    fn disclose(self, to: &Edition) -> Result<Self> {
        let Self { id, person, society, rules, beside, first_round, first_year, .. } = self;
        let (cause, secrecy) = (to.cause(&self.cause)?, to.secrecy(&self.secrecy)?);
        let held = Self {
            id,
            person,
            society,
            title: self.title,
            rules,
            beside,
            left_vacant: false,
            first_round,
            first_year,
            last_round: None,
            last_year: None,
            cause,
            ended_by: Cause::NONE,
            secrecy,
        };
        let Some(round) = self.last_round else { return Ok(held) };
        if to.knows_end(self.last_round, self.ended_by)? {
            let ended_by = to.cause(&self.ended_by)?;
            return Ok(Self { last_round: self.last_round, last_year: self.last_year, ended_by, ..held });
        }
        // It ended in secret, so to this audience it lasts until whatever they know of that would have ended it.
        let holder = to.fact(person)?;
        let death = holder.and_then(|it| Some((it.last_round?, it.died?, it.ended_by)));
        let fall = to.fall_since(society, round)?.map(|(round, cause)| (round, to.calendar().last_year(round), cause));
        let mut reigns = if rules { to.store.reigns_from(society, round)? } else { Vec::new() };
        reigns.retain(|next| {
            next.id != id
                && !next.beside
                && next.first_round >= round
                && next.first_year >= first_year
                && to.knows(next)
        });
        let next =
            reigns.first().map(|next| to.cause(&next.cause).map(|cause| (next.first_round, next.first_year, cause)));
        Ok(
            match [death, fall, next.transpose()?].into_iter().flatten().min_by_key(|(round, year, _)| (*round, *year))
            {
                Some((round, year, cause)) => held.ended(round, year, cause),
                None => held,
            },
        )
    }
}

impl Disclose for Event {
    fn disclose(self, to: &Edition) -> Result<Self> {
        let mut consequences = Vec::with_capacity(self.consequences.len());
        for it in self.consequences.iter().filter(|_| self.status == Status::Accepted) {
            if to.knows_change(&self, it)? {
                let mut change = it.change.clone();
                match &mut change {
                    Change::Effect { may_last, .. } => *may_last = false,
                    Change::Split { provinces, .. } if !to.knows_map()? => provinces.clear(),
                    Change::Asset { benefit, .. } if !to.knows_map()? => benefit.province = None,
                    _ => {}
                }
                let secrecy = it.secrecy.as_ref().map(|own| to.secrecy(own)).transpose()?;
                consequences.push(Consequence { id: it.id, event: self.id, secrecy, ..change.into() });
            }
        }
        let knows_result = to.knows_result(&self);
        // The faces and the result, but never the sum, which would betray a hidden modifier.
        let verdict = self.verdict.filter(|_| knows_result).map(|it| Verdict {
            dice: it.dice,
            outcome: it.outcome,
            overridden: false,
            sum: None,
        });
        let Self { id, position, year, society, person, target, title, status, slots, prominence, told_at, .. } = self;
        let secrecy = to.secrecy(&self.secrecy)?;
        let place = if self.place.is_some() && to.knows_map()? { self.place } else { None };
        let mut declared = Self {
            id,
            place,
            reason: self.reason,
            position,
            year,
            society,
            person,
            target,
            title,
            status,
            slots,
            prominence,
            told_at,
            verdict,
            secrecy,
            result_secrecy: self.result_secrecy.map(|result| to.secrecy(&result.0).map(ResultSecrecy)).transpose()?,
            faith: self.faith,
            supports: to.known_id(self.supports)?,
            project: self.project.map(|project| ProjectPart { before: None, ..project }),
            ..Self::new(self.topic, self.round, self.phase)
        };
        if self.sender.is_some_and(|sender| to.audience == Audience::Player(sender)) {
            let awaited = self.condition.as_ref().and_then(Condition::event);
            declared.sender = self.sender;
            declared.order = self.order;
            if to.known_id(awaited)? == awaited {
                declared.condition = self.condition;
            }
            if matches!(status, Status::Accepted | Status::Lapsed) {
                declared.reply = self.reply;
            }
        }
        Ok(match status {
            Status::Accepted if !knows_result => Self { consequences, ..declared },
            Status::Accepted => Self { prose: self.prose, incidentals: self.incidentals, consequences, ..declared },
            _ => declared,
        })
    }
}

impl Disclose for Duel {
    fn disclose(self, to: &Edition) -> Result<Self> {
        let Self { id, event, sitters, stakes, opening, setup, game, outcome, .. } = self;
        let linked = self.linked.map(|id| to.event(id)).transpose()?.flatten().map(|event| event.id);
        let antagonist = self.antagonist.map(|id| to.fact(id)).transpose()?.flatten().map(|person| person.id);
        let antagonist_name = if antagonist == self.antagonist { self.antagonist_name } else { String::new() };
        let against = self.against && linked.is_some();
        // A Virtue or Skill may be a secret of its own.
        let strengths = String::new();
        Ok(Self {
            id,
            event,
            linked,
            against,
            antagonist,
            antagonist_name,
            sitters,
            strengths,
            stakes,
            opening,
            setup,
            game,
            outcome,
        })
    }
}

impl Edition<'_> {
    /// The first fall of a society, from a round on, that the audience knows of.
    fn fall_since(&self, society: SocietyId, since: Round) -> Result<Option<(Round, Cause)>> {
        let mut fates = self.fates(society)?.into_iter();
        let fall = fates.find(|fate| fate.detail == Detail::Fallen(true) && fate.first_round >= since);
        Ok(fall.map(|fall| (fall.first_round, fall.cause)))
    }
}
