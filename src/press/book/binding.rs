//! The set parts gathered into pages, with their running heads, folios, bookmarks and links.

use std::collections::{BTreeMap, BTreeSet};

use super::{Book, Kind, Section};
use crate::chronicle::document::Span;
use crate::cores::side_by_side;
use crate::press::compose::Compositor;
use crate::press::galley::{Mark, Row};
use crate::press::page::{Bookmark, Colour, Page, Pages, Place};
use crate::press::paper::Geometry;
use crate::press::register::Register;
use crate::press::text::{Flush, Shaper};
use crate::world::Round;

impl Book<'_> {
    pub(super) fn bind(mut self) -> Pages {
        let plates = std::mem::take(&mut self.plates);
        let (pages, backdrop) = side_by_side(|| self.gather(), || plates.backdrop());
        Pages { backdrop, ..pages }
    }

    fn gather(mut self) -> Pages {
        let Geometry { left, top, size, .. } = self.geometry;
        let (mut pages, mut bookmarks): (Vec<Page>, Vec<Bookmark>) = (Vec::new(), Vec::new());
        let mut register = Register::default();
        let mut rounds = BTreeMap::<Round, usize>::new();
        let total = self.sections.iter().map(|section| section.leaves.len()).sum();
        for section in std::mem::take(&mut self.sections) {
            let first = section.first_page(pages.len());
            let Section { kind, follows_at, first_headings, leaves } = section;
            let count = leaves.len();
            let mut children = Vec::new();
            for (area, mark) in first_headings {
                if let Mark::Heading(title) = mark {
                    children.push(Bookmark {
                        title,
                        place: Place { page: first, y: top + area.y },
                        children: Vec::new(),
                    });
                }
            }
            for leaf in leaves {
                let number = pages.len();
                let mut sheet = Row::default();
                let mut links = Vec::new();
                let mut addresses = Vec::new();
                sheet.overlay(leaf, left, top);
                for (area, mark) in std::mem::take(&mut sheet.marks) {
                    let place = Place { page: number, y: area.y };
                    match mark {
                        Mark::Heading(title) => children.push(Bookmark { title, place, children: Vec::new() }),
                        Mark::LinkTo(page) => links.push((area, Place::top_of(page))),
                        Mark::Address(address) => addresses.push((area, address)),
                        _ => register.note(&mark, number, area),
                    }
                }
                let folio = if self.document.is_loose_sheets { (number - first, count) } else { (number, total) };
                self.furnish(&mut sheet, &kind, number, number > first, folio);
                pages.push(Page { items: sheet.items, links, addresses });
            }
            if let Kind::Chapter { round: Some(round), .. } = kind {
                rounds.entry(round).or_insert(first);
            }
            if let Some(listing) = kind.listing(first) {
                let place = follows_at.map_or(Place::top_of(first), |y| Place { page: first, y: top + y });
                let bookmark = Bookmark { title: listing.in_full(), place, children };
                match bookmarks.last_mut() {
                    Some(age) if listing.in_age => age.children.push(bookmark),
                    _ => bookmarks.push(bookmark),
                }
            }
        }
        register.link(&mut pages);
        let Shaper { words, faces, .. } = self.shaper;
        let unprintable = words.iter().flat_map(|word| {
            word.glyphs.iter().filter(|glyph| glyph.id == 0).flat_map(|glyph| word.letters_of(glyph).chars().next())
        });
        let missing: BTreeSet<_> = unprintable.collect();
        let (title, copy) = (self.document.title.clone(), self.document.copy.clone());
        Pages { title, copy, size, pages, bookmarks, rounds, words, faces, backdrop: None, missing }
    }

    /// The running head, and the folio of a leaf among so many. Every sheet of a handout says whose it is.
    fn furnish(&mut self, sheet: &mut Row, kind: &Kind, page: usize, runs_on: bool, (leaf, leaves): (usize, usize)) {
        let (document, Geometry { left, top, height, em, .. }) = (self.document, self.geometry);
        let book = document.title_page.is_some();
        if matches!(kind, Kind::TitlePage) {
            return;
        }
        let left_hand = book && page % 2 == 1;
        let mut compositor = self.compositor();
        let flush = if left_hand { Flush::Left } else { Flush::Right };
        if runs_on || !book {
            let (words, ending) = match kind.listing(page) {
                Some(listing) if left_hand => (listing.title, listing.years),
                _ => (&*document.title, &*document.copy),
            };
            let head = running_head(&mut compositor, words, ending, flush);
            sheet.overlay(head, left, top - 2.6 * em);
        }
        if book || leaves > 1 {
            let folio = (leaf + 1).to_string();
            let folio = compositor.label(&folio, compositor.plain().flush(flush), compositor.measure);
            sheet.overlay(folio, left, top + height + 1.9 * em);
        }
    }
}

/// On one line. The words are shortened if they must be, before their ending is.
fn running_head(compositor: &mut Compositor, words: &str, ending: &str, flush: Flush) -> Row {
    let look = compositor.small_caps(Colour::GREY).scaled(0.88).flush(flush);
    let measure = compositor.measure;
    let mut shorten = |words: &str, room: f32| {
        let mut kept = words.chars().count();
        let mut text = words.to_owned();
        while kept > 0 && compositor.width(&text, look) > room {
            kept = kept * 9 / 10;
            text = words.chars().take(kept).collect::<String>().trim_end().to_owned() + "…";
        }
        let width = compositor.width(&text, look);
        (text, width)
    };
    let (ending, width) = shorten(ending, measure.width / 2.0);
    let (words, _) = shorten(words, measure.width - width - 1.5 * look.size);
    let head = if ending.is_empty() { words } else { format!("{words} · {ending}") };
    Row::stack(compositor.rows(&[Span::plain(head)], look, measure))
}
