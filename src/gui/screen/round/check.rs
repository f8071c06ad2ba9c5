//! The terms of a roll as chips that can be changed: skill, task, modifiers and stakes.

use iced::widget::{column, row};
use iced::{Element, Fill};

use super::{Message, RoundScreen, declare, terms};
use crate::campaign::advice;
use crate::campaign::play::Command as Play;
use crate::fudge::{Ladder, Level, signed};
use crate::gui::theme::{GAP, Tone};
use crate::gui::view::society_picker;
use crate::gui::widget::{
    checkbox, chip, chip_button, flow, input, labelled, line, muted, pick, popover, quiet, small, stepper,
};
use crate::world::{AttrKey, Check, Event, EventKind, Id, Modifier, Skill, Source, Status, Sum, Task, World, text};

pub const TASK: &str = "round-task";

/// The message that puts a changed copy in the event's place.
fn with(event: &Event, change: impl FnOnce(&mut Check)) -> Message {
    let mut event = event.clone();
    event.check.as_deref_mut().map(change);
    Message::Check(Box::new(event))
}

impl RoundScreen {
    pub(super) fn check_row<'a>(&'a self, world: &'a World, event: &'a Event, sum: &Sum) -> Element<'a, Message> {
        let Some(check) = &event.check else { return row![].into() };
        let term = |name: &str, value| chip(format!("{name} {}", signed(value)), Tone::Plain);
        let skill = pick(skills(world, check), Some(check.skill.clone()), move |skill| {
            with(event, |check| check.skill = skill)
        });
        let task =
            pick(tasks(world, event), Some(check.task.clone()), move |task| with(event, |check| check.task = task));
        let mut chips: Vec<Element<'a, Message>> = vec![
            skill.face(term(&sum.skill.name, sum.skill.value)).into(),
            task.face(term(&format!("against {}", sum.task.name), -sum.task.value)).id(TASK).once().into(),
        ];
        chips.extend(super::forces::army_pickers(world, event, check));
        chips.extend(super::faiths::faith_chip(world, event));
        for (index, counted) in sum.modifiers.iter().enumerate() {
            let face = term(&counted.name, counted.by);
            // The rules' own modifiers follow the check's, and go with what causes them.
            chips.push(match check.modifiers.get(index) {
                Some(held) => {
                    let by = stepper(signed(held.by), held.by, -20..=20, |by| {
                        with(event, |check| check.modifiers[index].by = by)
                    });
                    popover(
                        face,
                        line(row![by, quiet("remove", with(event, |check| drop(check.modifiers.remove(index))))]),
                    )
                }
                None => face.into(),
            });
        }
        chips.push(popover(muted("add a modifier"), self.new_modifier(event)));
        chips.push(popover(
            muted(if event.id != Id::NEW && event.kind() == EventKind::Action {
                "kind, target, stakes ▾"
            } else {
                "stakes ▾"
            }),
            stakes(world, event, check),
        ));
        chips.extend(terms::picks(world, event, move |terms| {
            if event.id == Id::NEW { Message::Form(declare::Edit::Terms(terms)) } else { terms::amended(event, terms) }
        }));
        let offers: Vec<_> = advice::offers(world, event)
            .into_iter()
            .filter(|_| event.status != Status::Accepted)
            .map(|offer| {
                let label = format!("+ {} {}", offer.name, signed(offer.by));
                chip_button(label, Tone::Warn, with(event, |check| check.modifiers.push(offer))).into()
            })
            .collect();
        column![flow(chips), (!offers.is_empty()).then(|| flow(offers))].spacing(6).into()
    }

    fn new_modifier<'a>(&'a self, event: &Event) -> Element<'a, Message> {
        let add = |by| {
            let modifier = Modifier { name: self.modifier_name.clone(), by, source: Source::Gm };
            with(event, |check| check.modifiers.push(modifier))
        };
        let sizes = [-3, -2, -1, 1, 2, 3].map(|by| chip_button(signed(by), Tone::of(by), add(by)).into());
        let name = input("What helps or hinders?", &self.modifier_name, Message::ModifierName);
        let name = if self.modifier_name.trim().is_empty() { name } else { name.on_submit(add(1)) };
        column![name, flow(sizes), small("Choose its size, or press Enter for +1.")].spacing(GAP).width(260).into()
    }
}

