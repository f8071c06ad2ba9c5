//! Markdown in which nothing runs, hides or is fetched, whichever program shows it. Programs disagree on where code
//! begins and ends, so code is not spared.

use crate::world::text;

const LESS_THAN: &str = "&lt;";
const EXCLAMATION_MARK: &str = "&#33;";

/// With tags, comments, pictures and every link that is not to the web made into text.
pub fn disarm(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for (at, letter) in text.char_indices() {
        let rest = &text[at + letter.len_utf8()..];
        match letter {
            '<' if opens_a_tag(rest) => {
                // Already escaped, in a way that not every program knows.
                if out.bytes().rev().take_while(|byte| *byte == b'\\').count() % 2 == 1 {
                    out.pop();
                }
                out += LESS_THAN;
                continue;
            }
            '[' if out.ends_with('!') => out.replace_range(out.len() - 1.., EXCLAMATION_MARK),
            '(' if out.ends_with(']') && !is_web(rest.strip_prefix('<').unwrap_or(rest)) => out.push('\\'),
            ':' if out.ends_with(']') && may_define_a_link(rest) => out.push('\\'),
            '%' if out.ends_with('%') => out.push('\\'),
            _ => {}
        }
        out.push(letter);
    }
    out
}

/// The text that [`disarm`] was given, or one that an article shows alike.
pub fn restore(text: &str) -> String {
    let pairs = [(LESS_THAN, "<"), (EXCLAMATION_MARK, "!"), ("]\\(", "]("), ("]\\:", "]:"), ("\\%", "%")];
    pairs.into_iter().fold(text.into(), |text, (escaped, plain)| text.replace(escaped, plain))
}

/// Words on one line that are to show as they stand, once they have been through [`disarm`] too.
pub fn literal(words: &str) -> String {
    let mut out = String::with_capacity(words.len());
    for letter in words.chars() {
        out.extend(r"\*_`[]|~#$".contains(letter).then_some('\\'));
        out.push(if text::breaks_a_line(letter) { ' ' } else { letter });
    }
    out
}

pub fn is_web(address: &str) -> bool {
    let starts = |scheme: &str| address.get(..scheme.len()).is_some_and(|start| start.eq_ignore_ascii_case(scheme));
    ["http://", "https://", "mailto:"].into_iter().any(starts)
}

fn opens_a_tag(rest: &str) -> bool {
    let is_address = || is_web(rest) && rest.chars().find(|it| it.is_whitespace() || "<>".contains(*it)) == Some('>');
    rest.chars().next().is_none_or(|next| next.is_ascii_alphanumeric() || "/!?%".contains(next)) && !is_address()
}

/// After `[name]:`. A plain word there is prose or a footnote, and leads nowhere outside the wiki.
fn may_define_a_link(rest: &str) -> bool {
    let rest = rest.trim_start_matches(|it: char| it.is_whitespace() || it == '>');
    let after_a_word = rest.chars().find(|it| it.is_whitespace() || ":/\\&#<".contains(*it));
    !is_web(rest) && after_a_word.is_some_and(|it| !it.is_whitespace())
}
