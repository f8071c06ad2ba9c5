//! Journeys on the Map screen: looking, sliding, a province's panel, search, and a player's view.

use std::time::Duration;

use iced::mouse::{Button, Event, ScrollDelta};

use crate::campaign::land::Command;
use crate::campaign::land::squares::{self, ASHBY, BRAIL, CRAIL, ESK, FELL, SALTGATE, holders, island, province_id};
use crate::campaign::play;
use crate::campaign::society::When;
use crate::geography::distance;
use crate::gui::driver::Driver;
use crate::world::land::LandmarkKind;
use crate::world::{Audience, Round, Secrecy};

/// In round 4. Varn took Brail from Sele in round 2.
fn after_the_war() -> Driver {
    let (mut trial, varn, sele) = island();
    trial.run(play::Command::CloseRound);
    squares::conquer(&mut trial, varn, sele, "Brail");
    trial.run(play::Command::CloseRound);
    trial.run(play::Command::CloseRound);
    let mut app = Driver::on(&trial);
    app.press("Ctrl+9");
    app
}

#[test]
fn with_no_map_the_screen_leads_to_making_one() {
    let mut app = Driver::new();
    app.press("Ctrl+9").sees("Give your history a land").pick("View as: GM", "All players");
    app.sees("No map").never_sees("Make a map").pick("View as: All players", "GM");
    app.click("Make a map").never_sees("Give your history a land");
}

#[test]
fn the_wheel_zooms_about_the_pointer_and_a_drag_pans_without_selecting() {
    let mut app = after_the_war();
    let (_, whole) = app.map().unwrap();
    app.point_at(ESK).mouse(Event::WheelScrolled { delta: ScrollDelta::Lines { x: 0.0, y: 3.0 } });
    let (_, near) = app.map().unwrap();
    assert!((near.scale / whole.scale - 1.25f32.powi(3)).abs() < 0.01);
    assert!(distance(near.to_output(ESK), whole.to_output(ESK)) < 1.0);
    app.drag_map(Button::Left, &[ESK, [ESK[0] - 10.0, ESK[1]]]).never_sees("Give to…");
    assert!(distance(app.map().unwrap().1.centre, [near.centre[0] + 10.0, near.centre[1]]) < 0.1);
    app.press("Left");
    assert!(app.map().unwrap().1.centre[0] < near.centre[0] + 10.0);
    assert_eq!(app.press("f").map().unwrap().1, whole);
}

#[test]
fn the_slider_its_keys_and_play_go_through_the_rounds() {
    let mut app = after_the_war();
    app.sees("431–440").point_at(BRAIL).sees("Brail · Varn · claimed by Sele");
    let start = app.along_slider(0.01);
    app.click_at(start).sees("401–410").sees("Round 1 is past").point_at(BRAIL).sees("Brail · Sele");
    app.press("}").sees("411–420").sees("Varn takes Brail from Sele").sees("Varn → Sele: The Salt War");
    app.press("]").sees("421–430").never_sees("Varn takes").press("0").never_sees("is past");

    app.press("Space").sees("401–410").frame_after(Duration::ZERO).sees("401–410");
    for (seconds, years) in [(1, "411–420"), (2, "421–430"), (3, "431–440"), (4, "431–440")] {
        app.frame_after(Duration::from_secs(seconds)).sees(years);
    }
    app.never_sees("Pause");
}

#[test]
fn a_province_tells_its_past_and_can_be_given_away() {
    let mut app = after_the_war();
    app.click_map(BRAIL).sees("Province · coast").sees("has held it since 411").sees("Taken by Varn");
    // A claim runs for ten rounds after that of the loss.
    app.sees("Held by Sele")
        .sees("Claimed by Sele until 520")
        .sees("Saltgate")
        .sees("Sele, at war")
        .shot("map-province");
    app.click("Crail").sees("Nobody holds it").press("g").type_text("Sele\n").press("Enter").sees("Ceded to Sele");
    assert_eq!(holders(app.campaign()), "Varn Varn Sele Varn Sele -");
    app.click("Edit").click("Take it out of history").sees("Nobody holds it");
    app.click_map(BRAIL).click("×").frame_after(Duration::ZERO).never_sees("Claimed by").sees("Taken by Varn");
    app.pick("More", "Make it the capital").sees("Capital · coast");
    app.click("The Salt War").sees("Varn takes Brail");
}

