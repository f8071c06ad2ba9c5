use crate::campaign::play::{Command as Play, Declaration, Settlement};
use crate::campaign::telling::{Command as Telling, Text};
use crate::campaign::testing::Trial;
use crate::chronicle::{Request, Templates, tell};
use crate::fudge::Outcome;
use crate::press::plain;
use crate::progress::Progress;
use crate::world::{Change, Duration, EventId, PlayerId, Prominence, Round, Secrecy, SocietyId, TreatyKind};

fn letter(trial: &Trial, reader: &str, round: Option<i32>) -> Result<String, String> {
    let edition = trial.edition(trial.find_audience(reader).unwrap()).unwrap();
    let request = Request::Letter { round: round.map(Round) };
    tell(&edition, &Templates::ours(), &request, &Progress::default()).map(|it| plain(&it)).map_err(|it| it.to_string())
}

fn resolve(trial: &mut Trial, order: Declaration, outcome: Outcome, changes: &[Change]) -> EventId {
    let id = trial.run(Play::Declare(order)).events[0].id;
    trial.run(Play::Settle(id, Settlement { outcome: Some(outcome), ..Settlement::default() }));
    trial.run(Play::SetChanges(id, changes.iter().cloned().map(Into::into).collect()));
    id
}

fn played() -> (Trial, SocietyId) {
    let mut trial = Trial::new();
    let [varn, sele] = [("Varn", "Ada"), ("Sele", "Ben")].map(|(name, player)| trial.society(name, Some(player), &[]));
    let step = |key: &str, by| Change::effect(varn, key.into(), by, Duration::Rounds(2));
    let order = Declaration {
        title: "Hearth tax".into(),
        order: "Tax *every* hearth.\nSpare none.".into(),
        ..Declaration::new(varn, "taxation")
    };
    let tax = resolve(&mut trial, order, Outcome::GreatSuccess, &[step("wealth", 1)]);
    trial.run(Telling::Write(Text::Reply(tax), "The *millers* grumble.".into()));
    let on_varn = |preset| Declaration { target: Some(varn), ..Declaration::new(sele, preset) };
    let raid = resolve(&mut trial, on_varn("raid"), Outcome::Success, &[step("trade", -1)]);
    trial.run(Telling::Write(Text::Prose(raid), "The fleet of Sele burned the quays.".into()));
    resolve(
        &mut trial,
        Declaration { title: "Bribe the pilots".into(), ..on_varn("espionage") },
        Outcome::Success,
        &[],
    );
    (trial, varn)
}

#[test]
fn a_letter_has_the_order_its_result_the_reply_what_was_suffered_and_the_next_sheet() {
    let (trial, _) = played();
    let letter = letter(&trial, "Ada", None).unwrap();
    let wanted = [
        "1. Hearth tax",
        "You wrote: Tax *every* hearth.\n    Spare none.",
        "Great success. It went very well.",
        "• Varn: Wealth +1, for 2 rounds",
        "The millers grumble.",
        "The fleet of Sele burned the quays.",
        "• Varn: Trade −1, for 2 rounds",
        "• Trade: down from Fair (0) to Mediocre (−1)",
        "• Wealth: up from Fair (0) to Good (+1)",
        "• Varn: 4 actions",
    ];
    let places = wanted.map(|words| letter.find(words).unwrap_or_else(|| panic!("{words} is not in\n{letter}")));
    assert!(places.is_sorted(), "{letter}");
    assert_eq!((letter.matches("burned the quays").count(), letter.contains("pilots")), (1, false));
}

#[test]
fn an_order_that_is_only_its_title_is_not_quoted_under_it() {
    let (mut trial, varn) = played();
    let order =
        Declaration { title: "Dig a canal".into(), order: "2. dig a canal!".into(), ..Declaration::new(varn, "other") };
    resolve(&mut trial, order, Outcome::Success, &[]);
    let letter = letter(&trial, "Ada", None).unwrap();
    assert!(letter.contains("2. Dig a canal\nSuccess.") && letter.matches("You wrote").count() == 1, "{letter}");
}

