//! Projects, with every sum worked out by hand. A Fair society rolls Develop at an edge of 0, so a total is its dice.

use super::{Command, Declaration, Settlement, Steering};
use crate::campaign::testing::Trial;
use crate::campaign::{advice, telling};
use crate::fudge::{Dice, Odds, Outcome};
use crate::progress::Progress;
use crate::world::*;

pub(super) fn declare(trial: &mut Trial, declaration: Declaration) -> EventId {
    trial.run(Command::Declare(declaration)).events[0].id
}

pub(super) fn settle(trial: &mut Trial, id: EventId, dice: i32) -> Vec<String> {
    trial.run(Command::Settle(id, Settlement { dice: Dice::of_sum(dice), ..Settlement::default() })).warnings
}

pub(super) fn event(trial: &Trial, id: EventId) -> Event {
    trial.edition(Audience::Gm).unwrap().event(id).unwrap().unwrap()
}

pub(super) fn outcome(trial: &Trial, id: EventId) -> Outcome {
    event(trial, id).verdict.unwrap().outcome
}

fn canal(actor: impl Into<Subject>, over: u32) -> Declaration {
    let improves = vec!["craft".into()];
    Declaration { title: "Dig the canal".into(), over: Some(over), improves, ..Declaration::new(actor, "develop") }
}

fn open(trial: &Trial) -> Project {
    trial.world().unwrap().projects[0].clone()
}

/// Begins a project of three rounds and rolls some of its parts, closing the round between them.
fn worked(dice: &[i32]) -> (Trial, SocietyId, Vec<EventId>) {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", Some("Ada"), &[]);
    let mut parts = vec![declare(&mut trial, canal(varn, 3))];
    for (at, &dice) in dice.iter().enumerate() {
        if at > 0 {
            trial.run(Command::CloseRound);
            parts.push(open(&trial).latest);
        }
        settle(&mut trial, parts[at], dice);
    }
    (trial, varn, parts)
}

#[test]
fn nothing_changes_until_the_sum_is_read_and_then_the_effects_last_three_times_as_long() {
    let (trial, varn, parts) = worked(&[2, -3, 2]);
    let sums: Vec<_> = parts.iter().map(|id| event(&trial, *id).project_sum().unwrap()).collect();
    assert_eq!(sums, [2, -1, 1]);
    assert!(parts[..2].iter().all(|id| event(&trial, *id).consequences.is_empty()));
    assert_eq!(outcome(&trial, parts[2]), Outcome::Success);
    // A Success lasts one round, so three here: 4, 5 and 6.
    assert_eq!([3, 4, 6, 7].map(|round| trial.value(varn, "craft", round)), [0, 1, 1, 0]);
    assert!(trial.world().unwrap().projects.is_empty());
}

#[test]
fn a_great_success_of_three_rounds_offers_a_permanent_step() {
    let offers = |dice: &[i32]| {
        let (trial, _, parts) = worked(dice);
        event(&trial, parts[2]).changes().any(|change| matches!(change, Change::Effect { may_last: true, .. }))
    };
    assert_eq!([offers(&[1, 1, 0]), offers(&[1, 0, 0])], [true, false]);
}

#[test]
fn changing_an_earlier_part_reads_the_last_anew() {
    let (mut trial, varn, parts) = worked(&[2, -3, 2]);
    trial.run(Command::Void(parts[0]));
    assert_eq!(outcome(&trial, parts[2]), Outcome::PartialFailure);
    assert_eq!(trial.value(varn, "craft", 4), 0);
    trial.run(Command::Reopen(parts[0]));
    assert_eq!(outcome(&trial, parts[2]), Outcome::Success);
    trial.run(Command::Override(parts[1], Outcome::PartialSuccess));
    assert_eq!(event(&trial, parts[2]).project_sum(), Some(4));
    trial.undo().unwrap();
    assert_eq!((event(&trial, parts[2]).project_sum(), trial.value(varn, "craft", 6)), (Some(1), 1));
    trial.run(Command::Reroll(parts[1]));
    assert_eq!(event(&trial, parts[2]).project_sum(), Some(4 + event(&trial, parts[1]).worth().unwrap()));
}

