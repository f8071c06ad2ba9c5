//! The keys of front matter that say something of the article itself, in lower case and with letters only.

pub const TITLE: &[&str] = &["title"];
pub const OTHER_NAMES: &[&str] = &["aliases", "alias", "othernames"];
pub const KIND: &[&str] = &["kind", "type", "category"];
pub const TAGS: &[&str] = &["tags", "tag"];
pub const ABOUT: &[&str] = &["about"];
pub const GAZETTEER: &[&str] = &["gazetteer"];
pub const PICTURE: &[&str] = &["picture", "image", "cover", "banner"];
pub const SECRET: &[&str] = &["secret", "private", "hidden", "draft", "gmonly", "knownto"];
pub const PUBLIC: &[&str] = &["publish", "public"];
/// How some program shows or files a note.
pub const NOT_LORE: &[&str] =
    &["annals", "cssclass", "cssclasses", "permalink", "created", "modified", "updated", "date", "id"];
