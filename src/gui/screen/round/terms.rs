//! What sets an action apart from a plain one: its rounds, what it supports and its condition, and the odds that follow.

use iced::widget::{column, row};
use iced::{Element, Fill};

use super::{Message, run};
use crate::campaign::advice;
use crate::campaign::play::Command as Play;
use crate::fudge::signed;
use crate::gui::theme::Tone;
use crate::gui::view::odds;
use crate::gui::widget::{Pick, chip, line, muted, note, pick, secondary, tip};
use crate::world::ruleset::Conflict;
use crate::world::{
    Condition, Event, EventId, EventKind, Id, ProjectPart, ProjectStage, ResultSecrecy, Secrecy, Status, Sum, World,
    text,
};

pub const ROUNDS: &str = "round-rounds";
pub const SUPPORTS: &str = "round-supports";
pub const CONDITION: &str = "round-condition";

/// The lengths on offer. The command line takes longer ones.
const MOST_ROUNDS: u32 = 20;
/// Of a name or a condition on a chip.
const LETTERS: usize = 44;

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Terms {
    /// None for a single round.
    pub over: Option<u32>,
    pub supports: Option<EventId>,
    pub condition: Option<Condition>,
    pub secret_result: bool,
}

impl Terms {
    fn of(event: &Event) -> Self {
        let over = event.project.map(|project| project.of);
        let secret_result = event.result_secrecy.is_some();
        Self { over, supports: event.supports, condition: event.condition.clone(), secret_result }
    }

    /// Puts them on an action that is not declared yet.
    pub fn apply(&self, action: &mut Event) {
        let first = |of| ProjectPart { id: Id::NEW, part: 1, of, before: Some(0), stage: ProjectStage::Working };
        action.project = self.over.map(first);
        action.supports = self.supports;
        action.condition = self.condition.clone();
        action.result_secrecy = self.secret_result.then_some(ResultSecrecy(Secrecy::GM));
    }
}

/// The message that gives a declared action other terms.
pub fn amended(event: &Event, terms: Terms) -> Message {
    let Terms { over, supports, condition, .. } = terms;
    Message::Chosen(match over == Terms::of(event).over {
        true => Play::Link { id: event.id, supports, condition }.into(),
        false => Play::SetRounds(event.id, over.unwrap_or(1)).into(),
    })
}

/// Three picks: a few muted words each, or a chip once something is chosen.
pub fn picks<'a>(
    world: &'a World,
    event: &'a Event,
    on_change: impl Fn(Terms) -> Message + Copy + 'a,
) -> impl Iterator<Item = Element<'a, Message>> {
    let now = move || Terms::of(event);
    let is_other = |other: &&Event| other.id != event.id && other.check.is_some() && other.stands();
    let others = || world.events.iter().filter(is_other).filter(|other| other.status != Status::Draft);
    let shown = |pick: Pick<'a, Message>, chosen: Option<String>, words: &'a str| -> Element<'a, Message> {
        match chosen {
            Some(chosen) => pick.face(chip(text::shortened(&chosen, LETTERS), Tone::Plain)).into(),
            None => pick.words(words).into(),
        }
    };

    let (part, of) = event.project.map_or((1, 1), |project| (project.part, project.of));
    let lengths = (part..=MOST_ROUNDS.max(of)).map(|rounds| (rounds, text::count(rounds as usize, "round")));
    let rounds =
        pick(lengths, Some(of), move |rounds| on_change(Terms { over: Some(rounds).filter(|n| *n > 1), ..now() }));
    let rounds = shown(rounds.id(ROUNDS), (of > 1).then(|| format!("Part {part} of {of}")), "takes one round ▾");

    let aided = others().filter(|other| other.kind() == EventKind::Action || other.is_pending());
    let aided = aided.map(|other| (Some(other.id), world.mention(other.id)));
    let aided = [(None, "Nothing: it is for its own gain".to_owned())].into_iter().chain(aided);
    let supports = pick(aided, Some(event.supports), move |supports| on_change(Terms { supports, ..now() }));
    let chosen = event.supports.map(|id| format!("Supports {}", world.mention(id)));
    let supports = shown(supports.id(SUPPORTS), chosen, "aid another ▾");

    let results = others().flat_map(|other| [Condition::Succeeds(other.id), Condition::Fails(other.id)]);
    let words = event.condition.clone().filter(|held| held.event().is_none());
    let conditions = words.into_iter().chain(results).map(|it| (Some(it.clone()), it.describe(world)));
    let conditions = [(None, "No condition".to_owned())].into_iter().chain(conditions);
    let condition =
        pick(conditions, Some(event.condition.clone()), move |condition| on_change(Terms { condition, ..now() }))
            .or_typed("In words", move |words| on_change(Terms { condition: Some(Condition::Words(words)), ..now() }));
    let chosen = event.condition.as_ref().map(|held| format!("Only if {}", held.describe(world)));
    let condition = shown(condition.id(CONDITION), chosen, "add a condition ▾");

    let picks =
        [event.supports.is_none().then_some(rounds), event.project.is_none().then_some(supports), Some(condition)];
    picks.into_iter().flatten().filter(|_| event.kind() == EventKind::Action)
}

