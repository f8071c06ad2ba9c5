//! The three ways to get a map, through the widgets.

use image::{DynamicImage, Rgb, RgbImage};

use crate::campaign::testing::Trial;
use crate::geography;
use crate::gui::driver::Driver;
use crate::gui::screen::Tab;

fn with_two_societies() -> Driver {
    let mut trial = Trial::new();
    trial.society("Varn", Some("Ada"), &[("scope", 1)]);
    trial.society("Ombry", None, &[]);
    let mut driver = Driver::on(&trial);
    driver.go(Tab::NewMap);
    driver
}

fn provinces(driver: &Driver) -> Vec<String> {
    let world = driver.campaign().world().unwrap();
    world.land.iter().flat_map(|land| &land.provinces).map(|province| province.name.clone()).collect()
}

#[test]
fn a_generated_map_is_previewed_used_and_replaced() {
    let mut driver = with_two_societies();
    driver.sees("The map has 60 provinces, 18 of them unheld").sees("26 provinces, capital in").shot("new-map");
    driver.click("Small").click("Coast").sees("The map has 30 provinces");
    driver.fill("30", "many").sees("“many” is not").press("Ctrl+Enter");
    assert!(provinces(&driver).is_empty());

    driver.click("Small").click("Use this map");
    let first = provinces(&driver);
    assert_eq!(first.len(), 30);
    driver.go(Tab::NewMap).sees("Undo brings them back").click("Reroll").click("Replace the map");
    assert_ne!(provinces(&driver), first);
    driver.press("Ctrl+Z");
    assert_eq!(provinces(&driver), first);
}

#[test]
fn an_export_is_previewed_and_a_wrong_one_is_explained() {
    let mut driver = with_two_societies();
    let path = driver.path("map.json");
    std::fs::write(&path, r#"{"info": {}, "pack": {"states": []}}"#).unwrap();
    driver.click("From Azgaar").fill("The path of a Full JSON export", &path.to_string_lossy()).press("Enter");
    driver.sees("This is a Minimal export").click("Use this map");
    assert!(provinces(&driver).is_empty());

    std::fs::write(&path, geography::small_export().to_string()).unwrap();
    driver.click("Read").sees("1 province, capital in Ystad (a new society)").sees("give them some: Ombry.");
    driver.shot("new-map-azgaar").click("Use this map");
    assert_eq!(provinces(&driver)[..3], ["Orme", "South Orme", "Ystad"]);
}

#[test]
fn a_click_on_the_sea_of_a_picture_finds_its_land() {
    let mut driver = with_two_societies();
    let path = driver.path("scan.png");
    let is_land = |x: u32, y: u32| x > 240 && y > 20;
    let scan = RgbImage::from_fn(300, 200, |x, y| Rgb(if is_land(x, y) { [200, 190, 120] } else { [60, 110, 190] }));
    DynamicImage::from(scan).save(&path).unwrap();
    driver
        .click("From a picture")
        .fill("The path of a PNG, JPEG or WebP picture", &path.to_string_lossy())
        .press("Enter");
    driver.sees("Click on the sea").sees("The map has no land yet.").click_at([500.0, 450.0].into());
    driver.sees("The map has 60 provinces, 18 of them unheld.").shot("new-map-picture").click("Use this map");
    let world = driver.campaign().world().unwrap();
    let land = world.land.as_ref().unwrap();
    assert!(land.map.picture.is_some());
    assert_eq!([[600.0, 500.0], [1400.0, 500.0]].map(|at| land.ground.region_at(at).is_some()), [false, true]);
}
