//! The wording in `templates/`, and a GM's own from a folder: read, checked, and rendered one line at a time.

mod limits;
mod ration;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use foldhash::{HashMap, HashMapExt};
use minijinja::{Environment, ErrorKind, UndefinedBehavior, Value};

use super::prose::capitalised;
use super::voice::{CUES, Cues};
use crate::chronicle::Error;
use crate::files::{Destination, Unfinished};
use crate::world::reading;

/// A key, and its wordings.
type Entry = (Arc<str>, Vec<Wording>);

const FILES: &[(&str, &str)] = &[
    ("abroad.txt", include_str!("../../../templates/abroad.txt")),
    ("book.txt", include_str!("../../../templates/book.txt")),
    ("faiths.txt", include_str!("../../../templates/faiths.txt")),
    ("fortune.txt", include_str!("../../../templates/fortune.txt")),
    ("home.txt", include_str!("../../../templates/home.txt")),
    ("land.txt", include_str!("../../../templates/land.txt")),
    ("maps.txt", include_str!("../../../templates/maps.txt")),
    ("letter.txt", include_str!("../../../templates/letter.txt")),
    ("narrator.txt", include_str!("../../../templates/narrator.txt")),
    ("routine.txt", include_str!("../../../templates/routine.txt")),
    ("scene.txt", include_str!("../../../templates/scene.txt")),
    ("stories.txt", include_str!("../../../templates/stories.txt")),
    ("wars.txt", include_str!("../../../templates/wars.txt")),
    ("works.txt", include_str!("../../../templates/works.txt")),
];

/// The families of sections to which no house rule can add a key.
const CLOSED: [&str; 3] = ["label", "legend", "scene"];

/// Sections that we no longer have, and that a GM's templates may.
const RETIRED: [&str; 2] = ["scene.keywords", "verbs"];

static OURS: LazyLock<Templates> = LazyLock::new(|| {
    let sections = FILES.iter().flat_map(|(name, text)| parse(Path::new(name), text).expect("the tests read these"));
    Templates::new(sections.collect())
});

/// Cheap to clone.
#[derive(Clone, Debug)]
pub struct Templates {
    sections: Arc<HashMap<Arc<str>, Vec<Wording>>>,
    engine: Arc<Environment<'static>>,
}

/// One way to say a thing.
#[derive(Clone, Debug)]
pub(super) struct Wording {
    pub text: String,
    file: Arc<PathBuf>,
    line: usize,
}

impl Templates {
    pub fn ours() -> Self {
        OURS.clone()
    }

    /// Our wording, with each section that a `.txt` file in the folder defines taking the place of ours.
    pub fn load(folder: Option<&Path>) -> Result<Self, Error> {
        let Some(folder) = folder else { return Ok(Self::ours()) };
        let failed = |path: &Path| {
            let path = path.to_owned();
            move |cause| Error::Folder { path, cause }
        };
        let entries = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut paths: Vec<PathBuf> = entries.map_err(failed(folder))?;
        paths.retain(|path| path.is_file() && path.extension().is_some_and(|end| end.eq_ignore_ascii_case("txt")));
        paths.sort();
        let mut own: HashMap<Arc<str>, Vec<Wording>> = HashMap::new();
        let mut size = 0;
        for path in paths {
            size += path.metadata().map_err(failed(&path))?.len();
            if size > limits::LARGEST_FOLDER {
                let limit = format!("the limit for its .txt files is {} MB in all", limits::LARGEST_FOLDER / 1_000_000);
                return Err(failed(folder)(std::io::Error::other(limit)));
            }
            let text = decode(&path, &fs::read(&path).map_err(failed(&path))?)?;
            for (key, wordings) in parse(&path, &text)? {
                wordings.iter().try_for_each(|wording| OURS.check(&key, wording))?;
                own.entry(key).or_default().extend(wordings);
            }
        }
        let mut sections = HashMap::clone(&OURS.sections);
        sections.extend(own);
        Ok(Self::new(sections))
    }

    /// Copies our templates into a folder to be edited, and says how many were new. No file is written over.
    pub fn write_out(folder: &Path) -> Result<usize, Error> {
        let failed = |cause| Error::Folder { path: folder.into(), cause };
        fs::create_dir_all(folder).map_err(failed)?;
        let missing: Vec<_> = FILES.iter().filter(|(name, _)| !folder.join(name).exists()).collect();
        for (name, text) in &missing {
            let file = Destination::unused(&folder.join(name)).fill(text.as_bytes());
            file.and_then(Unfinished::put_in_place).map_err(|error| failed(error.into()))?;
        }
        Ok(missing.len())
    }

