//! The long stories: their causes, their names and their ends.

use super::sense::{against, crown, told_with};
use super::{WHOLE, act, chapter, chapters, document, simulated, two, words};
use crate::campaign::person::{self, NewPerson, Succession};
use crate::campaign::play::{Blow, Command as Play, Declaration};
use crate::campaign::relation::{self, NewTreaty};
use crate::campaign::society::When;
use crate::campaign::telling::{self, Text};
use crate::campaign::testing::Trial;
use crate::chronicle::{Request, Templates, Theme, accounts};
use crate::fudge::{Level, Outcome};
use crate::press::markdown;
use crate::progress::Progress;
use crate::world::{Audience, KinKind, Pair, Prominence, Reason, Round, Secrecy, SocietyId, TreatyKind, Year};

/// Each of the grounds of war as its own key.
const GROUNDS: &str = "[war.grounds.raid] RAID {{ ago }}\n[war.grounds.defeat] DEFEAT\n[war.grounds.feud] FEUD\n\
    [war.grounds.enmity] ENMITY\n[war.grounds.none] NONE";

pub(super) fn pass(trial: &mut Trial, rounds: usize) {
    (0..rounds).for_each(|_| drop(trial.run(Play::CloseRound)));
}

pub(super) fn declare_war(trial: &mut Trial, attacker: SocietyId, defender: SocietyId) {
    trial.run(relation::Command::Begin(NewTreaty::new(TreatyKind::War, attacker, Some(defender))));
}

pub(super) fn make_peace(trial: &mut Trial) {
    let war = trial.world().unwrap().open_treaties().find(|it| it.kind == TreatyKind::War).unwrap().id;
    trial.run(relation::Command::End(war, When::NOW));
}

#[test]
fn a_chapter_never_changes_for_what_happens_after_it() {
    let mut campaign = simulated(12);
    let told = |campaign: &crate::campaign::Campaign| -> Vec<_> {
        let book = document(campaign, Audience::Players, &WHOLE);
        chapters(&book).iter().take(12).map(|it| (it.title.clone(), words(&it.blocks))).collect()
    };
    let before = told(&campaign);
    campaign.simulate(12, &Progress::default()).unwrap();
    assert_eq!(told(&campaign), before);
}

#[test]
fn what_the_gm_writes_in_one_chapter_shifts_no_word_of_the_next() {
    let (mut trial, ash, _) = two();
    let mut taxes = Vec::new();
    for _ in 0..3 {
        taxes.push(act(&mut trial, Declaration::new(ash, "taxation"), Outcome::Success));
        pass(&mut trial, 1);
    }
    let third = chapter(&trial, Audience::Players, 3);
    assert_ne!(third, chapter(&trial, Audience::Players, 2));
    trial.run(telling::Command::Write(Text::Prose(taxes[0]), "Salt was taxed.".into()));
    trial.run(telling::Command::SetProminence(taxes[1], Prominence::Omitted));
    assert_eq!(chapter(&trial, Audience::Players, 3), third);
}

#[test]
fn a_raid_is_the_cause_and_the_name_of_a_war_unless_it_was_secret_omitted_or_beaten_off() {
    for (outcome, secret, prominence, is_cause) in [
        (Outcome::Success, false, Prominence::Auto, true),
        (Outcome::Success, true, Prominence::Auto, false),
        (Outcome::Success, false, Prominence::Omitted, false),
        (Outcome::Failure, false, Prominence::Auto, false),
    ] {
        let (mut trial, ash, elm) = two();
        let raid = act(&mut trial, Declaration { secret: Some(secret), ..against(elm, "raid", ash) }, outcome);
        trial.run(telling::Command::SetProminence(raid, prominence));
        pass(&mut trial, 2);
        declare_war(&mut trial, ash, elm);
        assert_eq!(told_with(&trial, GROUNDS, 3).contains("RAID twenty years before."), is_cause);
        assert!(
            [Audience::Players, Audience::Gm]
                .iter()
                .all(|it| chapter(&trial, *it, 3).contains("the Raiders’ War") == is_cause)
        );
    }
}

#[test]
fn a_war_is_summed_up_from_battles_long_past_and_the_defeat_is_the_cause_of_the_next() {
    let (mut trial, ash, elm) = two();
    declare_war(&mut trial, ash, elm);
    act(&mut trial, against(ash, "war", elm), Outcome::Failure);
    pass(&mut trial, 9);
    make_peace(&mut trial);
    pass(&mut trial, 2);
    declare_war(&mut trial, ash, elm);
    let summed = told_with(&trial, "[war.verdict] {{ victor }} won {{ war }} in {{ length }}", 10);
    assert!(summed.contains("Elm won the War of Ash and Elm in ninety years."), "{summed}");
    let next = told_with(&trial, GROUNDS, 12);
    assert!(next.contains("DEFEAT.") && next.contains("the War of Revenge"), "{next}");
}

