//! Scenes in a real campaign file.

use super::*;
use crate::campaign::testing::Trial;
use crate::campaign::{setup, society};
use crate::clamp::{Ability, Check, Rank};
use crate::world::{FactId, FlagKind, Round, SocietyId, Subject, TraitKind};

struct Lazaret {
    trial: Trial,
    varn: SocietyId,
    nico: PersonId,
    tam: PersonId,
    ysolde: PersonId,
}

impl Lazaret {
    fn new() -> Self {
        let mut trial = Trial::new();
        let varn = trial.society("Varn", Some("Ada"), &[]);
        let [nico, tam, ysolde] = ["Nico", "Brother Tam", "Ysolde"].map(|name| trial.person(name, varn));
        Self { trial, varn, nico, tam, ysolde }
    }

    fn setup(&self) -> Setup {
        let cast = vec![
            Entrant::new(self.nico, "in the fever ward", "steal the ledger"),
            Entrant::new(self.tam, "In the fever ward", ""),
            Entrant::new(self.ysolde, "", "find her son"),
        ];
        Setup { title: "The lazaret".into(), cast, first: Some(Seat(0)), ..Setup::default() }
    }

    fn play(&mut self, setup: Setup, draws: &[&str]) -> EventId {
        let lines: Vec<_> = draws.iter().map(|draws| Line::new("run", draws, "")).collect();
        self.trial.script_scene(setup, &lines, None).unwrap()
    }

    /// Redraws, Misfortune and Fortune.
    fn points(&self, person: PersonId, audience: Audience) -> [u8; 3] {
        let points = self.trial.edition(audience).unwrap().character(person, Round::FIRST).unwrap().unwrap().points;
        [points.redraws, points.misfortune, points.fortune]
    }

    fn vignette(&self, id: EventId, audience: Audience) -> Vec<String> {
        crate::chronicle::vignette(&self.trial.edition(audience).unwrap().scene(id).unwrap().unwrap())
    }
}

fn draw(id: EventId, step: Step) -> Command {
    Command::Play(id, step, Cards::default())
}

#[test]
fn a_scene_resumes_with_the_deck_in_order_and_an_undone_draw_comes_again() {
    let mut at = Lazaret::new();
    let id = at.play(at.setup(), &[]);
    let fresh = at.trial.sitting(id).unwrap().game;
    at.trial.run(draw(id, Step::Destiny));
    let drawn = at.trial.sitting(id).unwrap().game;
    assert_eq!([&drawn.deck.in_play[..], &drawn.deck.pile[..]].concat(), fresh.deck.pile.0);
    at.trial.reopen();
    assert_eq!(at.trial.sitting(id).unwrap().game, drawn);
    assert_eq!(at.trial.undo().unwrap(), "Nico draws Destiny");
    assert_eq!(at.trial.sitting(id).unwrap().game, fresh);
    at.trial.run(draw(id, Step::Destiny));
    assert_eq!(at.trial.sitting(id).unwrap().game, drawn);

    let other = at.play(at.setup(), &[]);
    assert_ne!(at.trial.sitting(other).unwrap().game.deck, fresh.deck);
}

#[test]
fn points_last_into_the_next_scene_and_a_session_restores_only_redraws() {
    let mut at = Lazaret::new();
    at.play(at.setup(), &["4C, redraw 5S, AH 9H KS"]);
    let second = at.play(at.setup(), &["5S, AH 9H KS"]);
    assert_eq!(at.points(at.nico, Audience::Gm), [1, 2, 0]);
    at.trial.run(setup::Command::StartSession(chrono::NaiveDate::default()));
    assert_eq!(at.points(at.nico, Audience::Gm), [2, 2, 0]);
    at.trial.run(Command::Abandon(second));
    assert_eq!(at.points(at.nico, Audience::Gm), [2, 1, 0]);
}

#[test]
fn a_secret_scene_leaves_no_points_on_the_sheet_that_players_see() {
    let mut at = Lazaret::new();
    let ada = at.trial.find_player("Ada").unwrap();
    let id = at.play(Setup { secrecy: Some(Secrecy::among([ada])), ..at.setup() }, &["4C, redraw 5S, AH 9H KS"]);
    assert_eq!(at.points(at.nico, Audience::Players), [2, 0, 0]);
    assert_eq!(at.points(at.nico, Audience::Player(ada)), [1, 1, 0]);
    assert_eq!(at.trial.edition(Audience::Players).unwrap().scene_events(None).unwrap(), []);
    assert_eq!(at.trial.edition(Audience::Players).unwrap().scene(id).unwrap(), None);

    at.trial.run(Command::SetPoints(at.nico, Points { redraws: 1, misfortune: 3, fortune: 0 }));
    assert_eq!(at.points(at.nico, Audience::Players), [2, 2, 0], "the two that the GM added, and no more");
}

