//! Exports to real files: who gets what, and what is never lost.

use std::fs;

use super::*;
use crate::campaign::person::{self, NewPerson};
use crate::campaign::{telling, testing::Trial};
use crate::world::Secrecy;

fn book() -> Order {
    Order {
        request: Request::Book { rounds: None, society: None },
        lore: Default::default(),
        paper: Paper::A5,
        templates: None,
    }
}

fn print(trial: &Trial, order: &Order, readers: Readers, name: &str) -> Result<Vec<Written>> {
    export(trial, order, readers, &trial.folder.path().join(name), &Progress::default())
}

fn files(trial: &Trial) -> Vec<String> {
    let entries = fs::read_dir(trial.folder.path()).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

const ALL: Readers = Readers::One(Audience::Players);

#[test]
fn each_player_gets_a_file_with_only_their_own_secrets() {
    let mut trial = Trial::new();
    trial.society("Varn", Some("A/B"), &[]);
    trial.society("Sele", Some("A:B"), &[]);
    let secrecy = Secrecy::among([trial.find_player("A:B").unwrap()]);
    trial.run(telling::Command::AddNote { text: "The gold was ours.".into(), about: None, round: None, secrecy });

    let written = print(&trial, &book(), Readers::EachPlayer, "book.md").unwrap();
    assert_eq!(files(&trial), ["book - A_B 2.md", "book - A_B.md", "trial.annals"]);
    let knows = |copy: &Written| fs::read_to_string(&copy.path).unwrap().contains("The gold was ours.");
    assert_eq!(written.iter().map(knows).collect::<Vec<_>>(), [false, true]);
}

#[test]
fn a_secret_name_that_was_typed_into_a_public_text_is_pointed_out_to_the_gm() {
    let mut trial = Trial::new();
    trial.society("Varn", Some("Ada"), &[]);
    trial.society("Sele", Some("Ben"), &[]);
    let bens = Secrecy::among([trial.find_player("Ben").unwrap()]);
    for (name, secrecy) in [("The Grey D'Arcy", bens), ("Maro", Secrecy::GM), ("Maro the Elder", Secrecy::PUBLIC)] {
        trial.run(person::Command::Add(NewPerson { name: name.into(), secrecy, ..NewPerson::default() }));
    }
    let text = "Maro the Elder paid the Grey D'Arcy.".into();
    trial.run(telling::Command::AddNote { text, about: None, round: None, secrecy: Secrecy::PUBLIC });

    let written = print(&trial, &book(), Readers::EachPlayer, "book.pdf").unwrap();
    let first_lines = |file: &Written| file.warnings.iter().map(|it| it.lines().next().unwrap().to_owned()).collect();
    let wanted = "“The Grey D'Arcy” is a secret from Ada, but stands in “Maro the Elder paid the Grey D’Arcy.”";
    assert_eq!(written.iter().map(first_lines).collect::<Vec<Vec<_>>>(), [vec![wanted], vec![]]);
    assert_eq!(written[0].warnings[0].lines().count(), 2, "{written:?}");
    assert!(print(&trial, &book(), Readers::One(Audience::Gm), "gm.md").unwrap()[0].warnings.is_empty());
}

#[test]
fn a_secret_name_is_found_however_carelessly_it_was_typed_but_not_in_common_words() {
    let mut trial = Trial::new();
    for name in ["Lady Morwen Duskhállow the Grey", "Ana Vell", "Salt", "大唐"] {
        trial.run(person::Command::Add(NewPerson { name: name.into(), secrecy: Secrecy::GM, ..NewPerson::default() }));
    }
    trial.society("Vell Harbour", None, &[]);
    let names = SecretNames::kept_from(Audience::Players, &trial).unwrap().unwrap();
    for slip in ["Old Morwen keeps it", "ask DUSKHALLOW", "ana vell sold you", "Salt's knife", "在大唐之"] {
        assert!(names.warning([slip]).is_some(), "{slip}");
    }
    assert_eq!(names.warning(["The Grey Lady of Vell took salt to Saltgate, and Ana wept."]), None);
}

#[test]
fn a_cancelled_or_failed_export_leaves_the_earlier_file_and_no_litter() {
    let mut trial = Trial::new();
    trial.society("Varn", Some("Ada"), &[]);
    let path = trial.folder.path().join("book.pdf");
    fs::write(&path, "earlier").unwrap();

    let progress = Progress::default();
    progress.cancel();
    assert!(export(&trial, &book(), ALL, &path, &progress).is_err());
    trial.run(telling::Command::SetTemplates("gone".into()));
    assert!(print(&trial, &book(), ALL, "book.pdf").unwrap_err().to_string().contains("gone"));
    assert_eq!(fs::read(&path).unwrap(), b"earlier");
    assert_eq!(files(&trial), ["book.pdf", "trial.annals"]);

    fs::create_dir(trial.folder.path().join("gone")).unwrap();
    print(&trial, &book(), ALL, "book.pdf").unwrap();
    assert!(fs::read(&path).unwrap().starts_with(b"%PDF-1.7"));
}

#[test]
fn nothing_is_printed_over_a_campaign_whatever_its_name() {
    let trial = Trial::new();
    let disguised = trial.folder.path().join("old.pdf");
    fs::copy(trial.path(), &disguised).unwrap();
    assert!(print(&trial, &book(), ALL, "old.pdf").unwrap_err().to_string().contains("holds a campaign"));
    assert!(print(&trial, &book(), ALL, "trial.annals").unwrap_err().to_string().contains("End it in .pdf, .md"));
    assert_eq!(fs::read(disguised).unwrap(), fs::read(trial.path()).unwrap());
}

#[test]
fn what_cannot_be_printed_is_refused_with_its_cause() {
    let trial = Trial::new();
    let refusal =
        |request, readers, name| print(&trial, &Order { request, ..book() }, readers, name).unwrap_err().to_string();
    let later = Request::Book { rounds: Some(Round(4)..=Round(5)), society: None };
    assert!(refusal(later, ALL, "a.pdf").contains("from round 4"));
    assert!(refusal(Request::Crib, ALL, "a.pdf").contains("for the GM alone"));
    assert!(refusal(book().request, Readers::EachPlayer, "a.pdf").contains("no players"));
    assert!(refusal(book().request, ALL, "nowhere/a.pdf").contains("does not exist"));
    assert_eq!(files(&trial), ["trial.annals"]);
}

#[test]
fn ranges_of_rounds_are_read_in_their_usual_forms() {
    for (typed, first, last) in [("3", 3, 3), ("3-5", 3, 5), (" 3 – 5", 3, 5), ("3 to 5", 3, 5), ("-5", 1, 5)] {
        assert_eq!(rounds(typed), Ok(Round(first)..=Round(last)), "{typed}");
    }
    assert_eq!(rounds("3-"), Ok(Round(3)..=Round::LAST));
    for typed in ["5-3", "0", "three", "1-2-3", "99999999999"] {
        assert!(rounds(typed).is_err(), "{typed}");
    }
}

#[test]
fn stages_fill_one_bar_in_turn() {
    let progress = Progress::default();
    progress.stage(1, 2).stage(0, 2).report(1, 2).unwrap();
    assert_eq!(progress.fraction(), 0.625);
}
