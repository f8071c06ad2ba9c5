//! Prose as people type it: `*italics*`, `**bold**` and paragraphs. All else is only text.

use crate::chronicle::document::{Span, Style, Text};

/// Paragraphs are parted by an empty line.
pub fn paragraphs(typed: &str) -> Vec<Text> {
    let typed = typed.replace("\r\n", "\n").replace('\r', "\n");
    let lines: Vec<&str> = typed.lines().map(str::trim).collect();
    lines
        .split(|line| line.is_empty())
        .filter(|lines| !lines.is_empty())
        .map(|lines| spans(&lines.join("\n")))
        .collect()
}

/// The words without their markup.
pub fn plain(typed: &str) -> String {
    paragraphs(typed).iter().map(|text| flat(text)).collect::<Vec<_>>().join("\n\n")
}

pub fn flat(text: &[Span]) -> String {
    text.iter().map(|span| span.text.as_str()).collect()
}

/// Text that is to print as it stands when it is set within markup.
pub fn escaped(typed: &str) -> String {
    typed.replace('*', "\\*").replace('_', "\\_")
}

/// Past any marks that it opens with.
pub fn capitalised(text: &str) -> String {
    let start = text.find(|c| !matches!(c, '*' | '_' | '“' | '"' | '‘')).unwrap_or(text.len());
    text[..start].to_owned() + &crate::world::text::capitalised(&text[start..])
}

/// A clause with its capital and its full stop.
pub fn sentence(clause: &str) -> String {
    let clause = clause.trim();
    let last = clause.chars().rfind(|c| !matches!(c, '*' | '_' | '”' | '’' | '"' | '\'' | ')'));
    let stopped = last.is_none_or(|last| ".?!…。？！".contains(last));
    capitalised(clause) + if stopped { "" } else { "." }
}

/// Straight quotes made curly, except between braces, where they are more likely code than speech.
pub fn curled(text: &str) -> String {
    let mut before = ' ';
    let mut depth = 0u32;
    let curl = |(at, letter): (usize, char)| {
        let opens = before.is_whitespace() || "([—–“‘".contains(before);
        let opens = opens && (letter != '\'' || opens_a_quotation(&text[at + 1..]));
        let curly = match letter {
            '"' if depth == 0 => ['”', '“'][usize::from(opens)],
            '\'' if depth == 0 => ['’', '‘'][usize::from(opens)],
            _ => letter,
        };
        depth = if letter == '}' { depth.saturating_sub(1) } else { depth + u32::from(letter == '{') };
        if !matches!(letter, '*' | '_') {
            before = curly;
        }
        curly
    };
    text.char_indices().map(curl).collect()
}

/// Whether a straight single quote before this text opens a quotation, and does not stand for letters left out.
fn opens_a_quotation(after: &str) -> bool {
    const CLIPPED: [&str; 14] = [
        "tis", "twas", "twere", "twill", "twould", "twixt", "tween", "em", "til", "n", "neath", "gainst", "bout", "ere",
    ];
    let word = after.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
    let figures = word.strip_suffix('s').unwrap_or(word);
    let is_year = figures.len() == 2 && figures.bytes().all(|it| it.is_ascii_digit());
    if CLIPPED.iter().any(|it| it.eq_ignore_ascii_case(word)) || is_year && !after[word.len()..].starts_with('\'') {
        return false;
    }
    // A quotation is closed sooner or later, and the apostrophe of "don't" closes nothing.
    after.match_indices(['\'', '’']).any(|(at, mark)| {
        !after[..at].ends_with(char::is_whitespace) && !after[at + mark.len()..].starts_with(char::is_alphanumeric)
    })
}

/// A title as markup, fit to stand between double quotation marks.
pub fn quotable(title: &str) -> String {
    let title = curled(title.trim());
    let bare = title.strip_prefix('“').and_then(|it| it.strip_suffix('”')).filter(|it| !it.contains(['“', '”']));
    let title = bare.unwrap_or(&title);
    let title = title.strip_suffix('.').filter(|it| !it.contains('.')).unwrap_or(title);
    let title = Some(title.trim_end_matches([',', ';', ':', ' '])).filter(|it| !it.is_empty()).unwrap_or(title);
    escaped(&title.replace('“', "‘").replace('”', "’"))
}

/// A run of asterisks or underscores, or the words between two.
enum Token {
    Words(String),
    Mark { sign: char, width: usize, opens: usize, closes: usize },
}

