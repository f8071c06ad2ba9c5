//! The pictures of one output. Each is stored once, with the pixels that its largest use needs.

use std::collections::HashMap;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::picture::{Digest, Image};

/// Numbered in order of first use, so that the same document gives the same bytes.
#[derive(Default)]
pub struct Album {
    pub entries: Vec<Entry>,
    numbers: HashMap<Digest, usize>,
}

pub struct Entry {
    /// The largest rendition met.
    pub image: Image,
    /// In pixels.
    pub room: [u32; 2],
    pub uses: usize,
}

impl Album {
    /// Of a picture that has been noted.
    pub fn number(&self, image: &Image) -> usize {
        self.numbers[image.name()]
    }

    /// Notes a use of a picture within this many pixels, and gives its number.
    pub fn note(&mut self, image: &Image, room: [f32; 2]) -> usize {
        let number = *self.numbers.entry(image.name().clone()).or_insert_with(|| {
            self.entries.push(Entry { image: image.clone(), room: [1; 2], uses: 0 });
            self.entries.len() - 1
        });
        let entry = &mut self.entries[number];
        if image.size() > entry.image.size() {
            entry.image = image.clone();
        }
        entry.room = [0, 1].map(|axis| entry.room[axis].max(room[axis].ceil() as u32));
        entry.uses += 1;
        number
    }
}

pub fn data_url(image: &Image) -> String {
    format!("data:{};base64,{}", image.media_type(), BASE64_STANDARD.encode(image.bytes()))
}
