//! Duels in a real campaign file: what they change, what survives, and who learns of them.

use super::*;
use crate::campaign::play::{self, Declaration};
use crate::campaign::testing::Trial;
use crate::campaign::{Receipt, person, telling};
use crate::clio::Setup;
use crate::fudge::Dice;
use crate::world::{Round, Secrecy, Status};

struct Table {
    trial: Trial,
    hero: PersonId,
    /// Varn's taxation: Fair against Normal.
    action: EventId,
}

impl Table {
    fn new() -> Self {
        let mut trial = Trial::new();
        let varn = trial.society("Varn", Some("Ada"), &[]);
        let hero = trial.person("Ysolde", varn);
        let action = trial.run(play::Command::Declare(Declaration::new(varn, "taxation"))).event().unwrap().id;
        Self { trial, hero, action }
    }

    fn plan(&self, pools: [&str; 3]) -> NewDuel {
        let pools = pools.map(|faces| faces.parse::<Pool>().unwrap());
        let setup = Setup { dice: pools.map(Pool::len), ..Setup::usual(2, false) };
        let new = NewDuel::new(Figure::Person(self.hero), Figure::Named("the winter".into()), setup);
        NewDuel { linked: Some(self.action), rolled: pools.map(Some), ..new }
    }

    fn start(&mut self, new: NewDuel) -> EventId {
        self.trial.run(new).event().unwrap().id
    }

    fn play(&mut self, duel: EventId, typed: &str, dice: &str, detail: &str) -> Receipt {
        let play = self.sheet(duel).duel.game.read_move(typed).unwrap();
        let rolled = Some(dice.parse().unwrap()).filter(|_| !dice.is_empty());
        self.trial.run(Command::Play { duel, play, rolled, detail: detail.into() })
    }

    fn sheet(&self, duel: EventId) -> DuelSheet {
        self.trial.duel(duel).unwrap()
    }

    fn known(&self, duel: EventId) -> Option<DuelSheet> {
        self.trial.edition(Audience::Players).unwrap().duel(duel).unwrap()
    }

    fn action(&self) -> Event {
        self.trial.world().unwrap().event(self.action).unwrap().clone()
    }

    fn modifiers(&self) -> Vec<i32> {
        self.action().check.unwrap().modifiers.iter().map(|modifier| modifier.by).collect()
    }

    fn threads(&self) -> Vec<String> {
        self.trial.world().unwrap().threads.iter().map(|thread| thread.text.clone()).collect()
    }

    fn traits(&self) -> Vec<String> {
        self.trial.world().unwrap().person(self.hero).unwrap().traits.iter().map(|held| held.name.clone()).collect()
    }
}

/// Up to Nemesis's gift, with 6 2 for the hero, 1 for the antagonist and 1 for Nemesis.
fn gifted(table: &mut Table) -> EventId {
    let virtue = Some(Strength { name: "Valour".into(), dots: 1 });
    let duel = table.start(NewDuel { virtue, opening: "Snow fell.".into(), ..table.plan(["5 3", "5 4", "2 1"]) });
    table.play(duel, "take 5 with 5", "6", "She sets out");
    table.play(duel, "take 3 with 4", "1", "");
    table.play(duel, "offer 2", "", "");
    table.play(duel, "accept", "", "");
    duel
}

fn won(table: &mut Table) -> EventId {
    let duel = gifted(table);
    table.trial.reopen();
    table.play(duel, "take 1 with 2 from antagonist", "3", "The pass opens!");
    table.play(duel, "pass", "", "");
    table.play(duel, "take 1 with 3", "3", "");
    duel
}

