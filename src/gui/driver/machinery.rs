//! How the driver finds widgets, and stands in for iced's event loop.

use futures_executor::block_on;
use iced::advanced::widget::operation::scrollable::{AbsoluteOffset, Scrollable};
use iced::advanced::widget::operation::{Outcome, black_box};
use iced::advanced::widget::{Id, Operation};
use iced::futures::StreamExt;
use iced::{Event, Rectangle, Renderer, Task, Vector};
use iced_runtime::user_interface::UserInterface;
use iced_runtime::{self as runtime, task};
use iced_selector::{Candidate, Selector};

use super::{Clipboard, Driver};
use crate::gui::app::Message;

/// A text, or with `None` something that takes the focus.
#[derive(Clone)]
pub(super) struct Seen {
    pub text: Option<String>,
    bounds: Rectangle,
    visible: Option<Rectangle>,
}

/// Finding and clicking.
impl Driver {
    pub(super) fn survey(&mut self) -> Vec<Seen> {
        fn seen(candidate: Candidate<'_>) -> Option<Seen> {
            let text = match &candidate {
                Candidate::Text { content, .. } => Some((*content).to_owned()),
                Candidate::TextInput { state, .. } => Some(state.text().to_owned()),
                Candidate::Focusable { .. } => None,
                _ => return None,
            };
            Some(Seen { text, bounds: candidate.bounds(), visible: candidate.visible_bounds() })
        }
        let mut finder = seen.find_all();
        self.with_interface(|interface, renderer, _| interface.operate(renderer, &mut black_box(&mut finder)));
        if let Outcome::Some(seen) = finder.finish() { seen } else { Vec::new() }
    }

    pub(super) fn matches(&mut self, wanted: &str) -> Vec<usize> {
        let all = self.survey();
        let lower = wanted.to_lowercase();
        let fitting = |fits: &dyn Fn(&str) -> bool| -> Vec<usize> {
            (0..all.len()).filter(|&index| all[index].text.as_deref().is_some_and(fits)).collect()
        };
        let tries = [
            fitting(&|text| text == wanted),
            fitting(&|text| text.to_lowercase() == lower),
            fitting(&|text| text.to_lowercase().contains(&lower)),
        ];
        tries.into_iter().find(|found| !found.is_empty()).unwrap_or_default()
    }

    #[track_caller]
    pub(super) fn find(&mut self, text: &str, nth: Option<usize>) -> usize {
        let found = self.matches(text);
        let Some(&index) = nth.map_or(found.last(), |nth| found.get(nth)) else {
            panic!("“{text}” is not shown: {:?}", self.texts());
        };
        index
    }

    /// Clicks the field or pick that holds a text, or else the next one after it.
    #[track_caller]
    pub(super) fn enter(&mut self, text: &str) -> &mut Self {
        let index = self.find(text, None);
        let all = self.survey();
        let focusable = |at: &usize| all[*at].text.is_none();
        let nearby = index.saturating_sub(2)..all.len().min(index + 3);
        let around = nearby.filter(focusable).find(|&at| all[at].bounds.contains(all[index].bounds.center()));
        let Some(field) = around.or((index..all.len()).find(focusable)) else {
            panic!("no field follows “{text}”")
        };
        self.click_on(field)
    }

    #[track_caller]
    pub(super) fn click_on(&mut self, index: usize) -> &mut Self {
        let bounds = self.bring_into_view(index);
        self.click_at(bounds.center())
    }

    #[track_caller]
    pub(super) fn bring_into_view(&mut self, index: usize) -> Rectangle {
        let window = Rectangle::with_size(self.size);
        for offset in (0..20_000).step_by(150) {
            let visible = self.survey()[index].visible.and_then(|bounds| bounds.intersection(&window));
            if let Some(bounds) = visible.filter(|bounds| bounds.height >= 8.0) {
                return bounds;
            }
            self.operate(Box::new(ScrollAll(offset as f32)));
        }
        panic!("{:?} cannot be scrolled into view", self.survey()[index].text);
    }
}

