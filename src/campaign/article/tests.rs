//! Articles through the campaign: their dates, their secrets and their links.

use super::{Command, NewArticle};
use crate::campaign::land::squares;
use crate::campaign::setup::{self, Piece};
use crate::campaign::society::{self, NewSociety, When};
use crate::campaign::testing::Trial;
use crate::campaign::{faith, land, own_field, play, relation, telling};
use crate::edition::article::ArticlePage;
use crate::edition::past::Found;
use crate::world::article::markup::{Block, Link};
use crate::world::{Audience, FactId, FaithId, FaithKind, PageId, Particulars, Round, Secrecy, SocietyId, TreatyKind};

const ALL: Audience = Audience::Players;

impl Trial {
    fn article(&mut self, title: &str, text: &str, secrecy: Secrecy) -> PageId {
        self.run(NewArticle { when: When { secrecy, ..When::NOW }, ..NewArticle::new(title, text) });
        self.find_page(title).unwrap().id
    }

    fn page(&self, id: PageId, audience: Audience, round: i32) -> Option<ArticlePage> {
        let edition = self.edition(audience).unwrap();
        edition.page(&edition.directory(Round(round)).unwrap(), id).unwrap()
    }

    fn text(&self, id: PageId, audience: Audience, round: i32) -> String {
        self.page(id, audience, round).unwrap().text()
    }

    fn links(&self, id: PageId, audience: Audience) -> Vec<Link> {
        let page = self.page(id, audience, self.header().unwrap().round.0).unwrap();
        let Block::Paragraph(runs) = &page.parts[0].blocks[0] else { panic!("{page:?}") };
        runs.iter().filter_map(|run| run.link.clone()).collect()
    }

    fn titles(&self, audience: Audience) -> Vec<String> {
        let edition = self.edition(audience).unwrap();
        edition.directory(edition.today()).unwrap().written().iter().map(|head| head.title.clone()).collect()
    }

    fn mentions(&self, id: PageId, audience: Audience) -> Vec<String> {
        let edition = self.edition(audience).unwrap();
        let heads = edition.mentions(&edition.directory(edition.today()).unwrap(), id, 10).unwrap();
        heads.into_iter().map(|head| head.title).collect()
    }

    fn pass_rounds(&mut self, rounds: usize) {
        (0..rounds).for_each(|_| drop(self.run(play::Command::CloseRound)));
    }
}

#[test]
fn a_rewriting_holds_from_its_round_for_those_who_know_it() {
    let mut trial = Trial::new();
    let page = trial.article("Salt", "Old.", Secrecy::PUBLIC);
    let rewrite =
        |text: &str, secrecy| Command::Rewrite { page, text: text.into(), when: When { secrecy, ..When::NOW } };
    assert!(trial.refused(rewrite("Hidden.", Secrecy::GM)).contains("a text of round 1 already"));
    trial.pass_rounds(2);
    trial.run(rewrite("New.", Secrecy::PUBLIC));
    trial.pass_rounds(1);
    trial.run(rewrite("New.\n:::secret\nFalse.", Secrecy::PUBLIC));
    trial.pass_rounds(1);
    trial.run(rewrite("Hidden.", Secrecy::GM));
    assert_eq!(
        [2, 3, 4, 5].map(|round| trial.text(page, Audience::Gm, round)),
        ["Old.", "New.", "New.\n\nFalse.", "Hidden."]
    );
    assert_eq!([2, 3, 4, 5].map(|round| trial.text(page, ALL, round)), ["Old.", "New.", "New.", "New."]);
    assert_eq!(trial.page(page, ALL, 5).unwrap().dates, [Round(1), Round(3)]);

    trial.run(Command::Write { page, round: Some(Round(2)), text: "Older.".into() });
    trial.run(Command::RemoveText(page, Round(3)));
    assert_eq!(trial.text(page, ALL, 3), "Older.");
}

#[test]
fn a_secret_section_is_read_by_its_players_until_it_comes_out() {
    let mut trial = Trial::new();
    trial.society("Varn", Some("Ada"), &[]);
    let ada = Audience::Player(trial.find_player("Ada").unwrap());
    let typed = "One.\n\n:::secret known to Ada until round 2\nTwo.\n:::\n\n:::secret\nThree.\n:::\n\nFour.";
    let page = trial.article("Salt", typed, Secrecy::PUBLIC);
    let own = trial.page(page, Audience::Gm, 1).unwrap();
    assert_eq!(own.manuscript(&trial.world().unwrap().players), typed);
    assert_eq!([ada, ALL].map(|reader| trial.text(page, reader, 1)), ["One.\n\nTwo.\n\nFour.", "One.\n\nFour."]);
    trial.pass_rounds(1);
    assert_eq!(trial.text(page, ALL, 2), "One.\n\nTwo.\n\nFour.");
    trial.run(society::Command::SetSecrecy(FactId::ArticleSection(own.parts[2].section), Secrecy::PUBLIC));
    assert_eq!(trial.page(page, ALL, 2).unwrap().parts.len(), 1, "no seam shows");
}

