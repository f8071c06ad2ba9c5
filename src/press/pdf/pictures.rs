//! Pictures in a PDF: a JPEG, or for one that lets the page show through, its colours and a mask.

use lopdf::{Document, ObjectId, Stream, dictionary};
use rayon::prelude::*;

use super::Packer;
use crate::picture::Image;
use crate::press::Error;
use crate::press::album::{Album, Entry};
use crate::progress::Progress;

/// 240 dots to the inch.
pub const PIXELS_TO_A_POINT: f32 = 240.0 / 72.0;

struct Packed {
    colours: Stream,
    mask: Option<Stream>,
}

/// Puts each in the table that all the pages share.
pub fn add(pdf: &mut Document, table: ObjectId, album: &Album, progress: &Progress) -> Result<(), Error> {
    let tally = progress.tally(album.entries.len());
    let pack = |entry| {
        tally.count_one()?;
        packed(entry)
    };
    let all: Vec<_> = album.entries.par_iter().map(pack).collect::<Result<_, Error>>()?;
    for (number, Packed { mut colours, mask }) in all.into_iter().enumerate() {
        if let Some(mask) = mask {
            colours.dict.set("SMask", pdf.add_object(mask));
        }
        let id = pdf.add_object(colours);
        pdf.get_dictionary_mut(table)?.set(format!("I{number}"), id);
    }
    Ok(())
}

fn packed(entry: &Entry) -> Result<Packed, Error> {
    let pixels = entry.image.pixels_within(entry.room).ok_or(Error::DamagedPicture)?;
    let describing = |colours: &str| {
        let mut about = dictionary! { "Type" => "XObject", "Subtype" => "Image", "BitsPerComponent" => 8 };
        about.extend(&dictionary! { "Width" => pixels.width(), "Height" => pixels.height(), "ColorSpace" => colours });
        about
    };
    let mut about = describing("DeviceRGB");
    let Some(veiled) = pixels.as_rgba8() else {
        about.set("Filter", "DCTDecode");
        let jpeg = Image::jpeg_of(&pixels).ok_or(Error::DamagedPicture)?;
        return Ok(Packed { colours: Stream::new(about, jpeg).with_compression(false), mask: None });
    };
    let mask = veiled.pixels().map(|pixel| pixel[3]).collect::<Vec<u8>>();
    let mut packer = Packer::new();
    let mask = Some(packer.pack(describing("DeviceGray"), &mask)?);
    Ok(Packed { colours: packer.pack(about, &pixels.to_rgb8())?, mask })
}
