//! Between game sessions, at the Desk.

use crate::campaign::person::{self, NewPerson};
use crate::campaign::play::{self, Declaration, Settlement};
use crate::campaign::testing::Trial;
use crate::campaign::{Campaign, setup, telling};
use crate::fudge::Outcome;
use crate::gui::driver::Driver;
use crate::world::*;

/// Round 2 of three societies. In round 1 Varn taxed well, for one round's gain, and made war on Sele.
fn coast() -> Trial {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", Some("Ada"), &[]);
    let sele = trial.society("Sele", Some("Ben"), &[]);
    trial.society("Kharg", None, &[("consent", -3)]);
    let born = Some(Year(340));
    trial.run(person::Command::Add(NewPerson {
        name: "Orsa".into(),
        society: Some(sele),
        born,
        ..NewPerson::default()
    }));
    for (preset, title, target) in [("taxation", "Hearth tax", None), ("war", "March on Sele", Some(sele))] {
        let order = Declaration { title: title.into(), target, ..Declaration::new(varn, preset) };
        let id = trial.run(play::Command::Declare(order)).event().unwrap().id;
        let settlement = Settlement { outcome: Some(Outcome::Success), rounds: Some(1), ..Settlement::default() };
        trial.run(play::Command::Settle(id, settlement));
    }
    trial.run(play::Command::CloseRound);
    trial.run(play::Command::Declare(Declaration {
        title: "Rebuild the Mole".into(),
        ..Declaration::new(sele, "develop")
    }));
    trial
}

fn notes(app: &Driver) -> String {
    Campaign::open(app.campaign().path()).unwrap().edition(Audience::Gm).unwrap().sessions().unwrap().remove(0).notes
}

#[test]
fn a_campaign_opens_on_all_that_play_left_open_and_each_line_leads_on() {
    let mut app = Driver::on(&coast());
    app.shot("desk").sees("Round 2 · 411–420").sees("Roll this round’s events").sees("Sele · to roll");
    app.sees("Due now: very low consent").sees("War of Varn and Sele").sees("Wealth +2").sees("Orsa is 71");
    app.sees("Varn · Success · round 1").sees("A title for the chapter of round 1").sees("3 actions left to declare");
    for (line, there) in
        [("Rebuild the Mole", "to succeed"), ("Orsa is 71", "People"), ("War of Varn and Sele", "Relations")]
    {
        app.click(line).never_sees("Prose still owed").sees(there).press("Ctrl+1");
    }
    app.resize(1024.0, 700.0).shot("desk-small");
}

#[test]
fn an_empty_campaign_says_what_to_do_first() {
    Driver::new().shot("desk-empty").sees("A history needs its peoples").press("Enter").never_sees("A history needs");
}

#[test]
fn a_hook_waits_hidden_for_its_round_and_is_then_revealed_and_tied_off() {
    let mut app = Driver::on(&coast());
    app.press("h").type_text("A comet is seen").pick("About", "Kharg").click("GM only").shot("hook").click("Everybody");
    app.press("Escape").press("Ctrl+Enter").sees("Kharg · a hook for round 3");
    assert!(!app.texts().contains(&"Reveal".into()));
    let known = |app: &Driver| app.campaign().world_for(Audience::Players, None).unwrap().threads.len();
    app.run(play::Command::CloseRound);
    assert_eq!(known(&app), 0);
    app.click("Reveal");
    assert_eq!(known(&app), 1);
    app.click("Tie off").never_sees("A comet is seen");
}

#[test]
fn closing_with_a_form_open_keeps_its_words() {
    let mut app = Driver::on(&coast());
    app.press("t").type_text("Who poisoned the well?").restart().never_sees("poisoned");
    app.press("t").click("Keep it").restart().sees("Who poisoned the well?").never_sees("draft kept");
}

#[test]
fn notes_are_saved_on_a_pause_on_leaving_and_on_closing_and_undone_by_the_word() {
    let mut app = Driver::on(&coast());
    app.click("Start a session").fill("Who came", "Ada came").pause();
    assert_eq!(notes(&app), "Ada came");
    app.type_text(" late").press("Ctrl+2");
    assert_eq!(notes(&app), "Ada came late");
    app.press("Ctrl+1").fill("Ada came late", "x").press("Ctrl+Z").press("Ctrl+End").type_text(", alone");
    app.fill("2031-12-24", "2020-02-3").pause().sees("Write the date as").press("Backspace").type_text("29").restart();
    app.sees("29 February 2020").sees("Ada came late, alone");
}

