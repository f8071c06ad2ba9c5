//! Finding and rewording the past, and setting relations in bulk.

use crate::campaign::faith::{self, NewFaith};
use crate::campaign::land::{self, squares};
use crate::campaign::society::When;
use crate::campaign::testing::Trial;
use crate::campaign::{play, relation, telling};
use crate::gui::driver::Driver;
use crate::gui::screen::sheet::Passages;
use crate::gui::screen::{Place, Tab};
use crate::world::*;

#[test]
fn a_passage_is_found_reworded_and_hidden_from_a_players_search() {
    let mut trial = Trial::new();
    let about = Some(trial.society("Sele", Some("Ada"), &[]).into());
    trial.run(telling::Command::AddNote {
        text: "The sea took Łódź.".into(),
        about,
        round: None,
        secrecy: Secrecy::GM,
    });
    let mut app = Driver::on(&trial);
    app.go(Place::Search("lodz".into())).click("The sea took Łódź.").sees("In the chronicle").go(Tab::History);
    app.click("Edit").press("Ctrl+End").type_text(" Twice.").click("Keep it").sees("The sea took Łódź. Twice.");
    app.sees("Secret, GM only").pick("View as: GM", "View as: Ada").never_sees("lodz");
    app.press("/").type_text("lodz").sees("Nothing found");
}

#[test]
fn a_whole_row_of_the_matrix_is_set_at_once_and_a_war_is_begun_and_ended() {
    let mut trial = Trial::new();
    let [varn, sele, dorn] = ["Varnland", "Selemouth", "Dornholm"].map(|name| trial.society(name, None, &[]));
    let mut app = Driver::on(&trial);
    app.go(Tab::Relations).click("Varnland").sees("2 pairs").click("Poor");
    let world = app.campaign().world().unwrap();
    assert_eq!([(varn, sele), (varn, dorn), (sele, dorn)].map(|(a, b)| world.relation(a, b).value()), [-2, -2, 0]);
    app.go(Place::Relation(varn, Some(sele))).click("New treaty or war").type_text("The Salt War").pick("Kind", "War");
    app.click("Begin it").sees("The Salt War: War of Varnland and Selemouth").click("Make peace").press("Enter");
    assert_eq!(app.campaign().world().unwrap().open_treaties().count(), 0);
}

#[test]
fn a_rewording_closed_with_escape_comes_back_on_any_screen_until_it_is_discarded() {
    let mut trial = Trial::new();
    let sele = trial.society("Sele", None, &[]);
    let text = "The sea rose.".into();
    let about = Some(sele.into());
    trial.run(telling::Command::AddNote { text, about, round: None, secrecy: Secrecy::PUBLIC });
    let mut app = Driver::on(&trial);
    app.go(Tab::History).click("Edit").press("Ctrl+End").type_text(" Twice.").press("Escape").sees("not lost");
    app.press("n").type_text("Another").press("Escape").restart();
    app.go(Place::Society(sele)).click("Edit").sees("The sea rose. Twice.").press("Ctrl+Enter");
    assert_eq!(app.campaign().world().unwrap().events[0].prose, "The sea rose. Twice.");
    app.click("Add a passage").never_sees("Another").press("Escape").go(Tab::History);
    app.press("n").sees("Another").click("Discard it").never_sees("Another").press("Escape").restart();
}

#[test]
fn a_war_is_read_from_end_to_end_and_named_and_an_age_is_renamed_and_moved() {
    let mut trial = Trial::new();
    let [varn, sele] = ["Varn", "Sele"].map(|name| trial.society(name, None, &[]));
    trial.run(relation::Command::Begin(relation::NewTreaty::new(TreatyKind::War, varn, Some(sele))));
    (0..26).for_each(|_| drop(trial.run(play::Command::CloseRound)));
    let mut app = Driver::on(&trial);
    app.go(Tab::History).click("Stories").click("The War of Varn and Sele").sees("Varn went to war with Sele");
    app.shot("history-stories");
    app.click("Name and cause").type_text("The Salt War").click("Keep it").sees("The Salt War");

    // With no turning point, the first age runs for twice its shortest length.
    app.press("Up").sees("601–670").click("Rename or move").press("Ctrl+A").type_text("The Lull");
    app.pick("Round 21 · 601–610", "Round 19 · 581–590").click("Keep it").sees("The Lull").sees("401–580");
    let ages = app.campaign().ages().unwrap();
    assert_eq!(ages.iter().map(|age| age.first_round.0).collect::<Vec<_>>(), [1, 19]);
}

#[test]
fn search_finds_the_words_that_the_templates_gave_an_event_long_ago() {
    let mut app = Driver::new();
    app.press("Ctrl+3").type_text("Varn\nSele\nDorn\nFen\nIsk\nTyr\n");
    app.go(Place::Simulate).fill("Rounds", "25").press("Enter").press("Escape");
    let (years, sentence) = {
        let edition = app.campaign().edition(Audience::Gm).unwrap();
        let events = edition.events(Round::FIRST..=Round::FIRST).unwrap();
        let event = events.iter().find(|it| it.verdict.is_some() && it.prose.is_empty()).unwrap();
        let sentence = crate::chronicle::sentence(&edition.world_around(event).unwrap(), event);
        assert!(edition.search(&sentence, 5).unwrap().is_empty(), "it is stored nowhere");
        assert_eq!(crate::chronicle::search(&edition, &sentence, 50).unwrap().last().unwrap().round, Round::FIRST);
        (edition.calendar().years(Round::FIRST), sentence)
    };
    app.go(Place::Search(sentence)).sees(&years).never_sees("Searching back");
}

#[test]
fn a_cession_is_listed_with_its_places_and_a_faith_is_among_the_stories() {
    let (mut trial, varn, _) = squares::island();
    let provinces = ["Brail", "Esk"].map(|name| squares::province_id(&trial, name)).into();
    trial.run(land::Command::Give { provinces, to: Some(varn), when: When::NOW });
    trial.run(faith::Command::Add(NewFaith { name: "The Lamp".into(), cradle: Some(varn), ..NewFaith::default() }));
    // The driver cannot read text that has links in it.
    let edition = trial.edition(Audience::Gm).unwrap();
    let mut passages = Passages::default();
    passages.load_from(&edition, 5, |_, _| Ok(edition.events(Round::FIRST..=Round::FIRST)?)).unwrap();
    assert!(passages.listed.iter().any(|it| it.text.contains("Brail and Esk")));
    let mut app = Driver::on(&trial);
    app.go(Tab::History).click("Stories").click("The Story of the Lamp").sees("First followed in Varn.");
}
