//! How a history is told.

mod faiths;
mod lists;
mod plan;
mod sense;
mod stories;
mod wars;
mod works;

use std::collections::HashMap;

use super::document::{Part, Span, Style};
use super::*;
use crate::campaign::Campaign;
use crate::campaign::person::{self, NewPerson, Succession};
use crate::campaign::play::{self, Declaration, Settlement};
use crate::campaign::relation::{self, NewTreaty};
use crate::campaign::society::{self, NewSociety, When};
use crate::campaign::telling::{self, Text};
use crate::campaign::testing::Trial;
use crate::fudge::Outcome;
use crate::world::*;

const WHOLE: Request = Request::Book { rounds: None, society: None };

fn document(campaign: &Campaign, reader: Audience, request: &Request) -> Document {
    tell(&campaign.edition(reader).unwrap(), &Templates::ours(), request, &Progress::default()).unwrap()
}

fn chapters(document: &Document) -> Vec<&document::Chapter> {
    let chapters = document.parts.iter().flat_map(|part| match part {
        Part::Age { chapters, .. } => chapters.as_slice(),
        Part::Chapter(chapter) => std::slice::from_ref(chapter),
        _ => &[],
    });
    chapters.filter(|chapter| chapter.round.is_some()).collect()
}

/// A paragraph to a line, with heads and labels in brackets.
fn words(blocks: &[Block]) -> String {
    let line = |block: &Block| match block {
        Block::Paragraph(text) | Block::Opening(text) | Block::Motto(text) => prose::flat(text),
        Block::Passage { head, text } => format!("[{head}] {}", prose::flat(text)),
        Block::Aside { label: title, blocks } | Block::Legend { title, blocks } | Block::Vignette { title, blocks } => {
            format!("[{title}] {}", words(blocks))
        }
        _ => String::new(),
    };
    blocks.iter().map(line).collect::<Vec<_>>().join("\n")
}

fn chapter(campaign: &Campaign, reader: Audience, round: i32) -> String {
    let book = document(campaign, reader, &WHOLE);
    chapters(&book).iter().find(|it| it.round == Some(Round(round))).map_or_else(String::new, |it| words(&it.blocks))
}

fn act(trial: &mut Trial, order: Declaration, outcome: Outcome) -> EventId {
    let id = trial.run(play::Command::Declare(order)).events[0].id;
    trial.run(play::Command::Settle(id, Settlement { outcome: Some(outcome), ..Settlement::default() }));
    id
}

fn note(trial: &mut Trial, text: &str, secrecy: Secrecy) -> EventId {
    trial.run(telling::Command::AddNote { text: text.into(), about: None, round: None, secrecy }).events[0].id
}

/// Ash, which Ada plays, and Elm.
fn two() -> (Trial, SocietyId, SocietyId) {
    let mut trial = Trial::new();
    let ash = trial.society("Ash", Some("Ada"), &[]);
    let elm = trial.society("Elm", None, &[]);
    (trial, ash, elm)
}

fn simulated(rounds: u32) -> Campaign {
    let mut trial = Trial::seeded(5);
    for (place, name) in ["Ash", "Elm", "The Yews", "Fir", "Oak", "Box"].into_iter().enumerate() {
        trial.society(name, ["Ada", "Ben"].get(place).copied(), &[]);
    }
    let mut campaign = trial.copy().unwrap();
    campaign.simulate(rounds, &Progress::default()).unwrap();
    campaign
}

#[test]
fn written_prose_wins_and_prints_as_typed() {
    let (mut trial, ash, _) = two();
    let id = act(&mut trial, Declaration::new(ash, "taxation"), Outcome::Success);
    trial.run(telling::Command::Write(Text::Prose(id), "A {{ tax }} on *salt*.\n\n{% It paid %}.".into()));
    let book = document(&trial, Audience::Players, &WHOLE);
    let blocks = &chapters(&book)[0].blocks;
    assert_eq!(words(blocks), "A {{ tax }} on salt.\n{% It paid %}.");
    assert!(matches!(&blocks[0], Block::Opening(text) if text[1] == Span::styled("salt", Style::ITALIC)));
}

