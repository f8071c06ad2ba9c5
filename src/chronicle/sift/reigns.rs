//! What a reign came to, and the line that it belongs to.

use super::record::At;
use super::setting::Setting;
use super::wars::War;
use crate::world::{Event, KinKind, Office, PersonId, Round, Year};

/// A reign is the longest only among this many.
const RIVALS: usize = 4;

pub struct Reign<'r> {
    pub ruler: PersonId,
    /// The wars that began and ended in it, oldest first.
    pub won: Vec<&'r War<'r>>,
    pub lost: Vec<&'r War<'r>>,
    /// Its society had no part in any war.
    pub was_peaceful: bool,
    /// In provinces, at its beginning and its end. Both are 0 with no map.
    pub land: [usize; 2],
    pub is_longest: bool,
}

impl<'r> At<'r> {
    /// Up to this round, or to its end.
    pub fn reign(&self, office: &Office) -> Reign<'r> {
        let stories = &self.record.stories;
        let society = office.society;
        let last = office.last_round.unwrap_or(self.round).min(self.round);
        // A round's deeds are told as those of whoever reigned as it began.
        let is_from_start =
            office.first_year <= self.world().calendar.first_year(office.first_round) && !self.took_over(office);
        let first = if is_from_start { office.first_round } else { office.first_round + 1 }.max(Round::FIRST);
        let mut reign = Reign {
            ruler: office.person,
            won: Vec::new(),
            lost: Vec::new(),
            was_peaceful: true,
            land: [(first - 1).max(Round::FIRST), last].map(|round| stories.realms.size(society, round)),
            is_longest: self.is_longest(office),
        };
        let end = self.in_round(last);
        let death = office.ended_by.event.and_then(|id| self.event(id)).filter(|it| it.round == self.round);
        let is_after = |event: &Event| death.is_some_and(|it| (event.round, event.position) > (it.round, it.position));
        let mut older = 0;
        for war in stories.wars.of_society(end, society) {
            let sum = war.reckon(&end);
            if war.first_round() < first {
                reign.was_peaceful &= sum.last_round.is_some_and(|over| over < first);
                // Few wars outlast many later ones.
                older += 1;
                if older > RIVALS {
                    break;
                }
                continue;
            }
            reign.was_peaceful = false;
            let is_over = sum.last_round.is_some() && !war.closing(&end).is_some_and(is_after);
            match sum.victor.filter(|_| is_over && !sum.was_cut_short) {
                Some(side) if sum.side_of(society) == Some(side) => reign.won.insert(0, war),
                Some(_) => reign.lost.insert(0, war),
                None => {}
            }
        }
        reign
    }

    /// The reigns that were handed down from parent to child as far as this one, oldest first.
    pub fn line(&self, office: &'r Office) -> Vec<&'r Office> {
        let mut line = vec![office];
        let mut parents = self.kin(office.person, KinKind::Parent);
        for before in self.reigns_before(office) {
            let theirs = self.kin(before.person, KinKind::Parent);
            let is_sibling = theirs.iter().any(|parent| parents.contains(parent));
            if !parents.contains(&before.person) && !is_sibling {
                break;
            }
            line.push(before);
            parents = theirs;
        }
        line.reverse();
        line
    }

    /// Whether a reign began with an accession in the round in which the last one ended.
    pub fn took_over(&self, office: &Office) -> bool {
        let is_handover = |old: &Office| old.last_round == Some(office.first_round);
        office.cause.is_some() && !office.beside && self.reigns_before(office).next().is_some_and(is_handover)
    }

    /// Latest first.
    fn reigns_before(&self, office: &Office) -> impl Iterator<Item = &'r Office> {
        let at = *self;
        let id = office.id;
        let reigns = self.record.reigns(office.society);
        let begun = &reigns[..reigns.partition_point(|it| it.first_year <= office.first_year)];
        let earlier = begun.iter().rev().skip_while(move |it| it.id != id).skip(1);
        earlier.copied().filter(move |it| at.admits(&it.secrecy))
    }

    fn is_longest(&self, office: &Office) -> bool {
        let calendar = &self.world().calendar;
        let end = |it: &Office| -> Year {
            it.last_year.filter(|_| it.last_round <= Some(self.round)).unwrap_or(calendar.last_year(self.round))
        };
        let years = |it: &Office| calendar.between(it.first_year, end(it));
        self.reigns_before(office).all(|it| years(it) < years(office))
            && self.reigns_before(office).nth(RIVALS - 1).is_some()
    }
}
