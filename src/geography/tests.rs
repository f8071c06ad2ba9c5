//! Meshes, layouts, cutting, names and tracing, mostly on squares whose answers can be counted.

use std::collections::BTreeSet;

use image::{DynamicImage, ImageFormat, Rgb, RgbImage};
use proptest::prelude::{ProptestConfig, any, proptest};

use super::*;
use crate::chance::{Scripted, Seeded};
use crate::picture::Picture;

fn cells(numbers: impl IntoIterator<Item = u32>) -> Vec<Cell> {
    numbers.into_iter().map(Cell).collect()
}

fn flat(columns: u32, rows: u32) -> Terrain {
    let mesh = Mesh::of_squares(columns, rows);
    Terrain { heights: vec![Terrain::LAND; mesh.count()], mesh, rivers: Vec::new() }
}

#[test]
fn squares_know_their_neighbours_areas_and_points() {
    let mesh = Mesh::of_squares(3, 2);
    let around = |cell| mesh.neighbours(Cell(cell)).map(|it| it.0).collect::<BTreeSet<_>>();
    assert_eq!([around(0), around(4)], [BTreeSet::from([1, 3]), BTreeSet::from([1, 3, 5])]);
    assert_eq!(mesh.area(Cell(4)), 100.0);
    assert_eq!(
        [[25.0, 5.0], [1.0, 19.0], [31.0, 5.0]].map(|at| mesh.cell_at(at)),
        [Some(Cell(2)), Some(Cell(3)), None]
    );
    assert_eq!([mesh.between(Cell(1), Cell(4)), mesh.between(Cell(0), Cell(2))], [[15.0, 10.0], [15.0, 5.0]]);
}

#[test]
fn a_ring_is_turned_clockwise_and_must_have_its_corners() {
    let corners = vec![[0.0, 0.0], [0.0, 8.0], [8.0, 0.0]];
    let of = |ring: &[u32]| {
        Mesh::new([8.0; 2], vec![[2.0; 2]], corners.clone(), vec![ring.iter().map(|it| Corner(*it)).collect()])
    };
    let mesh = of(&[0, 1, 2]).unwrap();
    assert_eq!(mesh.edges(Cell(0)).iter().map(|edge| edge.from.0).collect::<Vec<_>>(), [2, 1, 0]);
    assert_eq!((mesh.area(Cell(0)), mesh.cell_at([7.0, 7.0])), (32.0, None));
    assert!(of(&[0, 1]).is_err() && of(&[0, 1, 3]).is_err());
}

#[test]
fn terrain_comes_back_from_its_bytes_or_is_called_damaged() {
    let terrain = Terrain { rivers: vec![River { course: vec![([5.0, 5.0], 0.5), ([10.0, 5.0], 1.0)] }], ..flat(2, 2) };
    let bytes = terrain.to_bytes().unwrap();
    assert_eq!(Terrain::from_bytes(&bytes).unwrap().to_bytes().unwrap(), bytes);
    assert!(Terrain::from_bytes(&bytes[..bytes.len() - 1]).unwrap_err().cause.contains("damaged"));
}

#[test]
fn regions_touch_by_land_and_share_seas_but_not_lakes() {
    // On 10 by 10: two strips in the west, a strait in column 6, and the east. Cell 53, between the strips, is a lake.
    let mesh = Mesh::of_squares(10, 10);
    let strip = |columns: std::ops::Range<u32>| cells((0..100).filter(|at| columns.contains(&(at % 10)) && *at != 53));
    let strips = [strip(0..3), strip(3..6), strip(7..10)];
    let layout = Layout::new(&mesh, strips.iter().map(Vec::as_slice));
    let [west, middle, east] = [0, 1, 2].map(Region);
    assert_eq!([west, middle, east].map(|it| layout.shape(it).neighbours.clone()), [vec![middle], vec![west], vec![]]);
    let seas = [west, middle, east].map(|it| &layout.shape(it).seas);
    assert!(seas[0].is_empty() && seas[1].len() == 1 && seas[1] == seas[2]);
    assert_eq!((layout.shape(middle).area, layout.distance(west, east)), (2900.0, 70.0));
    assert_eq!([52, 53, 100].map(|at| layout.region_of(Cell(at))), [Some(west), None, None]);
}

