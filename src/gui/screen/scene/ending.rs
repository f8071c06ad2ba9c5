//! The dialog that ends a scene, with what it leaves on people and on history.

use iced::widget::{column, row};
use iced::{Element, Fill};

use super::action_picker;
use super::dialogs::{self, Dialog};
use super::play::{self, Play};
use crate::campaign::scene::{Command as Do, Mark};
use crate::gui::screen::{Action, Place, Survey};
use crate::gui::theme::{GAP, PAD};
use crate::gui::view::society_picker;
use crate::gui::widget::{checkbox, danger, dialog, input, line, pick, quiet, section, tip};
use crate::world::{EventId, SocietyId, Status, TraitKind};

#[derive(Clone, Debug)]
pub enum Message {
    Open,
    Mark(usize, Mark),
    Another,
    Link(Option<EventId>),
    Modifier(i32),
    Scandal(Option<SocietyId>),
    End,
    Abandon,
    Ended,
}

impl Play {
    pub(super) fn update_ending(&mut self, message: Message) -> Action<play::Message> {
        let (id, scene) = (self.sitting.id(), &self.sitting.scene);
        let ending = self.conclusion.get_or_insert_with(|| self.sitting.ending());
        let blank = |person| Mark::new(person, TraitKind::Trait, "");
        let ended = |_| play::Message::Ending(Message::Ended);
        match message {
            Message::Open => {
                let unmarked = scene.cast.iter().filter_map(|who| who.person);
                let unmarked: Vec<_> =
                    unmarked.filter(|&who| ending.marks.iter().all(|mark| mark.person != who)).collect();
                ending.marks.extend(unmarked.into_iter().map(blank));
                self.dialog = Some(Dialog::Ending);
                return Action::focus(mark_id(0));
            }
            Message::Mark(at, mark) => ending.marks.iter_mut().skip(at).take(1).for_each(|old| *old = mark.clone()),
            Message::Another => {
                ending.marks.extend(scene.cast.iter().find_map(|who| who.person).map(blank));
                return Action::focus(mark_id(ending.marks.len().saturating_sub(1)));
            }
            Message::Link(action) => {
                ending.action = action;
                ending.modifier *= i32::from(action.is_some());
            }
            Message::Modifier(by) => ending.modifier = by,
            Message::Scandal(society) => ending.scandal = society,
            Message::End => {
                let mut ending = ending.clone();
                ending.marks.retain(|mark| !mark.name.trim().is_empty());
                return Action::run_then(Do::End(id, ending), ended);
            }
            Message::Abandon => return Action::run_then(Do::Abandon(id), ended),
            Message::Ended => (self.dialog, self.conclusion) = (None, None),
        }
        Action::none()
    }

    pub(super) fn survey_ending(&mut self, survey: &mut Survey) {
        let Some(ending) = &mut self.conclusion else { return };
        let event = &self.sitting.scene.event;
        let title = format!("The ending of {}", self.world.headline(event));
        let fields = survey.form(format!("scene {}: ending", event.id), title).at(Place::Scene(event.id));
        let mut rows: Vec<_> = ending.marks.iter().map(|mark| (mark.person, mark.kind, mark.secret)).collect();
        fields.rows("Lasting changes", &mut rows);
        let mut names = std::mem::take(&mut ending.marks).into_iter().map(|mark| mark.name);
        for ((person, kind, secret), number) in rows.into_iter().zip(1..) {
            let mut name = names.next().unwrap_or_default();
            fields.line(&format!("Lasting change {number}"), &mut name);
            ending.marks.push(Mark { person, kind, name, secret });
        }
        fields
            .change("Linked to", &mut ending.action)
            .change("Modifier", &mut ending.modifier)
            .change("Scandal", &mut ending.scandal);
    }

    pub(super) fn ending_dialog(&self) -> Option<Element<'_, play::Message>> {
        let ending = self.conclusion.as_ref()?;
        let scene = &self.sitting.scene;
        let world = &*self.world;
        let marks = column(ending.marks.iter().enumerate().map(|(at, mark)| self.mark_row(at, mark))).spacing(GAP);
        let by = [(1, "Helped: +1"), (0, "No change"), (-1, "Hindered: −1")];
        let by = ending.action.map(|_| pick(by, Some(ending.modifier), Message::Modifier).width(170));
        let action = action_picker(world, scene.action.as_ref(), ending.action, Message::Link).width(300);
        let body: Element<'_, Message> = column![
            section("Lasting changes", column![marks, quiet("add another", Message::Another)].spacing(GAP)),
            section("The linked action", line(row![action, by])),
            section(
                "A scandal",
                society_picker(world, Some("No scandal"), ending.scandal, Message::Scandal).width(300)
            ),
        ]
        .spacing(PAD)
        .into();
        let (name, verb) =
            if scene.is_in_play() { ("How it ends", "End it") } else { ("The ending", "Keep this ending") };
        let abandon = danger("Abandon", play::Message::Ending(Message::Abandon));
        let abandon = (scene.event.status != Status::Void)
            .then(|| tip(abandon, "Strikes the scene from history, with its points."));
        let dialog = dialog(name, body.map(play::Message::Ending), play::Message::Dialog(dialogs::Message::Close));
        Some(dialog.confirm(verb, Some(play::Message::Ending(Message::End))).aside(abandon).width(720.0).into())
    }

    fn mark_row<'a>(&'a self, at: usize, mark: &'a Mark) -> Element<'a, Message> {
        let set = move |mark| Message::Mark(at, mark);
        let cast = self.sitting.scene.cast.iter().filter_map(|who| Some((who.person?, who.character.name.as_str())));
        let kinds = Mark::KINDS.iter().map(|&kind| (kind, kind.to_string()));
        let example = match mark.kind {
            TraitKind::Bond => "Owes her life to the monk",
            TraitKind::Wound => "A burnt right hand",
            TraitKind::Secret => "Kept the ledger",
            TraitKind::Special => "Lock-picking",
            _ => "Leave empty for no change",
        };
        let retyped = move |kind| set(Mark { kind, secret: mark.secret || kind == TraitKind::Secret, ..mark.clone() });
        line(row![
            pick(cast, Some(mark.person), move |person| set(Mark { person, ..mark.clone() })).width(150),
            pick(kinds, Some(mark.kind), retyped).width(140),
            input(example, &mark.name, move |name| set(Mark { name, ..mark.clone() }))
                .serif()
                .width(Fill)
                .id(mark_id(at)),
            checkbox("secret", mark.secret, move |secret| set(Mark { secret, ..mark.clone() })),
        ])
        .into()
    }
}

fn mark_id(at: usize) -> String {
    format!("scene-mark-{at}")
}
