//! The YAML at the top of a note, as lists of words under their keys.

use saphyr_parser::{Event, Parser};

use crate::world::{Refusal, reading};

/// In bytes.
const LONGEST: usize = 100_000;

#[derive(Debug, Default)]
pub struct FrontMatter(Vec<(String, Vec<String>)>);

impl FrontMatter {
    /// With the rest of the note. What cannot be read is refused, since it may have said that the note is secret.
    pub fn split(note: &str) -> Result<(Self, &str), Refusal> {
        let (first, rest) = note.trim_start().split_once('\n').unwrap_or((note, ""));
        if first.trim() == "+++" {
            return Err(Refusal::new("Its front matter is TOML.", "Write it as YAML, between two lines of ---."));
        }
        let opening = rest.lines().find(|line| !line.trim().is_empty() && !line.starts_with('#'));
        let has_a_key =
            opening.and_then(|line| line.split_once(':')).is_some_and(|(key, _)| key.split(' ').count() <= 4);
        if first.trim() != "---" {
            return Ok((Self::default(), note));
        }
        let mut length = 0;
        for line in rest.split_inclusive('\n') {
            if ["---", "..."].contains(&line.trim_end()) {
                let (yaml, body) = (&rest[..length], &rest[length + line.len()..]);
                let lines_above = note[..note.len() - rest.len()].matches('\n').count();
                // Prose between two rules is no front matter.
                let is_prose = !yaml.contains(':') && !yaml.trim().is_empty();
                return Ok(if is_prose { (Self::default(), note) } else { (Self::read(yaml, lines_above)?, body) });
            }
            length += line.len();
        }
        match has_a_key {
            true => Err(Refusal::new("Its front matter has no end.", "Put a line of --- after it.")),
            false => Ok((Self::default(), note)),
        }
    }

    /// From the parser's events, so that no alias is expanded and no nesting is recursed into.
    fn read(yaml: &str, lines_above: usize) -> Result<Self, Refusal> {
        if yaml.len() > LONGEST {
            return Err(Refusal::new(
                format!("Front matter may have {LONGEST} bytes, and its has more."),
                "Shorten it.",
            ));
        }
        let broken = |line: usize, cause: &str| {
            let cause = format!("Its front matter is broken at line {}: {cause}.", line + lines_above);
            Refusal::new(
                cause,
                "Write each line as “key: value”, with quotation marks around a value that has signs in it.",
            )
        };
        let mut entries = Vec::<(String, Vec<String>)>::new();
        let mut depth = 0_usize;
        let mut has_key = false;
        for event in Parser::new_from_str(&yaml.replace('\u{a0}', " ")) {
            let (event, span) = event.map_err(|error| broken(error.marker().line(), error.info()))?;
            match event {
                Event::MappingStart(..) if depth == 0 => depth = 1,
                Event::Scalar(key, ..) if depth == 1 && !has_key => {
                    entries.push((key.into(), Vec::new()));
                    has_key = true;
                }
                Event::Scalar(..) | Event::SequenceStart(..) | Event::MappingStart(..) if !has_key => {
                    return Err(broken(span.start.line(), "there is no key here"));
                }
                Event::Alias(..) => return Err(broken(span.start.line(), "a value starts with *")),
                Event::SequenceStart(..) | Event::MappingStart(..) => depth += 1,
                Event::SequenceEnd | Event::MappingEnd => {
                    depth = depth.saturating_sub(1);
                    has_key = depth > 1;
                }
                Event::Scalar(value, ..) => {
                    let value = Some(value.trim()).filter(|it| !["", "~", "null"].contains(it));
                    entries.last_mut().into_iter().for_each(|(_, values)| values.extend(value.map(String::from)));
                    has_key = depth > 1;
                }
                _ => {}
            }
        }
        Ok(Self(entries))
    }

    /// Takes out the values under any of some keys, which are given in lower case and with letters only. None if the
    /// note has no such key.
    pub fn take(&mut self, keys: &[&str]) -> Option<Vec<String>> {
        let mut found: Option<Vec<String>> = None;
        for wanted in keys {
            for (_, values) in self.0.extract_if(.., |(key, _)| reading::bare(key) == *wanted) {
                found.get_or_insert_default().extend(values);
            }
        }
        found
    }

    /// The same, but they are left in.
    pub fn peek(&self, keys: &[&str]) -> impl Iterator<Item = &str> {
        let found = self.0.iter().filter(|(key, _)| keys.contains(&reading::bare(key).as_str()));
        found.flat_map(|(_, values)| values).map(String::as_str)
    }

    pub fn take_one(&mut self, keys: &[&str]) -> Option<String> {
        self.take(keys)?.into_iter().next()
    }

    /// Those that have not been taken, and say something.
    pub fn rest(self) -> Vec<(String, Vec<String>)> {
        self.0.into_iter().filter(|(_, values)| !values.is_empty()).collect()
    }
}
