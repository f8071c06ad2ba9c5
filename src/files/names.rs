//! Names for files that every system takes.

/// In letters.
const LONGEST: usize = 40;

pub fn is_forbidden(letter: char) -> bool {
    letter.is_control() || r#"/\:*?"<>|"#.contains(letter)
}

/// Words made fit to be a file's name, or a part of one.
pub fn safe(words: &str) -> String {
    let allowed = |letter: char| if is_forbidden(letter) { '_' } else { letter };
    no_device(words.chars().take(LONGEST).map(allowed).collect::<String>().trim())
}

/// Windows takes some names for devices, whatever follows their first dot.
pub fn no_device(name: &str) -> String {
    let first = name.split('.').next().unwrap_or(name).trim().to_lowercase();
    let is_digit = |rest: &str| rest.chars().count() == 1 && rest.starts_with(char::is_numeric);
    let is_port = ["com", "lpt"].iter().filter_map(|port| first.strip_prefix(port)).any(is_digit);
    if is_port || ["con", "prn", "aux", "nul"].contains(&first.as_str()) { format!("_{name}") } else { name.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_holds_nothing_that_windows_forbids() {
        for (words, name) in [
            ("Zoë <3: a/b?", "Zoë _3_ a_b_"),
            ("Con", "_Con"),
            ("aux. Bo", "_aux. Bo"),
            ("COM¹", "_COM¹"),
            ("Conn", "Conn"),
        ] {
            assert_eq!(safe(words), name);
        }
    }
}
