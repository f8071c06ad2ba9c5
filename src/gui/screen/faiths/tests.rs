//! Faiths through the widgets: making them, converting, and the map.

use crate::campaign::faith::{Command, NewFaith};
use crate::campaign::testing::Trial;
use crate::fudge::Level;
use crate::gui::driver::Driver;
use crate::gui::screen::{Place, Tab};
use crate::world::Secrecy;

fn following(app: &Driver) -> Vec<String> {
    let world = app.campaign().world().unwrap();
    world.followers().iter().map(|it| format!("{} {} {}", it.faith.name, world.name(it.society), it.word())).collect()
}

#[test]
fn a_faith_is_founded_followed_and_split() {
    let mut trial = Trial::new();
    let [_, varn] = ["Sele", "Varn"].map(|name| trial.society(name, None, &[]));
    let mut app = Driver::on(&trial);
    app.go(Tab::Faiths).sees("No faiths yet").press("n").type_text("The Lamp").click("Add it").sees("None → Fair");
    app.go(Place::Society(varn))
        .click("Faiths and movements")
        .click("Set a following")
        .type_text("Lamp\n")
        .click("Set it");
    assert_eq!(following(&app), ["The Lamp Sele Fair", "The Lamp Varn Poor"]);
    app.click("The Lamp").click("Record a schism").type_text("The Wick").click("Record it").sees("Its parent:");
    assert_eq!(following(&app), ["The Lamp Sele Mediocre", "The Wick Sele Mediocre", "The Lamp Varn Poor"]);
    app.shot("faiths");
}

#[test]
fn a_convert_preaches_the_faith_that_is_chosen_and_a_secret_one_stays_out_of_a_players_view() {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", Some("Ada"), &[]);
    for (name, level, secrecy) in
        [("The Lamp", 2, Secrecy::PUBLIC), ("The Well", 0, Secrecy::PUBLIC), ("The Worm", 0, Secrecy::GM)]
    {
        let mut new = NewFaith {
            name: name.into(),
            cradle: Some(varn),
            level: Level::clamped(level),
            standing: true,
            ..NewFaith::default()
        };
        new.when.secrecy = secrecy;
        trial.run(Command::Add(new));
    }
    let mut app = Driver::on(&trial);
    app.go(Place::Declare(None))
        .click("Convert")
        .pick("for the Lamp ▾", "The Well")
        .shot("convert")
        .press("Ctrl+Enter");
    let world = app.campaign().world().unwrap();
    assert_eq!(world.faith_name(world.events[0].faith.unwrap()), "The Well");
    app.go(Tab::Faiths).sees("The Worm").pick("View as: GM", "View as: Ada").sees("The Well").never_sees("The Worm");
}
