//! The slow work: making the map that the form asks for, and sharing it out.

use std::path::PathBuf;
use std::sync::Arc;

use crate::campaign::Result;
use crate::campaign::land::{MapPlan, Roster};
use crate::edition::map::MapView;
use crate::geography::{self, Outset, Recipe, Tracing};
use crate::picture::Picture;
use crate::progress::Progress;
use crate::world::Refusal;

/// All that decides a map.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Recipe(Recipe),
    Azgaar(Reading),
    Picture { file: Reading, outset: Outset, provinces: usize, seed: u64 },
}

/// A file at the time when the GM chose it. Choosing it again reads it again.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub path: PathBuf,
    pub count: u64,
}

#[derive(Debug)]
pub struct Preview {
    pub source: Source,
    pub plan: Arc<MapPlan>,
    pub view: MapView,
    tracing: Option<Arc<Tracing>>,
}

impl Source {
    /// Whether the one map can stay on view while the other is made.
    pub fn is_of_a_piece_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Recipe(_), Self::Recipe(_)) => true,
            (Self::Picture { file, .. }, Self::Picture { file: other, .. }) => file == other,
            _ => self == other,
        }
    }
}

impl Preview {
    /// Whatever an `earlier` one of a piece with it has done is not done again.
    pub fn make(source: Source, earlier: Option<&Self>, roster: &Roster, progress: &Progress) -> Result<Self> {
        let mut tracing = earlier.and_then(|earlier| earlier.tracing.clone());
        let survey = match (&source, earlier.filter(|earlier| earlier.source == source)) {
            (_, Some(same)) => same.plan.survey.clone(),
            (Source::Recipe(recipe), _) => geography::generate(recipe, progress)?.into(),
            (Source::Azgaar(file), _) => geography::open_azgaar(&file.path, progress)?.into(),
            (Source::Picture { file, outset, provinces, seed }, _) => {
                let traced = match tracing.take() {
                    Some(traced) => traced,
                    None => Tracing::new(Picture::open(&file.path).map_err(Refusal::because)?)?.into(),
                };
                progress.report(2, 3)?;
                tracing.insert(traced).survey(outset, *provinces, *seed)?.into()
            }
        };
        let plan = roster.plan(survey)?;
        Ok(Self { source, view: plan.view(), plan: plan.into(), tracing })
    }
}
