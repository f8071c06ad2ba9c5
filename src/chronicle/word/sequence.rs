//! Chapters told one after another, so that a wording rests until all the others of its section have had a turn.
//!
//! The turns are counted on the history as it would be if nobody had written or omitted anything. So the words that the
//! GM gives one chapter never shift those of the next.

use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::chapter::{self, Telling};
use super::voice::Turns;
use super::wordless::Wordless;
use crate::chronicle::sift::record::Record;
use crate::chronicle::{Error, Templates};
use crate::world::{Round, SocietyId};

/// The count starts afresh after this many rounds, so that telling one chapter never means rehearsing more.
const SPELL: i32 = 32;

/// The first round that has to be gone through before this one can be told.
pub fn start_of_spell(round: Round) -> Round {
    Round((round.0.max(1) - 1) / SPELL * SPELL + 1)
}

/// What `take` makes of each of some rounds' chapters, in order. The spells are told side by side.
pub fn tell<'r, T: Send>(
    record: &'r Record,
    templates: &Templates,
    rounds: RangeInclusive<Round>,
    only: Option<SocietyId>,
    take: impl Fn(Telling<'r>) -> Result<T, Error> + Sync,
) -> Result<Vec<T>, Error> {
    let wordless = Wordless::of(record.history);
    let bare = wordless.as_ref().map(|it| it.record(record.history));
    let tell_spell = |first: i32| {
        let last = Round(first + SPELL - 1).min(*rounds.end());
        let mut turns = Turns::default();
        let mut taken = Vec::new();
        for round in (first..=last.0).map(Round) {
            let mut next = None;
            if rounds.contains(&round) {
                let mut telling = chapter::tell(record, templates, round, only, turns.clone())?;
                next = bare.is_none().then(|| std::mem::take(&mut telling.turns));
                taken.push(take(telling)?);
            }
            if round < last {
                turns = match (next, &bare) {
                    (Some(next), _) => next,
                    (None, Some(bare)) => chapter::tell(bare, templates, round, only, turns)?.turns,
                    (None, None) => chapter::tell(record, templates, round, only, turns)?.turns,
                };
            }
        }
        Ok(taken)
    };
    let firsts: Vec<_> = (start_of_spell(*rounds.start()).0..=rounds.end().0).step_by(SPELL as usize).collect();
    // Gathered first, so that of several faults it is always the earliest that is reported.
    let spells: Vec<Result<Vec<T>, Error>> = firsts.into_par_iter().with_max_len(1).map(tell_spell).collect();
    Ok(spells.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
}
