//! The picture of a person, a society, an article or an event, in the two sizes that a campaign keeps.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use image::{DynamicImage, ImageFormat, ImageReader, ImageResult};

use super::reading::{Decoded, Limits, Unusable};
use super::{Digest, pixels};
use crate::files;

/// They take a phone's largest usual photograph, and reading one stays well within 1 GB of memory.
const LIMITS: Limits = Limits { megabytes: 50, megapixels: 65, megabytes_unpacked: 270 };
/// Wider than a page's text at 300 dots to the inch.
const FULL_SIDE: u32 = 2_048;
const SMALL_SIDE: u32 = 384;
const QUALITY: u8 = 85;
/// In bytes. A drawing stays a PNG, whose lines are crisper. One that takes more is a photograph or a painting.
const LARGEST_OPAQUE_PNG: usize = 1_000_000;
/// In bytes. It is more than the pixels of any picture that is kept.
const LARGEST_KEPT: usize = 20_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rendition {
    /// For arms, portraits and lists.
    Small,
    Full,
}

#[derive(Debug, thiserror::Error)]
pub enum Unsaved {
    #[error("This picture is kept as .{0}. Give a name that ends in that, or has no ending.")]
    WrongEnding(&'static str),
    #[error(transparent)]
    Write(#[from] files::Error),
}

/// A PNG or a JPEG that stands upright and holds nothing but its pixels. It is cheap to clone.
#[derive(Clone, PartialEq, Eq)]
pub struct Image(Arc<Packed>);

/// Leads to an [`Image`] for as long as something else holds it.
pub struct Trace(Weak<Packed>);

impl Trace {
    pub fn of(image: &Image) -> Self {
        Self(Arc::downgrade(&image.0))
    }

    pub fn image(&self) -> Option<Image> {
        self.0.upgrade().map(Image)
    }
}

#[derive(PartialEq, Eq)]
struct Packed {
    name: Digest,
    size: [u32; 2],
    format: ImageFormat,
    bytes: Vec<u8>,
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "the picture {} at {:?}", self.name().0, self.size())
    }
}

impl std::hash::Hash for Image {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.name(), self.size()).hash(state);
    }
}

impl Image {
    /// One that a campaign has kept. None if it is not what [`Renditions`] makes.
    pub fn from_kept(name: Digest, bytes: Vec<u8>) -> Option<Self> {
        let format =
            image::guess_format(&bytes).ok().filter(|it| matches!(it, ImageFormat::Png | ImageFormat::Jpeg))?;
        let size: [u32; 2] = ImageReader::with_format(Cursor::new(&bytes), format).into_dimensions().ok()?.into();
        let fits = size.iter().all(|side| (1..=FULL_SIDE).contains(side));
        fits.then(|| Self(Arc::new(Packed { name, size, format, bytes })))
    }

    /// That of the full rendition's bytes, whichever this is.
    pub fn name(&self) -> &Digest {
        &self.0.name
    }

    pub fn size(&self) -> [u32; 2] {
        self.0.size
    }

    /// The largest size of its shape that fits some room, in the room's units.
    pub fn size_within(&self, room: [f32; 2]) -> [f32; 2] {
        let [width, height] = self.size().map(|side| side as f32);
        let scale = (room[0] / width).min(room[1] / height);
        [width * scale, height * scale]
    }

    /// Whether it is a view, to go across a page, rather than a portrait for its side.
    pub fn is_wide(&self) -> bool {
        let [width, height] = self.size();
        width * 100 > height * 115
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    pub fn extension(&self) -> &'static str {
        self.0.format.extensions_str()[0]
    }

    /// Writes it to a file, and gives that file's path. A name with no ending gets the right one.
    pub fn save(&self, typed: &Path) -> Result<PathBuf, Unsaved> {
        let path = match typed.extension() {
            None => typed.with_extension(self.extension()),
            Some(ending) if ImageFormat::from_extension(ending) == Some(self.0.format) => typed.into(),
            Some(_) => return Err(Unsaved::WrongEnding(self.extension())),
        };
        Ok(files::replace(&path, self.bytes()).map(|()| path)?)
    }

    pub fn media_type(&self) -> &'static str {
        self.0.format.to_mime_type()
    }

    /// At exactly this size, in RGB or, if anything shows through, in RGBA. None if it is damaged.
    pub fn pixels(&self, size: [u32; 2]) -> Option<DynamicImage> {
        let whole = image::load_from_memory_with_format(self.bytes(), self.0.format).ok()?;
        Some(pixels::scaled(pixels::simplified(whole), size.map(|side| side.max(1))))
    }

    /// The same, with no more pixels than some room has, and no more than its own.
    pub fn pixels_within(&self, room: [u32; 2]) -> Option<DynamicImage> {
        self.pixels(pixels::fitted(self.size(), room))
    }

    /// Itself, or a smaller copy if it has more pixels than some room. None if it is damaged.
    pub fn within(&self, room: [u32; 2]) -> Option<Self> {
        if pixels::fitted(self.size(), room) == self.size() {
            return Some(self.clone());
        }
        Self::from_kept(self.name().clone(), packed(&self.pixels_within(room)?).ok()?)
    }

    /// For opaque pixels.
    pub fn jpeg_of(pixels: &DynamicImage) -> Option<Vec<u8>> {
        pixels::jpeg(pixels, QUALITY).ok()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Renditions {
    pub full: Image,
    pub small: Image,
}

impl Renditions {
    pub fn open(path: &Path) -> Result<Self, Unusable> {
        Self::read(&LIMITS.read(path)?)
    }

    /// A file that needs no change is kept as it is, so one that Annals wrote comes back as the same picture.
    pub fn read(bytes: &[u8]) -> Result<Self, Unusable> {
        let Decoded { pixels: whole, orientation, format, is_bare } = LIMITS.decode(bytes)?;
        let given = [whole.width(), whole.height()];
        let size = pixels::fitted(given, [FULL_SIDE; 2]);
        let mut pixels = pixels::simplified(pixels::scaled(pixels::simplified(whole), size));
        pixels.apply_orientation(orientation);
        let is_png = format == ImageFormat::Png;
        let largest = if is_png && !pixels.color().has_alpha() { LARGEST_OPAQUE_PNG } else { LARGEST_KEPT };
        let full = if is_bare && size == given && bytes.len() <= largest {
            bytes.to_vec()
        } else {
            let lossless = is_png.then(|| pixels::png(&pixels)).transpose()?;
            lossless.filter(|png| png.len() <= largest).map_or_else(|| packed(&pixels), Ok)?
        };
        let size = [pixels.width(), pixels.height()];
        let small = match pixels::fitted(size, [SMALL_SIDE; 2]) {
            same if same == size => full.clone(),
            smaller => packed(&pixels::scaled(pixels, smaller))?,
        };
        let name = Digest::of(&full);
        let image = |bytes| Image::from_kept(name.clone(), bytes).ok_or(Unusable::Foreign);
        Ok(Self { full: image(full)?, small: image(small)? })
    }
}

fn packed(pixels: &DynamicImage) -> ImageResult<Vec<u8>> {
    if pixels.color().has_alpha() { pixels::png(pixels) } else { pixels::jpeg(pixels, QUALITY) }
}
