//! What mail programs, forums and chats put around a message: headers, quotations, and the names of who speaks.

use super::lexicon::words;
use super::line::{Aside, Line};
use super::vocabulary::Vocabulary;
use super::{marker, pattern};
use crate::world::PlayerId;

pattern!(
    HEADER,
    r"(?i)^(from|to|cc|bcc|subject|date|sent|reply-to|return-path|received|importance|message-id|in-reply-to|references|mime-version|content-[a-z-]+|x-[a-z-]+)\s*:"
);
pattern!(
    WROTE,
    r"(?i)^(?:on|am|le|el|il|op|dne)\s.*\b(?:wrote|writes|schrieb|a écrit|escribió|ha scritto|schreef|napsal)\b.*:$|^.{1,60}\s(?:wrote|said):$"
);
pattern!(ORIGINAL, r"(?i)^-*\s*(?:original message|reply above this line|previous message)\s*-*:?$");
pattern!(FORWARDED, r"(?i)^-*\s*(?:begin )?forwarded message\s*-*:?$");
// "[10:32] Ada: …", "3/12/26, 10:32 - Ada: …" and "10:32 <ada> …"
pattern!(
    STAMPED,
    r"(?i)^[\[(]?(?:\d[\d./-]{4,9},?\s+)?\d{1,2}:\d\d(?::\d\d)?(?:\s?[ap]m)?(?:,\s*\d[\d./-]{4,9})?[\])]?\s*(?:[-–]\s+)?(?:<[@+]?([^<>]{1,30})>|([^:<>]{1,30}):)\s*"
);
// "Ada (10:32): …" and "<ada> …"
pattern!(NAMED, r"(?i)^(?:([^:\[(]{1,30})[\[(]\d{1,2}:\d\d[^\])]{0,8}[\])]:?\s+|<[@+]?([^<>@ ]{1,30})>\s+)");
// "Ada — Today at 10:32", on a line of its own.
pattern!(
    BANNER,
    r"(?i)^([^\d:—–,\[][^:—–,\[]{0,30}?)\s*(?:[—–,-]\s*|\s)\[?(?:(?:today|yesterday)(?: at|,)?\s+|\d[\d./-]{4,9},?\s+)?\d{1,2}:\d\d(?::\d\d)?(?:\s?[ap]m)?\]?$"
);
pattern!(TIME, r"(?i)^\[\d{1,2}:\d\d(?::\d\d)?(?:\s?[ap]m)?\]\s*");

pub fn set_aside_wrapping(message: &str, lines: &mut [Line], vocabulary: &Vocabulary) {
    forum_quotes(message, lines);
    let mut at = 0;
    let mut has_begun = false;
    while at < lines.len() {
        if !lines[at].counts() {
            at += 1;
            continue;
        }
        let headers = headers(&lines[at..], has_begun, vocabulary);
        let attribution = attribution(&lines[at..]);
        let is_forward = FORWARDED.is_match(&lines[at].plain);
        let is_marked =
            || lines[at + attribution..].iter().find(|it| !it.is_blank()).is_some_and(|it| it.aside.is_some());
        let (count, aside) = if attribution > 0 && is_marked() {
            (attribution, Aside::Quote)
        } else if attribution > 0 || ORIGINAL.is_match(&lines[at].plain) || has_begun && (headers > 0 || is_forward) {
            (lines.len() - at, Aside::Quote)
        } else if headers > 0 || is_forward {
            (headers.max(1), Aside::Header)
        } else {
            take_speaker(&mut lines[at], vocabulary);
            // What is forwarded without a word is the message itself.
            has_begun |= lines[at].counts() && !is_covering_note(&lines[at..]);
            at += 1;
            continue;
        };
        lines[at..at + count].iter_mut().for_each(|line| line.aside = Some(aside));
        at += count;
    }
}

fn is_covering_note(lines: &[Line]) -> bool {
    marker::number_at_start(&lines[0].plain).is_none()
        && lines.iter().skip(1).take(3).any(|line| FORWARDED.is_match(&line.plain))
}

fn forum_quotes(message: &str, lines: &mut [Line]) {
    let mut depth = 0usize;
    for line in lines {
        let raw = message[line.span.clone()].to_ascii_lowercase();
        let count = |marks: [&str; 2]| marks.iter().map(|mark| raw.matches(mark).count()).sum::<usize>();
        depth += count(["[quote", "<blockquote"]);
        if depth > 0 {
            line.aside = Some(Aside::Quote);
        }
        depth = depth.saturating_sub(count(["[/quote", "</blockquote"]));
    }
}

