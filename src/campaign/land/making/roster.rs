//! The societies that want land, in groups by who knows of them. Each group shares out what the better known have
//! left, so no border that a player can see depends on a secret.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::sharing::{Claimant, FreeLand, Manner};
use super::{Holder, MapPlan, Share};
use crate::campaign::{Campaign, Result, refuse};
use crate::chance::{Chance, Seeded};
use crate::geography::{Region, Survey};
use crate::world::land::Ground;
use crate::world::{Audience, KnownTo, Role, Secrecy, Society, SocietySheet, World, text};

/// The share of the provinces that is held at first. The rest is there to be settled.
const HELD: f64 = 0.7;
/// Of what everybody takes to be unheld, the most that goes to the secret societies of one group of players.
const HELD_IN_SECRET: f64 = 0.3;
const PROVINCES_EACH: usize = 10;
const FEWEST_PROVINCES: usize = 60;
/// How many names a warning lists.
pub(super) const MOST_NAMED: usize = 5;

/// All that sharing out needs of a campaign, to take to another thread.
#[derive(Clone, Debug)]
pub struct Roster {
    pub(super) world: Arc<World>,
    pub(super) public: Arc<World>,
    /// Those that are founded in a later round.
    pub(super) unfounded: Vec<Society>,
    /// Each by name.
    groups: BTreeMap<Knowers, Vec<Member>>,
}

/// In the order in which they get land.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Knowers {
    Everybody,
    /// With their number, so that more come before fewer.
    Players(Reverse<usize>, Vec<String>),
    EverybodyOnceRevealed,
    Nobody,
}

#[derive(Clone, Debug)]
struct Member {
    /// By the name and Scope that its knowers know.
    claimant: Claimant,
    share: Share,
}

impl Campaign {
    /// The seed of a first map. It follows from the campaign's, so the same campaign gets the same map.
    pub fn map_seed(&self) -> Result<u64> {
        Ok(Seeded::keyed(self.header()?.seed, "map", &[]).below(1_000_000).into())
    }

    pub fn roster(&self) -> Result<Roster> {
        let _reading = self.store.read()?;
        let world = self.world()?;
        let public = self.world_for(Audience::Players, None)?;
        let mut own_worlds = BTreeMap::new();
        let mut groups: BTreeMap<Knowers, Vec<Member>> = BTreeMap::new();
        for sheet in &world.societies {
            let secrecy = &sheet.record.secrecy;
            let (knowers, known) = match (public.society(sheet.id), &secrecy.known_to) {
                (Some(_), _) => (Knowers::Everybody, public.clone()),
                (None, KnownTo::Players(ids)) if !secrecy.prepared => {
                    let players: Vec<_> = world.players.iter().filter(|player| ids.contains(&player.id)).collect();
                    let audience = players.first().map_or(Audience::Gm, |player| Audience::Player(player.id));
                    let names: Vec<_> = players.iter().map(|player| player.name.clone()).collect();
                    if !own_worlds.contains_key(&names) {
                        own_worlds.insert(names.clone(), self.world_for(audience, None)?);
                    }
                    let known = own_worlds[&names].clone();
                    (Knowers::Players(Reverse(names.len()), names), known)
                }
                _ if secrecy.is_secret(world.today) => (Knowers::Nobody, world.clone()),
                _ => (Knowers::EverybodyOnceRevealed, world.clone()),
            };
            let share = Share::of(sheet, knowers != Knowers::Everybody);
            match known.society(sheet.id).filter(|it| !it.fallen) {
                Some(seen) => groups.entry(knowers).or_default().push(Member::new(&known, seen, share)),
                None if sheet.fallen => {}
                // It has risen again in secret.
                None => {
                    let share = Share { secrecy: Secrecy::GM, is_secret: true, ..share };
                    groups.entry(Knowers::Nobody).or_default().push(Member::new(&world, sheet, share));
                }
            }
        }
        groups.values_mut().for_each(|group| group.sort_by(|a, b| a.claimant.name.cmp(&b.claimant.name)));
        let unfounded = self.store.all::<Society>()?.into_iter().filter(|it| it.first_round > world.today).collect();
        Ok(Roster { world, public, unfounded, groups })
    }
}