    fn new(sections: HashMap<Arc<str>, Vec<Wording>>) -> Self {
        Self { sections: Arc::new(sections), engine: Arc::new(engine()) }
    }

    pub(super) fn section(&self, key: &str) -> Option<(&Arc<str>, &[Wording])> {
        self.sections.get_key_value(key).map(|(key, wordings)| (key, wordings.as_slice()))
    }

    pub(super) fn is_changed(&self, key: &str) -> bool {
        let [own, ours] = [self, &OURS].map(|it| it.sections.get(key).into_iter().flatten().map(|line| &line.text));
        !own.eq(ours)
    }

    /// None if the wording needs a cue that is not given, or comes out blank.
    pub(super) fn render(&self, wording: &Wording, cues: &Value) -> Result<Option<String>, Error> {
        if !wording.text.contains('{') {
            return Ok(Some(wording.text.clone()));
        }
        let cues = cues.clone();
        match limits::run(&self.engine, &wording.text, move |template| limits::render(template, &cues)) {
            Ok(text) => Ok(Some(text.trim().to_owned()).filter(|text| !text.is_empty())),
            Err(error) if error.kind() == ErrorKind::UndefinedError => Ok(None),
            Err(error) => Err(wording.faulty(explain(&error))),
        }
    }

    fn check(&self, key: &str, wording: &Wording) -> Result<(), Error> {
        // A GM's own presets and attributes add keys, but only within the families that the narrator asks for.
        let family = |key: &str| key.split('.').next().unwrap_or_default().to_owned();
        let is_open = !CLOSED.contains(&family(key).as_str());
        let is_ours = |known: &Arc<str>| &**known == key || is_open && family(known) == family(key);
        if !RETIRED.contains(&key) && !self.sections.keys().any(is_ours) {
            let hint = nearest(key, self.sections.keys().map(|known| &**known));
            return Err(wording.faulty(format!("the chronicle has no section [{key}]{hint}")));
        }

        if !wording.text.contains('{') {
            return Ok(());
        }
        let every = CUES.iter().fold(Cues::default(), |cues, name| cues.with(name, "word")).value();
        let strange = limits::run(&engine(), &wording.text, move |template| {
            let strange =
                template.undeclared_variables(false).into_iter().filter(|name| !CUES.contains(&name.as_str()));
            strange.min().map_or_else(|| limits::render(template, &every).map(|_| None), |name| Ok(Some(name)))
        });
        match strange.map_err(|error| wording.faulty(explain(&error)))? {
            Some(name) => {
                Err(wording.faulty(format!("there is no word “{name}”{}", nearest(&name, CUES.iter().copied()))))
            }
            None => Ok(()),
        }
    }
}

impl Wording {
    fn faulty(&self, cause: String) -> Error {
        Error::Template { file: PathBuf::clone(&self.file), line: self.line, cause }
    }
}

fn engine() -> Environment<'static> {
    let mut engine = Environment::new();
    engine.set_debug(false);
    engine.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    engine.set_auto_escape_callback(|_| minijinja::AutoEscape::None);
    engine.add_filter("cap", |value: Value| value.as_str().map_or(value.clone(), |text| capitalised(text).into()));
    engine.set_fuel(Some(limits::MOST_STEPS));
    // A line is its own name, so that it is compiled only if it is ever used.
    engine.set_loader(|line| Ok(Some(limits::check_length(line)?.into())));
    engine
}

fn explain(error: &minijinja::Error) -> String {
    error.detail().map_or_else(|| error.kind().to_string(), |detail| format!("{}: {detail}", error.kind()))
}

fn nearest<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> String {
    reading::nearest(typed, known).map_or_else(String::new, |word| format!(" (perhaps “{word}”)"))
}

/// UTF-8, or UTF-16 with a byte order mark, as some editors save it.
fn decode(path: &Path, bytes: &[u8]) -> Result<String, Error> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    match text.lines().position(|line| malformed && line.contains(char::REPLACEMENT_CHARACTER)) {
        Some(at) => Err(Error::Template { file: path.into(), line: at + 1, cause: "it is not saved as UTF-8".into() }),
        None => Ok(text.replace("\r\n", "\n").replace('\r', "\n")),
    }
}

