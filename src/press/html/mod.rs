//! A document as one web page that needs nothing else: no script, no font and no picture from outside it.

mod blocks;
mod figures;
mod pictures;
#[cfg(test)]
mod tests;
mod timeline;

use std::collections::{BTreeMap, HashMap, HashSet};

use super::album::Album;
use super::{Error, MapPainter};
use crate::chronicle::document::{Block, Chapter, Document, Name, Part, TitlePage};
use crate::progress::Progress;
use crate::world::{Arms, text};

const STYLE: &str = include_str!("style.css");
/// A browser that honours it would run and fetch nothing, even if some text slipped through as markup.
const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
/// A name in more chapters than this has its first and its last few listed in the index.
const MOST_LINKS: usize = 12;

pub fn html(document: &Document, progress: &Progress) -> Result<String, Error> {
    let chapters: Vec<&Chapter> = document.parts.iter().flat_map(Part::chapters).collect();
    let mut page = Page { homes: homes(&chapters), ..Page::default() };
    // An article is its name's home, wherever else that has an entry.
    for block in chapters.iter().flat_map(|chapter| &chapter.blocks) {
        if let Block::Article(article) = block {
            page.anchored.extend(page.homes.get(&article.name));
        }
    }
    page.head(document);
    let mut done = 0;
    for (number, part) in document.parts.iter().enumerate() {
        match part {
            Part::Contents { title } => page.contents(title, document),
            Part::Index { title } => page.index(title, &chapters),
            Part::Age { kicker, title, blocks, .. } => {
                page.out += &format!("<section class=\"age\" id=\"p{number}\">\n");
                page.heading(2, kicker, title, &[]);
                page.blocks(blocks, 3);
                page.out += "</section>\n";
            }
            Part::Chapter(_) => {}
        }
        for chapter in part.chapters() {
            progress.stage(0, 2).report(done, chapters.len())?;
            page.chapter(chapter, done, if matches!(part, Part::Age { .. }) { 3 } else { 2 })?;
            done += 1;
        }
    }
    let title = escaped(&joined(&document.title, &document.copy));
    let arms = page.arms_in_use();
    let pictures = page.place_pictures(&progress.stage(1, 2))?;
    Ok(format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n\
         <svg class=\"store\" aria-hidden=\"true\"><defs>\n{arms}{pictures}</defs></svg>\n<main>\n{}</main>\n</body>\n</html>\n",
        page.out
    ))
}

#[derive(Default)]
struct Page<'a> {
    out: String,
    /// The number of the anchor of each name that has an entry of its own.
    homes: HashMap<&'a Name, usize>,
    /// The chapters in which each name has come up.
    mentions: BTreeMap<Name, Vec<usize>>,
    /// The number of the chapter in hand.
    chapter: Option<usize>,
    /// The names that have been linked in it, and the anchors that have been set.
    linked: HashSet<usize>,
    anchored: HashSet<usize>,
    /// In order of first use. Each is drawn once.
    arms: Vec<Arms>,
    album: Album,
    showings: Vec<pictures::Showing>,
    has_contents: bool,
    painter: MapPainter,
}