#[test]
fn a_title_is_quoted_as_it_was_typed_whatever_it_is() {
    let titles = ["Drain the fens", "Castles!!", "Will you stand with us?", "women can be priests now", "2*3", "大唐"];
    for (preset, is_abroad) in [("develop", false), ("diplomacy", true), ("war", true)] {
        let (mut trial, ash, elm) = two();
        for title in titles {
            let order = Declaration { target: is_abroad.then_some(elm), ..Declaration::new(ash, preset) };
            act(&mut trial, Declaration { title: title.into(), ..order }, Outcome::PartialSuccess);
        }
        let text = chapter(&trial, Audience::Players, 1);
        assert!(titles.iter().all(|title| text.contains(&format!("“{title}”"))), "{text}");
    }
}

#[test]
fn a_title_that_only_names_the_action_and_its_target_is_not_quoted() {
    let (mut trial, ash, elm) = two();
    let titles = [("raid", "Raid on Elm!"), ("war", "invaed elm"), ("raid", "Raid the granaries of Elm")];
    for (preset, title) in titles {
        let order = Declaration { target: Some(elm), title: title.into(), ..Declaration::new(ash, preset) };
        act(&mut trial, order, Outcome::PartialSuccess);
    }
    let text = chapter(&trial, Audience::Players, 1);
    assert_eq!(titles.map(|(_, title)| text.contains(title)), [false, false, true], "{text}");
}

#[test]
fn the_sections_of_the_first_release_are_still_read_and_used() {
    let (mut trial, ash, _) = two();
    act(&mut trial, Declaration { title: "Spice".into(), ..Declaration::new(ash, "develop") }, Outcome::Success);
    for preset in ["taxation", "elections"] {
        act(&mut trial, Declaration::new(ash, preset), Outcome::Success);
    }
    let old = "[verbs] drain\n[scene.keywords] {{ topic }}\n[opening.mixed] so-so\n[memory.aim] a bid to {{ aim }}\n\
        [deed.aim] {{ who }} vowed to {{ aim }}\n[brief.taxation.won] the reeves went round";
    let text = sense::told_with(&trial, old, 1);
    assert!(text.contains("Ash vowed to carry out the undertaking known as “Spice”"), "{text}");
    assert!(text.contains("he reeves went round"), "{text}");
}

#[test]
fn the_gm_promotes_demotes_reorders_and_omits() {
    let (mut trial, ..) = two();
    let [a, b, c, d] = ["Alpha.", "Beta.", "Gamma.", "Delta."].map(|text| note(&mut trial, text, Secrecy::PUBLIC));
    trial.run(telling::Command::SetProminence(a, Prominence::Elsewhere));
    trial.run(telling::Command::SetProminence(b, Prominence::Omitted));
    trial.run(telling::Command::TellInOrder(vec![d, c]));
    assert_eq!(chapter(&trial, Audience::Players, 1), "Delta. Gamma.\n[Elsewhere.] Alpha.");
    let outline = outline(&trial.edition(Audience::Gm).unwrap(), &Templates::ours(), Round(1)).unwrap();
    let placed: Vec<_> = outline.passages.iter().map(|passage| (passage.event, passage.placed)).collect();
    assert_eq!(
        placed,
        [(d, Prominence::Leading), (c, Prominence::Leading), (a, Prominence::Elsewhere), (b, Prominence::Omitted)]
    );
}

#[test]
fn a_secret_has_its_cover_then_its_aside_and_is_news_when_it_comes_out() {
    let (mut trial, ..) = two();
    let ada = trial.world().unwrap().players[0].id;
    let id = note(&mut trial, "It was poison.", Secrecy::among([ada]));
    trial.run(telling::Command::Write(Text::Cover(id), "It was a chill.".into()));
    let public = chapter(&trial, Audience::Players, 1);
    assert!(public.contains("It was a chill.") && !public.contains("poison"));
    assert_eq!(chapter(&trial, Audience::Player(ada), 1), format!("{public}\n[a secret known to Ada] It was poison."));
    assert_eq!(chapter(&trial, Audience::Gm, 1), format!("{public}\n[known only to Ada] It was poison."));

    trial.run(play::Command::CloseRound);
    trial.run(telling::Command::SetSecrecy(id, Secrecy { revealed: Some(Round(2)), ..Secrecy::among([ada]) }));
    let [first, second] = [1, 2].map(|round| chapter(&trial, Audience::Players, round));
    assert!(first.contains("chill") && !first.contains("poison") && second.contains("It was poison."), "{second}");
}