fn parse(path: &Path, text: &str) -> Result<Vec<Entry>, Error> {
    let file = Arc::new(path.to_owned());
    let mut sections: Vec<(Wording, Vec<Wording>)> = Vec::new();
    for (mut text, line) in text.lines().map(str::trim).zip(1..).filter(|(text, _)| !text.starts_with('#')) {
        let here = |text: &str| Wording { text: text.trim().into(), file: Arc::clone(&file), line };
        if let Some(head) = text.strip_prefix('[') {
            let (key, rest) =
                head.split_once(']').ok_or_else(|| here("").faulty("this heading lacks its “]”".into()))?;
            sections.push((here(&key.to_lowercase()), Vec::new()));
            text = rest;
        }
        match sections.last_mut() {
            _ if text.is_empty() => {}
            Some((_, wordings)) => wordings.push(here(text)),
            None => return Err(here("").faulty("wording must come under a heading, such as [deed.raid]".into())),
        }
    }
    let filled = |(head, wordings): (Wording, Vec<Wording>)| match wordings.is_empty() {
        true => Err(head.faulty(format!("[{}] has no wording under it", head.text))),
        false => Ok((head.text.into(), wordings)),
    };
    sections.into_iter().map(filled).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fault(text: &[u8]) -> String {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("mine.txt"), text).unwrap();
        let error = Templates::load(Some(folder.path())).unwrap_err().to_string();
        error[error.find("mine.txt").unwrap()..].into()
    }

    #[test]
    fn our_own_templates_pass_the_checks_and_define_each_section_once() {
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(Templates::write_out(folder.path()).unwrap(), FILES.len());
        let copied = Templates::load(Some(folder.path())).unwrap();
        for (key, wordings) in OURS.sections.iter() {
            assert_eq!(copied.sections[key].len(), wordings.len(), "{key}");
        }
    }

    #[test]
    fn writing_out_leaves_an_edited_file_alone() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("home.txt"), "# mine").unwrap();
        assert_eq!(Templates::write_out(folder.path()).unwrap(), FILES.len() - 1);
        assert_eq!(fs::read_to_string(folder.path().join("home.txt")).unwrap(), "# mine");
    }

    #[test]
    fn a_line_cannot_run_or_write_for_ever() {
        for (line, said) in [
            ("{% for i in 'a' * 999 %}{% for j in 'a' * 999 %}{% endfor %}{% endfor %}x", "20000 steps"),
            ("{% for i in 'abcdef' %}{{ 'a' * 1000000 }}{% endfor %}", "5 MB of text"),
            (&format!("{{% set who = 'ab' %}}{}", "{% set who = who ~ who %}".repeat(60)), "100 MB of memory"),
            ("{{ ('a' * 99999) | replace('a', 'b' * 99999) | length }}", "100 MB of memory"),
            (&format!("{{{{ who{} }}}}", " ~ who".repeat(2000)), "10000 characters"),
        ] {
            let fault = fault(format!("[quiet]\n{line}").as_bytes());
            assert!(fault.starts_with("mine.txt, line 2") && fault.contains(said), "{fault}");
        }
    }

    #[test]
    fn a_fault_is_reported_by_file_and_line() {
        for (text, expected) in [
            (&b"[quiet]\nfine\n\n{{ society"[..], "mine.txt, line 4: syntax error"),
            (b"[quiet]\r\n{{ socety }} slept", "mine.txt, line 2: there is no word “socety” (perhaps “society”)"),
            (b"# note\n[quiet] {{ society | shout }}", "mine.txt, line 2: unknown filter"),
            (b"[quite]\nzzz", "mine.txt, line 2: the chronicle has no section [quite] (perhaps “quiet”)"),
            (b"[label.elsewere] Abroad", "mine.txt, line 1: the chronicle has no section [label.elsewere] (perhaps"),
            (b"stray", "mine.txt, line 1: wording must come under a heading"),
            (b"[quiet]\n[turn]\nx", "mine.txt, line 1: [quiet] has no wording"),
            (b"[quiet]\ncaf\xe9", "mine.txt, line 2: it is not saved as UTF-8"),
        ] {
            assert!(fault(text).starts_with(expected), "{}", fault(text));
        }
    }
}