#[test]
fn three_wars_are_a_feud_and_an_attack_on_an_ally_is_a_betrayal() {
    let (mut trial, ash, elm) = two();
    for _ in 0..2 {
        declare_war(&mut trial, ash, elm);
        make_peace(&mut trial);
        pass(&mut trial, 1);
    }
    trial.run(relation::Command::Begin(NewTreaty::new(TreatyKind::Alliance, ash, Some(elm))));
    pass(&mut trial, 2);
    declare_war(&mut trial, elm, ash);
    let sections = "[remark.feud] war {{ number }}\n[remark.betrayal] {{ society }} broke {{ span }} of faith";
    let told = told_with(&trial, sections, 5);
    assert!(told.contains("Elm broke twenty years of faith. War three."), "{told}");

    let all = accounts(&trial.edition(Audience::Players).unwrap(), &Templates::ours(), None, None).unwrap();
    let count = |theme| all.iter().filter(|it| it.theme == theme).count();
    assert_eq!([Theme::War, Theme::Feud, Theme::Betrayal].map(count), [3, 1, 1]);
    assert_eq!(
        all.iter().find(|it| it.theme == Theme::Feud).unwrap().summary,
        "Ash and Elm fought three wars in fifty years."
    );
}

#[test]
fn a_non_player_war_records_a_reason_only_if_everybody_knew_it() {
    for (secrecy, reason, grounds) in [(Secrecy::PUBLIC, Some(Reason::Enmity), "ENMITY."), (Secrecy::GM, None, "NONE.")]
    {
        let mut trial = Trial::new();
        let [ash, elm] = ["Ash", "Elm"].map(|name| trial.society(name, None, &[]));
        let when = When { secrecy, ..When::NOW };
        trial.run(relation::Command::Set(vec![(Pair::new(ash, elm), Level::clamped(-2))], when));
        let war = trial.run(Play::Strike(ash, Blow::Happening("war".into()))).events[0].clone();
        trial.run(Play::AcceptDrafts);
        assert_eq!(war.reason, reason);
        assert!(told_with(&trial, GROUNDS, 1).contains(grounds));
    }
}

#[test]
fn a_reign_is_summed_up_by_its_wars_and_the_fourth_of_a_line_is_counted() {
    let (mut trial, ash, elm) = two();
    let mut ruler = crown(&mut trial, "Hob", ash, Secrecy::PUBLIC);
    declare_war(&mut trial, ash, elm);
    act(&mut trial, against(elm, "war", ash), Outcome::Failure);
    make_peace(&mut trial);
    for (name, year) in [("Ned", 415), ("Sim", 425), ("Wat", 435)] {
        pass(&mut trial, 1);
        let new = NewPerson { name: name.into(), society: Some(ash), ..NewPerson::default() };
        let heir = trial.run(person::Command::Add(new)).subject().unwrap().person().unwrap();
        trial.run(person::Command::AddKin {
            person: heir,
            kind: KinKind::Parent,
            relative: ruler,
            secrecy: Secrecy::PUBLIC,
        });
        trial.run(person::Command::Die {
            person: ruler,
            when: When::in_year(Year(year)),
            heir: Some(Succession::to(heir)),
        });
        ruler = heir;
    }
    let sections =
        "[reign.won] {{ they }} won {{ names }}\n[reign.line] {{ ordinal }} from {{ former }}, {{ length }} on";
    let [second, fourth] = [2, 4].map(|round| told_with(&trial, sections, round));
    assert!(second.contains("He won the war with Elm."), "{second}");
    assert!(fourth.contains("Fourth from Hob, thirty-four years on."), "{fourth}");
}

#[test]
fn a_great_war_has_a_page_and_a_place_in_the_story_so_far() {
    let (mut trial, ash, elm) = two();
    declare_war(&mut trial, ash, elm);
    for _ in 0..4 {
        act(&mut trial, against(ash, "war", elm), Outcome::PartialSuccess);
        pass(&mut trial, 1);
    }
    make_peace(&mut trial);
    pass(&mut trial, 8);
    let [book, handout] = [WHOLE, Request::StorySoFar].map(|it| markdown(&document(&trial, Audience::Players, &it)));
    let summary = "Ash went to war with Elm in 401–410.";
    assert!(book.contains(&format!("## The War of Ash and Elm\n\n*401–450*\n\n{summary}")), "{book}");
    assert!(book.contains("| Elm | 401–530 |") && handout.contains(summary), "{book}{handout}");
    let early = Request::Book { rounds: Some(Round(1)..=Round(4)), society: None };
    assert!(!markdown(&document(&trial, Audience::Players, &early)).contains(summary));
}
