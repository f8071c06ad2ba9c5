use std::collections::BTreeSet;

use super::html;
use crate::campaign::Campaign;
use crate::chronicle::document::{Block, Chapter, Column, Document, Name, Part, Span, Table, TitlePage};
use crate::chronicle::{Request, Templates, tell};
use crate::progress::Progress;
use crate::world::Audience;

fn values<'a>(page: &'a str, opening: &str) -> Vec<&'a str> {
    page.split(opening).skip(1).map(|rest| rest.split('"').next().unwrap()).collect()
}

#[test]
fn what_was_typed_stays_text_wherever_it_stands() {
    let typed = "\"><script>alert('x')</script>&amp;\u{1b}";
    let text = || vec![Span::plain(typed).naming(Name(typed.into()))];
    let blocks = vec![
        Block::Passage { head: typed.into(), text: text() },
        Block::Heading(typed.into()),
        Block::Aside { label: typed.into(), blocks: vec![Block::List(vec![text()])] },
        Block::Entry { name: Name(typed.into()), text: text() },
        Block::Table(Table {
            columns: vec![Column { head: typed.into(), ..Column::default() }],
            rows: vec![vec![text()]],
        }),
    ];
    let chapter =
        Chapter { kicker: typed.into(), years: typed.into(), title: typed.into(), blocks, ..Chapter::default() };
    let age = Part::Age { kicker: typed.into(), title: typed.into(), blocks: Vec::new(), chapters: vec![chapter] };
    let document = Document {
        title: typed.into(),
        copy: typed.into(),
        title_page: Some(TitlePage { subtitle: typed.into(), arms: Vec::new(), credits: vec![typed.into()] }),
        parts: vec![Part::Contents { title: typed.into() }, age, Part::Index { title: typed.into() }],
        ..Document::default()
    };
    let page = html(&document, &Progress::default()).unwrap();
    let safe = "&quot;&gt;&lt;script&gt;alert(&apos;x&apos;)&lt;/script&gt;&amp;amp;";
    assert!(page.contains(safe));
    assert!(!["script", "alert", "\u{1b}"].iter().any(|word| page.replace(safe, "").contains(word)));
}

#[test]
fn every_link_of_the_samples_book_leads_somewhere_within_it() {
    let sample = Campaign::sample().unwrap();
    let edition = sample.edition(Audience::Gm).unwrap();
    let request = Request::Book { rounds: None, society: None };
    let document = tell(&edition, &Templates::ours(), &request, &Progress::default()).unwrap();
    let page = html(&document, &Progress::default()).unwrap();
    let ids = values(&page, " id=\"");
    let anchors: BTreeSet<_> = ids.iter().map(|id| format!("#{id}")).collect();
    assert_eq!(anchors.len(), ids.len(), "no two things have one id");
    let links = values(&page, " href=\"");
    assert!(links.iter().any(|link| link.starts_with("#n")), "names lead to their entries");
    assert_eq!(links.iter().find(|link| !anchors.contains(**link) && !link.starts_with("data:image/")), None);
    let pictures = values(&page, " src=\"");
    assert!(pictures.len() >= 2 && pictures.iter().all(|source| source.starts_with("data:image/")));
}
