//! A person's ranks, special abilities and points, to read or to edit.

use iced::widget::{column, row};
use iced::{Element, Fill};

use crate::campaign::scene::Command as Do;
use crate::campaign::{Command, Result};
use crate::clamp::{Ability, Character, Points, Rank, Sheet};
use crate::edition::Edition;
use crate::gui::screen::{Action, Fields};
use crate::gui::theme::{GAP, Tone};
use crate::gui::widget::{Field, Pick, body, chip, chip_button, flow, input, labelled, pick, stepper, tip};
use crate::words::Words;
use crate::world::{Audience, PersonId, Round, text};

#[derive(Default)]
pub struct SheetEditor {
    person: PersonId,
    character: Option<Character>,
    editable: bool,
    standing: Field,
    special: String,
}

#[derive(Clone, Debug)]
pub enum SheetMessage {
    Rank(Ability, Rank),
    Standing(String),
    Special(String),
    AddSpecial,
    RemoveSpecial(usize),
    Points(Points),
}

impl SheetEditor {
    /// Only the GM's view of the round in play can be edited.
    pub fn load(&mut self, edition: &Edition, person: PersonId, round: Round) -> Result<()> {
        let audience = edition.audience();
        self.character = edition.character(person, round)?;
        self.editable = audience == Audience::Gm && round == edition.today();
        if std::mem::replace(&mut self.person, person) != person {
            self.special.clear();
        }
        let standing = self.character.as_ref().map_or("", |character| &character.sheet.standing);
        self.standing.load((person, audience, round), standing);
        Ok(())
    }

    pub fn update(&mut self, message: SheetMessage) -> Action<SheetMessage> {
        let Some(mut sheet) = self.character.as_ref().map(|character| character.sheet.clone()) else {
            return Action::none();
        };
        match message {
            SheetMessage::Rank(ability, rank) => sheet.set_rank(ability, rank),
            SheetMessage::AddSpecial => {
                sheet.specials.push(self.special.clone());
                return Action::run_then(Do::SetSheet(self.person, sheet), |_| SheetMessage::Special(String::new()));
            }
            SheetMessage::RemoveSpecial(at) if at < sheet.specials.len() => drop(sheet.specials.remove(at)),
            SheetMessage::RemoveSpecial(_) => {}
            SheetMessage::Points(points) => return Action::run(Do::SetPoints(self.person, points)),
            SheetMessage::Standing(typed) => {
                self.standing.update(typed);
                return Action::none();
            }
            SheetMessage::Special(typed) => {
                self.special = typed;
                return Action::none();
            }
        }
        Action::run(Do::SetSheet(self.person, sheet))
    }

    /// Whether a special ability has been typed and not yet added.
    pub fn is_unsent(&self) -> bool {
        !self.special.trim().is_empty()
    }

    pub fn survey(&mut self, fields: &mut Fields) {
        if self.editable {
            fields.saving_line("Character rank", &mut self.standing).line("A special ability", &mut self.special);
        }
    }

    pub fn drafts(&self) -> Vec<Command> {
        let typed = self.standing.draft().zip(self.character.as_ref()).filter(|_| self.editable);
        let save =
            |(standing, was): (String, &Character)| Do::SetSheet(self.person, Sheet { standing, ..was.sheet.clone() });
        typed.map(save).into_iter().map(Into::into).collect()
    }

    pub fn view(&self) -> Element<'_, SheetMessage> {
        let Some(Character { sheet, points, .. }) = &self.character else { return column![].into() };
        if !self.editable {
            return column![body(sheet.ranks()), about(sheet).map(body), point_chips(*points)].spacing(6).into();
        }
        let rank = |&ability: &Ability| {
            let picker = rank_picker(sheet.rank(ability), move |rank| SheetMessage::Rank(ability, rank));
            labelled(ability.label(), picker.width(Fill)).width(Fill).into()
        };
        let point = |name, field: fn(&mut Points) -> &mut u8| {
            let now = *field(&mut points.clone());
            let set = |to: i32| {
                let mut points = *points;
                *field(&mut points) = to.clamp(0, 255) as u8;
                SheetMessage::Points(points)
            };
            labelled(name, stepper(now.to_string(), now.into(), 0..=255, set)).width(Fill)
        };
        let specials = sheet.specials.iter().enumerate().map(|(at, name)| {
            tip(chip_button(format!("{name} ×"), Tone::Plain, SheetMessage::RemoveSpecial(at)), "Remove")
        });
        let add =
            input("Add one, then Enter", &self.special, SheetMessage::Special).on_submit(SheetMessage::AddSpecial);
        column![
            row(Ability::ALL.iter().map(rank)).spacing(GAP),
            row![
                point("Misfortune", |points| &mut points.misfortune),
                point("Fortune", |points| &mut points.fortune),
                point("Redraws", |points| &mut points.redraws),
            ]
            .spacing(GAP),
            row![
                labelled("Character rank", self.standing.view("Such as Professional", SheetMessage::Standing)),
                labelled("Special abilities", add),
            ]
            .spacing(GAP),
            (!sheet.specials.is_empty()).then(|| flow(specials)),
        ]
        .spacing(10)
        .into()
    }
}

/// "B (9)".
pub fn rank_picker<'a, M: 'a>(chosen: Rank, on_pick: impl Fn(Rank) -> M + 'a) -> Pick<'a, M> {
    pick(Rank::ALL.iter().map(|&rank| (rank, format!("{rank} ({})", rank.value()))), Some(chosen), on_pick)
}

/// The character rank and special abilities, if there are any.
pub(super) fn about(sheet: &Sheet) -> Option<String> {
    let parts = [sheet.standing.clone(), text::list(&sheet.specials)];
    Some(parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · "))
        .filter(|all| !all.is_empty())
}

pub(super) fn point_chips<'a, M: 'a>(points: Points) -> Element<'a, M> {
    let chips = [
        Some((
            format!("Misfortune {}", points.misfortune),
            if points.misfortune > 0 { Tone::Bad } else { Tone::Plain },
        )),
        Some((format!("Redraws {}", points.redraws), Tone::Plain)),
        (points.fortune > 0).then(|| (format!("Fortune {}", points.fortune), Tone::Good)),
    ];
    flow(chips.into_iter().flatten().map(|(words, tone)| chip(words, tone).into()))
}
