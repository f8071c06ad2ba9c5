//! Reading Markdown, links and fences.

use proptest::prelude::*;

use super::markup::{Align, Block, Link, Run, Style};
use super::{PageId, links, manuscript, markup};
use crate::tests::{seeded, text};
use crate::world::{Id, Player, Round, Secrecy};

const VARN: PageId = PageId::Society(Id::new(1));

fn read(text: &str) -> Vec<Block> {
    markup::read(text, &|name| (links::key(name) == "varn").then_some(Link::Page(VARN)))
}

fn plain(text: &str) -> Run {
    Run { text: text.into(), ..Run::default() }
}

fn to_varn(text: &str) -> Run {
    Run { link: Some(Link::Page(VARN)), ..plain(text) }
}

fn paragraph(text: &str) -> Block {
    Block::Paragraph(vec![plain(text)])
}

fn players() -> [Player; 2] {
    [(1, "Ada"), (2, "Tom and Jo")].map(|(id, name)| Player { id: Id::new(id), name: name.into() })
}

#[test]
fn each_kind_of_block_is_read() {
    let text = "## Rites\n\n> Salt\n> and bread\n\n3. one\n   - *two*\n\n---\n![The quay](quay.png) after\n\n    a | b";
    let two = Block::Paragraph(vec![Run { style: Style { italic: true, ..Style::default() }, ..plain("two") }]);
    let inner = Block::List { first: None, items: vec![vec![two]] };
    let expected = [
        Block::Heading(2, vec![plain("Rites")]),
        Block::Quotation(vec![paragraph("Salt\nand bread")]),
        Block::List { first: Some(3), items: vec![vec![paragraph("one"), inner]] },
        Block::Rule,
        Block::Picture { name: "quay.png".into(), caption: "The quay".into() },
        paragraph("after"),
        Block::Code("a | b".into()),
    ];
    assert_eq!(read(text), expected);
    assert_eq!(read("![[quay.png|300]]"), [Block::Picture { name: "quay.png".into(), caption: String::new() }]);
}

#[test]
fn footnotes_are_numbered_as_they_are_met_and_none_is_lost() {
    let text = "Salt[^Tax] and eels[^1][^tax], not [^9].\n\n[^1]: Ibid.\n[^tax]: So say the [[Varn]].\n\nAfter.";
    let expected = "Salt¹ and eels²\u{a0}¹, not [^9].\n²\u{a0}Ibid.\n¹\u{a0}So say the Varn.\nAfter.";
    assert_eq!(markup::plain(&read(text)), expected);
}

#[test]
fn a_wrapped_line_runs_on() {
    let long = "word ".repeat(14);
    assert_eq!(read(&format!("{long}\nmore")), [paragraph(&format!("{long}more"))]);
}

#[test]
fn a_link_keeps_its_words_even_in_a_table() {
    let runs = vec![to_varn("the varn"), plain(" and Sele, "), to_varn("Varn")];
    assert_eq!(read("[[the varn]] and [[Hidden|Sele]], [[Varn#Rites]]"), [Block::Paragraph(runs)]);
    let rows = vec![vec![vec![to_varn("north")], vec![to_varn("south")]], vec![vec![plain("1")], Vec::new()]];
    let head = vec![vec![plain("A")], vec![plain("B")]];
    let table = Block::Table { columns: vec![Align::Left, Align::Right], head, rows };
    assert_eq!(read("| A | B |\n|---|--:|\n| [[Varn|north]] | [[Varn\\|south]] |\n| 1 |"), [table]);
}

#[test]
fn nothing_runs_and_nothing_is_fetched() {
    assert_eq!(read("<script>alert(1)</script>"), [paragraph("<script>alert(1)</script>")]);
    assert_eq!(read("a <b onclick=x>b</b>&#27;"), [paragraph("a <b onclick=x>b</b>")]);
    for address in ["javascript:alert(1)", "JaVa&#83;cript:x", "data:text/html,x", "file:///etc/passwd", "vbscript:x"] {
        assert_eq!(read(&format!("[a]({address}) ![b]({address})")), [paragraph("a b")], "{address}");
    }
    let link = Some(Link::Web("https://example.org/a.png".into()));
    assert_eq!(read("![map](https://example.org/a.png)"), [Block::Paragraph(vec![Run { link, ..plain("map") }])]);
}