/// One paragraph. A mark opens at the start of a word and closes at the end of one; any other prints as typed.
pub fn spans(typed: &str) -> Text {
    let letters: Vec<char> = curled(typed).chars().collect();
    let (mut tokens, mut open): (Vec<Token>, Vec<usize>) = (Vec::new(), Vec::new());
    let mut at = 0;
    while let Some(&letter) = letters.get(at) {
        if matches!(letter, '*' | '_') {
            let width = letters[at..].iter().take_while(|next| **next == letter).count();
            let before = at.checked_sub(1).map_or(' ', |at| letters[at]);
            let after = letters.get(at + width).copied().unwrap_or(' ');
            let may_close = !before.is_whitespace() && !after.is_alphanumeric();
            let closes = if may_close && width <= 3 { close(&mut tokens, &mut open, letter, width) } else { 0 };
            if closes == 0 && width <= 3 && !after.is_whitespace() && !before.is_alphanumeric() {
                open.push(tokens.len());
            }
            tokens.push(Token::Mark { sign: letter, width, opens: 0, closes });
            at += width;
        } else {
            at += usize::from(letter == '\\' && matches!(letters.get(at + 1), Some('*' | '_')));
            match tokens.last_mut() {
                Some(Token::Words(words)) => words.push(letters[at]),
                _ => tokens.push(Token::Words(letters[at].into())),
            }
            at += 1;
        }
    }
    let mut text = Text::with_capacity(tokens.len());
    let mut style = Style::PLAIN;
    let turn = |style: &mut Style, marks: usize, on: bool| {
        style.italic = if marks & ITALIC != 0 { on } else { style.italic };
        style.bold = if marks & BOLD != 0 { on } else { style.bold };
    };
    for token in tokens {
        match token {
            Token::Words(words) => append(&mut text, Span::styled(words, style)),
            Token::Mark { sign, width, opens, closes } => {
                turn(&mut style, closes, false);
                append(&mut text, Span::styled(sign.to_string().repeat(width - opens - closes), style));
                turn(&mut style, opens, true);
            }
        }
    }
    text
}

// Each is both a bit and the number of marks that it takes.
const ITALIC: usize = 1;
const BOLD: usize = 2;

/// Pairs a closing run with the open ones before it, and gives the styles that it ends.
fn close(tokens: &mut [Token], open: &mut Vec<usize>, closing: char, closing_width: usize) -> usize {
    let mut closed = 0;
    while let Some(Token::Mark { sign, width, opens, .. }) = open.last().map(|at| &mut tokens[*at]) {
        let shared = (*width - *opens).min(closing_width - closed);
        if *sign != closing || shared == 0 || shared & (closed | *opens) != 0 {
            break;
        }
        *opens += shared;
        closed += shared;
        if opens == width {
            open.pop();
        }
    }
    closed
}

/// Adds a span, as part of the last one if they are alike.
pub fn append(text: &mut Text, span: Span) {
    match text.last_mut() {
        _ if span.text.is_empty() => {}
        Some(last) if last.style == span.style && last.name == span.name && last.address == span.address => {
            last.text += &span.text
        }
        _ => text.push(span),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(typed: &str) -> String {
        let tagged = |span: &Span| match (span.style.italic, span.style.bold) {
            (false, false) => span.text.clone(),
            (italic, bold) => format!("<{}{}:{}>", &"i"[..italic.into()], &"b"[..bold.into()], span.text),
        };
        spans(typed).iter().map(tagged).collect()
    }

    #[test]
    fn marks_give_italics_and_bold() {
        assert_eq!(shown("a *b c* _d_, **e** ***f***"), "a <i:b c> <i:d>, <b:e> <ib:f>");
        assert_eq!(shown("*a **b** c* **d *e***"), "<i:a ><ib:b><i: c> <b:d ><ib:e>");
    }

    #[test]
    fn all_else_prints_as_typed() {
        for typed in ["2 * 3 * 4", "{{7*7}} {{7*7}}", "a_b_c", "*open", "****", r#"{% if x == "y" %} <b> #1 C:\x"#] {
            assert_eq!(shown(typed), typed);
        }
        assert_eq!(shown(&escaped("*Star* _Town_")), "*Star* _Town_");
    }

    #[test]
    fn quotes_curl_and_empty_lines_part_paragraphs() {
        assert_eq!(plain("\"It's *'odd'*,\" she said.\r\n \r\n\nOne\ntwo"), "“It’s ‘odd’,” she said.\n\nOne\ntwo");
    }

    #[test]
    fn letters_left_out_get_an_apostrophe() {
        assert_eq!(curled("'Tis the year '99, so get 'em"), "’Tis the year ’99, so get ’em");
        assert_eq!(curled("rock 'n' roll in the '60s, 'cause I can't"), "rock ’n’ roll in the ’60s, ’cause I can’t");
        assert_eq!(curled("'Don't,' he said of '42'"), "‘Don’t,’ he said of ‘42’");
    }

    #[test]
    fn a_title_is_made_fit_for_quoting() {
        let titles = ["\"Pay up\"", "The \"gift\" of 2*3.", "Wait...", "Why?"];
        assert_eq!(titles.map(quotable), ["Pay up", "The ‘gift’ of 2\\*3", "Wait...", "Why?"]);
    }

    #[test]
    fn a_sentence_gets_one_capital_and_one_stop() {
        assert_eq!(["the end", "*élan*", "“why?”"].map(sentence), ["The end.", "*Élan*.", "“Why?”"]);
    }
}
