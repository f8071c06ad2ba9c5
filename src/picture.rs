//! A picture as a campaign keeps it, and reading one from the GM's file.

use std::io::{Cursor, Read};
use std::path::Path;

use image::codecs::jpeg::JpegEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, Limits};

const MOST_MEGABYTES: u64 = 200;
const MOST_MEGAPIXELS: u64 = 150;
/// For decoding, in bytes.
const MOST_MEMORY: u64 = 1_000_000_000;
const SHORTEST_SIDE: u32 = 32;
/// How many times its shorter side the longer may be.
const MOST_OBLONG: u32 = 10;
/// A larger picture is scaled down to this: an A3 page at about 250 dots to the inch.
const LONGEST_KEPT_SIDE: u32 = 4_096;
const QUALITY: u8 = 88;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unusable {
    #[error("Cannot read {0}. Check the name and the folder.")]
    Unreadable(String),
    #[error(
        "The picture's file is larger than {MOST_MEGABYTES} MB, which is the limit. Save it smaller, or as a JPEG."
    )]
    FileTooLarge,
    #[error("This file is no PNG, JPEG or WebP picture. Save it as one of those.")]
    Foreign,
    #[error("The picture is damaged or cut short ({0}). Save it again.")]
    Damaged(String),
    #[error(
        "The picture is too large: the limit is {MOST_MEGAPIXELS} million pixels, and 1 GB unpacked. Scale it down to \
         about {LONGEST_KEPT_SIDE} pixels a side."
    )]
    TooLarge,
    #[error(
        "The picture is {0}×{1} pixels. Give one whose shorter side has at least {SHORTEST_SIDE}, and whose longer side \
         has at most {MOST_OBLONG} times as many."
    )]
    TooNarrow(u32, u32),
}

impl From<ImageError> for Unusable {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::Unsupported(_) => Self::Foreign,
            ImageError::Limits(_) => Self::TooLarge,
            other => Self::Damaged(other.to_string().trim_end_matches(['.', '\n']).into()),
        }
    }
}

/// A baseline JPEG in RGB, the right way up.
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
        let unreadable = |error| Unusable::Unreadable(format!("{}: {error}", path.display()));
        let most = MOST_MEGABYTES * 1_000_000;
        let file = std::fs::File::open(path).map_err(unreadable)?;
        let is_too_large = file.metadata().map_err(unreadable)?.len() > most;
        let mut bytes = Vec::new();
        if is_too_large || file.take(most + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64 > most {
            return Err(Unusable::FileTooLarge);
        }
        Self::read(&bytes)
    }

    /// A PNG, a JPEG or a WebP, whatever its file was called.
    pub fn read(bytes: &[u8]) -> Result<Self, Unusable> {
        let mut reader = ImageReader::with_format(Cursor::new(bytes), image::guess_format(bytes)?);
        let mut limits = Limits::default();
        limits.max_alloc = Some(MOST_MEMORY);
        reader.limits(limits);
        let mut decoder = reader.into_decoder()?;
        let (width, height) = decoder.dimensions();
        if u64::from(width) * u64::from(height) > MOST_MEGAPIXELS * 1_000_000 || decoder.total_bytes() > MOST_MEMORY {
            return Err(Unusable::TooLarge);
        }
        if width.min(height) < SHORTEST_SIDE || width.max(height) > MOST_OBLONG * width.min(height) {
            return Err(Unusable::TooNarrow(width, height));
        }
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        let mut image = on_white(DynamicImage::from_decoder(decoder)?);
        if width.max(height) > LONGEST_KEPT_SIDE {
            image = image.resize(LONGEST_KEPT_SIDE, LONGEST_KEPT_SIDE, image::imageops::FilterType::CatmullRom);
        }
        image.apply_orientation(orientation);
        let image = DynamicImage::from(image.into_rgb8());
        let mut jpeg = Vec::new();
        image.write_with_encoder(JpegEncoder::new_with_quality(&mut jpeg, QUALITY))?;
        Ok(Self { width: image.width(), height: image.height(), jpeg })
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

/// What is transparent becomes paper. This comes before scaling, which would mix in the colours that do not show.
fn on_white(image: DynamicImage) -> DynamicImage {
    if !image.color().has_alpha() {
        return image;
    }
    let mut pixels = image.into_rgba8();
    for [colours @ .., alpha] in pixels.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel[3] < 255) {
        *colours = colours.map(|colour| 255 - (u16::from(255 - colour) * u16::from(*alpha) / 255) as u8);
        *alpha = 255;
    }
    pixels.into()
}

