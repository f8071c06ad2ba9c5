//! Orders, replies, projects, aid and conditions, through the widgets.

use super::tests::{coast, events, open};
use crate::campaign::play::{Command as Play, Declaration};
use crate::gui::screen::Tab;
use crate::world::{Condition, Phase, Status};

#[test]
fn the_order_is_in_view_while_it_is_resolved_and_the_reply_outlasts_a_kill() {
    let mut trial = coast();
    let varn = trial.find_society("Varn").unwrap();
    trial.run(Play::Declare(Declaration { order: "Tax every hearth.".into(), ..Declaration::new(varn, "taxation") }));
    trial.run(Play::GoTo(Phase::Resolution));
    let mut driver = open(&trial);
    driver.sees("Tax every hearth.").press("Enter").press("a").type_text("They pay.").pause().kill();
    assert_eq!(events(&driver)[0].reply, "They pay.");
}

#[test]
fn a_project_is_declared_in_the_form_and_shows_on_the_desk() {
    let mut trial = coast();
    trial.run(Play::GoTo(Phase::Internal));
    let mut driver = open(&trial);
    driver
        .click("Develop")
        .type_text("Dig the canal")
        .press("Ctrl+R")
        .type_text("3\n")
        .sees("Part 1 of 3")
        .press("Enter");
    assert_eq!(events(&driver)[0].project.map(|project| project.of), Some(3));
    driver.go(Tab::Desk).sees("Sele · part 1 of 3, 0 so far");
}

#[test]
fn aid_is_taken_first_and_words_are_judged_with_one_key() {
    let mut trial = coast();
    let [varn, sele] = ["Varn", "Sele"].map(|name| trial.find_society(name).unwrap());
    let helped = trial.run(Play::Declare(Declaration::new(sele, "develop"))).events[0].id;
    let condition = Some(Condition::Words("the rains hold off".into()));
    trial.run(Play::Declare(Declaration { supports: Some(helped), condition, ..Declaration::new(varn, "develop") }));
    trial.run(Play::GoTo(Phase::Resolution));
    let mut driver = open(&trial);
    driver.sees("It came about: roll ↵").press("l").press("Enter").press("Enter").press("Enter");
    let statuses: Vec<_> = events(&driver).iter().map(|event| event.status).collect();
    assert_eq!(statuses, [Status::Lapsed, Status::Accepted]);
}
