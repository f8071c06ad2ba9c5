//! What the GM changes in an order before it is declared.

use serde::{Deserialize, Serialize};

use super::{Link, Order, Wait};
use crate::world::{AttrKey, FaithId, Label, Modifier, ProjectId, ProvinceId, Skill, SocietyId, Subject, Task, World};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Correction {
    Title(String),
    Actor(Subject),
    Preset(String),
    Target(Option<SocietyId>),
    Place(Option<ProvinceId>),
    Army(Option<String>),
    Faith(Option<FaithId>),
    Skill(Option<Skill>),
    Task(Option<Task>),
    Improves(Vec<AttrKey>),
    Risks(Vec<AttrKey>),
    Modifiers(Vec<Modifier>),
    Slots(u32),
    Secrecy { action: bool, result: bool },
    Project { over: u32, part: u32, continues: Option<ProjectId> },
    Supports(Option<Link>),
    Condition(Option<Wait>),
    LeaveOut(bool),
}

impl Correction {
    /// The field that it settles. A later correction of the same takes its place.
    pub fn label(&self) -> Option<Label> {
        Some(match self {
            Self::Title(_) => Label::Title,
            Self::Actor(_) => Label::Actor,
            Self::Preset(_) => Label::Type,
            Self::Target(_) => Label::Target,
            Self::Place(_) => Label::Place,
            Self::Army(_) => Label::Army,
            Self::Faith(_) => Label::Faith,
            Self::Skill(_) => Label::Skill,
            Self::Task(_) => Label::Task,
            Self::Improves(_) => Label::Improves,
            Self::Risks(_) => Label::Risks,
            Self::Modifiers(_) => Label::Modifiers,
            Self::Slots(_) => Label::Slots,
            Self::Secrecy { .. } => Label::Secrecy,
            Self::Project { .. } => Label::Project,
            Self::Supports(_) => Label::Supports,
            Self::Condition(_) => Label::Condition,
            Self::LeaveOut(_) => return None,
        })
    }
}

impl Order {
    /// A field that the GM has set is no guess any more, and needs no warning.
    pub fn correct(&mut self, correction: Correction, world: &World) {
        if let Some(label) = correction.label() {
            self.guesses.remove(&label);
            self.warnings.retain(|(about, _)| *about != label);
        }
        match correction {
            Correction::Title(title) => self.title = title,
            Correction::Actor(actor) if actor == self.actor => {}
            Correction::Actor(actor) => {
                self.actor = actor;
                self.army = None;
                self.continues = None;
            }
            Correction::Preset(preset) => self.preset = preset,
            Correction::Target(target) => self.target = target,
            Correction::Place(place) => self.place = place,
            Correction::Army(army) => self.army = army,
            Correction::Faith(faith) => self.faith = faith,
            Correction::Skill(skill) => self.skill = skill,
            Correction::Task(task) => self.task = task,
            Correction::Improves(keys) => self.improves = keys,
            Correction::Risks(keys) => self.risks = keys,
            Correction::Modifiers(modifiers) => self.modifiers = modifiers,
            Correction::Slots(slots) => self.slots = slots,
            Correction::Secrecy { action, result } => {
                self.secret = Some(action);
                self.secret_result = result;
            }
            Correction::Project { over, part, continues } => {
                self.over = over;
                self.part = part.min(over);
                self.continues = None;
                continues.and_then(|id| world.project(id)).into_iter().for_each(|it| self.carry_on(it, world));
            }
            Correction::Supports(link) => self.supports = link,
            Correction::Condition(wait) => self.condition = wait,
            Correction::LeaveOut(is_left_out) => self.is_left_out = is_left_out,
        }
    }
}
