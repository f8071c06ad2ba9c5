//! The names of a wiki's files: safe on every system and in a link, and made of nothing but what the reader knows.

use std::collections::{HashMap, HashSet};

use crate::edition::article::PageHead;
use crate::files::names::no_device;
use crate::picture::Image;
use crate::world::wiki::picture_mark;
use crate::world::{PageId, text};

pub const INDEX: &str = "Index";
pub const PICTURES: &str = "Pictures";
pub const FOLDERS: [&str; 6] = ["Articles", "Societies", "People", "Provinces", "Wars", PICTURES];
/// In bytes. It leaves room in a path on Windows, and for macOS to take accents apart.
const LONGEST_STEM: usize = 80;
/// Some file system, or a link, gives these a meaning.
const UNSAFE: &str = r#"<>:"/\|?*#^[]%`$"#;

/// Its place in [`FOLDERS`].
pub fn rank(page: PageId) -> usize {
    match page {
        PageId::Article(_) | PageId::Faith(_) => 0,
        PageId::Society(_) => 1,
        PageId::Person(_) => 2,
        PageId::Province(_) => 3,
        PageId::War(_) => 4,
    }
}

/// Each page's name without its ending. A link gives no folder, so no two are alike in the whole wiki. Of namesakes, the
/// first keeps the plain name.
pub fn stems(heads: &[&PageHead]) -> HashMap<PageId, String> {
    let mut taken = HashSet::from([text::name_key(INDEX)]);
    let (plain, namesakes): (Vec<&PageHead>, Vec<&PageHead>) =
        heads.iter().copied().partition(|head| taken.insert(text::name_key(&stem(&head.title))));
    let mut stems: HashMap<_, _> = plain.iter().map(|head| (head.id, stem(&head.title))).collect();
    let mut counts: HashMap<String, usize> = HashMap::new();
    for head in namesakes {
        let start = format!("{} ({}", stem(&head.title), head.id.noun());
        let count = counts.entry(start.clone()).or_default();
        let names = std::iter::repeat_with(|| {
            *count += 1;
            if *count == 1 { format!("{start})") } else { format!("{start} {count})") }
        });
        stems.extend(names.filter(|name| taken.insert(text::name_key(name))).take(1).map(|name| (head.id, name)));
    }
    stems
}

pub fn stem(title: &str) -> String {
    let safe = |letter: char| {
        if UNSAFE.contains(letter) || letter.is_control() || text::is_invisible(letter) { ' ' } else { letter }
    };
    // A dot within a word would be taken for the start of an ending.
    let letters = title.chars().map(safe).collect::<String>().replace('.', ". ");
    let words = letters.split_whitespace().collect::<Vec<_>>().join(" ");
    let stem = words[..words.floor_char_boundary(LONGEST_STEM)].trim_matches(['.', ' ']);
    if stem.is_empty() { "Untitled".into() } else { no_device(stem) }
}

/// With its folder. It is in lower case, so that no two differ in that alone, and holds nothing that a link must escape.
pub fn picture(name: &str, image: &Image) -> String {
    let name: String = text::fold(name).chars().map(|it| if it.is_alphanumeric() { it } else { ' ' }).collect();
    let name = stem(&name).to_lowercase().replace(' ', "-");
    format!("{PICTURES}/{name}{}.{}", picture_mark(image.bytes()), image.extension())
}
