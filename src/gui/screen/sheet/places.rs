//! The forms for provinces, towns and labels.

use std::collections::HashSet;

use super::ask::{gone, or_none, societies};
use super::form::Form;
use crate::campaign::land::Command as Land;
use crate::campaign::society::{Command as Sheet, When};
use crate::campaign::{Command, Result};
use crate::chance::{Seeded, fresh_seed};
use crate::edition::Edition;
use crate::geography::{self, Point, Region};
use crate::world::land::{self, Landmark, LandmarkKind};
use crate::world::{Fact, FactId, Id, ProvinceId, Secrecy, World, text};

const MOST_PARTS: usize = 30;

#[derive(Clone, Debug, PartialEq)]
pub enum LandAsk {
    Give(ProvinceId),
    Claim(ProvinceId),
    Rename(ProvinceId),
    Cut(ProvinceId),
    Merge(ProvinceId),
    NewLandmark(LandmarkKind, Point),
    Landmark(Id<Landmark>),
    /// A holding, a claim or a later name, with the words for it.
    Fact(FactId, String),
    RemoveMap,
}

impl LandAsk {
    pub(super) fn form(&self, edition: &Edition, world: &World) -> Result<Form> {
        let land = world.land.as_ref().ok_or_else(gone)?;
        let region = |id| land.ground.region(id).ok_or_else(gone);
        Ok(match *self {
            Self::Give(id) => give(world, id),
            Self::Claim(id) => claim(world, id),
            Self::Rename(id) => rename(world, id, edition.world_of(None)?.place_name(id)),
            Self::Cut(id) => cut(edition.world_of(None)?.land.as_ref().ok_or_else(gone)?, region(id)?),
            Self::Merge(id) => merge(land, region(id)?),
            Self::NewLandmark(kind, at) => new_landmark(world, land, kind, at),
            Self::Landmark(id) => landmark(edition.fact(id)?.ok_or_else(gone)?),
            Self::Fact(fact @ FactId::Holding(id), ref words) => {
                one_fact(words, fact, &edition.fact(id)?.ok_or_else(gone)?, Land::RemoveHolding(id))
            }
            Self::Fact(fact @ FactId::Claim(id), ref words) => {
                one_fact(words, fact, &edition.fact(id)?.ok_or_else(gone)?, Land::RemoveClaim(id))
            }
            Self::Fact(fact @ FactId::ProvinceName(id), ref words) => {
                one_fact(words, fact, &edition.fact(id)?.ok_or_else(gone)?, Sheet::Remove(fact))
            }
            Self::Fact(..) => return Err(gone().into()),
            Self::RemoveMap => {
                let hint = format!(
                    "Its {} go, with its towns and all that is said of who held what. Undo brings it all back.",
                    text::count(land.provinces.len(), "province")
                );
                let mut form = Form::new("Remove the map?", hint);
                form.other("Remove the map", Land::RemoveMap);
                form
            }
        })
    }
}

/// Names that sound akin to `like`, and that no province has.
pub fn free_place_names<'a>(taken: impl IntoIterator<Item = &'a String>, like: &str, count: usize) -> Vec<String> {
    let mut taken: HashSet<_> = taken.into_iter().map(|name| text::fold(name)).collect();
    let mut chance = Seeded::new(fresh_seed());
    let invent = |_| {
        let name = geography::invent_name(like, |name| taken.contains(&text::fold(name)), &mut chance);
        taken.insert(text::fold(&name));
        name
    };
    (0..count).map(invent).collect()
}

fn free_names(land: &land::Land, like: &str, count: usize) -> Vec<String> {
    free_place_names(land.provinces.iter().map(|it| &it.name), like, count)
}

fn give(world: &World, id: ProvinceId) -> Form {
    let mut form = Form::new(format!("Give {} to", world.place_name(id)), "");
    let to = form.choice("New holder", or_none("Nobody", societies(world, None)), None);
    let when = form.when(world);
    let is_told = form.tick("The chronicle tells of it, as a cession", true);
    form.confirm("Give it", move |a| {
        let provinces = vec![id];
        let to = to(a)?;
        let when = when(a)?;
        Ok(if is_told(a) { Land::Give { provinces, to, when } } else { Land::Paint { provinces, holder: to, when } })
    })
}

fn claim(world: &World, id: ProvinceId) -> Form {
    let lasts = text::count(world.rules.land.claim_rounds as usize, "round");
    let hint = format!("It runs for {lasts}, and makes a war on the holder likelier.");
    let mut form = Form::new(format!("A claim on {}", world.place_name(id)), hint);
    let claimant = form.choice("Claimed by", societies(world, None), None);
    let when = form.when(world);
    form.confirm("Add the claim", move |a| Ok(Land::Claim(id, claimant(a)?, when(a)?)))
}

