//! Choosing, describing and removing pictures in the window.

use std::path::PathBuf;

use crate::campaign::telling::Command as Telling;
use crate::campaign::testing::Trial;
use crate::gui::driver::Driver;
use crate::gui::screen::{Place, Tab};
use crate::picture::tests::shaded;
use crate::world::{Audience, Illustration, Secrecy};

fn file(driver: &Driver, name: &str, shade: u8) -> PathBuf {
    std::fs::write(driver.path(name), shaded(shade).full.bytes()).unwrap();
    driver.path(name)
}

fn pictures(driver: &Driver, audience: Audience) -> Vec<Illustration> {
    driver.campaign().edition(audience).unwrap().pictures().unwrap()
}

#[test]
fn a_typed_path_gives_a_portrait_and_a_bad_file_changes_nothing() {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", Some("Ada"), &[]);
    let maro = trial.person("Maro", varn);
    let mut driver = Driver::on(&trial);
    let good = file(&driver, "maro.png", 10);
    let bad = driver.path("notes.png");
    std::fs::write(&bad, "Not a picture").unwrap();

    driver.go(Place::Person(maro)).click("Picture").sees("Drop a picture here");
    driver.type_text(bad.to_str().unwrap()).press("Enter").sees("no PNG, JPEG or WebP").click("Use this picture");
    assert_eq!(pictures(&driver, Audience::Gm), []);

    driver.fill(bad.to_str().unwrap(), good.to_str().unwrap()).press("Enter").type_text("Maro at forty");
    driver
        .shot("picture-chosen")
        .press("Enter")
        .sees("Maro at forty")
        .sees("Edit the sheet")
        .shot("picture-on-a-sheet");
    assert_eq!(pictures(&driver, Audience::Players)[0].full, *shaded(10).full.name());

    driver.click("Picture").fill("Who made it", "By Ada").kill().restart();
    driver.go(Place::Person(maro)).click("Picture").click("Save").sees("By Ada");
    driver.click("Picture").click("Remove").sees("Drop a picture here").click("Back").never_sees("Maro at forty");
}

#[test]
fn a_dropped_file_is_for_what_is_on_view_and_waits_to_be_told_who_may_see_it() {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", Some("Ada"), &[]);
    let note = Telling::AddNote { text: "A comet.".into(), about: None, round: None, secrecy: Secrecy::PUBLIC };
    let note = trial.run(note).events[0].id;
    let mut driver = Driver::on(&trial);
    let dropped = file(&driver, "dropped.png", 20);

    driver.go(Tab::Rules).drop_file(&dropped).sees("Open a person, a society");
    driver.go(Place::Society(varn)).drop_file(&dropped).sees("The picture of Varn");
    assert_eq!(pictures(&driver, Audience::Gm), []);
    driver.click("Use this picture");
    assert!(driver.campaign().world().unwrap().society(varn).unwrap().record.arms.emblem.is_some());

    driver.go(Place::Event(note)).drop_file(&dropped).type_text("Over the harbour").press("Enter");
    driver.sees("Over the harbour").go(Tab::History).sees("Over the harbour");
    driver.go(Place::Event(note)).press("F6").at_table(true).sees("Over the harbour").shot("picture-at-the-table");
}

#[test]
fn a_picture_goes_into_the_text_of_an_article_and_then_into_the_gazetteer() {
    let mut driver = Driver::on(&Trial::new());
    let harbour = file(&driver, "harbour.png", 30);
    driver.go(Place::NewArticle("The Mole".into())).type_text("Built of granite.").click("Picture").press("Ctrl+Enter");
    driver.click("Choose the picture “picture-1”…").drop_file(&harbour).type_text("At low tide").press("Enter");
    driver.sees("Built of granite.").sees("At low tide").never_sees("Choose the picture").shot("picture-in-a-text");

    driver.go(Place::Export).sees("1 article").pick("Those marked for it", "None").never_sees("1 article");
}
