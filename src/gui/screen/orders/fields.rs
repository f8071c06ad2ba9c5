//! An order's fields as chips that can be changed. Those that say nothing show only while the order is selected.

use iced::widget::{column, container, row};
use iced::{Element, Fill};

use super::Message;
use crate::campaign::advice;
use crate::edition::marks::marked_name;
use crate::fudge::{Ladder, Level, signed};
use crate::gui::theme::{GAP, Tone};
use crate::gui::widget::{
    Pick, chip, chip_button, flow, input, labelled, line, muted, pick, popover, quiet, small, stepper,
};
use crate::import::message::{Correction, Order};
use crate::world::ruleset::Reach;
use crate::world::{AttrKey, Label, Modifier, Skill, Source, Subject, Sum, Task, World, text};

pub const ACTOR: &str = "orders-actor";
pub const PRESET: &str = "orders-preset";
pub const TARGET: &str = "orders-target";

pub type Chip<'a> = Option<Element<'a, Message>>;

#[derive(Clone, Copy)]
pub struct Fields<'a> {
    pub world: &'a World,
    pub orders: &'a [Order],
    pub order: &'a Order,
    pub is_selected: bool,
    pub modifier_name: &'a str,
}

pub fn is_secret(order: &Order, world: &World) -> bool {
    order.secret.unwrap_or(world.rules.preset(&order.preset).is_some_and(|preset| preset.secret))
}

impl<'a> Fields<'a> {
    pub fn chips(self) -> Vec<Element<'a, Message>> {
        let sum = self.sum();
        let mut chips = vec![self.actor(), self.preset(), self.target(), self.secrecy(), self.place(), self.army()];
        chips.extend([self.faith(), self.skill(sum.as_ref()), self.task(sum.as_ref()), self.slots()]);
        chips.extend((0..self.order.modifiers.len()).map(|at| self.modifier(at)));
        chips.extend([self.project(), self.supports(), self.condition(), self.new_modifier(), self.stakes()]);

