//! Writing, linking, hiding and rewriting an article in the window.

use crate::campaign::article::NewArticle;
use crate::campaign::faith::{self, NewFaith};
use crate::campaign::land::squares;
use crate::campaign::person::{self, NewPerson};
use crate::campaign::testing::Trial;
use crate::campaign::{Campaign, play, relation};
use crate::gui::driver::Driver;
use crate::gui::screen::{Place, Tab};
use crate::world::{Audience, Round, Secrecy, TreatyKind};

fn manuscript(app: &Driver, title: &str) -> String {
    let (campaign, world) = (app.campaign(), app.campaign().world().unwrap());
    let edition = campaign.edition(Audience::Gm).unwrap();
    let page = edition.page(&edition.directory(world.round).unwrap(), campaign.find_page(title).unwrap().id);
    page.unwrap().unwrap().manuscript(&world.players)
}

#[test]
fn an_article_is_written_with_a_link_and_a_secret_that_a_player_does_not_see() {
    let mut trial = Trial::new();
    trial.society("Varn", Some("Ada"), &[]);
    let mut app = Driver::on(&trial);
    app.press("Ctrl+E").click("Write the first article").type_text("Salt").pick("Kind", "Custom");
    app.fill("Add a name", "var").press("Enter").sees("Varn ×");
    app.fill("Write here.", "Boiled in [[va").sees("society").press("Enter").type_text(".").sees("Boiled in Varn.");
    app.pick("Secret section ▾", "The GM alone").type_text("Arsenic.").sees("Secret, GM only").shot("lore-editor");
    app.press("Ctrl+Enter").sees("Let it out now");
    assert_eq!(manuscript(&app, "Salt"), "Boiled in [[Varn]].\n\n:::secret\nArsenic.\n:::");

    app.pick("View as: GM", "View as: Ada")
        .sees("Boiled in Varn.")
        .never_sees("Arsenic")
        .never_sees("Edit the article");
    app.pick("View as: Ada", "View as: GM")
        .click("Let it out now")
        .pick("View as: GM", "View as: Ada")
        .sees("Arsenic.");
    app.click("Varn").sees("MENTIONED IN").press("Backspace").sees("Arsenic.");
}

#[test]
fn the_editor_and_the_page_warn_while_a_link_would_show_a_secret_name() {
    const WARNING: &str = "This tells “Íñigo” to players";
    let mut trial = Trial::new();
    trial.society("Varn", Some("Ada"), &[]);
    let secret = NewPerson { name: "Íñigo".into(), secrecy: Secrecy::GM, ..NewPerson::default() };
    trial.run(person::Command::Add(secret));
    let mut app = Driver::on(&trial);
    app.press("Ctrl+E").click("Write the first article").type_text("Salt");
    app.fill("Write here.", "[[Varn]] pays [[Íñigo|a friend]].").never_sees("This tells");
    app.type_text(" So says [[inigo]].").sees(WARNING).click("Save").sees("Edit the article").sees(WARNING);
    app.pick("View as: GM", "View as: Ada").never_sees("This tells").pick("View as: Ada", "View as: GM");
    app.click("Edit the article").press("Ctrl+A").press("Ctrl+U").never_sees(WARNING).click("Save").never_sees(WARNING);
}

#[test]
fn a_link_leads_to_a_war_that_has_no_name_of_its_own() {
    let mut trial = Trial::new();
    let [varn, sele] = ["Varn", "Sele"].map(|name| trial.society(name, None, &[]));
    let war = play::Declaration { target: Some(sele), ..play::Declaration::new(varn, "war") };
    let id = trial.run(play::Command::Declare(war)).events[0].id;
    trial.run(play::Command::Settle(id, play::Settlement::default()));
    let year = trial.header().unwrap().calendar.first_year(Round::FIRST);
    let title = format!("The war of Varn and Sele ({})", trial.header().unwrap().calendar.year(year));
    trial.run(NewArticle::new("Salt", &format!("[[{title}|the war]]")));
    Driver::on(&trial).go(Tab::Lore).never_sees("NOT WRITTEN YET").click("the war").sees(&title).sees("MENTIONED IN");
}

#[test]
fn a_link_to_nothing_offers_its_article_and_a_draft_outlasts_a_restart() {
    let mut trial = Trial::new();
    trial.run(NewArticle::new("Salt", "[[The Pans]]"));
    let mut app = Driver::on(&trial);
    app.go(Tab::Lore).click("The Pans").type_text("Shallow.").click("Cancel").sees("not lost").restart();
    app.go(Tab::Lore).click("+ The Pans").sees("Shallow.").click("Save").sees("MENTIONED IN");
    assert_eq!(manuscript(&app, "The Pans"), "Shallow.");
    app.press("Ctrl+K").type_text("salt").press("Enter").never_sees("NOT WRITTEN YET").never_sees("Shallow.");
}