#[test]
fn a_secret_person_makes_the_scene_secret_or_else_is_a_stranger_in_it() {
    let mut at = Lazaret::new();
    let spy = crate::campaign::person::NewPerson { name: "Moth".into(), secrecy: Secrecy::GM, ..Default::default() };
    let spy = at.trial.run(crate::campaign::person::Command::Add(spy)).subject().unwrap().person().unwrap();
    let mut setup = at.setup();
    setup.cast.push(Entrant::new(spy, "on the roof", ""));
    let hidden = at.play(setup.clone(), &[]);
    assert_eq!(at.trial.sitting(hidden).unwrap().scene.event.secrecy, Secrecy::GM);
    let shown = at.play(Setup { secrecy: Some(Secrecy::PUBLIC), ..setup }, &[]);
    let told = at.vignette(shown, Audience::Players).concat().to_lowercase();
    assert!(told.contains("a stranger") && !told.contains("moth"), "{told}");
}

#[test]
fn the_book_tells_a_scene_in_the_gms_own_templates() {
    use crate::chronicle::{Request, Templates, tell};
    let mut at = Lazaret::new();
    let setup = at.setup();
    at.trial.script_scene(setup, &[Line::new("run", "3H", "")], Some(Ending::default())).unwrap();
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("mine.txt"), "[scene.done] {{ person }} did {{ aim }} forthwith").unwrap();
    let edition = at.trial.edition(Audience::Gm).unwrap();
    let templates = Templates::load(Some(folder.path())).unwrap();
    let book = tell(&edition, &templates, &Request::Book { rounds: None, society: None }, &Default::default());
    assert!(format!("{:?}", book.unwrap()).contains("did run forthwith."));
}

#[test]
fn bare_declarations_are_told_as_a_story_and_the_tables_words_are_kept() {
    let mut at = Lazaret::new();
    let check = Some(Check { ability: Ability::Strength, difficulty: Rank::A });
    let lines = [
        Line::new("slip out with the {ledger}.", "10S, bounce 6C, AH 9H 4D", ""),
        Line { check, ..Line::new("To bar the door", "2H, KD", "") },
        Line::new("ask for her son", "3H", "Ysolde is shown to the wrong bed"),
    ];
    let marks =
        vec![Mark::new(at.tam, TraitKind::Wound, "A burnt hand"), Mark::new(at.nico, TraitKind::Secret, "The ledger")];
    let setup = at.setup();
    let id = at.trial.script_scene(setup, &lines, Some(Ending { marks, ..Ending::default() })).unwrap();
    let story = at.vignette(id, Audience::Gm);
    assert_eq!(story, at.vignette(id, Audience::Players), "the secret is not told");
    for (paragraph, words) in story.iter().zip([
        &["Nico and Brother Tam were in the fever ward.", "to steal the ledger.", "to find her son."][..],
        &["to slip out with the {ledger}", "it was Brother Tam who paid."],
        &["Brother Tam", "to bar the door"],
    ]) {
        assert!(words.iter().all(|words| paragraph.contains(words)), "{paragraph}");
    }
    assert_eq!(
        story[3..],
        ["Ysolde is shown to the wrong bed.", "Brother Tam bore the hurt of that day: a burnt hand."]
    );
    for jargon in ["card", "spade", "♠", "bounce", "check", "destiny", "misfortune", "sealed letter"] {
        assert!(!story.concat().to_lowercase().contains(jargon), "{jargon}");
    }

    let prose = crate::campaign::telling::Text::Prose(id);
    at.trial.run(crate::campaign::telling::Command::Write(prose, "It burned.\n\nAll of it.".into()));
    assert_eq!(at.vignette(id, Audience::Players), ["It burned.", "All of it."]);
}

