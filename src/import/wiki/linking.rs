//! Points a note's links at titles, and fetches its pictures. A target is only ever looked up among the files that
//! were found in the folder, and never handed to the system, so it cannot lead outside.

use std::collections::HashMap;
use std::path::Path;

use percent_encoding::percent_decode_str;

use super::note::{Note, stem};
use super::{MOST_PICTURE_MEGABYTES, MOST_PICTURES};
use crate::files::walk::Entry;
use crate::picture::Renditions;
use crate::world::article::links;
use crate::world::wiki::references::{self, Form, Piece, Reference};
use crate::world::wiki::{inert, is_markdown, without_picture_mark};
use crate::world::{Refusal, text};

pub struct Linker<'a> {
    /// By the key of each file's own name, the shallowest first: the key of its whole name, and the file.
    files: HashMap<String, Vec<(String, &'a Entry)>>,
    /// By each note's file.
    titles: HashMap<String, String>,
    pictures: HashMap<&'a Path, Result<Renditions, String>>,
    picture_bytes: usize,
    pub warnings: Vec<String>,
}

impl<'a> Linker<'a> {
    pub fn new(entries: &'a [Entry], notes: &[Note]) -> Self {
        let mut files: HashMap<String, Vec<_>> = HashMap::new();
        for entry in entries {
            let key = text::name_key(&entry.name);
            files.entry(own_name(&key).into()).or_default().push((key, entry));
        }
        let titles = notes.iter().map(|note| (note.file.clone(), note.title.clone())).collect();
        Self { files, titles, pictures: HashMap::new(), picture_bytes: 0, warnings: Vec::new() }
    }

    pub fn link(&mut self, note: &mut Note) -> Result<(), Refusal> {
        let mut text = String::new();
        for piece in references::pieces(&std::mem::take(&mut note.text)) {
            match piece {
                Piece::Text(words) => text += words,
                Piece::Reference(it) if it.form == Form::Picture => text += &self.embed(note, &it),
                Piece::Reference(it) => {
                    // Obsidian shows one note within another this way.
                    if text.strip_suffix('!').is_some_and(|rest| rest.is_empty() || rest.ends_with(char::is_whitespace))
                    {
                        text.pop();
                    }
                    text += &self.retarget(&note.file, &it).unwrap_or_else(|| it.source.into());
                }
            }
        }
        note.text = text;
        if let Some(cover) = note.cover.clone() {
            let target = cover.trim_start_matches(['!', '[']).split([']', '|']).next().unwrap_or_default();
            let picture = self.picture(&note.file, target);
            note.pictures.extend(picture.map(|picture| (String::new(), picture)));
        }
        for name in note.about.iter_mut().flatten() {
            let link = links::scan(name).pop();
            *name = match link {
                Some(link) if note.seal.is_some() => link.shown().into(),
                _ => {
                    let target = link.map_or(name.as_str(), |link| link.name);
                    self.title_of(&note.file, target).unwrap_or(target).into()
                }
            };
        }
        if self.pictures.len() > MOST_PICTURES || self.picture_bytes > MOST_PICTURE_MEGABYTES * 1_000_000 {
            let cause = format!(
                "One folder may bring {MOST_PICTURES} pictures, of {MOST_PICTURE_MEGABYTES} MB in all, and this has more."
            );
            return Err(Refusal::new(cause, "Read its sub-folders one at a time."));
        }
        Ok(())
    }

    /// None if it leads there as it stands.
    fn retarget(&self, from: &str, link: &Reference) -> Option<String> {
        let (page, heading) = link.page_and_heading();
        if page.is_empty() {
            return Some(link.words.trim_start_matches(['#', '^']).into());
        }
        let title = self.title_of(from, page);
        let own = if is_markdown(page) { stem(page) } else { own_name(page) };
        let name = match link.form {
            Form::Name if title.is_none() && !is_markdown(page) => return None,
            Form::Name if title.is_some_and(|title| links::accented_key(title) == links::accented_key(page)) => {
                return None;
            }
            Form::Path if title.is_none() && !is_markdown(page) => return Some(inert::literal(&link.words)),
            _ => title.map_or_else(|| decoded(own), String::from),
        };
        // The title is not shown in place of the words that were typed, since it may be a secret.
        let words = if link.words == page { own.into() } else { link.words.replace(['[', ']', '|'], "") };
        Some(links::typed(&(name + &decoded(heading)), Some(words.as_str()).filter(|it| !it.is_empty())))
    }

