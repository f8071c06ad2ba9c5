//! Lines and pages: justified, never clipped, and never stranded.

use super::specimen::*;
use super::*;
use crate::chronicle::document::{Block, Chapter, Name, Part, Span};
use crate::press::galley::{Galley, Row};
use crate::press::text::{Cut, Flush, Measure, Prose, Shaper};
use crate::words::Words;

fn broken(text: &str, width: f32, flush: Flush) -> Vec<(String, f32)> {
    let mut shaper = Shaper::new(Fonts::OwnOnly);
    let prose = Prose::new(&mut shaper, &plain(text), Cut::default(), 10.0);
    let lines = prose.lines(&mut shaper, Measure::new(0.0, width), flush);
    lines.iter().map(|line| (line.words.iter().map(|&(_, id)| &*shaper.word(id).text).collect(), line.width)).collect()
}

#[test]
fn a_very_long_word_is_shaped_in_parts_and_keeps_every_letter_with_its_accent() {
    let word = "xq\u{301}".repeat(1000);
    let mut shaper = Shaper::new(Fonts::OwnOnly);
    Prose::new(&mut shaper, &plain(&word), Cut::default(), 10.0);
    assert!(shaper.words.iter().all(|part| part.text.len() <= 130));
    let lines = broken(&word, 200.0, Flush::Left);
    assert!(lines.iter().all(|(text, width)| *width <= 200.01 && !text.starts_with('\u{301}')));
    assert_eq!(lines.into_iter().map(|(text, _)| text).collect::<String>(), word);
}

#[test]
fn justified_lines_fill_the_measure_and_lose_no_letter() {
    let mut hyphens = 0;
    for width in (160..400).step_by(17).map(|width| width as f32) {
        let lines = broken(PROSE, width, Flush::Justified);
        assert!(lines[..lines.len() - 1].iter().all(|line| (line.1 - width).abs() < 0.01), "{lines:?}");
        let text: String = lines.iter().map(|line| line.0.clone() + "\n").collect();
        assert_eq!(text.replace("-\n", "").replace('\n', " ").trim_end(), PROSE);
        hyphens += text.matches("-\n").count();
    }
    assert!(hyphens > 0);
}

#[test]
fn a_line_is_left_short_when_that_evens_the_paragraph() {
    // Filling each line in turn would give "nnn nn", "nn" and "nnnnn", with a hole in the middle.
    let width = broken("nnn nn", 500.0, Flush::Left)[0].1 + 0.5;
    let lines: Vec<_> = broken("nnn nn nn nnnnn", width, Flush::Left).into_iter().map(|line| line.0).collect();
    assert_eq!(lines, ["nnn", "nn nn", "nnnnn"]);
}

#[test]
fn white_space_collapses_and_line_ends_are_kept() {
    let lines = broken("  one \t two\r\n\nthree\u{0} ", 500.0, Flush::Justified);
    assert_eq!(lines.iter().map(|line| &*line.0).collect::<Vec<_>>(), ["one two", "three"]);
}

#[test]
fn right_to_left_words_are_placed_in_reading_order() {
    let shown = |text| broken(text, 500.0, Flush::Left).remove(0).0;
    assert_eq!(shown("from בית לחם came gold"), "from לחם בית came gold");
    assert_eq!(shown("מצרים rose in the night"), "מצרים rose in the night");
    assert_eq!(shown("the fall of מצרים, 421 and after"), "the fall of מצרים, 421 and after");
    assert_eq!(shown("אחת שתיים שלוש"), "שלוש שתיים אחת");
}

#[test]
fn a_paragraph_leaves_neither_one_line_behind_nor_one_over() {
    let cut = |count: usize, room: f32| {
        let mut galley = Galley::default();
        galley.push(Row::blank(10.0));
        galley.extend(vec![Row::blank(1.0); count], 2);
        galley.cut(|_| room, 0.0).iter().map(|column| column.height).collect::<Vec<_>>()
    };
    assert_eq!(cut(5, 11.0), [10.0, 5.0]);
    assert_eq!(cut(5, 12.0), [12.0, 3.0]);
    assert_eq!(cut(5, 14.0), [13.0, 2.0]);
    assert_eq!(cut(3, 12.0), [10.0, 3.0]);
}

