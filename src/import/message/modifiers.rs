//! What helps or hinders an order: named modifiers, assets and the army that is sent.

use super::draft::Draft;
use super::lexicon::{Lexicon, singular, words};
use super::marker::without_bullet;
use super::pattern;
use crate::world::{Formation, Label, Modifier, Phrase, Source, text};

const LARGEST: i32 = 20;
const MOST: usize = 20;
/// In characters.
const LONGEST_NAME: usize = 120;

pattern!(
    SIZE_FIRST,
    r"^[(\[]?(?:([+–-])\s?(\d{1,9})\b|(\+(?: ?\+)*|[–-](?:[–-])*))[)\]]?\s*[:,=–-]?\s*(?:(?:for|from|because of|due to|thanks to)\s+)?"
);
pattern!(SIZE_LAST, r"[\s:=(\[]+(?:([+–-])\s?(\d{1,9})|(\++|[–-]+))[)\]]?\.?$");
pattern!(NUMBER, r"(?:^|[\s(\[:])[+–-]\d");
pattern!(NEXT, r"\s*[,;]\s*(?:and\s+)?|\s+(?:and\s+)?([+-]\d|\+\+)");

pub fn has_signed_number(text: &str) -> bool {
    NUMBER.is_match(text)
}

pub fn has_size(line: &str) -> bool {
    sized(line).is_some()
}

/// Whether a line is a modifier even with no label over it. A dash alone is more likely a bullet.
pub fn stands_alone(line: &str) -> bool {
    let line = without_bullet(line).filter(|rest| has_signed_number(rest)).unwrap_or(line);
    let is_numbered = line.starts_with(['+', '-']) && line[1..].starts_with(|c: char| c.is_ascii_digit());
    is_numbered || line.starts_with("++")
}

/// The size and the name of "+2 masons", "-- storms" or "masons (+2)".
fn sized(item: &str) -> Option<(i32, &str)> {
    let item = item.trim();
    let unbulleted = without_bullet(item).filter(|rest| {
        !item.starts_with(['+', '-', '–']) || has_signed_number(rest) || rest.starts_with("++") || rest.ends_with("+)")
    });
    let item = unbulleted.unwrap_or(item);
    let size = |found: &regex_lite::Captures| {
        let marks = found.get(1).or(found.get(3))?.as_str();
        let count = marks.chars().filter(|c| *c != ' ').count().min(1000) as i32;
        let size = found.get(2).map_or(Some(count), |digits| digits.as_str().parse().ok())?;
        Some(if marks.starts_with('+') { size } else { -size })
    };
    match SIZE_FIRST.captures(item) {
        Some(found) => Some((size(&found)?, &item[found[0].len()..])),
        None => SIZE_LAST.captures(item).and_then(|found| Some((size(&found)?, &item[..item.len() - found[0].len()]))),
    }
}

/// A comma parts two modifiers only if each has a size.
fn items(line: &str) -> Vec<&str> {
    let starts_with_size =
        SIZE_FIRST.is_match(line.trim()) && without_bullet(line).is_none_or(|it| !SIZE_LAST.is_match(it));
    let breaks = NEXT.captures_iter(line).filter(|it| it.get(1).is_none() || starts_with_size).take(4 * MOST);
    let breaks =
        breaks.filter_map(|it| Some((it.get(0)?.start(), it.get(1).map_or(it.get(0)?.end(), |sign| sign.start()))));
    let mut items = Vec::new();
    let mut start = 0;
    let breaks: Vec<_> = breaks.collect();
    for (index, &(end, next)) in breaks.iter().enumerate() {
        let following = &line[next..breaks.get(index + 1).map_or(line.len(), |it| it.0)];
        let is_whole = sized(&line[start..end])
            .is_some_and(|(_, name)| !name.is_empty() || end < next && line[end..next].contains(','));
        if is_whole
            && (has_size(following) || !starts_with_size)
            && !line[start..end].trim().trim_matches(['-', '+']).is_empty()
        {
            items.push(&line[start..end]);
            start = next;
        }
    }
    items.push(&line[start..]);
    items
}

