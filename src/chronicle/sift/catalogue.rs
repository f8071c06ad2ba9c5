//! Every long story that is common knowledge by some round, with its weight.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::faiths::FaithCourse;
use super::realms::{SIZEABLE, passings};
use super::record::At;
use super::remarks::{HABIT, Remark, RemarkKind};
use super::setting::Setting;
use super::wars::War;
use crate::world::{Event, Office, Pair, Prominence, ProvinceId, Round, SocietyId};

pub struct Story<'r> {
    pub plot: Plot<'r>,
    pub first: Round,
    pub last: Round,
    pub societies: Vec<SocietyId>,
    /// On the scale of a war's.
    pub weight: i32,
}

/// Lists run from oldest to latest.
pub enum Plot<'r> {
    War(&'r War<'r>),
    Feud(Vec<&'r War<'r>>),
    Reign(&'r Office),
    Dynasty(Vec<&'r Office>),
    /// One that was lost and won back.
    Province(ProvinceId),
    Project(Vec<&'r Event>),
    Faith(FaithCourse<'r>),
    /// A rise or a decline, from one number of provinces to another.
    Course([usize; 2]),
    /// A betrayal, a first or a record.
    Moment(&'r Event, Remark),
}

impl<'r> At<'r> {
    /// The weightiest first.
    pub fn catalogue(&self) -> Vec<Story<'r>> {
        let mut stories = self.wars_and_feuds();
        for society in self.record.history.societies.iter().filter(|it| self.admits(&it.secrecy)) {
            stories.extend(self.rulers(society.id));
            stories.extend(self.courses(society.id));
        }
        stories.extend(self.provinces());
        stories.extend(self.faiths());
        stories.extend(self.projects_and_moments());
        stories.sort_by_key(|story| (Reverse(story.weight), story.first));
        stories
    }

    /// Oldest first.
    pub fn known_wars(&self) -> impl Iterator<Item = &'r War<'r>> {
        let at = *self;
        let wars = &self.record.stories.wars.all;
        wars.iter().filter(move |war| war.first_round() <= at.round && at.admits(&war.treaty.secrecy))
    }

    fn wars_and_feuds(&self) -> Vec<Story<'r>> {
        let mut stories = Vec::new();
        let mut of_pair: BTreeMap<Pair, Vec<usize>> = BTreeMap::new();
        let wars: Vec<&War> = self.known_wars().collect();
        for (place, war) in wars.iter().enumerate() {
            let sum = war.reckon(self);
            let joiners = sum.treaty.stances.iter().map(|stance| stance.society);
            of_pair.entry(war.pair()).or_default().push(place);
            stories.push(Story {
                plot: Plot::War(war),
                first: war.first_round(),
                last: sum.last_round.unwrap_or(self.round),
                societies: [war.attacker, war.defender].into_iter().chain(joiners).collect(),
                weight: sum.weight,
            });
        }
        let mut feuds: Vec<Vec<usize>> = of_pair.into_values().filter(|own| own.len() >= HABIT).collect();
        feuds.sort();
        for own in feuds {
            let (first, last) = (&stories[own[0]], &stories[own[own.len() - 1]]);
            let feud = Story {
                plot: Plot::Feud(own.iter().map(|place| wars[*place]).collect()),
                first: first.first,
                last: last.last,
                societies: first.societies[..2].to_vec(),
                weight: own.iter().map(|place| stories[*place].weight).sum::<i32>() / 2,
            };
            stories.push(feud);
        }
        stories
    }

    fn rulers(&self, society: SocietyId) -> Vec<Story<'r>> {
        let mut reigns = self.record.reigns(society).to_vec();
        reigns.retain(|it| it.first_round <= self.round && self.admits(&it.secrecy));
        let story = |plot, first: &Office, last: &Office, weight| Story {
            plot,
            first: first.first_round.max(Round::FIRST),
            last: last.last_round.unwrap_or(self.round).clamp(Round::FIRST, self.round),
            societies: vec![society],
            weight,
        };
        let mut stories = Vec::new();
        for office in reigns.iter().copied() {
            let reign = self.reign(office);
            let wars = reign.won.len() + reign.lost.len();
            let land = reign.land[0].abs_diff(reign.land[1]);
            if wars > 1 || wars > 0 && land > 1 {
                stories.push(story(Plot::Reign(office), office, office, (12 * wars + 4 * land) as i32));
            }
        }
        while let Some(last) = reigns.pop() {
            let line = self.line(last);
            let first = line[0];
            let count = line.len();
            reigns.truncate((reigns.len() + 1).saturating_sub(count));
            stories.extend((count >= HABIT).then(|| story(Plot::Dynasty(line), first, last, 8 * count as i32)));
        }
        stories
    }

    /// Each swing by which a realm at least doubled or halved.
    fn courses(&self, society: SocietyId) -> Vec<Story<'r>> {
        let course = self.record.stories.realms.course(society, self.round);
        let Some(&start) = course.first() else { return Vec::new() };
        let is_swing = |low: usize, high: usize| high >= SIZEABLE && high >= 2 * low;
        let mut swings = Vec::<[(Round, usize); 2]>::new();
        let mut low = start;
        let mut high = start;
        for &point in course {
            match swings.last_mut() {
                Some([from, to]) if point.1 > to.1 && to.1 > from.1 || point.1 < to.1 && to.1 < from.1 => *to = point,
                _ if is_swing(low.1, point.1) => swings.push([low, point]),
                _ if is_swing(point.1, high.1) => swings.push([high, point]),
                _ => {
                    low = if point.1 <= low.1 { point } else { low };
                    high = if point.1 >= high.1 { point } else { high };
                    continue;
                }
            }
            (low, high) = (point, point);
        }
        let story = |[from, to]: [(Round, usize); 2]| Story {
            plot: Plot::Course([from.1, to.1]),
            first: from.0,
            last: to.0,
            societies: vec![society],
            weight: 5 * from.1.abs_diff(to.1) as i32,
        };
        swings.into_iter().map(story).collect()
    }

    fn provinces(&self) -> Vec<Story<'r>> {
        let mut stories = Vec::new();
        for (&province, tenures) in &self.record.stories.realms.tenures {
            let holders: Vec<SocietyId> = tenures.iter().filter_map(|it| it.holder).collect();
            let is_regained = (1..holders.len()).any(|place| holders[..place].contains(&holders[place]));
            if let ([_, lost, .., last], true) = (&tenures[..], is_regained) {
                let weight = 9 * passings(tenures) as i32;
                stories.push(Story {
                    plot: Plot::Province(province),
                    first: lost.since,
                    last: last.since,
                    societies: holders,
                    weight,
                });
            }
        }
        stories
    }

    fn projects_and_moments(&self) -> Vec<Story<'r>> {
        let all = &self.record.stories;
        let mut stories = Vec::<Story>::new();
        let mut projects = BTreeMap::new();
        let is_told = |event: &&&Event| self.admits(&event.secrecy) && event.prominence != Prominence::Omitted;
        for &event in all.events.iter().filter(is_told) {
            let story = |plot, weight| {
                let societies = event.society.into_iter().chain(event.target).collect();
                Story { plot, first: event.round, last: event.round, societies, weight }
            };
            if let Some(part) = event.project {
                let place = *projects.entry(part.id).or_insert(stories.len());
                match stories.get_mut(place) {
                    Some(Story { plot: Plot::Project(parts), last, weight, .. }) => {
                        // A part whose result has come out is here twice, and first with its result.
                        parts.extend(parts.last().is_none_or(|it| it.id != event.id).then_some(event));
                        *last = event.round;
                        *weight = 12 * parts.len() as i32;
                    }
                    _ => stories.push(story(Plot::Project(vec![event]), 12)),
                }
            }
            for remark in all.remarks(event).iter().filter(|_| event.secrecy.is_public(event.round)) {
                let weight = match remark.kind {
                    RemarkKind::Betrayal | RemarkKind::Greatest => 40,
                    RemarkKind::FirstWar | RemarkKind::FirstFall | RemarkKind::LongestWar => 20,
                    _ => continue,
                };
                stories.push(story(Plot::Moment(event, *remark), weight));
            }
        }
        stories
    }
}
