//! The twin campaigns: the same public history, any secrets at all, and not a byte of difference for a player who is
//! in on none of them.
//!
//! Ada is in on some secrets, and Ben on none. A new fact gets a kind of step in `steps.txt`, and a new output a line
//! in `outputs.rs` or `window.rs`. `settings.rs` lists the environment variables that help to hunt a leak down.

mod edits;
mod leak;
mod outputs;
mod pair;
mod script;
mod settings;
mod twin;
#[cfg(feature = "gui")]
mod window;

use outputs::{FLEETING, LASTING, REFUSED, SLOW, questions};
use pair::Pair;
use script::{PRIVATE_MARK, SECRET_MARK};

const ROUNDS: usize = 3;

/// The table window, and View as for each of these choices.
#[cfg(feature = "gui")]
fn windows(choices: &[&str]) -> Vec<String> {
    let views = choices.iter().map(|choice| format!("{}{choice}", window::VIEW_AS));
    [window::TABLE.to_owned()].into_iter().chain(views).collect()
}

#[cfg(not(feature = "gui"))]
fn windows(_choices: &[&str]) -> Vec<String> {
    Vec::new()
}

/// Deals a shuffled deck over some rounds, and calls `look` at the end of each but the last.
fn play_rounds(pair: &mut Pair, sections: &[&str], look: impl Fn(&Pair)) {
    let deck = pair.deck(sections);
    let mut waiting = Vec::new();
    let mut rounds = deck.chunks(deck.len().div_ceil(ROUNDS).max(1));
    let last = rounds.next_back().unwrap_or_default();
    for kinds in rounds {
        waiting.extend(pair.play_those_ready(kinds));
        look(pair);
        pair.play_section("next round");
    }
    pair.play(&[last, &waiting].concat());
    pair.play_section("closing");
}

#[test]
fn no_secret_changes_a_byte_for_those_who_do_not_know_it() {
    for seed in settings::seeds() {
        let mut pair = Pair::new(seed);
        play_rounds(&mut pair, &["public", "secret", "afterwards", "cover"], |pair| {
            leak::assert_none(pair, &[questions(pair, FLEETING, &["Ben"]), windows(&[])].concat(), leak::differs);
        });
        pair.keep("played");
        let mut asked = questions(&pair, &[LASTING, FLEETING, REFUSED].concat(), &["Ben", "players"]);
        asked.extend(questions(&pair, SLOW, &["Ben"]));
        #[cfg(feature = "gui")]
        asked.push(window::TABLE_THINGS.into());
        let choice = ["All players", "Ben"][seed as usize % 2];
        leak::assert_none(&pair, &[asked, windows(&[choice])].concat(), leak::differs);
    }
}

#[test]
fn a_cover_story_is_a_note_like_any_other() {
    for seed in settings::seeds() {
        let mut pair = Pair::new(seed);
        pair.keeper = Some(0);
        pair.play_section("cover");
        let asked = questions(&pair, &[LASTING, FLEETING].concat(), &["Ben"]);
        for question in [asked[0].clone()].into_iter().chain(windows(&[])) {
            assert!(leak::read(&pair.twins[0], &question).contains("Bells rang"), "{question} lacks the cover story");
        }
        leak::assert_none(&pair, &[asked, windows(&["Ben"])].concat(), leak::differs);
    }
}

/// Without this, the other tests would pass if players were shown nothing at all.
#[test]
fn a_player_reads_every_secret_shared_with_them_and_nothing_private() {
    for seed in settings::seeds() {
        let mut pair = Pair::alone(seed);
        pair.dealer.pools[0].insert("hidden".into(), vec!["--known-to Ada".into()]);
        let deck = pair.deck(&["secret"]);
        pair.play(&deck);
        let mut seen = String::new();
        for output in [LASTING, FLEETING, SLOW].concat() {
            let asked = questions(&pair, &[output], &["Ada"]);
            let answers: Vec<_> = asked.iter().map(|question| leak::read(&pair.twins[0], question)).collect();
            assert!(answers.iter().any(|it| !it.starts_with("error")), "seed {seed}: {output} gives {answers:?}");
            seen += &answers.concat();
        }
        for word in pair.made("secret") {
            let step = pair.steps.iter().map(ToString::to_string).find(|step| step.contains(&word)).unwrap();
            assert!(seen.contains(&word), "seed {seed}: Ada never reads {word}, from\n{step}");
        }
        assert_eq!(seen.lines().find(|line| line.contains(PRIVATE_MARK)), None, "seed {seed}");
        if let [_table, view] = &windows(&["Ada"])[..] {
            assert!(leak::read(&pair.twins[0], view).contains(SECRET_MARK), "seed {seed}: {view} shows no secret");
        }
    }
}

/// In a simulation, and wherever else the tables choose, the GM's world decides, and so twins may rightly part ways.
#[test]
fn a_history_that_secrets_sway_still_tells_none() {
    for seed in settings::seeds() {
        let mut pair = Pair::alone(seed);
        play_rounds(&mut pair, &["secret", "swayed"], |_| ());
        let first_simulated = pair.twins[0].json("show")["round"].as_i64().unwrap() + 1;
        pair.play_section("simulation");
        pair.keep("simulated");
        let whole = ["chronicle --for {reader} -o book.md", "agenda --for {reader} --round {round}"];
        let asked = questions(&pair, &[&whole, FLEETING, &["search q --for {reader}"]].concat(), &["Ben"]);
        leak::assert_none(&pair, &[asked, windows(&[])].concat(), leak::tells_a_secret);

        let today = pair.twins[0].json("show")["round"].as_i64().unwrap();
        let rounds: Vec<_> = (first_simulated..today).map(|round| round.to_string()).collect();
        leak::assert_none(&pair, &rounds, leak::ends_the_unknown);
    }
}
