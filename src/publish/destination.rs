//! The names of an export's files.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::files::names;
use crate::words::{Words, words};
use crate::world::{Refusal, text};

words! {
    /// The keys are the endings of the files' names.
    #[derive(Default)]
    pub enum Format {
        #[default]
        Pdf = "pdf", "PDF";
        Markdown = "md", "Markdown";
        Html = "html", "HTML";
        Text = "txt", "Text";
        Png = "png", "PNG";
        Svg = "svg", "SVG";
    }
}

impl Format {
    pub const FOR_TEXTS: &[Self] = &[Self::Pdf, Self::Markdown, Self::Html, Self::Text];
    pub const FOR_MAPS: &[Self] = &[Self::Png, Self::Svg, Self::Pdf];

    /// The one of some formats that a file's name ends in.
    pub fn of(path: &Path, formats: &[Self]) -> Result<Self, Refusal> {
        let either = |word: fn(&Self) -> String| text::list(formats.iter().map(word)).replace(" and ", " or ");
        let named = path.extension().and_then(|ending| Self::from_word(ending.to_str()?));
        named.filter(|format| formats.contains(format)).ok_or_else(|| {
            Refusal::new(
                format!("{} is not the name of a {} file.", path.display(), either(|it| it.label().into())),
                format!("End it in {}.", either(|it| format!(".{}", it.key()))),
            )
        })
    }
}

/// `book - Mara.pdf` and so on: names that every system takes, and no two alike.
pub fn for_each<'a>(path: &Path, players: impl Iterator<Item = &'a str>) -> Vec<PathBuf> {
    let stem = path.file_stem().unwrap_or_default();
    let ending = path.extension().unwrap_or_default();
    let mut taken = HashSet::new();
    let named = |player: &str| {
        let plain = names::safe(player);
        let numbered = (2..).map(|number| format!("{plain} {number}"));
        let unique = [plain.clone()].into_iter().chain(numbered).find(|name| taken.insert(name.to_lowercase()));
        path.with_file_name(format!("{} - {}.{}", stem.display(), unique.unwrap_or_default(), ending.display()))
    };
    players.map(named).collect()
}
