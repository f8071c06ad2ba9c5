//! A society's attributes through the years. A click shows the sheet as of that round.

use iced::alignment::Horizontal;
use iced::widget::canvas::{Frame, LineDash, LineJoin, Path, Stroke};
use iced::widget::{column, row};
use iced::{Element, Point, Size, Theme};

use super::{Message, Societies};
use crate::fudge::signed;
use crate::gui::theme::{Colours, colours};
use crate::gui::widget::{body, caps, drawing, label, line};
use crate::world::{Round, World};

const LEFT: f32 = 30.0;

impl Societies {
    pub(super) fn chart<'a>(&'a self, world: &'a World) -> Element<'a, Message> {
        let first = self.sheet.as_ref().map_or(Round::FIRST, |sheet| sheet.record.first_round);
        let count = (world.today.0 - first.0 + 1).max(1);
        let step = move |size: Size| (size.width - LEFT - 4.0) / count as f32;
        let paint = move |frame: &mut Frame, c: &Colours| {
            let size = frame.size();
            let x = |round: i32| LEFT + round as f32 * step(size);
            let y = |level: i32| (8.0 + (4 - level) as f32 * (size.height - 34.0) / 8.0).round();
            if world.round < world.today {
                let corner = Point::new(x(world.round.0 - first.0), y(4));
                frame.fill_rectangle(corner, Size::new(step(size).max(2.0), y(-4) - y(4)), c.selected);
            }
            for level in [4, 2, 0, -2, -4] {
                frame.fill_rectangle(Point::new(LEFT, y(level)), Size::new(x(count) - LEFT, 1.0), c.line);
                label(frame, signed(level), Point::new(LEFT - 10.0, y(level)), Horizontal::Right, c.muted);
            }
            for round in (0..count).step_by((64.0 / step(size).max(0.01)).ceil().max(1.0) as usize) {
                if x(round) + 44.0 < size.width {
                    let year = world.calendar.year(world.calendar.first_year(first + round));
                    label(frame, year, Point::new(x(round), size.height - 9.0), Horizontal::Left, c.muted);
                }
            }
            for (number, key) in self.charted.iter().enumerate().rev() {
                // Lines at one level lie side by side, so that neither hides the other.
                let beside = number as f32 * 2.5 - 1.0;
                let path = Path::new(|path| {
                    for (level, round) in self.course.levels(key, first..=first + (count - 1)).into_iter().zip(0..) {
                        let start = Point::new(x(round), y(level.value()) + beside);
                        if round == 0 {
                            path.move_to(start)
                        } else {
                            path.line_to(start)
                        }
                        path.line_to(Point::new(x(round + 1), start.y));
                    }
                });
                let line_dash = LineDash { segments: if number == 0 { &[] } else { &[6.0, 3.0] }, offset: 0 };
                let stroke = Stroke { line_dash, ..Stroke::default() }
                    .with_color(c.series[number])
                    .with_line_join(LineJoin::Round);
                frame.stroke(&path, stroke.with_width(if step(size) < 4.0 { 1.2 } else { 2.2 }));
            }
        };
        let choose =
            move |at: Point, size| (at.x > LEFT).then(|| Message::AsOf(first + ((at.x - LEFT) / step(size)) as i32));
        let legend = self.charted.iter().enumerate().map(|(number, key)| {
            let tint = move |theme: &Theme| iced::widget::text::Style { color: Some(colours(theme).series[number]) };
            body(format!("{} {}", if number == 0 { "—" } else { "- -" }, world.rules.name_of(key))).style(tint).into()
        });
        let picture = drawing((self.view.loads, &self.charted), paint).on_click(choose);
        column![line(row![caps("Through the years")].extend(legend)).wrap(), picture].spacing(6).into()
    }
}
