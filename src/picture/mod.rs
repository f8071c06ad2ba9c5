//! Pictures as a campaign keeps them, and reading one from the GM's file.

mod pixels;
mod reading;
mod rendition;
#[cfg(test)]
pub mod tests;
mod wrapping;

use std::io::Cursor;
use std::path::Path;

use image::ImageReader;
use sha2::{Digest as _, Sha256};

pub use reading::Unusable;
use reading::{Decoded, Limits};
pub use rendition::{Image, Rendition, Renditions, Trace};

/// Those of a map's picture.
const LIMITS: Limits = Limits { megabytes: 200, megapixels: 150, megabytes_unpacked: 1_000 };
const SHORTEST_SIDE: u32 = 32;
/// How many times its shorter side the longer may be.
const MOST_OBLONG: u32 = 10;
/// A larger picture is scaled down to this: an A3 page at about 250 dots to the inch.
const LONGEST_KEPT_SIDE: u32 = 4_096;
const QUALITY: u8 = 88;

/// What a large thing in the campaign file is named by: the SHA-256 of its bytes, in hexadecimal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Digest(pub String);

impl Digest {
    pub fn of(bytes: &[u8]) -> Self {
        Self(Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect())
    }
}

/// What a map is traced over: a baseline JPEG in RGB, the right way up.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    pub width: u32,
    pub height: u32,
    pub jpeg: Vec<u8>,
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "a picture of {}×{}", self.width, self.height)
    }
}

impl Picture {
    pub fn open(path: &Path) -> Result<Self, Unusable> {
        Self::read(&LIMITS.read(path)?)
    }

    pub fn read(bytes: &[u8]) -> Result<Self, Unusable> {
        let Decoded { pixels: whole, orientation, .. } = LIMITS.decode(bytes)?;
        let (width, height) = (whole.width(), whole.height());
        if width.min(height) < SHORTEST_SIDE || width.max(height) > MOST_OBLONG * width.min(height) {
            return Err(Unusable::TooNarrow(width, height));
        }
        let size = pixels::fitted([width, height], [LONGEST_KEPT_SIDE; 2]);
        let mut image = pixels::on_white(pixels::scaled(pixels::simplified(whole), size));
        image.apply_orientation(orientation);
        Ok(Self { width: image.width(), height: image.height(), jpeg: pixels::jpeg(&image, QUALITY)? })
    }

    /// One that a campaign has kept. None if it is damaged.
    pub fn from_kept(jpeg: Vec<u8>) -> Option<Self> {
        let reader = ImageReader::with_format(Cursor::new(&jpeg), image::ImageFormat::Jpeg);
        let (width, height) = reader.into_dimensions().ok()?;
        Some(Self { width, height, jpeg })
    }

    /// None if it is damaged.
    pub fn pixels(&self) -> Option<image::RgbImage> {
        Some(image::load_from_memory_with_format(&self.jpeg, image::ImageFormat::Jpeg).ok()?.into_rgb8())
    }
}
