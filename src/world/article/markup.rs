//! Markdown as a small tree, from which the window, the book and the wiki are all made. It can hold nothing that runs
//! or is fetched: raw HTML and script links are plain text, and a picture on the web is a link to it.

use pulldown_cmark::{Alignment, Event, LinkType, Options, Parser, Tag, TagEnd};

use super::PageId;
use super::footnotes::{Footnotes, RAISED_DIGITS};
use super::links::{self, WikiLink};

/// Lists and quotations within more than this many others are not indented further.
const DEEPEST: usize = 6;
/// In letters. A shorter line was ended on purpose, as in verse, and a longer one by an editor that wraps.
const FULL_LINE: usize = 60;
/// Stands in for the bar of a link, which would otherwise end a table's cell. Unicode keeps it for such uses.
const BAR: char = '\u{fdd0}';

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Block {
    /// With its level, from 1 to 6.
    Heading(u8, Vec<Run>),
    Paragraph(Vec<Run>),
    Quotation(Vec<Block>),
    /// `first` is the number of the first item, or None for bullets.
    List {
        first: Option<u64>,
        items: Vec<Vec<Block>>,
    },
    /// Every row has a cell for each column.
    Table {
        columns: Vec<Align>,
        head: Vec<Vec<Run>>,
        rows: Vec<Vec<Vec<Run>>>,
    },
    Code(String),
    Rule,
    /// `name` is what the text calls it, and is never a web address.
    Picture {
        name: String,
        caption: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// Some words in one style. They may hold line breaks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Run {
    pub text: String,
    pub style: Style,
    pub link: Option<Link>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub bold: bool,
    pub italic: bool,
    pub struck: bool,
    pub code: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Link {
    Page(PageId),
    /// To a name that nothing bears. Only the GM is given these.
    Missing(String),
    /// By http, https or mailto. In the manual, any address.
    Web(String),
}

/// `resolve` says where a `[[name]]` leads. One that leads nowhere is plain text.
pub fn read(text: &str, resolve: &dyn Fn(&str) -> Option<Link>) -> Vec<Block> {
    read_section(text, &mut Footnotes::default(), resolve)
}

/// One of several that are read in turn, and have their footnotes in common.
pub fn read_section(text: &str, footnotes: &mut Footnotes, resolve: &dyn Fn(&str) -> Option<Link>) -> Vec<Block> {
    read_with(text, footnotes, resolve, web)
}

/// For the manual, whose links lead to its other pages.
pub fn read_trusted(text: &str) -> Vec<Block> {
    read_with(text, &mut Footnotes::default(), &|_| None, |address| Some(Link::Web(address.into())))
}

fn read_with(
    text: &str,
    footnotes: &mut Footnotes,
    resolve: &dyn Fn(&str) -> Option<Link>,
    address: fn(&str) -> Option<Link>,
) -> Vec<Block> {
    let barred = |link: &WikiLink| link.words.map(|words| format!("[[{}{BAR}{words}]]", link.name));
    let text =
        format!("{}\n***\n\n{}", footnotes.blanks_for(text), links::replace(text, links::with_pictures(text), barred));
    let options =
        Options::ENABLE_TABLES | Options::ENABLE_WIKILINKS | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_FOOTNOTES;
    let mut events = Parser::new_ext(&text, options);
    // The text itself begins after the rule.
    events.find(|event| *event == Event::Rule);
    Reader { events, resolve, address, runs: Vec::new(), styles: Vec::new(), link: None, line_length: 0, footnotes }
        .blocks(0)
}

pub fn words(runs: &[Run]) -> String {
    runs.iter().map(|run| run.text.as_str()).collect()
}

/// All that a reader would read, with a line for each paragraph, item and row.
pub fn plain(blocks: &[Block]) -> String {
    let row = |cells: &Vec<Vec<Run>>| cells.iter().map(|cell| words(cell)).collect::<Vec<_>>().join(" · ");
    let lines = blocks.iter().flat_map(|block| match block {
        Block::Heading(_, runs) | Block::Paragraph(runs) => vec![words(runs)],
        Block::Quotation(inner) => vec![plain(inner)],
        Block::List { items, .. } => items.iter().map(|item| plain(item)).collect(),
        Block::Table { head, rows, .. } => [head].into_iter().chain(rows).map(row).collect(),
        Block::Code(text) | Block::Picture { caption: text, .. } => vec![text.clone()],
        Block::Rule => Vec::new(),
    });
    lines.collect::<Vec<_>>().join("\n")
}

fn web(address: &str) -> Option<Link> {
    let scheme = address.split_once(':')?.0.to_lowercase();
    let is_safe = ["http", "https", "mailto"].contains(&scheme.as_str()) && !address.contains(char::is_control);
    is_safe.then(|| Link::Web(address.into()))
}

struct Reader<'a> {
    events: Parser<'a>,
    resolve: &'a dyn Fn(&str) -> Option<Link>,
    /// Where an ordinary link leads.
    address: fn(&str) -> Option<Link>,
    /// Of the paragraph, heading or cell in hand.
    runs: Vec<Run>,
    /// The innermost is last.
    styles: Vec<Style>,
    link: Option<Link>,
    line_length: usize,
    footnotes: &'a mut Footnotes,
}

impl Reader<'_> {
    /// Up to the end of the text, quotation, item or footnote.
    fn blocks(&mut self, depth: usize) -> Vec<Block> {
        let mut blocks = Vec::new();
        let mut too_deep = 0;
        while let Some(event) = self.events.next() {
            if is_inline(&event) {
                if let Some(picture) = self.inline(event) {
                    self.end_paragraph(&mut blocks);
                    blocks.push(picture);
                }
                continue;
            }
            self.end_paragraph(&mut blocks);
            match event {
                Event::Start(tag) if depth >= DEEPEST && holds_blocks(tag.to_end()) => too_deep += 1,
                Event::End(end) if too_deep > 0 && holds_blocks(end) => too_deep -= 1,
                Event::End(TagEnd::BlockQuote(_) | TagEnd::Item | TagEnd::FootnoteDefinition) => break,
                Event::Start(Tag::BlockQuote(_)) => blocks.push(Block::Quotation(self.blocks(depth + 1))),
                Event::Start(Tag::List(first)) => {
                    let mut items = Vec::new();
                    while let Some(Event::Start(Tag::Item)) = self.events.next() {
                        items.push(self.blocks(depth + 1));
                    }
                    blocks.push(Block::List { first, items });
                }
                Event::Start(Tag::Heading { level, .. }) => blocks.push(Block::Heading(level as u8, self.line())),
                Event::Start(Tag::Table(columns)) => blocks.push(self.table(&columns)),
                Event::Start(Tag::CodeBlock(_)) => blocks.push(Block::Code(self.inner_words().trim_end().into())),
                Event::Rule => blocks.push(Block::Rule),
                Event::Start(Tag::FootnoteDefinition(label)) => blocks.extend(self.footnote(&label, depth)),
                _ => {}
            }
        }
        self.end_paragraph(&mut blocks);
        blocks
    }

    /// It stays where it was written, after its number.
    fn footnote(&mut self, label: &str, depth: usize) -> Vec<Block> {
        let mark = Run { text: self.footnotes.mark(label) + "\u{a0}", ..Run::default() };
        let mut blocks = self.blocks(depth + 1);
        match blocks.first_mut() {
            Some(Block::Paragraph(runs)) => runs.insert(0, mark),
            _ => blocks.insert(0, Block::Paragraph(vec![mark])),
        }
        blocks
    }

    fn end_paragraph(&mut self, blocks: &mut Vec<Block>) {
        let runs = self.take_runs();
        if !runs.is_empty() {
            blocks.push(Block::Paragraph(runs));
        }
    }

    fn take_runs(&mut self) -> Vec<Run> {
        self.line_length = 0;
        let mut runs = std::mem::take(&mut self.runs);
        runs.last_mut().into_iter().for_each(|last| last.text.truncate(last.text.trim_end().len()));
        runs.retain(|run| !run.text.is_empty());
        runs
    }

    /// A heading or a cell, where a picture is only its caption.
    fn line(&mut self) -> Vec<Run> {
        while let Some(event) = self.events.next().filter(is_inline) {
            if let Some(Block::Picture { caption, .. }) = self.inline(event) {
                self.push(&caption, None);
            }
        }
        self.take_runs()
    }

    fn table(&mut self, columns: &[Alignment]) -> Block {
        let mut rows = Vec::new();
        while let Some(Event::Start(Tag::TableHead | Tag::TableRow)) = self.events.next() {
            let mut cells = Vec::new();
            while let Some(Event::Start(Tag::TableCell)) = self.events.next() {
                cells.push(self.line());
            }
            cells.resize(columns.len(), Vec::new());
            rows.push(cells);
        }
        let align = |column: &Alignment| match column {
            Alignment::Center => Align::Centre,
            Alignment::Right => Align::Right,
            Alignment::None | Alignment::Left => Align::Left,
        };
        let mut rows = rows.into_iter();
        let head = rows.next().unwrap_or_default();
        Block::Table { columns: columns.iter().map(align).collect(), head, rows: rows.collect() }
    }

    /// Adds to the runs in hand, or gives a picture.
    fn inline(&mut self, event: Event) -> Option<Block> {
        let style = self.style();
        match event {
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => self.push(&text, self.link.clone()),
            Event::Code(text) => {
                self.styles.push(Style { code: true, ..style });
                self.push(&text, self.link.clone());
                self.styles.pop();
            }
            Event::FootnoteReference(label) => {
                let is_second = self.runs.last().is_some_and(|run| run.text.ends_with(|it| RAISED_DIGITS.contains(it)));
                let mark = self.footnotes.mark(&label);
                self.push(&if is_second { format!("\u{a0}{mark}") } else { mark }, None);
            }
            Event::SoftBreak | Event::HardBreak => {
                let is_wrapped = event == Event::SoftBreak && self.line_length >= FULL_LINE;
                self.push(if is_wrapped { " " } else { "\n" }, self.link.clone());
                self.line_length = 0;
            }
            Event::Start(Tag::Emphasis) => self.styles.push(Style { italic: true, ..style }),
            Event::Start(Tag::Strong) => self.styles.push(Style { bold: true, ..style }),
            Event::Start(Tag::Strikethrough) => self.styles.push(Style { struck: true, ..style }),
            Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough) => drop(self.styles.pop()),
            Event::Start(Tag::Link { link_type: LinkType::WikiLink { has_pothole }, dest_url, .. }) => {
                let words = Some(self.inner_words()).filter(|_| has_pothole);
                let link = WikiLink::of(&dest_url, BAR, 0..0);
                self.push(words.as_deref().unwrap_or(link.shown()), (self.resolve)(link.name));
            }
            Event::Start(Tag::Link { link_type: LinkType::Email, dest_url, .. }) => {
                self.link = web(&format!("mailto:{dest_url}"));
            }
            Event::Start(Tag::Link { dest_url, .. }) => self.link = (self.address)(&dest_url),
            Event::End(TagEnd::Link) => self.link = None,
            Event::Start(Tag::Image { link_type, dest_url, .. }) => return self.picture(link_type, &dest_url),
            _ => {}
        }
        None
    }

    fn picture(&mut self, link_type: LinkType, name: &str) -> Option<Block> {
        let mut caption = self.inner_words();
        let link = WikiLink::of(name, BAR, 0..0);
        if matches!(link_type, LinkType::WikiLink { .. }) {
            if !link.names_a_picture() {
                self.push("!", None);
                self.push(link.shown(), (self.resolve)(link.name));
                return None;
            }
            // Obsidian keeps a picture's size here, as in 300x200.
            let is_size = |words: &&str| words.chars().all(|it| it.is_ascii_digit() || it == 'x');
            caption = link.words.filter(|words| !is_size(words)).unwrap_or_default().into();
        }
        if !link.name.contains(':') && !link.name.starts_with("//") {
            return Some(Block::Picture { name: link.name.into(), caption });
        }
        let address = web(link.name);
        self.push(if caption.is_empty() && address.is_some() { link.name } else { &caption }, address);
        None
    }

    /// The words up to the end of what has just begun.
    fn inner_words(&mut self) -> String {
        let mut words = String::new();
        let mut depth = 0_usize;
        for event in self.events.by_ref() {
            match event {
                Event::Start(_) => depth += 1,
                Event::End(_) if depth == 0 => break,
                Event::End(_) => depth -= 1,
                Event::Text(text) | Event::Code(text) | Event::InlineHtml(text) => words += &text,
                _ => words.push(' '),
            }
        }
        words.replace(BAR, "|")
    }

    fn style(&self) -> Style {
        self.styles.last().copied().unwrap_or_default()
    }

    fn push(&mut self, text: &str, link: Option<Link>) {
        // An entity such as &#27; can spell a code that the source may not hold.
        let text = text.replace(BAR, "|").replace(|it| crate::world::text::is_control_code(it) || it == '\u{2029}', "");
        let style = self.style();
        self.line_length += text.chars().count();
        match self.runs.last_mut() {
            Some(last) if last.style == style && last.link == link => last.text += &text,
            Some(_) => self.runs.push(Run { text, style, link }),
            None if text.trim().is_empty() => {}
            None => self.runs.push(Run { text: text.trim_start().into(), style, link }),
        }
    }
}

fn holds_blocks(end: TagEnd) -> bool {
    matches!(end, TagEnd::BlockQuote(_) | TagEnd::List(_) | TagEnd::Item | TagEnd::FootnoteDefinition)
}

fn is_inline(event: &Event) -> bool {
    let end = match event {
        Event::Start(tag) => tag.to_end(),
        Event::End(end) => *end,
        other => return *other != Event::Rule,
    };
    matches!(end, TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link | TagEnd::Image)
}