impl Page<'_> {
    fn head(&mut self, document: &Document) {
        let Some(TitlePage { subtitle, arms, credits }) = &document.title_page else {
            self.out += &format!(
                "<header class=\"running\"><h1>{}</h1></header>\n",
                escaped(&joined(&document.title, &document.copy))
            );
            // A handout has no contents of its own, but a phone has no pages to leaf through either.
            if document.parts.len() > 1 {
                self.out += &format!("<nav class=\"brief\" id=\"contents\">{}</nav>\n", links(document));
                self.has_contents = true;
            }
            return;
        };
        self.out += &format!("<header class=\"title\">\n<h1 dir=\"auto\">{}</h1>\n", escaped(&document.title));
        self.line("subtitle", subtitle);
        self.shields(arms);
        [&document.copy].into_iter().chain(credits).for_each(|line| self.line("credit", line));
        self.out += "</header>\n";
    }

    fn contents(&mut self, title: &str, document: &Document) {
        self.has_contents = true;
        self.out += &format!("<nav id=\"contents\">\n<h2>{}</h2>\n{}</nav>\n", escaped(title), links(document));
    }

    fn chapter(&mut self, chapter: &Chapter, number: usize, level: usize) -> Result<(), Error> {
        self.chapter = Some(number);
        self.linked.clear();
        self.out += &format!("<section id=\"c{number}\">\n");
        self.heading(level, &joined(&chapter.kicker, &chapter.years), &chapter.title, &chapter.arms);
        chapter.plate.iter().try_for_each(|plate| self.plate(plate, &chapter.title))?;
        self.blocks(&chapter.blocks, level + 1);
        if self.has_contents {
            self.out += "<p class=\"up\"><a href=\"#contents\" aria-label=\"Contents\">↑</a></p>\n";
        }
        self.out += "</section>\n";
        self.chapter = None;
        Ok(())
    }

    fn heading(&mut self, level: usize, kicker: &str, title: &str, arms: &[Arms]) {
        self.out += "<header>\n";
        self.line("kicker", kicker);
        self.out += &format!("<h{level} dir=\"auto\">{}</h{level}>\n", escaped(title));
        self.shields(arms);
        self.out += "</header>\n";
    }

    fn line(&mut self, class: &str, words: &str) {
        if !words.is_empty() {
            self.out += &format!("<p class=\"{class}\" dir=\"auto\">{}</p>\n", escaped(words));
        }
    }

    fn index(&mut self, title: &str, chapters: &[&Chapter]) {
        let mut names: Vec<_> = std::mem::take(&mut self.mentions).into_iter().collect();
        names.sort_by_cached_key(|(name, _)| text::sort_key(&name.0));
        let link = |number: &usize| {
            let Chapter { years, title, .. } = chapters[*number];
            format!("<a href=\"#c{number}\">{}</a>", escaped(if years.is_empty() { title } else { years }))
        };
        let entry = |(name, found): &(Name, Vec<usize>)| {
            let mut links: Vec<_> = found.iter().map(link).collect();
            if links.len() > MOST_LINKS {
                links.splice(MOST_LINKS / 2..links.len() - MOST_LINKS / 2, ["…".to_owned()]);
            }
            format!("<li><b dir=\"auto\">{}</b> {}</li>\n", escaped(&name.0), links.join(", "))
        };
        let entries: String = names.iter().map(entry).collect();
        self.out += &format!(
            "<section id=\"index\">\n<header><h2>{}</h2></header>\n<ul class=\"index\">\n{entries}</ul>\n</section>\n",
            escaped(title)
        );
    }
}

fn homes<'a>(chapters: &[&'a Chapter]) -> HashMap<&'a Name, usize> {
    let mut homes = HashMap::new();
    let within = |block: &'a Block| {
        if let Block::Beside { blocks, .. } = block { &blocks[..] } else { std::slice::from_ref(block) }
    };
    for block in chapters.iter().flat_map(|chapter| &chapter.blocks).flat_map(within) {
        let names: Vec<&Name> = match block {
            Block::Article(article) => vec![&article.name],
            Block::Entry { name, .. } => vec![name],
            Block::Roll(standings) => standings.iter().filter_map(|standing| standing.name.name.as_ref()).collect(),
            _ => continue,
        };
        for name in names {
            let next = homes.len();
            homes.entry(name).or_insert(next);
        }
    }
    homes
}

/// The list of contents.
fn links(document: &Document) -> String {
    let mut numbers = 0..;
    let mut chapters = |part: &Part| -> String {
        let entry = |(chapter, number): (&Chapter, usize)| {
            let (title, years) = (escaped(&chapter.title), escaped(&chapter.years));
            format!("<li><a href=\"#c{number}\"><span dir=\"auto\">{title}</span> <small>{years}</small></a></li>\n")
        };
        part.chapters().iter().zip(&mut numbers).map(entry).collect()
    };
    let entry = |(number, part): (usize, &Part)| match part {
        Part::Contents { .. } => String::new(),
        Part::Chapter(_) => chapters(part),
        Part::Index { title } => format!("<li><a href=\"#index\">{}</a></li>\n", escaped(title)),
        Part::Age { title, .. } => {
            format!(
                "<li><a class=\"age\" href=\"#p{number}\">{}</a>\n<ol>\n{}</ol></li>\n",
                escaped(title),
                chapters(part)
            )
        }
    };
    format!("<ol>\n{}</ol>\n", document.parts.iter().enumerate().map(entry).collect::<String>())
}

fn joined(first: &str, second: &str) -> String {
    [first, second].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}

/// Fit for an element's text and for an attribute alike.
fn escaped(words: &str) -> String {
    quick_xml::escape::escape(words.replace(|it: char| it.is_control() && !it.is_whitespace(), "")).into_owned()
}