#[test]
fn another_programs_writes_show_and_its_words_are_kept_beside_ours() {
    let mut app = Driver::on(&coast());
    app.press("s").fill("Who came", "Ours.");
    let mut other = Campaign::open(app.campaign().path()).unwrap();
    let session = other.edition(Audience::Gm).unwrap().sessions().unwrap().remove(0);
    other.execute(setup::Command::EditSession(Session { notes: "Theirs.".into(), ..session })).unwrap();
    let text = "The toll is disputed".into();
    let secrecy = Secrecy::PUBLIC;
    other.execute(telling::Command::AddThread { text, about: None, round: None, secrecy }).unwrap();
    app.pause().sees("The toll is disputed");
    assert_eq!(notes(&app), "Theirs.\n\nOurs.");
}

#[test]
fn text_that_cannot_be_written_is_kept_until_it_can() {
    let mut app = Driver::on(&coast());
    app.press("s").fill("Who came", "Ada came");
    // SQLite cannot write while a folder stands where its journal must go.
    let obstacle = app.path("campaign.annals-journal");
    std::fs::create_dir(&obstacle).unwrap();
    app.pause().sees("What you typed is kept").shot("failure").close().sees("could not be saved").press("Escape");
    assert!(!app.exited);
    app.press("Ctrl+,");
    std::fs::remove_dir(obstacle).unwrap();
    app.click("Try again").never_sees("Not saved");
    assert_eq!(notes(&app), "Ada came");
}

#[test]
fn a_forecast_shows_every_society_and_changes_not_a_byte() {
    let mut app = Driver::on(&coast());
    app.click("−").click("−").sees("1 round");
    let before = std::fs::read(app.campaign().path()).unwrap();
    // Varn and Sele are at war already, and a juncture is due in Kharg.
    app.press("f").sees("Round 2, played 200 times").shot("forecast");
    assert_eq!(app.texts().iter().filter(|text| *text == "100%").count(), 3);
    assert!(before == std::fs::read(app.campaign().path()).unwrap());
    app.press("p").sees("The campaign has changed since");
}

#[test]
fn a_thread_closed_with_escape_comes_back() {
    let mut app = Driver::on(&coast());
    app.press("t").type_text("Who poisoned").press("Escape").sees("not lost");
    app.click("Plan a hook").sees("what you typed before").type_text(" the well?").press("Ctrl+Enter");
    app.press("t").never_sees("poisoned").press("Escape").restart().sees("Who poisoned the well?");
}

#[test]
fn an_empty_throne_leads_to_the_heir_and_the_death_shows_who_knows_of_it() {
    let mut trial = Trial::new();
    let karsk = trial.society("Karsk", Some("Ada"), &[]);
    let lisle = trial.society("Lisle", Some("Ben"), &[]);
    let king = NewPerson { name: "Orlan".into(), society: Some(karsk), ..NewPerson::default() };
    trial.run(person::Command::Add(NewPerson { office: Some(("King".into(), true)), ..king }));
    let person = trial.find_person("Orlan").unwrap();
    let plot = Declaration { title: "Poison".into(), target: Some(karsk), ..Declaration::new(lisle, "espionage") };
    let plot = trial.run(play::Command::Declare(plot)).event().unwrap().id;
    trial.run(play::Command::Override(plot, Outcome::Success));
    trial.run(play::Command::SetChanges(plot, vec![Change::Death { person }.into()]));
    trial.run(play::Command::Accept(plot));
    let mut app = Driver::on(&trial);
    let died = app.campaign().world().unwrap().person(person).unwrap().record.died.unwrap().0.to_string();
    app.click("Karsk has no ruler").sees("An heir to Orlan").press("Escape").sees("King of Karsk");
    app.pick("Record a turning point", "Change or take back").sees("known to Ben").sees("its cause stays secret");
    assert!(app.texts().contains(&died));
    app.press("Escape").press("Ctrl+1").click("Leave it empty").never_sees("has no ruler").press("Ctrl+Z");
    app.click("Karsk has no ruler").fill("Or somebody new, named", "Wren");
    app.press("Enter").press("Ctrl+1").never_sees("has no ruler");
}

#[test]
fn a_treaty_goes_by_the_title_of_its_action_where_that_is_a_name() {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", Some("Ada"), &[]);
    let sele = trial.society("Sele", None, &[]);
    let order = Declaration { title: "The Salt Pact".into(), target: Some(sele), ..Declaration::new(varn, "alliance") };
    let id = trial.run(play::Command::Declare(order)).event().unwrap().id;
    trial.run(play::Command::Settle(id, Settlement { outcome: Some(Outcome::Success), ..Settlement::default() }));
    trial.run(play::Command::CloseRound);
    let mut app = Driver::on(&trial);
    app.sees("Alliance of Varn and Sele · since").press("F9").at_table(true).sees("The Salt Pact: Alliance");
}
