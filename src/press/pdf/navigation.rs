//! A PDF's links and nested bookmarks.

use std::collections::HashMap;

use lopdf::{Document, Object, ObjectId, dictionary, text_string};

use crate::press::page::{Bookmark, Pages, Place, Rect};

/// Room above the line that a link leads to, in points.
const HEADROOM: f32 = 12.0;

pub fn add(pdf: &mut Document, pages: &Pages, ids: &[ObjectId]) -> lopdf::Result<()> {
    let height = pages.size.1;
    let whole = |length: f32| Object::Integer(length.round() as i64);
    let destination = |place: Place| {
        let top = whole((height - place.y + HEADROOM).min(height));
        Object::Array(vec![ids[place.page].into(), "XYZ".into(), Object::Null, top, Object::Null])
    };
    // A long book has a hundred thousand links to a few thousand places, so they share what they can.
    let (no_border, mut places) = (pdf.add_object(vec![Object::Integer(0); 3]), HashMap::new());
    for (page, &id) in pages.pages.iter().zip(ids) {
        let over = |area: Rect| {
            let corners = [area.x, height - area.y - area.height, area.x + area.width, height - area.y];
            dictionary! { "Subtype" => "Link", "Rect" => corners.map(whole).to_vec(), "Border" => no_border }
        };
        let links = page.links.iter().map(|&(area, place)| {
            let to =
                *places.entry((place.page, place.y.to_bits())).or_insert_with(|| pdf.add_object(destination(place)));
            let mut link = over(area);
            link.set("Dest", to);
            Object::Reference(pdf.add_object(link))
        });
        let mut links: Vec<_> = links.collect();
        for (area, address) in &page.addresses {
            let mut link = over(*area);
            link.set("A", dictionary! { "S" => "URI", "URI" => Object::string_literal(&**address) });
            links.push(link.into());
        }
        pdf.get_dictionary_mut(id)?.set("Annots", links);
    }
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
