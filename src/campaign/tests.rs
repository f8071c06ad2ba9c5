//! The one door: transactions, undo steps and stale views, on real files.

use super::testing::Trial;
use super::*;
use crate::fudge::Level;
use crate::world::{Duration, FactId, Pair, Role, Secrecy, SocietyId};

fn effect(society: SocietyId, by: i32, duration: Duration, secrecy: Secrecy) -> society::Command {
    let (subject, attribute) = (society.into(), "wealth".into());
    society::Command::Impose {
        subject,
        attribute,
        by,
        duration,
        label: "A windfall".into(),
        when: society::When { secrecy, ..society::When::NOW },
    }
}

fn wealth(trial: &Trial, society: SocietyId) -> [i32; 5] {
    [1, 2, 3, 4, 90].map(|round| trial.value(society, "wealth", round))
}

#[test]
fn an_effect_that_the_gm_adds_starts_at_once_and_covers_its_rounds() {
    let expected = [
        (Duration::Rounds(0), [0, 0, 0, 0, 0]),
        (Duration::Rounds(1), [1, 0, 0, 0, 0]),
        (Duration::Rounds(3), [1, 1, 1, 0, 0]),
        (Duration::Permanent, [1, 1, 1, 1, 1]),
    ];
    for (duration, values) in expected {
        let mut trial = Trial::new();
        let varn = trial.society("Varn", None, &[]);
        trial.run(effect(varn, 1, duration, Secrecy::PUBLIC));
        assert_eq!(wealth(&trial, varn), values, "{duration}");
    }
}

#[test]
fn stacked_effects_are_clamped_once_and_expire_apart() {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", None, &[("wealth", 3)]);
    trial.run(effect(varn, 2, Duration::Rounds(2), Secrecy::PUBLIC));
    trial.run(effect(varn, 1, Duration::Rounds(3), Secrecy::PUBLIC));
    assert_eq!(wealth(&trial, varn), [4, 4, 4, 3, 3]);
    // 3 + 2 + 1 − 2 = 4; clamping along the way would give 2.
    trial.run(effect(varn, -2, Duration::Rounds(1), Secrecy::PUBLIC));
    assert_eq!(trial.value(varn, "wealth", 1), 4);
}

#[test]
fn a_rating_supersedes_the_permanent_steps_before_it_and_no_others() {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", None, &[]);
    trial.run(effect(varn, 2, Duration::Permanent, Secrecy::PUBLIC));
    let rate = |tx: &mut Tx| {
        tx.set_rating(varn.into(), "wealth".into(), Level::clamped(-1), &tx.decree(None, Secrecy::PUBLIC)?)
    };
    trial.transact(rate).unwrap();
    assert_eq!(wealth(&trial, varn), [-1; 5]);
    trial.run(effect(varn, -1, Duration::Permanent, Secrecy::PUBLIC));
    assert_eq!(wealth(&trial, varn), [-2; 5]);
}

#[test]
fn players_count_only_the_effects_that_they_know() {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", Some("Ada"), &[]);
    let ada = trial.find_player("ada").unwrap();
    trial.run(effect(varn, 1, Duration::Permanent, Secrecy::GM));
    trial.run(effect(varn, 2, Duration::Permanent, Secrecy::among([ada])));
    for round in [1, 90] {
        let seen = [Audience::Gm, Audience::Player(ada), Audience::Players].map(|audience| {
            trial.world_for(audience, Some(Round(round))).unwrap().values(varn).unwrap().level(&"wealth".into()).value()
        });
        assert_eq!(seen, [3, 2, 0]);
    }
}

#[test]
fn a_removed_player_leaves_no_secret_to_the_next() {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", Some("Ada"), &[]);
    let ada = trial.find_player("Ada").unwrap();
    trial.run(effect(varn, 1, Duration::Permanent, Secrecy::among([ada])));
    trial.run(setup::Command::RemovePlayer(ada));
    trial.run(setup::Command::AddPlayer("Ben".into()));
    let world = trial.world_for(trial.find_audience("Ben").unwrap(), None).unwrap();
    assert_eq!((world.societies[0].player, world.societies[0].values.effects.len()), (None, 0));
}

#[test]
fn edits_of_one_text_are_one_step_that_outlasts_a_restart() {
    let mut trial = Trial::new();
    let note = telling::Command::AddNote { text: "One".into(), about: None, round: None, secrecy: Secrecy::PUBLIC };
    let id = trial.run(note).event().unwrap().id;
    for text in ["One t", "One two"] {
        trial.run(telling::Command::Write(telling::Text::Prose(id), text.into()));
    }
    assert!(!trial.run(telling::Command::Write(telling::Text::Prose(id), "One two".into())).changed);
    let prose = |trial: &Trial| trial.world().unwrap().events[0].prose.clone();
    trial.reopen();
    assert_eq!(trial.undo().unwrap(), "write about Note");
    assert_eq!(prose(&trial), "One");
    trial.reopen();
    trial.redo().unwrap();
    assert_eq!(prose(&trial), "One two");
}

