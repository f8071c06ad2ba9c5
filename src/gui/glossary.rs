//! The words of the game, explained wherever they are a label. The manual's glossary is their one source.

use std::sync::LazyLock;

use crate::world::text::fold;

pub struct Term {
    pub word: &'static str,
    pub meaning: &'static str,
    folded: String,
}

/// These are explained only where they are the whole label, since a label may use them in their everyday sense.
const EVERYDAY: [&str; 14] = [
    "age",
    "chronicle",
    "draft",
    "duel",
    "following",
    "letter",
    "order",
    "passage",
    "power",
    "realm",
    "relations",
    "scene",
    "session",
    "skill",
];

pub static TERMS: LazyLock<Vec<Term>> = LazyLock::new(|| {
    let term = |line: &'static str| {
        let (word, meaning) = line.strip_prefix("| ")?.strip_suffix(" |")?.split_once(" | ")?;
        Some(Term { word, meaning, folded: fold(word) })
    };
    include_str!("../../docs/glossary.md").lines().filter_map(term).skip(1).collect()
});

/// The term that a label uses, in the singular or the plural. Of several, the longest.
pub fn term_in(label: &str) -> Option<&'static Term> {
    let label = fold(label);
    let is_used = |term: &&Term| {
        let is_word = |(at, found): (usize, &str)| {
            let rest = &label[at + found.len()..];
            !label[..at].ends_with(char::is_alphanumeric)
                && !rest.strip_prefix('s').unwrap_or(rest).starts_with(char::is_alphanumeric)
        };
        label == term.folded
            || label.match_indices(&term.folded).any(is_word) && !EVERYDAY.contains(&term.folded.as_str())
    };
    TERMS.iter().filter(is_used).max_by_key(|term| term.folded.len())
}

/// Those whose word holds what is typed, and then those whose meaning does.
pub fn search(typed: &str) -> impl Iterator<Item = &'static Term> {
    let typed = fold(typed.trim());
    let (named, rest): (Vec<_>, Vec<_>) = TERMS.iter().partition(|term| term.folded.contains(&typed));
    named.into_iter().chain(rest.into_iter().filter(move |term| fold(term.meaning).contains(&typed)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gui::driver::Driver;

    #[test]
    fn a_label_is_explained_by_the_term_that_it_uses() {
        for (label, word) in [
            ("Junctures that threaten", Some("Juncture")),
            ("The slow drift", Some("Drift")),
            ("Religion tolerance", Some("Tolerance")),
            ("Power", Some("Power")),
            ("The powers", None),
            ("Characters, in the order of play", None),
            ("Raid", None),
            ("Word", None),
        ] {
            assert_eq!(term_in(label).map(|term| term.word), word, "{label}");
        }
    }

    #[test]
    fn the_palette_leads_to_a_terms_meaning() {
        Driver::new().press("Ctrl+K").type_text("prowess\n").sees("Glossary").sees("its Force, plus whatever");
    }
}
