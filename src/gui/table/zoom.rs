//! Content drawn larger or smaller than it is laid out: the whole table to its window, and each part to its room.

use std::hash::{DefaultHasher, Hash, Hasher};

use iced::advanced::widget::{Id, Operation, Tree, tree};
use iced::advanced::{Clipboard, Layout, Renderer as _, Shell, Widget, layout, mouse, renderer};
use iced::{Event, Length, Rectangle, Renderer, Size, Theme, Transformation};

use super::look::Part;
use crate::gui::widget::magnified;

/// The room that the table is laid out in at the normal text size. A window of another shape has more of it one way.
pub const STAGE: Size = Size::new(960.0, 540.0);
/// Each size that is tried is this share of the one before.
const STEP: f32 = 0.95;
const STEPS: i32 = 48;

/// Fills its room with a [`STAGE`], which is the smaller the larger the text is to be.
pub fn stage<'a>(content: impl Into<Part<'a>>, text_size: f32) -> Zoom<'a> {
    Zoom { content: content.into(), rule: Rule::Stage(text_size), narrowest: 1.0, place: [0.0, 0.0], is_mute: false }
}

/// As large as fits its room, up to `most` times its own size, and centred. Nothing inside may have a height of `Fill`.
pub fn fit<'a>(content: impl Into<Part<'a>>, most: f32) -> Zoom<'a> {
    Zoom { rule: Rule::Fit(most), place: [0.5, 0.5], ..stage(content, 1.0) }
}

pub struct Zoom<'a> {
    content: Part<'a>,
    rule: Rule,
    narrowest: f32,
    /// The share of the spare room that lies to its left, and above it.
    place: [f32; 2],
    is_mute: bool,
}

#[derive(Clone, Copy)]
enum Rule {
    Stage(f32),
    Fit(f32),
}

struct State {
    scale: f32,
    /// All that the scale was chosen for. The search is made only when this changes, since it reshapes every word.
    chosen_for: u64,
}

impl Zoom<'_> {
    /// For content that cannot wrap into less than this width.
    pub fn needing(self, narrowest: f32) -> Self {
        Self { narrowest, ..self }
    }

    pub fn left(self) -> Self {
        Self { place: [0.0, self.place[1]], ..self }
    }

    pub fn right(self) -> Self {
        Self { place: [1.0, self.place[1]], ..self }
    }

    pub fn top(self) -> Self {
        Self { place: [self.place[0], 0.0], ..self }
    }

    /// Only a picture of its content: a search of the window finds nothing in it.
    pub fn mute(self) -> Self {
        Self { is_mute: true, ..self }
    }

    fn at(&mut self, scale: f32, room: Size, tree: &mut Tree, renderer: &Renderer) -> layout::Node {
        let height = if matches!(self.rule, Rule::Stage(_)) { room.height / scale } else { f32::INFINITY };
        let limits = layout::Limits::new(Size::ZERO, Size::new(room.width / scale, height));
        self.content.as_widget_mut().layout(tree, renderer, &limits)
    }

    fn digest(&mut self, node: &layout::Node, given: [f32; 3], tree: &mut Tree, renderer: &Renderer) -> u64 {
        let mut words = Digest(DefaultHasher::new());
        self.content.as_widget_mut().operate(tree, Layout::new(node), renderer, &mut words);
        (given.map(f32::to_bits), [node.size().width, node.size().height].map(f32::to_bits)).hash(&mut words.0);
        words.0.finish()
    }
}

struct Digest(DefaultHasher);

impl Operation for Digest {
    fn traverse(&mut self, operate: &mut dyn FnMut(&mut dyn Operation)) {
        operate(self);
    }

    fn text(&mut self, _: Option<&Id>, _: Rectangle, text: &str) {
        text.hash(&mut self.0);
    }
}

fn about_corner(bounds: Rectangle, scale: f32) -> Transformation {
    Transformation::translate(bounds.x, bounds.y)
        * Transformation::scale(scale)
        * Transformation::translate(-bounds.x, -bounds.y)
}

