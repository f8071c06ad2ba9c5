//! One note's text read into what an article has. Its links and pictures are still as they were typed.

use super::front_matter::FrontMatter;
use super::hidden;
use crate::picture::Renditions;
use crate::world::article::{links, manuscript::is_secret_word};
use crate::world::wiki::{MADE_PART_BEGINS, MADE_PART_ENDS, Seal, inert, keys};
use crate::world::{ARTICLE_KINDS, Refusal, reading, text};

/// Whatever is None the note does not say, and an article that is there keeps.
#[derive(Clone, Debug, Default)]
pub struct Note {
    /// Its path within the folder.
    pub file: String,
    pub title: String,
    pub other_names: Option<Vec<String>>,
    pub kind: Option<String>,
    pub about: Option<Vec<String>>,
    pub in_gazetteer: Option<bool>,
    pub secret: Option<Secret>,
    /// A manuscript.
    pub text: String,
    /// Its own picture, as the front matter names it.
    pub cover: Option<String>,
    /// Each by what the text calls it. Its own has no name.
    pub pictures: Vec<(String, Renditions)>,
    /// The rest of its front matter.
    pub others: Vec<(String, Vec<String>)>,
    /// If Annals wrote it.
    pub seal: Option<Seal>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Secret {
    No,
    /// With the words that would follow `:::secret`.
    Yes(String),
}

impl Note {
    pub fn read(file: &str, typed: &str) -> Result<Self, Refusal> {
        let typed = typed.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let typed = text::with_plain_breaks(typed).replace(text::is_control_code, "");
        let seal = Seal::find(file, &typed);
        let (mut front, body) = FrontMatter::split(&typed)?;
        let body = without_made_parts(body)?;
        let body = hidden::fence_comments(&body);
        let body = hidden::fence_callouts(&body);
        let body = if seal.is_some() { inert::restore(&body) } else { body };
        let (title, body) = titled(front.take_one(keys::TITLE), stem(file), &body);
        let body = if seal.is_some() { body.into() } else { hidden::fence_headings(body) };

        let full_tags = front.take(keys::TAGS).unwrap_or_default();
        let readers = front.peek(keys::READERS);
        let inline_tags = body.split_whitespace().filter_map(|word| word.strip_prefix('#'));
        let unsealed = inline_tags.chain(file.rsplit('/').skip(1)).filter(|_| seal.is_none());
        let tags = full_tags.iter().flat_map(|value| value.split([',', ' '])).chain(readers.filter(|_| seal.is_none()));
        let is_tagged = tags.chain(unsealed).flat_map(|tag| tag.split('/')).any(is_secret_word);
        let mut tags = words(full_tags);
        tags.retain(|tag| !is_secret_word(tag));
        // On a page of ours, a key that is gone has been taken out.
        let is_ours = seal.is_some();
        let mut list = |key: &[&str]| front.take(key).map(|it| names(it, is_ours)).or(is_ours.then(Vec::new));
        let (other_names, about) = (list(keys::OTHER_NAMES), list(keys::ABOUT));
        let kind = front.take_one(keys::KIND).map(|kind| our_kind(&kind).unwrap_or(kind));
        front.take(keys::NOT_LORE);
        Ok(Self {
            file: file.into(),
            title: text::name("An article", &title)?,
            other_names,
            kind: kind.or(is_ours.then(String::new)).or_else(|| kind_from(&tags, file)),
            about,
            in_gazetteer: front.take_one(keys::GAZETTEER).map(|it| reading::yes_or_no(&it)).transpose()?,
            secret: secret(&mut front, is_tagged),
            text: body.trim_matches('\n').trim_end().into(),
            cover: front.take_one(keys::PICTURE),
            pictures: Vec::new(),
            others: front.rest(),
            seal,
        })
    }

    /// Whether it has a text or names, which only an article can hold.
    pub fn has_words(&self) -> bool {
        !self.text.is_empty() || [&self.other_names, &self.about].into_iter().flatten().any(|names| !names.is_empty())
    }

