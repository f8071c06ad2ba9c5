//! An article, cut into pages that can be read from a seat, and a picture by itself.

use iced::widget::{column, container, responsive, row};
use iced::{Center, Fill, FillPortion, Size};

use super::look::{MARGIN, Part, label, large};
use super::zoom::fit;
use crate::campaign::Result;
use crate::edition::article::Directory;
use crate::edition::{Edition, Exhibit};
use crate::gui::view;
use crate::gui::widget::{image, italic, muted};
use crate::picture::Rendition;
use crate::world::article::markup::{Block, Run, words};
use crate::world::text::{same_name, shortened};
use crate::world::{PageId, World};

/// In letters, of which the end of a block is worth [`BREAK`].
const PAGE: usize = 720;
const BREAK: usize = 50;

pub struct Article {
    title: String,
    kind: String,
    pages: Vec<Vec<Block>>,
    own: Option<Exhibit>,
    pub in_text: Vec<Exhibit>,
    directory: Directory,
}

impl Article {
    pub fn load(edition: &Edition, id: PageId) -> Result<Option<Self>> {
        let today = edition.today();
        let directory = edition.directory(today)?;
        let Some(page) = edition.page(&directory, id)? else { return Ok(None) };
        let exhibit = |picture| edition.exhibit_of(picture, Rendition::Full);
        let mut own = edition.page_picture(&page.head, today)?.map(exhibit).transpose()?;
        let mut in_text = edition
            .text_pictures(&page, today)?
            .into_iter()
            .map(exhibit)
            .collect::<std::result::Result<Vec<_>, _>>()?;
        // An only picture stands beside the words, rather than on a page of its own.
        if own.is_none() && in_text.len() == 1 {
            own = in_text.pop();
        }
        // A picture that the players have not been given must not leave a blank page.
        let is_shown = |block: &Block| match block {
            Block::Picture { name, .. } => in_text.iter().any(|it| same_name(&it.picture.name, name)),
            _ => true,
        };
        let pages = paged(page.parts.into_iter().flat_map(|part| part.blocks).filter(is_shown));
        Ok(Some(Self {
            kind: Some(page.head.kind()).filter(|it| *it != "other").unwrap_or("lore").into(),
            title: page.head.title,
            pages,
            own,
            in_text,
            directory,
        }))
    }

    pub fn has_content(&self) -> bool {
        !self.pages.is_empty() || self.own.is_some()
    }

    pub fn pages(&self) -> usize {
        self.pages.len()
    }

    pub fn view<'a>(&'a self, page: usize, world: &'a World) -> Part<'a> {
        let page = page.min(self.pages().saturating_sub(1));
        let place = (self.pages() > 1).then(|| format!(" · page {} of {}", page + 1, self.pages()));
        let head = column![label(format!("{}{}", self.kind, place.unwrap_or_default())), large(&self.title, 38.0)];
        let text: Part<'a> = match self.pages.get(page) {
            Some(blocks) => view::markup(blocks, &self.in_text, &self.directory, world).map(|_| ()),
            None => italic("Nothing has been written of it yet.").into(),
        };
        let text = column![container(fit(head, 1.0).left()).height(62), fit(text, 1.7).left().top()];
        let beside = self.own.as_ref().map(|own| container(picture(own)).width(FillPortion(2)));
        row![text.spacing(8).width(FillPortion(3)), beside].spacing(MARGIN).padding([0.0, MARGIN]).into()
    }
}

/// As large as its room, over its caption and credit.
pub fn picture(exhibit: &Exhibit) -> Part<'_> {
    let shown = move |room: Size| -> Part<'_> {
        let given = |words: &str| (!words.is_empty()).then(|| shortened(words, 200));
        let caption = given(&exhibit.picture.caption).map(|it| italic(it).size(20).line_height(1.1).center());
        let credit = given(&exhibit.picture.credit).map(|it| muted(it).center());
        let height = 30.0 * f32::from(caption.is_some()) + 20.0 * f32::from(credit.is_some());
        let words = container(fit(column![caption, credit].align_x(Center), 1.1)).height(height);
        let shown = image(&exhibit.image, room.width, (room.height - height - 4.0).max(1.0));
        container(column![shown, words].spacing(4).align_x(Center)).center(Fill).into()
    };
    responsive(shown).into()
}

fn length(block: &Block) -> usize {
    let letters = |runs: &[Run]| words(runs).chars().count();
    BREAK
        + match block {
            Block::Heading(_, runs) | Block::Paragraph(runs) => letters(runs),
            Block::Quotation(inner) => inner.iter().map(length).sum(),
            Block::List { items, .. } => items.iter().flatten().map(length).sum(),
            Block::Table { rows, .. } => (rows.len() + 1) * BREAK * 3 / 2,
            Block::Code(code) => code.lines().count() * BREAK,
            Block::Rule => 0,
            Block::Picture { .. } => PAGE,
        }
}

/// Groups things in order, so that no group is longer than a page unless one thing alone is.
fn grouped<T>(things: impl IntoIterator<Item = T>, length: impl Fn(&T) -> usize) -> Vec<Vec<T>> {
    let mut groups = Vec::<Vec<T>>::new();
    let mut used = 0;
    for thing in things {
        used += length(&thing);
        match groups.last_mut().filter(|_| used <= PAGE) {
            Some(group) => group.push(thing),
            None => {
                used = length(&thing);
                groups.push(vec![thing]);
            }
        }
    }
    groups
}

/// A block that is longer than a page, as several: cut after a sentence, an item, a row or a line.
fn cut(block: Block) -> Vec<Block> {
    if length(&block) <= PAGE {
        return vec![block];
    }
    match block {
        Block::Paragraph(runs) => {
            let sentences = runs.iter().flat_map(|run| {
                let sentences = run
                    .text
                    .split_inclusive(". ")
                    .flat_map(|it| grouped(it.split_inclusive(' '), |word| word.chars().count()));
                sentences.map(|words| Run { text: words.concat(), ..run.clone() })
            });
            grouped(sentences, |run| run.text.chars().count()).into_iter().map(Block::Paragraph).collect()
        }
        Block::Quotation(inner) => paged(inner).into_iter().map(Block::Quotation).collect(),
        Block::List { mut first, items } => {
            let list = |items: Vec<Vec<Block>>| {
                let next = first.map(|number| number.saturating_add(items.len() as u64));
                Block::List { first: std::mem::replace(&mut first, next), items }
            };
            grouped(items, |item| item.iter().map(length).sum()).into_iter().map(list).collect()
        }
        Block::Table { columns, head, rows } => {
            let table = |rows| Block::Table { columns: columns.clone(), head: head.clone(), rows };
            grouped(rows, |_| 2 * BREAK).into_iter().map(table).collect()
        }
        Block::Code(code) => {
            grouped(code.lines(), |_| BREAK).into_iter().map(|it| Block::Code(it.join("\n"))).collect()
        }
        block => vec![block],
    }
}

fn paged(blocks: impl IntoIterator<Item = Block>) -> Vec<Vec<Block>> {
    let mut pages = grouped(blocks.into_iter().flat_map(cut), length);
    // A heading goes with what it heads.
    for at in 1..pages.len() {
        if let Some(heading) = pages[at - 1].pop_if(|last| matches!(last, Block::Heading(..))) {
            pages[at].insert(0, heading);
        }
    }
    pages.retain(|page| !page.is_empty());
    pages
}
