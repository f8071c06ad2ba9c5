//! What goes into a gazetteer and a primer, and for whom.

use super::{Articles, LoreChoice};
use crate::campaign::article::{Command, NewArticle};
use crate::campaign::faith::{self, NewFaith};
use crate::campaign::picture::{self, NewPicture};
use crate::campaign::relation::{self, NewTreaty};
use crate::campaign::society::When;
use crate::campaign::testing::Trial;
use crate::campaign::{own_field, telling};
use crate::chronicle::document::{Block, Document, Part};
use crate::chronicle::{Request, Templates, Theme, accounts, tell_with};
use crate::picture::tests::shaded;
use crate::press::{html, markdown};
use crate::world::{Audience, Particulars, Secrecy, TreatyKind};

const BOOK: Request = Request::Book { rounds: None, society: None };

fn article(title: &str, kind: &str, about: &[&str], text: &str) -> NewArticle {
    let about = about.iter().map(|name| name.to_string()).collect();
    let particulars = Particulars { kind: kind.into(), about, ..Particulars::titled(title) };
    NewArticle { particulars, text: text.into(), when: When::NOW }
}

fn coast() -> Trial {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", Some("Ada"), &[]);
    trial.society("Sele", Some("Ben"), &[]);
    trial.person("Maro", varn);
    let text = "A storm put out the Salt Lamp.".into();
    trial.run(telling::Command::AddNote { text, about: None, round: None, secrecy: Secrecy::PUBLIC });
    let lamp = "It's lit in \"*[[Varn]]*\".\n\n![The wick](wick)\n\n:::secret known to Ada\nIt is whale oil.\n\n![](whale)\n:::";
    let mut unmarked = article("Tolls", "custom", &["Sele"], "Fourpence.");
    unmarked.particulars.in_gazetteer = false;
    trial.run(Command::Add(vec![
        article("The Salt Lamp", "faith", &["Varn"], lamp),
        article("Varn", "", &[], "A wet kingdom."),
        article("Maro", "", &[], "Its king."),
        unmarked,
    ]));
    let lamp = trial.find_page("The Salt Lamp").unwrap().text_pictured().unwrap();
    for (shade, name) in [(1, "wick"), (2, "whale")] {
        trial.run(picture::Command::Set(NewPicture { name: name.into(), ..NewPicture::new(lamp, shaded(shade)) }));
    }
    trial
}

fn told(trial: &Trial, audience: Audience, request: &Request, choice: &LoreChoice) -> Document {
    tell_with(&trial.edition(audience).unwrap(), &Templates::ours(), request, choice, &Default::default()).unwrap()
}

/// The titles of the articles in each chapter that has any.
fn titles(document: &Document) -> Vec<(&str, Vec<&str>)> {
    let chapters = document.parts.iter().flat_map(Part::chapters).map(|chapter| {
        let articles =
            chapter.blocks.iter().filter_map(|it| if let Block::Article(it) = it { Some(&*it.title) } else { None });
        (&*chapter.title, articles.collect::<Vec<_>>())
    });
    chapters.filter(|(_, articles)| !articles.is_empty()).collect()
}

#[test]
fn the_gm_chooses_the_articles_by_their_mark_or_their_kind() {
    let trial = coast();
    let book = |articles, kinds: &[&str]| {
        let kinds = kinds.iter().map(|kind| kind.to_string()).collect();
        told(&trial, Audience::Gm, &BOOK, &LoreChoice { articles, kinds, primer: false })
    };
    assert_eq!(titles(&book(Articles::Marked, &[])), [("Gazetteer", vec!["Maro", "The Salt Lamp", "Varn"])]);
    assert_eq!(titles(&book(Articles::All, &["Custom", "faith"])), [("Gazetteer", vec!["The Salt Lamp", "Tolls"])]);
    assert!(titles(&book(Articles::None, &[])).is_empty());
}

#[test]
fn a_secret_section_and_its_picture_reach_only_those_who_know_it() {
    let trial = coast();
    let read = |reader: &str| {
        let book = told(&trial, trial.find_audience(reader).unwrap(), &BOOK, &LoreChoice::default());
        (markdown(&book), html(&book, &Default::default()).unwrap().matches("data:image").count())
    };
    let ((adas, her_pictures), (bens, his_pictures)) = (read("Ada"), read("Ben"));
    assert!(
        bens.contains("### The Salt Lamp\n\n*Faith · of Varn*\n\nIt’s lit in “*Varn*”.\n\n*The wick*\n\n### Varn"),
        "{bens}"
    );
    assert!(adas.contains("> It is whale oil.") && !bens.contains("whale"));
    assert_eq!((her_pictures, his_pictures), (2, 1));
}

