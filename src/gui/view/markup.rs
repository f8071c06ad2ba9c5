//! The text of an article, set for reading.

use iced::alignment::Horizontal;
use iced::font::{Style as Slant, Weight};
use iced::widget::text::{Span, Wrapping};
use iced::widget::{Column, column, container, rich_text, row, space, span};
use iced::{Element, Fill, FillPortion, Font, Pixels, Theme, border, padding};

use super::exhibit;
use crate::edition::Exhibit;
use crate::edition::article::Directory;
use crate::gui::theme::{self, GAP, RADIUS, colours};
use crate::gui::widget::{body, findable, image, italic, rule, secondary, serif};
use crate::picture::Image;
use crate::world::article::markup::{Align, Block, Link, Run, words};
use crate::world::text::{quoted, same_name, with_plain_breaks};
use crate::world::{Audience, PageId, World};

const MONO: Font = Font::with_name("DejaVu Sans Mono");
/// Between the blocks of a text.
const LEADING: f32 = 12.0;
/// The most room that a picture takes.
const PICTURE: [f32; 2] = [760.0, 420.0];

/// A font, with its size and the height of its lines.
#[derive(Clone, Copy)]
struct Type(Font, f32, f32);

const TEXT: Type = Type(theme::SERIF, 18.0, 26.0);
const QUOTED: Type = Type(theme::SERIF_ITALIC, 18.0, 26.0);
const CELL: Type = Type(theme::SERIF, theme::PROSE, 22.0);
const COLUMN_HEAD: Type = Type(theme::SERIF_BOLD, theme::PROSE, 22.0);

#[derive(Clone, Debug)]
pub enum Click {
    Link(Link),
    /// The GM wants to choose the picture of this name.
    Picture(String),
}

pub fn markup<'a>(
    blocks: &'a [Block],
    pictures: &[Exhibit],
    directory: &Directory,
    world: &World,
) -> Element<'a, Click> {
    let picture = |name: &str, caption: &str| match pictures.iter().find(|it| same_name(&it.picture.name, name)) {
        Some(it) => {
            let captioned = Exhibit { picture: it.picture.captioned(caption), image: it.image.clone() };
            exhibit(&captioned, world, PICTURE[0], PICTURE[1])
        }
        None if world.audience == Audience::Gm => {
            secondary(format!("Choose the picture {}…", quoted(name)), Click::Picture(name.into())).into()
        }
        None => space().into(),
    };
    let is_secret = |id| directory.head(id).is_some_and(|head| !head.secrecy.is_public(world.today));
    Setter { picture: &picture, is_secret: &is_secret }.blocks(blocks, TEXT).into()
}

/// A text that is no part of a campaign. `find` gives a picture by its name.
pub fn plain_markup<'a>(blocks: &'a [Block], find: impl Fn(&str) -> Option<Image>) -> Element<'a, Click> {
    let picture = |name: &str, caption: &str| {
        let picture = find(name).map(|found| image(&found, PICTURE[0], PICTURE[1]));
        column![picture, italic(caption.to_owned())].spacing(4).align_x(Horizontal::Center).into()
    };
    Setter { picture: &picture, is_secret: &|_| false }.blocks(blocks, TEXT).into()
}

struct Setter<'d> {
    /// By its name and caption.
    picture: &'d dyn Fn(&str, &str) -> Element<'static, Click>,
    is_secret: &'d dyn Fn(PageId) -> bool,
}

