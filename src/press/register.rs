//! The ways into a book: its contents, its index, and links from a name to where it is explained.

use foldhash::HashMap;

use super::compose::{Compositor, row};
use super::galley::{Mark, Row};
use super::page::{Colour, Item, Page, Pen, Place, Rect};
use super::paper::Geometry;
use super::text::{Flush, Measure, Shaper};
use crate::chronicle::document::{Chapter, Name, Span, Style};
use crate::world::text;

/// A line of the contents.
#[derive(Clone, Copy)]
pub struct Listing<'a> {
    pub title: &'a str,
    pub years: &'a str,
    /// From 0.
    pub page: usize,
    pub age: bool,
    pub in_age: bool,
}

impl Listing<'_> {
    pub fn in_full(&self) -> String {
        if self.years.is_empty() { self.title.into() } else { format!("{}, {}", self.title, self.years) }
    }
}

fn head(compositor: &mut Compositor, title: &str) {
    compositor.chapter_head(&Chapter { title: title.into(), ..Chapter::default() }, true);
}

pub fn contents(compositor: &mut Compositor, title: &str, listings: &[Listing]) {
    const LEADER: Pen = Pen { colour: Colour::GREY, width: 0.6, dashes: &[0.6, 3.4] };
    head(compositor, title);
    let (measure, em) = (compositor.measure, compositor.body.size);
    let mut after_age = false;
    for listing in listings {
        let look = if listing.age { compositor.small_caps(Colour::RED).scaled(1.08) } else { compositor.plain() };
        let indent = if listing.in_age { 1.15 * em } else { 0.0 };
        let years = if listing.years.is_empty() { String::new() } else { format!("\u{2002}{}", listing.years) };
        let text = [Span::plain(listing.title), Span::styled(years, Style::ITALIC)];
        let lines = compositor.listed(&text, look, measure.inset(indent, 3.0 * em).hanging(1.15 * em));
        let end = lines.last().map_or(0.0, |line| line.left + line.width);
        let mut entry = Row::stack(lines.into_iter().map(|line| row(line, &text, look)));

        let number = (listing.page + 1).to_string();
        let y = (entry.height - look.line_height()).max(0.0);
        if !listing.age {
            // From the right, so that the dots of all the lines stand in columns.
            let from = measure.right() - 2.4 * em;
            let level = y + look.baseline() - 0.3;
            entry.items.push(Item::line(vec![(from, level), (from.min(end + 0.5 * em), level)], LEADER));
        }
        entry.overlay(compositor.label(&number, look.flush(Flush::Right), measure), 0.0, y);
        let area = Rect { x: indent, y: 0.0, width: measure.width - indent, height: entry.height };
        entry.marks.push((area, Mark::LinkTo(listing.page)));
        compositor.skip(if listing.age || after_age && !listing.in_age { 0.8 } else { 0.14 });
        compositor.galley.push(Row { keep: listing.age, ..entry });
        after_age = listing.age || listing.in_age;
    }
}

/// Where each name appears.
#[derive(Default)]
pub struct Register(HashMap<Name, Appearances>);

#[derive(Default)]
struct Appearances {
    /// The first on each page, in order.
    mentions: Vec<(usize, Option<Rect>)>,
    home: Option<Place>,
    rank: u8,
}

impl Appearances {
    fn on(&mut self, page: usize, area: Option<Rect>) {
        if self.mentions.last().is_none_or(|last| last.0 != page) {
            self.mentions.push((page, area));
        }
    }

    /// Runs of pages. The home page stands alone, so that it can be bold.
    fn runs(&self) -> impl Iterator<Item = (usize, usize)> {
        let home = self.home.map(|place| place.page);
        let runs = self.mentions.chunk_by(move |a, b| a.0 + 1 == b.0 && home != Some(a.0) && home != Some(b.0));
        runs.map(|run| (run[0].0, run[run.len() - 1].0))
    }
}

impl Register {
    /// Takes in a mark, if it is one for a name.
    pub fn note(&mut self, mark: &Mark, page: usize, area: Rect) {
        let place = Place { page, y: area.y };
        match mark {
            Mark::Mention(name) => self.0.entry(name.clone()).or_default().on(page, Some(area)),
            Mark::Article(name) => self.home(name.clone(), place, 2),
            Mark::Entry(name) => self.home(name.clone(), place, 1),
            Mark::Standing(name) => self.home(name.clone(), place, 0),
            Mark::Heading(_) | Mark::LinkTo(_) | Mark::Address(_) => {}
        }
    }