#[test]
fn parts_go_to_islands_by_size_and_an_islet_joins_the_nearest() {
    // In one row: islands of 20 and 10 cells, and then an islet.
    let land = cells((0..20).chain(22..32).chain([34]));
    let parts = cut(&flat(36, 1), &land, 3, &mut Seeded::new(1));
    assert_eq!(parts[2], cells((22..32).chain([34])));
    assert_eq!(parts[0].len() + parts[1].len(), 20);
    assert_eq!(cut(&flat(3, 1), &cells([2, 0, 2, 9]), 5, &mut Scripted::default()), [cells([0]), cells([2])]);
    assert!(cut(&flat(3, 1), &[], 2, &mut Scripted::default()).is_empty());
}

#[test]
fn a_border_keeps_to_a_ridge() {
    let mut terrain = flat(20, 1);
    terrain.heights[8] = 100;
    let parts = cut(&terrain, &cells(0..20), 2, &mut Scripted::default());
    assert!(parts.iter().any(|part| *part == cells(0..8) || *part == cells(0..9)), "{parts:?}");
}

#[test]
fn an_invented_name_is_new_and_akin_to_its_model() {
    let mut names = BTreeSet::new();
    for _ in 0..300 {
        // Dice that always fall the same way must not keep it searching.
        assert!(names.insert(invent_name("Skagheim", |name| names.contains(name), &mut Scripted::default())));
    }
    let ends = |ending: &str| names.iter().any(|name| name.ends_with(ending));
    assert!(ends("heim") && ends("gard") && !ends("enza") && !ends("shaw"), "{names:?}");
    assert!(!invent_name("", |_| false, &mut Seeded::new(1)).is_empty());
}

/// 300 by 200 pixels.
fn tracing(colour: impl Fn(u32, u32) -> [u8; 3]) -> Tracing {
    let mut png = std::io::Cursor::new(Vec::new());
    DynamicImage::from(RgbImage::from_fn(300, 200, |x, y| Rgb(colour(x, y))))
        .write_to(&mut png, ImageFormat::Png)
        .unwrap();
    Tracing::new(Picture::read(png.get_ref()).unwrap()).unwrap()
}

fn per_cent_of_land(tracing: &Tracing, outset: Outset) -> usize {
    let survey = tracing.survey(&outset, 4, 1).unwrap();
    let land: usize = survey.provinces.iter().map(|province| province.cells.len()).sum();
    (100.0 * land as f32 / survey.terrain.mesh.count() as f32).round() as usize
}

#[test]
fn the_sea_of_a_picture_is_found_by_its_colour_or_as_far_as_a_line() {
    // From the west: sea, a coast in ink at 30 per cent, land of the sea's colour, and green land from 60 per cent.
    let tracing = tracing(|x, _| match x {
        90..93 => [0; 3],
        180.. => [90, 160, 70],
        _ => [230, 230, 220],
    });
    let sea = SeaColour { samples: vec![[100.0, 500.0]], ..SeaColour::default() };
    assert_eq!(tracing.size(), [1500.0, 1000.0]);
    assert!((40..=42).contains(&per_cent_of_land(&tracing, Outset::ByColour(sea.clone()))));
    assert_eq!(per_cent_of_land(&tracing, Outset::ByColour(SeaColour { stops_at_lines: true, ..sea.clone() })), 70);
    assert_eq!([Outset::NoLand, Outset::AllLand].map(|outset| per_cent_of_land(&tracing, outset)), [0, 100]);
    let drowned = tracing.survey(&Outset::ByColour(SeaColour { tolerance: 100, ..sea }), 4, 1).unwrap();
    assert!(drowned.provinces.is_empty() && drowned.warnings[0].contains("Lower the tolerance"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        max_shrink_iters: 50,
        failure_persistence: None,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn scattered_cells_fill_any_frame(seed in any::<u64>(), height in 150.0_f32..1500.0, count in 400_usize..1500) {
        let mesh = Mesh::scattered([1500.0, height], count, &mut Seeded::new(seed)).unwrap();
        assert!((count * 9 / 10..=count).contains(&mesh.count()));
        let area: f32 = mesh.cells().map(|cell| mesh.area(cell)).sum();
        assert!((area / (1500.0 * height) - 1.0).abs() < 1e-3, "{area}");
        assert!(mesh.cells().all(|cell| mesh.cell_at(mesh.site(cell)) == Some(cell)));
    }

    #[test]
    fn cutting_uses_every_cell_once(seed in any::<u64>(), land in any::<[u64; 2]>(), parts in 1_usize..40) {
        let land = cells((0..128).filter(|at| land[*at as usize / 64] >> (at % 64) & 1 == 1));
        let made = cut(&flat(16, 8), &land, parts, &mut Seeded::new(seed));
        assert_eq!(made.iter().filter(|part| !part.is_empty()).count(), parts.min(land.len()));
        let mut used = made.concat();
        used.sort();
        assert_eq!(used, land);
    }
}
