//! Aid, conditions, and who reads an order, a reply and a result. Every roll is at an edge of 0.

use super::project_tests::{declare, event, outcome, settle};
use super::{Command, Declaration};
use crate::campaign::telling::{self, Text};
use crate::campaign::testing::Trial;
use crate::campaign::{advice, setup};
use crate::fudge::Outcome;
use crate::progress::Progress;
use crate::world::*;

fn neighbours() -> (Trial, SocietyId, SocietyId) {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", Some("Ada"), &[]);
    let sele = trial.society("Sele", Some("Ben"), &[]);
    (trial, varn, sele)
}

fn works(society: SocietyId) -> Declaration {
    Declaration { improves: vec!["craft".into()], ..Declaration::new(society, "develop") }
}

fn seen_by(trial: &Trial, reader: &str, id: EventId) -> Option<Event> {
    trial.edition(trial.find_audience(reader).unwrap()).unwrap().event(id).unwrap()
}

fn craft_for(trial: &Trial, reader: &str, society: SocietyId) -> Vec<Effect> {
    let world = trial.world_for(trial.find_audience(reader).unwrap(), None).unwrap();
    world.values(society).unwrap().coming.clone()
}

#[test]
fn aid_adds_one_or_two_or_takes_one_and_two_at_most_in_all() {
    for (dice, added) in
        [(&[0][..], 1), (&[2], 1), (&[3], 2), (&[-2], 0), (&[-3], -1), (&[3, 1, 1], 2), (&[-3, -4, -3], -2)]
    {
        let (mut trial, varn, sele) = neighbours();
        let helped = declare(&mut trial, works(varn));
        for &dice in dice {
            let aid = declare(&mut trial, Declaration { supports: Some(helped), ..works(sele) });
            settle(&mut trial, aid, dice);
            assert!(dice < 0 || event(&trial, aid).consequences.is_empty());
        }
        settle(&mut trial, helped, 0);
        assert_eq!(outcome(&trial, helped).value(), added, "{dice:?}");
    }
}

#[test]
fn aid_comes_first_on_the_agenda_and_late_or_voided_aid_reads_the_roll_anew() {
    let (mut trial, varn, sele) = neighbours();
    let helped = declare(&mut trial, works(varn));
    let aid = declare(&mut trial, Declaration { supports: Some(helped), ..works(sele) });
    assert_eq!(trial.world().unwrap().events.iter().map(|it| it.id).collect::<Vec<_>>(), [aid, helped]);
    assert!(settle(&mut trial, helped, -1).iter().any(|it| it.starts_with("Aid is still to be resolved")));
    settle(&mut trial, aid, 3);
    assert_eq!((outcome(&trial, helped), trial.value(varn, "craft", 2)), (Outcome::Success, 1));
    trial.run(Command::Void(aid));
    assert_eq!((outcome(&trial, helped), trial.value(varn, "craft", 2)), (Outcome::PartialFailure, 0));
}

#[test]
fn an_action_lapses_when_its_condition_fails_and_comes_back_when_that_is_overturned() {
    let (mut trial, varn, sele) = neighbours();
    let first = declare(&mut trial, works(varn));
    let [then, or_else] = [Condition::Succeeds(first), Condition::Fails(first)]
        .map(|condition| declare(&mut trial, Declaration { condition: Some(condition), ..works(sele) }));
    let statuses = |trial: &Trial| [then, or_else].map(|id| event(trial, id).status);
    settle(&mut trial, first, -1);
    assert_eq!(statuses(&trial), [Status::Lapsed, Status::Declared]);
    settle(&mut trial, then, 4);
    assert!(event(&trial, then).verdict.is_none());
    assert_eq!(advice::allowance(&trial.world().unwrap(), sele.into()).spent, 2);
    trial.run(Command::Override(first, Outcome::PartialSuccess));
    assert_eq!(statuses(&trial), [Status::Declared, Status::Lapsed]);

    trial.run(Command::Reopen(or_else));
    assert!(settle(&mut trial, or_else, 1).iter().any(|it| it.contains("did not come")));
    assert_eq!(outcome(&trial, or_else), Outcome::Success);
}