#[test]
fn a_reader_gets_the_footnotes_whose_marks_they_know() {
    let mut trial = Trial::new();
    let typed = "Salt[^a].\n:::secret\nEels[^b].\n:::\nTar[^C].\n\n[^a]: Dear[^d].\n[^b]: Stolen[^e].\n[^c]: Cheap.\n\
                 [^d]: Very.\n[^e]: By Odo.";
    let page = trial.article("Salt", typed, Secrecy::PUBLIC);
    let words = |reader| {
        let blocks: Vec<_> = trial.page(page, reader, 1).unwrap().parts.into_iter().flat_map(|it| it.blocks).collect();
        crate::world::article::markup::plain(&blocks).replace(['\n', '\u{a0}'], " ")
    };
    assert_eq!(words(Audience::Gm), "Salt¹. Eels². Tar³. ¹ Dear⁴. ² Stolen⁵. ³ Cheap. ⁴ Very. ⁵ By Odo.");
    assert_eq!(words(ALL), "Salt¹. Tar². ¹ Dear³. ² Cheap. ³ Very.");
    assert_eq!(trial.text(page, ALL, 1), "Salt[^a].\n\nTar[^C].\n\n[^a]: Dear[^d].\n[^c]: Cheap.\n[^d]: Very.");
    assert!(trial.edition(ALL).unwrap().search("stolen", 9).unwrap().is_empty());
}

#[test]
fn links_outlast_every_change_of_name() {
    let (mut trial, varn, sele) = squares::island();
    let province = trial.world().unwrap().land.as_ref().unwrap().provinces[0].clone();
    trial.run(relation::Command::Begin(relation::NewTreaty::new(TreatyKind::War, varn, Some(sele))));
    let war = trial.world().unwrap().treaties[0].clone();
    let flood = trial.article("The Flood", "", Secrecy::PUBLIC);
    let typed = format!("[[Varn]], [[Sele]], [[flood|it]], [[{}]], [[The war of Varn and Sele (401)]]", province.name);
    let page = trial.article("Salt", &typed, Secrecy::PUBLIC);
    trial.pass_rounds(1);

    trial.run(society::Command::Rename { subject: varn.into(), name: "Urbs".into(), when: When::NOW });
    trial.society("Varn", None, &[]);
    trial.run(society::Command::Respell { subject: sele.into(), name: "Selle".into(), round: None });
    trial.run(Command::Describe(flood, Particulars::titled("The Deluge")));
    trial.run(land::Command::Respell(province.id, "Eastmarch".into()));
    trial.run(relation::Command::Name(war.id, "The Salt War".into()));
    let expected = "[[Varn]], [[Selle]], [[The Deluge|it]], [[Eastmarch]], [[The war of Varn and Selle (401)]]";
    assert_eq!(trial.text(page, ALL, 2), expected);
    let war = PageId::War(war.war_key().unwrap());
    let pages = [PageId::Society(varn), PageId::Society(sele), flood, PageId::Province(province.id), war];
    assert_eq!(trial.links(page, ALL), pages.map(Link::Page));
    assert_eq!(pages.map(|id| trial.mentions(id, ALL)), [["Salt"]; 5]);
}

