//! An event or a war in one line, under somebody's arms.

use iced::widget::{container, row, space};
use iced::{Center, Fill};

use super::look::{Part, excerpt, lines};
use crate::chronicle;
use crate::gui::theme::Tone;
use crate::gui::view;
use crate::gui::widget::{chip, serif};
use crate::words::Words;

use crate::world::{Arms, Change, Event, EventKind, SocietyId, Status, Subject, Treaty, TreatyKind, World};

const HEIGHT: f32 = 28.0;
/// In letters, of a whole line and of a name that has to share one.
const LONGEST: usize = 110;
const NAME: usize = 26;

pub struct Headline {
    pub arms: Option<Arms>,
    pub words: String,
    pub tag: Option<(String, Tone)>,
}

pub fn arms_of(world: &World, society: Option<SocietyId>) -> Option<Arms> {
    society.and_then(|id| world.society(id)).map(|society| society.record.arms.clone())
}

pub fn is_war(treaty: &Treaty) -> bool {
    matches!(treaty.kind, TreatyKind::War | TreatyKind::CivilWar)
}

/// A note has no name but its first words.
pub fn name(world: &World, event: &Event) -> String {
    match (event.kind(), event.changes().next()) {
        _ if !event.title.is_empty() => event.title.clone(),
        (EventKind::Note, _) if !event.prose.is_empty() => excerpt(&chronicle::sentence(world, event), LONGEST),
        (EventKind::Drift | EventKind::Note, Some(change)) => change.describe(world),
        _ => world.headline(event),
    }
}

/// Some words, with the long ones among some names cut short.
pub fn with_short_names<'a>(words: String, names: impl IntoIterator<Item = &'a str>) -> String {
    names.into_iter().fold(words, |words, name| words.replace(name, &excerpt(name, NAME)))
}

/// A change in a few words, without an effect's duration.
pub fn change_words(world: &World, change: &Change) -> String {
    let words = with_short_names(change.describe(world), change.subjects().into_iter().map(|it| world.name(it)));
    if matches!(change, Change::Begin { .. }) { format!("{words} begins") } else { words }
}

/// "Varn → Sele".
fn parties(world: &World, event: &Event) -> String {
    let known = |subject: &Subject| world.values(*subject).is_some();
    let actor = event.actor().filter(known).or(event.society.map(Subject::from));
    let names: Vec<_> =
        actor.into_iter().chain(event.target.map(Subject::from)).map(|it| excerpt(world.name(it), NAME)).collect();
    names.join(" → ")
}

impl Headline {
    pub fn of(world: &World, event: &Event) -> Self {
        let (parties, name) = (parties(world, event), name(world, event));
        let is_bare = parties.is_empty() || event.kind() == EventKind::Drift;
        let words = if is_bare { name } else { format!("{parties}: {name}") };
        let tag = match (&event.verdict, event.status) {
            (Some(verdict), _) => Some((verdict.outcome.label(), view::outcome_tone(verdict.outcome))),
            (_, Status::Lapsed) => Some(("Not attempted", Tone::Plain)),
            (_, Status::Declared) => Some(("To come", Tone::Plain)),
            _ => None,
        };
        Self { arms: arms_of(world, event.society), words, tag: tag.map(|(words, tone)| (words.into(), tone)) }
    }

    pub fn come_out(world: &World, event: &Event) -> Self {
        Self { tag: Some(("It has come out".into(), Tone::Secret)), ..Self::of(world, event) }
    }

    /// The open wars, and then the treaties, of those that are wanted.
    pub fn of_bonds(world: &World, is_wanted: impl Fn(&Treaty) -> bool) -> Vec<Self> {
        let mut treaties: Vec<_> = world.open_treaties().filter(|it| is_wanted(it)).collect();
        treaties.sort_by_cached_key(|it| (!is_war(it), !world.is_played(it.society), it.describe(world)));
        let one = |it: &Treaty| Self {
            arms: arms_of(world, Some(it.society)),
            words: it.describe(world),
            tag: Some(if is_war(it) { ("At war".into(), Tone::Bad) } else { ("In force".into(), Tone::Plain) }),
        };
        treaties.into_iter().map(one).collect()
    }

    fn view(&self) -> Part<'_> {
        let arms = self.arms.as_ref().map_or_else(|| space().width(18).into(), |arms| view::arms(arms, 22.0));
        let words = container(serif(excerpt(&self.words, LONGEST)).size(18).line_height(1.05)).width(Fill);
        let tag = self.tag.as_ref().map(|(words, tone)| chip(words.as_str(), *tone));
        row![arms, words, tag].spacing(8).align_y(Center).into()
    }
}

/// As many as there is room for. `size` is 1 for the usual type.
pub fn listed(headlines: &[Headline], size: f32) -> Part<'_> {
    lines(headlines.len(), HEIGHT * size, move |at| headlines[at].view())
}