#[test]
fn a_refused_command_changes_nothing() {
    let mut trial = Trial::new();
    let add = |name| society::Command::Add(society::NewSociety::named(name)).into();
    let message = trial.refused(Command::Batch("add two".into(), vec![add("Říše"), add("ŘÍŠE")]));
    assert_eq!(message, "There is a society called Říše already. Choose another name.");
    assert!(trial.world().unwrap().societies.is_empty());
    assert_eq!(trial.steps().unwrap(), Steps::default());
}

#[test]
fn what_is_prepared_shows_only_once_revealed() {
    let mut trial = Trial::new();
    trial.run(setup::Command::Prepare(true));
    let isk = trial.society("Isk", None, &[("power", 2)]);
    let text = "Sails in the north.".into();
    let about = Some(isk.into());
    let id = trial.run(telling::Command::AddNote { text, about, round: None, secrecy: Secrecy::PUBLIC }).events[0].id;
    let seen = |trial: &Trial| trial.world_for(Audience::Players, None).unwrap();
    assert_eq!((seen(&trial).societies.len(), seen(&trial).events.len()), (0, 0));
    trial.run(setup::Command::Reveal(setup::Piece::Event(id)));
    assert_eq!((seen(&trial).level(isk, Role::Power).value(), seen(&trial).events.len()), (2, 1));
    assert_eq!(trial.prepared().unwrap(), []);
    assert_eq!(
        trial
            .edition(Audience::Players)
            .unwrap()
            .history(Round::FIRST..=Round::LAST, crate::edition::HistoryDepth::Whole)
            .unwrap()
            .events
            .len(),
        1
    );
}

#[test]
fn a_public_step_in_relations_betrays_no_secret_level() {
    let mut trial = Trial::new();
    let (varn, sele) = (trial.society("Varn", None, &[]), trial.society("Sele", None, &[]));
    let pair = Pair::new(varn, sele);
    let secretly = society::When { secrecy: Secrecy::GM, ..society::When::NOW };
    trial.run(relation::Command::Set(vec![(pair, Level::clamped(-3))], secretly));
    trial.run(relation::Command::Shift(vec![pair], 1, society::When::NOW));
    let seen = |audience| trial.world_for(audience, None).unwrap().relation(varn, sele).value();
    assert_eq!([Audience::Gm, Audience::Players].map(seen), [-2, 1]);
}

#[test]
fn the_total_of_old_permanent_steps_follows_every_edit_and_undo() {
    use society::{Command as Sheet, When};
    let mut trial = Trial::new();
    let varn = trial.society("Varn", None, &[("wealth", -1)]);
    let subject = Subject::from(varn);
    let duration = Duration::Permanent;
    let step = |by, round| {
        let label = String::new();
        let when = When::in_round(Round(round));
        Sheet::Impose { subject, attribute: "wealth".into(), by, duration, label, when }
    };
    (1..50).for_each(|_| drop(trial.run(play::Command::CloseRound)));
    let first = trial.run(step(1, 2)).effects[0].id;
    trial.run(step(2, 5));
    trial.run(step(-1, 45));
    // As the GM and the players see it: −1 + 1 + 2 − 1.
    let seen = |trial: &Trial| {
        let wealth = |audience| trial.world_for(audience, None).unwrap().level(varn, Role::Economy).value();
        [Audience::Gm, Audience::Players].map(wealth)
    };
    assert_eq!((seen(&trial), trial.value(varn, "wealth", 40)), ([1, 1], 2));
    let rate = Sheet::Rate { subject, attribute: "wealth".into(), level: Level::FAIR, when: When::in_round(Round(3)) };
    for (command, values) in [
        (Sheet::EditEffect { id: first, by: 3, duration, label: String::new() }, [3, 3]),
        (Sheet::EditEffect { id: first, by: 1, duration: Duration::Rounds(2), label: String::new() }, [0, 0]),
        (Sheet::SetSecrecy(FactId::Effect(first), Secrecy::GM), [1, 0]),
        (Sheet::Remove(FactId::Effect(first)), [0, 0]),
        (rate, [1, 1]),
    ] {
        trial.run(command);
        assert_eq!((seen(&trial), trial.store.damage().unwrap()), (values, vec![]));
        trial.undo().unwrap();
        assert_eq!(seen(&trial), [1, 1]);
    }
}
