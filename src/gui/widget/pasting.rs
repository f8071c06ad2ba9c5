//! The clipboard as fields see it. A field lays out what is pasted before any screen hears of it.

use iced::advanced::clipboard::{Clipboard, Kind};

use crate::world::text::with_plain_breaks;

pub(super) struct Pasting<'a>(pub &'a mut dyn Clipboard);

impl Clipboard for Pasting<'_> {
    fn read(&self, kind: Kind) -> Option<String> {
        self.0.read(kind).map(|text| with_plain_breaks(text).into())
    }

    fn write(&mut self, kind: Kind, contents: String) {
        self.0.write(kind, contents);
    }
}
