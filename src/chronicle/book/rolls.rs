//! The GM's appendix: every roll, with its dice and its whole sum.

use super::Sources;
use crate::chronicle::document::{Block, Column, Part, Span, Style, Table, Text};
use crate::chronicle::plan::concerns;
use crate::chronicle::sift::setting::Setting;
use crate::chronicle::sift::tales;
use crate::chronicle::word::prose::curled;
use crate::chronicle::word::voice::{Cues, Voice};
use crate::edition::History;
use crate::fudge::signed;
use crate::world::{Change, Event, Round, headline};

pub fn appendix(sources: &mut Sources) -> Option<Part> {
    let record = sources.record;
    let world = sources.world;
    let mut blocks = Vec::new();
    for round in (sources.first.0..=world.round.0).map(Round) {
        let at = record.private(round);
        let voice = &mut sources.voice;
        let events = record.events(round).iter().filter(|event| sources.only.is_none_or(|id| concerns(&at, event, id)));
        let rows: Vec<_> =
            events.filter_map(|event| row(voice, &at, event).or_else(|| duel(record.history, event))).collect();
        if !rows.is_empty() {
            let cues = Cues::default().with("number", round.to_string()).naming("years", &world.calendar.years(round));
            blocks.push(Block::Subheading(vec![Span::plain(voice.label("round", &cues))]));
            blocks.push(table(voice, "rolls", &cues, rows));
        }
    }
    let title = sources.voice.word("rolls");
    sources.back_matter(title, blocks)
}

/// A table whose heads are the section `label.heads.NAME`, parted by bars.
pub fn table(voice: &mut Voice, name: &str, cues: &Cues, rows: Vec<Vec<Text>>) -> Block {
    let heads = voice.label(&format!("heads.{name}"), cues);
    let width = rows.first().map_or(0, Vec::len);
    let heads = heads.split('|').chain(std::iter::repeat("")).take(width);
    Block::Table(Table {
        columns: heads.map(|head| Column { head: head.trim().into(), ..Column::default() }).collect(),
        rows,
    })
}

fn duel(history: &History, event: &Event) -> Option<Vec<Text>> {
    let sheet = tales::duel(history, event)?;
    let moves: Vec<String> = sheet.moves.iter().filter(|it| it.play.is_some()).map(|it| sheet.line(it)).collect();
    let italic = |words: &str| vec![Span::styled(curled(words), Style::ITALIC)];
    Some(vec![italic(&event.title), vec![Span::plain(curled(&moves.join("; ")))], italic(&sheet.ending()?)])
}

fn row(voice: &mut Voice, at: &dyn Setting, event: &Event) -> Option<Vec<Text>> {
    let verdict = event.verdict.as_ref()?;
    let rules = &at.world().rules;
    let what = vec![
        Span::plain(curled(&event.parties(|subject| at.name(subject))) + "\n"),
        Span::styled(curled(&headline(rules, event)), Style::ITALIC),
    ];
    let terms = verdict.sum.iter().flat_map(|sum| {
        let modifiers = sum.modifiers.iter().map(|modifier| format!("{} {}", modifier.name, signed(modifier.by)));
        [sum.skill.name.clone(), sum.task.name.clone()].into_iter().chain(modifiers)
    });
    let dice = verdict
        .dice
        .filter(|dice| dice.faces().is_some())
        .map(|dice| format!(" [{}]", dice.to_string().replace(' ', "\u{a0}")));
    let sum = format!(
        "{}\n{}{}",
        terms.collect::<Vec<_>>().join(" · "),
        event.working().unwrap_or_default(),
        dice.unwrap_or_default()
    );
    let effects = event.changes().filter_map(|change| match change {
        Change::Effect { subject, attribute, by, duration, .. } => {
            let whose =
                if Some(*subject) == event.actor() { String::new() } else { format!("{}: ", at.name(*subject)) };
            Some(format!("\n{whose}{} {}, {duration}", rules.name_of(attribute), signed(*by)))
        }
        _ => None,
    });
    let decreed = if verdict.overridden || verdict.dice.is_none() {
        format!(" ({})", voice.word("decreed"))
    } else {
        String::new()
    };
    let result = vec![
        Span::styled(format!("{}{decreed}", verdict.outcome), Style::ITALIC),
        Span::plain(effects.collect::<String>()),
    ];
    Some(vec![what, vec![Span::plain(curled(sum.trim()))], result])
}