#[test]
fn a_chapter_links_to_the_article_that_it_mentions_and_the_index_has_both() {
    let page = html(&told(&coast(), Audience::Players, &BOOK, &LoreChoice::default()), &Default::default()).unwrap();
    let (before, _) = page.split_once("\">the Salt Lamp</a>").unwrap();
    let anchor = before.rsplit_once('#').unwrap().1;
    let (_, article) = page.split_once(&format!("<article id=\"{anchor}\">")).unwrap();
    assert!(article.split_once("</header>").unwrap().0.contains("The Salt Lamp"));
    let entry = page.lines().find(|line| line.contains("Salt Lamp, the</b>")).unwrap();
    assert!(entry.contains("401–410") && entry.contains("Gazetteer"), "{entry}");
}

#[test]
fn a_faith_is_in_the_index_once_with_or_without_an_article() {
    let mut trial = coast();
    let cradle = trial.find_society("Sele").ok();
    trial.run(faith::Command::Add(NewFaith { name: "The Tide".into(), cradle, ..NewFaith::default() }));
    let entries = |trial: &Trial| {
        let page = html(&told(trial, Audience::Players, &BOOK, &LoreChoice::default()), &Default::default()).unwrap();
        let entries = page.lines().filter(|line| line.contains("Tide, the</b>"));
        entries.map(|line| ["401–410", "Gazetteer"].map(|place| line.contains(place))).collect::<Vec<_>>()
    };
    assert_eq!(entries(&trial), [[true, false]]);
    trial.run(NewArticle::new("The Tide", "It turns."));
    assert_eq!(entries(&trial), [[true, true]]);
}

#[test]
fn a_long_gazetteer_has_a_chapter_for_each_kind() {
    let mut trial = coast();
    trial.run(Command::Add((0..22).map(|it| article(&format!("Ship {it}"), "ships", &[], "It floats.")).collect()));
    let book = told(&trial, Audience::Players, &BOOK, &LoreChoice::default());
    let counts: Vec<_> = titles(&book).into_iter().map(|(title, articles)| (title, articles.len())).collect();
    assert_eq!(counts, [("Societies", 1), ("Persons", 1), ("Faiths", 1), ("Ships", 22)]);
}

#[test]
fn a_primer_begins_with_the_society_itself_and_has_nothing_of_others() {
    let trial = coast();
    let sheets = Request::Sheets { society: None };
    let with = LoreChoice { primer: true, articles: Articles::All, ..LoreChoice::default() };
    let primers = [("A Primer of Sele", vec!["Tolls"]), ("A Primer of Varn", vec!["Varn", "The Salt Lamp", "Maro"])];
    assert_eq!(titles(&told(&trial, Audience::Players, &sheets, &with)), primers);
    assert!(titles(&told(&trial, Audience::Players, &sheets, &LoreChoice::default())).is_empty());
}

#[test]
fn an_article_closes_with_its_following_and_its_fields_and_a_primer_has_the_faiths() {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", Some("Ada"), &[]);
    trial.run(faith::Command::Add(NewFaith { name: "The Lamp".into(), cradle: Some(varn), ..NewFaith::default() }));
    trial.run(NewArticle::new("The Lamp", "Lit."));
    let owner = trial.find_page("The Lamp").unwrap().field_owner().unwrap();
    for (name, value, secrecy) in [("Day", "Monday", Secrecy::PUBLIC), ("Oil", "Whale", Secrecy::GM)] {
        let when = When { secrecy, ..When::NOW };
        trial.run(own_field::Command::Set { owner, name: name.into(), value: value.into(), when });
    }
    let read = |audience| markdown(&told(&trial, audience, &BOOK, &LoreChoice::default())).replace('*', "");
    let book = read(Audience::Players);
    assert!(book.contains("Lit.\n\nFollowing. Varn (Fair).\n\nParticulars. Day: Monday.\n"), "{book}");
    assert!(read(Audience::Gm).contains("Day: Monday; Oil: Whale (known only to the game master)."));
    let primer = LoreChoice { primer: true, ..LoreChoice::default() };
    let sheets = told(&trial, Audience::Players, &Request::Sheets { society: None }, &primer);
    assert_eq!(titles(&sheets), [("A Primer of Varn", vec!["The Lamp"])]);
}

#[test]
fn a_wars_article_is_headed_as_the_chronicle_calls_the_war() {
    let mut trial = Trial::new();
    let [varn, sele] = ["Varn", "Sele"].map(|name| trial.society(name, None, &[]));
    trial.run(relation::Command::Begin(NewTreaty::new(TreatyKind::War, varn, Some(sele))));
    trial.run(NewArticle::new("The war of Varn and Sele (401)", "Short."));
    let wars =
        accounts(&trial.edition(Audience::Players).unwrap(), &Templates::ours(), None, Some(Theme::War)).unwrap();
    let book = told(&trial, Audience::Players, &BOOK, &LoreChoice::default());
    assert_eq!(titles(&book), [("Gazetteer", vec![wars[0].title.as_str()])]);
}
