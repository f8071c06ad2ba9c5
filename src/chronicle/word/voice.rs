//! Chooses among the wordings of a section, so that the same history always reads the same and seldom repeats itself.

use std::sync::Arc;

use foldhash::{HashMap, HashMapExt};
use minijinja::value::{Object, Value};

use super::prose;
use crate::chronicle::{Error, Templates};

/// Every word that a template may use. `docs/reference/chronicle.md` says what each stands for.
pub const CUES: &[&str] = &[
    "age",
    "agency",
    "ago",
    "aim",
    "appears",
    "clause",
    "effect",
    "faith",
    "first",
    "former",
    "its",
    "itself",
    "length",
    "name",
    "names",
    "now",
    "number",
    "office",
    "ordinal",
    "person",
    "place",
    "rival",
    "ruler",
    "second",
    "society",
    "span",
    "target",
    "target_its",
    "target_was",
    "their",
    "them",
    "they",
    "title",
    "topic",
    "victor",
    "war",
    "was",
    "who",
    "year",
    "years",
];

/// The words that are to hand for a wording, as marked-up text. Of two with one name the later holds.
#[derive(Clone, Debug, Default)]
pub struct Cues(Vec<(&'static str, Value)>);

impl Cues {
    pub fn with(mut self, name: &'static str, words: impl AsRef<str>) -> Self {
        debug_assert!(CUES.contains(&name), "{name} is not among the cues");
        self.0.push((name, words.as_ref().into()));
        self
    }

    /// For a name or title that somebody typed, in which an asterisk is only an asterisk.
    pub fn naming(self, name: &'static str, typed: &str) -> Self {
        if typed.is_empty() { self } else { self.with(name, prose::escaped(typed)) }
    }

    pub fn maybe(self, name: &'static str, words: Option<impl AsRef<str>>) -> Self {
        match words {
            Some(words) => self.with(name, words),
            None => self,
        }
    }

    pub fn value(&self) -> Value {
        Value::from_object(self.clone())
    }
}

impl Object for Cues {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let key = key.as_str()?;
        self.0.iter().rfind(|(name, _)| *name == key).map(|(_, words)| words.clone())
    }
}

/// How far a voice has gone through each section.
pub type Turns = HashMap<Arc<str>, usize>;

/// A voice goes through each section's wordings in turn, from a place set by its `start`.
/// The public text of a chapter has a voice to itself, so no secret can shift a word of it.
pub struct Voice<'t> {
    templates: &'t Templates,
    start: usize,
    turns: Turns,
    fault: Option<Error>,
}

impl<'t> Voice<'t> {
    pub fn new(templates: &'t Templates, start: usize) -> Self {
        Self { templates, start, turns: HashMap::new(), fault: None }
    }

    /// Carries on from where another voice left off.
    pub fn resume(&mut self, turns: Turns) {
        self.turns = turns;
    }

    pub fn take_turns(&mut self) -> Turns {
        std::mem::take(&mut self.turns)
    }

    /// Whether the GM has reworded a section. The narrator then keeps to it, and takes no shorter way.
    pub fn is_changed(&self, key: &str) -> bool {
        self.templates.is_changed(key)
    }

    /// Another voice for the same templates. [`Self::adopt`] its faults afterwards.
    pub fn apart(&self, start: usize) -> Self {
        Self::new(self.templates, start)
    }

    pub fn knows(&self, key: &str) -> bool {
        self.templates.section(key).is_some()
    }

    /// Whether a word is among those listed in a section.
    pub fn lists(&self, key: &str, word: &str) -> bool {
        let lines = self.templates.section(key).map_or(&[][..], |(_, wordings)| wordings);
        lines.iter().flat_map(|line| line.text.split(' ')).any(|listed| listed.eq_ignore_ascii_case(word))
    }

    /// The next wording that the cues allow, from the first of these sections that has one.
    pub fn attempt(&mut self, keys: &[&str], cues: &Cues) -> Option<String> {
        let templates = self.templates;
        let cues = cues.value();
        for (key, wordings) in keys.iter().filter_map(|key| templates.section(key)) {
            let count = wordings.len();
            let turn = self.turns.entry(Arc::clone(key)).or_insert_with(|| self.start % count * stride(count));
            for _ in 0..count {
                let wording = &wordings[*turn % count];
                *turn += 1;
                match templates.render(wording, &cues) {
                    Ok(Some(text)) => return Some(text),
                    Ok(None) => {}
                    Err(fault) => self.fault = self.fault.take().or(Some(fault)),
                }
            }
        }
        None
    }

    /// As [`Self::attempt`], for what can always be said.
    pub fn say(&mut self, key: &str, cues: &Cues) -> String {
        debug_assert!(self.knows(key), "the templates have no [{key}]");
        self.attempt(&[key], cues).unwrap_or_default()
    }

    /// A heading or caption, as plain text.
    pub fn label(&mut self, name: &str, cues: &Cues) -> String {
        prose::plain(&self.say(&format!("label.{name}"), cues))
    }

    pub fn word(&mut self, name: &str) -> String {
        self.label(name, &Cues::default())
    }

    /// Sets a clause in a frame, such as "meanwhile …". It stays bare if no frame fits.
    pub fn frame(&mut self, key: &str, cues: &Cues, clause: String) -> String {
        self.attempt(&[key], &cues.clone().with("clause", &clause)).unwrap_or(clause)
    }

    /// Takes over any fault that another voice has met.
    pub fn adopt(&mut self, other: Voice) {
        self.fault = self.fault.take().or(other.fault);
    }

    /// The first fault met in a template.
    pub fn finish(self) -> Result<(), Error> {
        self.fault.map_or(Ok(()), Err)
    }
}

/// How far apart two chapters in a row start: well apart, and by a step that visits every wording before it repeats.
fn stride(count: usize) -> usize {
    let coprime = |step: &usize| (2..=*step).all(|by| !step.is_multiple_of(by) || !count.is_multiple_of(by));
    ((count * 2 / 5).max(1)..).find(coprime).unwrap_or(1)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn a_section_is_used_up_before_it_repeats_within_a_chapter_or_from_one_to_the_next() {
        let templates = Templates::ours();
        let cues = Cues::default();
        let count = templates.section("result.narrow").unwrap().1.len();
        let mut voice = Voice::new(&templates, 3);
        let within: BTreeSet<_> = (0..count).map(|_| voice.say("result.narrow", &cues)).collect();
        let across: BTreeSet<_> = (0..count).map(|at| Voice::new(&templates, at).say("result.narrow", &cues)).collect();
        assert_eq!((within.len(), across.len()), (count, count));
    }

    #[test]
    fn a_wording_that_lacks_a_word_is_passed_over() {
        let templates = Templates::ours();
        let mut voice = Voice::new(&templates, 0);
        let cues = Cues::default().with("society", "Ash");
        assert_eq!(voice.attempt(&["war.name"], &cues), None);
        assert_eq!(voice.attempt(&["war.name", "war.name.civil"], &cues).unwrap(), "the civil war in Ash");
    }
}
