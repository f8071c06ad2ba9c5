//! Names and prose as users type them: their limits, and how they are compared.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::Refusal;

/// In characters.
pub const LONGEST_NAME: usize = 500;
pub const LONGEST_TEXT: usize = 200_000;
/// What keyboards and word processors put in place of a straight one.
const APOSTROPHES: [char; 8] = ['’', '‘', '‛', 'ʼ', 'ʻ', '′', '´', '`'];

/// A name that must be there: trimmed, and on one line. `what` is "A society", "A player" and so on.
pub fn name(what: &str, typed: &str) -> Result<String, Refusal> {
    let name = line(typed)?;
    if shows(&name) { Ok(name) } else { Err(Refusal::because(format!("{what} needs a name."))) }
}

pub fn shows(line: &str) -> bool {
    line.chars().any(|c| c != ' ' && !is_invisible(c))
}

/// A title or label, which may be empty: trimmed, and on one line.
pub fn line(typed: &str) -> Result<String, Refusal> {
    within(typed, LONGEST_NAME, "A name or title")?;
    // Pasted along with a name, these would make it differ from one that looks the same.
    let typed = typed.replace(['\u{feff}', '\u{200b}', '\u{ad}'], "");
    let words = typed.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    Ok(words.collect::<Vec<_>>().join(" ").nfc().collect())
}

/// Whether [`line`] could have given a line this long. It takes some letters apart into a letter and two marks.
pub fn fits_a_line(line: &str) -> bool {
    let letters = || line.chars().filter(|c| !is_combining_mark(*c)).count();
    line.len() <= LONGEST_NAME || line.chars().count() <= 3 * LONGEST_NAME && letters() <= LONGEST_NAME
}

pub fn breaks_a_line(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}')
}

/// What a terminal would obey, and no text needs.
pub fn is_control_code(letter: char) -> bool {
    letter.is_control() && !matches!(letter, '\n' | '\t')
}

/// With a plain line break for each of Unicode's rarer ones. cosmic-text does not break at those, and panics if the
/// script changes its direction there.
pub fn with_plain_breaks<'a>(text: impl Into<Cow<'a, str>>) -> Cow<'a, str> {
    let text = text.into();
    let rare = ['\u{1c}', '\u{1d}', '\u{1e}', '\u{85}', '\u{2029}'];
    if text.contains(rare) { text.replace(rare, "\n").into() } else { text }
}

/// Prose is kept as typed.
pub fn prose(typed: &str) -> Result<String, Refusal> {
    within(typed, LONGEST_TEXT, "A text").map(|()| typed.into())
}

fn within(typed: &str, limit: usize, what: &str) -> Result<(), Refusal> {
    match typed.chars().count() {
        length if length > limit => {
            Err(Refusal::new(format!("{what} may have {limit} characters, and this has {length}."), "Shorten it."))
        }
        _ => Ok(()),
    }
}

/// Marks that steer joining and direction, and print as nothing.
pub fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// What a user typed, fit for a message: in quotation marks, on one line, and cut short if long.
pub fn quoted(typed: &str) -> String {
    let mut letters = typed.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    let start: String = letters.by_ref().take(60).collect();
    format!("“{start}{}”", if letters.next().is_some() { "…" } else { "" })
}

/// The start of a long text.
pub fn shortened(text: &str, letters: usize) -> String {
    match text.char_indices().nth(letters) {
        Some((end, _)) => format!("{}…", text[..end].trim_end()),
        None => text.into(),
    }
}

/// Whether two names are the same but for letter case, spacing, the shape of their apostrophes or their Unicode form.
pub fn same_name(a: &str, b: &str) -> bool {
    // Lists are searched with this, and most names need no key to be told apart.
    if is_plain(a) && is_plain(b) {
        let mut others = b.split_ascii_whitespace();
        let mut words = a.split_ascii_whitespace();
        return words.all(|word| others.next().is_some_and(|it| it.eq_ignore_ascii_case(word)))
            && others.next().is_none();
    }
    name_key(a) == name_key(b)
}

fn is_plain(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'`' || byte == b' ')
}

/// What [`same_name`] compares, for looking a name up among many.
pub fn name_key(name: &str) -> String {
    if is_plain(name) && !name.contains("  ") {
        return name.trim_ascii().to_ascii_lowercase();
    }
    let straight = |letter| if APOSTROPHES.contains(&letter) { '\'' } else { letter };
    let letters: String =
        name.chars().filter(|c| !is_invisible(*c)).map(straight).nfkc().flat_map(char::to_uppercase).collect();
    let words = letters.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ").to_lowercase().nfc().collect()
}

