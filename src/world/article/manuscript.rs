//! An article's text as the GM types it, with its secret sections fenced off:
//!
//! ```text
//! :::secret known to Ada and Ben until round 7
//! The spring is poisoned.
//! :::
//! ```
//!
//! Whatever is in doubt stays secret. A fence counts wherever it stands, and one that is not closed runs to the end.

use crate::world::{KnownTo, Player, PlayerId, Refusal, Round, Secrecy, reading, text};

/// In one text, secret or not.
pub const MOST_SECTIONS: usize = 500;
pub const CLOSING_FENCE: &str = ":::";
const SECRET: &str = "secret";

enum Fence<'a> {
    /// With the words that say who knows.
    Secret(&'a str),
    /// One of another program's, such as `:::note`, which is kept as text.
    Other,
    Closing,
}

fn fence(line: &str) -> Option<Fence<'_>> {
    let line = line.trim_start_matches(|it: char| it.is_whitespace() || it == '>' || text::is_invisible(it));
    // A semicolon is a colon without Shift.
    let rest = line.trim_start_matches([':', ';']);
    let marks = Some(&line[..line.len() - rest.len()]).filter(|marks| marks.len() >= 2)?;
    let rest = rest.trim();
    let (word, who) = rest.split_at(rest.find(|it: char| !it.is_alphabetic()).unwrap_or(rest.len()));
    match rest.split_at_checked(SECRET.len()) {
        Some((word, who)) if word.eq_ignore_ascii_case(SECRET) => Some(Fence::Secret(who)),
        _ if means_secret(&text::fold(word), who) => Some(Fence::Secret(who)),
        _ if marks.contains(';') => None,
        _ if rest.is_empty() => Some(Fence::Closing),
        _ => Some(Fence::Other),
    }
}

fn means_secret(word: &str, rest: &str) -> bool {
    let is_slip = word.len() <= SECRET.len() + 2 && strsim::osa_distance(word, SECRET) <= 2;
    is_slip || ["gm", "hidden", "known", "private"].contains(&word) || rest.trim_start().starts_with("known to ")
}

/// Each section with who knows it. A text of no words is one empty section.
pub fn read(typed: &str, players: &[Player]) -> Result<Vec<(Secrecy, String)>, Refusal> {
    let typed = text::prose(typed)?.replace("\r\n", "\n").replace('\r', "\n");
    let typed = text::with_plain_breaks(typed).replace(|it| text::is_control_code(it) || it == '\u{feff}', "");
    let mut sections = vec![(Secrecy::PUBLIC, String::new())];
    // For each open fence, who knows what follows its end. None if it is not ours.
    let mut open: Vec<Option<Secrecy>> = Vec::new();
    for line in typed.lines() {
        let present = sections.last().map_or(Secrecy::GM, |(secrecy, _)| secrecy.clone());
        let next = match fence(line) {
            Some(Fence::Secret(who)) => {
                open.push(Some(present.clone()));
                Some(present.narrowed(&who_knows(who, players)?))
            }
            Some(Fence::Other) => {
                open.push(None);
                None
            }
            Some(Fence::Closing) => open.pop().flatten(),
            None => None,
        };
        match (next, sections.last_mut()) {
            // Escaped, so that it cannot end the secret when this is written out and read again.
            (None, Some((_, text))) if present != Secrecy::PUBLIC && fence(line).is_some() => {
                text.extend([&line.replacen(':', "\\:", 1), "\n"]);
            }
            (None, Some((_, text))) => text.extend([line, "\n"]),
            (next, _) => sections.push((next.unwrap_or(present), String::new())),
        }
    }
    sections.iter_mut().for_each(|(_, text)| *text = trimmed(text).into());
    sections.retain(|(_, text)| !text.is_empty());
    match sections.len() {
        0 => Ok(vec![(Secrecy::PUBLIC, String::new())]),
        1..=MOST_SECTIONS => Ok(sections),
        count => Err(Refusal::new(
            format!("A text may have {MOST_SECTIONS} sections, secret or not, and this has {count}."),
            "Divide it into several articles.",
        )),
    }
}

