//! Commands on relations, treaties, wars and the flags that call for a juncture.

use super::facts::Origin;
use super::society::When;
use super::{Result, Tx, refuse};
use crate::fudge::Level;
use crate::words::Words;
use crate::world::{
    Audience, Cause, Change, Duration, Event, Flag, FlagKind, Id, Milestone, Pair, Phase, Round, Secrecy, SocietyId,
    Treaty, TreatyId, TreatyKind, text,
};

/// Secrecy and removal are in [`super::society::Command`], as for any fact.
#[derive(Clone, Debug)]
pub enum Command {
    /// One pair or thousands, as one step.
    Set(Vec<(Pair, Level)>, When),
    /// Moves each pair by some steps.
    Shift(Vec<Pair>, i32, When),
    Begin(NewTreaty),
    /// Any war between the two ends first.
    BeginInPeace(NewTreaty),
    End(TreatyId, When),
    /// Peace between two who are at war. Unless both lead their sides, one leaves and the war goes on.
    Reconcile(SocietyId, SocietyId, When),
    Name(TreatyId, String),
    /// The last round of one that no event has ended, or None for no term.
    SetTerm(TreatyId, Option<Round>),
    /// It counts in this round, or in the next if resolution has begun.
    Flag {
        kind: FlagKind,
        society: SocietyId,
        other: Option<SocietyId>,
        secrecy: Secrecy,
    },
}

#[derive(Clone, Debug)]
pub struct NewTreaty {
    pub kind: TreatyKind,
    /// The vassal, the attacker, or whoever lays the sanctions.
    pub society: SocietyId,
    pub other: Option<SocietyId>,
    pub name: String,
    /// What a war is fought over.
    pub grounds: String,
    /// How many rounds it runs, counting the first. None until it is ended.
    pub rounds: Option<u32>,
    /// It stood already, so the chronicle does not tell of its making.
    pub standing: bool,
    pub when: When,
}

impl NewTreaty {
    pub fn new(kind: TreatyKind, society: SocietyId, other: Option<SocietyId>) -> Self {
        Self {
            kind,
            society,
            other,
            name: String::new(),
            grounds: String::new(),
            rounds: None,
            standing: false,
            when: When::NOW,
        }
    }
}

impl Command {
    pub(super) fn run(self, tx: &mut Tx) -> Result<()> {
        match self {
            Self::Set(levels, when) => tx.relate(levels, &when),
            Self::Shift(pairs, by, when) => {
                let origin = tx.relating(&pairs, &when)?;
                pairs.into_iter().map(Pair::both).try_for_each(|[a, b]| tx.shift_relation(a, b, by, &origin))
            }
            Self::Begin(new) => tx.begin_treaty(new).map(drop),
            Self::BeginInPeace(new) => {
                new.other.map(|other| tx.reconcile(new.society, other, &new.when)).transpose()?;
                tx.begin_treaty(new).map(drop)
            }
            Self::End(id, when) => tx.end_treaty(id, &when),
            Self::Reconcile(one, other, when) => tx.reconcile(one, other, &when),
            Self::Name(id, name) => {
                let name = text::line(&name)?;
                tx.keeping_links(|tx| Ok(tx.store.edit(id, |treaty| treaty.name = name).map(drop)?))?;
                tx.name_edit(format!("name {}", tx.treaty_name(&tx.store.get(id)?)?), format!("treaty {id}"));
                Ok(())
            }
            Self::SetTerm(id, last_round) => {
                let treaty = tx.store.get(id)?;
                if treaty.ended_by.is_some() {
                    return refuse("An event has ended it.", "Remove or void that event first.");
                }
                if last_round.is_some_and(|last| last < treaty.first_round) {
                    return refuse(format!("It begins only in round {}.", treaty.first_round), "Give a later round.");
                }
                tx.name(format!("change the term of {}", tx.treaty_name(&treaty)?));
                Ok(tx.store.update(&Treaty { last_round, ..treaty })?)
            }
            Self::Flag { kind, society, other, secrecy } => {
                if other == Some(society) || other.is_some() != (kind == FlagKind::Meddling) {
                    return refuse("Meddling is by another society, and no other flag has one.", "");
                }
                let header = tx.header()?;
                let origin = tx.decree(None, secrecy)?;
                let round = header.round + i32::from(header.phase == Phase::Resolution);
                other.map(|other| tx.store.get(other)).transpose()?;
                tx.name(format!("flag {} in {}", kind.key(), tx.name_of(society, round)?));
                let flag =
                    Flag { id: Id::NEW, kind, society, other, round, cause: Cause::NONE, secrecy: origin.secrecy };
                if !tx.store.flags(round)?.iter().any(|old| *old == Flag { id: old.id, ..flag.clone() }) {
                    tx.store.insert(&flag)?;
                }
                Ok(())
            }
        }
    }
}

