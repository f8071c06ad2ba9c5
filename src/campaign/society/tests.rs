//! Societies: their sheets, their turns, retcons and removal.

use super::{Command, FactId, NewSociety, When};
use crate::campaign::play::{self, Declaration, Settlement};
use crate::campaign::relation::{self, NewTreaty};
use crate::campaign::testing::Trial;
use crate::campaign::{Campaign, telling};
use crate::edition::past::Found;
use crate::fudge::Level;
use crate::world::*;

fn note(trial: &mut Trial, text: &str, secrecy: Secrecy) -> EventId {
    trial.run(telling::Command::AddNote { text: text.into(), about: None, round: None, secrecy }).events[0].id
}

fn tax(trial: &mut Trial, society: SocietyId) -> EventId {
    let id = trial.run(play::Command::Declare(Declaration::new(society, "taxation"))).events[0].id;
    trial.run(play::Command::Settle(id, Settlement { rounds: Some(0), ..Settlement::default() }));
    id
}

fn rate(society: SocietyId, key: &str, level: i32, round: i32) -> Command {
    let level = Level::clamped(level);
    let when = When::in_round(Round(round));
    Command::Rate { subject: society.into(), attribute: key.into(), level, when }
}

fn found(campaign: &Campaign, audience: Audience, words: &str) -> Vec<String> {
    let hits = campaign.edition(audience).unwrap().search(words, 50).unwrap();
    hits.into_iter().map(|hit| if hit.excerpt.is_empty() { hit.title } else { hit.excerpt }).collect()
}

#[test]
fn a_retcon_changes_later_values_and_lists_only_the_rolls_that_used_the_old_one() {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", None, &[("authority", 1)]);
    let rolls = [1, 2, 3].map(|_| {
        let id = tax(&mut trial, varn);
        trial.run(play::Command::CloseRound);
        id
    });
    let verdict = |trial: &Trial| trial.edition(Audience::Gm).unwrap().event(rolls[1]).unwrap().unwrap().verdict;
    let before = verdict(&trial);
    assert!(trial.run(rate(varn, "craft", 3, 2)).outdated.is_empty());
    let listed = trial.run(rate(varn, "authority", 3, 2)).outdated;
    assert_eq!(
        listed.iter().map(|it| (it.event, it.used.value, it.now)).collect::<Vec<_>>(),
        [(rolls[1], 1, 3), (rolls[2], 1, 3)]
    );
    assert_eq!([1, 2, 4].map(|round| trial.value(varn, "authority", round)), [1, 3, 3]);
    assert_eq!(verdict(&trial), before);
}

#[test]
fn an_ended_effect_keeps_its_past_and_a_removed_one_does_not() {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", None, &[]);
    let subject = varn.into();
    let attribute = "wealth".into();
    let label = String::new();
    let add = Command::Impose { subject, attribute, by: 2, duration: Duration::Permanent, label, when: When::NOW };
    let id = trial.run(add).effects[0].id;
    let wealth = |trial: &Trial| [1, 2, 3].map(|round| trial.value(varn, "wealth", round));
    trial.run(Command::EndEffect(id, Some(Round(3))));
    assert_eq!(wealth(&trial), [2, 2, 0]);
    trial.run(Command::EditEffect { id, by: -1, duration: Duration::Rounds(1), label: "Blight".into() });
    assert_eq!(wealth(&trial), [-1, 0, 0]);
    trial.run(Command::Remove(FactId::Effect(id)));
    assert_eq!(wealth(&trial), [0, 0, 0]);
}

#[test]
fn a_society_splits_merges_falls_and_revives_each_in_its_round() {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", None, &[("scope", 2), ("craft", 3)]);
    trial.run(play::Command::CloseRound);
    let split = trial.run(Command::Split { society: varn, name: "Isk".into(), when: When::NOW });
    let isk = split.subject().unwrap().society().unwrap();
    assert_eq!([trial.value(varn, "scope", 1), trial.value(varn, "scope", 2), trial.value(isk, "scope", 2)], [2, 1, 1]);
    assert_eq!((trial.value(isk, "craft", 2), split.events[0].target), (3, Some(isk)));
    let tam = trial.person("Tam", isk);
    trial.run(play::Command::CloseRound);
    trial.run(Command::Merge { society: isk, into: varn, grows: true, when: When::NOW });
    assert_eq!((trial.value(varn, "scope", 3), trial.world().unwrap().home(tam.into())), (2, Some(varn)));
    assert!(trial.refused(Command::Fall(isk, When::NOW)).contains("fallen already"));
    trial.run(play::Command::CloseRound);
    trial.run(Command::Revive(isk, When::NOW));
    let living = |round| trial.world_for(Audience::Players, Some(Round(round))).unwrap().living().count();
    assert_eq!([1, 2, 3, 4].map(living), [1, 2, 1, 2]);
}

