//! What a line of a template may cost. It words one sentence, so these are far above what any wording needs.

use std::io::{self, Write};

use minijinja::{Error, ErrorKind, Template, Value};

/// All the files of a folder together, in bytes.
pub const LARGEST_FOLDER: u64 = 2_000_000;
/// In MiniJinja's instructions.
pub const MOST_STEPS: u64 = 20_000;
/// In bytes. A line may frame the GM's own prose.
const LONGEST_RESULT: usize = 5_000_000;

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
    let past = |limit: String| Error::new(ErrorKind::InvalidOperation, format!("the limit for a line is {limit}"));
    template.render_captured_to(cues, &mut result).map_err(|error| match error.kind() {
        ErrorKind::OutOfFuel => past(format!("{MOST_STEPS} steps")),
        ErrorKind::WriteFailure => past(format!("{} MB of text", LONGEST_RESULT / 1_000_000)),
        _ => error,
    })?;
    Ok(String::from_utf8_lossy(&result.0).into_owned())
}
