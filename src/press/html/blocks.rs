//! The blocks and spans of a chapter.

use super::pictures::{ACROSS, BESIDE};
use super::{Page, escaped};
use crate::chronicle::document::{Align, Article, Block, Name, Span, Standing, Table};

impl Page<'_> {
    /// `level` is that of a heading among them.
    pub(super) fn blocks(&mut self, blocks: &[Block], level: usize) {
        blocks.iter().for_each(|block| self.block(block, level.min(5)));
    }

    fn block(&mut self, block: &Block, level: usize) {
        match block {
            Block::Paragraph(text) => self.element("p", "", text),
            Block::Opening(text) => self.element("p", " class=\"opening\"", text),
            Block::Motto(text) => self.element("p", " class=\"motto\"", text),
            Block::Passage { head, text } => {
                let head = if head.is_empty() { String::new() } else { format!("<i>{}</i> ", escaped(head)) };
                let text = self.inline(text);
                self.out += &format!("<p class=\"passage\" dir=\"auto\">{head}{text}</p>\n");
            }
            Block::Heading(title) => self.element(&format!("h{level}"), " class=\"ruled\"", &[Span::plain(title)]),
            Block::Subheading(text) => self.element(&format!("h{}", level + 1), " class=\"lesser\"", text),
            Block::Legend { title, blocks } => self.inset("legend", title, blocks, level),
            Block::Vignette { title, blocks } => self.inset("vignette", title, blocks, level),
            Block::Aside { label, blocks } => self.inset("secret", label, blocks, level),
            Block::List(items) => {
                self.out += "<ul>\n";
                items.iter().for_each(|item| self.element("li", "", item));
                self.out += "</ul>\n";
            }
            Block::Entry { name, text } => {
                let anchor = self.anchor(Some(name));
                self.element("p", &format!(" class=\"entry\"{anchor}"), text);
            }
            Block::Roll(standings) => self.roll(standings),
            Block::Timeline(timeline) => self.timeline(timeline),
            Block::Charts(charts) => self.charts(charts),
            Block::Web(web) => self.web(web),
            Block::Table(table) => self.table(&table.unfolded()),
            Block::Blanks(count) => self.out += &"<p class=\"blank\"></p>\n".repeat(*count),
            Block::Figure(figure) => self.figure(figure, "across", ACROSS),
            Block::Beside { figure, blocks } => {
                self.out += "<div class=\"round\">\n";
                self.figure(figure, "beside", BESIDE);
                self.blocks(blocks, level);
                self.out += "</div>\n";
            }
            Block::Article(article) => self.article(article, level),
            Block::Crosshead(text) => self.element(&format!("h{}", (level + 2).min(6)), " class=\"least\"", text),
            Block::Quotation(blocks) => self.enclose("blockquote", blocks, level),
            Block::Items { first, items } => {
                self.out += &first.map_or("<ul>\n".into(), |first| format!("<ol start=\"{first}\">\n"));
                items.iter().for_each(|item| self.enclose("li", item, level));
                self.out += if first.is_some() { "</ol>\n" } else { "</ul>\n" };
            }
            Block::Rule => self.out += "<hr>\n",
        }
    }

    fn enclose(&mut self, tag: &str, blocks: &[Block], level: usize) {
        self.out += &format!("<{tag}>\n");
        self.blocks(blocks, level);
        self.out += &format!("</{tag}>\n");
    }

    fn article(&mut self, article: &Article, level: usize) {
        self.linked.clear();
        let anchor = self.mention(&article.name).map(|home| format!(" id=\"n{home}\"")).unwrap_or_default();
        let arms = article.arms.as_ref().map(|arms| self.shield(arms)).unwrap_or_default();
        self.out += &format!("<article{anchor}>\n<header>{arms}<div>\n");
        self.element(&format!("h{level}"), "", &[Span::plain(&article.title)]);
        if !article.note.is_empty() {
            self.element("p", "", &article.note);
        }
        self.out += "</div></header>\n";
        self.blocks(&article.blocks, level);
        self.out += "</article>\n";
    }

    pub(super) fn element(&mut self, tag: &str, attributes: &str, text: &[Span]) {
        let text = self.inline(text);
        self.out += &format!("<{tag}{attributes} dir=\"auto\">{text}</{tag}>\n");
    }

    fn inset(&mut self, class: &str, title: &str, blocks: &[Block], level: usize) {
        self.out += &format!("<aside class=\"{class}\">\n");
        self.line("label", title);
        self.blocks(blocks, level);
        self.out += "</aside>\n";
    }

    fn roll(&mut self, standings: &[Standing]) {
        let furthest = standings.iter().flat_map(|it| &it.fortunes).fold(1.0, |most: f32, it| most.max(it.abs()));
        for standing in standings {
            let anchor = self.anchor(standing.name.name.as_ref());
            let arms = self.shield(&standing.arms);
            let name = self.inline(std::slice::from_ref(&standing.name));
            let summary = self.inline(&standing.summary);
            let line = super::figures::sparkline(&standing.fortunes, furthest);
            self.out += &format!(
                "<div class=\"standing\"{anchor}>{arms}<p dir=\"auto\"><b>{name}</b> {summary}</p>{line}</div>\n"
            );
        }
    }

    fn table(&mut self, table: &Table) {
        let class = |at: usize| match table.columns.get(at).map(|column| column.align) {
            Some(Align::Centre) => " class=\"centre\"",
            Some(Align::Right) => " class=\"right\"",
            _ => "",
        };
        self.out += "<div class=\"table\"><table>\n";
        if table.columns.iter().any(|column| !column.head.is_empty()) {
            self.out += "<thead><tr>";
            (table.columns.iter().enumerate())
                .for_each(|(at, it)| self.element("th", class(at), &[Span::plain(&it.head)]));
            self.out += "</tr></thead>\n";
        }
        for cells in &table.rows {
            self.out += "<tr>";
            cells.iter().enumerate().for_each(|(at, cell)| self.element("td", class(at), cell));
            self.out += "</tr>\n";
        }
        self.out += "</table></div>\n";
    }

    /// The attribute that makes this the home of a name, the first time that it is asked for.
    fn anchor(&mut self, name: Option<&Name>) -> String {
        let Some(&home) = name.and_then(|name| self.homes.get(name)) else { return String::new() };
        self.linked.insert(home);
        if self.anchored.insert(home) { format!(" id=\"n{home}\"") } else { String::new() }
    }

    pub(super) fn inline(&mut self, text: &[Span]) -> String {
        let mut out = String::new();
        for span in text {
            let mut words = escaped(&span.text).replace('\n', "<br>\n");
            let style = span.style;
            for (applies, open, close) in
                [(style.small_caps, "span class=\"caps\"", "span"), (style.italic, "i", "i"), (style.bold, "b", "b")]
            {
                if applies {
                    words = format!("<{open}>{words}</{close}>");
                }
            }
            out += &match (span.name.as_ref().and_then(|name| self.mention(name)), &span.address) {
                (Some(home), _) => format!("<a href=\"#n{home}\">{words}</a>"),
                (None, Some(address)) => format!("<a href=\"{}\" rel=\"noreferrer\">{words}</a>", escaped(address)),
                (None, None) => words,
            };
        }
        out
    }

    /// Notes a name for the index. Gives its home if this is its first mention in the chapter.
    fn mention(&mut self, name: &Name) -> Option<usize> {
        let found = self.mentions.entry(name.clone()).or_default();
        found.extend(self.chapter.filter(|chapter| found.last() != Some(chapter)));
        self.homes.get(name).copied().filter(|home| self.linked.insert(*home))
    }
}
