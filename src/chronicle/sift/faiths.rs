//! How far each faith spread: the realms that it reached, and those in which it died out.

use std::collections::HashMap;

use super::catalogue::{Plot, Story};
use super::record::{At, Record, grouped};
use super::remarks::{HABIT, Remark, RemarkKind};
use super::setting::Setting;
use crate::world::{EventId, Faith, FaithId, Following, Round, SocietyId, faith_steps, text};

/// A faith's coming to a society, or its dying out there.
pub struct Spread<'h> {
    pub fact: &'h Following,
    pub has_come: bool,
    /// The standing societies that followed it afterwards.
    pub realms: Vec<SocietyId>,
}

/// A faith from its beginning to some round.
pub struct FaithCourse<'h> {
    pub faith: &'h Faith,
    /// Oldest first, and never empty.
    pub spreads: Vec<Spread<'h>>,
    pub parent: Option<&'h Faith>,
    /// Each with the round in which it is first heard of.
    pub sects: Vec<(&'h Faith, Round)>,
    /// The standing societies that follow it still.
    pub realms: Vec<SocietyId>,
}

impl<'h> FaithCourse<'h> {
    /// When it first had as many realms as it ever had.
    pub fn height(&self) -> &Spread<'h> {
        self.spreads.iter().rev().max_by_key(|it| it.realms.len()).unwrap_or(&self.spreads[0])
    }
}

/// Of each faith, from some facts, oldest first.
fn spreads<'h>(record: &Record, facts: impl Iterator<Item = &'h Following>) -> HashMap<FaithId, Vec<Spread<'h>>> {
    let mut followers: HashMap<FaithId, Vec<SocietyId>> = HashMap::new();
    let turns = faith_steps(facts).into_iter().filter(|step| step.before.is_some() != step.after.is_some());
    grouped(turns.map(|step| {
        let fact = step.fact;
        let has_come = step.after.is_some();
        let all = followers.entry(fact.faith).or_default();
        let then = record.public(fact.first_round);
        all.retain(|society| *society != fact.society);
        all.extend(has_come.then_some(fact.society));
        let realms = all.iter().copied().filter(|society| !then.has_fallen(*society)).collect();
        (fact.faith, Spread { fact, has_come, realms })
    }))
}

/// That a faith has reached more realms than ever, or has come to its end.
pub fn remarks(record: &Record) -> Vec<(EventId, Remark)> {
    let (open, hidden): (Vec<&Following>, _) =
        record.history.followings.iter().partition(|it| it.secrecy.is_public(it.first_round));
    let mut all: Vec<_> = spreads(record, open.into_iter()).into_iter().collect();
    all.sort_by_cached_key(|(faith, _)| record.history.world.faith_name(*faith));
    let mut remarks = Vec::new();
    for (faith, spreads) in all {
        let since = spreads[0].fact.first_round;
        let mut height = 0;
        // One remark to a round, on how it ended: a chapter may tell the round's events in any order.
        for round in spreads.chunk_by(|a, b| a.fact.first_round == b.fact.first_round) {
            let Some(Spread { fact: last, realms, .. }) = round.last() else { continue };
            let arrival = round.iter().rfind(|it| it.has_come && it.fact.cause.event.is_some());
            let (fact, kind) = match (realms.len(), arrival) {
                (count @ HABIT.., Some(it)) if count > height => (it.fact, Some(RemarkKind::FaithWidest)),
                (0, _) if since + 1 < last.first_round => (*last, Some(RemarkKind::FaithEnded)),
                _ => (*last, None),
            };
            height = round.iter().map(|it| it.realms.len()).fold(height, usize::max);
            // Once a secret following has come out, this count is known to be wrong.
            let is_belied = |it: &&Following| it.faith == faith && it.secrecy.is_public(fact.first_round);
            if let Some((event, kind)) = fact.cause.event.zip(kind).filter(|_| !hidden.iter().any(is_belied)) {
                let remark = Remark::new(kind, fact.society);
                remarks.push((
                    event,
                    Remark {
                        faith: Some(faith),
                        count: if realms.is_empty() { height } else { realms.len() },
                        since: Some(since),
                        ..remark
                    },
                ));
            }
        }
    }
    remarks
}

impl<'r> At<'r> {
    /// A story for each faith that has had a following.
    pub(super) fn faiths(&self) -> Vec<Story<'r>> {
        let history = self.record.history;
        let known = history.followings.iter().filter(|it| it.first_round <= self.round && self.admits(&it.secrecy));
        let mut all = spreads(self.record, known);
        let begun = |faith: &'r Faith| Some((faith, all.get(&faith.id)?[0].fact.first_round));
        let mut faiths: Vec<(&Faith, Round)> = history.world.faiths.iter().filter_map(begun).collect();
        faiths.sort_by_cached_key(|(faith, first)| (*first, text::sort_key(&faith.name)));
        let story = |&(faith, first): &(&'r Faith, Round)| {
            let spreads = all.remove(&faith.id)?;
            let latest = spreads.last()?;
            let realms: Vec<_> = latest.realms.iter().copied().filter(|it| !self.has_fallen(*it)).collect();
            let last = if latest.realms.is_empty() { latest.fact.first_round } else { self.round };
            let societies = spreads.iter().map(|it| it.fact.society).collect();
            let parent = faiths.iter().map(|(it, _)| *it).find(|it| Some(it.id) == faith.parent);
            let sects = faiths.iter().copied().filter(|(it, _)| it.parent == Some(faith.id)).collect();
            let course = FaithCourse { faith, spreads, parent, sects, realms };
            let weight = (12 * course.height().realms.len() + 6 * course.sects.len()) as i32;
            Some(Story { plot: Plot::Faith(course), first, last, societies, weight })
        };
        faiths.iter().filter_map(story).collect()
    }
}
