//! Any sequence of commands can be undone and redone, across restarts.

use super::play::{Blow, Declaration, Settlement};
use super::society::{NewSociety, When};
use super::testing::Trial;
use super::*;
use crate::chance::{Chance, Seeded, pick};
use crate::fudge::{Dice, Level, Outcome};
use crate::words::Words;
use crate::world::{Duration, FactId, Pair, Ruleset, Secrecy};

/// Some command on what the campaign holds now. Many are refused, as they would be for a careless GM.
fn any_command(trial: &Trial, chance: &mut Seeded) -> Option<Command> {
    use {person::Command as People, play::Command as Play, relation::Command as Ties};
    use {setup::Command as Setup, society::Command as Realms, telling::Command as Telling};
    let world = trial.world().unwrap();
    let society = pick(chance, &world.societies)?.id;
    let other = pick(chance, &world.societies)?.id;
    let person = pick(chance, &world.persons).map(|person| person.id);
    let event = pick(chance, &world.events).map(|event| event.id);
    let subject = person.filter(|_| chance.happens(1, 4)).map_or(society.into(), Subject::from);
    let attribute = (*pick(chance, &world.rules.keys().collect::<Vec<_>>())?).clone();
    let level = Level::clamped(chance.below(9) as i32 - 4);
    let name = format!("Name {}", chance.below(40));
    let secrecy = pick(chance, &[Secrecy::PUBLIC, Secrecy::GM, world.secret_of(subject)])?.clone();
    let when = When::in_round(Round(chance.between(1, world.round.0.unsigned_abs()) as i32));
    Some(match chance.below(40) {
        0 => Realms::Add(NewSociety { player: Some("Cy".into()), secrecy, ..NewSociety::named(&name) }).into(),
        1 => Realms::Rate { subject, attribute, level, when }.into(),
        2 => Realms::Impose {
            subject,
            attribute,
            by: 1,
            duration: Duration::Rounds(2),
            label: name,
            when: When { secrecy, ..when },
        }
        .into(),
        3 => Realms::Rename { subject, name, when }.into(),
        4 => Realms::Split { society, name, when: When::NOW }.into(),
        5 => Realms::Merge { society, into: other, grows: true, when: When::NOW }.into(),
        6 => Realms::Revive(society, When::NOW).into(),
        7 => Realms::Remove(FactId::from(subject)).into(),
        8 | 9 => People::Add(person::NewPerson { name, society: Some(society), secrecy, ..Default::default() }).into(),
        10 => People::Die { person: person?, when: When::NOW, heir: None }.into(),
        11 => Ties::Set(vec![(Pair::new(society, other), level)], when).into(),
        12 => Ties::End(pick(chance, &world.treaties)?.id, When::NOW).into(),
        13 => Play::Draft.into(),
        14 => Play::AcceptDrafts.into(),
        15 => Play::StrikeAndSettle(society, Blow::Disaster(None), Settlement::default()).into(),
        16 => Play::Strike(society, Blow::Juncture(Some(other))).into(),
        17..=21 => {
            let preset = &pick(chance, &world.rules.presets)?.key;
            Play::Declare(Declaration { target: Some(other), ..Declaration::new(subject, preset) }).into()
        }
        22 => Play::Roll(event?, Dice::of_sum(level.value())).into(),
        23 => Play::Reroll(event?).into(),
        24 => Play::Override(event?, Outcome::of(level.value())).into(),
        25..=27 => Play::Settle(event?, Settlement::default()).into(),
        28 => Play::Void(event?).into(),
        29 => Play::Reopen(event?).into(),
        30 => Play::GoTo(*pick(chance, Phase::ALL)?).into(),
        31 => Play::CloseRound.into(),
        32 => Telling::AddNote { text: name, about: Some(subject), round: when.round, secrecy }.into(),
        33 => Telling::Write(telling::Text::Prose(event?), name).into(),
        34 => Telling::SetSecrecy(event?, secrecy).into(),
        35 => Setup::Prepare(chance.happens(1, 2)).into(),
        36 => Setup::Reveal(setup::Piece::Everything).into(),
        37 => Setup::RemovePlayer(pick(chance, &world.players)?.id).into(),
        38 => {
            let rules = Ruleset { expected_result: !world.rules.expected_result, ..(*world.rules).clone() };
            house::Command::Replace { rules: Box::new(rules), name }.into()
        }
        _ => trial.simulation().ok()?.play(1, &Default::default()).ok()?.into(),
    })
}

#[test]
fn do_reopen_undo_gives_the_state_before_and_redo_the_state_after() {
    let mut done = 0;
    for seed in 0..6 {
        let mut trial = Trial::seeded(seed);
        let chance = &mut Seeded::new(seed);
        for (name, player) in [("Varn", Some("Ada")), ("Sele", Some("Ben")), ("Kharg", None), ("Isk", None)] {
            trial.society(name, player, &[]);
        }
        let mut states = vec![trial.dump().unwrap()];
        for _ in 0..50 {
            let Some(command) = any_command(&trial, chance) else { continue };
            let context = format!("seed {seed}: {command:?}");
            let before = states.last().unwrap();
            let changed = match trial.execute(command) {
                Ok(receipt) => receipt.changed,
                Err(Error::Refused(_)) => false,
                Err(error) => panic!("{context}: {error}"),
            };
            let after = trial.dump().unwrap();
            if !changed {
                assert!(after == *before, "{context}");
                continue;
            }
            trial.reopen();
            trial.undo().unwrap();
            assert!(trial.dump().unwrap() == *before, "undoing {context}");
            trial.redo().unwrap();
            assert!(trial.dump().unwrap() == after, "redoing {context}");
            states.push(after);
            done += 1;
        }
        trial.reopen();
        assert_eq!(trial.damage().unwrap(), Vec::<String>::new(), "seed {seed}");
        for state in states.iter().rev().skip(1) {
            trial.undo().unwrap();
            assert!(trial.dump().unwrap() == *state, "seed {seed}, going all the way back");
        }
    }
    assert!(done > 120, "only {done} commands went through");
}
