//! A society's arms.

use iced::widget::canvas::{Frame, LineJoin, Path, Stroke};
use iced::widget::{Row, container, row};
use iced::{Color, Element, Point, Rectangle, Vector};

use crate::gui::theme::Colours;
use crate::gui::widget::{drawing, image, image_handle, line, strong};
use crate::world::{self, Arms, SocietySheet};

/// The usual heights are 20 in a list, 34 over a panel and 46 beside a title.
pub fn arms<'a, M: 'a>(arms: &Arms, height: f32) -> Element<'a, M> {
    let width = (height * Arms::WIDTH).round();
    let drawn = arms.clone();
    if let Some(emblem) = &arms.emblem {
        return container(image(emblem, width, height)).center_x(width).center_y(height).into();
    }
    let paint = move |frame: &mut Frame, c: &Colours| paint_arms(frame, c, &drawn, frame.center(), height - 2.0);
    drawing(arms, paint).size(width, height).into()
}

/// Small arms and the name in bold.
pub fn named<'a, M: 'a>(society: &SocietySheet) -> Row<'a, M> {
    line(row![arms(&society.record.arms, 20.0), strong(society.name.clone())])
}

pub fn paint_arms(frame: &mut Frame, colours: &Colours, arms: &Arms, centre: Point, height: f32) {
    if let Some(emblem) = &arms.emblem {
        let size = emblem.size_within([height * Arms::WIDTH, height]);
        let place = Rectangle::new(centre - Vector::new(size[0], size[1]) * 0.5, size.into());
        return image_handle(emblem, size).iter().for_each(|handle| frame.draw_image(place, handle));
    }
    let place = |[x, y]: world::Point| centre + Vector::new((x - 0.5) * Arms::WIDTH, y - 0.5) * height;
    let polygon = |points: &[world::Point]| {
        Path::new(|path| {
            for (number, &point) in points.iter().enumerate() {
                if number == 0 { path.move_to(place(point)) } else { path.line_to(place(point)) }
            }
            path.close();
        })
    };
    for shape in arms.shapes() {
        let [red, green, blue] = shape.fill;
        frame.fill(&polygon(&shape.points), Color::from_rgb8(red, green, blue));
    }
    let edge = Stroke::default().with_color(Color { a: 0.8, ..colours.ink }).with_line_join(LineJoin::Round);
    frame.stroke(&polygon(&Arms::outline()), edge.with_width((height / 36.0).clamp(0.8, 1.8)));
}
