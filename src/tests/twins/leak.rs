//! The ways to spot a leak, and the report of one.

use serde_json::Value;

use super::pair::Pair;
use super::script::{PRIVATE_MARK, SECRET_MARK};
use super::twin::Twin;
use super::{outputs, settings};

/// Says what is wrong with one output of a pair, if anything is.
pub type Check = fn(&Pair, &str) -> Option<String>;

pub fn read(twin: &Twin, question: &str) -> String {
    #[cfg(feature = "gui")]
    if question.starts_with(super::window::TABLE) || question.starts_with(super::window::VIEW_AS) {
        return super::window::read(twin, question);
    }
    outputs::read(twin, question)
}

/// The strong check: the twins must give the same bytes.
pub fn differs(pair: &Pair, question: &str) -> Option<String> {
    let [a, b] = pair.twins.each_ref().map(|twin| read(twin, question));
    if a == b {
        // Both twins might leak alike.
        return marked_line(&a);
    }
    let same = a.lines().zip(b.lines()).take_while(|(a, b)| a == b).count();
    let excerpt = |text: &str| text.lines().skip(same.saturating_sub(1)).take(4).collect::<Vec<_>>().join("\n   ");
    Some(format!("A: {}\nB: {}", excerpt(&a), excerpt(&b)))
}

/// The weak check, for histories that a secret may sway: no secret word is shown. It reads the first twin.
pub fn tells_a_secret(pair: &Pair, question: &str) -> Option<String> {
    marked_line(&read(&pair.twins[0], question))
}

fn marked_line(text: &str) -> Option<String> {
    let is_marked = |line: &&str| [SECRET_MARK, PRIVATE_MARK].iter().any(|mark| line.to_lowercase().contains(mark));
    text.lines().find(is_marked).map(|line| format!("A secret word is shown: {line}"))
}

/// A peace, a last battle or a revival tells of the treaty, war or fall before it, though it holds no secret word.
/// The question is the number of a simulated round.
pub fn ends_the_unknown(pair: &Pair, round: &str) -> Option<String> {
    let twin = &pair.twins[0];
    let earlier = round.parse::<i64>().unwrap() - 1;
    let [known, real] = ["Ben", "gm"].map(|reader| twin.json(&format!("show --for {reader} --round {earlier}")));
    let agenda = twin.json(&format!("agenda --for Ben --round {round}"));
    let events = agenda["events"].as_array().unwrap();
    let is_unknown = |(at, event): &(usize, &Value)| {
        let (actor, target) = (&event["actor"], &event["target"]);
        let joins = |one: &Value, other: &Value| (one, other) == (actor, target) || (other, one) == (actor, target);
        let treaties = |world: &Value| -> Vec<Value> {
            let between = world["treaties"].as_array().unwrap().iter().filter(|it| joins(&it["society"], &it["other"]));
            between.map(|it| it["kind"].clone()).collect()
        };
        let stands = |it: &Value| it["name"] == *actor && it["fallen"] == false;
        // A treaty may also begin and end within the round.
        let is_first_news = !events[..*at].iter().any(|other| joins(&other["actor"], &other["target"]));
        let war = Value::from("war");
        match (event["kind"].as_str(), event["type"].as_str()) {
            (Some("milestone"), Some("peace")) => is_first_news && treaties(&known).is_empty(),
            (Some("milestone"), Some("revival")) => known["societies"].as_array().unwrap().iter().any(stands),
            (Some("action"), Some("war")) => treaties(&real).contains(&war) && !treaties(&known).contains(&war),
            _ => false,
        }
    };
    let (_, event) = events.iter().enumerate().find(is_unknown)?;
    Some(format!("Round {round} tells the end of something that Ben never heard of: {event}"))
}

/// Fails with the seed, the steps and the first lines that are wrong, if any output is.
pub fn assert_none(pair: &Pair, questions: &[String], check: Check) {
    let asked = questions.iter().filter(|question| !settings::skips(question));
    let leaks: Vec<_> = asked.filter_map(|question| Some((question, check(pair, question)?))).collect();
    let Some((first, _)) = leaks.first() else { return };
    let report = |(question, lines): &(&String, String)| format!("\n>>> {question}\n{lines}\n");
    let mut report: String = leaks.iter().take(6).map(report).collect();
    let shortest = settings::shrinks().then(|| shrink(pair, |pair| check(pair, first).is_some()));
    if let Some(lines) = shortest.as_ref().and_then(|pair| check(pair, first)) {
        report = format!("\n>>> {first}\n{lines}\n");
    }
    let pair = shortest.as_ref().unwrap_or(pair);
    pair.keep("leak");
    let steps: String = pair.steps.iter().map(ToString::to_string).collect();
    panic!("{steps}\nSeed {}: {} of {} outputs leak.\n{report}", pair.seed, leaks.len(), questions.len());
}

/// Drops runs of steps, ever shorter, for as long as the leak stays. The opening is kept.
fn shrink(pair: &Pair, leaks: impl Fn(&Pair) -> bool) -> Pair {
    let mut shortest = pair.replay(&pair.steps);
    let mut run = shortest.steps.len() / 2;
    while run > 0 {
        let mut end = shortest.steps.len();
        while end > 1 {
            let start = end.saturating_sub(run).max(1);
            let shorter = pair.replay(&[&shortest.steps[..start], &shortest.steps[end..]].concat());
            if leaks(&shorter) {
                shortest = shorter;
            }
            end = start;
        }
        run = if run == 1 { 0 } else { run.div_ceil(2) };
    }
    shortest
}
