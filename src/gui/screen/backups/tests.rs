//! Backups and failed writes, through the widgets.

use std::fs;

use crate::campaign::safety::Occasion;
use crate::campaign::society::{self, NewSociety};
use crate::campaign::{Campaign, play};
use crate::gui::driver::Driver;
use crate::gui::screen::{Place, Tab};

fn add(driver: &mut Driver, name: &str) {
    driver.run(society::Command::Add(NewSociety::named(name)));
}

fn societies(campaign: &Campaign) -> usize {
    campaign.world().unwrap().societies.len()
}

fn occasions(driver: &Driver) -> Vec<Occasion> {
    driver.campaign().backups().list().iter().map(|backup| backup.occasion).collect()
}

#[test]
fn backups_are_taken_on_opening_and_after_a_round_and_one_is_restored() {
    let mut driver = Driver::new();
    add(&mut driver, "Oster");
    driver.run(play::Command::CloseRound);
    driver.restart();
    assert_eq!(occasions(&driver), [Occasion::Round, Occasion::Opened]);
    add(&mut driver, "Dun");
    driver.restart();
    assert_eq!(occasions(&driver), [Occasion::Opened, Occasion::Round, Occasion::Opened]);

    driver.go(Tab::Backups).sees("Dun").press("Down").sees("Oster").sees("Last step: close round 1").shot("backups");
    driver.click("Restore").sees("Before a restore");
    assert_eq!(societies(driver.campaign()), 1);
    driver.press("Ctrl+Z").click("Check the file").sees("The campaign file is sound.");
    assert_eq!(societies(driver.campaign()), 2);
}

#[test]
fn a_damaged_file_is_left_alone_and_its_backups_are_offered() {
    let mut driver = Driver::new();
    add(&mut driver, "Oster");
    let path = driver.go(Tab::Backups).click("Back up now").campaign().path().to_owned();
    driver.close();
    fs::write(&path, "").unwrap();
    driver.start(Some(path.clone())).sees("is empty").shot("backups-offer").click_nth("Restore", 0);
    assert_eq!((societies(driver.campaign()), fs::read(&path).unwrap().len()), (1, 0));
}

#[cfg(unix)]
#[test]
fn text_typed_after_the_file_is_removed_goes_into_the_copy() {
    let mut driver = Driver::new();
    let copy = driver.path("rescued.annals");
    fs::remove_file(driver.go(Tab::Campaign).campaign().path()).unwrap();
    driver.fill("Title", "The Drowned Coast").pause().sees("What you typed is kept").sees("moved or removed");
    driver
        .click("Save a copy…")
        .fill("New file", copy.to_str().unwrap())
        .shot("backups-copy")
        .click("Save and carry on there");
    assert_eq!(Campaign::open(&copy).unwrap().header().unwrap().title, "The Drowned Coast");
    driver.never_sees("moved or removed");
}

#[cfg(unix)]
#[test]
fn a_file_that_was_replaced_can_be_copied_and_then_opened_anew() {
    let mut driver = Driver::new();
    let (theirs, ours) = (driver.path("theirs.annals"), driver.path("ours.annals"));
    driver.campaign().save_copy(&theirs).unwrap();
    add(&mut driver, "Oster");
    fs::rename(&theirs, driver.campaign().path()).unwrap();
    driver
        .pause()
        .sees("has been replaced")
        .click("Save a copy…")
        .fill("New file", ours.to_str().unwrap())
        .click("Only save");
    driver.go(Place::SaveCopy).click("Open the new file").never_sees("has been replaced");
    assert_eq!((societies(driver.campaign()), societies(&Campaign::open(&ours).unwrap())), (0, 1));
}