    pub fn is_blank(&self) -> bool {
        !self.has_words() && self.pictures.is_empty()
    }
}

/// A file's own name, without its ending.
pub fn stem(file: &str) -> &str {
    let name = file.rsplit('/').next().unwrap_or(file);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

fn without_made_parts(body: &str) -> Result<String, Refusal> {
    let mut kept = String::new();
    let mut is_made = false;
    for line in body.lines() {
        match line.trim() {
            MADE_PART_BEGINS => is_made = true,
            // What stood before it may tell of secrets.
            MADE_PART_ENDS if !is_made => {
                let cause = "The line that begins a part which Annals wrote is gone.";
                return Err(Refusal::new(cause, "Take out the rest of that part too, with its last line."));
            }
            MADE_PART_ENDS => {
                is_made = false;
                kept.truncate(kept.trim_end().len());
                kept.push('\n');
            }
            _ if is_made => {}
            _ => kept.extend([line, "\n"]),
        }
    }
    Ok(kept)
}

/// A first heading that only repeats the title is no part of the text, and spells it better than a file's name can.
fn titled<'a>(given: Option<String>, stem: &str, body: &'a str) -> (String, &'a str) {
    let (first, rest) = body.trim_start().split_once('\n').unwrap_or((body, ""));
    let letters = |name: &str| reading::bare(&links::key(&name.replace(['-', '_', '#'], " ")));
    let repeats = |heading: &&str| [given.as_deref().unwrap_or(stem), stem].map(letters).contains(&letters(heading));
    let heading =
        first.strip_prefix('#').and_then(|it| it.strip_prefix(char::is_whitespace)).map(str::trim).filter(repeats);
    (given.unwrap_or_else(|| heading.unwrap_or(stem).into()), if heading.is_some() { rest } else { body })
}

/// One value may be a list with commas, or several links.
fn names(values: Vec<String>, is_ours: bool) -> Vec<String> {
    match &values[..] {
        [one] if one.contains("[[") => links::scan(one).into_iter().map(|link| one[link.range].into()).collect(),
        [one] if !is_ours => one.split(',').map(|name| name.trim().into()).collect(),
        _ => values,
    }
}

/// Tags, each without its # and the tags above it.
fn words(values: Vec<String>) -> Vec<String> {
    let tags = values.iter().flat_map(|value| value.split([',', ' ']));
    tags.filter_map(|tag| tag.trim_start_matches('#').rsplit('/').next())
        .filter(|tag| !tag.is_empty())
        .map(Into::into)
        .collect()
}

/// "Places" is of the kind "place".
fn our_kind(word: &str) -> Option<String> {
    let word = reading::bare(word).replace("artifact", "artefact");
    ARTICLE_KINDS.into_iter().find(|kind| *kind == word.trim_end_matches('s')).map(Into::into)
}

fn kind_from(tags: &[String], file: &str) -> Option<String> {
    let folders = file.rsplit('/').skip(1);
    tags.iter().map(String::as_str).chain(folders).find_map(our_kind).or(tags.first().cloned())
}

/// Where two keys disagree, it is secret.
fn secret(front: &mut FrontMatter, is_tagged: bool) -> Option<Secret> {
    let said = front.take(keys::SECRET).unwrap_or_default();
    let published = front.take(keys::PUBLIC).unwrap_or_default();
    let says = |values: &[String], answer| values.iter().any(|it| reading::yes_or_no(it) == Ok(answer));
    let who: Vec<&str> = said.iter().map(String::as_str).filter(|it| reading::yes_or_no(it).is_err()).collect();
    if is_tagged || !who.is_empty() || says(&said, true) || says(&published, false) {
        return Some(Secret::Yes(who.join(" and ").replace('\n', " ")));
    }
    (says(&said, false) || says(&published, true)).then_some(Secret::No)
}
