//! Declaring actions.

use crate::campaign::{Campaign, Result, Tx, refuse};
use crate::rules;
use crate::world::{
    AttrKey, Audience, Condition, Event, EventId, FaithId, Id, Modifier, PlayerId, ProjectId, ProvinceId,
    ResultSecrecy, Round, Secrecy, Skill, SocietyId, Source, Subject, Task, World, text,
};

/// An action. What is left out comes from the preset.
#[derive(Clone, Debug)]
pub struct Declaration {
    pub actor: Subject,
    /// A preset's key or label.
    pub preset: String,
    pub target: Option<SocietyId>,
    pub place: Option<ProvinceId>,
    /// The name of the army or fleet that attacks, in any letter case. None for the main one.
    pub army: Option<String>,
    /// Likewise for the target's.
    pub opposing_army: Option<String>,
    /// What a Convert preaches. None for the faith that the actor's society follows most.
    pub faith: Option<FaithId>,
    pub title: String,
    pub skill: Option<Skill>,
    pub task: Option<Task>,
    pub improves: Vec<AttrKey>,
    pub risks: Vec<AttrKey>,
    pub modifiers: Vec<Modifier>,
    pub slots: u32,
    pub forced: bool,
    /// Whether only the actor's player is to know.
    pub secret: Option<bool>,
    /// Whether only that player is to know how it comes out.
    pub secret_result: bool,
    /// A past round makes it a late action, and a later one a plan.
    pub round: Option<Round>,
    /// The player's own words.
    pub order: String,
    /// Whose order it is, if not that of the actor's player, or else of their society's.
    pub sender: Option<PlayerId>,
    /// The action that it aids.
    pub supports: Option<EventId>,
    pub condition: Option<Condition>,
    /// Begins a project of so many rounds.
    pub over: Option<u32>,
    /// Which round of that project this is, for one that comes in half done.
    pub part: Option<u32>,
    /// Makes it this round's part of an open project. If that part is on the agenda, it is filled in.
    pub continues: Option<ProjectId>,
}

impl Declaration {
    pub fn new(actor: impl Into<Subject>, preset: &str) -> Self {
        Self {
            actor: actor.into(),
            preset: preset.into(),
            target: None,
            place: None,
            army: None,
            opposing_army: None,
            faith: None,
            title: String::new(),
            skill: None,
            task: None,
            improves: Vec::new(),
            risks: Vec::new(),
            modifiers: Vec::new(),
            slots: 1,
            forced: false,
            secret: None,
            secret_result: false,
            round: None,
            order: String::new(),
            sender: None,
            supports: None,
            condition: None,
            over: None,
            part: None,
            continues: None,
        }
    }
}

/// An action as its preset has it, and as secret as the order says.
pub(in crate::campaign) fn blank_action(
    world: &World,
    actor: Subject,
    preset: &str,
    target: Option<SocietyId>,
    secret: Option<bool>,
) -> Result<Event> {
    let mut event = rules::action(world, actor, world.rules.find_preset(preset)?, target);
    if let Some(person) = event.person.and_then(|id| world.person(id)) {
        event.society = world.person_in_public(person).society;
        let converts = world.rules.preset_of(&event.topic).is_some_and(|preset| preset.converts);
        event.faith = event.society.filter(|_| converts).and_then(|home| rules::faith::own_faith(world, home));
    }
    match secret {
        Some(true) => event.secrecy = world.secret_of(actor),
        Some(false) => event.secrecy = Secrecy::PUBLIC,
        None => {}
    }
    Ok(event)
}

