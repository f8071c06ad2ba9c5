use std::path::Path;

use pulldown_cmark::{Event, Parser, Tag};

use super::pages::{PAGES, Spot};
use crate::gui::driver::Driver;

#[test]
fn every_link_and_picture_of_the_manual_leads_somewhere() {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs");
    let mut broken = Vec::new();
    for page in PAGES.iter().filter(|page| docs.join(page.path).exists()) {
        let text = std::fs::read_to_string(docs.join(page.path)).unwrap();
        for event in Parser::new(&text) {
            let (address, is_sound) = match &event {
                Event::Start(Tag::Image { dest_url, .. }) => (dest_url, page.picture(dest_url).is_some()),
                Event::Start(Tag::Link { dest_url, .. }) if dest_url.contains("develop/") => {
                    (dest_url, docs.join(page.path).with_file_name(dest_url.split('#').next().unwrap()).exists())
                }
                Event::Start(Tag::Link { dest_url, .. }) => {
                    (dest_url, dest_url.starts_with("https://") || page.follow(dest_url).is_some())
                }
                _ => continue,
            };
            broken.extend((!is_sound).then(|| format!("{}: {address}", page.path)));
        }
    }
    assert!(broken.is_empty() && PAGES.len() > 20, "{broken:#?}");
}

#[test]
fn help_opens_before_any_campaign_and_keeps_its_page() {
    let mut app = Driver::welcome();
    app.click("Read the manual").shot("manual").type_text("bitstream").click("DejaVu Sans Mono").sees("Tavmjong Bah");
    app.press("Escape").never_sees("Tavmjong Bah").press("F1").sees("Tavmjong Bah");
    app.click("Back").never_sees("Tavmjong Bah");
}

#[test]
fn a_search_finds_the_section_that_is_about_its_words_before_those_that_only_have_them() {
    let first = |typed| Spot::search(typed).first().map(|it| PAGES[it.page].sections[it.section].heading.as_str());
    assert_eq!(["keep a secret", "print book"].map(first), [Some("Keep a secret"), Some("Print the book")]);
    assert_eq!(first("How do I keep secrets from a nosy player?"), Some("Keep a secret"));
    assert!(!PAGES[Spot::search("change capital")[0].page].is_reference());
    assert_eq!(Spot::search("zeppelin"), []);
}

#[test]
fn the_palette_leads_to_the_licences() {
    Driver::new().press("Ctrl+K").type_text("licences\n").sees("SIL OPEN FONT LICENSE");
}
