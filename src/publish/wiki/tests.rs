//! Wikis written to real folders, written over, and read back.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use proptest::prelude::*;
use pulldown_cmark::{Event, Parser, Tag};

use super::{WrittenWiki, names, write};
use crate::campaign::article::{Command, NewArticle};
use crate::campaign::faith::{self, NewFaith};
use crate::campaign::person::{self, NewPerson};
use crate::campaign::picture::{self, NewPicture};
use crate::campaign::relation::{self, NewTreaty};
use crate::campaign::society::When;
use crate::campaign::testing::Trial;
use crate::campaign::wiki::{self, Preview};
use crate::campaign::{Campaign, own_field};
use crate::files::walk::{Kind, walk};
use crate::import::wiki::{NoteFolder, tests::fill};
use crate::picture::tests::shaded;
use crate::progress::Progress;
use crate::tests::{seeded, text};
use crate::world::wiki::inert;
use crate::world::{Audience, PageId, Round, Secrecy, TreatyKind, Year};

const SALT: &str =
    "Boiled in [[varn#Pans|the pans]] by [[Poisoners|friends]].\n\n:::secret known to Ada\nArsenic.\n:::";

/// Varn is Ada's and has a picture. Salt has a secret section, and Poisoners is the GM's alone.
fn salted() -> Trial {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", Some("Ada"), &[]);
    trial.run(picture::Command::Set(NewPicture::new(varn, shaded(1))));
    trial.run(NewArticle::new("Salt", SALT));
    trial
        .run(NewArticle { when: When { secrecy: Secrecy::GM, ..When::NOW }, ..NewArticle::new("Poisoners", "Three.") });
    trial
}

fn folder(trial: &Trial) -> PathBuf {
    trial.folder.path().join("wiki")
}

fn written(trial: &Trial, audience: Audience, overwrites: bool) -> Result<WrittenWiki, String> {
    write(trial, audience, &folder(trial), overwrites, &Progress::default()).map_err(|error| error.to_string())
}

fn files(trial: &Trial) -> BTreeMap<String, String> {
    let entries = walk(&folder(trial), |_| true).unwrap().into_iter().filter(|entry| entry.kind == Kind::File);
    entries.map(|entry| (entry.name, String::from_utf8_lossy(&fs::read(entry.path).unwrap()).into())).collect()
}

fn edit(trial: &Trial, file: &str, old: &str, new: &str) {
    let page = &files(trial)[file];
    assert!(page.contains(old), "{page}");
    fs::write(folder(trial).join(file), page.replacen(old, new, 1)).unwrap();
}

/// With whether it changed anything.
fn read_in(campaign: &mut Campaign, folder: &std::path::Path) -> (Preview, bool) {
    let notes = Arc::new(NoteFolder::open(folder, &Progress::default()).unwrap());
    let preview = campaign.preview_notes(&notes, &Secrecy::PUBLIC).unwrap();
    (preview, campaign.execute(wiki::Command::Import(notes, Secrecy::PUBLIC)).unwrap().changed)
}

fn read_back(trial: &mut Trial) -> (Preview, bool) {
    let folder = folder(trial);
    read_in(trial, &folder)
}

fn manuscript(trial: &Trial, title: &str) -> String {
    let id = trial.find_page(title).unwrap().id;
    let edition = trial.edition(Audience::Gm).unwrap();
    let page = edition.page(&edition.directory(edition.today()).unwrap(), id).unwrap().unwrap();
    page.manuscript(&edition.players().unwrap())
}

#[test]
fn a_name_is_safe_on_every_system() {
    let titles = ["../a/b", "Who: what?", "con", "NUL. x", "Lpt1", "…", ". . .", "St. Orm.", "map.png", "C# [1] | ^2"];
    let safe = ["a b", "Who what", "_con", "_NUL. x", "_Lpt1", "…", "Untitled", "St. Orm", "map. png", "C 1 2"];
    assert_eq!(titles.map(names::stem), safe);
    assert_eq!(names::stem(&"語".repeat(500)), "語".repeat(26));
}