/// Standing in for iced's event loop.
impl Driver {
    pub(super) fn with_interface<T>(
        &mut self,
        work: impl FnOnce(&mut UserInterface<'_, Message, iced::Theme, Renderer>, &mut Renderer, &mut Clipboard) -> T,
    ) -> T {
        let cache = std::mem::take(&mut self.cache);
        let size = self.size * self.app.scale(self.window).recip();
        let mut interface = UserInterface::build(self.app.view(self.window), size, cache, &mut self.renderer);
        let result = work(&mut interface, &mut self.renderer, &mut self.clipboard);
        self.cache = interface.into_cache();
        result
    }

    pub(super) fn event(&mut self, event: Event) {
        self.events(&[event]);
    }

    pub(super) fn events(&mut self, events: &[Event]) {
        let mut messages = Vec::new();
        let cursor = self.cursor;
        self.with_interface(|interface, renderer, clipboard| {
            let _ = interface.update(events, cursor, renderer, clipboard, &mut messages);
        });
        for message in messages {
            self.send(message);
        }
    }

    pub(super) fn send(&mut self, message: Message) -> &mut Self {
        let task = self.app.update(message);
        self.finish(task);
        self
    }

    pub(super) fn finish(&mut self, task: Task<Message>) {
        let Some(mut stream) = task::into_stream(task) else { return };
        while let Some(action) = block_on(stream.next()) {
            match action {
                runtime::Action::Output(message) => drop(self.send(message)),
                runtime::Action::Widget(operation) => self.operate(operation),
                runtime::Action::Clipboard(runtime::clipboard::Action::Read { channel, .. }) => {
                    drop(channel.send(Some(self.clipboard.0.clone())));
                }
                runtime::Action::Clipboard(runtime::clipboard::Action::Write { contents, .. }) => {
                    self.clipboard.0 = contents;
                }
                runtime::Action::Exit => self.exited = true,
                _ => {}
            }
        }
    }

    pub(super) fn operate(&mut self, mut operation: Box<dyn Operation>) {
        self.with_interface(|interface, renderer, _| interface.operate(renderer, operation.as_mut()));
        if let Outcome::Chain(next) = operation.finish() {
            self.operate(next);
        }
    }
}

struct ScrollAll(f32);

impl Operation for ScrollAll {
    fn traverse(&mut self, operate: &mut dyn FnMut(&mut dyn Operation)) {
        operate(self);
    }

    fn scrollable(&mut self, _: Option<&Id>, _: Rectangle, _: Rectangle, _: Vector, state: &mut dyn Scrollable) {
        state.scroll_to(AbsoluteOffset { x: None, y: Some(self.0) });
    }
}

#[cfg(test)]
impl Driver {
    /// The texts that have been left no room, lie past the window's edge, or lie over another.
    pub fn misfits(&mut self) -> Vec<String> {
        let window = Rectangle::with_size(self.size * self.app.scale(self.window).recip()).expand(1.0);
        let mut all = self.survey();
        all.retain(|seen| seen.text.as_ref().is_some_and(|text| !text.trim().is_empty()));
        let fault = |(at, seen): (usize, &Seen)| {
            let covers = |other: &&Seen| {
                let shared = seen.visible.zip(other.visible).and_then(|(a, b)| a.intersection(&b));
                shared.is_some_and(|it| it.width > 3.0 && it.height > 6.0)
            };
            // A field tells its placeholder just before its text.
            let is_field = at > 0 && all[at - 1].bounds.contains(seen.bounds.center());
            let fault = match all[..at - usize::from(is_field)].iter().find(covers) {
                Some(other) => format!("lies over {:?}", other.text),
                None if seen.bounds.width < 3.0 || seen.bounds.height < 9.0 => "has no room".into(),
                None if seen.visible.is_some_and(|it| !it.is_within(&window)) => "is past the edge".into(),
                None => return None,
            };
            Some(format!("{:?} {fault}", seen.text))
        };
        all.iter().enumerate().filter_map(fault).collect()
    }
}
