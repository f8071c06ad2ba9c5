//! Scaling pixels, and packing them as PNG or JPEG.

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType as PngFilter, PngEncoder};
use image::imageops::FilterType;
use image::{DynamicImage, ImageResult, RgbaImage};

/// In eight bits a colour, and with an alpha channel only if something shows through.
pub fn simplified(pixels: DynamicImage) -> DynamicImage {
    if !pixels.color().has_alpha() {
        return pixels.into_rgb8().into();
    }
    let pixels = pixels.into_rgba8();
    let is_opaque = pixels.as_chunks::<4>().0.iter().all(|pixel| pixel[3] == 255);
    let pixels = DynamicImage::from(pixels);
    if is_opaque { pixels.into_rgb8().into() } else { pixels }
}

/// The largest size of the same shape that fits some room, and is no larger than it was.
pub fn fitted(size: [u32; 2], room: [u32; 2]) -> [u32; 2] {
    let scale = (0..2).map(|axis| f64::from(room[axis]) / f64::from(size[axis])).fold(1.0, f64::min);
    size.map(|side| ((f64::from(side) * scale).round() as u32).max(1))
}

/// For [`simplified`] pixels.
pub fn scaled(mut pixels: DynamicImage, [width, height]: [u32; 2]) -> DynamicImage {
    if (pixels.width(), pixels.height()) == (width, height) {
        return pixels;
    }
    // Or the colours that do not show would be mixed into the edges of those that do.
    recolour(pixels.as_mut_rgba8(), |colour, alpha| (colour * alpha + 127) / 255);
    // The better filter takes sixteen bytes for each pixel, and far longer.
    if pixels.width() > 2 * width || pixels.height() > 2 * height {
        pixels = pixels.thumbnail_exact((2 * width).min(pixels.width()), (2 * height).min(pixels.height()));
    }
    pixels = pixels.resize_exact(width, height, FilterType::CatmullRom);
    recolour(pixels.as_mut_rgba8(), |colour, alpha| (colour * 255 + alpha / 2).checked_div(alpha).unwrap_or(0));
    pixels
}

/// What is transparent becomes paper.
pub fn on_white(mut pixels: DynamicImage) -> DynamicImage {
    recolour(pixels.as_mut_rgba8(), |colour, alpha| 255 - (255 - colour) * alpha / 255);
    pixels.into_rgb8().into()
}

/// Changes each colour of the pixels that are not opaque, given their alpha.
fn recolour(pixels: Option<&mut RgbaImage>, change: impl Fn(u16, u16) -> u16) {
    let Some(pixels) = pixels else { return };
    for [colours @ .., alpha] in pixels.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel[3] < 255) {
        *colours = colours.map(|colour| change(colour.into(), (*alpha).into()).min(255) as u8);
    }
}

pub fn jpeg(pixels: &DynamicImage, quality: u8) -> ImageResult<Vec<u8>> {
    let mut bytes = Vec::new();
    pixels.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, quality)).map(|()| bytes)
}

pub fn png(pixels: &DynamicImage) -> ImageResult<Vec<u8>> {
    let mut bytes = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Default, PngFilter::Adaptive);
    pixels.write_with_encoder(encoder).map(|()| bytes)
}
