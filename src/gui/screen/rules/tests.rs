//! Journeys through the Rules screen.

use super::*;
use crate::campaign::testing::Trial;
use crate::gui::driver::Driver;
use crate::gui::screen::Tab;
use crate::world::Round;

fn rules(app: &Driver) -> Arc<Ruleset> {
    app.campaign().world().unwrap().rules.clone()
}

#[test]
fn a_preset_is_changed_listed_as_a_house_rule_and_reset() {
    let mut app = Driver::new();
    app.go(Tab::Rules).sees("The game").sees("Our ruling").click("Actions").click("Intrigue").click("Hard");
    app.type_text("Epic").press("Enter").click_nth("Consent ×", 0);
    let intrigue = rules(&app).preset("intrigue").unwrap().clone();
    assert_eq!((intrigue.task.value(), intrigue.improves), (4, vec!["authority".into()]));
    app.shot("preset").click("Your house rules").sees("Intrigue: Task").click("reset").never_sees("Intrigue: Improves");
    app.click("Back to the standard rules");
    assert_eq!(*rules(&app), Ruleset::default());
}

#[test]
fn a_humanity_is_added_and_the_rules_go_to_a_file_and_back() {
    let mut app = Driver::new();
    let path = app.path("house.toml").display().to_string();
    app.go(Tab::Rules)
        .press("Down")
        .press("Down")
        .click("New humanity…")
        .type_text("Arts")
        .press("Enter")
        .sees("Each needs its own");
    app.fill("Arts", "Law").press("Enter").click("Save…").type_text(&path).press("Enter").press("Ctrl+Z");
    assert!(rules(&app).find_key("law.tolerance").is_err());
    app.click("Load…").type_text(&path).press("Enter");
    assert!(rules(&app).find_key("law.tolerance").is_ok());
    std::fs::write(&path, "\n[drift]\nwear-from = 9").unwrap();
    app.click("Load…").type_text(&path).press("Enter").sees("Line 3: drift.wear-from");
}

#[test]
fn a_typed_incidental_saves_itself() {
    let mut app = Driver::new();
    app.go(Tab::Rules).click("Incidentals and names").pick("Anything", "Sue for peace");
    app.fill("INCIDENTALS OF SUCCESS", "The bells rang.").pause();
    assert_eq!(rules(&app).words("lore.incidentals.peace.success.incidentals").unwrap(), "The bells rang.");
}

#[test]
fn rounds_are_simulated_as_one_step() {
    let mut trial = Trial::new();
    trial.society("Varn", Some("Ada"), &[]);
    let mut app = Driver::on(&trial);
    app.go(Place::Simulate)
        .type_text("3")
        .sees("That is 401–430")
        .shot("simulate")
        .press("Enter")
        .sees("3 rounds brought")
        .shot("simulated");
    assert_eq!(app.campaign().header().unwrap().round, Round(4));
    app.press("Escape").sees("Undo: simulate 3 rounds");
}

#[test]
fn every_page_shows_its_rules() {
    let mut app = Driver::new();
    app.run(house::Command::Edit(Edit::Set { key: "rolls.story-cap".into(), value: "3".into() }));
    app.go(Tab::Rules).resize(1024.0, 900.0);
    for (at, page) in Page::all().enumerate() {
        for rule in page.section().iter().flat_map(|section| &section.rules) {
            app.sees(&rule.text);
        }
        app.shot(&format!("rules-{at}")).press("Down");
    }
    app.sees("rolls.story-cap");
}
