//! The small dialogs of a scene: a character, the order of a collective action, and the words of an earlier turn.

use iced::Element;
use iced::widget::{column, row};

use super::play::{self, Play, Wording};
use super::{SheetEditor, SheetMessage};
use crate::campaign::scene::Sitting;
use crate::campaign::{Campaign, Command, Result, scene};
use crate::clamp::{Seat, Step};
use crate::gui::screen::sheet::event_fields;
use crate::gui::screen::{Action, Place, Survey};
use crate::gui::theme::{PAD, Tone};
use crate::gui::widget::{
    Edit, Field, chip_button, dialog, flow, input, labelled, line, muted, note, secondary, stepper, unless,
};
use crate::world::{Audience, EventId};

pub enum Dialog {
    Character { seat: Seat, place: String, aim: Field, sheet: Box<SheetEditor> },
    Together(Vec<Seat>),
    Reword(Box<Wording>),
    Ending,
}

impl Dialog {
    pub fn drafts(&self, scene: EventId) -> Vec<Command> {
        match self {
            Self::Character { seat, aim, sheet, .. } => {
                let aim = aim.draft().map(|aim| scene::Command::Aim(scene, *seat, aim).into());
                sheet.drafts().into_iter().chain(aim).collect()
            }
            Self::Reword(words) => words.drafts(scene).collect(),
            _ => Vec::new(),
        }
    }
}

#[derive(Clone, Debug)]
pub enum Message {
    Character(Seat),
    Place(String),
    Aim(String),
    Sheet(SheetMessage),
    Gather,
    /// Puts a character last in the collective action, or takes them out of it.
    Toggle(Seat),
    /// Past the end, the last turn that is over.
    Reword(usize),
    Intent(String),
    Telling(Edit),
    Close,
}

impl Play {
    pub(super) fn load_dialog(&mut self, campaign: &Campaign) -> Result<()> {
        let scene = &self.sitting.scene;
        match &mut self.dialog {
            Some(Dialog::Character { seat, aim, sheet, .. }) => {
                let who = scene.cast.get(seat.0);
                aim.load((), who.map_or("", |who| who.aim.as_str()));
                match who.and_then(|who| who.person) {
                    Some(person) => sheet.load(&campaign.edition(Audience::Gm)?, person, self.world.round)?,
                    None => **sheet = SheetEditor::default(),
                }
            }
            Some(Dialog::Reword(words)) => words.load(&self.sitting, words.turn),
            _ => {}
        }
        Ok(())
    }

    pub(super) fn survey_dialog(&mut self, survey: &mut Survey) {
        let Sitting { scene, game, .. } = &self.sitting;
        match &mut self.dialog {
            Some(Dialog::Character { seat, place, aim, sheet }) => {
                let Some(who) = game.cast.get(seat.0) else { return };
                let title = format!("{}, in {}", who.name, self.world.headline(&scene.event));
                let fields =
                    survey.form(format!("scene {}: {seat:?}", scene.event.id), title).at(Place::Scene(scene.event.id));
                sheet.survey(fields.line_over("Is now", place, &who.place).saving_line("Wants to", aim));
            }
            Some(Dialog::Reword(words)) => {
                words.survey(event_fields(survey, &format!("earlier turn {}", words.turn), &self.world, &scene.event));
            }
            _ => {}
        }
    }

    pub(super) fn update_dialog(&mut self, message: Message) -> Action<play::Message> {
        let game = &self.sitting.game;
        match (message, &mut self.dialog) {
            (Message::Character(seat), dialog) => {
                let place = game.cast.get(seat.0).map(|who| who.place.clone()).unwrap_or_default();
                *dialog = Some(Dialog::Character { seat, place, aim: Field::default(), sheet: Box::default() });
                return Action::reload();
            }
            (Message::Place(typed), Some(Dialog::Character { place, .. })) => *place = typed,
            (Message::Aim(typed), Some(Dialog::Character { aim, .. })) => aim.update(typed),
            (Message::Sheet(message), Some(Dialog::Character { sheet, .. })) => {
                return sheet.update(message).map(|message| play::Message::Dialog(Message::Sheet(message)));
            }
            (Message::Gather, dialog) => *dialog = Some(Dialog::Together(game.company())),
            (Message::Toggle(seat), Some(Dialog::Together(order))) => match order.contains(&seat) {
                true => order.retain(|&member| member != seat),
                false => order.push(seat),
            },
            (Message::Reword(turn), dialog) => {
                let turn = turn.min(self.sitting.turn_number().saturating_sub(1));
                *dialog = Some(Dialog::Reword(Box::new(Wording { turn, ..Wording::default() })));
                return Action::reload();
            }
            (Message::Intent(typed), Some(Dialog::Reword(words))) => words.intent.update(typed),
            (Message::Telling(edit), Some(Dialog::Reword(words))) => words.telling.update(edit),
            (Message::Close, Some(Dialog::Character { sheet, .. })) if sheet.is_unsent() => {
                let added = sheet.update(SheetMessage::AddSpecial);
                let _ = sheet.update(SheetMessage::Special(String::new()));
                let added = added.map(|message| play::Message::Dialog(Message::Sheet(message)));
                return self.update_dialog(Message::Close).and(added);
            }
            (Message::Close, Some(Dialog::Character { seat, place, .. }))
                if game.cast.get(seat.0).is_some_and(|who| who.place != place.trim()) =>
            {
                let step = Step::Move(*seat, place.clone());
                self.dialog = None;
                return self.play(step);
            }
            (Message::Close, dialog) => *dialog = None,
            _ => {}
        }
        Action::none()
    }

