//! The GM's own fields through the widgets: on a sheet, and from a column of a table.

use crate::campaign::play;
use crate::campaign::testing::Trial;
use crate::gui::driver::Driver;
use crate::gui::screen::Place;

#[test]
fn a_field_is_added_and_changed_from_a_later_round_on() {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", Some("Ada"), &[]);
    let mut app = Driver::on(&trial);
    app.go(Place::Society(varn)).click("Add a field").click("Motto").fill("Value", "We keep").click("Add it");
    app.sees("We keep").run(play::Command::CloseRound);
    app.click_nth("Edit", 0).press("Ctrl+A").type_text("We take").click("Keep it").sees("We take").shot("field");
    app.press("[").sees("We keep").never_sees("We take");
}
