//! Journeys in which typed text meets a kill, a lock, a closed dialog or a changed campaign.

use std::fs;

use rusqlite::Connection;

use crate::campaign::telling::{self, Text};
use crate::campaign::testing::Trial;
use crate::campaign::{Campaign, setup};
use crate::gui::driver::Driver;
use crate::gui::screen::{Origin, Place, Tab};
use crate::words::Words;
use crate::world::{Audience, EventId, Secrecy};

const SEA: EventId = EventId::new(1);
const KING: EventId = EventId::new(2);

fn note(text: &str) -> telling::Command {
    telling::Command::AddNote { text: text.into(), about: None, round: None, secrecy: Secrecy::PUBLIC }
}

/// Varn, with Orsa in it, and two passages.
fn coast() -> Driver {
    let mut trial = Trial::new();
    assert_eq!(trial.run(note("The sea rose.")).events[0].id, SEA);
    assert_eq!(trial.run(note("The king fled.")).events[0].id, KING);
    let varn = trial.society("Varn", Some("Ada"), &[]);
    trial.person("Orsa", varn);
    Driver::on(&trial)
}

fn other_program(app: &Driver) -> Campaign {
    Campaign::open(app.campaign().path()).unwrap()
}

fn prose(app: &Driver, id: EventId) -> String {
    other_program(app).edition(Audience::Gm).unwrap().event(id).unwrap().unwrap().prose
}

/// `EXCLUSIVE` stops reading too, and `IMMEDIATE` only writing. The lock lasts until it is dropped.
fn lock(app: &Driver, how: &str) -> Connection {
    let db = Connection::open(app.campaign().path()).unwrap();
    db.execute_batch(&format!("BEGIN {how}")).unwrap();
    db
}

/// "Not saved" contains the word too.
fn says_saved(app: &mut Driver) -> bool {
    app.texts().iter().any(|text| text == "Saved")
}

#[test]
fn an_undo_within_a_field_is_saved_like_any_typing() {
    let mut app = coast();
    app.go(Place::Event(SEA)).fill("The sea rose.", "x").pause();
    assert!(says_saved(&mut app) && prose(&app, SEA) == "x");
    assert!(!says_saved(app.press("Ctrl+Z")));
    assert!(says_saved(app.pause()));
    assert_eq!(prose(&app, SEA), "The sea rose.");

    app.go(Tab::Campaign).fill("Trial", "x").pause().press("Ctrl+Z").sees("Saving…").pause();
    assert_eq!(other_program(&app).header().unwrap().title, "Trial");
}

#[test]
fn the_command_key_saves_what_is_typed_before_a_mac_can_quit() {
    let mut app = coast();
    app.go(Place::Event(SEA)).fill("The sea rose.", "The sea fell.").quit_as_a_mac_does();
    assert_eq!(prose(&app, SEA), "The sea fell.");
    app.go(Place::NewSociety).fill("Name", "Sele").quit_as_a_mac_does().sees("1 draft kept");
}

#[test]
fn drafts_follow_a_campaign_that_is_renamed() {
    let mut app = coast();
    app.go(Place::NewSociety).fill("Name", "Sele").pause().start(None);
    let renamed = app.path("renamed.annals");
    fs::rename(app.path("campaign.annals"), &renamed).unwrap();
    app.start(Some(renamed)).sees("1 draft kept").go(Place::NewSociety).sees("Sele");
}

#[test]
fn text_that_the_campaign_will_not_take_is_never_called_saved() {
    let mut app = coast();
    app.go(Tab::Campaign).fill("Trial", "").pause().sees("Not saved");
    app.type_text("Trial").fill("For the book’s title page", &"long ".repeat(120)).pause().sees("Not saved");
    app.kill().sees("1 draft kept").go(Tab::Campaign).sees("long long");
}

#[test]
fn under_a_lock_another_passage_is_not_shown_over_the_old_text() {
    let mut app = coast();
    app.go(Tab::Chronicle).press("Down").press("Enter").press("Ctrl+End");
    let held = lock(&app, "EXCLUSIVE");
    app.type_text(" Twice.").pause().sees("locked by another program").press("Escape").press("Down");
    app.sees("cannot be shown just now").never_sees("The sea rose").press("Enter").type_text("xx").pause();
    drop(held);
    assert!(says_saved(app.pause().never_sees("locked").sees("The king fled.")));
    assert_eq!([prose(&app, SEA), prose(&app, KING)], ["The sea rose. Twice.", "The king fled."]);
}

