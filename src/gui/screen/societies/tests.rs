//! A long memory, through the widgets: sheets as of any round and for any audience, retcons, lives and turns.

use crate::campaign::play::{self, Declaration, Settlement};
use crate::campaign::testing::Trial;
use crate::campaign::{Campaign, society};
use crate::gui::driver::Driver;
use crate::gui::screen::{Place, Tab};
use crate::progress::Progress;
use crate::world::*;

fn level(app: &Driver, society: SocietyId, role: Role, round: i32) -> i32 {
    app.campaign().world_for(Audience::Gm, Some(Round(round))).unwrap().level(society, role).value()
}

#[test]
fn societies_are_added_a_line_each_and_a_duplicate_keeps_its_typing() {
    let mut app = Driver::new();
    app.go(Place::NewSociety)
        .sees("No societies yet")
        .type_text("Varn\nSele\nvarn\n")
        .sees("called Varn already")
        .sees("varn");
    assert_eq!(app.campaign().world().unwrap().societies.len(), 2);
}

#[test]
fn a_value_explains_itself_a_retcon_lists_its_rolls_and_a_player_sees_no_secret() {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", Some("Ada"), &[("authority", 1)]);
    let order = Declaration { title: "Hearth tax".into(), ..Declaration::new(varn, "taxation") };
    let id = trial.run(play::Command::Declare(order)).events[0].id;
    trial.run(play::Command::Settle(id, Settlement { rounds: Some(0), ..Settlement::default() }));
    trial.run(play::Command::CloseRound);
    let mut app = Driver::on(&trial);
    app.go(Place::Society(varn)).click("Authority").sees("Good +1 as rated in round 1").click("Add an effect");
    app.type_text("A forged charter").click("Known to all").click("The GM alone").click("Cause").click("Add it");
    app.sees("+1 A forged charter, ends this round").sees("Secret, GM only").sees("Great");
    app.pick("View as: GM", "View as: Ada").never_sees("forged").never_sees("Great").never_sees("Edit the sheet");
    app.pick("View as: Ada", "View as: GM").click("‹").sees("As of round 1").click("Add an effect").press("Enter");
    app.sees("Rolls that used the old value")
        .sees("Round 1, Varn, Hearth tax: used Authority of Varn at +1, which is now +2");
    app.press("Enter").never_sees("Rolls that used the old value");
    assert_eq!(level(&app, varn, Role::Authority, 1), 2);
}

#[test]
fn a_players_view_goes_along_to_the_other_screens_and_through_links() {
    use crate::campaign::person::{Command, NewPerson};
    let mut trial = Trial::new();
    let varn = trial.society("Varn", Some("Ada"), &[]);
    let orsa = trial.person("Orsa", varn);
    let spy = NewPerson { name: "The Moth".into(), secrecy: Secrecy::GM, ..NewPerson::default() };
    let spy = trial.run(Command::Add(spy)).subject().unwrap();
    let mut app = Driver::on(&trial);
    app.go(Place::Society(varn)).pick("View as: GM", "View as: Ada");
    app.go(Place::Person(orsa)).sees("As Ada knows it").never_sees("The Moth");
    app.go(Place::Relation(varn, None)).sees("As Ada knows it").go(Tab::Desk).go(Tab::History).sees("As Ada knows it");
    app.go(spy).sees("As Ada knows it").never_sees("The Moth");
}

#[test]
fn a_death_can_bring_in_an_heir_who_was_not_there_before() {
    let mut trial = Trial::new();
    let sele = trial.society("Sele", None, &[]);
    let mut app = Driver::on(&trial);
    app.go(Place::NewPerson(Some(sele))).type_text("Orsa").fill("Office, if any", "Doge");
    app.click("They rule the society").click("Add").pick("Record a turning point", "Death").type_text("407");
    app.fill("Or somebody new, named", "Nico").press("Enter").sees("since 407");
    assert_eq!(app.campaign().world().unwrap().ruler(sele).unwrap().name, "Nico");
    app.press("Ctrl+Z");
    let world = app.campaign().world().unwrap();
    assert_eq!((world.persons.len(), world.ruler(sele).unwrap().name.as_str()), (1, "Orsa"));
}