/// How many lines of mail headers start here. "To" and "Subject" may as well be the labels of an order.
fn headers(lines: &[Line], has_begun: bool, vocabulary: &Vocabulary) -> usize {
    const MOST: usize = 60;
    let mut names = Vec::new();
    let mut count = 0;
    for line in lines.iter().take(MOST) {
        match HEADER.captures(&line.plain) {
            Some(header) => names.push(header[1].to_lowercase()),
            None if count > 0 && line.indent > lines[0].indent && line.counts() => {}
            None => break,
        }
        count += 1;
    }
    let has = |name: &str| names.iter().any(|known| known == name);
    let is_followed_by_a_label = lines.get(count).is_some_and(|line| vocabulary.labelled(&line.plain).is_some());
    let is_mail = has("from") && (has("sent") || has("date") || has("subject") && !is_followed_by_a_label)
        || !has_begun && (has("subject") || has("from")) && !is_followed_by_a_label;
    if is_mail { count } else { 0 }
}

/// How many lines "On Tuesday Ada wrote:" takes here.
fn attribution(lines: &[Line]) -> usize {
    let first = &lines[0].plain;
    let is_dated = |text: &str| text.contains(|c: char| c.is_ascii_digit() || c == '@') || text.contains("day");
    let is_before_quote = || lines.iter().skip(1).take(3).any(|line| line.aside == Some(Aside::Quote));
    let is_one = |text: &str| WROTE.is_match(text) && (is_dated(text) || text.starts_with("On ") || is_before_quote());
    match lines.get(1) {
        _ if is_one(first) => 1,
        Some(next) if first.starts_with("On ") && is_dated(first) && is_one(&format!("{first} {}", next.plain)) => 2,
        _ => 0,
    }
}

pub fn take_speaker(line: &mut Line, vocabulary: &Vocabulary) {
    let plain = line.plain.clone();
    let is_somebody = |name: &str| is_gm(name) || vocabulary.players.whole(&words(name)).is_some();
    let is_banner = |name: &str| {
        is_somebody(name)
            || !name.contains(' ') && !vocabulary.suggests_a_preset(&words(name)) && !name.contains(['.', ')'])
            || ["Today", "Yesterday", " — "].iter().any(|mark| plain.contains(mark))
    };
    if let Some(banner) = BANNER.captures(&plain).filter(|banner| is_banner(banner[1].trim())) {
        line.speaker = Some(banner[1].trim().into());
        line.aside = Some(Aside::Header);
        return;
    }
    let prefix = STAMPED.captures(&plain).or_else(|| NAMED.captures(&plain));
    let stamped = prefix.and_then(|it| Some((it.get(1).or(it.get(2))?.as_str(), &plain[it[0].len()..])));
    match stamped.or_else(|| plain.split_once(':').filter(|(name, _)| is_somebody(name))) {
        Some((name, rest)) if vocabulary.labels.whole(&words(name)).is_none() || is_somebody(name) => {
            line.speaker = Some(name.trim().into());
            line.set_words(rest.trim());
        }
        _ => line.plain = TIME.replace(&plain, "").into(),
    }
}

fn is_gm(name: &str) -> bool {
    ["gm", "dm", "referee", "game master"].iter().any(|known| known.eq_ignore_ascii_case(name.trim()))
}

/// The player that a name in a chat or a signature stands for, such as "ada_92".
pub fn player_called(name: &str, vocabulary: &Vocabulary) -> Option<PlayerId> {
    let letters = name.replace(|c: char| c.is_ascii_digit(), " ");
    vocabulary.players.all(&words(&letters)).first().map(|hit| hit.meanings[0])
}

/// In a chat of several, only the sender gives orders.
pub fn set_aside_others(lines: &mut [Line], sender: PlayerId, vocabulary: &Vocabulary) {
    let is_sender = |name: &str| player_called(name, vocabulary) == Some(sender);
    let sender_speaks = lines.iter().filter_map(|line| line.speaker.as_deref()).any(is_sender);
    let mut is_others = false;
    for line in lines {
        if let Some(name) = &line.speaker {
            is_others = !is_sender(name) && (sender_speaks || is_gm(name));
        } else if marker::number_at_start(&line.plain).is_some() && !sender_speaks {
            // "GM: a question" may be the sender's own aside.
            is_others = false;
        }
        if is_others && line.aside.is_none() {
            line.aside = Some(Aside::Others);
        }
    }
}
