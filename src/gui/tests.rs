//! Journeys through the window's frame.

use super::driver::Driver;
use super::screen::{Place, Tab};
use crate::campaign::society::{self, NewSociety};
use crate::campaign::{Campaign, play, setup, telling};
use crate::words::Words;
use crate::world::{Audience, EventKind, Round, Secrecy};

#[test]
fn a_campaign_is_begun_from_the_keyboard_and_found_again_among_the_recent() {
    let mut app = Driver::welcome();
    app.shot("welcome").click("New campaign").press("Enter").sees("needs a name");
    app.fill("Title", "Rome: Rise/Fall").press("Tab").type_text("-15");
    app.click("The calendar has a year zero").fill("Era before year 1", "BC").fill("Era from year 1", "AD");
    app.sees("Round 1 is 15–6 BC, and round 2 is 5 BC – AD 5.").shot("new").press("Enter");
    assert_eq!(app.campaign().path(), app.path("campaigns/Rome Rise Fall.annals"));
    app.sees("Saved").close().start(None).shot("recent").click("Rome Rise Fall").sees("Rome: Rise/Fall");
}

#[test]
fn a_file_that_is_no_campaign_is_named_and_left_alone() {
    let mut app = Driver::opening(|path| std::fs::write(path, "shopping").unwrap());
    app.sees("That file did not open").sees("campaign.annals");
    assert_eq!(std::fs::read_to_string(app.path("campaign.annals")).unwrap(), "shopping");
}

#[test]
fn undo_and_redo_are_named_and_outlast_a_restart() {
    let mut app = Driver::new();
    app.run(setup::Command::AddPlayer("Mara".into()));
    app.restart().sees("Undo: add the player Mara").press("Ctrl+Z").sees("Redo: add the player Mara").shot("frame");
    assert!(app.campaign().world().unwrap().players.is_empty());
    app.click("Redo: add the player Mara");
    assert_eq!(app.campaign().world().unwrap().players.len(), 1);
}

#[test]
fn a_field_has_its_own_undo() {
    let mut app = Driver::welcome();
    app.fill("The path of a campaign file", "salt");
    for key in ["Space", "c", "o", "a", "s", "t"] {
        app.press(key);
    }
    app.press("Ctrl+A").type_text("x").never_sees("salt");
    app.press("Ctrl+Z").sees("salt coast").press("Ctrl+Z").never_sees("coast").press("Ctrl+Y").sees("salt coast");
}

#[test]
fn the_palette_does_what_is_typed_and_settings_are_remembered() {
    let mut app = Driver::new();
    app.press("?").sees("Hide the GM’s window").shot("help").press("Escape").never_sees("Hide the GM’s window");
    app.press("Ctrl+K").shot("palette").type_text("dark").press("Enter").press("Ctrl+=");
    app.restart().press("Ctrl+K").type_text("theme").sees("Light theme").shot("dark");
    assert!(std::fs::read_to_string(app.path("settings/settings.toml")).unwrap().contains("text-size = 110"));
}

#[test]
fn a_file_that_is_replaced_while_open_is_reported_and_can_be_opened_again() {
    let mut app = Driver::new();
    let (path, synced) = (app.path("campaign.annals"), app.path("synced.annals"));
    std::fs::copy(&path, &synced).unwrap();
    Campaign::open(&synced).unwrap().execute(setup::Command::AddPlayer("Mara".into())).unwrap();
    // Windows does not let an open file be replaced.
    if std::fs::rename(synced, path).is_ok() {
        app.pause().sees("trouble with the campaign file").click("Open it again");
        app.never_sees("trouble").sees("Undo: add the player Mara");
    }
}

#[test]
fn the_sample_opens_on_its_desk_and_the_palette_finds_its_people() {
    let mut app = Driver::welcome();
    app.click("Try the sample").sees("Unresolved").shot("sample");
    let person = app.campaign().world().unwrap().persons[0].name.clone();
    app.press("Ctrl+K")
        .type_text(&person.to_uppercase())
        .sees("person")
        .shot("found")
        .press("Enter")
        .never_sees("Unresolved");
    app.press("Ctrl+1").resize(1024.0, 700.0).shot("sample-small");
    app.click("Appearance").click("Dark").shot("appearance").press("Escape").shot("sample-dark");
    app.press("F9").at_table(true).resize(1280.0, 720.0).shot("sample-table");
}