#[test]
fn a_part_is_carried_forward_and_back_and_never_doubled() {
    let (mut trial, varn, _) = worked(&[1]);
    let in_second = |trial: &Trial| trial.world_for(Audience::Gm, Some(Round(2))).unwrap().events.len();
    trial.run(Command::CloseRound);
    assert_eq!(advice::allowance(&trial.world().unwrap(), varn.into()).spent, 1);
    trial.run(Command::ReopenRound);
    assert_eq!(in_second(&trial), 0);
    trial.run(Command::CloseRound);
    let continues = Some(open(&trial).id);
    let part =
        declare(&mut trial, Declaration { order: "Dig on".into(), continues, ..Declaration::new(varn, "develop") });
    trial.run(Command::ReopenRound);
    trial.run(Command::CloseRound);
    assert_eq!((in_second(&trial), event(&trial, part).order.as_str()), (1, "Dig on"));
    assert_eq!(open(&trial).progress(), "part 2 of 3, +1 so far");
}

#[test]
fn a_project_is_paused_resumed_lengthened_and_given_up() {
    let (mut trial, varn, _) = worked(&[1]);
    let id = open(&trial).id;
    trial.run(Command::CloseRound);
    trial.run(Command::Steer(id, Steering::Pause));
    trial.run(Command::CloseRound);
    assert!(trial.world().unwrap().events.is_empty());
    assert_eq!(open(&trial).progress(), "paused after part 1 of 3, +1 so far");
    trial.run(Command::Steer(id, Steering::Resume(None)));
    trial.run(Command::Steer(id, Steering::Lengthen(2)));
    assert_eq!(open(&trial).progress(), "part 2 of 5, +1 so far");
    assert!(trial.refused(Command::Steer(id, Steering::Lengthen(-4))).contains("part 2"));
    trial.run(Command::Steer(id, Steering::GiveUp));
    let world = trial.world().unwrap();
    assert_eq!((world.projects.len(), advice::allowance(&world, varn.into()).spent), (0, 0));
    trial.run(Command::Steer(id, Steering::Resume(None)));
    assert_eq!(open(&trial).progress(), "part 2 of 5, +1 so far");
}

#[test]
fn a_death_stops_a_project_until_it_is_handed_on() {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", Some("Ada"), &[]);
    let mason = trial.person("Osric", varn);
    let first = declare(&mut trial, canal(mason, 2));
    settle(&mut trial, first, 2);
    trial.run(Command::SetChanges(first, vec![Consequence::added(Change::Death { person: mason })]));
    assert!(trial.run(Command::CloseRound).warnings.iter().any(|it| it.contains("stands still without Osric")));
    let project = open(&trial);
    assert!(project.stalled && trial.world().unwrap().events.is_empty());
    trial.run(Command::Steer(project.id, Steering::Resume(Some(varn.into()))));
    assert_eq!((open(&trial).actor, open(&trial).sum), (varn.into(), 2));
}

#[test]
fn a_secret_made_of_one_part_holds_for_the_later_ones() {
    let (mut trial, _, parts) = worked(&[1, 1]);
    trial.run(telling::Command::SetSecrecy(parts[0], Secrecy::GM));
    trial.run(Command::CloseRound);
    let known = trial.edition(Audience::Players).unwrap();
    assert!(
        known.events(Round(1)..=Round(3)).unwrap().is_empty() && known.world(Round(3)).unwrap().projects.is_empty()
    );
}

#[test]
fn the_odds_are_those_of_the_whole_project() {
    // Eight dice fall 6,561 ways: 1,107 on 0, and half of the rest above it. 1,016 are on −1.
    let (mut trial, ..) = worked(&[1]);
    trial.run(Command::CloseRound);
    let world = trial.world().unwrap();
    let part = event(&trial, open(&trial).latest);
    let odds = advice::odds(&world, &part, &advice::sum(&world, &part).unwrap());
    assert!((odds.success() - f64::from(2727 + 1107 + 1016) / 6561.0).abs() < 1e-12);
    assert!((Odds::of(0, 1).success() - 50.0 / 81.0).abs() < 1e-12);
}

#[test]
fn a_simulation_finishes_a_declared_project_and_begins_others_only_where_there_has_been_one() {
    let parts = |trial: &mut Trial| {
        trial.simulate(20, &Progress::default()).unwrap();
        let events = trial.edition(Audience::Gm).unwrap().events(Round(1)..=Round(21)).unwrap();
        events.into_iter().filter(|event| event.project.is_some()).collect::<Vec<_>>()
    };
    let (mut trial, ..) = worked(&[1]);
    let played = parts(&mut trial);
    let canal: Vec<_> = played.iter().filter(|part| part.title == "Dig the canal").collect();
    assert_eq!(canal.iter().map(|part| part.round.0).collect::<Vec<_>>(), [1, 2, 3]);
    assert_eq!(canal[2].project_sum(), Some(canal.iter().filter_map(|part| part.worth()).sum()));
    assert!(played.len() > 3);

    let mut plain = Trial::new();
    plain.society("Varn", Some("Ada"), &[]);
    assert!(parts(&mut plain).is_empty());
}
