//! The title, calendar and players, through the widgets.

use crate::campaign::play;
use crate::gui::driver::Driver;
use crate::world::Round;

#[test]
fn players_are_added_renamed_and_removed_and_a_refused_name_stays_in_its_field() {
    let mut app = Driver::new();
    app.press("Ctrl+,")
        .fill("A new player’s name", "Mara\nJun\nmara\n")
        .sees("a player called Mara already")
        .sees("mara");
    app.fill("Jun", "Juniper").click_nth("Remove", 0).shot("campaign");
    let names: Vec<_> = app.campaign().world().unwrap().players.iter().map(|player| player.name.clone()).collect();
    assert_eq!(names, ["Juniper"]);
}

#[test]
fn a_new_round_length_holds_from_now_on() {
    let mut app = Driver::new();
    app.run(play::Command::CloseRound);
    app.press("Ctrl+,").fill("Years in a round, from round 2 on", "0").sees("A round cannot last 0 years");
    app.fill("Years in a round, from round 2 on", "25").click("Change the calendar");
    let calendar = app.campaign().header().unwrap().calendar;
    assert_eq!([1, 2].map(|round| calendar.years(Round(round))), ["401–410", "411–435"]);
}

#[test]
fn a_title_being_typed_is_saved_when_the_window_closes() {
    let mut app = Driver::new();
    app.press("Ctrl+,").fill("Title", "The Amber Road").restart().sees("The Amber Road");
}
