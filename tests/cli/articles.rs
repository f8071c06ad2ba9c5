//! Articles of lore, from a file or typed.

use std::fs;

use serde_json::json;

use crate::program::Program;

/// Ada plays Varn, and knows one section of the article on its god.
fn with_a_god() -> Program {
    let annals = Program::with_campaign();
    annals.json("society add c.annals Varn --player Ada");
    let utf16 = "\u{feff}He sleeps off [[Varn]].\r\n\r\n:::secret Ada\r\nHe is a bell.\r\n:::\r\n".encode_utf16();
    fs::write(annals.path("god.md"), utf16.flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap();
    annals.json("article add c.annals 'The Drowned God' --kind Faith --about varn --also 'Old Salt' --from god.md");
    annals
}

#[test]
fn each_reader_is_shown_their_own_text() {
    let annals = with_a_god();
    let shown = annals.json("show c.annals 'old salt' --for players");
    let keys = ["name", "kind", "text", "about", "links"].map(|key| shown[key].clone());
    assert_eq!(json!(keys), json!(["The Drowned God", "faith", "He sleeps off [[Varn]].", ["Varn"], ["Varn"]]));
    let text = |reader: &str| annals.json(&format!("show c.annals 'drowned god' --for {reader}"))["text"].clone();
    assert_eq!(text("Ada"), "He sleeps off [[Varn]].\n\nHe is a bell.");
    assert_eq!(text("gm"), "He sleeps off [[Varn]].\n\n:::secret known to Ada\nHe is a bell.\n:::");
    annals.json("article reveal c.annals 'Old Salt' --section 1");
    assert_eq!(text("players"), text("Ada"));
}

#[test]
fn a_society_shows_its_own_article_and_what_mentions_it() {
    let annals = with_a_god();
    annals.json("article add c.annals Varn --text 'Fears [[The Drowned God]].'");
    annals.json("article edit c.annals 'Old Salt' --rename 'The Risen God' --gazetteer no");
    assert_eq!(annals.json("show c.annals Varn")["text"], "Fears [[The Risen God]].");
    assert_eq!(annals.json("article show c.annals Varn")["mentioned_in"], json!(["The Risen God"]));
    let listed = &annals.json("article list c.annals --kind faith")["articles"];
    let god = json!({"name": "The Risen God", "kind": "faith", "other_names": ["Old Salt"], "gazetteer": false, "secret": false});
    assert_eq!(*listed, json!([god]));
}

#[test]
fn a_loaded_dump_has_the_articles_and_their_index() {
    let annals = with_a_god();
    fs::write(annals.path("dump.json"), annals.text("dump c.annals")).unwrap();
    annals.json("load d.annals dump.json");
    for question in ["article show {} Varn", "show {} 'Old Salt' --for Ada", "search {} bell"] {
        let [before, after] = ["c.annals", "d.annals"].map(|file| annals.text(&question.replace("{}", file)));
        assert!(before == after && after.contains("The Drowned God"), "{question}: {after}");
    }
}

#[test]
fn bad_input_is_refused_by_its_cause() {
    let annals = with_a_god();
    let before = annals.text("dump c.annals");
    fs::write(annals.path("long.md"), "a".repeat(200_001)).unwrap();
    fs::write(annals.path("many.md"), "a\n:::secret\nb\n:::\n".repeat(251)).unwrap();
    for (line, cause) in [
        ("add c.annals 'the drowned god' --text x", "already"),
        ("add c.annals Salt --about Vran --text x", "Did you mean Varn?"),
        ("add c.annals Salt --from none.md", "cannot be read"),
        ("add c.annals Salt --from long.md", "200000 characters"),
        ("add c.annals Salt --from many.md", "500 sections"),
        ("add c.annals Salt --text ':::secret Bob'", "is not a player"),
        ("edit c.annals 'Drownd God' --text x", "Did you mean Drowned God?"),
        ("edit c.annals 'Old Salt' --rename Varn", "Varn is the name of another society"),
        ("remove c.annals 'Old Salt' --round 1", "the only text"),
    ] {
        let refusal = annals.refused(&format!("article {line}"));
        assert!(refusal.contains(cause), "{line}: {refusal}");
    }
    assert_eq!(annals.text("dump c.annals"), before);
}
