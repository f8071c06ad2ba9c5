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
/// In letters, with its colons.
const LONGEST_MARK: usize = 16;
/// How people mark what is for the GM.
const SECRET_WORDS: [&str; 11] =
    ["secret", "secrets", "gm", "gmonly", "gmnotes", "dm", "dmonly", "dmnotes", "private", "spoiler", "spoilers"];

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
    let (word, who) = rest.split_at(rest.find(|it: char| !it.is_alphabetic() && it != '-').unwrap_or(rest.len()));
    match rest.split_at_checked(SECRET.len()) {
        Some((word, who)) if word.eq_ignore_ascii_case(SECRET) => Some(Fence::Secret(who)),
        _ if means_secret(&reading::bare(word), who) => Some(Fence::Secret(who)),
        _ if marks.contains(';') => None,
        _ if rest.is_empty() => Some(Fence::Closing),
        _ => Some(Fence::Other),
    }
}

fn means_secret(word: &str, rest: &str) -> bool {
    let is_slip = word.len() <= SECRET.len() + 2 && strsim::osa_distance(word, SECRET) <= 2;
    is_slip || is_secret_word(word) || ["hidden", "known"].contains(&word) || rest.trim_start().starts_with("known to ")
}

/// Of a tag, a folder, a heading or a kind of callout.
pub fn is_secret_word(typed: &str) -> bool {
    SECRET_WORDS.contains(&reading::bare(typed).as_str())
}

pub fn is_fence(line: &str) -> bool {
    fence(line).is_some()
}

/// Refuses a line that is no fence, but was meant to hide something.
fn check_marks(line: &str) -> Result<(), Refusal> {
    let opens = |rest: &str| {
        let start = rest.chars().take(LONGEST_MARK).collect::<String>();
        start.trim_start_matches([':', ' ']).split(|it: char| !it.is_alphabetic()).next().is_some_and(is_secret_word)
    };
    let is_astray = line.match_indices(CLOSING_FENCE).any(|(at, _)| !line[..at].ends_with('\\') && opens(&line[at..]));
    let callout = line.trim_start_matches([' ', '>']).strip_prefix("[!").filter(|_| line.trim_start().starts_with('>'));
    if is_astray || callout.and_then(|it| it.split_once(']')).is_some_and(|(kind, _)| is_secret_word(kind)) {
        return Err(Refusal::new(
            format!("{} would hide nothing.", text::quoted(line.trim())),
            "Put :::secret alone on a line before the secret, and ::: on a line after it.",
        ));
    }
    Ok(())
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
                Some(present.narrowed(&who_knows(who, line, players)?))
            }
            Some(Fence::Other) => {
                open.push(None);
                None
            }
            Some(Fence::Closing) => open.pop().flatten(),
            None if present == Secrecy::GM => None,
            None => check_marks(line).map(|()| None)?,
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
fn who_knows(typed: &str, line: &str, players: &[Player]) -> Result<Secrecy, Refusal> {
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
                let line = text::quoted(line.trim());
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