#[test]
fn namesakes_have_a_file_each_and_come_back_to_their_own_pages() {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", None, &[]);
    trial.run(person::Command::Add(NewPerson { name: "Orsa".into(), died: Some(Year(390)), ..NewPerson::default() }));
    let younger = trial.person("Orsa", varn);
    for title in ["index", "varn?", "A/B", "a:b"] {
        trial.run(NewArticle::new(title, "Text."));
    }
    written(&trial, Audience::Gm, false).unwrap();
    let expected = "Articles/A B.md, Articles/a b (article).md, Articles/index (article).md, Articles/varn.md, Index.md, \
         People/Orsa (person).md, People/Orsa.md, Societies/Varn (society).md";
    assert_eq!(files(&trial).into_keys().collect::<Vec<_>>().join(", "), expected);
    edit(&trial, "People/Orsa (person).md", "# Orsa\n", "# Orsa\nThe younger.\n");
    assert_eq!(read_back(&mut trial).0.tally().added, ["Orsa"]);
    assert!(trial.edition(Audience::Gm).unwrap().head(PageId::Person(younger)).unwrap().unwrap().article.is_some());
}

#[test]
fn the_players_wiki_takes_the_place_of_the_gms_and_leaves_other_files_alone() {
    let trial = salted();
    written(&trial, Audience::Gm, false).unwrap();
    let salt = &files(&trial)["Articles/Salt.md"];
    assert!(
        salt.contains(
            "[[Varn#Pans|the pans]] by [[Poisoners|friends]].\n\n> [!secret] Secret, known to Ada\n> Arsenic."
        ),
        "{salt}"
    );
    fill(&folder(&trial), &[("Articles/Mine.md", b"Mine."), ("Pictures/mine-0123456789.png", b"Mine.")]);

    let wiki = written(&trial, Audience::Players, false).unwrap();
    assert_eq!((wiki.pages, wiki.pictures, wiki.removed), (3, 1, 1));
    assert!(wiki.warnings[0].contains("Articles/Mine.md"));
    let all = files(&trial);
    assert_eq!(all.values().filter(|it| *it == "Mine.").count(), 2);
    assert!(all["Articles/Salt.md"].contains("[[Varn#Pans|the pans]] by friends."));
    assert!(all["Societies/Varn.md"].contains("## Mentioned in\n\n- [[Salt]]"));
    assert!(!["Arsenic", "Poisoners"].iter().any(|secret| format!("{all:?}").contains(secret)));
}

#[test]
fn whatever_stands_in_the_way_is_named_and_nothing_is_written() {
    let trial = salted();
    let refused = |words: &str| {
        let before = files(&trial);
        let refusal = written(&trial, Audience::Players, false).unwrap_err();
        assert!(refusal.contains(words), "{refusal}");
        assert_eq!(files(&trial), before);
    };
    fill(&folder(&trial), &[("index.md", b"Mine.")]);
    refused("would go: index.md");
    fs::remove_file(folder(&trial).join("index.md")).unwrap();
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("..", folder(&trial).join("Articles")).unwrap();
        refused("would go: Articles");
        fs::remove_file(folder(&trial).join("Articles")).unwrap();
    }
    written(&trial, Audience::Gm, false).unwrap();
    fill(&folder(&trial), &[(".trash/Poisoners.md", files(&trial)["Articles/Poisoners.md"].as_bytes())]);
    refused("may hold secrets: .trash/Poisoners.md");
    fs::remove_dir_all(folder(&trial).join(".trash")).unwrap();
    edit(&trial, "Articles/Poisoners.md", "Three.", "Four.");
    refused("wrote them: Articles/Poisoners.md");
    assert_eq!(written(&trial, Audience::Players, true).unwrap().removed, 1);
}

#[test]
fn only_the_edited_pages_of_the_gms_wiki_change_their_articles() {
    let mut trial = salted();
    written(&trial, Audience::Gm, false).unwrap();
    let page = trial.find_page("Poisoners").unwrap().id;
    trial.run(Command::Write { page, round: None, text: "Five.".into() });
    assert!(!read_back(&mut trial).1);

    edit(&trial, "Articles/Salt.md", "Boiled", "Dried");
    let (preview, _) = read_back(&mut trial);
    assert_eq!((preview.tally().changed, preview.warnings), (vec![String::from("Salt")], Vec::new()));
    assert_eq!(manuscript(&trial, "Salt"), SALT.replace("Boiled", "Dried"));
    assert_eq!(manuscript(&trial, "Poisoners"), "Five.");
    // What has been read in is not lost by being written over.
    written(&trial, Audience::Players, false).unwrap_err();
    written(&trial, Audience::Gm, false).unwrap();

    written(&trial, Audience::Players, false).unwrap();
    edit(&trial, "Articles/Salt.md", "Dried", "Mined");
    let (preview, changed) = read_back(&mut trial);
    assert!(!changed && preview.left_out[0].cause.contains("lacks the article's secrets"));
}

