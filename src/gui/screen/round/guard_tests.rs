//! What the Round screen must not give away, drop or set off by accident.

use super::tests::{coast, events, open};
use crate::campaign::play::{Command as Play, Declaration, Settlement};
use crate::campaign::society::{Command as Sheet, NewSociety};
use crate::campaign::testing::Trial;
use crate::fudge::Outcome;
use crate::gui::driver::Driver;
use crate::gui::screen::{Place, Tab};
use crate::world::*;

fn succeed(trial: &mut Trial, order: Declaration) -> EventId {
    let id = trial.run(Play::Declare(order)).event().unwrap().id;
    trial.run(Play::Settle(id, Settlement { outcome: Some(Outcome::Success), rounds: Some(1), ..Default::default() }));
    id
}

fn taxing() -> (Driver, EventId) {
    let mut trial = coast();
    let varn = trial.find_society("Varn").unwrap();
    trial.person("Orlan", varn);
    let id = succeed(&mut trial, Declaration::new(varn, "taxation"));
    let mut app = open(&trial);
    app.go(Place::Event(id));
    (app, id)
}

#[test]
fn a_note_is_nowhere_until_its_audience_is_chosen() {
    let mut app = open(&coast());
    app.press("F9").press("N").press("Escape").press("N").type_text("The provost is bought").pause();
    assert!(events(&app).is_empty());
    app.click("Known to all").click("The GM alone").press("Escape").press("Escape");
    // The words come back with their audience, on another screen too.
    app.go(Tab::Chronicle).press("n").sees("The provost is bought").sees("GM only").press("Ctrl+Enter");
    assert_eq!(events(&app).iter().map(|note| &note.secrecy).collect::<Vec<_>>(), [&Secrecy::GM]);
    app.at_table(true).never_sees("provost").sees("The powers");
}

#[test]
fn a_popover_takes_the_typing_that_would_be_shortcuts() {
    let (mut app, _) = taxing();
    let before = events(&app).remove(0);
    app.click("stakes ▾").press("x").press("Escape");
    app.click("add a modifier").type_text("Bribes\n").sees("Bribes +1");
    app.click("rename").type_text("Tax ex\n").pause();
    let after = events(&app).remove(0);
    assert_eq!((after.status, after.attempt, after.incidentals), (before.status, before.attempt, before.incidentals));
    assert_eq!(after.title, "Tax ex");
}

#[test]
fn an_event_with_a_secret_party_says_that_it_is_hidden() {
    let mut trial = coast();
    trial.run(Sheet::Add(NewSociety { secrecy: Secrecy::GM, ..NewSociety::named("Vael") }));
    let varn = trial.find_society("Varn").unwrap();
    let target = trial.find_society("Vael").ok();
    let id = succeed(&mut trial, Declaration { target, ..Declaration::new(varn, "raid") });
    let mut app = open(&trial);
    app.go(Place::Event(id)).sees("Secret, GM only").never_sees("Known to all");
    app.press("o").sees("Secret, GM only").go(Tab::History).sees("Secret, GM only");
}

#[test]
fn a_change_with_a_narrower_audience_is_marked() {
    let (mut app, id) = taxing();
    app.never_sees("GM only");
    let varn = app.campaign().find_society("Varn").unwrap();
    let effect = app.campaign().edition(Audience::Gm).unwrap().effects(varn.into()).unwrap()[0].id;
    app.run(Sheet::SetSecrecy(FactId::Effect(effect), Secrecy::GM));
    app.sees("GM only").sees("Known to all").run(Play::Reopen(id));
    app.sees("GM only");
}

#[test]
fn an_action_left_in_the_form_is_declared_or_dropped_before_play_moves_on() {
    let mut trial = coast();
    trial.run(Play::GoTo(Phase::Internal));
    let mut app = open(&trial);
    app.click_nth("Varn", 0)
        .click("Taxation")
        .type_text("Hearth tax")
        .click("On to external")
        .sees("Varn: Hearth tax")
        .press("Enter");
    assert_eq!(
        (events(&app)[0].title.as_str(), app.campaign().world().unwrap().phase),
        ("Hearth tax", Phase::External)
    );
    app.click("Overtures").click("Resolution").sees("An action is not declared").click("Drop it and go on");
    assert_eq!((events(&app).len(), app.campaign().world().unwrap().phase), (1, Phase::Resolution));
    app.press("n").sees("Choose, or N and type");
}

