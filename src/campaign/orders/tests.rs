//! Taking messages in: links, replacing, projects, and labels that the GM teaches.

use super::{Command, Earlier};
use crate::campaign::Receipt;
use crate::campaign::play::{Command as Play, Settlement};
use crate::campaign::testing::Trial;
use crate::fudge::Level;
use crate::import::message;
use crate::world::{Audience, Condition, Label, Ruleset, Status, Task};

fn table() -> Trial {
    let mut trial = Trial::new();
    trial.society("Tarsk", Some("Ada"), &[]);
    trial.society("Lissom", Some("Ben"), &[]);
    trial
}

/// In place of earlier orders.
fn send(trial: &mut Trial, player: &str, text: &str) -> Receipt {
    let sender = trial.sender(trial.find_player(player).unwrap()).unwrap();
    let reading = message::read(text, &sender, None).unwrap();
    let replaces = Earlier::of(&sender.world, &reading).replaceable;
    trial.run(Command::Take { sender: sender.player, orders: reading.orders, replaces })
}

fn titles(trial: &Trial) -> Vec<String> {
    let world = trial.world().unwrap();
    let mut titles: Vec<_> =
        world.events.iter().filter(|it| it.check.is_some() && it.stands()).map(|it| it.title.clone()).collect();
    titles.sort();
    titles
}

#[test]
fn a_message_is_one_step_and_the_same_message_again_is_none() {
    let mut trial = table();
    let text = "1. Parade the guard, supports 2\n2. Threaten Lissom\n3. If 2 fails, raid Lissom";
    let receipt = send(&mut trial, "Ada", text);
    let [parade, threat, raid] = &receipt.events[..] else { panic!("{receipt:?}") };
    assert_eq!((parade.supports, &raid.condition), (Some(threat.id), &Some(Condition::Fails(threat.id))));
    assert_eq!(receipt.warnings, [""; 0]);
    assert!(!send(&mut trial, "Ada", &text.replace('\n', "\r\n\r\n")).changed);
    assert_eq!(trial.undo().unwrap(), "take Ada’s orders");
    assert!(titles(&trial).is_empty());
}

#[test]
fn a_correction_spares_what_is_rolled_and_keeps_others_aid() {
    let mut trial = table();
    let first = send(&mut trial, "Ada", "1. Tax salt\n2. Wall the harbour\n3. Hold a vote").events;
    let aid = send(&mut trial, "Ben", "1. Support Tarsk's harbour wall").events.remove(0);
    assert_eq!(aid.supports, Some(first[1].id));
    trial.run(Play::Settle(first[0].id, Settlement::default()));
    let second = send(&mut trial, "Ada", "1. Tax salt, double\n2. Wall the harbour (Hard)").events;
    assert_eq!(titles(&trial), ["Support Tarsk's harbour wall", "Tax salt", "Wall the harbour"]);
    assert_eq!((second[0].status, second[0].slots), (Status::Accepted, 1));
    assert_eq!(trial.world().unwrap().event(aid.id).unwrap().supports, Some(second[1].id));
}

#[test]
fn a_message_that_starts_at_a_later_number_replaces_only_that() {
    let mut trial = table();
    send(&mut trial, "Ada", "1. Tax salt\n2. Raid Lissom\n3. Hold a vote");
    send(&mut trial, "Ada", "2. Spy on Lissom");
    assert_eq!(titles(&trial), ["Hold a vote", "Spy on Lissom", "Tax salt"]);
}

#[test]
fn aid_waits_for_its_action_and_never_finds_a_secret_one() {
    let mut trial = table();
    let aid = send(&mut trial, "Ben", "1. Support Tarsk's harbour wall\n2. Support Tarsk's tunnel").events;
    let work = send(&mut trial, "Ada", "1. Wall the harbour\n2. Dig a tunnel (secret)").events;
    let world = trial.world().unwrap();
    assert_eq!(aid.iter().map(|it| world.event(it.id).unwrap().supports).collect::<Vec<_>>(), [Some(work[0].id), None]);
    let bens = trial.world_for(Audience::Player(trial.find_player("Ben").unwrap()), None).unwrap();
    assert!(bens.event(work[1].id).is_none() && bens.event(work[0].id).unwrap().order.is_empty());
}

#[test]
fn an_order_fills_in_the_part_of_a_project_that_was_carried_forward() {
    let mut trial = table();
    let first = send(&mut trial, "Ada", "1. Build the lighthouse, year 1 of 4").events.remove(0);
    trial.run(Play::Settle(first.id, Settlement::default()));
    trial.run(Play::CloseRound);
    let part = send(&mut trial, "Ada", "1. keep building the lighthouse, 2/4\n+1 calm seas").events.remove(0);
    assert_eq!(part.project.map(|it| (it.id, it.part)), first.project.map(|it| (it.id, 2)));
    assert_eq!(titles(&trial), ["Build the lighthouse"]);
    send(&mut trial, "Ada", "1. Tax salt");
    let carried = trial.world().unwrap().event(part.id).cloned().unwrap();
    assert!(
        carried.order.is_empty() && carried.check.unwrap().modifiers.is_empty() && carried.status == Status::Declared
    );
}

#[test]
fn too_many_orders_are_declared_with_one_warning() {
    let receipt = send(&mut table(), "Ada", &"- Tax salt\n".repeat(6));
    assert_eq!(receipt.events.len(), 6);
    assert_eq!(receipt.warnings, ["Tarsk is over the allowance: 4 actions this round, and these orders make 6."]);
}

#[test]
fn a_taught_label_is_read_from_then_on_and_travels_with_the_rules() {
    let mut trial = table();
    trial.run(Command::Teach { word: "Odds".into(), label: Label::Target });
    trial.run(Command::Teach { word: "odds:".into(), label: Label::Task });
    trial.reopen();
    let action = send(&mut trial, "Ada", "1. Tax salt\nODDS: hard").events.remove(0);
    assert_eq!(action.check.unwrap().task, Task::Level(Level::clamped(1)));
    let rules = trial.world().unwrap().rules.clone();
    assert_eq!(Ruleset::from_toml(&rules.to_toml().unwrap()).unwrap(), *rules);
}