#[test]
fn removing_a_society_with_a_war_a_vassal_and_a_pending_action_leaves_nothing_for_the_next_to_inherit() {
    let mut trial = Trial::new();
    let [sele, dorn, varn] = ["Sele", "Dorn", "Varn"].map(|name| trial.society(name, None, &[("power", 1)]));
    let orsa = trial.person("Orsa", varn);
    for (kind, one) in [(TreatyKind::War, sele), (TreatyKind::Vassalage, dorn)] {
        trial.run(relation::Command::Begin(NewTreaty::new(kind, one, Some(varn))));
    }
    let raid =
        |actor, target| play::Command::Declare(Declaration { target: Some(target), ..Declaration::new(actor, "raid") });
    let past = trial.run(raid(sele, varn)).events[0].id;
    trial.run(play::Command::Settle(past, Settlement::default()));
    trial.run(raid(varn, sele));
    trial.run(raid(dorn, varn));
    trial.run(Command::Remove(FactId::from(Subject::from(varn))));
    // SQLite gives the id out again.
    assert_eq!(trial.society("Kharg", None, &[]), varn);
    let world = trial.world().unwrap();
    assert!(world.treaties.is_empty() && world.relations.is_empty() && !world.events.iter().any(Event::is_pending));
    let named =
        world.events.iter().flat_map(|event| event.subjects().chain(event.changes().flat_map(Change::subjects)));
    assert!(named.into_iter().all(|subject| subject != varn.into()));
    assert_eq!(
        (world.home(orsa.into()), world.values(varn), world.event(past).is_some()),
        (None, Some(&Values::default()), true)
    );
    (0..2).for_each(|_| drop(trial.undo().unwrap()));
    assert_eq!(trial.world().unwrap().open_treaties().count(), 2);
}

#[test]
fn the_people_of_a_secret_society_stay_secret_when_it_is_removed() {
    let mut trial = Trial::new();
    let hidden =
        trial.run(Command::Add(NewSociety { secrecy: Secrecy::GM, ..NewSociety::named("The Drowned") })).subjects[0];
    trial.person("Moth", hidden.society().unwrap());
    trial.run(Command::Remove(FactId::from(hidden)));
    assert_eq!([Audience::Gm, Audience::Players].map(|it| trial.world_for(it, None).unwrap().persons.len()), [1, 0]);
}

#[test]
fn a_new_name_leaves_prose_alone_and_a_correction_changes_only_the_whole_name() {
    let mut trial = Trial::new();
    let subject = Subject::from(trial.society("Rome", None, &[]));
    let id = note(&mut trial, "Rome envied New Rome.", Secrecy::PUBLIC);
    trial.run(play::Command::CloseRound);
    trial.run(Command::Rename { subject, name: "Urbs".into(), when: When::NOW });
    trial.run(Command::Respell { subject, name: "Roma".into(), round: Some(Round(1)) });
    let edition = trial.edition(Audience::Players).unwrap();
    let prose = edition.event(id).unwrap().unwrap().prose;
    assert_eq!(prose, "Roma envied New Rome.");
    assert_eq!([1, 2].map(|round| edition.name_in(subject, Round(round)).unwrap().unwrap()), ["Roma", "Urbs"]);
    assert_eq!(Mentions::new(edition.bearers().unwrap()).find(&prose, Round(1)), [Mention { range: 0..4, subject }]);
    let hit = &edition.search("roma", 1).unwrap()[0];
    assert_eq!((hit.found, hit.title.as_str()), (Found::Subject(subject), "Urbs"));
}

#[test]
fn the_full_name_follows_a_new_name_from_then_on() {
    let mut trial = Trial::new();
    let rome = trial.society("Rome", None, &[]);
    let subject = Subject::from(rome);
    let detail = Detail::Style("The Republic of Rome".into());
    trial.run(Command::SetDetail { subject, detail, when: When::NOW });
    trial.run(play::Command::CloseRound);
    trial.run(Command::Rename { subject, name: "Urbs".into(), when: When::NOW });
    let world = |round| trial.world_for(Audience::Players, Some(Round(round))).unwrap();
    let styles = [world(1), world(2)].map(|world| world.society(rome).unwrap().style.clone());
    assert_eq!(styles, ["The Republic of Rome", "The Republic of Urbs"]);
}