#[test]
fn a_death_and_a_peace_are_found_by_those_words() {
    let (mut app, _) = taxing();
    app.press("c").type_text("war\n").press("c").type_text("peace\n");
    app.press("c").type_text("death\n").press("c").type_text("government\n");
    let changes = events(&app).remove(0).change_list();
    assert!(
        matches!(changes[..], [.., Change::End { .. }, Change::Death { .. }, Change::Detail { .. }]),
        "{changes:?}"
    );
}

#[test]
fn enter_on_an_empty_form_takes_the_next_step() {
    let mut trial = coast();
    trial.run(Play::GoTo(Phase::Internal));
    let mut app = open(&trial);
    let world = trial.world().unwrap();
    for _ in 0..2 * world.living().filter(|it| world.is_played(it.id)).count() {
        app.press("Enter").never_sees("Choose what kind");
    }
    assert_eq!(app.campaign().world().unwrap().phase, Phase::Resolution);
}

#[test]
fn a_choice_made_by_its_key_gives_the_keys_back() {
    for (key, choice) in [("=", "great s\n"), ("t", "easy\n")] {
        let (mut app, _) = taxing();
        app.press(key).type_text(choice).press("w").type_text("The Khan rode").pause();
        assert_eq!(events(&app)[0].prose, "The Khan rode");
    }
}

#[test]
fn what_was_said_to_the_gm_is_gone_from_a_players_view() {
    let (mut app, _) = taxing();
    app.press("Ctrl+Z").go(Tab::Societies).sees("Undone").pick("View as: GM", "View as: Ada").never_sees("Undone");
}

#[test]
fn voiding_history_says_what_went_and_asks_if_later_events_rest_on_it() {
    let mut trial = coast();
    let [varn, sele] = ["Varn", "Sele"].map(|name| trial.find_society(name).unwrap());
    let war = Declaration { target: Some(sele), ..Declaration::new(varn, "war") };
    let [first, second] = [war.clone(), war].map(|attack| succeed(&mut trial, attack));
    let mut app = open(&trial);
    let statuses = |app: &Driver| events(app).iter().map(|event| event.status).collect::<Vec<_>>();
    app.go(Place::Event(first)).press("x").sees("Later events rest on this").shot("void-asks").press("Escape");
    app.go(Place::Event(second)).press("x").sees("is void. Taken back: Varn").shot("void-undo");
    assert_eq!(statuses(&app), [Status::Accepted, Status::Void]);
    app.click("Undo");
    assert_eq!(statuses(&app), [Status::Accepted; 2]);
    app.go(Place::Event(first)).press("x").click("Void it");
    assert_eq!(statuses(&app), [Status::Void, Status::Accepted]);
}

#[test]
fn an_action_stays_secret_when_its_kind_is_changed_and_enter_passes_only_one_turn() {
    let mut app = Driver::new();
    app.press("Ctrl+3");
    for (name, player) in [("Sele", "Ben"), ("Varn", "Ada")] {
        app.fill("Name of a new society", name).fill("Its player, if any", player).press("Enter");
    }
    app.press("Ctrl+2").click("Internal").press("1").click("Secret").click("Taxation").press("Enter").press("Enter");
    let world = app.sees("Varn has 4 of 4").campaign().world().unwrap();
    assert_eq!((world.phase, world.events[0].topic.key()), (Phase::Internal, "taxation"));
    assert!(world.events[0].secrecy.is_secret(world.today));
    app.click("External").press("5").press("2").click("Sanctions").press("Enter");
    assert!(events(&app)[1].topic.key() == "sanctions" && events(&app)[1].secrecy.is_secret(world.today));
}

#[test]
fn a_sentence_that_is_typed_at_no_field_runs_no_commands() {
    let (mut app, _) = taxing();
    let before = events(&app);
    app.type_text("The king fled the city\n").sees("No field has the cursor");
    assert_eq!(events(&app), before);
    app.pause().press("e").sees("Send an event");
}

#[test]
fn undoing_an_acceptance_puts_that_action_back_in_hand() {
    let mut trial = coast();
    let varn = trial.find_society("Varn").unwrap();
    for preset in ["taxation", "develop"] {
        trial.run(Play::Declare(Declaration::new(varn, preset)));
    }
    trial.run(Play::GoTo(Phase::Resolution));
    let mut app = open(&trial);
    app.press("Enter").press("Enter").press("Ctrl+Z").press("Enter");
    assert_eq!(events(&app).iter().map(|it| it.status).collect::<Vec<_>>(), [Status::Accepted, Status::Declared]);
}
