//! Charts, arms and other pictures, drawn once and kept until what they show changes.

use std::cell::Cell;
use std::hash::Hash;

use iced::widget::canvas::{self, Cache, Canvas, Frame, Geometry};
use iced::widget::text::Alignment;
use iced::{Color, Element, Event, Fill, Length, Point, Rectangle, Renderer, Size, Theme, alignment, mouse};

use super::draft::fingerprint;
use super::popup::is_click;
use crate::gui::theme::{self, Colours, colours};

/// A picture that fills its room, also inside a scroll area if given a height. It is painted again only when `key`,
/// its size or the theme changes, so `key` must cover all that `paint` reads: the data, or a count of reloads.
pub fn drawing<'a, M>(key: impl Hash, paint: impl Fn(&mut Frame, &Colours) + 'a) -> Drawing<'a, M> {
    Drawing { key: fingerprint(key), paint: Box::new(paint), on_click: None, width: Fill, height: Fill }
}

type Paint<'a> = Box<dyn Fn(&mut Frame, &Colours) + 'a>;
type OnClick<'a, M> = Box<dyn Fn(Point, Size) -> Option<M> + 'a>;

pub struct Drawing<'a, M> {
    key: u64,
    paint: Paint<'a>,
    on_click: Option<OnClick<'a, M>>,
    width: Length,
    height: Length,
}

impl<'a, M> Drawing<'a, M> {
    pub fn size(self, width: impl Into<Length>, height: impl Into<Length>) -> Self {
        Self { width: width.into(), height: height.into(), ..self }
    }

    /// What a click at a point of the picture means, given its size. The pointer becomes a hand where there is something.
    pub fn on_click(self, on_click: impl Fn(Point, Size) -> Option<M> + 'a) -> Self {
        Self { on_click: Some(Box::new(on_click)), ..self }
    }

    fn under(&self, bounds: Rectangle, cursor: mouse::Cursor) -> Option<M> {
        self.on_click.as_ref()?(cursor.position_in(bounds)?, bounds.size())
    }
}

/// Small text in a drawing, centred on the height of `at`.
pub fn label(frame: &mut Frame, words: impl Into<String>, at: Point, align: alignment::Horizontal, color: Color) {
    frame.fill_text(canvas::Text {
        content: super::text::from_the_left(words.into()),
        position: Point::new(at.x.round(), at.y.round()),
        color,
        size: theme::SMALL.into(),
        font: theme::SANS,
        align_x: Alignment::from(align),
        align_y: alignment::Vertical::Center,
        ..canvas::Text::default()
    });
}

#[derive(Default)]
pub struct Kept {
    cache: Cache,
    key: Cell<(u64, bool)>,
}

impl<M> canvas::Program<M> for Drawing<'_, M> {
    type State = Kept;

    fn update(
        &self,
        _: &mut Kept,
        event: &Event,
        bounds: Rectangle,
        cursor: mouse::Cursor,
    ) -> Option<canvas::Action<M>> {
        let message = is_click(event).then(|| self.under(bounds, cursor))??;
        Some(canvas::Action::publish(message).and_capture())
    }

    fn draw(
        &self,
        kept: &Kept,
        renderer: &Renderer,
        theme: &Theme,
        bounds: Rectangle,
        _: mouse::Cursor,
    ) -> Vec<Geometry> {
        let key = (self.key, theme.extended_palette().is_dark);
        if kept.key.replace(key) != key {
            kept.cache.clear();
        }
        vec![kept.cache.draw(renderer, bounds.size(), |frame| (self.paint)(frame, colours(theme)))]
    }

    fn mouse_interaction(&self, _: &Kept, bounds: Rectangle, cursor: mouse::Cursor) -> mouse::Interaction {
        if self.under(bounds, cursor).is_some() { mouse::Interaction::Pointer } else { mouse::Interaction::None }
    }
}

impl<'a, M: 'a> From<Drawing<'a, M>> for Element<'a, M> {
    fn from(drawing: Drawing<'a, M>) -> Self {
        let (width, height) = (drawing.width, drawing.height);
        Canvas::new(drawing).width(width).height(height).into()
    }
}