#[test]
fn under_a_lock_no_screen_shows_what_it_held_before() {
    let mut app = coast();
    for &tab in Tab::ALL {
        app.go(tab);
    }
    let held = lock(&app, "EXCLUSIVE");
    for &tab in Tab::ALL.iter().filter(|&&tab| tab != Tab::Backups) {
        app.go(tab).sees("cannot be shown just now").never_sees("Varn");
    }
    app.go(Tab::Backups).sees("On opening").go(Tab::Societies);
    drop(held);
    app.pause().sees("Varn").never_sees("trouble");
}

#[test]
fn text_that_was_taken_back_while_it_waited_is_not_written() {
    let mut app = coast();
    let held = lock(&app, "IMMEDIATE");
    app.go(Place::Event(SEA)).fill("The sea rose.", "x").pause().sees("What you typed is kept").press("Ctrl+Z");
    drop(held);
    assert!(says_saved(app.pause()));
    assert_eq!(prose(&app, SEA), "The sea rose.");
}

#[test]
fn prose_that_a_locked_file_would_not_take_comes_back_after_a_kill() {
    let mut app = coast();
    let held = lock(&app, "IMMEDIATE");
    app.go(Place::Event(SEA)).fill("The sea rose.", "The sea fell.").go(Place::Event(KING)).kill();
    drop(held);
    app.click("1 draft kept").sees("The sea fell.").click("Go there").pause();
    assert!(says_saved(&mut app) && prose(&app, SEA) == "The sea fell.");
    assert_eq!(fs::read_dir(app.path("drafts")).unwrap().count(), 0);
}

#[test]
fn waiting_text_never_goes_over_what_another_program_wrote_since() {
    let mut app = coast();
    let held = lock(&app, "IMMEDIATE");
    app.go(Place::Event(SEA)).fill("The sea rose.", "Ours.").go(Place::Event(KING));
    drop(held);
    other_program(&app).execute(telling::Command::Write(Text::Prose(SEA), "Theirs.".into())).unwrap();
    app.pause().go(Place::Event(SEA)).sees("text that has changed").pause();
    assert_eq!(prose(&app, SEA), "Theirs.");
    app.kill().click("1 draft kept").sees("set aside").click("Copy");
    assert_eq!(app.clipboard.0, "Ours.");
    assert!(says_saved(app.click("Discard").press("Escape")));
}

#[test]
fn a_line_that_another_program_replaces_is_set_aside() {
    let mut app = coast();
    app.go(Tab::Campaign).fill("Trial", "Ours");
    other_program(&app).execute(setup::Command::Retitle { title: "Theirs".into(), subtitle: String::new() }).unwrap();
    app.pause().click("1 draft kept").sees("Ours");
    assert_eq!(other_program(&app).header().unwrap().title, "Theirs");
}

#[test]
fn a_draft_never_lands_on_another_that_was_given_the_same_id() {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", None, &[]);
    let mut app = Driver::on(&trial);
    app.go(Place::Society(varn)).click("Add a passage").type_text("Varn's own").press("Escape").press("Ctrl+Z");
    app.go(Place::NewSociety).type_text("Sele\n");
    assert_eq!(app.campaign().find_society("Sele").unwrap(), varn);
    app.go(Place::Society(varn)).click("Add a passage").never_sees("Varn's own").press("Escape");
    app.click("1 draft kept").sees("Varn's own");
}

#[test]
fn every_kind_of_form_comes_back_after_a_kill_and_can_be_discarded() {
    type Opening = fn(&mut Driver) -> &mut Driver;
    let forms: [(Opening, &str); 12] = [
        (|app| app.press("t"), "Will the marshal"),
        (|app| app.go(Place::Declare(None)).press("Escape"), "In a few words"),
        (|app| app.go(Tab::History).press("n"), "What happened"),
        (|app| app.go(Place::NewSociety), "Name of a new society"),
        (|app| app.go(Place::NewPerson(None)), "Name"),
        (|app| app.go(Place::NewDuel(Origin::default())), "What is won, or lost"),
        (|app| app.go(Place::NewScene(Origin::default())), "The lazaret at the ford"),
        (|app| app.go(Place::Simulate), "Rounds"),
        (|app| app.go(Place::SaveCopy), "New file"),
        (|app| app.go(Place::Export), "Beside the campaign"),
        (|app| app.go(Tab::Rules).click("Load…"), "The path of a .toml file"),
        (|app| app.go(Tab::Campaign), "none, or BC"),
    ];
    let mut app = coast();
    for (open, field) in forms {
        assert!(!says_saved(open(&mut app).fill(field, "Zqxv")), "{field}");
        app.kill().sees("1 draft kept");
        open(&mut app).sees("Zqxv").click("Discard it").never_sees("Zqxv");
        assert!(says_saved(app.kill()), "{field}");
    }
}

