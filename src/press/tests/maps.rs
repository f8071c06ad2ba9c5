//! Plates on pages, and frames for the window.

use std::sync::Arc;

use super::set;
use super::specimen::chapter;
use crate::atlas::tests::{island, society, town};
use crate::atlas::{Overlay, Viewport};
use crate::chronicle::document::{Block, Chapter, Document, Part, Plate, Span, TitlePage};
use crate::edition::map::MapView;
use crate::geography::Region;
use crate::picture::Picture;
use crate::press::page::Item;
use crate::press::{MapPainter, Paper, Pixels, set_map, svg};
use crate::world::Round;

const DOUBLE: Viewport = Viewport { centre: [200.0, 100.0], scale: 2.0, size: [800.0, 400.0] };

fn view() -> MapView {
    island([Some(0), Some(0), Some(1), None])
}

/// A chapter with a plate for each of some numbers of lines.
fn book(view: &MapView, lines: &[usize]) -> Document {
    let overlay = Overlay::default();
    let focus = vec![Region(1)];
    let plate = Arc::new(Plate { view: view.clone(), overlay, focus, legend: Vec::new(), caption: Vec::new() });
    let part = |lines: &usize| {
        let text = chapter("War", vec![Block::Paragraph(vec![Span::plain("A line.")]); *lines]);
        Part::Chapter(Chapter { plate: Some(plate.clone()), round: Some(Round(1)), ..text })
    };
    Document { title_page: Some(TitlePage::default()), parts: lines.iter().map(part).collect(), ..Document::default() }
}

fn pixel(pixels: &Pixels, [x, y]: [u32; 2]) -> [u8; 4] {
    pixels.pixels.as_chunks().0[(y * pixels.width + x) as usize]
}

#[test]
fn no_plate_leaves_a_page_mostly_empty() {
    let area = Paper::A5.book();
    for lines in (4..70).step_by(3) {
        let pages = set(&book(&view(), &[lines]), Paper::A5);
        let foot = |item: &Item| match item {
            Item::Text(run) if run.y < area.top + area.height => run.y,
            Item::Sketch(sketch, (_, y)) => y + sketch.size[1],
            _ => 0.0,
        };
        for page in &pages.pages[1..] {
            let filled = (page.items.iter().map(foot).fold(0.0, f32::max) - area.top) / area.height;
            assert!((0.4..1.05).contains(&filled), "{lines} lines fill {filled} of a page");
        }
    }
}

#[test]
fn a_pdf_holds_the_terrain_and_the_picture_once() {
    let mut jpeg = Vec::new();
    let dark = image::RgbImage::from_pixel(40, 20, image::Rgb([20, 20, 20]));
    image::codecs::jpeg::JpegEncoder::new(&mut jpeg).encode_image(&dark).unwrap();
    let view = MapView { picture: Picture::from_kept(jpeg).map(Arc::new), ..view() };
    let bytes = super::pdf(&set(&book(&view, &[3, 3, 3]), Paper::A4));
    let file = lopdf::Document::load_mem(&bytes).unwrap();
    let streams = || file.objects.values().filter_map(|object| object.as_stream().ok());
    let showing = |name: &str| {
        let contents = streams().filter_map(|stream| stream.decompressed_content().ok());
        contents.filter(|content| String::from_utf8_lossy(content).contains(name)).count()
    };
    assert_eq!([showing("/Terrain Do"), showing("/Picture Do")], [3, 1]);
    assert_eq!(streams().filter(|stream| stream.dict.has(b"BitsPerComponent")).count(), 1);
    for page in file.page_iter() {
        let resources = file.get_dict_in_dict(file.get_dictionary(page).unwrap(), b"Resources").unwrap();
        assert!(file.get_dict_in_dict(resources, b"ExtGState").unwrap().has(b"O100"));
    }

    // The picture shows at sea, and a wash shows over it.
    let frame = MapPainter::default().paint(&view, &Overlay::default(), DOUBLE, 1.0).unwrap();
    assert!(pixel(&frame, [20, 20])[0].abs_diff(20) < 3 && pixel(&frame, [130, 120])[0] > 50);
}

#[test]
fn a_name_in_an_svg_is_only_text() {
    let view = MapView { landmarks: vec![town("<b>&Co", [150.0, 70.0], 1).into()], ..view() };
    let text = svg(&set_map(&book(&view, &[0])), 1000);
    assert!(
        text.contains(">&lt;b&gt;&amp;Co</text>") && text.contains(">Varn</text>") && text.contains("width=\"1000\"")
    );
    assert_eq!(text.matches("href=\"").count(), text.matches("href=\"#").count());
}

#[test]
fn a_frame_has_sea_paper_and_washes_where_they_belong() {
    let overlay = Overlay { tints: Some([(society(0), [0, 255, 255])].into()), ..Overlay::default() };
    let frame = MapPainter::default().paint(&view(), &overlay, DOUBLE, 2.0).unwrap();
    assert_eq!((frame.width, frame.height), (1600, 800));
    assert_eq!(
        [[10, 10], [1280, 220]].map(|at| pixel(&frame, at)),
        [[0xd9, 0xe7, 0xe5, 0xff], [0xfc, 0xf8, 0xec, 0xff]]
    );
    // A tint of 52% leaves 48% of the paper's 252 of red.
    assert!(pixel(&frame, [260, 240])[0].abs_diff(121) <= 2);
    assert!(MapPainter::default().paint(&view(), &overlay, Viewport { size: [0.0, 9.0], ..DOUBLE }, 1.0).is_none());
}

#[test]
fn a_frame_that_is_reached_by_panning_and_sliding_looks_like_a_fresh_one() {
    let mut view = view();
    let overlay = Overlay::default();
    let mut painter = MapPainter::default();
    // Names stay where they were last shown, so these are too long to be shown at all.
    view.realms.iter_mut().for_each(|realm| realm.name = realm.name.repeat(40));
    let selected = Overlay { selected: vec![Region(3)], ..Overlay::default() };
    for (centre, overlay) in [([190.0, 111.0], &selected), ([230.3, 81.0], &overlay)] {
        painter.paint(&view, overlay, Viewport { centre, ..DOUBLE }, 1.0);
    }
    view.provinces[1].holder = Some(society(1));
    let [panned, fresh] =
        [painter, MapPainter::default()].map(|mut it| it.paint(&view, &overlay, DOUBLE, 1.0).unwrap());
    let unlike = panned.pixels.iter().zip(&fresh.pixels).filter(|(a, b)| a.abs_diff(**b) > 48).count();
    assert!(unlike < 100, "{unlike}");
}

#[test]
fn a_long_book_is_the_same_on_any_number_of_cores() {
    let mut document = book(&view(), &[1; 40]);
    document.parts.extend(super::specimen::book(2).parts);
    document.parts.rotate_right(3);
    let print = |document: &Document, cores| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(cores).build().unwrap();
        let pages = pool.install(|| set(document, Paper::A5));
        (super::pdf(&pages), String::from_iter(&pages.missing), pages.pages.len())
    };
    let plain = print(&document, 1);
    assert!(plain == print(&document, 3));

    // Its run is set last, since our own fonts lack the letter.
    if let Part::Chapter(chapter) = &mut document.parts[10] {
        chapter.blocks = vec![Block::Paragraph(vec![Span::plain("A 海.")])];
    }
    let foreign = print(&document, 1);
    assert_eq!((&*plain.1, &*foreign.1, foreign.2), ("", "海", plain.2));
    assert!(foreign == print(&document, 3));
}
