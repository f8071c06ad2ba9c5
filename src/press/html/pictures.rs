//! Pictures in a web page. One that is shown once is an `img`, and any other is kept in the page's store and pointed at.

use super::{Page, escaped};
use crate::chronicle::document::Figure;
use crate::picture::Image;
use crate::press::album::data_url;
use crate::press::{Error, plain};
use crate::progress::Progress;

/// In pixels: twice what the style sheet gives each, for sharp displays.
pub const ACROSS: [f32; 2] = [1280.0, 1000.0];
pub const BESIDE: [f32; 2] = [320.0, 384.0];
pub const AS_ARMS: [f32; 2] = [96.0, 96.0];
/// Stands where a picture will, until it is known how each is used. No text has it, since it is a control code.
const PLACE: char = '\0';

/// One showing of a picture.
pub struct Showing {
    number: usize,
    class: &'static str,
    /// For those who cannot see it.
    words: String,
}

impl Page<'_> {
    pub(super) fn figure(&mut self, figure: &Figure, class: &str, room: [f32; 2]) {
        let picture = self.picture(&figure.image, "picture", &plain::words(&figure.caption), room);
        self.out += &format!("<figure class=\"{class}\">{picture}\n");
        let mut words = self.inline(&figure.caption);
        if !figure.credit.is_empty() {
            words += &format!(" <small>{}</small>", escaped(&figure.credit));
        }
        if !words.is_empty() {
            self.out += &format!("<figcaption dir=\"auto\">{words}</figcaption>\n");
        }
        self.out += "</figure>\n";
    }

    pub(super) fn picture(&mut self, image: &Image, class: &'static str, words: &str, room: [f32; 2]) -> String {
        self.showings.push(Showing { number: self.album.note(image, room), class, words: escaped(words) });
        format!("{PLACE}{}{PLACE}", self.showings.len() - 1)
    }

    /// Puts the pictures in their places, and gives those for the store.
    pub(super) fn place_pictures(&mut self, progress: &Progress) -> Result<String, Error> {
        let (mut images, mut store) = (Vec::new(), String::new());
        for (number, entry) in self.album.entries.iter().enumerate() {
            progress.report(number, self.album.entries.len())?;
            let image = entry.image.within(entry.room).ok_or(Error::DamagedPicture)?;
            if entry.uses > 1 {
                let [width, height] = image.size();
                let url = data_url(&image);
                store += &format!("<image id=\"i{number}\" width=\"{width}\" height=\"{height}\" href=\"{url}\"/>\n");
            }
            images.push(image);
        }
        let element = |Showing { number, class, words }: &Showing| {
            let image = &images[*number];
            let [width, height] = image.size();
            let about = format!("class=\"{class}\" width=\"{width}\" height=\"{height}\"");
            match self.album.entries[*number].uses {
                1 => format!("<img {about} alt=\"{words}\" src=\"{}\">", data_url(image)),
                _ => format!(
                    "<svg {about} viewBox=\"0 0 {width} {height}\" role=\"img\" aria-label=\"{words}\">\
                     <use href=\"#i{number}\"/></svg>"
                ),
            }
        };
        let piece = |(at, piece): (usize, &str)| match at % 2 {
            0 => piece.to_owned(),
            _ => piece.parse().ok().and_then(|at: usize| self.showings.get(at)).map(element).unwrap_or_default(),
        };
        self.out = self.out.split(PLACE).enumerate().map(piece).collect();
        Ok(store)
    }
}
