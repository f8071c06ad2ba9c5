//! The shape of a chapter: which of a round's public events lead, which belong together, and in what order.

pub mod notes;
pub mod order;
mod quarrels;

use std::cmp::Reverse;

use crate::chronicle::sift::record::At;
use crate::chronicle::sift::setting::{Setting, other_side};
use crate::chronicle::sift::story_kind::{Grade, StoryKind};
use crate::chronicle::sift::tales;
use crate::chronicle::sift::wars::fallen_in;
use crate::world::*;

/// The weight from which a story that no player has a part in is told in full, and how many may be.
const LEADING: i32 = 45;
const MOST_LEADING: usize = 4;
/// A chapter with nothing so weighty is a quiet one.
const GREAT: i32 = 66;
const SMALL: i32 = 20;
const MOST_DRIFT: usize = 1;
/// A followed ruler's death weighs one more for each year of the reign, up to this.
const LONG_REIGN: i32 = 35;

/// A run of events that are told together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storyline {
    /// The societies that begin in this round.
    Foundings,
    /// All that passed between two societies who had a war or a crisis, or made and broke a treaty.
    Quarrel(Pair),
    Society(SocietyId),
    /// The end of a followed ruler's reign, told after everything that the ruler had a hand in.
    Passing(SocietyId),
    /// The secrets of an earlier round that came out in this one.
    Revealed(Round),
    World,
}

impl Storyline {
    pub fn societies(self) -> Vec<SocietyId> {
        match self {
            Self::Quarrel(pair) => pair.both().into(),
            Self::Society(id) | Self::Passing(id) => vec![id],
            Self::Foundings | Self::Revealed(_) | Self::World => Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    Full,
    /// In its storyline's passage, but in passing.
    Brief,
    Elsewhere,
    /// A death, or the accession that followed it.
    Obituary,
    Omitted,
}

#[derive(Clone, Copy)]
pub struct Slot<'r> {
    pub event: &'r Event,
    pub story: StoryKind,
    pub weight: i32,
    pub storyline: Storyline,
    pub tier: Tier,
}

impl Slot<'_> {
    pub fn leads(&self) -> bool {
        self.tier <= Tier::Brief
    }

    pub fn is_death(&self) -> bool {
        self.story == StoryKind::Milestone(Milestone::Death)
    }

    pub fn is_fall(&self) -> bool {
        self.fallen().is_some()
    }

    /// The society that it puts an end to.
    pub fn fallen(&self) -> Option<SocietyId> {
        let is_fall = matches!(self.story, StoryKind::Milestone(Milestone::Fall | Milestone::Merger));
        self.event.society.filter(|_| is_fall).or_else(|| fallen_in(self.event))
    }

    /// Matters of one theme stand together under "Elsewhere", and may share a sentence.
    pub fn theme(&self) -> u8 {
        match self.story {
            _ if matches!(self.storyline, Storyline::Quarrel(_)) => 0,
            StoryKind::War | StoryKind::Raid => 1,
            StoryKind::CivilWar | StoryKind::Revolution | StoryKind::Crisis | StoryKind::Milestone(_) => 2,
            StoryKind::Disaster | StoryKind::Happening => 3,
            StoryKind::Deed | StoryKind::Note | StoryKind::Tale => 4,
            StoryKind::Orientation | StoryKind::Drift => 5,
            StoryKind::Faith(_) => 6,
        }
    }

    /// Whether it is another society's doing, told in the passage of the one that it was done to.
    pub fn is_foreign(&self) -> bool {
        matches!((self.storyline, self.event.society), (Storyline::Society(own), Some(actor)) if own != actor)
    }

    /// "won" or "lost", for the society whose storyline it is in. What others did is neither its luck nor its fault.
    pub fn side(&self) -> Option<&'static str> {
        match self.story {
            _ if self.is_foreign() || !matches!(self.storyline, Storyline::Society(_)) => None,
            story if story.is_blow() => story.hurt(self.event).then_some("lost"),
            _ => Grade::of(self.event).map(Grade::side),
        }
    }

    /// Its society, if it concerns that one alone.
    pub fn seat(&self) -> Option<SocietyId> {
        self.event.society.filter(|_| match self.story {
            StoryKind::Milestone(turn) => turn == Milestone::Accession,
            StoryKind::Faith(_) => false,
            _ => self.event.target.is_none() && self.event.person.is_none(),
        })
    }

    /// Whether anybody has put words of their own to it.
    pub fn is_worded(&self) -> bool {
        !(self.event.prose.trim().is_empty() && self.event.title.is_empty() && self.event.incidentals.is_empty())
    }
}

