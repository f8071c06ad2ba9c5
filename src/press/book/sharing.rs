//! Setting a long book on all cores. It is cut into runs of chapters that each begin a page, and so need not wait for
//! the run before. Where they are cut follows from the document alone, so any number of cores gives the same pages.
//! A run's text is freed as soon as it is set, which leaves room for the pages.

use std::cmp::Reverse;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::{Book, Section};
use crate::chronicle::document::{Chapter, Document, Part};
use crate::press::paper::Geometry;
use crate::press::text::{Fonts, Shaper};
use crate::progress::{Cancelled, Progress};

/// A run of this many pieces ends before the next age, where a new page looks best.
const SHORTEST_RUN: usize = 12;
const LONGEST_RUN: usize = 32;

pub enum Piece {
    TitlePage,
    /// Of an age, only its opening.
    Part(Part),
    InAge(Chapter),
}

enum Run {
    Set(Vec<Section>),
    /// It has letters that our own fonts lack. A font is borrowed for being in use already, so such runs take turns.
    Waiting(Vec<Piece>),
}

impl Piece {
    /// Roughly, in chapters without a plate.
    fn work(&self) -> usize {
        match self {
            Self::Part(Part::Chapter(chapter)) | Self::InAge(chapter) if chapter.plate.is_some() => 3,
            _ => 1,
        }
    }
}

pub fn set_text<'a>(
    document: &'a Document,
    parts: Vec<Part>,
    geometry: Geometry,
    fonts: Fonts,
    progress: &Progress,
) -> Result<Book<'a>, Cancelled> {
    let mut runs: Vec<_> = runs(document, parts).into_iter().enumerate().collect();
    let count = runs.len();
    let tally = progress.tally(runs.iter().map(|(_, pieces)| pieces.len()).sum());
    let finish = |book: &mut Book, pieces: Vec<Piece>| {
        pieces.into_iter().try_for_each(|_| tally.count_one()).map(|()| std::mem::take(&mut book.sections))
    };
    // The longest first, so that no core is left with much to do by itself. The last has the lists.
    runs.sort_by_key(|(place, pieces)| Reverse((place + 1 == count, pieces.iter().map(Piece::work).sum::<usize>())));
    let queue = Mutex::new(runs.into_iter());
    let work = |number: usize| {
        let mut book = Book::new(document, geometry, Shaper::numbered(number, Fonts::OwnOnly));
        let mut done = Vec::new();
        for (place, pieces) in std::iter::from_fn(|| queue.lock().unwrap_or_else(PoisonError::into_inner).next()) {
            let run = if book.try_run(&pieces) { Run::Set(finish(&mut book, pieces)?) } else { Run::Waiting(pieces) };
            done.push((place, run));
        }
        Ok((book, done))
    };
    let workers = rayon::current_num_threads().min(count).clamp(1, Shaper::MOST - 1);
    let mut book = Book::new(document, geometry, Shaper::new(fonts));
    let mut runs = Vec::new();
    for (share, done) in (1..=workers).into_par_iter().map(work).collect::<Result<Vec<_>, Cancelled>>()? {
        book.shaper.adopt(share.shaper);
        book.plates.adopt(share.plates);
        runs.extend(done);
    }
    runs.sort_by_key(|(place, _)| *place);
    let mut sections = Vec::new();
    for (_, run) in runs {
        sections.extend(match run {
            Run::Set(sections) => sections,
            Run::Waiting(pieces) => {
                pieces.iter().for_each(|piece| book.set_piece(piece));
                finish(&mut book, pieces)?
            }
        });
    }
    Ok(Book { sections, ..book })
}

impl Book<'_> {
    /// False, with nothing of it kept, if some letter is missing from the fonts.
    fn try_run(&mut self, pieces: &[Piece]) -> bool {
        for piece in pieces {
            self.set_piece(piece);
            if self.shaper.forget_unprintable() {
                self.sections.clear();
                self.plates.forget_phrases();
                return false;
            }
        }
        true
    }
}

fn runs(document: &Document, parts: Vec<Part>) -> Vec<Vec<Piece>> {
    let mut runs = vec![Vec::from_iter(document.title_page.is_some().then_some(Piece::TitlePage))];
    let mut add = |piece, full_at| match runs.last_mut().filter(|run| run.len() < full_at) {
        Some(run) => run.push(piece),
        None => runs.push(vec![piece]),
    };
    for mut part in parts {
        match &mut part {
            Part::Age { chapters, .. } => {
                let chapters = std::mem::take(chapters);
                add(Piece::Part(part), SHORTEST_RUN);
                chapters.into_iter().for_each(|chapter| add(Piece::InAge(chapter), LONGEST_RUN));
            }
            _ => add(Piece::Part(part), LONGEST_RUN),
        }
    }
    runs
}
