//! At the table: the players' window shows what is played, and never what is secret or only prepared.

use crate::campaign::play::{self, Declaration};
use crate::campaign::society::{self, NewSociety};
use crate::campaign::testing::Trial;
use crate::campaign::{setup, telling};
use crate::gui::driver::Driver;
use crate::world::*;

pub fn seated() -> (Driver, SocietyId, SocietyId) {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", Some("Ada"), &[("power", 2)]);
    let sele = trial.society("Sele", Some("Ben"), &[]);
    let mut app = Driver::on(&trial);
    app.press("F9");
    (app, varn, sele)
}

pub fn play(app: &mut Driver, order: Declaration, dice: &str) -> EventId {
    let id = app.run(play::Command::Declare(order)).event().unwrap().id;
    app.run(play::Command::Roll(id, dice.parse().ok()));
    app.run(play::Command::Accept(id));
    id
}

pub fn toll(varn: SocietyId, sele: SocietyId) -> Declaration {
    Declaration { title: "Demand the salt toll".into(), target: Some(sele), ..Declaration::new(varn, "intimidation") }
}

pub fn table(app: &mut Driver) -> Vec<String> {
    let texts = app.at_table(true).texts();
    app.at_table(false);
    texts
}

#[test]
fn the_table_shows_the_year_the_faces_and_the_result_but_no_sum() {
    let (mut app, varn, sele) = seated();
    app.at_table(true).resize(1280.0, 720.0).sees("401–410").sees("Ada").shot("table-powers").at_table(false);
    let modifiers = vec![Modifier { name: "A bribed herald".into(), by: -1, source: Source::Gm }];
    // Great +2 against Fair, −1, and dice of +1.
    let id = play(&mut app, Declaration { modifiers, ..toll(varn, sele) }, "+ + - 0");
    app.run(telling::Command::Write(telling::Text::Prose(id), "Sele paid, and kept the receipt.".into()));
    app.at_table(true)
        .sees("Varn")
        .sees("→")
        .sees("Sele")
        .sees("Great success")
        .sees("kept the receipt")
        .sees("−")
        .shot("table-roll");
    app.never_sees("bribed").never_sees("dice 1");
    app.press("F12").at_table(false);
    assert_eq!(app.texts(), ["Trial", "F12 returns"]);
    app.press("Ctrl+Z").press("F12").sees("Undo: write about");
}

#[test]
fn no_secret_changes_a_word_of_the_table() {
    let (mut app, varn, sele) = seated();
    play(&mut app, toll(varn, sele), "+ + - 0");
    let before = table(&mut app);
    let plot = Declaration { title: "Arm the duke".into(), target: Some(varn), ..Declaration::new(sele, "espionage") };
    let plot = play(&mut app, plot, "- - - -");
    app.run(society::Command::Add(NewSociety { secrecy: Secrecy::GM, ..NewSociety::named("The Drowned") }));
    let text = "The duke has a price".to_owned();
    let about = Some(varn.into());
    app.run(telling::Command::AddThread { text: text.clone(), about, round: None, secrecy: Secrecy::GM });
    app.run(telling::Command::AddNote { text, about, round: None, secrecy: Secrecy::GM });
    app.run(play::Command::Draft);
    assert_eq!(table(&mut app), before);

    app.run(telling::Command::SetSecrecy(plot, Secrecy { revealed: Some(Round(2)), ..Secrecy::GM }));
    assert_eq!(table(&mut app), before);
    app.run(telling::Command::Write(telling::Text::Cover(plot), "Sele sent wine to the duke.".into()));
    app.at_table(true).sees("Sele sent wine").never_sees("Arm the duke");
    app.run(play::Command::CloseRound);
    app.at_table(true).sees("It has come out").sees("Arm the duke");
}

#[test]
fn a_prepared_round_reaches_the_table_piece_by_piece() {
    let (mut app, varn, sele) = seated();
    let before = table(&mut app);
    app.click("Prepare in private").sees("Preparing in private");
    play(&mut app, toll(varn, sele), "+ + - 0");
    app.run(play::Command::Declare(Declaration {
        title: "Rebuild the Mole".into(),
        ..Declaration::new(sele, "develop")
    }));
    app.run(society::Command::Add(NewSociety::named("Ombry")));
    app.shot("desk-prepared");
    assert_eq!(table(&mut app), before);

    app.run(setup::Command::StartSession("2031-12-24".parse().unwrap()));
    assert_eq!(table(&mut app), before);
    app.press("r").at_table(true).sees("Rebuild the Mole").sees("The dice have yet to fall").never_sees("salt toll");
    app.at_table(false).click_nth("Reveal", 0).at_table(true).sees("Superb success").never_sees("Ombry");
}

#[test]
fn a_prepared_draft_is_accepted_as_it_is_revealed() {
    let (mut app, varn, _) = seated();
    app.press("p").run(play::Command::Strike(varn, play::Blow::Disaster(Some("flood".into()))));
    app.at_table(true).never_sees("Flood").at_table(false);
    app.press("r").sees("Undo: reveal Flood").at_table(true).sees("Flood");
}