#[test]
fn a_three_seat_duel_survives_a_restart_and_leaves_its_consequences() {
    let mut table = Table::new();
    let duel = won(&mut table);
    assert_eq!((table.sheet(duel).duel.outcome, table.modifiers()), (Some(Outcome::Victory), vec![2]));
    assert_eq!(table.threads(), ["Nemesis has yet to name the price of her gift."]);

    // Seven moves, and a closing detail for each of her two dice.
    for (number, words) in [(9, "She is home."), (4, "Her guide is lost.")] {
        table.trial.run(Command::Write(duel, Text::Detail(number), words.into()));
    }
    assert!(table.trial.refused(Command::Write(duel, Text::Detail(10), "More".into())).contains("no move 10"));
    table.trial.run(Command::Mark(duel, "Frostbitten".into()));
    assert_eq!(table.threads(), ["Nemesis’s price: Her guide is lost."]);
    assert_eq!(table.traits(), ["Valour", "Frostbitten"]);

    let legend = |table: &Table| {
        let edition = table.trial.edition(Audience::Players).unwrap();
        edition.history(Round::FIRST..=Round::FIRST, crate::edition::HistoryDepth::Whole).unwrap().duels[0].legend()
    };
    assert_eq!(legend(&table), "Snow fell.\n\nShe sets out. Her guide is lost. The pass opens! She is home.");
    table.trial.run(telling::Command::Write(telling::Text::Prose(duel), "My own words.".into()));
    assert_eq!(legend(&table), "My own words.");
}

#[test]
fn undoing_the_last_move_reopens_the_duel_and_the_same_dice_fall_again() {
    let mut table = Table::new();
    let duel = table.start(table.plan(["6 1", "3", ""]));
    let before = table.sheet(duel);
    assert_eq!(table.play(duel, "take 3 with 6", "", "").name, "Ysolde takes a 3 with 6");
    let after = table.sheet(duel);
    table.trial.undo().unwrap();
    assert_eq!((table.sheet(duel), table.modifiers()), (before, vec![]));
    table.play(duel, "take 3 with 6", "", "");
    assert_eq!(table.sheet(duel), after);
}

#[test]
fn a_roll_that_has_fallen_is_read_anew_and_duels_count_for_two_at_most() {
    let mut table = Table::new();
    table.trial.run(play::Command::Roll(table.action, Dice::of_sum(-1)));
    table.trial.run(play::Command::Accept(table.action));
    for _ in 0..2 {
        let duel = table.start(table.plan(["6 1", "3", ""]));
        table.play(duel, "take 3 with 6", "", "");
        assert_eq!(table.action().verdict.unwrap().total(), Some(1));
    }
    assert!(table.action().changes().all(|change| matches!(change, Change::Effect { by: 1, .. })));
}

#[test]
fn a_hero_of_the_target_turns_the_roll_the_other_way() {
    let mut table = Table::new();
    let sele = table.trial.society("Sele", None, &[]);
    let raid = Declaration { target: table.action().society, ..Declaration::new(sele, "raid") };
    table.action = table.trial.run(play::Command::Declare(raid)).event().unwrap().id;
    let duel = table.start(table.plan(["6 1", "3", ""]));
    table.play(duel, "concede antagonist", "", "");
    assert_eq!(table.modifiers(), [-2]);
}

#[test]
fn the_gm_may_decree_void_restore_or_remove_a_duel() {
    let mut table = Table::new();
    let duel = won(&mut table);
    table.trial.run(Command::Mark(duel, "Frostbitten".into()));
    for (outcome, modifiers) in [(Outcome::Ruin, vec![]), (Outcome::Defeat, vec![-2])] {
        table.trial.run(Command::Decree(duel, outcome));
        assert_eq!((table.modifiers(), table.threads().len(), table.traits().len()), (modifiers, 1, 2));
    }
    table.trial.run(Command::Remove(duel));
    assert_eq!((table.modifiers(), table.threads().len(), table.traits()), (vec![], 0, vec!["Valour".into()]));
    table.trial.undo().unwrap();

    table.trial.run(play::Command::Void(duel));
    assert_eq!((table.modifiers(), table.threads().len(), table.known(duel)), (vec![], 0, None));
    table.trial.run(play::Command::Reopen(duel));
    assert_eq!((table.modifiers(), table.threads().len()), (vec![-2], 1));
    assert_eq!(table.traits(), ["Valour", "Frostbitten"]);
    assert_eq!(table.sheet(duel).event.status, Status::Accepted);
}

