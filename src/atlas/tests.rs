//! Maps of an island of squares, on which places can be worked out by hand.

use std::sync::Arc;

use super::grid::Grid;
use super::strand::{Strand, Tracer};
use super::*;
use crate::edition::map::{MapView, ProvinceView, Realm};
use crate::geography::{Cell, Point, Terrain, distance};
use crate::world::land::{Ground, Landmark, LandmarkKind, Province};
use crate::world::{Arms, Id, Round, Secrecy, Tincture};

const NAMES: [&str; 4] = ["Varn", "Sele", "Kharg", "Ombry"];

/// The map is 400 by 200. The land runs from 40 to 360 and from 40 to 160, in four provinces, each 80 wide.
/// Their holders are places among Varn, Sele, Kharg and Ombry.
pub fn island(holders: [Option<usize>; 4]) -> MapView {
    let cells = |strip: u32| (4..16).flat_map(move |row| (0..8).map(move |at| Cell(40 * row + 4 + 8 * strip + at)));
    let names = ["Ash", "Elm", "Oak", "Yew"];
    let province =
        |at: usize| Province { id: Id::new(at as i64 + 1), name: names[at].into(), cells: cells(at as u32).collect() };
    let terrain = Terrain { mesh: Mesh::of_squares(40, 20), heights: vec![30; 800], rivers: Vec::new() };
    let ground = Arc::new(Ground::new(Arc::new(terrain), (0..4).map(province).collect()));
    let realm = |at: usize| Realm {
        society: society(at),
        name: NAMES[at].into(),
        arms: Arms { field: Tincture::Gules, charge: Tincture::Argent, ..Arms::for_name("Varn") },
        overlord: None,
        capital: None,
        near: (0..at).map(|other| (society(other), 1)).collect(),
        is_secret: false,
    };
    let held =
        |at: usize| ProvinceView { name: names[at].into(), holder: holders[at].map(society), ..Default::default() };
    let (realms, provinces) = ((0..4).map(realm).collect(), (0..4).map(held).collect());
    MapView { ground, picture: None, round: Round(1), today: Round(1), realms, provinces, landmarks: Vec::new() }
}

pub fn society(at: usize) -> SocietyId {
    Id::new(at as i64 + 1)
}

pub fn town(name: &str, at: Point, people: u32) -> Landmark {
    let id = Id::NEW;
    let first_round = Round(1);
    let secrecy = Secrecy::PUBLIC;
    Landmark {
        id,
        kind: LandmarkKind::Town,
        name: name.into(),
        at,
        people,
        first_round,
        cause: Default::default(),
        through: Default::default(),
        secrecy,
    }
}

const TWO: [Option<usize>; 4] = [Some(0), Some(0), Some(1), Some(1)];
/// All of the map, twice as large.
const DOUBLE: Viewport = Viewport { centre: [200.0, 100.0], scale: 2.0, size: [800.0, 400.0] };

/// With every letter half an em wide.
fn draw(view: &MapView, viewport: Viewport, medium: Medium, placings: &mut Placings) -> Drawing {
    let subject = Subject { view, overlay: &Overlay::default(), viewport, medium };
    let scenery = Scenery::of(view);
    let mut drawing = scenery.names(subject, placings, &mut |text, _| text.chars().count() as f32 / 2.0);
    drawing.shapes.splice(..0, scenery.washes(subject, super::Bounds::of_size(subject.viewport.size)));
    drawing
}

fn label<'a>(drawing: &'a Drawing, text: &str) -> Option<&'a Label> {
    drawing.labels.iter().find(|label| label.text == text)
}

fn ends(label: &Label) -> [f32; 2] {
    [-0.5, 0.5].map(|share| label.baseline.at(share * label.baseline.length, 0.0)[0])
}