impl Tx<'_> {
    pub(in crate::campaign) fn declare(&mut self, order: Declaration) -> Result<Event> {
        let world = self.world_at(self.decree(order.round, Secrecy::PUBLIC)?.round)?;
        for subject in [Some(order.actor), order.target.map(Subject::from)].into_iter().flatten() {
            if world.values(subject).is_none() {
                let name = match subject {
                    Subject::Society(id) => self.store.get(id)?.name,
                    Subject::Person(id) => self.store.get(id)?.name,
                };
                return refuse(format!("{name} is not in the world in round {}.", world.round), "");
            }
        }
        let mut event = match order.continues {
            Some(project) => self.part_in(&world, &order, project)?,
            None => Event {
                project: self.first_part(order.over, order.part)?,
                ..blank_action(&world, order.actor, &order.preset, order.target, order.secret)?
            },
        };
        if let Some(check) = &mut event.check {
            check.skill = order.skill.unwrap_or(check.skill.clone());
            check.task = order.task.unwrap_or(check.task.clone());
            if order.continues.is_some() {
                // An order that repeats last round's modifier does not double it.
                let is_repeated = |held: &Modifier| order.modifiers.iter().any(|new| is_same_modifier(held, new));
                check.modifiers.retain(|held| !is_repeated(held));
            }
            check.modifiers.extend(order.modifiers);
            if !order.improves.is_empty() {
                check.improves = order.improves;
            }
            if !order.risks.is_empty() {
                check.risks = order.risks;
            }
            check.forced |= order.forced;
        }
        self.name_armies(&world, &mut event, [order.army, order.opposing_army])?;
        self.check_place(&world, order.place)?;
        event.place = order.place.or(event.place);
        event.reason = event.reason.filter(|_| order.target.is_none() || order.target == event.target);
        event.target = order.target.or(event.target);
        if event.title.is_empty() {
            event.title = text::line(&order.title)?;
        }
        if order.slots != 1 {
            event.slots = order.slots;
        }
        if !order.order.is_empty() {
            event.order = text::prose(&order.order)?;
        }
        event.sender = order.sender.or(event.sender).or(world.sender_for(order.actor));
        event.supports = order.supports;
        event.condition = order.condition.or(event.condition);
        if order.secret == Some(true) && !event.secrecy.is_secret(world.today) {
            event.secrecy = Secrecy { prepared: event.secrecy.prepared, ..world.secret_of(order.actor) };
        }
        if let Some(sender) = order.sender {
            event.secrecy = event.secrecy.shared_with(Some(self.store.get(sender)?.id));
        }
        if order.faith.is_some() {
            self.name_faith(&world, &mut event, order.faith)?;
        }
        if order.secret_result {
            event.result_secrecy = Some(ResultSecrecy(Secrecy::among(event.sender)));
        }

        vet(&mut event)?;
        self.vet_links(&mut event)?;
        self.warn_of_aid(&event)?;
        rules::objections(&world, &event).into_iter().for_each(|objection| self.warn(objection));
        if event.id == Id::NEW {
            event = self.add_event(event)?;
        } else {
            self.rejudge(&mut event, false)?;
        }
        self.judge_condition(event.clone())?;
        self.name_after("declare", &event)?;
        Ok(self.store.get(event.id)?)
    }

    pub(in crate::campaign) fn check_place(&self, world: &World, place: Option<ProvinceId>) -> Result<()> {
        match place {
            Some(id) if world.province(id).is_none() => {
                refuse(format!("That place is on no map in round {}.", world.round), "")
            }
            _ => Ok(()),
        }
    }
}

impl Campaign {
    /// What a person's abilities or an ally would add to an action.
    pub fn help_from(&self, helper: Subject, order: &Declaration) -> Result<Vec<Modifier>> {
        let world = self.world_for(Audience::Gm, order.round)?;
        let mut offers = rules::offers(
            &world,
            &rules::action(&world, order.actor, world.rules.find_preset(&order.preset)?, order.target),
        );
        offers.retain(|offer| match helper {
            Subject::Person(person) => offer.source == Source::Ability(person),
            Subject::Society(ally) => offer.source == Source::Ally(ally),
        });
        if offers.is_empty() {
            let cause = format!("{} has no ability or treaty that bears on this action.", world.name(helper));
            return refuse(cause, "Give a named modifier instead.");
        }
        Ok(offers)
    }
}

const UNNAMED: &str = "Circumstances";

fn is_same_modifier(held: &Modifier, new: &Modifier) -> bool {
    held.source == new.source && text::same_name(&held.name, if new.name.is_empty() { UNNAMED } else { &new.name })
}

/// Refuses only what cannot be meant, and gives every modifier a name.
pub(super) fn vet(event: &mut Event) -> Result<()> {
    if event.target.is_some() && event.target == event.society && event.person.is_none() {
        return refuse("A society cannot be its own target.", "Leave the target out for an internal action.");
    }
    if event.slots > 100 {
        return refuse(format!("An action cannot take {} slots.", event.slots), "Give 100 at most.");
    }
    for modifier in event.check.iter_mut().flat_map(|check| &mut check.modifiers) {
        if modifier.by.unsigned_abs() > 100 {
            return refuse(format!("A modifier of {} is too large.", modifier.by), "The whole ladder has 8 steps.");
        }
        modifier.name = Some(text::line(&modifier.name)?).filter(|name| !name.is_empty()).unwrap_or(UNNAMED.into());
    }
    Ok(())
}