impl Member {
    fn new(world: &World, sheet: &SocietySheet, share: Share) -> Self {
        Self { claimant: Claimant { name: sheet.name.clone(), scope: world.level(sheet.id, Role::Scope) }, share }
    }
}

impl Share {
    /// With no land yet.
    pub(super) fn of(sheet: &SocietySheet, is_secret: bool) -> Self {
        Self {
            holder: Holder::Known(sheet.id),
            name: sheet.name.clone(),
            arms: sheet.record.arms.clone(),
            regions: Vec::new(),
            capital: None,
            is_secret,
            secrecy: Secrecy::PUBLIC,
        }
    }
}

impl Roster {
    /// As many as suit the societies that everybody knows.
    pub fn usual_provinces(&self) -> usize {
        (self.known_to_all().len() * PROVINCES_EACH).clamp(FEWEST_PROVINCES, Survey::MOST_PROVINCES)
    }

    /// The states of an imported map keep their land. On any other, each living society gets some.
    pub fn plan(&self, survey: impl Into<Arc<Survey>>) -> Result<MapPlan> {
        let survey = survey.into();
        let ground = Arc::new(Ground::of_survey(&survey));
        let warnings = survey.warnings.clone();
        let mut plan = MapPlan { survey, ground, round: self.world.today, shares: Vec::new(), warnings };
        if !plan.survey.states.is_empty() {
            self.match_states(&mut plan);
        } else if !plan.survey.provinces.is_empty() {
            self.share_out(&mut plan)?;
        }
        let mut people = vec![0; plan.survey.provinces.len()];
        for town in &plan.survey.towns {
            plan.ground.region_at(town.at).into_iter().for_each(|at| people[at.0] = town.people.max(people[at.0]));
        }
        for share in plan.shares.iter_mut().filter(|share| share.capital.is_none()) {
            // The largest town among the provinces that are best shielded by the realm's others.
            let around = |region: Region| plan.ground.layout.shape(region).neighbours.iter();
            let shelter = |region| {
                let own = around(region).filter(|it| share.regions.binary_search(it).is_ok()).count();
                (own.min(2), Reverse(around(region).count() - own))
            };
            share.capital = share.regions.iter().copied().max_by_key(|region| (shelter(*region), people[region.0]));
        }
        Ok(plan)
    }

    fn known_to_all(&self) -> &[Member] {
        self.groups.get(&Knowers::Everybody).map_or(&[], Vec::as_slice)
    }

    fn share_out(&self, plan: &mut MapPlan) -> Result<()> {
        let provinces = plan.survey.provinces.len();
        let public = self.known_to_all();
        if provinces < public.len() {
            let cause = format!("{} societies cannot share {}.", public.len(), text::count(provinces, "province"));
            return refuse(
                cause,
                format!("Ask for at least {}. About {} play well.", public.len(), self.usual_provinces()),
            );
        }
        let mut free = FreeLand::new(&plan.ground);
        let weight = |group: &[Member]| group.iter().map(|member| member.claimant.weight()).sum::<f64>();
        let mut seen_as_free = provinces as f64;
        for (knowers, group) in &self.groups {
            let like_others = HELD * provinces as f64 * weight(group) / weight(public).max(f64::MIN_POSITIVE);
            let (most, manner) = match knowers {
                Knowers::Players(..) => (HELD_IN_SECRET * seen_as_free, Manner::Apart),
                _ => (HELD * free.count() as f64, Manner::Together),
            };
            let claimants: Vec<_> = group.iter().map(|member| &member.claimant).collect();
            let lands = free.share(&claimants, like_others.min(most).round() as usize, manner);
            plan.shares.extend(group.iter().zip(lands).map(|(it, regions)| Share { regions, ..it.share.clone() }));
            if *knowers == Knowers::Everybody {
                seen_as_free = free.count() as f64;
            }
        }
        let landless: Vec<_> = plan.shares.iter().filter(|it| it.regions.is_empty()).map(|it| &it.name).collect();
        if !landless.is_empty() {
            let names = text::first_of(landless, MOST_NAMED);
            plan.warnings.push(format!("No land is left for {names}. A map with more provinces would have some."));
        } else if provinces < 3 * public.len() {
            let usual = self.usual_provinces();
            plan.warnings.push(format!("With so few provinces, one war can end a society. About {usual} play well."));
        }
        Ok(())
    }
}