#[test]
fn a_heading_never_ends_a_page() {
    for filler in 26..42 {
        let mut blocks = vec![Block::Paragraph(plain("A line.")); filler];
        blocks.extend([Block::Heading("Rulers".into()), Block::Paragraph(plain(PROSE))]);
        let pages = lines(&set(&handout(blocks), Paper::A5), Paper::A5);
        let after = pages.iter().find_map(|page| Some(page.len() - 1 - page.iter().position(|line| line == "Rulers")?));
        assert!(after >= Some(2), "{filler}: {pages:?}");
    }
}

#[test]
fn long_passages_names_and_tables_are_never_clipped() {
    let name = "Q".repeat(200);
    let passage = plain(&"zebra ".repeat(3000));
    let mut societies: Vec<_> = (0..98).map(|number| format!("Realm{number}")).collect();
    societies.push(name.clone());
    let blocks = vec![
        Block::Legend { title: name.clone(), blocks: vec![Block::Paragraph(passage)] },
        Block::Entry { name: Name(name.as_str().into()), text: vec![named(&name)] },
        table(&["Society", "Notes"], societies.iter().map(|society| vec![society.clone(), "quiet".into()])),
        Block::Roll(vec![standing(&name)]),
        Block::Charts(vec![chart(&name), chart("Varn")]),
        web(&societies),
    ];
    let mut document = book(0);
    document.parts.insert(2, Part::Chapter(chapter(&name, blocks)));
    for &paper in Paper::ALL {
        let pages = set(&document, paper);
        let area = paper.book();
        for run in pages.pages.iter().flat_map(runs) {
            let across = run.x > area.left - 0.1 && right_edge(&pages, run) < area.left + area.width + 0.1;
            assert!(across && run.y > 20.0 && run.y < area.size.1 - 15.0, "{paper}: {}", words(&pages, run));
        }
        let lines = lines(&pages, paper);
        let text = lines.concat().join("\n").replace("-\n", "");
        assert_eq!(text.matches("zebra").count(), 3000);
        assert_eq!(text.matches("quiet").count(), 99);
        // In the contents, the title, the box, the entry, the table, the roll, the chart, the index, and the web's key
        // and its two ties.
        assert_eq!(text.matches('Q').count(), 11 * 200);
        let mut with_table = lines.iter().filter(|page| page.iter().any(|line| line == "quiet"));
        assert!(with_table.clone().count() > 1 && with_table.all(|page| page.iter().any(|line| line == "Society")));
    }
}

#[test]
fn a_sheet_is_set_smaller_to_keep_it_to_one_page() {
    let sheet = |is_fitted: bool| {
        let part =
            Part::Chapter(Chapter { fitted_to: is_fitted.then_some(1), ..chapter("Varn", vec![Block::Blanks(28)]) });
        set(&Document { parts: vec![part], ..Document::default() }, Paper::A5).count()
    };
    assert_eq!((sheet(false), sheet(true)), (2, 1));
}

#[test]
fn a_drop_capital_leaves_its_word_whole_for_a_search() {
    for text in ["Now it ends.", "A king fell.", "“Go,” she said.", "I", "421 was dry.", ""] {
        let pages = set(&handout(vec![Block::Opening(vec![Span::plain(text)])]), Paper::A4);
        assert_eq!(lines(&pages, Paper::A4)[0][1..].concat(), text);
    }
}

#[test]
fn a_character_that_no_font_has_is_named() {
    let warning = |text| set(&handout(vec![Block::Paragraph(plain(text))]), Paper::A4).warning();
    assert_eq!(warning("Říše, Łódź, Русь, Ἀθῆναι, ♠"), None);
    assert!(warning("in 大唐").unwrap().contains("唐 (U+5510), 大 (U+5927)"));
}
