//! Rounds played through the commands.

use super::*;
use crate::campaign::testing::Trial;
use crate::fudge::Level;
use crate::world::{Audience, Change, FactId, Round, Secrecy, Task};

fn dice(sum: i32) -> Option<Dice> {
    Dice::of_sum(sum)
}

fn declare(trial: &mut Trial, declaration: Declaration) -> EventId {
    trial.run(Command::Declare(declaration)).events[0].id
}

fn taxation(trial: &mut Trial, society: SocietyId) -> EventId {
    declare(trial, Declaration { improves: vec!["wealth".into()], ..Declaration::new(society, "taxation") })
}

fn event(trial: &Trial, id: EventId) -> Event {
    trial.edition(Audience::Gm).unwrap().event(id).unwrap().unwrap()
}

#[test]
fn an_actions_effect_starts_next_round_and_covers_its_rounds() {
    let cases = [
        (Some(0), false, [0, 0, 0, 0, 0]),
        (Some(1), false, [0, 1, 0, 0, 0]),
        (Some(3), false, [0, 1, 1, 1, 0]),
        (None, true, [0, 1, 1, 1, 1]),
    ];
    for (rounds, permanent, values) in cases {
        let mut trial = Trial::new();
        let varn = trial.society("Varn", Some("Ada"), &[]);
        let id = taxation(&mut trial, varn);
        trial.run(Command::Settle(id, Settlement { dice: dice(1), rounds, permanent, outcome: None }));
        assert_eq!([1, 2, 3, 4, 5].map(|round| trial.value(varn, "wealth", round)), values);
    }
}

#[test]
fn a_disaster_strikes_in_its_own_round_and_is_never_a_gain() {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", None, &[("scope", 2)]);
    // Scope 2 + 1 − Very hard 2 + dice 4 = +5, read at −1 for at least one round.
    let say = Settlement { dice: dice(4), ..Settlement::default() };
    let receipt = trial.run(Command::StrikeAndSettle(varn, Blow::Disaster(Some("Famine".into())), say));
    assert_eq!(receipt.events[0].verdict.as_ref().unwrap().total(), Some(5));
    let spans: Vec<_> = receipt.effects.iter().map(|it| (it.by, it.first_round, it.last_round)).collect();
    assert_eq!(spans, [(-1, Round(1), Some(Round(1)))]);
}

#[test]
fn undo_and_repeat_gives_the_same_dice_and_another_actor_does_not_shift_them() {
    let roll = |others_first: bool| {
        let mut trial = Trial::new();
        let (varn, sele) = (trial.society("Varn", None, &[]), trial.society("Sele", None, &[]));
        if others_first {
            let other = taxation(&mut trial, sele);
            trial.run(Command::Roll(other, None));
        }
        let id = taxation(&mut trial, varn);
        let first = trial.run(Command::Roll(id, None)).events.remove(0);
        trial.undo().unwrap();
        assert_eq!(trial.run(Command::Roll(id, None)).events[0], first);
        let rerolled: Vec<_> = (0..4).map(|_| trial.run(Command::Reroll(id)).events.remove(0).verdict).collect();
        assert!(rerolled.iter().any(|verdict| *verdict != first.verdict));
        first.verdict
    };
    assert_eq!(roll(false), roll(true));
}

#[test]
fn overspending_and_the_wrong_phase_warn_and_go_through() {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", Some("Ada"), &[("scope", -4)]);
    let declare = |trial: &mut Trial| trial.run(Command::Declare(Declaration::new(varn, "develop"))).warnings;
    assert!(declare(&mut trial)[0].contains("internal phase"));
    trial.run(Command::GoTo(Phase::Internal));
    assert!(declare(&mut trial).is_empty());
    assert!(declare(&mut trial)[0].contains("over the allowance"));
    assert!(trial.run(Command::CloseRound).warnings.iter().any(|line| line.starts_with("Unresolved")));
}

#[test]
fn voiding_takes_back_effects_relations_and_wars() {
    let mut trial = Trial::new();
    let (varn, sele) = (trial.society("Varn", None, &[]), trial.society("Sele", None, &[]));
    let id = declare(&mut trial, Declaration { target: Some(sele), ..Declaration::new(varn, "war") });
    trial.run(Command::Settle(id, Settlement { dice: dice(2), ..Settlement::default() }));
    let state = |trial: &Trial| {
        let world = trial.world().unwrap();
        let coming: usize = world.societies.iter().map(|society| society.values.coming.len()).sum();
        (world.relation(varn, sele).value(), world.open_treaties().count(), coming)
    };
    assert_eq!(state(&trial), (-1, 1, 2));
    trial.run(Command::Void(id));
    assert_eq!(state(&trial), (0, 0, 0));
    trial.run(Command::Reopen(id));
    trial.run(Command::Accept(id));
    assert_eq!(state(&trial), (-1, 1, 2));
}

#[test]
fn a_settled_result_can_be_overridden_or_read_anew() {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", None, &[]);
    let id = taxation(&mut trial, varn);
    trial.run(Command::Settle(id, Settlement { dice: dice(1), ..Settlement::default() }));
    let check = Check {
        task: Task::Level(Level::clamped(3)),
        risks: vec!["trade".into()],
        ..*event(&trial, id).check.unwrap()
    };
    trial.run(Command::Amend { id, check, slots: 1, target: None });
    assert_eq!(event(&trial, id).verdict.unwrap().outcome, Outcome::Failure);
    assert_eq!((trial.value(varn, "wealth", 2), trial.value(varn, "trade", 2)), (0, -1));
    trial.run(Command::Override(id, Outcome::Success));
    assert_eq!((trial.value(varn, "wealth", 2), trial.value(varn, "trade", 2)), (1, 0));
    assert_eq!(event(&trial, id).status, Status::Accepted);
}

