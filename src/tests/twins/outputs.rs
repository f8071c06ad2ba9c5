//! Everything that the command line gives a player, errors included.

use std::fs;

use serde_json::Value;

use super::pair::Pair;
use super::script::words;
use super::twin::Twin;
use crate::files::walk::{Entry, Kind, walk};

/// What shows only the present, and so is read in every round.
pub const FLEETING: &[&str] = &[
    "handout news --for {reader} -o news.md",
    "handout story --for {reader} -o story.md",
    "handout sheets --for {reader} -o sheets.md",
    "handout results --for {reader} -o letter.txt",
    "orders form --for {reader}",
    "duel show --for {reader}",
    "scene show --for {reader}",
];

/// What holds the past too. A line is run with every word that fits its blanks.
pub const LASTING: &[&str] = &[
    "chronicle --for {reader} -o book.md",
    "chronicle --for {reader} --society Yew --rounds 1-2 -o part.md",
    "show --for {reader} --round {round}",
    "show Yew --for {reader} --round {round}",
    "agenda --for {reader} --round {round}",
    "map show --for {reader} --round {round}",
    "project list --for {reader} --round {round}",
    "war list --for {reader} --round {round}",
    "asset list --for {reader} --round {round}",
    "army list --for {reader} --round {round}",
    "article list --for {reader} --round {round}",
    "article show Yew --for {reader} --round {round}",
    "show Almanac --for {reader} --round {round}",
    "article show Lamp --for {reader} --round {round}",
    "picture list --for {reader}",
    "handout sheets --primer --gazetteer all --for {reader} -o primer.txt",
    "faith list --for {reader} --round {round}",
    "field list Yew --for {reader} --round {round}",
    "faith show Lamp --for {reader} --round {round}",
    "wiki --for {reader} -o wiki",
    "search e --for {reader}",
    "search or --limit 5 --for {reader}",
    "search q --for {reader}",
];

/// What takes long to make, and so is read for one player.
pub const SLOW: &[&str] = &[
    "show {name} --for {reader}",
    "article show {name} --for {reader}",
    "war show {name} --for {reader}",
    "chronicle --for {reader} --paper a5 -o book.pdf",
    "handout sheets --for {reader} -o sheets.pdf",
    "picture save {name} --for {reader} -o picture.png",
    "map draw --for {reader} -o map.svg",
    "map draw --for {reader} --round 1 --width 600 -o map.png",
    "handout atlas --for {reader} -o atlas.pdf",
    "chronicle --for {reader} -o book.html",
    "handout results --for {reader} -o letter.html",
    "handout results --for {reader} -o letter.pdf",
    "handout news --each-player -o each.md",
];

/// Questions that must be refused in the same words, whatever there is to hide.
pub const REFUSED: &[&str] = &[
    "show {unknown} --for {reader}",
    "article show {unknown} --for {reader}",
    "faith show {unknown} --for {reader}",
    "chronicle --society {unknown} --for {reader} -o none.md",
    "handout sheets --society {unknown} --for {reader} -o none.md",
    "picture save {unknown} --for {reader} -o none.png",
    "handout crib --for {reader} -o none.md",
];

