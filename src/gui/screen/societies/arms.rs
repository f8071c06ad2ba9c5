//! A society's arms, which open on their editor.

use iced::Element;
use iced::widget::{column, row};

use super::Message;
use crate::campaign::society::Command;
use crate::gui::screen::picture::Sitting;
use crate::gui::screen::sheet::{SheetView, run};
use crate::gui::theme::GAP;
use crate::gui::view::arms;
use crate::gui::widget::{caps, flow, labelled, list_row, pick_word, popover, secondary};
use crate::words::Words;
use crate::world::{Arms, Division, SocietySheet};

pub fn editor<'a>(sheet: &'a SocietySheet, view: &SheetView) -> Element<'a, Message> {
    let id = sheet.id;
    let now = &sheet.record.arms;
    let choose_picture = Message::Go(Sitting::of(id, view.round).into());
    if !view.is_gm() {
        return arms(now, 46.0);
    } else if now.emblem.is_some() {
        return list_row(arms(now, 46.0), false, choose_picture).width(iced::Shrink).padding(0).into();
    }
    let set = move |arms| run(Command::SetArms(id, arms));
    let division = |&division: &Division| {
        let tried = Arms { division, ..now.clone() };
        list_row(arms(&tried, 36.0), tried == *now, set(tried.clone())).width(iced::Shrink).padding(3).into()
    };
    let field = pick_word(now.field, move |field| set(Arms { field, colour: None, ..now.clone() }));
    let charge = pick_word(now.charge, move |charge| set(Arms { charge, ..now.clone() }));
    let choices = column![
        caps("Arms"),
        flow(Division::ALL.iter().map(division)),
        row![labelled("Field", field.width(140)), labelled("Charge", charge.width(140))].spacing(GAP),
        secondary("Use a picture instead…", choose_picture),
    ];
    popover(arms(now, 46.0), choices.spacing(GAP).width(310))
}
