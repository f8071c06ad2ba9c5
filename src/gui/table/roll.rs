//! A roll: the dice land, and the result is named on the ladder. There is no sum, which the Edition has left out.

use iced::widget::text::Wrapping;
use iced::widget::{column, container, row, space, stack};
use iced::{Center, Fill};

use super::look::{Part, large, plate};
use super::motion::Cue;
use super::zoom::{Zoom, fit};
use crate::fudge::{Outcome, signed};
use crate::gui::theme::Colours;
use crate::gui::view::outcome_tone;
use crate::gui::widget::{findable, italic, strong};
use crate::words::Words;
use crate::world::Verdict;

const DIE: f32 = 64.0;
const LADDER: f32 = 580.0;
/// In milliseconds from the throw: when the first die lands, how far apart they do, and when all is said.
const FIRST_LANDS: usize = 420;
const APART: usize = 130;
const NAMED: usize = 950;
pub const OVER: usize = 1250;

fn die<'a>(face: i8) -> Part<'a> {
    let bar = |width: f32, height: f32| {
        container(plate(space().width(DIE * width).height(DIE * height), 0.0, |c| (c.panel, c.ink))).center(DIE)
    };
    let sign = stack![space().width(DIE).height(DIE)];
    let sign =
        sign.extend((face != 0).then(|| bar(0.52, 0.12).into())).extend((face > 0).then(|| bar(0.12, 0.52).into()));
    findable(plate(sign, DIE * 0.16, |c| (c.ink, c.panel)), ["−", "blank", "+"][(face.signum() + 1) as usize].into())
}

/// The nine results from the worst to the best. The one that came stands out, with its name.
fn ladder<'a>(came: Option<Outcome>) -> Part<'a> {
    let rung = |&outcome: &Outcome| -> Part<'a> {
        let tone = outcome_tone(outcome);
        if came != Some(outcome) {
            let paint = move |c: &Colours| (c.fill(tone), c.on_fill(tone));
            return plate(strong(signed(outcome.value())), 5.0, paint).center_x(Fill).center_y(28).into();
        }
        let name = large(outcome.label(), 30.0).wrapping(Wrapping::None);
        plate(name, 8.0, move |c| (c.mark(tone), c.panel)).padding([0, 16]).center_y(50).into()
    };
    container(row(Outcome::ALL.iter().map(rung)).spacing(3).align_y(Center)).width(LADDER).center_y(50).into()
}

pub fn rolled<'a>(verdict: &Verdict, thrown: Cue) -> Zoom<'a> {
    let landing = |(at, face): (usize, i8)| thrown.after(FIRST_LANDS + at * APART).land(die(face));
    let dice: Option<Part<'a>> = verdict.dice.map(|dice| match dice.faces() {
        Some(faces) => row(faces.into_iter().enumerate().map(landing)).spacing(12).into(),
        None => thrown.rise(large(format!("Dice {}", signed(dice.sum())), 40.0)),
    });
    let named = thrown.after(if verdict.dice.is_some_and(|it| it.faces().is_some()) { NAMED } else { APART });
    let result = stack![named.rise(ladder(Some(verdict.outcome)))].extend(named.leave(ladder(None)));
    fit(column![dice, result].spacing(12).align_x(Center), 1.7).needing(LADDER)
}

/// Four empty places, over the reason why there is nothing in them.
pub fn unrolled(why: &str) -> Zoom<'_> {
    let empty = |_| plate(large("?", 34.0), DIE * 0.16, |c| (c.line, c.ink)).center(DIE).into();
    fit(column![row((0..4).map(empty)).spacing(12), italic(why).size(22)].spacing(14).align_x(Center), 1.4)
        .needing(320.0)
}
