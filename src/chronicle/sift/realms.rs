//! How much land each realm held, as everybody knew it, and the turns in that: a province won back, a rise, a decline.

use std::collections::{BTreeMap, HashMap};

use super::remarks::{Remark, RemarkKind};
use crate::edition::History;
use crate::world::{EventId, Holding, KnownTo, ProvinceId, Round, Secrecy, SocietyId};

/// A province is a bone of contention once it has passed between realms this often.
pub const CONTESTED: usize = 4;
/// A smaller realm is too small to be called great, or to be said to decline.
pub const SIZEABLE: usize = 6;

#[derive(Default)]
pub struct Realms {
    /// At the end of each round in which it changed.
    sizes: HashMap<SocietyId, Vec<(Round, usize)>>,
    /// Oldest first.
    pub tenures: BTreeMap<ProvinceId, Vec<Tenure>>,
}

#[derive(Clone, Copy)]
pub struct Tenure {
    pub holder: Option<SocietyId>,
    pub since: Round,
}

/// The last event of a round that added to a realm, and the last that took from it.
type Turns = BTreeMap<SocietyId, [Option<EventId>; 2]>;

impl Realms {
    pub fn of(history: &History) -> (Self, Vec<(EventId, Remark)>) {
        let mut realms = Self::default();
        let mut remarks = Vec::new();
        let Some(land) = &history.land else { return (realms, remarks) };
        let known = land.holdings.iter().enumerate().filter_map(|(place, it)| {
            let round = comes_out(&it.secrecy)?.max(comes_out(&land.map.secrecy)?).max(it.first_round);
            (round <= *history.rounds.end()).then_some((round, place, it))
        });
        let mut known: Vec<(Round, usize, &Holding)> = known.collect();
        known.sort_by_key(|(round, place, _)| (*round, *place));
        let mut latest = HashMap::new();
        let mut standing = Standing::default();
        for run in known.chunk_by(|a, b| a.0 == b.0) {
            let round = run[0].0;
            let mut turns = Turns::new();
            for &(_, place, holding) in run {
                // An old secret that comes out does not undo what has happened since.
                let newest = latest.entry(holding.province).or_insert(place);
                let tenures = realms.tenures.entry(holding.province).or_default();
                let former = tenures.last().and_then(|it| it.holder);
                *newest = place.max(*newest);
                if *newest != place || former == holding.society {
                    continue;
                }
                let event = holding.cause.event.filter(|_| holding.first_round == round);
                tenures.push(Tenure { holder: holding.society, since: round });
                remarks.extend(event.zip(on_province(holding.province, tenures)));
                if let Some(winner) = holding.society {
                    *standing.sizes.entry(winner).or_default() += 1;
                    turns.entry(winner).or_default()[0] = event;
                }
                if let Some(loser) = former {
                    standing.sizes.entry(loser).and_modify(|size| *size -= 1);
                    turns.entry(loser).or_default()[1] = event;
                }
            }
            for society in turns.keys() {
                realms.sizes.entry(*society).or_default().push((round, standing.sizes[society]));
            }
            remarks.extend(standing.take_stock(round, &turns));
        }
        (realms, remarks)
    }

    /// In provinces, at the end of a round.
    pub fn size(&self, society: SocietyId, round: Round) -> usize {
        self.course(society, round).last().map_or(0, |(_, size)| *size)
    }

    /// Each size that it has had up to a round, with the round in which it came to it.
    pub fn course(&self, society: SocietyId, round: Round) -> &[(Round, usize)] {
        let sizes = self.sizes.get(&society).map_or(&[][..], Vec::as_slice);
        &sizes[..sizes.partition_point(|(since, _)| *since <= round)]
    }

    /// At the end of a round.
    pub fn tenure(&self, province: ProvinceId, round: Round) -> Option<Tenure> {
        self.tenures.get(&province)?.iter().rfind(|it| it.since <= round).copied()
    }
}

#[derive(Default)]
struct Standing {
    sizes: HashMap<SocietyId, usize>,
    /// Each one's greatest extent since it was last said to have declined.
    peaks: HashMap<SocietyId, (usize, Round)>,
    greatest: Option<SocietyId>,
}

impl Standing {
    fn take_stock(&mut self, round: Round, turns: &Turns) -> Vec<(EventId, Remark)> {
        let mut remarks = Vec::new();
        for (&society, [gain, loss]) in turns {
            let size = self.sizes[&society];
            let about = |kind, count, since| Remark { count, since, ..Remark::new(kind, society) };
            let peak = self.peaks.entry(society).or_insert((size, round));
            if size > peak.0 || size == 0 {
                *peak = (size, round);
            } else if peak.0 >= SIZEABLE && 2 * size <= peak.0 {
                remarks.extend(loss.map(|event| (event, about(RemarkKind::Halved, peak.0, Some(peak.1)))));
                *peak = (size, round);
            }
            let is_greatest = self.sizes.iter().all(|(other, theirs)| *other == society || *theirs < size);
            if is_greatest && self.greatest.replace(society) != Some(society) && size >= SIZEABLE {
                remarks.extend(gain.map(|event| (event, about(RemarkKind::Greatest, size, None))));
            }
        }
        remarks
    }
}

/// How often a province has passed from one realm to another.
pub fn passings(tenures: &[Tenure]) -> usize {
    tenures.windows(2).filter(|pair| pair[0].holder.is_some() && pair[1].holder.is_some()).count()
}

fn on_province(province: ProvinceId, tenures: &[Tenure]) -> Option<Remark> {
    let (now, before) = tenures.split_last()?;
    let holder = now.holder.filter(|_| before.last().is_some_and(|it| it.holder.is_some()))?;
    let lost = before.iter().rposition(|it| it.holder == now.holder).map(|own| tenures[own + 1].since);
    let about = |kind| Remark { place: Some(province), ..Remark::new(kind, holder) };
    match (passings(tenures), lost) {
        (count @ CONTESTED.., _) => Some(Remark { count, ..about(RemarkKind::Contested) }),
        (_, Some(lost)) if lost + 1 < now.since => Some(Remark { since: Some(lost), ..about(RemarkKind::Regained) }),
        _ => None,
    }
}

/// The round from which everybody knows a fact, if they ever do.
fn comes_out(secrecy: &Secrecy) -> Option<Round> {
    match secrecy.known_to {
        _ if secrecy.prepared => None,
        KnownTo::All => Some(Round(0)),
        _ => secrecy.revealed,
    }
}
