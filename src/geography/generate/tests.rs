//! What holds of every generated map.

use std::collections::BTreeSet;

use super::*;
use crate::geography::{River, distance};
use crate::words::Words;

fn made(recipe: Recipe) -> Survey {
    generate(&recipe, &Progress::default()).unwrap()
}

fn of_each_shape() -> impl Iterator<Item = Survey> {
    Shape::ALL.iter().zip(1..).map(|(&shape, seed)| made(Recipe { seed, shape, provinces: 37, cells: 3_000 }))
}

#[test]
fn all_the_land_is_in_provinces_that_hang_together_but_for_islets() {
    for Survey { terrain, provinces, towns, labels, .. } in of_each_shape() {
        let mesh = &terrain.mesh;
        assert_eq!(provinces.len(), 37);
        let mut used: Vec<_> = provinces.iter().flat_map(|province| province.cells.clone()).collect();
        used.sort();
        assert_eq!(used, mesh.cells().filter(|cell| terrain.is_land(*cell)).collect::<Vec<_>>());
        let islands = mesh.pieces(|cell| terrain.is_land(cell));
        for province in &provinces {
            let pieces = mesh.pieces(|cell| province.cells.contains(&cell));
            assert!(pieces.iter().filter(|piece| !islands.contains(piece)).count() <= 1, "{}", province.name);
            let own = towns.iter().filter(|town| province.cells.contains(&mesh.cell_at(town.at).unwrap()));
            assert!((1..=2).contains(&own.count()), "{}", province.name);
        }
        assert!(!labels.is_empty() && labels.iter().all(|label| !terrain.is_land(mesh.cell_at(label.at).unwrap())));
        assert!(terrain.heights.iter().any(|height| *height >= Terrain::MOUNTAINS));
    }
}

#[test]
fn rivers_run_down_and_grow_and_end_in_water_or_in_another() {
    for Survey { terrain, .. } in of_each_shape() {
        let mesh = &terrain.mesh;
        assert!(terrain.rivers.len() > 5);
        for River { course } in &terrain.rivers {
            let (&(mouth, _), above) = course.split_last().unwrap();
            let cells = above.iter().filter_map(|(at, _)| mesh.cell_at(*at).filter(|cell| mesh.site(*cell) == *at));
            assert!(cells.clone().map(|cell| terrain.height(cell)).is_sorted_by(|a, b| a >= b));
            assert!(course.iter().map(|(_, flow)| flow).is_sorted());
            let last = cells.clone().next_back().unwrap();
            let is_shore = |next: Cell| !terrain.is_land(next) && distance(mesh.between(last, next), mouth) < 0.01;
            let goes_on = |other: &River| other.course[..other.course.len() - 1].iter().any(|(at, _)| *at == mouth);
            assert!(mesh.neighbours(last).any(is_shore) || terrain.rivers.iter().any(goes_on));
        }
    }
}

#[test]
fn the_same_recipe_gives_the_same_map() {
    let of = |seed| {
        let survey = made(Recipe { seed, shape: Shape::Coast, provinces: 12, cells: 1_000 });
        (survey.terrain.to_bytes().unwrap(), survey.provinces, survey.towns, survey.labels)
    };
    assert!(of(7) == of(7) && of(7).0 != of(8).0);
}

#[test]
fn the_coarsest_map_has_exactly_the_provinces_asked_for() {
    for (provinces, &shape) in [1, 100].into_iter().flat_map(|it| Shape::ALL.iter().map(move |shape| (it, shape))) {
        assert_eq!(made(Recipe { seed: 3, shape, provinces, cells: 1_000 }).provinces.len(), provinces);
    }
}

#[test]
fn names_never_run_out_even_in_one_corner_of_a_map() {
    let mut namer = Namer::new(&[[0.0; 2]], Seeded::new(1));
    let names: BTreeSet<_> = (0..Survey::MOST_PROVINCES).map(|_| namer.name(Named::Land, [0.0; 2])).collect();
    assert_eq!(names.len(), Survey::MOST_PROVINCES);
    assert!(names.iter().all(|name| name.len() < 24 && name.chars().all(|letter| letter.is_ascii_alphabetic())));
}

#[test]
fn a_recipe_past_a_limit_is_refused_and_the_work_can_be_cancelled() {
    let refusal = |provinces, cells| {
        generate(&Recipe { seed: 1, shape: Shape::Continent, provinces, cells }, &Progress::default())
            .unwrap_err()
            .to_string()
    };
    assert!(refusal(0, 10_000).contains("from 1 to 5000 provinces, not 0"));
    assert!(refusal(usize::MAX, 10_000).contains("from 1 to 5000 provinces"));
    assert!(refusal(60, 200_001).contains("from 1000 to 200000 cells, not 200001"));
    assert!(refusal(101, 1_000).contains("at least 1010 cells"));
    assert_eq!([60, 1_000, usize::MAX].map(|it| Recipe::new(1, Shape::Coast, it).cells), [10_000, 30_000, 200_000]);
    let progress = Progress::default();
    progress.cancel();
    assert!(matches!(generate(&Recipe::new(1, Shape::Coast, 60), &progress), Err(Unmade::Cancelled(_))));
}
