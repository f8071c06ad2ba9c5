//! What an event changes, as lines that the GM can edit, add to and strike out.

use iced::widget::{Column, column, row};
use iced::{Element, Fill};

use super::additions::additions;
use super::{Message, RoundScreen, agenda, land, run};
use crate::campaign::advice;
use crate::campaign::play::Command as Play;
use crate::fudge::{Ladder, signed};
use crate::gui::theme::{GAP, Tone};
use crate::gui::view::{
    effect_tone, lasting, level_picker, person_picker, secrecy_picker, secret_mark, society_picker,
};
use crate::gui::widget::{
    caps, checkbox, chip, chip_button, flow, labelled, muted, pick, pick_word, popover, quiet, section, small, spread,
    stepper, tip,
};
use crate::world::{
    AttrKey, Change, Consequence, Detail, Duration, Event, EventKind, Secrecy, SocietyId, Status, Sway, TreatyKind,
    World,
};

pub const ADD: &str = "round-add-change";

/// Whether the event has changes of its own to edit yet.
pub fn are_open(event: &Event) -> bool {
    let plain = !matches!(event.kind(), EventKind::Milestone | EventKind::Duel | EventKind::Scene);
    plain && event.stands() && !event.is_giving_up() && (event.check.is_none() || event.verdict.is_some())
}

fn tone(change: &Change) -> Tone {
    match *change {
        Change::Effect { by, duration, .. } => effect_tone(by, duration),
        Change::Relation { by, .. } | Change::Following { sway: Sway::By(by), .. } => Tone::of(by),
        Change::Begin { kind: TreatyKind::War | TreatyKind::CivilWar | TreatyKind::Sanctions, .. }
        | Change::Death { .. }
        | Change::Split { colony: false, .. }
        | Change::Flag { .. } => Tone::Bad,
        Change::Discover { .. } => Tone::Secret,
        _ => Tone::Plain,
    }
}

/// The changes as chips to read.
pub fn summary<'a>(world: &World, event: &Event) -> Element<'a, Message> {
    let one = |it: &Consequence| [Some(chip_of(world, event, &it.change)), hidden_mark(world, event, it)];
    flow(event.consequences.iter().flat_map(one).flatten())
}

fn chip_of<'a>(world: &World, event: &Event, change: &Change) -> Element<'a, Message> {
    let span =
        if let Change::Effect { duration, .. } = change { format!(", {}", lasting(*duration)) } else { String::new() };
    chip(change.describe(world) + &span, if event.status == Status::Void { Tone::Plain } else { tone(change) }).into()
}

/// One of an event's changes, and the messages that replace it.
#[derive(Clone, Copy)]
struct Line<'a> {
    world: &'a World,
    event: &'a Event,
    index: usize,
}

impl RoundScreen {
    pub(super) fn changes<'a>(&'a self, world: &'a World, event: &'a Event) -> Option<Element<'a, Message>> {
        if !are_open(event) {
            let done = !event.consequences.is_empty() && event.status != Status::Void;
            let line = |it: &Consequence| {
                flow([chip_of(world, event, &it.change)].into_iter().chain(hidden_mark(world, event, it)))
            };
            let lines = column(event.consequences.iter().map(line)).spacing(6);
            return done.then(|| section("What changes", lines).into());
        }
        let lines =
            (0..event.consequences.len()).map(|index| Line { world, event, index }.view(self.texts.name_field(index)));
        let add = |(label, change)| {
            let changes = event.consequences.iter().cloned().chain([Consequence::added(change)]).collect();
            (label, Message::Chosen(Play::SetChanges(event.id, changes).into()))
        };
        let add = agenda::menu(additions(world, event).into_iter().map(add).collect()).words("add").id(ADD).once();
        let nothing = event.consequences.is_empty().then(|| muted("Nothing."));
        Some(
            column![spread(caps("What changes"), add), nothing]
                .extend(lines)
                .push(super::forces::sequels(world, event))
                .spacing(6)
                .into(),
        )
    }
}

const FROM_EVERYBODY: &str = "Keep this change from every player, whoever knows of the event";