        chips.into_iter().flatten().collect()
    }

    /// With the names and values that the roll would have.
    fn sum(self) -> Option<Sum> {
        let Self { world, order, .. } = self;
        let open = order.continues.and_then(|id| world.event(world.project(id)?.latest)).cloned();
        let mut action = open
            .or_else(|| Some(advice::action(world, order.actor, world.rules.preset(&order.preset)?, order.target)))?;
        let check = action.check.as_mut()?;
        check.skill = order.skill.clone().unwrap_or(check.skill.clone());
        check.task = order.task.clone().unwrap_or(check.task.clone());
        check.army.clone_from(&order.army);
        advice::sum(world, &action)
    }

    pub fn correct(self, correction: Correction) -> Message {
        Message::Correct(self.order.lines.start, correction)
    }

    /// A chip with the field's words, or else a few muted ones that offer it.
    pub fn face(self, label: Label, words: Option<String>, offer: &'a str) -> Chip<'a> {
        let is_guess = self.order.guesses.contains(&label);
        let is_doubted = self.order.warnings.iter().any(|(about, _)| *about == label);
        match words.map(|words| text::shortened(&words, 60)) {
            Some(words) if is_guess => Some(chip(format!("{words} ?"), Tone::Warn).into()),
            Some(words) => Some(chip(words, if label == Label::Secrecy { Tone::Secret } else { Tone::Plain }).into()),
            None => (self.is_selected || is_doubted).then(|| container(muted(offer)).padding([2, 5]).into()),
        }
    }

    pub fn pick<T: Clone + PartialEq + 'a>(
        self,
        options: impl IntoIterator<Item = (T, String)>,
        chosen: T,
        correction: fn(T) -> Correction,
    ) -> Pick<'a, Message> {
        pick(options, Some(chosen), move |value| self.correct(correction(value))).once()
    }

    /// Only the selected order's field answers to its key.
    fn keyed(self, pick: Pick<'a, Message>, id: &'static str) -> Chip<'a> {
        Some(if self.is_selected { pick.id(id) } else { pick }.into())
    }

    fn actor(self) -> Chip<'a> {
        let Self { world, order, .. } = self;
        let persons = world.persons.iter().filter(|it| it.alive).map(|it| Subject::from(it.id));
        let mut actors: Vec<_> = world.living().map(|it| Subject::from(it.id)).chain(persons).collect();
        actors.sort_by_cached_key(|actor| world.sender_for(*actor) != world.sender_for(order.actor));
        let face = self.face(Label::Actor, Some(marked_name(order.actor, world)), "")?;
        let options = actors.into_iter().map(|actor| (actor, marked_name(actor, world)));
        self.keyed(self.pick(options, order.actor, Correction::Actor).face(face), ACTOR)
    }

    fn preset(self) -> Chip<'a> {
        let (rules, key) = (&self.world.rules, &self.order.preset);
        let face = self.face(Label::Type, Some(rules.preset(key).map_or(key, |it| &it.label).clone()), "")?;
        if self.order.continues.is_some() {
            return Some(face);
        }
        let options = rules.presets_in_use().map(|preset| (preset.key.clone(), preset.label.clone()));
        self.keyed(self.pick(options, key.clone(), Correction::Preset).face(face), PRESET)
    }

    fn target(self) -> Chip<'a> {
        let Self { world, order, .. } = self;
        let is_aimed = world.rules.preset(&order.preset).is_some_and(|it| it.phase == Reach::External);
        let face = match order.target {
            None if is_aimed && order.supports.is_none() => chip("→ nobody", Tone::Bad).into(),
            target => self.face(Label::Target, target.map(|id| format!("→ {}", marked_name(id, world))), "target")?,
        };
        if order.continues.is_some() {
            return order.target.map(|_| face);
        }
        let others =
            world.living().filter(|it| order.actor != it.id.into()).map(|it| (Some(it.id), marked_name(it.id, world)));
        let options = [(None, "Nobody".to_owned())].into_iter().chain(others);
        self.keyed(self.pick(options, order.target, Correction::Target).face(face), TARGET)
    }

    fn secrecy(self) -> Chip<'a> {
        let chosen = (is_secret(self.order, self.world), self.order.secret_result);
        let options =
            [((false, false), "Open"), ((true, false), "Secret"), ((false, true), "Open, with a secret result")];
        let words =
            [(chosen.0, "Secret"), (chosen.1, "Secret result")].into_iter().find(|it| it.0).map(|it| it.1.into());
        let face = self.face(Label::Secrecy, words, "open")?;
        let options = options.map(|(value, words)| (value, words.to_owned()));
        Some(self.pick(options, chosen, |(action, result)| Correction::Secrecy { action, result }).face(face).into())
    }

    fn place(self) -> Chip<'a> {
        let land = self.world.land.as_ref()?;
        let place = self.order.place;
        let face = self.face(Label::Place, place.map(|id| format!("in {}", self.world.place_name(id))), "place")?;
        let options = [(None, "Nowhere".to_owned())]
            .into_iter()
            .chain(land.provinces.iter().map(|it| (Some(it.id), it.name.clone())));
        Some(self.pick(options, place, Correction::Place).face(face).into())
    }

    fn faith(self) -> Chip<'a> {
        let Self { world, order, .. } = self;
        let preset = world.rules.preset(&order.preset).filter(|it| it.converts || order.faith.is_some())?;
        let faith = order.faith.or(advice::action(world, order.actor, preset, order.target).faith);
        let words = faith.map(|id| format!("for {}", text::running(world.faith_name(id))));
        let options = crate::gui::view::faith_options(world).into_iter().map(|(id, name)| (Some(id), name));
        Some(self.pick(options, faith, Correction::Faith).face(self.face(Label::Faith, words, "faith")?).into())
    }

    fn army(self) -> Chip<'a> {
        let Self { world, order, .. } = self;
        let is_fought = world.rules.preset(&order.preset).is_some_and(|it| it.conflict.is_some());
        let armies = Some(world.formations_of(world.home(order.actor)?))
            .filter(|it| !it.is_empty() && is_fought || order.army.is_some())?;
        let face = self.face(Label::Army, order.army.as_ref().map(|name| format!("with {name}")), "army")?;
        let options = [(None, "The main army".to_owned())]
            .into_iter()
            .chain(armies.iter().map(|it| (Some(it.name.clone()), it.name.clone())));
        Some(self.pick(options, order.army.clone(), Correction::Army).face(face).into())
    }

    fn skill(self, sum: Option<&Sum>) -> Chip<'a> {
        let rules = &self.world.rules;
        let face = self.face(Label::Skill, sum.map(|sum| sum.skill.name.clone()), "skill")?;
        let attributes = rules.keys().map(|key| (Some(Skill::Attributes(vec![key.clone()])), rules.name_of(key)));
        let options =
            [(None, "As usual".to_owned()), (Some(Skill::Prowess), "Prowess".into())].into_iter().chain(attributes);
        Some(self.pick(options, self.order.skill.clone(), Correction::Skill).face(face).into())
    }

    fn task(self, sum: Option<&Sum>) -> Chip<'a> {
        let rules = &self.world.rules;
        let face = self.face(Label::Task, sum.map(|sum| format!("against {}", sum.task.name)), "task")?;
        let levels = Level::all().map(|level| (Some(Task::Level(level)), level.word(Ladder::Task).to_owned()));
        let theirs = rules.keys().map(|key| (Some(Task::Theirs(key.clone())), format!("Their {}", rules.name_of(key))));
        let theirs = [(Some(Task::Prowess), "Their prowess".to_owned())].into_iter().chain(theirs);
        let options = [(None, "As usual".to_owned())]
            .into_iter()
            .chain(levels)
            .chain(theirs.filter(|_| self.order.target.is_some()));
        Some(self.pick(options, self.order.task.clone(), Correction::Task).face(face).into())
    }

    fn slots(self) -> Chip<'a> {
        let (slots, words) = (self.order.slots, |slots: u32| text::count(slots as usize, "slot"));
        let face = self.face(Label::Slots, (slots != 1).then(|| words(slots)), "1 slot")?;
        Some(self.pick((0..=12).map(|slots| (slots, words(slots))), slots, Correction::Slots).face(face).into())
    }

    fn with_modifiers(self, change: impl FnOnce(&mut Vec<Modifier>)) -> Message {
        let mut modifiers = self.order.modifiers.clone();
        change(&mut modifiers);
        self.correct(Correction::Modifiers(modifiers))
    }

    fn modifier(self, at: usize) -> Chip<'a> {
        let Modifier { name, by, source } = &self.order.modifiers[at];
        let words = format!("{} {}", signed(*by), text::shortened(name, 40));
        let is_guess = *source != Source::Gm && self.order.guesses.contains(&Label::Modifiers);
        let face = if is_guess { chip(format!("{words} ?"), Tone::Warn) } else { chip(words, Tone::of(*by)) };
        let size = stepper(signed(*by), *by, -20..=20, |by| self.with_modifiers(|all| all[at].by = by));
        Some(popover(face, line(row![size, quiet("remove", self.with_modifiers(|all| drop(all.remove(at))))])))
    }

    fn new_modifier(self) -> Chip<'a> {
        let face = self.face(Label::Modifiers, None, "add a modifier")?;
        let add = |by| {
            self.with_modifiers(|all| all.push(Modifier { name: self.modifier_name.into(), by, source: Source::Gm }))
        };
        let sizes = [-3, -2, -1, 1, 2, 3].map(|by| chip_button(signed(by), Tone::of(by), add(by)).into());
        let name = input("What helps or hinders?", self.modifier_name, Message::ModifierName);
        let name = if self.modifier_name.trim().is_empty() { name } else { name.on_submit(add(1)) };
        Some(popover(
            face,
            column![name, flow(sizes), small("Choose its size, or press Enter for +1.")].spacing(GAP).width(260),
        ))
    }

    fn stakes(self) -> Chip<'a> {
        let Self { world, order, .. } = self;
        let names = |verb: &str, keys: &[AttrKey]| {
            (!keys.is_empty())
                .then(|| format!("{verb} {}", text::list(keys.iter().map(|key| world.rules.name_of(key)))))
        };
        let said: Vec<_> =
            [names("raises", &order.improves), names("risks", &order.risks)].into_iter().flatten().collect();
        let label = if order.guesses.contains(&Label::Risks) { Label::Risks } else { Label::Improves };
        let face = self.face(label, (!said.is_empty()).then(|| said.join(", ")), "stakes")?;
        let choice = |held: &[AttrKey], correction| {
            let keys = world.rules.keys().map(|key| (vec![key.clone()], world.rules.name_of(key)));
            self.pick(
                [(Vec::new(), "As the table suggests".to_owned())].into_iter().chain(keys),
                held.to_vec(),
                correction,
            )
            .width(Fill)
        };
        let raises = labelled("A success raises", choice(&order.improves, Correction::Improves));
        Some(popover(
            face,
            column![raises, labelled("A failure lowers", choice(&order.risks, Correction::Risks))]
                .spacing(GAP)
                .width(240),
        ))
    }
}
