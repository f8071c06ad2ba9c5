//! The keys of front matter that say something of the article itself, in lower case and with letters only.

pub const TITLE: &[&str] = &["title"];
pub const OTHER_NAMES: &[&str] = &["aliases", "alias", "othernames"];
pub const KIND: &[&str] = &["kind", "type", "category"];
pub const TAGS: &[&str] = &["tags", "tag"];
pub const ABOUT: &[&str] = &["about"];
pub const GAZETTEER: &[&str] = &["gazetteer"];
pub const PICTURE: &[&str] = &["picture", "image", "cover", "banner"];
pub const SECRET: &[&str] = &["secret", "private", "hidden", "draft", "gmonly", "knownto"];
/// These are fields like any other, but a value such as "gm" hides the note.
pub const READERS: &[&str] = &["visibility", "audience", "access"];
pub const PUBLIC: &[&str] = &["publish", "public"];
/// How some program shows or files a note.
pub const NOT_LORE: &[&str] =
    &["annals", "cssclass", "cssclasses", "permalink", "created", "modified", "updated", "date", "id"];