impl Setter<'_> {
    fn blocks<'a>(&self, blocks: &'a [Block], text: Type) -> Column<'a, Click> {
        column(blocks.iter().map(|block| self.block(block, text))).spacing(LEADING).width(Fill)
    }

    fn block<'a>(&self, block: &'a Block, text: Type) -> Element<'a, Click> {
        match block {
            Block::Paragraph(runs) => self.runs(runs, text),
            Block::Heading(level @ ..=2, runs) => {
                let size = if *level == 1 { 25.0 } else { 22.0 };
                let heading = self.runs(runs, Type(theme::SERIF_BOLD, size, size + 6.0));
                column![heading, rule()].spacing(2).padding(padding::top(GAP)).into()
            }
            Block::Heading(_, runs) => {
                container(self.runs(runs, Type(theme::SERIF_BOLD, 19.0, 24.0))).padding(padding::top(4)).into()
            }
            Block::Quotation(inner) => {
                let quoted = container(self.blocks(inner, QUOTED)).padding([6, 16]);
                let quoted = quoted.style(|theme| container::background(colours(theme).hovered));
                let bar = |theme: &Theme| container::background(colours(theme).gold);
                container(quoted).padding(padding::left(3)).style(bar).into()
            }
            Block::List { first, items } => {
                let item = |(at, blocks): (u64, &'a Vec<Block>)| {
                    let sign = first.map_or("•".into(), |first| format!("{}.", first.saturating_add(at)));
                    let sign = serif(sign).size(text.1).line_height(Pixels(text.2)).wrapping(Wrapping::None);
                    let sign = column![space().width(22), sign].align_x(Horizontal::Right);
                    row![sign, self.blocks(blocks, text).spacing(4)].spacing(GAP).into()
                };
                column((0..).zip(items).map(item)).spacing(4).into()
            }
            Block::Table { columns, head, rows } => self.table(columns, head, rows),
            Block::Code(code) => container(body(code.as_str()).font(MONO).size(13))
                .padding([8, 12])
                .width(Fill)
                .style(|theme| container::background(colours(theme).hovered).border(border::rounded(RADIUS)))
                .into(),
            Block::Rule => container(rule()).padding([GAP, 120.0]).into(),
            Block::Picture { name, caption } => container((self.picture)(name, caption)).center_x(Fill).into(),
        }
    }

    fn table<'a>(&self, columns: &[Align], head: &'a [Vec<Run>], rows: &'a [Vec<Vec<Run>>]) -> Element<'a, Click> {
        // A column has room for its longest word, and beyond that a share by the length of its longest cell.
        let share = |at: usize| {
            let cells = rows.iter().map(Vec::as_slice).chain([head]).filter_map(|row| row.get(at));
            let need = |cell: String| {
                let word = cell.split_whitespace().map(|word| word.chars().count()).max().unwrap_or(0);
                word.max(cell.chars().count().min(18) + cell.chars().count() / 6)
            };
            cells.map(|cell| need(words(cell))).max().unwrap_or(0).min(40) as u16 + 4
        };
        let shares: Vec<u16> = (0..columns.len()).map(share).collect();
        let line = |cells: &'a [Vec<Run>], text: Type| {
            let cell = |((runs, align), share): ((&'a Vec<Run>, &Align), &u16)| {
                let side = match align {
                    Align::Left => Horizontal::Left,
                    Align::Centre => Horizontal::Center,
                    Align::Right => Horizontal::Right,
                };
                container(self.runs(runs, text)).width(FillPortion(*share)).align_x(side).into()
            };
            container(row(cells.iter().zip(columns).zip(&shares).map(cell)).spacing(14)).padding([5, 10])
        };
        let head = line(head, COLUMN_HEAD).style(|theme| container::background(colours(theme).hovered));
        let rows = rows.iter().flat_map(|cells| [line(cells, CELL).into(), rule()]);
        column![rule(), head, rule()].extend(rows).into()
    }

    fn runs<'a>(&self, runs: &'a [Run], Type(font, size, line): Type) -> Element<'a, Click> {
        let spans: Vec<_> = runs.iter().map(|run| self.span(run, font, size)).collect();
        let text = rich_text(spans).on_link_click(Click::Link).font(font).size(size);
        findable(text.line_height(Pixels(line)).wrapping(Wrapping::WordOrGlyph), words(runs))
    }

    fn span<'a>(&self, run: &'a Run, base: Font, size: f32) -> Span<'a, Link> {
        let c = theme::colours_in_use();
        // Emphasis within italics is upright.
        let is_italic = run.style.italic != (base.style == Slant::Italic) && theme::has_italics(&run.text);
        let style = if is_italic { Slant::Italic } else { Slant::Normal };
        let weight = if run.style.bold { Weight::Semibold } else { base.weight };
        let words = span(with_plain_breaks(run.text.as_str())).strikethrough(run.style.struck);
        let words =
            if run.style.code { words.font(MONO).size(size - 4.0) } else { words.font(Font { style, weight, ..base }) };
        match &run.link {
            None => words,
            Some(Link::Page(id)) if (self.is_secret)(*id) => words.color(c.secret).underline(true),
            Some(Link::Page(_)) => words.color(c.accent_ink),
            Some(Link::Missing(_)) => words.color(c.muted).underline(true),
            Some(Link::Web(_)) => words.color(c.series[0]),
        }
        .link_maybe(run.link.clone())
    }
}