/// The command lines for some readers, with their blanks filled.
pub fn questions(pair: &Pair, outputs: &[&str], readers: &[&str]) -> Vec<String> {
    let overview = pair.twins[0].json("show --for players");
    let articles = pair.twins[0].json(&format!("article list --for {}", readers[0]));
    let listed = [&overview["societies"], &overview["persons"], &articles["articles"]];
    let listed = listed.into_iter().flat_map(|list| list.as_array().unwrap());
    let names = listed.map(|entry| format!("'{}'", entry["name"].as_str().unwrap()));
    // One round more than has been played, since the GM may have plans for it.
    let rounds = (1..=overview["round"].as_i64().unwrap() + 1).map(|round| round.to_string());
    // A near miss may be answered with the name that was meant.
    let secret = ["secret-society", "secret-name", "secret-article", "secret-faith"]
        .into_iter()
        .filter_map(|pool| pair.made(pool).pop());

    let unknown = secret.flat_map(|name| [format!("{name}e"), name]).chain(["Nowhere".into()]);
    let blanks: [(&str, Vec<String>); 4] = [
        ("{reader}", readers.iter().map(|reader| reader.to_string()).collect()),
        ("{name}", names.collect()),
        ("{round}", rounds.collect()),
        ("{unknown}", unknown.collect()),
    ];
    let mut lines: Vec<String> = outputs.iter().map(|line| line.to_string()).collect();
    for (blank, fillings) in blanks {
        lines = lines.iter().flat_map(|line| fillings.iter().map(move |word| line.replace(blank, word))).collect();
        lines.dedup();
    }
    lines
}

/// All that a command line prints and writes: its words, its JSON and its files, or its error.
pub fn read(twin: &Twin, question: &str) -> String {
    let text = match twin.ask(words(question)) {
        Ok((text, mut json)) => {
            let files = json["files"].as_array().into_iter().flatten().map(|entry| entry["file"].as_str().unwrap());
            let files: String = files.filter(|file| !file.contains(" - Ada.")).map(contents).collect();
            let files = files + &json["folder"].as_str().map(folder_contents).unwrap_or_default();
            renumber(&mut json, &mut Vec::new());
            if question.starts_with("handout results") {
                // They are for the GM, who writes the letter.
                json["warnings"].take();
            }
            format!("{files}{text}\n{json:#}")
        }
        // An error may repeat what was typed, which tells the reader nothing.
        Err(error) => {
            let typed = words(question).into_iter().filter(|word| word.starts_with(char::is_uppercase));
            typed.fold(format!("error: {error}"), |error, word| error.replace(&word, "…"))
        }
    };
    text.replace(twin.folder.path().to_str().unwrap(), "")
}

/// The name of everything in a folder, and all that each file holds.
fn folder_contents(folder: &str) -> String {
    let one = |entry: Entry| {
        let held = (entry.kind == Kind::File).then(|| contents(entry.path.to_str().unwrap()));
        format!("{}\n{}", entry.name, held.unwrap_or_default())
    };
    walk(folder.as_ref(), |_| true).unwrap().into_iter().map(one).collect()
}

fn contents(file: &str) -> String {
    if ![".pdf", ".png", ".jpg"].iter().any(|ending| file.ends_with(ending)) {
        // The pictures in a page are given in figures, as below.
        let text = fs::read_to_string(file).unwrap();
        let figures =
            |piece: &str| piece.split_once('"').map(|(picture, rest)| format!("{:?}{rest}", picture.as_bytes()));
        let mut pieces = text.split("base64,");
        return pieces.next().map(String::from).into_iter().chain(pieces.filter_map(figures)).collect();
    }
    let mut bytes = fs::read(file).unwrap();
    // The moment of printing, as in (D:20310314120000.
    for at in 0..bytes.len().saturating_sub(17) {
        if bytes[at..].starts_with(b"(D:") {
            bytes[at + 3..at + 17].fill(b'0');
        }
    }
    // In figures, since packed bytes may spell a secret's mark by chance.
    bytes.chunks(32).map(|run| format!("{run:02x?}\n")).collect()
}

/// Numbers ids by first appearance.
fn renumber(json: &mut Value, seen: &mut Vec<Value>) {
    match json {
        Value::Object(entries) => {
            for (key, value) in entries {
                if key == "id" {
                    if !seen.contains(value) {
                        seen.push(value.clone());
                    }
                    *value = seen.iter().position(|id| id == value).into();
                }
                renumber(value, seen);
            }
        }
        Value::Array(entries) => entries.iter_mut().for_each(|entry| renumber(entry, seen)),
        _ => {}
    }
}