#[test]
fn any_depth_of_nesting_keeps_its_words() {
    assert_eq!(
        markup::plain(&read(&format!("{} deep\n\nafter", "> -".repeat(5_000).replace('-', "- ")))),
        "deep\nafter"
    );
}

#[test]
fn fences_say_who_knows() {
    let typed = "\u{feff}One\r\n\r\n::: Secret: tom and jo, ADA until round 7\r\nTwo\r\n:::note\r\nThree\r\n:::\r\n\
                 :::secret Ada\r\nFour\r\n:::\r\n:::\r\n\r\nFive\r\n:::secret\r\nSix";
    let both = Secrecy { revealed: Some(Round(7)), ..Secrecy::among([Id::new(1), Id::new(2)]) };
    let expected = [
        (Secrecy::PUBLIC, "One"),
        (both, "Two\n\\:::note\nThree\n\\:::"),
        (Secrecy::among([Id::new(1)]), "Four"),
        (Secrecy::PUBLIC, "Five"),
        (Secrecy::GM, "Six"),
    ];
    assert_eq!(manuscript::read(typed, &players()).unwrap(), expected.map(|(who, text)| (who, text.to_owned())));
    let refusal = manuscript::read(":::secret Adda\nx\n:::", &players()).unwrap_err().to_string();
    assert!(refusal.contains("“adda” is not a player. Did you mean Ada?"), "{refusal}");
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn any_text_is_read_and_written_back(typed in text("[[|]]|[[Varn]]|!|\n|\n\n|\n:::secret\n|\n:::secret Ada\n|\n:::\n|> |- |*|`|#|<a|(|)|\\")) {
        read(&typed);
        if let Ok(sections) = manuscript::read(&typed, &players()) {
            let written = manuscript::write(sections.iter().map(|(who, text)| (who, text.as_str())), &players());
            let secrets = |all: Vec<(Secrecy, String)>| Vec::from_iter(all.into_iter().filter(|it| it.0 != Secrecy::PUBLIC));
            prop_assert_eq!(secrets(manuscript::read(&written, &players()).unwrap()), secrets(sections));
        }
    }
}

#[test]
fn a_fence_names_a_player_without_accents_unless_they_tell_two_apart() {
    let players =
        [(1, "Zoë"), (2, "René"), (3, "Renè")].map(|(id, name)| Player { id: Id::new(id), name: name.into() });
    let known =
        |name| manuscript::read(&format!(":::secret known to {name}\nHush."), &players).ok().map(|it| it[0].0.clone());
    let only = |id| Some(Secrecy::among([Id::new(id)]));
    assert_eq!(["zoe", "rené", "rene"].map(known), [only(1), only(2), None]);
}

#[test]
fn a_careless_fence_keeps_its_secret() {
    let ada = manuscript::read(":::secret Ada\nHush.\n:::", &players()).unwrap();
    for fence in
        [":::secert Ada", "::: Sceret known to Ada", ";;;secret Ada", ":::known to Ada", ":::geheim known to Ada"]
    {
        assert_eq!(manuscript::read(&format!("{fence}\nHush.\n:::"), &players()).unwrap(), ada, "{fence}");
    }
    assert_eq!(manuscript::read(":::GM only\nHush.", &players()).unwrap(), [(Secrecy::GM, "Hush.".into())]);
    for gms in [":::DM", ":::gm-only", "::: spoiler"] {
        assert_eq!(manuscript::read(&format!("{gms}\nHush."), &players()).unwrap(), [(Secrecy::GM, "Hush.".into())]);
    }
    for astray in ["- :::secret", "*:::secret Ada", "Honest. ::: Secret a liar :::", "| :::gm x |", "> [!secret]- Who"]
    {
        let cause = manuscript::read(&format!("{astray}\nHush."), &players()).unwrap_err().cause;
        assert_eq!(cause, format!("“{astray}” would hide nothing."));
    }
    for open in ["Type \\:::secret.", "> [!note]", ":::note\nAloud.\n:::", ":::section\nAloud.", ";; a comment"] {
        assert_eq!(manuscript::read(open, &players()).unwrap(), [(Secrecy::PUBLIC, open.into())]);
    }
}
