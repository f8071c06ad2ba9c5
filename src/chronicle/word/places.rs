//! Where things happened, and the land that changed hands.

use super::narrator::Narrator;
use super::numbers;
use super::prose::escaped;
use super::voice::Cues;
use crate::chronicle::sift::setting::Setting;
use crate::chronicle::sift::story_kind::StoryKind;
use crate::world::text::{self, running};
use crate::world::{Change, Event, Milestone, ProvinceId, Reason, SocietyId};

/// More provinces than this are counted, and not all named.
const MOST_NAMED: usize = 5;

impl<'a> dyn Setting + 'a {
    pub fn place_called(&self, province: ProvinceId) -> Option<String> {
        self.place(province).map(|name| escaped(&running(name)))
    }
}

impl Narrator<'_> {
    /// "Ash and Elm", or "Ash and four other provinces". None if the map is not known.
    pub(super) fn lands(&mut self, provinces: &[ProvinceId]) -> Option<String> {
        let names: Vec<_> = provinces.iter().filter_map(|province| self.at.place_called(*province)).collect();
        let cues = Cues::default().with("place", names.first()?);
        if names.len() <= MOST_NAMED {
            return Some(text::list(names));
        }
        self.voice.attempt(&["land.many"], &cues.with("number", numbers::cardinal(names.len() as i32 - 1)))
    }

    /// Who took what, in the way that suits the event.
    pub(super) fn land_passes(
        &mut self,
        event: &Event,
        provinces: &[ProvinceId],
        holder: Option<SocietyId>,
    ) -> Option<String> {
        let at = self.at;
        let lands = self.lands(provinces)?;
        let other = [event.society, event.target].into_iter().flatten().find(|party| Some(*party) != holder);
        let settles = at.world().rules.settles(&event.topic);
        let is_regained = holder.is_some_and(|holder| provinces.iter().all(|province| at.has_held(holder, *province)));
        let Some(holder) = holder else {
            let key = if event.milestone() == Some(Milestone::Fall) { "land.left" } else { "land.given-up" };
            return self
                .voice
                .attempt(&[key, "land.left"], &at.cues(event.society, None, Some(event)).with("place", lands));
        };
        let keys: &[&str] = match StoryKind::of(&at.world().rules, event) {
            StoryKind::War if is_regained => &["land.regained"],
            StoryKind::War if event.society != Some(holder) => &["land.won.defender"],
            StoryKind::War => &["land.won"],
            _ if event.reason == Some(Reason::CutOff) => &["land.cut-off", "land.passed"],
            StoryKind::Milestone(Milestone::Cession) => &["land.ceded", "land.passed"],
            StoryKind::Milestone(Milestone::Merger | Milestone::Fall) => &["land.inherited"],
            StoryKind::Milestone(Milestone::Revival) => &["land.restored"],
            _ if settles => &["land.settled"],
            _ => &["land.passed"],
        };
        self.voice.attempt(keys, &at.cues(Some(holder), other, Some(event)).with("place", lands))
    }

    /// The land that goes with a part that breaks away, or with a colony.
    pub(super) fn land_parts(&mut self, change: &Change, cues: &Cues) -> Option<String> {
        let Change::Split { name, provinces, colony, .. } = change else { return None };
        let cues = cues.clone().naming("name", &running(name)).maybe("place", self.lands(provinces));
        self.voice.attempt(if *colony { &["land.colony", "land.colony.bare"] } else { &["land.split"] }, &cues)
    }

    pub(super) fn town_founded(&mut self, province: ProvinceId, name: &str) -> Option<String> {
        let cues = Cues::default().with("place", self.at.place_called(province)?).naming("name", &running(name));
        self.voice.attempt(&["land.town"], &cues)
    }

    /// Adds where an event happened, unless its own words or its changes say so.
    pub(super) fn placed(&mut self, event: &Event, story: StoryKind, clause: String) -> String {
        let is_told = |place: &ProvinceId| event.changes().any(|change| change.provinces().contains(place));
        // The grounds of a war have said what it is for.
        let is_in_name = |place: &ProvinceId| {
            let wars = self.at.past().map_or_else(Vec::new, |at| at.record.stories.wars.of_event(&at, event));
            wars.iter().any(|war| war.stake == Some(*place) && war.treaty.grounds.is_empty())
        };
        // The chapter may have told already that the province is somebody else's.
        let is_lost = |place: &ProvinceId| {
            let tenure = self.at.past().and_then(|at| at.record.stories.realms.tenure(*place, at.round));
            story == StoryKind::Disaster
                && tenure.is_some_and(|it| it.since == event.round && it.holder != event.society)
        };
        let place = event
            .place
            .filter(|place| !is_told(place) && !is_in_name(place) && !is_lost(place))
            .and_then(|place| self.at.place_called(place));
        let Some(place) =
            place.filter(|place| !clause.is_empty() && !clause.contains(place) && !clause.contains([',', ';']))
        else {
            return clause;
        };
        let is_claimed =
            event.society.zip(event.place).is_some_and(|(society, place)| self.at.has_held(society, place));
        let is_theirs = event.society.zip(event.place).is_some_and(|(society, place)| !self.at.holds(society, place));
        let key = match story {
            StoryKind::Disaster => "at.disaster",
            StoryKind::War if is_claimed && is_theirs => "at.war.claim",
            StoryKind::War => "at.war",
            _ => "at",
        };
        self.voice.frame(key, &Cues::default().with("place", place), clause)
    }
}
