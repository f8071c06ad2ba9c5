//! A PDF's links and nested bookmarks.

use std::io;

use lopdf::{Document, Object, ObjectId, dictionary, text_string};

use super::file::{Bundle, spelt};
use crate::press::page::{Bookmark, Page, Pages, Place, Rect};

/// Room above the line that a link leads to, in points.
const HEADROOM: f32 = 12.0;

/// Puts a page's links into its bundle, numbered from `first`, and gives the list of them. A long book has a million,
/// so they are spelt out here, not built as dictionaries.
pub fn links(page: &Page, pages: &Pages, ids: &[ObjectId], first: u32, bundle: &mut Bundle) -> io::Result<Vec<Object>> {
    let height = pages.size.1;
    let mut listed = Vec::new();
    let mut add = |area: Rect, leads: &[u8]| {
        let corners = [area.x, height - area.y - area.height, area.x + area.width, height - area.y];
        let [left, foot, right, top] = corners.map(|length| length.round() as i32);
        let id = (first + listed.len() as u32, 0);
        let over = format!("/Rect[{left} {foot} {right} {top}]");
        bundle.add(id, &[&b"<</Subtype/Link/Border[0 0 0]"[..], over.as_bytes(), leads, b">>"].concat());
        listed.push(Object::Reference(id));
    };
    for &(area, place) in &page.links {
        add(area, format!("/Dest[{} 0 R/XYZ null {} null]", ids[place.page].0, top_of(place, pages)).as_bytes());
    }
    for (area, address) in &page.addresses {
        let action = spelt(dictionary! { "S" => "URI", "URI" => Object::string_literal(&**address) })?;
        add(*area, &[&b"/A"[..], &action].concat());
    }
    Ok(listed)
}

fn top_of(place: Place, pages: &Pages) -> i64 {
    (pages.size.1 - place.y + HEADROOM).min(pages.size.1).round() as i64
}

pub fn add_bookmarks(pdf: &mut Document, pages: &Pages, ids: &[ObjectId]) -> lopdf::Result<()> {
    let destination = |place: Place| {
        Object::Array(vec![
            ids[place.page].into(),
            "XYZ".into(),
            Object::Null,
            top_of(place, pages).into(),
            Object::Null,
        ])
    };
    if pages.count() > 1 && !pages.bookmarks.is_empty() {
        let root = pdf.add_object(dictionary! { "Type" => "Outlines" });
        branch(pdf, root, &pages.bookmarks, true, &destination)?;
        let catalog = pdf.catalog_mut()?;
        catalog.set("Outlines", root);
        catalog.set("PageMode", "UseOutlines");
    }
    Ok(())
}

fn branch(
    pdf: &mut Document,
    parent: ObjectId,
    bookmarks: &[Bookmark],
    open: bool,
    destination: &impl Fn(Place) -> Object,
) -> lopdf::Result<()> {
    let ids: Vec<_> = bookmarks.iter().map(|_| pdf.new_object_id()).collect();
    let (Some(&first), Some(&last)) = (ids.first(), ids.last()) else { return Ok(()) };
    for (index, bookmark) in bookmarks.iter().enumerate() {
        let mut node = dictionary! { "Title" => text_string(&bookmark.title), "Parent" => parent };
        node.set("Dest", destination(bookmark.place));
        for (key, neighbour) in [("Prev", index.checked_sub(1)), ("Next", Some(index + 1))] {
            if let Some(&id) = neighbour.and_then(|at| ids.get(at)) {
                node.set(key, id);
            }
        }
        pdf.set_object(ids[index], node);
        branch(pdf, ids[index], &bookmark.children, false, destination)?;
    }
    let parent = pdf.get_dictionary_mut(parent)?;
    parent.set("First", first);
    parent.set("Last", last);
    parent.set("Count", ids.len() as i64 * if open { 1 } else { -1 });
    Ok(())
}