impl Draft<'_> {
    pub fn read_modifiers(&mut self) {
        let reader = self.reader;
        let lines = self.parts.all(Some(Label::Modifiers)).flat_map(str::lines).take(4 * MOST);
        let all: Vec<String> =
            lines.flat_map(items).map(|it| it.trim().to_owned()).filter(|it| !it.is_empty()).collect();
        let mut unsized_ones = Vec::new();
        for item in all.iter().filter(|it| !reader.vocabulary.is(Phrase::Nothing, &words(it)) && *it != "0") {
            let plain = item.parse().ok().map(|size: i32| (size, ""));
            match sized(item).or(plain) {
                _ if self.order.modifiers.len() == MOST => {
                    return self.warn(Label::Modifiers, format!("Only the first {MOST} modifiers count."));
                }
                Some((by, _)) if by.unsigned_abs() > LARGEST.unsigned_abs() => {
                    self.warn(Label::Modifiers, format!("{} is too large to count.", text::quoted(item)));
                }
                Some((by, name)) => {
                    let name = name.trim().trim_end_matches(['.', ',', ';']);
                    let name = name.strip_prefix('(').and_then(|it| it.strip_suffix(')')).unwrap_or(name);
                    let name = text::line(&text::shortened(name, LONGEST_NAME)).unwrap_or_default();
                    self.order.modifiers.push(Modifier { name, by, source: Source::Gm });
                }
                None => unsized_ones.push(item.as_str()),
            }
        }
        self.read_assets(&unsized_ones);
        self.read_army();
    }

    /// An asset counts once, and for what the sheet says.
    fn read_assets(&mut self, unsized_ones: &[&str]) {
        let sender = self.reader.sender;
        let home = self.home();
        let assets: Vec<_> = home.into_iter().flat_map(|home| sender.known.assets_of(home)).collect();
        let names = Lexicon::of(singular, assets.iter().enumerate().map(|(at, asset)| (&asset.benefit.name, at)));
        let find = |typed: &str| -> Vec<usize> { names.all(&words(typed)).iter().map(|hit| hit.meanings[0]).collect() };
        let mut named = Vec::new();
        if let Some((typed, words)) = self.answer(Label::Asset) {
            named = find(&typed);
            if named.is_empty() {
                match names.near(&words) {
                    Some(at) => {
                        named.push(*at);
                        self.guess(Label::Modifiers);
                    }
                    None => self.warn(Label::Modifiers, format!("{} is no asset of theirs.", text::quoted(&typed))),
                }
            }
        }
        for item in unsized_ones {
            match find(item).first() {
                Some(at) => named.push(*at),
                None => {
                    self.warn(Label::Modifiers, format!("{} has no size, so it is not counted.", text::quoted(item)))
                }
            }
        }
        self.order.modifiers.retain(|it| names.whole(&words(&it.name)).inspect(|at| named.push(**at)).is_none());
        let preset = sender.world.rules.preset(&self.order.preset);
        let fits = |at: &usize| preset.is_some_and(|preset| assets[*at].benefit.helps_with(preset));
        let mentioned: Vec<_> =
            find(&format!("{} {}", self.order.title, self.prose)).into_iter().filter(fits).collect();
        self.order.guesses.extend(mentioned.iter().any(|at| !named.contains(at)).then_some(Label::Modifiers));
        named.extend(mentioned);
        named.sort_unstable();
        named.dedup();
        for at in named {
            let asset = assets[at];
            let name = assets[at].benefit.name.clone();
            match fits(&at) {
                true => {
                    self.order.modifiers.push(Modifier { name, by: asset.benefit.by, source: Source::Asset(asset.id) })
                }
                false => self
                    .warn(Label::Modifiers, format!("{name} does not help this kind of action, and is not counted.")),
            }
        }
    }

    fn read_army(&mut self) {
        let sender = self.reader.sender;
        let home = self.home();
        let armies = home.into_iter().flat_map(|home| sender.known.formations_of(home));
        let armies = armies.filter(|it| sender.world.formation(it.society, &it.name).is_some());
        let names = Lexicon::of(singular, armies.map(|it| (&it.name, it.name.clone())));
        let is_fought = sender.world.rules.preset(&self.order.preset).is_some_and(|it| it.conflict.is_some());
        let first = |words: &[_]| names.all(words).first().map(|hit| hit.meanings[0].clone());
        let (army, is_guess) = match self.answer(Label::Army).filter(|(typed, _)| !Formation::is_main(typed)) {
            Some((_, words)) if first(&words).is_some() => (first(&words), false),
            Some((typed, words)) => {
                if names.near(&words).is_none() {
                    let typed = text::quoted(&typed);
                    self.warn(Label::Army, format!("{typed} is no army or fleet of theirs, so the main army counts."));
                }
                (names.near(&words).cloned(), true)
            }
            None => (first(&self.opening).or_else(|| first(&words(&self.prose))).filter(|_| is_fought), true),
        };
        self.order.guesses.extend((army.is_some() && is_guess).then_some(Label::Army));
        self.order.army = army;
    }
}
