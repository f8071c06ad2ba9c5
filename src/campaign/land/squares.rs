//! A small map for tests: an island of six square provinces, each 40 wide, in a sea 160 by 100.
//!
//! | x: 20–60 | 60–100 | 100–140 | y |
//! |---|---|---|---|
//! | Ashby (Varn) | Brail (Sele) | Crail | 10–50 |
//! | Dunlin (Varn) | Esk (Sele) | Fell | 50–90 |

use std::sync::Arc;

use super::Command;
use crate::campaign::Campaign;
use crate::campaign::play::{self, Declaration};
use crate::campaign::society::When;
use crate::campaign::testing::Trial;
use crate::geography::{Cell, Mesh, Point, Survey, SurveyedLabel, SurveyedProvince, SurveyedTown, Terrain};
use crate::picture::Picture;
use crate::world::{ProvinceId, SocietyId};

pub const ASHBY: Point = [42.0, 32.0];
pub const BRAIL: Point = [82.0, 32.0];
pub const CRAIL: Point = [122.0, 32.0];
pub const DUNLIN: Point = [42.0, 72.0];
pub const ESK: Point = [82.0, 72.0];
pub const FELL: Point = [122.0, 72.0];
/// A town in Brail.
pub const SALTGATE: Point = [65.0, 15.0];
const NAMES: [&str; 6] = ["Ashby", "Brail", "Crail", "Dunlin", "Esk", "Fell"];

/// Ada plays Varn, and Ben plays Sele.
pub fn island() -> (Trial, SocietyId, SocietyId) {
    let province = |(name, at): (&str, u32)| SurveyedProvince {
        name: name.into(),
        cells: (0..16).map(|n| Cell(16 * (1 + 4 * (at / 3) + n / 4) + 2 + 4 * (at % 3) + n % 4)).collect(),
        state: None,
    };
    let mut survey = survey(NAMES.into_iter().zip(0..).map(province).collect());
    survey.towns.push(SurveyedTown { name: "Saltgate".into(), at: SALTGATE, people: 5000 });
    survey.labels.push(SurveyedLabel { name: "The Bitter Gulf".into(), at: [150.0, 50.0] });
    let mut trial = with_map(survey);
    let varn = trial.society("Varn", Some("Ada"), &[]);
    let sele = trial.society("Sele", Some("Ben"), &[]);
    for (holder, names) in [(varn, ["Ashby", "Dunlin"]), (sele, ["Brail", "Esk"])] {
        let provinces = names.map(|name| province_id(&trial, name)).into();
        trial.run(Command::Paint { provinces, holder: Some(holder), when: When::NOW });
    }
    (trial, varn, sele)
}

/// The same cells under a picture, with no land on them.
pub fn bare_picture() -> Trial {
    let mut png = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_pixel(640, 400, image::Rgb([230, 220, 190]))
        .write_to(&mut png, image::ImageFormat::Png)
        .unwrap();
    with_map(Survey { picture: Some(Arc::new(Picture::read(png.get_ref()).unwrap())), ..survey(Vec::new()) })
}

pub fn war(attacker: SocietyId, defender: SocietyId, stake: ProvinceId) -> Declaration {
    let title = "The Salt War".into();
    Declaration { title, target: Some(defender), place: Some(stake), ..Declaration::new(attacker, "war") }
}

/// Between equal armies, this is a total of +1, which wins the stake alone.
pub fn conquer(trial: &mut Trial, attacker: SocietyId, defender: SocietyId, stake: &str) {
    let war = war(attacker, defender, province_id(trial, stake));
    let id = trial.run(play::Command::Declare(war)).event().unwrap().id;
    trial.run(play::Command::Roll(id, "+ 0 0 0".parse().ok()));
    trial.run(play::Command::Accept(id));
}

#[track_caller]
pub fn province_id(campaign: &Campaign, name: &str) -> ProvinceId {
    campaign.world().unwrap().land.as_ref().unwrap().find(name).unwrap().id
}

/// Each province's holder by name, or "-", in the order of the provinces.
pub fn holders(campaign: &Campaign) -> String {
    let world = campaign.world().unwrap();
    let provinces = world.land.iter().flat_map(|land| &land.provinces);
    provinces.map(|it| world.holder(it).map_or("-", |id| world.name(id))).collect::<Vec<_>>().join(" ")
}

/// How many cells each province has.
pub fn sizes(campaign: &Campaign) -> Vec<usize> {
    let world = campaign.world().unwrap();
    world.land.iter().flat_map(|land| &land.ground.provinces).map(|it| it.cells.len()).collect()
}

fn survey(provinces: Vec<SurveyedProvince>) -> Survey {
    let mesh = Mesh::of_squares(16, 10);
    let height = |cell| if provinces.iter().any(|it| it.cells.contains(&cell)) { Terrain::LAND } else { 0 };
    Survey {
        terrain: Arc::new(Terrain { heights: mesh.cells().map(height).collect(), mesh, rivers: Vec::new() }),
        picture: None,
        provinces,
        towns: Vec::new(),
        labels: Vec::new(),
        states: Vec::new(),
        diplomacy: Vec::new(),
        warnings: Vec::new(),
    }
}

fn with_map(survey: Survey) -> Trial {
    let mut trial = Trial::new();
    let plan = Arc::new(trial.roster().unwrap().plan(survey).unwrap());
    trial.run(Command::Make { plan, replace: false });
    trial
}