#[test]
fn a_rewriting_leaves_the_past_as_it_was() {
    let mut trial = Trial::new();
    trial.run(NewArticle::new("Salt", "Dear."));
    trial.run(play::Command::CloseRound);
    let mut app = Driver::on(&trial);
    app.go(Tab::Lore)
        .press("r")
        .press("Ctrl+A")
        .type_text("Cheap.")
        .press("Ctrl+Enter")
        .sees("Cheap.")
        .never_sees("Dear.");
    app.click("401 · round 1").sees("Dear.").never_sees("Cheap.").press("0").sees("Cheap.");
    app.press("/").type_text("dear").press("Enter").sees("As of round 1");
}

#[test]
fn every_sheet_leads_to_its_own_article() {
    let (mut trial, varn, sele) = squares::island();
    let orsa = trial.person("Orsa", varn);
    trial.run(relation::Command::Begin(relation::NewTreaty::new(TreatyKind::War, varn, Some(sele))));
    let war = trial.world().unwrap().treaties[0].war_key().unwrap();
    let places = [
        (Place::Society(varn), "Varn"),
        (Place::Person(orsa), "Orsa"),
        (Place::Province(squares::province_id(&trial, "Esk"), None), "Esk"),
        (Place::War(war), "The war of Varn and Sele (401)"),
    ];
    let mut app = Driver::on(&trial);
    for (place, title) in places {
        app.go(place).click("Article").click("Write its article").type_text("Its own.").click("Save");
        assert_eq!(manuscript(&app, title), "Its own.");
    }
}

#[test]
fn the_sample_has_lore_of_which_a_player_sees_less() {
    let mut app = Driver::opening(|path| drop(Campaign::create_sample(path).unwrap()));
    app.go(Tab::Lore).click("The Rain Ledger").sees("one day’s water in forty").shot("lore-page");
    app.pick("View as: GM", "View as: Ada").sees("copper bowl").never_sees("water in forty").never_sees("Vael");
}

#[test]
fn a_faith_is_completed_and_written_of_and_a_war_takes_the_chronicles_name() {
    let mut trial = Trial::new();
    let [varn, sele] = ["Varn", "Sele"].map(|name| trial.society(name, None, &[]));
    trial.run(faith::Command::Add(NewFaith { name: "The Lamp".into(), cradle: Some(varn), ..NewFaith::default() }));
    trial.run(relation::Command::Begin(relation::NewTreaty::new(TreatyKind::War, varn, Some(sele))));
    let war = trial.world().unwrap().treaties[0].war_key().unwrap();
    let mut app = Driver::on(&trial);
    app.resize(960.0, 540.0).go(Tab::Faiths).click("Write its article").type_text("See [[lam").press("Enter");
    app.sees("Secret section ▾").click("Save").sees("Followed in");
    assert_eq!(manuscript(&app, "The Lamp"), "See [[the Lamp]]");
    app.go(Place::War(war)).click("Article").click("Give it that name").never_sees("IN THE CHRONICLE");
    assert!(app.campaign().world().unwrap().treaties[0].name.contains("War"));
}

#[test]
fn a_link_leads_to_a_person_who_has_no_article() {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", Some("Ada"), &[]);
    trial.person("Orsa", varn);
    trial.run(NewArticle::new("Salt", "[[orsa]]"));
    Driver::on(&trial).go(Tab::Lore).click("orsa").sees("Write its article").sees("MENTIONED IN");
}

#[test]
fn a_secret_article_that_is_rewritten_for_everybody_keeps_its_earlier_text() {
    let mut trial = Trial::new();
    trial.society("Varn", Some("Ada"), &[]);
    let mut new = NewArticle::new("Salt", "Arsenic.");
    new.when.secrecy = Secrecy::GM;
    trial.run(new);
    trial.run(play::Command::CloseRound);
    let mut app = Driver::on(&trial);
    app.go(Tab::Lore).press("r").press("Ctrl+A").type_text("Wholesome.");
    app.fill("With commas between", "White gold").sees("shows at once, and in every round");
    app.click("Secret, GM only").click("Everybody").press("Escape").sees("The earlier texts stay as secret");
    app.press("Ctrl+Enter").pick("View as: GM", "View as: Ada").sees("Wholesome.").press("[").never_sees("Arsenic");
}

#[test]
fn the_buttons_leave_a_secret_section_secret() {
    for (button, expected) in
        [("List", "- Salt\n\n:::secret\n- Arsenic\n:::"), ("Bold", "**Salt**\n\n:::secret\n**Arsenic**\n:::")]
    {
        let trial = Trial::new();
        let mut app = Driver::on(&trial);
        app.go(Tab::Lore).press("n").type_text("Salt").fill("Write here.", "Salt").press("Ctrl+U").type_text("Arsenic");
        app.press("Ctrl+A").click(button).press("Ctrl+Enter");
        assert_eq!(manuscript(&app, "Salt"), expected);
    }
}
