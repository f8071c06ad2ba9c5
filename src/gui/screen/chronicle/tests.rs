//! The Chronicle screen, driven through its widgets.

use std::fs;

use crate::campaign::{telling, testing::Trial};
use crate::gui::driver::Driver;
use crate::gui::screen::{Place, Tab};
use crate::progress::Progress;
use crate::world::{Audience, Round, Secrecy};

fn on_the_chronicle() -> Driver {
    let mut trial = Trial::new();
    trial.society("Varn", Some("Ada"), &[]);
    trial.society("Sele", Some("Ben"), &[]);
    let secret = Secrecy::among([trial.find_player("Ben").unwrap()]);
    let notes = [
        ("The herring failed.", Secrecy::PUBLIC),
        ("The mole was built.", Secrecy::PUBLIC),
        ("The gold was ours.", secret),
    ];
    for (text, secrecy) in notes {
        trial.run(telling::Command::AddNote { text: text.into(), about: None, round: None, secrecy });
    }
    let mut driver = Driver::on(&trial);
    driver.go(Tab::Chronicle);
    driver
}

fn read(driver: &Driver, name: &str) -> String {
    fs::read_to_string(driver.campaign().path().with_file_name(name)).unwrap()
}

#[test]
fn what_the_gm_tells_is_what_each_player_is_handed() {
    let mut driver = on_the_chronicle();
    driver.fill("TITLE", "The Lean Years").fill("Set the scene for these years", "It was *cold*.");
    driver.fill("Name an age that begins here", "The Age of Salt").shot("chronicle-head");
    driver.click("The mole was built").click("Earlier").shot("chronicle-passage");
    driver.click("The gold was ours").never_sees("Earlier").fill("COVER STORY", "A ship came in.");
    driver.click("+ Add a passage").type_text("A comet hung over the sea.").press("Ctrl+Enter");

    driver.click("Export…").click("Markdown").click("Export every player’s copy").sees("Trial - Ada.md");
    let (ada, ben) = (read(&driver, "Trial - Ada.md"), read(&driver, "Trial - Ben.md"));
    for words in ["The Lean Years", "It was *cold*.", "The Age of Salt", "A ship came in.", "A comet hung"] {
        assert!(ada.contains(words), "{words}: {ada}");
    }
    assert!(ada.find("mole was built").unwrap() < ada.find("herring failed").unwrap());
    assert!(ben.contains("The gold was ours.") && !ada.contains("The gold was ours."));

    driver.click("The telling").click("The herring failed").click("Omitted");
    driver.click("Export…").press("Ctrl+Enter");
    assert!(!read(&driver, "Trial - all players.md").contains("herring"));
}

#[test]
fn the_preview_has_the_pages_of_the_pdf_and_an_export_says_what_it_replaces() {
    let mut driver = on_the_chronicle();
    driver
        .go(Place::Export)
        .click("A5")
        .fill("Beside the campaign", "book")
        .press("Ctrl+Enter")
        .shot("chronicle-export");
    let pdf = lopdf::Document::load(driver.campaign().path().with_file_name("book.pdf")).unwrap();
    driver.sees(&format!("of {}", pdf.get_pages().len())).sees("Export, replacing the file");

    driver.fill("Rounds", "5-3").sees("is not a range of rounds");
    driver.fill("Rounds", "").fill("book", "nowhere/book.pdf").press("Ctrl+Enter").sees("does not exist");
}

#[test]
fn a_passage_leaves_the_unwritten_list_once_it_has_words() {
    let mut trial = Trial::new();
    trial.society("Varn", Some("Ada"), &[]);
    trial.simulate(1, &Progress::default()).unwrap();
    let mut driver = Driver::on(&trial);
    let unwritten = |driver: &mut Driver| driver.texts().iter().filter(|text| text.starts_with("Varn: ")).count();
    driver.go(Place::Chapter(Round(1))).click("Unwritten");
    let before = unwritten(&mut driver);
    driver.click("Varn: ").click("Start from this").type_text(" So it is said.").pause();
    driver.click("Zoom in").shot("chronicle-zoomed").click("Whole page");
    // The editor's heading names it still.
    assert_eq!(unwritten(&mut driver) - 1, before - 1);
    let events = driver.campaign().edition(Audience::Gm).unwrap().events(Round(1)..=Round(1)).unwrap();
    assert_eq!(events.iter().filter(|event| event.prose.ends_with(". So it is said.")).count(), 1);
}

#[test]
fn typing_is_kept_when_the_window_closes() {
    let mut driver = on_the_chronicle();
    driver.fill("Set the scene for these years", "The sea froze.").restart();
    assert_eq!(driver.campaign().chapter(Round(1)).unwrap().unwrap().opening, "The sea froze.");
}

#[test]
fn a_faulty_template_is_reported_and_a_sound_folder_is_kept() {
    let mut driver = on_the_chronicle();
    driver.click("Templates…").click("Copy the templates there");
    let faulty = driver.campaign().path().with_file_name("templates").join("mine.txt");
    fs::write(&faulty, "[no.such.section]\n{{ broken").unwrap();
    driver.click("Use").sees("mine.txt");
    assert_eq!(driver.campaign().header().unwrap().templates, "");

    fs::remove_file(faulty).unwrap();
    driver.click("Use");
    assert_eq!(driver.campaign().header().unwrap().templates, "templates");
}

#[test]
fn a_file_for_the_players_is_neither_named_by_a_secret_nor_replaced_by_the_gms_copy() {
    use crate::campaign::society::{Command, When};
    let mut driver = on_the_chronicle();
    let varn = driver.campaign().world().unwrap().societies[1].id;
    let when = When { secrecy: Secrecy::GM, ..When::NOW };
    driver.run(Command::Rename { subject: varn.into(), name: "Vipers".into(), when });
    driver.go(Place::Export).pick("Every society", "Vipers").sees("Trial - Varn - all players.pdf");

    driver.fill("Beside the campaign", "book.md").press("Ctrl+Enter").pick("All players", "GM").press("Ctrl+Enter");
    assert!(!read(&driver, "book.md").contains("Vipers") && read(&driver, "Trial - Vipers - GM.md").contains("Vipers"));
}