    fn title_of(&self, from: &str, target: &str) -> Option<&str> {
        let found =
            ["", ".md", ".markdown"].into_iter().filter_map(|ending| self.find(from, &format!("{target}{ending}")));
        found.filter_map(|entry| self.titles.get(&entry.name)).map(String::as_str).next()
    }

    /// What the text is to say in a picture's place.
    fn embed(&mut self, note: &mut Note, it: &Reference) -> String {
        let picture = self.picture(&note.file, &it.target);
        if it.target.contains(':') || it.target.starts_with("//") {
            return it.source.into();
        }
        let file = decoded(own_name(&it.target.replace('\\', "/")));
        let file = without_picture_mark(&file).unwrap_or(file).replace(['<', '>', '[', ']', '|', ':', '\\', '&'], "");
        let plain = text::line(&file[file.ceil_char_boundary(file.len().saturating_sub(200))..]).unwrap_or_default();
        let Some(picture) = picture else { return references::picture(&it.words, &plain) };
        let is_free = |name: &String| {
            !name.is_empty() && note.pictures.iter().all(|(other, it)| !text::same_name(other, name) || *it == picture)
        };
        let numbered = (2..).map(|number| format!("{number}-{plain}"));
        let name = [plain.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default();
        if note.pictures.iter().all(|(other, _)| !text::same_name(other, &name)) {
            note.pictures.push((name.clone(), picture));
        }
        references::picture(&it.words, &name)
    }

    /// None after a warning.
    fn picture(&mut self, from: &str, target: &str) -> Option<Renditions> {
        let read = match self.find(from, target) {
            None if inert::is_web(target) => Err("It is on the web, and Annals fetches nothing.".into()),
            None => Err("It is not in the folder.".into()),
            Some(entry) => {
                let open = || {
                    let read = Renditions::open(&entry.path).map_err(|error| error.to_string());
                    read.inspect(|it| self.picture_bytes += it.full.bytes().len() + it.small.bytes().len())
                };
                self.pictures.entry(&entry.path).or_insert_with(open).clone()
            }
        };
        read.inspect_err(|cause| {
            self.warnings.push(format!("{from} comes without the picture {}. {cause}", text::quoted(target)))
        })
        .ok()
    }

    /// As Obsidian looks: beside the note, from the top of the folder, and then wherever a path ends that way.
    fn find(&self, from: &str, target: &str) -> Option<&'a Entry> {
        let beside = text::name_key(from.rsplit_once('/').map_or("", |(folder, _)| folder));
        [target.to_owned(), decoded(target)].into_iter().find_map(|target| {
            let target = text::name_key(&target.replace('\\', "/"));
            let namesakes = self.files.get(own_name(&target))?;
            let at = |path: Option<String>| namesakes.iter().find(|(key, _)| Some(key) == path.as_ref());
            let ending = format!("/{target}");
            let found = at(resolved(&format!("{beside}/{target}"))).or_else(|| at(resolved(&target)));
            found.or_else(|| namesakes.iter().find(|(key, _)| key.ends_with(&ending))).map(|(_, entry)| *entry)
        })
    }
}

fn own_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn decoded(target: &str) -> String {
    percent_decode_str(target).decode_utf8_lossy().replace(char::is_control, "")
}

/// Without its dots. None if they climb out of the folder.
fn resolved(path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in path.split('/').filter(|part| !["", "."].contains(part)) {
        if part == ".." {
            parts.pop()?;
        } else {
            parts.push(part);
        }
    }
    Some(parts.join("/"))
}
