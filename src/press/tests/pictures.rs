//! Pictures, and the blocks of an article, on pages and in text.

use image::{ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};

use super::specimen::{PROSE, handout, plain};
use super::{lines, runs, set};
use crate::chronicle::document::{Align, Article, Block, Column, Document, Figure, Name, Span, Table};
use crate::picture::Renditions;
use crate::picture::tests::saved;
use crate::press::page::Item;
use crate::press::{self, Paper};
use crate::progress::Progress;
use crate::world::Arms;

fn harbour() -> Renditions {
    Renditions::read(&saved(RgbImage::from_pixel(1500, 1000, Rgb([30, 60, 90])), ImageFormat::Jpeg)).unwrap()
}

fn figure(image: crate::picture::Image) -> Figure {
    Figure { image, caption: plain("The harbour"), credit: "Ada".into() }
}

fn article(arms: Option<Arms>, blocks: Vec<Block>) -> Document {
    let note = plain("Place");
    handout(vec![Block::Article(Article { name: Name("Sele".into()), title: "Sele".into(), note, arms, blocks })])
}

#[test]
fn a_picture_is_stored_once_at_the_size_of_its_largest_use() {
    let Renditions { full, small } = harbour();
    let clear = RgbaImage::from_fn(300, 300, |x, _| Rgba([9, 9, 9, if x < 150 { 0 } else { 255 }]));
    let emblem = Some(Renditions::read(&saved(clear, ImageFormat::Png)).unwrap().small);
    let beside = Block::Beside { figure: figure(small), blocks: vec![Block::Paragraph(plain(PROSE))] };
    let document = article(Some(Arms { emblem, ..Arms::for_name("Sele") }), vec![beside, Block::Figure(figure(full))]);

    let pdf = super::pdf(&set(&document, Paper::A4));
    let pdf = lopdf::Document::load_mem(&pdf).unwrap();
    let images = pdf.objects.values().filter_map(|object| object.as_stream().ok()).map(|stream| &stream.dict);
    let images = images.filter_map(|it| Some((it.get(b"Height").ok()?.as_i64().ok()?, it.has(b"SMask"))));
    // At 240 dots to the inch: arms are 0.84 × 2.3 ems wide, and a figure 19 ems high, where an em is 11.5 points.
    assert_eq!(images.collect::<Vec<_>>(), [(75, false), (75, true), (729, false)]);

    let html = press::html(&document, &Progress::default()).unwrap();
    let count = |words: &str| html.matches(words).count();
    assert_eq!([count("data:image/png"), count("data:image/jpeg"), count("<use href=\"#i1\"")], [1, 1, 2]);
    assert!(html.contains("<image id=\"i1\" width=\"1280\" height=\"853\"") && !html.contains('\0'));
}

#[test]
fn text_runs_round_a_picture_at_the_side_and_never_over_it() {
    let blocks = vec![Block::Paragraph(plain("Short.")), Block::Paragraph(plain(&PROSE.repeat(3)))];
    let pages = set(&article(None, vec![Block::Beside { figure: figure(harbour().small), blocks }]), Paper::A4);
    let area = |item: &Item| if let Item::Image(_, area) = item { Some(*area) } else { None };
    let picture = pages.pages[0].items.iter().find_map(area).unwrap();
    let body: Vec<_> = runs(&pages.pages[0]).filter(|run| run.size == 11.5 && run.y > picture.y).collect();
    let beside = body.iter().filter(|run| run.y < picture.y + picture.height);
    assert!(beside.clone().count() >= 3 && beside.clone().all(|run| run.x > picture.x + picture.width));
    assert!((body.last().unwrap().x - picture.x).abs() < 0.01);
}

#[test]
fn a_figure_that_must_go_over_the_page_lets_the_text_after_it_fill_the_gap() {
    let after = Block::Paragraph(plain("What came after."));
    let document = handout(vec![Block::Blanks(22), Block::Figure(figure(harbour().full)), after]);
    let pages = lines(&set(&document, Paper::A4), Paper::A4);
    assert_eq!(pages[0].last().unwrap(), "What came after.");
    assert_eq!(pages[1], ["The harbour", "Ada"]);
}

#[test]
fn an_article_in_markdown_and_in_plain_text_keeps_its_structure_and_gives_captions() {
    let paragraph = |words| Block::Paragraph(plain(words));
    let link = Span { address: Some("https://example.org/a_b".into()), ..Span::plain("tolls") };
    let inner = Block::Items { first: None, items: vec![vec![paragraph("salt")]] };
    let blocks = vec![
        Block::Crosshead(plain("Dues")),
        Block::Items {
            first: Some(9),
            items: vec![vec![paragraph("Ships"), inner], vec![Block::Paragraph(vec![link])]],
        },
        Block::Quotation(vec![paragraph("Pay.")]),
        Block::Rule,
        Block::Table(Table {
            columns: vec![Column { head: "Pence".into(), align: Align::Right }],
            rows: vec![vec![plain("4")]],
        }),
        Block::Figure(figure(harbour().small)),
    ];
    let document = article(None, blocks);
    let markdown = "### Sele\n\n*Place*\n\n##### Dues\n\n9. Ships\n\n   - salt\n\n10. [tolls](<https://example.org/a\\_b>)\n\n\
                    > Pay.\n\n* * *\n\n| Pence |\n| --: |\n| 4 |\n\n*The harbour (Ada)*\n";
    assert_eq!(press::markdown(&document).split_once("## News\n\n").unwrap().1, markdown);
    let text = "SELE\nPlace\n\nDues\n9. Ships\n   • salt\n10. tolls (https://example.org/a_b)\n\n    Pay.\n\n⁂\n\n• 4\n\n\
                [The harbour (Ada)]\n";
    assert_eq!(press::plain(&document).split_once("NEWS\n\n").unwrap().1, text);
}