#[test]
fn an_edit_is_of_the_round_on_the_slider_and_a_closed_form_keeps_its_words() {
    let mut app = after_the_war();
    app.press("[").click_map(ESK).press("r").fill("Name", "Eskdale").press("Escape");
    app.press("r").sees("Eskdale").press("Enter").sees("Esk is renamed Eskdale");
    let name = |app: &Driver, round| {
        let history = app.campaign().edition(Audience::Gm).unwrap().land_history().unwrap().unwrap();
        history.at(Round(round)).provinces[4].name.clone()
    };
    assert_eq!([name(&app, 2), name(&app, 3)], ["Esk", "Eskdale"]);
    app.click_map(ASHBY).press("r").fill("Name", "Fell").press("Enter").sees("called Fell already");
    app.fill("Name", "Ashbie").pick("It is", "A correction").click("Rename it").sees("Undo: correct Ashby to Ashbie");
}

#[test]
fn a_layer_says_where_each_realm_stands() {
    let mut app = after_the_war();
    app.pick("Relations ▾", "Varn").sees("Relations with Varn").point_at(ESK).sees("at war").shot("map-relations");
    app.drag_map(Button::Right, &[ESK]).sees("Relations with Sele");
    app.pick("Rating ▾", "Scope").sees("Scope ▾").click("Realms").sees("Unheld");
}

#[test]
fn the_palette_and_a_sheet_lead_to_the_map() {
    let mut app = after_the_war();
    app.press("Ctrl+1").press("Ctrl+K").type_text("saltg\n").sees("Town").sees("Taken by Varn");
    let (bounds, viewport) = app.map().unwrap();
    assert!(iced::Rectangle::with_size(bounds.size()).contains(viewport.to_output(SALTGATE).into()));
    app.press("Ctrl+K").type_text("Sele\n").click("Land 1").sees("Capital").sees("Brail · Varn").shot("map-sheet");
    app.press("[").press("[").press("[").sees("2 provinces").never_sees("1 claim");
    app.click_map(ESK).sees("‹ All realms").sees("Round 1 is past").sees("2 provinces");
}

#[test]
fn a_players_map_is_the_same_with_a_secret_holding_and_town_as_without() {
    let as_ben = |has_secrets: bool| {
        let (mut trial, varn, _) = island();
        trial.run(play::Command::CloseRound);
        if has_secrets {
            let when = When { secrecy: Secrecy::GM, ..When::NOW };
            let provinces = vec![province_id(&trial, "Crail")];
            trial.run(Command::Paint { provinces, holder: Some(varn), when: when.clone() });
            trial.run(Command::AddLandmark { kind: LandmarkKind::Town, name: "Hidehole".into(), at: FELL, when });
        }
        let mut app = Driver::on(&trial);
        app.press("Ctrl+9").click_map(CRAIL);
        if has_secrets {
            app.sees("Secret, GM only").point_at(FELL).sees("Hidehole [Secret, GM only]").shot("map-secrets");
        }
        app.pick("View as: GM", "Ben").sees("As Ben knows it").sees("Nobody holds it").never_sees("Give to…");
        app.press("p").press("g").press("t").never_sees("Paint").point_at(FELL);
        let seen = (app.texts(), app.pixels());
        app.press("Ctrl+K").type_text("hideh").never_sees("Hidehole");
        seen
    };
    let (with, without) = (as_ben(true), as_ben(false));
    assert_eq!(with.0, without.0);
    assert!(with.1 == without.1, "the pixels differ");
}

#[test]
fn the_map_is_removed_only_after_asking() {
    let mut app = after_the_war();
    app.pick("More", "Remove the map").sees("Its 6 provinces go").press("Enter").press("Escape").sees("Realms");
    app.pick("More", "Remove the map").click("Remove the map").sees("Give your history a land");
    app.press("Ctrl+Z").sees("Unheld");
}