impl Widget<(), Theme, Renderer> for Zoom<'_> {
    fn tag(&self) -> tree::Tag {
        tree::Tag::of::<State>()
    }

    fn state(&self) -> tree::State {
        tree::State::new(State { scale: 1.0, chosen_for: 0 })
    }

    fn children(&self) -> Vec<Tree> {
        vec![Tree::new(&self.content)]
    }

    fn diff(&self, tree: &mut Tree) {
        tree.diff_children(std::slice::from_ref(&self.content));
    }

    fn size(&self) -> Size<Length> {
        Size::new(Length::Fill, Length::Fill)
    }

    fn layout(&mut self, tree: &mut Tree, renderer: &Renderer, limits: &layout::Limits) -> layout::Node {
        let room = limits.max().max(Size::UNIT);
        let state = tree.state.downcast_mut::<State>();
        let inner = &mut tree.children[0];
        if let Rule::Stage(text_size) = self.rule {
            state.scale = text_size * (room.width / STAGE.width).min(room.height / STAGE.height);
        }
        let mut node = self.at(state.scale, room, inner, renderer);
        if let Rule::Fit(most) = self.rule {
            let most = most.min(room.width / self.narrowest);
            let given = [most, room.width, room.height];
            if self.digest(&node, given, inner, renderer) != state.chosen_for {
                let scales: Vec<f32> = (0..STEPS).map(|step| most * STEP.powi(step)).collect();
                let first = scales[..scales.len() - 1].partition_point(|&scale| {
                    self.at(scale, room, inner, renderer).size().height * scale > room.height
                });
                state.scale = scales[first];
                node = self.at(state.scale, room, inner, renderer);
                state.chosen_for = self.digest(&node, given, inner, renderer);
            }
        }
        let spare = [room.width / state.scale - node.size().width, room.height / state.scale - node.size().height];
        let corner = [0, 1].map(|axis| spare[axis].max(0.0) * self.place[axis]);
        layout::Node::with_children(room, vec![node.move_to(corner)])
    }

    fn operate(&mut self, tree: &mut Tree, layout: Layout<'_>, renderer: &Renderer, operation: &mut dyn Operation) {
        if !self.is_mute {
            self.content.as_widget_mut().operate(&mut tree.children[0], layout.child(0), renderer, operation);
        }
    }

    /// The table is only looked at, so its parts hear of nothing but the window's frames.
    fn update(
        &mut self,
        tree: &mut Tree,
        event: &Event,
        layout: Layout<'_>,
        _: mouse::Cursor,
        renderer: &Renderer,
        clipboard: &mut dyn Clipboard,
        shell: &mut Shell<'_, ()>,
        viewport: &Rectangle,
    ) {
        if matches!(event, Event::Window(_)) {
            let visible = *viewport * about_corner(layout.bounds(), tree.state.downcast_ref::<State>().scale.recip());
            let content = self.content.as_widget_mut();
            let inner = layout.child(0);
            let cursor = mouse::Cursor::Unavailable;
            content.update(&mut tree.children[0], event, inner, cursor, renderer, clipboard, shell, &visible);
        }
    }

    fn draw(
        &self,
        tree: &Tree,
        renderer: &mut Renderer,
        theme: &Theme,
        style: &renderer::Style,
        layout: Layout<'_>,
        _: mouse::Cursor,
        viewport: &Rectangle,
    ) {
        let scale = tree.state.downcast_ref::<State>().scale;
        let bounds = layout.bounds();
        let Some(visible) = bounds.expand(2.0).intersection(viewport) else { return };
        let visible = visible * about_corner(bounds, scale.recip());

        magnified(scale, || {
            renderer.with_transformation(about_corner(bounds, scale), |renderer| {
                let inner = layout.child(0);
                let cursor = mouse::Cursor::Unavailable;
                self.content.as_widget().draw(&tree.children[0], renderer, theme, style, inner, cursor, &visible);
            });
        });
    }
}

impl<'a> From<Zoom<'a>> for Part<'a> {
    fn from(zoom: Zoom<'a>) -> Self {
        Self::new(zoom)
    }
}