#[test]
fn a_viewport_frames_the_map_or_a_part_of_it() {
    let ground = island(TWO).ground;
    assert_eq!(Viewport::whole(&ground, [800.0, 800.0]), Viewport { size: [800.0; 2], ..DOUBLE });
    assert_eq!((DOUBLE.to_output([40.0, 160.0]), DOUBLE.to_map([80.0, 320.0])), ([80.0, 320.0], [40.0, 160.0]));
    // Ash is 120 tall, and may fill 62% of 480. A frame that is 800 wide then reaches 161.3 to either side.
    let ash = Viewport::around(&ground, &[Region(0)], [800.0, 480.0]);
    assert!((ash.scale - 2.48).abs() < 0.001 && distance(ash.centre, [161.3, 100.0]) < 0.1, "{ash:?}");
}

#[test]
fn a_line_keeps_only_the_points_that_would_be_missed() {
    let strand = Strand::new(&[[0.0, 0.0], [10.0, 1.0], [20.0, 0.0], [30.0, 8.0], [40.0, 0.0]]);
    assert_eq!([0.5, 2.0, 9.0].map(|tolerance| strand.simplified(tolerance).len()), [5, 4, 2]);
}

#[test]
fn a_contour_runs_between_the_samples() {
    let mut grid = Grid::new([60.0, 60.0], 10.0, 0.0);
    grid.change(Bounds { min: [20.0; 2], max: [40.0; 2] }, |_, value| *value = 4.0);
    // The high samples are at 25 and 35, and the level is a quarter of the way from each to the next.
    assert_eq!(
        Vec::from_iter(grid.contours(3.0).iter().map(|it| it.bounds)),
        [Bounds { min: [22.5; 2], max: [37.5; 2] }]
    );
}

#[test]
fn a_border_is_rough_and_the_same_from_both_sides() {
    let scenery = Scenery::of(&island(TWO));
    let tracer = Tracer::new(DOUBLE, Bounds::of_size(DOUBLE.size), 0.0, 0.0);
    let border = |realm: &Vec<_>| {
        let is_inland = |[x, y]: &Point| (390.0..410.0).contains(x) && (100.0..300.0).contains(y);
        let mut points: Line = tracer.rings(realm).concat().into_iter().filter(is_inland).collect();
        points.sort_by_key(|at| at.map(f32::to_bits));
        points.dedup();
        points
    };
    let realms = outlines::rings(&scenery.outlines, 2, |region| Some(region.0 / 2));
    assert_eq!(border(&realms[0]), border(&realms[1]));
    assert!(border(&realms[0]).iter().any(|[x, _]| (x - 400.0).abs() > 1.0));
}

#[test]
fn neighbours_with_like_arms_differ_and_a_later_realm_shifts_nothing() {
    let mut view = island(TWO);
    view.realms[2].arms.colour = Some([1, 2, 3]);
    let all = colours(&view);
    assert_eq!((all[&society(0)], all[&society(2)]), ([0xcc, 0x4b, 0x3f], [1, 2, 3]));
    assert!(all[&society(0)] != all[&society(1)] && all[&society(1)] != all[&society(3)]);
    view.realms.truncate(2);
    assert!(colours(&view).iter().all(|(society, colour)| all[society] == *colour));
}

#[test]
fn a_name_stays_within_its_realm_and_the_frame() {
    let view = island(TWO);
    let [left, right] = ends(label(&draw(&view, DOUBLE, Medium::Screen, &mut Placings::default()), "Varn").unwrap());
    assert!(left > 80.0 && right < 400.0 && (left.midpoint(right) - 240.0).abs() < 25.0, "{left} {right}");
    // Only the 130 of Varn that are next to Sele are in view.
    let cut = Viewport { centre: [335.0, 100.0], ..DOUBLE };
    for medium in [Medium::Screen, Medium::Paper] {
        let [left, right] = ends(label(&draw(&view, cut, medium, &mut Placings::default()), "Varn").unwrap());
        assert!(left > 0.0 && right < 130.0, "{left} {right}");
    }
}

