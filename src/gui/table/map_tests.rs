//! The map at the table: put there by the GM or by a conquest, and never changed by a secret.

use crate::campaign::faith::{self, NewFaith};
use crate::campaign::land::Command;
use crate::campaign::land::squares::{self, CRAIL, island, province_id};
use crate::campaign::play::{self, Declaration};
use crate::campaign::society::When;
use crate::fudge::Level;
use crate::gui::driver::Driver;
use crate::gui::screen::Place;
use crate::world::land::LandmarkKind;
use crate::world::{Round, Secrecy, SocietyId};

/// On the Map screen in round 2.
fn seated() -> (Driver, SocietyId, SocietyId) {
    let (mut trial, varn, sele) = island();
    trial.run(play::Command::CloseRound);
    let mut app = Driver::on(&trial);
    app.resize(1280.0, 720.0).press("Ctrl+9");
    (app, varn, sele)
}

fn play(app: &mut Driver, action: Declaration) {
    let id = app.run(play::Command::Declare(action)).event().unwrap().id;
    app.run(play::Command::Roll(id, "+ 0 0 0".parse().ok()));
    app.run(play::Command::Accept(id));
}

fn table(app: &mut Driver) -> (Vec<String>, Vec<u8>) {
    let seen = (app.at_table(true).texts(), app.pixels());
    app.at_table(false);
    seen
}

#[test]
fn the_map_follows_the_slider_until_it_is_taken_off() {
    let (mut app, ..) = seated();
    app.press("t").at_table(true).sees("411–420").sees("Realms").shot("table-map");
    let (_, whole) = app.map().unwrap();
    app.at_table(false).press("[").press("=").at_table(true).sees("401–410");
    assert_eq!(app.map().unwrap().1, whole);
    app.at_table(false).press("t").at_table(true);
    assert!(app.map().unwrap().1.scale > whole.scale);
    app.at_table(false)
        .press("Ctrl+1")
        .press("F7")
        .at_table(true)
        .sees("411–420")
        .sees("The powers")
        .never_sees("Realms");
}

#[test]
fn a_conquest_takes_the_table_with_its_own_map() {
    let (mut app, varn, sele) = seated();
    app.press("Ctrl+1").press("Ctrl+K").type_text("whole map on\n");
    let war = squares::war(varn, sele, province_id(app.campaign(), "Brail"));
    play(&mut app, war);
    app.at_table(true)
        .sees("The Salt War")
        .sees("Varn takes Brail from Sele")
        .never_sees("Realms")
        .shot("table-conquest");
    assert!(app.map().is_some());
    app.at_table(false).press("Ctrl+Z").at_table(true).never_sees("takes Brail").sees("in Brail");
}

#[test]
fn no_secret_changes_a_pixel_of_the_map_at_the_table() {
    let (mut app, varn, sele) = seated();
    let before = table(app.press("t"));
    let when = When { secrecy: Secrecy::GM, ..When::NOW };
    let provinces = vec![province_id(app.campaign(), "Crail")];
    app.run(Command::Give { provinces, to: Some(sele), when: when.clone() });
    app.run(Command::AddLandmark { kind: LandmarkKind::Town, name: "Hidehole".into(), at: CRAIL, when });
    let war = squares::war(varn, sele, province_id(app.campaign(), "Brail"));
    play(&mut app, Declaration { secret: Some(true), ..war });
    app.press("Ctrl+K").type_text("Hidehole\n");
    assert!(table(&mut app) == before);
}

#[test]
fn a_layer_is_shown_as_the_players_know_it_and_a_secret_faiths_not_at_all() {
    let (mut app, varn, sele) = seated();
    let found = |app: &mut Driver, name: &str, cradle, level, secrecy| {
        let when = When { secrecy, ..When::NOW };
        let new =
            NewFaith { name: name.into(), cradle: Some(cradle), level, standing: true, when, ..NewFaith::default() };
        app.run(faith::Command::Add(new));
    };
    found(&mut app, "The Lamp", varn, Level::clamped(1), Secrecy::PUBLIC);
    app.pick("Faith ▾", "The largest in each realm").press("t");
    app.at_table(true).sees("Faiths").sees("The Lamp").never_sees("Realms").shot("table-faiths");
    let before = table(&mut app);

    found(&mut app, "The Worm", sele, Level::clamped(3), Secrecy::GM);
    assert!(table(&mut app) == before);
    let worm = app.campaign().world().unwrap().faiths.iter().find(|it| it.name == "The Worm").unwrap().id;
    app.go(Place::FaithOnMap(worm, Round(2))).press("t").sees("Not all the players know of this");
    assert!(table(&mut app) == before);

    // Nobody followed the Lamp in round 1.
    app.press("[").at_table(true).sees("401–410").sees("Faiths").never_sees("The Lamp");
    app.at_table(false).pick("Relations ▾", "Varn").press("F6").at_table(true).sees("Relations with Varn").sees("Fair");
}