#[test]
fn another_players_letter_has_neither_the_order_nor_the_reply() {
    let letter = letter(&played().0, "Ben", None).unwrap();
    assert!(letter.contains("Bribe the pilots") && !letter.contains("Spare none") && !letter.contains("millers"));
}

#[test]
fn it_answers_the_latest_round_that_was_resolved_unless_another_is_named() {
    let (mut trial, varn) = played();
    trial.run(Play::CloseRound);
    trial.run(Play::Declare(Declaration { title: "A canal".into(), ..Declaration::new(varn, "develop") }));
    assert!(letter(&trial, "Ada", None).unwrap().contains("1. Hearth tax"));
    assert!(letter(&trial, "Ada", Some(2)).unwrap().contains("1. A canal"));
    assert!(letter(&trial, "Ada", Some(3)).unwrap_err().contains("from 1 to 2"));
    assert!(letter(&trial, "players", None).unwrap_err().contains("for one player"));
}

#[test]
fn a_sheet_that_the_next_round_has_changed_is_not_said_to_be_of_its_start() {
    let (mut trial, varn) = played();
    trial.run(Play::CloseRound);
    let first = |trial: &Trial| letter(trial, "Ada", Some(1)).unwrap().to_lowercase();
    assert!(first(&trial).contains("as round 2 begins"));
    resolve(&mut trial, Declaration::new(varn, "taxation"), Outcome::Success, &[]);
    assert!(first(&trial).contains("as things stood later, in round 2"));
}

#[test]
fn a_secret_war_is_marked_on_the_sheet_of_the_player_who_wages_it() {
    let marked = |secrecy: fn(PlayerId) -> Secrecy| {
        let mut trial = Trial::new();
        let varn = trial.society("Varn", Some("Ada"), &[]);
        let sele = trial.society("Sele", None, &[]);
        let war = Change::Begin { kind: TreatyKind::War, society: varn, other: Some(sele) };
        let order = Declaration { target: Some(sele), ..Declaration::new(varn, "war") };
        let id = resolve(&mut trial, order, Outcome::Success, &[war]);
        let ada = trial.world().unwrap().players[0].id;
        trial.run(Telling::SetSecrecy(id, secrecy(ada)));
        let letter = letter(&trial, "Ada", None).unwrap();
        letter.lines().find(|line| line.contains("with Sele since")).unwrap().ends_with("(secret)")
    };
    assert_eq!([marked(|ada| Secrecy::among([ada])), marked(|_| Secrecy::PUBLIC)], [true, false]);
}

#[test]
fn the_news_does_not_say_that_all_was_quiet_when_the_reader_fought() {
    let mut trial = Trial::new();
    let [varn, sele] = [("Varn", "Ada"), ("Sele", "Ben")].map(|(name, player)| trial.society(name, Some(player), &[]));
    let elm = trial.society("Elm", None, &[]);
    trial.run(Play::CloseRound);
    resolve(&mut trial, Declaration { target: Some(sele), ..Declaration::new(varn, "raid") }, Outcome::Success, &[]);
    resolve(&mut trial, Declaration::new(elm, "taxation"), Outcome::Success, &[]);
    let tax = trial.world().unwrap().events[1].id;
    trial.run(Telling::SetProminence(tax, Prominence::Leading));
    trial.run(Play::CloseRound);
    let calm = "[opening.peace] CALM\n[quiet] CALM\n[quiet.world] CALM\n[deed.taxation] TAXED";
    std::fs::write(trial.folder.path().join("mine.txt"), calm).unwrap();
    let templates = Templates::load(Some(trial.folder.path())).unwrap();
    for reader in ["Ada", "Ben"] {
        let edition = trial.edition(trial.find_audience(reader).unwrap()).unwrap();
        let request = Request::Letter { round: Some(Round(2)) };
        let letter = plain(&tell(&edition, &templates, &request, &Progress::default()).unwrap());
        assert!(letter.contains("TAXED") && !letter.contains("CALM"), "{letter}");
    }
}
