//! How the table window looks: the year and phase over the event in play, with the round so far beside it.

use iced::widget::{Row, column, container, row, space};
use iced::{Center, Element, Fill, Pixels};

use super::{Stage, TableMap, TableWindow};
use crate::edition::Exhibit;
use crate::gui::theme::{GAP, Tone};
use crate::gui::view;
use crate::gui::widget::{
    body, caps, chip, flow, heading, image, italic, line, muted, panel, scroll, section, serif, small, spread, title,
    toned,
};
use crate::words::Words;
use crate::world::{Change, Event, EventKind, Phase, Status, Subject, TreatyKind, Verdict, World, text};

/// The latest events listed. Nobody scrolls a shared screen far.
const LISTED: usize = 40;

impl TableWindow {
    pub fn view<'a, M: Clone + 'a>(&'a self) -> Element<'a, M> {
        let world = &self.world;
        let phase = |&phase: &Phase| match phase.cmp(&world.phase) {
            std::cmp::Ordering::Less => chip(format!("✓ {phase}"), Tone::Good).into(),
            std::cmp::Ordering::Equal => chip(phase.label(), Tone::Accent).into(),
            std::cmp::Ordering::Greater => chip(phase.label(), Tone::Plain).into(),
        };
        let round = self.map.as_ref().map_or(world.today, TableMap::round);
        let when = column![caps(format!("{} · Round {round}", world.title)), title(world.calendar.years(round))];
        let phases = (round == world.today).then(|| line(row(Phase::ALL.iter().map(phase))).spacing(5));
        let with_round = |stage| row![panel(scroll(stage)), self.side()];
        let panels = match (&self.map, &self.featured) {
            (Some(map), _) => row![map.picture(), panel(scroll(map.key())).padding(12).width(210)],
            (None, Some((event, Stage::Conquest(told, map)))) => {
                row![
                    map.picture(),
                    panel(scroll(column![conquest(world, event, told, map), self.inset(292.0)].spacing(10)))
                        .padding(14)
                        .width(320)
                ]
            }
            (None, Some((_, Stage::Duel(duel)))) => with_round(duel.view()),
            (None, Some((_, Stage::Scene(scene)))) => with_round(scene.view()),
            (None, Some((event, Stage::Roll(told)))) => {
                match self.picture.as_ref().filter(|it| it.picture.of.event().is_some()) {
                    // An event's own picture takes the stage, as a map does.
                    Some(Exhibit { picture, image: shown }) => {
                        let shown = container(image(shown, 1600.0, 1600.0)).center(Fill);
                        let shown =
                            column![shown, view::caption(picture, world).align_x(Center)].spacing(4).align_x(Center);
                        row![
                            panel(shown).padding(10),
                            panel(scroll(roll(world, event, told.as_ref()))).padding(14).width(320)
                        ]
                    }
                    None => with_round(roll(world, event, told.as_ref())),
                }
            }
            (None, None) => with_round(powers(world)),
        };
        column![spread(when, row![phases]), panels.spacing(10)].spacing(GAP).padding([10, 14]).into()
    }

    fn side<'a, M: 'a>(&'a self) -> Element<'a, M> {
        panel(scroll(column![self.inset(212.0), self.so_far()].spacing(12))).padding(12).width(236).into()
    }

    fn inset<'a, M: 'a>(&'a self, width: f32) -> Option<Element<'a, M>> {
        self.picture.as_ref().map(|it| view::exhibit(it, &self.world, width, 170.0))
    }

    fn so_far<'a, M: 'a>(&'a self) -> Element<'a, M> {
        let world = &self.world;
        let entry = |event: &'a Event| {
            let arms =
                event.society.and_then(|id| world.society(id)).map(|society| view::arms(&society.record.arms, 18.0));
            let state = match &event.verdict {
                Some(verdict) => toned(small(verdict.outcome.label()), view::outcome_tone(verdict.outcome)),
                None if event.status == Status::Lapsed => small("Not attempted"),
                None => small(parties(world, event)),
            };
            row![arms.unwrap_or_else(|| space().width(15).into()), column![body(name(world, event)), state]]
                .spacing(GAP)
                .into()
        };
        let list = |label, events: Vec<&'a Event>| {
            (!events.is_empty()).then(|| section(label, column(events.into_iter().take(LISTED).map(entry)).spacing(5)))
        };
        let (waiting, told): (Vec<_>, Vec<_>) = world.events.iter().partition(|event| event.status == Status::Declared);
        let told =
            told.into_iter().rev().filter(|event| event.kind() != EventKind::Drift || !event.consequences.is_empty());
        let threads: Vec<_> = world.threads.iter().rev().take(3).map(|thread| italic(&thread.text).into()).collect();
        let quiet = world.events.is_empty() && self.come_out.is_empty();
        column![
            list("It has come out", self.come_out.iter().collect()),
            list("This round", told.collect()),
            list("Still to come", waiting),
            quiet.then(|| section("This round", muted("Nothing has happened yet."))),
            (!threads.is_empty()).then(|| section("Still asked", column(threads).spacing(5))),
        ]
        .spacing(12)
        .into()
    }
}

/// A note has no name but its first words.
fn name(world: &World, event: &Event) -> String {
    match (event.kind(), event.changes().next()) {
        _ if !event.title.is_empty() => event.title.clone(),
        (EventKind::Note, _) if !event.prose.is_empty() => text::quoted(&event.prose),
        (EventKind::Drift | EventKind::Note, Some(change)) => change.describe(world),
        _ => world.headline(event),
    }
}

fn parties(world: &World, event: &Event) -> String {
    let known = |subject: &Subject| world.values(*subject).is_some();
    let actor = event.actor().filter(known).or(event.society.map(Subject::from));
    let names: Vec<_> =
        actor.into_iter().chain(event.target.map(Subject::from)).map(|party| world.name(party)).collect();
    names.join(" → ")
}

/// The faces and the result, but never the sum, which the Edition has left out.
fn roll<'a, M: 'a>(world: &'a World, event: &'a Event, told: Option<&'a String>) -> Element<'a, M> {
    let arms = event.society.and_then(|id| world.society(id)).map(|society| view::arms(&society.record.arms, 46.0));
    let named = (event.kind() != EventKind::Note || !event.title.is_empty()).then(|| title(name(world, event)));
    let part = event.project.filter(|_| !event.is_giving_up()).map(|it| format!(" · part {} of {}", it.part, it.of));
    let head = line(row![arms, column![caps(parties(world, event) + &part.unwrap_or_default()), named]]).spacing(12);
    let result = match &event.verdict {
        Some(verdict) => Some(result(verdict, 48.0)),
        None if event.hides_result() && !event.is_giving_up() => Some(row![italic("The result is not made known.")]),
        None if event.status == Status::Lapsed => Some(row![italic("It was not attempted after all.")]),
        None => (event.status == Status::Declared).then(|| row![italic("The dice have yet to fall.")]),
    };
    let changes = (!event.consequences.is_empty()).then(|| flow(event.changes().map(|it| change(world, it))));
    let words = told.into_iter().chain(&event.incidentals).filter(|words| !words.is_empty());
    column![head, result.map(Row::wrap), changes].extend(words.map(|words| serif(words).into())).spacing(14).into()
}

/// The same in less room, with who took what from whom first among the changes.
fn conquest<'a, M: 'a>(world: &'a World, event: &'a Event, told: &'a String, map: &'a TableMap) -> Element<'a, M> {
    let head = column![event.verdict.is_some().then(|| caps(parties(world, event))), title(name(world, event))];
    let result = event.verdict.as_ref().map(|verdict| result(verdict, 28.0).spacing(GAP).wrap());
    let others = event.changes().filter(|it| !matches!(it, Change::Land { .. })).map(|it| change(world, it));
    // With no roll, the chronicle would only say it again.
    let told = Some(told).filter(|_| event.verdict.is_some() || !event.prose.is_empty());
    let words = told.into_iter().chain(&event.incidentals).filter(|words| !words.is_empty());
    column![head, result, map.transfers(), flow(others)]
        .extend(words.map(|words| serif(words).into()))
        .spacing(10)
        .into()
}

fn result<'a, M: 'a>(verdict: &Verdict, dice_size: f32) -> Row<'a, M> {
    let outcome = heading(verdict.outcome.label()).size(25).line_height(Pixels(28.0));
    let outcome = toned(outcome, view::outcome_tone(verdict.outcome));
    line(row![verdict.dice.map(|dice| view::dice(dice, dice_size)), outcome]).spacing(16)
}

fn change<'a, M: 'a>(world: &World, change: &Change) -> Element<'a, M> {
    match change {
        Change::Effect { by, duration, .. } => {
            chip(format!("{}, {}", change.describe(world), view::lasting(*duration)), view::effect_tone(*by, *duration))
        }
        Change::Relation { by, .. } => chip(change.describe(world), Tone::of(*by)),
        _ => chip(change.describe(world), Tone::Plain),
    }
    .into()
}

/// Between events: who is in the world, and who is at war.
fn powers<'a, M: 'a>(world: &'a World) -> Element<'a, M> {
    let mut societies: Vec<_> = world.living().collect();
    societies.sort_by_key(|society| society.player.is_none());
    let shields = societies.into_iter().map(|society| {
        let player = society.player.and_then(|id| world.player(id)).map(|player| small(&player.name));
        let shield = column![view::arms(&society.record.arms, 54.0), serif(&society.name).center(), player];
        container(shield.align_x(Center)).center_x(88).into()
    });
    let is_war = |kind| matches!(kind, TreatyKind::War | TreatyKind::CivilWar);
    let mut treaties: Vec<_> = world.open_treaties().collect();
    treaties.sort_by_key(|treaty| !is_war(treaty.kind));
    let treaties = treaties
        .into_iter()
        .map(|treaty| chip(treaty.describe(world), if is_war(treaty.kind) { Tone::Bad } else { Tone::Plain }).into());
    column![caps("The powers"), row(shields).spacing(6).wrap().vertical_spacing(12), flow(treaties)]
        .spacing(12)
        .width(Fill)
        .into()
}
