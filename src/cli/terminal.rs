//! Keeps text as text in a terminal, which would obey the control codes in a name, a passage or a file's name.

use crate::world::text::is_control_code;

/// With a sign in the place of each control code, such as ␛ for an escape. Tabs and line breaks stay.
pub fn harmless(text: &str) -> String {
    let sign = |code: char| match code {
        '\0'..='\x1f' => char::from_u32(0x2400 + u32::from(code)),
        '\x7f' => Some('␡'),
        _ => None,
    };
    let shown = |(at, letter): (usize, char)| match is_control_code(letter) && !text[at..].starts_with("\r\n") {
        true => sign(letter).unwrap_or(char::REPLACEMENT_CHARACTER),
        false => letter,
    };
    text.char_indices().map(shown).collect()
}

/// The same JSON, with an escape for each of the control codes that JSON lets stand in a string.
pub fn harmless_json(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for letter in json.chars() {
        if is_control_code(letter) {
            escaped.push_str(&format!("\\u{:04x}", u32::from(letter)));
        } else {
            escaped.push(letter);
        }
    }
    escaped
}

/// Writes an error to standard error.
pub fn complain(error: impl std::fmt::Display) {
    eprintln!("annals: {}", harmless(&error.to_string()));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_codes_are_shown_and_json_keeps_its_meaning() {
        let text = "a\x1b[2J\x07\u{9b}\x7f\rb\tc\r\nd\n";
        assert_eq!(harmless(text), "a␛[2J␇\u{fffd}␡␍b\tc\r\nd\n");
        let json = harmless_json(&serde_json::json!(text).to_string());
        assert!(!json.contains(char::is_control));
        assert_eq!(serde_json::from_str::<String>(&json).unwrap(), text);
    }
}