    pub fn dialog(&self) -> Option<Element<'_, play::Message>> {
        match self.dialog.as_ref()? {
            Dialog::Character { seat, place, aim, sheet } => self.character(*seat, place, aim, sheet),
            Dialog::Together(order) => Some(self.gathering(order)),
            Dialog::Reword(words) => Some(self.rewording(words)),
            Dialog::Ending => self.ending_dialog(),
        }
    }

    fn character<'a>(
        &'a self,
        seat: Seat,
        place: &str,
        aim: &Field,
        sheet: &'a SheetEditor,
    ) -> Option<Element<'a, play::Message>> {
        let game = &self.sitting.game;
        let close = play::Message::Dialog(Message::Close);
        let who = game.cast.get(seat.0)?;
        let playing = self.sitting.scene.is_in_play() && who.present;
        let place = input("at the gate", place, |typed| play::Message::Dialog(Message::Place(typed)));
        let place = playing.then(|| labelled("Is now", place.serif().on_submit(close.clone())));
        let aim = aim.view("find her son", |typed| play::Message::Dialog(Message::Aim(typed)));
        let aim = labelled("Wants to", aim.serif().on_submit(close.clone()));
        let sheet = sheet.view().map(|message| play::Message::Dialog(Message::Sheet(message)));
        let barred = game.allows(&Step::Leave(seat), &self.sitting.tables).err().map(|why| why.to_string());
        let leave =
            playing.then(|| unless(secondary("Leave the scene", play::Message::Step(Step::Leave(seat))), barred));
        Some(dialog(&who.name, column![place, aim, sheet].spacing(10), close).aside(leave).into())
    }

    fn gathering(&self, order: &[Seat]) -> Element<'_, play::Message> {
        let game = &self.sitting.game;
        let step = Step::Together(order.to_vec());
        let choice = |seat: Seat| {
            let name = &game[seat].name;
            let toggle = play::Message::Dialog(Message::Toggle(seat));
            match order.iter().position(|&member| member == seat) {
                Some(at) => chip_button(format!("{}. {name}", at + 1), Tone::Accent, toggle).into(),
                None => chip_button(name.as_str(), Tone::Plain, toggle).into(),
            }
        };
        let seats = order.iter().copied().filter(|seat| seat.0 < game.cast.len());
        let barred = game.allows(&step, &self.sitting.tables).err();
        let body = column![
            muted(
                "They act in this order, each with a Destiny draw, until something changes or one of them leaves. Click a name to take it out, and again to put it last."
            ),
            flow(seats.chain(game.present().filter(|seat| !order.contains(seat))).map(choice)),
            barred.as_ref().map(|why| note(why.to_string(), Tone::Warn)),
        ];
        let begin = barred.is_none().then_some(play::Message::Step(step));
        dialog("A collective action", body.spacing(PAD), play::Message::Dialog(Message::Close))
            .confirm("Begin", begin)
            .into()
    }

    fn rewording<'a>(&'a self, words: &'a Wording) -> Element<'a, play::Message> {
        let scene = &self.sitting.scene;
        let turn = scene.turns.get(words.turn).map(|turn| {
            let last = scene.turns.len() as i32 - 1;
            let at = words.turn as i32;
            let choose =
                stepper(format!("Turn {} of {}", at + 1, last + 1), at, 0..=last, |to| Message::Reword(to as usize));
            let came = turn.outcome.iter().map(|outcome| outcome.to_string()).chain(turn.keywords.iter().cloned());
            let turn: Element<'a, Message> = column![
                line(row![choose, muted(came.collect::<Vec<_>>().join(" · "))]),
                labelled(format!("{} meant to", scene.name(turn.seat)), words.intent.view("", Message::Intent).serif()),
                labelled("What happened", words.telling.view("", Message::Telling)),
            ]
            .spacing(10)
            .into();
            turn.map(play::Message::Dialog)
        });
        let title = labelled("Title", self.title.view("A title for the chronicle", play::Message::Title).serif());
        dialog("Reword the scene", column![title, turn].spacing(PAD), play::Message::Dialog(Message::Close))
            .width(600.0)
            .into()
    }
}
