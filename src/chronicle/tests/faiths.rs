//! A faith's spread as a long story.

use super::sense::told_with;
use super::stories::pass;
use super::two;
use crate::campaign::faith::{Command, NewFaith};
use crate::campaign::society::When;
use crate::campaign::testing::Trial;
use crate::chronicle::{Account, Templates, Theme, accounts};
use crate::fudge::Level;
use crate::world::{Audience, FaithId, Secrecy, SocietyId};

/// The Lamp arises in Ash in round 1, and reaches Elm in round 2.
fn lamp() -> (Trial, FaithId, [SocietyId; 3]) {
    let (mut trial, ash, elm) = two();
    let fir = trial.society("Fir", None, &[]);
    trial.run(Command::Add(NewFaith { name: "The Lamp".into(), cradle: Some(ash), ..NewFaith::default() }));
    let faith = trial.world().unwrap().faiths[0].id;
    pass(&mut trial, 1);
    follow(&mut trial, faith, elm, Some(Level::FAIR), Secrecy::PUBLIC);
    (trial, faith, [ash, elm, fir])
}

fn follow(trial: &mut Trial, faith: FaithId, society: SocietyId, level: Option<Level>, secrecy: Secrecy) {
    trial.run(Command::Follow { faith, society, level, told: true, when: When { secrecy, ..When::NOW } });
}

fn stories(trial: &Trial, reader: Audience) -> Vec<Account> {
    accounts(&trial.edition(reader).unwrap(), &Templates::ours(), None, Some(Theme::Faith)).unwrap()
}

#[test]
fn a_faith_is_told_from_its_first_followers_to_its_last() {
    let (mut trial, faith, all) = lamp();
    pass(&mut trial, 1);
    follow(&mut trial, faith, all[2], Some(Level::FAIR), Secrecy::PUBLIC);
    pass(&mut trial, 2);
    all.into_iter().for_each(|society| follow(&mut trial, faith, society, None, Secrecy::PUBLIC));
    pass(&mut trial, 1);

    let story = &stories(&trial, Audience::Players)[0];
    assert_eq!((story.title.as_str(), story.years.as_str()), ("The Story of the Lamp", "401–450"));
    assert!(
        story.summary.contains("in Ash, in 401–410") && story.summary.contains("421–430 there were followers in three")
    );
    let steps: Vec<&str> = story.steps.iter().map(|(_, step)| step.as_str()).collect();
    assert_eq!(steps, ["First followed in Ash.", "Spread to Elm.", "Spread to Fir.", "Died out in Ash, Elm and Fir."]);

    let sections = "[remark.faith.widest] {{ faith }} had {{ number }}\n[remark.faith.ended] it lasted {{ span }}";
    let [second, third, fifth] = [2, 3, 5].map(|round| told_with(&trial, sections, round));
    assert!(!second.contains("Lamp had") && third.contains("The Lamp had three."), "{second}\n{third}");
    assert_eq!(fifth.matches("It lasted forty years.").count(), 1, "{fifth}");
}

#[test]
fn a_chapter_counts_the_realms_of_a_faith_once_and_as_they_stood_at_its_end() {
    let (mut trial, faith, [.., fir]) = lamp();
    let oak = trial.society("Oak", None, &[]);
    [fir, oak].into_iter().for_each(|society| follow(&mut trial, faith, society, Some(Level::FAIR), Secrecy::PUBLIC));
    let text = told_with(&trial, "[remark.faith.widest] {{ faith }} had {{ number }}", 2);
    assert!(text.contains("The Lamp had four.") && !text.contains("had three"), "{text}");
}

#[test]
fn a_secret_following_is_no_part_of_the_story_even_for_the_gm() {
    let (mut trial, faith, [.., fir]) = lamp();
    let before = stories(&trial, Audience::Players);
    follow(&mut trial, faith, fir, Some(Level::FAIR), Secrecy::GM);
    assert!(before[0].summary.ends_with("followers today in Ash and Elm."), "{before:?}");
    assert!([Audience::Players, Audience::Gm].iter().all(|reader| stories(&trial, *reader) == before));
}