/// For a part of a project, those of the whole.
pub fn chances<'a>(world: &World, event: &Event, sum: &Sum) -> Element<'a, Message> {
    let came = event.verdict.as_ref().map(|verdict| verdict.outcome);
    let label = if event.project.is_some() { "Odds of the whole project" } else { "Odds" };
    let chances = advice::odds(world, event, sum);
    let is_war = world.rules.preset_of(&event.topic).is_some_and(|preset| preset.conflict == Some(Conflict::War));
    let even = chances.0[4];
    let words = match is_war {
        true => format!("{:.0}% to win, {:.0}% stalemate", (chances.success() - even).max(0.0) * 100.0, even * 100.0),
        false => chances.in_words(),
    };
    odds(label, words, chances, came.filter(|_| event.project.is_none_or(|it| it.is_last())))
}

/// What stands between an action and its roll: words to judge, and whatever should be resolved first.
pub fn notices<'a>(world: &World, event: &Event) -> Option<Element<'a, Message>> {
    let lapse =
        || tip(secondary("It did not", run(Play::Lapse(event.id))), "L. The action lapses, and its slot is spent.");
    let band =
        |words: String, tone, button: Option<Element<'a, Message>>| line(row![note(words, tone).width(Fill), button]);
    if event.status == Status::Lapsed {
        let cause = event.condition.as_ref().map(|it| format!(" It was to be done only if {}.", it.describe(world)));
        let words = format!("This has lapsed: its slot is spent, and it changes nothing.{}", cause.unwrap_or_default());
        return Some(
            band(words, Tone::Plain, Some(secondary("Bring it back", run(Play::Reopen(event.id))).into())).into(),
        );
    }
    let judged = match &event.condition {
        Some(Condition::Words(words)) => {
            Some(band(format!("Did this come about? “{words}”"), Tone::Warn, Some(lapse())))
        }
        _ => None,
    };
    let warnings = advice::out_of_order(world, event);
    let first = Some(world.first_to_resolve(event).id).filter(|first| *first != event.id);
    let go = first.map(|id| secondary("Go to it", Message::Select(super::Selected::Event(id))).into());
    let waits = (!warnings.is_empty()).then(|| band(warnings.join(" "), Tone::Warn, go));
    let is_due = event.status == Status::Declared && (judged.is_some() || waits.is_some());
    is_due.then(|| column![judged, waits].spacing(6).into())
}

/// Where a roll goes that is not read by itself.
pub fn account<'a>(world: &World, event: &Event) -> Option<Element<'a, Message>> {
    let words = match (event.supports, event.project, event.verdict.as_ref()) {
        (Some(id), _, Some(_)) => match advice::aid_given(world, event)? {
            0 => format!("This adds nothing to {}.", world.mention(id)),
            by => format!("This adds {} to {}, in place of gains of its own.", signed(by), world.mention(id)),
        },
        (_, Some(project), Some(verdict)) if project.is_last() => {
            let (before, sum) = (signed(project.before?), signed(event.project_sum()?));
            let read =
                (!verdict.overridden).then(|| format!("With {before} from the earlier parts, the sum is {sum}. "));
            format!("{}Its effects last {} times as long.", read.unwrap_or_default(), project.of)
        }
        (_, Some(project), Some(_)) => {
            let left = text::count(project.left() as usize, "round");
            format!(
                "The project stands at {}, with {left} to go. Nothing changes until the last.",
                signed(event.project_sum()?)
            )
        }
        (_, Some(project), None) if project.part > 1 => {
            format!("The earlier parts add up to {}.", signed(project.before?))
        }
        _ => return None,
    };
    Some(muted(words).into())
}

/// For the agenda: "part 2 of 3", "supports Drain the fens", "on a condition".
pub fn summary(world: &World, event: &Event) -> Option<String> {
    let part = event.project.map(|project| match project.stage {
        ProjectStage::GivenUp => "given up".into(),
        ProjectStage::Paused => format!("part {} of {}, then paused", project.part, project.of),
        ProjectStage::Working => format!("part {} of {}", project.part, project.of),
    });
    let helped = event.supports.map(|id| world.event(id).map_or(world.mention(id), |other| world.headline(other)));
    let condition = event.condition.as_ref().map(|_| "on a condition".to_owned());
    let parts = [part, helped.map(|name| format!("supports {name}")), condition];
    parts.into_iter().flatten().reduce(|one, other| format!("{one} · {other}"))
}
