//! The realms over the centuries: when each stood, how great it was, and when it was at war.

use std::cmp::Reverse;

use super::Sources;
use super::rolls::table;
use crate::chronicle::document::{Block, Lifeline, Part, Span, Stretch, Timeline};
use crate::chronicle::sift::record::At;
use crate::chronicle::sift::setting::Setting;
use crate::chronicle::word::prose::{self, curled};
use crate::chronicle::word::voice::Cues;
use crate::world::{Detail, Role, Round, Society, SocietyId, Year, text};

/// A shorter history has no shape to show.
const FEWEST_ROUNDS: usize = 12;
/// The rest are those that stood for the shortest time.
const MOST_REALMS: usize = 60;
const MOST_TICKS: i32 = 8;

pub fn realms(sources: &mut Sources) -> Option<Part> {
    if sources.only.is_some() || sources.rounds_told() < FEWEST_ROUNDS {
        return None;
    }
    let now = sources.record.public(sources.world.round);
    let calendar = &sources.world.calendar;
    let start = calendar.first_year(sources.first);
    let length = calendar.between(start, calendar.first_year(now.round + 1));
    let share = |year: Year| (calendar.between(start, year) as f32 / length as f32).clamp(0.0, 1.0);
    let stretch = |first: Round, last: Round, size| Stretch {
        from: share(calendar.first_year(first)),
        to: share(calendar.first_year(last + 1)),
        size,
    };
    let societies = sources.record.history.societies.iter().filter(|it| now.admits(&it.secrecy));
    let mut lives: Vec<_> = societies.map(|it| (it, sizes(&now, it, sources.first))).collect();
    lives.retain(|(_, sizes)| !sizes.is_empty());
    lives.sort_by_cached_key(|(it, sizes)| (Reverse(sizes.len()), text::sort_key(now.name(it.id.into()))));
    lives.truncate(MOST_REALMS);
    lives.sort_by_key(|(_, sizes)| sizes[0].0);
    let greatest = lives.iter().flat_map(|(_, sizes)| sizes).map(|(_, size)| *size).max()?.max(1) as f32;
    let (mut lines, mut rows) = (Vec::new(), Vec::new());
    for (society, sizes) in &lives {
        let name = curled(now.name(society.id.into()));
        let runs = sizes.chunk_by(|a, b| a.0 + 1 == b.0 && a.1 == b.1);
        let wars = sources.record.stories.wars.of_society(now, society.id).filter_map(|war| {
            let sum = war.reckon(&now);
            let stances = || sum.treaty.stances.iter().filter(|it| it.society == society.id);
            let joined = stances().next().filter(|_| sum.treaty.first_side_of(society.id).is_none());
            let left = stances().next_back().filter(|it| it.side.is_none()).map(|it| it.first_round);
            let last = left.or(sum.last_round).unwrap_or(now.round);
            (last >= sources.first).then(|| stretch(joined.map_or(war.first_round(), |it| it.first_round), last, 1.0))
        });
        let ages = sizes.chunk_by(|a, b| a.0 + 1 == b.0);
        let ages =
            ages.map(|run| calendar.span(calendar.first_year(run[0].0), calendar.last_year(run[run.len() - 1].0)));
        rows.push(vec![vec![Span::plain(&name)], vec![Span::plain(ages.collect::<Vec<_>>().join(", "))]]);
        lines.push(Lifeline {
            name,
            arms: society.arms.clone(),
            life: runs.map(|run| stretch(run[0].0, run[run.len() - 1].0, run[0].1 as f32 / greatest)).collect(),
            wars: wars.collect(),
        });
    }
    let steps = (0..9).flat_map(|power| [1, 2, 5].map(|times| times * 10i32.pow(power)));
    let step = steps.into_iter().find(|step| length / step < MOST_TICKS)?;
    let years = (start.0.div_euclid(step) + 1..).map_while(|count| count.checked_mul(step).map(Year));
    let years = years.take_while(|year| *year <= calendar.last_year(now.round)).filter(|year| year.0 != 0);
    let ticks = years.map(|year| (share(year), calendar.year(year))).collect();
    let voice = &mut sources.voice;
    let Block::Table(in_words) = table(voice, "timeline", &Cues::default(), rows) else { return None };
    let key = if sources.record.history.land.is_some() { "timeline.key.land" } else { "timeline.key" };
    let timeline = Timeline { ticks, lines, key: prose::plain(&voice.word(key)), in_words };
    let title = voice.word("timeline");
    sources.back_matter(title, vec![Block::Timeline(timeline)])
}

/// How great a society was in each round in which it stood: in provinces, or with no map by its Scope.
fn sizes(now: &At, society: &Society, since: Round) -> Vec<(Round, usize)> {
    let id: SocietyId = society.id;
    let facts = now.record.facts(society.id.into());
    let fates = facts.iter().filter(|fact| now.admits(&fact.secrecy)).filter_map(|fact| match fact.detail {
        Detail::Fallen(fallen) => Some((fact.first_round, fallen)),
        _ => None,
    });
    let fates: Vec<(Round, bool)> = fates.collect();
    // It still stands in the round of its fall.
    let stands = |round: &Round| {
        let before = &fates[..fates.partition_point(|(since, _)| since < round)];
        before.last().is_none_or(|(_, fallen)| !fallen) || fates[before.len()..].first() == Some(&(*round, false))
    };
    let has_map = now.record.history.land.as_ref().is_some_and(|land| now.admits(&land.map.secrecy));
    let size = |round: Round| match now.world().rules.key_of(Role::Scope) {
        _ if has_map => now.record.stories.realms.size(id, round),
        Some(scope) => (now.level(id, scope, round) + 5).max(1) as usize,
        None => 1,
    };
    (society.first_round.max(since).0..=now.round.0)
        .map(Round)
        .filter(stands)
        .map(|round| (round, size(round)))
        .collect()
}
