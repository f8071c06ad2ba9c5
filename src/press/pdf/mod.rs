//! Pages written as a PDF.
//!
//! printpdf builds the fonts, the metadata and one page, which is the model for all. The pages themselves are written
//! here as bytes, on all cores: printpdf's list of operations takes several allocations for every glyph.

mod content;
mod file;
mod fonts;
mod map;
mod navigation;
mod pictures;

use std::collections::{BTreeSet, HashMap};
use std::io::{self, Write};

use chrono::{DateTime, Utc};
use content::{Content, Spelt};
use file::{Bundle, File, PackedBundle, Packer, spelt};
use fonts::Subsets;
use lopdf::{Dictionary, Object, ObjectId, Stream, dictionary};
use printpdf::{OffsetDateTime, PdfDocument, PdfPage, PdfSaveOptions, Pt};
use rayon::prelude::*;

use super::Error;
use super::album::Album;
use super::page::{Item, Page, Pages};
use super::text::Lexicon;
use crate::atlas::Symbol;
use crate::cores::side_by_side;
use crate::progress::Progress;
use crate::world::Arms;

/// So many are made side by side, and then written.
const PAGES_AT_A_TIME: usize = 256;

/// What the pages draw on. All is numbered beforehand, so that the pages can be made in any order.
struct Resources<'a> {
    subsets: Subsets<'a>,
    spelt: Lexicon<Option<Spelt>>,
    arms: HashMap<Arms, usize>,
    album: Album,
    symbols: Vec<Symbol>,
}

/// The numbers of one page's objects.
#[derive(Clone, Copy)]
struct Numbers {
    page: ObjectId,
    content: ObjectId,
    bundle: ObjectId,
    /// Its other links follow.
    first_link: u32,
}

struct Packed {
    content: Stream,
    /// The page's own object, and its links.
    bundle: PackedBundle,
    opacities: BTreeSet<u8>,
}

pub fn write(pages: &Pages, date: DateTime<Utc>, out: impl Write, progress: &Progress) -> Result<(), Error> {
    let resources = Resources::of(pages);
    let mut pdf = frame(pages, &resources.subsets, date)?;
    let model = take_page(&mut pdf)?;
    let numbers: Vec<_> = pages.pages.iter().map(|page| Numbers::reserve(&mut pdf, page)).collect();
    let ids: Vec<_> = numbers.iter().map(|it| it.page).collect();
    let pack = |packer: &mut Packer, (page, numbers): (&Page, &Numbers)| -> io::Result<Packed> {
        let Content { bytes, opacities, .. } = Content::page(page, pages, &resources);
        let mut bundle = Bundle::default();
        let mut own = model.clone();
        own.set("Contents", numbers.content);
        own.set("Annots", navigation::links(page, pages, &ids, numbers.first_link, &mut bundle)?);
        bundle.add(numbers.page, &spelt(own)?);
        Ok(Packed { content: packer.pack(Dictionary::new(), &bytes)?, bundle: bundle.pack(packer)?, opacities })
    };

    let mut file = File::begin(out)?;
    let mut opacities = BTreeSet::new();
    let writing = progress.stage(0, 2);
    let write_pages = || -> Result<(), Error> {
        let turns = pages.pages.chunks(PAGES_AT_A_TIME).zip(numbers.chunks(PAGES_AT_A_TIME));
        for (turn, (some, numbers)) in turns.enumerate() {
            writing.report(turn * PAGES_AT_A_TIME, pages.count())?;
            let packed: Vec<_> = some.par_iter().zip(numbers).with_min_len(8).map_init(Packer::new, pack).collect();
            for (packed, numbers) in packed.into_iter().zip(numbers) {
                let packed = packed?;
                file.object(numbers.content, packed.content)?;
                file.bundle(numbers.bundle, packed.bundle)?;
                opacities.extend(packed.opacities);
            }
        }
        Ok(())
    };
    let pack_terrain = || pages.backdrop.as_ref().map(|it| map::Terrain::pack(it, &resources.symbols)).transpose();
    let (written, terrain) = side_by_side(write_pages, pack_terrain);
    written?;

    let tree = pdf.get_dictionary_mut(model.get(b"Parent")?.as_reference()?)?;
    tree.set("Kids", Vec::from_iter(ids.iter().copied().map(Object::from)));
    tree.set("Count", ids.len() as i64);
    let common = model.get(b"Resources")?.as_reference()?;
    let packer = &mut Packer::new();
    let shared = pdf.get_dictionary(common)?.get(b"XObject")?.as_reference()?;
    add_arms(&mut pdf, shared, resources.arms, packer)?;
    pictures::add(&mut pdf, shared, &resources.album, &progress.stage(1, 2))?;
    if let Some(terrain) = terrain? {
        let states = map::add(&mut pdf, shared, terrain, &resources.symbols, opacities, packer)?;
        pdf.get_dictionary_mut(common)?.set("ExtGState", states);
    }
    navigation::add_bookmarks(&mut pdf, pages, &ids)?;
    pdf.compress();
    pdf.objects.into_iter().try_for_each(|(id, object)| file.object(id, object))?;
    Ok(file.end(&pdf.trailer, packer)?)
}

