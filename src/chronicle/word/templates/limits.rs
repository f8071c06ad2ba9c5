//! What a line of a template may cost. It words one sentence, so these are far above what any wording needs.

use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use minijinja::{Environment, Error, ErrorKind, Template, Value};

use super::ration::{Overdrawn, Ration};

/// All the files of a folder together, in bytes.
pub const LARGEST_FOLDER: u64 = 2_000_000;
/// In MiniJinja's instructions.
pub const MOST_STEPS: u64 = 20_000;
/// In bytes. A line may frame the GM's own prose.
const LONGEST_RESULT: usize = 5_000_000;
/// In characters, if it has any tags. MiniJinja compiles a chain of operators by recursion.
const LONGEST_LINE: usize = 10_000;
/// In bytes.
const LONGEST_PLAIN_LINE: usize = 1000;
const RATION: Ration = Ration { bytes: 100_000_000, time: Duration::from_secs(5) };

/// The lines that have overdrawn. Each has cost a thread, so none is tried again.
static OVERDRAWN: Mutex<Vec<(String, Overdrawn)>> = Mutex::new(Vec::new());

struct Bounded(Vec<u8>);

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > LONGEST_RESULT {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn render(template: &Template, cues: &Value) -> Result<String, Error> {
    let mut result = Bounded(Vec::new());
    template.render_captured_to(cues, &mut result).map_err(|error| match error.kind() {
        ErrorKind::OutOfFuel => past(format!("{MOST_STEPS} steps")),
        ErrorKind::WriteFailure => past(format!("{} MB of text", LONGEST_RESULT / 1_000_000)),
        _ => error,
    })?;
    Ok(String::from_utf8_lossy(&result.0).into_owned())
}

pub fn check_length(line: &str) -> Result<&str, Error> {
    if line.chars().count() > LONGEST_LINE { Err(past(format!("{LONGEST_LINE} characters"))) } else { Ok(line) }
}

/// Works with a line. Unless that is plain, the work is rationed, and gets an engine that nobody else waits for.
pub fn run<T: Send + 'static>(
    engine: &Environment<'static>,
    line: &str,
    work: impl FnOnce(&Template) -> Result<T, Error> + Send + 'static,
) -> Result<T, Error> {
    if is_plain(line) {
        return work(&engine.get_template(line)?);
    }
    let listed = || OVERDRAWN.lock().unwrap_or_else(PoisonError::into_inner);
    let refusal = |overdrawn| match overdrawn {
        Overdrawn::Memory => past(format!("{} MB of memory", RATION.bytes / 1_000_000)),
        Overdrawn::Time => past(format!("{} seconds", RATION.time.as_secs())),
    };
    if let Some((_, overdrawn)) = listed().iter().find(|(known, _)| known == line) {
        return Err(refusal(*overdrawn));
    }
    let engine = super::engine();
    let own_line = check_length(line)?.to_owned();
    let spent = RATION.spend(move || work(&engine.get_template(&own_line)?));
    spent.map_err(|cause| Error::new(ErrorKind::InvalidOperation, cause.to_string()))?.unwrap_or_else(|overdrawn| {
        listed().push((line.into(), overdrawn));
        Err(refusal(overdrawn))
    })
}

/// Whether a line only tests and prints words, as ours do. Then it can make nothing large.
fn is_plain(line: &str) -> bool {
    let is_word = |word: &str| word.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_');
    let prints = |rest: &str| {
        let tag = rest.split_once("}}").map(|(tag, _)| tag.split_once('|').unwrap_or((tag, "cap")));
        tag.is_some_and(|(word, filter)| is_word(word.trim()) && filter.trim() == "cap")
    };
    let tests = |rest: &str| {
        let Some(mut words) = rest.split_once("%}").map(|(tag, _)| tag.split_whitespace()) else { return false };
        matches!(words.next(), Some("if" | "elif" | "else" | "endif")) && words.all(is_word)
    };
    line.len() <= LONGEST_PLAIN_LINE && line.split("{{").skip(1).all(prints) && line.split("{%").skip(1).all(tests)
}

fn past(limit: String) -> Error {
    Error::new(ErrorKind::InvalidOperation, format!("the limit for a line is {limit}"))
}
