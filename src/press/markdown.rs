//! A document as Markdown, for wikis and chat. What depends on pages or drawing is left out or put in words.

use super::plain::{marked_items, paragraphs};
use crate::chronicle::document::{
    Align, Article, Block, Chapter, Chart, Column, Document, Part, Span, Style, Table, Text, Web,
};

pub fn markdown(document: &Document) -> String {
    let mut out = vec![heading(1, &document.title)];
    let page = document.title_page.clone().unwrap_or_default();
    out.push(styled(&joined(&page.subtitle, &document.copy), Style::ITALIC));
    out.extend(page.credits.iter().map(|line| styled(line, Style::PLAIN)));
    for part in &document.parts {
        match part {
            Part::Contents { .. } | Part::Index { .. } => {}
            Part::Chapter(one) => out.push(chapter(one, 2)),
            Part::Age { kicker, title, blocks: opening, chapters } => {
                out.extend([heading(2, title), styled(kicker, Style::ITALIC), blocks(opening, 3)]);
                out.extend(chapters.iter().map(|one| chapter(one, 3)));
            }
        }
    }
    paragraphs(out) + "\n"
}

fn chapter(chapter: &Chapter, level: usize) -> String {
    let kicker = styled(&joined(&chapter.kicker, &chapter.years), Style::ITALIC);
    let plate =
        chapter.plate.as_ref().map(|plate| block(&Block::Motto(plate.caption.clone()), level)).unwrap_or_default();
    paragraphs([heading(level, &chapter.title), kicker, plate, blocks(&chapter.blocks, level + 1)])
}

fn blocks(all: &[Block], level: usize) -> String {
    paragraphs(all.iter().map(|one| block(one, level)))
}

fn block(block: &Block, level: usize) -> String {
    let quote = |title: &str, style, inner: &[Block]| {
        let text = paragraphs([styled(title, style), blocks(inner, level + 1)]);
        text.lines().map(|line| format!("> {line}").trim_end().to_owned()).collect::<Vec<_>>().join("\n")
    };
    match block {
        Block::Paragraph(text) | Block::Opening(text) | Block::Entry { text, .. } => inline(text),
        Block::Passage { head, text } => {
            inline(&[&[Span::styled(head, Style::ITALIC), Span::plain(" ")], text.as_slice()].concat())
        }
        Block::Motto(text) => {
            let turned = |span: &Span| Span::styled(&span.text, Style { italic: !span.style.italic, ..span.style });
            inline(&text.iter().map(turned).collect::<Text>())
        }
        Block::Heading(title) => heading(level, title),
        Block::Subheading(text) => heading(level + 1, &text.iter().map(|span| &*span.text).collect::<String>()),
        Block::Legend { title, blocks } | Block::Aside { label: title, blocks } => quote(title, Style::BOLD, blocks),
        Block::Vignette { title, blocks } => quote(title, Style::ITALIC, blocks),
        Block::List(items) => list(items.iter().map(|item| inline(item))),
        Block::Roll(standings) => list(standings.iter().map(|standing| {
            let name = [Span::styled(&standing.name.text, Style::BOLD), Span::plain(": ")];
            inline(&[&name[..if standing.summary.is_empty() { 1 } else { 2 }], standing.summary.as_slice()].concat())
        })),
        Block::Charts(charts) => paragraphs(charts.iter().map(chart)),
        Block::Timeline(timeline) => table(&timeline.in_words),
        Block::Web(all) => web(all),
        Block::Table(one) => table(one),
        Block::Blanks(count) => list((0..*count).map(|_| "\\_".repeat(24))),
        Block::Figure(figure) => self::block(&Block::Motto(figure.in_words()), level),
        Block::Beside { figure, blocks: inner } => {
            paragraphs([self::block(&Block::Motto(figure.in_words()), level), blocks(inner, level)])
        }
        Block::Article(Article { title, note, blocks: inner, .. }) => {
            paragraphs([heading(level, title), self::block(&Block::Motto(note.clone()), level), blocks(inner, level)])
        }
        Block::Crosshead(text) => self::block(&Block::Subheading(text.clone()), level + 1),
        Block::Quotation(inner) => quote("", Style::PLAIN, inner),
        Block::Items { first, items } => {
            // With nothing but one paragraph in each item, the list is a tight one.
            let gap = if items.iter().all(|item| item.len() <= 1) { "\n" } else { "\n\n" };
            marked_items(*first, "-", items.iter().map(|item| blocks(item, level))).join(gap)
        }
        Block::Rule => "* * *".into(),
    }
}

/// Where each line began and ended.
fn chart(chart: &Chart) -> String {
    let level = |value: Option<&f32>| {
        let shown = |value: &f32| match (value * 10.0).round() / 10.0 {
            0.0 => "0".into(),
            rounded => format!("{rounded:+}").replace('-', "−"),
        };
        value.map(shown).unwrap_or_default()
    };
    let rows = chart.series.iter().map(|series| {
        [series.label.clone(), level(series.values.first()), level(series.values.last())]
            .map(|cell| vec![Span::plain(cell)])
            .into()
    });
    let columns = [&chart.title, &chart.from, &chart.to].map(|head| Column { head: head.clone(), align: Align::Left });
    table(&Table { columns: columns.into(), rows: rows.collect() })
}

