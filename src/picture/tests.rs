//! Files as cameras and drawing programs save them, whole and damaged.

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, GrayImage, ImageBuffer, ImageEncoder, ImageFormat, Luma, Rgb, RgbImage, Rgba, RgbaImage};

use super::*;

pub fn saved(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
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
    let deep = Picture::read(&saved(ImageBuffer::from_pixel(40, 32, Luma([0x4040_u16])), ImageFormat::Png)).unwrap();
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
    assert_eq!(Picture::read(&jpeg), Err(Unusable::TooLarge(LIMITS)));
}

/// A small picture that differs from any of another shade.
pub fn shaded(shade: u8) -> Renditions {
    Renditions::read(&saved(RgbImage::from_fn(48, 36, |x, y| Rgb([shade, 5 * x as u8, 7 * y as u8])), ImageFormat::Png))
        .unwrap()
}

fn holds(bytes: &[u8], words: &str) -> bool {
    bytes.windows(words.len()).any(|run| run == words.as_bytes())
}

#[test]
fn a_photograph_stands_upright_in_both_sizes_and_forgets_where_it_was_taken() {
    let dark_on_the_left = RgbImage::from_fn(800, 400, |x, _| Rgb([if x < 400 { 0 } else { 255 }; 3]));
    let mut jpeg = Vec::new();
    let mut encoder = JpegEncoder::new(&mut jpeg);
    let exif = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0GPS 51.5 N";
    encoder.set_exif_metadata(exif.into()).unwrap();
    DynamicImage::from(dark_on_the_left).write_with_encoder(encoder).unwrap();
    let Renditions { full, small } = Renditions::read(&jpeg).unwrap();
    assert_eq!([full.size(), small.size()], [[400, 800], [192, 384]]);
    for image in [full, small] {
        let pixels = image.pixels([10, 20]).unwrap().into_rgb8();
        assert!(pixels.get_pixel(5, 2).0[0] < 9 && pixels.get_pixel(5, 17).0[0] > 246);
        assert!(!holds(image.bytes(), "GPS") && !holds(image.bytes(), "Exif"));
    }
}

#[test]
fn a_bare_file_is_kept_as_it_is_and_whatever_else_a_file_carries_is_dropped() {
    let pixels = RgbImage::from_fn(40, 30, |x, y| Rgb([x as u8, y as u8, 90]));
    let jpeg = saved(pixels.clone(), ImageFormat::Jpeg);
    let png = saved(pixels.clone(), ImageFormat::Png);
    for bare in [&jpeg, &png] {
        assert_eq!(Renditions::read(bare).unwrap().full.bytes(), &bare[..]);
    }
    let comment = [&jpeg[..2], b"\xff\xfe\0\x06HOME", &jpeg[2..]].concat();
    // A private chunk, which a decoder skips whatever its checksum.
    let chunk = [&png[..33], b"\0\0\0\x04prIvHOME\0\0\0\0", &png[33..]].concat();
    let trailers = [&jpeg, &png, &saved(pixels, ImageFormat::WebP)].map(|bytes| [bytes, &b"HOME"[..]].concat());
    for laden in [comment, chunk].into_iter().chain(trailers) {
        let kept = Renditions::read(&laden).unwrap();
        assert!(!holds(kept.full.bytes(), "HOME"));
        assert_eq!(Renditions::read(kept.full.bytes()).unwrap().full, kept.full);
    }
}

#[test]
fn an_emblem_keeps_its_transparency_and_gets_no_fringe_from_the_colour_that_is_hidden() {
    let emblem = RgbaImage::from_fn(601, 200, |x, _| Rgba(if x < 300 { [0, 255, 0, 0] } else { [200, 0, 0, 255] }));
    for format in [ImageFormat::Png, ImageFormat::WebP] {
        let small = Renditions::read(&saved(emblem.clone(), format)).unwrap().small;
        let pixels = small.pixels(small.size()).unwrap().into_rgba8();
        assert_eq!([pixels.get_pixel(9, 9).0[3], pixels.get_pixel(370, 9).0[3]], [0, 255]);
        assert!(pixels.pixels().all(|pixel| pixel[1] == 0));
    }
}

#[test]
fn a_file_that_is_cut_short_or_claims_too_much_is_refused_by_its_cause() {
    let pixels = RgbImage::from_fn(64, 64, |x, y| Rgb([(x * y) as u8, (x ^ y) as u8, 0]));
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP] {
        let whole = saved(pixels.clone(), format);
        for length in [20, whole.len() / 2, whole.len() - 30] {
            assert!(matches!(Renditions::read(&whole[..length]), Err(Unusable::Damaged(_))), "{format:?} at {length}");
        }
    }
    let claiming = |side: u16| {
        let mut jpeg = saved(pixels.clone(), ImageFormat::Jpeg);
        let frame = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
        jpeg[frame + 5..frame + 9].copy_from_slice(&[side.to_be_bytes(); 2].concat());
        Renditions::read(&jpeg)
    };
    assert!(matches!(claiming(8_000), Err(Unusable::Damaged(_))));
    assert!(claiming(8_100).unwrap_err().to_string().contains("65 million pixels"));
    assert_eq!(Renditions::read(b"\0\0\0\x18ftypheic"), Err(Unusable::Heic));
    let folder = tempfile::tempdir().unwrap();
    std::fs::File::create(folder.path().join("vast.png")).unwrap().set_len(50_000_001).unwrap();
    assert_eq!(Renditions::open(&folder.path().join("vast.png")), Err(Unusable::FileTooLarge(50)));
    assert!(matches!(Renditions::open(folder.path()), Err(Unusable::Unreadable(_))));
}
