//! The contents, the index, links and bookmarks lead where they say, and the PDF holds them.

use chrono::DateTime;

use super::specimen::book;
use super::*;
use crate::chronicle::document::{Block, Chapter, Name, Part, Span};
use crate::press::{Error, pdf};
use crate::world::Round;

/// The pages, counted from 1, that have a line with these words.
fn pages_with(lines: &[Vec<String>], words: &str) -> Vec<usize> {
    (1..)
        .zip(lines)
        .filter(|(_, page)| page.iter().any(|line| line.contains(words)))
        .map(|(number, _)| number)
        .collect()
}

#[test]
fn contents_of_several_pages_give_each_chapter_its_page_and_link_to_it() {
    let pages = set(&book(40), Paper::A5);
    let lines = lines(&pages, Paper::A5);
    let [listed, opens] = pages_with(&lines, "Rising 40")[..] else { panic!() };
    assert_eq!(listed, 3);
    let entry = lines[2].iter().position(|line| line.contains("Rising 40")).unwrap();
    assert_eq!(lines[2][entry + 1], opens.to_string());
    assert!(pages.pages[2].links.iter().any(|link| link.1.page == opens - 1));
    assert_eq!(pages.page_of(Round(40)), Some(opens - 1));
}

#[test]
fn the_contents_spill_no_lone_line_onto_a_page() {
    let last_pages = (20..36).map(|count| {
        let mut document = book(0);
        let part = |number| Part::Chapter(super::specimen::chapter(&format!("No. {number}."), vec![]));
        document.parts.splice(1.., (1..=count).map(part));
        let lines = lines(&set(&document, Paper::A5), Paper::A5);
        let [before, last] = [count - 1, count].map(|number| pages_with(&lines, &format!("No. {number}."))[0]);
        assert_eq!(before, last, "of {count} chapters");
        last
    });
    assert_eq!(last_pages.collect::<std::collections::BTreeSet<_>>(), [2, 3].into());
}

#[test]
fn the_index_lists_names_in_order_and_mentions_link_to_the_whos_who() {
    let pages = set(&book(2), Paper::A5);
    let lines = lines(&pages, Paper::A5);
    let [first, second] = pages_with(&lines, "Needing money")[..] else { panic!() };
    let entry = pages_with(&lines, "Corvane. Now")[0];
    let index = lines.last().unwrap();
    assert_eq!(index[1], format!("Corvane, {first}–{second}, {entry}"));
    let names: Vec<_> = index[1..].iter().filter_map(|line| line.split(',').next()).collect();
    assert_eq!(names, ["Corvane", "Kharg", "Łódź", "Ombry", "Sele", "Varn"]);
    assert!(pages.pages[first - 1].links.iter().any(|link| link.1.page == entry - 1));
}

#[test]
fn the_pdf_has_nested_bookmarks_and_text_and_is_the_same_every_time() {
    let print = || super::pdf(&set(&book(1), Paper::Letter));
    let bytes = print();
    assert!(bytes == print());
    assert!(bytes.len() < 150_000, "the fonts are not subset");

    let file = lopdf::Document::load_mem(&bytes).unwrap();
    let bookmarks: Vec<_> = file.get_toc().unwrap().toc.into_iter().map(|entry| (entry.level, entry.title)).collect();
    let expected =
        [(1, "Contents"), (1, "The Age of Salt"), (2, "The Duke’s Rising 1, 401–410"), (1, "The World in 491")];
    assert_eq!(bookmarks[..4], expected.map(|(level, title)| (level, title.to_owned())));
    assert_eq!(bookmarks[4], (2, "Friends and foes".into()));
    let text: String = file.extract_text(&[3]).unwrap().split_whitespace().collect();
    assert!(text.contains("Říše,РусьandἈθῆναι"), "{text}");
}

#[test]
fn setting_and_writing_stop_when_cancelled() {
    let progress = Progress::default();
    progress.cancel();
    assert!(crate::press::set(book(1), Paper::A4, &progress).is_err());
    assert!(matches!(
        pdf(&set(&book(1), Paper::A4), DateTime::UNIX_EPOCH, Vec::new(), &progress),
        Err(Error::Cancelled(_))
    ));
}

#[test]
fn an_index_line_runs_from_left_to_right_whatever_the_script_of_its_name() {
    let name = Span::plain("מצרים").naming(Name("מצרים".into()));
    let text = [name, Span::plain(" stood firm in the days of the old kings. ")];
    let blocks = vec![Block::Paragraph(text.into()); 150];
    let parts = vec![Part::Chapter(Chapter { blocks, ..Chapter::default() }), Part::Index { title: "Index".into() }];
    let pages = set(&Document { parts, ..book(0) }, Paper::A4);
    let last = lines(&pages, Paper::A4).pop().unwrap().pop().unwrap();
    assert!(last.starts_with("מצרים, 2–"), "{last}");
}

#[test]
fn quiet_chapters_share_a_page_and_a_great_one_leaves_none_nearly_empty() {
    let chapter = |round: i32, is_quiet, lines| {
        let blocks = vec![Block::Paragraph(vec![Span::plain("A line.")]); lines];
        Part::Chapter(Chapter { round: Some(Round(round)), is_quiet, blocks, ..Chapter::default() })
    };
    let parts = vec![
        chapter(1, true, 3),
        chapter(2, true, 3),
        chapter(3, false, 22),
        chapter(4, false, 3),
        chapter(5, true, 3),
    ];
    let pages = set(&Document { parts, ..book(0) }, Paper::A4);
    assert_eq!([1, 2, 3, 4, 5].map(|round| pages.page_of(Round(round)).unwrap()), [1, 1, 1, 2, 2]);
}
