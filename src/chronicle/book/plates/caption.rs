//! Who took what from whom, in words.

use std::cmp::Reverse;

use super::choice::Shift;
use crate::chronicle::document::Text;
use crate::chronicle::word::voice::{Cues, Voice};
use crate::chronicle::word::{numbers, prose};
use crate::geography::{Region, distance};
use crate::world::text::sort_key;
use crate::world::text::{list, running};
use crate::world::{Calendar, SocietyId};

const MOST_SENTENCES: usize = 3;
/// Of the realms from which one took land.
const MOST_LOSERS: usize = 2;
/// More provinces than this are counted, and not named.
const MOST_NAMED: usize = 3;

/// How far from the chief change others count as near, as a share of the map's diagonal.
const THEATRE: f32 = 0.2;
/// A plate is framed on the chief change if this share of all the changes is near it.
const LOCAL_SHARE: f32 = 0.4;

/// What one realm gained, or what one lost to nobody.
struct Deed {
    society: SocietyId,
    is_loss: bool,
    is_secret: bool,
    /// By former holder, the largest first.
    parts: Vec<(Option<SocietyId>, Vec<Region>)>,
}

impl Deed {
    fn regions(&self) -> impl Iterator<Item = Region> {
        self.parts.iter().flat_map(|(_, regions)| regions).copied()
    }
}

/// The caption, and the provinces to frame the plate on: none if the changes are all over the world.
pub fn caption(voice: &mut Voice, calendar: &Calendar, shift: &Shift) -> (Text, Vec<Region>) {
    let years = calendar.span(calendar.first_year(shift.since), calendar.last_year(shift.view.round));
    let mut sentences = vec![voice.say("label.plate", &Cues::default().naming("years", &years))];
    let mut deeds = deeds(shift);
    let is_local = keep_to_one_theatre(shift, &mut deeds);
    deeds.truncate(MOST_SENTENCES);
    for deed in &mut deeds {
        let mut losers = 0;
        deed.parts.retain(|(former, _)| {
            losers += usize::from(former.is_some());
            former.is_none() || losers <= MOST_LOSERS
        });
        sentences.push(prose::sentence(&clause(voice, shift, deed)));
    }
    let told: Vec<_> = deeds.iter().flat_map(Deed::regions).collect();
    let rest = shift.changed.len() - told.len();
    if rest > 0 {
        let key = if rest == 1 { "label.plate.other" } else { "label.plate.others" };
        sentences
            .push(prose::sentence(&voice.say(key, &Cues::default().with("number", numbers::cardinal(rest as i32)))));
    }
    (
        prose::spans(&sentences.join(" ")),
        if is_local { told.into_iter().chain(shift.named).collect() } else { Vec::new() },
    )
}

/// Drops the deeds that are far from the weightiest, if enough happened near that. Returns whether it did.
fn keep_to_one_theatre(shift: &Shift, deeds: &mut Vec<Deed>) -> bool {
    let Some(heart) = deeds.first().and_then(|deed| deed.regions().next()) else { return false };
    let ground = &shift.view.ground;
    let reach = THEATRE * distance([0.0; 2], ground.terrain.mesh.size());
    let is_near = |deed: &Deed| deed.regions().all(|region| ground.layout.distance(region, heart) <= reach);
    let near: usize = deeds.iter().filter(|deed| is_near(deed)).map(|deed| deed.regions().count()).sum();
    let is_local = is_near(&deeds[0]) && near as f32 >= LOCAL_SHARE * shift.changed.len() as f32;
    deeds.retain(|deed| !is_local || is_near(deed));
    is_local
}

/// What the chapter is named for comes first. Then conquests come before settlements and losses, and the larger before the smaller.
fn deeds(shift: &Shift) -> Vec<Deed> {
    let mut deeds: Vec<Deed> = Vec::new();
    for &(region, former) in &shift.changed {
        let province = &shift.view.provinces[region.0];
        let Some(society) = province.holder.or(former) else { continue };
        let (is_loss, is_secret) = (province.holder.is_none(), province.is_secret);
        let same = deeds.iter().position(|it| (it.society, it.is_loss, it.is_secret) == (society, is_loss, is_secret));
        let at = same.unwrap_or(deeds.len());
        deeds.extend(same.is_none().then_some(Deed { society, is_loss, is_secret, parts: Vec::new() }));
        match deeds[at].parts.iter_mut().find(|(other, _)| *other == former) {
            Some((_, regions)) => regions.push(region),
            None => deeds[at].parts.push((former, vec![region])),
        }
    }
    let is_named = |regions: &[Region]| regions.first().is_some_and(|first| Some(*first) == shift.named);
    deeds.iter_mut().for_each(|it| it.parts.sort_by_key(|(_, regions)| Reverse((is_named(regions), regions.len()))));
    let taken = |deed: &Deed| {
        deed.parts.iter().filter(|it| it.0.is_some() && !deed.is_loss).map(|it| it.1.len()).sum::<usize>()
    };
    deeds.sort_by_key(|deed| Reverse((is_named(&deed.parts[0].1), taken(deed), deed.regions().count())));
    deeds
}

fn clause(voice: &mut Voice, shift: &Shift, deed: &Deed) -> String {
    let view = &shift.view;
    let called = |society| running(view.realm(society).map_or("", |realm| &realm.name));
    let cues = Cues::default().naming("society", &called(deed.society));
    let mut taken = Vec::new();
    let mut other = None;
    for (former, regions) in &deed.parts {
        let mut names: Vec<_> = regions.iter().map(|region| running(&view.provinces[region.0].name)).collect();
        names.sort_by_cached_key(|name| sort_key(name));
        let place = match names.len() {
            ..=MOST_NAMED => prose::escaped(&list(names)),
            count => voice.say("label.plate.count", &Cues::default().with("number", numbers::cardinal(count as i32))),
        };
        let Some(former) = former.filter(|_| !deed.is_loss) else {
            other = Some(place);
            continue;
        };
        let lost = shift.changed.iter().filter(|(_, it)| *it == Some(former)).count();
        let is_last = lost == regions.len() && view.provinces.iter().all(|it| it.holder != Some(former));
        let key = if is_last { "label.plate.last" } else { "label.plate.from" };
        taken.push(voice.say(key, &Cues::default().with("place", place).naming("target", &called(former))));
    }
    let took = if shift.landed.contains(&deed.society) { "label.plate.took" } else { "label.plate.arose" };
    // The comma keeps the two apart, since either may have an "and" of its own.
    let names = taken.join(", and ");
    let took = (!taken.is_empty()).then(|| voice.say(took, &cues.clone().with("names", names)));
    let clause = match (took, other) {
        (Some(took), Some(place)) => voice.say("label.plate.both", &cues.with("clause", took).with("place", place)),
        (Some(took), None) => took,
        (None, place) if deed.is_loss => voice.say("label.plate.lost", &cues.maybe("place", place)),
        (None, place) => voice.say("label.plate.settled", &cues.maybe("place", place)),
    };
    if deed.is_secret { voice.frame("label.tie.secret", &Cues::default(), clause) } else { clause }
}
