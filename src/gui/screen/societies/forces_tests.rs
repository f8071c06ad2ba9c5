//! Assets, armies and a war of three, through the widgets.

use crate::campaign::relation::{Command, NewTreaty};
use crate::campaign::testing::Trial;
use crate::gui::driver::Driver;
use crate::gui::screen::Place;
use crate::world::TreatyKind;

#[test]
fn an_asset_and_an_army_are_added_on_the_sheet() {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", Some("Ada"), &[]);
    let mut app = Driver::on(&trial);
    app.go(Place::Society(varn)).click("Armies and assets").sees("Force −1, Size +1, from the table");
    app.click("Add an asset").type_text("Mint").click("Taxation").click("Add it").sees("+1 to Taxation");
    app.click("Raise an army or fleet").type_text("The Grey Fleet").press("Enter").sees("Force 0, Size 0");
    assert_eq!(app.campaign().world().unwrap().formations_of(varn)[0].name, "The Grey Fleet");
}

#[test]
fn a_war_is_joined_and_ended_from_its_own_panel() {
    let mut trial = Trial::new();
    let [varn, sele, _] = ["Varn", "Sele", "Kharg"].map(|name| trial.society(name, None, &[]));
    trial.run(Command::Begin(NewTreaty::new(TreatyKind::War, varn, Some(sele))));
    let mut app = Driver::on(&trial);
    app.go(Place::Relation(varn, Some(sele))).click("Sides and course").sees("The war begins");
    app.click_nth("Add a society", 0).type_text("Kharg\n").click("Join").sees("Kharg joins the attackers");
    app.click("Make peace").click("End it").sees("Peace is made");
    assert_eq!(app.campaign().world().unwrap().open_treaties().count(), 0);
}
