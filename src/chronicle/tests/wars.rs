//! What a reader is told of a war: its name, why it began, who won it and what changed.

use super::sense::{against, told_with};
use super::stories::{declare_war, make_peace, pass};
use super::{act, two};
use crate::campaign::play::{Blow, Command as Play, Declaration, Settlement};
use crate::campaign::relation::{self, NewTreaty};
use crate::campaign::testing::Trial;
use crate::chronicle::{Templates, Theme, accounts};
use crate::fudge::Outcome;
use crate::world::{Audience, Change, Duration, SocietyId, TreatyKind};

/// A battle with just these changes.
fn battle(trial: &mut Trial, order: Declaration, outcome: Outcome, changes: Vec<Change>) {
    let id = trial.run(Play::Declare(order)).events[0].id;
    trial.run(Play::Settle(id, Settlement { outcome: Some(outcome), ..Settlement::default() }));
    trial.run(Play::SetChanges(id, changes.into_iter().map(Into::into).collect()));
}

/// Raided in one round, the victim goes to war in the next, and makes peace.
fn avenge(trial: &mut Trial, victim: SocietyId, raider: SocietyId) {
    act(trial, against(raider, "raid", victim), Outcome::Success);
    pass(trial, 1);
    declare_war(trial, victim, raider);
    make_peace(trial);
    pass(trial, 1);
}

#[test]
fn wars_on_the_same_grounds_have_names_of_their_own_unless_the_same_two_fight_again() {
    let (mut trial, ash, elm) = two();
    let fir = trial.society("Fir", None, &[]);
    [(ash, elm), (ash, fir), (elm, ash)].into_iter().for_each(|(victim, raider)| avenge(&mut trial, victim, raider));
    let wars =
        accounts(&trial.edition(Audience::Players).unwrap(), &Templates::ours(), None, Some(Theme::War)).unwrap();
    let names: Vec<&str> = wars.iter().map(|war| war.title.as_str()).collect();
    assert_eq!(names, ["The Raiders’ War", "The War of the Burnings", "The Second Raiders’ War"]);
}

#[test]
fn a_war_of_one_round_has_its_cause_its_winner_and_its_result() {
    let sections = "[war.because] because of {{ topic }}\n[war.verdict.brief] {{ victor }} won\n\
        [war.gains.ground] {{ society }} grew\n[war.gains.none] nothing moved";
    for (steps, result) in [(0, "Elm won. Nothing moved."), (1, "Elm won. Elm grew.")] {
        let (mut trial, ash, elm) = two();
        act(&mut trial, against(elm, "raid", ash), Outcome::Success);
        declare_war(&mut trial, ash, elm);
        let gain = (steps > 0).then(|| Change::effect(elm, "scope".into(), steps, Duration::Permanent));
        battle(&mut trial, against(ash, "war", elm), Outcome::Failure, Vec::from_iter(gain));
        make_peace(&mut trial);
        let text = told_with(&trial, sections, 1);
        assert!(text.contains("Because of the harrying of Ash by Elm.") && text.ends_with(result), "{text}");
    }
}

#[test]
fn a_treaty_that_a_war_breaks_is_not_said_to_lapse() {
    let (mut trial, ash, elm) = two();
    trial.run(relation::Command::Begin(NewTreaty::new(TreatyKind::Pact, ash, Some(elm))));
    pass(&mut trial, 2);
    act(&mut trial, against(ash, "war", elm), Outcome::PartialSuccess);
    let text = told_with(&trial, "[end.pact] LAPSED\n[remark.betrayal] BETRAYED", 3);
    assert!(text.contains("BETRAYED") && !text.contains("LAPSED"), "{text}");
}

#[test]
fn a_society_that_was_attacked_is_not_said_to_have_had_a_quiet_time() {
    let (mut trial, ash, _) = two();
    let fir = trial.society("Fir", Some("Ben"), &[]);
    act(&mut trial, against(ash, "raid", fir), Outcome::Success);
    pass(&mut trial, 2);
    let [first, second] = [1, 2].map(|round| told_with(&trial, "[quiet] {{ society }} dozed", round));
    assert!(!first.contains("dozed") && second.contains("Fir dozed"), "{first}\n{second}");
}

#[test]
fn a_blockade_is_not_called_a_raid_and_a_defeat_names_its_war() {
    let (mut trial, ash, elm) = two();
    act(&mut trial, against(elm, "block", ash), Outcome::Success);
    pass(&mut trial, 1);
    declare_war(&mut trial, ash, elm);
    battle(&mut trial, against(ash, "war", elm), Outcome::Failure, Vec::new());
    make_peace(&mut trial);
    pass(&mut trial, 1);
    declare_war(&mut trial, ash, elm);
    let sections = "[war.grounds.blockade] BLOCKADE\n[war.grounds.defeat] beaten in {{ war }}";
    let [second, third] = [2, 3].map(|round| told_with(&trial, sections, round));
    assert!(second.contains("BLOCKADE.") && third.contains("Beaten in the War of the Blockade."), "{second}\n{third}");
}

#[test]
fn a_crisis_is_told_with_the_raid_before_it_unless_that_was_secret() {
    for secret in [false, true] {
        let (mut trial, ash, elm) = two();
        act(&mut trial, Declaration { secret: Some(secret), ..against(elm, "raid", ash) }, Outcome::Success);
        pass(&mut trial, 2);
        let crisis = trial.run(Play::Strike(ash, Blow::Juncture(Some(elm)))).events[0].id;
        trial.run(Play::Settle(crisis, Settlement { outcome: Some(Outcome::Success), ..Settlement::default() }));
        let text = told_with(&trial, "[crisis.after.raid] {{ clause }}, {{ span }} after {{ society }} raided", 3);
        assert_eq!(text.contains("twenty years after Elm raided"), !secret, "{text}");
    }
}
