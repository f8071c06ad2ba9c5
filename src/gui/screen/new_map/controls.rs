//! The form's controls.

use iced::Element;
use iced::widget::{Column, column, row};

use super::form::{Form, Land, Message, Way};
use crate::gui::theme::GAP;
use crate::gui::widget::{
    checkbox, input, labelled, line, muted, path_input, quiet, secondary, spread, stepper, tabs, unless,
};
use crate::words::Words;
use crate::world::text;

/// What a click on the tolerance's plus or minus adds or takes.
const TOLERANCE_STEP: i32 = 2;

/// None for a way that needs no file.
pub fn file(form: &Form) -> Option<Element<'_, Message>> {
    let placeholder = match form.way {
        Way::Generate => return None,
        Way::Azgaar => "The path of a Full JSON export",
        Way::Picture => "The path of a PNG, JPEG or WebP picture",
    };
    let typed = &form.file().typed;
    let path = path_input(input(placeholder, typed, Message::Path).on_submit(Message::Read), Message::Browse);
    let read = unless(secondary("Read", Message::Read), typed.trim().is_empty().then_some("Give a file's path first."));
    Some(spread(path, read).into())
}

/// None if there is nothing to choose.
pub fn choices(form: &Form) -> Option<Column<'_, Message>> {
    let choices = match form.way {
        Way::Generate => column![
            labelled("Shape", chips(form.shape, Message::Shape)),
            labelled("Size", chips(form.size, Message::Size)),
            cutting(form),
        ],
        Way::Picture if form.file().reading.is_some() => column![
            labelled("Land", chips(form.land, Message::Land)),
            form.wants_sea().then(|| sea(form)),
            (form.land != Land::None).then(|| cutting(form)),
        ],
        Way::Picture | Way::Azgaar => return None,
    };
    Some(choices.spacing(12))
}

fn chips<'a, T: Words>(chosen: T, on_choose: fn(T) -> Message) -> Element<'a, Message> {
    tabs(T::ALL.iter().map(|option| (*option, option.label())), chosen, on_choose)
}

fn cutting(form: &Form) -> Element<'_, Message> {
    let provinces = input(&form.usual_provinces().to_string(), &form.provinces, Message::Provinces);
    let seed = input(&form.usual_seed.to_string(), &form.seed, Message::Seed);
    let reroll = line(row![seed, secondary("Reroll", Message::Reroll)]);
    row![labelled("Provinces", provinces).width(72), labelled("Seed", reroll)].spacing(GAP).into()
}

fn sea(form: &Form) -> Element<'_, Message> {
    let sea = &form.sea;
    if sea.samples.is_empty() {
        return muted("Click on the sea in the picture. Whatever has its colour is water, and the rest is land.")
            .into();
    }
    let steps = i32::from(sea.tolerance) / TOLERANCE_STEP;
    let tolerance = stepper(sea.tolerance.to_string(), steps, 0..=100 / TOLERANCE_STEP, |steps| {
        Message::Tolerance((steps * TOLERANCE_STEP) as u8)
    });
    column![
        muted("Click on any water that is still taken for land."),
        spread(muted(text::count(sea.samples.len(), "click")), quiet("Take back the last", Message::UnmarkSea)),
        spread(muted("Tolerance"), tolerance),
        checkbox("The sea stops at lines, as in ink", sea.stops_at_lines, Message::StopAtLines),
    ]
    .spacing(GAP)
    .into()
}
