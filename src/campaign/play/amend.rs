//! Changing, voiding and reordering what has been declared.

use super::declare::{blank_action, vet};
use crate::campaign::{Result, Tx, refuse};
use crate::rules;
use crate::world::ruleset::Reach;
use crate::world::{Check, Event, EventId, EventKind, Modifier, Round, SocietyId, Source, Status, text};

impl Tx<'_> {
    pub(super) fn amend(&mut self, id: EventId, check: Check, slots: u32, target: Option<SocietyId>) -> Result<()> {
        let old = self.store.get(id)?;
        let mut event = Event { check: Some(check.into()), slots, target, ..old.clone() };
        vet(&mut event)?;
        if event.kind() == EventKind::Action {
            let world = self.world_at(event.round)?;
            let known = rules::objections(&world, &old);
            let new = rules::objections(&world, &event).into_iter().filter(|objection| !known.contains(objection));
            new.for_each(|objection| self.warn(objection));
        }
        if let Some(former) = old.target.filter(|_| target != old.target) {
            self.retarget_words(&mut event, former)?;
        }
        let stakes = |event: &Event| (event.target, event.check.clone().map(|check| (check.improves, check.risks)));
        let anew = stakes(&old) != stakes(&event);
        self.rejudge(&mut event, anew)?;
        self.name_after("change", &event)
    }

    pub(super) fn set_kind(&mut self, id: EventId, preset: &str) -> Result<()> {
        let old: Event = self.store.get(id)?;
        let Some(actor) = old.actor().filter(|_| old.kind() == EventKind::Action && old.project.is_none()) else {
            return refuse("Only an action of one round can change its kind.", "Void it, and declare another.");
        };
        let world = self.world_at(old.round)?;
        let target = old.target.filter(|_| world.rules.find_preset(preset).is_ok_and(|it| it.phase != Reach::Internal));
        let Event { topic, mut check, faith, phase, .. } = blank_action(&world, actor, preset, target, None)?;
        if topic == old.topic {
            return Ok(());
        }
        // The actor's own abilities come with the preset.
        let is_kept = |it: &&Modifier| Some(it.source) != actor.person().map(Source::Ability);
        let kept = old.check.iter().flat_map(|check| &check.modifiers).filter(is_kept);
        check.iter_mut().for_each(|check| check.modifiers.extend(kept.clone().cloned()));
        let mut event = Event { topic, check, faith, phase, target, reason: None, ..old.clone() };
        vet(&mut event)?;
        if let Some(former) = old.target.filter(|_| target.is_none()) {
            self.retarget_words(&mut event, former)?;
        }
        self.rejudge(&mut event, true)?;
        self.name_after("change", &event)
    }

    /// The old target may be a secret, which words about it would now tell.
    fn retarget_words(&mut self, event: &mut Event, former: SocietyId) -> Result<()> {
        let world = self.world_at(event.round)?;
        let Some(sheet) = world.society(former) else { return Ok(()) };
        let old = text::running(&world.society_in_public(sheet).name);
        let bare = old.strip_prefix("the ").unwrap_or(&old);
        let before = event.incidentals.len();
        event.incidentals.retain(|line| !line.contains(bare));
        if event.incidentals.len() < before {
            self.warn(format!("The incidentals about {old} are gone."));
        }
        if [&event.title, &event.prose].iter().any(|words| words.contains(bare)) {
            self.warn(format!("Your own words still name {old}."));
        }
        Ok(())
    }

    /// Sets or removes what a duel or scene adds to an event's roll.
    pub(in crate::campaign) fn set_story_modifier(
        &mut self,
        action: EventId,
        source: Source,
        modifier: Option<(String, i32)>,
    ) -> Result<()> {
        let mut event = self.store.get(action)?;
        let Some(check) = &mut event.check else { return Ok(()) };
        check.modifiers.retain(|held| held.source != source);
        check.modifiers.extend(modifier.map(|(name, by)| Modifier { name, by, source }));
        self.rejudge(&mut event, false)
    }

    pub(super) fn void(&mut self, id: EventId) -> Result<()> {
        let mut event = self.store.get(id)?;
        let verb = if event.status == Status::Draft { "veto" } else { "void" };
        self.retract(&mut event, Status::Void)?;
        if let Some(source) = match event.kind() {
            EventKind::Duel => Some(Source::Duel(id)),
            EventKind::Scene => Some(Source::Scene(id)),
            _ => None,
        } {
            let linked = |other: &Event| other.check.iter().flat_map(|it| &it.modifiers).any(|it| it.source == source);
            for action in self.store.events(event.round - 1..=Round::LAST)?.into_iter().filter(linked) {
                self.set_story_modifier(action.id, source, None)?;
            }
        }
        self.name_after(verb, &event)
    }

    pub(super) fn reorder(&mut self, ids: &[EventId]) -> Result<()> {
        let events = ids.iter().map(|id| self.store.get(*id)).collect::<std::result::Result<Vec<_>, _>>()?;
        let mut places: Vec<_> = events.iter().map(|event| event.position).collect();
        places.sort();
        for (event, position) in events.into_iter().zip(places) {
            self.store.update(&Event { position, ..event })?;
        }
        for event in ids.iter().map(|id| self.store.get(*id)).collect::<std::result::Result<Vec<_>, _>>()? {
            let world = self.world_at(event.round)?;
            for earlier in world.awaited_by(&event).filter(|it| it.position > event.position && ids.contains(&it.id)) {
                let (name, earlier) = (world.mention(event.id), world.mention(earlier.id));
                self.warn(format!("{name} stays behind {earlier}, which it waits on. You can still resolve it first."));
            }
        }
        self.name("change the order of play");
        Ok(())
    }
}