#[test]
fn a_corrected_name_is_corrected_in_a_duels_words() {
    use crate::campaign::society::Command as Sheet;
    let mut table = Table::new();
    let duel = won(&mut table);
    let sele = table.trial.society("Sele", None, &[]);
    table.trial.run(Command::Write(duel, Text::Stakes, "The road to Sele".into()));
    table.trial.run(Command::Write(duel, Text::Detail(1), "Sele's gate held.".into()));
    table.trial.run(Sheet::Respell { subject: sele.into(), name: "Selle".into(), round: None });
    let sheet = table.sheet(duel);
    assert_eq!((&*sheet.duel.stakes, &*sheet.moves[0].detail), ("The road to Selle", "Selle's gate held."));
}

#[test]
fn an_illegal_move_or_set_up_is_refused_and_changes_nothing() {
    let mut table = Table::new();
    let twice = NewDuel { antagonist: Figure::Person(table.hero), ..table.plan(["6 1", "3", ""]) };
    assert!(table.trial.refused(twice).contains("cannot be both sides"));
    let miscounted = NewDuel { hero: Figure::Named("Bran".into()), ..table.plan(["7 1", "3", ""]) };
    assert!(table.trial.refused(miscounted).contains("A d6 has no 7"));
    assert_eq!(table.trial.world().unwrap().persons.len(), 1);

    let duel = table.start(table.plan(["6 1", "3", ""]));
    let pass = Command::Play { duel, play: Move::Pass, rolled: None, detail: String::new() };
    assert!(table.trial.refused(pass).starts_with("A seat that can capture must."));
    assert!(table.sheet(duel).moves.is_empty());
}

#[test]
fn the_app_waits_while_a_human_antagonist_holds_her_reroll() {
    let mut table = Table::new();
    let sitters = [Sitter::App, Sitter::Gm, Sitter::Gm];
    let duel = table.start(NewDuel { sitters, app_opens: true, ..table.plan(["6 5", "3 3", ""]) });
    assert!(table.sheet(duel).moves.is_empty());
    table.play(duel, "reroll 3", "6", "");
    table.trial.run(Command::Continue(duel));
    assert_eq!((table.sheet(duel).moves.len(), table.sheet(duel).duel.game.turn), (2, Seat::Antagonist));
    table.trial.run(Command::PlayOut(duel));
    assert!(table.sheet(duel).duel.outcome.is_some());
}

#[test]
fn a_duel_is_as_secret_as_its_action_and_comes_out_with_it() {
    let mut table = Table::new();
    table.trial.run(telling::Command::SetSecrecy(table.action, Secrecy::GM));
    let duel = gifted(&mut table);
    let players = table.trial.world_for(Audience::Players, None).unwrap();
    assert!(table.known(duel).is_none() && players.threads.is_empty() && players.persons[0].traits.is_empty());
    table.trial.run(telling::Command::SetSecrecy(table.action, Secrecy::PUBLIC));
    assert_eq!(table.known(duel).unwrap().threads.len(), 1);
}

#[test]
fn a_duel_made_public_betrays_neither_a_secret_antagonist_nor_a_secret_action() {
    let mut table = Table::new();
    table.trial.run(telling::Command::SetSecrecy(table.action, Secrecy::GM));
    let spy = person::NewPerson { name: "Maro".into(), secrecy: Secrecy::GM, ..Default::default() };
    let spy = table.trial.run(person::Command::Add(spy)).subject().unwrap().person().unwrap();
    let duel = table.start(NewDuel { antagonist: Figure::Person(spy), ..table.plan(["6 1", "3", ""]) });
    table.trial.run(telling::Command::SetSecrecy(duel, Secrecy::PUBLIC));
    let known = table.known(duel).unwrap();
    assert_eq!((known.name(Seat::Antagonist), known.duel.antagonist, known.duel.linked), ("a stranger", None, None));
    assert!(!format!("{known:?}").contains("Maro"));
}
