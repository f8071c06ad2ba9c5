//! The names that fit what has been typed so far.

use iced::Fill;
use iced::widget::text::Wrapping;
use iced::widget::{Column, column, container, row};

use crate::edition::article::Directory;
use crate::gui::view::secret_mark;
use crate::gui::widget::{body, line, list_row, small};
use crate::world::{PageId, World, text};

#[derive(Clone, Debug)]
pub struct Suggestion {
    pub page: PageId,
    /// Its title, or the other name that fits.
    pub name: String,
}

/// What follows a `[[` that is not closed yet, at the end of the text before the cursor.
pub fn unfinished_link(before_cursor: &str) -> Option<&str> {
    before_cursor.rsplit_once("[[").map(|(_, typed)| typed).filter(|typed| !typed.contains([']', '|']))
}

/// Those that begin with the letters first, then those with a word that does. Pages that are written come before others.
pub fn suggestions(directory: &Directory, typed: &str, most: usize) -> Vec<Suggestion> {
    let typed = text::fold(typed.trim());
    let fit = |name: &str| {
        let folded = text::fold(name);
        // "he" is in every title that starts with "The".
        let skipped = if folded.starts_with("the ") && !folded.starts_with(&typed) { "the ".len() } else { 0 };
        let at = skipped + folded[skipped..].find(&typed)?;
        let rank = match &folded[..at] {
            "" | "the " if folded.len() == at + typed.len() => 0,
            "" | "the " => 1,
            before if before.ends_with(char::is_alphanumeric) => 3,
            _ => 2,
        };
        Some((rank, folded))
    };
    let mut fitting = Vec::new();
    for head in directory.all() {
        let names = [&head.title].into_iter().chain(head.other_names());
        let best = names.filter_map(|name| Some((fit(name)?, name))).min_by_key(|((rank, _), _)| *rank);
        fitting.extend(best.map(|((rank, folded), name)| (rank, head.article.is_none(), folded, head.id, name)));
    }
    fitting.sort_unstable();
    fitting.into_iter().take(most).map(|(.., page, name)| Suggestion { page, name: name.clone() }).collect()
}

pub fn view<'a, M: Clone + 'a>(
    (all, lit): (&'a [Suggestion], usize),
    world: &World,
    directory: &'a Directory,
    take: impl Fn(usize) -> M,
) -> Column<'a, M> {
    let one = |(at, it): (usize, &'a Suggestion)| {
        let head = directory.head(it.page)?;
        let name = container(body(it.name.as_str()).wrapping(Wrapping::None)).width(Fill).clip(true);
        let words = line(row![name, secret_mark(&head.secrecy, world), small(head.kind())]);
        Some(list_row(words, at == lit, take(at)).into())
    };
    column(all.iter().enumerate().filter_map(one))
}
