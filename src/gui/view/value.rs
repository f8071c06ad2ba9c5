//! Attributes, the effects upon them, and rolls.

use iced::widget::{Container, Row, Text, column, container, row};
use iced::{Element, Fill};

use crate::fudge::{Dice, Level, Odds, Outcome, signed};
use crate::gui::theme::Tone;
use crate::gui::widget::{
    body, caps, chip, explained, fudge_dice, heading, histogram, ladder, line, spread, strong, toned,
};
use crate::words::Words;
use crate::world::{AttrKey, Duration, Effect, Round, Ruleset, Values};

/// An attribute's name, its ladder and the word for its value. With `on_set`, a click on a rung rates it.
pub fn value_row<'a, M: Clone + 'a>(
    rules: &Ruleset,
    values: &Values,
    key: &AttrKey,
    on_set: Option<&dyn Fn(Level) -> M>,
) -> Row<'a, M> {
    let rating = Level::clamped(values.lasting(key));
    let value = values.level(key);
    let set = on_set.map(|set| move |level| set(Level::clamped(level)));
    let dots = ladder(rating.value(), value.value(), set.as_ref().map(|set| set as &dyn Fn(i32) -> M));
    let name = rules.name_of(key);
    line(row![
        container(explained(body(name.clone()), &name)).width(Fill),
        dots,
        body(value.word(rules.ladder_of(key))).width(84)
    ])
    .spacing(6)
}

/// The word for a value, with an arrow while effects hold it above or below its rating.
pub fn value_word<'a>(rules: &Ruleset, values: &Values, key: &AttrKey) -> Text<'a> {
    let word = values.level(key).word(rules.ladder_of(key));
    match values.total(key) - values.lasting(key) {
        0 => body(word),
        shift => toned(body(format!("{word}\u{a0}{}", if shift > 0 { '↑' } else { '↓' })), Tone::of(shift)),
    }
}

/// "Wealth +1", in green or red.
pub fn effect_chip<'a, M: 'a>(rules: &Ruleset, key: &AttrKey, by: i32) -> Container<'a, M> {
    chip(format!("{} {}", rules.name_of(key), signed(by)), Tone::of(by))
}

/// An effect that lasts no time is neither a gain nor a loss.
pub fn effect_tone(by: i32, duration: Duration) -> Tone {
    if duration == Duration::Rounds(0) { Tone::Plain } else { Tone::of(by) }
}

/// "2 rounds", "permanent" or "too brief to count".
pub fn lasting(duration: Duration) -> String {
    if duration == Duration::Rounds(0) { "too brief to count".into() } else { duration.to_string() }
}

/// "ends this round", "to round 15" or "permanent", as seen from `round`.
pub fn effect_end(effect: &Effect, round: Round) -> String {
    match effect.last_round {
        None => "permanent".into(),
        Some(last) if effect.first_round > round && last == effect.first_round => format!("in round {last}"),
        Some(last) if effect.first_round > round => format!("rounds {} to {last}", effect.first_round),
        Some(last) if last == round => "ends this round".into(),
        Some(last) => format!("to round {last}"),
    }
}

pub fn outcome_tone(outcome: Outcome) -> Tone {
    if outcome.is_success() { Tone::Good } else { Tone::Bad }
}

pub fn outcome_chip<'a, M: 'a>(outcome: Outcome) -> Container<'a, M> {
    chip(outcome.label(), outcome_tone(outcome))
}

/// The exact odds under their label, with the result that came marked.
pub fn odds<'a, M: 'a>(label: &str, words: String, odds: Odds, came: Option<Outcome>) -> Element<'a, M> {
    let chance = strong(words);
    let bars = (-4..=4).zip(odds.0.map(|chance| chance as f32 * 81.0));
    column![spread(caps(label), chance), histogram(bars, came.map(Outcome::value))].spacing(8).into()
}

/// The four faces, each `size` wide, or their sum where only that was given.
pub fn dice<'a, M: 'a>(dice: Dice, size: f32) -> Element<'a, M> {
    match dice.faces() {
        Some(faces) => fudge_dice(faces.map(i32::from), size),
        None => heading(format!("Dice {}", signed(dice.sum()))).size(size * 0.55).line_height(1.3).into(),
    }
}
