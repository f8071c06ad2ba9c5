//! A society's arms, which open on their editor.

use iced::Element;
use iced::widget::{column, row};

use super::Message;
use crate::campaign::society::Command;
use crate::gui::screen::sheet::run;
use crate::gui::theme::GAP;
use crate::gui::view::arms;
use crate::gui::widget::{caps, flow, labelled, list_row, pick_word, popover};
use crate::words::Words;
use crate::world::{Arms, Division, SocietySheet};

pub fn editor<'a>(sheet: &SocietySheet, editable: bool) -> Element<'a, Message> {
    let (id, now) = (sheet.id, sheet.record.arms);
    if !editable {
        return arms(now, 46.0);
    }
    let set = move |arms| run(Command::SetArms(id, arms));
    let division = |&division: &Division| {
        let tried = Arms { division, ..now };
        list_row(arms(tried, 36.0), tried == now, set(tried)).width(iced::Shrink).padding(3).into()
    };
    let tinctures = row![
        labelled("Field", pick_word(now.field, move |field| set(Arms { field, colour: None, ..now })).width(140)),
        labelled("Charge", pick_word(now.charge, move |charge| set(Arms { charge, ..now })).width(140)),
    ];
    let choices = column![caps("Arms"), flow(Division::ALL.iter().map(division)), tinctures.spacing(GAP)];
    popover(arms(now, 46.0), choices.spacing(GAP).width(310))
}
