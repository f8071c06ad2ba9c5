//! Time runs forward in a chapter, routine is summed up, and nothing is told twice.

use super::sense::{against, crown, told_with};
use super::{WHOLE, act, chapter, chapters, document, note, two};
use crate::campaign::person::{self, Succession};
use crate::campaign::play::{Blow, Command as Play, Declaration};
use crate::campaign::relation;
use crate::campaign::society::{self, NewSociety, When};
use crate::fudge::Outcome;
use crate::world::{Audience, Secrecy, Year};

#[test]
fn foundings_are_told_in_the_order_of_their_years() {
    let (mut trial, ..) = two();
    for (name, year) in [("Fir", 410), ("Oak", 402), ("Box", 408), ("Yew", 401), ("Bay", 405), ("Lime", 403)] {
        trial.run(society::Command::Found(NewSociety::named(name), Some(Year(year))));
    }
    let text = chapter(&trial, Audience::Players, 1);
    assert!(["Yew", "Oak", "Lime", "Bay", "Box", "Fir"].map(|name| text.find(name).unwrap()).is_sorted(), "{text}");
}

#[test]
fn an_alliance_is_made_before_it_is_broken() {
    let (mut trial, ash, elm) = two();
    act(&mut trial, Declaration::new(ash, "taxation"), Outcome::GreatSuccess);
    act(&mut trial, against(elm, "alliance", ash), Outcome::GreatSuccess);
    let alliance = trial.world().unwrap().treaties[0].id;
    trial.run(relation::Command::End(alliance, When::NOW));
    let text = told_with(&trial, "[begin.alliance] MADE\n[end.alliance] BROKEN", 1);
    assert!(text.find("MADE").unwrap() < text.find("BROKEN").unwrap(), "{text}");
}

#[test]
fn a_dull_round_is_one_sentence_and_a_quiet_chapter() {
    let (mut trial, ash, _) = two();
    trial.run(Play::CloseRound);
    for (preset, outcome) in
        [("taxation", Outcome::Success), ("exile", Outcome::Failure), ("elections", Outcome::Success)]
    {
        act(&mut trial, Declaration::new(ash, preset), outcome);
    }
    let sections = "[item.taxation] tolls\n[item.exile] a purge\n[item.elections] a poll\n\
        [routine.alone.mixed] {{ society }} managed {{ first }}, not {{ second }}";
    let text = told_with(&trial, sections, 2);
    assert!(text.ends_with("Ash managed tolls and a poll, not a purge."), "{text}");
    assert!(chapters(&document(&trial, Audience::Players, &WHOLE))[1].is_quiet);
}

#[test]
fn a_death_that_the_gm_has_told_is_not_told_again() {
    for (words, is_told) in [("The king died of a chill.", true), ("The king had a chill. His dog died.", false)] {
        for is_played in [true, false] {
            let (mut trial, ash, elm) = two();
            let society = if is_played { ash } else { elm };
            let hob = crown(&mut trial, "Hob", society, Secrecy::PUBLIC);
            let bo = trial.person("Bo", society);
            trial.run(person::Command::Die {
                person: hob,
                when: When::in_year(Year(401)),
                heir: Some(Succession::to(bo)),
            });
            note(&mut trial, words, Secrecy::PUBLIC);
            let text = chapter(&trial, Audience::Players, 1);
            assert!(text.contains("Bo") && text.contains("seventy-one") != is_told, "{text}");
        }
    }
}

#[test]
fn an_heir_does_nothing_before_the_death_that_makes_them_ruler() {
    let (mut trial, ash, _) = two();
    let hob = crown(&mut trial, "Hob", ash, Secrecy::PUBLIC);
    let bo = trial.person("Bo", ash);
    trial.run(Play::CloseRound);
    act(&mut trial, Declaration::new(ash, "taxation"), Outcome::Success);
    trial.run(person::Command::Die { person: hob, when: When::in_year(Year(411)), heir: Some(Succession::to(bo)) });
    let text = told_with(&trial, "[deed.taxation] {{ who }} taxed", 2);
    assert!(text.find("King Hob of Ash taxed").unwrap() < text.find("Bo").unwrap(), "{text}");
}

#[test]
fn whoever_a_revolution_brings_to_power_is_told_of_with_it_and_the_deposed_dies_as_such() {
    let (mut trial, _, elm) = two();
    let hob = crown(&mut trial, "Hob", elm, Secrecy::PUBLIC);
    let bo = trial.person("Bo", elm);
    trial.run(Play::CloseRound);
    trial.run(Play::Strike(elm, Blow::Happening("revolution".into())));
    trial.run(Play::Strike(elm, Blow::Happening("depression".into())));
    trial.run(Play::AcceptDrafts);
    let title = "Consul".into();
    let when = When::in_year(Year(415));
    let appointment = person::Appointment { person: bo, society: elm, title, rules: true, standing: false, when };
    trial.run(person::Command::Appoint(appointment));
    trial.run(Play::CloseRound);
    trial.run(person::Command::Die { person: hob, when: When::in_year(Year(425)), heir: None });
    let sections = "[happening.revolution] COUP\n[accession.sequel.after] {{ person }} for {{ former }}\n\
        [obituary.former] {{ person }}, once {{ office }}";
    let [second, third] = [2, 3].map(|round| told_with(&trial, sections, round));
    assert!(second.contains("COUP. Bo for King Hob.") && third.contains("Hob, once King."), "{second}\n{third}");
}