fn skills(world: &World, check: &Check) -> Vec<(Skill, String)> {
    let rules = &world.rules;
    let mut skills: Vec<_> =
        rules.keys().map(|key| (Skill::Attributes(vec![key.clone()]), rules.name_of(key))).collect();
    skills.push((Skill::Prowess, "Prowess".into()));
    if let Skill::Attributes(held) = &check.skill {
        for key in rules.keys().filter(|key| !held.is_empty() && !held.contains(key)) {
            let keys: Vec<_> = held.iter().chain([key]).cloned().collect();
            let names = text::list(keys.iter().map(|key| rules.name_of(key)));
            skills.push((Skill::Attributes(keys), format!("Mean of {names}")));
        }
    }
    skills.extend(Level::all().rev().map(|level| (Skill::Level(level), format!("Just {}", level.word(Ladder::Level)))));
    skills
}

fn tasks(world: &World, event: &Event) -> Vec<(Task, String)> {
    let level = |level: Level| (Task::Level(level), format!("{} {}", level.word(Ladder::Task), signed(-level.value())));
    let mut tasks: Vec<_> = Level::all().map(level).collect();
    tasks.push((Task::Prowess, "Their prowess".into()));
    if event.target.is_some() {
        tasks.extend(
            world.rules.keys().map(|key| (Task::Theirs(key.clone()), format!("Their {}", world.rules.name_of(key)))),
        );
    }
    tasks
}

fn stakes<'a>(world: &'a World, event: &'a Event, check: &'a Check) -> Element<'a, Message> {
    let first_choice = |held: &[AttrKey], set: fn(&mut Check, Vec<AttrKey>)| {
        let keys = world
            .rules
            .keys()
            .chain([&AttrKey::FORCE, &AttrKey::SIZE])
            .map(|key| (Some(key.clone()), world.rules.name_of(key)));
        let options = [(None, "As the table suggests".to_owned())].into_iter().chain(keys);
        pick(options, Some(held.first().cloned()), move |key| with(event, |check| set(check, Vec::from_iter(key))))
            .width(Fill)
    };
    let amended = |event: Event| Message::Check(Box::new(event));
    let mut fields = column![
        labelled("A success raises", first_choice(&check.improves, |check, keys| check.improves = keys)),
        labelled("A failure lowers", first_choice(&check.risks, |check, keys| check.risks = keys)),
    ];
    if event.kind() == EventKind::Action {
        let target = society_picker(world, Some("Nobody"), event.target, move |target| {
            amended(Event { target, ..event.clone() })
        });
        let slots = text::count(event.slots as usize, "slot");
        let slots = stepper(slots, event.slots as i32, 0..=12, |slots| {
            amended(Event { slots: slots.unsigned_abs(), ..event.clone() })
        });
        let forced = checkbox("Forced on them, not chosen", check.forced, move |forced| {
            with(event, |check| check.forced = forced)
        });
        let kinds = world.presets_on_offer().map(|preset| (preset.key.clone(), preset.label.clone()));
        let kind =
            pick(kinds, Some(event.topic.key().to_owned()), |key| Message::Run(Play::SetKind(event.id, key).into()));
        let can_change = event.id != Id::NEW && event.project.is_none();
        fields = fields.push(can_change.then(|| labelled("Kind of action", kind.width(Fill))));
        fields = fields.push(labelled("Target", target.width(Fill)));
        fields = fields
            .push(labelled("Slots spent on it. Each extra one gives +1", slots))
            .push(world.rules.expected_result.then_some(forced));
    }
    fields.spacing(GAP).width(260).into()
}