#[test]
fn a_secret_action_has_secret_effects_and_no_player_sees_a_sum() {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", Some("Ada"), &[]);
    let id = declare(&mut trial, Declaration { secret: Some(true), ..Declaration::new(varn, "taxation") });
    trial.run(Command::Settle(id, Settlement { dice: dice(1), ..Settlement::default() }));
    let all = trial.world_for(Audience::Players, None).unwrap();
    assert!(all.events.is_empty() && all.societies[0].values.coming.is_empty());
    let own = trial.world_for(trial.find_audience("Ada").unwrap(), None).unwrap();
    let verdict = own.events[0].verdict.clone().unwrap();
    assert_eq!((verdict.outcome, verdict.sum, own.societies[0].values.coming.len()), (Outcome::Success, None, 1));
}

#[test]
fn events_are_drafted_once_and_hidden_until_accepted() {
    let mut trial = Trial::new();
    for number in 0..12 {
        trial.society(&format!("Realm {number}"), None, &[]);
    }
    let drafted = trial.run(Command::Draft).events;
    assert!(drafted.len() > 1);
    assert!(!trial.run(Command::Draft).changed);
    let seen = |trial: &Trial| trial.world_for(Audience::Players, None).unwrap().events.len();
    assert_eq!(seen(&trial), 0);
    trial.run(Command::Void(drafted[0].id));
    trial.run(Command::AcceptDrafts);
    assert_eq!(seen(&trial), drafted.len() - 1);
}

#[test]
fn a_dismissed_juncture_is_no_longer_due() {
    let mut trial = Trial::new();
    trial.society("Varn", None, &[("consent", -3)]);
    let due = |trial: &Trial| crate::rules::junctures_due(&trial.world().unwrap());
    let juncture = due(&trial).remove(0);
    trial.run(Command::Dismiss(juncture));
    assert!(due(&trial).is_empty());
    trial.run(Command::CloseRound);
    assert_eq!(due(&trial).len(), 1);
}

#[test]
fn revising_a_settled_war_keeps_its_name_its_peace_and_its_secret_effects() {
    use crate::campaign::relation::Command as Ties;
    use crate::campaign::society::{Command as Realms, When};
    let mut trial = Trial::new();
    let (varn, sele) = (trial.society("Varn", None, &[]), trial.society("Sele", None, &[]));
    let id = declare(&mut trial, Declaration { target: Some(sele), ..Declaration::new(varn, "war") });
    let spoils = trial.run(Command::Settle(id, Settlement { dice: dice(2), ..Settlement::default() })).effects[0].id;
    let war = trial.world().unwrap().treaties[0].id;
    trial.run(Realms::SetSecrecy(FactId::Effect(spoils), Secrecy::GM));
    trial.run(Ties::Name(war, "The Salt War".into()));
    trial.run(Ties::End(war, When::NOW));
    let mut changes = event(&trial, id).consequences;
    changes.retain(|it| !matches!(it.change, Change::Relation { .. }));
    trial.run(Command::SetChanges(id, changes));
    let check = |trial: &Trial| {
        let world = trial.world_for(Audience::Players, None).unwrap();
        assert_eq!((world.treaties[0].name.as_str(), world.open_treaties().count()), ("The Salt War", 0));
        assert!(world.values(varn).unwrap().coming.is_empty());
        assert_eq!(trial.world().unwrap().values(varn).unwrap().coming.len(), 1);
    };
    check(&trial);

    // The same in separate steps, with a restart between them.
    trial.run(Command::Reopen(id));
    trial.reopen();
    assert_eq!(trial.edition(Audience::Players).unwrap().event(id).unwrap().unwrap().consequences, []);
    trial.run(Command::Accept(id));
    check(&trial);
}

#[test]
fn a_reopened_event_does_not_hand_a_removed_players_secret_to_the_next_player() {
    use crate::campaign::setup::Command as Setup;
    use crate::campaign::society::Command as Realms;
    let mut trial = Trial::new();
    let varn = trial.society("Varn", Some("Ada"), &[]);
    let id = taxation(&mut trial, varn);
    let ada = trial.world().unwrap().players[0].id;
    let gain = trial.run(Command::Settle(id, Settlement { dice: dice(1), ..Settlement::default() })).effects[0].id;
    trial.run(Realms::SetSecrecy(FactId::Effect(gain), Secrecy::among([ada])));
    trial.run(Command::Reopen(id));
    trial.run(Setup::RemovePlayer(ada));
    trial.society("Sele", Some("Ben"), &[]);
    assert_eq!(trial.run(Command::Accept(id)).effects[0].secrecy, Secrecy::GM);
}

#[test]
fn an_accepted_war_that_is_made_a_taxation_keeps_its_words_and_dice_and_leaves_no_war() {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", Some("Ada"), &[]);
    let sele = trial.society("Sele", None, &[]);
    let war = Declaration { target: Some(sele), title: "The levy".into(), ..Declaration::new(varn, "war") };
    let id = trial.run(Command::Declare(war)).events[0].id;
    trial.run(Command::Settle(id, Settlement { dice: dice(1), rounds: None, permanent: false, outcome: None }));
    assert_eq!(trial.world().unwrap().open_treaties().count(), 1);

    trial.run(Command::SetKind(id, "taxation".into()));
    let now = event(&trial, id);
    assert_eq!((now.topic.key(), now.target, now.title.as_str()), ("taxation", None, "The levy"));
    // Fair against Normal, with the +1 that the dice gave.
    assert_eq!(now.verdict.unwrap().total(), Some(1));
    assert_eq!(trial.world().unwrap().open_treaties().count(), 0);
}
