//! The control that edits a setting, and the mark that says whose rule it is.

use iced::Element;

use super::{Message, form::Purpose};
use crate::gui::theme::Tone;
use crate::gui::widget::{checkbox, chip, chip_button, flow, pick, stepper, tip};
use crate::world::ruleset::{Edit, Field, Kind, Origin, Setting};
use crate::world::{Ruleset, reading};

/// A number with a longer range is typed.
const MOST_STEPS: i32 = 24;

pub fn is_stepped(field: &Field) -> bool {
    field.kind == Kind::Number && field.range().end() - field.range().start() <= MOST_STEPS
}

pub fn set(setting: &Setting, value: impl Into<String>) -> Message {
    Message::Edit(Edit::Set { key: setting.key.clone(), value: value.into() })
}

pub fn mark<'a>(origin: Origin) -> Element<'a, Message> {
    let tone = match origin {
        Origin::Game => Tone::Good,
        Origin::Ruling => Tone::Plain,
        Origin::House => Tone::Warn,
    };
    chip(origin.to_string(), tone).into()
}

pub fn control<'a>(rules: &Ruleset, setting: &'a Setting) -> Element<'a, Message> {
    let field = setting.field;
    let value = setting.value.as_str();
    let tone = if setting.origin == Origin::House { Tone::Warn } else { Tone::Plain };
    let twice = |word: String| (word.clone(), word);
    if field.kind == Kind::Switch {
        checkbox("", value == "on", move |on| set(setting, if on { "on" } else { "off" })).into()
    } else if let Some(choices) = field.choices(rules) {
        let choose = move |word: String| set(setting, word);
        pick(choices.into_iter().map(twice), Some(value.into()), choose).placeholder(value).chip(tone).into()
    } else if let Some(mut others) = field.entries(rules) {
        let held: Vec<_> = value.split(", ").filter(|entry| !entry.is_empty()).collect();
        others.retain(|entry| !held.contains(&entry.as_str()));
        let without = |entry: &&str| -> Element<'a, Message> {
            let rest: Vec<_> = held.iter().copied().filter(|other| other != entry).collect();
            chip_button(format!("{entry} ×"), tone, set(setting, rest.join(", "))).into()
        };
        let add = pick(others.into_iter().map(twice), None, move |entry| set(setting, format!("{value}, {entry}")));
        flow(held.iter().map(without).chain([add.words("add").into()]))
    } else if is_stepped(field) {
        let number = reading::integer("a number", value).unwrap_or(0);
        stepper(value, number, field.range(), |number| set(setting, number.to_string()))
    } else {
        let change = Message::Begin(Purpose::Set(Box::new(setting.clone())));
        tip(chip_button(if value.is_empty() { "None" } else { value }, tone, change), "Change")
    }
}
