//! Takes the six faces of Libertinus Serif out of `typst-assets`, so that its other fonts stay out of the program.

use std::{env, error::Error, fs, path::PathBuf};

const FACES: [&str; 6] = ["Regular", "Italic", "Semibold", "SemiboldItalic", "Bold", "BoldItalic"];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    for face in FACES {
        let name = format!("LibertinusSerif-{face}");
        let font = typst_assets::fonts()
            .find(|font| postscript_name(font).is_some_and(|found| found == name.as_bytes()))
            .ok_or(format!("typst-assets has no {name}"))?;
        fs::write(out.join(format!("{name}.otf")), font)?;
    }
    Ok(())
}

/// The first entry of the name index in an OpenType font's CFF table.
fn postscript_name(font: &[u8]) -> Option<&[u8]> {
    let number = |at: usize, len: usize| Some(font.get(at..at + len)?.iter().fold(0, |n, &b| n << 8 | usize::from(b)));
    let entry = (0..number(4, 2)?).map(|i| 12 + 16 * i).find(|&at| font.get(at..at + 4) == Some(b"CFF "))?;
    let table = number(entry + 8, 4)?;
    let index = table + number(table + 2, 1)?;
    let (count, width) = (number(index, 2)?, number(index + 2, 1)?);
    let data = index + 2 + (count + 1) * width;
    font.get(data + number(index + 3, width)?..data + number(index + 3 + width, width)?)
}