/// Says who knows of a change, if fewer do than know of its event.
fn hidden_mark<'a>(world: &World, event: &Event, it: &Consequence) -> Option<Element<'a, Message>> {
    let own = world.who_knows_change(event, it);
    let mark = secret_mark(&own, world).filter(|_| world.is_narrower(&own, &world.who_knows(event)))?;
    Some(tip(mark, "Fewer know of this change than of the event."))
}

impl<'a> Line<'a> {
    /// The message that changes this line in place.
    fn edit(self, change: impl FnOnce(&mut Change)) -> Message {
        self.edit_row(|it| change(&mut it.change))
    }

    fn edit_row(self, change: impl FnOnce(&mut Consequence)) -> Message {
        let mut changes = self.event.consequences.clone();
        change(&mut changes[self.index]);
        run(Play::SetChanges(self.event.id, changes))
    }

    fn put(self, new: Change) -> Message {
        self.edit(|change| *change = new)
    }

    fn view(self, name: Option<Element<'a, Message>>) -> Element<'a, Message> {
        let Self { world, event, index } = self;
        let it = &event.consequences[index];
        let change = &it.change;
        let face = chip(change.describe(world), tone(change));
        let mut parts = vec![popover(face, self.editor(change).push(name).spacing(GAP).width(270))];
        if let Change::Effect { duration, may_last, .. } = *change {
            let lasting = move |new| {
                self.edit(|change| {
                    if let Change::Effect { duration, .. } = change {
                        *duration = new
                    }
                })
            };
            let spans = (0..=10)
                .chain([15, 20])
                .map(Duration::Rounds)
                .chain([Duration::Permanent])
                .map(|span| (span, span.to_string()));
            parts.push(pick(spans, Some(duration), lasting).placeholder(duration.to_string()).chip(Tone::Plain).into());
            parts.extend(match duration.last_round(event.effects_start()) {
                Some(_) if may_last => {
                    Some(chip_button("It may last: make it permanent", Tone::Warn, lasting(Duration::Permanent)).into())
                }
                Some(last) if last < event.effects_start() => Some(muted("too brief to count").into()),
                Some(last) => Some(muted(format!("through round {last}")).into()),
                None => None,
            });
        }
        parts.extend(
            advice::outlook(world, event, change).filter(|_| event.is_pending()).map(|outlook| muted(outlook).into()),
        );
        parts.extend(
            land::alternative(world, event, change)
                .map(|(label, other)| chip_button(label, Tone::Warn, self.put(other)).into()),
        );
        let keep = move |secrecy: Secrecy| {
            let own = Secrecy { prepared: false, ..secrecy };
            self.edit_row(|it| {
                it.secrecy = Some(own).filter(|own| *own != Secrecy { prepared: false, ..event.secrecy.clone() })
            })
        };
        parts.push(match it.secrecy {
            Some(_) => secrecy_picker(&it.secrecy_in(event), world, keep),
            None => hidden_mark(world, event, it).unwrap_or_else(|| {
                let of_event = Secrecy { prepared: false, ..world.who_knows(event) };
                let is_bare = advice::outruns(world, event, it);
                let (words, secrecy, says) = match of_event.is_secret(world.today) {
                    true if is_bare => {
                        ("keep secret", of_event, "Show this change only to those who know of the event")
                    }
                    true => ("secret too", Secrecy::GM, FROM_EVERYBODY),
                    false => ("keep secret", Secrecy::GM, FROM_EVERYBODY),
                };
                tip(quiet(words, self.edit_row(|it| it.secrecy = Some(secrecy))), says)
            }),
        });
        let mut rest = event.consequences.clone();
        rest.remove(index);
        spread(flow(parts), tip(quiet("×", run(Play::SetChanges(event.id, rest))), "Strike this out")).into()
    }

    fn society(self, label: &'a str, chosen: SocietyId, new: impl Fn(SocietyId) -> Change + 'a) -> Column<'a, Message> {
        labelled(
            label,
            society_picker(self.world, None, Some(chosen), move |id| self.put(new(id.unwrap_or(chosen)))).width(Fill),
        )
    }

