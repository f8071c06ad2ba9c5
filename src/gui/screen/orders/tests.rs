//! From a pasted message to declared actions, through the widgets.

use crate::campaign::testing::Trial;
use crate::gui::driver::Driver;
use crate::world::Event;

fn at_orders() -> Driver {
    let mut trial = Trial::new();
    for (society, player) in [("Tarsk", Some("Ada")), ("Lissom", Some("Ben")), ("Gannet", None)] {
        trial.society(society, player, &[]);
    }
    let mut app = Driver::on(&trial);
    app.sees("No orders have come yet").press("Ctrl+G");
    app
}

fn paste<'a>(app: &'a mut Driver, message: &str) -> &'a mut Driver {
    app.clipboard.0 = message.into();
    app.press("Ctrl+V")
}

fn actions(app: &Driver) -> Vec<Event> {
    app.campaign().world().unwrap().events.iter().filter(|event| !event.order.is_empty()).cloned().collect()
}

fn titles(app: &Driver) -> Vec<String> {
    actions(app).into_iter().map(|action| action.title).collect()
}

#[test]
fn each_message_takes_two_keys_and_one_undo() {
    let mut app = at_orders();
    paste(&mut app, "1. Tax salt\n2. Raid Gannet (secret)\n\nCheers,\nBen").sees("Ben ?").sees("set aside");
    app.shot("orders-preview").press("Enter").sees("Waiting for Ada");
    paste(&mut app, "- Build a road").sees("Ada ?").press("Enter").sees("Everybody has sent orders");
    assert_eq!(titles(&app), ["Tax salt", "Raid Gannet", "Build a road"]);
    app.press("Ctrl+Z").press("Ctrl+1").sees("Waiting for Ada").press("Ctrl+Z");
    assert!(titles(&app).is_empty());
}

#[test]
fn corrections_outlast_a_kill_and_are_what_is_declared() {
    let mut app = at_orders();
    paste(&mut app, "1. Tax salt\nand hold a vote\n2. Raid Gannet\n3. Dance").pick("Raid ?", "Block");
    app.click("and hold a vote").click("Start an order here").click_nth("Leave out", 3);
    app.kill().press("Ctrl+G").sees("Declare 3 orders").press("Enter").never_sees("draft kept");
    let kinds: Vec<_> = actions(&app).iter().map(|action| action.topic.words()).collect();
    assert_eq!(kinds, ["taxation", "elections", "block"]);
}

#[test]
fn a_corrected_message_offers_to_replace() {
    let mut app = at_orders();
    paste(&mut app, "1. Tax salt\n2. Raid Gannet\nAda").press("Enter");
    paste(&mut app, "1. Tax salt\n2. Spy on Gannet\nAda")
        .sees("Declared already")
        .sees("Declare 1 order, in place of 1");
    app.shot("orders-replace").press("r").never_sees("in place of").press("r").press("Enter");
    assert_eq!(titles(&app), ["Tax salt", "Spy on Gannet"]);
}

#[test]
fn a_label_is_taught_from_the_preview_and_a_form_is_copied() {
    let mut app = at_orders();
    paste(&mut app, "Title: Night riders\nType: raid\nPrey: Gannet").sees("→ nobody").pick("“Prey” means", "Target");
    app.sees("→ Gannet").never_sees("Not understood").click("Clear").click("Copy the blank form");
    assert!(app.clipboard.0.contains("Player: Ben") && app.clipboard.0.contains("Actor: Lissom"));
}