/// The events in the order of telling. `followed` societies always get a passage; with `only`, no others are told.
pub fn plan<'r>(at: &At<'r>, followed: &[SocietyId], only: Option<SocietyId>) -> Vec<Slot<'r>> {
    let events = at.record.events(at.round).iter().chain(at.record.revelations(at.round)).copied();
    let events =
        events.filter(|event| event.secrecy.is_public(at.round) && only.is_none_or(|id| concerns(at, event, id)));
    let mut slots: Vec<Slot> = events.map(|event| slot(at, event, followed)).collect();
    for place in 0..slots.len() {
        // A duel or scene goes with the event that it decided.
        let linked = tales::linked(at.record.history, slots[place].event);
        if let Some(other) = slots.iter().position(|slot| Some(slot.event.id) == linked) {
            slots[place].storyline = slots[other].storyline;
            slots[other].weight += 25;
        }
    }
    quarrels::gather(at, &mut slots);
    // All that concerns a society that falls is told before its fall, and so cannot be left to "Elsewhere".
    let is_news = |slot: &&Slot| slot.leads() && !matches!(slot.storyline, Storyline::Revealed(_));
    let fallen: Vec<SocietyId> = slots.iter().filter(is_news).filter_map(Slot::fallen).collect();
    for slot in slots.iter_mut().filter(|slot| matches!(slot.storyline, Storyline::Society(_))) {
        let doomed = [slot.event.society, slot.event.target].into_iter().flatten().find(|id| fallen.contains(id));
        let is_followed = slot.storyline.societies().iter().any(|society| followed.contains(society));
        if let Some(doomed) = doomed.filter(|_| slot.is_fall() || !is_followed) {
            slot.storyline = Storyline::Society(doomed);
            if slot.story == StoryKind::Drift && slot.event.prominence == Prominence::Auto && !slot.is_worded() {
                slot.tier = Tier::Omitted;
            }
        }
    }
    order::set_passings_apart(&mut slots, &fallen);
    let mut storylines = leading_storylines(&slots, followed, &fallen);
    order::in_time(&mut storylines, &slots);
    // The small business of a society that nobody plays is no part of its great story.
    let belongs = |slot: &Slot| {
        let is_watched = slot.storyline.societies().iter().any(|id| followed.contains(id) || fallen.contains(id));
        slot.leads()
            && (is_watched
                || slot.weight >= SMALL
                || !matches!(slot.storyline, Storyline::Society(_))
                || slot.is_worded())
    };
    // A quiet round has room for one deed in full, and not for one of each society.
    let chief = slots.iter().filter(|slot| slot.leads()).min_by_key(|slot| Reverse(slot.weight));
    let only_in_full = chief.filter(|_| is_quiet(&slots)).map(|slot| slot.storyline);
    let mut ordered = Vec::new();
    for storyline in &storylines {
        let (mut own, rest): (Vec<Slot>, _) =
            slots.iter().partition(|slot| slot.storyline == *storyline && belongs(slot));
        slots = rest;
        order::arrange(at, &mut own, only_in_full.is_none_or(|it| it == *storyline));
        ordered.extend(own);
    }
    gather(at, &mut slots, followed);
    ordered.extend(slots);
    order::set_aid_beside(&mut ordered);
    order::set_new_rulers_beside(at, &mut ordered);
    order::set_cessions_in_time(&mut ordered);
    order::as_placed(ordered)
}

pub fn home(at: &At, event: &Event) -> Option<SocietyId> {
    let is_loose_note = event.topic == Topic::Note && event.subjects().next().is_none();
    if is_loose_note {
        return notes::named(at, &event.prose).first().copied();
    }
    event.society.or_else(|| at.home(event.person?))
}

pub fn concerns(at: &At, event: &Event, society: SocietyId) -> bool {
    let subject = society.into();
    let is_changed = event.changes().any(|change| change.subjects().contains(&subject));
    let is_born = at.record.societies.get(&society).is_some_and(|society| society.cause.is(event.id));
    let is_named = event.subjects().next().is_none() && event.prose.contains(at.name(subject));
    home(at, event) == Some(society) || event.target == Some(society) || is_changed || is_born || is_named
}

