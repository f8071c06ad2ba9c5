//! Scenes played through the window.

use crate::campaign::scene::Command as Do;
use crate::campaign::testing::Trial;
use crate::clamp::{Points, Rank, Sheet};
use crate::gui::driver::Driver;
use crate::gui::screen::{Origin, Place};
use crate::world::{Audience, EventId, PersonId};

fn lazaret() -> (Driver, [PersonId; 3]) {
    let mut trial = Trial::new();
    let sele = trial.society("Sele", Some("Ada"), &[]);
    let cast = ["Nico", "Brother Tam", "Ysolde"].map(|name| trial.person(name, sele));
    trial.run(Do::SetSheet(cast[0], Sheet { intelligence: Rank::B, luck: Rank::B, ..Sheet::default() }));
    trial.run(Do::SetPoints(cast[1], Points { redraws: 0, misfortune: 10, fortune: 0 }));
    let mut app = Driver::on(&trial);
    app.go(Place::NewScene(Origin { event: None, person: Some(cast[0]) }));
    app.type_text("The lazaret at Ombry ford").fill("in the fever ward", "in the ward");
    app.pick("Add a character", "Brother Tam").pick("Add a character", "Ysolde").pick("By lot", "Nico");
    (app, cast)
}

fn scene(app: &Driver) -> EventId {
    app.campaign().edition(Audience::Gm).unwrap().scene_events(None).unwrap()[0].id
}

#[test]
fn three_characters_play_a_bounce_back_across_a_restart_and_leave_a_wound() {
    let (mut app, [_, tam, _]) = lazaret();
    app.shot("scene-setup").click("Begin the scene").sees("54 cards left");
    app.type_text("slip out with the ledger").shot("scene-declare").fill("real cards", "10X").press("Enter");
    app.sees("“10X” is not a card").fill("10X", "10S").press("Enter");
    app.sees("Would hit Brother Tam. Luck B: 9 or under").shot("scene-misfortune");
    app.type_text("6C").press("Alt+B").sees("Misfortune, bounced");

    let id = scene(&app);
    app.restart().go(Place::Scene(id)).sees("slip out with the ledger").sees("52 cards left");
    app.fill("real cards", "AH 9H KS").press("Enter").sees("Disappointment");
    app.type_text("The guards are waiting at the boat.").shot("scene-bounced");
    app.resize(1024., 700.)
        .shot("scene-small")
        .press("F9")
        .at_table(true)
        .shot("scene-table")
        .sees("Misfortune, bounced");
    app.at_table(false).press("Ctrl+Enter").sees("Misfortune 11");

    app.type_text("save the ledger").press("Enter").type_text("2S").press("Enter");
    app.sees("with more than 9 cannot bounce back").sees("has no Redraw points").press("Ctrl+Z").sees("49 cards left");

    app.click("End the scene").press("Tab").press("Tab").type_text("wound").press("Enter");
    app.press("Tab").type_text("A burnt hand").shot("scene-ending").press("Enter");
    app.sees("Wound: A burnt hand").shot("scene-ended").click("Edit this text");
    assert_eq!(app.campaign().world().unwrap().person(tam).unwrap().traits[0].name, "A burnt hand");
    assert!(app.campaign().sitting(id).unwrap().scene.event.prose.contains("The guards are waiting at the boat."));
}

#[test]
fn a_check_shows_its_odds_and_the_gm_can_overrule_it() {
    let (mut app, _) = lazaret();
    app.press("Ctrl+Enter").type_text("pick the lock").press("Alt+C");
    app.sees("Intelligence B against D: 9 or under, 69% (37 in 54).").shot("scene-check");
    app.fill("real cards", "KH").press("Enter").type_text("joker 2C").press("Enter").sees("The worst outcome");
    app.sees("Nico has no Fortune points.").shot("scene-worst").pick("overrule", "Success").sees("By the GM’s ruling.");
    app.press("Enter").sees("BROTHER TAM MEANS TO").sees("to pick the lock");
}

#[test]
fn a_collective_action_runs_in_the_chosen_order_and_a_move_ends_it() {
    let (mut app, _) = lazaret();
    app.click("Begin the scene").click("Act together").click("1. Nico").click("Nico").shot("scene-together");
    app.press("Enter").sees("BROTHER TAM MEANS TO · ACTING TOGETHER");
    app.click("Ysolde")
        .fill("Wants to", "find her son")
        .shot("scene-character")
        .fill("Is now", "at the gate")
        .press("Enter");
    app.sees("ends the collective action").sees("NICO MEANS TO").sees("Wants to find her son");
}
