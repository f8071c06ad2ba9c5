//! Numbers and stretches of time, as a historian writes them.

const SMALL: [&str; 20] = [
    "no",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];
const TENS: [&str; 8] = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];

/// In words up to ninety-nine.
pub fn cardinal(number: i32) -> String {
    let (tens, units) = (number as usize / 10, number as usize % 10);
    match number {
        0..20 => SMALL[number as usize].into(),
        20..100 if units == 0 => TENS[tens - 2].into(),
        20..100 => format!("{}-{}", TENS[tens - 2], SMALL[units]),
        _ => number.to_string(),
    }
}

pub fn ordinal(number: i32) -> String {
    let words = cardinal(number);
    if number >= 100 {
        let last = if (11..14).contains(&(number % 100)) { 0 } else { number % 10 };
        return words + ["th", "st", "nd", "rd"].get(last as usize).unwrap_or(&"th");
    }
    let odd = [
        ("one", "first"),
        ("two", "second"),
        ("three", "third"),
        ("ve", "fth"),
        ("eight", "eighth"),
        ("nine", "ninth"),
        ("ty", "tieth"),
    ];
    let changed = odd.iter().find_map(|(end, new)| Some(format!("{}{new}", words.strip_suffix(end)?)));
    changed.unwrap_or(words + "th")
}

/// "a year", "twenty years", "a century".
pub fn years(count: i32) -> String {
    match count {
        ..=0 => "less than a year".into(),
        1 => "a year".into(),
        100 => "a century".into(),
        200..1000 if count % 100 == 0 => format!("{} centuries", cardinal(count / 100)),
        _ => format!("{} years", cardinal(count)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_spelt_out_below_a_hundred() {
        assert_eq!([7, 40, 58, 100].map(cardinal), ["seven", "forty", "fifty-eight", "100"]);
        assert_eq!(
            [1, 5, 12, 20, 23, 48].map(ordinal).join(" "),
            "first fifth twelfth twentieth twenty-third forty-eighth"
        );
        assert_eq!([101, 112, 123, 1000].map(ordinal), ["101st", "112th", "123rd", "1000th"]);
        assert_eq!([1, 30, 300].map(years), ["a year", "thirty years", "three centuries"]);
    }
}