#[test]
fn a_name_is_found_in_a_text_for_as_long_as_somebody_bears_it() {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", None, &[]);
    let found = |trial: &Trial| {
        let bearers = trial.edition(ALL).unwrap().bearers_in("Ilse of Varn, and Odo.").unwrap();
        bearers.into_iter().map(|it| it.name).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(found(&trial), "Varn");
    let ilse = trial.person("Ilse", varn);
    assert_eq!(found(&trial), "Varn Ilse");
    trial.run(society::Command::Respell { subject: ilse.into(), name: "Odo".into(), round: None });
    assert_eq!(found(&trial), "Varn Odo");
    trial.undo().unwrap();
    assert_eq!(found(&trial), "Varn Ilse");
}

#[test]
fn a_link_to_a_secret_is_plain_text_even_when_that_is_renamed() {
    let mut trial = Trial::new();
    let cult = trial.article("The Cult", "Of [[Salt]].", Secrecy::GM);
    let page = trial.article("Salt", "[[The Cult]] and [[Nobody]].", Secrecy::PUBLIC);
    trial.run(Command::Describe(cult, Particulars::titled("The Poisoners")));
    assert_eq!(trial.links(page, Audience::Gm), [Link::Page(cult), Link::Missing("Nobody".into())]);
    assert_eq!((trial.text(page, ALL, 1), trial.links(page, ALL)), ("The Cult and Nobody.".into(), Vec::new()));
    assert_eq!((trial.mentions(page, Audience::Gm), trial.mentions(page, ALL)), (vec!["The Poisoners".into()], vec![]));
    assert!(trial.edition(ALL).unwrap().search("poisoners", 9).unwrap().is_empty());
    trial.run(Command::SetSecrecy(cult, Secrecy::PUBLIC));
    assert_eq!(trial.links(page, ALL), [Link::Page(cult)]);
}

#[test]
fn an_own_article_outlasts_its_subject_and_keeps_its_secret() {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", None, &[]);
    let hidden = trial.run(society::Command::Add(NewSociety { secrecy: Secrecy::GM, ..NewSociety::named("Kharg") }));
    assert_eq!(trial.article("varn", "Salters.", Secrecy::PUBLIC), PageId::Society(varn));
    trial.article("Kharg", "Riders.", Secrecy::PUBLIC);
    assert!(trial.refused(NewArticle::new("VARN", "Again.")).contains("already"));
    for society in [varn.into(), hidden.subject().unwrap()] {
        trial.run(society::Command::Remove(FactId::from(society)));
    }
    assert_eq!(
        (trial.titles(Audience::Gm), trial.titles(ALL)),
        (vec!["Kharg".into(), "Varn".into()], vec!["Varn".into()])
    );
    trial.undo().unwrap();
    trial.undo().unwrap();
    assert_eq!(trial.text(PageId::Society(varn), ALL, 1), "Salters.");
}

#[test]
fn a_prepared_article_waits_to_be_revealed() {
    let mut trial = Trial::new();
    trial.run(setup::Command::Prepare(true));
    let PageId::Article(id) = trial.article("Salt", "Soon.", Secrecy::PUBLIC) else { panic!() };
    assert_eq!((trial.titles(ALL), trial.prepared().unwrap()), (vec![], vec![(Round(1), Piece::Article(id))]));
    trial.run(setup::Command::Reveal(Piece::Article(id)));
    assert_eq!(trial.text(PageId::Article(id), ALL, 1), "Soon.");
}

#[test]
fn search_follows_edits_and_undo() {
    let mut trial = Trial::new();
    let page = trial.article("Salt", "The *Łódź* pans.\n:::secret\nArsenic.", Secrecy::PUBLIC);
    trial.pass_rounds(1);
    trial.run(Command::Rewrite { page, text: "Gone.".into(), when: When::NOW });
    let search = |trial: &Trial, audience, typed| -> Vec<_> {
        trial
            .edition(audience)
            .unwrap()
            .search(typed, 9)
            .unwrap()
            .into_iter()
            .map(|it| (it.found, it.excerpt))
            .collect()
    };
    assert_eq!(search(&trial, ALL, "salt lodz"), [(Found::Article(page, Some(Round(1))), "The Łódź pans.".into())]);
    assert_eq!([ALL, Audience::Gm].map(|reader| search(&trial, reader, "arsen").len()), [0, 1]);
    assert_eq!(search(&trial, ALL, "gone"), [(Found::Article(page, None), "Gone.".into())]);
    trial.undo().unwrap();
    assert_eq!(search(&trial, ALL, "gone"), []);
}

#[test]
fn a_page_lists_the_events_of_its_subject_and_those_that_name_it() {
    let mut trial = Trial::new();
    let [varn, sele] = ["Varn", "Sele"].map(|name| trial.society(name, None, &[]));
    let particulars = Particulars { about: vec!["Varn".into()], ..Particulars::titled("The Drowned God") };
    trial.run(NewArticle { particulars, ..NewArticle::new("", "") });
    for (text, about, secrecy) in [
        ("Rain.", varn, Secrecy::PUBLIC),
        ("Snow.", sele, Secrecy::PUBLIC),
        ("They saw the Drowned God.", sele, Secrecy::PUBLIC),
        ("A plot.", varn, Secrecy::GM),
    ] {
        trial.run(telling::Command::AddNote { text: text.into(), about: Some(about.into()), round: None, secrecy });
    }
    let page = trial.page(trial.find_page("drowned god").unwrap().id, ALL, 1).unwrap();
    let events = trial.edition(ALL).unwrap().page_events(&page, &trial.world_for(ALL, None).unwrap(), 9).unwrap();
    assert_eq!(Vec::from_iter(events.iter().map(|event| &event.prose)), ["They saw the Drowned God.", "Rain."]);
}

#[test]
fn the_article_of_a_province_outlasts_a_merger_and_the_map() {
    let (mut trial, ..) = squares::island();
    let [esk, ashby, brail] = ["Esk", "Ashby", "Brail"].map(|name| squares::province_id(&trial, name));
    trial.article("Esk", "Near [[Ashby]].", Secrecy::PUBLIC);
    trial.article("Ashby", "Near [[Esk]].", Secrecy::PUBLIC);
    trial.run(land::Command::Merge { province: esk, into: brail });
    let esk = trial.find_page("Esk").unwrap().id;
    assert_eq!(trial.links(PageId::Province(ashby), ALL), [Link::Page(esk)]);
    trial.run(land::Command::RemoveMap);
    assert_eq!(trial.titles(ALL), ["Ashby", "Esk"]);
    assert_eq!(trial.mentions(esk, ALL), ["Ashby"]);
}

fn found(trial: &mut Trial, name: &str, cradle: SocietyId, secrecy: Secrecy) -> FaithId {
    let when = When { secrecy, ..When::NOW };
    trial.run(faith::Command::Add(faith::NewFaith {
        name: name.into(),
        cradle: Some(cradle),
        when,
        ..Default::default()
    }));
    trial.world().unwrap().find_faith(name).unwrap().id
}

#[test]
fn a_faith_has_a_page_that_follows_its_name_and_tells_its_events() {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", None, &[]);
    let id = found(&mut trial, "The Lamp", varn, Secrecy::PUBLIC);
    let salt = trial.article("Salt", "Holy to [[the Lamp]].", Secrecy::PUBLIC);
    assert_eq!(trial.links(salt, ALL), [Link::Page(PageId::Faith(id))]);
    assert_eq!(trial.article("Lamp", "Lit.", Secrecy::PUBLIC), PageId::Faith(id));
    trial.run(faith::Command::Edit { id, name: "The Torch".into(), kind: FaithKind::Faith });
    assert_eq!(trial.text(salt, ALL, 1), "Holy to [[the Torch]].");
    assert_eq!(trial.titles(ALL), ["Salt", "The Torch"]);
    let page = trial.page(PageId::Faith(id), Audience::Gm, 1).unwrap();
    let world = trial.world().unwrap();
    let events = trial.edition(Audience::Gm).unwrap().page_events(&page, &world, 5).unwrap();
    assert_eq!(events.iter().map(|it| Some(it.id)).collect::<Vec<_>>(), [world.faiths[0].cause.event]);
}

#[test]
fn the_article_of_a_secret_faith_is_as_secret_and_outlasts_it() {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", None, &[]);
    let id = found(&mut trial, "The Worm", varn, Secrecy::GM);
    trial.article("The Worm", "It turns.", Secrecy::PUBLIC);
    assert!(trial.titles(ALL).is_empty());
    trial.run(society::Command::SetSecrecy(FactId::Faith(id), Secrecy::PUBLIC));
    assert_eq!(trial.titles(ALL), ["The Worm"]);
    trial.run(society::Command::SetSecrecy(FactId::Faith(id), Secrecy::GM));
    trial.run(society::Command::Remove(FactId::Faith(id)));
    assert_eq!((trial.titles(Audience::Gm), trial.titles(ALL).len()), (vec!["The Worm".to_owned()], 0));
}

#[test]
fn a_faith_takes_the_article_of_its_name_and_leaves_it_when_its_founding_is_void() {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", None, &[]);
    let alone = trial.article("The Lamp", "Lit.", Secrecy::PUBLIC);
    trial.pass_rounds(1);
    let page = PageId::Faith(found(&mut trial, "The Lamp", varn, Secrecy::PUBLIC));
    assert_eq!(trial.text(page, ALL, 1), "Lit.");
    let founding = trial.world().unwrap().faiths[0].cause.event.unwrap();
    trial.run(play::Command::Void(founding));
    assert_eq!(trial.text(alone, ALL, 2), "Lit.");
    // A secret one would take it from its readers.
    found(&mut trial, "The Lamp", varn, Secrecy::GM);
    assert_eq!(trial.text(alone, ALL, 2), "Lit.");
}

#[test]
fn a_society_takes_the_article_of_its_name_with_its_fields_as_secret_as_they_were() {
    let mut trial = Trial::new();
    trial.article("Varn", "Wet.", Secrecy::GM);
    let owner = trial.find_page("Varn").unwrap().field_owner().unwrap();
    trial.run(own_field::Command::Set { owner, name: "Motto".into(), value: "Dry".into(), when: When::NOW });
    let page = PageId::Society(trial.society("Varn", None, &[]));
    assert_eq!([trial.text(page, Audience::Gm, 1), trial.text(page, ALL, 1)], ["Wet.", ""]);
    let fields = |audience| trial.edition(audience).unwrap().fields(page.subject().unwrap(), Round(1)).unwrap().len();
    assert_eq!([fields(Audience::Gm), fields(ALL)], [1, 0]);
}
