//! Notes and folders as people keep them.

use std::fs;
use std::path::Path;

use proptest::prelude::*;

use super::{Note, NoteFolder, Secret};
use crate::picture::tests::shaded;
use crate::progress::Progress;
use crate::tests::{seeded, text};
use crate::world::article::manuscript;
use crate::world::{KnownTo, Secrecy};

pub fn fill(folder: &Path, files: &[(&str, &[u8])]) {
    for (name, bytes) in files {
        fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
        fs::write(folder.join(name), bytes).unwrap();
    }
}

fn opened(files: &[(&str, &[u8])]) -> NoteFolder {
    let folder = tempfile::tempdir().unwrap();
    fill(folder.path(), files);
    NoteFolder::open(folder.path(), &Progress::default()).unwrap()
}

fn sections(typed: &str) -> Vec<(Secrecy, String)> {
    manuscript::read(&Note::read("a.md", typed).unwrap().text, &[]).unwrap()
}

#[test]
fn front_matter_gives_the_same_however_it_is_typed() {
    let forms = [
        "---\ntitle: The Drowned God\naliases: [Old Salt, The Diver]\nkind: faith\nsecret: true\n---\nHe waits.",
        "\u{feff}---\r\nTitle: \"The Drowned God\"\r\nalias: Old Salt, The Diver\r\ntype:\u{a0}Faiths\r\nprivate: yes\r\n---\r\n\r\nHe waits.\r\n",
        "\n--- \naliases:\n  - Old Salt\n  - The Diver\ntags: [lore/faith, \"#gm-only\"]\n...\n#\u{a0}The Drowned God\n\nHe waits.",
    ];
    for typed in forms {
        let note = Note::read("drowned-god.md", typed).unwrap();
        assert_eq!((note.title.as_str(), note.text.as_str()), ("The Drowned God", "He waits."), "{typed}");
        assert_eq!(note.other_names.unwrap(), ["Old Salt", "The Diver"]);
        assert_eq!((note.kind.unwrap().as_str(), note.secret), ("faith", Some(Secret::Yes(String::new()))));
    }
    let plain = Note::read("Places/Ford.md", "---\nA rule above.\n---\n# Overview").unwrap();
    assert_eq!((plain.title.as_str(), plain.kind.as_deref(), plain.secret), ("Ford", Some("place"), None));
    assert_eq!(plain.text, "---\nA rule above.\n---\n# Overview");
}

#[test]
fn front_matter_in_doubt_is_refused_by_its_cause() {
    let cause = |typed| Note::read("a.md", typed).unwrap_err().cause;
    assert!(cause("---\nkind: faith\ntitle: Salt: a history\n---\n").contains("broken at line 3"));
    assert!(cause("---\nsecret:true\n---\nText").contains("broken at line 2"));
    assert!(cause("---\nsecret: true\nText").contains("has no end"));
    assert!(cause("---\na: &a [x, x]\nb: [*a, *a]\n---\n").contains("starts with *"));
    assert!(cause("+++\nsecret = true\n+++\n").contains("TOML"));
}

#[test]
fn comments_and_secret_callouts_are_kept_for_the_gm() {
    let public = |text: &str| (Secrecy::PUBLIC, String::from(text));
    let gms = |text: &str| (Secrecy::GM, String::from(text));
    assert_eq!(sections("A %%lie%% god\nof salt.\n\nMore."), [public("A god\nof salt."), gms("lie"), public("More.")]);
    assert_eq!(sections("A\n<!-- one\n:::\ntwo -->\n%% open"), [public("A"), gms("one\n\\:::\ntwo\n\nopen")]);
    assert_eq!(sections("`%%` is a mark.\n```\n%%\n```"), [public("`%%` is a mark.\n```\n%%\n```")]);
    assert_eq!(
        sections("> [!GM]- The truth\n> A bell.\nOf bronze.\n\n> [!tip] Ask\n> Anybody."),
        [gms("**The truth**\n\nA bell.\nOf bronze."), public("> **Ask**\n> Anybody.")]
    );
}

#[test]
fn what_is_filed_or_headed_for_the_gm_is_kept_for_the_gm() {
    let secret = |file, typed| Note::read(file, typed).unwrap().secret;
    let marked =
        [("Lore/GM only/a.md", "A"), ("a.md", "---\ntags: gm/plot\n---\nA"), ("a.md", "---\nvisibility: DM\n---\nA")];
    assert!(marked.iter().all(|(file, typed)| secret(file, typed) == Some(Secret::Yes(String::new()))));
    assert_eq!(secret("Secret societies/Secrets.md", "---\nvisibility: all\n---\nA"), None);
    let expected =
        [(Secrecy::PUBLIC, "A"), (Secrecy::GM, "## GM notes\nB\n### More\nC"), (Secrecy::PUBLIC, "## Rites\nD")];
    assert_eq!(sections("A\n## GM notes\nB\n### More\nC\n## Rites\nD"), expected.map(|(who, text)| (who, text.into())));
    assert_eq!(sections("> [!secret] known to Ada\n> :::gm\n> B")[0].0, Secrecy::GM);
    assert_eq!(sections("> [!warning] GM only\n> B"), [(Secrecy::GM, "**GM only**\n\nB".into())]);
}