#[test]
fn a_ruler_is_added_has_a_child_dies_and_is_succeeded() {
    let mut trial = Trial::new();
    let sele = trial.society("Sele", None, &[]);
    let mut app = Driver::on(&trial);
    app.go(Place::NewPerson(Some(sele))).type_text("Orsa").fill("Born", "335").fill("Office, if any", "Doge");
    app.click("They rule the society").shot("person-form").click("Add").sees("Doge of Sele");
    app.pick("Record a turning point", "A child is born")
        .type_text("Nico")
        .press("Enter")
        .click("Family")
        .shot("family")
        .click("Orsa");
    app.click("Death and heirs…").type_text("407").shot("death").press("Enter").sees("died 407");
    app.go(Place::Society(sele)).click("People 1").sees("401–407").sees("since 407");
    app.pick("Record a turning point", "Split").type_text("Isk").press("Enter").sees("Non-player");
    app.pick("Record a turning point", "Let it fall").press("Enter").sees("fallen");
    app.click("Notes").fill("Your own notes", "Salt remains").restart();
    let world = app.campaign().world().unwrap();
    assert_eq!(
        (world.ruler(sele).unwrap().name.as_str(), world.societies[0].record.notes.as_str()),
        ("Nico", "Salt remains")
    );
}

#[test]
fn every_sheet_of_a_played_and_then_simulated_campaign_opens() {
    let folder = tempfile::tempdir().unwrap();
    let mut campaign = Campaign::create_sample(&folder.path().join("sample.annals")).unwrap();
    campaign.simulate(if std::env::var_os("ANNALS_SHOTS").is_some() { 100 } else { 3 }, &Progress::default()).unwrap();
    let halmark = campaign.find_society("Halmark").unwrap();
    let world = campaign.world().unwrap();
    let mut app = Driver::on(&campaign);
    app.go(Tab::Societies).shot("societies").click("Halmark").click("Wealth").sees("Add an effect").shot("society");
    app.press("e").sees("Orientation").shot("society-form").press("Escape");
    app.go(Place::Person(world.persons[0].id)).sees("Offices").shot("person").click("Family").shot("person-family");
    app.go(Place::Relation(halmark, None)).shot("web").click("Matrix").click("Halmark").shot("matrix");
    app.click("Treaties and wars").shot("treaties").go(Tab::History).shot("history");
    app.resize(1024.0, 700.0).shot("history-small").go(Place::Search("salt".into())).shot("search");
    app.go(Place::Society(halmark)).click("‹").sees("A change here rewrites the past").shot("society-small");
}

#[test]
fn a_secret_name_is_marked_and_words_typed_over_a_secret_stay_secret() {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", Some("Ada"), &[]);
    let subject = varn.into();
    let when = society::When { secrecy: Secrecy::GM, ..society::When::NOW };
    let detail = Detail::Style("The Hidden Crown".into());
    trial.run(society::Command::SetDetail { subject, detail, when: when.clone() });
    trial.run(society::Command::Rename { subject, name: "Umbra".into(), when });
    trial.run(play::Command::Declare(Declaration::new(varn, "taxation")));
    let mut app = Driver::on(&trial);
    app.go(Tab::Desk).sees("Secret name, GM only").go(Tab::Round).sees("Secret name, GM only");
    app.go(Place::Society(varn)).click("Edit the sheet").type_text(" of the North").click("Keep it");
    let style = |audience| app.campaign().world_for(audience, None).unwrap().society(varn).unwrap().style.clone();
    assert_eq!([Audience::Gm, Audience::Players].map(style), ["The Hidden Crown of the North", ""]);
}
