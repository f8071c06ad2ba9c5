//! Which page of the campaign each note is.

use std::collections::{HashMap, HashSet};

use crate::campaign::Result;
use crate::edition::Edition;
use crate::edition::article::Directory;
use crate::import::wiki::Note;
use crate::world::article::links;
use crate::world::wiki::Origin;
use crate::world::{Header, PageId, text};

/// For each note, its page, or None if it is a new article.
pub fn pages_of(
    notes: &[Note],
    edition: &Edition,
    directory: &Directory,
    header: &Header,
) -> Result<Vec<Option<PageId>>> {
    let by_origin: HashMap<_, _> =
        directory.all().map(|head| (Origin::of_page(&header.title, head.id), head.id)).collect();
    let players = edition.players()?;
    let has_borne = |page: PageId, title: &str| {
        directory
            .names_of(page)
            .iter()
            .any(|it| !it.is_other && links::accented_key(&it.name) == links::accented_key(title))
    };
    let named = |note: &Note| directory.resolve(&note.title, directory.round);
    let mut pages = Vec::new();
    for note in notes {
        let origin = note.seal.as_ref().and_then(|seal| Some((seal, seal.origin.as_ref()?)));
        let mut page = origin.and_then(|(_, origin)| by_origin.get(&origin.page).copied());
        // One of the two has a new title. But the file may be a copy, and the id may have passed to another article.
        if let Some((id, (seal, origin))) = page.filter(|id| !has_borne(*id, &note.title)).zip(origin) {
            let present = edition.page(directory, id)?.map(|page| Origin::of_text(&page.manuscript(&players)));
            page = page.filter(|_| seal.is_in_place && (seal.is_intact || present.as_ref() == Some(&origin.text)));
        }
        let bears_it = |id: &PageId| directory.head(*id).is_some_and(|head| text::same_name(&head.title, &note.title));
        pages.push(page.or_else(|| named(note).filter(bears_it)));
    }
    // An earlier name, or one with another "The", will do for a page that no note has claimed.
    let claims = notes.iter().zip(&pages).filter(|(note, _)| note.seal.as_ref().is_none_or(|seal| !seal.is_intact));
    let mut claimed: HashSet<PageId> = claims.filter_map(|(_, page)| *page).collect();
    for (note, page) in notes.iter().zip(&mut pages).filter(|(_, page)| page.is_none()) {
        *page = named(note).filter(|id| has_borne(*id, &note.title) && claimed.insert(*id));
    }
    Ok(pages)
}
