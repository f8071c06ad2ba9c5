//! A picture, drawn pixel for pixel at the size that it is given. A large one is decoded on another thread.

use std::cell::RefCell;
use std::sync::{Arc, LazyLock, OnceLock, Weak, mpsc};
use std::time::Duration;

use iced::advanced::image::{self, FilterMethod, Handle, Renderer as _};
use iced::advanced::widget::{Tree, tree};
use iced::advanced::{Clipboard, Layout, Shell, Widget, layout, mouse, renderer};
use iced::{Element, Event, Length, Rectangle, Renderer, Size, Theme, window};

use super::density;
use crate::picture::{Digest, Image};

/// In bytes, of pictures that were on view lately. Those on view now are held by their widgets.
const MOST_CACHED: usize = 6_000_000;
/// In pixels. A picture with no more is decoded in a millisecond or two, which is better than a blink.
const QUICK: u32 = 384 * 384;
const POLL: Duration = Duration::from_millis(16);

/// A picture at one size. It stays empty while it is being decoded, and holds None if it is damaged.
struct Decoded {
    of: (Digest, [u32; 2]),
    size: [u32; 2],
    handle: OnceLock<Option<Handle>>,
}

thread_local! {
    /// The latest last.
    static CACHE: RefCell<Vec<Arc<Decoded>>> = RefCell::default();
}

/// One thread for all, which then uses the same memory for each. While a window is being resized, most sizes are out of
/// date before their turn comes.
static DECODER: LazyLock<mpsc::Sender<(Weak<Decoded>, Image)>> = LazyLock::new(|| {
    let (sender, jobs) = mpsc::channel::<(Weak<Decoded>, Image)>();
    std::thread::spawn(|| {
        for (wanted, image) in jobs {
            wanted.upgrade().inspect(|decoded| decoded.fill(&image));
        }
    });
    sender
});

impl Decoded {
    fn is(&self, image: &Image, size: [u32; 2]) -> bool {
        (&self.of.0, self.of.1, self.size) == (image.name(), image.size(), size)
    }

    fn of(image: &Image, size: [u32; 2]) -> Arc<Self> {
        CACHE.with_borrow_mut(|cache| {
            let known = cache.iter().position(|it| it.is(image, size)).map(|at| cache.remove(at));
            let decoded = known.unwrap_or_else(|| Self::begin(image.clone(), size));
            cache.push(decoded.clone());
            while cache.iter().map(|it| 4 * (it.size[0] * it.size[1]) as usize).sum::<usize>() > MOST_CACHED {
                cache.remove(0);
            }
            decoded
        })
    }

    fn begin(image: Image, size: [u32; 2]) -> Arc<Self> {
        let decoded = Arc::new(Self { of: (image.name().clone(), image.size()), size, handle: OnceLock::new() });
        // A test looks at one frame, and cannot wait for the next.
        let is_quick = cfg!(test) || [image.size(), size].iter().all(|[width, height]| width * height <= QUICK);
        if is_quick {
            decoded.fill(&image);
        } else {
            drop(DECODER.send((Arc::downgrade(&decoded), image)));
        }
        decoded
    }

    fn fill(&self, image: &Image) {
        let pixels = image.pixels(self.size).map(|pixels| pixels.into_rgba8().into_raw());
        self.handle.get_or_init(|| pixels.map(|pixels| Handle::from_rgba(self.size[0], self.size[1], pixels)));
    }
}

/// For a drawing: a small picture that is to be this many units wide and high.
pub fn image_handle(image: &Image, size: [f32; 2]) -> Option<Handle> {
    Decoded::of(image, pixels(size)).handle.wait().clone()
}

fn pixels(size: [f32; 2]) -> [u32; 2] {
    size.map(|side| ((side * density()).round() as u32).max(1))
}

/// As large as fits this room and the room that it is given, but at most twice its own size.
pub fn image<'a, M: 'a>(image: &Image, width: f32, height: f32) -> Element<'a, M> {
    let [across, down] = image.size().map(|side| 2.0 * side as f32);
    Element::new(Picture { image: image.clone(), room: Size::new(width.min(across), height.min(down)) })
}

struct Picture {
    image: Image,
    room: Size,
}

#[derive(Default)]
struct State {
    /// At the last frame.
    size: Size,
    wanted: RefCell<Option<Arc<Decoded>>>,
    /// The same picture at another size, which stands in until the one that is wanted is ready.
    shown: RefCell<Option<Arc<Decoded>>>,
}

impl<M> Widget<M, Theme, Renderer> for Picture {
    fn tag(&self) -> tree::Tag {
        tree::Tag::of::<State>()
    }

    fn state(&self) -> tree::State {
        tree::State::new(State::default())
    }

    fn size(&self) -> Size<Length> {
        Size::new(Length::Shrink, Length::Shrink)
    }

    fn layout(&mut self, _: &mut Tree, _: &Renderer, limits: &layout::Limits) -> layout::Node {
        let room = self.room.min(limits.max());
        layout::Node::new(self.image.size_within(room.into()).map(f32::round).into())
    }

    fn update(
        &mut self,
        tree: &mut Tree,
        event: &Event,
        layout: Layout<'_>,
        _: mouse::Cursor,
        _: &Renderer,
        _: &mut dyn Clipboard,
        shell: &mut Shell<'_, M>,
        viewport: &Rectangle,
    ) {
        let Event::Window(window::Event::RedrawRequested(now)) = event else { return };
        // The frame that follows may be the one that first asks for it.
        let is_ready = |it: &Arc<Decoded>| it.of.0 == *self.image.name() && it.handle.get().is_some();
        let state = tree.state.downcast_mut::<State>();
        let has_moved = std::mem::replace(&mut state.size, layout.bounds().size()) != layout.bounds().size();
        if layout.bounds().intersects(viewport) && (has_moved || !state.wanted.get_mut().as_ref().is_some_and(is_ready))
        {
            shell.request_redraw_at(*now + POLL);
        }
    }

    fn draw(
        &self,
        tree: &Tree,
        renderer: &mut Renderer,
        _: &Theme,
        _: &renderer::Style,
        layout: Layout<'_>,
        _: mouse::Cursor,
        viewport: &Rectangle,
    ) {
        let state = tree.state.downcast_ref::<State>();
        let bounds = layout.bounds();
        let (mut wanted, mut shown) = (state.wanted.borrow_mut(), state.shown.borrow_mut());
        if !bounds.intersects(viewport) {
            (*wanted, *shown) = (None, None);
            return;
        }
        let size = pixels(bounds.size().into());
        let decoded = wanted.take().filter(|it| it.is(&self.image, size));
        let decoded = wanted.insert(decoded.unwrap_or_else(|| Decoded::of(&self.image, size)));
        if decoded.handle.get().is_some() {
            *shown = Some(decoded.clone());
        }
        let ready = shown.as_ref().filter(|it| it.of.0 == *self.image.name());
        let Some(handle) = ready.and_then(|it| it.handle.get()?.as_ref()) else { return };
        // The renderer rounds a picture's place down to a whole pixel, so a little is added against rounding errors.
        let corner = [bounds.x, bounds.y].map(|at| ((at * density()).round() + 0.25) / density());
        let place = Rectangle::new(corner.into(), size.map(|pixels| pixels as f32 / density()).into());
        renderer.draw_image(image::Image::new(handle.clone()).filter_method(FilterMethod::Nearest), place, place);
    }
}
