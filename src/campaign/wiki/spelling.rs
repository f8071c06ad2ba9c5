//! A wiki spells links and pictures by its files. When one of its pages comes back, they are spelt as the article had them.

use std::collections::HashMap;

use crate::edition::article::{ArticlePage, Directory};
use crate::world::article::links;
use crate::world::wiki::references::{self, Form, Piece, Reference};

/// `renamed` gives the article's name for each picture that the note calls otherwise.
pub fn as_before(text: &str, old: &ArticlePage, directory: &Directory, renamed: &HashMap<&str, String>) -> String {
    let old_text = old.text();
    let round = old.written.unwrap_or(directory.round);
    let mut by_words: HashMap<String, Vec<Reference>> = HashMap::new();
    for piece in references::pieces(&old_text) {
        if let Piece::Reference(it) = piece {
            by_words.entry(it.words.clone()).or_default().push(it);
        }
    }
    references::rewrite(text, |new| {
        let mut earlier = by_words.get(&new.words).into_iter().flatten().filter(|old| old.form == new.form);
        if new.form == Form::Picture {
            let name = renamed.get(new.target.as_str()).unwrap_or(&new.target);
            let old = earlier.find(|old| old.target == *name);
            return Some(old.map_or_else(|| references::picture(&new.words, name), |old| old.source.into()));
        }
        let leads_there =
            |old: &&Reference| match directory.resolve(&old.target, round).and_then(|id| directory.head(id)) {
                Some(head) => {
                    links::accented_key(&head.title) == links::accented_key(&new.target)
                        && old.page_and_heading().1 == new.page_and_heading().1
                }
                None => directory.resolve(&new.target, round).is_none(),
            };
        earlier.find(leads_there).map(|old| old.source.into())
    })
}
