//! A document as plain text, to paste into mail or chat. It has no marks to be read as markup, and no line is wrapped.

use crate::chronicle::document::{Block, Chapter, Document, Figure, Part, Span, Table, Text};

pub fn plain(document: &Document) -> String {
    let page = document.title_page.clone().unwrap_or_default();
    let mut out =
        vec![lines([joined([&document.title, &document.copy]), page.subtitle].into_iter().chain(page.credits))];
    for part in &document.parts {
        match part {
            Part::Contents { .. } | Part::Index { .. } => {}
            Part::Chapter(one) => out.push(chapter(one)),
            Part::Age { kicker, title, blocks: opening, chapters } => {
                out.extend([lines([title.to_uppercase(), kicker.clone()]), blocks(opening)]);
                out.extend(chapters.iter().map(chapter));
            }
        }
    }
    paragraphs(out).replace(|it: char| it.is_control() && !matches!(it, '\n' | '\t'), "") + "\n"
}

pub(super) fn words(text: &[Span]) -> String {
    let run = |run: &[Span]| {
        let words: String = run.iter().map(|span| span.text.as_str()).collect();
        let address = run[0].address.as_ref().filter(|address| ***address != words);
        address.map(|address| format!("{words} ({address})")).unwrap_or(words)
    };
    text.chunk_by(|a, b| a.address == b.address).map(run).collect::<String>().trim().into()
}

fn chapter(chapter: &Chapter) -> String {
    let head = lines([chapter.title.to_uppercase(), joined([&chapter.kicker, &chapter.years])]);
    let caption = chapter.plate.as_ref().map(|plate| words(&plate.caption)).unwrap_or_default();
    paragraphs([head, caption, blocks(&chapter.blocks)])
}

fn blocks(all: &[Block]) -> String {
    let mut out = String::new();
    let mut follows_head = true;
    for one in all {
        let text = block(one);
        if !text.is_empty() {
            out += if out.is_empty() {
                ""
            } else if follows_head {
                "\n"
            } else {
                "\n\n"
            };
            out += &text;
            follows_head = matches!(one, Block::Subheading(_) | Block::Crosshead(_));
        }
    }
    out
}

fn block(block: &Block) -> String {
    let list = |items: Vec<String>| lines(items.into_iter().map(|item| format!("• {item}")));
    match block {
        Block::Paragraph(text)
        | Block::Opening(text)
        | Block::Motto(text)
        | Block::Subheading(text)
        | Block::Crosshead(text)
        | Block::Entry { text, .. } => words(text),
        Block::Passage { head, text } => format!("{head} {}", words(text)).trim().into(),
        Block::Heading(title) => title.to_uppercase(),
        Block::Legend { title, blocks: inner }
        | Block::Vignette { title, blocks: inner }
        | Block::Aside { label: title, blocks: inner } => {
            lines([format!("{}:", title.trim_end_matches([':', '.'])), blocks(inner)])
        }
        Block::List(items) => list(items.iter().map(|item| words(item)).collect()),
        Block::Roll(standings) => {
            list(standings.iter().map(|it| joined([&it.name.text, &words(&it.summary)])).collect())
        }
        Block::Web(web) => {
            let name = |at: usize| web.societies.get(at).map_or("", |(name, _)| name);
            list(
                web.ties
                    .iter()
                    .map(|tie| format!("{} – {}: {}", name(tie.between.0), name(tie.between.1), tie.label))
                    .collect(),
            )
        }
        Block::Timeline(timeline) => list(table(&timeline.in_words)),
        Block::Table(one) => list(table(&one.unfolded())),
        Block::Charts(_) | Block::Blanks(_) => String::new(),
        Block::Figure(figure) => caption(figure),
        Block::Beside { figure, blocks: inner } => paragraphs([caption(figure), blocks(inner)]),
        Block::Article(article) => {
            paragraphs([lines([article.title.to_uppercase(), words(&article.note)]), blocks(&article.blocks)])
        }
        Block::Quotation(inner) => indented(&blocks(inner), "    ", "    "),
        Block::Items { first, items } => {
            lines(marked_items(*first, "•", items.iter().map(|item| lines(item.iter().map(self::block)))))
        }
        Block::Rule => "⁂".into(),
    }
}

fn caption(figure: &Figure) -> String {
    if figure.caption.is_empty() { String::new() } else { format!("[{}]", words(&figure.in_words())) }
}

/// Each behind its bullet, or its number if there is a `first`, with its further lines indented.
pub(super) fn marked_items(first: Option<u64>, bullet: &str, items: impl Iterator<Item = String>) -> Vec<String> {
    let marked = |(index, item): (u64, String)| {
        let mark = first.map_or(format!("{bullet} "), |first| format!("{}. ", first.saturating_add(index)));
        indented(&item, &mark, &" ".repeat(mark.chars().count()))
    };
    (0..).zip(items).map(marked).collect()
}

fn indented(text: &str, first: &str, rest: &str) -> String {
    let line =
        |(at, line): (usize, &str)| format!("{}{line}", if at == 0 { first } else { rest }).trim_end().to_owned();
    text.split('\n').enumerate().map(line).collect::<Vec<_>>().join("\n")
}

/// A line for each row.
fn table(table: &Table) -> Vec<String> {
    let line = |row: &Vec<Text>| {
        let mut cells = row.iter().map(|cell| words(cell).replace('\n', " ")).zip(&table.columns);
        let first = cells.next().map(|(cell, _)| cell);
        let rest = cells
            .filter(|(cell, _)| !cell.is_empty())
            .map(|(cell, column)| separated([column.head.to_lowercase(), cell], " "));
        separated(first.into_iter().chain([separated(rest, "; ")]), ": ")
    };
    table.rows.iter().map(line).collect()
}

fn joined(parts: [&String; 2]) -> String {
    separated(parts.map(String::clone), " · ")
}

fn lines(parts: impl IntoIterator<Item = String>) -> String {
    separated(parts, "\n")
}

/// Those that are not empty, with a blank line between.
pub fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    separated(parts, "\n\n")
}

fn separated(parts: impl IntoIterator<Item = String>, by: &str) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(by)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chronicle::document::{Column, Style};

    #[test]
    fn a_letter_reads_without_any_markup() {
        let text = |words: &str| vec![Span::styled(words, Style::BOLD)];
        let values = Table {
            columns: vec![Column::default(); 4],
            rows: vec![["Power", "+2", "Trade", "0"].map(text).into(), ["Scope", "−1", "", ""].map(text).into()],
        };
        let reply = Block::Legend { title: "Reply".into(), blocks: vec![Block::Paragraph(text("Well *met*."))] };
        let all =
            [Block::Subheading(text("1. Hearth tax")), Block::Paragraph(text("Success.")), reply, Block::Table(values)];
        assert_eq!(
            blocks(&all),
            "1. Hearth tax\nSuccess.\n\nReply:\nWell *met*.\n\n• Power: +2\n• Scope: −1\n• Trade: 0"
        );
    }
}
