//! Two hundred unattended rounds on a map should look like history.

use std::collections::BTreeMap;

use super::tests::{realm, simulate};
use crate::campaign::land::Command;
use crate::edition::map::MapView;
use crate::geography::{Recipe, Region, Shape, generate, pieces};
use crate::progress::Progress;
use crate::world::{Audience, Round, SocietyId};

const PROVINCES: usize = 120;

fn sizes(view: &MapView) -> BTreeMap<SocietyId, usize> {
    let mut sizes = BTreeMap::new();
    view.provinces.iter().filter_map(|it| it.holder).for_each(|holder| *sizes.entry(holder).or_default() += 1);
    sizes
}

/// The per cent of held provinces that lie in their realm's largest piece.
fn cohesion(view: &MapView) -> usize {
    let largest_piece = |society: &SocietyId| {
        let around = |at| view.ground.layout.shape(Region(at)).neighbours.iter().map(|it| it.0);
        pieces(PROVINCES, |at| view.provinces[at].holder == Some(*society), around).iter().map(Vec::len).max()
    };
    100 * sizes(view).keys().filter_map(largest_piece).sum::<usize>() / sizes(view).values().sum::<usize>()
}

fn looks_like_history(seed: u64, shape: Shape) {
    let mut trial = realm(seed, 12);
    let survey = generate(&Recipe { seed, shape, provinces: PROVINCES, cells: 2_000 }, &Progress::default()).unwrap();
    let plan = trial.roster().unwrap().plan(survey).unwrap();
    trial.run(Command::Make { plan: plan.into(), replace: false });
    simulate(&mut trial, 200);
    let history = trial.edition(Audience::Gm).unwrap().land_history().unwrap().unwrap();
    let views: Vec<_> = (1..=200).map(|round| history.at(Round(round))).collect();

    let moved = |pair: &[MapView]| {
        pair[0].provinces.iter().zip(&pair[1].provinces).filter(|(a, b)| a.holder != b.holder).count()
    };
    let by_twenties: Vec<usize> = views.chunks(20).map(|rounds| rounds.windows(2).map(moved).sum()).collect();
    let cohesions: Vec<_> = views.iter().map(cohesion).collect();
    let (mut peaks, mut broken) = (BTreeMap::new(), BTreeMap::new());
    for now in views.iter().map(sizes) {
        for (society, size) in &now {
            let peak = peaks.entry(*society).or_insert(0);
            *peak = *size.max(peak);
        }
        // An empire has a sixth of the world, and is broken when it has lost half of what it had.
        let is_broken = |(society, peak): &(&SocietyId, &usize)| {
            **peak >= PROVINCES / 6 && 2 * now.get(society).unwrap_or(&0) <= **peak
        };
        broken.extend(peaks.iter().filter(is_broken).map(|(society, peak)| (*society, *peak)));
    }
    let largest = 100 * peaks.values().max().unwrap() / PROVINCES;
    let together = cohesions.iter().sum::<usize>() / 200;
    println!(
        "seed {seed}: moved {by_twenties:?}, largest {largest}%, empires broken {}, together {together}%",
        broken.len()
    );
    assert!(by_twenties.iter().all(|moved| *moved >= 20), "borders keep moving");
    assert!(!broken.is_empty() && largest < 50 && together >= 80);
    let world = trial.world().unwrap();
    assert!(
        world.living().all(|society| world.holders().unwrap().capital(society.id).is_some()),
        "the living have land"
    );
}

#[test]
fn land_keeps_its_balance_on_a_continent() {
    looks_like_history(1, Shape::Continent);
}

#[test]
fn land_keeps_its_balance_on_two_continents() {
    looks_like_history(2, Shape::TwoContinents);
}

#[test]
fn land_keeps_its_balance_round_an_inland_sea() {
    looks_like_history(3, Shape::InlandSea);
}