#[test]
fn a_public_step_in_relations_does_not_betray_a_secret_one() {
    let (mut trial, ash, elm) = two();
    act(&mut trial, Declaration { target: Some(elm), ..Declaration::new(ash, "espionage") }, Outcome::Failure);
    act(&mut trial, Declaration { target: Some(elm), ..Declaration::new(ash, "overtures") }, Outcome::Success);
    let seen =
        [Audience::Players, Audience::Gm].map(|it| trial.world_for(it, None).unwrap().relation(ash, elm).value());
    assert_eq!(seen, [1, 0]);
}

#[test]
fn names_are_those_of_the_time() {
    let (mut trial, ash, _) = two();
    act(&mut trial, Declaration::new(ash, "taxation"), Outcome::Success);
    trial.run(play::Command::CloseRound);
    trial.run(society::Command::Rename { subject: ash.into(), name: "Rowan".into(), when: When::NOW });
    trial.run(play::Command::CloseRound);
    act(&mut trial, Declaration::new(ash, "taxation"), Outcome::Success);
    let named =
        [1, 2, 3].map(|round| ["Ash", "Rowan"].map(|name| chapter(&trial, Audience::Players, round).contains(name)));
    assert_eq!(named, [[true, false], [true, true], [false, true]]);
}

#[test]
fn a_war_of_three_rounds_is_one_war() {
    let (mut trial, ash, elm) = two();
    trial.run(relation::Command::Begin(NewTreaty {
        name: "Acorn War".into(),
        ..NewTreaty::new(TreatyKind::War, ash, Some(elm))
    }));
    trial.run(play::Command::CloseRound);
    act(&mut trial, Declaration { target: Some(ash), ..Declaration::new(elm, "war") }, Outcome::GreatSuccess);
    trial.run(play::Command::CloseRound);
    let war = trial.world().unwrap().treaties[0].id;
    trial.run(relation::Command::End(war, When::NOW));
    let [first, second, third] = [1, 2, 3].map(|round| chapter(&trial, Audience::Players, round));
    assert!(first.contains("the Acorn War") && second.contains("he Acorn War"), "{first}\n{second}");
    let verdict = third.rsplit(". ").next().unwrap();
    assert!(verdict.contains("Elm") && !verdict.contains("Ash"), "{third}");
}

#[test]
fn a_ruler_is_mourned_and_followed_by_her_son() {
    let (mut trial, _, elm) = two();
    let new = |name: &str, pronoun, born| NewPerson {
        name: name.into(),
        pronoun,
        society: Some(elm),
        born: Some(Year(born)),
        ..NewPerson::default()
    };
    let people = [
        NewPerson { office: Some(("Queen".into(), true)), ..new("Una", Pronoun::She, 350) },
        new("Bo", Pronoun::He, 380),
    ];
    let [una, bo] = people.map(|new| trial.run(person::Command::Add(new)).subject().unwrap().person().unwrap());
    trial.run(person::Command::AddKin { person: bo, kind: KinKind::Parent, relative: una, secrecy: Secrecy::PUBLIC });
    trial.run(person::Command::Die { person: una, when: When::in_year(Year(401)), heir: Some(Succession::to(bo)) });
    let text = chapter(&trial, Audience::Players, 1);
    assert!(
        text.contains("[Died in these years.] Queen Una of Elm, ")
            && text.contains("fifty-one")
            && text.contains("er son Bo"),
        "{text}"
    );
}

#[test]
fn templates_from_a_folder_take_the_place_of_ours() {
    let (mut trial, ..) = two();
    trial.run(play::Command::CloseRound);
    std::fs::write(trial.folder.path().join("mine.txt"), "[quiet]\n{{ society }} dozed").unwrap();
    let templates = Templates::load(Some(trial.folder.path())).unwrap();
    let book = tell(&trial.edition(Audience::Players).unwrap(), &templates, &WHOLE, &Progress::default()).unwrap();
    assert_eq!(words(&chapters(&book)[0].blocks), "Ash dozed.");
}

