//! A map with its land shared out, ready to be stored.

use std::sync::Arc;

use crate::edition::map::{MapView, ProvinceView, Realm};
use crate::edition::nearness;
use crate::geography::{Region, Survey};
use crate::world::land::{Ground, Holding, Landmark, LandmarkKind, ProvinceId};
use crate::world::{Arms, Cause, Id, Round, Secrecy, SocietyId, text};

#[derive(Clone, Debug)]
pub struct MapPlan {
    pub survey: Arc<Survey>,
    pub ground: Arc<Ground>,
    pub round: Round,
    /// For an imported map, one for each of its states, in their order.
    pub shares: Vec<Share>,
    /// The survey's too.
    pub warnings: Vec<String>,
}

/// The land of one society.
#[derive(Clone, Debug, PartialEq)]
pub struct Share {
    pub holder: Holder,
    pub name: String,
    pub arms: Arms,
    pub regions: Vec<Region>,
    pub capital: Option<Region>,
    /// Not every player knows of the society.
    pub is_secret: bool,
    /// Of the holdings themselves. Those of a secret society are hidden with it, and come out with it.
    pub(super) secrecy: Secrecy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    Known(SocietyId),
    /// A state that becomes a society.
    New,
}

impl MapPlan {
    pub fn unheld(&self) -> usize {
        self.survey.provinces.len() - self.shares.iter().map(|share| share.regions.len()).sum::<usize>()
    }

    pub fn summary(&self) -> String {
        let (provinces, towns) = (self.survey.provinces.len(), self.survey.towns.len());
        if provinces == 0 {
            return "The map has no land yet.".into();
        }
        let towns = if towns == 0 { String::new() } else { format!(", and {}", text::count(towns, "town")) };
        format!("The map has {}, {} of them unheld{towns}.", text::count(provinces, "province"), self.unheld())
    }

    /// "7 provinces, capital in Orme (a new society)".
    pub fn describe(&self, share: &Share) -> String {
        let land = share.capital.map_or("no land".into(), |capital| {
            format!(
                "{}, capital in {}",
                text::count(share.regions.len(), "province"),
                self.survey.provinces[capital.0].name
            )
        });
        if share.holder == Holder::New { format!("{land} (a new society)") } else { land }
    }

    /// As the GM will see it. Its ids mean nothing outside it.
    pub fn view(&self) -> MapView {
        let named =
            self.survey.provinces.iter().map(|it| ProvinceView { name: it.name.clone(), ..ProvinceView::default() });
        let mut provinces: Vec<_> = named.collect();
        let mut landed: Vec<&Share> = self.shares.iter().filter(|share| !share.regions.is_empty()).collect();
        landed.sort_by_key(|share| (share.is_secret, &share.name));
        let landed = || landed.iter().zip((1..).map(Id::new));
        let mut holdings = Vec::new();
        for (share, society) in landed() {
            let secrecy = if share.is_secret { Secrecy::GM } else { Secrecy::PUBLIC };
            holdings.extend(self.holdings(share, society, |region| self.ground.id(region), secrecy));
            for region in &share.regions {
                provinces[region.0].holder = Some(society);
                provinces[region.0].is_secret = share.is_secret;
            }
        }
        let mut nearness = nearness::first_lands(&self.ground, &holdings, self.round);
        let realm = |(share, society): (&&Share, SocietyId)| Realm {
            society,
            name: share.name.clone(),
            arms: share.arms.clone(),
            overlord: None,
            capital: share.capital,
            near: nearness.remove(&(society, share.is_secret)).map(|first| first.near).unwrap_or_default(),
            is_secret: share.is_secret,
        };
        let realms = landed().map(realm).collect();
        let (ground, picture) = (self.ground.clone(), self.survey.picture.clone());
        MapView {
            ground,
            picture,
            round: self.round,
            today: self.round,
            realms,
            provinces,
            landmarks: self.landmarks().map(Arc::new).collect(),
        }
    }

    pub(super) fn holdings(
        &self,
        share: &Share,
        society: SocietyId,
        id_of: impl Fn(Region) -> ProvinceId,
        secrecy: Secrecy,
    ) -> Vec<Holding> {
        let holding = |region: &Region| Holding {
            id: Id::NEW,
            province: id_of(*region),
            society: Some(society),
            capital: share.capital == Some(*region),
            first_round: self.round,
            through: None,
            cause: Cause::NONE,
            secrecy: secrecy.clone(),
        };
        share.regions.iter().map(holding).collect()
    }

    pub(super) fn landmarks(&self) -> impl Iterator<Item = Landmark> + '_ {
        let towns = self.survey.towns.iter().map(|town| (LandmarkKind::Town, &town.name, town.at, town.people));
        let labels = self.survey.labels.iter().map(|label| (LandmarkKind::Label, &label.name, label.at, 0));
        towns.chain(labels).zip((1..).map(Id::new)).map(|((kind, name, at, people), id)| Landmark {
            id,
            kind,
            name: name.clone(),
            at,
            people,
            first_round: self.round,
            through: None,
            cause: Cause::NONE,
            secrecy: Secrecy::PUBLIC,
        })
    }
}
