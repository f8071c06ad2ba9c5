//! The open list of a pick. It draws only the rows in view, so its length costs nothing.

use iced::advanced::text::{self, Renderer as _};
use iced::advanced::widget::Operation;
use iced::advanced::{Clipboard, Layout, Renderer as _, Shell, layout, mouse, overlay, renderer};
use iced::{Border, Color, Event, Pixels, Point, Rectangle, Renderer, Size, Theme, alignment, border};

use super::keyboard::pressed;
use super::picker::Options;
use super::popup::{beside, is_click};
use crate::gui::theme::{self, colours, outline};
use crate::world::text::fold;
use crate::world::text::with_plain_breaks;

const ROW: f32 = 28.0;
const ROWS: usize = 11;
const MARGIN: f32 = 4.0;

pub struct Search {
    query: String,
    /// The options that fit the query, best first. One past the last stands for the query itself.
    found: Vec<usize>,
    /// Places in `found`: the row that Enter takes, and the first in view.
    lit: usize,
    top: usize,
    wheel: f32,
}

impl Search {
    pub fn new<M>(query: String, options: &Options<'_, M>, chosen: Option<usize>) -> Self {
        let lit = chosen.filter(|_| query.is_empty()).unwrap_or(0);
        let mut search = Self { query, found: Vec::new(), lit, top: lit.saturating_sub(ROWS / 2), wheel: 0.0 };
        search.refresh(options);
        search
    }

    pub fn refresh<M>(&mut self, options: &Options<'_, M>) {
        let query = fold(&self.query);
        let labels = &options.labels;
        let places =
            labels.iter().enumerate().filter_map(|(index, label)| Some((fold(label).find(&query)? > 0, index)));
        let mut places: Vec<_> = places.collect();
        places.sort_unstable();
        self.found = places.into_iter().map(|(_, index)| index).collect();
        self.found.extend((options.typed.is_some() && !query.trim().is_empty()).then_some(labels.len()));
        self.top = self.top.min(self.found.len().saturating_sub(ROWS));
        self.lit = self.lit.min(self.found.len().saturating_sub(1));
    }

    fn light(&mut self, by: isize) {
        self.lit = self.lit.saturating_add_signed(by).min(self.found.len().saturating_sub(1));
        self.top = self.top.clamp((self.lit + 1).saturating_sub(ROWS), self.lit);
    }
}

pub struct Menu<'a, 'b, M> {
    pub options: &'a Options<'b, M>,
    pub search: &'a mut Option<Search>,
    pub focused: &'a mut bool,
    pub anchor: Rectangle,
}

impl<M> Menu<'_, '_, M> {
    /// The line over the rows, where a list is long or being searched.
    fn caption(&self) -> Option<String> {
        let search = self.search.as_ref()?;
        match (search.query.as_str(), search.found.len()) {
            ("", 0) => Some("Nothing to choose yet".into()),
            ("", count) => (count > ROWS).then(|| format!("Type to search these {count}")),
            (query, 0) => Some(format!("Nothing fits “{query}”")),
            (query, _) => Some(format!("“{query}”")),
        }
    }

    fn label(&self, option: usize) -> String {
        match (self.options.labels.get(option), &self.options.typed, &*self.search) {
            (None, Some((label, _)), Some(search)) => format!("{label}: {}", search.query.trim()),
            (label, ..) => label.cloned().unwrap_or_default(),
        }
    }

    /// Each row in view: its place among those found, its option, and its bounds.
    fn rows(&self, bounds: Rectangle) -> Vec<(usize, usize, Rectangle)> {
        let Some(search) = &*self.search else { return Vec::new() };
        let first = usize::from(self.caption().is_some());
        let in_view = search.found.iter().enumerate().skip(search.top).take(ROWS);
        in_view.map(|(place, &option)| (place, option, row(bounds, first + place - search.top))).collect()
    }
}

fn row(bounds: Rectangle, number: usize) -> Rectangle {
    let corner = Point::new(bounds.x + MARGIN, bounds.y + MARGIN + ROW * number as f32);
    Rectangle::new(corner, Size::new(bounds.width - 2.0 * MARGIN, ROW))
}

fn write(renderer: &mut Renderer, words: &str, row: Rectangle, colour: Color) {
    let text = text::Text {
        content: super::text::from_the_left(with_plain_breaks(words).replace('\n', " ")),
        bounds: Size::new(10_000.0, 20.0),
        size: theme::BODY.into(),
        line_height: Pixels(20.0).into(),
        font: theme::SANS,
        align_x: text::Alignment::Left,
        align_y: alignment::Vertical::Top,
        shaping: text::Shaping::Auto,
        wrapping: text::Wrapping::None,
    };
    renderer.fill_text(text, Point::new(row.x + 7.0, row.y + 4.0), colour, row.expand(MARGIN + 1.0));
}

fn fill(renderer: &mut Renderer, bounds: Rectangle, border: Border, colour: Color) {
    renderer.fill_quad(renderer::Quad { bounds, border, ..Default::default() }, colour);
}

