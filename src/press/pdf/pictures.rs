//! Pictures in a PDF: a JPEG, or for one that lets the page show through, its colours and a mask.

use lopdf::{Document, ObjectId, Stream, dictionary};

use super::Packer;
use crate::picture::Image;
use crate::press::Error;
use crate::press::album::Album;
use crate::progress::Progress;

/// 240 dots to the inch.
pub const PIXELS_TO_A_POINT: f32 = 240.0 / 72.0;

/// Puts each in the table that all the pages share.
pub fn add(
    pdf: &mut Document,
    table: ObjectId,
    album: Album,
    packer: &mut Packer,
    progress: &Progress,
) -> Result<(), Error> {
    for (number, entry) in album.entries.iter().enumerate() {
        progress.report(number, album.entries.len())?;
        let pixels = entry.image.pixels_within(entry.room).ok_or(Error::DamagedPicture)?;
        let describing = |colours: &str| {
            let mut about = dictionary! { "Type" => "XObject", "Subtype" => "Image", "BitsPerComponent" => 8 };
            about.extend(
                &dictionary! { "Width" => pixels.width(), "Height" => pixels.height(), "ColorSpace" => colours },
            );
            about
        };
        let mut about = describing("DeviceRGB");
        let stream = match pixels.as_rgba8() {
            Some(veiled) => {
                let mask: Vec<u8> = veiled.pixels().map(|pixel| pixel[3]).collect();
                about.set("SMask", pdf.add_object(packer.pack(describing("DeviceGray"), &mask)?));
                packer.pack(about, &pixels.to_rgb8())?
            }
            None => {
                about.set("Filter", "DCTDecode");
                Stream::new(about, Image::jpeg_of(&pixels).ok_or(Error::DamagedPicture)?).with_compression(false)
            }
        };
        let id = pdf.add_object(stream);
        pdf.get_dictionary_mut(table)?.set(format!("I{number}"), id);
    }
    Ok(())
}
