//! The end of a scene, and what it leaves behind: marks on people, a modifier on an action, a scandal.

use super::{Sitting, no_scene};
use crate::campaign::{Result, Tx, refuse};
use crate::world::scene::Staging;
use crate::world::{
    Change, Consequence, Edits, Event, EventId, FlagKind, KnownTo, PersonId, Secrecy, SocietyId, Source, Status, Trait,
    TraitKind, text,
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ending {
    pub marks: Vec<Mark>,
    /// The action to link to, if not the one that the scene began with.
    pub action: Option<EventId>,
    /// For that action: −1, 0 or +1.
    pub modifier: i32,
    pub scandal: Option<SocietyId>,
}

/// A lasting change to one of the cast.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    pub person: PersonId,
    pub kind: TraitKind,
    pub name: String,
    /// Known only to the GM and the person's own player.
    pub secret: bool,
}

impl Mark {
    /// What a scene can leave on somebody.
    pub const KINDS: &[TraitKind] =
        &[TraitKind::Trait, TraitKind::Bond, TraitKind::Wound, TraitKind::Secret, TraitKind::Special];

    pub fn new(person: PersonId, kind: TraitKind, name: &str) -> Self {
        Self { person, kind, name: name.into(), secret: kind == TraitKind::Secret }
    }
}

impl Sitting {
    /// The ending as it stands, to amend. Empty while the scene is in play.
    pub fn ending(&self) -> Ending {
        let event = &self.scene.event;
        let marks = self.scene.marks.iter().map(|(_, mark)| self.as_mark(mark));
        let scandal = event.changes().find_map(|change| match change {
            Change::Flag { kind: FlagKind::Scandal, society, .. } => Some(*society),
            _ => None,
        });
        let action = self.scene.action.as_ref().map(|action| action.id);
        Ending { marks: marks.collect(), action, modifier: self.modifier(), scandal }
    }

    fn as_mark(&self, held: &Trait) -> Mark {
        let own = self.change_of(held).and_then(|it| it.secrecy.as_ref());
        Mark {
            secret: own.is_some_and(|own| own.known_to != KnownTo::All),
            ..Mark::new(held.person, held.kind, &held.name)
        }
    }

    fn change_of(&self, held: &Trait) -> Option<&Consequence> {
        self.scene.event.consequences.iter().find(|it| it.cause() == held.cause)
    }

    /// What the scene gives its action. It is kept on the action alone, where the GM may also remove it.
    fn modifier(&self) -> i32 {
        let modifiers = self.scene.action.iter().flat_map(|action| &action.check).flat_map(|check| &check.modifiers);
        modifiers.filter(|modifier| modifier.source == Source::Scene(self.id())).map(|modifier| modifier.by).sum()
    }
}

impl Tx<'_> {
    pub(super) fn end_scene(&mut self, id: EventId, ending: Ending) -> Result<()> {
        let sitting = self.campaign.sitting(id)?;
        if !sitting.game.turn.is_blank() {
            let mut game = sitting.game.clone();
            let played = game.close(&sitting.tables);
            self.save_game(&sitting, game, played)?;
        }
        let scandal = |society| Change::Flag { kind: FlagKind::Scandal, society, other: None };
        let mut event = sitting.scene.event.clone();
        self.retract(&mut event, Status::Declared)?;
        event.consequences.clear();
        event.add_changes(ending.scandal.map(scandal));
        for mark in ending.marks {
            event.consequences.push(self.mark_change(&sitting, mark)?);
        }
        self.accept(&mut event)?;
        self.sway_action(&sitting, ending.action, ending.modifier)?;
        let doing = if sitting.scene.is_in_play() { "end" } else { "change the ending of" };
        self.name(format!("{doing} {}", sitting.title()));
        Ok(())
    }

    pub(super) fn unend_scene(&mut self, id: EventId, status: Status) -> Result<()> {
        let sitting = self.campaign.sitting(id)?;
        self.retract(&mut Event { consequences: Vec::new(), ..sitting.scene.event.clone() }, status)?;
        self.sway_action(&sitting, None, 0)?;
        if !sitting.scene.marks.is_empty() {
            let marks = text::list(sitting.scene.marks.iter().map(|(_, mark)| format!("“{}”", mark.name)));
            self.warn(format!("Taken off the sheets, with the ending: {marks}."));
        }
        self.name(format!("{} {}", if status == Status::Void { "abandon" } else { "resume" }, sitting.title()));
        Ok(())
    }

    fn mark_change(&self, sitting: &Sitting, Mark { person, kind, name, secret }: Mark) -> Result<Consequence> {
        if sitting.scene.seat_of(person).is_none() {
            return refuse(format!("{} was not in the scene.", self.character(person)?.name), "Name one who was.");
        }
        let event = &sitting.scene.event;
        let name = text::name("A lasting change", &name)?;
        // An amended ending keeps the secrecy that the GM has since given a mark, and its end.
        let earlier = || sitting.scene.marks.iter().map(|(_, held)| held).filter(|held| held.person == person);
        let same = earlier().find(|held| held.name == name).or_else(|| earlier().find(|held| held.kind == kind));
        let kept = same.filter(|held| sitting.as_mark(held).secret == secret);
        let secrecy = match kept {
            Some(held) => sitting.change_of(held).and_then(|it| it.secrecy.clone()),
            None => secret.then_some(Secrecy {
                prepared: false,
                ..event.secrecy.narrowed(&self.world()?.secret_of(person.into()))
            }),
        };
        let edits = same
            .and_then(|held| held.last_round)
            .map(|last| Edits { last_round: Some(last), ..Edits::default() }.into());
        Ok(Consequence { secrecy, edits, ..Consequence::added(Change::Mark { person, kind, name }) })
    }

    /// Puts the scene's modifier on its action, in place of whatever it gave before.
    fn sway_action(&mut self, sitting: &Sitting, relinked: Option<EventId>, modifier: i32) -> Result<()> {
        let Some(rows) = self.store.scene(sitting.id())? else { return no_scene(sitting.id()) };
        let was = rows.staging;
        let source = Source::Scene(sitting.id());
        let action = relinked.or(was.action);
        if !(-1..=1).contains(&modifier) {
            return refuse(format!("A scene cannot give {modifier:+}."), "Give -1, 0 or +1.");
        }
        if let Some(old) = was.action.filter(|_| sitting.modifier() != 0 && (modifier == 0 || action != was.action)) {
            self.set_story_modifier(old, source, None)?;
        }
        match action {
            _ if (action, modifier) == (was.action, sitting.modifier()) => {}
            Some(action) if modifier != 0 => {
                self.action_for_scene(action)?;
                let name = if sitting.scene.event.title.is_empty() { "Scene" } else { sitting.title() };
                self.set_story_modifier(action, source, Some((name.into(), modifier)))?;
            }
            Some(action) if was.action != Some(action) => drop(self.action_for_scene(action)?),
            None if modifier != 0 => return refuse("The scene has no action to sway.", "Link it to one."),
            _ => {}
        }
        Ok(self.store.update(&Staging { action, ..was })?)
    }
}
