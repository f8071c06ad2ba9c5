//! What is said must be so: no link, motive or result that the record does not bear out, and no secret.

use super::*;

/// Ours, with some sections replaced, so that a test can see which one the narrator chose.
pub(super) fn told_with(trial: &Trial, sections: &str, round: i32) -> String {
    std::fs::write(trial.folder.path().join("mine.txt"), sections).unwrap();
    let templates = Templates::load(Some(trial.folder.path())).unwrap();
    let book = tell(&trial.edition(Audience::Players).unwrap(), &templates, &WHOLE, &Progress::default()).unwrap();
    words(&chapters(&book).iter().find(|it| it.round == Some(Round(round))).unwrap().blocks)
}

pub(super) fn against(society: SocietyId, preset: &str, target: SocietyId) -> Declaration {
    Declaration { target: Some(target), secret: Some(false), ..Declaration::new(society, preset) }
}

fn line(trial: &Trial, id: EventId) -> String {
    let world = trial.world().unwrap();
    sentence(&world, world.event(id).unwrap())
}

fn wording(trial: &Trial, id: EventId) -> String {
    let outline = outline(&trial.edition(Audience::Gm).unwrap(), &Templates::ours(), Round(1)).unwrap();
    outline.passages.into_iter().find(|passage| passage.event == id).unwrap().wording
}

pub(super) fn crown(trial: &mut Trial, name: &str, society: SocietyId, secrecy: Secrecy) -> PersonId {
    let new = NewPerson {
        name: name.into(),
        pronoun: Pronoun::He,
        society: Some(society),
        born: Some(Year(330)),
        office: Some(("King".into(), true)),
        secrecy,
        ..NewPerson::default()
    };
    trial.run(person::Command::Add(new)).subject().unwrap().person().unwrap()
}

#[test]
fn the_wording_offered_for_an_event_holds_only_what_its_audience_knows() {
    let (mut trial, ash, elm) = two();
    crown(&mut trial, "Hob", ash, Secrecy::GM);
    let id = act(&mut trial, against(ash, "alliance", elm), Outcome::GreatSuccess);
    let treaty = trial.world().unwrap().treaties[0].id;
    trial.run(relation::Command::Name(treaty, "Heronbond".into()));
    let offered = |trial: &Trial| [line(trial, id), wording(trial, id)];
    assert!(offered(&trial).iter().all(|text| text.contains("Heronbond") && !text.contains("Hob")));

    trial.run(society::Command::SetSecrecy(FactId::Treaty(treaty), Secrecy::GM));
    let public = trial.world_for(Audience::Players, None).unwrap();
    assert_eq!(line(&trial, id), sentence(&public, public.event(id).unwrap()));
    assert!(chapter(&trial, Audience::Players, 1).contains(&wording(&trial, id)));
    // Once there is prose, the wording is no longer the chapter's own.
    trial.run(telling::Command::Write(Text::Prose(id), "They met.".into()));
    assert!(!["Heronbond", "Hob"].iter().any(|secret| wording(&trial, id).contains(secret)));
}

#[test]
fn a_secret_is_worded_without_what_those_in_on_it_do_not_know() {
    let (ada, ben) = (Id::new(1), Id::new(2));
    let out = |round| Secrecy { revealed: Some(Round(round)), ..Secrecy::GM };
    let knows =
        |event: &Secrecy, fact: &Secrecy| crate::edition::Viewpoint::Sharing(event, Round(1)).knows(fact, Round(3));
    let facts = [Secrecy::PUBLIC, Secrecy::among([ada, ben]), Secrecy::among([ben]), Secrecy::GM, out(2)];
    assert_eq!(facts.each_ref().map(|fact| knows(&Secrecy::PUBLIC, fact)), [true, false, false, false, false]);
    assert_eq!(facts.each_ref().map(|fact| knows(&Secrecy::among([ada]), fact)), [true, true, false, false, true]);
    assert_eq!(facts.each_ref().map(|fact| knows(&Secrecy::GM, fact)), [true; 5]);
    assert_eq!(facts.each_ref().map(|fact| knows(&out(5), fact)), [true, false, false, false, true]);
}

#[test]
fn a_line_that_cannot_see_the_battles_does_not_judge_the_war() {
    let (mut trial, ash, elm) = two();
    trial.run(relation::Command::Begin(NewTreaty::new(TreatyKind::War, ash, Some(elm))));
    trial.run(play::Command::CloseRound);
    let war = trial.world().unwrap().treaties[0].id;
    let peace = trial.run(relation::Command::End(war, When::NOW)).events[0].id;
    assert!(!line(&trial, peace).contains("ten years") && chapter(&trial, Audience::Players, 2).contains("ten years"));
}