#[test]
fn a_name_that_has_been_moved_stays_there_while_it_is_in_view() {
    let view = island(TWO);
    let mut placings = Placings::default();
    let mut place = |x: f32| {
        let viewport = Viewport { centre: [x, 100.0], ..DOUBLE };
        viewport.to_map(label(&draw(&view, viewport, Medium::Screen, &mut placings), "Varn").unwrap().baseline.middle)
    };
    assert!(distance(place(335.0), place(322.0)) < 0.01);
}

#[test]
fn a_name_with_no_room_is_left_to_the_key() {
    let mut view = island([Some(0), Some(0), Some(0), Some(1)]);
    view.realms[1].name = "Sele".repeat(20);
    let drawing = draw(&view, DOUBLE, Medium::Paper, &mut Placings::default());
    assert_eq!(Vec::from_iter(drawing.realms.iter().map(|realm| realm.number)), [Some(1), None]);
    assert!(ends(label(&drawing, "1").unwrap())[0] > 560.0);
}

#[test]
fn a_vassal_wears_its_overlords_band_and_says_whose_it_is() {
    let mut view = island(TWO);
    view.realms[1].overlord = Some(society(0));
    let drawing = draw(&view, DOUBLE, Medium::Paper, &mut Placings::default());
    let [sele, varn] = [0, 1].map(|at| drawing.realms[at].livery.unwrap());
    assert!(sele.band == varn.band && sele.wash != varn.wash);
    assert!(label(&drawing, "vassal of Varn").is_some());
}

#[test]
fn the_larger_town_is_named_and_a_name_turns_from_the_edge() {
    let mut view = island([None; 4]);
    view.landmarks =
        [town("Small", [101.0, 60.0], 10), town("Large", [100.0, 60.0], 20), town("Eastgate", [350.0, 60.0], 5)]
            .map(Arc::new)
            .into();
    let narrow = Viewport { centre: [180.0, 100.0], size: [720.0, 400.0], ..DOUBLE };
    let drawing = draw(&view, narrow, Medium::Paper, &mut Placings::default());
    assert!(label(&drawing, "Small").is_none());
    assert!(
        ends(label(&drawing, "Large").unwrap())[0] > 200.0 && ends(label(&drawing, "Eastgate").unwrap())[1] < 700.0
    );
}

#[test]
fn secrets_are_violet() {
    let mut view = island(TWO);
    view.landmarks = vec![Landmark { secrecy: Secrecy::GM, ..town("Lair", [60.0, 60.0], 1) }.into()];
    (view.realms[1].is_secret, view.provinces[3].is_secret) = (true, true);
    let drawing = draw(&view, DOUBLE, Medium::Paper, &mut Placings::default());
    assert_eq!(["Lair", "Sele", "Varn"].map(|it| label(&drawing, it).unwrap().ink == Ink::VIOLET), [true, true, false]);
    assert_eq!(drawing.hatchings, [Hatching::Secret]);
}

#[test]
fn ids_and_the_order_of_towns_leave_no_trace() {
    let (mut one, mut other) = (island(TWO), island(TWO));
    one.landmarks = vec![town("Ford", [100.0, 60.0], 10).into(), town("Gate", [101.0, 60.0], 10).into()];
    other.landmarks = one.landmarks.iter().rev().cloned().collect();
    let renumber = |id: &mut SocietyId| *id = society(90 - (0..4).position(|at| society(at) == *id).unwrap());
    other.provinces.iter_mut().filter_map(|province| province.holder.as_mut()).for_each(renumber);
    for realm in &mut other.realms {
        renumber(&mut realm.society);
        realm.near.iter_mut().for_each(|(id, _)| renumber(id));
    }
    let [one, other] = [one, other].map(|view| draw(&view, DOUBLE, Medium::Paper, &mut Placings::default()));
    assert!(one.shapes == other.shapes && one.labels == other.labels);
}