impl<M> overlay::Overlay<M, Theme, Renderer> for Menu<'_, '_, M> {
    fn layout(&mut self, _: &Renderer, window: Size) -> layout::Node {
        let others = [self.caption().unwrap_or_default(), self.label(self.options.labels.len())];
        let letters = self.options.labels.iter().chain(&others).map(|label| label.chars().count()).max().unwrap_or(0);
        let width = (letters as f32 * 7.6 + 36.0).clamp(170.0, 520.0).max(self.anchor.width).round();
        let rows = self.rows(Rectangle::default()).len() + usize::from(self.caption().is_some());
        let size = Size::new(width, rows as f32 * ROW + 2.0 * MARGIN);
        layout::Node::new(size).move_to(beside(self.anchor, size, window))
    }

    fn draw(&self, renderer: &mut Renderer, theme: &Theme, _: &renderer::Style, layout: Layout<'_>, _: mouse::Cursor) {
        let Some(search) = &*self.search else { return };
        let c = colours(theme);
        let bounds = layout.bounds();
        fill(renderer, bounds, outline(c.muted), c.panel);
        if let Some(caption) = self.caption() {
            write(renderer, &caption, row(bounds, 0), c.muted);
        }
        for (place, option, row) in self.rows(bounds) {
            if place == search.lit {
                fill(renderer, row, border::rounded(4), c.selected);
            }
            let colour = if Some(option) == self.options.chosen { c.accent_ink } else { c.ink };
            write(renderer, &self.label(option), row, colour);
        }
        if search.found.len() > ROWS {
            let track = ROW * ROWS as f32;
            let count = search.found.len() as f32;
            let height = (track * ROWS as f32 / count).max(12.0);
            let y = row(bounds, 1).y + (track - height) * search.top as f32 / (count - ROWS as f32);
            let thumb = Rectangle { x: bounds.x + bounds.width - 7.0, y, width: 4.0, height };
            fill(renderer, thumb, border::rounded(2), c.edge);
        }
    }

    fn operate(&mut self, layout: Layout<'_>, _: &Renderer, operation: &mut dyn Operation) {
        for (_, option, row) in self.rows(layout.bounds()) {
            operation.text(None, row, &self.label(option));
        }
    }

    fn update(
        &mut self,
        event: &Event,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        _: &Renderer,
        _: &mut dyn Clipboard,
        shell: &mut Shell<'_, M>,
    ) {
        let under = self.rows(layout.bounds()).into_iter().find(|(.., row)| cursor.is_over(*row));
        let Some(search) = self.search.as_mut() else { return };
        let key = pressed(event);
        let mut taken = None;
        let mut close = false;
        match (event, key.as_deref()) {
            (Event::Mouse(mouse::Event::CursorMoved { .. }), _) => match under {
                Some((place, ..)) if place != search.lit => search.lit = place,
                _ => return,
            },
            (Event::Mouse(mouse::Event::WheelScrolled { delta }), _) => {
                search.wheel -= match *delta {
                    mouse::ScrollDelta::Lines { y, .. } => y * 2.0,
                    mouse::ScrollDelta::Pixels { y, .. } => y / ROW,
                };
                let last = search.found.len().saturating_sub(ROWS);
                search.top = search.top.saturating_add_signed(search.wheel as isize).min(last);
                search.wheel = search.wheel.fract();
            }
            _ if is_click(event) => {
                taken = under.map(|(_, option, _)| option);
                close = true;
            }
            (_, Some("Enter" | "Tab")) => {
                taken = search.found.get(search.lit).copied();
                close = true;
            }
            (_, Some("Escape")) => close = true,
            (_, Some("Up")) => search.light(-1),
            (_, Some("Down")) => search.light(1),
            (_, Some("PageUp")) => search.light(-(ROWS as isize)),
            (_, Some("PageDown")) => search.light(ROWS as isize),
            (_, Some(key)) => {
                let mut query = search.query.clone();
                match key {
                    "Backspace" => drop(query.pop()),
                    "Space" => query.push(' '),
                    typed if typed.chars().count() == 1 => query.push_str(typed),
                    _ => return,
                }
                *search = Search::new(query, self.options, None);
            }
            _ => return,
        }
        if let Some(option) = taken {
            shell.publish(match &self.options.typed {
                Some((_, on_typed)) if option == self.options.labels.len() => on_typed(search.query.trim().into()),
                _ => (self.options.on_pick)(option),
            });
        }
        if close {
            *self.search = None;
            *self.focused &= !self.options.once || key.as_deref() == Some("Tab");
        }
        // Tab takes the row and goes on to the next field.
        if key.as_deref() != Some("Tab") {
            shell.capture_event();
        }
        shell.request_redraw();
    }

    fn mouse_interaction(&self, layout: Layout<'_>, cursor: mouse::Cursor, _: &Renderer) -> mouse::Interaction {
        let over = self.search.is_some() && cursor.is_over(layout.bounds());
        if over { mouse::Interaction::Pointer } else { mouse::Interaction::None }
    }
}
