//! How projects, aid, lapsed actions and secret results are told.

use super::{act, chapter, two};
use crate::campaign::play::{Command as Play, Declaration, Settlement};
use crate::campaign::telling::{Command as Telling, Text};
use crate::campaign::testing::Trial;
use crate::fudge::Outcome;
use crate::world::{Audience, Condition, EventId, Round, Secrecy};

fn settle(trial: &mut Trial, id: EventId, outcome: Outcome) {
    trial.run(Play::Settle(id, Settlement { outcome: Some(outcome), ..Settlement::default() }));
}

#[test]
fn a_project_is_not_told_as_done_until_it_is() {
    let (mut trial, ash, _) = two();
    let walls = Declaration { title: "The Long Walls".into(), over: Some(3), ..Declaration::new(ash, "develop") };
    act(&mut trial, walls, Outcome::Success);
    for _ in 0..2 {
        trial.run(Play::CloseRound);
        let part = trial.world().unwrap().projects[0].latest;
        settle(&mut trial, part, Outcome::Success);
    }
    let told = [1, 2, 3].map(|round| chapter(&trial, Audience::Players, round));
    assert!(told.iter().all(|it| it.matches("“The Long Walls”").count() == 1), "{told:?}");
    let is_done = |told: &String| told.contains("completed") || told.contains("finished the");
    assert_eq!(told.each_ref().map(is_done), [false, false, true], "{told:?}");
}

#[test]
fn aid_is_told_straight_after_what_it_helped_and_a_lapsed_action_not_at_all() {
    let (mut trial, ash, elm) = two();
    let fens = Declaration { title: "Drain the fens".into(), ..Declaration::new(ash, "develop") };
    let helped = trial.run(Play::Declare(fens)).events[0].id;
    let condition = Some(Condition::Fails(helped));
    trial.run(Play::Declare(Declaration {
        title: "Tax the eels".into(),
        condition,
        ..Declaration::new(ash, "taxation")
    }));
    act(&mut trial, Declaration { supports: Some(helped), ..Declaration::new(elm, "develop") }, Outcome::Success);
    settle(&mut trial, helped, Outcome::Success);
    let told = chapter(&trial, Audience::Players, 1);
    let paragraph = told.lines().find(|line| line.contains("“Drain the fens”")).unwrap();
    assert!(paragraph.contains("Elm had ") && !told.contains("eels"), "{told}");
}

#[test]
fn a_secret_result_is_an_aside_for_those_who_know_it_and_news_when_it_comes_out() {
    let (mut trial, ash, _) = two();
    let id =
        act(&mut trial, Declaration { secret_result: true, ..Declaration::new(ash, "taxation") }, Outcome::Success);
    trial.run(Telling::Write(Text::Prose(id), "The vaults were filled.".into()));
    let ada = trial.find_audience("Ada").unwrap();
    let public = chapter(&trial, Audience::Players, 1);
    assert!(public.contains("Ash") && !public.contains("vaults"), "{public}");
    assert!(chapter(&trial, ada, 1).lines().any(|line| line.starts_with('[') && line.contains("vaults")));

    trial.run(Telling::SetResultSecrecy(id, Some(Secrecy { revealed: Some(Round(2)), ..Secrecy::GM })));
    trial.run(Play::CloseRound);
    assert_eq!([1, 2].map(|round| chapter(&trial, Audience::Players, round).contains("vaults")), [false, true]);
}