#[test]
fn links_lead_to_titles_and_keep_their_words() {
    let folder = opened(&[
        (".obsidian/app.md", b"no"),
        (".trash/Old.md", b"no"),
        ("Templates/Place.md", b"---\ntitle: {{title}}\n---"),
        ("Salt.md", b"[[g1]], [[Gods/g1#Rites|him]], [a pan](Places/Salt%20Pan.md), ![[Salt Pan]], [[#Uses]], [[Varn]], [[Places/Salt]]"),
        ("Gods/g1.md", b"---\ntitle: The Diver\nabout: [[Salt Pan]]\n---\n[up](../Salt.md) [out](../../Far.md) [x](a.pdf)"),
        ("Places/Salt Pan.md", b"[[Salt]]"),
        ("Places/Salt.md", b"A town."),
    ]);
    let read: Vec<_> = folder.notes.iter().map(|note| (note.title.as_str(), note.text.as_str())).collect();
    let salt = "[[The Diver|g1]], [[The Diver#Rites|him]], [[Salt Pan|a pan]], [[Salt Pan]], Uses, [[Varn]], [[Salt (Places)|Salt]]";
    let diver = "[[Salt|up]] [[Far|out]] x";
    assert_eq!(
        read,
        [("Salt", salt), ("The Diver", diver), ("Salt Pan", "[[Salt (Places)|Salt]]"), ("Salt (Places)", "A town.")]
    );
    assert_eq!(folder.notes[1].about, Some(vec!["Salt Pan".into()]));
    assert_eq!(folder.warnings.len(), 2, "{:?}", folder.warnings);
}

#[test]
fn pictures_come_from_the_folder_and_from_nowhere_else() {
    let outer = tempfile::tempdir().unwrap();
    let [inside, other, outside] = [1, 2, 3].map(shaded);
    let far = outer.path().join("far.png");
    let note = format!(
        "---\npicture: \"[[a b.png]]\"\n---\n![[A B.png|300]] ![Sea](art/a%20b.png) ![](more/a%20b.png)\n![](../far.png) ![]({}) ![[link.png]] \
         ![](https://example.org/a.png) ![](bad.png)",
        far.display()
    );
    let files: [(&str, &[u8]); 6] = [
        ("far.png", outside.full.bytes()),
        ("far.md", b"Far."),
        ("v/art/a b.png", inside.full.bytes()),
        ("v/more/a b.png", other.full.bytes()),
        ("v/bad.png", b"no"),
        ("v/Note.md", note.as_bytes()),
    ];
    fill(outer.path(), &files);
    #[cfg(unix)]
    for (link, real) in [("v/link.png", "../far.png"), ("v/link.md", "../far.md"), ("v/up", "..")] {
        std::os::unix::fs::symlink(real, outer.path().join(link)).unwrap();
    }
    let folder = NoteFolder::open(&outer.path().join("v"), &Progress::default()).unwrap();
    let [note] = &folder.notes[..] else { panic!("{:?}", folder.notes) };
    let names = [("A B.png", &inside), ("2-a b.png", &other), ("", &inside)];
    assert_eq!(note.pictures, names.map(|(name, picture)| (String::from(name), picture.clone())));
    assert!(
        note.text.starts_with("![](<A B.png>) ![Sea](<a b.png>) ![](<2-a b.png>)\n![](far.png) ![](far.png)"),
        "{}",
        note.text
    );
    let count = |words| folder.warnings.iter().filter(|it| it.contains(words)).count();
    assert_eq!(["not in the folder", "fetches nothing", "no PNG"].map(count), [3, 1, 1], "{:?}", folder.warnings);
}

#[test]
fn a_note_that_cannot_be_read_does_not_stop_the_rest() {
    let folder =
        opened(&[("a.md", b"---\nkind: [\n---\n"), ("b.md", &[0; 64]), ("c.MD", b"caf\xe9 au lait, d\xe9j\xe0 vu")]);
    assert_eq!(folder.left_out.iter().map(|it| it.file.as_str()).collect::<Vec<_>>(), ["a.md", "b.md"]);
    assert_eq!(folder.notes[0].text, "café au lait, déjà vu");
}

const PIECES: &str = "---\n|---\n|\n|\n|\n\n| |title: |secret: |tags: |about: |picture: |- |[|]|[[|]]|![[|![|](|)|#|# |a|b.md|p.png|../|%|%%|\
     <!--|-->|`|```|> |[!secret]|[!tip]|:::|:::secret|*a|&a|{|:|%2e|%ff";

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_note_is_read_or_left_out(typed in text(PIECES)) {
        let folder = opened(&[("sub/a.md", typed.as_bytes()), ("b.md", b"[[a]]")]);
        prop_assert_eq!(folder.notes.len() + folder.left_out.len(), 2);
    }

    #[test]
    fn whatever_a_comment_holds_stays_secret(before in "[a-z\n>#* -]{0,20}", within in text(PIECES), after in text(PIECES)) {
        let within = within.replace('%', "");
        let Ok(note) = Note::read("a.md", &format!("x{before}%%{within}hush{within}%%{after}")) else { return Ok(()) };
        let Ok(sections) = manuscript::read(&note.text, &[]) else { return Ok(()) };
        let holders: Vec<_> = sections.iter().filter(|(_, text)| text.contains("hush")).map(|(it, _)| &it.known_to).collect();
        prop_assert_eq!(holders, [&KnownTo::Gm], "{}", note.text);
    }
}