#[test]
fn the_samples_wiki_says_what_its_articles_say_though_every_page_is_touched() {
    let folder = tempfile::tempdir().unwrap();
    let [file, wiki] = ["sample.annals", "wiki"].map(|name| folder.path().join(name));
    let mut campaign = Campaign::create_sample(&file).unwrap();
    write(&campaign, Audience::Gm, &wiki, false, &Progress::default()).unwrap();
    for page in walk(&wiki, |_| true).unwrap().into_iter().filter(|entry| entry.name.ends_with(".md")) {
        fs::write(&page.path, fs::read_to_string(&page.path).unwrap().replacen("---\n", "---\ncssclass: wide\n", 1))
            .unwrap();
    }
    let (preview, changed) = read_in(&mut campaign, &wiki);
    assert_eq!((preview.tally().changed, preview.left_out, preview.warnings, changed), (vec![], vec![], vec![], false));
}

#[test]
fn notes_come_in_as_one_step_and_a_second_reading_makes_no_doubles() {
    let mut trial = salted();
    let (first, second) = (shaded(2), shaded(3));
    let god = b"---\naliases: [Old Salt]\nabout: Varn\nsecret: [Ada]\npicture: a.png\n---\n![[a.png]] %%A bell.%%";
    let notes: [(&str, &[u8]); 4] = [
        ("God.md", god),
        ("varn.md", b"A kingdom."),
        ("a.png", first.full.bytes()),
        ("Odd.md", b"---\nsecret: Zed\n---\nX"),
    ];
    fill(&folder(&trial), &notes);
    let (preview, _) = read_back(&mut trial);
    assert_eq!(preview.tally().added, ["God", "Varn"]);
    assert!(preview.left_out[0].cause.contains("Zed"));
    assert_eq!(manuscript(&trial, "Old Salt"), "![](a.png)\n\n:::secret\nA bell.\n:::");
    assert_eq!(trial.find_page("God").unwrap().secrecy, Secrecy::among([trial.find_player("Ada").unwrap()]));
    let (again, changed) = read_back(&mut trial);
    assert_eq!((again.changes(), changed), (0, false));

    fill(&folder(&trial), &[("a.png", second.full.bytes()), ("Salt.md", b"Arsenic.")]);
    let (preview, _) = read_back(&mut trial);
    assert_eq!(preview.tally().changed, ["God", "Salt"]);
    assert_eq!(preview.warnings, ["A secret section of Salt is no secret in Salt.md, and comes out."]);
    assert_eq!([trial.undo().unwrap(), trial.undo().unwrap()], ["import 2 notes"; 2]);
    assert!(trial.find_page("God").is_err());
}

#[test]
fn a_note_that_would_give_away_an_article_or_take_its_place_is_warned_of() {
    let mut trial = Trial::new();
    let plot = "The steward poisoned the old king.";
    trial.run(NewArticle { when: When { secrecy: Secrecy::GM, ..When::NOW }, ..NewArticle::new("Plot", plot) });
    trial.run(NewArticle::new("Weir", "It was built by giants in one night."));
    trial.run(NewArticle::new("Mill", "It was built by giants in one night."));
    let notes = [("Plots.md", plot), ("Weir.md", "A dam."), ("Mill.md", "It was built by dwarves in two nights.")];
    fill(&folder(&trial), &notes.map(|(file, text)| (file, text.as_bytes())));
    let expected = [
        "Plots.md would be known to all, and repeats what is secret in Plot.",
        "Weir has a text that is mostly not in Weir.md, and loses it.",
    ];
    assert_eq!(read_back(&mut trial).0.warnings, expected);
}

