//! A war as one record: what it was fought over, and its course from the first blow to the peace.

use super::EventFilter;
use crate::edition::Edition;
use crate::store::Result;
use crate::world::ruleset::Conflict;
use crate::world::{
    Change, Detail, Event, EventKind, ProvinceId, Refusal, Round, Side, Status, Treaty, TreatyKind, World, reading,
    text,
};

/// How many of each party's latest events are searched for a war's battles.
const MOST_READ: usize = 2_000;

pub struct WarCourse {
    /// As it stood in the round of the world that it was read for.
    pub war: Treaty,
    /// The GM's words, or else the province at stake, or else the event that began it.
    pub cause: Option<String>,
    pub stake: Option<ProvinceId>,
    /// Oldest first.
    pub steps: Vec<WarStep>,
}

pub struct WarStep {
    pub event: Event,
    pub is_battle: bool,
    /// "Varn → Sele: War, Great success". Empty where the changes say it all.
    pub deed: String,
    /// What it did to the war and to the land, in words, each with its place among the event's changes.
    pub changes: Vec<(usize, String)>,
}

impl Edition<'_> {
    /// All that had begun by a round, as they then stood, oldest first.
    pub fn wars(&self, round: Round) -> Result<Vec<Treaty>> {
        let wars = self.filter(self.store.wars()?)?.into_iter().filter(|war| war.first_round <= round);
        Ok(wars.map(|war| war.in_round(round)).collect())
    }

    /// By its name, by one society that has a part in it, or by two as "Varn v Sele". An open war comes first.
    pub fn find_war(&self, typed: &str, round: Round) -> Result<std::result::Result<Treaty, Refusal>> {
        let wars = self.wars(round)?;
        let bare = |name: &str| text::running(name.trim()).trim_start_matches("the ").to_owned();
        let is_named = |war: &&Treaty| !war.name.is_empty() && text::same_name(&bare(&war.name), &bare(typed));
        let mut meant: Vec<_> = wars.iter().filter(is_named).collect();
        if meant.is_empty() {
            let parties = typed.split(" v ").map(|name| self.find_society(name)).collect::<Result<Vec<_>>>()?;
            let has_all = |war: &&Treaty| parties.iter().all(|it| it.as_ref().is_ok_and(|it| war.has_involved(*it)));
            meant = wars.iter().filter(has_all).collect();
        }
        let open: Vec<_> = meant.iter().filter(|war| war.is_open(round)).collect();
        Ok(match (&open[..], meant.last()) {
            ([war], _) => Ok(Treaty::clone(war)),
            ([], Some(war)) => Ok(Treaty::clone(war)),
            ([], None) => {
                let names = wars.iter().map(|war| war.name.as_str()).filter(|name| !name.is_empty());
                Err(reading::unknown("a war, or a society that has fought one", typed, names))
            }
            _ => Err(Refusal::new(
                format!("{} may mean any of {} open wars.", text::quoted(typed), open.len()),
                "Give the war's own name, or two of its parties, as in “Varn v Sele”.",
            )),
        })
    }

    /// Up to the round of `world`, which is this audience's.
    pub fn war_course(&self, war: Treaty, world: &World) -> Result<WarCourse> {
        let war = war.in_round(world.round);
        let rounds = war.first_round..=war.last_round.unwrap_or(world.round).min(world.round);
        let mut events = Vec::new();
        for society in war.ever_on(Side::Attackers) {
            let filter = EventFilter { society: Some(society), rounds: rounds.clone(), ..EventFilter::default() };
            let own = self.filtered_events(&filter, 0, MOST_READ)?.into_iter();
            events.extend(own.filter(|event| is_between_enemies(&war, event) && is_hostile(world, event)));
        }
        let turns = [war.cause, war.ended_by].into_iter().chain(war.stances.iter().map(|stance| stance.cause));
        for id in turns.filter_map(|cause| cause.event) {
            events.extend(self.event(id)?.filter(|it| it.status == Status::Accepted && it.round <= world.round));
        }
        events.sort_by_key(|event| (event.round, !war.cause.is(event.id), event.position, event.id));
        events.dedup_by_key(|event| event.id);

        let outbreak = events.iter().find(|event| war.cause.is(event.id));
        let stake = outbreak.and_then(|event| event.place).filter(|place| world.province(*place).is_some());
        let cause = (Some(war.grounds.clone()).filter(|words| !words.is_empty()))
            .or_else(|| Some(world.place_name(stake?).into()))
            .or_else(|| outbreak.filter(|it| it.kind() != EventKind::Milestone).and_then(|it| occasion(world, it)));
        let steps = events.into_iter().map(|event| step(world, &war, event)).collect();
        Ok(WarCourse { war, cause, stake, steps })
    }
}

/// An attack with no title says no more than that there is a war.
fn occasion(world: &World, outbreak: &Event) -> Option<String> {
    let is_bare = outbreak.title.is_empty() && (is_fight(world, outbreak) || outbreak.kind() == EventKind::Happening);
    (!is_bare).then(|| world.headline(outbreak))
}

fn is_between_enemies(war: &Treaty, event: &Event) -> bool {
    event.target.is_some() && event.society.is_some_and(|own| war.bound_in(event.round, own, event.target, |_| true))
}

fn is_fight(world: &World, event: &Event) -> bool {
    matches!(world.rules.preset_of(&event.topic).and_then(|it| it.conflict), Some(Conflict::Raid | Conflict::War))
}

fn is_hostile(world: &World, event: &Event) -> bool {
    is_fight(world, event) || event.changes().any(|change| matches!(change, Change::Land { .. }))
}

fn step(world: &World, war: &Treaty, event: Event) -> WarStep {
    let words = |change: &Change| match *change {
        Change::Begin { kind: TreatyKind::War, society, other } if (society, other) == (war.society, war.other) => {
            Some("The war begins".into())
        }
        Change::End { kind: TreatyKind::War, .. } if war.ended_by.is(event.id) => Some("Peace is made".into()),
        Change::Stance { war: key, society, side } if war.war_key() == Some(key) => Some(match side {
            Some(side) => {
                format!("{} the {}", text::does(world.name(society), "joins", "join"), side.to_string().to_lowercase())
            }
            None => text::does(world.name(society), "leaves the war", "leave the war"),
        }),
        Change::Detail { subject, detail: Detail::Fallen(true) } => {
            Some(text::does(world.name(subject), "falls", "fall"))
        }
        Change::Land { .. } | Change::Begin { kind: TreatyKind::Vassalage, .. } => Some(change.describe(world)),
        _ => None,
    };
    let changes = event.changes().enumerate().filter_map(|(at, change)| Some((at, words(change)?))).collect();
    let result = event.verdict.as_ref().map(|verdict| format!(", {}", verdict.outcome)).unwrap_or_default();
    let deed = match event.kind() {
        EventKind::Milestone => String::new(),
        _ => format!("{}: {}{result}", event.parties(|subject| world.name(subject)), world.headline(&event)),
    };
    WarStep { is_battle: is_fight(world, &event), deed, changes, event }
}
