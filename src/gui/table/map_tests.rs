//! The map at the table: put there by the GM or by a conquest, and never changed by a secret.

use crate::campaign::land::Command;
use crate::campaign::land::squares::{self, CRAIL, island, province_id};
use crate::campaign::play::{self, Declaration};
use crate::campaign::society::When;
use crate::gui::driver::Driver;
use crate::world::land::LandmarkKind;
use crate::world::{Secrecy, SocietyId};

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
