//! The line under the slider that says what the map's colours and signs mean. It has only those that are on the map.

use iced::widget::canvas::{self, Frame, Path};
use iced::widget::{row, text::Wrapping};
use iced::{Color, Element, Point, Size};

use super::reading::Land;
use super::{MapScreen, Message};
use crate::atlas::{Bounds, Hatching, Ink, Line, Shape, Stroke, Symbol};
use crate::edition::map::MarkKind;
use crate::gui::widget::{drawing, line, small};
use crate::world::World;

const SIDE: f32 = 16.0;

#[derive(Clone, Copy, Debug)]
pub enum Sign {
    Hatched(Hatching),
    Stamp(Symbol),
    /// A wash of one colour inside a band of another.
    Vassal,
}

impl MapScreen {
    pub(super) fn key_line<'a>(&self, land: &Land, world: &World) -> Element<'a, Message> {
        if self.painting.is_on {
            let advice = "The right button or the arrows pan. Esc drops a stroke.";
            return small(advice).wrapping(Wrapping::None).into();
        }
        let map = &land.map;
        let has_own_colours = self.tints.is_none();
        let has_capital = map.realms.iter().any(|realm| realm.capital.is_some());
        let has_vassal = map.realms.iter().any(|realm| realm.overlord.is_some() && realm.capital.is_some());
        let has_claim = map.provinces.iter().any(|province| !province.claimants.is_empty());
        let signs = [
            (has_own_colours && has_capital, Sign::Stamp(Symbol::Capital { is_secret: false }), "Capital"),
            (has_own_colours && has_vassal, Sign::Vassal, "Vassal"),
            (has_own_colours && has_claim, Sign::Hatched(Hatching::Claimed), "Claimed"),
            (has_own_colours && !land.transfers.is_empty(), Sign::Hatched(Hatching::Changed), "Changed hands"),
            (map.provinces.iter().any(|it| it.is_secret), Sign::Hatched(Hatching::Secret), "Secret"),
        ];
        let marks = [(MarkKind::War, "War"), (MarkKind::Disaster, "Disaster"), (MarkKind::Founding, "Founding")];
        let marks = marks.map(|(kind, name)| (land.marks.iter().any(|mark| mark.kind == kind), Sign::of(kind), name));
        let entry = |(_, sign, words): (bool, Sign, &'static str)| {
            line(row![sign.view(), small(words).wrapping(Wrapping::None)]).spacing(4).into()
        };
        let shown = signs.into_iter().chain(marks).filter(|(is_shown, ..)| *is_shown);
        row![self.ramp(world)].extend(shown.map(entry)).spacing(12).into()
    }
}

impl Sign {
    pub fn of(kind: MarkKind) -> Self {
        Self::Stamp(Symbol::Mark { kind, is_secret: false })
    }

    pub fn view<'a>(self) -> Element<'a, Message> {
        drawing(format!("{self:?}"), move |frame, _| self.paint(frame)).size(SIDE, SIDE).into()
    }

    fn paint(self, frame: &mut Frame) {
        let mut square = |inset: f32, ink| {
            frame.fill_rectangle(
                Point::new(inset, inset),
                Size::new(SIDE - 2.0 * inset, SIDE - 2.0 * inset),
                colour(ink),
            );
        };
        match self {
            Self::Vassal => {
                square(1.0, Ink::RED.mixed(Ink::PAPER, 0.45));
                square(4.0, Ink::WATER.mixed(Ink::PAPER, 0.7));
            }
            Self::Hatched(hatching) => {
                square(0.0, Ink::BROWN.mixed(Ink::PAPER, 0.5));
                square(1.0, Ink::PAPER);
                let lines = hatching.lines(Bounds::of_size([SIDE; 2]), [0.0, 0.5], Ink::RED.rgb, 0.75);
                stroke(frame, &lines, |at| at);
            }
            Self::Stamp(symbol) => {
                let size = SIDE / 2.0 / Symbol::REACH;
                let place = |at: [f32; 2]| at.map(|it| SIDE / 2.0 + it * size);
                for shape in symbol.shapes() {
                    match shape {
                        Shape::Fill { rings, ink } => frame.fill(&path(&rings, place), colour(ink)),
                        Shape::Stroke(it) => stroke(frame, &Stroke { width: it.width * size, ..it }, place),
                        Shape::Wash { .. } | Shape::Stamp { .. } => {}
                    }
                }
            }
        }
    }
}

fn colour(ink: Ink) -> Color {
    Color::from_rgba8(ink.rgb[0], ink.rgb[1], ink.rgb[2], ink.alpha())
}

fn path(lines: &[Line], place: impl Fn([f32; 2]) -> [f32; 2]) -> Path {
    Path::new(|path| {
        for (number, at) in lines.iter().flat_map(|line| line.iter().enumerate()) {
            if number == 0 { path.move_to(place(*at).into()) } else { path.line_to(place(*at).into()) }
        }
    })
}

fn stroke(frame: &mut Frame, it: &Stroke, place: impl Fn([f32; 2]) -> [f32; 2]) {
    frame.stroke(&path(&it.lines, place), canvas::Stroke::default().with_color(colour(it.ink)).with_width(it.width));
}
