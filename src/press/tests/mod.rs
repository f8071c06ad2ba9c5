//! Whole documents set and read back, with only the book's own fonts.

mod layout;
mod maps;
mod navigation;
mod pictures;
mod specimen;

use super::page::{Item, Page, Run};
use super::text::Fonts;
use super::{Pages, Paper, book};
use crate::chronicle::document::Document;
use crate::progress::Progress;

fn set(document: &Document, paper: Paper) -> Pages {
    book::set(document.clone(), paper, Fonts::OwnOnly, &Progress::default()).unwrap()
}

fn pdf(pages: &Pages) -> Vec<u8> {
    let mut bytes = Vec::new();
    super::pdf(pages, Default::default(), &mut bytes, &Progress::default()).unwrap();
    bytes
}

fn runs(page: &Page) -> impl Iterator<Item = &Run> {
    page.items.iter().filter_map(|item| if let Item::Text(run) = item { Some(run) } else { None })
}

fn words(pages: &Pages, run: &Run) -> String {
    let words = run.words.iter().map(|&(_, id)| pages.word(id));
    words.map(|word| word.reads_as.as_deref().unwrap_or(&word.text)).collect()
}

/// Each page's lines, without its running head and folio.
fn lines(pages: &Pages, paper: Paper) -> Vec<Vec<String>> {
    let area = if pages.copy.is_empty() { paper.handout() } else { paper.book() };
    let inside = |run: &&Run| run.y > area.top && run.y < area.top + area.height + 1.9 * area.em;
    pages.pages.iter().map(|page| runs(page).filter(inside).map(|run| words(pages, run)).collect()).collect()
}

fn right_edge(pages: &Pages, run: &Run) -> f32 {
    run.words.last().map_or(run.x, |&(x, id)| run.x + x + pages.word(id).width * run.size)
}
