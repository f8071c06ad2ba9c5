//! Scenario sketches: ready-made situations for a duel, from `data/duels.toml`.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::words::Words;
use crate::world::Event;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sketch {
    fits: Vec<String>,
    pub title: String,
    pub antagonist: String,
    pub virtue: String,
    pub skill: String,
    pub stakes: String,
    pub opening: String,
    /// Marks that it might leave on the hero.
    pub won: String,
    pub lost: String,
}

#[derive(Default, Deserialize)]
struct File {
    sketch: Vec<Sketch>,
}

static FILE: LazyLock<File> =
    LazyLock::new(|| toml::from_str(include_str!("../../../data/duels.toml")).unwrap_or_default());

impl Sketch {
    /// Those made for the event's topic, then for its kind, then those that suit anything.
    /// With no event, the rest follow.
    pub fn fitting(event: Option<&Event>) -> Vec<&'static Self> {
        let keys = event.map_or(Vec::new(), |event| vec![event.topic.key(), event.kind().key()]);
        let rank = |sketch: &Self| {
            let place = |(rank, key)| Some((rank, sketch.fits.iter().position(|fit| fit == key)?));
            keys.iter().copied().chain(["any"]).enumerate().find_map(place).or(event.is_none().then_some((1, 0)))
        };
        let mut sketches: Vec<_> = FILE.sketch.iter().filter(|sketch| rank(sketch).is_some()).collect();
        sketches.sort_by_key(|sketch| rank(sketch));
        sketches
    }

    /// The sketch that a duel with these stakes or this antagonist was most likely made from.
    pub fn behind(stakes: &str, antagonist: &str) -> Option<&'static Self> {
        let find = |fits: &dyn Fn(&Self) -> bool| FILE.sketch.iter().find(|sketch| fits(sketch));
        find(&|sketch| sketch.stakes == stakes).or_else(|| find(&|sketch| sketch.antagonist == antagonist))
    }

    /// With the hero's name filled in.
    pub fn starring(&self, hero: &str) -> Self {
        Self {
            title: self.title.replace("{hero}", hero),
            opening: self.opening.replace("{hero}", hero),
            ..self.clone()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::{EventKind, Phase, Round, Ruleset};

    fn titles(kind: EventKind, topic: &str) -> Vec<String> {
        let sketches = Sketch::fitting(Some(&Event::new(
            crate::world::Topic::read(kind, topic).unwrap(),
            Round::FIRST,
            Phase::Events,
        )));
        sketches.into_iter().map(|sketch| sketch.starring("Ysolde").title).collect()
    }

    #[test]
    fn every_preset_has_sketches_of_its_own() {
        toml::from_str::<File>(include_str!("../../../data/duels.toml")).unwrap();
        let general = titles(EventKind::Action, "other").len();
        assert!(general >= 4);
        for preset in Ruleset::default().presets.iter().filter(|preset| preset.key != "other") {
            assert!(titles(EventKind::Action, &preset.key).len() >= general + 2, "{}", preset.key);
        }
    }

    #[test]
    fn the_closest_fit_comes_first() {
        assert_eq!(titles(EventKind::Action, "war")[0], "Ysolde at the Ford");
        assert_eq!(titles(EventKind::Disaster, "epidemic")[0], "The Sealed Quarter");
        assert_eq!(titles(EventKind::Juncture, "consent power")[0], "The Scandal");
        assert!(
            Sketch::fitting(None).iter().all(|sketch| !format!("{:?}", sketch.starring("Y").opening).contains('{'))
        );
    }
}