#[test]
fn tags_and_script_links_stay_text_and_nothing_is_fetched() {
    let mut trial = Trial::new();
    let typed = "A <script>x</script> [a](javascript:x) ![b](https://example.org/b.png) [c](https://example.org) 1 < 2";
    trial.run(NewArticle::new("<img src=x>", typed));
    written(&trial, Audience::Players, false).unwrap();
    let all = files(&trial);
    let shown =
        "&lt;script>x&lt;/script> [a]\\(javascript:x) [b](https://example.org/b.png) [c](https://example.org) 1 < 2";
    assert!(all["Articles/img src=x.md"].contains(shown) && !format!("{all:?}").contains("<img"), "{all:#?}");
}

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn no_disarmed_text_holds_a_tag_a_picture_or_a_script(typed in text(
        "<|>|<b>|</b|<!--|[|]|[a]|![a]|(|)|](|]:|]: |javascript:x|data:x|https://a|<https://a>|\\|`|\n|\n\n|> | |!|&#58;|%%|a@b.c"
    )) {
        let text = inert::disarm(&typed);
        prop_assert!(!text.contains("%%"));
        for event in Parser::new(&text) {
            match event {
                Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Image { .. }) => prop_assert!(false, "{}", text),
                Event::Start(Tag::Link { dest_url, .. }) => prop_assert!(inert::is_web(&dest_url) || !dest_url.contains(':'), "{}", text),
                _ => {}
            }
        }
    }
}

#[test]
fn faiths_fields_and_the_chronicles_name_for_a_war_are_on_their_pages() {
    let mut trial = Trial::new();
    let [varn, sele] = ["Varn", "Sele"].map(|name| trial.society(name, None, &[]));
    trial.run(faith::Command::Add(NewFaith { name: "The Lamp".into(), cradle: Some(varn), ..NewFaith::default() }));
    trial.run(relation::Command::Begin(NewTreaty::new(TreatyKind::War, varn, Some(sele))));
    let owner = trial.find_page("Varn").unwrap().field_owner().unwrap();
    for (value, secrecy) in [("Full", Secrecy::PUBLIC), ("Empty", Secrecy::GM)] {
        let when = When { secrecy, ..When::NOW };
        trial.run(own_field::Command::Set { owner, name: "Purse".into(), value: value.into(), when });
    }
    written(&trial, Audience::Gm, false).unwrap();
    assert!(files(&trial)["Societies/Varn.md"].contains("- **Purse:** Full\n- **Purse:** Empty *(Secret, GM only)*"));
    written(&trial, Audience::Players, false).unwrap();
    let all = files(&trial);
    assert!(all["Societies/Varn.md"].contains("- **Follows:** [[The Lamp]] (Fair)\n- **Purse:** Full\n\n"));
    assert!(all["Articles/The Lamp.md"].contains("- **Followed in:** [[Varn]] (Fair)"));
    assert!(all["Wars/The war of Varn and Sele (401).md"].contains("- **In the chronicle:** The "));
    assert!(!read_back(&mut trial).1);
}

#[test]
fn front_matter_gives_fields_and_reveals_none() {
    let mut trial = salted();
    let [varn, salt] = ["Varn", "Salt"].map(|name| trial.find_page(name).unwrap().field_owner().unwrap());
    for (name, secrecy) in [("Motto", Secrecy::PUBLIC), ("Purse", Secrecy::GM)] {
        let when = When { secrecy, ..When::NOW };
        trial.run(own_field::Command::Set { owner: varn, name: name.into(), value: "Old".into(), when });
    }
    let note = format!("---\nmotto: Keep\nfound_in: [\"[[Varn]]\", Sele]\nessay: {}\n---\nWhite.", "a".repeat(501));
    fill(&folder(&trial), &[("Salt.md", note.as_bytes()), ("Varn.md", b"---\npurse: Empty\n---\n")]);
    let warnings = read_back(&mut trial).0.warnings.join("\n");
    assert!(warnings.contains("only you will see: “Found in”") && warnings.contains("limits: “essay”"), "{warnings}");
    let fields = |audience, owner| {
        let held = trial.edition(audience).unwrap().fields(owner, Round(1)).unwrap();
        held.iter().map(|it| format!("{}: {}", it.latest.name, it.latest.value)).collect::<Vec<_>>().join("; ")
    };
    assert_eq!(fields(Audience::Gm, salt), "Found in: Varn, Sele; Motto: Keep");
    assert_eq!(fields(Audience::Gm, varn), "Motto: Old; Purse: Empty");
    assert_eq!([salt, varn].map(|owner| fields(Audience::Players, owner)), ["Motto: Keep", "Motto: Old"]);
    assert!(!read_back(&mut trial).1);
}
