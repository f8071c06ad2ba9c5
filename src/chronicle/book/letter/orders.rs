//! One order with its result and its reply, and one thing that was done to the reader.

use super::{verbatim, written};
use crate::chronicle::book::handouts::plain;
use crate::chronicle::document::{Block, Span, Style, Text};
use crate::chronicle::sentence;
use crate::chronicle::word::prose;
use crate::chronicle::word::voice::{Cues, Voice};
use crate::fudge::{Ladder, Level, signed};
use crate::words::Words;
use crate::world::ruleset::Preset;
use crate::world::{Change, Duration, Event, Label, PlayerId, Status, Subject, World, text};

pub fn answer(voice: &mut Voice, world: &World, order: &Event, number: usize) -> Vec<Block> {
    let mut blocks = vec![Block::Subheading(plain(format!("{number}. {}", world.headline(order))))];
    let terms = prose::curled(&text::capitalised(&terms(voice, world, order)));
    blocks.extend((!terms.is_empty()).then(|| Block::Paragraph(vec![Span::styled(terms, Style::ITALIC)])));
    let words = headed(voice.word("letter.order"), verbatim(&answered(&order.order)));
    blocks.extend((!words.is_empty() && !is_only_its_title(order)).then_some(Block::Quotation(words)));
    blocks.push(Block::Passage { head: String::new(), text: result(voice, world, order) });
    if order.status == Status::Accepted && order.verdict.is_some() {
        let is_told = !order.is_contribution() || !order.prose.trim().is_empty();
        blocks.extend(is_told.then(|| account(world, order)).into_iter().flatten());
        blocks.extend(changes(voice, world, order.changes()));
    }
    if !order.reply.trim().is_empty() {
        blocks.push(Block::Legend { title: voice.word("letter.reply"), blocks: written(&order.reply) });
    }
    blocks
}

/// Whether the player wrote no more than the heading has, but for a number or a mark such as "(secret)".
fn is_only_its_title(order: &Event) -> bool {
    let rest = order.order.to_lowercase().replacen(&order.title.to_lowercase(), "", 1).replace("secret", "");
    !rest.contains(char::is_alphabetic)
}

/// Without the lines of a form that were left blank.
fn answered(order: &str) -> String {
    let is_blank = |line: &&str| line.trim().strip_suffix(':').is_some_and(|label| Label::from_word(label).is_some());
    order.lines().filter(|line| !is_blank(line)).collect::<Vec<_>>().join("\n")
}

pub fn suffered(voice: &mut Voice, world: &World, player: PlayerId, event: &Event) -> Vec<Block> {
    let head = if event.secrecy.is_secret(world.today) { voice.word("letter.secret") } else { String::new() };
    let mut blocks = headed(head, account(world, event));
    // The sentence has told of all that is no number.
    let counts = |change: &&Change| {
        matches!(change, Change::Effect { .. } | Change::Relation { .. } | Change::SetRelation { .. })
            && change.subjects().into_iter().any(|subject| world.answers_for(player, subject))
    };
    blocks.extend(changes(voice, world, event.changes().filter(counts)));
    blocks
}

/// With some words run in before the first paragraph.
fn headed(head: String, mut blocks: Vec<Block>) -> Vec<Block> {
    if let Some(Block::Paragraph(text)) = blocks.first_mut() {
        blocks[0] = Block::Passage { head, text: std::mem::take(text) };
    }
    blocks
}

/// The GM's passage, or else the chronicle's own sentence, with any incidentals.
fn account(world: &World, event: &Event) -> Vec<Block> {
    let said =
        if event.prose.trim().is_empty() { prose::escaped(&sentence(world, event)) } else { event.prose.clone() };
    let incidentals = event.incidentals.iter().filter(|line| !said.contains(line.trim()));
    written(&incidentals.fold(said.clone(), |all, line| format!("{all} {}", prose::sentence(line))))
}

/// "Develop, by Ysolde, toward Sele, in Saltgate, in secret".
fn terms(voice: &mut Voice, world: &World, order: &Event) -> String {
    let named = |name: &str| Cues::default().naming("name", &text::running(name));
    let kind = world.rules.topic_label(&order.topic);
    let adds_something = order.topic.preset() != Some(Preset::FREEFORM) && kind != world.headline(order);
    let mut terms = Vec::from_iter(adds_something.then_some(kind));
    let is_sole = |actor: &Subject| {
        actor.society().is_some() && world.living().filter(|it| it.player == world.player_of(*actor)).count() == 1
    };
    terms.extend(
        order.actor().filter(|actor| !is_sole(actor)).map(|actor| voice.label("letter.by", &named(world.name(actor)))),
    );
    terms.extend(order.target.map(|target| voice.label("letter.toward", &named(world.name(target)))));
    terms.extend(order.place.map(|place| voice.label("letter.in", &named(world.place_name(place)))));
    if let Some(aided) = order.supports.and_then(|id| world.event(id)) {
        terms.push(voice.label("letter.aid", &Cues::default().naming("title", &world.headline(aided))));
    }
    if let Some(project) = order.project {
        let cues = Cues::default().with("first", project.part.to_string()).with("second", project.of.to_string());
        terms.push(voice.label("letter.part", &cues));
    }
    terms.extend(order.secrecy.is_secret(world.today).then(|| voice.word("letter.secretly")));
    terms.join(", ")
}

/// The result on the ladder and what it means, or why there is none.
fn result(voice: &mut Voice, world: &World, order: &Event) -> Text {
    let verdict = order.verdict.as_ref().filter(|_| order.status == Status::Accepted);
    let Some(verdict) = verdict else {
        let key = match order.status {
            _ if order.is_giving_up() => "label.letter.given-up",
            Status::Lapsed => "label.letter.lapsed",
            Status::Accepted => "label.letter.unknown",
            _ => "label.letter.waiting",
        };
        return prose::spans(&voice.say(key, &Cues::default()));
    };
    let cues = Cues::default()
        .with("name", verdict.outcome.to_string())
        .maybe("number", verdict.dice.map(|it| signed(it.sum())));
    let mut said = voice.attempt(&["label.letter.result", "label.letter.result.bare"], &cues).unwrap_or_default();
    let is_part = order.project.is_some_and(|project| !project.is_last());
    let meaning = match world.aid_given(order) {
        _ if is_part => "label.letter.meaning.part".into(),
        Some(by) => format!("label.letter.meaning.aid.{}", ["harm", "none", "help"][(by.signum() + 1) as usize]),
        None => format!("label.letter.meaning.{}", verdict.outcome.key()),
    };
    said += &format!(" {}", voice.say(&meaning, &Cues::default()));
    prose::spans(&said)
}

fn changes<'a>(voice: &mut Voice, world: &World, changes: impl Iterator<Item = &'a Change>) -> Option<Block> {
    let line = |change: &Change| {
        let words = change.describe(world).replace(" · ", ": ");
        let cues = Cues::default().naming("effect", &words);
        Some(plain(match *change {
            Change::Effect { duration: Duration::Rounds(0), .. } => return None,
            Change::Effect { duration: Duration::Permanent, .. } => voice.label("letter.lasting", &cues),
            Change::Effect { duration, .. } => {
                voice.label("letter.passing", &cues.with("length", duration.to_string()))
            }
            _ => words,
        }))
    };
    let lines: Vec<Text> = changes.filter_map(line).collect();
    (!lines.is_empty()).then_some(Block::List(lines))
}

/// "Good (+1)".
pub fn level(level: Level, ladder: Ladder) -> String {
    format!("{} ({})", level.word(ladder), signed(level.value()))
}