    fn editor(self, change: &'a Change) -> Column<'a, Message> {
        let world = self.world;
        match *change {
            Change::Effect { subject, ref attribute, by, duration, may_last } => {
                let effect = move |subject, attribute, by| {
                    self.put(Change::Effect { subject, attribute, by, duration, may_last })
                };
                let keys = world
                    .rules
                    .keys()
                    .chain([&AttrKey::FORCE, &AttrKey::SIZE])
                    .map(|key| (key.clone(), world.rules.name_of(key)));
                column![
                    labelled(
                        "Whose",
                        pick(super::declare::actors(world), Some(subject), move |new| effect(
                            new,
                            attribute.clone(),
                            by
                        ))
                        .width(Fill)
                    ),
                    labelled(
                        "Attribute",
                        pick(keys, Some(attribute.clone()), move |key| effect(subject, key, by)).width(Fill)
                    ),
                    labelled("Steps", steps(by, |by| effect(subject, attribute.clone(), by))),
                ]
            }
            Change::Relation { society, other, by } => column![
                self.society("Between", society, move |society| Change::Relation { society, other, by }),
                self.society("And", other, move |other| Change::Relation { society, other, by }),
                labelled("Steps", steps(by, |by| self.put(Change::Relation { society, other, by }))),
            ],
            Change::SetRelation { society, other, level } => {
                let set = move |level| self.put(Change::SetRelation { society, other, level });
                column![labelled("Relations become", level_picker(Ladder::Level, level, set).width(Fill))]
            }
            Change::Begin { kind, society, other: Some(other) } => {
                let begin = |kind, society, other| Change::Begin { kind, society, other: Some(other) };
                let kinds = [
                    TreatyKind::Alliance,
                    TreatyKind::Pact,
                    TreatyKind::Vassalage,
                    TreatyKind::Sanctions,
                    TreatyKind::War,
                ];
                let kinds = kinds.map(|kind| (kind, kind.to_string()));
                column![
                    pick(kinds, Some(kind), move |kind| self.put(begin(kind, society, other))).width(Fill),
                    self.society(
                        if kind == TreatyKind::Vassalage { "The vassal" } else { "By" },
                        society,
                        move |society| begin(kind, society, other)
                    ),
                    self.society(
                        if kind == TreatyKind::Vassalage { "The overlord" } else { "With" },
                        other,
                        move |other| begin(kind, society, other)
                    ),
                ]
            }
            Change::Detail { subject, ref detail } => {
                let set = move |detail| self.put(Change::Detail { subject, detail });
                match *detail {
                    Detail::Orientation(now) => {
                        column![pick_word(now, move |new| set(Detail::Orientation(new))).width(Fill)]
                    }
                    Detail::Army(now) => column![pick_word(now, move |new| set(Detail::Army(new))).width(Fill)],
                    Detail::Troops(now) => column![pick_word(now, move |new| set(Detail::Troops(new))).width(Fill)],
                    Detail::Passive(now) => column![checkbox("Passive", now, move |new| set(Detail::Passive(new)))],
                    Detail::Agency(_) => column![small("The new ruling agency")],
                    Detail::Name(_) => column![small("The new name")],
                    _ => column![muted(FIXED)],
                }
            }
            Change::Split { .. } | Change::Land { .. } | Change::Town { .. } => {
                land::editor(world, self.event, change, move |new| self.put(new))
            }
            Change::Asset { .. }
            | Change::Formation { strength: Some(_), .. }
            | Change::Stance { side: Some(_), .. } => super::forces::editor(world, change, move |new| self.put(new)),
            Change::Faith { .. } | Change::Following { .. } => {
                super::faiths::editor(world, change, move |new| self.put(new))
            }
            Change::Death { person } => {
                let who = person_picker(world, None, Some(person), move |new| {
                    self.put(Change::Death { person: new.unwrap_or(person) })
                });
                column![labelled("Who dies", who.width(Fill))]
            }
            _ => column![muted(FIXED)],
        }
    }
}

const FIXED: &str = "To change this, strike it out and add another.";

/// Zero is passed over, so that one click turns a gain into a loss.
fn steps<'a>(by: i32, set: impl Fn(i32) -> Message) -> Element<'a, Message> {
    row![stepper(signed(by), by, -8..=8, |new| set(if new == 0 { -by } else { new }))].into()
}