#[test]
fn a_secret_comes_back_as_a_secret_and_its_draft_ends_when_it_is_sent() {
    let mut app = coast();
    app.go(Tab::History).press("n").type_text("The provost is bought").click("Known to all").click("The GM alone");
    app.kill().go(Tab::History).press("n").press("Ctrl+Enter");
    let world = app.campaign().world().unwrap();
    let added = world.events.iter().find(|event| event.prose == "The provost is bought").unwrap();
    assert_eq!(added.secrecy, Secrecy::GM);
    assert!(says_saved(app.kill()));
}

#[test]
fn an_action_comes_back_with_its_actor_and_kind() {
    let mut app = coast();
    app.go(Place::Declare(None)).type_text("Taxation\n").pick("Who", "Orsa").fill("In a few words", "Hearth tax");
    app.kill().go(Tab::Round).never_sees("typed before").click("1 draft kept").click("Go there").click("Declare ↵");
    let world = app.campaign().world().unwrap();
    let action = world.events.iter().find(|event| event.title == "Hearth tax").unwrap();
    assert_eq!((action.actor().map(|actor| world.name(actor)), action.topic.key()), (Some("Orsa"), "taxation"));
    assert!(says_saved(&mut app));
}

#[test]
fn a_scene_comes_back_with_its_cast_and_with_its_ending() {
    let mut app = coast();
    let new = Place::NewScene(Origin::default());
    app.go(new.clone()).pick("Add a character", "Orsa").fill("find her son", "ring the bell").kill();
    assert!(says_saved(app.go(new).sees("ring the bell").click("Begin the scene")));
    app.click("End the scene").type_text("A limp").kill().click("1 draft kept").click("Go there");
    assert!(says_saved(app.click("End the scene").sees("A limp").click("End it")));
}

#[test]
fn the_founding_form_comes_back_until_the_campaign_is_made() {
    let mut app = Driver::welcome();
    app.click("New campaign").type_text("Amber").press("Tab").type_text("801").kill();
    app.click("New campaign").sees("Round 1 is 801–").press("Enter");
    assert_eq!(app.campaign().path(), app.path("campaigns/Amber.annals"));
    app.press("Ctrl+O").click("New campaign").never_sees("801");
}

#[test]
fn a_players_view_shows_no_draft() {
    let mut app = coast();
    app.press("t").type_text("Who poisoned the well?").press("Escape");
    app.press("Ctrl+3").pick("View as: GM", "View as: All players").never_sees("draft").never_sees("poisoned");
    app.press("Ctrl+K").type_text("drafts").never_sees("List the drafts");
}

#[test]
fn a_draft_that_cannot_be_written_is_reported_and_kept_until_it_can() {
    let mut app = coast();
    fs::write(app.path("drafts"), "in the way").unwrap();
    app.press("t").type_text("Who poisoned").pause().sees("kept only in this window");
    app.close().sees("is lost if you leave").press("Escape");
    fs::remove_file(app.path("drafts")).unwrap();
    app.pause().never_sees("kept only in this window").kill().press("t").sees("Who poisoned");
}

#[test]
fn two_windows_keep_each_others_drafts_and_a_spoilt_file_is_put_aside() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("drafts.json");
    fs::write(&path, "{ my words").unwrap();
    for (mut drafts, key) in ["a", "b"].map(|key| (super::Drafts::open(path.clone()), key)) {
        drafts.survey(None, |survey| _ = survey.form(key, "").line_over("Name", &mut "typed".into(), ""));
        drafts.write();
    }
    let drafts = super::Drafts::open(path.clone());
    assert_eq!(drafts.listed().map(|(key, _)| key).collect::<Vec<_>>(), ["a", "b"]);
    let aside = fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().path()).find(|other| *other != path);
    assert_eq!(fs::read(aside.unwrap()).unwrap(), b"{ my words");
}