#[cfg(test)]
mod tests {
    use image::{GrayImage, ImageBuffer, ImageEncoder, ImageFormat, Luma, Rgba, RgbaImage};

    use super::*;

    fn saved(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
        let mut bytes = Cursor::new(Vec::new());
        image.into().write_to(&mut bytes, format).unwrap();
        bytes.into_inner()
    }

    #[track_caller]
    fn assert_colour(picture: &Picture, [x, y]: [u32; 2], expected: [u8; 3]) {
        let found = picture.pixels().unwrap().get_pixel(x, y).0;
        assert!((0..3).all(|at| found[at].abs_diff(expected[at]) <= 3), "{found:?}");
    }

    #[test]
    fn transparency_lies_on_white_and_deep_grey_is_kept_as_rgb() {
        let veiled = RgbaImage::from_fn(64, 32, |x, _| if x < 32 { Rgba([0; 4]) } else { Rgba([255, 0, 0, 128]) });
        for format in [ImageFormat::Png, ImageFormat::WebP] {
            let picture = Picture::read(&saved(veiled.clone(), format)).unwrap();
            assert_colour(&picture, [8, 8], [255; 3]);
            assert_colour(&picture, [56, 8], [255, 127, 127]);
        }
        let deep =
            Picture::read(&saved(ImageBuffer::from_pixel(40, 32, Luma([0x4040_u16])), ImageFormat::Png)).unwrap();
        assert_colour(&deep, [0, 0], [0x40; 3]);
        assert_eq!(image::load_from_memory(&deep.jpeg).unwrap().color(), image::ColorType::Rgb8);
        assert_eq!(Picture::from_kept(deep.jpeg.clone()), Some(deep));
    }

    #[test]
    fn a_photograph_is_turned_the_right_way_up() {
        let dark_on_the_left = GrayImage::from_fn(64, 32, |x, _| Luma([if x < 32 { 0 } else { 255 }]));
        let mut jpeg = Vec::new();
        let mut encoder = JpegEncoder::new(&mut jpeg);
        // One tag: orientation 6, a quarter turn clockwise.
        encoder.set_exif_metadata(b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0".into()).unwrap();
        DynamicImage::from(dark_on_the_left).write_with_encoder(encoder).unwrap();
        let picture = Picture::read(&jpeg).unwrap();
        assert_eq!((picture.width, picture.height), (32, 64));
        assert_colour(&picture, [16, 8], [0; 3]);
    }

    #[test]
    fn a_large_picture_is_scaled_down() {
        let picture = Picture::read(&saved(GrayImage::new(4_200, 420), ImageFormat::Png)).unwrap();
        assert_eq!((picture.width, picture.height), (4_096, 410));
    }

    #[test]
    fn what_cannot_be_used_is_refused_by_its_cause() {
        let png = saved(GrayImage::from_fn(64, 64, |x, y| Luma([(x * y) as u8])), ImageFormat::Png);
        assert!(matches!(Picture::read(&png[..png.len() / 2]), Err(Unusable::Damaged(_))));
        for foreign in [&b"GIF89a"[..], b"%PDF-1.7", b""] {
            assert_eq!(Picture::read(foreign), Err(Unusable::Foreign));
        }
        assert_eq!(Picture::read(&saved(GrayImage::new(500, 40), ImageFormat::Png)), Err(Unusable::TooNarrow(500, 40)));
        let mut jpeg = saved(GrayImage::new(64, 64), ImageFormat::Jpeg);
        let frame = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
        jpeg[frame + 5..frame + 9].copy_from_slice(&[0x3f, 0xff, 0x3f, 0xff]);
        assert_eq!(Picture::read(&jpeg), Err(Unusable::TooLarge));
    }
}
