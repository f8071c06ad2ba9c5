//! The map's own figures: making one, moving it, printing it, and what it adds to a step.

use std::path::Path;
use std::time::Duration;

use serde_json::{Value, json};

use super::campaigns::SIZES;
use super::{LAPS, Result, engine, median, memory, timed};
use crate::campaign::Campaign;
use crate::campaign::land::Command;
use crate::chronicle::{self, Request, Templates, document::Part};
use crate::files::Destination;
use crate::geography::{Recipe, Shape, Survey, SurveyedTown, generate, open_azgaar};
use crate::gui::driver::stopwatch::Stopwatch;
use crate::progress::Progress;
use crate::world::Audience;
use crate::world::land::Ground;

const CELLS: [usize; 2] = [10_000, 100_000];
const PROVINCES: usize = 120;
const RUNS: usize = 5;
/// The size of an export for each of its cells. Most of a real one is figures that Annals has no use for.
const EXPORT_BYTES_A_CELL: usize = 1_500;

pub fn measure(folder: &Path) -> Result<()> {
    let mut rows: Vec<(&str, Vec<String>)> = Vec::new();
    for cells in CELLS {
        for (at, (name, figure)) in figures(folder, cells)?.into_iter().enumerate() {
            rows.extend((at == rows.len()).then_some((name, Vec::new())));
            rows[at].1.push(figure);
        }
    }
    println!("| Work | {} cells | {} cells |\n|---|--:|--:|", CELLS[0], CELLS[1]);
    rows.iter().for_each(|(name, figures)| println!("| {name} | {} |", figures.join(" | ")));
    Ok(())
}

fn figures(folder: &Path, cells: usize) -> Result<Vec<(&'static str, String)>> {
    let file = |name: &str| folder.join(format!("{name}-{cells}"));
    let mapped = file("mapped").with_extension("annals");
    let bare = file("bare").with_extension("annals");
    let recipe = Recipe { seed: 1, shape: Shape::Continent, provinces: PROVINCES, cells };
    let idle = Progress::default();
    let usually =
        |time: &dyn Fn() -> Result<Duration>| (0..RUNS).map(|_| time()).collect::<Result<Vec<_>>>().map(median);
    let mut figures = vec![("Generating", format!("{:.2?}", usually(&|| timed(|| generate(&recipe, &idle)))?))];

    let survey = generate(&recipe, &idle)?;
    let export = file("export").with_extension("json");
    let json = azgaar_export(&survey).to_string();
    Destination::replacing(&export)?.fill(json.as_bytes())?.put_in_place()?;
    let import = usually(&|| timed(|| open_azgaar(&export, &idle)))?;
    figures.push(("Importing", format!("{import:.2?} for {} MB", json.len() / 1_000_000)));

    SIZES[0].simulate(&mapped, Some(survey))?;
    // The same history, so that nothing differs but the map.
    Destination::replacing(&bare)?.fill(&std::fs::read(&mapped)?)?.put_in_place()?;
    Campaign::open(&bare)?.execute(Command::RemoveMap)?;

    let mut window = Stopwatch::on(&mapped);
    for (name, mut frames) in
        [("A frame while panning", window.pan_frames()), ("A frame while sliding", window.slide_frames())]
    {
        frames.sort();
        figures.push((
            name,
            format!(
                "{:.1?}, and {:.1?} for the slowest",
                median(frames.clone()),
                frames.last().copied().unwrap_or_default()
            ),
        ));
    }

    let books: Vec<_> =
        (0..RUNS).map(|_| Ok([engine::export(&mapped)?, engine::export(&bare)?])).collect::<Result<_>>()?;
    figures.push(("The book with its plates", against([0, 1].map(|at| median(books.iter().map(|pair| pair[at]))))));
    let bytes = |path: &Path| std::fs::metadata(path.with_extension("pdf")).map(|file| file.len() as usize);
    let plates = plates(&mapped)?;
    let each = bytes(&mapped)?.saturating_sub(bytes(&bare)?) / plates.max(1) / 1000;
    figures.push(("Its size, the terrain shared out", format!("{each} kB for each of {plates} plates")));

    let mut windows = [Stopwatch::on(&mapped), Stopwatch::on(&bare)];
    let laps: Vec<_> = (0..2 * LAPS).map(|_| windows.each_mut().map(Stopwatch::lap)).collect();
    for name in ["Accepting an action", "Closing a round", "Showing the first society", "Showing another"] {
        let time = |at: usize| median(laps.iter().flat_map(|lap| &lap[at]).filter(|it| it.0 == name).map(|it| it.1));
        figures.push((name, against([0, 1].map(time))));
    }
    figures.push(("Memory, every screen visited", format!("{:.0} MB", memory::of(memory::Work::Lap, &mapped)? / 1e6)));
    Ok(figures)
}

fn against([with, without]: [Duration; 2]) -> String {
    format!("{with:.1?}, {:.2}× that with no map", with.div_duration_f64(without))
}

fn plates(path: &Path) -> Result<usize> {
    let campaign = Campaign::open(path)?;
    let request = Request::Book { rounds: None, society: None };
    let book =
        chronicle::tell(&campaign.edition(Audience::Players)?, &Templates::ours(), &request, &Progress::default())?;
    Ok(book.parts.iter().flat_map(Part::chapters).filter(|chapter| chapter.plate.is_some()).count())
}

/// A generated land in the shape of Azgaar's Full JSON: a state for every six provinces, and a fifth of them neutral.
fn azgaar_export(survey: &Survey) -> Value {
    let terrain = &survey.terrain;
    let ground = Ground::of_survey(survey);
    let mesh = &terrain.mesh;
    let held = PROVINCES * 4 / 5;
    let cell = |cell| {
        let province = ground.layout.region_of(cell).map(|region| region.0).filter(|at| *at < held);
        let corners: Vec<_> = mesh.edges(cell).iter().map(|edge| edge.from).collect();
        json!({"i": cell, "p": mesh.site(cell), "v": corners, "h": terrain.height(cell),
               "state": province.map_or(0, |at| at / 6 + 1), "province": province.map_or(0, |at| at + 1)})
    };
    let named = |step: usize| {
        let entries =
            survey.provinces[..held].iter().step_by(step).zip(1..).map(|(it, id)| json!({"i": id, "name": it.name}));
        Value::from_iter([json!({"i": 0, "name": "Neutrals"})].into_iter().chain(entries))
    };
    let town = |(town, id): (&SurveyedTown, usize)| json!({"i": id, "name": town.name, "cell": mesh.cell_at(town.at), "x": town.at[0], "y": town.at[1], "population": 5});
    let pack = json!({
        "cells": Value::from_iter(mesh.cells().map(cell)),
        "vertices": Value::from_iter(mesh.corners().iter().enumerate().map(|(id, at)| json!({"i": id, "p": at}))),
        "states": named(6),
        "provinces": named(1),
        "burgs": Value::from_iter([json!({})].into_iter().chain(survey.towns.iter().zip(1..).map(town))),
        "rivers": [],
    });
    let filler = (mesh.count() * EXPORT_BYTES_A_CELL).saturating_sub(pack.to_string().len()) / "1234.56,".len();
    json!({"info": {"width": mesh.size()[0], "height": mesh.size()[1]}, "settings": {}, "grid": {"points": vec![1234.56; filler]}, "pack": pack})
}
