//! Holds the modules to the one-way imports of docs/develop/architecture.md.

use std::fs;
use std::path::{Path, PathBuf};

const GAMES: &str = "chance fudge clio clamp";

const LAND: &str = "picture geography";

/// Each module, and what it may use besides `words`, `progress`, `cores` and `files`.
const LAYERS: &[(&str, &[&str])] = &[
    ("words", &[]),
    ("progress", &[]),
    ("cores", &[]),
    ("files", &[]),
    ("chance", &["rand"]),
    ("fudge", &["chance"]),
    ("clio", &["chance"]),
    ("clamp", &["chance"]),
    ("picture", &[]),
    ("geography", &["chance picture"]),
    ("world", &[GAMES, LAND]),
    ("rules", &[GAMES, LAND, "world"]),
    ("import", &[GAMES, "picture world csv"]),
    ("store", &[GAMES, LAND, "world rusqlite"]),
    ("edition", &[GAMES, LAND, "world rules store"]),
    ("campaign", &[GAMES, LAND, "world rules import store edition"]),
    ("atlas", &[LAND, "world edition"]),
    ("chronicle", &[GAMES, LAND, "world edition atlas minijinja"]),
    ("press", &[LAND, "world edition atlas chronicle printpdf"]),
    ("publish", &[LAND, "world edition campaign atlas chronicle press"]),
    ("cli", &[GAMES, LAND, "world import edition campaign atlas chronicle press publish clap"]),
    ("gui", &[GAMES, LAND, "world import edition campaign atlas chronicle press publish iced"]),
    ("bench", &[GAMES, LAND, "world edition campaign atlas chronicle press publish gui rusqlite"]),
];

const LIBRARIES: [&str; 7] = ["rand", "rusqlite", "csv", "minijinja", "printpdf", "clap", "iced"];

fn sources(path: &Path) -> Vec<PathBuf> {
    let is_test = |path: &Path| path.file_stem().is_some_and(|stem| stem.to_string_lossy().contains("test"));
    match fs::read_dir(path) {
        _ if is_test(path) => Vec::new(),
        Ok(folder) => folder.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.into()],
    }
}

#[test]
fn imports_run_one_way() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut faults = Vec::new();
    for file in sources(&src).into_iter().filter(|file| !file.ends_with("main.rs")) {
        let top = file.strip_prefix(&src).unwrap().iter().next().unwrap().to_string_lossy().replace(".rs", "");
        let (_, layer) = LAYERS.iter().find(|(name, _)| *name == top).unwrap_or_else(|| panic!("{top} has no layer"));
        let allowed = format!("{top} words progress cores files {}", layer.join(" "));
        let text = fs::read_to_string(&file).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let ours = LAYERS
            .iter()
            .map(|(name, _)| *name)
            .filter(|name| [":", ";", " "].iter().any(|end| code.contains(&format!("crate::{name}{end}"))));
        let paths: Vec<_> = code.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c)).collect();
        let theirs = LIBRARIES.into_iter().filter(|name| paths.iter().any(|it| it.starts_with(&format!("{name}::"))));
        let unwanted = ours.chain(theirs).filter(|name| !allowed.split(' ').any(|word| word == *name));
        faults.extend(unwanted.map(|name| format!("{} uses {name}", file.display())));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn files_are_written_in_one_module() {
    let mut faults = Vec::new();
    for file in sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src")) {
        let text = fs::read_to_string(&file).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let writes = ["fs::write", "fs::copy", "File::create", ".persist"].iter().any(|call| code.contains(call));
        if writes && !file.ends_with("src/files.rs") && !file.iter().any(|part| part == "driver") {
            faults.push(file);
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
