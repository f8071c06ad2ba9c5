//! What a note keeps from its readers, made into secret sections: its comments, and its secret callouts.

use crate::world::article::manuscript::{CLOSING_FENCE, is_fence, is_secret_word};
use crate::world::text;

const COMMENTS: [(&str, &str); 2] = [("%%", "%%"), ("<!--", "-->")];

/// Each comment is put after its paragraph, for the GM alone. One that is not closed runs to the end, as in Obsidian.
pub fn fence_comments(text: &str) -> String {
    let (mut out, mut hidden) = (String::new(), String::new());
    let (mut closer, mut code_fence): (Option<&str>, Option<&str>) = (None, None);
    for line in text.lines() {
        if closer.is_none() {
            let start = line.trim_start_matches([' ', '\t', '>']);
            let fence = ["```", "~~~"]
                .into_iter()
                .find(|it| start.starts_with(it) && !start.trim_start_matches(&it[..1]).contains('`'));
            let is_code = code_fence.is_some() || fence.is_some();
            code_fence = if fence == code_fence { None } else { code_fence.or(fence) };
            if is_code || line.trim().is_empty() {
                out.extend([line, "\n"]);
                if !is_code {
                    out += &section("", &std::mem::take(&mut hidden));
                }
                continue;
            }
        }
        let mut rest = line;
        let mut shown = String::new();
        loop {
            if let Some(end) = closer {
                let (inner, after) = rest.split_once(end).map_or((rest, None), |(inner, after)| (inner, Some(after)));
                hidden.extend([inner.trim_end(), if after.is_some() { "\n\n" } else { "\n" }]);
                let Some(after) = after else { break };
                closer = None;
                rest = if shown.is_empty() || shown.ends_with(' ') { after.trim_start() } else { after };
            }
            let Some((at, (opener, end))) = first_comment(rest) else {
                shown += rest;
                break;
            };
            shown += &rest[..at];
            closer = Some(end);
            rest = rest[at + opener.len()..].trim_start();
        }
        if shown == line && !line.is_empty() {
            out.extend([line, "\n"]);
        } else if !shown.trim().is_empty() {
            out.extend([shown.trim_end(), "\n"]);
        }
    }
    out + "\n" + &section("", &hidden)
}

/// Where it begins in a line, outside of `code`.
fn first_comment(line: &str) -> Option<(usize, (&'static str, &'static str))> {
    let mut at = 0;
    while let Some(next) = line[at..].find(['%', '<', '`', '\\']) {
        at += next;
        if let Some(marks) = COMMENTS.into_iter().find(|(opener, _)| line[at..].starts_with(opener)) {
            return Some((at, marks));
        }
        let after = &line[at + 1..];
        at += 1 + match line.as_bytes()[at] {
            b'`' => after.find('`').map_or(0, |end| end + 1),
            b'\\' if after.starts_with(['`', '<']) => 1,
            _ => 0,
        };
    }
    None
}

/// `> [!secret] known to Ada` is a secret section. Any other callout is a quotation under its title.
pub fn fence_callouts(text: &str) -> String {
    let mut out = String::new();
    let mut lines = text.lines().peekable();
    while let Some(line) = lines.next() {
        let Some((marks, kind, title)) = callout(line) else {
            out.extend([line, "\n"]);
            continue;
        };
        if !is_secret_callout(kind, title) {
            out += &format!("{marks}**{}**\n", if title.is_empty() { kind } else { title });
            continue;
        }
        let depth = marks.matches('>').count();
        let who = title.trim_start_matches("Secret").trim_start_matches([',', ' ']);
        let says_who =
            who.is_empty() || ["known to ", "until round "].iter().any(|it| text::name_key(who).starts_with(it));
        let mut inner = if says_who { String::new() } else { format!("**{title}**\n\n") };
        // A line with too few marks still belongs to it, unless it is blank.
        while let Some(line) =
            lines.next_if(|line| unquoted(line, depth).is_some() || !line.trim_matches([' ', '\t', '>']).is_empty())
        {
            inner.extend([unquoted(line, depth).unwrap_or(line), "\n"]);
        }
        // Who knows a callout within this one is left to the GM.
        let has_another = inner.lines().filter_map(callout).any(|(_, kind, title)| is_secret_callout(kind, title));
        let has_fence = inner.contains("::secret") || inner.lines().any(is_fence);
        let who = if says_who && !has_another && !has_fence { who } else { "" };
        out += &section(who, &inner);
    }
    out
}

/// What stands under a heading such as "GM notes" is for the GM alone, up to the next heading of its rank.
pub fn fence_headings(text: &str) -> String {
    let mut out = String::new();
    let mut hidden_under = None;
    let mut fences = 0_usize;
    for line in text.lines() {
        let title = line.trim_start_matches('#');
        let rank = line.len() - title.len();
        if is_fence(line) {
            fences = if line.contains(char::is_alphabetic) { fences + 1 } else { fences.saturating_sub(1) };
        } else if fences == 0 && rank > 0 && title.starts_with(char::is_whitespace) {
            if hidden_under.take_if(|above| rank <= *above).is_some() {
                out.extend([CLOSING_FENCE, "\n"]);
            }
            if hidden_under.is_none() && is_secret_word(title) {
                hidden_under = Some(rank);
                out += ":::secret\n";
            }
        }
        out.extend([line, "\n"]);
    }
    out
}

/// The marks of quotation before it, its kind and its title.
fn callout(line: &str) -> Option<(&str, &str, &str)> {
    let (marks, rest) = line.split_once("[!")?;
    let (kind, title) = rest.split_once(']')?;
    let is_quoted = marks.trim_end().ends_with('>') && !marks.contains(char::is_alphabetic) && !kind.contains('[');
    is_quoted.then(|| (marks, kind.split('|').next().unwrap_or(kind), title.trim_start_matches(['+', '-']).trim()))
}

fn is_secret_callout(kind: &str, title: &str) -> bool {
    is_secret_word(kind) || is_secret_word(title)
}

fn unquoted(line: &str, depth: usize) -> Option<&str> {
    let rest = (0..depth).try_fold(line, |rest, _| rest.trim_start().strip_prefix('>'))?;
    Some(rest.strip_prefix(' ').unwrap_or(rest))
}

fn section(who: &str, text: &str) -> String {
    if text.trim().is_empty() {
        return String::new();
    }
    // A fence within it must not end it.
    let is_like_a_fence = |line: &str| {
        line.trim_start_matches(|it: char| it != ':' && !it.is_alphanumeric() && it != '\\').starts_with("::")
    };
    let guarded =
        |line: &str| if is_like_a_fence(line) { line.replacen(':', "\\:", 1) + "\n" } else { format!("{line}\n") };
    format!(":::secret {who}\n{}{CLOSING_FENCE}\n", text.trim_end().lines().map(guarded).collect::<String>())
}
