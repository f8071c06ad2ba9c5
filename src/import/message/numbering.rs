//! Tells the numbers that start orders from those of a list within an order.

use std::collections::BTreeMap;

use super::line::Aside;
use super::marker::{Marker, Style};
use super::outline::Outline;

/// How many numbers a player may skip.
const LONGEST_SKIP: u32 = 3;
/// A list that starts higher than this is more likely a year or a sum.
const HIGHEST_START: u32 = 20;

struct Item<'a> {
    at: usize,
    marker: &'a Marker<'a>,
}

/// A list as far as it has come.
#[derive(Clone, Copy)]
struct List {
    style: Style,
    mark: Option<char>,
    number: u32,
    indent: usize,
    /// A blank line came before its latest item.
    is_spaced: bool,
}

/// The first line of each numbered order.
pub fn numbered_heads(outline: &Outline) -> Vec<usize> {
    let items = items(outline);
    let Some(first) = first_head(outline, &items) else { return Vec::new() };
    let items = &items[first..];
    let last_with: BTreeMap<_, _> = items.iter().map(|it| ((it.marker.style, it.marker.number), it.at)).collect();
    let list = |item: &Item, number: u32| List {
        style: item.marker.style,
        mark: item.marker.mark,
        number: item.marker.through.filter(|last| *last > number).unwrap_or(number),
        indent: outline.lines[item.at].indent,
        is_spaced: outline.follows_a_gap(item.at),
    };
    let mut orders = list(&items[0], items[0].marker.number.unwrap_or(1));
    let mut heads = vec![items[0].at];
    let mut inner = None::<List>;
    for (index, item) in items.iter().enumerate().skip(1) {
        let number = item.marker.number.unwrap_or(orders.number + 1);
        let this = list(item, number);
        let is_like = |other: &List| (this.style, this.mark) == (other.style, other.mark);
        let comes_again = last_with.get(&(orders.style, Some(number))).is_some_and(|last| *last > item.at);
        let has_fields =
            outline.labels[item.at].is_some() || outline.labels.get(item.at + 1).is_some_and(Option::is_some);
        let is_next = number == orders.number + 1;
        let is_head = match inner.filter(|inner| is_like(inner) && number == inner.number + 1) {
            // "For action 2, use the fleet" may come back to an earlier order.
            _ if this.style == Style::Named => {
                number > orders.number || !item.marker.before.trim().eq_ignore_ascii_case("for")
            }
            _ if this.indent > orders.indent + 1 && (!is_next || inner.is_some() || comes_again) => false,
            Some(inner) if this.indent < inner.indent => is_next,
            // It would carry on either list.
            Some(inner) => {
                let is_apart = this.is_spaced && !inner.is_spaced || has_fields && inner.number > 1 && this.is_spaced;
                is_next && !comes_again && (is_apart || is_like(&orders) && !orders.is_spaced)
            }
            None if number == 1 => {
                let is_lazy = orders.number == 1 && items.get(index + 1).is_none_or(|it| it.marker.number == Some(1));
                this.style == orders.style && (follows_a_heading(outline, item.at) || is_lazy && is_like(&orders))
            }
            None if this.style == orders.style => (orders.number..=orders.number + LONGEST_SKIP).contains(&number),
            None => is_next && !comes_again && matches!(this.style, Style::Digits | Style::Roman),
        };
        if is_head {
            heads.push(item.at);
            orders = this;
            inner = None;
        } else if item.marker.number.is_some() {
            inner = Some(this);
        }
    }
    heads
}

fn items<'a>(outline: &'a Outline) -> Vec<Item<'a>> {
    let marked =
        outline.markers.iter().enumerate().filter_map(|(at, marker)| Some(Item { at, marker: marker.as_ref()? }));
    let mut items: Vec<_> = marked.filter(|item| item.marker.style != Style::Bullet).collect();
    // With no mark after it, a number starts an order only in a list that is all so: "1 tax", "2 raid".
    let is_bare = |item: &Item| item.marker.style == Style::Digits && item.marker.mark.is_none();
    let bare_numbers = items.iter().filter(|it| is_bare(it)).filter_map(|it| it.marker.number);
    let has_bare_list = bare_numbers.take(2).eq([1, 2]) && items.first().is_some_and(is_bare);
    let is_wrapped = |item: &Item| {
        let line = &outline.lines[item.at];
        let is_lower = line.plain.starts_with(char::is_lowercase) && !line.runs_on && item.marker.mark.is_none();
        let before =
            item.at.checked_sub(1).filter(|at| outline.markers[*at].as_ref().is_none_or(|it| !it.rest.is_empty()));
        let is_cut = |before: usize| outline.lines[before].plain.len() > 55 && outline.lines[before].wraps_into(line);
        is_lower && !line.plain.contains(':') && before.is_some_and(is_cut)
    };
    items.retain(|item| (has_bare_list || !is_bare(item)) && !is_wrapped(item));
    items
}

/// Its place among the items. A list of questions may come before "Action 1".
fn first_head(outline: &Outline, items: &[Item]) -> Option<usize> {
    let named = items.iter().position(|it| it.marker.style == Style::Named);
    if let Some(named) = named.filter(|at| items[*at].marker.number == Some(1) && (*at < 2 || at + 1 < items.len())) {
        return Some(named);
    }
    let starts_a_list = |item: &Item| match item.marker.style {
        Style::Named | Style::Digits => item.marker.number.is_some_and(|number| number <= HIGHEST_START),
        Style::Roman | Style::Letter => item.marker.number == Some(1),
        Style::Ordinal | Style::Bullet => false,
    };
    let is_first = |item: &Item| item.marker.style == Style::Ordinal && item.marker.number == Some(1);
    let ordinal = items.iter().position(is_first).filter(|at| {
        items[at + 1..].iter().any(|it| it.marker.style == Style::Ordinal || it.marker.style == Style::Named)
    });
    let first = items.iter().position(starts_a_list).into_iter().chain(ordinal).min()?;
    let at = items[first].at;
    let is_under_a_bullet = outline.markers[..at].iter().zip(outline.lines).any(|(marker, line)| {
        marker.as_ref().is_some_and(|it| it.style == Style::Bullet) && line.indent < outline.lines[at].indent
    });
    let is_within =
        outline.first_label().is_some_and(|label| label < at) || is_under_a_bullet || outline.is_within_prose(at);
    if is_within { named } else { Some(first) }
}

fn follows_a_heading(outline: &Outline, at: usize) -> bool {
    outline.lines[..at].iter().rfind(|line| !line.is_blank()).is_some_and(|line| line.aside == Some(Aside::Heading))
}
