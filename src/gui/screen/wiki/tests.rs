//! Reading notes in and writing a wiki, through the widgets.

use std::fs;

use crate::campaign::article::NewArticle;
use crate::gui::driver::Driver;
use crate::gui::screen::Tab;
use crate::import::wiki::tests::fill;

#[test]
fn a_folder_is_seen_before_it_comes_in_and_one_undo_takes_it_back() {
    let mut app = Driver::new();
    let vault = app.path("vault");
    fill(
        &vault,
        &[("Salt.md", b"Dear. %%Poisoned.%%"), ("Faiths/The Diver.md", b"Of [[Salt]]."), ("Odd.md", b"---\na: [\n---")],
    );
    app.go(Tab::Import).click("Import Markdown notes…").shot("wiki-empty");
    app.fill("A folder of Markdown notes", "nowhere").press("Enter").sees("cannot be read");
    app.fill("nowhere", vault.to_str().unwrap()).press("Enter");
    app.sees("Notes: 2 new.").sees("Odd.md is left out").sees("1 secret section").shot("wiki-preview");
    assert!(app.campaign().find_page("Salt").is_err());
    app.press("Ctrl+Enter").sees("The campaign has all of this.");
    assert_eq!(app.campaign().find_page("The Diver").unwrap().kind(), "faith");
    app.press("Ctrl+Z").sees("Notes: 2 new.");
}

#[test]
fn the_wiki_is_for_the_players_unless_the_gm_says_otherwise() {
    let mut app = Driver::new();
    app.run(NewArticle::new("Salt", "Dear.\n:::secret\nPoisoned."));
    app.go(Tab::Lore).click("Notes and wikis…").click("Write the wiki").sees("Wrote 2 pages");
    app.pick("All players", "GM").click("Write the wiki").sees("Wrote 2 pages").shot("wiki-written");
    let page =
        |reader| fs::read_to_string(app.path(&format!("The Salt Coast - wiki - {reader}/Articles/Salt.md"))).unwrap();
    assert_eq!(["all players", "GM"].map(|reader| page(reader).contains("Poisoned.")), [false, true]);
}