#[test]
fn an_unwritten_history_is_whole_varied_and_free_of_jargon() {
    let campaign = simulated(14);
    let book = document(&campaign, Audience::Players, &WHOLE);
    let texts: Vec<String> = chapters(&book).iter().map(|chapter| words(&chapter.blocks)).collect();
    let played = |round: usize| campaign.world_for(Audience::Players, Some(Round(round as i32 + 1))).unwrap();
    for (round, text) in texts.iter().enumerate().take(14) {
        assert!(played(round).living().filter(|it| it.player.is_some()).all(|it| text.contains(&it.name)), "{text}");
    }
    let all = texts.join(" ");
    for flaw in
        ["{", "..", "  ", " ,", " .", "unknown", "+1", "−1", " dice", "modifier", "Partial", "juncture", "The Yews was"]
    {
        assert!(!all.contains(flaw), "{flaw:?} in {all}");
    }
    let mut counts: HashMap<&str, usize> = HashMap::new();
    all.split_inclusive(['.', '\n'])
        .map(str::trim)
        .filter(|it| !it.is_empty())
        .for_each(|it| *counts.entry(it).or_default() += 1);
    let distinct = counts.len();
    let total = counts.values().sum::<usize>();
    assert!(distinct * 10 >= total * 8, "only {distinct} of {total} sentences are distinct");

    let part =
        document(&campaign, Audience::Players, &Request::Book { rounds: Some(Round(11)..=Round(12)), society: None });
    let again: Vec<String> = chapters(&part).iter().map(|chapter| words(&chapter.blocks)).collect();
    assert_eq!(again, texts[10..12], "a chapter reads the same in any range");
}

#[test]
fn the_charts_agree_with_the_sheets() {
    // Long enough for the sheets to sum their oldest steps.
    let campaign = simulated(40);
    for (first, depth) in [(1, HistoryDepth::Whole), (36, HistoryDepth::Whole), (36, HistoryDepth::NoSheets)] {
        let history = campaign.edition(Audience::Gm).unwrap().history(Round(first)..=Round::LAST, depth).unwrap();
        let fortunes = sift::fortunes::Fortunes::of(&history, |_| true);
        for world in (first..=41).map(|round| campaign.world_for(Audience::Gm, Some(Round(round))).unwrap()) {
            for (society, key) in world.societies.iter().flat_map(|it| world.rules.keys().map(move |key| (it, key))) {
                assert_eq!(fortunes.level(society.id, key, world.round), society.values.level(key).value());
            }
        }
    }
}

#[test]
fn a_chapter_is_edited_and_printed_alone_in_the_words_of_the_whole_book() {
    let mut campaign = Campaign::sample().unwrap();
    campaign.simulate(36, &Progress::default()).unwrap();
    let whole = document(&campaign, Audience::Players, &WHOLE);
    // From the thirty-third on, the rounds before are known only by their lasting events.
    for round in [Round(5), Round(33), Round(40)] {
        let own = chapters(&whole).into_iter().find(|it| it.round == Some(round)).unwrap();
        let alone =
            document(&campaign, Audience::Players, &Request::Book { rounds: Some(round..=round), society: None });
        assert_eq!((&chapters(&alone)[0].title, words(&chapters(&alone)[0].blocks)), (&own.title, words(&own.blocks)));
    }
    let outline = outline(&campaign.edition(Audience::Gm).unwrap(), &Templates::ours(), Round(40)).unwrap();
    let told = words(&chapters(&whole).into_iter().find(|it| it.round == Some(Round(40))).unwrap().blocks);
    assert!(told.contains(&outline.passages[0].wording), "{told}");
}

#[test]
fn the_sample_keeps_its_secrets_and_stops_with_actions_to_resolve() {
    let sample = Campaign::sample().unwrap();
    let world = sample.world().unwrap();
    let waiting = world.events.iter().filter(|event| event.status == Status::Declared).count();
    // Seven orders, and the second part of the survey of the river.
    assert_eq!((world.round, world.phase, waiting), (Round(7), Phase::Resolution, 8));
    let reader = |name: &str| Audience::Player(world.players.iter().find(|player| player.name == name).unwrap().id);
    let knows = |reader| {
        let text = crate::press::markdown(&document(&sample, reader, &WHOLE));
        ["Eleven miners", "Ferrymen", "cellarer", "Vael", "the Rolls"].map(|secret| u8::from(text.contains(secret)))
    };
    assert_eq!(knows(Audience::Players), [1, 0, 0, 0, 0]);
    assert_eq!(knows(reader("Ravi")), [1, 1, 0, 0, 0]);
    assert_eq!(knows(reader("Noor")), [1, 0, 1, 0, 0]);
    assert_eq!(knows(Audience::Gm), [1; 5]);
    let since = document(&sample, Audience::Players, &Request::SinceLastSession);
    assert_eq!(chapters(&since).first().unwrap().round, Some(Round(5)));
}
