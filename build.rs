//! Lists the manual's files, and takes Libertinus Serif and one face of symbols out of `typst-assets`, so that its other
//! fonts stay out of the program.

use std::path::{Path, PathBuf};
use std::{env, error::Error, fs};

const FACES: [&str; 6] = ["Regular", "Italic", "Semibold", "SemiboldItalic", "Bold", "BoldItalic"];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-changed=docs");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("manual.rs"), manual(&Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("docs"))?)?;
    for face in FACES {
        let name = format!("LibertinusSerif-{face}");
        let font = typst_assets::fonts()
            .find(|font| postscript_name(font).is_some_and(|found| found == name.as_bytes()))
            .ok_or(format!("typst-assets has no {name}"))?;
        fs::write(out.join(format!("{name}.otf")), font)?;
    }
    // The window's ticks and key signs. DejaVu Sans Mono is the crate's only TrueType family.
    let symbols = typst_assets::fonts()
        .find(|font| table(font, b"glyf").is_some() && is_regular(font))
        .ok_or("typst-assets has no DejaVu Sans Mono")?;
    fs::write(out.join("DejaVuSansMono.ttf"), symbols)?;
    Ok(())
}

/// A slice of each file's path within `docs` and its bytes, as Rust.
fn manual(docs: &Path) -> Result<String, Box<dyn Error>> {
    let mut entries = Vec::new();
    for folder in ["", "reference/", "pictures/"] {
        for file in fs::read_dir(docs.join(folder))? {
            let path = file?.path();
            if path.extension().is_some_and(|ending| ending == "md" || ending == "png") {
                let name = format!("{folder}{}", path.file_name().unwrap_or_default().display());
                entries.push(format!("({name:?}, include_bytes!({path:?})),"));
            }
        }
    }
    entries.sort();
    Ok(format!("&[{}]", entries.concat()))
}

fn number(font: &[u8], at: usize, len: usize) -> Option<usize> {
    Some(font.get(at..at + len)?.iter().fold(0, |n, &b| n << 8 | usize::from(b)))
}

/// Where the table with this tag starts.
fn table(font: &[u8], tag: &[u8; 4]) -> Option<usize> {
    let entry = (0..number(font, 4, 2)?).map(|i| 12 + 16 * i).find(|&at| font.get(at..at + 4) == Some(tag))?;
    number(font, entry + 8, 4)
}

/// Neither bold nor italic, by the style bits of the `head` table.
fn is_regular(font: &[u8]) -> bool {
    table(font, b"head").and_then(|head| number(font, head + 44, 2)) == Some(0)
}

/// The first entry of the name index in an OpenType font's CFF table.
fn postscript_name(font: &[u8]) -> Option<&[u8]> {
    let number = |at, len| number(font, at, len);
    let table = table(font, b"CFF ")?;
    let index = table + number(table + 2, 1)?;
    let (count, width) = (number(index, 2)?, number(index + 2, 1)?);
    let data = index + 2 + (count + 1) * width;
    font.get(data + number(index + 3, width)?..data + number(index + 3 + width, width)?)
}