#[test]
fn a_cover_story_runs_on_with_the_first_society_or_ruler_that_it_names() {
    let (mut trial, ash, elm) = two();
    let fir = trial.society("Fir", Some("Ben"), &[]);
    crown(&mut trial, "Hob the Old", fir, Secrecy::PUBLIC);
    for (society, prose) in [(ash, "Tolls rose."), (fir, "Mills turned.")] {
        let id = act(&mut trial, Declaration::new(society, "taxation"), Outcome::Success);
        trial.run(telling::Command::Write(Text::Prose(id), prose.into()));
    }
    for cover in ["Hob fell ill in Ash.", "Ash wept for Fir.", "Ashes fell.", "The king coughed."] {
        let secret = telling::Command::AddNote {
            text: "Not so.".into(),
            about: Some(elm.into()),
            round: None,
            secrecy: Secrecy::GM,
        };
        let id = trial.run(secret).events[0].id;
        trial.run(telling::Command::Write(Text::Cover(id), cover.into()));
    }
    assert_eq!(
        chapter(&trial, Audience::Players, 1),
        "Tolls rose. Ash wept for Fir.\nMills turned. Hob fell ill in Ash. The king coughed.\nAshes fell."
    );
}

#[test]
fn a_titled_deed_has_a_plain_result_and_names_its_target() {
    let sections = "[deed.quoted.abroad] {{ who }} cried “{{ title }}”\n[join.and] {{ first }}, and {{ second }}\n\
        [result.titled.injury.won] {{ target }} suffered it";
    let (mut trial, ash, elm) = two();
    let order = Declaration { title: "Steal the bell".into(), ..against(ash, "espionage", elm) };
    act(&mut trial, order, Outcome::Success);
    let text = told_with(&trial, sections, 1);
    assert!(text.ends_with("Ash cried “Steal the bell”, and Elm suffered it."), "{text}");
}

#[test]
fn what_others_did_is_neither_a_societys_luck_nor_its_failure() {
    let (mut trial, ash, elm) = two();
    act(&mut trial, against(elm, "intimidation", ash), Outcome::Failure);
    act(&mut trial, Declaration::new(ash, "taxation"), Outcome::Success);
    let sections = "[deed.taxation] Ash taxed\n[brief.intimidation.lost] Elm blustered\n[besides] and {{ clause }}";
    let text = told_with(&trial, sections, 1);
    assert!(text.contains("Ash taxed") && text.ends_with(". And Elm blustered."), "{text}");
}

#[test]
fn only_an_injury_that_told_is_avenged_and_only_once() {
    let is_avenged =
        |trial: &Trial, round| told_with(trial, "[motive.revenge] Avenging, {{ clause }}", round).contains("Avenging");
    for (raid, expected) in [(Outcome::GreatSuccess, [true, false]), (Outcome::Failure, [false, false])] {
        let (mut trial, ash, elm) = two();
        act(&mut trial, against(elm, "raid", ash), raid);
        for _ in 0..2 {
            trial.run(play::Command::CloseRound);
            act(&mut trial, against(ash, "raid", elm), Outcome::Success);
        }
        assert_eq!([2, 3].map(|round| is_avenged(&trial, round)), expected);
    }
}

#[test]
fn a_strong_hand_does_not_introduce_a_failure() {
    for (outcome, expected) in [(Outcome::Success, true), (Outcome::Failure, false)] {
        let mut trial = Trial::new();
        let ash = trial.society("Ash", Some("Ada"), &[("power", 2)]);
        act(&mut trial, Declaration::new(ash, "elections"), outcome);
        assert_eq!(told_with(&trial, "[state.power.high] Strong", 1).contains("Strong."), expected);
    }
}

#[test]
fn a_year_is_not_given_twice_in_a_row() {
    let (mut trial, ..) = two();
    for name in ["Fir", "Oak", "Box"] {
        let society = trial.society(name, None, &[]);
        let person = trial.person(&format!("{name}ric"), society);
        let title = "King".into();
        let when = When::in_year(Year(405));
        trial.run(person::Command::Appoint(person::Appointment {
            person,
            society,
            title,
            rules: true,
            standing: false,
            when,
        }));
    }
    let text = chapter(&trial, Audience::Players, 1);
    assert_eq!((text.matches("405").count(), text.matches("same year").count()), (1, 1), "{text}");
}

#[test]
fn a_played_rulers_death_closes_the_stories_and_names_the_chapter() {
    let (mut trial, ash, _) = two();
    let hob = crown(&mut trial, "Hob", ash, Secrecy::PUBLIC);
    let bo = trial.person("Bo", ash);
    (0..3).for_each(|_| drop(trial.run(play::Command::CloseRound)));
    act(&mut trial, Declaration::new(ash, "taxation"), Outcome::Success);
    trial.run(person::Command::Die { person: hob, when: When::in_year(Year(440)), heir: Some(Succession::to(bo)) });
    let sections = "[death.ruler] {{ person }} died\n[death.reign.long] he ruled {{ length }}\n\
        [reign.peace] in peace\n[accession.obituary] {{ person }} followed";
    let text = told_with(&trial, sections, 4);
    assert!(
        text.ends_with("\nIn 440 King Hob of Ash died; he ruled thirty-nine years. In peace. Bo followed."),
        "{text}"
    );
    assert!(chapters(&document(&trial, Audience::Players, &WHOLE))[3].title.ends_with("King Hob"));

    let events = &trial.world().unwrap().events;
    let [tax, heir] = [&events[0], &events[events.len() - 1]].map(|event| event.id);
    trial.run(telling::Command::TellInOrder(vec![heir, tax]));
    let text = told_with(&trial, sections, 4);
    assert!(text.contains("died; he ruled thirty-nine years. In peace. Bo followed.\n"), "{text}");
}