/// Its runs of letters and digits.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Lower case and without accents, for sorting and searching.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let mut folded = String::with_capacity(text.len());
    for letter in text.nfkd().filter(|c| !is_combining_mark(*c)).flat_map(char::to_lowercase) {
        // These have no decomposition in Unicode.
        match letter {
            'ł' => folded.push('l'),
            'ø' => folded.push('o'),
            'đ' | 'ð' => folded.push('d'),
            'ħ' => folded.push('h'),
            'ı' => folded.push('i'),
            'ς' => folded.push('σ'),
            'ß' => folded.push_str("ss"),
            'æ' => folded.push_str("ae"),
            'œ' => folded.push_str("oe"),
            'þ' => folded.push_str("th"),
            '’' | '‘' => folded.push('\''),
            _ => folded.push(letter),
        }
    }
    folded
}

/// What names are sorted by: [`fold`], with numbers in their order, so that Sector 2 comes before Sector 10 and
/// Otto V before Otto IX.
pub fn sort_key(name: &str) -> String {
    const FIGURES: usize = 20;
    let mut key = String::with_capacity(name.len());
    for (place, word) in name.split_inclusive([' ', ',']).enumerate() {
        let letters = word.trim_end_matches([' ', ',']);
        let word = match regnal_number(letters).filter(|_| place > 0) {
            Some(number) => format!("{number}{}", &word[letters.len()..]),
            None => fold(word),
        };
        let mut rest = word.as_str();
        while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
            let end = rest[start..].find(|c: char| !c.is_ascii_digit()).map_or(rest.len(), |length| start + length);
            key += &format!("{}{:0>FIGURES$}", &rest[..start], &rest[start..end]);
            rest = &rest[end..];
        }
        key += rest;
    }
    key
}

/// A Roman numeral in capitals. A lone L, C, D or M is more likely a letter, as in Company C.
fn regnal_number(word: &str) -> Option<usize> {
    let worth = |letter| Some([1, 5, 10, 50, 100, 500, 1000][b"IVXLCDM".iter().position(|it| *it == letter)?]);
    let signs: Vec<i64> = word.bytes().map(worth).collect::<Option<_>>()?;
    let signed = signs.iter().enumerate().map(|(at, sign)| if signs.get(at + 1) > Some(sign) { -sign } else { *sign });
    let number = usize::try_from(signed.sum::<i64>()).ok().filter(|number| *number > 0)?;
    ((word.len() > 1 || number <= 10) && super::lore::roman(number) == word).then_some(number)
}

/// "The Reed Clans" as "the Reed Clans".
pub fn running(name: &str) -> String {
    let article = ["The ", "A ", "An "].into_iter().find(|article| name.starts_with(article)).unwrap_or_default();
    article.to_lowercase() + &name[article.len()..]
}

/// With its first letter a capital, and the rest as they are.
pub fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A word without the "s" of a plural, for comparing it with others.
pub fn singular(word: &str) -> &str {
    word.strip_suffix('s').filter(|rest| rest.len() >= 3 && !rest.ends_with('s')).unwrap_or(word)
}

/// Whether a name takes "have" rather than "has".
pub fn is_plural(name: &str) -> bool {
    let head = name.split(" of ").next().unwrap_or(name);
    running(head).starts_with("the ") && (head.ends_with('s') && !head.ends_with("ss") || head.ends_with("men"))
}

/// A name and the form of a verb that agrees with it: "Varn has", "The Free Ports have".
pub fn does(name: &str, one: &str, many: &str) -> String {
    format!("{name} {}", if is_plural(name) { many } else { one })
}

/// "Varn’s", "The Free Ports’".
pub fn possessive(name: &str) -> String {
    format!("{name}’{}", if is_plural(name) && name.ends_with('s') { "" } else { "s" })
}

/// "Varn", "Varn and Sele", "Varn, Sele and Kharg".
pub fn list<S: AsRef<str>>(items: impl IntoIterator<Item = S>) -> String {
    let items: Vec<S> = items.into_iter().collect();
    match items.iter().map(AsRef::as_ref).collect::<Vec<&str>>().split_last() {
        None => String::new(),
        Some((only, [])) => (*only).into(),
        Some((last, rest)) => format!("{} and {last}", rest.join(", ")),
    }
}

/// As [`list`], cut short after `most`: "Varn, Sele and 40 more".
pub fn first_of<S: AsRef<str>>(items: impl IntoIterator<Item = S>, most: usize) -> String {
    let mut items = items.into_iter();
    let first: Vec<String> = items.by_ref().take(most).map(|item| item.as_ref().into()).collect();
    let more = Some(items.count()).filter(|more| *more > 0).map(|more| format!("{more} more"));
    list(first.into_iter().chain(more))
}

/// "1 action", "3 actions".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_sort_as_a_reader_would_sort_them() {
        let sorted = [
            "7 Hills",
            "12 Tribes",
            "Company A",
            "Company C",
            "Émile",
            "Ivo",
            "Otto",
            "Otto II",
            "Otto V",
            "Otto IX",
            "Otto XL",
            "Otto the Bold",
            "sector 2",
            "Sector 2b",
            "Sector 10",
        ];
        let mut names = sorted;
        names.reverse();
        names.sort_by_key(|name| sort_key(name));
        assert_eq!(names, sorted);
    }
}
