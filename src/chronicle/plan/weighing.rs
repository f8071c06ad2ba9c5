//! The weight, storyline and tier that an event has by itself, before the rest of its chapter is looked at.

use super::{Slot, Storyline, Tier, home};
use crate::chronicle::sift::record::At;
use crate::chronicle::sift::setting::{Setting, other_side};
use crate::chronicle::sift::story_kind::StoryKind;
use crate::world::{Change, Event, EventKind, Milestone, Pair, Prominence, Round, SocietyId, Treaty, TreatyKind};

/// A followed ruler's death weighs one more for each year of the reign, up to this.
const LONG_REIGN: i32 = 35;

pub fn weigh<'r>(at: &At<'r>, event: &'r Event, followed: &[SocietyId]) -> Slot<'r> {
    let story = StoryKind::of(&at.world().rules, event);
    if event.round < at.round {
        let (weight, tier) = match event.prominence {
            Prominence::Omitted => (0, Tier::Omitted),
            Prominence::Elsewhere => (0, Tier::Full),
            Prominence::Auto => (story.weight(event) + 20, Tier::Full),
            Prominence::Leading => (story.weight(event) + 120, Tier::Full),
        };
        return Slot { event, story, weight, storyline: Storyline::Revealed(event.round), tier };
    }
    let is_followed = |society: Option<SocietyId>| society.is_some_and(|society| followed.contains(&society));
    let society = home(at, event);
    let of_war = |change: &Change| {
        matches!(
            change,
            Change::Begin { kind: TreatyKind::War, .. }
                | Change::End { kind: TreatyKind::War, .. }
                | Change::Stance { .. }
        )
    };
    let is_quarrel = |a, b| {
        let is_fighting = story == StoryKind::Raid || event.topic.preset() == Some("peace");
        matches!(story, StoryKind::War | StoryKind::Crisis)
            || at.record.stories.wars.of_event(at, event).iter().any(|war| war.treaty.has_involved(b))
            || event.changes().any(of_war)
            || is_fighting && (at as &dyn Setting).treaty(TreatyKind::War, a, Some(b)).is_some()
    };
    let storyline = match (society, event.target) {
        // All the fronts of one war are one story, under the two who began it.
        (Some(a), Some(b)) if is_quarrel(a, b) => {
            let war = (at as &dyn Setting).treaty(TreatyKind::War, a, Some(b)).and_then(Treaty::war_key);
            Storyline::Quarrel(war.map_or(Pair::new(a, b), |war| Pair::new(war.attacker, war.defender)))
        }
        _ if story == StoryKind::Milestone(Milestone::Founding) && event.prose.trim().is_empty() => {
            Storyline::Foundings
        }
        (Some(_), Some(b)) if !is_followed(society) && is_followed(Some(b)) => Storyline::Society(b),
        (Some(a), _) => Storyline::Society(a),
        (None, _) => Storyline::World,
    };
    let reign = event.person.filter(|_| story == StoryKind::Milestone(Milestone::Death));
    let reign = reign.and_then(|person| (at as &dyn Setting).last_reign(person));
    let reign = reign.filter(|(reign, _)| reign.ended_by.is(event.id) && is_followed(Some(reign.society)));
    let storyline = reign.map_or(storyline, |(reign, _)| Storyline::Society(reign.society));
    let tier = match (event.prominence, story) {
        (Prominence::Omitted, _) => Tier::Omitted,
        (Prominence::Leading, _) => Tier::Full,
        (Prominence::Auto, _) if reign.is_some() => Tier::Full,
        (_, StoryKind::Milestone(Milestone::Death)) if event.person.is_some() => Tier::Obituary,
        (Prominence::Elsewhere, _) => Tier::Elsewhere,
        _ if goes_without_saying(at, event) => Tier::Omitted,
        (_, StoryKind::Drift) if event.prose.trim().is_empty() => Tier::Elsewhere,
        _ => Tier::Full,
    };
    let played = 15 * i32::from(is_followed(society) || is_followed(event.target));
    let promoted = 100 * i32::from(event.prominence == Prominence::Leading);
    let mourned = reign.map_or(0, |(_, years)| years.clamp(0, LONG_REIGN));
    Slot {
        event,
        story,
        weight: story.weight(event) + in_history(at, event) + played + promoted + mourned,
        storyline,
        tier,
    }
}

/// What an event weighs beyond itself, as the beginning or the end of a long story.
fn in_history(at: &At, event: &Event) -> i32 {
    let stories = &at.record.stories;
    let ended = stories.wars.closed_by(at, event).into_iter().map(|war| 10 + war.reckon(at).weight / 4);
    let begun = stories.wars.opened_by(at, event).filter(|_| event.verdict.is_none()).map(|_| 25);
    ended.chain(begun).max().unwrap_or(0) + stories.remarks(event).first().map_or(0, |remark| remark.weight())
}

/// A reign that starts with the society itself, the end of one that the next accession tells, or the
/// second side of a crisis, which is told with the first.
fn goes_without_saying(at: &At, event: &Event) -> bool {
    let reigns = event.society.map_or_else(Vec::new, |society| at.reigns(society));
    let is_implied = match event.milestone() {
        Some(Milestone::Accession) => reigns.first().is_some_and(|first| {
            let founded = at.record.societies.get(&first.society).map_or(Round::FIRST, |society| society.first_round);
            first.cause.is(event.id) && first.first_year == at.world().calendar.first_year(founded)
        }),
        Some(Milestone::Abdication) => {
            reigns.windows(2).any(|pair| pair[0].ended_by.is(event.id) && pair[1].cause.is_some())
        }
        _ => {
            let is_slight =
                |it: &Change| matches!(it, Change::Effect { .. } | Change::Relation { .. } | Change::Flag { .. });
            event.kind() == EventKind::Juncture
                && event.changes().all(is_slight)
                && other_side(at, event)
                    .is_some_and(|first| first.position < event.position && first.prose.trim().is_empty())
        }
    };
    is_implied && event.prose.trim().is_empty() && event.title.is_empty() && event.incidentals.is_empty()
}