#[test]
fn the_palette_finds_a_phrase_of_an_earlier_round_whatever_its_accents() {
    let mut app = Driver::new();
    let text = "The bells of Łódź rang unbidden.".into();
    app.run(telling::Command::AddNote { text, about: None, round: None, secrecy: Secrecy::GM });
    app.run(play::Command::CloseRound);
    app.press("Ctrl+K").type_text("lodz rang").sees("unbidden").sees("event · 401–410").press("Enter");
    app.never_sees("Game sessions").sees("unbidden");
}

#[test]
fn a_players_view_keeps_the_palette_to_what_they_know_and_refuses_undo() {
    let mut app = Driver::new();
    app.run(society::Command::Add(NewSociety::named("Varn")));
    app.run(society::Command::Add(NewSociety { secrecy: Secrecy::GM, ..NewSociety::named("Vael") }));
    for (text, secrecy) in [("A vast plot", Secrecy::GM), ("A vast harvest", Secrecy::PUBLIC)] {
        app.run(telling::Command::AddNote { text: text.into(), about: None, round: None, secrecy });
    }
    app.press("Ctrl+3").pick("View as: GM", "View as: All players").press("Ctrl+K").never_sees("Desk");
    app.type_text("va").sees("Varn").never_sees("Vael").never_sees("plot").never_sees("harvest");
    app.type_text("st").click("Search the history for").sees("harvest").never_sees("plot").sees("As all the players");
    app.press("Escape").press("Ctrl+Z").sees("Choose “View as: GM” first");
    assert_eq!(app.campaign().steps().unwrap().redo, None);
    for key in ["Ctrl+1", "Ctrl+2", "Ctrl+7", "Ctrl+8", "Ctrl+,"] {
        app.press(key).sees("This screen is the GM’s alone").never_sees("plot");
    }
    app.press("Ctrl+O").sees("Choose “View as: GM” first").click("Leave the player’s view");
    app.press("Ctrl+K").type_text("va").sees("Vael").sees("plot").sees("Secret, GM only");
}

#[test]
fn tab_selects_what_a_field_holds_and_a_closed_new_campaign_keeps_it() {
    let mut app = Driver::welcome();
    app.click("New campaign").type_text("Amber").press("Tab").type_text("801").sees("Round 1 is 801–");
    app.press("Shift+Tab").type_text("Jet").never_sees("Amber");
    app.press("Escape").click("New campaign").sees("Round 1 is 801–").press("Enter");
    app.press("Ctrl+3").type_text("Karsk\n");
    assert_eq!(app.campaign().world().unwrap().societies[0].name, "Karsk");
}

#[test]
fn every_screen_fits_a_small_display_and_a_large_one_at_twice_the_size() {
    let mut app = Driver::sample();
    let world = app.campaign().world().unwrap();
    let events = app.campaign().edition(Audience::Gm).unwrap().events(Round::FIRST..=world.today).unwrap();
    let kinds = [EventKind::Duel, EventKind::Scene, EventKind::Action];
    let played = kinds.map(|kind| Place::Event(events.iter().find(|it| it.kind() == kind).unwrap().id));
    let sheets = [Place::Society(world.societies[0].id), Place::Person(world.persons[0].id), Place::Declare(None)];
    let places: Vec<_> = Tab::ALL.iter().map(|&tab| tab.into()).chain(played).chain(sheets).collect();
    let mut misfits = Vec::new();
    // Less a title bar and a task bar.
    for (width, height, zoom) in [(1366.0, 700.0, 0), (1920.0, 1010.0, 10)] {
        app.resize(width, height);
        for _ in 0..zoom {
            app.press("Ctrl+=");
        }
        for (number, place) in places.iter().enumerate() {
            let found = app.go(place.clone()).shot(&format!("fit-{width}-{number:02}")).misfits();
            misfits.extend(found.into_iter().map(|it| format!("{place:?} at {width}: {it}")));
        }
    }
    assert!(misfits.is_empty(), "{misfits:#?}");
}