fn slot<'r>(at: &At<'r>, event: &'r Event, followed: &[SocietyId]) -> Slot<'r> {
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

/// Nothing great happened, and nobody wrote anything.
pub fn is_quiet(slots: &[Slot]) -> bool {
    let is_written = |slot: &Slot| slot.story == StoryKind::Tale || !slot.event.prose.trim().is_empty();
    slots.iter().filter(|slot| slot.tier != Tier::Omitted).all(|slot| slot.weight < GREAT && !is_written(slot))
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

/// The weightiest first; after each, those that carry on with the same societies.
fn leading_storylines(slots: &[Slot], followed: &[SocietyId], fallen: &[SocietyId]) -> Vec<Storyline> {
    let mut heads: Vec<&Slot> = slots.iter().filter(|slot| slot.leads()).collect();
    // A death may name the chapter, but it is no reason to tell of its society first.
    heads.sort_by_key(|slot| (slot.is_death() && slot.event.prominence == Prominence::Auto, Reverse(slot.weight)));
    let (mut storylines, mut others) = (Vec::new(), 0);
    for slot in heads {
        let is_due = slot.storyline.societies().iter().any(|it| followed.contains(it) || fallen.contains(it))
            || slot.event.prominence == Prominence::Leading
            || matches!(slot.storyline, Storyline::Foundings | Storyline::Revealed(_))
            || slot.is_fall()
            || matches!(slot.story, StoryKind::Note | StoryKind::Tale)
            || slot.event.prose.len() > 300;
        let has_room = others < MOST_LEADING && slot.weight >= LEADING || storylines.is_empty() && followed.is_empty();
        if !storylines.contains(&slot.storyline) && (is_due || has_room) {
            others += usize::from(!is_due);
            storylines.push(slot.storyline);
        }
    }
    for next in 1..storylines.len() {
        let last = storylines[next - 1].societies();
        if let Some(akin) = storylines[next..].iter().position(|it| it.societies().iter().any(|id| last.contains(id))) {
            storylines[next..=next + akin].rotate_right(1);
        }
    }
    storylines
}

/// Sorts what does not lead by theme, with each society's own affairs together, and leaves out all but a little of the slow drift.
fn gather(at: &At, slots: &mut [Slot], followed: &[SocietyId]) {
    let is_mourned = |society: Option<SocietyId>| {
        let reigns = society.map_or_else(Vec::new, |society| at.reigns(society));
        let ends = |slot: &Slot| reigns.iter().any(|reign| reign.ended_by.is(slot.event.id));
        slots.iter().any(|slot| slot.tier == Tier::Obituary && ends(slot))
    };
    let follows_death = |slot: &Slot| {
        let reigns = slot.event.person.map_or_else(Vec::new, |person| at.offices(person));
        let reign = reigns.iter().find(|office| office.rules && office.cause.is(slot.event.id));
        slot.tier == Tier::Full && !slot.is_worded() && is_mourned(reign.map(|reign| reign.society))
    };
    let tiers: Vec<_> = (slots.iter())
        .map(|slot| if follows_death(slot) { Tier::Obituary } else { slot.tier.max(Tier::Elsewhere) })
        .collect();
    slots.iter_mut().zip(tiers).for_each(|(slot, tier)| slot.tier = tier);
    let is_followed = |slot: &Slot| slot.storyline.societies().iter().any(|society| followed.contains(society));
    slots.sort_by_key(|slot| (slot.theme(), slot.story == StoryKind::Drift && !is_followed(slot)));
    let mut topics: Vec<&str> = Vec::new();
    for slot in
        slots.iter_mut().filter(|slot| slot.story == StoryKind::Drift && slot.event.prominence == Prominence::Auto)
    {
        if topics.len() < MOST_DRIFT && !topics.contains(&slot.event.topic.key()) {
            topics.push(slot.event.topic.key());
        } else if !slot.is_worded() {
            slot.tier = Tier::Omitted;
        }
    }
    let seats: Vec<_> = slots.iter().map(|slot| slot.seat().filter(|_| slot.tier == Tier::Elsewhere)).collect();
    let first_of =
        |place: usize| seats.iter().position(|seat| seat.is_some() && *seat == seats[place]).unwrap_or(place);
    let mut places: Vec<_> = slots.iter().enumerate().map(|(place, slot)| (first_of(place), *slot)).collect();
    places.sort_by_key(|(place, _)| *place);
    slots.iter_mut().zip(places).for_each(|(slot, (_, next))| *slot = next);
    order::by_date(slots);
}