fn web(web: &Web) -> String {
    list(web.ties.iter().filter_map(|tie| {
        let (one, other) = (web.societies.get(tie.between.0)?, web.societies.get(tie.between.1)?);
        Some(styled(&format!("{} – {}: {}", one.0, other.0, tie.label), Style::PLAIN))
    }))
}

fn table(table: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | ").replace("\\\n", " "));
    let rule = |column: &Column| match column.align {
        Align::Left => "---".to_owned(),
        Align::Centre => ":-:".to_owned(),
        Align::Right => "--:".to_owned(),
    };
    let heads = line(table.columns.iter().map(|column| styled(&column.head, Style::PLAIN)).collect());
    let rows = table.rows.iter().map(|cells| line(cells.iter().map(|cell| inline(cell)).collect()));
    [heads, line(table.columns.iter().map(rule).collect())].into_iter().chain(rows).collect::<Vec<_>>().join("\n")
}

fn list(items: impl Iterator<Item = String>) -> String {
    marked_items(None, "-", items).join("\n")
}

fn heading(level: usize, title: &str) -> String {
    format!("{} {}", "#".repeat(level.min(6)), styled(&title.replace('\n', " "), Style::PLAIN))
}

fn joined(first: &str, second: &str) -> String {
    if first.is_empty() || second.is_empty() { [first, second].concat() } else { format!("{first} · {second}") }
}

fn styled(words: &str, style: Style) -> String {
    inline(&[Span::styled(words, style)])
}

fn inline(text: &[Span]) -> String {
    let stars = |span: &Span| usize::from(span.style.italic) + 2 * usize::from(span.style.bold);
    let mut out = String::new();
    for run in text.chunk_by(|a, b| (stars(a), &a.address) == (stars(b), &b.address)) {
        let words = escape(&run.iter().map(|span| &*span.text).collect::<String>());
        // Markdown's emphasis must hug its words.
        let core = words.trim();
        let mark = "*".repeat(stars(&run[0]));
        match words.split_once(core).filter(|_| !core.is_empty()) {
            Some((before, after)) => match &run[0].address {
                Some(address) => {
                    // Or the link would be read as a picture.
                    if before.is_empty() && out.ends_with('!') {
                        out.insert(out.len() - 1, '\\');
                    }
                    out += &format!("{before}[{mark}{core}{mark}](<{}>){after}", escape(address).replace('>', "%3E"))
                }
                None => out.extend([before, &mark, core, &mark, after]),
            },
            None => out.push_str(&words),
        }
    }
    out.lines().map(str::trim).filter(|line| !line.is_empty()).map(disarm).collect::<Vec<_>>().join("\\\n")
}

fn escape(words: &str) -> String {
    let mut out = String::with_capacity(words.len());
    for (at, c) in words.char_indices().filter(|&(_, c)| !c.is_control() || c.is_whitespace()) {
        let entity = c == '&' && words[at + 1..].starts_with(|next: char| next.is_ascii_alphabetic());
        if entity || matches!(c, '\\' | '*' | '_' | '`' | '[' | ']' | '<' | '|' | '~' | '#') {
            out.push('\\');
        }
        out.push(c);
    }
    out
}

/// Keeps a line from being read as a list, a quotation or a rule.
fn disarm(line: &str) -> String {
    let (number, rest) = line.split_at(line.len() - line.trim_start_matches(|c: char| c.is_ascii_digit()).len());
    let marker = match number {
        "" => ["- ", "+ ", "--", "=", ">"].iter().any(|start| rest.starts_with(start)),
        _ => [". ", ") "].iter().any(|start| rest.starts_with(start)),
    };
    if marker { format!("{number}\\{rest}") } else { line.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typed_punctuation_stays_text() {
        assert_eq!(styled("1. A *star*, <b> and [x]", Style::PLAIN), r"1\. A \*star\*, \<b> and \[x\]");
        assert_eq!(styled("- one\n> two", Style::PLAIN), "\\- one\\\n\\> two");
        assert_eq!(styled("+2", Style::PLAIN), "+2");
    }

    #[test]
    fn emphasis_hugs_its_words_and_runs_through_a_name() {
        let name = Span::styled("Varn ", Style { small_caps: true, ..Style::ITALIC });
        let text = [Span::plain("In"), Span::styled(" old ", Style::ITALIC), name, Span::styled("it", Style::BOLD)];
        assert_eq!(inline(&text), "In *old Varn* **it**");
    }

    #[test]
    fn a_box_is_a_quotation_and_a_table_has_a_rule() {
        let inner = vec![Block::Paragraph(vec![Span::plain("The gold was yours.")])];
        let aside = Block::Aside { label: "Known only to Sele".into(), blocks: inner };
        assert_eq!(block(&aside, 3), "> **Known only to Sele**\n>\n> The gold was yours.");
        let columns = vec![Column { head: "Power".into(), align: Align::Centre }];
        let one = Table { columns, rows: vec![vec![vec![Span::plain("a|b\nc")]]] };
        assert_eq!(table(&one), "| Power |\n| :-: |\n| a\\|b c |");
    }
}