impl Tx<'_> {
    /// Checks that the parties are there by then, and names the step.
    fn relating(&mut self, pairs: &[Pair], when: &When) -> Result<Origin> {
        let origin = self.decree(Some(self.round_for(when)?), when.secrecy.clone())?;
        let parties: std::collections::BTreeSet<_> = pairs.iter().flat_map(|pair| pair.both()).collect();
        parties.into_iter().try_for_each(|party| self.origin_for(party.into(), when).map(drop))?;
        self.name(match pairs {
            [pair] => {
                let [a, b] = pair.both().map(|id| self.name_of(id, origin.round));
                format!("set the relations of {} and {}", a?, b?)
            }
            _ => format!("set {}", text::count(pairs.len(), "relation")),
        });
        Ok(origin)
    }

    pub fn relate(&mut self, levels: Vec<(Pair, Level)>, when: &When) -> Result<()> {
        let origin = self.relating(&levels.iter().map(|(pair, _)| *pair).collect::<Vec<_>>(), when)?;
        for (pair, level) in levels {
            let [a, b] = pair.both();
            let now = self.store.relation(pair, origin.round)?.map(|now| (now.level, now.secrecy));
            let (old, secrecy) = now.unwrap_or((Level::FAIR, Secrecy::PUBLIC));
            if a == b || old != level || secrecy != Secrecy::PUBLIC && secrecy != origin.secrecy {
                self.set_relation(a, b, level, &origin)?;
            }
        }
        Ok(())
    }

    pub fn begin_treaty(&mut self, new: NewTreaty) -> Result<TreatyId> {
        let NewTreaty { kind, society, other, name, grounds, rounds, standing, when } = new;
        if other == Some(society) || other.is_none() != (kind == TreatyKind::CivilWar) {
            return refuse("A civil war has one society, and all else needs two different ones.", "");
        }
        if rounds == Some(0) {
            return refuse("It must run for at least one round.", "");
        }
        other.map(|other| self.origin_for(other.into(), &when)).transpose()?;
        let mut event = Event { target: other, ..self.milestone(Milestone::Treaty, society.into(), &when)? };
        let mut treaty = Treaty {
            name: text::line(&name)?,
            grounds: text::line(&grounds)?,
            last_round: rounds.and_then(|rounds| Duration::Rounds(rounds).last_round(event.round)),
            secrecy: event.secrecy.clone(),
            ..Treaty::new(kind, society, other, event.round)
        };
        self.check_is_new(&treaty)?;
        if !standing {
            event.add_changes([Change::Begin { kind, society, other }]);
            treaty.cause = self.add_event(event)?.consequences[0].cause();
        }
        self.name(format!("begin {}", self.treaty_name(&treaty)?));
        Ok(self.store.insert(&treaty)?)
    }

    fn check_is_new(&self, new: &Treaty) -> Result<()> {
        use TreatyKind::*;
        let open = self.store.lasting::<Treaty>(new.first_round)?.into_iter().map(|old| old.in_round(new.first_round));
        for old in open.filter(|old| old.is_open(new.first_round) && old.involves(new.society)) {
            let same = old.known_with(&new.secrecy, new.first_round).binds(new.society, new.other)
                && old.kind == new.kind
                && (old.secrecy == Secrecy::PUBLIC || old.secrecy == new.secrecy)
                && (old.kind != Sanctions || old.society == new.society)
                && (old.kind != Pact || text::same_name(&old.name, &new.name));
            if same {
                return refuse(format!("There is {} already.", self.treaty_name(&old)?), "End it first.");
            }
        }
        Ok(())
    }

    pub fn end_treaty(&mut self, id: TreatyId, when: &When) -> Result<()> {
        let treaty = self.store.get(id)?;
        let name = self.treaty_name(&treaty)?;
        let kind = treaty.kind;
        let (society, other) = treaty.clone().in_round(self.round_for(when)?).leaders(self.today()?);
        let mut event = Event { target: other, ..self.milestone(Milestone::Peace, society.into(), when)? };
        if !treaty.is_open(event.round) || treaty.ended_by.is_some() {
            return refuse(format!("In round {}, {name} is not open, or has its end already.", event.round), "");
        }
        if !treaty.secrecy.admits(Audience::Players, self.today()?) {
            event.secrecy = event.secrecy.narrowed(&treaty.secrecy);
        }
        event.add_changes([Change::End { kind, society, other }]);
        let event = self.add_event(event)?;
        self.name(format!("end {name}"));
        self.update_fact(treaty.ended(event.round, event.consequences[0].cause()))
    }

    /// Its own name, or "the war of Varn and Sele".
    pub fn treaty_name(&self, treaty: &Treaty) -> Result<String> {
        if !treaty.name.is_empty() {
            return Ok(treaty.name.clone());
        }
        let name = |society| self.name_of(society, treaty.first_round);
        let kind = treaty.kind.label().to_lowercase();
        let one = name(treaty.society)?;
        Ok(match (treaty.kind, treaty.other.map(name).transpose()?) {
            (_, None) => format!("the {kind} in {one}"),
            (TreatyKind::Vassalage, Some(other)) => format!("the {kind} of {one} to {other}"),
            (TreatyKind::Sanctions, Some(other)) => format!("the {kind} of {one} on {other}"),
            (_, Some(other)) => format!("the {kind} of {one} and {other}"),
        })
    }
}
