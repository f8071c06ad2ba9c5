//! Key presses by name: `r`, `R`, `?`, `Enter`, `Up`, `F9`, `Shift+Tab`, `Ctrl+K`. On a Mac, `Ctrl` is the command key.

use iced::Event;
use iced::keyboard::key::{Code, Named, Physical};
use iced::keyboard::{self, Key};

const IS_MAC: bool = cfg!(target_os = "macos");

/// The name of the key that this event presses, if it presses one.
pub(super) fn pressed(event: &Event) -> Option<String> {
    let Event::Keyboard(keyboard::Event::KeyPressed { key, modified_key, physical_key, modifiers, .. }) = event else {
        return None;
    };
    // On a Mac, Alt types characters and moves by words, unless Control is held too. Ctrl with Alt types on Windows.
    let is_free = !IS_MAC || modifiers.control() || matches!(key, Key::Named(Named::ArrowUp | Named::ArrowDown));
    let alt = modifiers.alt() && !modifiers.command() && is_free;
    let ctrl = modifiers.command() && !modifiers.alt();
    let name = match (modified_key, by_place(key, *physical_key)) {
        (Key::Named(named), _) => format!("{named:?}").trim_start_matches("Arrow").to_owned(),
        (Key::Character(typed), place) if !ctrl && !alt => {
            // AZERTY has its minus and its brackets on the digits' keys.
            let is_own = typed.as_str() == "-" || modified_key != key && typed.is_ascii();
            let letter = |place: char| if modifiers.shift() { place.to_ascii_uppercase() } else { place };
            return Some(place.filter(|_| !is_own).map_or(typed.to_string(), |place| letter(place).into()));
        }
        (Key::Character(typed), place) => {
            place.or(key.to_latin(*physical_key)).map_or(typed.to_string(), String::from).to_uppercase()
        }
        (Key::Unidentified, _) => return None,
    };
    let held = [(ctrl, "Ctrl+"), (alt, "Alt+"), (modifiers.shift(), "Shift+")];
    Some(held.iter().filter(|(down, _)| *down).map(|(_, prefix)| *prefix).chain([name.as_str()]).collect())
}

/// What a key is on an American keyboard, if it is one of the digits' row or bears a letter of another script.
fn by_place(key: &Key, place: Physical) -> Option<char> {
    // iced goes by the place for any such letter.
    let american = match place {
        Physical::Code(Code::BracketLeft) => '[',
        Physical::Code(Code::BracketRight) => ']',
        Physical::Code(Code::Comma) => ',',
        _ => Key::Character("я".into()).to_latin(place)?,
    };
    let is_foreign = matches!(key, Key::Character(own) if own.chars().all(|letter| letter >= '\u{370}'));
    (is_foreign || american.is_ascii_digit()).then_some(american)
}

/// Whether a text field should leave this key to the screen. It would type the 1 of Ctrl+1.
pub(super) fn is_shortcut(key: &str) -> bool {
    const EDITING: [&str; 10] = ["A", "C", "V", "X", "Left", "Right", "Home", "End", "Backspace", "Delete"];
    key.starts_with("Alt+")
        || key.strip_prefix("Ctrl+").is_some_and(|rest| !EDITING.contains(&rest.trim_start_matches("Shift+")))
}

/// A key's name as it is shown: "R", "Shift R", "↑", "Ctrl K".
pub fn key_name(key: &str) -> String {
    let mut letters = key.chars();
    match (letters.next(), letters.next()) {
        (Some(letter), None) if letter.is_uppercase() => format!("Shift {letter}"),
        (Some(_), None) => key.to_uppercase(),
        _ => {
            let command = if IS_MAC { "⌘" } else { "Ctrl" };
            let alt = if IS_MAC && !key.ends_with("Up") && !key.ends_with("Down") { "Control Alt" } else { "Alt" };
            let arrows = [("Up", "↑"), ("Down", "↓"), ("Left", "←"), ("Right", "→")];
            let signs = [&arrows[..], &[("Escape", "Esc"), ("Ctrl", command), ("Alt", alt)]].concat();
            let sign = |part: &str| signs.iter().find(|sign| sign.0 == part).map_or(part, |sign| sign.1).to_owned();
            key.split('+').map(sign).collect::<Vec<_>>().join(" ")
        }
    }
}

#[cfg(test)]
mod tests {
    use iced::keyboard::{Location, Modifiers};

    use super::*;

    #[test]
    fn keys_have_the_same_names_on_french_and_russian_keyboards() {
        let none = Modifiers::empty();
        let shift = Modifiers::SHIFT;
        let ctrl = Modifiers::COMMAND;
        for (plain, typed, place, modifiers, name) in [
            ("&", "&", Code::Digit1, ctrl, "Ctrl+1"),
            ("é", "é", Code::Digit2, none, "2"),
            ("(", "[", Code::Digit5, none, "["),
            ("-", "-", Code::Digit6, none, "-"),
            ("z", "z", Code::KeyW, ctrl, "Ctrl+Z"),
            ("к", "к", Code::KeyR, none, "r"),
            ("т", "Т", Code::KeyN, shift, "N"),
            ("х", "х", Code::BracketLeft, none, "["),
            ("б", "б", Code::Comma, ctrl, "Ctrl+,"),
            ("7", "?", Code::Digit7, shift, "?"),
        ] {
            let event = Event::Keyboard(keyboard::Event::KeyPressed {
                key: Key::Character(plain.into()),
                modified_key: Key::Character(typed.into()),
                physical_key: Physical::Code(place),
                location: Location::Standard,
                modifiers,
                text: None,
                repeat: false,
            });
            assert_eq!(pressed(&event).unwrap(), name);
        }
    }
}
