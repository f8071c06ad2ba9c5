//! `annals map show`.

use serde_json::{Value, json};

use crate::cli::{Report, Result};
use crate::edition::Edition;
use crate::edition::map::MapView;
use crate::geography::Region;
use crate::world::land::LandmarkKind;
use crate::world::{Round, SocietyId, text};

pub fn show(edition: &Edition, round: Option<Round>) -> Result<Report> {
    let history = edition.land_history()?.ok_or("This campaign has no map. `annals map generate` makes one.")?;
    let round = round.unwrap_or(edition.today());
    let begins = history.map.first_round;
    let mut view = history.at(round);
    let mut warnings = Vec::new();
    if round < begins {
        warnings.push(format!("The map begins in round {begins}, so it does not say who held what in round {round}."));
        view.realms.clear();
        view.provinces.iter_mut().for_each(|province| (province.holder, province.claimants) = (None, Vec::new()));
    }
    let mut regions: Vec<_> = view.ground.layout.regions().collect();
    regions.sort_by_cached_key(|region| text::sort_key(&view.provinces[region.0].name));
    let mut towns = vec![Vec::new(); regions.len()];
    for town in view.landmarks.iter().filter(|it| it.kind == LandmarkKind::Town) {
        view.ground.region_at(town.at).into_iter().for_each(|region| towns[region.0].push(town.name.as_str()));
    }
    let provinces = regions.iter().map(|region| province_json(&view, *region, &towns[region.0]));
    let json = json!({"round": round, "provinces": Value::from_iter(provinces)});

    let mut realms: Vec<_> = view.realms.iter().map(|realm| (Some(realm.society), realm.name.as_str())).collect();
    realms.sort_by_cached_key(|(_, name)| text::sort_key(name));
    let mut lines = vec![format!("Round {round}, {}. A * marks a capital.", edition.calendar().years(round))];
    for (holder, name) in realms.into_iter().chain([(None, "Nobody")]) {
        let held = regions.iter().filter(|region| view.provinces[region.0].holder == holder);
        let held: Vec<_> = held.map(|region| province_text(&view, *region)).collect();
        if !held.is_empty() {
            lines.push(format!("\n{name}, {}\n  {}", text::count(held.len(), "province"), held.join("\n  ")));
        }
    }
    Ok(Report::new(lines.join("\n"), json).warn(&warnings))
}

fn names<'a>(view: &'a MapView, societies: &[SocietyId]) -> Vec<&'a str> {
    societies.iter().filter_map(|society| Some(view.realm(*society)?.name.as_str())).collect()
}

fn is_capital(view: &MapView, region: Region) -> bool {
    view.provinces[region.0].holder.and_then(|holder| view.realm(holder)?.capital) == Some(region)
}

fn province_json(view: &MapView, region: Region, towns: &[&str]) -> Value {
    let province = &view.provinces[region.0];
    let shape = view.ground.layout.shape(region);
    let mut neighbours: Vec<_> = shape.neighbours.iter().map(|other| view.provinces[other.0].name.as_str()).collect();
    neighbours.sort_by_cached_key(|name| text::sort_key(name));
    json!({
        "name": province.name,
        "holder": names(view, province.holder.as_slice()).first(),
        "neighbours": neighbours,
        "coast": !shape.seas.is_empty(),
        "capital": is_capital(view, region),
        "claims": names(view, &province.claimants),
        "towns": towns,
        "secret": province.is_secret,
    })
}

fn province_text(view: &MapView, region: Region) -> String {
    let province = &view.provinces[region.0];
    let claimants = names(view, &province.claimants);
    [
        Some(province.name.clone()),
        is_capital(view, region).then(|| " *".into()),
        (!claimants.is_empty()).then(|| format!(", claimed by {}", text::list(claimants))),
        province.is_secret.then(|| " (secret)".into()),
    ]
    .into_iter()
    .flatten()
    .collect()
}
