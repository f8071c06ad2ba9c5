//! Pages written as a PDF.
//!
//! printpdf builds the page tree, the font objects and the metadata. The pages' content is written here as bytes and
//! put in afterwards: printpdf's list of operations takes several allocations for every glyph.

mod content;
mod fonts;
mod map;
mod navigation;
mod pictures;

use std::collections::HashMap;
use std::io::Write;

use chrono::{DateTime, Utc};
use flate2::{Compression, write::ZlibEncoder};
use lopdf::{Dictionary, Object, ObjectId, Stream, dictionary};
use printpdf::{OffsetDateTime, PdfDocument, PdfPage, PdfSaveOptions, Pt};

use super::Error;
use super::album::Album;
use super::page::Pages;
use crate::progress::Progress;
use crate::world::Arms;
use content::Content;
use fonts::Subsets;

/// What the pages draw on, numbered in order of first use so that the same pages give the same bytes.
struct Resources<'a> {
    subsets: Subsets<'a>,
    arms: HashMap<Arms, usize>,
    album: Album,
    supplies: map::Supplies,
}

pub fn write(pages: &Pages, date: DateTime<Utc>, progress: &Progress) -> Result<Vec<u8>, Error> {
    let mut resources = Resources {
        subsets: Subsets::new(&pages.faces),
        arms: HashMap::new(),
        album: Album::default(),
        supplies: Default::default(),
    };
    let (mut packer, setting) = (Packer::new(), progress.stage(0, 2));
    let mut streams = Vec::with_capacity(pages.count());
    for (number, page) in pages.pages.iter().enumerate() {
        setting.report(number, pages.count())?;
        streams.push(packer.pack(Dictionary::new(), &Content::page(page, pages, &mut resources))?);
    }

    let mut pdf = frame(pages, &resources.subsets, date)?;
    let ids: Vec<ObjectId> = pdf.page_iter().collect();
    for (&id, stream) in ids.iter().zip(streams) {
        let content = pdf.get_dictionary(id)?.get(b"Contents")?.as_reference()?;
        pdf.set_object(content, stream);
    }
    let first = pdf.get_dictionary(ids[0])?.get(b"Resources")?.as_reference()?;
    let shared = pdf.get_dictionary(first)?.get(b"XObject")?.as_reference()?;
    add_arms(&mut pdf, shared, resources.arms, &mut packer)?;
    pictures::add(&mut pdf, shared, resources.album, &mut packer, &progress.stage(1, 2))?;
    if let Some(backdrop) = &pages.backdrop {
        map::add(&mut pdf, shared, backdrop, resources.supplies, &mut packer)?;
    }
    navigation::add(&mut pdf, pages, &ids)?;

    pdf.compress();
    let mut bytes = Vec::new();
    pdf.save_to(&mut bytes)?;
    Ok(bytes)
}

/// The whole file but for what is on its pages.
fn frame(pages: &Pages, subsets: &Subsets, date: DateTime<Utc>) -> Result<lopdf::Document, Error> {
    let mut document = PdfDocument::new(&pages.title);
    let info = &mut document.metadata.info;
    let date = OffsetDateTime::from_unix_timestamp(date.timestamp()).map_err(|cause| Error::Pdf(cause.to_string()))?;
    (info.creation_date, info.modification_date) = (date, date);
    (info.creator, info.producer, info.subject) = ("Annals".into(), "Annals".into(), pages.copy.clone());

    let blank = PdfPage::new(Pt(pages.size.0).into(), Pt(pages.size.1).into(), Vec::new());
    document.pages = vec![blank; pages.count()];
    document.pages[0].ops = subsets.embed(&mut document.resources)?;
    let options = PdfSaveOptions { optimize: false, subset_fonts: false, ..PdfSaveOptions::default() };
    let mut pdf = printpdf::to_lopdf_doc(&document, &options, &mut Vec::new());

    pdf.version = "1.7".into();
    // printpdf's file identifier differs from one export to the next, and a PDF needs none.
    pdf.trailer.remove(b"ID");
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

/// Compresses streams. It is kept between them, since setting one up costs as much as packing a page.
struct Packer(ZlibEncoder<Vec<u8>>);

impl Packer {
    fn new() -> Self {
        Self(ZlibEncoder::new(Vec::new(), Compression::new(3)))
    }

    fn pack(&mut self, mut dictionary: Dictionary, content: &[u8]) -> std::io::Result<Stream> {
        self.0.write_all(content)?;
        dictionary.set("Filter", "FlateDecode");
        Ok(Stream::new(dictionary, self.0.reset(Vec::new())?).with_compression(false))
    }
}