#[test]
fn an_ending_settles_the_open_turn_and_can_be_taken_back() {
    let mut at = Lazaret::new();
    let id = at.play(at.setup(), &[]);
    at.trial.run(Command::Play(id, Step::Destiny, "5S".parse().unwrap()));
    let ending = Ending {
        marks: vec![Mark::new(at.tam, TraitKind::Bond, "Nico"), Mark::new(at.nico, TraitKind::Secret, "The ledger")],
        scandal: Some(at.varn),
        ..Ending::default()
    };
    assert!(at.trial.refused(Command::End(id, Ending { modifier: 1, ..ending.clone() })).contains("no action"));
    at.trial.run(Command::End(id, ending.clone()));
    assert_eq!(at.points(at.nico, Audience::Gm), [2, 1, 0]);
    assert_eq!(at.trial.sitting(id).unwrap().ending(), ending);
    assert!(at.trial.refused(draw(id, Step::Destiny)).contains("over"));
    let traits =
        |trial: &Trial, audience, person| trial.world_for(audience, None).unwrap().person(person).unwrap().traits.len();
    assert_eq!([traits(&at.trial, Audience::Players, at.tam), traits(&at.trial, Audience::Players, at.nico)], [1, 0]);
    assert_eq!(at.trial.world().unwrap().flags[0].kind, FlagKind::Scandal);

    at.trial.run(Command::Resume(id));
    assert_eq!((traits(&at.trial, Audience::Gm, at.tam), at.trial.world().unwrap().flags.len()), (0, 0));
    assert_eq!(at.trial.sitting(id).unwrap().game.turn.seat, Seat(1));
}

#[test]
fn a_sheet_gives_redraws_by_luck_and_turns_fifteen_misfortune_to_fortune() {
    let mut at = Lazaret::new();
    let sheet = Sheet { luck: Rank::B, standing: "Thief".into(), specials: vec!["Locks".into()], ..Sheet::default() };
    at.trial.run(Command::SetSheet(at.nico, sheet.clone()));
    assert!(!at.trial.run(Command::SetSheet(at.nico, sheet.clone())).changed);
    let receipt = at.trial.run(Command::SetPoints(at.nico, Points { redraws: 3, misfortune: 16, fortune: 1 }));
    assert_eq!(receipt.warnings, ["Nico’s 16 Misfortune points turn into 3 Fortune."]);
    assert_eq!(at.points(at.nico, Audience::Gm), [3, 1, 4]);
    let id = at.play(at.setup(), &[]);
    assert_eq!(at.trial.sitting(id).unwrap().game.cast[0].sheet, sheet);
}

#[test]
fn characters_can_come_late_leave_and_come_back() {
    let mut at = Lazaret::new();
    let mut setup = at.setup();
    let late = setup.cast.pop().unwrap();
    let id = at.play(setup, &["2H"]);
    at.trial.run(Command::Join(id, late.clone()));
    assert!(at.trial.refused(Command::Join(id, late)).contains("already"));
    at.trial.run(draw(id, Step::Leave(Seat(1))));
    assert_eq!(at.trial.sitting(id).unwrap().game.turn.seat, Seat(2));
    at.trial.run(Command::Join(id, Entrant::new(at.tam, "", "")));
    assert_eq!(at.trial.sitting(id).unwrap().game.present().count(), 3);
}

#[test]
fn an_amended_ending_keeps_the_secrecy_that_the_gm_gave_a_mark() {
    let mut at = Lazaret::new();
    let id = at.play(at.setup(), &[]);
    let marks = vec![Mark::new(at.tam, TraitKind::Wound, "A burnt hand")];
    at.trial.run(Command::End(id, Ending { marks, ..Ending::default() }));
    let mark = at.trial.sitting(id).unwrap().scene.marks[0].1.id;
    at.trial.run(society::Command::SetSecrecy(FactId::Trait(mark), Secrecy::GM));
    let mut ending = at.trial.sitting(id).unwrap().ending();
    ending.marks[0].name = "A lost hand".into();
    at.trial.run(Command::End(id, ending));
    assert_eq!(at.trial.sitting(id).unwrap().scene.marks[0].1.secrecy, Secrecy::GM);
}

#[test]
fn removing_a_person_leaves_the_seats_in_place_and_no_secret_points_behind() {
    let mut at = Lazaret::new();
    let id = at.play(Setup { secrecy: Some(Secrecy::GM), ..at.setup() }, &["2H", "3H", "5S, AH 9H KS"]);
    at.trial.run(society::Command::Remove(FactId::from(Subject::from(at.tam))));
    let scene = at.trial.sitting(id).unwrap().scene;
    assert_eq!(
        scene.turns.iter().map(|turn| scene.name(turn.seat)).collect::<Vec<_>>(),
        ["Nico", "a stranger", "Ysolde"]
    );
    // The scene goes with its first character.
    at.trial.run(society::Command::Remove(FactId::from(Subject::from(at.nico))));
    assert_eq!(at.points(at.ysolde, Audience::Players), [2, 0, 0]);
}
