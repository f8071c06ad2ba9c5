//! A picture file read into pixels, or refused by its cause before it has cost much time or memory.

use std::fs::{self, File};
use std::io::{Cursor, ErrorKind};
use std::path::Path;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::wrapping;
use crate::files;

const MILLION: u64 = 1_000_000;
/// No JPEG packs more pixels than this into a byte: each block of 64 takes a bit at least.
const MOST_PIXELS_TO_A_BYTE: u64 = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub megabytes: usize,
    pub megapixels: u64,
    pub megabytes_unpacked: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unusable {
    #[error("Cannot read {0}. Check the name and the folder.")]
    Unreadable(String),
    #[error("The picture's file is larger than {0} MB, which is the limit. Save it smaller, or as a JPEG.")]
    FileTooLarge(usize),
    #[error("This file is no PNG, JPEG or WebP picture. Save it as one of those.")]
    Foreign,
    #[error("This is a HEIC or AVIF picture, which Annals cannot read. Export it as a JPEG.")]
    Heic,
    #[error("The picture is damaged or cut short ({0}). Save it again.")]
    Damaged(String),
    #[error(
        "The picture is too large: the limit is {} million pixels, and {} MB unpacked. Scale it down to about 4,000 \
         pixels a side.",
        .0.megapixels, .0.megabytes_unpacked
    )]
    TooLarge(Limits),
    #[error(
        "The picture is {0}×{1} pixels. Give one whose shorter side has at least {shortest}, and whose longer side has \
         at most {oblong} times as many.",
        shortest = super::SHORTEST_SIDE, oblong = super::MOST_OBLONG
    )]
    TooNarrow(u32, u32),
}

impl From<ImageError> for Unusable {
    fn from(error: ImageError) -> Self {
        Self::Damaged(error.to_string().trim_end_matches(['.', '\n']).into())
    }
}

pub struct Decoded {
    /// Not turned yet, since that is cheaper once it is scaled down.
    pub pixels: DynamicImage,
    pub orientation: Orientation,
    pub format: ImageFormat,
    /// Its file holds the picture and nothing else.
    pub is_bare: bool,
}

impl Limits {
    pub fn read(self, path: &Path) -> Result<Vec<u8>, Unusable> {
        let failed = |error: std::io::Error| match error.kind() {
            ErrorKind::FileTooLarge => Unusable::FileTooLarge(self.megabytes),
            _ => Unusable::Unreadable(format!("{}: {error}", path.display())),
        };
        let found = fs::metadata(path).map_err(failed)?;
        if !found.is_file() {
            return Err(Unusable::Unreadable(format!("{}: it is not a file", path.display())));
        }
        self.check_length(found.len())?;
        files::read_within(File::open(path).map_err(failed)?, self.megabytes).map_err(failed)
    }

    /// A PNG, a JPEG or a WebP, whatever its file was called.
    pub fn decode(self, bytes: &[u8]) -> Result<Decoded, Unusable> {
        self.check_length(bytes.len() as u64)?;
        let format = format_of(bytes)?;
        let failed = |error| if let ImageError::Limits(_) = error { Unusable::TooLarge(self) } else { error.into() };
        let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
        let mut limits = image::Limits::default();
        limits.max_alloc = Some(self.megabytes_unpacked * MILLION);
        reader.limits(limits);
        let mut decoder = reader.into_decoder().map_err(failed)?;
        let (width, height) = decoder.dimensions();
        let area = u64::from(width) * u64::from(height);
        if area > self.megapixels * MILLION || decoder.total_bytes() > self.megabytes_unpacked * MILLION {
            return Err(Unusable::TooLarge(self));
        }
        // The JPEG decoder would fill in whatever is missing with grey.
        let is_bare = match format {
            _ if area == 0 => None,
            ImageFormat::Jpeg if area > MOST_PIXELS_TO_A_BYTE * bytes.len() as u64 => None,
            ImageFormat::Jpeg => wrapping::is_bare_jpeg(bytes),
            ImageFormat::Png => Some(wrapping::is_bare_png(bytes)),
            _ => wrapping::is_whole_webp(bytes).then_some(false),
        };
        let is_bare = is_bare.ok_or_else(|| Unusable::Damaged("the file ends before the picture does".into()))?;
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        Ok(Decoded { pixels: DynamicImage::from_decoder(decoder).map_err(failed)?, orientation, format, is_bare })
    }

    fn check_length(self, bytes: u64) -> Result<(), Unusable> {
        if bytes > self.megabytes as u64 * MILLION { Err(Unusable::FileTooLarge(self.megabytes)) } else { Ok(()) }
    }
}

fn format_of(bytes: &[u8]) -> Result<ImageFormat, Unusable> {
    match (image::guess_format(bytes), bytes.get(4..12)) {
        (Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP)), _) => Ok(format),
        (_, Some(b"ftypheic" | b"ftypheix" | b"ftypmif1" | b"ftypavif")) => Err(Unusable::Heic),
        _ => Err(Unusable::Foreign),
    }
}