impl<'a> Resources<'a> {
    fn of(pages: &'a Pages) -> Self {
        let mut arms = HashMap::new();
        let mut album = Album::default();
        let mut symbols = Vec::new();
        for item in pages.pages.iter().flat_map(|page| &page.items) {
            match item {
                Item::Arms(shown, _) if !arms.contains_key(shown) => drop(arms.insert(shown.clone(), arms.len())),
                Item::Image(image, area) => {
                    album.note(image, [area.width, area.height].map(|side| side * pictures::PIXELS_TO_A_POINT));
                }
                Item::Sketch(sketch, _) => map::note_symbols(&sketch.shapes, &mut symbols),
                Item::Arms(..) | Item::Text(_) | Item::Path(_) => {}
            }
        }
        pages.backdrop.iter().for_each(|backdrop| map::note_symbols(&backdrop.shapes, &mut symbols));
        let subsets = Subsets::of(pages);
        Self { spelt: pages.words.map(|word| Spelt::of(word, &subsets)), subsets, arms, album, symbols }
    }
}

impl Numbers {
    fn reserve(pdf: &mut lopdf::Document, page: &Page) -> Self {
        let [own, content, bundle] = [(); 3].map(|()| pdf.new_object_id());
        pdf.max_id += (page.links.len() + page.addresses.len()) as u32;
        Self { page: own, content, bundle, first_link: bundle.0 + 1 }
    }
}

/// Takes the one page out of a frame, and drops what was on it.
fn take_page(pdf: &mut lopdf::Document) -> Result<Dictionary, Error> {
    let id = pdf.page_iter().next().ok_or(lopdf::Error::PageNumberNotFound(1))?;
    let page = pdf.get_dictionary(id)?.clone();
    pdf.objects.remove(&id);
    pdf.objects.remove(&page.get(b"Contents")?.as_reference()?);
    Ok(page)
}

/// The fonts and the metadata, in a file of one page.
fn frame(pages: &Pages, subsets: &Subsets, date: DateTime<Utc>) -> Result<lopdf::Document, Error> {
    let mut document = PdfDocument::new(&pages.title);
    let info = &mut document.metadata.info;
    let date = OffsetDateTime::from_unix_timestamp(date.timestamp()).map_err(|cause| Error::Pdf(cause.to_string()))?;
    (info.creation_date, info.modification_date) = (date, date);
    info.creator = "Annals".into();
    info.producer = "Annals".into();
    info.subject = pages.copy.clone();

    let specimen = subsets.embed(&mut document.resources)?;
    document.pages = vec![PdfPage::new(Pt(pages.size.0).into(), Pt(pages.size.1).into(), specimen)];
    let options = PdfSaveOptions { optimize: false, subset_fonts: false, ..PdfSaveOptions::default() };
    let mut pdf = printpdf::to_lopdf_doc(&document, &options, &mut Vec::new());

    let info = pdf.trailer.get(b"Info")?.as_reference()?;
    for unused in ["GTS_PDFXVersion", "Identifier", "Trapped", "Author", "Keywords"] {
        pdf.get_dictionary_mut(info)?.remove(unused.as_bytes());
    }
    let catalog = pdf.catalog_mut()?;
    catalog.set("Lang", Object::string_literal("en-GB"));
    catalog.set("ViewerPreferences", dictionary! { "DisplayDocTitle" => true });
    Ok(pdf)
}

/// Each coat of arms is stored once, in the table that all the pages share.
fn add_arms(
    pdf: &mut lopdf::Document,
    table: ObjectId,
    arms: HashMap<Arms, usize>,
    packer: &mut Packer,
) -> Result<(), Error> {
    let mut arms: Vec<_> = arms.into_iter().collect();
    arms.sort_by_key(|&(_, number)| number);
    for (arms, number) in arms {
        let bounds = [-5, -5, 105, 105].map(Object::Integer).to_vec();
        let mut form = dictionary! { "Type" => "XObject", "Subtype" => "Form", "BBox" => bounds };
        form.set("Resources", Dictionary::new());
        let id = pdf.add_object(packer.pack(form, &Content::arms(&arms))?);
        pdf.get_dictionary_mut(table)?.set(format!("A{number}"), id);
    }
    Ok(())
}
