//! One of the two campaigns: a real file, and command lines run on it.

use std::collections::HashMap;
use std::path::PathBuf;

use serde_json::Value;
use tempfile::TempDir;

use super::{edits, script};
use crate::cli;
use crate::picture::tests::shaded;

pub struct Twin {
    pub folder: TempDir,
    /// Secrets take up ids, so each twin has its own for the same thing.
    ids: HashMap<String, i64>,
}

impl Twin {
    pub fn new() -> Self {
        // In memory where the system has such a folder, since waiting for the disk would double the time.
        let folder = tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap();
        Self { folder, ids: HashMap::new() }
    }

    pub fn file(&self) -> PathBuf {
        self.folder.path().join("twin.annals")
    }

    /// Runs a subcommand, given without its file. Gives its words and its JSON, or its error.
    pub fn ask(&self, mut words: Vec<String>) -> Result<(String, Value), String> {
        if let Some(at) = words.iter().position(|word| word == "-o") {
            words[at + 1] = self.folder.path().join(&words[at + 1]).display().to_string();
        }
        // "shade:7" stands for a picture file that differs from those of other shades.
        for word in words.iter_mut().filter(|word| word.starts_with("shade:")) {
            let path = self.folder.path().join("shade.png");
            std::fs::write(&path, shaded(word["shade:".len()..].parse().unwrap()).full.bytes()).unwrap();
            *word = path.display().to_string();
        }
        let file_at = if cli::is_group(&words[0]) { 2 } else { 1 };
        words.insert(file_at, self.file().display().to_string());
        cli::answer(&words)
    }

    pub fn json(&self, line: &str) -> Value {
        self.ask(script::words(line)).unwrap_or_else(|error| panic!("{line}: {error}")).1
    }

    /// Runs a line of a step, in which `=> label` keeps an id and `@label` uses it.
    pub fn run(&mut self, line: &str) -> Result<(), String> {
        let (command, label) = line.split_once(" => ").map_or((line, None), |(command, label)| (command, Some(label)));
        let mut pieces = command.split('@');
        let mut command = pieces.next().unwrap().to_owned();
        for piece in pieces {
            let (label, rest) = piece.split_at(piece.find([' ', '\'']).unwrap_or(piece.len()));
            command += &format!("{}{rest}", self.ids.get(label).ok_or(format!("No step has made @{label}."))?);
        }
        let words = script::words(&command);
        if words[0] == "edit" {
            return edits::run(&self.file(), &words[1..]).map_err(|error| error.to_string());
        }
        let (_, json) = self.ask(words)?;
        if let Some(label) = label {
            self.ids.insert(label.into(), newest_id(&json).ok_or("It gives no id.")?);
        }
        Ok(())
    }
}

/// A report's own id, or else the highest among the things that it lists.
fn newest_id(json: &Value) -> Option<i64> {
    match json {
        Value::Object(entries) => json["id"].as_i64().or_else(|| entries.values().filter_map(newest_id).max()),
        Value::Array(entries) => entries.iter().filter_map(newest_id).max(),
        _ => None,
    }
}
