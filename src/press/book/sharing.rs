//! Setting a long book on all cores. It is cut into runs of chapters that each begin a page, and so need not wait for
//! the run before. Where they are cut follows from the document alone, so any number of cores gives the same pages.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::{Book, Section};
use crate::chronicle::document::{Chapter, Document, Part, TitlePage};
use crate::press::paper::Geometry;
use crate::press::text::{Fonts, Shaper};
use crate::progress::{Cancelled, Progress};

/// A run of this many pieces ends before the next age, where a new page looks best.
const SHORTEST_RUN: usize = 12;
const LONGEST_RUN: usize = 32;

#[derive(Clone, Copy)]
pub enum Piece<'a> {
    TitlePage(&'a TitlePage),
    /// Of an age, only its opening.
    Part(&'a Part),
    InAge(&'a Chapter),
}

impl Piece<'_> {
    /// Roughly, in chapters without a plate.
    fn work(&self) -> usize {
        match self {
            Self::Part(Part::Chapter(chapter)) | &Self::InAge(chapter) if chapter.plate.is_some() => 3,
            _ => 1,
        }
    }
}

pub fn set_text<'a>(
    document: &'a Document,
    geometry: Geometry,
    fonts: Fonts,
    progress: &Progress,
) -> Result<Book<'a>, Cancelled> {
    let runs = runs(document);
    // None if it had to stop. A font is borrowed for being in use already, so that work cannot be shared.
    let set_with = |workers: usize| -> Result<Option<Book<'a>>, Cancelled> {
        let tally = progress.tally(runs.iter().map(Vec::len).sum());
        let mut order: Vec<_> = (0..runs.len()).collect();
        // The longest first, so that no core is left with much to do by itself. The last has the lists.
        if workers > 1 {
            order.sort_by_key(|place| {
                Reverse((place + 1 == runs.len(), runs[*place].iter().map(Piece::work).sum::<usize>()))
            });
        }
        let taken = AtomicUsize::new(0);
        let next = || order.get(taken.fetch_add(1, Ordering::Relaxed)).copied();
        let work = |number: usize| {
            let mut book = Book::new(document, geometry, Shaper::numbered(number, fonts));
            let mut done: Vec<(usize, Vec<Section>)> = Vec::new();
            for place in std::iter::from_fn(next) {
                for piece in &runs[place] {
                    tally.count_one()?;
                    book.set_piece(*piece);
                    if workers > 1 && book.shaper.borrowed_a_font() {
                        return Ok(None);
                    }
                }
                done.push((place, std::mem::take(&mut book.sections)));
            }
            Ok(Some((book, done)))
        };
        let shares: Option<Vec<_>> = (0..workers).into_par_iter().map(work).collect::<Result<_, Cancelled>>()?;
        Ok(shares
            .into_iter()
            .flatten()
            .reduce(|(mut book, mut done), (other, more)| {
                book.shaper.adopt(other.shaper);
                book.plates.adopt(other.plates);
                done.extend(more);
                (book, done)
            })
            .map(|(book, mut done)| {
                done.sort_by_key(|(place, _)| *place);
                Book { sections: done.into_iter().flat_map(|(_, sections)| sections).collect(), ..book }
            }))
    };
    let mut workers = rayon::current_num_threads().min(runs.len()).clamp(1, Shaper::MOST);
    loop {
        match set_with(workers)? {
            Some(book) => return Ok(book),
            None => workers = 1,
        }
    }
}

fn runs(document: &Document) -> Vec<Vec<Piece<'_>>> {
    let mut runs = vec![Vec::from_iter(document.title_page.as_ref().map(Piece::TitlePage))];
    let mut add = |piece, full_at| match runs.last_mut().filter(|run| run.len() < full_at) {
        Some(run) => run.push(piece),
        None => runs.push(vec![piece]),
    };
    for part in &document.parts {
        match part {
            Part::Age { chapters, .. } => {
                add(Piece::Part(part), SHORTEST_RUN);
                chapters.iter().for_each(|chapter| add(Piece::InAge(chapter), LONGEST_RUN));
            }
            _ => add(Piece::Part(part), LONGEST_RUN),
        }
    }
    runs
}
