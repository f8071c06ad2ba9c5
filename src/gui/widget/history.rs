//! The undo and redo of a text field, a word at a time.

const KEPT_STEPS: usize = 200;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Change {
    Letter,
    Rubbing,
    #[default]
    Other,
}

/// `T` is what a field needs to put itself back: its text, and perhaps its cursor.
#[derive(Clone, Debug)]
pub struct History<T> {
    undo: Vec<T>,
    redo: Vec<T>,
    last: Change,
}

impl<T> Default for History<T> {
    fn default() -> Self {
        Self { undo: Vec::new(), redo: Vec::new(), last: Change::Other }
    }
}

impl<T> History<T> {
    /// Notes an edit from `old` to `new`; `before` is the field as it was.
    pub fn record(&mut self, before: T, old: &str, new: &str) {
        let spaces = |text: &str| text.chars().filter(|c| c.is_whitespace()).count();
        let change = match new.chars().count() as isize - old.chars().count() as isize {
            1 => Change::Letter,
            -1 => Change::Rubbing,
            _ => Change::Other,
        };
        if change == Change::Other || change != self.last || spaces(new) > spaces(old) {
            if self.undo.len() == KEPT_STEPS {
                self.undo.remove(0);
            }
            self.undo.push(before);
        }
        self.redo.clear();
        self.last = change;
    }

    /// Trades the field as it is `now` for the step before it, or the one after.
    pub fn step(&mut self, back: bool, now: T) -> Option<T> {
        let (from, to) = if back { (&mut self.undo, &mut self.redo) } else { (&mut self.redo, &mut self.undo) };
        let step = from.pop()?;
        to.push(now);
        self.last = Change::Other;
        Some(step)
    }

    /// Whether this key steps back or forward. A field that was never typed in leaves both to the campaign's undo;
    /// any other keeps them, so that a key held too long does not run on into the campaign.
    pub fn direction(&self, key: &str) -> Option<bool> {
        match key {
            _ if self.undo.is_empty() && self.redo.is_empty() => None,
            "Ctrl+Z" => Some(true),
            "Ctrl+Y" | "Ctrl+Shift+Z" => Some(false),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typing_is_undone_by_the_word_and_a_replacement_at_once() {
        let mut history = History::default();
        let mut text = String::new();
        for next in ["a", "an", "an ", "an o", "an ox", "x"] {
            history.record(text.clone(), &text, next);
            text = next.into();
        }
        for (back, expected) in [(true, "an ox"), (true, "an"), (true, ""), (false, "an")] {
            text = history.step(back, text).unwrap();
            assert_eq!(text, expected);
        }
    }
}