    /// The place that has most to say of a name, by its `rank`, is its home.
    fn home(&mut self, name: Name, place: Place, rank: u8) {
        let appearances = self.0.entry(name).or_default();
        appearances.on(place.page, None);
        if rank > appearances.rank || appearances.home.is_none() {
            appearances.home = Some(place);
            appearances.rank = rank;
        }
    }

    /// Links a name's first mention on each page to its home.
    pub fn link(&self, pages: &mut [Page]) {
        for (_, Appearances { mentions, home, .. }) in self.in_order() {
            for &(page, area) in mentions {
                pages[page].links.extend(area.zip(home.filter(|home| home.page != page)));
            }
        }
    }

    fn in_order(&self) -> Vec<(&Name, &Appearances)> {
        let mut names: Vec<_> = self.0.iter().collect();
        names.sort_unstable_by_key(|(name, _)| *name);
        names
    }

    /// The pages of the index, in two columns.
    pub fn index(&self, shaper: &mut Shaper, geometry: Geometry, title: &str) -> Vec<Row> {
        let Geometry { width, height, em, .. } = geometry;
        let mut compositor = Compositor::new(shaper, width, em);
        head(&mut compositor, title);
        compositor.galley.push(Row::default());
        let heading = Row::stack(compositor.galley.rows);

        let column = (width - 1.5 * em) / 2.0;
        let mut compositor = Compositor::new(shaper, column, 0.88 * em);
        let mut names: Vec<_> =
            self.in_order().into_iter().map(|(name, appearances)| (sort_key(name), name, appearances)).collect();
        names.sort_by(|a, b| a.0.cmp(&b.0));
        for letter in names.chunk_by(|a, b| a.0.chars().next() == b.0.chars().next()) {
            compositor.skip(0.6);
            for (_, name, appearances) in letter {
                entry(&mut compositor, name, appearances);
            }
        }
        // An index that fits on one page is shared evenly between its columns.
        let sunk = heading.height;
        let galley = compositor.galley;
        let first = (galley.height() / 2.0 + 2.5 * em).min(height - sunk);
        let columns = galley.cut(|column| [first, height - sunk].get(column).copied().unwrap_or(height), 0.0);
        let mut leaves = vec![heading];
        for (number, rows) in columns.into_iter().enumerate() {
            leaves.resize_with(number / 2 + 1, Row::default);
            let x = if number % 2 == 0 { 0.0 } else { width - column };
            leaves[number / 2].overlay(rows, x, if number < 2 { sunk } else { 0.0 });
        }
        leaves
    }
}

fn sort_key(name: &Name) -> String {
    let folded = text::sort_key(&name.0);
    folded.strip_prefix("the ").unwrap_or(&folded).trim_start_matches(|c: char| !c.is_alphanumeric()).into()
}

fn entry(compositor: &mut Compositor, name: &Name, appearances: &Appearances) {
    let mut text = vec![Span::plain(&*name.0)];
    let mut targets = vec![None];
    for (first, last) in appearances.runs() {
        let home = appearances.home.is_some_and(|home| home.page == first);
        let pages = if first == last { (first + 1).to_string() } else { format!("{}–{}", first + 1, last + 1) };
        text.extend([Span::plain(", "), Span::styled(pages, if home { Style::BOLD } else { Style::PLAIN })]);
        targets.extend([None, Some(first)]);
    }
    let look = compositor.plain();
    let lines = compositor.listed(&text, look, Measure::new(0.0, compositor.measure.width).hanging(look.size));
    let rows = lines.into_iter().map(|line| {
        let links = line.spans.iter().filter_map(|(span, extent)| {
            let area = Rect { x: extent.start, y: 0.0, width: extent.end - extent.start, height: look.line_height() };
            Some((area, Mark::LinkTo(targets[*span]?)))
        });
        let marks = links.collect();
        Row { marks, ..row(line, &text, look) }
    });
    compositor.galley.extend(rows.collect(), 2);
}
