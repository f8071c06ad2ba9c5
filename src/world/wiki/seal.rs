//! How Annals knows its own files again: by a line in a page's front matter, and by a mark in a picture's name. Each file
//! speaks for itself, so there is no list to lose, and a wiki that was cut short is still known.

use crate::picture::Digest;
use crate::world::{PageId, text};

const KEY: &str = "annals:";
const DIGITS: usize = 10;

/// What a page says of its own making.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seal {
    /// It is still in the folder, and under the name, that it was given.
    pub is_in_place: bool,
    /// Nobody has changed it.
    pub is_intact: bool,
    /// Only a page of the GM's own wiki has one.
    pub origin: Option<Origin>,
}

/// Digests of what a page was made from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    pub page: String,
    pub text: String,
}

impl Origin {
    pub fn of_page(campaign: &str, page: PageId) -> String {
        short(format!("{campaign} {}", serde_json::json!(page)))
    }

    pub fn of_text(manuscript: &str) -> String {
        short(manuscript)
    }
}

impl Seal {
    /// A whole page. Each line of the front matter must be ended.
    pub fn close(file: &str, front_matter: &str, body: &str, origin: Option<Origin>) -> String {
        let content = short(unsealed(&format!("---\n{front_matter}---\n{body}")));
        let origin = origin.map(|it| format!("-{}-{}", it.page, it.text)).unwrap_or_default();
        format!("---\n{front_matter}{KEY} {}-{content}{origin}\n---\n{body}", place(file))
    }

    /// `file` is its path, with slashes, from the wiki's folder or from any above that.
    pub fn find(file: &str, page: &str) -> Option<Self> {
        let mut front_matter = page.lines().skip(1).take_while(|line| line.trim_end() != "---");
        let line = front_matter.find_map(|line| line.strip_prefix(KEY))?;
        let digests: Vec<&str> = line.trim().trim_matches(['"', '\'']).split('-').collect();
        let origin = match digests[..] {
            _ if digests.iter().any(|digest| digest.len() != DIGITS) => return None,
            [_, _] => None,
            [_, _, page, text] => Some(Origin { page: page.into(), text: text.into() }),
            _ => return None,
        };
        let mut tails = [0].into_iter().chain(file.match_indices('/').map(|(at, _)| at + 1));
        let is_in_place = tails.any(|at| place(&file[at..]) == digests[0]);
        Some(Self { is_in_place, is_intact: short(unsealed(page)) == digests[1], origin })
    }
}

/// A page without its seal, and without what editors change unasked: the ends of its lines, and a byte-order mark.
pub fn unsealed(page: &str) -> String {
    let lines = page.trim_start_matches('\u{feff}').lines().map(str::trim_end);
    lines.filter(|line| !line.starts_with(KEY)).collect::<Vec<_>>().join("\n").trim_end().into()
}

/// What the name of a picture's file ends in, before its dot.
pub fn picture_mark(bytes: &[u8]) -> String {
    format!("-{}", short(bytes))
}

/// "harbour.png", from "harbour-0123456789.png".
pub fn without_picture_mark(file: &str) -> Option<String> {
    let (stem, ending) = file.rsplit_once('.')?;
    let (name, mark) = stem.rsplit_once('-')?;
    (mark.len() == DIGITS && mark.bytes().all(|it| it.is_ascii_hexdigit())).then(|| format!("{name}.{ending}"))
}

/// Some systems change the letter case or the Unicode form of a name.
fn place(file: &str) -> String {
    short(text::name_key(file))
}

fn short(content: impl AsRef<[u8]>) -> String {
    Digest::of(content.as_ref()).0[..DIGITS].into()
}