#[test]
fn a_circle_is_named_and_a_simulation_gets_past_it() {
    let (mut trial, varn, sele) = neighbours();
    let helped = declare(&mut trial, works(varn));
    let aid = Declaration { supports: Some(helped), condition: Some(Condition::Succeeds(helped)), ..works(sele) };
    let named = "Develop (Sele) and Develop (Varn) wait on one another in a circle. Choose which goes first.";
    assert!(trial.run(Command::Declare(aid)).warnings.iter().any(|it| it == named));
    assert_eq!(advice::circles(&trial.world().unwrap()), [named]);
    trial.simulate(1, &Progress::default()).unwrap();
    assert_eq!(event(&trial, helped).status, Status::Accepted);
}

#[test]
fn only_the_sender_reads_the_order_and_the_condition_and_once_it_is_settled_the_reply() {
    let (mut trial, varn, _) = neighbours();
    let condition = Some(Condition::Words("the rains hold off".into()));
    let id = declare(&mut trial, Declaration { order: "Build".into(), condition, ..works(varn) });
    trial.run(telling::Command::Write(Text::Reply(id), "Built".into()));
    let read = |trial: &Trial, reader| {
        let event = seen_by(trial, reader, id).unwrap();
        (event.order + &event.reply, event.condition.is_some())
    };
    assert_eq!(read(&trial, "Ada"), ("Build".into(), true));
    trial.run(Command::Lapse(id));
    assert_eq!(read(&trial, "Ada"), ("BuildBuilt".into(), true));
    assert_eq!([read(&trial, "Ben"), read(&trial, "players")], [(String::new(), false), (String::new(), false)]);

    trial.run(setup::Command::RemovePlayer(trial.find_player("Ada").unwrap()));
    assert_eq!(event(&trial, id).sender, None);
}

#[test]
fn a_secret_result_leaves_others_only_the_attempt_until_it_comes_out() {
    let (mut trial, varn, _) = neighbours();
    let id = declare(&mut trial, Declaration { secret_result: true, ..works(varn) });
    settle(&mut trial, id, 1);
    trial.run(telling::Command::Write(Text::Prose(id), "The kilns were fired.".into()));
    let attempt = seen_by(&trial, "Ben", id).unwrap();
    let whole = seen_by(&trial, "Ada", id).unwrap();
    assert!(attempt.hides_result() && attempt.prose.is_empty() && craft_for(&trial, "Ben", varn).is_empty());
    assert!(whole.verdict.is_some() && craft_for(&trial, "Ada", varn).len() == 1);

    trial.run(telling::Command::SetResultSecrecy(id, Some(Secrecy { revealed: Some(Round(2)), ..Secrecy::GM })));
    assert!(craft_for(&trial, "Ada", varn).is_empty());
    trial.run(Command::CloseRound);
    assert_eq!(seen_by(&trial, "Ben", id).unwrap().prose, "The kilns were fired.");
}

#[test]
fn a_public_result_of_a_secret_shows_the_loss_but_not_who_gained_by_it() {
    let (mut trial, varn, sele) = neighbours();
    let raid = Declaration { target: Some(sele), secret: Some(true), ..Declaration::new(varn, "raid") };
    let id = declare(&mut trial, raid);
    trial.run(telling::Command::SetResultSecrecy(id, Some(Secrecy::PUBLIC)));
    settle(&mut trial, id, 2);
    let loss = craft_for(&trial, "Ben", sele);
    assert!(!loss.is_empty() && loss.iter().all(|it| it.cause.is_none() && it.label.is_empty()));
    let known = trial.world_for(trial.find_audience("Ben").unwrap(), None).unwrap();
    assert!(known.events.is_empty() && known.relations.is_empty() && craft_for(&trial, "Ben", varn).is_empty());
}