fn rename(world: &World, id: ProvinceId, name_today: &str) -> Form {
    let old = world.place_name(id);
    let round = world.round;
    let mut form = Form::new(format!("Rename {old}"), "");
    let suggested = world.land.as_ref().map(|land| free_names(land, old, 5)).unwrap_or_default();
    let name = form.name("Name", old, suggested);
    let known = world.who_knows_place_name(id);
    form.shows("Name", &known);
    let ways = [(false, format!("A new name, from {} on", world.years()))];
    let ways = ways.into_iter().chain((old == name_today).then(|| (true, "A correction, for the past too".into())));
    // In the map's first round, there is no past to keep the old name.
    let is_new = world.land.as_ref().is_some_and(|land| land.map.first_round == world.today);
    let corrects = form.choice("It is", ways, Some(is_new));
    let secrecy = form.beside().secrecy(&known);
    let today = world.today;
    form.confirm("Rename it", move |a| {
        let when = When { secrecy: secrecy(a), ..When::in_round(round) };
        // A correction would be known to all who know the name as it is.
        let is_correction = corrects(a)? && when.secrecy.covers(&known, today) && known.covers(&when.secrecy, today);
        Ok(if is_correction { Land::Respell(id, name(a)) } else { Land::Rename(id, name(a), when) })
    })
}

fn cut(land: &land::Land, region: Region) -> Form {
    let (land, name) = (land.clone(), land.sheet(region).name.clone());
    let most = land.ground.provinces[region.0].cells.len().min(MOST_PARTS);
    if most < 2 {
        return Form::new(format!("Split {name}"), "It is a single cell of the map, and cannot be split.");
    }
    let hint = "The largest part keeps the name. All have its history, in every round.";
    let mut form = Form::new(format!("Split {name}"), hint);
    let parts = form.choice("Into", (2..=most).map(|parts| (parts, text::count(parts, "part"))), Some(2));
    form.confirm("Split it", move |a| {
        let ground = &land.ground;
        let mut chance = Seeded::new(fresh_seed());
        let province = &ground.provinces[region.0];
        let mut parts = geography::cut(&ground.terrain, &province.cells, parts(a)?, &mut chance);
        parts.sort_by_key(|cells| std::cmp::Reverse(cells.len()));
        // They take after its first name, which is no secret.
        let names = free_names(&land, &province.name, parts.len());
        let carved = parts.into_iter().skip(1).zip(names).map(|(cells, name)| Land::Carve { cells, name }.into());
        Ok(Command::Batch(format!("split {name}"), carved.collect()))
    })
}

fn merge(land: &land::Land, region: Region) -> Form {
    let layout = &land.ground.layout;
    let sheet = land.sheet(region);
    let hint = "It takes the other’s name and history, in every round.";
    let mut form = Form::new(format!("Merge {} into another", sheet.name), hint);
    let mut others: Vec<_> = layout.regions().filter(|other| *other != region).collect();
    let is_beside = |other: &Region| layout.shape(region).neighbours.contains(other);
    others.sort_by_key(|other| (!is_beside(other), layout.distance(region, *other) as u32));
    let options = others.into_iter().map(|other| (land.sheet(other).id, land.sheet(other).name.as_str()));
    let into = form.choice("Into, nearest first", options, None);
    let province = sheet.id;
    form.confirm("Merge them", move |a| Ok(Land::Merge { province, into: into(a)? }))
}

fn new_landmark(world: &World, land: &land::Land, kind: LandmarkKind, at: Point) -> Form {
    let (mut form, suggested) = match (kind, land.ground.region_at(at)) {
        (LandmarkKind::Label, _) => (Form::new("A new label", "The name of a sea, or a stretch of country."), vec![]),
        (LandmarkKind::Town, None) => (Form::new("A new town", "It would lie in the water."), vec![]),
        (LandmarkKind::Town, Some(region)) => (
            Form::new("A new town", format!("In {}.", land.sheet(region).name)),
            free_names(land, &land.ground.provinces[region.0].name, 5),
        ),
    };
    let name = form.name("Name", "", suggested);
    let round = world.round;
    let since = [(round, format!("{}, the round in view", world.years())), (land.map.first_round, "The start".into())];
    let since = (round > land.map.first_round).then(|| form.choice("There since", since, Some(round)));
    let secrecy = if since.is_some() { form.beside() } else { &mut form }.secrecy(&Secrecy::PUBLIC);
    form.confirm("Add it", move |a| {
        let round = since.as_ref().map_or(Ok(round), |since| since(a))?;
        Ok(Land::AddLandmark { kind, name: name(a), at, when: When { secrecy: secrecy(a), ..When::in_round(round) } })
    })
}

fn landmark(old: Landmark) -> Form {
    let mut form = Form::new(old.name.clone(), "To move it, drag it in Paint.");
    let fact = FactId::Landmark(old.id);
    let name = form.line("Name", &old.name);
    let secrecy = form.secrecy(&old.secrecy);
    form.other("Remove", Sheet::Remove(fact));
    form.confirm("Keep it", move |a| {
        let renamed =
            (name(a) != old.name).then(|| Land::EditLandmark { id: old.id, name: name(a), at: old.at }.into());
        let hidden = (secrecy(a) != old.secrecy).then(|| Sheet::SetSecrecy(fact, secrecy(a)).into());
        Ok(Command::Batch(format!("edit {}", old.name), renamed.into_iter().chain(hidden).collect()))
    })
}

fn one_fact(words: &str, id: FactId, fact: &impl Fact, removal: impl Into<Command>) -> Form {
    let hint = match fact.cause().is_some() {
        true => "An event brought this about. Whoever knows it knows all the land that changed hands with it.",
        false => "",
    };
    let mut form = Form::new(words, hint);
    let secrecy = form.secrecy(fact.secrecy());
    form.other("Take it out of history", removal);
    form.confirm("Keep it", move |a| Ok(Sheet::SetSecrecy(id, secrecy(a))))
}