#[test]
fn search_ignores_case_and_accents_takes_short_queries_and_follows_undo_and_copies() {
    let mut trial = Trial::new();
    let texts = ["Łódź burned.", "Nico’s ship left Ἀθῆναι.", "使者到大唐。"];
    for text in texts {
        note(&mut trial, text, Secrecy::PUBLIC);
        trial.run(play::Command::CloseRound);
    }
    for (words, at) in [
        ("LODZ", 0),
        ("ź", 0),
        ("urn", 0),
        ("nico's", 1),
        ("'", 1),
        ("αθηναι ship", 1),
        ("唐", 2),
        ("大唐", 2),
        ("dz", 0),
    ] {
        assert_eq!(found(&trial, Audience::Gm, words), [texts[at]], "{words}");
    }
    assert_eq!(found(&trial, Audience::Gm, "e"), [texts[1], texts[0]]);
    assert!(found(&trial, Audience::Gm, "\"ship* OR").is_empty());
    (0..2).for_each(|_| drop(trial.undo().unwrap()));
    assert!(found(&trial, Audience::Gm, "唐").is_empty());
    trial.redo().unwrap();
    assert_eq!(found(&trial.copy().unwrap(), Audience::Gm, "唐"), [texts[2]]);
}

#[test]
fn search_for_a_player_holds_no_secret() {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", Some("Ada"), &[]);
    let ada = trial.find_player("Ada").unwrap();
    let hidden =
        trial.run(Command::Add(NewSociety { secrecy: Secrecy::GM, ..NewSociety::named("Zinc Isle") })).subjects[0];
    trial.person("Zinc Smith", hidden.society().unwrap());
    let secret = When { secrecy: Secrecy::GM, ..When::NOW };
    trial.run(Command::Rename { subject: varn.into(), name: "Zincland".into(), when: secret.clone() });
    let war = NewTreaty::new(TreatyKind::CivilWar, varn, None);
    trial.run(relation::Command::Begin(NewTreaty { name: "The Zinc War".into(), when: secret, ..war }));
    trial.run(telling::Command::Write(telling::Text::Notes(varn.into()), "Rich in zinc".into()));
    trial.run(telling::Command::AddThread {
        text: "Whose zinc?".into(),
        about: None,
        round: None,
        secrecy: Secrecy::GM,
    });
    note(&mut trial, "Zinc, prepared", Secrecy { prepared: true, ..Secrecy::PUBLIC });
    let covered = note(&mut trial, "Zinc was stolen", Secrecy::GM);
    trial.run(telling::Command::Write(telling::Text::Cover(covered), "Zinc was lost".into()));
    note(&mut trial, "Zinc for Ada", Secrecy::among([ada]));
    assert_eq!(found(&trial, Audience::Players, "zinc"), ["Zinc was lost"]);
    assert_eq!(found(&trial, Audience::Player(ada), "zinc"), ["Zinc for Ada", "Zinc was lost"]);
    assert_eq!(found(&trial, Audience::Gm, "zinc").len(), 9);
}

#[test]
fn a_secret_treaty_is_made_and_ended_unseen_and_relations_shift_in_bulk() {
    let mut trial = Trial::new();
    let [a, b, c] = ["Varn", "Sele", "Dorn"].map(|name| trial.society(name, None, &[]));
    let pact = NewTreaty {
        when: When { secrecy: Secrecy::GM, ..When::NOW },
        ..NewTreaty::new(TreatyKind::Alliance, a, Some(b))
    };
    trial.run(relation::Command::Begin(pact.clone()));
    assert!(trial.refused(relation::Command::Begin(pact)).contains("already"));
    let id = trial.world().unwrap().treaties[0].id;
    trial.run(relation::Command::End(id, When::NOW));
    let seen = trial.world_for(Audience::Players, None).unwrap();
    assert_eq!((seen.events.len(), seen.treaties.len(), trial.world().unwrap().events.len()), (0, 0, 2));
    trial.run(relation::Command::Set(vec![(Pair::new(a, b), Level::MAX)], When::NOW));
    trial.run(relation::Command::Shift(vec![Pair::new(a, b), Pair::new(a, c)], 1, When::NOW));
    let world = trial.world().unwrap();
    assert_eq!([(a, b), (c, a), (b, c)].map(|(one, other)| world.relation(one, other).value()), [4, 1, 0]);
}