/// Without the blank lines around it, which would show where a secret has been taken out.
fn trimmed(text: &str) -> &str {
    let blank = text.len() - text.trim_start().len();
    text[text[..blank].rfind('\n').map_or(0, |at| at + 1)..].trim_end()
}

/// From "known to Ada and Ben until round 7", or as little of that as makes sense.
fn who_knows(typed: &str, players: &[Player]) -> Result<Secrecy, Refusal> {
    let words = |text: &str| -> Vec<String> {
        let key = text::name_key(text).replace(',', " , ");
        key.split([' ', ';', ':', '(', ')']).filter(|word| !word.is_empty()).map(Into::into).collect()
    };
    let names: Vec<(Vec<String>, PlayerId)> = players.iter().map(|player| (words(&player.name), player.id)).collect();
    // Accents may be left out, unless they tell two players apart.
    let folded = |words: &[String]| -> Vec<String> { words.iter().map(|word| text::fold(word)).collect() };
    let all = words(typed);
    let mut known = Vec::new();
    let mut revealed = None;
    let mut rest = &all[..];
    while let Some(word) = rest.first() {
        let starts = |name: &[String]| {
            let is_alone = names.iter().filter(|(other, _)| folded(other) == folded(name)).count() == 1;
            rest.starts_with(name) || is_alone && rest.get(..name.len()).is_some_and(|it| folded(it) == folded(name))
        };
        let named = names.iter().filter(|(name, _)| !name.is_empty() && starts(name));
        let round = rest.get(1).and_then(|number| number.parse().ok()).map(Round);
        let taken = match (named.max_by_key(|(name, _)| name.len()), word.as_str()) {
            (Some((name, player)), _) => {
                known.push(*player);
                name.len()
            }
            (None, "round") if round.is_some_and(|round| (Round::FIRST..=Round::LAST).contains(&round)) => {
                revealed = round;
                2
            }
            (None, "known" | "to" | "and" | "," | "&" | "gm" | "only" | "until" | "s") => 1,
            (None, _) => {
                let unknown = reading::unknown("a player", word, players.iter().map(|player| player.name.as_str()));
                let line = text::quoted(&format!(":::secret{typed}"));
                let form = "Write it as in “:::secret known to Ada until round 7”, with the secret on the next line.";
                return Err(Refusal::new(
                    format!("In {line}, {}", unknown.cause),
                    format!("{} {form}", unknown.hint).trim(),
                ));
            }
        };
        rest = &rest[taken..];
    }
    Ok(Secrecy { revealed, ..Secrecy::among(known) })
}

/// The line that opens a section which these know.
pub fn opening_fence(secrecy: &Secrecy, players: &[Player]) -> String {
    let who = match &secrecy.known_to {
        KnownTo::Players(ids) => {
            // With commas, since one player may be called "Tom and Jo".
            let names: Vec<_> = players.iter().filter(|it| ids.contains(&it.id)).map(|it| it.name.as_str()).collect();
            format!(" known to {}", names.join(", "))
        }
        _ => String::new(),
    };
    let until = secrecy.revealed.map(|round| format!(" until round {round}")).unwrap_or_default();
    format!(":::secret{who}{until}")
}

/// What [`read`] gives these sections for.
pub fn write<'a>(sections: impl IntoIterator<Item = (&'a Secrecy, &'a str)>, players: &[Player]) -> String {
    let fenced = |(secrecy, text): (&Secrecy, &str)| match secrecy.known_to {
        KnownTo::All => text.to_owned(),
        _ => format!("{}\n{text}\n{CLOSING_FENCE}", opening_fence(secrecy, players)),
    };
    sections.into_iter().map(fenced).filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n\n")
}
